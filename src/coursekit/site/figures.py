"""``{live-figure} module:name`` puts a figure on a page that is not a notebook."""

import sys
from pkgutil import resolve_name

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from coursekit.display import DATA_URL_TOKEN
from coursekit.site.outputs import DATA_FOLDER


def _files_by_page(env: BuildEnvironment) -> dict[str, dict[str, str]]:
    return vars(env).setdefault("coursekit_figure_files", {})


def _forget_page(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    _files_by_page(env).pop(docname, None)


def figure_files(env: BuildEnvironment) -> dict[str, str]:
    """The recordings and stills of such figures, by name."""
    return {name: text for files in _files_by_page(env).values() for name, text in files.items()}


class PlaceFigure(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        # Imported late, since most builds do not read this page again and matplotlib is slow to start.
        from coursekit.figures.recording import site_payload

        payload = site_payload(resolve_name(self.arguments[0]))
        _files_by_page(self.env).setdefault(self.env.docname, {}).update(payload["files"])
        packages = ("coursekit", *self.config.coursekit_packages)
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in packages and module.__file__:
                self.env.note_dependency(module.__file__)
        html = payload["html"].replace(DATA_URL_TOKEN, relative_uri(self.env.docname, DATA_FOLDER) + "/")
        return [nodes.raw("", html, format="html")]


def setup(app: Sphinx) -> None:
    app.add_directive("live-figure", PlaceFigure)
    app.connect("env-purge-doc", _forget_page)
