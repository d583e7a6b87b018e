"""Finding the table in a sheet: its header and its rows of examples."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Integers
from logitlab.fitting.errors import listing
from logitlab.tables.cells import MISSING, Cells, is_number, name_key, short
from logitlab.tables.errors import TableError
from logitlab.tables.files import TOP_ROWS, Sheet

SERIAL = r"index|obs|row[\W_]?(names?)?|no\.?|nr\.?|#|unnamed: \d+|(sample|subject|.*code)[\W_]?(number|no)"
IDENTIFIER = re.compile(rf"(?i:(^|[\W_])id$|^id[\W_]|^({SERIAL})$)|[a-z]I[dD]$")


class Table(NamedTuple):
    """The rows below a header."""

    names: list[str]
    cells: Cells
    rows: Integers
    places: Integers  # of the columns in the sheet
    sheet: Sheet
    unnamed: list[str]  # names that were made up, for gaps in the header
    row_names: bool  # whether the first column is unnamed and tells the rows apart, as in R and pandas
    notes: list[str]  # on stray cells that were left out

    def find(self, name: str) -> str:
        """The header's own spelling of ``name``."""
        names = self.names
        matches = [n for n in names if n == name] or [n for n in names if name_key(n) == name_key(name)]
        if not matches:
            raise TableError(f"There is no column {name!r}. The columns are {listing([*map(short, names)])}.")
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
    body, rows, lengths = sheet.cells[below], sheet.rows[below], sheet.lengths[below]
    if not len(body):
        raise TableError("There are no rows of data below the header.")
    span = slice(at, below.stop) if names is None and sheet.lengths[at] > lengths[0] else below
    if sheet.separator == " " and (odd := sheet.lengths[span] != np.median(lengths)).any():
        fix = "unlike the others. Spaces separate the columns: write NA in a gap, and quote text with spaces."
        raise TableError(f"Row {sheet.rows[span][odd][0]} has {sheet.lengths[span][odd][0]} cells, {fix}")
    # R's write.table gives row names no heading. With commas, unquoted decimals would look the same.
    counted = body[-1, 0] == str(len(body)) and not IDENTIFIER.search(header[0])
    like_r = names is None and sheet.separator and (sheet.separator != "," or sheet.quoted or counted)
    filled, width = body != "", sheet.lengths[at] if names is None else np.median(lengths)
    if like_r and (lengths == width + 1).all() and filled[:, width].any() and _tells_rows_apart(body[:, 0]):
        header, width = np.roll(header, 1), width + 1
    places = np.flatnonzero((header != "") | filled.any(axis=0))
    unnamed = header[places] == "" if names is None else places >= width
    if len(names or ()) == len(places) and not sheet.separator:
        unnamed[:] = False
    strays = places[unnamed & (filled.sum(axis=0)[places] <= min(max(3, len(body) / 10), len(body) / 3))]
    if sheet.separator and unnamed[-1] and not unnamed.all():
        last = places[~unnamed][-1]
        extra = places[(places > last) & ((places >= width) | np.isin(places, strays))]
        _refuse_long_rows(sheet, below, last, extra, strays, "header" if names is None else "others")
    notes = [_stray_note(body[:, place], rows, place) for place in strays]
    places = np.setdiff1d(places, strays)
    kept = filled[:, places].any(axis=1)
    given, body, rows = [*map(str, names or header[places])], body[kept][:, places], rows[kept]
    if len(given) != len(places):
        raise TableError(f"There are {len(given)} names for the table's {len(places)} columns.")
    _refuse_second_header(given, body, rows)
    if names is not None and (sheet.arff or _looks_like_names(sheet, at + 1)):
        raise TableError(f"Row {rows[0]} looks like column names: {listing([*body[0]], 4)}.", "header")
    final = [name or f"column {_letters(int(place))}" for name, place in zip(given, places, strict=True)]
    made_up = [name for name, own in zip(final, given, strict=True) if not own and names is None]
    row_names = final[0] in made_up and _tells_rows_apart(body[:, 0])
    return Table(final, body, rows, places, sheet, made_up, row_names, notes)


def _refuse_second_header(names: list[str], body: Cells, rows: Integers) -> None:
    again = [row for row in np.flatnonzero(body[:, -1] == names[-1]) if [*body[row]] == names]
    if again and any(np.sum(body[:, j] == n) == len(again) for j, n in enumerate(names) if not is_number(n)):
        raise TableError(f"Row {rows[again[0]]} repeats the header. Delete that row.")


def _tells_rows_apart(cells: Cells) -> bool:
    return len(set(cells)) == len(cells) and all(cell.isdigit() or not is_number(cell) for cell in cells)


