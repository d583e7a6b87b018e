"""The checks of ``fit``, as one short call each for the functions that the lessons teach."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array
from logitlab.fitting.labels import require_one_coding, zeros_and_ones
from logitlab.fitting.table import as_table, default_names, require_finite
from logitlab.fitting.values import REAL, as_column, as_floats, require_same_rows, row_name, whole_counts


def features(X: Any) -> NDArray[Any]:
    """Return X as an (N, D) array of finite numbers."""
    # Figures call this thousands of times, so the usual case comes first.
    if type(X) is np.ndarray and X.ndim == 2 and X.dtype.kind in REAL:
        require_finite(X, None, None)
        return X
    table = as_table(X)
    if (values := table.numbers()) is None:
        names = table.names or default_names(len(table.columns))
        columns = [
            as_floats(cells, f"Column {name!r}") for name, cells in zip(names, table.columns, strict=True)
        ]
        if any(cells.dtype.name == "category" for cells in table.columns):
            raise ValueError("X holds categories, but this function takes only numbers. fit takes both.")
        values = np.reshape(columns, (len(columns), table.n_rows)).T
    require_finite(values, table.names, table.source)
    return values


def class_numbers(y: Any, n_classes: int = 2) -> Array:
    """Return y, shape (N,), which must hold only the numbers 0 to ``n_classes`` − 1."""
    labels = as_column(y, "y")
    if labels.dtype.kind == "O" and all(isinstance(label, Real | np.bool_) for label in labels):
        labels = labels.astype(float)
    known = labels == 0
    for k in range(1, n_classes):
        known |= labels == k
    if np.count_nonzero(known) < len(known):
        allowed, position = "0 and 1" if n_classes == 2 else f"0 to {n_classes - 1}", int(known.argmin())
        raise ValueError(
            f"y must hold only {allowed} here, but has {labels.item(position)!r} in {row_name(y, position)}. "
            "fit and fit_softmax accept any labels."
        )
    return labels.astype(float)


def same_rows(X: Any, y: Any, design: Array, labels: Array) -> None:
    """Check that X and y, from which the design and labels were made, describe the same examples."""
    require_same_rows(("X", X, len(design)), ("y", y, len(labels)))
    if not len(labels):
        raise ValueError("X and y have no rows.")


def weights(w: Any, design: Array, ndim: int | None = None, name: str = "w") -> Array:
    """Return weights whose last axis fits the design, with ``ndim`` axes in all if that is given.

    NaN is let through, since a climb that diverges makes it, and it gives NaN and not a wrong number.
    """
    values, width = as_floats(w, name), design.shape[1]
    if values.shape[-1:] != (width,) or ndim not in (None, values.ndim):
        wanted = f"(K, {width})" if ndim == 2 else f"({width},)"
        raise ValueError(
            f"{name} has shape {values.shape}, but needs {wanted}: the intercept, then a weight for each "
            "column of X. X has no column of ones."
        )
    return values


def start(w: Any, design: Array) -> Array:
    """Return the first weights of a climb, which are zero unless given."""
    if w is None:
        return np.zeros(design.shape[1])
    if not np.isfinite(w := weights(w, design, ndim=1, name="start")).all():
        raise ValueError("start has a missing or infinite value.")
    return w


def whole_number(value: Any, name: str, least: int = 0) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def finite_number(value: Any, name: str) -> float:
    number = as_floats(value, name)
    if number.ndim or not np.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return float(number)


def level(value: Any) -> float:
    """Return a confidence level."""
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {value!r}.")
    return float(value)


def probabilities(p: Any, name: str = "p") -> Array:
    """Return probabilities of any shape."""
    values = as_floats(p, name)
    if not (good := (values >= 0) & (values <= 1)).all():
        raise ValueError(
            f"{name} must lie between 0 and 1, but holds {values[~good][0]:g}. "
            "Leave out missing values, and apply sigmoid to activations first."
        )
    return values


def scored_examples(
    y: Any, scores: Any, name: str, positive: Any, counts: Any
) -> tuple[NDArray[np.int64], Array, Array]:
    """Return two classes as 0 and 1, a number for each row, and how many examples it stands for, never 0."""
    labels, values = _paired(y, scores, name)
    sizes = np.ones(len(labels)) if counts is None else whole_counts(counts)
    require_same_rows(("y", y, len(labels)), ("counts", counts, len(sizes)))
    if not (used := sizes > 0).any():
        raise ValueError("Every count is 0, so there are no examples.")
    return zeros_and_ones(labels, positive)[used], as_floats(values, name)[used], sizes[used]


def labels_and_predictions(y: Any, predicted: Any, positive: Any) -> tuple[NDArray[Any], NDArray[Any], Any]:
    """Return both in one coding, with ``positive`` in that coding. True means class 1, if it is no label."""
    labels, said = _paired(y, predicted, "predicted")
    if _is_boolean(said) and not _is_boolean(labels):
        return zeros_and_ones(labels, positive), said.astype(np.int64), 1
    require_one_coding(labels, said)
    return labels, said, positive


def _is_boolean(values: NDArray[Any]) -> bool:
    return values.dtype == bool or (values.dtype == object and set(map(type, values)) <= {bool, np.bool_})


def _paired(y: Any, other: Any, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
    labels, values = as_column(y, "y"), as_column(other, name)
    require_same_rows(("y", y, len(labels)), (name, other, len(values)))
    if not len(labels):
        raise ValueError("y needs one value per example, but it is empty.")
    return labels, values
