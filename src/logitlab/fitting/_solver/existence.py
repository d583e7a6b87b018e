"""Whether the likelihood has exactly one maximum and, if not, which columns are to blame.

It has one if the columns are independent and no weights put every example on its own class's side of
every boundary, or on the boundary (Albert and Anderson, 1984). Each (example, rival class) pair is one
constraint. A few thousand pairs nearly always settle the matter, so we solve for a working set of them,
check the answer on all the data, and add any pairs that disagree.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array, Integers
from logitlab.fitting._solver.cone import best_direction, null_space
from logitlab.fitting._solver.design import RESOLUTION, Design, ones_first, some_of_each


class _Answer(NamedTuple):
    """What a search found, in the design's units."""

    direction: Array  # (K, D + 1), and zero if nothing is separated
    free: Array  # the null space of the tied pairs
    ties: Array  # (K, K): how many examples of each class are tied with each rival
    pairs: Integers  # the working set, each pair as example·K + rival


class Separation(NamedTuple):
    """How the classes are separated."""

    columns: Integers  # few that are enough
    each_alone: bool  # whether each of them separates on its own
    ties: Array
    direction: Array  # (K, D + 1), in the units of X


def find_dependence(design: Design) -> Array:
    """Return an orthonormal basis, as columns, of the weights that give every row an activation of zero."""
    everything, y = np.arange(design.X.shape[1]), np.ones(len(design.X), dtype=np.int8)
    return _search(design, y, 2, everything, lambda rows: (np.zeros(rows.shape[1]), null_space(rows))).free


def find_separation(design: Design, y: Integers, n_classes: int) -> Separation | None:
    """Return None if the classes overlap. The columns must be independent."""
    answer = _search(design, y, n_classes, np.arange(design.X.shape[1]), best_direction)
    if not answer.direction.any():
        return None
    answer, blamed, each_alone = _blame(design, y, answer)
    return Separation(blamed, each_alone, answer.ties, design.restore(answer.direction))


