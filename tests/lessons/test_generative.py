"""The derivations, answers and figures of the lesson ``generative``."""

import re

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from scipy.spatial.distance import mahalanobis
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from support.course_exercises import judge_body
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.shown import names_made_by

import logitlab
from logitlab import datasets
from logitlab.exercises import generative as exercises
from logitlab.figures import _learning_curves as curves
from logitlab.figures import generative as figures

x, mu_0, mu_1 = sp.symbols("x mu_0 mu_1", real=True)
f_0, f_1, v, prior = sp.symbols("f_0 f_1 v prior", positive=True)
NAMES = {"x": x, "mu_0": mu_0, "mu_1": mu_1, "f_0": f_0, "f_1": f_1, "v": v, "pi": prior}


def answer(exercise):
    return sp.sympify(exercise.answer, NAMES)


@pytest.fixture(scope="module")
def shown():
    return names_made_by("generative")


@pytest.mark.filterwarnings("ignore:Mean of empty slice")
def test_standards():
    same_rows = [
        "X[y == 0].mean(axis=0), X[y >= 1].mean(axis=0)",
        "X[y <= 0].mean(axis=0), X[y == 1].mean(axis=0)",
    ]
    still_zeros = "discriminative = ascend(-np.zeros(len(w) + 1), X, y, step, steps)"
    check_standards(
        "generative",
        equivalent={
            "generative-pooled-covariance": [f"means = np.array([{means}])" for means in same_rows],
            "generative-fit-both": [
                *(f"mean0, mean1 = ({means})" for means in same_rows),
                still_zeros,
            ],
        },
    )


def test_prose(shown):
    petals, y, scores = shown["petals"], shown["y"], []
    for seed in range(100):
        seen, unseen = np.random.default_rng(seed).permutation(100).reshape(2, 50)
        X = (petals - petals[seen].mean(axis=0)) / petals[seen].std(axis=0)
        fits = shown["fit_both"](X[seen], y[seen], 3.5, 200)
        scores.append([np.mean((w[0] + X[unseen] @ w[1:] > 0) == y[unseen]) for w in fits])
    generative, _, penalised = curves.mean_errors("round", 20)
    A = curves.WORLDS["correlated"].stretch
    check_prose(
        "generative",
        computed={
            "wins on {} examples from round clouds, with {} error against {}": [20, penalised, generative],
            "the means are {} apart": np.linalg.norm(curves.CENTRES[1] - curves.CENTRES[0]),
            "a correlation of {}": (A @ A.T)[0, 1],
            "averages {} of them": len(curves.training_sets(curves.WORLDS["round"], 20, 0)[0]),
            "accuracy is {} for the generative fit, and {} for 200 steps": np.mean(scores, axis=0),
            "all {} flowers": len(y),
        },
        given=["5.0 cm long and 1.7 cm wide", "Over 100 random halvings"],
    )


def test_the_cells_functions_pass_the_exercises(shown):
    for exercise in (exercises.weights, exercises.pooled_covariance, exercises.fit_both):
        assert exercise.check(shown[exercise.name]), exercise.id


def test_both_fits_agree_with_scikit_learn(shown):
    X, y = shown["X"][:85], shown["y"][:85]
    references = LinearDiscriminantAnalysis(solver="lsqr"), LogisticRegression(C=np.inf, tol=1e-10)
    for w, reference in zip(exercises.fit_both.answer(X, y, 3.5, 2000), references, strict=True):
        assert w == pytest.approx([*reference.fit(X, y).intercept_, *reference.coef_[0]], abs=1e-3)


OTHER_STYLES = {
    "weights": [
        "P = np.linalg.inv(covariance)\n"
        "w0 = (mean0 @ P @ mean0 - mean1 @ P @ mean1) / 2 + np.log(prior) - np.log(1 - prior)\n"
        "return [float(w0), list(P @ (mean1 - mean0))]",
        "mean1 -= mean0\nw = np.linalg.solve(covariance, mean1)\n"
        "return -np.log(1 / prior - 1) - w @ (mean0 + mean1 / 2), w",
    ],
    "pooled_covariance": [
        "X = X.astype(float)\nfor k in (0, 1):\n    X[y == k] -= X[y == k].mean(axis=0)\n"
        "return sum(np.outer(d, d) for d in X) / len(y)",
        "return sum(np.mean(y == k) * np.atleast_2d(np.cov(X[y == k].T, bias=True)) for k in (0, 1))",
    ],
    "fit_both": [
        "w0, w = weights(np.mean(y), (1 - y) @ X / sum(1 - y), y @ X / sum(y), pooled_covariance(X, y))\n"
        "return [[w0, *w], ascend(np.array([0] * (len(w) + 1)), X, y, step, steps)]",
    ],
}


