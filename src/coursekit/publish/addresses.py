"""Where a page's links and pictures lead once it is a notebook, in one folder with the others."""

import posixpath
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from coursekit.publish.contents import Page

_PICTURE_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".svg": "image/svg+xml",
}
# JupyterLab shows no other kind as an attachment.
_ATTACHABLE = {"image/gif", "image/jpeg", "image/png", "image/webp", "image/bmp"}


class Destination(NamedTuple):
    file_name: str
    title: str


@dataclass
class Addresses:
    """``notebooks`` are those in the folder, by their page's name. ``files`` are what ``page`` asks for.

    Following an address notes the ``attachments`` and the ``linked`` files that it needs. Files are linked
    to only if there is a ``files_folder`` for them.
    """

    page: Page
    notebooks: Mapping[str, Destination]
    files: Mapping[str, Path]
    files_folder: str | None = None
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    linked: dict[str, Path] = field(default_factory=dict)

    def page_name(self, address: str) -> str:
        """The page that a link would lead to. A leading slash stands for the top of the book."""
        path = posixpath.join(posixpath.dirname(self.page.name), unquote(urlsplit(address).path))
        return posixpath.normpath(path).lstrip("/").removesuffix(".ipynb").removesuffix(".md")

    def link(self, address: str) -> str | None:
        """A link's new address, or None if its target is not in the folder."""
        if urlsplit(address).scheme or address.startswith("//"):
            return address
        if notebook := self.notebooks.get(self.page_name(address)):
            # Jupyter and Sphinx name a heading's anchor differently, so links go to the top of a page.
            return quote(notebook.file_name)
        if self.files_folder and (file := self.files.get(unquote(address))):
            place = f"{self.files_folder}/{_digest(file)}/{file.name}"
            self.linked[place] = file
            return quote(place)
        return None

    def title(self, address: str) -> str:
        """What a link with no text of its own reads as."""
        notebook = self.notebooks.get(self.page_name(address))
        return notebook.title if notebook else f"`{address}`"

    def is_picture(self, address: str) -> bool:
        file = self.files.get(unquote(address))
        return file is not None and file.suffix.lower() in _PICTURE_TYPES

    def picture(self, address: str, *, in_html: bool = False) -> str:
        """An address that finds a local picture inside the notebook. Any other is left as it is."""
        if not self.is_picture(address):
            return address
        file = self.files[unquote(address)]
        kind, content = _PICTURE_TYPES[file.suffix.lower()], b64encode(file.read_bytes()).decode()
        # jupyterlab-myst finds no attachment for an <img>.
        if in_html or kind not in _ATTACHABLE:
            return f"data:{kind};base64,{content}"
        name = _digest(file) + file.suffix.lower()
        self.attachments[name] = {kind: content}
        return f"attachment:{name}"

    def text(self, address: str) -> str:
        """The text of a file that the page includes."""
        file = self.files.get(unquote(address))
        return file.read_text(encoding="utf-8-sig") if file else ""


def _digest(file: Path) -> str:
    """Tells apart files of one name from different folders."""
    return sha256(file.read_bytes()).hexdigest()[:8]
