"""The lesson ``gradient-ascent``: its derivations, its numbers, and the student's classifier."""

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.course_exercises import judge_body
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.shown import cells_of, names_made_by

import logitlab
from logitlab import datasets, fit, gradient, gradient_ascent, hessian, log_likelihood, with_ones
from logitlab.exercises import _ascent_answers as answers
from logitlab.exercises import _ascent_pictures as pictures
from logitlab.exercises import gradient_ascent as exercises
from logitlab.figures import gradient_ascent as figures

LENGTHS, Y = datasets.iris_forty()[0]
X = LENGTHS - 6
BEST = fit(X, Y)
START = figures.climb.opening()["start"][0]
LESSON = "gradient-ascent"
PETALS, SPECIES = datasets.iris(figures.SPECIES, ("petal_length", "petal_width"))


def standardised(features):
    return (features - features.mean(axis=0)) / features.std(axis=0)


def curvatures(features, labels):
    """At the peak: the gentlest and the sharpest, then their directions as columns."""
    return np.linalg.eigh(-hessian(fit(features, labels).weights, features, labels) / len(labels))


def steps_needed(features, labels):
    """To come within 0.01 of the maximum, with a step size of 1/L."""
    design, goal = with_ones(features), fit(features, labels).log_likelihood - 0.01
    step, w, path = exercises.step_limit.answer(features) / 2 / len(labels), np.zeros(2), []
    for _ in range(25_000 if features.mean() > 1 else 100):
        path.append(w)
        w = w + step * (labels - 1 / (1 + np.exp(-design @ w))) @ design
    return np.append(log_likelihood(path, features, labels) > goal, True).argmax()


@pytest.fixture(scope="module")
def shown():
    return names_made_by(LESSON)


def test_standards():
    signs_cancel = ["design = -with_ones(X)"]
    still_zeros = [
        f"w = ascend({zeros}, (X - mean) / spread, y, step, steps)"
        for zeros in (
            "-np.zeros(X.shape[1] + 1)",
            "np.zeros(abs(X).shape[1] + 1)",
            "np.zeros(abs(X.shape[1]) + 1)",
        )
    ]
    same_number = ["return np.mean(predict(w, X) == y)"]
    check_standards(
        LESSON,
        equivalent={
            "ascent-step-limit": signs_cancel,
            "ascent-classifier": still_zeros,
            "ascent-accuracy": same_number,
        },
    )


def test_prose(shown):
    sharpness, directions = curvatures(LENGTHS, Y)
    assert directions[:, 1] / directions[0, 1] == pytest.approx([1, 6.3], abs=0.1)
    assert directions[:, 0] / -directions[1, 0] == pytest.approx([6.3, -1], abs=0.1)
    seen = standardised(PETALS[::2]), SPECIES[::2]
    best, (weights, heights) = fit(*seen), gradient_ascent(*seen, step=2, steps=50)
    halves = [np.random.default_rng(seed).permutation(100).reshape(2, 50) for seed in range(100)]
    scores = [
        shown["train_and_test"](PETALS[a], SPECIES[a], PETALS[b], SPECIES[b], 2, 200)[1] for a, b in halves
    ]
    check_prose(
        LESSON,
        computed={
            "For our flowers 2/L = {}": exercises.step_limit.answer(X),
            "close to (1, {})": LENGTHS.mean(),
            "along ({}, -1)": LENGTHS.mean(),
            "is about {} at this peak": round(sharpness[1] / sharpness[0], -3),
            "takes {} steps on the raw lengths, and {} on": [
                steps_needed(f, Y) for f in (LENGTHS, standardised(LENGTHS))
            ],
            "under which {} out of {}": [
                20 * shown["accuracy"](shown["w"], shown["held_out"].X - 6, shown["held_out"].y),
                20,
            ],
            "has made {} of its whole climb": (heights[-1] - heights[0]) / (best.log_likelihood - heights[0]),
            "only {} of their final size": np.mean(weights[-1, 1:] / best.weights[1:]),
            "Our {} came from": shown["score"],
            "averages {} and has a standard deviation of {} percentage": [
                np.mean(scores),
                100 * np.std(scores),
            ],
            "up to a step size of about {}": 2 / curvatures(X, Y)[0][1],
        },
        given=[
            "step` to 0.1",
            "| 0.1 |",
            "within 0.01",
            "on 50 flowers, and test it on 50",
            "Over 100 random halvings, with 200 steps",
        ],
    )


def test_standardising_saves_thousands_of_steps_on_other_flowers_too():
    lengths, labels = datasets.iris_forty()[1]
    assert steps_needed(lengths, labels) > 2000 + steps_needed(standardised(lengths), labels)


@pytest.mark.parametrize("features", [1, 2, 5])
def test_standardised_features_allow_a_step_of_eight_over_their_number(features):
    rng = np.random.default_rng(features)
    common = rng.normal(size=(30, 1))
    limits = [
        exercises.step_limit.answer(standardised(common + noise * rng.normal(size=(30, features))))
        for noise in (0, 0.1, 1, 10)
    ]
    assert min(limits) == pytest.approx(8 / features)


