"""Finding the table in a sheet: its header and its rows of examples."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import Any

import numpy as np

from logitlab.arrays import Integers
from logitlab.fitting.errors import listing
from logitlab.tables.cells import MISSING, Cells, is_number, name_key, short
from logitlab.tables.contents import Contents
from logitlab.tables.delimited import TOP_ROWS
from logitlab.tables.errors import TableError
from logitlab.tables.files import Sheet
from logitlab.tables.grid import Grid

COLUMNS_JUDGED = 15  # at each end of a row that may be the header
SERIAL = r"index|obs|row[\W_]?(names?)?|no\.?|nr\.?|#|unnamed: \d+|(sample|subject|.*code)[\W_]?(number|no)"
IDENTIFIER = re.compile(rf"(?i:(^|[\W_])id$|^id[\W_]|^({SERIAL})$)|[a-z]I[dD]$")


@dataclass(eq=False)
class Table:
    """The rows below a header."""

    names: list[str]
    cells: Grid
    rows: Integers
    places: Integers  # of the columns in the sheet
    sheet: Sheet
    unnamed: list[str]  # names that were made up, for gaps in the header
    row_names: bool  # whether the first column is unnamed and tells the rows apart, as in R and pandas
    notes: list[str]  # on stray cells that were left out

    def __post_init__(self) -> None:
        self.contents = Contents(self.cells)
        self._places = {name: place for place, name in reversed([*enumerate(self.names)])}
        self._uses = Counter(self.names)

    def place(self, name: str) -> int:
        return self._places[name]

    def find(self, name: str) -> str:
        """The header's own spelling of ``name``."""
        matches = [name] * self._uses[name] or [n for n in self.names if name_key(n) == name_key(name)]
        if not matches:
            known = listing([*map(short, self.names)])
            raise TableError(f"There is no column {name!r}. The columns are {known}.")
        if len(matches) > 1:
            raise TableError(f"{len(matches)} columns are named {short(name)!r}. Give each its own name.")
        return matches[0]

    def find_all(self, names: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(map(self.find, [names] if isinstance(names, str) else names)))


def choose_sheet(sheets: list[Sheet], label: str, name: str | None) -> Sheet:
    """The sheet called ``name``, or else the one that has the label column."""
    chosen = [sheet for sheet in sheets if name in (None, sheet.name)]
    if not chosen:
        known = listing([sheet.name for sheet in sheets if sheet.name]) or "none"
        raise TableError(f"There is no sheet {name!r}. The file's visible sheets are: {known}.")
    labelled = [sheet for sheet in chosen if len(chosen) > 1 and _rows_naming(sheet, label)]
    if len(labelled) > 1:
        titles = [sheet.name for sheet in labelled]
        raise TableError(f"The sheets {listing(titles)} all have column {label!r}.", "sheet", name=titles[0])
    return max(labelled or chosen, key=lambda sheet: sheet.cells.size)


def lacks_header(sheet: Sheet) -> bool:
    """Whether the first row is data, so that ``find_table`` needs ``names``."""
    try:
        find_table(sheet)
    except TableError as error:
        return "names" in error.remedies
    return False


def find_table(sheet: Sheet, label: str = "", names: Sequence[str] | None = None) -> Table:
    """The table below the header. With ``names`` there is no header; if they are empty, some are made up."""
    if not sheet.cells.size:
        raise TableError("The sheet is empty.")
    at = _header(sheet, label) if names is None else _first_row(sheet) - 1
    header = sheet.cells[at] if names is None else np.full(sheet.cells.shape[1], "", dtype=object)
    below = slice(at + 1, len(sheet.rows) if sheet.arff else _end(sheet))
    body, rows, lengths = sheet.cells.part(below), sheet.rows[below], sheet.lengths[below]
    if not len(body):
        raise TableError("There are no rows of data below the header.")
    span = slice(at, below.stop) if names is None and sheet.lengths[at] > lengths[0] else below
    if sheet.separator == " " and (odd := sheet.lengths[span] != np.median(lengths)).any():
        fix = "unlike the others. Spaces separate the columns: write NA in a gap, and quote text with spaces."
        raise TableError(f"Row {sheet.rows[span][odd][0]} has {sheet.lengths[span][odd][0]} cells, {fix}")
    # R's write.table gives row names no heading. With commas, unquoted decimals would look the same.
    counted = body[-1, 0] == str(len(body)) and not IDENTIFIER.search(header[0])
    like_r = names is None and sheet.separator and (sheet.separator != "," or sheet.quoted or counted)
    width = sheet.lengths[at] if names is None else int(np.median(lengths))
    shifted = like_r and (lengths == width + 1).all() and body.part(np.s_[:, width]).filled.any()
    if shifted and _tells_rows_apart(body[:, 0]):
        header, width = np.roll(header, 1), width + 1
    sizes = np.full(len(header), len(body))  # how many cells are filled, in the columns with no name
    sizes[header == ""] = body.part(np.s_[:, header == ""]).filled.sum(axis=0)
    places = np.flatnonzero(sizes)
    unnamed = header[places] == "" if names is None else places >= width
    if len(names or ()) == len(places) and not sheet.separator:
        unnamed[:] = False
    strays = places[unnamed & (sizes[places] <= min(max(3, len(body) / 10), len(body) / 3))]
    if sheet.separator and unnamed[-1] and not unnamed.all():
        last = places[~unnamed][-1]
        headed = places < width if np.median(lengths) <= width else False
        extra = places[(places > last) & (np.logical_not(headed) | np.isin(places, strays))]
        _refuse_long_rows(sheet, below, last, extra, strays, "header" if names is None else "others")
    notes = [_stray_note(body[:, place], rows, place) for place in strays]
    places = np.setdiff1d(places, strays)
    given = [*map(str, names or header[places])]
    if len(places) < body.shape[1]:
        body = body.part(np.s_[:, places])
    if len(strays):
        kept = body.filled.any(axis=1)
        body, rows = body.part(kept), rows[kept]
    if len(given) != len(places):
        raise TableError(f"There are {len(given)} names for the table's {len(places)} columns.")
    _refuse_second_header(given, body, rows)
    if names is not None and (sheet.arff or _looks_like_names(sheet, at + 1)):
        raise TableError(f"Row {rows[0]} looks like column names: {listing([*body[0]], 4)}.", "header")
    final = [name or f"column {_letters(int(place))}" for name, place in zip(given, places, strict=True)]
    made_up = [name for name, own in zip(final, given, strict=True) if not own and names is None]
    row_names = final[0] in made_up and _tells_rows_apart(body[:, 0])
    return Table(final, body, rows, places, sheet, made_up, row_names, notes)


