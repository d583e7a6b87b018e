"""Give Sphinx each notebook with fresh outputs. The files in the book are only ever read."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util import logging

from coursekit.publish.contents import METADATA, holds_notebook, read_notebook
from coursekit.publish.public import package_folder
from coursekit.publish.running import NotebookError
from coursekit.site.execution import (
    Execution,
    code_cells,
    installed_versions,
    recorded_files,
    recorded_outputs,
)
from coursekit.site.outputs import PageOutputs, download_path

logger = logging.getLogger(__name__)

MOST_KERNELS = 8


def is_notebook(app: Sphinx, docname: str) -> bool:
    return holds_notebook(Path(app.env.doc2path(docname)))


def page_outputs(app: Sphinx, docname: str) -> PageOutputs:
    return PageOutputs(docname, recorded_outputs(_record(app, docname)))


def files_read(app: Sphinx, docname: str) -> dict[Path, bool]:
    return recorded_files(_record(app, docname))


def how_to_read_data(app: Sphinx, name: str) -> str:
    call = f'{app.config.coursekit_packages[0]}.datasets.path("{name}")'
    return (
        f"To publish a data file, keep it in data/ and open {call}, with the name written out in that call."
    )


def executed_notebook(app: Sphinx, docname: str) -> NotebookNode:
    """The notebook with what its cells displayed for the site, before that is made into HTML."""
    notebook = read_notebook(Path(app.env.doc2path(docname)))
    for cell, outputs in zip(code_cells(notebook), page_outputs(app, docname).by_cell, strict=True):
        cell.outputs = outputs
    return notebook


def _record(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir).parent / ".executed" / f"{docname}.json"


def run_stale_notebooks(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    """Run the notebooks whose outputs are out of date, and name the pages to read again."""
    packages = [package_folder(name) for name in ["coursekit", *app.config.coursekit_packages]]
    root, versions = Path(app.srcdir).resolve(), [*installed_versions(), app.config.coursekit_accent]
    executions = {
        docname: Execution(Path(env.doc2path(docname)), _record(app, docname), root, packages, versions)
        for docname in sorted(env.found_docs)
        if is_notebook(app, docname)
    }
    downloads: dict[str, str] = {}
    for docname in executions:
        if (other := downloads.setdefault(download_path(docname), docname)) != docname:
            raise ConfigError(f"The notebooks {other} and {docname} would be one download. Rename one.")
    stale = [docname for docname, execution in executions.items() if not execution.is_current()]

    def run(docname: str) -> None:
        logger.info("Running %s", docname)
        try:
            executions[docname].run()
        except NotebookError as error:
            if "FileNotFoundError" in str(error):
                error.args = (f"{error}\n{how_to_read_data(app, 'name.csv')}",)
            raise

    if stale:
        logger.info("%d of %d notebooks to run", len(stale), len(executions))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS)) as pool:
        list(pool.map(run, stale))
    return stale


def _inline_attachments(notebook: NotebookNode) -> None:
    """JupyterLab keeps a picture that is pasted into a cell as an attachment, which myst-nb cannot find."""
    for cell in notebook.cells:
        for name, forms in cell.pop("attachments", {}).items():
            mime, content = next(iter(forms.items()))
            address = f"data:{mime};base64,{''.join(content.split())}"
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", address)


def insert_outputs(app: Sphinx, docname: str, source: list[str]) -> None:
    if not is_notebook(app, docname):
        return
    # If this build is cut short, the next one still sees that the record is newer than the page.
    app.env.note_dependency(str(_record(app, docname)))
    file = Path(app.env.doc2path(docname))
    notebook = read_notebook(file)
    notebook.metadata.pop("widgets", None)
    # A notebook that has never been run does not say how to highlight its code.
    notebook.metadata.setdefault("language_info", METADATA["language_info"])
    page_outputs(app, docname).fill(code_cells(notebook))
    _inline_attachments(notebook)
    source[0] = nbformat.writes(notebook)
    # Text cannot hold outputs, so myst-nb is told that this file, whatever its suffix, now reads as JSON.
    config = vars(app.env)["mystnb_config"]
    config.custom_formats = config.custom_formats | {str(file): (nbformat.reads, {"as_version": 4}, False)}


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", run_stale_notebooks)
    app.connect("source-read", insert_outputs)
