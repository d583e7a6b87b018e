"""From a file's bytes to grids of cells, as a spreadsheet would show them."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import chardet
import numpy as np

from logitlab.arrays import Integers
from logitlab.tables.arff import as_csv, is_arff
from logitlab.tables.cells import Cells, Stored, is_number, name_key, tidy
from logitlab.tables.errors import TableError

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000
TOP_ROWS = 200  # How many rows are searched for the separator and the header.
# A table has too few words to tell one 8-bit alphabet from another, so only the Western one is offered.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SEPARATORS = "\t;,| "  # On a tie the earlier wins: commas and spaces also turn up inside numbers and names.
SAVE_AGAIN = "Open it in a spreadsheet and save it as xlsx or as CSV UTF-8."
NUMBER_CELL = rb"""<(?:\w+:)?c(?:\s(?!t=["'][^n])[^\s<>]*+)*+>"""
FORMULA = rb"\s*(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*</(?:\w+:)?f>)?\s*)?<(?:\w+:)?"
NOT_FINITE = rb"v>\s*[-+]?(?i:nan|inf|infinity)\s*<"
Tell = Callable[[int], object]


class Sheet(NamedTuple):
    """The rows that are not empty. A worksheet has a name; a text file has a separator and an encoding."""

    cells: Cells
    rows: Integers  # as a spreadsheet numbers them
    lengths: Integers  # before short rows were filled out
    name: str = ""
    separator: str = ""
    encoding: str = ""
    quoted: bool = False  # whether the last row begins with a quoted cell
    arff: bool = False  # If so, the first row holds the names.
    categorical: tuple[str, ...] = ()  # the columns that the file itself declares to be categories


def read_sheets(data: bytes, label: str = "", encoding: str | None = None, tell: Tell = int) -> list[Sheet]:
    """The visible sheets of a workbook, or the one sheet of a text file. ``tell`` hears of rows read."""
    if len(data) > MAX_BYTES:
        raise TableError(f"The file is over the limit of {MAX_BYTES / 1e6:g} MB. Save fewer rows or columns.")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, tell)
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise TableError(f"The file is not CSV, TSV or xlsx (it may be an old xls workbook). {SAVE_AGAIN}")
    try:
        text = data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file cannot be read as {encoding} text ({error}).", "encoding") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise TableError(f"Line {line} holds a NUL character, so the file is not plain text. {SAVE_AGAIN}")
    if is_arff(text):
        text, separator, categorical = as_csv(text)
        grid = _grid(_records(text.split("\n"), separator), tell)
        return [Sheet(*grid, "", separator, encoding, arff=True, categorical=categorical)]
    if (lines := text.rstrip().split("\n")) == [""]:
        raise TableError("The file is empty.")
    separator = max(SEPARATORS, key=lambda separator: _likeness_to_a_table(lines, separator, label))
    if '"' not in lines[-1] and separator != " ":  # Refuse at once what is plainly too large.
        check_size(len(lines), lines[-1].count(separator) + 1)
    return [Sheet(*_grid(_records(lines, separator), tell), "", separator, encoding, lines[-1][:1] == '"')]


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise TableError(
            f"The table reaches {rows:,} rows by {columns:,} columns; the limits are {MAX_COLUMNS:,} columns "
            f"and {MAX_CELLS:,} cells. Copy just the part that you need into a new file."
        )


def _grid(records: Iterable[list[str]], tell: Tell) -> tuple[Cells, Integers, Integers]:
    flat, lengths, width = [], {}, 1
    for row, record in enumerate(records, start=1):
        if any(record):
            flat += record
            lengths[row], width = len(record), max(width, len(record))
        check_size(max(len(lengths), row // width), width)
        if row % 5_000 == 0:
            tell(row)
    cells, ends = np.full((len(lengths), width), "", dtype=object), np.fromiter(lengths.values(), int)
    cells[np.arange(width) < ends[:, np.newaxis]] = np.array(flat, dtype=object)
    return cells, np.fromiter(lengths, int), ends


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader((f"{x}\n" for x in lines), delimiter=separator, skipinitialspace=True, strict=strict)


def _likeness_to_a_table(lines: list[str], separator: str, label: str) -> tuple[bool, int]:
    """Whether the label is a cell of its own, then how many rows share one length."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # With the wrong separator, a long line is one cell, too long for csv.
        rows.extend(row for row in islice(_split(lines, separator), TOP_ROWS) if len(row) > 1)
    if separator == " ":  # Spaces that only pad another separator do not count.
        rows = [row for row in rows if not any(cell.endswith((",", ";", "|")) for cell in row)]
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(0, 0))
    count += bool(rows) and len(rows[0]) == width - 1  # R gives its row names no heading.
    count -= separator == " " and "\t" in lines[-1]
    named = (row for row in rows[:20] if separator != " " or width - 1 <= len(row) <= width)
    return bool(label) and any(name_key(label) in map(name_key, row) for row in named), count


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader, row, start = _split(lines, separator), 1, 0
    try:
        for record in reader:
            if reader.line_num > start + 1 or (record and record[-1].endswith("\n")):
                _check_quotes(lines[start : reader.line_num], separator, len(record))
            yield tidy(record)
            row, start = row + 1, reader.line_num
    except csv.Error:
        raise TableError(f'A quote (") in row {row} is not closed there, or a cell is too long.') from None


def _check_quotes(lines: list[str], separator: str, width: int) -> None:
    """A cell may span lines. But two stray quotes also make one cell, of all the rows between them."""
    list(_split((re.sub(r'" +(?=[\t;,|]|$)', '"', line) for line in lines), separator, strict=True))
    shapes = {tuple(bool(is_number(cell)) for cell in tidy(line.split(separator))) for line in lines}
    if len(shapes) == 1 and any(shape := shapes.pop()) and len(shape) == width:
        raise csv.Error


def _read_workbook(data: bytes, tell: Tell) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = f"{MAX_UNPACKED_BYTES / 1e6:g} MB"
                raise TableError(f"The workbook unpacks to over {limit}. Save it as CSV.")
            book = _with_nan_as_text(archive)
        # openpyxl warns of styles and extensions that it skips; none of them holds a value.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            sheets = load_workbook(book, read_only=True, data_only=True).worksheets
            return [Sheet(*_grid(_rows(s), tell), name=s.title) for s in sheets if s.sheet_state == "visible"]
    except TableError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise TableError(f"The file is damaged, or not a readable xlsx ({error}). {SAVE_AGAIN}") from None


def _with_nan_as_text(archive: zipfile.ZipFile) -> io.BytesIO:
    """Some programs store NaN or INF as a number, which openpyxl cannot read."""
    book = io.BytesIO()
    with zipfile.ZipFile(book, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            if "worksheets/" in name and re.search(NOT_FINITE, content):
                content = re.sub(NUMBER_CELL + b"(?=" + FORMULA + NOT_FINITE + b")", _as_text, content)
            copy.writestr(name, content)
    return book


def _as_text(cell: re.Match[bytes]) -> bytes:
    return re.sub(rb"""\st=["']\w+["']""", b"", cell[0]).removesuffix(b">") + b' t="str">'


def _rows(worksheet: Any) -> Iterator[list[str]]:
    worksheet.reset_dimensions()  # Some programs declare too small a range.
    for values in worksheet.iter_rows(values_only=True):
        end = max((place + 1 for place, value in enumerate(values) if value is not None), default=0)
        texts = ["" if value is None else str(value) for value in values[:end]]
        pairs = zip(values, tidy(texts), strict=False)
        yield [Stored(text.removesuffix(".0")) if type(v) in (int, float) else text for v, text in pairs]
