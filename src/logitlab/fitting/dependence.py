"""Which features can be made from the others, and how."""

from collections.abc import Sequence

import numpy as np

from logitlab.arrays import Array
from logitlab.fitting._solver.design import RESOLUTION, Design, standardise
from logitlab.fitting._solver.existence import find_dependence
from logitlab.fitting.encoding import Features
from logitlab.fitting.new_rows import Repeat

NEGLIGIBLE = 1e-8


def spare_features(design: Design, last_resort: Sequence[int] = ()) -> dict[int, Array]:
    """Return features without which the rest are independent, each with the weights that make it from those.

    The weights have the intercept first. Later features go before earlier ones, and ``last_resort`` last.
    """
    # Each row v says that vᵀ(1, x) = 0 in every example. Elimination solves each for one feature.
    equations, spare = find_dependence(design).T.copy(), list[int]()
    preferred = ~np.isin(np.arange(design.X.shape[1]), last_resort)
    for done in range(len(equations)):
        sizes = np.abs(equations[done:, 1:]).max(axis=0)
        if (sizes * preferred).max() > NEGLIGIBLE:
            sizes *= preferred
        j = int(np.flatnonzero(sizes > sizes.max() / 1000)[-1])
        best = done + int(np.abs(equations[done:, j + 1]).argmax())
        equations[[done, best]] = equations[[best, done]]
        solved = equations[done] / equations[done, j + 1]
        equations -= np.outer(equations[:, j + 1], solved)
        equations[done] = solved
        spare.append(j)
    if not spare:
        return {}
    # A feature takes part only if it moves the sum by more than rounding does.
    ranges = (design.X.max(axis=0).astype(float) - design.X.min(axis=0)) / design.scale
    effects = np.abs(equations[:, 1:]) * np.minimum(ranges, RESOLUTION / NEGLIGIBLE)
    equations[:, 1:] *= (effects > 4 * RESOLUTION) | (equations[:, 1:] == 1)
    recipes = {}
    for j, equation in sorted(zip(spare, design.restore(equations), strict=True), key=lambda pair: pair[0]):
        recipes[j] = -equation / equation[j + 1]
        recipes[j][j + 1] = 0
    return recipes


def without_repeats(features: Features) -> Features:
    """Leave out the indicators that we made and that add nothing. The caller's own columns all stay."""
    encoding = features.encoding
    # If some categories have no rows, the first that has is the reference.
    needed = {(name, kind) for name, kinds in encoding.categories.items() for kind in kinds[1:]}
    features = features.without({mark for mark, meaning in encoding.marks().items() if meaning not in needed})
    marks = features.encoding.marks()
    ours = [j for j, column in enumerate(features.encoding.columns) if column in marks]
    names = [features.encoding.columns[j] for j in ours]
    if len({marks[name][0] for name in names if name in marks}) < 2:
        return features
    repeats = [
        Repeat(names[j], float(w[0]), {names[k]: float(w[k + 1]) for k in np.flatnonzero(w[1:])})
        for j, w in spare_features(standardise(features.values[:, ours])).items()
    ]
    features = features.without({repeat.mark for repeat in repeats})
    return features._replace(encoding=features.encoding._replace(repeats=(*encoding.repeats, *repeats)))
