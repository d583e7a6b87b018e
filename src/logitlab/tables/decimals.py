"""Which mark is the decimal one. Only the columns in use count as evidence."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from logitlab.tables.columns import Column


def decimal_mark(column: Column, used: list[Column], decimal: str | None) -> str:
    """The mark that is given, or that the column shows, or on which the other columns in use agree."""
    return _Evidence(used, decimal).mark(column)


def decimal_marks(used: list[Column], decimal: str | None) -> dict[str, str]:
    evidence = _Evidence(used, decimal)
    return {column.name: evidence.mark(column) for column in used if column.readings}


class _Evidence:
    """What the columns in use say about numbers such as 1.234, which could be read in two ways."""

    def __init__(self, used: list[Column], decimal: str | None) -> None:
        self.used, self.decimal = used, decimal
        self.sure = [column for column in used if len(column.readings) == 1]
        self.shown = {mark for column in self.sure for mark in column.readings}

    def mark(self, column: Column) -> str:
        found, decimal = column.readings, self.decimal
        if decimal and self._has_stranger and not self._is_stranger(column):
            decimal = None  # The answer was about the one column that is written differently.
        if decimal and decimal not in found:
            problem = f", not a number with the mark {decimal!r}."
            raise column.error(column.misfit(decimal), problem, "decimal")
        if decimal or not (differ := _two_ways(column)).any():
            return decimal or next(iter(found))
        if self._usual and not self._is_stranger(column):
            return self._usual
        either = " or ".join(f"{values[differ][0]:g}" for values in found.values())
        raise column.error(column.cells[differ][0], f", which could mean {either}.", "decimal")

    @cached_property
    def _usual(self) -> str:
        if self.shown:
            return "".join(self.shown) if len(self.shown) == 1 else ""
        plain = self.used[0].table.sheet.separator in (",", " ") and not _any_cell(self.used, ",")
        return "." if plain else ""

    @cached_property
    def _has_stranger(self) -> bool:
        return bool(self.shown - {self.decimal}) and any(map(self._is_stranger, self.used))

    def _is_stranger(self, column: Column) -> bool:
        """Whether the column seems to mark thousands with what is the decimal mark elsewhere."""
        if not self._usual or column.table.sheet.arff or not (differ := _two_ways(column)).any():
            return False
        if not _any_cell([column], re.escape(self._usual)):
            return False
        # 1,200 is not how a table of 1,5 and 2,25 would write 1.2.
        if self._usual == "," and _any_cell([column], r",\d\d0$") and not _any_cell(self.sure, r",\d{3}$"):
            return True
        # Nor would 43.691 stand beside 950: a writer who drops zeros would also write 43.69 and 43.6.
        sizes = np.abs(column.readings[self._usual])
        whole = sizes[~differ & ~column.gaps].max(initial=0)
        if not 10 < whole < 1000:
            return False
        padded = differ.sum() >= 30 or _any_cell([column], r"[.,]\d\d0$")
        return bool(whole > 2 * sizes[differ].max() or (whole > 100 and padded))


def _two_ways(column: Column) -> NDArray[np.bool_]:
    """The cells whose number depends on the mark."""
    found = column.readings
    if len(found) < 2 or found["."] is found[","]:
        return np.zeros(1, dtype=bool)
    return (found["."] != found[","]) & ~column.gaps


def _any_cell(columns: list[Column], pattern: str) -> bool:
    return any(re.search(pattern, c.text, re.MULTILINE) for c in columns if c.readings)
