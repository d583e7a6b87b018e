"""Run a notebook for the site, and keep its outputs for as long as nothing they came from changes."""

import hashlib
import json
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from coursekit.display import SITE_VARIABLE
from coursekit.publish.contents import read_notebook
from coursekit.publish.running import run_cells

# Notebooks already run one to a core, so BLAS threads would only compete.
KERNEL_VARIABLES = {SITE_VARIABLE: "1", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

FIRST_CELL = """
%config InlineBackend.figure_formats = ["svg"]
# With no date and no random ids, the same plot is the same file in every build.
%config InlineBackend.print_figure_kwargs = {"bbox_inches": "tight", "metadata": {"Date": None}}
%config InlineBackend.rc = {"svg.hashsalt": "plot"}
import os as _os, sys as _sys
_first_opened_to_read, _by_relative_path = {}, set()
def _note_opened(event, arguments):
    if event == "open" and isinstance(arguments[0], (str, _os.PathLike)):
        _first_opened_to_read.setdefault(_os.path.abspath(arguments[0]), not arguments[2] & _os.O_CREAT)
        if not _os.path.isabs(arguments[0]):
            _by_relative_path.add(_os.path.abspath(arguments[0]))
_sys.addaudithook(_note_opened)
"""

# A file that the notebook makes for itself is not one that it needs.
LAST_CELL = """
_opened = {file for file, read in list(_first_opened_to_read.items()) if read}
_imported = {getattr(module, "__dict__", {}).get("__file__") for module in list(_sys.modules.values())}
_used = [file for file in _opened | _imported if isinstance(file, str)]
display({"application/json": {"all": _used, "relative": list(_opened & _by_relative_path)}}, raw=True)
"""


def installed_versions() -> list[str]:
    """An upgraded library can change any output."""
    return [sys.version, *sorted({f"{each.name} {each.version}" for each in distributions()})]


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _digest(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None


@dataclass(frozen=True)
class Execution:
    """One notebook's run. ``record`` holds its outputs and a digest of each file that it used.

    A file counts if it lies in one of ``packages`` or, outside the Python environment, if it lies in
    ``root`` or the code names it.
    """

    notebook: Path
    record: Path
    root: Path
    packages: Sequence[Path]
    versions: Sequence[str]

    def is_current(self) -> bool:
        if not self.record.exists():
            return False
        record = json.loads(self.record.read_bytes())
        return record["key"] == self._key(self._cells()) and all(
            _digest(Path(file)) == digest for file, digest in record["files"].items()
        )

    def run(self) -> None:
        cells, started = self._cells(), time.time()
        for cell in cells:
            cell.outputs = []  # an empty cell is not run, and would keep its old ones
        last = new_code_cell(LAST_CELL)
        run_cells([new_code_cell(FIRST_CELL), *cells, last], self.notebook, KERNEL_VARIABLES)
        outputs, (used,) = [cell.outputs for cell in cells], last.outputs
        files, relative = (
            {Path(file).resolve() for file in used.data["application/json"][kind]}
            for kind in ("all", "relative")
        )
        code = "\n".join(cell.source for cell in cells)
        digests = {
            # A file saved during the run may not be the one that was read.
            str(file): _digest(file) if file.stat().st_mtime < started else "changed"
            for file in sorted(files)
            if self._counts(file, code)
        }
        self.record.parent.mkdir(parents=True, exist_ok=True)
        draft = self.record.with_suffix(".part")
        record = {"key": self._key(cells), "files": digests, "outputs": outputs}
        record["relative"] = [str(file) for file in relative]
        draft.write_text(json.dumps(record), encoding="utf-8")
        draft.replace(self.record)

    def _cells(self) -> list[NotebookNode]:
        return code_cells(read_notebook(self.notebook))

    def _key(self, cells: list[NotebookNode]) -> str:
        # Tags such as raises-exception change what a run does.
        code = [(cell.source, cell.metadata.get("tags", [])) for cell in cells]
        facts = [FIRST_CELL, code, self.versions, [str(path) for path in (self.root, *self.packages)]]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()

    def _counts(self, file: Path, code: str) -> bool:
        installed = any(file.is_relative_to(Path(home).resolve()) for home in (sys.prefix, sys.base_prefix))
        authors = file.is_relative_to(self.root) or (bool(file.suffix) and file.name in code)
        ours = (authors and not installed) or any(map(file.is_relative_to, self.packages))
        return ours and "__pycache__" not in file.parts and file.is_file()


def recorded_files(record: Path) -> dict[Path, bool]:
    """The files that the notebook read or imported, and whether it ever asked by a relative path."""
    facts = json.loads(record.read_bytes())
    return {Path(file): file in facts["relative"] for file in facts["files"]}


def recorded_outputs(record: Path) -> list[list[NotebookNode]]:
    """The outputs of each code cell, in order."""
    outputs: list[list[NotebookNode]] = nbformat.from_dict(json.loads(record.read_bytes())["outputs"])
    return outputs
