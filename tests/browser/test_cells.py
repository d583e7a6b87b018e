"""Editing and running a lesson's cells in the page."""

import json

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from support.cell_view import Cell
from support.exercise_view import LESSON, View, first_of
from support.in_view import expect_in_view
from support.progress import export_file, import_file, progress_file, record


@pytest.fixture
def cells(open_page):
    """The lesson's first cell, and the empty one at its end."""
    page = open_page(LESSON)
    return Cell(page, 0), Cell(page, -1)


def test_a_cell_sees_the_cells_above_as_they_now_stand(cells):
    first, last = cells
    assert last.original == ""
    first.enter(f"{first.original}\nmine = [1]")
    for _ in range(2):
        last.run("mine.append(2)\nprint('<b>')\nmine")
        expect(last.output).to_have_text("<b>\n[1, 2]")
    age = last.root.get_by_text("Out of date")
    expect(age).to_be_hidden()
    first.enter(f"{first.original}\nmine = [5]")
    expect(age).to_be_visible()
    last.button("Run").click()
    expect(last.output).to_contain_text("[5, 2]")
    expect(age).to_be_hidden()

    first.enter(f"{first.original}\n1 / 0\nmine = 1")
    last.run("mine", "failed")
    expect(last.notice).to_contain_text("A cell above did not finish")
    first.button("Put back").click()
    last.button("Put back").click()
    expect(first.page.locator(".ck-cell[data-stale], .ck-cell[data-state]")).to_have_count(0)


def test_an_edit_that_breaks_an_unedited_cell_between_is_reported(cells):
    first, last = cells
    first.enter("older = 1")
    last.run("older")
    expect(last.notice).to_contain_text("A cell above did not finish")
    assert last.notice.get_by_role("link").get_attribute("href") != f"#{first.root.get_attribute('id')}"


def test_an_edit_that_could_not_be_saved_outlasts_back(cells):
    first, _ = cells
    first.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    first.enter("mine = 1")
    expect(first.root.get_by_text("not being saved")).to_be_visible()
    first.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert first.root.locator("textarea").input_value() == "mine = 1"


def test_faults_are_placed_and_explained_and_nothing_outlasts_a_run(open_page):
    last = Cell(open_page(LESSON, phone=True), -1)
    for source, words in [
        ("def f():\n    return missing\nf()", "Line 2: return missing"),
        ("x = (", "SyntaxError"),
        ("import matplotlib.pyplot as plt", "runs in the notebook"),
        ("from scipy import stats", "runs in the notebook"),
        ("%timeit 1", "only in the notebook"),
        ("input()", "input() cannot"),
    ]:
        last.run(source, "failed")
        expect(last.notice).to_contain_text(words)
        expect_in_view(last.notice)
    last.run("for _ in range(50_000): print(“flood”)")
    expect(last.output).to_contain_text("cut off")
    last.run("from coursekit import Curve\nnp.isclose = np.exp = None\nCurve([1, 4, 9])")
    expect(last.output.locator("canvas").first).to_be_visible()
    view = View(last.page, first_of("code"))
    view.give(view.right)


def test_stop_keeps_what_was_printed_and_names_a_cell_above(cells):
    first, last = cells
    last.run("1")
    last.enter("print('so far')\nwhile True: pass")
    last.button("Run").click()
    expect(last.button("Run")).to_be_disabled()
    last.page.wait_for_timeout(1500)
    last.button("Stop").click()
    expect(last.notice).to_have_text("Stopped.")
    expect(last.output).to_have_text("so far")
    first.enter("while True: pass")
    last.run("1", "failed")
    expect(last.notice).to_contain_text("Stopped after 10 seconds")
    last.notice.get_by_role("link").click()
    expect(first.root).to_be_in_viewport()


def test_edits_are_saved_exported_downloaded_and_never_lost(open_page, new_context):
    context = new_context()
    context.route("**/worker*.js", lambda route: route.abort())
    page, other = open_page(LESSON, context=context), open_page(LESSON, context=context)
    Cell(page, 0).enter("first = 1")
    Cell(page, -1).enter("last = 2")
    View(page, first_of("number")).enter("0.123")
    expect(Cell(other, 0).root.locator("textarea")).to_have_value("first = 1")
    page.reload()
    expect(page.locator("[data-cell] textarea")).to_have_count(2)

    page.get_by_role("button", name="Notebook").click()
    notebook = nbformat.reads(export_file(page, "With my edits").decode(), as_version=4)
    nbformat.validate(notebook)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert (code[0], code[-1]) == ("first = 1", "last = 2")
    assert sum("    0.123" in cell.source for cell in notebook.cells) == 1

    saved = json.loads(export_file(open_page("progress", context=context)))
    saved["cells"][f"cell--{LESSON}--0123456789ab"] = record("from an earlier edition")
    elsewhere = new_context()
    said = import_file(open_page("progress", context=elsewhere), progress_file(**saved))
    assert said == "Imported 1 exercise and 3 edited cells."
    page = open_page(LESSON, context=elsewhere)
    expect(page.locator("[data-cell] textarea")).to_have_count(2)
    expect(page.locator(".ck-orphans samp")).to_have_text("from an earlier edition")
    assert page.workers == []

    first = Cell(page, 0)
    first.button("Put back").click()
    expect(first.root.locator("textarea")).to_have_value(first.original)
    first.root.get_by_text("Other saved versions").click()
    first.button("Use this").click()
    expect(first.root.locator("textarea")).to_have_value("first = 1")


