"""The lesson ``digits``: its derivations, its numbers, and morals that must survive other splits."""

import re
from itertools import product
from math import ceil

import numpy as np
import pytest
import sympy as sp
from sklearn.metrics import confusion_matrix
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.shown import cells_of
from support.strokes import HANDS, painted

from logitlab import datasets, fit_softmax, softmax_gradient, with_ones
from logitlab.exercises import digits as exercises
from logitlab.figures import digits as figures

PIXELS, LABELS = datasets.digits()


@pytest.fixture(scope="module")
def lesson():
    """The names that the cells make, as far as the trained weights."""
    names = {}
    for cell in cells_of("digits"):
        if cell.id in ("imports", "data", "train"):
            exec(cell.source, names)
    return names


def test_the_lesson_meets_the_standards():
    # Labels and row numbers are never negative, and there is a prediction for each label.
    equivalent = {
        "digits-epoch": [
            "rows = abs(order[start:start + size])",
            "W = W + step * softmax_gradient(W, X[rows], abs(y[rows])) / len(rows)",
        ],
        "digits-confusion": ["for truth, guess in zip(y, predicted, strict=False):"],
    }
    check_standards("digits", equivalent)


def test_the_numbers_in_the_prose(lesson):
    model = fit_softmax(lesson["X"], lesson["y"], l2=0.1)
    computed = {
        "are {} handwritten": len(LABELS),
        "ink from 0 to {}": PIXELS.max(),
        "D = {} features": PIXELS.shape[1],
        "and scores {}": np.mean(model.predict(lesson["X_test"]) == lesson["y_test"]),
    }
    check_prose("digits", computed, given=["l2=0.1", "Only 13 people"])
    assert np.sum(PIXELS.max(axis=0) == 0) == np.sum(PIXELS.std(axis=0) == 0) == 3


def test_the_training_images_are_separable(lesson):
    X, y = lesson["X"], lesson["y"]
    assert (fit_softmax(X, y, l2=0.01).predict(X) == y).all()


def test_the_figures_use_the_weights_that_the_cells_train(lesson):
    assert figures.training_run(20, False)[-1] == pytest.approx(lesson["W"])
    assert lesson["W"].sum(axis=0) == pytest.approx(0, abs=1e-10)


def test_the_mean_and_variance_over_every_possible_batch():
    W, X, y = np.random.default_rng(0).normal(size=(10, 65)), PIXELS[:4] / 16, LABELS[:4]
    single, triples = (
        np.array(
            [softmax_gradient(W, X[rows], y[rows]) / B for rows in map(list, product(range(4), repeat=B))]
        )
        for B in (1, 3)
    )
    assert triples.mean(axis=0) == pytest.approx(softmax_gradient(W, X, y) / 4)
    assert triples.var(axis=0) == pytest.approx(single.var(axis=0) / 3)


@pytest.mark.parametrize("eta", [0.2, 1.5])
def test_the_noise_floor_by_simulation(eta):
    random, u = np.random.default_rng(0), np.zeros(10_000)
    for _ in range(60):
        u += eta * (-u + random.normal(0, np.sqrt(3 / 5), u.shape))
    expected = sp.sympify(exercises.noise_floor.answer).subs({"eta": eta, "V": 3, "B": 5})
    assert u.var() == pytest.approx(float(expected), rel=0.05)


def test_the_decay_factor_is_the_penalty_gradients():
    w, eta, strength, N = sp.symbols("w eta lambda N")
    factor = sp.simplify((w + eta * sp.diff(-strength / 2 * w**2 / N, w)) / w)
    assert exercises.weight_decay.judge(str(factor)).state == "correct"


