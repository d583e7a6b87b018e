"""Say why a likelihood has no single maximum, in the terms of the caller's table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array
from logitlab.fitting._solver.design import Design, standardise
from logitlab.fitting._solver.existence import find_separation
from logitlab.fitting.dependence import spare_features
from logitlab.fitting.errors import CollinearityError, SeparatedCategory, SeparationError, listing
from logitlab.fitting.inputs import Data

MOST_CATEGORIES_NAMED = 4


def require_independent(design: Design, data: Data, advice: str = "") -> None:
    """Raise ``CollinearityError`` unless the columns, with the ones, are linearly independent."""
    n_rows, n_columns = design.X.shape
    if n_rows <= n_columns:
        advice = advice or "Use fewer columns, or a penalty such as l2=1.0."
        raise CollinearityError(f"{_describe_shortage(data)} {advice}", _as_given(data, data.columns))
    if not (recipes := spare_features(design, _indicators(data))):
        return
    spare, involved = _in_the_tables_terms(data, recipes)
    advice = advice or f"Remove {listing(list(spare), None)}, or use a penalty such as l2=1.0."
    names, cause = _taking_part(data, spare), describe_dependence(spare)
    if any(spare.values()):
        cause = f"Columns {listing(names, None)} are linearly dependent, to within rounding: {cause}"
    else:
        cause = f"Column{'s' * (len(names) > 1)} {cause} That repeats the intercept."
    raise CollinearityError(f"{cause} Many different weights fit equally well. {advice}", involved, spare)


def _describe_shortage(data: Data) -> str:
    tally = Counter(data.features.encoding.sources().values())
    costly = "".join(f" {name!r} alone takes {count}." for name, count in tally.most_common(1) if count > 1)
    return (
        f"There are {len(data.columns) + 1} weights to find from only {len(data.y)} rows, so the columns are "
        f"linearly dependent and no single fit is best.{costly}"
    )


def describe_dependence(spare: Mapping[str, Sequence[str]]) -> str:
    """Return a sentence for each column to remove, with those that have the same cause together."""
    by_cause: dict[Sequence[str], list[str]] = {}
    for name, others in spare.items():
        by_cause.setdefault(others, []).append(name)
    return " ".join(
        f"{listing(names, None)} {'is' if len(names) == 1 else 'are'} "
        + (f"determined by {listing(others, None)}." if others else "constant.")
        for others, names in by_cause.items()
    )


def _indicators(data: Data) -> list[int]:
    """A column of numbers is easier to give up than one category of several."""
    marks = data.features.encoding.marks()
    return [j for j, column in enumerate(data.columns) if column in marks]


def _in_the_tables_terms(
    data: Data, recipes: Mapping[int, Array]
) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """Return the columns to remove, each with those that determine it, and all that take part."""
    sources, involved = list(data.features.encoding.sources().values()), set(recipes)
    spare: dict[str, tuple[str, ...]] = {}
    for j, weights in recipes.items():
        parts = np.flatnonzero(weights[1 : len(sources) + 1]).tolist()
        involved.update(parts)
        others = [*spare.get(sources[j], ()), *(sources[k] for k in parts if sources[k] != sources[j])]
        spare[sources[j]] = tuple(dict.fromkeys(others))
    return spare, _as_given(data, [data.columns[j] for j in sorted(involved)])


def _taking_part(data: Data, spare: Mapping[str, Sequence[str]]) -> list[str]:
    names = set(spare).union(*spare.values())
    return [name for name in dict.fromkeys(data.features.encoding.sources().values()) if name in names]


def _as_given(data: Data, features: Sequence[str]) -> list[str]:
    """Return names that X has: the features' raw columns, unless X came as indicators."""
    encoding = data.features.encoding
    sources = encoding.sources()
    raw = [*dict.fromkeys(sources[feature] for feature in features)]
    return raw if set(raw) <= set(encoding.given) else list(features)


