"""Indicators, and the record of the categories that they stand for.

pandas copies the record in ``attrs`` whatever is done to a frame. So it only says how the indicators were
named. Which categories the rows are in is always read from the rows.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Integers
from logitlab.fitting.table import Table
from logitlab.fitting.values import REAL, is_pandas

Record = Mapping[str, Sequence[str]]
UNTOLD = -1  # The code of a row that may be in any of the categories that have no indicator.


class Kinds(list[str]):
    """A column's categories, and the one that each row was in, which outlasts a dropped indicator."""

    codes: Integers | None = None

    def __deepcopy__(self, _: object) -> "Kinds":
        return self  # pandas would copy the codes at every step.


def indicators(name: str, kinds: Sequence[str]) -> list[str]:
    """Return the names of a column's indicators: one for each category but the first."""
    return [f"{name}={kind}" for kind in kinds[1:]]


def noted_in(table: Table) -> Record:
    """Return the table's own record, or the one that ``Features.to_pandas`` left, if there is one."""
    noted = getattr(table.source, "attrs", {}).get("categories") if table.record is None else table.record
    return noted if isinstance(noted, dict) else {}


def decode(
    columns: Mapping[str, Any], name: str, kinds: Sequence[str], n_rows: int, source: Any = None
) -> Integers | None:
    """Return each row's position in ``kinds``, or None if the indicators are all gone or are altered."""
    marks = dict(enumerate(indicators(name, kinds), 1))
    present = [k for k, mark in marks.items() if mark in columns]
    if name in columns or (marks and not present):
        return None
    codes, n_ones = np.zeros(n_rows, dtype=np.int16), 0
    for k in present:
        if (rows := _ones(columns[marks[k]])) is None:
            return None
        codes += rows * np.int16(k)
        n_ones += int(np.count_nonzero(rows))
    if n_ones > np.count_nonzero(codes):  # Some row is in two categories.
        return None
    if len(present) == len(marks):
        return codes
    earlier = _earlier_codes(kinds, source)
    if earlier is not None and np.array_equal(earlier * np.isin(earlier, present), codes):
        return earlier
    return np.where(codes, codes, UNTOLD)


def _ones(column: NDArray[Any]) -> NDArray[np.bool_] | None:
    """Return which rows hold 1, if all the others hold 0."""
    cells = np.asarray(column)
    if cells.dtype.kind not in REAL:
        return None
    ones: NDArray[np.bool_] = cells == 1
    return ones if (ones | (cells == 0)).all() else None


def _earlier_codes(kinds: Sequence[str], source: Any) -> Integers | None:
    """Return the codes that these rows had when they were recorded, if their index can still tell."""
    codes = kinds.codes if isinstance(kinds, Kinds) else None
    if codes is None or not is_pandas(source) or (rows := np.asarray(source.index)).dtype.kind != "i":
        return None
    renumbered = len(rows) != len(codes) and np.array_equal(rows, np.arange(len(rows)))
    if renumbered or not ((rows >= 0) & (rows < len(codes))).all():
        return None
    return codes[rows]
