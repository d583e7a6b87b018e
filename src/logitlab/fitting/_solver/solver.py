"""The plan of a fit: a quick attempt that suits most data, and a careful one for the rest."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from logitlab.arrays import Array
from logitlab.fitting._solver.design import Design, centre_if_offset, standardise
from logitlab.fitting._solver.head_start import head_start
from logitlab.fitting._solver.newton import Peak, Stalled, careful_inverse_root, hardly_moves, maximise
from logitlab.fitting._solver.objective import Objective
from logitlab.fitting.diagnosis import require_independent, require_overlap
from logitlab.fitting.inputs import Data


def solve(data: Data, link: str, l2: float, coding: Array) -> tuple[Objective, Peak]:
    """Try the data as they are. If that proves nothing, study their geometry, and then take more care."""
    counts = np.array([np.count_nonzero(data.y == k) for k in range(len(coding))], dtype=float)
    if data.counts is not None:
        counts = np.bincount(data.y, data.counts).astype(float)

    def objective_in(design: Design) -> Objective:
        penalty = np.zeros((coding.shape[1], len(data.columns) + 1))
        penalty[:, 1:] = l2 / design.scale / design.scale
        return Objective(design, data.y, link, coding, penalty.ravel(), counts, data.counts)

    try:
        objective = objective_in(Design(data.X))
        if not objective.is_small:
            objective = objective_in(centre_if_offset(data.X, data.features.single))
        return objective, _climb_quickly(objective)
    except Stalled:
        data.features.require_finite()
        design = standardise(data.X, data.features.single)
    if not l2:
        require_independent(design, data)
        require_overlap(design, data)
    try:
        # The floor keeps the penalty on a column of tiny numbers from overflowing.
        objective = objective_in(design._replace(scale=np.maximum(design.scale, math.sqrt(l2) * 2**-100)))
        return objective, maximise(objective, head_start(objective, patient=True), patient=True)
    except Stalled:
        pass
    if l2:
        advice = f"At this scale l2={l2:g} is too small to choose among them. Raise it, or drop columns."
        require_independent(design, data, advice)
    extreme = data.columns[(np.abs(data.X).max(axis=0) / design.scale).argmax()]
    raise ValueError(
        "The maximum cannot be located in double precision: the data are within rounding error of being "
        f"separated or dependent, or hold extreme values (the most extreme is in column {extreme!r}). "
        "Look for codes that stand for missing values, or use a larger penalty."
    )


def _climb_quickly(objective: Objective) -> Peak:
    """Climb to the peak, or raise ``Stalled`` at the first sign that there may not be one."""
    X = objective.design.X
    # A single-precision copy pays when X is large, has several columns, and is not that precision already.
    if objective.is_small or X.shape[1] < 8 or X.itemsize < 8:
        return maximise(objective, head_start(objective, patient=False), patient=False)
    rounded = replace(objective, design=objective.design.in_single_precision())
    if objective.is_penalised or objective.repeats is not None:
        # A last, exact Newton step: the log-likelihood alone is not level at a penalised peak, and a few
        # grouped rows say little about the rest.
        return maximise(objective, head_start(rounded, patient=False), patient=False)
    start = head_start(rounded, patient=False, enough=5e-7 * _rows_per_class(objective) / len(X))
    return _confirm_cheaply(objective, rounded, start) or maximise(objective, start, patient=False)


def _rows_per_class(objective: Objective) -> float:
    """Return how many rows of each class ``_confirm_cheaply`` uses: comfortably enough for full rank."""
    return max(2.5 * objective.design.X.shape[1] + 100, len(objective.y) / 40) / len(objective.counts)


def _confirm_cheaply(objective: Objective, rounded: Objective, weights: Array) -> Peak | None:
    """Try to prove that the weights are at the maximum already, from the Hessian of only a few rows.

    More rows only add curvature, so the step found here overstates the distance left to go. The full Hessian
    waits until standard errors are wanted. It then comes from ``rounded``, whose copy of X nobody can change.
    """
    point = objective.at(weights, with_information=False)
    few = replace(objective.sample(np.full(len(objective.counts), _rows_per_class(objective))), repeats=None)
    information = few.at(weights, with_value=False).information
    try:
        # This succeeds only if the information is well clear of singular.
        np.linalg.cholesky(information - 1e-9 * np.diag(information.diagonal()))
        step = np.asarray(np.linalg.solve(information, point.gradient), dtype=float)
    except np.linalg.LinAlgError:
        return None
    if not (point.gradient @ step < 1e-6 and hardly_moves(few, weights, step, 1e-3)):
        return None
    kept = replace(rounded, design=Design(rounded.design.X))
    return Peak(weights, point.value, partial(_spread_at, kept, weights.copy()))


def _spread_at(objective: Objective, weights: Array) -> Array:
    return careful_inverse_root(objective, objective.at(weights, with_value=False))