def test_small_test_sets_often_beat_the_best_possible_whatever_the_seed(shown):
    (source,) = [cell.source for cell in cells_of(LESSON) if "default_rng(1)" in cell.source]
    for seed in range(2, 10):
        names = dict(shown)
        exec(source.replace("default_rng(1)", f"default_rng({seed})"), names)
        assert (names["scores"] > names["ceiling"]).mean() > 0.2


def test_the_cells_functions_pass_the_exercises(shown):
    for exercise in (exercises.loop, exercises.accuracy, exercises.classifier, exercises.step_limit):
        assert exercise.check(shown[exercise.name]), exercise.id


def test_the_suggested_sepals_are_a_worse_clue(shown):
    (source,) = [cell.source for cell in cells_of(LESSON) if "Try the sepals" in cell.source]
    names = dict(shown)
    exec(source.replace("petal_", "sepal_"), names)
    assert names["score"] < shown["score"] - 0.1


def test_the_classifier_agrees_with_scikit_learn():
    (features, labels), unseen = pictures.petal_halves()
    w, score = exercises.classifier.answer(features, labels, *unseen, 3.9, 1500)
    reference = make_pipeline(StandardScaler(), LogisticRegression(C=np.inf, tol=1e-10)).fit(features, labels)
    assert w == pytest.approx([*reference[1].intercept_, *reference[1].coef_[0]], abs=1e-3)
    assert score == reference.score(*unseen)


OTHER_STYLES = {
    "loop": [
        "w = w.copy()\nwhile steps > 0:\n"
        "    w += step / len(X) * gradient(w, X, y)\n    steps -= 1\nreturn w",
        "if steps == 0:\n    return list(w)\n"
        "return ascend(w + gradient(w, X, y) * (step / y.size), X, y, step, steps - 1)",
        "A = np.c_[np.ones(len(X)), X]\nfor t in range(steps):\n    e = np.exp(A @ w)\n"
        "    w = w - step * np.mean((e / (1 + e) - y)[:, None] * A, axis=0)\nreturn w",
    ],
    "accuracy": [
        "return sum(a == b for a, b in zip(predict(w, X), y)) / len(y)",
        "return 1 - np.abs(np.round(probability(w, X)) - y).mean()",
        "return np.mean((w[0] + X @ w[1:] <= 0) != y)",
    ],
    "classifier": [
        "X, X_test = X.astype(float), X_test.astype(float)\n"
        "for j in range(X.shape[1]):\n    m, u = np.mean(X[:, j]), np.std(X[:, j])\n"
        "    X[:, j], X_test[:, j] = (X[:, j] - m) / u, (X_test[:, j] - m) / u\n"
        "w = ascend(np.array([0] * (len(X[0]) + 1)), X, y, step, steps)\n"
        "return [w, accuracy(w, X_test, y_test)]",
    ],
    "step_limit": ["return 8 * len(X) / np.linalg.norm(with_ones(X), 2) ** 2"],
    "original_units": ["w[1:] /= spread\nw[0] -= sum(w[1:] * mean)\nreturn w"],
}


@pytest.mark.parametrize("name", OTHER_STYLES)
def test_right_answers_in_other_styles_pass(name):
    exercise = getattr(exercises, name)
    for body in OTHER_STYLES[name]:
        assert judge_body(exercise, body).state == "correct", body


def drawn_trace(ascend):
    """The heights of the student's line in the picture."""
    drawings = exercises.loop.picture(ascend).panels[1].drawings
    return next(one.data["y"][0] for one in drawings if one.style["label"] == "yours")


def test_the_picture_shows_a_climb_a_descent_and_an_overshoot():
    assert (np.diff(drawn_trace(answers.ascend)) > 0).all()
    assert (np.diff(drawn_trace(answers.descend)) < 0).all()
    assert 0.3 < (np.diff(drawn_trace(answers.ascend_sum)) < 0).mean() < 0.7
    assert drawn_trace(answers.ascend)[-1] == pytest.approx(BEST.log_likelihood, abs=0.1)


@pytest.mark.parametrize("wild", ["np.nan", "np.inf", "1e300"])
def test_the_pictures_survive_wild_values(wild):
    for exercise, result in [
        (exercises.loop, f"w + {wild}"),
        (exercises.accuracy, wild),
        (exercises.classifier, f"np.full(3, {wild}), {wild}"),
    ]:
        assert exercise.judge(f"{exercise.starter.splitlines()[0]}\n    return {result}").picture, exercise.id


