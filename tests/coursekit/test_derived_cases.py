"""An author who writes only ordinary cases gets the others, and none that the prompt does not allow."""

import numpy as np
import pytest
from support.sample_exercises import TEXT

from coursekit.exercises import Code, Mistake

SIZES = [(4, 2), (3, 1), (7, 2), (12, 3), (9, 2)]


def exercise(parameters, answer, make_case, also=(), **options):
    def cases():
        random = np.random.default_rng(0)
        return [make_case(random, N, D) for N, D in SIZES] + list(also)

    return Code(**TEXT | options, starter=f"def f({parameters}): ...", answer=answer, cases=cases)


def data(random, N, D):
    return random.normal(size=D), random.uniform(-3, 3, (N, D)), np.arange(N) % 2


def run(random, N, D):
    return *data(random, N, D), 0.4, N


def _ascend(w, X, y, step, steps):
    for _ in range(steps):
        w = w + step * X.T @ (y - 1 / (1 + np.exp(-X @ w))) / len(y)
    return w


def _truncated(X):
    return (X - X.mean(axis=0)).astype(X.dtype)


def _rows(random, N, D):
    return (random.normal(size=(N, D)),)


TIE = np.ones(2), np.array([[1.0, -1.0], [2.0, 1.0], [-1.0, -1.0]]), np.array([1, 1, 0])
ASCEND = "w, X, y, step, steps"

centre = exercise("X", lambda X: X - X.mean(axis=0), _rows)
squares = exercise("w, X", lambda w, X: (X @ w) ** 2, lambda *size: data(*size)[:2])
tripled = exercise("X", lambda X: 3 * X, _rows)
shifted = exercise(
    "old, new", lambda old, new: new - old.mean(axis=0), lambda *size: _rows(*size) + _rows(*size)
)
highest = exercise("x", np.max, lambda random, N, D: (np.r_[random.uniform(1, 3), 9.5, random.random(N)],))
ranks = exercise("x", lambda x: x.argsort().argsort(), lambda random, N, D: (random.normal(size=N),))
accuracy = exercise("w, X, y", lambda w, X, y: np.mean((X @ w > 0) == y), data, also=[TIE])
untied = exercise("w, X, y", lambda w, X, y: np.mean((X @ w > 0) == y), data)
ascend = exercise(ASCEND, _ascend, run)
of_floats = exercise(ASCEND, _ascend, run, prompt="Climb. The array `w` holds floats.")
strict = exercise(ASCEND, _ascend, run, integers=["w"])
likelihood = exercise("w, X, y", lambda w, X, y: -np.logaddexp(0, (1 - 2 * y) * (X @ w)).sum(), data)
entropy = exercise("p", lambda p: -p @ np.log(p), lambda random, N, D: (random.dirichlet(np.full(N, 5.0)),))
best_class = exercise("scores", lambda scores: scores.argmax(axis=1), lambda r, N, D: _rows(r, N, D + 1))
between = exercise(
    "x, low, high",
    lambda x, low, high: np.minimum(np.maximum(x, low), high),
    lambda random, N, D: (random.normal(size=N), random.uniform(-1, -0.1, N), random.uniform(0.1, 1, N)),
)
least_squares = exercise(
    "X, t",
    lambda X, t: np.linalg.pinv(X) @ t,
    lambda random, N, D: (random.normal(size=(N, D)), random.normal(size=N)),
)


def loop(*lines):
    gradient = "g = X.T @ (y - 1 / (1 + np.exp(-X @ w))) / len(y)"
    return (
        "\n        ".join(["w = w.copy()\n    for n in range(steps):", gradient, *lines]) + "\n    return w"
    )


def judge(one, body):
    return one.judge(one.starter.replace("...", "\n    " + body))