DRAWS = [
    "np.random.rand(3).tolist()",
    "np.random.default_rng().permutation(20).tolist()",
    "np.random.RandomState().rand()",
    "np.random.Generator(np.random.PCG64()).random()",
    "[np.random.rand(), np.random.seed(0)]",
    "[random.random(), random.Random().random(), random.SystemRandom().random()]",
]


def test_cells_below_get_the_random_numbers_that_a_cell_printed(cells):
    first, last = cells
    seen = set()
    for draw in sorted(DRAWS * 2):
        first.run(f"{first.original}\nimport random\ndrawn = {draw}\nprint('is', drawn)")
        if seen:
            expect(last.root).to_have_attribute("data-stale", "")
        seen.add(printed := first.output.text_content().rpartition("is ")[2])
        last.run("print(drawn)")
        expect(last.output).to_have_text(printed)
        assert first.root.get_attribute("data-stale") is last.root.get_attribute("data-stale") is None
    assert len(seen) == 2 * len(DRAWS)


def test_random_numbers_outlast_a_new_python_and_seeded_ones_date_nothing(cells):
    first, last = cells
    first.run(f"{first.original}\ndrawn = np.random.rand()\nprint('is', drawn)")
    last.enter("while True: pass")
    last.button("Run").click()
    last.page.wait_for_timeout(1000)
    last.button("Stop").click()
    last.run("print(drawn)")
    expect(last.output).to_have_text(first.output.text_content().rpartition("is ")[2])

    seeded = f"{first.original}\nnp.random.seed(3)\ndrawn = np.random.rand()"
    first.run(seeded)
    last.run("print(drawn)")
    first.run(seeded)
    assert last.root.get_attribute("data-stale") is None


WHOLE_NUMBERS = """\
import math
x = np.array([50000, 3])
print(x**2, x * x, x @ x, x << 20, x * 3_000_000_000, -x * x - 1, x[0] * x[0], (x**2).mean())
print(np.square(x), np.power(10, 12), np.dot(x, x), x.dot(x), np.outer(x, x), np.multiply.reduce(x * 1000))
print(np.arange(100_000).sum(), np.prod([1000] * 5), np.cumprod(range(1, 16))[-1], math.prod(x * 1000))
print(sum(np.arange(70_000)), sum([1, 2]), np.array([3e9]).astype(int), np.array([2**40], dtype=int))
total = 0
for value in x:
    total += value * 40_000
    total += value * 40_000
alias = x
x += 1
print(total, alias, repr(x * 2), np.bincount(x % 2 * 1), np.repeat([7], (x % 2).sum() + 1), [0] * x[1])
"""


def test_whole_numbers_have_the_notebooks_range_or_the_cell_says_so(cells, capsys):
    _, last = cells
    exec(WHOLE_NUMBERS, {"np": np})
    last.run(WHOLE_NUMBERS)
    assert last.output.text_content() == capsys.readouterr().out.strip()
    expect(last.notice).to_be_empty()
    for storing in ("x *= x", "x[:] = x**2", "x[0:1] **= 2", "x = x.astype(np.int32) ** 2"):
        last.run(f"x = np.array([50000])\n{storing}\nx")
        expect(last.notice).to_contain_text("wrapped round")
        expect_in_view(last.notice)
    last.run("np.random.randint(10**10)", "failed")
    expect(last.notice).to_contain_text("32 bits in this page")


def test_the_empty_cell_has_the_students_functions_and_says_how_to_plot(open_page, new_context):
    context = new_context()
    view = View(open_page(LESSON, context=context), first_of("code"))
    name = view.exercise.name
    signature, body = view.right.answer.split("\n", 1)
    view.check(f"{signature}\n    'me'\n{body}\nprint('a trial line')")
    expect(view.root).to_have_attribute("data-state", "correct")
    for page in (view.page, open_page("probit", context=context)):
        last = Cell(page, -1)
        last.run(f"print({name}.__doc__)")
        expect(last.output).to_have_text("me")
    page.get_by_role("button", name="Notebook").click()
    names = {}
    for cell in nbformat.reads(export_file(page, "With my edits").decode(), as_version=4).cells[-2:]:
        exec(cell.source, names)
    assert names[name].__doc__ == "me"
    imports, example, _ = last.root.locator(".notebook-note code").all_text_contents()
    last.run(f"{imports}\n{example}")
    expect(last.output.locator("canvas").first).to_be_visible()
