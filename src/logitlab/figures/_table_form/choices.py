"""What the form's controls stand at: the reader's choice where there is one, and otherwise a suggestion."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from coursekit.display import tell
from logitlab.figures._table_form.markup import worded
from logitlab.figures.own_table import MOST_CLASSES
from logitlab.tables.columns import Column
from logitlab.tables.decimals import decimal_mark
from logitlab.tables.errors import TableError
from logitlab.tables.files import Sheet, read_sheets
from logitlab.tables.layout import Table, find_table, lacks_header
from logitlab.tables.suggestions import require_useful, suggest_label


class Entry(NamedTuple):
    """How one column was read. With a ``doubt``, it starts unticked."""

    name: str
    column: Column | None
    literal: bool
    doubt: str


class _Opened:
    """One file's sheets, tables and columns, each read once however often the form is written."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        self.sheets = read_sheets(data, "", encoding, lambda rows: tell(f"Reading row {rows:,}…"))
        if not self.sheets:
            raise TableError("The workbook has no visible sheet of cells.")
        self.lacks_header = lru_cache(maxsize=None)(lambda sheet: lacks_header(self.sheets[sheet]))
        self.table = lru_cache(maxsize=2)(self._table)
        self.entry = lru_cache(maxsize=None)(self._entry)

    def _table(self, sheet: int, headerless: bool) -> Table:
        return find_table(self.sheets[sheet], names=[] if headerless else None)

    def _entry(self, sheet: int, headerless: bool, place: int, literal: bool) -> Entry:
        table = self.table(sheet, headerless)
        name, column = table.names[place], None
        tell(f"Checking column {place + 1} of {len(table.names)}…")
        try:
            column = Column(table, table.find(name), literal, drop=True)
            require_useful(column, headerless)
        except TableError as error:
            return Entry(name, column, literal, worded(error))
        return Entry(name, column, literal, "")


_open = lru_cache(maxsize=1)(_Opened)


class Choices:
    """``table`` is None if the file cannot be read, and then ``problem`` says why.

    A control's name includes the choices that it depends on, so a change in those puts it back.
    """

    def __init__(self, name: str, data: bytes, values: Mapping[str, Any], action: str) -> None:
        self.name, self.data, self._values = name, data, values
        self.encoding: str | None = values.get("encoding") or None
        self.decimal: str | None = values.get("decimal") or None
        self.l2 = 1.0 if action == "penalise" else float(values.get("penalty") or 0)
        self.sheets: list[Sheet] = []
        self.table: Table | None = None
        self.problem: TableError | None = None
        self.sheet, self.headerless = 0, False
        try:
            opened = _open(data, self.encoding)
            self.sheets = opened.sheets
            self.sheet = int(values.get("sheet", np.argmax([sheet.cells.size for sheet in self.sheets])))
            self.headerless = values.get(f"headerless {self.sheet}", opened.lacks_header(self.sheet))
            self.table = opened.table(self.sheet, self.headerless)
        except TableError as error:
            self.problem = error
            return
        places = range(len(self.table.names))
        literal = [bool(values.get(self.key("literal", place))) for place in places]
        self.entries = [opened.entry(self.sheet, self.headerless, place, literal[place]) for place in places]
        self.label = int(values.get(self.key("label")) or suggest_label(self.table, MOST_CLASSES))
        ticked = [values.get(self.use_key(place), not self.entries[place].doubt) for place in places]
        if action in ("all", "none"):
            ticked = [action == "all" and not entry.doubt for entry in self.entries]
        self.used = [place for place in places if ticked[place] and place != self.label]
        self.columns = [
            column for place in [*self.used, self.label] if (column := self.entries[place].column)
        ]
        self.classes = self._classes()
        chosen = values.get(self.positive_key, "1" if len(self.classes) == 2 else "")
        self.positive = self.classes[int(chosen)] if chosen and int(chosen) < len(self.classes) else None

    def key(self, *parts: object) -> str:
        return " ".join(map(str, [*parts, "of", self.sheet, self.headerless]))

    def use_key(self, place: int) -> str:
        return self.key("use", place, self.entries[place].literal)

    @property
    def positive_key(self) -> str:
        return self.key("positive", self.label, self.entries[self.label].literal, self.encoding)

    def numbers(self, column: Column) -> Any:
        """A column's numbers without its gaps, read as the fit would read them."""
        return column.readings[decimal_mark(column, [column, *self.columns], self.decimal)][~column.gaps]

    def _classes(self) -> list[Any]:
        """The label's values in order, or none if it cannot be read or has too many."""
        if (column := self.entries[self.label].column) is None:
            return []
        try:
            found = set((self.numbers(column) if column.readings else column.words[~column.gaps]).tolist())
        except TableError:
            return []
        whole = bool(column.readings) and not any(value % 1 for value in found)
        return sorted(map(int, found) if whole else found) if len(found) <= MOST_CLASSES else []
