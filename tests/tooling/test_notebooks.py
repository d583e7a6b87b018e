"""The stored form of the lessons, which nbval relies on, and the command that writes it."""

import runpy
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from support.site import ROOT

from coursekit.commands import CommandError
from coursekit.commands.refresh import refresh
from coursekit.display import WIDGET_MIME
from coursekit.publish.contents import METADATA

NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))


def storage_faults(path):
    """nbval passes a notebook that was never run, and any cell that asks not to be compared."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    outputs = [output for cell in cells for output in cell.outputs]
    faults = {
        "not run once from top to bottom": [cell.execution_count for cell in cells]
        != list(range(1, len(cells) + 1)),
        "hidden from nbval": any("nbval" in f"{cell.source} {cell.metadata}".lower() for cell in cells),
        "widget state": any(WIDGET_MIME in output.get("data", {}) for output in outputs),
        "one machine's metadata": notebook.metadata != METADATA,
        "a warning": any(output.get("name") == "stderr" for output in outputs),
    }
    return [fault for fault, found in faults.items() if found]


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_is_stored_executed(path):
    assert not storage_faults(path), f"Run: python run.py refresh {path.stem}"


def test_refresh_gives_the_same_bytes_each_time(tmp_path):
    (tmp_path / "part").mkdir()
    path = write(tmp_path / "part/one.ipynb", "print('σ')", "import ipywidgets\nipywidgets.IntSlider(3)")
    untouched = write(tmp_path / "two.ipynb", "1")
    refresh(tmp_path, ["one"])
    first = path.read_bytes()
    refresh(tmp_path, ["book/one.ipynb"])
    assert path.read_bytes() == first
    assert nbformat.read(path, as_version=4).cells[0].outputs[0].text == "σ\n"
    assert not storage_faults(path)
    assert "not run once from top to bottom" in storage_faults(untouched)


def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path):
    path = write(tmp_path / "one.ipynb", "print(1)", "1 / 0")
    before = path.read_bytes()
    with pytest.raises(CommandError, match=r"(?s)one\.ipynb failed.*ZeroDivisionError"):
        refresh(tmp_path, [])
    assert path.read_bytes() == before


def test_refresh_lists_the_lessons_when_given_another_name(tmp_path):
    write(tmp_path / "one.ipynb", "1")
    with pytest.raises(CommandError, match=r"No lesson is called won\. The lessons: one\."):
        refresh(tmp_path, ["won"])


def test_nbval_as_run_py_calls_it_notices_an_old_output(tmp_path):
    path = write(tmp_path / "one.ipynb", "object()", "print(0.25)")
    refresh(tmp_path, [])
    path.write_bytes(path.read_bytes().replace(b"print(0.25)", b"print(0.26)"))
    options = runpy.run_path(str(ROOT / "run.py"))["NBVAL"]
    result = subprocess.run([sys.executable, "-m", "pytest", *options, path], cwd=ROOT, capture_output=True)
    assert b"1 failed, 1 passed" in result.stdout
