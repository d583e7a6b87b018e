"""From the form's choices to an analysis."""

from typing import NamedTuple

import numpy as np

from logitlab.figures._table_form.choices import Choices
from logitlab.figures.own_table import MOST_CLASSES, Analysis, analyse
from logitlab.fitting.errors import listing
from logitlab.tables.examples import Examples, examples


class Rows(NamedTuple):
    """What is fitted. Grouped rows keep their counts: a few lines can stand for millions of examples."""

    found: Examples
    n_used: int  # of the file's rows


def rows_to_fit(choices: Choices) -> Rows:
    if not choices.used:
        raise ValueError("Tick at least one column to predict from.")
    for place in [choices.label, *choices.used]:
        if choices.entries[place].column is None:
            way_out = "Or choose another under “Label”." if place == choices.label else "Or untick it."
            raise ValueError(f"{choices.entries[place].doubt} {way_out}")
    for column in choices.columns[:-1]:
        column.require_feature(insist=True, grouped=choices.counts is not None)
    *columns, label = choices.columns
    found = examples(label, columns, choices.decimal, choices.counts, repeat=False)
    complete = ~np.any([column.gaps for column in choices.in_use], axis=0)
    return Rows(found, int(complete.sum()))


def analysis_of(choices: Choices, rows: Rows) -> Analysis:
    name, y, positive = choices.entries[choices.label].name, rows.found.y, choices.positive
    present = set(y.tolist())
    if len(present) > MOST_CLASSES or not choices.classes:
        counting = any(kind == "trials" for kind, _ in choices.groupings.values())
        hint = " or, if it counts successes, say so under “Counts”" if counting else ""
        raise ValueError(
            f"{name!r} has over {MOST_CLASSES} different values. Is it a measurement, and not a class? "
            f"Choose another column under “Label”{hint}."
        )
    if len(present) == 1 or (positive is not None and positive not in present):
        problem = f"In the rows that can be used, {name!r} is always {listing(sorted(present), last='or')}."
        raise ValueError(" ".join([problem, *rows.found.notes, "Choose another label, or other columns."]))
    if positive is not None and len(choices.classes) > 2:
        both = np.array([f"not {positive}", str(positive)], dtype=object)
        y, positive = both[(y == positive).astype(int)], str(positive)
    return analyse(rows.found.features(), {name: y}, choices.l2, positive=positive, counts=rows.found.sizes)
