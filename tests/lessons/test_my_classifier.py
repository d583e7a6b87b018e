"""The script that the Progress page makes of a student's functions."""

import ast
import re
import subprocess
import sys
from textwrap import indent

import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from support.course_exercises import exercises_of
from support.site import LESSONS

from logitlab.exercises import gradient_ascent, likelihood, model, newton
from logitlab.exercises._classifier import fault, script

CODE = [exercise for lesson in LESSONS for exercise in exercises_of(lesson) if exercise.kind == "code"]


def solution(exercise):
    return exercise.source_of(exercise.answer)


SOLVED = {exercise.id: solution(exercise) for exercise in CODE}


def test_it_needs_numpy_alone_and_classifies_as_well_as_scikit_learn(tmp_path):
    (tmp_path / "my_classifier.py").write_text(text := script(SOLVED), encoding="utf-8")
    imports = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {ast.unparse(node).split()[1] for node in imports} - sys.stdlib_module_names == {"numpy"}
    printed = subprocess.check_output([sys.executable, "-I", "my_classifier.py"], cwd=tmp_path, text=True)
    X, y = (values[50:] for values in load_iris(return_X_y=True))
    reference = LogisticRegression(C=1e6).fit(X[::2, 2:], y[::2]).score(X[1::2, 2:], y[1::2])
    assert abs(int(re.search(r"(\d+)%", printed)[1]) / 100 - reference) <= 0.021


def test_each_function_in_it_still_passes_its_exercise():
    exec(script(SOLVED), names := {"__name__": "mine"})
    for exercise in CODE:
        assert exercise.check(names[exercise.name]), exercise.id


def test_helpers_do_not_collide_and_trials_are_left_out(capsys):
    solved = {
        model.probability.id: "from logitlab import sigmoid\n# Mine.\nhelp = lambda a: 1 / (1 + np.exp(-a))\n"
        "def probability(w, X):\n    return help(w[0] + X @ w[1:])\nprint(probability(None, None))",
        likelihood.gradient.id: "def help(X):\n    return np.c_[np.ones(len(X)), X]\n"
        "def gradient(w, X, y):\n    return help(X).T @ (y\u00a0- probability(w, X))\nX = 3",
        gradient_ascent.loop.id: "damaged (",
        "retired": "pass",
    }
    exec(text := script(solved), names := {"__name__": "mine"})
    assert "# Mine." in text and "logitlab" not in text and capsys.readouterr().out == ""
    assert text.count("# My solution") == 2
    assert fault(solved) == "your saved ascend could not be read, so ours is in its place."
    for exercise in (model.probability, likelihood.gradient, gradient_ascent.loop):
        assert exercise.check(names[exercise.name]), exercise.id


def test_every_function_comes_back_as_typed_and_the_whole_is_found_to_run():
    trials = "\nw, X, y, p = np.zeros(2), np.ones((3, 1)), np.ones(3), 0.5\nprint(w, X, y, p)\n"
    solved = {id: trials + source + trials for id, source in SOLVED.items()}
    text = script(solved)
    assert all(source in text for source in SOLVED.values()) and "print(w, X" not in text
    assert fault(solved) == ""


PROBABILITY, PREDICT, GRADIENT = model.probability.id, model.prediction.id, likelihood.gradient.id
ASCEND, ACCURACY = gradient_ascent.loop.id, gradient_ascent.accuracy.id
CLASSIFIER = gradient_ascent.classifier.id


def test_it_says_what_else_the_answers_import():
    with_scipy = (
        "def probability(w, X):\n    from scipy.special import expit\n    return expit(w[0] + X @ w[1:])"
    )
    assert script({PROBABILITY: with_scipy}).partition("\n")[0].endswith('my answers import scipy."""')
    assert "It needs only NumPy." in script({PROBABILITY: "import math\n" + SOLVED[PROBABILITY]})