def test_one_example_bends_by_at_most_a_quarter():
    z = sp.symbols("z", real=True)
    p = 1 / (1 + sp.exp(-z))
    assert sp.simplify(sp.log(p).diff(z) - (1 - p)) == 0
    assert sp.simplify(sp.log(p).diff(z, 2) + sp.Rational(1, 4) - (p - sp.Rational(1, 2)) ** 2) == 0


@settings(derandomize=True, max_examples=60, deadline=None)
@given(seed=st.integers(0, 10_000), fraction=st.floats(0.01, 3), size=st.sampled_from([0, 0.1, 1, 10]))
def test_a_step_gains_what_the_theorem_promises(seed, fraction, size):
    rng = np.random.default_rng(seed)
    features, labels, w = rng.normal(1, 2, (9, 2)), rng.integers(0, 2, 9), size * rng.normal(size=3)
    limit = exercises.step_limit.answer(features)
    step, g = fraction * limit, gradient(w, features, labels) / 9
    gain = (log_likelihood(w + step * g, features, labels) - log_likelihood(w, features, labels)) / 9
    assert gain >= step * (1 - step / limit) * (g @ g) - 1e-12


def test_the_best_guarantee_is_at_one_over_l():
    step, L, g = sp.symbols("eta L g", positive=True)
    promise = step * (1 - L * step / 2) * g**2
    assert sp.solve(promise.diff(step), step) == [1 / L]
    assert promise.subs(step, 1 / L) == sp.sympify(exercises.best_guarantee.answer, {"g": g, "L": L})


@pytest.mark.parametrize("ones", [1, 5])
@pytest.mark.parametrize(("fraction", "shrinks"), [(0.97, True), (1.03, False)])
def test_the_true_limit_of_an_intercept_alone(ones, fraction, shrinks):
    q, labels = ones / 10, np.arange(10) < ones
    peak, step = np.log(q / (1 - q)), fraction * 2 / (q * (1 - q))
    end = gradient_ascent(np.empty((10, 0)), labels, step=step, steps=20, start=[peak + 1e-4]).weights[-1, 0]
    assert (abs(end - peak) < 1e-4) == shrinks


def test_the_table_of_behaviours():
    def run(step, steps=figures.STEPS):
        return gradient_ascent(X, Y, step=step, steps=steps, start=START)

    def reversals(step):
        moves = np.diff(run(step, 12).weights, axis=0)
        return ((moves[1:] * moves[:-1]).sum(axis=1) < 0).sum()

    assert run(0.1).log_likelihoods[-1] < BEST.log_likelihood - 1
    assert np.diff(run(0.1).log_likelihoods)[-1] > 0.05
    assert reversals(2) == 0
    assert reversals(8) > 5
    for step in (2, 8):
        assert run(step).log_likelihoods[-1] == pytest.approx(BEST.log_likelihood, abs=0.01)
    for step in (10, 12, 14, 40):
        late = run(step, 2000).log_likelihoods[-100:]
        assert late.max() < BEST.log_likelihood - 0.5
        assert np.ptp(late) > 0.1


def test_the_surface_keeps_steepening_when_its_trace_is_nearly_flat():
    weights, heights = gradient_ascent(standardised(PETALS), SPECIES, step=1, steps=50)
    assert heights[50] - heights[20] < 0.1 * (heights[50] - heights[0])
    assert (weights[50, 1:] > 1.3 * weights[20, 1:]).all()
    assert "({:.2f}, {:.2f}, {:.2f})".format(*weights[50]) in figures.surface().readouts[50]


def test_converted_weights_are_the_fit_in_centimetres():
    mean, spread = LENGTHS.mean(axis=0), LENGTHS.std(axis=0)
    converted = exercises.original_units.answer(fit((LENGTHS - mean) / spread, Y).weights, mean, spread)
    assert converted == pytest.approx(fit(LENGTHS, Y).weights, rel=1e-5)


@pytest.mark.parametrize("origin", [0, 4, 6.3])
def test_the_ridge_figure_draws_true_contours(origin):
    rings = figures.ridge(origin=origin).panels[0].drawings[:4]
    for ring, drop in zip(rings, (0.2, 0.8, 1.8, 3.2), strict=True):
        weights = np.column_stack([ring.data["x"][0], ring.data["y"][0]])
        heights = log_likelihood(weights, LENGTHS - origin, Y)
        assert heights == pytest.approx(BEST.log_likelihood - drop, abs=0.02)


def test_the_students_own_widgets_drive_the_figure():
    (cell,) = [cell for cell in cells_of(LESSON) if "notebook-only" in cell.metadata.get("tags", [])]
    names = {"figures": figures, "logitlab": logitlab, "X": X, "y": Y, "best": BEST}
    exec(cell.source, names)
    figure, menu, report = names["figure"], names["menu"], names["report"]
    assert "0.000 below" in report.value
    menu.value = 12.0
    assert figure.step == 12
    assert "0.000 below" not in report.value
    figure.step = 0.1
    assert menu.value == 0.1
    before = report.value
    figure.start = [[0, 0]]
    assert report.value != before
