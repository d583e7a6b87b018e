"""Which pages are built, when they are written again, and what the theme is told about each."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from coursekit.publish.contents import as_text, read_pages
from coursekit.site.notebooks import is_notebook
from coursekit.site.outputs import download_path

# Scripts are matched too, so that nothing inside them is taken for a tag.
CODE_TAG = re.compile(r'<script\b.*?</script>|(<(?:pre|code|textarea|dt class="sig)\b[^>]*)>', re.DOTALL)


def _only_listed_pages(app: Sphinx, config: Config) -> None:
    # Jupyter Book's only_build_toc_files searches the whole tree, and misses dot-directories.
    root = Path(app.srcdir)
    config.include_patterns = [page.file.relative_to(root).as_posix() for page in read_pages(root)]


def _credits_as_text(app: Sphinx, config: Config) -> None:
    # YAML reads a bare year as a number.
    for name in ("author", "copyright"):
        config[name] = config.html_context[name] = as_text(config[name])


def _remove_old_page(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    # Otherwise a build that fails while writing would leave a page that the next build takes for new.
    Path(app.outdir, f"{docname}.html").unlink(missing_ok=True)


def _describe_page(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if page in app.env.found_docs and is_notebook(app, page):
        context["notebook_path"] = download_path(page)
    context["body"] = CODE_TAG.sub(
        lambda tag: f'{tag[1]} translate="no">' if tag[1] else tag[0], context.get("body", "")
    )


def setup(app: Sphinx) -> None:
    # After sphinx-external-toc, at 900, has read the table of contents.
    app.connect("config-inited", _only_listed_pages, priority=950)
    app.connect("config-inited", _credits_as_text)
    app.connect("env-purge-doc", _remove_old_page)
    app.connect("html-page-context", _describe_page)
