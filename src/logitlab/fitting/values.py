"""What counts as a number, as a missing value and as the same rows. Every input check is built on these."""

import math
import struct
from contextlib import suppress
from itertools import chain, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array

REAL = "biuf"  # NumPy's kinds of Boolean, integer and floating-point array.
MOST_EXAMPLES = 10**12


def is_pandas(value: Any) -> bool:
    return hasattr(value, "iloc")


def row_name(source: Any, position: int | np.integer[Any]) -> str:
    label = source.index[position] if is_pandas(source) else position
    return f"row {position} (counting from 0{'' if str(label) == str(position) else f'; index {label}'})"


def is_missing(cell: Any) -> bool:
    return cell is None or str(cell).strip() in ("", "nan", "NaN", "<NA>", "NaT")


def as_number(cell: Any) -> float | None:
    """Return a cell's number, NaN if it is missing, or None if it is something else."""
    if is_missing(cell):
        return math.nan
    # Python would read "18_24" as 1824, and the word "Infinity" as a number.
    if isinstance(cell, bytes) or (isinstance(cell, str) and ("_" in cell or cell.strip().isalpha())):
        return None
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return None


def as_array(values: Any, name: str) -> NDArray[Any]:
    """Return ``np.asarray(values)``, except that missing cells stay missing."""
    if type(values) is np.ndarray:
        return values
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Convert it with .toarray().")
    if isinstance(values, np.ndarray) and np.any(hidden := getattr(values, "mask", False)):
        return np.where(hidden, np.array(None), np.asarray(values))
    try:
        array = _from_list(values) if isinstance(values, list | tuple) else np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} do not all have the same length.") from None
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def _from_list(values: list[Any] | tuple[Any, ...]) -> NDArray[Any]:
    """Keep text as objects. NumPy's own arrays of text give every cell the room of the longest."""
    types = set(map(type, values))
    if types and all(issubclass(kind, list | tuple) for kind in types):
        [width] = set(map(len, values))  # Rows of several lengths raise ValueError.
        if width and isinstance(values[0][0], float):
            with suppress(struct.error):  # This refuses text, and is quicker than looking for it.
                packed = bytearray().join(starmap(struct.Struct(f"{width}d").pack, values))
                return np.frombuffer(packed).reshape(-1, width)
        types = set(map(type, chain.from_iterable(values)))
    return np.asarray(values, dtype=object if any(issubclass(kind, str | bytes) for kind in types) else None)


def as_numbers(values: Any, name: str, advice: str = "") -> NDArray[Any]:
    """Return real numbers of any shape, with NaN where one is missing. An array of them is not copied."""
    cells = as_array(values, name)
    if cells.dtype.kind in REAL:
        return cells
    if cells.dtype.kind in "mM" or getattr(getattr(values, "dtype", None), "kind", "") == "M":
        raise ValueError(
            f"{name} holds dates or times. Convert them to numbers, such as days since the first."
        )
    numbers = [as_number(cell) for cell in cells.ravel().tolist()]
    if None in numbers:
        position = numbers.index(None)
        place = f" in {row_name(values, position * len(cells) // cells.size)}" if cells.ndim else ""
        raise ValueError(f"{name} has {cells.item(position)!r}{place}, which is not a real number.{advice}")
    return np.array(numbers, dtype=float).reshape(cells.shape)


def as_floats(values: Any, name: str) -> Array:
    """Return ``as_numbers`` in double precision."""
    return np.asarray(as_numbers(values, name), dtype=float)


def as_column(values: Any, name: str) -> NDArray[Any]:
    """Return a value for each row, none missing. It is flat, so comparing two cannot broadcast to N × N."""
    cells = as_array(values, name)
    if cells.ndim == 0 or cells.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} needs one value per example, but its shape is {cells.shape}.")
    cells = cells.ravel()
    if cells.dtype.kind in "biu" or (cells.dtype.kind == "f" and not np.count_nonzero(np.isnan(cells))):
        return cells
    items = cells.tolist()
    try:
        incomplete = any(map(is_missing, set(items)))
    except TypeError:
        raise ValueError(f"{name} needs one value per example, but it holds several in a row.") from None
    if incomplete:
        row = row_name(values, next(n for n, cell in enumerate(items) if is_missing(cell)))
        what = "label" if name == "y" else "value or NaN" if cells.dtype.kind == "f" else "value"
        raise ValueError(f"{name} has a missing {what} in {row}. Fill in or drop such rows.")
    return cells


def whole_counts(counts: Any) -> Array:
    values = as_floats(as_column(counts, "counts"), "counts")
    if len(wrong := np.flatnonzero((values < 0) | (values != np.round(values)))):
        raise ValueError(
            f"counts has {values[wrong[0]]:g} in {row_name(counts, wrong[0])}. Each count is the number of "
            "examples that a row stands for, so it must be a whole number, zero or more."
        )
    if values.sum() > MOST_EXAMPLES:
        raise ValueError(f"counts add up to {values.sum():g}, and the limit is {MOST_EXAMPLES:g}.")
    return values.copy()


def require_same_rows(*inputs: tuple[str, Any, int]) -> None:
    """Check that inputs, each given as (name, the caller's object, its length), describe the same rows."""
    first, _, n_rows = inputs[0]
    indexed = None
    for name, source, length in inputs:
        if length != n_rows:
            unit = "rows" if first == "X" else "values"
            raise ValueError(f"{first} has {n_rows:,} {unit} but {name} has {length:,}. They must match.")
        if not is_pandas(source):
            continue
        if indexed is None:
            indexed = name, source.index
        elif not source.index.equals(indexed[1]):
            raise ValueError(
                f"{indexed[0]} and {name} have different pandas indexes, so their rows may not match. Use "
                f"{name}.loc[{indexed[0]}.index] to match them by index, or {name}.to_numpy() to match them "
                "by position."
            )