@pytest.mark.parametrize("name", OTHER_STYLES)
def test_right_answers_in_other_styles_pass(name):
    exercise = getattr(exercises, name)
    for body in OTHER_STYLES[name]:
        verdict = judge_body(exercise, body)
        assert verdict.state == "correct", body


@pytest.mark.parametrize("wild", ["np.nan", "np.inf", "-1e300", "0.0"])
def test_the_pictures_survive_wild_values(wild):
    for exercise, result in [
        (exercises.weights, f"{wild}, np.full(2, {wild})"),
        (exercises.pooled_covariance, f"np.full((2, 2), {wild})"),
        (exercises.fit_both, f"np.full(3, {wild}), np.full(3, {wild})"),
    ]:
        assert exercise.judge(f"{exercise.starter.splitlines()[0]}\n    return {result}").picture, exercise.id


@pytest.mark.parametrize("seed", [1, 2])
def test_the_morals_of_the_learning_curves_hold_for_other_seeds(seed):
    errors = {
        name: np.array([curves.mean_errors(name, N, seed) for N in curves.SIZES]) for name in curves.WORLDS
    }
    for name in ("round", "correlated"):
        assert (errors[name][:, 0] < errors[name][:, 1]).all()
    assert errors["round"][0].argmin() == errors["correlated"][0].argmax() == 2
    assert errors["round"][:, 0] == pytest.approx(errors["correlated"][:, 0])
    assert (errors["lumpy"][:, 0] > errors["lumpy"][:, 1] + 0.01).all()


@pytest.mark.parametrize("name", curves.WORLDS)
def test_the_stacked_fits_and_their_error_rates(name):
    world = curves.WORLDS[name]
    X, y = curves.training_sets(world, 20, 0)
    X = X[:5]
    expected = np.array([logitlab.fit_gaussian(one, y).weights for one in X])
    assert curves.generative_fits(X, y) == pytest.approx(expected)
    weak = np.array([logitlab.fit(one, y, l2=0.001).weights for one in X])
    assert curves.logistic_fits(X, y, 0.001) == pytest.approx(weak, abs=1e-3)
    w, default = curves.logistic_fits(X, y, 1)[0], LogisticRegression(tol=1e-10).fit(X[0], y)
    assert w == pytest.approx([*default.intercept_, *default.coef_[0]], abs=1e-3)
    new, labels = curves.training_sets(world, 16_000, 1)
    assert curves.error_rates(w[None], world)[0] == pytest.approx(1 - default.score(new[0], labels), abs=0.01)


@pytest.mark.parametrize("correlation", [-0.85, 0, 0.7])
def test_whitening_gives_mahalanobis_distance_and_a_right_angle(correlation):
    scene = figures.whitening(correlation=correlation, spread=0.5)
    precision = np.linalg.inv([[1, correlation / 2], [correlation / 2, 0.25]])
    assert f"{mahalanobis(*figures.MEANS, precision):.2f} apart once" in scene.readouts[0]
    ring = scene.panels[0].drawings[3].data
    for point in zip(ring["x"][0], ring["y"][0], strict=True):
        assert mahalanobis(point, figures.MEANS[0], precision) == pytest.approx(2)
    gap, line = (drawing.data for drawing in scene.panels[1].drawings[-2:])
    product = sum((gap[f"{axis}2"] - gap[axis]).item() * np.diff(line[axis]).item() for axis in "xy")
    assert product == pytest.approx(0, abs=1e-9)


def test_every_variant_of_the_distance():
    for variant in [exercises.distance, *exercises.distance.variants()]:
        numbers = np.array(re.findall(r"\d+(?:\.\d+)?", variant.prompt), float)
        mean, variances, point = numbers.reshape(3, 2)
        assert variant.answer == pytest.approx(mahalanobis(point, mean, np.diag(1 / variances)))


def test_step_1_is_bayes_rule():
    posterior = prior * f_1 / (prior * f_1 + (1 - prior) * f_0)
    assert sp.simplify(1 / (1 + sp.exp(-answer(exercises.log_odds))) - posterior) == 0


def test_steps_2_and_3_give_the_log_odds():
    densities = {f: sp.exp(-((x - mu) ** 2) / (2 * v)) for f, mu in [(f_0, mu_0), (f_1, mu_1)]}
    line = answer(exercises.intercept) + answer(exercises.slope) * x
    assert sp.expand(sp.expand_log(answer(exercises.log_odds).subs(densities)) - line) == 0


