"""Whether one fit is a special case of another, as a likelihood-ratio test requires."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting._solver.design import ones_first, standardise
from logitlab.fitting.errors import listing
from logitlab.fitting.results import Fit
from logitlab.fitting.rows import sample_size


def require_nested(smaller: Fit, larger: Fit) -> None:
    """Raise ``ValueError`` unless the larger fit has all the rows and freedom of the smaller, and more."""
    if smaller.l2 or larger.l2:
        raise ValueError("The likelihood-ratio test does not apply to penalised fits. Fit both with l2=0.")
    if (smaller.link == "probit") != (larger.link == "probit"):
        raise ValueError(f"A {smaller.link} fit is not nested in a {larger.link} fit. Use one link for both.")
    inner, outer = smaller._origin.rows, larger._origin.rows
    if (len(inner.X), inner.checksum) != (len(outer.X), outer.checksum):
        raise ValueError(
            "The two fits must use the same rows, in the same order, with the same labels and counts."
        )
    if len(larger.columns) <= len(smaller.columns):
        raise ValueError("The second fit must have more columns than the first. Give the smaller fit first.")
    tables = inner.X, outer.X
    if not (inner.is_unchanged() and outer.is_unchanged()):
        tables = inner.some(sample_size(inner.X)), outer.some(sample_size(inner.X))
        if (tables[0] == tables[0][0]).all(axis=0).any():  # The sample missed a rare value.
            raise ValueError(
                "X has been changed since it was fitted, so the fits cannot be compared. Fit again."
            )
    sources = smaller._origin.encoding.sources()
    outside = [*dict.fromkeys(sources[smaller.columns[j]] for j in _columns_outside(*tables))]
    if outside or larger.log_likelihood < smaller.log_likelihood - 5e-6:
        raise ValueError(
            f"The fits are not nested: the larger cannot reproduce {listing(outside, None) or 'the smaller'}."
        )


def _columns_outside(inner: NDArray[Any], outer: NDArray[Any]) -> list[int]:
    """Return the columns of ``inner`` that are not, on every row, linear combinations of ``outer``'s."""
    # Most are simply shared, which needs no least squares.
    doubtful = [
        j
        for j, column in enumerate(inner.T)
        if not any(np.array_equal(column, outer[:, k]) for k in np.flatnonzero(outer[0] == column[0]))
    ]
    if not doubtful:
        return []
    targets, basis = (standardise(X).take(slice(None)) for X in (inner[:, doubtful], outer))
    basis = ones_first(basis)
    sizes = np.abs(basis).max(axis=1, keepdims=True)  # Otherwise one wild row would hide all the others.
    targets, basis = (
        table / np.abs(table).max(axis=0, initial=1e-300) for table in (targets / sizes, basis / sizes)
    )
    misses = np.abs(targets - basis @ np.linalg.lstsq(basis, targets, rcond=None)[0]).max(axis=0)
    return [j for j, miss in zip(doubtful, misses, strict=True) if miss > 1e-4]
