"""What is known of each lesson, and the tables and the revision sheet that are made from it."""

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from coursekit.site.contents import section_number
from coursekit.site.mathematics import typeset
from coursekit.site.notebooks import executed_notebook, is_notebook
from coursekit.timing import OPTIONAL_HEADING, study_minutes

EXERCISE = re.compile(r'aria-label="Exercise: ([^"]*)" data-exercise="([^"]+)" data-kind="(\w+)"')


class Gathered(nodes.General, nodes.Element):
    """Stands for something made from all the lessons, until they have been read."""


class Gather(SphinxDirective):
    """``{lesson-table}``, with or without ``:planning:``; ``{revision-sheet}``; and ``{way-in}``."""

    option_spec: ClassVar = {"planning": directives.flag}

    def run(self) -> list[nodes.Node]:
        _known(self.env)[self.env.docname] = {"gathers": True}
        return [Gathered(name=self.name, planning="planning" in self.options)]


def _known(env: BuildEnvironment) -> dict[str, dict[str, Any]]:
    return vars(env).setdefault("coursekit_outline", {})


def lessons(app: Sphinx) -> list[dict[str, Any]]:
    """The facts of each lesson, in reading order."""
    names = [name for name in app.env.collect_relations() if is_notebook(app, name)]
    return [
        _known(app.env)[name]
        | {"name": name, "title": app.env.titles[name].astext(), "url": app.builder.get_target_uri(name)}
        | {"number": section_number(app.env, name)}
        for name in names
    ]


def _heading_html(heading: nodes.title, page: str) -> str:
    """Its words, with any mathematics typeset."""
    parts = (
        f'<span class="math inline">{escape(text)}</span>'
        if isinstance(text.parent, nodes.math)
        else escape(text)
        for text in heading.findall(nodes.Text)
    )
    return typeset("".join(parts), page=page)


def _exercises(doctree: nodes.document, page: str) -> Iterator[dict[str, Any]]:
    """Each exercise, with the last heading above it. A theorem's body is a section with no heading."""
    optional, section = False, {}
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
            section = {"anchor": node.parent["ids"][0], "heading": _heading_html(node, page)}
            optional = optional or node.astext() == OPTIONAL_HEADING
        elif isinstance(node, nodes.raw):
            for title, name, kind in EXERCISE.findall(node.astext()):
                yield {"id": name, "title": unescape(title), "kind": kind, "optional": optional, **section}


def _note_lesson(app: Sphinx, doctree: nodes.document) -> None:
    if not is_notebook(app, app.env.docname):
        return
    cells = executed_notebook(app, app.env.docname).cells
    main, further = (max(round(minutes), 0) for minutes in study_minutes(cells))
    facts = {"summary": "", "core": False, "builds_on": [], **cells[0].metadata.get("lesson", {})}
    _known(app.env)[app.env.docname] = facts | {"minutes": main, "further": further}
    _known(app.env)[app.env.docname]["exercises"] = list(_exercises(doctree, app.env.docname))
    line = "★ Core lesson · " * facts["core"] + f"Main line: about {main} minutes"
    line += f" · Optional: {further} more" * bool(further)
    if section := doctree.next_node(nodes.section):
        section.insert(1, nodes.paragraph(text=line, classes=["lesson-facts"]))


def _link(app: Sphinx, page: str, lesson: dict[str, Any]) -> nodes.Node:
    return make_refnode(app.builder, page, lesson["name"], None, nodes.Text(lesson["title"]))


def _row(*cells: list[Any]) -> nodes.row:
    parts = ([part if isinstance(part, nodes.Node) else nodes.Text(part) for part in cell] for cell in cells)
    return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", *cell)) for cell in parts))


def _table(app: Sphinx, page: str, planning: bool) -> nodes.table:
    course, rows = lessons(app), []
    numbers = {lesson["name"].rpartition("/")[2]: lesson["number"] for lesson in course}
    for one in course:
        named = [f"{one['number']}. " * bool(one["number"]), _link(app, page, one), "\u00a0★" * one["core"]]
        needs = ", ".join(numbers[name] for name in one["builds_on"] if name in numbers) or "none"
        facts = [one["minutes"], one["further"], needs] if planning else [one["summary"], one["minutes"]]
        rows.append(_row(named, *([str(fact)] for fact in facts)))
    heads = ["Main line, minutes", "Optional, minutes", "Builds on"] if planning else ["Topic", "Minutes"]
    head = nodes.thead("", _row(["Lesson"], *([text] for text in heads)))
    columns = [nodes.colspec(colwidth=1) for _ in range(len(heads) + 1)]
    group = nodes.tgroup("", *columns, head, nodes.tbody("", *rows), cols=len(columns))
    return nodes.table("", group, classes=["lesson-table"])


def _sheet(app: Sphinx, page: str) -> nodes.container:
    """The list under each lesson's heading "Summary"."""
    sheet = nodes.container(classes=["revision-sheet"])
    for lesson in lessons(app):
        for section in app.env.get_doctree(lesson["name"]).findall(nodes.section):
            if section[0].astext() == "Summary" and (results := section.next_node(nodes.bullet_list)):
                results = results.deepcopy()
                for reference in list(results.findall(addnodes.pending_xref)):
                    reference.replace_self(reference.children)
                heading = nodes.rubric("", "", _link(app, page, lesson), **{"heading-level": 3})
                sheet.append(nodes.container("", heading, results))
    return sheet


def _way_in(app: Sphinx, page: str) -> nodes.paragraph:
    first = [_link(app, page, one | {"title": "Start the first lesson"}) for one in lessons(app)[:1]]
    return nodes.paragraph("", "", *first, classes=["way-in"])


def _gather(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(Gathered)):
        if node["name"] == "lesson-table":
            node.replace_self(_table(app, page, node["planning"]))
        else:
            node.replace_self(_sheet(app, page) if node["name"] == "revision-sheet" else _way_in(app, page))


def _gathering_pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """They are written at every build, since any lesson may have changed."""
    return [name for name in env.found_docs if _known(env).get(name, {}).get("gathers")]


def setup(app: Sphinx) -> None:
    for name in ("lesson-table", "revision-sheet", "way-in"):
        app.add_directive(name, Gather)
    app.connect("doctree-read", _note_lesson)
    # Before tables are wrapped.
    app.connect("doctree-resolved", _gather, priority=400)
    app.connect("env-updated", _gathering_pages)