def require_spread(data: Data) -> None:
    """The pooled covariance is singular exactly when the ones, the features and the label are dependent."""
    n_rows, n_columns = data.X.shape
    if n_rows < n_columns + 2:
        raise CollinearityError(
            f"Estimating two means and a {n_columns} × {n_columns} covariance takes at least "
            f"{n_columns + 2} rows, but X has {n_rows}. Use more rows or fewer columns.",
            data.columns,
        )
    # The label goes first, so that a feature is found to be spare and not it.
    design = standardise(np.column_stack([data.y, data.X]), np.append(False, data.features.single))
    recipes = spare_features(design, [0, *(j + 1 for j in _indicators(data))])
    if recipes:
        spare, involved = _in_the_tables_terms(data, {j - 1: w[1:] for j, w in recipes.items() if j})
        names = _taking_part(data, spare)
        what = "column" if len(names) == 1 else "some combination of the columns"
        raise CollinearityError(
            f"The pooled covariance is singular: {what} {listing(names, None)} does not vary within either "
            f"class. Remove {listing(list(spare), None)}. A column must not be constant, repeat others or "
            "give the label away.",
            involved,
            spare,
        )


def require_overlap(design: Design, data: Data) -> None:
    """Raise ``SeparationError`` if the classes are separated. The columns must be independent."""
    found = find_separation(design, data.y, len(data.classes))
    if found is None:
        return
    encoding = data.features.encoding
    sources, features = encoding.sources(), [data.columns[j] for j in sorted(found.columns)]
    blamed = [*dict.fromkeys(sources[feature] for feature in features)]
    categories = [fact for name in blamed if name in encoding.categories for fact in _lopsided(data, name)]
    kind = "quasi-complete" if found.ties.any() else "complete"
    how = (
        "column" if len(blamed) == 1 else f"{'each' if found.each_alone else 'a combination'} of the columns"
    )
    facts = [f"{describe_category(fact)}. " for fact in categories[:MOST_CATEGORIES_NAMED]]
    if others := categories[MOST_CATEGORIES_NAMED:]:
        facts.append(
            f"The like holds for {listing([f'{fact.column}={fact.category}' for fact in others], None)}. "
        )
    merge = " or merge rare categories" if categories else ""
    raise SeparationError(
        f"The classes are separated by {how} {listing(blamed, None)} ({kind} separation): "
        f"{_describe(found.ties, data.classes, len(data.y))}. {''.join(facts)}The likelihood keeps rising as "
        f"the weights grow, so it has no maximum. Use a penalty such as l2=1.0{merge}, and check that no "
        "column gives the label away.",
        kind,
        _as_given(data, features),
        found.direction[1] if len(data.classes) == 2 else found.direction,
        categories,
    )


def _describe(ties: Array, classes: NDArray[Any], n_rows: int) -> str:
    if not ties.any():
        return "every row can be predicted perfectly"
    if len(classes) == 2:
        tied = int(ties.sum())
        return f"{n_rows - tied:,} of {n_rows:,} rows can be predicted perfectly, and the rest are ties"
    if apart := classes[(ties + ties.T).sum(axis=0) == 0].tolist():
        return f"the rows labelled {listing(apart)} can be told from all others perfectly"
    return "for some rows, a class can be ruled out perfectly"


def _lopsided(data: Data, name: str) -> list[SeparatedCategory]:
    """Return the categories of one column in which some class never occurs, the reference among them."""
    encoding, features = data.features.encoding, dict(zip(data.columns, data.X.T, strict=True))
    features |= {repeat.mark: repeat.made_from(features) for repeat in encoding.repeats}
    kinds = encoding.categories[name]
    members = {kind: features[f"{name}={kind}"] > 0.5 for kind in kinds if f"{name}={kind}" in features}
    if len(members) == len(kinds) - 1:
        members = {kinds[0]: ~np.any(list(members.values()), axis=0), **members}
    facts = []
    for kind, rows in members.items():
        counts = None if data.counts is None else data.counts[rows]
        tally = np.bincount(data.y[rows], counts, minlength=len(data.classes))
        present, absent = data.classes[tally > 0].tolist(), data.classes[tally == 0].tolist()
        if present and absent:
            label = present[0] if len(present) == 1 else None
            facts.append(SeparatedCategory(name, kind, int(tally.sum()), label, tuple(absent)))
    return facts


def describe_category(fact: SeparatedCategory) -> str:
    where = f"where {fact.column!r} is {listing([fact.category])}"
    if fact.label is None:
        return f"The {fact.count:,} examples {where} never have the label {listing(fact.absent, last='or')}"
    if fact.count == 1:
        return f"The one example {where} has the label {listing([fact.label])}"
    return f"All {fact.count:,} examples {where} have the label {listing([fact.label])}"
