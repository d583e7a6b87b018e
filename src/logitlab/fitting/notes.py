"""What a fit tells of its categories: what they are compared with, and what was left out."""

import warnings

from logitlab.fitting.errors import listing
from logitlab.fitting.new_rows import Encoding


def comparisons(encoding: Encoding) -> list[str]:
    """Return a sentence on each column's reference, and on any categories that share its weights."""
    notes, columns, marks = [], set(encoding.columns), encoding.marks()
    # A category that other columns' weights stand for is not one that the rest are compared with.
    elsewhere = {
        marks[repeat.mark]
        for repeat in encoding.repeats
        if all(marks[mark][0] != marks[repeat.mark][0] for mark in repeat.weights)
    }
    for name, all_kinds in encoding.categories.items():
        kinds = [kind for kind in all_kinds if (name, kind) not in elsewhere]
        unweighted = [kind for kind in kinds if f"{name}={kind}" not in columns]
        if 0 < len(unweighted) < len(kinds):
            notes.append(f"The categories of {name!r} are compared with {listing(unweighted)}.")
    return notes


def omissions(encoding: Encoding) -> list[str]:
    """Return a sentence on each column, category and indicator that has no weight of its own."""
    notes, columns = [], set(encoding.columns)
    for name, kinds in encoding.categories.items():
        if len(kinds) == 1:
            cost = "teaches nothing" if f"{name}={kinds[0]}" in columns else "has no weight"
            notes.append(f"Column {name!r} is always {listing(kinds)}, so it {cost}.")
        elif absent := listing(_absent(encoding, name), last="or"):
            notes.append(f"In these rows {name!r} is never {absent}, so the fit cannot predict that.")
    by_cause: dict[tuple[str, ...], list[str]] = {}
    for repeat in encoding.repeats:
        by_cause.setdefault(tuple(encoding.sources_of(repeat)[1:]), []).append(repeat.mark)
    for others, marks in by_cause.items():
        subject = "indicator {} was" if len(marks) == 1 else "indicators {} were"
        notes.append(
            f"The {subject.format(listing(marks, None))} left out, for repeating what is known from "
            f"{listing(others, None)}. The other weights include the effect."
        )
    return notes


def _absent(encoding: Encoding, name: str) -> list[str]:
    """The categories with no rows, less those whose indicators the caller has dropped."""
    kinds, (reference, *others) = encoding.categories[name], encoding.written[name]
    if len(kinds) > len(others) and kinds[0] == reference:
        return []
    given = [kind for kind in others if name in encoding.given or f"{name}={kind}" in encoding.given]
    return [kind for kind in [reference] * (given == others) + given if kind not in kinds]


def warn_of_omissions(encoding: Encoding) -> None:
    """Warn the caller's caller. A constant column that X no longer has was reported when it was read."""
    if not encoding.categories:
        return
    kept = {
        name: kinds
        for name, kinds in encoding.categories.items()
        if name in encoding.given or len(encoding.written[name]) > 1
    }
    for note in omissions(encoding._replace(categories=kept)):
        warnings.warn(note, stacklevel=3)
