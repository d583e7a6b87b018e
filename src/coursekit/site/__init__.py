"""The Sphinx extension that turns a Jupyter Book into the course site.

``_config.yml`` names the course's own packages in ``coursekit_packages``: an edit to one of their
files runs the notebooks that use it again, and the browser's Python can import them.
"""

import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from coursekit.bundle import fingerprint
from coursekit.site import (
    accent,
    assets,
    blocks,
    cells,
    contents,
    figures,
    links,
    mathematics,
    notebooks,
    notices,
    numbering,
    outline,
    own_files,
    pages,
    portability,
    slides,
)

HERE = Path(__file__).parent


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("coursekit_packages", [], "env", list)
    app.add_html_theme("coursekit", str(HERE / "theme"))
    for part in (
        accent,
        pages,
        contents,
        notebooks,
        portability,
        own_files,
        cells,
        figures,
        numbering,
        slides,
        outline,
        links,
        blocks,
        mathematics,
        notices,
        assets,
    ):
        part.setup(app)
    # These would fill the screen with their settings, and with remarks on the fonts' dates.
    logging.getLogger("sphinx.myst_nb.sphinx_ext").setLevel(logging.WARNING)
    logging.getLogger("sphinx.myst_parser.sphinx_ext").setLevel(logging.WARNING)
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    # Sphinx reads every page again when this number changes.
    return {"env_version": int(fingerprint(HERE.glob("*.*")), 16)}