ACCEPTED = {
    "lists, tuples, Booleans and fractions": {
        PROBABILITY: "def probability(w, X):\n    return [1 / (1 + np.exp(-w[0] - x @ w[1:])) for x in X]",
        PREDICT: "def predict(w, X):\n    return tuple(probability(w, X) > 0.5)",
        GRADIENT: "def gradient(w, X, y):\n    return list(with_ones(X).T @ (y - probability(w, X)))",
        ACCURACY: "from fractions import Fraction\n\ndef accuracy(w, X, y):\n"
        "    return Fraction(int((predict(w, X) == y).sum()), len(y))",
    },
    "two meanings of exp, a helper and a constant": {
        PROBABILITY: "from numpy import exp\nONE = 1\ndef sigmoid(a):\n    return ONE / (ONE + exp(-a))\n"
        "def probability(w, X):\n    return sigmoid(w[0] + X @ w[1:])",
        GRADIENT: "from math import exp\nONE = [1]\ndef sigmoid(a):\n    return 1 / (1 + exp(-a))\n"
        "def gradient(w, X, y):\n    rows = [np.r_[ONE, x] for x in X]\n"
        "    return sum((t - sigmoid(x @ w)) * x for x, t in zip(rows, y))",
    },
    "imports from logitlab": {
        PROBABILITY: "import logitlab as ll\ndef probability(w, X):\n"
        "    return ll.sigmoid(ll.with_ones(X) @ w)",
        ASCEND: "from logitlab import gradient as slope\ndef ascend(w, X, y, step, steps):\n"
        "    for _ in range(steps):\n        w = w + step * slope(w, X, y) / len(y)\n    return w",
    },
    "changed arguments, a global, a rebound name and recursion": {
        PROBABILITY: "def probability(w, X):\n    w *= -1\n    return 1 / (1 + np.exp(w[0] + X @ w[1:]))",
        GRADIENT: "sigmoid = np.vectorize(sigmoid)\ndef gradient(w, X, y):\n    global A\n"
        "    A = with_ones(X)\n    return A.T @ (y - (sigmoid(A @ w) + probability(w, X)) / 2)",
        ASCEND: "def ascend(w, X, y, step, steps):\n    if steps == 0:\n        return w\n"
        "    return ascend(w + step * gradient(w, X, y) / len(y), X, y, step, steps - 1)",
    },
    "a list of whole numbers, passed by keyword to renamed parameters": {
        PROBABILITY: "def probability(weights, data):\n"
        "    return 1 / (1 + np.exp(-weights[0] - data @ weights[1:].T)).reshape(data.shape[0])",
        GRADIENT: "def gradient(w, X, y):\n"
        "    return with_ones(X).T @ (y - probability(X=X.tolist(), w=list(w)))",
        ASCEND: "def ascend(w, X, y, step, steps):\n    v = w.copy()\n    for _ in range(steps):\n"
        "        v += step * gradient(v, X, y) / len(y)\n    return v",
        CLASSIFIER: solution(gradient_ascent.classifier).replace(
            "np.zeros(X.shape[1] + 1)", "[0] * (X.shape[1] + 1)"
        ),
    },
    "every name of a module": {
        PROBABILITY: "from numpy import *\ndef probability(w, X):\n"
        "    return 1 / (1 + exp(-w[0] - sum(X * w[1:], axis=1)))",
        GRADIENT: "def gradient(w, X, y):\n    return sum(with_ones(X) * (y - probability(w, X))[:, None])",
    },
}
WITHOUT_THE_COURSE = """
import runpy, sys, numpy
sys.path[:] = [path for path in sys.path if "-packages" not in path and not path.endswith("src")]
sys.meta_path[:] = [finder for finder in sys.meta_path if "frozen" in finder.__module__]
runpy.run_path("my_classifier.py", run_name="__main__")
"""


@pytest.mark.parametrize("solved", ACCEPTED.values(), ids=ACCEPTED)
def test_what_the_checker_accepts_runs_without_the_course(solved, tmp_path, capsys):
    for exercise in (one for one in CODE if one.id in solved):
        verdict = exercise.judge(solved[exercise.id], earlier=solved)
        assert verdict.state == "correct" and "ours" not in verdict.message, verdict
    (tmp_path / "my_classifier.py").write_text(text := script(solved), encoding="utf-8")
    for source in solved.values():
        function = source[source.rindex("def ") :]
        assert function in text or indent(function.replace("global", "nonlocal"), "    ") in text
    assert fault(solved) == ""
    exec(script({}), {"__name__": "__main__"})
    command = [sys.executable, "-I", "-c", WITHOUT_THE_COURSE]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == capsys.readouterr().out


@pytest.mark.parametrize(
    ("exercise", "source", "words"),
    [
        (model.probability, "def probability(w, X): return exp(w)", ["your probability", "NameError"]),
        (newton.update, "import no_such\nnewton_update = no_such.f", ["your newton_update", "no_such"]),
        (model.prediction, "def predict(w, X): return X[:, 0] > 0", ["your predict", "fails the check"]),
        (
            gradient_ascent.loop,
            solution(gradient_ascent.loop).replace("):\n", "):\n    assert steps < 500, 'too long'\n", 1),
            ["your ascend", "AssertionError: too long"],
        ),
    ],
)
def test_a_failure_is_reported_with_its_function_and_error(exercise, source, words):
    found = fault({exercise.id: source})
    assert all(word in found for word in words), found
