"""The book's settings and its pages in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import nbformat
import yaml
from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook
from nbformat import NotebookNode
from sphinx.util.matching import patfilter
from sphinx_external_toc.api import FileItem, GlobItem, TocTree
from sphinx_external_toc.parsing import parse_toc_yaml

SUFFIXES = (".ipynb", ".md")
# No Python version and no widget state: both would change a stored notebook without changing the lesson.
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


@dataclass(frozen=True)
class Page:
    name: str  # as Sphinx knows it: "book/likelihood"
    source: Path  # Markdown or .ipynb; for a MyST text notebook, an .ipynb made from it
    part: str
    number: int = 0  # of its chapter, counting through the whole book
    text_form: Path | None = None  # the MyST text notebook that ``source`` was made from

    @property
    def file(self) -> Path:
        """The file that its author edits."""
        return self.text_form or self.source

    @property
    def is_lesson(self) -> bool:
        return self.source.suffix == ".ipynb"

    @property
    def prefix(self) -> str:
        """What the numbers of its theorems, figures and exercises start with."""
        return f"{self.number}." if self.number else ""


def read_config(book_root: Path) -> dict[str, Any]:
    return yaml.safe_load((book_root / "_config.yml").read_bytes())


def as_text(setting: object) -> str:
    """A setting such as ``author``, which YAML may have read as a list, a number or nothing."""
    return ", ".join(map(str, setting)) if isinstance(setting, list) else str(setting or "")


def holds_notebook(file: Path) -> bool:
    """Whether a page's file is an ``.ipynb`` or a MyST text notebook."""
    return file.suffix == ".ipynb" or is_myst_markdown_notebook(file.read_text(encoding="utf-8-sig"))


def read_notebook(file: Path) -> NotebookNode:
    """A notebook in either form."""
    text = file.read_text(encoding="utf-8-sig")
    if file.suffix == ".ipynb":
        return nbformat.reads(text, as_version=4)
    notebook = read_myst_markdown_notebook(text, add_source_map=True, path=file)
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(METADATA)
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"  # in place of a random one
    return notebook


def _file(book_root: Path, name: str) -> Path | None:
    return next((file for suffix in SUFFIXES if (file := book_root / f"{name}{suffix}").exists()), None)


def _source(book_root: Path, name: str, file: Path) -> Path:
    if file.suffix == ".ipynb" or not holds_notebook(file):
        return file
    converted = book_root / "_build/.notebooks" / f"{name}.ipynb"
    converted.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(read_notebook(file), converted)
    return converted


def _docname(entry: str) -> str:
    return entry.removesuffix(".ipynb").removesuffix(".md")


def _entries(book_root: Path, tree: TocTree) -> list[str]:
    """The files that one list of ``_toc.yml`` names. A ``url:`` is no page."""
    entries: list[str] = []
    for item in tree.items:
        if isinstance(item, GlobItem):
            files = [file for suffix in SUFFIXES for file in book_root.glob(item + suffix)]
            entries += sorted(patfilter({_docname(f.relative_to(book_root).as_posix()) for f in files}, item))
        elif isinstance(item, FileItem):
            entries.append(item)
    return entries[::-1] if tree.reversed else entries


def read_pages(book_root: Path) -> list[Page]:
    """Every page of ``_toc.yml`` that exists, the root page first. Sections have their chapter's number."""
    toc, numbers = parse_toc_yaml(book_root / "_toc.yml"), count(1)

    def chapter(entry: str, part: str, numbered: bool, number: int | None = None) -> Iterator[Page]:
        if file := _file(book_root, _docname(entry)):
            source = _source(book_root, _docname(entry), file)
            if number is None:
                number = next(numbers) if numbered or source.suffix == ".ipynb" else 0
            yield Page(_docname(entry), source, part, number, None if source == file else file)
        for tree in toc[entry].subtrees if entry in toc else []:
            for child in _entries(book_root, tree):
                if _docname(child) == _docname(entry):
                    continue  # a glob matches the page that it is listed under
                if entry == toc.root.docname:
                    yield from chapter(child, tree.caption or "", bool(tree.numbered))
                else:
                    yield from chapter(child, part, numbered, number)

    pages: dict[str, Page] = {}
    for page in chapter(toc.root.docname, "", numbered=False, number=0):
        pages.setdefault(page.name, page)  # a glob may match a page that is listed already
    return list(pages.values())