def test_the_noise_figure_does_what_its_caption_says():
    def settled(*controls):
        return figures.noisy_paths(*controls)[1][-50:].mean()

    opening = settled(4, 1, False)
    assert [settled(16, 1, False), settled(4, 0.25, False)] == pytest.approx([opening / 2] * 2, rel=0.15)
    assert settled(4, 1, True) < opening / 2
    for size in figures.noise.controls["size"].choices():
        assert settled(size, 0.25, True) > 0.35


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_morals_survive_other_splits(lesson, seed):
    train, held_out = np.split(np.random.default_rng(seed).permutation(len(LABELS)), [1300])
    X, y, X_test = PIXELS[train] / 16, LABELS[train], PIXELS[held_out] / 16

    def score(W, images=X_test):
        return np.mean(lesson["read"](W, images) == LABELS[held_out])

    W = lesson["train_digits"](X, y, 20)
    assert score(W) > max(0.945, score(lesson["train_digits"](X, y, 1300)) + 0.03)
    assert score(W, np.roll(X_test, 1, axis=1)) < 0.6
    assert W[0, 1:].argmin() in (27, 28, 35, 36)
    unshuffled = exercises.epoch.answer(0 * W, X, y, 1, 20, np.argsort(y, kind="stable"))
    assert np.mean(lesson["read"](unshuffled, X_test) == 9) > 0.9


def test_scrambling_the_pixels_only_scrambles_the_weights(lesson):
    order = np.random.default_rng(0).permutation(64)
    W = lesson["train_digits"](lesson["X"][:, order], lesson["y"], 20)
    assert W[:, 1:] == pytest.approx(lesson["W"][:, 1:][:, order], abs=1e-8)


def test_ordinary_paintings_are_read_and_need_their_preparation():
    random = np.random.default_rng(0)

    def share_right(digit, prepare):
        paintings = [painted(hand, random) for hand in HANDS[digit] for _ in range(15)]
        readouts = [figures.paint(cells=cells, prepare=prepare).readouts[0] for cells in paintings]
        return np.mean([text.startswith(f"Most probable: {digit}") for text in readouts])

    prepared, raw = ([share_right(digit, prepare) for digit in HANDS] for prepare in (True, False))
    assert min(prepared) >= 0.7 and np.mean(prepared) > 0.92 and np.mean(raw) < 0.6


@pytest.mark.parametrize("rows", [[3] * 5, [8] * 16, [8] * 6 + [7] * 6, [7] * 3 + [8] * 9])
def test_a_dash_is_confidently_a_four(rows):
    cells = np.zeros((16, 16))
    cells[rows, range(len(rows))] = 1
    assert re.match(r"Most probable: 4 \((1\.|0\.9)", figures.paint(cells=cells).readouts[0])


def test_every_variant_answers_the_numbers_in_its_prompt():
    def numbers_in(exercise):
        return map(float, re.findall(r"\d+(?:\.\d+)?", exercise.prompt.replace(",", "")))

    for one in [exercises.update_count, *exercises.update_count.variants()]:
        images, epochs, size = numbers_in(one)
        assert one.answer == epochs * ceil(images / size)
    for one in [exercises.batch_size, *exercises.batch_size.variants()]:
        size, now, wanted = numbers_in(one)
        assert now * np.sqrt(size / one.answer) == pytest.approx(wanted)


def test_the_confusion_matrix_is_scikit_learns():
    for W, X, y in exercises.confusion.cases():
        expected = confusion_matrix(y, (with_ones(X) @ W.T).argmax(axis=1), labels=range(len(W)))
        assert exercises.confusion.answer(W, X, y).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("exercise", "body"),
    [
        (
            exercises.epoch,
            "for r in np.split(order, range(size, len(y), size)): "
            "W += softmax_gradient(W, X[r], y[r]) * (step / r.size)\n    return W",
        ),
        (
            exercises.epoch,
            "X, y = X[order], y[order]\n    while len(y): "
            "W = W + step * softmax_gradient(W, X[:size], y[:size]) / min(size, len(y)); "
            "X, y = X[size:], y[size:]\n    return W",
        ),
        (
            exercises.confusion,
            "E = np.eye(len(W)); return E[y].T @ E[np.argmax(W[:, 0] + X @ W[:, 1:].T, 1)]",
        ),
        (
            exercises.confusion,
            "s = with_ones(X) @ W.T; k = np.exp(s - s.max(1)[:, None]).argmax(1); K = len(W); "
            "return np.bincount(K * y + k, minlength=K * K).reshape(K, K)",
        ),
    ],
)
def test_other_right_styles_pass(exercise, body):
    assert exercise.judge(exercise.starter.replace("...", body)).state == "correct"
