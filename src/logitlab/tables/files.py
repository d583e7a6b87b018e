"""From a file's bytes to grids of cells, as a spreadsheet would show them."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable
from typing import Any, NamedTuple

import chardet
import numpy as np

from logitlab.arrays import Integers
from logitlab.tables.arff import as_csv, is_arff
from logitlab.tables.delimited import likeliest_separator, split
from logitlab.tables.errors import TableError
from logitlab.tables.grid import STORED, Grid

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000
# A table has too few words to tell one 8-bit alphabet from another, so only the Western one is offered.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SAVE_AGAIN = "Open it in a spreadsheet and save it as xlsx or as CSV UTF-8."
NUMBER_CELL = rb"""<(?:\w+:)?c(?:\s(?!t=["'][^n])[^\s<>]*+)*+>"""
FORMULA = rb"\s*(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*</(?:\w+:)?f>)?\s*)?<(?:\w+:)?"
NOT_FINITE = rb"v>\s*[-+]?(?i:nan|inf|infinity)\s*<"
Tell = Callable[[str], object]


class Sheet(NamedTuple):
    """The rows that are not empty. A worksheet has a name; a text file has a separator and an encoding."""

    cells: Grid
    rows: Integers  # as a spreadsheet numbers them
    lengths: Integers  # before short rows were filled out
    name: str = ""
    separator: str = ""
    encoding: str = ""
    quoted: bool = False  # whether the last row begins with a quoted cell
    arff: bool = False  # If so, the first row holds the names.
    categorical: tuple[str, ...] = ()  # the columns that the file itself declares to be categories


def read_sheets(data: bytes, label: str = "", encoding: str | None = None, tell: Tell = str) -> list[Sheet]:
    """The visible sheets of a workbook, or the one sheet of a text file. ``tell`` hears of progress."""
    if len(data) > MAX_BYTES:
        raise TableError(f"The file is over the limit of {MAX_BYTES / 1e6:g} MB. Save fewer rows or columns.")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, tell)
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise TableError(f"The file is not CSV, TSV or xlsx (it may be an old xls workbook). {SAVE_AGAIN}")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise TableError(f"The file cannot be read as {encoding} text ({error}).", "encoding") from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise TableError(f"Line {line} holds a NUL character, so the file is not plain text. {SAVE_AGAIN}")
    if is_arff(text):
        text, separator, categorical = as_csv(text)
        grid = _text_grid(text, separator, tell)
        return [Sheet(*grid, "", separator, encoding, arff=True, categorical=categorical)]
    if not (text := text.rstrip()):
        raise TableError("The file is empty.")
    separator, quoted = likeliest_separator(text, label), text[text.rfind("\n") + 1] == '"'
    return [Sheet(*_text_grid(text, separator, tell), "", separator, encoding, quoted)]


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise TableError(
            f"The table reaches {rows:,} rows by {columns:,} columns; the limits are {MAX_COLUMNS:,} columns "
            f"and {MAX_CELLS:,} cells. Copy just the part that you need into a new file."
        )


def _text_grid(text: str, separator: str, tell: Tell) -> tuple[Grid, Integers, Integers]:
    lines, last = text.count("\n") + 1, text[text.rfind("\n") + 1 :]
    if '"' not in last and separator != " ":  # Refuse at once what is plainly too large.
        check_size(lines, last.count(separator) + 1)
    tell(f"Reading rows 1 to {lines:,}…")
    return _without_empty_rows(*split(text, separator))


def _without_empty_rows(cells: Grid, lengths: Integers) -> tuple[Grid, Integers, Integers]:
    """A flat grid folded into rows, with their numbers and lengths."""
    rows = np.flatnonzero(lengths)
    starts = (np.cumsum(lengths) - lengths)[rows]
    if not (filled := cells.part(starts).filled).all():  # The first cell mostly settles it.
        filled = np.logical_or.reduceat(cells.filled, starts)
        cells, rows = cells.part(np.repeat(filled, lengths[rows])), rows[filled]
    cells, lengths = _without_empty_ends(cells, lengths[rows])
    check_size(len(rows), lengths.max(initial=1))
    return cells.in_rows(lengths), rows + 1, lengths


def _without_empty_ends(cells: Grid, lengths: Integers) -> tuple[Grid, Integers]:
    """Every row is filled out to the longest, so a few that end in many separators would waste memory."""
    if len(lengths) * int(lengths.max(initial=0)) <= 2 * cells.size:
        return cells, lengths
    places = np.arange(cells.size) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    width = max(places[cells.filled].max() + 1, int(np.median(lengths)))
    return cells.part(places < width), np.minimum(lengths, width)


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
            visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
            return [Sheet(*_worksheet_grid(sheet, tell), name=sheet.title) for sheet in visible]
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


def _worksheet_grid(worksheet: Any, tell: Tell) -> tuple[Grid, Integers, Integers]:
    worksheet.reset_dimensions()  # Some programs declare too small a range.
    texts, lengths, width = [], [], 1
    for row, values in enumerate(worksheet.iter_rows(values_only=True), start=1):
        end = max((place + 1 for place, value in enumerate(values) if value is not None), default=0)
        if end:
            texts.append("".join(f"{_text(value)}\0" for value in values[:end]).encode())
        lengths.append(end)
        width = max(width, end)
        check_size(max(len(texts), row // width), width)
        if row % 5_000 == 0:
            tell(f"Reading row {row:,}…")
    return _without_empty_rows(Grid.of(b"".join(texts), workbook=True), np.array(lengths, dtype=np.intp))


def _text(value: Any) -> str:
    if type(value) in (int, float):
        return STORED + str(value).removesuffix(".0")
    return "" if value is None else str(value)
