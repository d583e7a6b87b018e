"""What the checker has accepted works wherever it is used again."""

from fractions import Fraction

import numpy as np
import pytest
from support.sample_exercises import TEXT

from coursekit import Curve
from coursekit.exercises import Code, Mistake
from coursekit.exercises.solved import solved_functions
from coursekit.exercises.trials import without_trials


def _cases():
    return [(np.array([1.0, 3.0]),), (np.array([-2.0, 0.5, 4.0]),)]


def exercise(id, name, answer, **options):
    starter = f"def {name}(x): ..."
    return Code(**TEXT | {"id": id}, starter=starter, answer=answer, cases=_cases, **options)


def _draw(function):
    return Curve(function(np.arange(3.0)) - 1)


half = exercise("half", "half", lambda x: x / 2, given={"TWO": 2}, picture=_draw)
rest = exercise("rest", "rest", lambda x: x - half.answer(x), builds_on=[half])
half_again = exercise("half-again", "half", lambda x: x / 2)
REST = "def rest(x):\n    return -half(x) + x"

HALVES = [
    "def half(x): return [v / TWO for v in x]",
    "def half(x): return tuple(x / 2)",
    "from fractions import Fraction\ndef half(x): return [Fraction(v) / 2 for v in x]",
    "from decimal import Decimal\ndef half(x): return [Decimal(float(v)) / 2 for v in x]",
    "def half(x): return x / 2 + 0j",
    "def half(x):\n    x /= 2\n    return x",
    "print('above')\ndef half(x): return x / 2\nx = half(np.ones(2))\nprint(x)",
]


@pytest.mark.parametrize("source", HALVES)
def test_an_accepted_function_is_drawn_and_built_on(source):
    accepted = half.judge(source)
    assert accepted.state == "correct"
    assert accepted.picture == half.judge("def half(x): return x / 2").picture is not None
    later = rest.judge(REST, earlier={"half": source})
    assert (later.state, later.details) == ("correct", [])
    assert "ours" not in later.message


@pytest.mark.parametrize(
    ("earlier", "words"),
    [
        ("def half(x):\n    return x / tow", ["inside your half", "NameError", "tow"]),
        ("def half(x):\n    return x / (2", ["your half", "SyntaxError"]),
        ("TWO = 1 / 0\ndef half(x): return x / TWO", ["inside your half", "ZeroDivisionError"]),
        ("def other(x): pass", ["no function called half"]),
    ],
)
@pytest.mark.parametrize(("source", "state"), [(REST, "correct"), (REST + " + 1", "incorrect")])
def test_a_failure_in_an_earlier_function_is_named(earlier, words, source, state):
    verdict = rest.judge(source, earlier={"half": earlier})
    assert verdict.state == state
    assert all(word in verdict.message for word in words), verdict.message


def test_both_lines_of_such_a_failure_are_shown():
    earlier = {"half": "print(1)\ndef half(x):\n    return x / tow"}
    details = dict(rest.judge(REST, earlier=earlier, run_only=True).details)
    assert (details["Line 2"], details["Line 3 of your half"]) == ("return -half(x) + x", "return x / tow")
    assert "inside our half" in rest.judge("def rest(x): return half('x')").message


def test_solved_functions_build_on_each_other_in_silence(capsys):
    mine = "def half(x): return [v / TWO + 100 for v in x]\nprint(half([1]))"
    functions = solved_functions({__name__: {"rest": REST, "half": mine, "retired": "pass"}, "gone": {}})
    assert functions["half"](np.array([2.0])).tolist() == [101]
    assert functions["rest"](x=np.array([Fraction(2)])).tolist() == [-99]
    assert capsys.readouterr().out == ""


def test_the_later_exercise_wins_a_name_and_what_does_not_load_is_left_out():
    answers = {"half-again": "def half(x): return 7", "half": "def half(x): return 1", "rest": REST}
    functions = solved_functions({__name__: answers})
    assert (functions["half"](0), functions["rest"](0)) == (7, -1)
    functions = solved_functions({__name__: {"half": "import no_such\ndef half(x): no_such", "rest": REST}})
    assert list(functions) == ["rest"] and functions["rest"](4) == 2


@pytest.mark.parametrize(
    "needed",
    [
        "from math import *\ndef f(x): return exp(x)\n",
        "table = []\nfor k in range(3):\n    table.append(k)\ntable[0] = 5\ndef f(x): return table[x]\n",
        "def start():\n    global c\n    c = 2\nstart()\ndef f(x): return c * x\n",
        "try:\n    from math import exp\nexcept ImportError:\n    exp = None\nf = lambda x: exp(x)\n",
        "def f(x):\n    f.calls += 1\n    return x\nf.calls = 0\n",
        "table = []\nsame = table\nsame.append(1)\ndef f(x): return table[x]\n",
        "a = 1; b = a\n# Mine.\ndef f(x, c=b):\n    return c\n    # Done.\nf = np.vectorize(f)\n",
    ],
)
def test_only_trial_lines_are_left_out(needed):
    above, below = "x = np.ones(2)\nprint(x)\n", "# Try.\nfor x in range(2):\n    print(f(x))\nassert f(1)\n"
    assert without_trials(above + needed + below, "f") == "\n" * 2 + needed + "\n" * 4


def test_a_named_mistake_is_found_though_it_magnifies_the_rounding_of_an_earlier_function():
    slip = Mistake(lambda x: np.sin(1e15 * half.answer(x)), "Chaos.")
    later = exercise("later", "later", lambda x: half.answer(x), builds_on=[half], mistakes=[slip])
    own = {half.id: "def half(x): return x / 2 * (1 + 1e-15)"}
    assert later.judge("def later(x): return np.sin(1e15 * half(x))", earlier=own).mistake == 0
