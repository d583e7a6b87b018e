"""A Markdown page as a notebook, with a code cell for each figure or form that the site puts in it."""

import re

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.notebook.answers import ANSWERS
from coursekit.publish.plain_markdown import directives, without_front_matter

_SUPPLYING = re.compile(
    r"eval-rst|include-packaged|bundled-notices|tableofcontents|bibliography|revision-sheet"
)
_LIVE = re.compile(
    r'^((?::{3,}|`{3,})\{live-figure\} .*\n+(?::{3,}|`{3,})|<div data-app="form".*</div>)$', re.MULTILINE
)

_DIRECTIONS = f"""\
This page works only on the course site. To open the site on this computer, take the command that
started JupyterLab and replace `lab`, and anything after it, with `serve`.

Here in JupyterLab:

- `help(name)` in a cell shows the reference for any function.
- Your answers are kept in `{ANSWERS}`, beside the notebooks. Import that file on the site's progress page to
  see how far you have come.
- To bring your answers from the site, export them there and put the file beside the notebooks.\
"""

_FORM = """\
# Run this cell (Run ▸ Run All Cells) to show the form.
from coursekit.forms import FormWidget
from {module} import {name}

FormWidget({name}, limit={limit}, samples={samples})\
"""

_FIGURE = """\
# Run this cell (Run ▸ Run All Cells) to show the figure.
from {module} import {name}

{name}\
"""


def is_filled_in(markdown: str) -> bool:
    """Whether Sphinx or a script supplies a part of a page that no cell can, so that it needs the site."""
    supplied = any(_SUPPLYING.fullmatch(directive.name) for directive in directives(markdown))
    return supplied or bool(re.search(r"(?m)^<\w+[^>]* data-", _LIVE.sub("", markdown)))


def _code(live: str) -> str:
    if form := BeautifulSoup(live, "html.parser").div:
        module, _, name = str(form["data-form"]).partition(":")
        samples = str(form.get("data-samples", "")).split()
        return _FORM.format(module=module, name=name, limit=form["data-limit"], samples=samples)
    module, _, name = live.split()[1].partition(":")
    return _FIGURE.format(module=module, name=name)


def as_notebook(markdown: str) -> NotebookNode:
    """The page's text and cells, or directions to the site if it needs that."""
    text = without_front_matter(markdown)
    if is_filled_in(text):
        heading = next((line for line in text.splitlines() if line.startswith("# ")), "")
        text = f"{heading}\n\n{_DIRECTIONS}"
    cells = [
        new_code_cell(_code(part), id=f"cell-{index}")
        if _LIVE.fullmatch(part)
        else new_markdown_cell(part, id=f"cell-{index}")
        for index, part in enumerate(_LIVE.split(text))
        if part.strip()
    ]
    return new_notebook(cells=cells)
