"""Open the lessons in JupyterLab."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from coursekit.bundle import ensure_bundles
from coursekit.commands.serve import HOST
from coursekit.notebook.answers import ANSWERS, ensure_backup
from coursekit.publish.contents import Page, read_pages
from coursekit.publish.notebooks import Edition

# Its overrides.json shows Markdown pages rendered, and stops JupyterLab asking to fetch news.
SETTINGS = Path(__file__).with_name("lab_settings")
CAREFUL_SAVING = "--ServerApp.contents_manager_class=coursekit.commands.lab_saving.LessonFiles"


def _add(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as new:
        new.write(content)


def _differs(copy: Path, notebook: NotebookNode) -> bool:
    """Whether a student's copy has other text or code. Running it makes no difference."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(copy.read_bytes())["cells"]]
    except (ValueError, LookupError, TypeError):
        return True
    return sources != [cell.source for cell in notebook.cells]


def hand_out(pages: list[Page], folder: Path) -> list[Path]:
    """Give ``folder`` the notebooks that it lacks. Returns those it has in another form, which are kept."""
    edition, kept = Edition(pages, for_lab=True), []
    for page, name in edition.names.items():
        copy = folder / name
        if not copy.exists():
            _add(copy, f"{nbformat.writes(edition.notebook(page))}\n".encode())
        elif _differs(copy, edition.notebook(page, may_run=False)):
            kept.append(copy)
    for place, file in edition.linked.items():
        if not (folder / place).exists():
            _add(folder / place, file.read_bytes())
    return kept


def _prepare(book_root: Path, folder: Path) -> list[str]:
    """Make the folder ready, and return JupyterLab's options for it."""
    pages = read_pages(book_root)
    # Copies put among the course's own files would be taken for lessons.
    if folder.is_relative_to((book_root / "book").resolve()):
        print(f"These are the course's own lessons, in {folder}.")
        options = [CAREFUL_SAVING]
        lessons = [page.file.resolve() for page in pages if page.is_lesson]
    else:
        kept = hand_out(pages, folder)
        print(f"The notebooks are in {folder}, where your answers are kept in {ANSWERS}.")
        if kept:
            print(f"Kept your own {', '.join(file.name for file in kept)}. Rename one to get a fresh copy.")
        options = []
        lessons = [folder / page.source.name for page in pages if page.is_lesson]
    ensure_backup(folder / ANSWERS)
    first = next((file.relative_to(folder) for file in lessons if file.is_relative_to(folder)), None)
    return [*options, f"--LabApp.default_url=/lab/tree/{quote(first.as_posix())}"] if first else options


def open_lab(book_root: Path, folder: Path, jupyter_options: Sequence[str]) -> None:
    """Put the lessons in ``folder`` and run JupyterLab there until it is stopped."""
    from jupyterlab.labapp import LabApp

    ensure_bundles()  # the widgets' script must match their Python
    folder = folder.expanduser().resolve()
    options = _prepare(book_root, folder)
    print("In a lesson, choose Run > Run All Cells to bring its figures and exercises to life.", flush=True)

    # Kernels and `%pip` must find this environment's programs, whether or not it was activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    os.chdir(folder)
    server = LabApp.initialize_server(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.app_settings_dir={SETTINGS}",
            f"--ip={HOST}",
            "--allow-root",
            *options,
            *jupyter_options,
        ],
    )
    server.start()
