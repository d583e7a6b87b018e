"""The outputs that a notebook is stored with, which are what a reader sees before running it."""

import re
import sys
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursekit.bundle import ensure_bundles
from coursekit.display import WIDGET_MIME
from coursekit.notebook.numbers import METADATA_KEY, numbered
from coursekit.publish.contents import METADATA
from coursekit.publish.running import NotebookError, run_cells

_EXERCISE = re.compile(r"Exercise \(\w+\): (.*)")
_NOT_ON_THE_SITE = {"remove-cell", "remove-output", "notebook-only"}


def store_outputs(notebook: NotebookNode, file: Path) -> None:
    """Run the notebook of ``file``, and keep only what is the same from run to run."""
    ensure_bundles()  # widgets need them
    run_cells(notebook.cells, file, {})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_MIME, None)


def with_outputs(notebook: NotebookNode, file: Path) -> NotebookNode:
    """A notebook with cells that were never run, as in a text notebook, is run now if it can be."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    if all(cell.execution_count for cell in code):
        return notebook
    print(f"Running {file.name} for the outputs of its notebook...", flush=True)
    ran: NotebookNode = nbformat.from_dict(notebook)
    try:
        store_outputs(ran, file)
    except NotebookError as error:
        print(f"It failed, so its notebook has no new outputs.\n{error}", file=sys.stderr)
        return notebook
    return ran


def number_exercises(notebook: NotebookNode, prefix: str) -> None:
    """Number the exercises as the site does: in the outputs, and in the metadata for when they are run."""
    numbers = (f"{prefix}{position}" for position in count(1))
    for cell in notebook.cells:
        if _NOT_ON_THE_SITE.intersection(cell.metadata.get("tags", [])):
            continue
        for data in (output.data for output in cell.get("outputs", []) if "data" in output):
            if exercise := _EXERCISE.fullmatch(data.get("text/plain", "")):
                number = cell.metadata.setdefault(METADATA_KEY, {})[exercise[1]] = next(numbers)
                data.update(numbered({kind: data[kind] for kind in data if kind != "text/plain"}, number))
