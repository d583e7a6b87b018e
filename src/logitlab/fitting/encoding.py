"""From a table's numbers and categories to features.

A column of K categories becomes K − 1 indicators, named like ``soil=sand``. The first category, the
reference, has none: with it they would add up to the intercept's column of ones.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.categories import ANY_OTHER, is_words, learn_categories
from logitlab.fitting.new_rows import Encoding
from logitlab.fitting.records import UNTOLD, Kinds, decode, indicators, noted_in
from logitlab.fitting.table import Table, as_table, default_names, require_distinct, require_finite, stacked
from logitlab.fitting.values import as_numbers, is_pandas

IF_CATEGORIES = ' Correct it or, if the values are categories, give the column the pandas type "category".'


class Features(NamedTuple):
    """An encoded table, which ``fit`` takes as X. Never write to ``values``: it may be the caller's."""

    values: NDArray[Any]
    encoding: Encoding
    single: NDArray[np.bool_]  # Which columns came in single precision, and so carry its rounding errors.
    source: Any = None

    def require_finite(self) -> None:
        require_finite(self.values, self.encoding.columns, self.source)

    def as_table(self) -> Table:
        return Table(
            self.encoding.columns, self.values.T, len(self.values), self.source, self.encoding.written
        )

    def without(self, marks: Collection[str]) -> "Features":
        """Return the same rows with some features left out."""
        kept = [j for j, column in enumerate(self.encoding.columns) if column not in marks]
        if len(kept) == len(self.encoding.columns):
            return self
        encoding = self.encoding._replace(columns=tuple(self.encoding.columns[j] for j in kept))
        return Features(self.values[:, kept], encoding, self.single[kept], self.source)

    def to_pandas(self) -> Any:
        """Return a DataFrame that remembers its categories, so that a fit to it can predict raw rows."""
        import pandas as pd

        frame = pd.DataFrame(self.values, columns=list(self.encoding.columns), dtype=float)
        columns = dict(zip(self.encoding.columns, self.values.T, strict=True))
        frame.attrs["categories"] = {name: Kinds(kinds) for name, kinds in self.encoding.written.items()}
        for name, kinds in frame.attrs["categories"].items():
            if len(kinds) > 2 and (codes := decode(columns, name, kinds, len(frame))) is not None:
                kinds.codes = codes
        return frame


def encode(
    X: Any,
    categorical: Collection[str] = (),
    columns: Sequence[str] | None = None,
    used: NDArray[np.bool_] | None = None,
) -> Features:
    """Learn a table's encoding, and apply it. Missing numbers are left for ``require_finite`` to find.

    ``categorical`` names columns that are categories whatever they look like. ``columns`` names the columns
    of an X that has no names, and ``used`` marks the rows whose categories count.
    """
    if isinstance(X, Features):
        seen, written = _recorded_categories(X.as_table(), used)
        return X._replace(encoding=X.encoding._replace(categories=seen, written=written))
    table = as_table(X)
    own = table.names if columns is None else tuple(map(str, columns))
    if table.names not in (None, own) and not (is_pandas(X) and X.ndim == 1):
        raise ValueError("X already has column names. Leave out `columns`, or select them with X[columns].")
    given = default_names(len(table.columns)) if own is None else own
    if len(given) != len(table.columns):
        raise ValueError(f"There are {len(given)} column names for the {len(table.columns)} columns of X.")
    require_distinct(given)
    categories, written = _recorded_categories(table, used)
    if (values := table.numbers()) is not None and not categorical:
        single = np.full(len(given), values.dtype == np.float32)
        return Features(
            values, Encoding(given, given, own is not None, categories, written), single, table.source
        )

    names: list[str] = []
    features: list[NDArray[Any]] = []
    for name, column in zip(given, table.columns, strict=True):
        declared = name in categorical or column.dtype.name == "category"
        if declared or is_words(column):
            categories[name], codes = learn_categories(column, name, declared, used)
            written[name] = categories[name]
            names += indicators(name, categories[name])
            features += [codes == k for k in range(1, len(categories[name]))]
        else:
            names.append(name)
            features.append(as_numbers(column, f"Column {name!r}", IF_CATEGORIES))
    require_distinct([*names, *categories])
    single = np.array([feature.dtype == np.float32 for feature in features], dtype=bool)
    encoding = Encoding(tuple(names), given, own is not None, categories, written)
    return Features(stacked(features, table.n_rows), encoding, single, table.source)


def _recorded_categories(
    table: Table, used: NDArray[np.bool_] | None
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """Return the categories that occur and those that were written, for each column still in indicators."""
    record = noted_in(table)
    found = dict(zip(table.names or (), table.columns, strict=False)) if record else {}
    categories, written = {}, {}
    for name, kinds in record.items():
        if (codes := decode(found, name, kinds, table.n_rows, table.source)) is None or not len(codes):
            continue
        if used is not None and len(used) == len(codes) and used.any():
            codes = codes[used]
        untold, *tallies = np.bincount(codes - UNTOLD, minlength=len(kinds) + 1).tolist()
        seen = [ANY_OTHER] * bool(untold) + [
            kind for kind, tally in zip(kinds, tallies, strict=True) if tally
        ]
        # A category whose indicator was dropped shares the reference's weights, so it may take its place.
        seen.sort(key=lambda kind: f"{name}={kind}" in found)
        categories[name], written[name] = tuple(seen), tuple(kinds)
    return categories, written
