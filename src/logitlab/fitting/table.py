"""One view of features in all the forms that they come in: arrays, lists, mappings and pandas objects."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.errors import listing
from logitlab.fitting.values import REAL, as_array, is_pandas, require_same_rows, row_name


class Table(NamedTuple):
    """Columns of cells, not yet checked."""

    names: tuple[str, ...] | None
    columns: Any  # A list of columns, or a 2-D array with a row for each column.
    n_rows: int
    source: Any  # What gives the rows their pandas index, if they have one.
    record: Mapping[str, Sequence[str]] | None = None  # The categories behind its indicators, if known.

    def numbers(self) -> NDArray[Any] | None:
        """Return the (N, D) array, uncopied, if the table is already one block of numbers."""
        is_block = isinstance(self.columns, np.ndarray) and self.columns.dtype.kind in REAL
        return self.columns.T if is_block else None


def as_table(X: Any, one_row: bool = False) -> Table:
    """Find the columns of X. A flat X with no name is one column, unless it is said to be ``one_row``."""
    if isinstance(X, tuple) and hasattr(X, "as_table"):  # Features
        return cast(Table, X.as_table())
    if isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
        X = {name: [row.get(name) for row in X] for name in dict.fromkeys(key for row in X for key in row)}
    if isinstance(X, Mapping):
        return _from_mapping(X)
    names = tuple(map(str, X.columns)) if hasattr(X, "columns") else None
    if is_pandas(X) and X.ndim == 1:
        names = None if X.name is None else (str(X.name),)
        return Table(names, [X], len(X), X)
    if is_pandas(X) and X.ndim == 2:
        types = set(X.dtypes.tolist())
        if not all(isinstance(kind, np.dtype) and kind.kind in REAL for kind in types) or (
            len(types) > 1 and np.dtype(np.float32) in types
        ):
            return Table(names, [column for _, column in X.items()], len(X), X)
        return Table(names, X.to_numpy(dtype=None if len(types) == 1 else float).T, len(X), X)
    cells = as_array(X, "X")
    if cells.ndim > 2 or (cells.ndim == 0 and cells.dtype.kind not in REAL and not isinstance(X, str)):
        raise ValueError(
            f"X must be a table with one row for each example, "
            f"not a {type(X).__name__} of shape {cells.shape}."
        )
    if cells.ndim < 2:
        cells = cells.reshape((1, -1) if one_row else (-1, 1))
    return Table(names, cells.T, len(cells), None)


def _from_mapping(X: Mapping[Any, Any]) -> Table:
    """Each value is a column, or a single cell that holds for every row."""
    if not X:
        raise ValueError("X has no columns, so its number of rows is unknown. Use np.empty((len(y), 0)).")
    columns, lengths = [], []
    for name, values in X.items():
        cells = values if hasattr(values, "dtype") else as_array(values, f"column {name!r}")
        if cells.ndim > 1:
            raise ValueError(f"Column {name!r} needs one value per example, but its shape is {cells.shape}.")
        columns.append(cells)
        if cells.ndim:
            lengths.append((f"X[{name!r}]", cells, len(cells)))
    if lengths:
        require_same_rows(*lengths)
    n_rows = lengths[0][2] if lengths else 1
    columns = [cells if cells.ndim else np.repeat(cells, n_rows) for cells in columns]
    return Table(tuple(map(str, X)), columns, n_rows, next(filter(is_pandas, columns), None))


def stacked(features: list[NDArray[Any]], n_rows: int) -> NDArray[Any]:
    return np.array(features, dtype=float).reshape(len(features), n_rows).T


def default_names(count: int) -> tuple[str, ...]:
    return tuple([f"x{j + 1}" for j in range(count)])


def require_distinct(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise ValueError(
            f"More than one column is called {listing(repeated, None)}. Rename or drop the repeats."
        )


def require_finite(values: NDArray[Any], names: Sequence[str] | None, source: Any) -> None:
    """Name the first cell of an (N, D) array that is missing or infinite."""
    if np.count_nonzero(good := np.isfinite(values)) < good.size:
        position, j = divmod(int(good.argmin()), values.shape[1])
        name = (names or default_names(values.shape[1]))[j]
        what = "a missing value" if np.isnan(values[position, j]) else "an infinite value"
        raise ValueError(
            f"Column {name!r} has {what} in {row_name(source, position)}. "
            f"Fill in or drop such rows; X has {(~good).any(axis=1).sum():,}."
        )
