"""The site's ``downloads/`` folder: each lesson, the wheel, and one zip of them all."""

import shutil
from pathlib import Path

from coursekit.bundle import is_current
from coursekit.publish.contents import read_pages
from coursekit.publish.notebooks import ARCHIVE, plain_notebooks
from coursekit.publish.public import PublicFiles
from coursekit.publish.wheel import wheel_name, write_wheels, write_zip


def write_downloads(book_root: Path, site_dir: Path, public: PublicFiles) -> str:
    """Write the folder afresh, unless nothing that goes into it has changed. Returns the wheel's name."""
    folder = site_dir / "downloads"
    # The wheel holds all that the downloads are made from, and is named by its content.
    stamp, wheel = folder / ".sources.sha256", folder / wheel_name(public)
    if is_current(stamp, wheel.name):
        return wheel.name

    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    write_wheels(wheel, public)
    texts = plain_notebooks(read_pages(book_root), wheel.name)
    notebooks = {name: text.encode() for name, text in texts.items()}
    for name, content in notebooks.items():
        (folder / name).write_bytes(content)
    write_zip(folder / ARCHIVE, {wheel.name: wheel.read_bytes()} | notebooks)
    stamp.write_text(wheel.name, encoding="utf-8")
    return wheel.name
