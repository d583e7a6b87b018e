"""Splitting text into cells as Python's ``csv`` module does, but all at once, which is many times quicker."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Integers
from logitlab.tables.cells import is_number, name_key, tidy
from logitlab.tables.errors import TableError
from logitlab.tables.grid import Bytes, Grid, padded

SEPARATORS = "\t;,| "  # On a tie the earlier wins: commas and spaces also turn up inside numbers and names.
TOP_ROWS = 200  # How many rows are searched for the separator and the header.
SAMPLE = 100_000  # characters, from which the separator is chosen
QUOTE, SPACE, NEWLINE = b'" \n'
Flags = NDArray[np.bool_]


def likeliest_separator(text: str, label: str) -> str:
    sample = re.match(rf"(?:.*\n){{20}}(?s:.{{0,{SAMPLE}}}).*", text)
    top, last = sample[0] if sample else text, text[text.rfind("\n") + 1 :]
    present = [mark for mark in SEPARATORS if mark in top or (mark == " " and "\t" in top)] or ["\t"]
    if len(present) == 1:
        return present[0]
    lines = top.split("\n", 5 * TOP_ROWS)[: 5 * TOP_ROWS]
    return max(present, key=lambda separator: _likeness_to_a_table(lines, last, separator, label))


def _likeness_to_a_table(lines: list[str], last: str, separator: str, label: str) -> tuple[bool, int]:
    """Whether the label is a cell of its own, then how many rows share one length."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # With the wrong separator, a long line is one cell, too long for csv.
        rows.extend(row for row in islice(_records(lines, separator), TOP_ROWS) if len(row) > 1)
    if separator == " ":  # Spaces that only pad another separator do not count.
        rows = [row for row in rows if not any(cell.endswith((",", ";", "|")) for cell in row)]
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(0, 0))
    count += bool(rows) and len(rows[0]) == width - 1  # R gives its row names no heading.
    count -= separator == " " and "\t" in last
    top = (row for row in rows[:20] if separator != " " or width - 1 <= len(row) <= width)
    return bool(label) and any(_has_cell(row, label) for row in top), count


def _has_cell(row: list[str], name: str) -> bool:
    key = name_key(name)
    return name in row or (key in name_key(" ".join(row)) and key in map(name_key, row))


def _with_plain_spaces(lines: Iterable[str]) -> Iterable[str]:
    return (line.replace("\t", " ").strip() for line in lines)


def _records(lines: Iterable[str], separator: str) -> Any:
    lines = _with_plain_spaces(lines) if separator == " " else lines
    return csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)


class _Quotes(NamedTuple):
    """What the quotes in a text do. They are taken in runs, such as the three that end ``"a ""b""\"``."""

    inside: Flags  # for each byte
    marks: Integers  # the quotes that are no part of any cell's text
    closings: Integers  # where text resumes after each quoted cell


def split(text: str, separator: str) -> tuple[Grid, Integers]:
    """All the cells in a flat grid, and the number in each row."""
    if separator == " ":
        text = "\n".join(_with_plain_spaces(text.split("\n")))
    data = padded(text.encode() + b"\n")
    breaks = (data == ord(separator)) | (data == NEWLINE)
    quotes = _find_quotes(data, breaks) if '"' in text else None
    ends = np.flatnonzero(breaks & ~quotes.inside if quotes else breaks)
    last_cells = np.flatnonzero(data[ends] == NEWLINE)
    lengths = np.diff(last_cells, prepend=-1)
    wanted = np.diff(ends, prepend=-1) > 1 if separator == " " else None  # A run of spaces is one separator.
    if quotes:
        _check_quotes(data, breaks, quotes, ends[last_cells], lengths, separator)
        kept = np.ones(len(data), dtype=bool)
        kept[quotes.marks], data[ends] = False, 0
        data = data[kept]
        ends = np.flatnonzero(data == 0)[: len(ends)]
    cells = Grid.ending_at(data, ends)
    if wanted is None:
        return cells, lengths
    return cells.part(wanted), np.diff(np.cumsum(wanted)[last_cells], prepend=0)


def _find_quotes(data: Bytes, breaks: Flags) -> _Quotes:
    quotes = np.flatnonzero(data == QUOTE)
    firsts = quotes[data[quotes - 1] != QUOTE]
    runs = quotes[data[quotes + 1] != QUOTE] + 1 - firsts
    before = _past_spaces(data, breaks, firsts - 1, -1)
    at_start, odd = breaks[before] | (before < 0), (runs & 1).astype(bool)
    # An even run changes nothing. An odd one closes a quoted cell, or else opens one if it is at the start.
    flips = np.cumsum(odd & at_start, dtype=np.int32)
    opened = ((flips - np.maximum.accumulate(flips * (odd & ~at_start))) & 1).astype(bool)
    was_open = np.append(False, opened[:-1])
    opening = at_start & ~was_open
    text = np.where(opening | was_open, (runs - opening) >> 1, runs)  # how many of each run are text
    marks = quotes if not text.any() else quotes[quotes >= np.repeat(firsts + text, runs)]
    inside = np.repeat(np.append(False, opened), np.diff(firsts, prepend=0, append=len(data)))
    return _Quotes(inside, marks, (firsts + runs)[(opening | was_open) & ~opened])


def _past_spaces(data: Bytes, breaks: Flags, places: Integers, step: int) -> Integers:
    moving = np.flatnonzero(data[places] == SPACE)
    while len(moving := moving[(data[places[moving]] == SPACE) & ~breaks[places[moving]]]):
        places[moving] += step
    return places


def _check_quotes(
    data: Bytes, breaks: Flags, quotes: _Quotes, row_ends: Integers, lengths: Integers, separator: str
) -> None:
    """A cell may span lines. But two stray quotes also make one cell, of all the rows between them."""
    line_ends = np.flatnonzero(data == NEWLINE)
    if len(line_ends) == len(row_ends):
        return
    spanning = np.zeros(len(row_ends) + 1, dtype=bool)
    spanning[np.searchsorted(row_ends, line_ends[quotes.inside[line_ends]])] = True
    untidy = quotes.closings[~breaks[_past_spaces(data, breaks, quotes.closings.copy(), 1)]]
    wrong = [row for row in np.searchsorted(row_ends, untidy).tolist() if spanning[row]]
    wrong += [len(row_ends)] * bool(spanning[-1])
    # Only a row whose first line has a whole row's separators can be several rows in disguise.
    rows = np.flatnonzero(spanning[:-1])
    starts, places = np.append(0, row_ends + 1)[rows], np.flatnonzero(breaks)
    first_line = np.searchsorted(places, line_ends[np.searchsorted(line_ends, starts)], side="right")
    last_line = np.searchsorted(
        places, line_ends[np.searchsorted(line_ends, row_ends[rows]) - 1], side="right"
    )
    whole = first_line - np.searchsorted(places, starts) == lengths[rows]
    whole &= np.searchsorted(places, row_ends[rows], side="right") - last_line == lengths[rows]
    for row, start in zip(rows[whole], starts[whole], strict=True):
        lines = data[start : row_ends[row]].tobytes().decode().split("\n")
        shapes = {tuple(bool(is_number(cell)) for cell in tidy(x.replace(separator, "\0"))) for x in lines}
        wrong += [row] * (len(shapes) == 1 and any(shapes.pop()))
    if wrong:
        raise TableError(f'A quote (") in row {min(wrong) + 1} is not closed there.')
