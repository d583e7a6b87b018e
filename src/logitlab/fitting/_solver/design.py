"""The design matrix as the solver sees it: read a block of rows at a time, and never copied whole."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array, Integers

# Small enough to stay in the processor's cache between the product Xw and the product Xᵀe.
BLOCK_CELLS = 300_000
# Once columns are standardised, differences smaller than this are put down to rounding.
RESOLUTION = 1e-11


def ones_first(block: NDArray[Any]) -> Array:
    """Return ``with_ones(block)`` without its checks."""
    return np.concatenate([np.ones((len(block), 1)), block], axis=1)


def some_of_each(y: Integers, wanted: Iterable[int]) -> Integers:
    """Return the numbers of ``wanted[k]`` evenly spaced rows of each class k, or all if it has fewer."""
    chosen = []
    for k, count in enumerate(wanted):
        members = np.flatnonzero(y == k)
        chosen.append(members[np.arange(count) * len(members) // count] if count < len(members) else members)
    return np.concatenate(chosen)


class Design(NamedTuple):
    """Features X, shape (N, D), in the units (X − centre) / scale, or as they are if ``centre`` is None."""

    X: NDArray[Any]
    centre: Array | None = None
    scale: Array | float = 1.0
    precision: type = np.float64
    # How far each column was shrunk to hide single precision's errors. Those grow with the value, so a
    # row's size is measured without the shrinking.
    shrunk: Array | float = 1.0

    def take(self, rows: slice | Integers) -> Array:
        """Return some rows, without the column of ones."""
        block: Array = np.asarray(self.X[rows], dtype=self.precision)
        if self.centre is not None:
            block = block - self.centre
            if isinstance(self.scale, np.ndarray):
                block /= self.scale
        return block

    def blocks(self, copies: int = 0) -> Iterator[tuple[slice, Array]]:
        """Yield each block of rows after its slice, small enough that ``copies`` of it fit well inside X."""
        n_rows, n_columns = self.X.shape
        copies += self.centre is not None or self.X.dtype != self.precision
        height = max(min(BLOCK_CELLS // (n_columns + 8), n_rows // (1 + 4 * copies) + 1), 1024)
        for first in range(0, n_rows, height):
            rows = slice(first, first + height)
            yield rows, self.take(rows)

    def in_single_precision(self) -> "Design":
        """Return a copy with seven digits, which takes half the memory and half the time to read."""
        copy = np.empty_like(self.X, dtype=np.float32)
        for rows, block in self.blocks():
            copy[rows] = block
        return Design(copy, precision=np.float32)

    def moments(self, n_rows: int) -> tuple[Array, Array]:
        """Estimate each column's mean and variance from about ``n_rows`` rows."""
        rows = self.take(slice(None, None, len(self.X) // n_rows + 1))
        mean = np.ones(len(rows), rows.dtype) @ rows / len(rows)
        return mean, np.maximum(np.einsum("nj,nj->j", rows, rows) / len(rows) - mean**2, 0)

    def unscale(self, weights: Array) -> Array:
        """Convert weights, shape (..., D + 1), to act on X − centre."""
        if self.centre is None:
            return weights.copy()
        return np.concatenate([weights[..., :1], weights[..., 1:] / self.scale], axis=-1)

    def restore(self, weights: Array) -> Array:
        """Convert weights, shape (..., D + 1), to act on X itself."""
        if self.centre is None:
            return weights
        weights = self.unscale(weights)
        weights[..., 0] -= weights[..., 1:] @ self.centre
        return weights


def centre_if_offset(X: NDArray[Any], single: NDArray[np.bool_]) -> Design:
    """Subtract typical values if some column lies far from 0. That costs time, but saves digits."""
    mean, variance = Design(X).moments(200)
    # Centring a far larger offset would pass its rounding errors off as variation. Leave it to `standardise`.
    offset = (9 * variance < mean**2) & (mean**2 < 1e10 * variance) & ~single
    offset[offset] = ~_was_single(X[:: len(X) // 50 + 1, offset])
    return Design(X, mean * offset) if offset.any() else Design(X)


def _was_single(rows: NDArray[Any]) -> NDArray[np.bool_]:
    """Return which columns were widened from single precision: they use its digits, and no more."""
    with np.errstate(over="ignore"):
        narrow = rows.astype(np.float32)
    uses_last_bits = (narrow.view(np.uint32) % 8 > 0) & (narrow != np.round(narrow))
    return np.asarray((narrow == rows).all(axis=0) & (uses_last_bits.mean(axis=0) > 0.25))


def standardise(X: NDArray[Any], single: NDArray[np.bool_] | None = None) -> Design:
    """Choose units in which every column's ordinary values are near 0, with a spread near 1.

    Lower quartiles take the place of the mean and standard deviation, which one wild value would ruin.
    ``single`` marks the columns that were rounded to single precision.
    """
    single = _was_single(X[:: len(X) // 100 + 1]) | (False if single is None else single)
    rounding = np.where(single, 2 * float(np.finfo(np.float32).eps), 4 * np.finfo(float).eps)
    centre, scale, shrunk = np.zeros(X.shape[1]), np.ones(X.shape[1]), np.ones(X.shape[1])
    for j, column in enumerate(X.T):
        values = column[:: len(X) // 500 + 1].astype(float)
        centre[j] = values[np.argsort(np.abs(values))[len(values) // 4]]
        if (values == centre[j]).all():
            values = column[column != column[0]].astype(float)
        distances = np.sort(np.abs(values[values != centre[j]] - centre[j]))
        spread = distances[len(distances) // 4] if len(distances) else 1.0
        # Shrink a column with a large offset until its rounding error is below RESOLUTION.
        scale[j] = max(spread, (abs(centre[j]) + spread) * (rounding[j] / RESOLUTION))
        shrunk[j] = scale[j] / (abs(centre[j]) + spread) if single[j] else 1.0
    # Dividing by a power of two is exact.
    return Design(X, centre, np.exp2(np.round(np.log2(scale))), shrunk=shrunk)
