"""Many weights against many rows, without a number for every pair at once."""

from collections.abc import Callable

import numpy as np

from logitlab.arrays import Array

MOST_PAIRS = 100_000


def in_batches(function: Callable[[Array], Array], weights: Array, n_rows: int) -> Array:
    """Return ``function(weights)`` for a stack of weights, shape (..., D + 1), taken a few at a time."""
    height = max(1, MOST_PAIRS // n_rows)
    if weights.size <= height * weights.shape[-1]:
        return function(weights)
    stack = weights.reshape(-1, weights.shape[-1])
    results = np.concatenate(
        [function(stack[first : first + height]) for first in range(0, len(stack), height)]
    )
    return results.reshape(weights.shape[:-1] + results.shape[1:])