def _refuse_second_header(names: list[str], body: Grid, rows: Integers) -> None:
    again = np.arange(len(body))
    for place, name in enumerate(names):
        if not len(again := again[body.part(np.s_[again, place]).holds(name)]):
            return
    words = (place for place, name in enumerate(names) if not is_number(name))
    if any(body.part(np.s_[:, place]).holds(names[place]).sum() == len(again) for place in words):
        raise TableError(f"Row {rows[again[0]]} repeats the header. Delete that row.")


def _tells_rows_apart(cells: Cells) -> bool:
    texts = cells.tolist()
    return len(set(texts)) == len(texts) and not any(map(is_number, filterfalse(str.isdigit, texts)))


def _refuse_long_rows(
    sheet: Sheet, below: slice, last: int, extra: Integers, strays: Integers, norm: str
) -> None:
    """A cell beyond the ``last`` column is a stray, unless a separator in a cell may have pushed it there."""
    body, lengths = sheet.cells.part(below), sheet.lengths[below]
    pushed: Any = body.part(np.s_[:, np.setdiff1d(extra, strays)]).filled.any(axis=1)
    if last + 1 in strays:
        longer = (lengths > np.median(lengths)) & (body[:, last + 1] != "")
        usual = set(body[~longer, last])
        for row in np.flatnonzero(longer):
            own, beyond = body[row, last : last + 2]
            pushed[row] |= beyond in usual or bool(MISSING.fullmatch(beyond))
            pushed[row] |= bool(is_number(beyond) if is_number(own) else own not in usual)
    if pushed.any():
        fix = "Name every column. " * (norm == "header") + f"Quote cells with a {sheet.separator!r}."
        raise TableError(f"Row {sheet.rows[below][pushed][0]} has more cells than the {norm}. {fix}")


def _stray_note(cells: Cells, rows: Integers, place: int) -> str:
    filled = np.flatnonzero(cells != "")
    held = f"{short(cells[filled[0]])!r} in row {rows[filled[0]]}"
    more = f" and {len(filled) - 1:,} more" * (len(filled) > 1)
    return f"Column {_letters(int(place))} has no name, and holds only {held}{more}. It was left out."


def _end(sheet: Sheet) -> int:
    """Lone lines of text at the foot are notes, if they are below numbers or an empty row."""
    margin = sheet.cells.part(np.s_[:TOP_ROWS]).filled.any(axis=0).argmax()
    first, rest = sheet.cells.part(np.s_[:, margin]), sheet.cells.part(np.s_[:, margin + 1 :])
    last = len(sheet.rows) - 1
    while last > 0 and not rest.part(last).filled.any() and not is_number(first[last]):
        last -= 1
    if is_number(first[last]) and not any(re.match(r"\W?\d", note) for note in first[last + 1 :]):
        return last + 1
    return int(last + 1 + np.argmax(np.diff(sheet.rows[last:], append=np.inf) > 1))


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _rows_naming(sheet: Sheet, label: str) -> list[int]:
    top, key = enumerate(sheet.cells[:TOP_ROWS]), name_key(label)
    return [at for at, row in top if key in map(name_key, row) and np.count_nonzero(row) > 1]


