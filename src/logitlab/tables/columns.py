"""One column of cells as numbers or as categories, refusing whatever would have to be guessed."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np

from logitlab.arrays import Array, Integers
from logitlab.fitting.errors import listing
from logitlab.fitting.text import folded
from logitlab.tables.cells import MISSING, NUMBER, THOUSANDS, Cells, Stored, is_number, short
from logitlab.tables.codes import suspected_codes
from logitlab.tables.errors import TableError
from logitlab.tables.layout import IDENTIFIER, Table

MAX_CATEGORIES = 100
MONTH = r"(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
DAY = r"\d{1,4}([-/.])\d\d?\1\d|\d{4}[-/][01]?\d$|\d\d?:\d\d|\d\d\.\d\d\.$"
DATE = re.compile(rf"{DAY}|\d\d?[- ]{MONTH}(\W|$)|{MONTH}[- ]\d", re.IGNORECASE)
IS_DATE = ", which looks like a date or time. Replace it by a number, such as days since the start."
CODES = "USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|SGD|HKD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|AED|RUB|RM"
MONEY = rf"[A-Z]{{0,2}}[$£€¥₠-₿฿]|{CODES}|(R[sp]|[KkF]r)\.?|[A-Z]{{3}}(?= \d{{3}})"
# 5 kg, 40%, $12, (3), USD 120 and pH 7.5; but not 2nd, 18-24 years, (0,10], <=50K, 1 - Poor or Market 1.
UNIT_FIRST = rf"({MONEY}) ?-?|[^\d<>≤≥[]*(?=\d+[.,]\d)"
AMOUNT = re.compile(rf"[-+−(]?({UNIT_FIRST})?\d[\d.,' ]*+(?!(st|nd|rd|th)\b|[-–:=] ?\w|[]+])\D*")


class Column:
    """Either ``readings``, its numbers under each decimal mark that suits them all, or else ``words``.

    ``gaps`` marks the missing cells. A ``literal`` column is words, exactly as written. Of the numbers that
    look like codes, ``missing_codes`` are gaps and ``real_values`` are not.
    """

    def __init__(
        self,
        table: Table,
        name: str,
        literal: bool = False,
        drop: bool = False,
        missing_codes: Collection[float] = (),
        real_values: Collection[float] = (),
        may_be_empty: bool = False,
    ) -> None:
        declared = name in table.sheet.categorical
        literal = literal or declared
        self.table, self.name, self.literal = table, name, literal
        self.missing_codes, self.real_values = tuple(missing_codes), tuple(real_values)
        self.cells: Cells = table.cells[:, table.names.index(name)].copy()
        self.readings, self.text = dict[str, Array](), self._lines(self.cells, ".")
        likely, other = (",", ".") if "," in self.text else (".", ",")
        odd = {likely: [*dict.fromkeys(self._misfits(likely))], other: self._misfits(other)}
        words = [cell for cell in odd[likely] if not is_number(cell)]
        gaps = {word for word in words if MISSING.fullmatch(word) and not (word == "-" and "+" in words)}
        if literal:  # NA may be North America, though hardly among numbers.
            gaps = (gaps - {"NA"} if len(gaps) < len(words) else gaps) if drop and not declared else set()
        coded = [cell for cell in set(self.cells) if _is_one_of(cell, missing_codes)] if missing_codes else []
        self.gaps = np.isin(self.cells, ["", *gaps, *coded])
        self.misfit = {mark: next((c for c in odd[mark] if c not in gaps), "") for mark in NUMBER}
        if self.gaps.all() and not may_be_empty:
            raise TableError(f"Column {short(name)!r} has no values.", "leave out")
        if literal or len(words) > len(gaps):
            spelling = {} if literal else self._spellings([word for word in words if word not in gaps])
            self.words = np.array([spelling.get(cell, str(cell)) for cell in self.cells], dtype=object)
        elif all(self.misfit.values()):
            rival = f"row {table.rows[self.cells == self.misfit[',']][0]} holds {short(self.misfit[','])!r}"
            raise self.error(self.misfit["."], f", but {rival}. Use one decimal mark throughout the column.")
        else:
            self.readings = {mark: self._numbers(mark) for mark in NUMBER if not self.misfit[mark]}

    @cached_property
    def positions(self) -> Integers:
        return np.unique(self.words, return_inverse=True)[1]

    @cached_property
    def suspected_codes(self) -> list[float]:
        """Numbers that look like codes for "missing", and that nobody has yet said are or are not."""
        readings = list(self.readings.values())
        if len(readings) == 2 and np.array_equal(readings[0], readings[1], equal_nan=True):
            readings.pop()
        found = {code for values in readings for code in suspected_codes(values[~self.gaps])}
        return sorted(found - {*self.real_values})

    def require_no_codes(self) -> None:
        if not (codes := self.suspected_codes):
            return
        coded = np.any([np.isin(values, codes) for values in self.readings.values()], axis=0)
        rest = next(iter(self.readings.values()))[~coded & ~self.gaps]
        rows = self.table.rows[coded].tolist()
        where = f"{len(rows):,} rows ({listing(rows, 3)})" if len(rows) > 1 else f"row {rows[0]}"
        problem = (
            f"Column {short(self.name)!r} holds {listing(codes, last='or')} in {where}, but otherwise runs "
            f"from {rest.min():.10g} to {rest.max():.10g}. Is that a code for a missing value?"
        )
        raise TableError(problem, "codes", name=self.name, values=codes)

    def error(self, cell: str, problem: str, *remedies: str) -> TableError:
        """A complaint about the first place that holds ``cell``."""
        place = f"Row {self.table.rows[self.cells == cell][0]} of column {short(self.name)!r}"
        what = f"holds {short(cell)!r}" if cell else "is empty"
        return TableError(f"{place} {what}{problem}", *remedies, name=self.name)

    def require_complete(self) -> None:
        if self.gaps.any():
            first, rows = self.cells[self.gaps][0], self.table.rows[self.gaps]
            more = f" So are {len(rows) - 1:,} more, the next in row {rows[1]}." if len(rows) > 1 else ""
            remedies = ["drop", "leave out", *["categorical"] * bool(first and not self.readings)]
            raise self.error(first, f": the value is missing.{more}", *remedies)

    def require_feature(self, insist: bool, grouped: bool = False) -> None:
        """Refuse free text and, unless the caller insists, what may be row numbers."""
        cells, suspect = self.cells[~self.gaps], f"Column {short(self.name)!r} looks like an identifier"
        if self.name in self.table.unnamed and not insist:
            raise TableError(f"The header has no name for {self.name}: is it row names, or notes?", "insist")
        if not self.readings:
            count = len(set(self.words[~self.gaps]))
            mostly_unique = count == len(cells) > 3 or count > max(10, len(cells) / 2)
            if count > MAX_CATEGORIES or (mostly_unique and not self.literal and not grouped):
                size = f"{count:,} different values in {len(cells):,} rows"
                advice = f"Group them into a few categories ({MAX_CATEGORIES} at most)."
                raise TableError(f"{suspect} or free text: it has {size}. {advice}", "leave out")
        elif not insist and not ((numbers := next(iter(self.readings.values()))[~self.gaps]) % 1).any():
            steps = np.diff(np.sort(numbers))  # Deleted rows leave gaps. Chance would leave repeats too.
            dense = len(steps) >= 9 and np.mean(steps == 1) >= (0.8 if len(steps) < 50 else 0.3)
            if (dense and steps.all() and not grouped) or IDENTIFIER.search(self.name):
                start = ", ".join(repr(short(cell)) for cell in cells[:3])
                raise TableError(f"{suspect} ({start}, …), which says nothing about a new example.", "insist")

    def _lines(self, cells: Cells, mark: str) -> str:
        """The cells as one text. A workbook's own numbers are written with ``mark``, and so suit either."""
        own = (cell.replace(".", mark) if isinstance(cell, Stored) else cell for cell in cells)
        return "\n".join(["", *(cells.tolist() if self.table.sheet.separator else own), ""])

    def _misfits(self, mark: str) -> Iterator[str]:
        """The cells that are neither empty nor numbers with this decimal mark."""
        text = self.text if self.table.sheet.separator else self._lines(self.cells, mark)
        return (found[1] for found in re.finditer(rf"\n(?!{NUMBER[mark]}\n)(.+)", text))

    def _numbers(self, mark: str) -> Array:
        text, values = self._lines(self.cells[~self.gaps], mark), np.full(len(self.cells), np.nan)
        if day := re.search(r"\n(0\d\.\d\d)\n", text):
            raise self.error(day[1], IS_DATE, "leave out", "categorical")
        plain = text.translate(str.maketrans(mark + "−", ".-", THOUSANDS[mark]))
        values[~self.gaps] = np.fromiter(map(float, plain.split()), float)
        if np.isinf(values).any():
            raise self.error(self.cells[np.isinf(values)][0], ", which is too large.")
        return values

    def _spellings(self, words: list[str]) -> dict[str, str]:
        """The category that each word stands for."""
        if date := next(filter(DATE.match, words), None):
            raise self.error(date, IS_DATE, "leave out", "categorical")
        spelling, groups = {word: folded(word) for word in words}, dict[str, list[str]]()
        if numbers := [cell for cell in self.cells[~self.gaps] if cell not in spelling]:
            if 2 * len(numbers) < np.sum(~self.gaps):
                raise self.error(numbers[0], f", a number among text like {words[0][:60]!r}.", "categorical")
            raise self.error(words[0], ", but other rows hold numbers. Write a plain number.", "categorical")
        amounts = [*filter(AMOUNT.fullmatch, words)]
        if 2 * len(amounts) > len(words) and len({re.sub(r"[\d.,]", "", a) for a in amounts}) < len(amounts):
            raise self.error(amounts[0], ", not a plain number. Remove units and symbols.", "categorical")
        for word, key in spelling.items():
            groups.setdefault(key, []).append(word)
        for key, group in groups.items():
            # Case tells apart genotypes, such as AA and Aa, and codes of one letter, but not Y and y.
            if len(group) > 1 and (len(groups) == 1 or re.fullmatch(r"((\w)\2)+|[^\Wynmftjw]", key)):
                problem = f", and {listing(group)} differ only in how they are written. Write them alike."
                raise self.error(group[1], problem, "categorical")
        return spelling


def _is_one_of(cell: str, codes: Collection[float]) -> bool:
    marks = [mark for mark, pattern in NUMBER.items() if re.fullmatch(pattern, cell)]
    return any(float(cell.translate(str.maketrans(m + "−", ".-", THOUSANDS[m]))) in codes for m in marks)
