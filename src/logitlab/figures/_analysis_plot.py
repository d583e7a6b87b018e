"""An analysis of your own table, drawn by matplotlib."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from logitlab import Fit
from logitlab.arrays import Array, Integers
from logitlab.figures._classes import brief
from logitlab.metrics import CalibrationCurve, RocCurve
from logitlab.style import COLORS

MOST_WEIGHTS_DRAWN = 12


def plot(
    figure: Figure,
    model: Fit,
    spreads: Array,
    caption: str,
    roc: RocCurve,
    confusion: Integers,
    calibration: tuple[CalibrationCurve, str],
) -> None:
    figure.set_size_inches(7, 6.4)
    figure.set_layout_engine("constrained")
    top, bottom = figure.subfigures(2, 1, height_ratios=[4, 5], squeeze=False).ravel()
    bottom.suptitle(caption)
    left, right = bottom.subplots(1, 2, squeeze=False).ravel()
    _draw_weights(model, spreads, top.subplots())
    if len(model.classes) == 2:
        _draw_roc(left, roc)
    else:
        _draw_confusion(left, confusion, [brief(name) for name in model.classes])
    _draw_calibration(right, *calibration)


def _draw_weights(model: Fit, spreads: Array, axes: Axes) -> None:
    names = [brief(column) for column in model.columns]
    if model.link == "softmax":
        names = [f"{brief(label)}: {name}" for label in model.classes for name in names]
    sizes = (model.weights[..., 1:] * spreads).ravel()
    free = np.flatnonzero(model.standard_errors[..., 1:].ravel())  # A reference class is fixed at zero.
    shown = free[np.argsort(np.abs(sizes[free]))][-MOST_WEIGHTS_DRAWN:]
    rows = np.arange(len(shown))
    axes.axvline(0, color=COLORS["muted"], linewidth=1)
    axes.plot(sizes[shown], rows, "o", color=COLORS["accent"])
    if not model.l2:
        ends = (model.intervals()[..., 1:, :] * spreads[:, np.newaxis]).reshape(-1, 2)[shown]
        axes.hlines(rows, ends[:, 0], ends[:, 1], color=COLORS["accent"])
    axes.set_yticks(rows, [names[j] for j in shown], parse_math=False, fontsize=9)
    axes.set(
        ylim=(-0.6, len(shown) - 0.4),
        xlabel="weight per standard deviation of the column",
        title=("Largest weights" if len(shown) < len(free) else "Weights")
        + ("" if model.l2 else ", with 95% intervals"),
    )


def _draw_diagonal(axes: Axes) -> None:
    axes.plot([0, 1], [0, 1], ":", color=COLORS["muted"], linewidth=1)


def _draw_roc(axes: Axes, curve: RocCurve) -> None:
    _draw_diagonal(axes)
    axes.plot(curve.false_positive_rate, curve.true_positive_rate, "-", color=COLORS["accent"])
    axes.set(xlabel="false-positive rate", ylabel="true-positive rate", title=f"ROC, area {curve.area:.3f}")


def _draw_calibration(axes: Axes, curve: CalibrationCurve, event: str) -> None:
    _draw_diagonal(axes)
    axes.vlines(curve.predicted, curve.intervals[:, 0], curve.intervals[:, 1], color=COLORS["accent"])
    axes.plot(curve.predicted, curve.observed, "o", color=COLORS["accent"])
    axes.set(xlabel=event, ylabel="observed fraction", title="Calibration")


def _draw_confusion(axes: Axes, counts: Integers, names: list[str]) -> None:
    axes.imshow(counts, cmap="Purples", vmin=0, vmax=2 * counts.max())  # Pale enough for dark text.
    for (row, column), count in np.ndenumerate(counts):
        axes.text(column, row, str(count), ha="center", va="center", fontsize=8)
    axes.set_xticks(range(len(names)), names, parse_math=False, rotation=30, ha="right")
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(xlabel="predicted", ylabel="true", title="Confusion matrix")
    axes.grid(False)
