import io
from contextlib import redirect_stdout

import pytest
from nbformat.v4 import new_code_cell

from coursekit.cells.listing import describe_cells
from coursekit.cells.running import Session


def described(*sources):
    return describe_cells("My Lesson", [new_code_cell(source) for source in sources], ["logitlab"])


def ids(*sources):
    return [cell["id"] for cell in described(*sources)]


def test_an_id_follows_its_code_through_a_new_edition_and_no_other_code_gets_it():
    a, b, c = ids("a", "b", "c")
    assert a.startswith("cell--my-lesson--")
    assert ids("new", "c", "a") == [*ids("new"), c, a]
    assert b not in ids("a", "b + 1", "c")


def test_twin_cells_never_inherit_each_others_edits():
    _, first, _, second = ids("a", "print(w)", "b", "print(w)")
    assert first != second
    assert first not in ids("b", "print(w)")
    assert len(set(ids("x", "x", "x"))) == 3


def test_cells_that_need_a_notebook_are_known_by_what_they_use():
    cells = {
        "import numpy as np, json\nfrom logitlab import fit": True,
        "import matplotlib.pyplot as plt\nx = np.ones(3)": False,
        "x.sum()": True,
        "def show(x):\n    plt.plot(x)": False,
        "x + 1": True,
        "show(x)": False,
        "%time x": False,
        "show = print\nshow(x)": True,
    }
    assert [cell["runs"] for cell in described(*cells)] == list(cells.values())


def test_hidden_code_runs_before_the_next_cell_on_show():
    hidden = [new_code_cell(source, metadata={"tags": ["remove-input"]}) for source in ("k = 2", "figures.a")]
    *unseen, shown = describe_cells("a", [*hidden, new_code_cell("k")], [])
    assert (unseen, shown["unseen"]) == ([None, None], ["k = 2"])


def test_a_cell_above_makes_what_it_can_without_its_missing_library():
    session = Session()
    assert session.run_above("area = 0\nimport no_such_library as lib\narea = lib.area()\nside = 3")
    assert session.run("side")["printed"] == "3"
    assert "only in the notebook" in session.run("area")["error"]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("1\n2", "2"),
        ("2;", ""),
        ("x = 2", ""),
        ("display('a')\nprint(1)", "'a'\n1"),
        ("", ""),
        ("3\u00a0+ 1", "4"),
    ],
)
def test_a_cell_shows_what_a_notebook_would(source, printed):
    assert Session().run(source) == {"printed": printed, "pictures": []}


def test_an_error_inside_a_function_from_above_is_placed_on_this_cells_line():
    session = Session()
    session.run_above("\n\n\ndef f():\n    return 1 / 0")
    result = session.run("print('first')\nf()")
    assert (result["line"], result["text"], result["printed"]) == (2, "f()", "first")


def test_pictures_drawn_above_count_against_no_other_cell():
    session = Session()
    drawing = "from coursekit import Curve\ndisplay(*[Curve([1, 2])] * 7)"
    assert session.run_above(drawing) and session.run_above(drawing)
    assert len(session.run(drawing)["pictures"]) == 7


def test_rewritten_arithmetic_means_what_it_did():
    source = """
import numpy as np
calls, rows = [], [[1, 2], [3, 4]]
def index():
    calls.append(1)
    return 0
def square(x):
    return x
class Box:
    size = 2
    area = size * size
rows[index()][index()] += 5
alias = rows
rows += [[0, 0]]
Box.size *= 3
a, b = np.arange(3), np.zeros(3)
np.add(a, a, out=b)
match 1 + 2j:
    case 1 + 2j:
        print(len(calls), alias, Box.area, Box.size, square(a) is a, b, "a" * 2 + "b", sum(rows, []))
print([n * m for n in range(1 + 1) for m in (n + 1,)], np.asarray(a, dtype=int) is a, pow(2, 100, 7))
"""
    with redirect_stdout(io.StringIO()) as expected:
        exec(source, {})
    assert Session().run(source) == {"printed": expected.getvalue().strip(), "pictures": []}
