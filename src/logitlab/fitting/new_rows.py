"""What a fit remembers of its columns, and how it finds them again in new rows."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.categories import ANY_OTHER, known_codes, unseen
from logitlab.fitting.errors import listing
from logitlab.fitting.records import UNTOLD, decode, indicators, noted_in
from logitlab.fitting.table import Table, as_table, require_distinct, require_finite, stacked
from logitlab.fitting.text import clean
from logitlab.fitting.values import as_array, as_number, as_numbers, is_pandas, row_name


class Repeat(NamedTuple):
    """An indicator that was left out, because in every fitted row it is this sum of others."""

    mark: str
    intercept: float
    weights: Mapping[str, float]

    def made_from(self, features: Mapping[str, Any]) -> Any:
        return self.intercept + sum(weight * features[mark] for mark, weight in self.weights.items())


class Encoding(NamedTuple):
    """How a table became features.

    Attributes
    ----------
    columns
        The names of the features.
    given
        The names of the table's own columns.
    named
        Whether the caller chose those names.
    categories
        For each column of categories, those that occur, as text, the reference first.
    written
        The categories for which the indicators were made, which may be more.
    repeats
        The indicators that were left out for repeating others.
    """

    columns: tuple[str, ...]
    given: tuple[str, ...]
    named: bool
    categories: Mapping[str, tuple[str, ...]]
    written: Mapping[str, tuple[str, ...]]
    repeats: tuple[Repeat, ...] = ()

    def marks(self) -> dict[str, tuple[str, str]]:
        """Return the column and category of each indicator, whether or not it is still a feature."""
        return {
            mark: (name, kind)
            for name, kinds in self.written.items()
            for mark, kind in zip(indicators(name, kinds), kinds[1:], strict=True)
        }

    def sources(self) -> dict[str, str]:
        """Return the name of the raw column that each feature comes from."""
        marks = self.marks()
        return {column: marks[column][0] if column in marks else column for column in self.columns}

    def sources_of(self, repeat: Repeat) -> list[str]:
        """Return the raw column of an indicator that was left out, and then those that it repeats."""
        marks = self.marks()
        return [*dict.fromkeys(marks[mark][0] for mark in [repeat.mark, *repeat.weights])]

    def apply(self, X: Any) -> NDArray[Any]:
        """Return the features of new rows, shape (N, D). Categories may come raw or as indicators."""
        table = self._named_table(X)
        values = table.numbers()
        if values is None or table.names != self.columns or self.categories:
            values = stacked(self._features(table), table.n_rows)
        require_finite(values, self.columns, table.source)
        return values

    def _named_table(self, X: Any) -> Table:
        """Match columns by name if both sides have names, and otherwise by position."""
        if is_pandas(X) and X.ndim == 1 and self._is_one_row(X):
            X = X.to_frame().T
        table = as_table(X, one_row=len(self.given) > 1)
        if self.named and table.names is not None:
            return table
        readings = [self.given, self.columns, tuple(dict.fromkeys(self.sources().values()))]
        kinds = (kind for kinds in self.categories.values() for kind in kinds)
        if table.numbers() is not None and all(as_number(kind) is None for kind in kinds):
            readings.insert(0, self.columns)  # Numbers cannot be these categories, so they are indicators.
        for names in readings:
            if len(names) == len(table.columns):
                return table._replace(names=names)
        raise ValueError(f"The fit uses {len(self.given)} columns, but X has {len(table.columns)}.")

    def _is_one_row(self, series: Any) -> bool:
        if len(self.given) > 1:
            return str(series.name) not in self.categories
        return self.named and (list(map(str, series.index)) == [*self.given] or self.given[0] in series.index)

    def _features(self, table: Table) -> list[NDArray[Any]]:
        sources = self.sources()
        wanted = {*sources, *self.marks(), *self.categories}
        lacking = wanted.difference(table.names or ())  # read_table cleans the names of columns too.
        names = [
            name if name in wanted or clean(name) not in lacking else clean(name)
            for name in table.names or ()
        ]
        require_distinct([name for name in names if name in wanted])
        found = dict(zip(names, table.columns, strict=True))
        raw = {
            name: cells for name in self.categories if (cells := self._raw(name, found, table)) is not None
        }
        for name, cells in raw.items():
            kinds, written = self.categories[name], self.written[name]
            codes = known_codes(cells, name, kinds)
            for mark, kind in zip(indicators(name, written), written[1:], strict=True):
                found[mark] = codes == (kinds.index(kind) if kind in kinds else -1)
        if missing := [*dict.fromkeys(sources[column] for column in self.columns if column not in found)]:
            raise ValueError(
                f"X lacks {listing(missing, None)}, which the fit uses. It has {listing(names)}."
            )
        features = {column: as_numbers(found[column], f"Column {column!r}") for column in self.columns}
        for repeat in (repeat for repeat in self.repeats if repeat.mark in found):
            gaps = as_numbers(found[repeat.mark], f"Column {repeat.mark!r}") - repeat.made_from(features)
            if len(strangers := np.flatnonzero(np.abs(gaps) > 1e-6)):
                raise self._unidentified(repeat, raw, table, int(strangers[0]))
        return list(features.values())

    def _raw(self, name: str, found: Mapping[str, Any], table: Table) -> Any:
        """Return the new rows' categories in one column, or None if they come as bare indicators."""
        if name in found:
            return found[name]
        kinds, noted = self.categories[name], noted_in(table).get(name)
        marked = {other.removeprefix(f"{name}="): other for other in found if other.startswith(f"{name}=")}
        for kind, mark in marked.items():
            if kind in (noted or ())[1:] or (mark in self.columns and kind not in self.written[name]):
                continue
            if len(rows := np.flatnonzero(as_numbers(found[mark], f"Column {mark!r}"))):
                if kind not in kinds:
                    raise unseen(name, kind, row_name(table.source, rows[0]), kinds)
                noted = None  # The record knows nothing of this indicator.
        # Another file has other categories, and perhaps another reference.
        written = noted or self.written[name]
        if not noted and set(marked) != set(written[1:]):
            return None
        codes = decode(found, name, written, table.n_rows, table.source)
        if codes is None or UNTOLD in codes or (kinds[0] == ANY_OTHER and set(written[1:]) - set(marked)):
            return None
        return np.array(written, dtype=object)[codes]

    def _unidentified(self, repeat: Repeat, raw: Mapping[str, Any], table: Table, row: int) -> ValueError:
        names = self.sources_of(repeat)
        cells = [f"{name!r} is {listing([as_array(raw[name], name)[row]])}" for name in names if name in raw]
        where = f", where {' and '.join(cells)}" if cells else ""
        return ValueError(
            f"The fit cannot predict {row_name(table.source, row)}{where}. "
            f"It never saw that combination of {listing(names, None)}: in all its rows {repeat.mark!r} "
            f"followed from {listing(list(repeat.weights))}, so their effects cannot be told apart."
        )
