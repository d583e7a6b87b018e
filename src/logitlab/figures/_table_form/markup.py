"""HTML in which text stays text: whatever ``tag`` did not make itself, it escapes."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from logitlab.tables.errors import TableError

# The form's own words for logitlab.tables.errors.REMEDIES.
REMEDIES = {
    "leave out": "",
    "worked out": "Untick it.",
    "insist": "Tick it to use it anyway.",
    "categorical": "If its values are categories as written, tick “as categories” beside it.",
    "decimal": "Choose under “Decimal mark”, at the top. The other mark is then taken to group thousands.",
    "names": "Tick “The first row is data”, or add a row of column names.",
    "header": "Untick “The first row is data”.",
    "encoding": "Choose another under “Encoding”.",
    "codes": "Answer just above the Fit button.",
    "other counts": "Choose another column under “Counts”.",
    "counts": "Answer under “Counts”, just above the Fit button.",
    "trials": "Answer under “Counts”, just above the Fit button.",
}


class Html(str):
    """Markup, safe to show."""


def tag(element: str, /, *children: Any, **attributes: object) -> Html:
    """Children may be nested in lists. ``data_x=True`` gives ``data-x``, and ``class_`` gives ``class``."""
    marks = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not False
    )
    return Html(f"<{element}{marks}>" + ("" if element == "input" else f"{_inside(children)}</{element}>"))


def _inside(child: Any) -> str:
    if isinstance(child, list | tuple):
        return "".join(map(_inside, child))
    return child if isinstance(child, Html) else escape(str(child))


def select(form: str, title: str, name: str, options: Mapping[str, str], chosen: str) -> Html:
    id_ = "-".join([form, *name.split()])
    items = [tag("option", text, value=value, selected=value == chosen) for value, text in options.items()]
    return tag(
        "div", tag("label", title, for_=id_), tag("select", items, id=id_, name=name), class_="ck-field"
    )


def grid(title: str, head: Sequence[object], rows: Iterable[Sequence[object]], fitted: bool = False) -> Html:
    """A table whose first row and first column are headings. It scrolls, unless ``fitted`` to the width."""
    body = []
    for first, *rest in rows:
        cells = [
            tag("td", cell, data_title=fitted and name) for name, cell in zip(head[1:], rest, strict=True)
        ]
        body.append(tag("tr", tag("th", first, scope="row"), cells))
    heading = tag("tr", [tag("th", cell, scope="col") for cell in head])
    table = tag("table", tag("thead", heading), tag("tbody", body))
    frame = "ck-fitted" if fitted else "table-scroll"
    return tag("div", table, class_=frame, role="group", aria_label=title, tabindex=False if fitted else 0)


def worded(error: ValueError) -> str:
    """An error's message, in terms of the form's controls."""
    if not isinstance(error, TableError):
        return str(error)
    return " ".join(filter(None, [error.problem, *map(REMEDIES.get, error.remedies)]))
