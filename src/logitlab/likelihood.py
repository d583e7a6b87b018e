"""The log-likelihood of a two-class model, with its gradient and Hessian.

Throughout, X is (N, D) with no column of ones, y is (N,) with values 0 and 1, and the weights w are
(D + 1,) with the intercept first. All three functions are sums over the examples, not means.
"""

import numpy as np
from numpy.typing import ArrayLike

from logitlab.arrays import Array
from logitlab.fitting import checks
from logitlab.fitting.batches import in_batches
from logitlab.links import get_link


def with_ones(X: ArrayLike) -> Array:
    """Return the (N, D + 1) design matrix: a column of ones, then X. A 1-D X is one column."""
    X = checks.features(X)
    return np.concatenate([np.ones((len(X), 1)), X], axis=1, dtype=float)


def signs(y: ArrayLike) -> Array:
    """Return s = 2y − 1, shape (N,): +1 for class 1 and −1 for class 0."""
    return 2 * checks.class_numbers(y) - 1


def design_and_signs(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return ``with_ones(X)`` and ``signs(y)``, after checking that they are complete and match."""
    design, s = with_ones(X), signs(y)
    checks.same_rows(X, y, design, s)
    return design, s


def log_likelihood(w: ArrayLike, X: ArrayLike, y: ArrayLike, link: str = "logit") -> Array:
    """Return 𝓛(w) = Σ log F(sₙ·wᵀxₙ), where F is σ for the logit link and Φ for the probit.

    A stack of weights, shape (..., D + 1), gives one value for each, shape (...).
    """
    design, s = design_and_signs(X, y)

    def height(w: Array) -> Array:
        margins = s * (w @ design.T)
        return get_link(link).log_cdf(margins).sum(axis=-1)

    return in_batches(height, checks.weights(w, design), len(design))


def gradient(w: ArrayLike, X: ArrayLike, y: ArrayLike, link: str = "logit") -> Array:
    """Return ∇𝓛(w) = Σ errorₙ·xₙ, shape (D + 1,). For the logit link, errorₙ = yₙ − σ(wᵀxₙ)."""
    design, s = design_and_signs(X, y)

    def slope(w: Array) -> Array:
        margins = s * (w @ design.T)
        errors = s * get_link(link).slope(margins)
        return errors @ design

    return in_batches(slope, checks.weights(w, design), len(design))


def hessian(w: ArrayLike, X: ArrayLike, y: ArrayLike, link: str = "logit") -> Array:
    """Return H = −XᵀRX, shape (D + 1, D + 1). For the logit link, R = diag(σₙ(1 − σₙ))."""
    design, s = design_and_signs(X, y)
    margins = s * (design @ checks.weights(w, design, ndim=1))
    curve = get_link(link)
    r = curve.curvature(margins, curve.slope(margins))
    return -(design.T * r) @ design