def _search(
    design: Design,
    y: Integers,
    n_classes: int,
    columns: Integers,
    solve: Callable[[Array], tuple[Array, Array]],
    pairs: Integers | None = None,
) -> _Answer:
    """Apply ``solve`` to a growing working set until its answer holds for every pair."""
    n_rivals, used = n_classes - 1, np.r_[0, columns + 1]
    batch = max(500, 6 * n_rivals * len(used))
    if pairs is None:
        examples = _first_examples(design.X, y, [batch // (n_classes * n_rivals) + 1] * n_classes)
        pairs = (examples[:, None] * n_classes + np.arange(n_classes))[
            y[examples, None] != np.arange(n_classes)
        ]
    while True:
        direction, free = solve(_constraints(design, y, n_classes, used, pairs))
        # A pair is tied if it is at right angles to the null space. One arbitrary vector from it can tell.
        probe = free @ np.sin(np.arange(1, free.shape[1] + 1) ** 2) / np.sqrt(max(1, free.shape[1]))
        tables = np.zeros((2, n_classes, design.X.shape[1] + 1))
        tables[:, 1:, used] = np.reshape([direction, probe], (2, n_rivals, -1))
        if not free.size:  # More pairs cannot separate what these already tie down.
            return _Answer(tables[0], free, np.full((n_classes, n_classes), np.inf), pairs)
        margins, ties = _margins(design, y, columns, tables)
        margins[pairs] = np.inf
        if margins.min() > RESOLUTION:
            return _Answer(tables[0], free, ties, pairs)
        # The pairs that only just agree would be the next to disagree, so they come too.
        open_pairs = margins[margins < np.inf]
        open_pairs.partition(last := min(batch, len(open_pairs)) - 1)
        pairs = np.r_[
            pairs,
            np.flatnonzero(margins < open_pairs[last]),
            np.flatnonzero(margins == open_pairs[last])[:batch],
        ]


def _first_examples(X: NDArray[Any], y: Integers, wanted: list[int]) -> Integers:
    """Return some rows of each class, and a few more for each column that is constant in those."""
    examples = some_of_each(y, wanted)
    usual = X[examples[0]]
    constant = np.flatnonzero((X[examples] == usual).all(axis=0))
    return np.concatenate([examples, *(np.flatnonzero(X[:, j] != usual[j])[:6] for j in constant)])


def _constraints(design: Design, y: Integers, n_classes: int, used: Integers, pairs: Integers) -> Array:
    """Return one row for each pair: times the weights, it is the true class's score less the rival's."""
    examples, rivals = np.divmod(pairs, n_classes)
    x = ones_first(design.take(examples))[:, used]
    x /= np.abs(x).max(axis=1, keepdims=True)  # Otherwise the squares in the length could overflow.
    x /= np.linalg.norm(x * np.r_[1, design.shrunk * np.ones(design.X.shape[1])][used], axis=1, keepdims=True)
    one_hot = np.eye(n_classes)[:, 1:]
    contrast = one_hot[y[examples]] - one_hot[rivals]
    return (contrast[:, :, None] * x[:, None, :]).reshape(len(pairs), -1)


def _margins(design: Design, y: Integers, columns: Integers, tables: Array) -> tuple[NDArray[Any], Array]:
    """Return each pair's margin under the first table of weights, and count the pairs tied under both.

    A tied pair, or an example paired with its own class, can object to nothing, so its margin is infinite.
    """
    n_classes = tables.shape[1]
    margins, ties = np.empty((len(y), n_classes), dtype=np.float32), np.zeros((n_classes, n_classes))
    counted = np.bincount(columns, minlength=design.X.shape[1]) * design.shrunk
    for rows, block in design.blocks(copies=2):
        scores = np.zeros((2, n_classes, len(block)))
        scores[:, 1:] = (tables[:, 1:, 1:] @ block.T + tables[:, 1:, :1]) / (1 + np.abs(block) @ counted)
        own = y[rows] == np.arange(n_classes)[:, None]
        gaps = (scores * own).sum(axis=1, keepdims=True) - scores
        tied = np.abs(gaps).max(axis=0) <= RESOLUTION
        margins[rows] = np.where(tied, np.inf, gaps[0]).T
        ties += own.astype(float) @ (tied & ~own).T
    return margins.ravel(), ties


def _separates_alone(X: NDArray[Any], y: Integers, n_classes: int) -> NDArray[np.bool_]:
    """Return, for each column, whether some threshold has classes on both sides of it and none on both."""
    groups = (X[y == k] for k in range(n_classes))
    ends = np.array([(group.min(axis=0), group.max(axis=0)) for group in groups]).swapaxes(0, 1)
    low, high = np.take_along_axis(ends, np.lexsort(ends[::-1], axis=0)[None], axis=1)
    return np.asarray((np.maximum.accumulate(high)[:-1] <= low[1:]).any(axis=0))


def lone_separators(X: NDArray[Any], y: Integers, n_classes: int) -> Integers:
    """Return the columns that separate the classes on their own. A few rows rule out most."""
    examples = some_of_each(y, [250] * n_classes)
    suspects = np.flatnonzero(_separates_alone(X[examples], y[examples], n_classes))
    return np.array([j for j in suspects if _separates_alone(X[:, j], y, n_classes)], dtype=int)


def _blame(design: Design, y: Integers, answer: _Answer) -> tuple[_Answer, Integers, bool]:
    """Find few columns that separate as many pairs as all do, and say whether each can work alone."""
    n_classes, X = len(answer.direction), design.X
    examples = answer.pairs // n_classes

    def using(columns: Integers) -> _Answer | None:
        found = _search(design, y, n_classes, columns, best_direction, answer.pairs)
        return found if found.ties.sum() <= answer.ties.sum() else None

    alone = lone_separators(X, y, n_classes)
    if len(alone) and (found := answer if len(alone) == X.shape[1] else using(alone)):
        return found, alone, True

    sizes = np.abs(answer.direction[:, 1:]).max(axis=0)
    blamed = np.argsort(-sizes * np.abs(design.take(examples)).mean(axis=0))
    blamed = blamed[sizes[blamed] > 1e-9 * sizes.max()]
    for count in (2, 4, 8):
        if count < len(blamed) and (found := using(blamed[:count])):
            answer, blamed = found, blamed[:count]
    if len(blamed) <= 8:
        for column in blamed[::-1]:
            if len(blamed) > 1 and (found := using(blamed[blamed != column])):
                answer, blamed = found, blamed[blamed != column]
    return answer, blamed, False
