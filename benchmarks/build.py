"""How long the site takes to build.

The book is copied to an empty folder and built as ``python run.py build`` builds it: from nothing, with
nothing changed, after a sentence is added to the longest lesson, and after a line is added to its code.
Each build is timed once, from the start of the process to its end. What installation fetches and prepares
once (the npm packages and the browser's Python) is made ready first and is not counted.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from coursekit.bundle import ensure_bundles
from coursekit.publish.contents import read_pages
from coursekit.publish.public import public_files
from coursekit.runtime import install
from logitlab import BROWSER_PACKAGES

ROOT = Path(__file__).parents[1]
BUILD = "import pathlib, coursekit.commands.build as build; build.build_site(pathlib.Path())"


def seconds_to_build(book: Path) -> float:
    start = time.perf_counter()
    result = subprocess.run([sys.executable, "-c", BUILD], cwd=book, capture_output=True, check=False)
    if result.returncode:
        sys.exit(result.stderr.decode(errors="replace"))
    return time.perf_counter() - start


def extend_first_cell(lesson: Path, cell_type: str, line: str) -> None:
    notebook = nbformat.read(lesson, as_version=4)
    next(cell for cell in notebook.cells if cell.cell_type == cell_type).source += f"\n\n{line}"
    nbformat.write(notebook, lesson)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        book = Path(scratch, "course")
        shutil.copytree(ROOT / "book", book / "book")
        for name in ("_config.yml", "_toc.yml"):
            shutil.copyfile(ROOT / name, book / name)
        ensure_bundles()
        install(Path(scratch, "python"), public_files(book).packages, BROWSER_PACKAGES)
        lessons = [page.source for page in read_pages(book) if page.is_lesson]
        longest = max(lessons, key=lambda lesson: len(nbformat.read(lesson, as_version=4).cells))

        cold, unchanged = seconds_to_build(book), seconds_to_build(book)
        extend_first_cell(longest, "markdown", "One more sentence.")
        prose = seconds_to_build(book)
        extend_first_cell(longest, "code", "one_more_line = 1")
        code = seconds_to_build(book)

    print(
        f"| Build of {len(lessons)} lessons on {os.cpu_count()} cores | Seconds | Of a cold build | Limit |"
    )
    print("|---|--:|--:|--:|")
    for name, seconds, limit in [
        ("Cold", cold, "90 s"),
        ("Nothing changed", unchanged, ""),
        (f"Prose edit to `{longest.stem}`", prose, "10 s"),
        (f"Code edit to `{longest.stem}`", code, ""),
    ]:
        print(f"| {name} | {seconds:.1f} | {seconds / cold:.0%} | {limit} |")


if __name__ == "__main__":
    main()
