"""Scoring a model on examples that it has not seen. Taught in the lesson ``features``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitlab.arrays import Array
from logitlab.fitting import checks
from logitlab.fitting.encoding import encode
from logitlab.fitting.errors import CollinearityError, SeparationError
from logitlab.fitting.grouped import deviations
from logitlab.fitting.inputs import training_data
from logitlab.fitting.labels import classes_and_codes
from logitlab.fitting.maximum import fit, fit_softmax, require_one_maximum
from logitlab.fitting.notes import warn_of_omissions
from logitlab.fitting.values import as_array, as_column
from logitlab.links import log_sigmoid
from logitlab.multiclass import log_softmax


def stratified_folds(y: ArrayLike, folds: int = 5, seed: int = 0) -> NDArray[np.int64]:
    """Give each example a fold, 0 to ``folds - 1``, at random but with each class spread evenly."""
    _, y = classes_and_codes(as_column(y, "y"))
    if checks.whole_number(folds, "folds", least=2) > len(y):
        raise ValueError(f"folds must be from 2 to the number of examples, {len(y)}; got {folds}.")
    shuffled = np.random.RandomState(seed).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled], kind="stable")]
    fold = np.empty(len(y), dtype=np.int64)
    fold[by_class] = np.arange(len(y)) % folds  # Dealt out like cards.
    return fold


def scaled_like(train: Any, X: Any, counts: Array | None = None) -> Array:
    """Standardise the columns of ``X`` with the means and standard deviations of ``train``.

    Columns are matched as a fit's ``predict`` matches them, and come out in the order of ``train``.
    ``counts`` says how many examples each row of ``train`` stands for.
    """
    known = encode(train)
    known.require_finite()
    reference = np.asarray(known.values, dtype=float)
    mean, spread = deviations(reference, counts)
    scaled = (known.encoding.apply(X) - mean) / np.where(np.ptp(reference, axis=0) > 0, spread, 1.0)
    shape = X.shape if hasattr(X, "shape") else as_array(X, "X").shape
    return scaled.reshape(shape) if np.isscalar(X) or shape == (scaled.size,) else scaled


def log_probabilities(
    train: Array,
    y: ArrayLike,
    X: Array,
    l2: float = 0.0,
    columns: Sequence[str] | None = None,
    counts: Array | None = None,
) -> Array:
    """Standardise ``train`` and fit it to ``y``. Return log-probabilities (rows of ``X``, classes)."""
    fitter = fit if len(np.unique(as_column(y, "y"))) == 2 else fit_softmax
    model = fitter(scaled_like(train, train, counts), y, l2=l2, columns=columns, counts=counts)
    a = model.activations(scaled_like(train, X, counts))
    return log_sigmoid(np.column_stack([-a, a])) if a.ndim == 1 else log_softmax(a)


def cross_validate(X: Any, y: Any, l2: float = 0.0, folds: int = 5, seed: int = 0) -> Array:
    """Log-probabilities (N, K) for each example, from a model fitted to the folds that it is not in.

    Two classes get the logistic model, and more get softmax. Each fit standardises its own training rows,
    so ``l2`` acts on standardised weights. Without it, a separated fold raises ``SeparationError``.
    """
    data = training_data(X, y)
    sizes = np.bincount(data.y.astype(int))
    if sizes.min() < 2:
        rare = data.classes.tolist()[sizes.argmin()]
        raise ValueError(f"Class {rare!r} has one example, so it cannot be both learnt and held out.")
    fold = stratified_folds(data.y, folds, seed)
    if not l2:  # Standardising would hide categories and rounding errors from the diagnosis.
        data = require_one_maximum(data)
    warn_of_omissions(data.features.encoding)
    features, result = np.asarray(data.X, dtype=float), np.empty((len(fold), len(sizes)))
    for k in range(folds):
        train, labels = features[fold != k], data.classes[data.y[fold != k]]
        try:
            result[fold == k] = log_probabilities(train, labels, features[fold == k], l2, data.columns)
        except (CollinearityError, SeparationError) as error:
            error.args = (f"In the rows outside fold {k} there is no single best fit. {error}",)
            raise
    return result
