"""Rows that stand for several examples, dealt out without a row for each example."""

import math

import numpy as np

from logitlab.arrays import Array, Integers

MOST_PACKETS = 200_000


def packets(counts: Array, at_least: int) -> tuple[Integers, Array]:
    """Split each row's examples into packets. Return the row and the size of each.

    A packet is one example, unless that would make too many. Even then a row makes ``at_least`` if it can.
    """
    size = math.ceil(counts.sum() / MOST_PACKETS)
    shares = np.maximum(np.ceil(counts / size), np.minimum(counts, at_least)).astype(np.intp)
    rows = np.repeat(np.arange(len(counts)), shares)
    place_in_row = np.arange(len(rows)) - (np.cumsum(shares) - shares)[rows]
    each, left_over = np.divmod(counts, shares)
    return rows, each[rows] + (place_in_row < left_over[rows])


def gather(rows: Integers, fold: Integers, sizes: Array) -> tuple[Integers, Integers, Array]:
    """Join the packets that share a row and a fold. Return the row, fold and size of each."""
    n_folds = int(fold.max()) + 1
    pairs, joined = np.unique(rows * n_folds + fold, return_inverse=True)
    return pairs // n_folds, pairs % n_folds, np.bincount(joined, sizes)


def deviations(X: Array, counts: Array | None) -> tuple[Array, Array]:
    """Return the mean and standard deviation of each column, over the examples."""
    mean = np.average(X, axis=0, weights=counts)
    return mean, np.sqrt(np.average((X - mean) ** 2, axis=0, weights=counts))
