"""The lesson ``features``: its derivations, its numbers, and whether its morals survive other samples."""

from textwrap import dedent

import numpy as np
import pytest
import sympy as sp
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import PolynomialFeatures
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.shown import names_made_by

from logitlab import datasets, fit, log_likelihood, stratified_folds
from logitlab.exercises import features as exercises
from logitlab.figures import features as figures
from logitlab.figures.features import HELD_OUT, TRAIN, bumps, polynomial

X, Y = bumps(TRAIN.X, 7), TRAIN.y
FOLD = stratified_folds(Y)


def reference(l2):
    return LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-10)


def cross_validated(l2):
    return log_loss(
        Y, cross_val_predict(reference(l2), X, Y, cv=PredefinedSplit(FOLD), method="predict_proba")
    )


def losses(expand, size, sample, l2):
    """On the sample, and on the held-out points."""
    w = fit(expand(sample.X, size), sample.y, l2=l2).weights
    return [-log_likelihood(w, expand(U, size), y) / len(y) for U, y in (sample, HELD_OUT)]


@pytest.fixture(scope="module")
def shown():
    return names_made_by("features")


def test_standards():
    labels_are_not_negative = [
        "fitted = ascend_penalised(w, X[~out], abs(y[~out]), step, steps, l2)",
        "total -= log_likelihood(fitted, X[out], abs(y[out]))",
    ]
    abs_twice = [f"sizes = np.maximum(np.abs({inner}) - amount, 0)" for inner in ("abs(w)[1:]", "abs(w[1:])")]
    check_standards(
        "features",
        equivalent={"features-cross-validation": labels_are_not_negative, "features-shrink": abs_twice},
    )


def test_prose(shown):
    check_prose(
        "features",
        computed={
            "We train on {} and hold out {}": [len(shown["y"]), len(shown["y_held"])],
            "\\log 2 = {}": np.log(2),
            "grid of {} bumps": X.shape[1],
            "With {} features and": X.shape[1],
            "At \\lambda = 0.01 the true maxima have a cross-validated log-loss of {}": cross_validated(0.01),
            "unfinished loop's {}": shown["scores"][0.01],
        },
        given=["each fit only 200 steps", "\\lambda = 0.1 or more"],
    )
    for l2 in (0.1, 1, 10):
        assert f"{shown['scores'][l2]:.2f}" == f"{cross_validated(l2):.2f}"


def test_the_features_are_scikit_learns(shown):
    ticks = np.linspace(-1.5, 1.5, 7)
    gaussians = rbf_kernel(TRAIN.X, [(a, b) for a in ticks for b in ticks], gamma=1 / (2 * 0.5**2))
    powers = np.sort(PolynomialFeatures(4, include_bias=False).fit_transform(TRAIN.X))
    for names in (shown, vars(figures)):
        np.testing.assert_allclose(names["bumps"](TRAIN.X, 7), gaussians)
        np.testing.assert_allclose(np.sort(names["polynomial"](TRAIN.X, 4)), powers)
    assert PolynomialFeatures(2, include_bias=False).fit(np.ones((1, 10))).n_output_features_ == 65
    assert exercises.count.answer == 65


def test_the_students_loop_and_folds_agree_with_scikit_learn():
    w, theirs = exercises.penalised_loop.answer(np.zeros(50), X, Y, 3, 600, 1), reference(1).fit(X, Y)
    np.testing.assert_allclose(w, np.append(theirs.intercept_, theirs.coef_), atol=1e-4)
    loss = exercises.cross_validation.answer(np.zeros(50), X, Y, FOLD, 3, 300, 1)
    assert loss == pytest.approx(cross_validated(1), abs=1e-4)


