"""A fit's table of weights, as text and as HTML."""

import math
from html import escape
from typing import Any, NamedTuple

import numpy as np

from logitlab.arrays import Array
from logitlab.fitting.errors import abridged, listing
from logitlab.links import normal_cdf

ROUNDING = 1e-12  # A weight this small beside its standard error is zero, and is not shown as -1.2e-16.


class Model(NamedTuple):
    """What was fitted."""

    link: str
    l2: float
    label: str
    classes: list[Any]
    columns: tuple[str, ...]
    notes: list[str]  # on its categories


class Estimates(NamedTuple):
    """What was found. A penalised fit has no intervals."""

    weights: Array
    errors: Array
    intervals: Array | None
    level: float


class Summary(str):
    """Text that a notebook shows as a table."""

    html: str
    table: list[list[str]]  # The headings, and then a row for each weight.
    notes: list[str]

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.html


def summarise(model: Model, estimates: Estimates, n_rows: int, log_likelihood: float) -> Summary:
    """Lay out the same heading, table and notes in both forms."""
    if model.link == "softmax":
        heading = f"Probability of each value of {model.label}: {listing(model.classes)}"
    else:
        heading = f"Probability that {model.label} = {abridged(str(model.classes[1]))}"
    title = f"{model.link.capitalize()} fit to {n_rows:,} rows. Log-likelihood {log_likelihood:.4f}."
    table, notes = _table(model, estimates), _notes(model)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in table
    ]
    summary = Summary("\n".join([heading, title, "", *lines, "", *notes]))
    summary.table, summary.notes = table, notes
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in table[1:]
    )
    # The two classes stop MathJax from reading a $ in a column's name as mathematics.
    summary.html = (
        f'<div class="fit-summary tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{escape(heading)}</strong><br>{escape(title)}</p>"
        f'<table class="dataframe"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{escape(' '.join(notes))}</p></div>"
    )
    return summary


def _number(value: float) -> str:
    return f"{value:.4f}" if 0.01 <= abs(value) < 1e5 else f"{value:.4g}"


def _odds_ratio(weight: float) -> str:
    if abs(weight) > 700:
        return f"exp({weight:.4g})"
    # The ratio for a very small weight would round to 1, and hide the effect.
    return (
        f"1 {'+-'[weight < 0]} {abs(math.expm1(weight)):.2g}"
        if 0 < abs(weight) < 1e-4
        else _number(math.exp(weight))
    )


def _table(model: Model, estimates: Estimates) -> list[list[str]]:
    names, shown = ["intercept", *map(abridged, model.columns)], slice(None)
    width = len(names)
    if model.link == "softmax":
        shown = slice(0 if model.l2 else width, None)
        names = [f"{abridged(str(label))}: {name}" for label in model.classes for name in names][shown]
    weights, errors = estimates.weights.ravel()[shown], estimates.errors.ravel()[shown]
    weights = np.where(np.abs(weights) < ROUNDING * np.minimum(errors, 1), 0.0, weights)
    columns = [["term", *names], ["weight", *map(_number, weights)]]
    columns.append(["posterior sd" if model.l2 else "std. error", *map(_number, errors)])
    odds = [["odds ratio", *map(_odds_ratio, weights.tolist())]]
    if estimates.intervals is not None:
        ends, interval = (
            estimates.intervals.reshape(-1, 2)[shown].tolist(),
            f"{100 * estimates.level:g}% interval",
        )
        columns.append([interval, *(f"{_number(low)} to {_number(high)}" for low, high in ends)])
        columns.append(["p (Wald)", *(f"{p:.2g}" for p in 2 * normal_cdf(-np.abs(weights / errors)))])
        odds.append(
            [f"its {interval}", *(f"{_odds_ratio(low)} to {_odds_ratio(high)}" for low, high in ends)]
        )
    if model.link == "logit" or (model.link == "softmax" and not model.l2):
        # An intercept gives odds, not a ratio of odds.
        columns += [
            [head, *(cell if j % width else "" for j, cell in enumerate(cells))] for head, *cells in odds
        ]
    return list(map(list, zip(*columns, strict=True)))


def _notes(model: Model) -> list[str]:
    first, second = (listing([label]) for label in model.classes[:2])
    if model.link != "softmax":
        notes = [f"Class 1 is the label {second}; class 0 is the label {first}."]
    elif model.l2:
        notes = ["Each term's weights sum to zero over the classes; only their differences matter."]
    else:
        notes = [f"Weights are log-odds against the reference class, {first}."]
    notes += model.notes
    if model.l2:
        notes += [
            f"Penalised fit (l2 = {model.l2:g}): the weights are pulled toward zero, so no tests are shown.",
            "The posterior sd reads the penalty as a Gaussian prior. It is not an ordinary standard error.",
        ]
    return notes
