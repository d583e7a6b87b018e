"""Widgets that share one copy of their script. The other half is in ``web/notebook/``."""

from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from coursekit.bundle import STATIC
from coursekit.notebook import answers
from coursekit.notebook.exports import exports_beside


@cache
def _bundled(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


class Hub(ipywidgets.Widget):
    """A kernel's one unseen widget. It carries the script, and fetches the editor and the saved answers."""

    script = traitlets.Unicode().tag(sync=True)
    styles = traitlets.Unicode().tag(sync=True)
    answers_path = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        # A kernel starts in its notebook's folder, wherever the cells may go afterwards.
        self._answers = Path(getattr(get_ipython(), "starting_dir", Path.cwd()), answers.ANSWERS).resolve()
        script, styles = _bundled("widget-views.js"), _bundled("widget-views.css")
        super().__init__(script=script, styles=styles, answers_path=str(self._answers))
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        ticket, path = {"ticket": message["ticket"]}, self._answers
        try:
            if message["type"] == "editor":
                self.send(ticket | {"reply": _bundled("editor.js")})
            elif message["type"] == "read":
                self._send_answers(ticket, message["merged"])
            else:
                written = answers.replace(path, message["revision"], message["text"].encode())
                self.send(ticket | {"reply": written})
        except OSError as error:
            self.send(ticket | {"error": f"{error.strerror}."})

    def _send_answers(self, ticket: dict[str, Any], merged: list[str]) -> None:
        """The file, what it displaced, and the exports whose digests are not among those ``merged``."""
        answers.ensure_backup(self._answers)
        revision, content = answers.read(self._answers)
        exports = [export for export in exports_beside(self._answers) if export.digest not in merged]
        listed = [{"name": export.name, "digest": export.digest} for export in exports]
        files = [content, answers.displaced(self._answers, revision), *(export.content for export in exports)]
        self.send(ticket | {"reply": {"revision": revision, "exports": listed}}, files)


class SharingWidget(anywidget.AnyWidget):
    """Shows ``_html``, which the hub's script brings to life."""

    _html = traitlets.Unicode().tag(sync=True)
    _hub = traitlets.Instance(Hub).tag(sync=True, **ipywidgets.widget_serialization)
    _latest_hub: Hub | None = None

    def __init__(self, **traits: Any) -> None:
        # `Widget.close_all()` closes the hub too.
        if not (SharingWidget._latest_hub and SharingWidget._latest_hub.comm):
            SharingWidget._latest_hub = Hub()
        self._esm = _bundled("widget-loader.js")
        super().__init__(_hub=SharingWidget._latest_hub, **traits)
