"""The Gaussian generative classifier, also called linear discriminant analysis.

The model is y ~ Bernoulli(π) and x | y = k ~ N(μₖ, Σ). The lesson ``generative``
derives its estimates, and shows that its posterior is a sigmoid.
"""

import math
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array
from logitlab.fitting.diagnosis import require_spread
from logitlab.fitting.inputs import training_data
from logitlab.fitting.new_rows import Encoding
from logitlab.fitting.notes import warn_of_omissions
from logitlab.links import sigmoid


@dataclass(frozen=True, eq=False)
class GaussianClassifier:
    """The result of ``fit_gaussian``.

    Attributes
    ----------
    prior
        π, the probability of class 1.
    means, covariance
        The class means, shape (2, D), and the covariance that they share, shape (D, D).
    weights
        Shape (D + 1,), the intercept first, for which p(y = 1 | x) = σ(w₀ + w₁x₁ + …).
    classes, columns
        The two labels in sort order, and the names of the D features.
    """

    prior: float
    means: Array
    covariance: Array
    weights: Array
    classes: NDArray[Any]
    columns: tuple[str, ...]
    _encoding: Encoding = field(repr=False)

    def activations(self, X: Any) -> Array:
        """Return the log-odds of class 1 for each row, shape (N,). Named columns are matched by name."""
        return self._encoding.apply(X) @ self.weights[1:] + self.weights[0]

    def predict_proba(self, X: Any) -> Array:
        """Return the posterior of each class, shape (N, 2), in the order of ``classes``."""
        return sigmoid(np.outer(self.activations(X), [-1, 1]))

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the more probable label for each row, shape (N,). A tie goes to the earlier class."""
        return self.classes[(self.activations(X) > 0).astype(int)]


def fit_gaussian(X: Any, y: Any, prior: float | None = None) -> GaussianClassifier:
    """Fit two Gaussians with a shared covariance, by maximising the joint likelihood of X and y.

    X and y are as for ``fit``. ``prior`` sets the probability of class 1, which is otherwise its share of y.

    Raises
    ------
    CollinearityError
        If the pooled covariance is singular, so that the likelihood has no maximum.
    ValueError
        If the input is unusable. The message names the row or column.

    Examples
    --------
    >>> fit_gaussian([0, 2, 3, 5], ["a", "a", "b", "b"]).weights.round(3)
    array([-7.5,  3. ])
    """
    if prior is not None and not (isinstance(prior, Real) and 0 < prior < 1):
        raise ValueError(f"prior must be a probability strictly between 0 and 1, not {prior!r}.")
    data = training_data(X, y).with_two_classes("fit_gaussian").without_repeats()
    require_spread(data)
    warn_of_omissions(data.features.encoding)

    features = np.asarray(data.X, dtype=float)
    prior = float(data.y.mean() if prior is None else prior)
    means = np.array([features[data.y == k].mean(axis=0) for k in (0, 1)])
    deviations = features - means[data.y]
    # Σ = rootᵀ·root. Solving with the root loses half as many digits as solving with Σ.
    root = np.linalg.qr(deviations).R / math.sqrt(len(features))
    slopes = np.linalg.solve(root, np.linalg.solve(root.T, means[1] - means[0]))
    intercept = math.log(prior / (1 - prior)) - slopes @ means.mean(axis=0)
    return GaussianClassifier(
        prior,
        means,
        root.T @ root,
        np.r_[intercept, slopes],
        data.classes,
        data.columns,
        data.features.encoding,
    )
