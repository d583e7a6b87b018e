"""A fitted model: its weights, how uncertain they are, and its predictions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array
from logitlab.fitting import checks
from logitlab.fitting._solver.design import Design
from logitlab.fitting.new_rows import Encoding
from logitlab.fitting.notes import comparisons, omissions
from logitlab.fitting.rows import Rows
from logitlab.fitting.summary import Estimates, Model, Summary, summarise
from logitlab.links import get_link
from logitlab.multiclass import softmax


class Origin(NamedTuple):
    """What a fit remembers of its data, in order to predict and to be compared with another fit."""

    spread: Callable[[], Array]  # Returns S such that SᵀS is the covariance.
    encoding: Encoding
    centre: Array | None
    centred_weights: Array  # For X − centre. A large offset would cancel most digits of the intercept.
    rows: Rows


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The result of ``fit`` or ``fit_softmax``.

    Attributes
    ----------
    weights
        Shape (D + 1,), the intercept first. For softmax, (K, D + 1).
    log_likelihood
        The summed log-likelihood at the weights. It never includes the penalty.
    classes
        The labels, in sort order unless ``positive`` says otherwise. With two, ``classes[1]`` is class 1.
    columns
        The names of the D features. An indicator's is like ``soil=sand``.
    link
        ``"logit"``, ``"probit"`` or ``"softmax"``.
    l2, n_rows
        The penalty, and the number of examples.
    label
        The name of y, or ``"y"`` if it had none.
    """

    weights: Array
    log_likelihood: float
    classes: NDArray[Any]
    columns: tuple[str, ...]
    link: str
    l2: float
    n_rows: int
    label: str
    _origin: Origin

    @property
    def categories(self) -> dict[str, tuple[str, ...]]:
        """For each column of categories, those that the fit saw, as text. The first is the reference."""
        return dict(self._origin.encoding.categories)

    @property
    def notes(self) -> list[str]:
        """A sentence on each column, category or indicator that was given no weight of its own."""
        return omissions(self._origin.encoding)

    @cached_property
    def _spread(self) -> Array:
        return self._origin.spread()

    @property
    def covariance(self) -> Array:
        """The inverse of the observed information −H at the maximum, for the flattened weights.

        With a penalty, H includes it, so this approximates a posterior covariance and not a sampling one.
        """
        return self._spread.T @ self._spread

    @property
    def standard_errors(self) -> Array:
        """The square roots of the diagonal of ``covariance``, shaped like the weights."""
        return np.hypot.reduce(np.abs(self._spread)).reshape(self.weights.shape)

    def activations(self, X: Any) -> Array:
        """Return wᵀx for each row, shape (N,); for softmax, the scores, shape (N, K).

        If both the fit and X have column names, columns are matched by name. Otherwise, by position.
        Categories are given as they were written, and one that the fit never saw is an error.
        """
        features = self._origin.encoding.apply(X)
        weights = self._origin.centred_weights.T
        return Design(features, self._origin.centre).take(slice(None)) @ weights[1:] + weights[0]

    def predict_proba(self, X: Any) -> Array:
        """Return the probability of each class, shape (N, K), in the order of ``classes``."""
        a = self.activations(X)
        return softmax(a) if self.link == "softmax" else get_link(self.link).cdf(np.column_stack([-a, a]))

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the most probable label for each row, shape (N,). A tie goes to the earlier class."""
        a = self.activations(X)
        return self.classes[a.argmax(axis=1) if self.link == "softmax" else (a > 0).astype(int)]

    def intervals(self, level: float = 0.95) -> Array:
        """Return Wald confidence intervals: the weights' shape, with a last axis for the two ends."""
        if self.l2:
            raise ValueError(
                "A penalty pulls the weights toward zero, so Wald intervals do not apply. Fit with l2=0."
            )
        reach = NormalDist().inv_cdf((1 + checks.level(level)) / 2) * self.standard_errors
        return np.stack([self.weights - reach, self.weights + reach], axis=-1)

    def summary(self, level: float = 0.95) -> Summary:
        """Return a table of the weights. It prints as text, and a notebook shows it as a table."""
        estimates = Estimates(
            self.weights, self.standard_errors, None if self.l2 else self.intervals(level), level
        )
        notes = [*comparisons(self._origin.encoding), *self.notes]
        model = Model(self.link, self.l2, self.label, self.classes.tolist(), self.columns, notes)
        return summarise(model, estimates, self.n_rows, self.log_likelihood)

    def __repr__(self) -> str:
        penalty = f", l2={self.l2:g}" if self.l2 else ""
        return f"<{self.link} fit to {self.n_rows:,} rows{penalty}, log-likelihood {self.log_likelihood:.4f}>"
