"""Markdown with TeX, as written in captions and exercises, to HTML."""

import re
from functools import cache
from inspect import cleandoc
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock


@cache
def _parser() -> "MarkdownIt":
    # Imported late: the browser's Python loads this module but has no Markdown parser.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin)
    # Let a $$ line end a paragraph, as a code fence does, with no blank line before it.
    rules = parser.block.ruler
    math_block = dict(zip(rules.get_active_rules(), rules.getRules(""), strict=True))["math_block"]

    def block_or_probe(state: "StateBlock", line: int, end: int, probing: bool) -> bool:
        opens = state.src.startswith("$$", state.bMarks[line] + state.tShift[line])
        return opens if probing else math_block(state, line, end, probing)

    rules.at("math_block", block_or_probe, {"alt": ["paragraph"]})
    return parser


def to_html(markdown: str, *, inline: bool = False) -> str:
    """Render Markdown, leaving TeX in ``.math.inline`` and ``.math.block`` elements for KaTeX."""
    render = _parser().renderInline if inline else _parser().render
    return str(render(cleandoc(markdown)))


def to_notebook_html(markdown: str) -> str:
    """Render Markdown, leaving TeX between dollar signs for Jupyter's MathJax."""
    # In an element of its own, a sum of money cannot pair with the next dollar sign.
    html = to_html(markdown).replace("$", "<span>$</span>")
    html = re.sub(r'<span class="math inline">(.*?)</span>', r"$\1$", html, flags=re.DOTALL)
    return re.sub(r'<div class="math [^>]*>(.*?)</div>', r"<div>$$\1$$</div>", html, flags=re.DOTALL)