def _refuse_long_rows(
    sheet: Sheet, below: slice, last: int, extra: Integers, strays: Integers, norm: str
) -> None:
    """A cell beyond the ``last`` column is a stray, unless a separator in a cell may have pushed it there."""
    body, lengths = sheet.cells[below], sheet.lengths[below]
    pushed = (body[:, np.setdiff1d(extra, strays)] != "").any(axis=1)
    if last + 1 in strays:
        longer = (lengths > np.median(lengths)) & (body[:, last + 1] != "")
        usual = set(body[~longer, last])
        for row in np.flatnonzero(longer):
            own, beyond = body[row, last : last + 2]
            pushed[row] |= beyond in usual or bool(is_number(beyond) if is_number(own) else own not in usual)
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
    last, cells = len(sheet.rows) - 1, sheet.cells[:, (sheet.cells[:TOP_ROWS] != "").any(axis=0).argmax() :]
    while last > 0 and not any(cells[last, 1:]) and not is_number(cells[last, 0]):
        last -= 1
    if is_number(cells[last, 0]) and not any(re.match(r"\W?\d", note) for note in cells[last + 1 :, 0]):
        return last + 1
    return int(last + 1 + np.argmax(np.diff(sheet.rows[last:], append=np.inf) > 1))


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _rows_naming(sheet: Sheet, label: str) -> list[int]:
    top, key = enumerate(sheet.cells[:TOP_ROWS]), name_key(label)
    return [at for at, row in top if key in map(name_key, row) and np.count_nonzero(row) > 1]


def _signs(sheet: Sheet, at: int) -> set[str]:
    """What the cells of a row suggest that it is, judged by the cells below them."""
    signs, filled = set(), [*filter(None, sheet.cells[at])]
    numbered = len(filled) > 3 and filled == [*map(str, range(len(filled)))]  # as pandas names columns
    for cell, below in zip(sheet.cells[at], sheet.cells[at + 1 : at + 2_000].T.tolist(), strict=True):
        top = [*filter(None, below[:20])]
        if cell and ((is_number(cell) and not numbered) or MISSING.fullmatch(cell) or cell in below):
            signs.add("data")
        elif cell and 2 * sum(map(bool, map(is_number, top))) > len(top):
            signs |= {"name", "name of numbers"}
        elif cell and len(set(below)) <= min(4, len(below) / 2):
            signs.add("name")
    return signs


def _first_row(sheet: Sheet) -> int:
    """Where a table with no header starts: below any lone titles and comments."""
    full = (row for row, n in enumerate(sheet.lengths) if n > 1 and sheet.cells[row, 0][:2] != "# ")
    return next(full, 0)


def _looks_like_names(sheet: Sheet, at: int) -> bool:
    return "name" in (signs := _signs(sheet, at)) and "data" not in signs


def _header(sheet: Sheet, label: str) -> int:
    """The header's row. A first row that cannot be read as data is never said to be data."""
    if sheet.arff:
        return 0
    at = _likeliest_header(sheet, label)
    if (data := _data_at_or_above(sheet, at)) is None:
        return at
    if _looks_like_names(sheet, first := _first_row(sheet)):
        return first
    _refuse_second_header([*sheet.cells[at]], sheet.cells[at + 1 :], sheet.rows[at + 1 :])
    cells = [*filter(None, sheet.cells[data])]
    raise TableError(f"Row {sheet.rows[data]} looks like data: {listing(cells, 4)}.", "names")


def _likeliest_header(sheet: Sheet, label: str) -> int:
    """The first row that is nearly full, unless another is plainly names or only another names the label."""
    counts = np.count_nonzero(sheet.cells[:TOP_ROWS], axis=1)
    if not (counts > 1).any():
        advice = "Separate them by commas, semicolons, tabs, bars or spaces."
        raise TableError(f"None of the first {TOP_ROWS} rows has two or more columns. {advice}")
    usual = max(set(counts[counts > 1]), key=lambda count: (np.sum(counts == count), count))
    at = int(np.argmax(counts == usual if sheet.separator == " " else counts >= usual))
    # Names may be missing, as pandas and R leave row numbers unnamed, and the first examples may have gaps.
    for above in range(at - 1, -1, -1) if at and "data" in _signs(sheet, at) else []:
        signs = _signs(sheet, above)
        nearly_full = counts[above] == usual - 1 and sheet.lengths[above] > 1
        plainly_names = signs == {"name", "name of numbers"} and counts[above] > usual / 2
        if (nearly_full and signs != {"data"}) or (plainly_names and sheet.separator != " "):
            at = above
        if "data" not in signs:
            break
    for later in range(at + 1, min(at + 6, len(counts))):
        if counts[later] >= usual and _signs(sheet, later) == {"name", "name of numbers"}:
            at = at if (sheet.cells[later] == sheet.cells[at]).all() else later
    if label and name_key(label) not in map(name_key, sheet.cells[at]):
        return next((row for row in _rows_naming(sheet, label) if "data" not in _signs(sheet, row)), at)
    return at


def _data_at_or_above(sheet: Sheet, at: int) -> int | None:
    """Neither the header nor a title above it may be a row that could be an example."""
    if at and at + 1 < len(sheet.cells):
        places = np.flatnonzero(sheet.cells[at + 1])
        shape = [bool(is_number(cell)) for cell in sheet.cells[at + 1, places]]
        for row, cells in enumerate(sheet.cells[:at, places]):
            if any(shape) and all(cells) and shape == [bool(is_number(cell)) for cell in cells]:
                return row
    return at if _signs(sheet, at) == {"data"} else None
