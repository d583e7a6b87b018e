"""What the form's controls stand at: the reader's choice where there is one, and otherwise a suggestion."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from logitlab.figures._table_form.opened import Entry, Reading, open_file
from logitlab.figures.own_table import MOST_CLASSES
from logitlab.fitting.categories import finder
from logitlab.tables.columns import Column
from logitlab.tables.decimals import decimal_mark
from logitlab.tables.errors import TableError
from logitlab.tables.files import Sheet
from logitlab.tables.groups import Counts
from logitlab.tables.layout import Table
from logitlab.tables.suggestions import suggest_label

UNGROUPED = "none"  # The answer that rows which look like groups are single examples.
MOST_GROUPS = 10_000  # In a longer table, trying each column as the successes would be slow.


class Choices:
    """``table`` is None if the file cannot be read, and then ``problem`` says why.

    A control's name says which sheet and column it is about, and nothing else, so no control resets another.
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
            self._opened = opened = open_file(data, self.encoding)
            self.sheets = opened.sheets
            self.sheet = int(values.get("sheet", np.argmax([sheet.cells.size for sheet in self.sheets])))
            self.headerless = values.get(self.key("headerless"), opened.lacks_header(self.sheet))
            self.table = opened.table(self.sheet, self.headerless)
        except TableError as error:
            self.problem = error
            return
        self.entries = [
            self._entry(place, reading) for place, reading in enumerate(self._readings(self.table))
        ]
        label = int(values.get(self.key("label"), len(self.entries)))
        self.label = label if label < len(self.entries) else self._likely_label(self.table)
        self._choose_counts()
        self._choose_columns(action)
        self.classes = self._classes()
        self.positive = self._positive()

    def key(self, *parts: object) -> str:
        return " ".join(map(str, [*parts, "of", self.sheet]))

    def numbers(self, column: Column) -> Any:
        """A column's numbers without its gaps, read as the fit would read them."""
        return column.readings[decimal_mark(column, [column, *self.in_use], self.decimal)][~column.gaps]

    @property
    def in_use(self) -> list[Column]:
        """The features, any counts, and the label."""
        return [*self.columns[:-1], *([self.counts.column] if self.counts else []), *self.columns[-1:]]

    @property
    def counts_successes(self) -> bool:
        """Whether the label is a count of successes, and not a class."""
        return self.counts is not None and self.counts.kind != "counts"

    def suspected_counts(self) -> Counts | None:
        """The column that seems to hold counts, until the reader says whether any does."""
        if self.grouping or self.entries[self.label].column is None:
            return None
        return self._opened.suspected_counts(self.columns[-1], *self.columns[:-1])

    def _entry(self, place: int, reading: Reading) -> Entry:
        return self._opened.entry(self.sheet, self.headerless, place, reading)

    def _readings(self, table: Table) -> list[Reading]:
        answers: dict[tuple[int, str], tuple[float, ...]] = {}
        for name, answer in self._values.items():
            match name.split():
                case ["code", place, code, "of", sheet] if int(sheet) == self.sheet:
                    number = int(code) if code.lstrip("-").isdigit() else float(code)
                    answers[int(place), answer] = (*answers.get((int(place), answer), ()), number)
        return [
            Reading(
                literal=bool(self._values.get(self.key("literal", place))),
                missing_codes=answers.get((place, "missing"), ()),
                real_values=answers.get((place, "real"), ()),
            )
            for place in range(len(table.names))
        ]

    def _likely_label(self, table: Table) -> int:
        """In ``dose, exposed, killed`` the sizes of the groups repeat, and so look most like classes."""
        likely = suggest_label(table, MOST_CLASSES)
        sizes = self.entries[likely].column
        if len(table.rows) > MOST_GROUPS or sizes is None or not _could_count(sizes):
            return likely
        columns = {place: entry.column for place, entry in enumerate(self.entries) if entry.column}

        def grouping(place: int) -> Counts | None:
            others = [column for other, column in columns.items() if other != place]
            return self._opened.suspected_counts(columns[place], *others)

        if (own := grouping(likely)) and own.kind != "failures":
            return likely
        whole = [place for place in reversed(columns) if _could_count(columns[place])]
        return next((place for place in whole if grouping(place) == Counts("trials", sizes)), likely)

    def _choose_counts(self) -> None:
        """``groupings`` holds each way in which the rows could be grouped, under the value of its option."""
        whole = [place for place, entry in enumerate(self.entries) if _could_count(entry.column)]
        kinds = ["counts", "trials", "failures"] if self.label in whole else ["counts"]
        self.groupings = {
            f"{kind} {place}": (kind, place) for kind in kinds for place in whole if place != self.label
        }
        chosen = self._values.get(self.key("counts"))
        self.grouping: str = chosen if chosen in (*self.groupings, UNGROUPED) else ""
        kind, counter = self.groupings.get(self.grouping, ("", None))
        self.counter: int | None = counter
        self.counts: Counts | None = None
        if self.counter is None:
            return
        # Counts are often far apart, so one of 99 is not taken for a code.
        for place in [self.counter] if kind == "counts" else [self.counter, self.label]:
            _, column, reading, _ = self.entries[place]
            if column and column.suspected_codes:
                real = (*reading.real_values, *column.suspected_codes)
                self.entries[place] = self._entry(place, reading._replace(real_values=real))
        if column := self.entries[self.counter].column:
            self.counts = Counts(kind, column)

    def _choose_columns(self, action: str) -> None:
        ticked = [
            self._values.get(self.key("use", n), not entry.doubt) for n, entry in enumerate(self.entries)
        ]
        if action in ("all", "none"):
            ticked = [action == "all" and not entry.doubt for entry in self.entries]
        self.used = [
            place for place, tick in enumerate(ticked) if tick and place not in (self.label, self.counter)
        ]
        self.columns = [
            column for place in [*self.used, self.label] if (column := self.entries[place].column)
        ]

    def _classes(self) -> list[Any]:
        """The label's values in order, or none if it cannot be read or has too many."""
        if (column := self.entries[self.label].column) is None:
            return []
        if self.counts_successes:
            return [0, 1]
        try:
            found = set((self.numbers(column) if column.readings else column.words[~column.gaps]).tolist())
        except TableError:
            return []
        whole = bool(column.readings) and not any(value % 1 for value in found)
        return sorted(map(int, found) if whole else found) if len(found) <= MOST_CLASSES else []

    @property
    def positive_key(self) -> str:
        return self.key("successes" if self.counts_successes else "positive", self.label)

    def _positive(self) -> Any:
        """The class chosen, however it is now spelt; or else the later of two; or None, for softmax."""
        chosen = self._values.get(self.positive_key)
        if chosen and (found := finder(self.classes)(chosen)) >= 0:
            return self.classes[found]
        return self.classes[1] if len(self.classes) == 2 else None


def _could_count(column: Column | None) -> bool:
    """Whole numbers from zero up, and not only zeros and ones."""
    readings = [values[~column.gaps] for values in column.readings.values()] if column else []
    return any(values.min() >= 0 and values.max() > 1 and not (values % 1).any() for values in readings)
