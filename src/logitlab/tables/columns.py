"""One column of cells as numbers or as categories, refusing whatever would have to be guessed."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import compress, filterfalse

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array, Integers
from logitlab.fitting.errors import listing
from logitlab.fitting.text import folded
from logitlab.tables.cells import MISSING, NUMBER, TOTAL, Cells, is_number, short
from logitlab.tables.codes import suspected_codes
from logitlab.tables.errors import TableError
from logitlab.tables.grid import Grid
from logitlab.tables.layout import IDENTIFIER, Table

MAX_CATEGORIES = 100
MONTH = r"(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
DAY = r"\d{1,4}([-/.])\d\d?\1\d|\d{4}[-/][01]?\d$|\d\d?:\d\d|\d\d\.\d\d\.$"
DATE = re.compile(rf"{DAY}|\d\d?[- ]{MONTH}(\W|$)|{MONTH}[- ]\d", re.IGNORECASE)
DAY_AND_MONTH = re.compile(r"0\d\.\d\d")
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
    ) -> None:
        declared = name in table.sheet.categorical
        literal = literal or declared
        self.table, self.name, self.literal = table, name, literal
        self.missing_codes, self.real_values = tuple(missing_codes), tuple(real_values)
        self._content = content = table.contents[table.place(name)]
        self.readings = dict[str, Array]()
        points, commas = content.notations.values()
        odd = [shape for shape, *ways in zip(content.shapes, points, commas, strict=True) if not any(ways)]
        marks = {"", *_missing_marks(odd, literal, drop and not declared)} if odd else set()
        self.gaps = self._rows_shaped([shape in marks for shape in content.shapes])
        for mark in NUMBER if missing_codes else ():
            self.gaps |= np.isin(content.numbers(mark), self.missing_codes)
        if self.gaps.all():
            raise TableError(f"Column {short(name)!r} has no values.", "leave out")
        if literal or not marks.issuperset(odd):
            self._read_words()
        else:
            self._read_numbers()

    def _rows_shaped(self, chosen: list[bool]) -> NDArray[np.bool_]:
        codes = self._content.codes
        return np.take(chosen, codes) if any(chosen) else np.zeros(len(codes), dtype=bool)

    def _read_words(self) -> None:
        texts, codes = self._distinct
        present = np.zeros(len(texts), dtype=bool)
        present[codes[~self.gaps] if self.gaps.any() else slice(None)] = True
        spelling = {} if self.literal else self._spellings([*dict.fromkeys(texts[present].tolist())])
        self._spelt = [spelling.get(text, str(text)) for text in texts.tolist()]
        self.kinds = sorted({*compress(self._spelt, present)})

    def _read_numbers(self) -> None:
        content, coded = self._content, bool(self.missing_codes)
        if any(days := [bool(DAY_AND_MONTH.fullmatch(shape)) for shape in content.shapes]):
            raise self.error(self.cells[self._rows_shaped(days)][0], IS_DATE, "leave out", "categorical")
        for mark in (mark for mark in NUMBER if self._first_misfit(mark) is None):
            if self.readings and content.notations["."] == content.notations[","]:
                self.readings[mark] = self.readings["."]  # Readings that agree are one array.
                continue
            values = content.numbers(mark)
            self.readings[mark] = np.where(self.gaps, np.nan, values) if coded else values
            if np.isinf(values).any():
                raise self.error(self.cells[np.isinf(values)][0], ", which is too large.")
        if not self.readings:
            rival = (
                f"row {self.table.rows[self.cells == self.misfit(',')][0]} holds {short(self.misfit(','))!r}"
            )
            raise self.error(self.misfit("."), f", but {rival}. Use one decimal mark throughout the column.")

    @cached_property
    def _distinct(self) -> tuple[Cells, Integers]:
        """The different cells, and each row's place among them. A cell with no digit is its own shape."""
        if "1" not in self.text:
            return self._content.shapes, self._content.codes
        texts, codes, _ = self._grid.distinct()
        return texts, codes

    @cached_property
    def _grid(self) -> Grid:
        return self.table.cells.part(np.s_[:, self.table.place(self.name)])

    @cached_property
    def cells(self) -> Cells:
        texts, codes = self._distinct
        return texts[codes]

    @cached_property
    def text(self) -> str:
        """The shapes of the cells, one to a line."""
        return "\n".join(self._content.shapes.tolist())

    @cached_property
    def words(self) -> Cells:
        return np.array(self._spelt, dtype=object)[self._distinct[1]]

    @cached_property
    def positions(self) -> Integers:
        """Each row's place in ``kinds``, the different words in order, or -1 for a gap."""
        places = {kind: place for place, kind in enumerate(self.kinds)}
        return np.take([places.get(word, -1) for word in self._spelt], self._distinct[1])

    def cell(self, row: int) -> str:
        return str(self._grid[row])

    def misfit(self, mark: str) -> str:
        """The first number that cannot have this decimal mark."""
        return self.cell(self._first_misfit(mark) or 0)

    def _first_misfit(self, mark: str) -> int | None:
        own, other = (self._content.notations[each] for each in (mark, "." if mark == "," else ","))
        if not any(wrong := [theirs and not ours for ours, theirs in zip(own, other, strict=True)]):
            return None
        rows = self._rows_shaped([*map(bool, wrong)]) & ~self.gaps
        return int(rows.argmax()) if rows.any() else None

    @cached_property
    def suspected_codes(self) -> list[float]:
        """Numbers that look like codes for "missing", and that nobody has yet said are or are not."""
        readings, found = {id(values): values for values in self.readings.values()}.values(), set[float]()
        for values in readings:
            for code in suspected_codes(values):
                # 999,999 is one code, whichever mark is the decimal one.
                meanings = [float(each[(values == code).argmax()]) for each in readings]
                if not {*meanings} & {*self.real_values}:
                    largest = max(meanings, key=abs)
                    found.add(int(largest) if largest.is_integer() else largest)
        return sorted(found)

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
        suspect = f"Column {short(self.name)!r} looks like an identifier"
        if self.name in self.table.unnamed and not insist:
            raise TableError(f"The header has no name for {self.name}: is it row names, or notes?", "insist")
        rows = len(self.gaps) - np.count_nonzero(self.gaps)
        if not self.readings:
            count = len(self.kinds)
            mostly_unique = count == rows > 3 or count > max(10, rows / 2)
            if count > MAX_CATEGORIES or (mostly_unique and not self.literal and not grouped):
                size = f"{count:,} different values in {rows:,} rows"
                advice = f"Group them into a few categories ({MAX_CATEGORIES} at most)."
                raise TableError(f"{suspect} or free text: it has {size}. {advice}", "leave out")
        elif not insist:
            numbers, named = next(iter(self.readings.values())), IDENTIFIER.search(self.name)
            if (named or (not grouped and _counts_rows(numbers))) and not (numbers % 1 > 0).any():
                start = ", ".join(repr(short(cell)) for cell in self.cells[~self.gaps][:3])
                raise TableError(f"{suspect} ({start}, …), which says nothing about a new example.", "insist")

    def _spellings(self, cells: list[str]) -> dict[str, str]:
        """The category that each word stands for."""
        words = [*filterfalse(is_number, cells)]
        if date := next(filter(DATE.match, words), None):
            raise self.error(date, IS_DATE, "leave out", "categorical")
        spelling, groups = {word: folded(word) for word in words}, dict[str, list[str]]()
        if len(words) < len(cells):
            numbers = [cell for cell in self.cells[~self.gaps] if cell not in spelling]
            if 2 * len(numbers) < np.sum(~self.gaps):
                raise self.error(numbers[0], f", a number among text like {words[0][:60]!r}.", "categorical")
            if total := next(filter(TOTAL.fullmatch, words), None):
                raise self.error(total, ", but other rows hold numbers. Delete each row of totals.")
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


def _counts_rows(numbers: Array) -> bool:
    """Deleted rows leave gaps in a count. Chance would leave repeats too."""
    top = numbers[:30].tolist()  # These mostly settle it.
    if any(number % 1 > 0 for number in top) or len(set(top)) < len(top):
        return False
    steps = np.diff(np.sort(numbers[~np.isnan(numbers)]))
    return bool(len(steps) >= 9 and steps.all() and np.mean(steps == 1) >= (0.8 if len(steps) < 50 else 0.3))


def _missing_marks(cells: list[str], literal: bool, drop: bool) -> set[str]:
    words = {*cells} - {""}
    marks = {*filter(MISSING.fullmatch, words)} - ({"-"} if "+" in words else set())
    if not literal:
        return marks
    # NA may be North America, though hardly among numbers.
    return (marks - {"NA"} if len(marks) < len(words) else marks) if drop else set()
