"""How good are a classifier's answers and its probabilities? Taught in the lesson ``decisions``.

Labels are as for ``fit``: of two, class 1 is ``positive`` or else the later in sort order. A prediction is a
label, or True for class 1 and False for class 0, as ``p > 0.5`` gives. The two curves take ``counts`` as
``fit`` does: how many examples each row stands for.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitlab.fitting import checks
from logitlab.fitting.labels import zeros_and_ones


@dataclass(frozen=True, eq=False)
class RocCurve:
    """Point ``i`` holds the two rates of the rule "say 1 when the score is above ``thresholds[i]``"."""

    false_positive_rate: NDArray[np.float64]
    true_positive_rate: NDArray[np.float64]
    thresholds: NDArray[np.float64]

    @property
    def area(self) -> float:
        """The AUC: the chance that a random 1 outscores a random 0, with a tie counting half."""
        heights = (self.true_positive_rate[1:] + self.true_positive_rate[:-1]) / 2
        return float(heights @ np.diff(self.false_positive_rate))


@dataclass(frozen=True, eq=False)
class CalibrationCurve:
    """For each bin that is not empty: the mean probability, the number of ones and of examples."""

    predicted: NDArray[np.float64]
    ones: NDArray[np.int64]
    counts: NDArray[np.int64]

    @property
    def observed(self) -> NDArray[np.float64]:
        """The fraction of each bin's labels that are 1."""
        return self.ones / self.counts

    @property
    def intervals(self) -> NDArray[np.float64]:
        """A 95% interval for each observed fraction: one row of (low, high) per bin."""
        return np.array([accuracy_interval(*pair) for pair in zip(self.ones, self.counts, strict=True)])


def accuracy(y: ArrayLike, predicted: ArrayLike, *, positive: Any = None) -> float:
    """The fraction of examples whose predicted label is the true one."""
    y, predicted, _ = checks.labels_and_predictions(y, predicted, positive)
    return float(np.mean(y == predicted))


def accuracy_interval(correct: int, total: int, level: float = 0.95) -> tuple[float, float]:
    """Wilson's confidence interval for a proportion, after ``correct`` successes in ``total`` trials.

    It holds each true proportion q from which the observed one is within z·√(q(1 − q)/total).
    """
    if not (0 <= correct <= total and total > 0) or correct % 1 or total % 1:
        raise ValueError(f"correct and total must be counts, such as 16 of 20; got {correct} of {total}.")
    z = NormalDist().inv_cdf((1 + checks.level(level)) / 2)
    centre = (correct + z**2 / 2) / (total + z**2)
    half_width = z * np.sqrt(correct * (1 - correct / total) + z**2 / 4) / (total + z**2)
    low = 0.0 if correct == 0 else float(centre - half_width)
    high = 1.0 if correct == total else float(centre + half_width)
    return low, high


def confusion_counts(y: ArrayLike, predicted: ArrayLike, *, positive: Any = None) -> NDArray[np.int64]:
    """The 2 × 2 table ``[[TN, FP], [FN, TP]]``: the row is the true label, the column the predicted one."""
    y, predicted, positive = checks.labels_and_predictions(y, predicted, positive)
    y, predicted = zeros_and_ones(np.concatenate([y, predicted]), positive, "y and predicted").reshape(2, -1)
    return np.bincount(2 * y + predicted, minlength=4).reshape(2, 2)


def roc_curve(y: ArrayLike, scores: ArrayLike, *, positive: Any = None, counts: Any = None) -> RocCurve:
    """The ROC curve, from (0, 0) to (1, 1). A higher score should mean that 1 is more likely."""
    y, scores, counts = checks.scored_examples(y, scores, "scores", positive, counts)
    if y.min() == y.max():
        raise ValueError("An ROC curve needs both classes, but every label is the same.")
    # No threshold can part tied scores, so each distinct score makes one step.
    distinct, step = np.unique(scores, return_inverse=True)

    def rate(label: int) -> NDArray[np.float64]:
        flagged = np.cumsum(np.bincount(step, counts * (y == label))[::-1])
        return np.append(0.0, flagged / flagged[-1])

    return RocCurve(rate(0), rate(1), np.append(distinct[::-1], -np.inf))


def calibration_curve(
    y: ArrayLike,
    probabilities: ArrayLike,
    bins: int | ArrayLike = 10,
    *,
    positive: Any = None,
    counts: Any = None,
) -> CalibrationCurve:
    """Group examples by predicted probability, to compare it with how often the label is 1.

    ``bins`` is a number of equal intervals, or their edges from 0 to 1. A bin includes its upper edge.
    """
    y, probabilities, counts = checks.scored_examples(y, probabilities, "probabilities", positive, counts)
    checks.probabilities(probabilities, "probabilities")
    edges = np.linspace(0, 1, max(bins, 0) + 1) if isinstance(bins, int | np.integer) else np.asarray(bins)
    if edges.ndim != 1 or len(edges) < 2 or edges[0] != 0 or edges[-1] != 1 or not all(np.diff(edges) >= 0):
        raise ValueError(f"bins must be a positive whole number, or edges rising from 0 to 1; got {bins!r}.")
    _, group = np.unique(np.searchsorted(edges[1:-1], probabilities), return_inverse=True)
    sizes, ones = (np.bincount(group, tally).astype(np.int64) for tally in (counts, counts * y))
    return CalibrationCurve(np.bincount(group, counts * probabilities) / sizes, ones, sizes)
