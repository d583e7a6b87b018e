"""The course as one folder of notebooks, for the site's downloads and for the ``lab`` command."""

import re
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from coursekit.notebook.answers import ANSWERS
from coursekit.notebook.numbers import METADATA_KEY
from coursekit.publish.addresses import Addresses, Destination
from coursekit.publish.contents import METADATA, Page, read_notebook
from coursekit.publish.plain_markdown import PageConverter, find_labels
from coursekit.publish.prose_pages import as_notebook, is_filled_in
from coursekit.publish.stored import number_exercises, with_outputs
from coursekit.publish.used import files_shown

ARCHIVE = "notebooks.zip"
FILES_FOLDER = "files"

_FIRST_CELL = """\
**Before you run this notebook**, install its module, `{module}`. It comes as the file `{wheel}`, \
which is under **Notebook** at the top of this lesson's page on the course site, and in `{archive}`. \
Put that file beside this notebook, run this line once in a new cell, \
then restart the kernel and reload the page:

```
%pip install ./{wheel}
```

The file's name changes whenever the course does. If yours has another name, put that in the line. \
The same line replaces a copy that you installed earlier.

Figures and exercises come alive when you run the cells, \
and your answers are kept in `{answers}` beside the notebook. \
Links to other lessons work when you keep the notebooks of `{archive}` together.\
"""


def _read(page: Page) -> NotebookNode:
    if page.is_lesson:
        return read_notebook(page.source)
    return as_notebook(page.source.read_text(encoding="utf-8-sig"))


def _prose(notebook: NotebookNode) -> str:
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def _title(notebook: NotebookNode) -> str:
    heading = re.search(r"^# (.*)", _prose(notebook), re.MULTILINE)
    return heading[1] if heading else ""


def _file_names(pages: list[Page]) -> dict[Page, str]:
    """Lessons choose first. A page whose name is taken, in upper or lower case, adds its folders to it."""
    names: dict[Page, str] = {}
    for page in sorted(pages, key=lambda page: not page.is_lesson):
        name = f"{page.source.stem}.ipynb"
        is_taken = name.lower() in map(str.lower, names.values())
        names[page] = f"{page.name.replace('/', '-')}.ipynb" if is_taken else name
    return names


def _metadata_for_jupyter(cell: NotebookNode) -> NotebookNode:
    tags = cell.metadata.get("tags", [])
    metadata = {
        METADATA_KEY: cell.metadata.get(METADATA_KEY),
        "jupyter": "hide-input" in tags and {"source_hidden": True},
        "tags": [tag for tag in tags if tag == "raises-exception"],
    }
    return nbformat.from_dict({key: value for key, value in metadata.items() if value})


class Edition:
    """Some pages as notebooks that link to each other. ``for_lab`` counts on the course's own JupyterLab."""

    def __init__(self, pages: list[Page], *, for_lab: bool = False) -> None:
        self.names = _file_names(pages)
        #: The files that the notebooks made so far link to, by their place in the folder.
        self.linked: dict[str, Path] = {}
        self._for_lab = for_lab
        self._sources = {page: _read(page) for page in pages}
        self._destinations = {
            page.name: Destination(self.names[page], _title(self._sources[page])) for page in pages
        }
        self._labels = {page: find_labels(_prose(self._sources[page]), page.prefix) for page in pages}

    def notebook(self, page: Page, *, may_run: bool = True) -> NotebookNode:
        """A page's notebook. A lesson that has no stored outputs is run for them, if it may be."""
        notebook: NotebookNode = nbformat.from_dict(self._sources[page])
        if page.is_lesson and may_run:
            notebook = with_outputs(notebook, page.file)
        number_exercises(notebook, page.prefix)
        notebook.metadata = nbformat.from_dict(METADATA)

        files_folder = FILES_FOLDER if self._for_lab else None
        addresses = Addresses(page, self._destinations, files_shown(page), files_folder)
        converter = PageConverter(
            self._references(page), addresses, self._lists_of_lessons(), with_myst=self._for_lab
        )
        for cell in notebook.cells:
            cell.metadata = _metadata_for_jupyter(cell)
            if cell.cell_type == "markdown":
                cell.source = converter.convert(cell.source)
            if addresses.attachments:
                cell.attachments = cell.get("attachments", {}) | addresses.attachments
                addresses.attachments = {}
        self.linked |= addresses.linked
        return notebook

    def _link(self, page: Page, text: str = "") -> str:
        return f"[{text or self._destinations[page.name].title}]({quote(self.names[page])})"

    def _references(self, page: Page) -> dict[str, str]:
        from_elsewhere = {
            label: f"{text} of {self._link(other)}"
            for other, labels in self._labels.items()
            for label, text in labels.items()
        }
        return from_elsewhere | self._labels[page]

    def _lists_of_lessons(self) -> dict[str, str]:
        """What stands for the directives of ``site/outline.py``."""
        lessons = [page for page in self._sources if page.is_lesson]
        rows = ["| Lesson | Topic |", "|---|---|"]
        for page in lessons:
            opening = self._sources[page].cells[:1]
            facts = opening[0].metadata.get("lesson", {}) if opening else {}
            cells = [
                f"{page.prefix} {self._link(page)}" + " ★" * facts.get("core", False),
                facts.get("summary", ""),
            ]
            rows.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
        way_in = self._link(lessons[0], "Start the first lesson") if lessons else ""
        return {"lesson-table": "\n".join(rows), "way-in": way_in}


def _worth_downloading(pages: list[Page]) -> list[Page]:
    """The lessons, and the other pages that they link to and that have a use away from the site."""
    linked = {
        Addresses(page, {}, {}).page_name(address)
        for page in pages
        if page.is_lesson
        for address in re.findall(r"\]\(([^()\s]+)", _prose(_read(page)))
    }
    return [
        page
        for page in pages
        if page.is_lesson
        or (page.name in linked and not is_filled_in(page.source.read_text(encoding="utf-8-sig")))
    ]


def plain_notebooks(pages: list[Page], wheel: str) -> dict[str, str]:
    """The text of each download by file name."""
    edition, texts = Edition(_worth_downloading(pages)), {}
    note = _FIRST_CELL.format(module=wheel.split("-")[0], wheel=wheel, archive=ARCHIVE, answers=ANSWERS)
    for page, name in edition.names.items():
        notebook = edition.notebook(page)
        if any(cell.cell_type == "code" for cell in notebook.cells):
            notebook.cells.insert(0, new_markdown_cell(note, id="get-the-module"))
        texts[name] = nbformat.writes(notebook) + "\n"
    return texts
