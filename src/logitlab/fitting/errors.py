"""The two ways in which a likelihood can lack a single maximum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from logitlab.arrays import Array


@dataclass(frozen=True)
class SeparatedCategory:
    """A category in which some class never occurs.

    Attributes
    ----------
    column, category, count
        The table's column, the category, and how many examples are in it.
    label
        The label that they all have, or None if they have several, which takes three classes.
    absent
        The labels that none of them has.
    """

    column: str
    category: str
    count: int
    label: Any
    absent: tuple[Any, ...]


class SeparationError(ValueError):
    """The classes are separated, so the likelihood keeps rising as the weights grow.

    Attributes
    ----------
    kind
        ``"complete"``, or ``"quasi-complete"`` when some rows must lie on the boundary.
    columns
        Names of columns that together are enough to separate the classes.
    direction
        Weights, in the units of X, along which the likelihood rises for ever. Shaped like a fit's weights.
    categories
        A ``SeparatedCategory`` for each category of those columns in which some class never occurs.
    """

    def __init__(
        self,
        message: str,
        kind: str = "",
        columns: Sequence[str] = (),
        direction: Array | None = None,
        categories: Sequence[SeparatedCategory] = (),
    ) -> None:
        super().__init__(message)
        self.kind, self.columns, self.direction = kind, tuple(columns), direction
        self.categories = tuple(categories)


class CollinearityError(ValueError):
    """Some columns are linearly dependent, so many different weights fit equally well.

    Attributes
    ----------
    columns
        Names of the columns that take part in a dependence.
    spare
        The table's columns to remove, each with those that determine it. A constant column has none.
    """

    def __init__(
        self, message: str, columns: Sequence[str] = (), spare: Mapping[str, tuple[str, ...]] | None = None
    ) -> None:
        super().__init__(message)
        self.columns, self.spare = tuple(columns), dict(spare or {})


def abridged(text: str) -> str:
    """Return a name or a value at a length that can be shown. A cell may hold pages of text."""
    return text if len(text) < 200 else f"{text[:100]}…{text[-20:]}"


def listing(items: Sequence[object], most: int | None = 12, last: str = "and") -> str:
    """Return "'a', 'b' and 'c'" for a message, cutting a long list short unless ``most`` is None."""
    words = [abridged(repr(item)) for item in items[:most]]
    if most is not None and len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
