"""A real JupyterLab, started as a student starts it."""

import json
import os
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from urllib.parse import quote, urlsplit
from uuid import uuid4

import nbformat
from playwright.sync_api import expect
from support.servers import serving

from coursekit.notebook.answers import ANSWERS

SLOW = 120_000  # milliseconds: other tests share the machine
# Tall enough for a few exercises, since JupyterLab draws only the cells in sight.
TALL = {"width": 1100, "height": 4200}


def write_notebook(path, cells):
    """A notebook of these code cells, in a folder that is made if need be."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def cell_showing(exercise):
    """Code that shows any exercise of the course."""
    module = import_module(exercise.module)
    name = next(name for name, value in vars(module).items() if value is exercise)
    return f"from {exercise.module} import {name}\n{name}"


def eventually(page, condition):
    deadline = time.monotonic() + SLOW / 1000
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def saved(folder, exercise):
    """The exercise's record in the folder's file of answers, or an empty one."""
    file = folder / ANSWERS
    return json.loads(file.read_bytes())["exercises"].get(exercise.id, {}) if file.exists() else {}


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f".lm-Menu-item[data-command='{command}']").click()


def restart_kernel(page):
    choose(page, "Kernel", "kernelmenu:restart")
    page.locator(".jp-Dialog .jp-mod-accept").click()


@dataclass(frozen=True)
class Lab:
    address: str  # as printed, with the token

    def open(self, page, notebook):
        """Show a notebook of the folder in a workspace of its own, and wait for its kernel."""
        parts = urlsplit(self.address)
        page.goto(f"http://{parts.netloc}/lab/workspaces/{uuid4().hex}/tree/{quote(notebook)}?{parts.query}")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=SLOW)

    def run_all(self, page, notebook):
        """Open a notebook and choose Run All Cells. Cells out of sight are drawn once scrolled to."""
        self.open(page, notebook)
        choose(page, "Run", "runmenu:run-all")
        expect(page.locator(".jp-InputPrompt", has_text="*").first).to_be_attached(timeout=SLOW)
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=SLOW)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=SLOW)

    def api(self, path):
        """The address of a part of the server's REST interface."""
        parts = urlsplit(self.address)
        return f"http://{parts.netloc}/api/{path}?{parts.query}"

    def stop_kernels(self, page):
        for session in page.request.get(self.api("sessions")).json():
            page.request.delete(self.api(f"sessions/{session['id']}"))


def command_for(book_root):
    """The ``logitlab`` command of another course, for :func:`running_lab`."""
    imports = "import pathlib, sys; from coursekit.commands import course, main"
    course = f"course.Course('logitlab', pathlib.Path({str(book_root)!r}))"
    return sys.executable, "-c", f"{imports}; sys.exit(main.main({course}))"


def _own_settings(folder):
    """Variables that keep Jupyter away from the user's own settings and workspaces."""
    home = folder.with_name(f"{folder.name}-jupyter")
    return {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")}


@contextmanager
def running_lab(folder, command=(sys.executable, "-m", "logitlab.cli"), env=os.environ):
    """``logitlab lab folder``."""
    command = [*command, "lab", folder, "--no-browser", "--port=0"]
    with serving(command, env={**env, **_own_settings(folder)}) as address:
        yield Lab(address)


@contextmanager
def running_plain_lab(folder):
    """``jupyter lab``, with neither the course's settings nor its MyST extension."""
    places = _own_settings(folder)
    config = Path(places["JUPYTER_CONFIG_DIR"], "labconfig", "page_config.json")
    config.parent.mkdir(parents=True)
    unwanted = ["jupyterlab-myst", "@jupyterlab/apputils-extension:announcements"]
    config.write_text(json.dumps({"disabledExtensions": dict.fromkeys(unwanted, True)}), encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--port=0",
        "--allow-root",
        "--ip=127.0.0.1",
    ]
    with serving(command, cwd=folder, env={**os.environ, **places}) as address:
        yield Lab(address)
