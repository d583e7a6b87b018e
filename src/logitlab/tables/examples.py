"""From the columns in use to examples. Only those columns count as evidence of how to read them."""

import re
from collections.abc import Sequence
from itertools import compress, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array, Integers
from logitlab.fitting.encoding import Features
from logitlab.fitting.errors import listing
from logitlab.fitting.new_rows import Encoding
from logitlab.fitting.records import indicators
from logitlab.fitting.table import require_distinct
from logitlab.tables.cells import short
from logitlab.tables.columns import Column
from logitlab.tables.decimals import decimal_marks
from logitlab.tables.errors import TableError
from logitlab.tables.files import MAX_CELLS, check_size
from logitlab.tables.groups import Counts, ungrouped
from logitlab.tables.layout import Table
from logitlab.tables.margins import refuse_restatements, refuse_totals

SUMMARY = re.compile(r"(grand |sub-?)?(totals?|sum|mean|average|median):?", re.IGNORECASE)


class Words:
    """A column of categories: the ``kinds`` that occur, in order, and each row's place among them."""

    def __init__(self, kinds: Sequence[str], positions: Integers) -> None:
        occurs = np.bincount(positions, minlength=len(kinds)) > 0
        self.kinds = tuple(compress(kinds, occurs))
        self.positions = positions if occurs.all() else (np.cumsum(occurs) - 1)[positions]

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, rows: Integers) -> "Words":
        return Words(self.kinds, self.positions[rows])


class Examples(NamedTuple):
    """Complete rows."""

    columns: dict[str, Any]  # floats, or Words
    y: NDArray[Any]
    marks: dict[str, str]  # the decimal mark of each column of numbers
    notes: list[str]  # on the rows and columns left out
    sizes: Array | None = None  # how many examples each row stands for, if not one

    def features(self) -> Features:
        categories = {name: cells.kinds for name, cells in self.columns.items() if isinstance(cells, Words)}
        names = [
            feature
            for name in self.columns
            for feature in (indicators(name, categories[name]) if name in categories else [name])
        ]
        check_size(len(self.y), len(names))
        require_distinct([*names, *categories])
        values = np.empty((len(names), len(self.y)))
        unfilled = iter(values)
        for cells in self.columns.values():
            if isinstance(cells, Words):
                for position in range(1, len(cells.kinds)):
                    next(unfilled)[:] = cells.positions == position
            else:
                next(unfilled)[:] = cells
        encoding = Encoding(tuple(names), tuple(self.columns), bool(self.columns), categories, categories)
        return Features(values.T, encoding, np.zeros(len(names), dtype=bool))


def examples(
    label: Column,
    columns: list[Column],
    decimal: str | None = None,
    counts: Counts | None = None,
    *,
    repeat: bool = True,
) -> Examples:
    """Grouped rows are repeated as ``counts`` says.

    Without ``repeat``, each group has a row for each of its labels, and ``sizes`` has their counts.
    """
    columns = [column for column in columns if not counts or column.name != counts.column.name]
    successes = bool(counts and counts.kind != "counts")
    for column in columns if successes else [label, *columns]:
        column.require_no_codes()
    used = [*columns, *([counts.column] if counts else []), label]
    marks = decimal_marks(used, decimal)
    values = {c.name: c.readings[marks[c.name]] if c.readings else c.positions for c in used}
    keep = ~np.any([column.gaps for column in used], axis=0)
    notes = [] if keep.all() else [_lost_rows(used, keep)]
    numbers = {c: values[c.name] for c in used if c.readings}
    _refuse_summaries(label.table, numbers, None if successes else values[label.name], keep)
    rows: Any = np.flatnonzero(keep) if notes or counts else slice(None)
    y, sizes = (values[label.name] if label.readings else label.words)[rows], None
    if counts:
        groups, y, sizes = ungrouped(counts, label, values[counts.column.name][rows], y, rows)
        refuse_totals(label.table, values[counts.column.name])
        refuse_restatements({c: values[c.name][rows] for c in columns}, sizes)
        _check_examples(counts, sizes.sum(), len(columns) + 1 if repeat else 0)
        copies = sizes.astype(int) if repeat else sizes > 0
        rows, y, sizes = rows[groups].repeat(copies), y.repeat(copies), None if repeat else sizes[copies]
    if y.dtype == float and (y == np.floor(y)).all() and np.abs(y).max() < 2**53:
        y = y.astype(np.int64)
    features = {
        c.name: values[c.name][rows] if c.readings else Words(c.kinds, c.positions[rows]) for c in columns
    }
    for name, cells in features.items():
        if isinstance(cells, Words) and len(cells.kinds) == 1:
            always = f"{short(name)!r} is {short(cells.kinds[0])!r} in every row that is used"
            notes.append(f"Column {always}, so it can have no weight and was left out.")
    return Examples(features, y, marks, notes, sizes)


