"""Give each cell on show the HTML that ``web/cell/`` brings to life, and end a lesson with an empty one."""

import json
from html import escape

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from coursekit.cells.listing import describe_cells
from coursekit.site.execution import code_cells
from coursekit.site.notebooks import executed_notebook, is_notebook
from coursekit.student_code import SECONDS

KEY = "coursekit_cell"
STALE = "Out of date: the code here or above has changed since this was printed."
CONTROLS = (
    '<form><div class="ck-actions"><button class="ck-button" data-action="run">Run</button>'
    '<button type="button" class="ck-button" data-action="stop" hidden>Stop</button>'
    '<button type="button" class="ck-button" data-action="edit">Edit</button>'
    '<span class="ck-keys">Shift+Enter runs. Esc, then Tab, leaves.</span>'
    '<button type="button" class="ck-button" data-action="reset" hidden>Put back</button></div></form>'
    '<p class="ck-cell-notice" role="status"></p><p class="ck-unsaved" role="status"></p>'
)
ELSEWHERE = '<p class="notebook-note">This cell runs in the notebook. It needs more than the page has.</p>'
INVITATION = (
    '<p class="notebook-note">A cell of your own. It sees every name made above, and each function that you '
    "have solved in an exercise. To plot, write <code>from coursekit import Curve, Points</code>, and end "
    "the cell with <code>Curve([1, 4, 9])</code> or <code>Points(x, y)</code>.</p>"
)


def note_cells(app: Sphinx, docname: str, source: list[str]) -> None:
    if not is_notebook(app, docname):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    executed = code_cells(executed_notebook(app, docname))
    if notebook.cells[-1].cell_type != "code" or notebook.cells[-1].source.strip():
        executed.append(nbformat.v4.new_code_cell())
        notebook.cells.append(executed[-1])
        notebook.metadata.get("source_map", []).append(0)  # a text notebook has a line for each cell
    described = describe_cells(docname.rpartition("/")[2], executed, app.config.coursekit_packages)
    for cell, facts in zip(code_cells(notebook), described, strict=True):
        cell.metadata[KEY] = facts and facts | {"empty": not cell.source.strip()}
        # myst-nb would leave an empty cell out.
        cell.source = cell.source if cell.source.strip() else "pass"
    source[0] = nbformat.writes(notebook)


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def add_controls(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if not (facts := cell.get("cell_metadata", {}).get(KEY)):
            continue
        code, name = cell.next_node(nodes.container), facts["id"]
        key = escape(json.dumps({"unseen": facts["unseen"], "imports": facts["imports"], "seconds": SECONDS}))
        role, own = "data-cell" if facts["runs"] else "data-notebook-cell", facts["empty"]
        if own:
            code.replace(code[0], _raw('<div class="highlight"><pre></pre></div>'))
        opening = f'<div class="ck-cell{" ck-own-cell" * own}" id="{name}" {role}="{name}" data-key="{key}">'
        if "notebook-only" not in cell["cell_metadata"].get("tags", []):
            code.append(_raw(CONTROLS if facts["runs"] else ELSEWHERE))
        ending = f'<p class="ck-age">{STALE}</p></div>'
        cell.parent.replace(cell, [_raw(opening + INVITATION * own), cell, _raw(ending)])


def setup(app: Sphinx) -> None:
    # After the outputs have been put in.
    app.connect("source-read", note_cells, priority=600)
    app.connect("doctree-read", add_controls)
