"""The derivations of the lesson ``model``, the numbers in its prose, and its exercises."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.integrate import quad
from scipy.special import expit, logit
from scipy.stats import norm
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.symbolic import sigma

from logitlab import datasets, with_ones
from logitlab.exercises import model as exercises
from logitlab.figures import model as figures

a, x = sp.symbols("a x", real=True)
SEPALS = datasets.iris(figures.SPECIES, ("sepal_length",))


def test_the_lesson_meets_the_standards():
    check_standards("model")


def test_the_numbers_in_the_prose():
    lengths, y = SEPALS.X[:, 0], SEPALS.y
    short = lengths < 5.8
    table = np.histogram2d(lengths, y, [[0, 5.75, 6.25, 6.95, 9], 2])[0]
    tabled = [0.01, 0.25, 0.5, 0.75, 0.99]
    assert np.bincount(y[lengths == 6.3]).tolist() == [3, 6]
    check_prose(
        "model",
        computed={
            "Anderson's {} flowers": len(y),
            "all {} flowers": len(y),
            "{}/{} for a virginica": [y[short].sum(), len(y)],
            r"P(\mathbf{x}) = {}/{}": [short.sum(), len(y)],
            "virginica is {}/{}": [y[short].sum(), short.sum()],
            "{} + {} + {} + {} = {} of the {}": [*table.min(axis=1), table.min(axis=1).sum(), len(y)],
            "| probability | {} | {} | {} | {} | {} |": tabled,
            "| odds | 1/{} | 1/{} | {} | {} | {} |": np.exp(abs(logit(tabled))),
            "| log-odds | {} | {} | {} | {} | {} |": logit(tabled),
            "The weights ({}, {}) suit": sm.Logit(y, with_ones(SEPALS.X - 6)).fit(disp=False).params,
            "e^2 = {}": np.exp(2),
        },
        given=["6.3 cm", "under 5.8 cm"],
    )


def test_the_sigmoid_inverts_the_log_odds_and_is_symmetric():
    assert sp.simplify(sigma(a) / (1 - sigma(a)) - sp.exp(a)) == 0
    assert sp.simplify(1 - sigma(a) - sigma(-a)) == 0


def test_multiplying_the_odds_adds_to_the_activation():
    p, r = sp.symbols("p r", positive=True)
    answer = sp.sympify(exercises.any_odds_ratio.answer, {"p": p, "r": r})
    assert sp.simplify(answer.subs(p, sigma(a)) - sigma(a + sp.log(r))) == 0
    assert float(answer.subs({p: 0.2, r: 3})) == pytest.approx(exercises.odds_ratio.answer) == 3 / 7


@settings(derandomize=True, max_examples=25, deadline=None)
@given(arrays(int, (3, 3), elements=st.integers(0, 9)).filter(np.any))
def test_no_classifier_beats_the_bayes_error(counts):
    errors = [1 - counts[range(3), rule].sum() / counts.sum() for rule in product(range(3), repeat=3)]
    assert exercises.bayes_error.answer(counts) == pytest.approx(min(errors))


def test_every_conditional_probability_is_one_of_the_real_flowers():
    lengths, y = SEPALS.X[:, 0], SEPALS.y
    ranges = {"5.8 and 6.2": (5.8, 6.2), "6.3 and 6.9": (6.3, 6.9), "7 cm or more": (7, np.inf)}
    for exercise in [exercises.conditional, *exercises.conditional.variants()]:
        ((low, high),) = [ends for words, ends in ranges.items() if words in exercise.prompt]
        asked = y[(lengths >= low) & (lengths <= high)] == ("a virginica?" in exercise.prompt)
        assert asked.mean() == pytest.approx(exercise.answer)


@pytest.mark.parametrize(("threshold", "share"), [(2, 0.5), (-1, 0.1), (0.4, 0.9)])
def test_the_error_rate_is_the_shaded_area(threshold, share):
    missed = quad(lambda at: share * norm.pdf(at, 2), -np.inf, threshold)[0]
    false_alarms = quad(lambda at: (1 - share) * norm.pdf(at), threshold, np.inf)[0]
    assert figures.threshold_error(threshold, share) == pytest.approx(missed + false_alarms)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.7])
def test_the_curves_cross_at_the_challenges_answer(share):
    crossing = float(sp.sympify(exercises.crossing.answer).subs("f", share))
    assert share * norm.pdf(crossing, 2) == pytest.approx((1 - share) * norm.pdf(crossing))
    assert figures.crossing(share) == pytest.approx(crossing)


def test_the_curve_opens_at_the_fitted_weights():
    fitted = sm.Logit(SEPALS.y, with_ones(SEPALS.X - 6)).fit(disp=False).params
    assert fitted.round(1).tolist() == list(figures.curve.opening().values()) == [-0.5, 2]


def test_the_best_boundaries_on_the_sliders_have_a_negative_sepal_weight():
    X, y = figures.centred_flowers()
    weights = np.array(list(product(*(slider.choices() for slider in figures.field.controls.values()))))
    mistakes = (((weights @ with_ones(X).T).round(9) > 0) != y).sum(axis=1)
    assert mistakes.min() <= 5
    assert (weights[mistakes <= 5, 1] < 0).all()


def test_the_model_answers_agree_with_scipy():
    for w, X in exercises.prediction.cases():
        p = expit(with_ones(X) @ w)
        assert exercises.probability.answer(w, X) == pytest.approx(p)
        assert (exercises.prediction.answer(w, X) == (p > 0.5)).all()


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("probability", "e = np.exp(w[0] + X @ w[1:]); return e / (1 + e)"),
        ("probability", "return [(1 + np.tanh((w[0] + x @ w[1:]) / 2)) / 2 for x in X]"),
        ("probability", "print(“hi”); X = X * w[1:]; return 1 / (1 + np.exp(-w[0] - X.sum(axis=1)))"),
        ("prediction", "return probability(w, X) > 0.5"),
        ("prediction", "return np.round(probability(w, X))"),
        ("prediction", "return [int(p > 1 - p) for p in probability(w, X)]"),
        ("bayes_error", "return sum(sum(sorted(row)[:-1]) for row in counts) / counts.sum()"),
    ],
)
def test_answers_in_other_styles_are_not_marked_wrong(name, body):
    exercise = getattr(exercises, name)
    verdict = exercise.judge(f"{exercise.starter.splitlines()[0]}\n {body}")
    assert verdict.state == "correct" or ("“" in body and verdict.state == "unread")


def test_the_pictures_read_out_what_the_function_gave():
    assert (
        f"function gives {expit(-0.1):.3f} (expected: {expit(0.1):.3f})"
        in (figures.your_curve(lambda w, X: 1 - exercises.probability.answer(w, X)).readouts[0])
    )
    predict = exercises.prediction.answer
    assert "sign rule on 0 " in figures.your_regions(predict).readouts[0]
    assert "sign rule on 100 " in figures.your_regions(lambda w, X: 1 - predict(w, X)).readouts[0]