def _lost_rows(used: list[Column], keep: NDArray[np.bool_]) -> str:
    causes = ", ".join(f"{c.gaps.sum():,} in {c.name!r}" for c in used if c.gaps.any())
    if not keep.any():
        raise TableError(f"Every row has a missing value: {causes}.", "leave out")
    lost = used[0].table.rows[~keep].tolist()
    rows, were = ("rows", "were") if len(lost) > 1 else ("row", "was")
    return f"{len(lost):,} {rows} {were} left out for missing values ({causes}): {rows} {listing(lost, 5)}."


def _check_examples(counts: Counts, total: float, width: int) -> None:
    name = counts.column.name
    if not total:
        raise TableError(f"Every count in {short(name)!r} is 0, so there are no examples.", "other counts")
    if total * width > MAX_CELLS:
        raise TableError(
            f"The rows stand for {total:,.0f} examples, too many to hold one by one. Read the table with "
            f"counts=False, and give the counts to the fit, as in fit(X, y, counts=X.pop({name!r}))."
        )


def _refuse_summaries(table: Table, numbers: dict[Column, Array], classes: Any, keep: Any) -> None:
    """Refuse a row at either end that matches the others' sums, means or medians too well for chance."""
    for at in (at for at in [*range(max(len(keep) - 6, 2), len(keep)), 0] if keep[at] and len(keep) > 2):
        others = slice(at) if at else slice(1, None)
        # A class of its own, or a word like "Total", adds to the evidence but is never enough.
        hints = int(classes is not None and np.sum(classes == classes[at]) == 1 and _has_classes(classes))
        hints += any(map(SUMMARY.fullmatch, table.cells[at]))
        each = (_chance(column.cell(at), x[at], x[others]) for column, x in numbers.items())
        chances = np.array([*(each if hints else takewhile(np.isfinite, each))])
        telling, misses = chances[chances < 0.15], len(numbers) - np.isfinite(chances).sum()
        if len(telling) and misses <= len(numbers) / 2 * bool(hints) and telling.prod() / 2e3**hints < 1e-4:
            problem = "looks like a summary: it holds the total, mean or median of the others."
            advice = "Delete it or, if it is an example, move it to the middle."
            raise TableError(f"Row {table.rows[at]} {problem} {advice}")


def _has_classes(label: NDArray[Any]) -> bool:
    """Unlike a measurement or a proportion, a class comes again and again."""
    return len(np.unique(label)) <= max(3, len(label) / 2)


def _chance(cell: str, value: float, others: Array) -> float:
    """Roughly how often an example would match a summary as ``value`` does, or NaN if it matches none."""
    if (gaps := np.isnan(others)).any():
        others = others[~gaps]
    if not len(others):
        return np.nan
    places = len(digits[1]) if value % 1 and (digits := re.search(r"[.,](\d+)$", cell)) else 0
    rounding = max(0.501 * 10.0**-places, 1e-9 * abs(value))
    total = others.sum()
    summaries = [total, total / 2, total / len(others)]  # Subtotals double a sum.
    beyond = np.count_nonzero(others < value - rounding), np.count_nonzero(others > value + rounding)
    if max(beyond) <= len(others) / 2:
        summaries.append(np.median(others))
    if not any(abs(summary - value) <= rounding for summary in summaries):
        return np.nan
    spread = others.std() or rounding
    normal = rounding / spread * np.exp(-(((value - others.mean()) / spread) ** 2) / 2)
    return float(max(normal, np.mean(np.abs(others - value) <= rounding), 0.01 * (len(others) < 8)))
