"""Tables in which a row stands for many examples: knowing them by their structure, and ungrouping them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array, Integers
from logitlab.tables.cells import MISSING, is_number, short
from logitlab.tables.columns import Column
from logitlab.tables.errors import TableError
from logitlab.tables.grid import MIXER, Keys
from logitlab.tables.layout import Table

MOST_GROUPING_COLUMNS = 30
MOST_REPLICATES = 4
ROWS_SAMPLED = 5_000
LIKELY_COUNT = re.compile(r"n|num(ber)?|freq(uency)?|counts?|total|trials", re.IGNORECASE)


class Counts(NamedTuple):
    """A column that says how many examples a row stands for.

    ``kind`` is "counts" if they all have the row's label. It is "trials" or "failures" if the label is itself
    a count, of successes.
    """

    kind: str
    column: Column

    def question(self, label: Column) -> TableError:
        name = short(self.column.name)
        if self.kind == "counts":
            problem = (
                f"The rows look like groups: the same values come with each {short(label.name)!r}, and "
                f"only {name!r} differs. Does {name!r} say how many examples each row stands for?"
            )
            return TableError(problem, "counts", name=self.column.name)
        problem = (
            f"The rows look like groups: {short(label.name)!r} holds counts, and not classes. "
            f"Is it the number of successes, with {name!r} the number of {self.kind}?"
        )
        return TableError(problem, "trials", name=self.column.name)


def suspected_counts(label: Column, columns: list[Column]) -> Counts | None:
    """The column that the table's structure points to, whether or not it is among those in use."""
    table, used = label.table, {column.name: column for column in columns}
    if len(table.names) > MOST_GROUPING_COLUMNS:
        return None
    names = [name for name in table.names[table.row_names :] if name != label.name]
    others = {name: used.get(name) or _unused(table, name) for name in names}
    whole = [column for column in others.values() if column and _holds_counts(column)]
    found = _count_column(label, others, columns, whole) if whole else None
    return found or (_trials_column(label, names, whole) if whole and _holds_counts(label) else None)


def ungrouped(counts: Counts, label: Column, sizes: Array, y: NDArray[Any], rows: Integers) -> Any:
    """Each group's row, its label and its size. ``rows`` says where ``sizes`` and ``y`` are in the table."""
    _require_counts(counts.column, sizes, rows)
    if counts.kind == "counts":
        return np.arange(len(y)), y, sizes
    _require_counts(label, y, rows)
    failures = sizes - y if counts.kind == "trials" else sizes
    if (failures < 0).any():
        row = rows[failures < 0][0]
        more = f"more successes ({label.cells[row]}) than trials ({counts.column.cells[row]})"
        raise TableError(f"Row {label.table.rows[row]} has {more}.")
    return np.arange(len(y)).repeat(2), np.tile([1, 0], len(y)), np.column_stack([y, failures]).ravel()


def _require_counts(column: Column, values: NDArray[Any], rows: Integers) -> None:
    wrong = (values < 0) | (values % 1 != 0) if column.readings else np.ones(len(values), dtype=bool)
    if wrong.any():
        raise column.error(column.cells[rows[wrong][0]], ", but a count is a whole number, zero or more.")


def _unused(table: Table, name: str) -> Column | None:
    """A column that is not in use may hold anything. It is worth reading only if it may be numbers."""
    if not all(is_number(cell) or MISSING.fullmatch(cell) for cell in table.cells[:10, table.place(name)]):
        return None
    try:
        return Column(table, name, drop=True)
    except TableError:
        return None


def _numbers(column: Column) -> Array:
    """If 1.200 is a count, it is 1200."""
    first, *second = column.readings.values()
    return first if not second or second[0] is first else np.fmax(first, second[0])


def _holds_counts(column: Column) -> bool:
    if not column.readings:
        return False
    values = _numbers(column)
    whole = not (values[:100] % 1 > 0).any() and not (values > np.floor(values)).any()
    return bool(whole and np.fmin.reduce(values) >= 0 and np.fmax.reduce(values) > 2)


def _keys(table: Table, name: str, column: Column | None) -> Keys:
    """Equal for equal values, and so well mixed that adding keys makes a key for several columns."""
    if column is None:
        keys = table.cells.part(np.s_[:, table.place(name)]).hashes()
    else:
        keys = (_numbers(column) if column.readings else column.positions.astype(float)).view(np.uint64)
    keys = keys + np.uint64(table.place(name) + 1)
    for _ in range(2):
        keys ^= keys >> np.uint64(32)
        keys *= MIXER
    return keys


