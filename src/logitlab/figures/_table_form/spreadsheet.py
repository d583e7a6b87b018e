"""An analysis as a CSV file, in which text stays text and numbers keep all their digits."""

import csv
import io

import numpy as np

from logitlab.figures.own_table import Analysis


def _as_text(text: str) -> str:
    """A spreadsheet would run =1+1, and make a date of 1-2. An apostrophe stops both."""
    return text if text[:1].isalpha() or not text else f"'{text}"


def results_csv(analysis: Analysis) -> bytes:
    model = analysis.model
    shape = (-1, len(model.columns) + 1)
    weights, errors = model.weights.reshape(shape), model.standard_errors.reshape(shape)
    ends = np.full((*weights.shape, 2), np.nan) if model.l2 else model.intervals().reshape(*shape, 2)
    spread = "posterior sd" if model.l2 else "std. error"
    odds = ["odds ratio", "odds ratio 95% low", "odds ratio 95% high"]
    headers = ["class", "term", "value", spread, "95% low", "95% high", *odds]
    rows: list[list[str | float]] = []
    for k, label in enumerate(model.classes.tolist()[-len(weights) :]):
        # The reference class of a softmax has weights of zero by definition.
        for j, term in enumerate(["intercept", *model.columns] if errors[k].any() else []):
            with np.errstate(over="ignore"):
                ratios = np.exp([weights[k, j], *ends[k, j]])
            has_ratios = j and not (model.l2 and model.link == "softmax")
            numbers = [weights[k, j], errors[k, j], *ends[k, j], *(ratios if has_ratios else [])]
            rows.append(
                [f"{model.label} = {label}", term, *(float(n) if np.isfinite(n) else "" for n in numbers)]
            )
    totals = {"rows used": model.n_rows, "log-likelihood": model.log_likelihood, "penalty": model.l2}
    rows += [["", name, value] for name, value in (totals | analysis.scores).items()]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headers)
    for row in rows:
        cells = [_as_text(cell) if isinstance(cell, str) else cell for cell in row]
        writer.writerow(cells + [""] * (len(headers) - len(row)))
    return text.getvalue().encode("utf-8-sig")
