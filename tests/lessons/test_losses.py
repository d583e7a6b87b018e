"""The lesson ``losses``: its derivations, its numbers and its exercises."""

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import LinearConstraint, approx_fprime, minimize
from sklearn import metrics
from sklearn.svm import SVC
from support.course_exercises import judge_body
from support.lesson_standards import check_standards
from support.prose import check_prose

from logitlab import datasets, fit, gradient_ascent, with_ones
from logitlab.exercises import losses as exercises
from logitlab.figures import losses as figures
from logitlab.losses import hinge_loss, least_squares, logistic_loss, margins, squared_loss

z, p = sp.symbols("z p", real=True)
LOSSES = {"logistic": sp.log(1 + sp.exp(-z)), "squared": (1 - z) ** 2, "hinge": sp.Max(0, 1 - z)}
LENGTHS = ("sepal_length", "petal_length")


def expected_loss(name):
    return p * LOSSES[name] + (1 - p) * LOSSES[name].subs(z, -z)


def shortest_separating_weights(X, y):
    signed = (2 * np.asarray(y)[:, None] - 1) * with_ones(X)
    start = np.ones(signed.shape[1])
    return minimize(lambda w: w @ w, start, constraints=LinearConstraint(signed, 1), tol=1e-12).x


@pytest.mark.parametrize(
    ("name", "slope", "constant"), [("logistic", -sp.S.Half, sp.log(2)), ("squared", -2, 1), ("hinge", -1, 1)]
)
def test_the_table_of_surrogates(name, slope, constant):
    assert LOSSES[name].diff(z).subs(z, 0) == slope
    assert LOSSES[name].subs(z, 0) == constant
    assert sp.simplify(expected_loss(name).diff(z).subs(z, 0) - (2 * p - 1) * slope) == 0


def test_the_probit_loss_is_a_surrogate_too():
    loss = -sp.log(sp.erfc(-z / sp.sqrt(2)) / 2)
    assert loss.subs(z, 0) == sp.log(2)
    for at in (-5, -1, 0, 1, 5):
        assert float(loss.diff(z).subs(z, at)) < 0 < float(loss.diff(z, 2).subs(z, at))


@pytest.mark.parametrize("name", LOSSES)
def test_the_figures_pulls_are_minus_the_slopes(name):
    at = np.array([-1, 0.5, 2.5])
    assert figures.pulls(at)[name] == pytest.approx([-float(LOSSES[name].diff(z).subs(z, x)) for x in at])


def test_what_each_loss_aims_at():
    assert sp.simplify(LOSSES["logistic"].diff(z) + 1 / (1 + sp.exp(z))) == 0
    assert sp.simplify(expected_loss("logistic").diff(z) - (1 / (1 + sp.exp(-z)) - p)) == 0
    assert sp.solve(expected_loss("squared").diff(z), z) == [
        sp.sympify(exercises.best_activation.answer, {"p": p})
    ]
    grid = np.arange(-30, 31) / 10
    for chance in (0.51, 0.99):
        assert grid[np.argmin(chance * hinge_loss(grid) + (1 - chance) * hinge_loss(-grid))] == 1


def test_the_squared_hinge_gradient_matches_finite_differences():
    for w, X, y in exercises.squared_hinge.cases():
        measured = approx_fprime(
            w, lambda at, *data: np.mean(hinge_loss(margins(at, *data)) ** 2), 1e-7, X, y
        )
        assert exercises.squared_hinge.answer(w, X, y) == pytest.approx(measured, rel=1e-6, abs=1e-5)


def test_the_hinge_risk_agrees_with_scikit_learn():
    w, X, y = exercises.hinge_risk.cases()[-1]
    assert exercises.hinge_risk.answer(w, X, y) == pytest.approx(metrics.hinge_loss(y, with_ones(X) @ w))


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "hinge_risk",
            "a = w[0] + X @ w[1:]\nreturn sum(max(0, 1 - v if k else 1 + v) for v, k in zip(a, y)) / len(y)",
        ),
        ("hinge_risk", "y[y == 0] = -1\nreturn np.clip(1 - y * (with_ones(X) @ w), 0, None).mean()"),
        (
            "squared_hinge",
            "total = np.zeros(len(w))\nfor x, s in zip(with_ones(X), 2 * y - 1):\n    if s * x @ w <= 1:\n"
            "        total += 2 * (x @ w - s) * x\nreturn total / len(y)",
        ),
    ],
)
def test_right_answers_in_other_styles_pass(name, body):
    exercise = getattr(exercises, name)
    assert judge_body(exercise, body).state == "correct"


