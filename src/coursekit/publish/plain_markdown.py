"""MyST to the Markdown that any Jupyter, and GitHub, can show."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape, unescape
from textwrap import indent

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin

from coursekit.publish.addresses import Addresses

_BLOCKS = MarkdownIt("commonmark").use(colon_fence_plugin).disable("inline")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_OPTION = re.compile(r":([\w-]+):(?:\s+(.*))?")
_LAYOUTS = {"tab-set", "tab-set-code", "grid", "grid-item", "card-carousel", "div"}
_PANELS = {"card", "grid-item-card", "margin", "sidebar"}
_CARD_RULE = re.compile(r"^(\^{3,}|\+{3,})$", re.MULTILINE)
_TARGET = re.compile(r"^\(([\w:.-]+)\)=\s*$", re.MULTILINE)
_HEADING_TARGET = re.compile(r"^\(([\w:.-]+)\)=\s+#+ (.*)$", re.MULTILINE)
_LISTINGS = {"code", "code-block", "sourcecode"}
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
# Code and mathematics are matched too, so that nothing inside them is taken for a role or a link.
_INLINE = re.compile(
    r"\\\$|(?P<math>\$\$.*?\$\$|\$(?:[^$\n]|\n(?!\n))+\$)"
    r"|\{(?P<role>[\w:-]+)\}`(?P<content>[^`]+)`"
    r"|(?P<ticks>`+).*?(?P=ticks)"
    r"|(?P<bang>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"""\((?P<address><[^<>]+>|(?:[^()\s]|\([^()\s]*\))+)(?P<title>\s+"[^"]*")?\)"""
    r"|^(?P<definition>\[[^\[\]^]+\]: +)(?P<defined><[^<>]+>|\S+)"
    r"""|(?P<tag><(?:img|a)\s[^<>]*?)\b(?P<attribute>src|href)=(?P<value>"[^"]*"|'[^']*'|[^\s>]+)"""
    r"|(?P<comment>^%[^\n]*\n?)",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Directive:
    name: str
    title: str
    options: dict[str, str]
    body: str
    margin: str  # its indentation, inside a list

    @property
    def is_numbered(self) -> bool:
        return self.name.startswith("prf:") and self.name != "prf:proof" and "nonumber" not in self.options

    @property
    def kind(self) -> str:
        return self.name.removeprefix("prf:").capitalize()


def _split(markdown: str) -> Iterator[str | Directive]:
    """The top-level directives and the text between them."""
    lines, done = markdown.split("\n"), 0
    for token in _BLOCKS.parse(markdown):
        found = _DIRECTIVE.fullmatch(token.info.strip())
        if not (found and token.map):
            continue
        start, end = token.map
        body, options = token.content.split("\n"), {}
        while body and (option := _OPTION.fullmatch(body[0].strip())):
            options[option[1]] = option[2] or ""
            del body[0]
        yield "\n".join(lines[done:start])
        margin = " " * lines[start].index(token.markup)
        yield Directive(found[1], found[2], options, "\n".join(body).strip("\n"), margin)
        done = end
    yield "\n".join(lines[done:])


def directives(markdown: str) -> Iterator[Directive]:
    """Every directive, nested ones included, in reading order."""
    for piece in _split(markdown):
        if isinstance(piece, Directive):
            yield piece
            yield from directives(piece.body)


def find_labels(markdown: str, prefix: str) -> dict[str, str]:
    """What a reference to each label of a page reads as: "Theorem 4.2", or a section's heading."""
    labels = dict(_HEADING_TARGET.findall(markdown))
    counts: Counter[str] = Counter()
    for directive in directives(markdown):
        if directive.is_numbered:
            counts[directive.kind] += 1
            if "label" in directive.options:
                labels[directive.options["label"]] = f"{directive.kind} {prefix}{counts[directive.kind]}"
    return labels


def without_front_matter(markdown: str) -> str:
    return _FRONT_MATTER.sub("", markdown)


def _on_one_line(found: re.Match[str]) -> str:
    if not found["math"]:
        return found[0]
    without_comments = re.sub(r"(?<!\\)%.*\n", "\n", found[0]) if found[0].startswith("$$") else found[0]
    return re.sub(r"\s*\n\s*", " ", without_comments)


def _quoted(markdown: str) -> str:
    # Jupyter lifts mathematics out first, and would take the marks on its later lines for part of it.
    lines = _INLINE.sub(_on_one_line, markdown).split("\n")
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _fenced(mark: str, opening: str, body: str) -> str:
    """Between fences that are longer than any inside it."""
    longest = max(map(len, re.findall(f"{mark}+", body)), default=0)
    fence = mark * max(3, longest + 1)
    return f"{fence}{opening}\n{body.rstrip()}\n{fence}"


class PageConverter:
    """Converts the cells of one page in order, numbering its theorems as it goes.

    ``references`` maps each label to the Markdown that stands for it, and ``supplied`` does the same for
    directives that the site fills in. ``with_myst`` says that the reader is sure to have jupyterlab-myst.
    """

    def __init__(
        self,
        references: Mapping[str, str],
        addresses: Addresses,
        supplied: Mapping[str, str],
        *,
        with_myst: bool = False,
    ) -> None:
        self._references = references
        self._addresses = addresses
        self._supplied = supplied
        self._with_myst = with_myst
        self._counts: Counter[str] = Counter()

    def convert(self, markdown: str) -> str:
        pieces = [
            indent(self._block(piece), piece.margin) if isinstance(piece, Directive) else self._prose(piece)
            for piece in _split(markdown)
        ]
        return "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip())

    def _block(self, directive: Directive) -> str:
        name, options = directive.name, directive.options
        if name in self._supplied:
            return self._supplied[name]
        if name == "math":
            return f"$$\n{directive.body}\n$$"
        if name in _LISTINGS:
            return _fenced("`", directive.title, directive.body)
        if name == "literalinclude":
            return _fenced("`", options.get("language", ""), self._addresses.text(directive.title))
        if name == "include":
            return self.convert(without_front_matter(self._addresses.text(directive.title)))
        if name in {"image", "figure"}:
            picture = self._picture(options.get("alt", ""), directive.title, options.get("width", ""))
            return f"{picture}\n\n{self.convert(directive.body)}"
        return self._box(directive)

    def _box(self, directive: Directive) -> str:
        heading = self._heading(directive)
        body = self.convert(
            _CARD_RULE.sub("", directive.body) if "card" in directive.name else directive.body
        )
        if directive.name in _LAYOUTS:
            return body
        if directive.name in _PANELS and not directive.title:
            return _quoted(body)
        if directive.name == "dropdown" or "dropdown" in directive.options.get("class", "").split():
            return self._fold(heading, body)
        if directive.name == "prf:proof":
            return f"**{heading}.**\n\n{body}\n\n∎"
        return _quoted(f"**{heading}**\n\n{body}")

    def _fold(self, heading: str, body: str) -> str:
        if self._with_myst:
            return _fenced(":", f"{{admonition}} {heading}", f":class: dropdown\n\n{body}")
        # jupyterlab-myst typesets nothing inside HTML. Given a <wbr>, it leaves the body outside, unfolded.
        return f"<details>\n<summary><b>{heading}</b><wbr></summary>\n\n{body}\n\n</details>"

    def _heading(self, directive: Directive) -> str:
        title = self._prose(directive.title)
        if not directive.name.startswith("prf:"):
            return title or directive.kind
        heading = directive.kind
        if directive.is_numbered:
            self._counts[directive.kind] += 1
            heading += f" {self._addresses.page.prefix}{self._counts[directive.kind]}"
        return f"{heading} ({title})" if title else heading

    def _prose(self, text: str) -> str:
        return _INLINE.sub(self._inline, _TARGET.sub("", text))

    def _inline(self, found: re.Match[str]) -> str:
        if found["role"]:
            return self._role(found["role"], found["content"])
        if found["bang"]:
            return self._picture(found["text"], found["address"].strip("<>"))
        if found["address"]:
            return self._link(self._prose(found["text"]), found["address"].strip("<>"))
        if found["definition"]:
            written = found["defined"].strip("<>")
            is_picture = self._addresses.is_picture(written)
            address = self._addresses.picture(written) if is_picture else self._addresses.link(written)
            return f"{found['definition']}{address or '#'}"
        if found["tag"]:
            written = unescape(found["value"].strip("\"'"))
            is_link = found["attribute"] == "href"
            address = (
                self._addresses.link(written) if is_link else self._addresses.picture(written, in_html=True)
            )
            return found["tag"] + (f'{found["attribute"]}="{escape(address)}"' if address else "")
        return "" if found["comment"] else found[0]

    def _picture(self, alt: str, written: str, width: str = "") -> str:
        source = self._addresses.picture(written, in_html=bool(width))
        # Markdown can give no width, and its parsers refuse some pictures as data.
        if not width and not source.startswith("data:"):
            return f"![{alt}]({source})"
        size = f' width="{escape(width.removesuffix("px"))}"' * bool(width)
        return f'<img src="{escape(source)}" alt="{escape(alt)}"{size}>'

    def _link(self, text: str, written: str) -> str:
        if (label := written.removeprefix("#")) in self._references:
            return text or self._references[label]
        text = text or self._addresses.title(written)
        address = self._addresses.link(written)
        return f"[{text}]({address})" if address else text

    def _role(self, role: str, content: str) -> str:
        if role == "math":
            return f"${content}$"
        worded = re.fullmatch(r"(.+?)\s*<([^<>]+)>", content, re.DOTALL)
        if role in {"doc", "download"}:
            return self._link(worded[1], worded[2]) if worded else self._link("", content)
        return worded[1] if worded else self._references.get(content, f"`{content}`")
