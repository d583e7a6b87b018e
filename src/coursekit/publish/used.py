"""What a page's Markdown asks for: pictures and other files, and the Python that fills it in."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from coursekit.publish.contents import SUFFIXES, Page, read_notebook

_MARKDOWN = MarkdownIt("commonmark").use(colon_fence_plugin).use(dollarmath_plugin)
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_TAKE_A_FILE = {"image", "figure", "include", "literalinclude"}
_TAKE_PYTHON = {"live-figure", "include-packaged"}
_LISTINGS = {"code", "code-block", "code-cell", "sourcecode", "math", "eval-rst"}
_FILE_OPTION = re.compile(r"^:(?:file|img-top|img-bottom|img-background): *(.+)", re.MULTILINE)
_RST_DIRECTIVE = re.compile(r"^ *\.\. ([\w:-]+):: *(.+)", re.MULTILINE)


def _tokens(markdown: str) -> Iterator[Token]:
    """Every token, those inside directives included. Listings and comments are not looked into."""
    for block in _MARKDOWN.parse(re.sub(r"(?m)^%.*", "", markdown)):
        yield block
        yield from block.children or []
        if (directive := _DIRECTIVE.fullmatch(block.info.strip())) and directive[1] not in _LISTINGS:
            yield from _tokens(block.content)


def _directives(markdown: str) -> Iterator[tuple[str, str]]:
    """The name and argument of each directive, whether in MyST or in reStructuredText."""
    for token in _tokens(markdown):
        if directive := _DIRECTIVE.fullmatch(token.info.strip()):
            yield directive[1], directive[2]
            if directive[1] == "eval-rst":
                yield from _RST_DIRECTIVE.findall(token.content)
            elif directive[1] not in _LISTINGS:
                yield from (("image", address) for address in _FILE_OPTION.findall(token.content))


def _html_attributes(markdown: str) -> Iterator[tuple[str, str]]:
    for token in _tokens(markdown):
        if token.type.startswith("html"):
            for element in BeautifulSoup(token.content, "html.parser").find_all():
                yield from ((name, str(value)) for name, value in element.attrs.items())


def _addresses_among(attributes: Iterable[tuple[str, object]]) -> Iterator[str]:
    for name, value in attributes:
        # A link to another page does not make that page part of this one.
        if name == "src" or (name == "href" and not urlsplit(str(value)).path.endswith(SUFFIXES)):
            yield str(value)


def _addresses(markdown: str) -> Iterator[str]:
    yield from (argument for name, argument in _directives(markdown) if name in _TAKE_A_FILE)
    yield from _addresses_among(pair for token in _tokens(markdown) for pair in token.attrs.items())
    yield from _addresses_among(_html_attributes(markdown))
    for before, code in pairwise(_tokens(markdown)):
        if code.type == "code_inline" and before.content.endswith("{download}"):
            yield code.content.rpartition("<")[2].removesuffix(">")


def _prose(page: Page) -> str:
    if not page.is_lesson:
        return page.source.read_text(encoding="utf-8-sig")
    return "\n\n".join(
        cell.source for cell in read_notebook(page.source).cells if cell.cell_type == "markdown"
    )


def files_shown(page: Page) -> dict[str, Path]:
    """The local files that a page shows, includes or links to, by their address, percent-decoded."""
    book_root = page.file.parents[page.name.count("/")]
    found: dict[str, Path] = {}
    unread = [_prose(page)]
    while unread:
        for address in map(unquote, _addresses(unread.pop())):
            # To Sphinx, an address that begins with a slash starts from the top of the book.
            file = (book_root if address.startswith("/") else page.file.parent) / address.lstrip("/")
            if address not in found and not urlsplit(address).scheme and file.is_file():
                found[address] = file.resolve()
                if file.suffix == ".md":
                    unread.append(file.read_text(encoding="utf-8-sig"))
    return found


def files_in_html(page: Page) -> list[Path]:
    """Those of them that it asks for in HTML."""
    shown = files_shown(page)
    addresses = map(unquote, _addresses_among(_html_attributes(_prose(page))))
    return [shown[address] for address in addresses if address in shown]


def names_asked_for(page: Page) -> set[str]:
    """The Python objects and data files that a page's directives and ``data-`` attributes name."""
    prose = _prose(page)
    arguments = [text for name, text in _directives(prose) if name in _TAKE_PYTHON or name.startswith("auto")]
    values = [value for name, value in _html_attributes(prose) if name.startswith("data-")]
    return set(" ".join([*arguments, *values]).split())
