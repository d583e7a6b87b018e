"""Maximum-likelihood fits that return the maximum, or say why there is none."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from numbers import Real
from typing import Any

import numpy as np

from logitlab.arrays import Array
from logitlab.fitting._solver.design import Design, standardise
from logitlab.fitting._solver.newton import Peak
from logitlab.fitting._solver.objective import Objective
from logitlab.fitting._solver.solver import solve
from logitlab.fitting.diagnosis import require_independent, require_overlap
from logitlab.fitting.errors import CollinearityError
from logitlab.fitting.inputs import Data, training_data
from logitlab.fitting.notes import warn_of_omissions
from logitlab.fitting.results import Fit, Origin
from logitlab.fitting.rows import Rows
from logitlab.links import get_link

MOST_WEIGHTS = 5_000


def fit(
    X: Any,
    y: Any,
    link: str = "logit",
    l2: float = 0.0,
    *,
    columns: Sequence[str] | None = None,
    counts: Any = None,
    positive: Any = None,
) -> Fit:
    """Fit p(y = 1 | x) = F(wᵀx) by maximum likelihood.

    Parameters
    ----------
    X
        Features, shape (N, D), with no column of ones: an array, a list, a pandas object, or a
        mapping from names to columns. A column of text or categories becomes 0/1 indicators.
        Without a penalty, those that repeat others are left out, with a warning.
    y
        N labels of two kinds.
    link
        ``"logit"`` for F = σ, or ``"probit"`` for F = Φ.
    l2
        Subtract ½·l2·‖w‖² from the summed log-likelihood, in the units of X. The intercept is left free.
    columns
        Names for the columns, if X has none of its own. The default is x1, x2 and so on.
    counts
        How many examples each row stands for. The fit is that of the table with each row repeated so often.
    positive
        The label that is class 1, whose probability is modelled. The default is the later in sort order.

    Raises
    ------
    SeparationError
        If the classes are separated, so that there is no maximum.
    CollinearityError
        If columns are linearly dependent, so that there are many.
    ValueError
        If the input is unusable. The message names the row or column.

    Examples
    --------
    >>> fit([0, 0, 0, 1, 1, 1], ["no", "no", "yes", "no", "yes", "yes"]).weights.round(3)
    array([-0.693,  1.386])
    """
    get_link(link)
    data = training_data(X, y, columns, counts, check_finite=False)
    advice = " Use fit_softmax for more."
    if counts is not None and data.classes.dtype.kind in "iuf":
        advice += " If y holds tallies or shares, give each group a row for each label, with its count."
    model = fit_checked(data.with_two_classes("fit", positive, advice), link, l2)
    warn_of_omissions(model._origin.encoding)
    return model


def fit_softmax(
    X: Any, y: Any, l2: float = 0.0, *, columns: Sequence[str] | None = None, counts: Any = None
) -> Fit:
    """Fit p(y = k | x) = softmax(Wx)ₖ by maximum likelihood. Arguments and errors are as for ``fit``.

    The weights are (K, D + 1), a row for each class. Adding one vector to every row changes no probability,
    so with no penalty the first class's row is fixed at zero, and the others are log-odds against it.
    A penalty covers all K rows, and then each column of the weights sums to zero.
    """
    data = training_data(X, y, columns, counts, check_finite=False)
    count = len(data.classes)
    if data.classes.dtype.kind == "f" and count > max(2, len(data.y) / 2) and (data.classes % 1).any():
        raise ValueError(
            f"y has {count} different values, which is too many classes for {len(data.y)} rows. "
            "Is it a measurement, and not a label?"
        )
    model = fit_checked(data, "softmax", l2)
    warn_of_omissions(model._origin.encoding)
    return model


def check_existence(X: Any, y: Any, *, columns: Sequence[str] | None = None) -> None:
    """Raise ``CollinearityError`` or ``SeparationError`` unless the likelihood has exactly one maximum.

    The answer depends only on the geometry of the data, so it holds for logit, probit and softmax alike.
    """
    require_one_maximum(training_data(X, y, columns))


def require_one_maximum(data: Data) -> Data:
    """Return the data as an unpenalised fit would use them, or raise the error that it would."""
    _require_modest_size(data)
    data = data.without_repeats()
    with np.errstate(all="ignore"):
        design = standardise(data.X, data.features.single)
        require_independent(design, data)
        require_overlap(design, data)
    return data


def _require_modest_size(data: Data) -> None:
    count = (len(data.classes) - 1) * (len(data.columns) + 1)
    if count > MOST_WEIGHTS:
        raise ValueError(
            f"This model has {count:,} weights, and the limit is {MOST_WEIGHTS:,}. Use fewer columns."
        )


def fit_checked(data: Data, link: str, l2: float) -> Fit:
    """Fit data that have been checked. A penalty makes every weight unique, so then all indicators stay."""
    if not isinstance(l2, Real) or not 0 <= l2 < math.inf:
        raise ValueError(f"l2 must be a finite number, zero or more, not {l2!r}.")
    _require_modest_size(data)
    coding = _coding(len(data.classes), centred=link == "softmax" and l2 > 0)
    # A trial step may overflow. The solver sees that in the value, and shortens the step.
    with np.errstate(all="ignore"):
        try:
            objective, peak = solve(data, link, float(l2), coding)
        except CollinearityError:  # Looking for repeats only now costs an ordinary fit nothing.
            if l2 or (fewer := data.without_repeats()).columns == data.columns:
                raise
        else:
            return _report(data, objective, peak, float(l2))
    return fit_checked(fewer, link, l2)


@cache
def _coding(n_classes: int, centred: bool) -> Array:
    """Return the (K, K − 1) matrix that turns free weights into a row for each class."""
    coding = np.eye(n_classes, n_classes - 1, -1)
    # Orthonormal columns that sum to zero keep ‖W‖², and the penalised maximum lies in their span.
    return np.linalg.qr(coding - 1 / n_classes)[0] if centred else coding


def _report(data: Data, objective: Objective, peak: Peak, l2: float) -> Fit:
    """Express the peak in the caller's units, with a row of weights for each class if it is a softmax."""
    design, width = objective.design, len(data.columns) + 1
    coding = objective.coding if objective.link == "softmax" else objective.coding[1]
    weights = coding @ peak.weights.reshape(-1, width)
    units = Design(np.empty((0, width - 1)), design.centre, design.scale)
    return Fit(
        weights=design.restore(weights),
        log_likelihood=peak.value + objective.cost(peak.weights),
        classes=data.classes,
        columns=data.columns,
        link=objective.link,
        l2=l2,
        n_rows=int(objective.n_examples),
        label=data.label,
        _origin=Origin(
            spread=partial(_in_callers_units, peak.spread, units, coding),
            encoding=data.features.encoding,
            centre=design.centre,
            centred_weights=design.unscale(weights),
            rows=Rows.of(data, keep=not l2),
        ),
    )


def _in_callers_units(find_spread: Callable[[], Array], units: Design, coding: Array) -> Array:
    """Return S such that SᵀS is the covariance of the reported weights, flattened."""
    spread = find_spread().T
    tables = coding @ spread.reshape(len(spread), -1, units.X.shape[1] + 1)
    return units.restore(tables).reshape(len(spread), -1)
