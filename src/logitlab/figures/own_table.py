"""The case study's analysis, for any table: a diagnosis, the fit, a validation and plots."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import product
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from coursekit import Axis, Color, Curve, Panel, Points, Scene, Segments
from coursekit.display import tell
from coursekit.figures.marks import Dash
from logitlab import CollinearityError, Fit, SeparationError
from logitlab.arrays import Array, Integers
from logitlab.figures._classes import brief
from logitlab.fitting.encoding import encode
from logitlab.fitting.errors import listing
from logitlab.fitting.grouped import deviations, gather, packets
from logitlab.fitting.inputs import Data, training_data
from logitlab.fitting.maximum import fit_checked
from logitlab.fitting.notes import omissions
from logitlab.metrics import CalibrationCurve, RocCurve, accuracy_interval, calibration_curve, roc_curve
from logitlab.validation import log_probabilities, scaled_like, stratified_folds

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FOLDS = 5
MOST_CLASSES = 12
MOST_POINTS_DRAWN = 400
CLASS_COLORS: list[Color] = ["class0", "class1", "class2", "accent"]
CLASS_DASHES: list[Dash] = ["solid", "dashed", "dotted"]


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A fit with its findings. It prints as text, and a notebook shows it with a table."""

    model: Fit
    findings: list[str]
    scores: dict[str, float]  # Held out, so there are none if cross-validation was not possible.
    labels: Integers
    probabilities: Array
    spreads: Array
    """The standard deviation of each column, as the model saw it."""
    counts: Array
    """How many examples each of the labels and probabilities stands for."""

    def __repr__(self) -> str:
        return "\n\n".join([self.model.summary(), *(fill(finding, 80) for finding in self.findings)])

    def _repr_html_(self) -> str:
        # The classes stop MathJax from reading a $ as mathematics.
        texts = (f'<p class="tex2jax_ignore mathjax_ignore">{escape(text)}</p>' for text in self.findings)
        return self.model.summary().html + "".join(texts)

    @property
    def caption(self) -> str:
        return "Cross-validated" if self.scores else "On the training rows, so too kind"

    @cached_property
    def confusion(self) -> Integers:
        """How many examples of each class, by row, were given each class, by column."""
        counts = np.zeros((len(self.model.classes),) * 2, dtype=int)
        np.add.at(counts, (self.labels, self.probabilities.argmax(axis=1)), self.counts.astype(int))
        return counts

    def roc(self, k: int) -> RocCurve:
        """The ROC curve of one class against the rest."""
        return roc_curve((self.labels == k).astype(int), self.probabilities[:, k], counts=self.counts)

    def calibration(self) -> tuple[CalibrationCurve, str]:
        if len(self.model.classes) == 2:
            happened, p, event = self.labels, self.probabilities[:, 1], "class 1"
        else:
            happened = (self.probabilities.argmax(axis=1) == self.labels).astype(int)
            p, event = self.probabilities.max(axis=1), "the predicted class"
        bins = int(np.clip(self.counts.sum() // 40, 2, 10))
        edges = np.quantile(p, np.arange(1, bins) / bins, weights=self.counts, method="inverted_cdf")
        return calibration_curve(
            happened, p, np.r_[0, edges, 1], counts=self.counts
        ), f"probability of {event}"

    def scene(self) -> Scene:
        """The ROC curve (with more than two classes, each against the rest) and the calibration plot."""
        classes, curves = self.model.classes, []
        for k, (dash, color) in zip(range(len(classes)), product(CLASS_DASHES, CLASS_COLORS), strict=False):
            roc = self.roc(k)
            some = np.unique(np.linspace(0, len(roc.thresholds) - 1, MOST_POINTS_DRAWN).round().astype(int))
            x, y = roc.false_positive_rate[some], roc.true_positive_rate[some]
            curves.append(
                Curve(x, y, color=color, dash=dash, label=f"{brief(classes[k])}: area {roc.area:.3f}")
            )
        curves = curves[1:] if len(classes) == 2 else curves
        bins, event = self.calibration()
        pairs = ", ".join(f"{p:.2f} and {q:.2f}" for p, q in zip(bins.predicted, bins.observed, strict=True))
        diagonal = Curve([0, 1], [0, 1], color="muted", dash="dotted", width=1)
        ranking = Panel(
            diagonal,
            *curves,
            x=Axis("false-positive rate", -0.02, 1.02),
            y=Axis("true-positive rate", -0.02, 1.02),
            title="ROC",
            alt=f"ROC curve for {'; '.join(curve.label for curve in curves)}.",
        )
        calibration = Panel(
            diagonal,
            Segments(bins.predicted, bins.intervals[:, 0], bins.predicted, bins.intervals[:, 1]),
            Points(bins.predicted, bins.observed),
            x=Axis(event, -0.02, 1.02),
            y=Axis("observed fraction", -0.02, 1.02),
            title="Calibration",
            alt=f"Calibration plot. The probabilities and the observed fractions are {pairs}.",
        )
        return Scene(ranking, calibration, readout=f"{self.caption}. The bars are 95% intervals.")

    def plot_description(self) -> str:
        middle = "an ROC curve" if len(self.model.classes) == 2 else "a confusion matrix"
        return f"The largest weights per standard deviation of their column, {middle} and a calibration plot."

    def plot(self, figure: "Figure") -> None:
        """Draw on an empty matplotlib figure."""
        from logitlab.figures._analysis_plot import plot  # The browser has no matplotlib.

        held_out = (self.roc(1), self.confusion, self.calibration())
        plot(figure, self.model, self.spreads, self.caption, *held_out)


def analyse(X: Any, y: Any, l2: float = 0.0, *, positive: Any = None, counts: Any = None) -> Analysis:
    """Fit and cross-validate a table from ``read_table``. A penalty acts on standardised columns.

    ``positive`` says which of two labels is class 1, and ``counts`` how many examples each row stands for.
    If there is no single best fit, this raises the error that says why.
    """
    data = training_data(X, y, counts=counts)
    if positive is not None:
        data = data.with_two_classes("positive=", positive)
    if not l2:
        data = data.without_repeats()
    if not data.columns:
        raise ValueError(
            " ".join([*omissions(data.features.encoding), "Choose at least one column whose values vary."])
        )
    if len(data.classes) > MOST_CLASSES:
        raise ValueError(
            f"The label has {len(data.classes)} different values, and this analysis takes {MOST_CLASSES} at "
            "most. Is it a measurement, and not a class?"
        )
    features = np.asarray(data.X, dtype=float)
    seen = scaled_like(features, features, data.counts) if l2 else features
    table = data._replace(features=encode(seen, columns=data.columns)) if l2 else data
    model = fit_checked(table, "logit" if len(data.classes) == 2 else "softmax", l2)

    totals = np.bincount(data.y, data.counts).astype(int)
    sizes = ", ".join(
        f"{total:,} of {listing([name])}" for name, total in zip(data.classes.tolist(), totals, strict=True)
    )
    findings = [f"The table has {sizes}."]
    if l2:
        findings += omissions(data.features.encoding)
        findings.append("The columns were standardised, so each weight is per standard deviation.")
    rows, fold, counts = _deal(data)
    features, labels = features[rows], data.y[rows].astype(np.int64)
    if totals.min() < 2:
        findings.append(
            "Cross-validation was not possible: a lone example cannot be both learnt and held out."
        )
        log_p, scores = log_probabilities(features, labels, features, l2, counts=counts), {}
    else:
        tell("Cross-validating…")
        try:
            log_p = _held_out(features, labels, counts, fold, l2)
        except (SeparationError, CollinearityError):
            log_p = _held_out(features, labels, counts, fold, 1.0)
            findings.append(
                "A few rows decide this fit: without one of the folds, no single fit is best. "
                "So the scores below are for fits with a penalty of 1."
            )
        scores = _scores(labels, log_p, counts)
        findings += _verdict(scores, model.n_rows)
    return Analysis(model, findings, scores, labels, np.exp(log_p), deviations(seen, data.counts)[1], counts)


def _deal(data: Data) -> tuple[Integers, Integers, Array]:
    """Deal the examples into folds, which may split a row. Return each part's row, fold and size."""
    rows, sizes = packets(np.ones(len(data.y)) if data.counts is None else data.counts, at_least=FOLDS)
    return gather(rows, stratified_folds(data.y[rows], min(FOLDS, len(rows))), sizes)


def _held_out(features: Array, labels: Integers, counts: Array, fold: Integers, l2: float) -> Array:
    """``cross_validate``, for rows that have counts and are already dealt."""
    log_p = np.empty((len(labels), labels.max() + 1))
    for k in range(fold.max() + 1):
        train = fold != k
        repeats = counts[train] if counts.max() > 1 else None  # Without them a large fit is quicker.
        log_p[~train] = log_probabilities(
            features[train], labels[train], features[~train], l2, counts=repeats
        )
    return log_p


def _scores(labels: Integers, log_p: Array, counts: Array) -> dict[str, float]:
    shares = np.bincount(labels, counts) / counts.sum()
    return {
        "cross-validated accuracy": float(np.average(log_p.argmax(axis=1) == labels, weights=counts)),
        "baseline accuracy": float(shares.max()),
        "cross-validated log-loss": float(-np.average(log_p[np.arange(len(labels)), labels], weights=counts)),
        "baseline log-loss": float(-shares @ np.log(shares)),
    }


def _verdict(scores: dict[str, float], total: int) -> list[str]:
    accuracy, commonest, loss, baseline = scores.values()
    low, high = accuracy_interval(round(accuracy * total), total)
    verdict = [
        f"Cross-validated accuracy is {accuracy:.1%} (roughly {low:.0%} to {high:.0%}). "
        f"Always giving the commonest class scores {commonest:.1%}.",
        f"Cross-validated log-loss is {loss:.3f}. Ignoring the columns "
        f"scores {baseline:.3f}; lower is better.",
    ]
    if loss >= baseline:
        verdict.append("So this model does not beat ignoring the columns. Try fewer, or a stronger penalty.")
    return verdict