def test_standards():
    a_sign_is_its_own_reciprocal = ["return design.T @ (slopes / s) / len(y)"]
    check_standards("losses", equivalent={"losses-squared-hinge-gradient": a_sign_is_its_own_reciprocal})


def test_prose():
    X, y = datasets.iris(("versicolor", "virginica"), LENGTHS)
    fitted, squared, everything = (
        margins(fit(X, y).weights, X, y),
        least_squares(X, y),
        figures.virginica_or_not(),
    )
    setosas = margins(squared, *datasets.iris(("setosa",), LENGTHS))
    assert squared_loss(setosas).min() > squared_loss(margins(squared, X, y)).max()
    errors = [np.sum(margins(least_squares(*data), *data) <= 0) for data in ((X, y), everything)]
    check_prose(
        "losses",
        computed={
            "the bound is {}, and the error rate is {}": [
                logistic_loss(fitted).mean() / np.log(2),
                np.mean(fitted <= 0),
            ],
            "Add the {} flowers": len(setosas),
            "goes from {} errors to {}": errors,
            "margins of about {}": setosas.mean(),
            "= ({}, {}, {}). The next cell": shortest_separating_weights(
                figures.SEPARABLE_X, figures.SEPARABLE_Y
            ),
        },
        given=["try 0.6 in place of 0.5"],
    )


def test_the_flawed_arguments_counterexample():
    for total in logistic_loss([[-0.1, -0.1, 2], [1, 1, -3]]).sum(axis=1):
        assert f"a total loss of {total:.2f}" in exercises.accuracy.solution


def test_rounding_cannot_change_the_rivals_errors():
    X, y = datasets.iris(("versicolor", "virginica"), LENGTHS)
    assert np.abs(margins([-38, -3.9, 13], X, y)).min() > 1e-3


def test_setosas_harm_least_squares_and_not_the_logistic_fit_on_other_samples():
    X, y = figures.virginica_or_not()
    harm = []
    for seed in range(20):
        hard = np.random.default_rng(seed).permutation(100)[:85]
        both = np.append(hard, np.arange(100, 150))
        harm.append(
            [
                np.subtract(
                    *(
                        np.sum(margins(fitter(X[rows], y[rows]), X[hard], y[hard]) <= 0)
                        for rows in (both, hard)
                    )
                )
                for fitter in (least_squares, lambda *data: fit(*data).weights)
            ]
        )
    squared, logistic = np.transpose(harm)
    assert (squared > 0).all() and (logistic == 0).all()


@pytest.mark.parametrize(("setosas", "errors"), [(0, (5, 6)), (50, (5, 14))])
def test_the_figure_counts_the_errors_that_the_text_reports(setosas, errors):
    titles = [panel.title for panel in figures.far_points(setosas=setosas).panels]
    assert titles == [f"Logistic loss: {errors[0]} errors", f"Squared loss: {errors[1]} errors"]


def test_the_two_maximum_margin_boundaries():
    X, y = figures.SEPARABLE_X, figures.SEPARABLE_Y
    limit, machine = figures.margin_maximisers()
    reference = SVC(kernel="linear", C=1e6).fit(X, y)
    assert limit == pytest.approx([-0.4, -0.8, 2])
    assert limit == pytest.approx(shortest_separating_weights(X, y), abs=1e-4)
    assert machine == pytest.approx([*reference.intercept_, *reference.coef_[0]], abs=1e-3)


def test_the_challenges_boundary_is_where_the_descent_heads():
    X, y = [-1, 5], [0, 1]
    shortest = shortest_separating_weights(X, y)
    assert exercises.final_boundary.answer == pytest.approx(-shortest[0] / shortest[1], abs=1e-4)
    path = gradient_ascent(X, y, step=0.5, steps=4000).weights
    late_progress = path[-1] - path[2000]
    assert -late_progress[0] / late_progress[1] == pytest.approx(exercises.final_boundary.answer, abs=0.01)
