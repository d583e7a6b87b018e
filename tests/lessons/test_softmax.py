"""The derivations of the lesson ``softmax``, and the numbers that none of its cells prints."""

import re

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats
from support.lesson_standards import check_standards
from support.prose import check_prose

from logitlab import SeparationError, datasets, fit_softmax, softmax, softmax_gradient, with_ones
from logitlab.exercises import softmax as exercises
from logitlab.figures import softmax as figures

F = sp.symbols("f:3", real=True)
P = [sp.exp(f) / sum(map(sp.exp, F)) for f in F]
LOSS = -F[0] + sp.log(sum(map(sp.exp, F)))
SEPALS, SPECIES = datasets.iris(measurements=("sepal_length", "sepal_width"))
SEPALS = (SEPALS - SEPALS.mean(axis=0)) / SEPALS.std(axis=0)


def loss(scores):
    return -special.log_softmax(scores)[0]


def test_the_gradient_is_the_probabilities_less_the_one_hot_label():
    assert [sp.simplify(LOSS.diff(f) - p) for f, p in zip(F, P, strict=True)] == [-1, 0, 0]


def test_the_curvature_is_a_variance():
    v, p = sp.Matrix(sp.symbols("v:3")), sp.Matrix(P)
    variance = p.dot(v.multiply_elementwise(v)) - p.dot(v) ** 2
    assert sp.cancel(v.dot(sp.hessian(LOSS, F) * v) - variance) == 0


def test_two_classes_give_the_sigmoid():
    assert sp.simplify(P[1].subs(F[2], -sp.oo) - 1 / (1 + sp.exp(F[0] - F[1]))) == 0


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.floats(-50, 50), min_size=2, max_size=8))
def test_the_bounds_on_log_sum_exp_and_the_loss(scores):
    K, margin = len(scores), scores[0] - max(scores[1:])
    assert -1e-12 <= special.logsumexp(scores) - max(scores) <= np.log(K) + 1e-12
    assert np.log1p(np.exp(-margin)) - 1e-12 <= loss(scores) <= np.log1p((K - 1) * np.exp(-margin)) + 1e-12


def test_the_lesson_meets_the_standards():
    # A one-hot table has no negative entries.
    check_standards("softmax", {"softmax-weight-gradient": ["one_hot = abs(np.eye(len(W))[y])"]})


def test_the_numbers_in_the_prose():
    check_prose("softmax", given=["The scores (1000, 999, 998)", "e^{1000}"])


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def test_every_variant_answers_the_numbers_in_its_prompt():
    for one in [exercises.three_scores, *exercises.three_scores.variants()]:
        assert one.answer == pytest.approx(special.softmax(numbers_in(one.prompt))[1])
    for one in [exercises.avoidable_loss, *exercises.avoidable_loss.variants()]:
        assert one.answer == pytest.approx(stats.entropy(*np.reshape(numbers_in(one.prompt), (2, 3))))


@pytest.mark.parametrize(
    ("exercise", "body"),
    [
        (exercises.stable_loss, "return np.mean([np.logaddexp.reduce(f) - f[k] for f, k in zip(scores, y)])"),
        (
            exercises.stable_loss,
            "scores -= scores.max(1)[:, None]; "
            "return (np.log(np.exp(scores).sum(1)) - scores[range(len(y)), y]).sum() / len(y)",
        ),
        (
            exercises.weight_gradient,
            "s = W[:, :1] + W[:, 1:] @ X.T; e = np.exp(s - s.max(0)); r = -e / e.sum(0); "
            "r[y, range(len(y))] += 1; return np.c_[r.sum(1), r @ X]",
        ),
        (
            exercises.weight_gradient,
            "return sum(np.outer((np.arange(len(W)) == k) - softmax(W @ x), x) "
            "for x, k in zip(with_ones(X), y))",
        ),
    ],
)
def test_other_right_styles_pass(exercise, body):
    assert exercise.judge(exercise.starter.replace("...", body)).state == "correct"


def test_a_shift_by_the_true_score_is_not_blamed_on_a_rounded_probability():
    body = "return np.log(np.exp(scores.T - scores[range(len(y)), y]).sum(0)).mean()"
    exercise = exercises.stable_loss
    verdict = exercise.judge(exercise.starter.replace("...", body))
    assert exercise.mistakes[verdict.mistake].name == "shifted by the true class's score"


def test_only_one_pair_of_scores_refutes_the_claim_about_margins():
    for scores in ([1, 0, 0, 0], [0.5, 0, -9, -9]):
        assert f"= {loss(scores):.3f}" in exercises.larger_margin.solution
    assert loss([1, 0, 0, 0]) > loss([0.5, 0, -9, -9])
    assert loss([2, 0, 0, 0]) < loss([1, 0, 0, 0]) == pytest.approx(loss([9, 8, 8, 8]))
    assert loss([1, 0, -9, -9]) < loss([0.5, 0, 0, 0])


@pytest.mark.parametrize(("K", "words"), [(2, "two classes"), (1000, "a thousand")])
def test_the_margin_that_guarantees_ninety_per_cent(K, words):
    margin = float(sp.sympify(exercises.sure_margin.answer).subs({"K": K, "p": 0.9}))
    assert f"{margin:.1f} with {words}" in exercises.sure_margin.solution
    assert special.softmax([margin, *np.zeros(K - 1)])[0] == pytest.approx(0.9)


def test_the_two_programs_give_the_same_probabilities():
    table = np.reshape(numbers_in(exercises.different_weights.prompt), (3, 5))
    first, second = table[:, 1:3], table[:, 3:]
    design = with_ones(np.linspace(-3, 3, 7))
    assert softmax(design @ first.T) == pytest.approx(softmax(design @ second.T))


def test_the_code_answers_agree_with_references():
    for scores, y in exercises.stable_loss.cases():
        expected = -special.log_softmax(scores, axis=1)[np.arange(len(y)), y].mean()
        assert exercises.stable_loss.answer(scores, y) == pytest.approx(expected)
    for W, X, y in exercises.weight_gradient.cases():
        expected = softmax_gradient(W, X, y)
        assert exercises.weight_gradient.answer(W, X, y) == pytest.approx(expected)


def test_the_training_run_needs_its_penalty_to_settle():
    with pytest.raises(SeparationError):
        fit_softmax(SEPALS, SPECIES)
    best = fit_softmax(SEPALS, SPECIES, l2=10).weights
    assert figures.training_run(SEPALS, SPECIES, 10)[-1] == pytest.approx(best, abs=1e-3)
    assert best[:, 1:].sum(axis=0) == pytest.approx([0, 0], abs=1e-6)


@pytest.mark.parametrize("l2", figures.regions.controls["l2"].choices())
def test_each_border_is_a_tie_for_first_place(l2):
    for W in figures.training_run(SEPALS, SPECIES, l2):
        for pair, (begin, end) in enumerate(figures.borders(W).transpose(1, 0, 2)):
            if not np.allclose(begin, end):
                scores = W @ [1, *(begin + end) / 2]
                assert scores[[pair, (pair + 1) % 3]] == pytest.approx(scores.max())