def test_the_decay_factor_and_the_other_convention():
    w, eta, strength, N, push = sp.symbols("w eta strength N push")
    update = w + eta * sp.diff((push * w - strength * w**2 / 2) / N, w)
    factor = sp.sympify(exercises.decay.answer.replace("lambda", "strength"), {"N": N})
    assert sp.expand(update - factor * w - eta * push / N) == 0
    theirs = -push * w / 200 + w**2 / 100
    ours = push * w - exercises.conventions.answer * w**2 / 2
    assert sp.solve(theirs.diff(w), w)[0] / push == pytest.approx(sp.solve(ours.diff(w), w)[0] / push)


def test_narrow_bumps_separate_coin_tosses():
    signs = np.random.RandomState(0).choice([-1, 1], 100)
    assert np.all(signs * (rbf_kernel(TRAIN.X, gamma=1e5) @ signs) > 0)


def test_the_morals_survive_other_samples():
    samples = [datasets.crescents(100, seed) for seed in range(2, 14)]
    table = np.array([[losses(polynomial, m, one, 1e-4) for m in (1, 2, 3, 4, 6)] for one in samples])
    assert np.all(np.diff(table[..., 0]) < 0)
    assert np.mean(table[:, -1, 1] > np.log(2)) > 0.8
    assert np.mean(table[:, 2, 1] > table[:, 0, 1]) > 0.4
    weak, chosen, strong = np.array(
        [[losses(bumps, 7, one, l2)[1] for one in samples] for l2 in (1e-3, 0.1, 10)]
    )
    assert np.all(chosen < np.minimum(weak, strong))
    assert np.all(chosen < table[..., 1].min(axis=1))
    cubic = [losses(polynomial, 3, one, 0.1)[1] for one in samples]
    assert np.mean(cubic) == pytest.approx(chosen.mean(), abs=0.02)


@pytest.mark.parametrize("folds", [5, 10])
def test_a_fixed_number_of_folds_is_refused(folds):
    source = f"""
        def cross_validated_loss(w, X, y, fold, step, steps, l2):
            total = 0
            for k in range({folds}):
                v = ascend_penalised(w, X[fold != k], y[fold != k], step, steps, l2)
                total -= log_likelihood(v, X[fold == k], y[fold == k])
            return total / len(y)
    """
    assert exercises.cross_validation.judge(dedent(source)).state == "incorrect"


def test_the_sparse_loop_nears_the_lasso_and_keeps_about_a_quarter(shown):
    lasso = LogisticRegression(
        C=2, l1_ratio=1, solver="liblinear", intercept_scaling=100, tol=1e-6, random_state=0
    )
    lasso.fit(X, Y)
    ours, best = (
        log_likelihood(w, X, Y) - 0.5 * abs(w[1:]).sum()
        for w in (shown["sparse"], np.append(lasso.intercept_, lasso.coef_))
    )
    assert ours == pytest.approx(best, abs=0.2)
    assert 0.2 < np.mean(shown["sparse"][1:] != 0) < 0.3


def test_two_cuts_can_pick_out_versicolor():
    assert "143 of the 150" in figures.lift(lower=2.25, upper=4.75).readouts[0]


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (
            exercises.penalised_loop,
            """
            def ascend_penalised(w, X, y, step, steps, l2):
                w = w.copy()
                for _ in range(steps):
                    g = gradient(w, X, y)
                    w[1:] *= 1 - step * l2 / len(X)
                    w += step * g / len(X)
                return w
            """,
        ),
        (
            exercises.cross_validation,
            """
            def cross_validated_loss(w, X, y, fold, step, steps, l2):
                terms = []
                for k in range(max(fold) + 1):
                    v = ascend_penalised(w, X[fold != k], y[fold != k], step, steps, l2)
                    for x, label in zip(X[fold == k], y[fold == k]):
                        a = v[0] + x @ v[1:]
                        terms.append(np.log(1 + np.exp(-a if label else a)))
                return np.mean(terms)
            """,
        ),
        (
            exercises.shrinking,
            """
            def shrink(w, amount):
                w[1:] -= np.clip(w[1:], -amount, amount)
                return w
            """,
        ),
    ],
)
def test_right_answers_in_other_styles_pass(exercise, source):
    assert exercise.judge(dedent(source)).state == "correct"