def _repeats(keys: Keys) -> int:
    ordered = np.sort(keys)
    return int(np.count_nonzero(ordered[1:] == ordered[:-1]))


def _are_replicates(features: Keys, labels: Keys, named: bool) -> bool:
    """Whether the same features come equally often with each label, as in a repeated experiment.

    A study that matches its cases by sex does that too, but in a few large groups.
    """
    _, firsts, copies = np.unique(features + labels, return_index=True, return_counts=True)
    groups = np.unique(features[firsts], return_inverse=True)[1]
    kinds = np.bincount(groups)
    uneven = np.bincount(groups, copies * kinds[groups] != np.bincount(groups, copies)[groups])
    balanced = (kinds > 1) & (uneven == 0)
    if named:  # Rows with a count of 0 are often left out.
        return balanced.sum() >= 3 and balanced.mean() >= 0.75
    return len(kinds) >= 4 and balanced.all() and copies.max() <= MOST_REPLICATES


def _count_column(
    label: Column, others: dict[str, Column | None], used: list[Column], whole: list[Column]
) -> Counts | None:
    """Without its counts, a grouped table has the same features again and again, but never the same label."""
    labels = _keys(label.table, label.name, label)
    if _repeats(labels[:ROWS_SAMPLED]) < min(len(labels), ROWS_SAMPLED) // 2 - 1:  # It is hardly a class.
        return None
    sizes = np.unique(labels, return_counts=True)[1]
    is_even = len(sizes) > 1 and np.ptp(sizes) == 0
    none, sampled = np.zeros_like(labels), np.uint64((2**64 - 1) // (len(labels) // ROWS_SAMPLED + 1))
    keys = {name: _keys(label.table, name, column) for name, column in others.items()}
    everything, in_use = sum(keys.values(), none), sum((keys[c.name] for c in used if c.name in keys), none)

    def groupings(column: Column) -> Iterator[Keys]:
        yield everything - keys[column.name]
        if len(used) < len(others):
            yield in_use - (keys[column.name] if column in used else none)
        if LIKELY_COUNT.fullmatch(column.name):  # Percentages and the like follow the counts.
            yield sum([*keys.values()][: [*keys].index(column.name)], none)

    def groups(column: Column, features: Keys) -> bool:
        rows = np.flatnonzero(features <= sampled)  # A sample by key keeps each group whole.
        features, named = features[rows], bool(LIKELY_COUNT.fullmatch(column.name))
        shared = _repeats(features)
        # In an ordinary table, each repeat is about as likely as not to have the same label.
        enough = shared >= 12 or (shared >= 2 - named and shared >= len(rows) / (4 + 4 * named))
        enough = enough and (named or shared < len(rows) - 1)
        differ = enough and _repeats(features + keys[column.name][rows]) < shared
        if not differ or not _repeats(features + labels[rows]):
            return differ
        return (named or is_even) and _are_replicates(features, labels[rows], named)

    found = [c for c in whole if any(groups(c, features) for features in groupings(c))]
    return Counts("counts", _likeliest(found)) if found else None


def _likeliest(columns: list[Column]) -> Column:
    """Counts that mirror each other can make the doses look like counts too."""
    return max(reversed(columns), key=lambda column: bool(LIKELY_COUNT.fullmatch(column.name)))


def _trials_column(label: Column, others: list[str], whole: list[Column]) -> Counts | None:
    """A label that counts successes seldom repeats, or else is bounded by the size of its group."""
    successes = _numbers(label)
    kinds = np.unique(successes[~label.gaps])
    if len(kinds) < 3 or len(others) < 2:
        return None
    varied = len(kinds) > len(successes) / 2 and kinds[-1] > len(kinds) and len(successes) > 3
    trials, failures = [], []
    for column in whole:
        values = _numbers(column)
        spare, total = (part[~np.isnan(part)] for part in (values - successes, values + successes))
        if not len(total):
            continue
        if np.ptp(total) == 0:
            return Counts("failures", column)
        if spare.min() >= 0:
            fixed = np.nanmin(values) == np.nanmax(values) <= 2 * kinds[-1]
            # So many labels would exceed a column that had nothing to do with them.
            expected = np.searchsorted(np.sort(values), successes[~label.gaps]).mean()
            trials += [column] * bool(varied or fixed or expected >= max(5, len(values) / 20))
        elif varied and abs(label.table.place(column.name) - label.table.place(label.name)) == 1:
            failures.append(column)
    if trials:
        return Counts("trials", min(trials, key=lambda column: np.nansum(_numbers(column))))
    return Counts("failures", failures[-1]) if failures else None
