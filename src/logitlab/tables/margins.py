"""Rows and columns that a table of counts often has for its readers, and that would mislead a fit."""

import numpy as np

from logitlab.arrays import Array
from logitlab.tables.cells import TOTAL, short
from logitlab.tables.columns import Column
from logitlab.tables.errors import TableError
from logitlab.tables.layout import Table

FEWEST_ROWS = 4
MOST_CELLS = 20_000  # A larger table was not laid out for readers.


def refuse_totals(table: Table, sizes: Array) -> None:
    """Rows marked "All" or "Total" whose counts add up to the others' would count each example again."""
    for place in range(len(table.names)):
        content = table.contents[place]
        marked = np.take([bool(TOTAL.fullmatch(shape)) for shape in content.shapes], content.codes)
        own, others = np.nansum(sizes[marked]), np.nansum(sizes[~marked])
        # Subtotals beside a grand total double one side or the other.
        if 0 < marked.sum() < (~marked).sum() and own in (others, 2 * others, others / 2):
            row, name = table.rows[marked][0], short(table.names[place])
            raise TableError(f"Row {row} is a total over {name!r}. Delete each row of totals.")


@np.errstate(invalid="ignore")
def refuse_restatements(features: dict[Column, Array], sizes: Array) -> None:
    """A feature that is a percentage of the counts, or the number of failures, gives the label away.

    ``sizes`` has a count for each row, or else its successes and failures in turn.
    """
    for column, values in features.items():
        if not column.readings or not FEWEST_ROWS <= len(values) <= MOST_CELLS / len(features):
            continue
        if len(sizes) > len(values):
            tallies = list(sizes.reshape(-1, 2).T)
            parts = [tally / sum(tallies) for tally in tallies]
        else:
            tallies, parts = [], _shares(sizes, [x for other, x in features.items() if other is not column])
        if any(_rounds_to(one, values) for one in [*tallies, *parts, *np.multiply(100, parts)]):
            problem = f"Column {short(column.name)!r} is worked out from the counts, and gives them away."
            raise TableError(problem, "worked out", name=column.name)


def _shares(sizes: Array, features: list[Array]) -> list[Array]:
    """Each count as a part of the whole, and as a part of its group's."""
    groups = np.unique(np.column_stack([0 * sizes, *features]), axis=0, return_inverse=True)[1].ravel()
    return [sizes / sizes.sum(), sizes / np.bincount(groups, sizes)[groups]]


def _rounds_to(exact: Array, values: Array) -> bool:
    """An empty group has no proportion, and a column of a few coarse values could match by chance."""
    places = next((places for places in range(6) if np.allclose(values.round(places), values, rtol=0)), 6)
    rounding, known = 0.501 * 10.0**-places, np.isfinite(exact)
    is_telling = known.sum() >= FEWEST_ROWS and np.ptp(values) > 6 * rounding
    return bool(is_telling and (np.abs(values - exact)[known] <= rounding).all())
