"""One file's sheets, tables and columns, each read once however often the form is written."""

from functools import lru_cache
from typing import NamedTuple

from coursekit.display import tell
from logitlab.figures._table_form.markup import worded
from logitlab.tables.columns import Column
from logitlab.tables.errors import TableError
from logitlab.tables.files import read_sheets
from logitlab.tables.groups import Counts, suspected_counts
from logitlab.tables.layout import Table, find_table, lacks_header
from logitlab.tables.suggestions import require_useful


class Reading(NamedTuple):
    """What the reader has said of one column."""

    literal: bool = False
    missing_codes: tuple[float, ...] = ()
    real_values: tuple[float, ...] = ()


class Entry(NamedTuple):
    """How one column was read. With a ``doubt``, it starts unticked."""

    name: str
    column: Column | None
    reading: Reading
    doubt: str


class _Opened:
    def __init__(self, data: bytes, encoding: str | None) -> None:
        self.sheets = read_sheets(data, "", encoding, tell)
        if not self.sheets:
            raise TableError("The workbook has no visible sheet of cells.")
        self.lacks_header = lru_cache(maxsize=None)(lambda sheet: lacks_header(self.sheets[sheet]))
        self.table = lru_cache(maxsize=2)(self._table)
        self.entry = lru_cache(maxsize=None)(self._entry)
        self.suspected_counts = lru_cache(maxsize=1)(self._suspected_counts)

    def _table(self, sheet: int, headerless: bool) -> Table:
        return find_table(self.sheets[sheet], names=[] if headerless else None)

    def _entry(self, sheet: int, headerless: bool, place: int, reading: Reading) -> Entry:
        table = self.table(sheet, headerless)
        name, column = table.names[place], None
        tell(f"Checking column {place + 1} of {len(table.names)}…")
        try:
            column = Column(table, table.find(name), drop=True, **reading._asdict())
            require_useful(column, headerless)
        except TableError as error:
            return Entry(name, column, reading, worded(error))
        return Entry(name, column, reading, "")

    @staticmethod
    def _suspected_counts(label: Column, *columns: Column) -> Counts | None:
        return suspected_counts(label, list(columns))


open_file = lru_cache(maxsize=1)(_Opened)