def test_matrix_algebra_with_shared_and_unequal_covariances():
    point, mean0, mean1 = (sp.Matrix(sp.symbols(f"{name}:2")) for name in "xmn")
    a, b, c, d, e, f = sp.symbols("a:f")
    precision, other = sp.Matrix([[a, b], [b, c]]), sp.Matrix([[d, e], [e, f]])

    def half_form(vector, matrix):
        return vector.dot(matrix * vector) / 2

    w = precision * (mean1 - mean0)
    w0 = half_form(mean0, precision) - half_form(mean1, precision)
    log_ratio = half_form(point - mean0, precision) - half_form(point - mean1, precision)
    assert sp.expand(log_ratio - w.dot(point) - w0) == 0
    assert sp.expand(w0 + w.dot(mean0 + mean1) / 2) == 0
    unequal = half_form(point - mean0, precision) - half_form(point - mean1, other)
    assert sp.hessian(unequal - half_form(point, precision - other), list(point)).expand() == sp.zeros(2)


def test_step_4_agrees_with_scipy_densities():
    for share, mean0, mean1, covariance in exercises.weights.cases():
        w0, w = exercises.weights.answer(share, mean0, mean1, covariance)
        points = np.random.default_rng(0).normal(size=(5, len(w)))
        log0, log1 = (stats.multivariate_normal(mean, covariance).logpdf(points) for mean in (mean0, mean1))
        assert points @ w + w0 == pytest.approx(log1 - log0 + np.log(share / (1 - share)))


def test_estimates_maximise_the_joint_likelihood():
    X, y = exercises.pooled_covariance.cases()[0]

    def unpack(theta):
        root = np.array([[np.exp(theta[5]), 0], [theta[6], np.exp(theta[7])]])
        return logitlab.sigmoid(theta[0]), theta[1:5].reshape(2, 2), root @ root.T

    def loss(theta):
        share, means, covariance = unpack(theta)
        deviations = stats.multivariate_normal(cov=covariance).logpdf(X - means[y])
        return -(stats.bernoulli.logpmf(y, share) + deviations).sum()

    share, means, covariance = unpack(optimize.minimize(loss, np.ones(8)).x)
    model = logitlab.fit_gaussian(X, y)
    assert share == pytest.approx(model.prior, abs=1e-3)
    assert means == pytest.approx(model.means, abs=1e-3)
    assert covariance == pytest.approx(model.covariance, abs=1e-3)
    assert covariance == pytest.approx(exercises.pooled_covariance.answer(X, y), abs=1e-3)


def test_every_variant_of_the_rare_class_boundary():
    for variant in [exercises.rare_class, *exercises.rare_class.variants()]:
        healthy, variance, _, ill, *_, people = map(int, re.findall(r"\d+", variant.prompt))
        densities = stats.norm.pdf(variant.answer, [healthy, ill], np.sqrt(variance))
        assert densities[1] == pytest.approx((people - 1) * densities[0])
        assert variant.answer > ill


def test_poisson_counts_have_linear_log_odds():
    formula = answer(exercises.counts).subs({mu_0: 1.5, mu_1: 4, prior: 0.3})
    for count in range(6):
        odds = 0.3 * stats.poisson.pmf(count, 4) / (0.7 * stats.poisson.pmf(count, 1.5))
        assert float(formula.subs(x, count)) == pytest.approx(np.log(odds))


def test_quoted_petal_covariance():
    X, y = datasets.iris(("versicolor", "virginica"), ("petal_length", "petal_width"))
    (a, b), (c, d) = logitlab.fit_gaussian(X, y).covariance.round(2)
    assert rf"{a} & {b} \\ {c} & {d}" in exercises.naive_bayes.prompt


@pytest.mark.parametrize("spread", [0.5, 1, 2.5])
def test_mixture_figure_draws_the_true_log_odds(spread):
    grid = np.linspace(-6, 6, 7)
    expected = np.log(0.2 / 0.8) + stats.norm.logpdf(grid, 1, spread) - stats.norm.logpdf(grid, -1, 1)
    assert np.polyval(figures.log_odds_polynomial(0.2, spread), grid) == pytest.approx(expected)


def test_mixture_figure_names_the_regions():
    assert figures.mixture(prior=0.1).readouts == [f"Class 1 is predicted for x > {np.log(9) / 2:.2f}."]
    assert "and for" in figures.mixture(spread=2).readouts[0]
    assert "< x <" in figures.mixture(spread=0.5).readouts[0]
    assert figures.mixture(spread=2, prior=0.98).readouts == ["Class 1 is predicted everywhere."]


def test_far_correct_example_turns_only_the_generative_boundary():
    assert "logistic boundary by 0° and the generative one by 36°" in figures.outlier().readouts[0]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.floats(-8, 12), st.floats(-7, 7))
def test_outlier_may_be_dragged_anywhere(across, up):
    assert "nan" not in figures.outlier(position=[[across, up]]).readouts[0]
