"""Classification by maximum likelihood: the mathematics that the lessons import. It needs only NumPy.

The files in this folder are the course in code, and are meant to be read. Start with ``links.py``,
``likelihood.py``, ``ascent.py`` and ``newton.py``. Input checks and the fast solver are in ``fitting/``.
"""
# ruff: noqa: F401
# mypy: implicit-reexport

from importlib import import_module
from typing import Any

from logitlab import datasets
from logitlab.ascent import Ascent, gradient_ascent
from logitlab.comparison import likelihood_ratio_test
from logitlab.decisions import decision_rule, expected_utilities
from logitlab.fitting.errors import CollinearityError, SeparationError
from logitlab.fitting.maximum import check_existence, fit, fit_softmax
from logitlab.fitting.results import Fit
from logitlab.generative import GaussianClassifier, fit_gaussian
from logitlab.likelihood import gradient, hessian, log_likelihood, with_ones
from logitlab.links import log_normal_cdf, log_sigmoid, normal_cdf, sigmoid
from logitlab.losses import (
    empirical_risk,
    hinge_loss,
    least_squares,
    logistic_loss,
    margins,
    squared_loss,
    zero_one_loss,
)
from logitlab.metrics import accuracy, accuracy_interval, calibration_curve, confusion_counts, roc_curve
from logitlab.multiclass import log_softmax, softmax, softmax_gradient, softmax_log_likelihood
from logitlab.newton import newton_move, newtons_method
from logitlab.validation import cross_validate, stratified_folds

__all__ = [
    name for name, value in globals().items() if getattr(value, "__module__", "").startswith("logitlab.")
]
__all__ += ["read_table"]

# Packages that the site carries, and that Python in the page downloads only if they are imported.
BROWSER_PACKAGES = ["chardet", "openpyxl", "defusedxml", "et_xmlfile"]
# The site publishes only the modules that are imported or named. No lesson need import these.
ALWAYS_PUBLISHED = ["logitlab.cli", "logitlab.figures.own_table", "logitlab.figures.upload_form"]


def __getattr__(name: str) -> Any:
    """Load the table reader and the plot style on first use, since most programs need neither."""
    if name == "read_table":
        return import_module("logitlab.tables").read_table
    if name == "style":
        return import_module("logitlab.style")
    raise AttributeError(f"module 'logitlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, "datasets", "style"])
