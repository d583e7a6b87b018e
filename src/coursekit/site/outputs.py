"""Turn what a notebook's cells displayed into HTML, and into the files which that HTML refers to."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any
from xml.etree import ElementTree

from nbformat import NotebookNode
from nbformat.v4 import new_output
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from coursekit.display import DATA_URL_TOKEN, SITE_MIME, WIDGET_MIME
from coursekit.site.naming import STATIC_FOLDER

logger = logging.getLogger(__name__)

DATA_FOLDER = f"{STATIC_FOLDER}/data"
SVG_MIME = "image/svg+xml"
NOTEBOOK_ONLY = "notebook-only"

# A little over the true 4/3, so that a plot's labels stand up to the text beside them.
PIXELS_PER_POINT = 1.4


def download_path(docname: str) -> str:
    """Where the site keeps a lesson's notebook."""
    return f"downloads/{docname.rpartition('/')[2]}.ipynb"


def _plot_name(svg: str) -> str:
    return f"plot-{hashlib.sha256(svg.encode()).hexdigest()[:16]}.svg"


@dataclass(frozen=True)
class PageOutputs:
    """The outputs of each code cell of one page."""

    docname: str
    by_cell: list[list[NotebookNode]]

    def exercises(self) -> dict[str, list[str]]:
        """The HTML of each exercise and then of its variants, by id."""
        payloads = [payload for payload in self._displayed(SITE_MIME) if payload["kind"] == "exercise"]
        return {payload["id"]: [payload["html"], *payload["variants"]] for payload in payloads}

    def with_ids(self) -> list[dict[str, Any]]:
        """What each live figure and exercise displayed."""
        return [shown for shown in self._displayed(SITE_MIME) if shown["kind"] in {"figure", "exercise"}]

    def files(self) -> dict[str, str]:
        """What belongs in the data folder, by name."""
        files = {_plot_name(svg): svg for svg in self._displayed(SVG_MIME)}
        for payload in self._displayed(SITE_MIME):
            files |= payload.get("files", {})
        return files

    def fill(self, cells: list[NotebookNode]) -> None:
        """Replace the outputs stored in the code cells."""
        for cell, outputs in zip(cells, self.by_cell, strict=True):
            if NOTEBOOK_ONLY in cell.metadata.get("tags", []):
                cell.outputs = [self._notebook_note()]
            else:
                cell.outputs = [self._for_page(output, cell) for output in outputs]

    def _displayed(self, mime: str) -> Iterator[Any]:
        return (out.data[mime] for outputs in self.by_cell for out in outputs if mime in out.get("data", {}))

    def _url(self, path: str) -> str:
        return escape(relative_uri(self.docname, path))

    def _for_page(self, output: NotebookNode, cell: NotebookNode) -> NotebookNode:
        data = output.get("data", {})
        if SITE_MIME in data:
            return _html(data[SITE_MIME]["html"].replace(DATA_URL_TOKEN, self._url(DATA_FOLDER) + "/"))
        if SVG_MIME in data:
            return _html(self._plot(data[SVG_MIME], cell))
        if WIDGET_MIME in data:
            self._warn(f"A widget needs a kernel. Tag its cell {NOTEBOOK_ONLY}", cell)
            return self._notebook_note()
        if "<table" in data.get("text/html", ""):
            return _html(f'<div class="table-scroll">{data["text/html"]}</div>')
        return output

    def _plot(self, svg: str, cell: NotebookNode) -> str:
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        if not alt:
            self._warn("A plot has no description. Set mystnb.image.alt in the metadata of its cell", cell)
        # A stated size keeps the text from moving when the picture arrives.
        box = ElementTree.fromstring(svg).attrib["viewBox"].split()
        width, height = (round(float(points) * PIXELS_PER_POINT) for points in box[2:])
        return (
            f'<img class="plot" src="{self._url(DATA_FOLDER)}/{_plot_name(svg)}" alt="{escape(alt)}" '
            f'width="{width}" height="{height}" loading="lazy">'
        )

    def _notebook_note(self) -> NotebookNode:
        return _html(
            '<p class="notebook-note">This cell needs a running notebook. '
            f'<a href="{self._url(download_path(self.docname))}" download>Download the lesson</a> '
            "and open it in JupyterLab to try it.</p>"
        )

    def _warn(self, problem: str, cell: NotebookNode) -> None:
        logger.warning("%s, which begins %r", problem, cell.source[:60], location=self.docname)


def _html(html: str) -> NotebookNode:
    output: NotebookNode = new_output("display_data", {"text/html": html})
    return output
