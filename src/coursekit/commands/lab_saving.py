"""How JupyterLab saves the course's own lessons, so that to open one is not to change it."""

from typing import Any

import nbformat
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat import NotebookNode
from tornado.web import HTTPError

from coursekit.publish.contents import METADATA


def _substance(notebook: NotebookNode) -> Any:
    """A notebook less what JupyterLab writes into it unasked: the kernel's description, ids and trust."""
    essence = nbformat.reads(nbformat.writes(notebook), as_version=4)
    for cell in essence.cells:
        cell.pop("id", None)
        cell.metadata.pop("trusted", None)
        if not cell.get("attachments"):
            cell.pop("attachments", None)
    return essence.cells, {key: value for key, value in essence.metadata.items() if key not in METADATA}


class LessonFiles(AsyncLargeFileManager):
    """Leaves a notebook's file alone unless something was done to it."""

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        if model.get("type") == "notebook" and "content" in model and await self._holds(path, model):
            return await self.get(path, content=False)
        return await super().save(model, path)

    async def _holds(self, path: str, model: dict[str, Any]) -> bool:
        try:
            stored = await self.get(path, type="notebook")
        except HTTPError:  # It is new, or damaged.
            return False
        return bool(_substance(stored["content"]) == _substance(nbformat.from_dict(model["content"])))