@pytest.mark.parametrize(
    ("one", "body", "words"),
    [
        (centre, "X[:] = X - X.mean(axis=0); return X", "entries of X are integers"),
        (centre, "return np.clip(X - X.mean(axis=0), -100, 100)", "entries of X are large"),
        (squares, "return (X @ w) ** 2 * (len(X) > 1)", "just one example"),
        (tripled, "return 3 * X**2 / X", "exactly zero"),
        (ranks, "return x.round(8).argsort(kind='stable').argsort()", "tiny"),
        (ranks, "return np.float32(x).argsort(kind='stable').argsort()", "nearly equal"),
        (accuracy, "return np.mean((2 * y - 1) * (X @ w) > 0)", "exact tie"),
        (accuracy, "return np.mean((X @ w > 1e-6) == y)", "very nearly a tie"),
        (ascend, loop("w[:] = w + step * g"), "entries of w are integers"),
        (strict, loop("w += step * g"), "entries of w are integers"),
        (ascend, loop("if abs(g).max() < 1e-5: break", "w = w + step * g"), "gains little"),
        (ascend, loop("if np.allclose(w + step * g, w): break", "w = w + step * g"), "gains little"),
        (ascend, loop("if n == 100: break", "w = w + step * g"), "many steps"),
        (ascend, loop("if n == 1000: break", "w = w + step * g"), "over a thousand steps"),
        (tripled, "return 3 * X[[X.tolist().index(x) == n for n, x in enumerate(X.tolist())]]", "are equal"),
        (shifted, "return new.astype(old.dtype) - old.mean(axis=0)", "entries of old are integers"),
        (highest, "return max(x[:-1], default=x[0])", "in another order"),
    ],
)
def test_a_fault_that_the_written_cases_miss_is_shown_with_what_is_special(one, body, words):
    verdict = judge(one, body)
    assert verdict.state == "incorrect" and words in verdict.message, verdict.message
    assert "Input" in dict(verdict.details)


@pytest.mark.parametrize(
    ("one", "body"),
    [
        (ascend, loop("w += step * g")),
        (of_floats, loop("w[:] = w + step * g")),
        (
            ascend,
            "g = (y - 1 / (1 + np.exp(-X @ w))) @ X / len(y)\n"
            "    return f(w + step * g, X, y, step, steps - 1) if steps else w",
        ),
        (untied, "return np.mean((X @ w >= 0) == y)"),
        (accuracy, "return np.mean((1 / (1 + np.exp(-X @ w)) > 0.5) == y)"),
        (likelihood, "p = 1 / (1 + np.exp(-X @ w)); return y @ np.log(p) + (1 - y) @ np.log(1 - p)"),
        (entropy, "q = np.append(p[:-1], 1 - p[:-1].sum()); return -np.log(np.prod(q**q))"),
        (best_class, "e = np.exp(scores); return (e / e.sum(axis=1, keepdims=True)).argmax(axis=1)"),
        (between, "return np.median([x, low, high], axis=0)"),
        (least_squares, "return np.linalg.solve(X.T @ X, X.T @ t)"),
        (ranks, "return [(x < value).sum() for value in x]"),
    ],
)
def test_a_right_answer_is_not_tried_beyond_what_the_written_cases_promise(one, body):
    verdict = judge(one, body)
    assert verdict.state == "correct", verdict


def test_nearly_equal_values_are_shown_with_enough_digits_to_differ():
    shown = dict(judge(ranks, "return np.float32(x).argsort(kind='stable').argsort()").details)["Input"]
    values = eval(shown.partition("=")[2])
    assert len(set(values)) == len(values)


def test_a_named_mistake_is_known_on_a_derived_case():
    named = exercise("X", centre.answer, _rows, mistakes=[Mistake(_truncated, "Truncated.")])
    verdict = judge(named, "X[:] = X - X.mean(axis=0); return X")
    assert verdict.mistake == 0 and "integers" in verdict.message


def test_a_cause_is_given_only_when_it_has_been_shown():
    on_integers = judge(centre, "X[:] = X - X.mean(axis=0); return X").message
    assert "right on the same numbers as floats" in on_integers and "may not be" not in on_integers
    on_whole_numbers = judge(tripled, "return 3 * X + (X % 1 == 0).all()").message
    assert on_whole_numbers.endswith("are whole numbers. That may or may not be the cause.")


def test_an_author_can_narrow_or_widen_the_derived_cases():
    clipped = "return np.clip(X - X.mean(axis=0), -1e6, 1e6)"
    assert judge(centre, clipped).state == "correct"
    assert "very large" in judge(exercise("X", centre.answer, _rows, any_size=["X"]), clipped).message
    narrow = exercise("X", centre.answer, _rows, admits=lambda X: (X % 1).any())
    assert narrow.check(_truncated) and not centre.check(_truncated)
    assert "may hold integers: `w`" in strict.note
    with pytest.raises(ValueError, match="parameters"):
        exercise("X", centre.answer, _rows, integers=["Z"])
