"""What code in another language must know to read a file just as the form did.

In that code the file's text appears only inside quotes, never in a comment or a name.
"""

import json
from typing import Any, NamedTuple

from logitlab.figures._table_form.choices import Choices
from logitlab.fitting.results import Fit
from logitlab.fitting.text import INVISIBLE
from logitlab.tables.cells import THOUSANDS, Stored
from logitlab.tables.columns import Column
from logitlab.tables.examples import Examples
from logitlab.tables.layout import Table

INVISIBLE_LITERAL = json.dumps(INVISIBLE.pattern)


def quoted(value: Any) -> str:
    """A literal that Python and R read alike, for text and numbers."""
    return json.dumps(value, ensure_ascii=False)


class Source(NamedTuple):
    """Where a column is, and how its text becomes values."""

    name: str
    place: int
    swaps: list[tuple[str, str]]  # for numbers: each mark in use, and what to put in its place
    spellings: dict[str, str]  # for categories, in their order
    codes: list[float]  # for numbers: those that mean "missing"


class Recipe(NamedTuple):
    choices: Choices
    table: Table
    sources: list[Source]  # any counts, and then the label, last
    model: Fit
    repeats: dict[int, str]  # the indicators that were left out, by their place among the features


def recipe(choices: Choices, found: Examples, model: Fit) -> Recipe:
    sources = [_source(column, found) for column in choices.in_use]
    return Recipe(choices, choices.columns[0].table, sources, model, _repeats(found, model))


def _repeats(found: Examples, model: Fit) -> dict[int, str]:
    features = found.features().encoding.columns
    return {place: name for place, name in enumerate(features) if name not in model.columns}


def _source(column: Column, found: Examples) -> Source:
    table = column.table
    place = int(table.places[table.names.index(column.name)])
    if not column.readings:
        pairs = sorted({*zip(column.words[~column.gaps], column.cells[~column.gaps], strict=True)})
        return Source(column.name, place, [], {cell: word for word, cell in pairs}, [])
    mark = found.marks[column.name]
    text = column.text if table.sheet.separator else "".join(c for c in column.cells if type(c) is not Stored)
    swaps = [*((group, "") for group in THOUSANDS[mark]), (mark, "."), ("−", "-")]
    swaps = [(old, new) for old, new in swaps if old != new and old in text]
    return Source(column.name, place, swaps, {}, list(column.missing_codes))
