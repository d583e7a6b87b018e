"""Put on the site the lecturer's own pictures and files that Sphinx would miss, and no others."""

import json
import shutil
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from coursekit.publish.contents import read_pages
from coursekit.publish.used import files_in_html, files_shown


def _no_static_folder(app: Sphinx, config: Config) -> None:
    """Jupyter Book would publish all of ``_static``, whether or not a page uses it."""
    config["html_static_path"] = [folder for folder in config.html_static_path if folder != "_static"]


def _without_spaces(address: str) -> str:
    return "".join(address.split())


def _find_pictures(app: Sphinx, doctree: nodes.document) -> None:
    """Markdown percent-encodes a picture's name and a directive drops its spaces. Sphinx undoes neither."""
    if not (pictures := list(doctree.findall(nodes.image))):
        return
    pages = [page for page in read_pages(Path(app.srcdir)) if page.name == app.env.docname]
    addresses = {_without_spaces(address): address for page in pages for address in files_shown(page)}
    for picture in pictures:
        picture["uri"] = addresses.get(_without_spaces(unquote(picture["uri"])), picture["uri"])


def _copy_files_in_html(app: Sphinx, error: Exception | None) -> None:
    """What a ``<video>`` or the like asks for goes to the same place in the site, until it is withdrawn."""
    if error or app.builder.format != "html":
        return
    root, site, record = Path(app.srcdir).resolve(), Path(app.outdir), Path(app.doctreedir, "copied.json")
    files = {file for page in read_pages(root) for file in files_in_html(page) if file.is_relative_to(root)}
    names = [file.relative_to(root).as_posix() for file in files]
    for name in json.loads(record.read_bytes()) if record.exists() else []:
        (site / name).unlink(missing_ok=True)
    record.write_text(json.dumps(names), encoding="utf-8")
    for name in names:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / name, site / name)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _no_static_folder, priority=950)
    # Before Sphinx collects the pictures, and before the assets are named.
    app.connect("doctree-read", _find_pictures, priority=400)
    app.connect("build-finished", _copy_files_in_html, priority=400)