def _signs(sheet: Sheet, at: int) -> Iterator[str]:
    """What each cell of a row suggests that the row is, judged by the cells below it."""
    places = np.flatnonzero(sheet.cells.part(at).filled)
    if len(places) > 2 * COLUMNS_JUDGED:
        places = np.append(places[:COLUMNS_JUDGED], places[-COLUMNS_JUDGED:])
    cells = sheet.cells[at, places].tolist()
    start = cells[:COLUMNS_JUDGED]
    numbered = len(cells) > 3 and cells[-1].isdigit() and start == [*map(str, range(len(start)))]  # by pandas
    for cell, place in zip(cells, places, strict=True):
        below = sheet.cells.part(np.s_[at + 1 : at + 2_000, place])
        if (is_number(cell) and not numbered) or MISSING.fullmatch(cell) or below.holds(cell).any():
            yield "data"
        elif 2 * sum(map(bool, map(is_number, top := [*filter(None, below[:20])]))) > len(top):
            yield "name of numbers"
        elif len(set(top)) <= 4 and len(set(below[:])) <= min(4, len(below) / 2):
            yield "name"


def _could_be_data(sheet: Sheet, at: int) -> bool:
    return "data" in _signs(sheet, at)


def _is_only_data(sheet: Sheet, at: int) -> bool:
    return all(sign == "data" for sign in _signs(sheet, at)) and _could_be_data(sheet, at)


def _looks_like_names(sheet: Sheet, at: int) -> bool:
    return not _could_be_data(sheet, at) and any(_signs(sheet, at))


def _is_plainly_names(sheet: Sheet, at: int) -> bool:
    return not _could_be_data(sheet, at) and "name of numbers" in _signs(sheet, at)


def _first_row(sheet: Sheet) -> int:
    """Where a table with no header starts: below any lone titles and comments."""
    full = (row for row, n in enumerate(sheet.lengths) if n > 1 and sheet.cells[row, 0][:2] != "# ")
    return next(full, 0)


def _header(sheet: Sheet, label: str) -> int:
    """The header's row. A first row that cannot be read as data is never said to be data."""
    if sheet.arff:
        return 0
    at = _likeliest_header(sheet, label)
    if (data := _data_at_or_above(sheet, at)) is None:
        return at
    if _looks_like_names(sheet, first := _first_row(sheet)):
        return first
    for row in (first, at):  # A header that comes again looks like data.
        _refuse_second_header([*sheet.cells[row]], sheet.cells.part(np.s_[row + 1 :]), sheet.rows[row + 1 :])
    cells = [*filter(None, sheet.cells[data])]
    raise TableError(f"Row {sheet.rows[data]} looks like data: {listing(cells, 4)}.", "names")


def _likeliest_header(sheet: Sheet, label: str) -> int:
    """The first row that is nearly full, unless another is plainly names or only another names the label."""
    counts = sheet.cells.part(np.s_[:TOP_ROWS]).filled.sum(axis=1)
    if not (counts > 1).any():
        advice = "Separate them by commas, semicolons, tabs, bars or spaces."
        raise TableError(f"None of the first {TOP_ROWS} rows has two or more columns. {advice}")
    usual = max(set(counts[counts > 1]), key=lambda count: (np.sum(counts == count), count))
    at = int(np.argmax(counts == usual if sheet.separator == " " else counts >= usual))
    # Names may be missing, as pandas and R leave row numbers unnamed, and the first examples may have gaps.
    for above in range(at - 1, -1, -1) if at and _could_be_data(sheet, at) else []:
        nearly_full = counts[above] == usual - 1 and sheet.lengths[above] > 1
        half_full = counts[above] > usual / 2 and sheet.separator != " "
        if nearly_full and not _is_only_data(sheet, above):
            at = above
        if at != above and half_full and _is_plainly_names(sheet, above):
            at = above
        if above and not _could_be_data(sheet, above):
            break
    for later in range(at + 1, min(at + 6, len(counts))):
        if counts[later] >= usual and _is_plainly_names(sheet, later):
            at = at if (sheet.cells[later] == sheet.cells[at]).all() else later
    if label and label not in (names := sheet.cells[at]) and name_key(label) not in map(name_key, names):
        return next((row for row in _rows_naming(sheet, label) if not _could_be_data(sheet, row)), at)
    return at


def _data_at_or_above(sheet: Sheet, at: int) -> int | None:
    """Neither the header nor a title above it may be a row that could be an example."""
    if at and at + 1 < len(sheet.cells):
        places = np.flatnonzero(sheet.cells[at + 1])
        shape = [bool(is_number(cell)) for cell in sheet.cells[at + 1, places]]
        for row, cells in enumerate(sheet.cells[:at, places]):
            if any(shape) and all(cells) and shape == [bool(is_number(cell)) for cell in cells]:
                return row
    return at if _is_only_data(sheet, at) else None
