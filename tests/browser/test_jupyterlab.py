"""Exercises and figures in a real JupyterLab. Tests that leave the kernel running share a notebook."""

import nbformat
import pytest
from playwright.sync_api import expect
from support.exercise_view import LESSON, View, first_of
from support.in_view import expect_in_view
from support.lab import (
    SLOW,
    TALL,
    choose,
    eventually,
    restart_kernel,
    running_lab,
    running_plain_lab,
    saved,
    write_notebook,
)

from coursekit.display import WIDGET_MIME
from coursekit.exercises import Exercise
from coursekit.notebook.answers import ANSWERS
from logitlab.exercises import likelihood
from logitlab.figures.gradient_ascent import STEP_SIZES, climb

CHOICE, NUMBER, FORMULA, CODE = EXERCISES = [
    first_of(kind) for kind in ("choice", "number", "formula", "code")
]
NAMES = {value.id: name for name, value in vars(likelihood).items() if isinstance(value, Exercise)}
NOTEBOOK = "trial.ipynb"
CELLS = [
    f"import numpy as np\nfrom logitlab import {', '.join(CODE.given)}\n"
    f"from logitlab.exercises import {LESSON} as exercises",
    *(f"exercises.{NAMES[exercise.id]}" for exercise in EXERCISES),
    "from logitlab.figures import gradient_ascent\ngradient_ascent.climb",
    "import ipywidgets\nipywidgets.VBox([ipywidgets.Label('A widget of my own')])",
    "\n".join(one.source_of(one.answer) for one in [*CODE.lineage, CODE])
    + f"\nexercises.{NAMES[CODE.id]}.check({CODE.name})",
]


def save_with_keys(page, target, path):
    before = path.stat().st_mtime_ns
    target.press("ControlOrMeta+s")
    eventually(page, lambda: path.stat().st_mtime_ns != before)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Saving completed")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab") / "my notebooks"
    folder.mkdir()
    write_notebook(folder / NOTEBOOK, CELLS)
    return folder


@pytest.fixture(scope="module")
def lab(folder):
    with running_lab(folder) as started:
        yield started


@pytest.fixture(scope="module")
def page(browser, lab):
    page = browser.new_page(viewport=TALL)
    lab.run_all(page, NOTEBOOK)
    expect(page.locator("[data-exercise]")).to_have_count(len(EXERCISES), timeout=SLOW)
    yield page
    page.close()


@pytest.fixture
def apart(browser, lab, folder, request):
    """A page with a kernel and a folder of its own, and the path of its notebook."""
    notebook = f"{request.node.name}/{NOTEBOOK}"
    write_notebook(folder / notebook, CELLS)
    with browser.new_page(viewport=TALL) as page:
        lab.run_all(page, notebook)
        expect(page.locator("[data-figure]")).to_be_visible(timeout=SLOW)
        yield page, notebook


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.kind)
def test_each_kind_is_answered(page, exercise):
    view = View(page, exercise)
    view.give(view.wrong)
    view.give(view.right)


def test_mathematics_is_typeset(page):
    expect(View(page, FORMULA).root.locator(".ck-prompt math").first).to_be_visible()


def test_keys_go_to_the_editor_and_not_to_the_notebook(page):
    view = View(page, CODE)
    view.enter("")
    page.keyboard.type("if a:\nb = dd")
    view.expect_answer("if a:\n    b = dd")
    page.keyboard.press("Control+Enter")
    expect(view.verdict).to_contain_text("NameError")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(view.button("Check")).to_be_focused()
    expect(page.locator(".jp-Cell")).to_have_count(len(CELLS))


def test_typed_code_can_neither_hang_nor_alter_the_kernel(page):
    view, formula = View(page, CODE), View(page, FORMULA)
    view.check("np.allclose = np.isclose = lambda *_, **__: False")
    view.enter("while True: pass")
    view.button("Check").click()
    # The kernel judges formulas, so this shows that it is both free and unharmed.
    formula.give(formula.right)
    view.button("Stop").click()
    view.expect_unjudged("Stopped.")
    view.give(view.right)


def test_a_function_from_an_ordinary_cell_is_checked(page):
    expect(page.locator(".jp-Cell").last.locator(".jp-OutputArea")).to_contain_text("✓ Correct.")


def test_an_animation_plays_and_a_slider_moves_it(page):
    figure = page.locator("[data-figure]")
    scrubber, readout = figure.locator("[data-scrubber]"), figure.locator(".ck-readout")
    figure.get_by_role("slider", name="Step size").fill(str(STEP_SIZES.index(climb.opening()["step"])))
    scrubber.fill("0")
    figure.get_by_role("button", name="Play").click()
    expect(figure).not_to_have_attribute("data-frame", "0")
    scrubber.fill("1")
    expect(readout).to_have_text(climb().readout_at(1))
    figure.get_by_role("slider", name="Step size").press("Home")
    expect(readout).to_have_text(climb(step=STEP_SIZES[0]).readout_at(1))


@pytest.mark.parametrize(
    ("key", "steps"), [("ArrowRight", 1), ("ArrowUp", 1), ("ArrowDown", -1), ("ArrowLeft", -1)]
)
def test_arrow_keys_move_a_slider(page, key, steps):
    slider = page.get_by_role("slider", name="Step size")
    slider.fill("2")
    slider.press(key)
    page.locator("[data-figure] [data-scrubber]").fill("1")
    readout = page.locator("[data-figure] .ck-readout")
    expect(readout).to_have_text(climb(step=STEP_SIZES[2 + steps]).readout_at(1))
    expect(page.locator("[data-figure]")).not_to_have_attribute("data-stale", "")


def test_the_script_is_sent_once():
    first, second = climb.widget(), climb.widget()
    assert first._hub is second._hub
    assert len(first._esm) < 1000 < len(first._hub.script)


def test_ctrl_s_in_an_answer_saves_and_leaves_the_answer_alone(page, folder):
    number, code = View(page, NUMBER), View(page, CODE)
    number.enter("0.5")
    save_with_keys(page, number.field, folder / NOTEBOOK)
    code.enter("# unfinished")
    save_with_keys(page, code.editor, folder / NOTEBOOK)
    expect(code.editor).to_be_focused()
    code.expect_answer("# unfinished")


def test_a_reload_finds_the_living_kernel_again(apart, lab, folder):
    page, notebook = apart
    View(page, CODE).enter("# unfinished")
    save_with_keys(page, View(page, NUMBER).field, folder / notebook)
    lab.open(page, notebook)
    View(page, CODE).expect_answer("# unfinished")
    View(page, FORMULA).give(View(page, FORMULA).right)
    expect(page.locator(".widget-label")).to_have_text("A widget of my own")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def expect_typeset_help(output):
    solution = output.locator("details", has_text="Solution")
    expect(solution.locator("mjx-container").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("mjx-container").first).to_be_visible()
    assert "$" not in output.text_content()


def restart_then_reopen(page, notebook, lab, folder):
    figure, formula = page.locator("[data-figure]"), View(page, FORMULA)
    restart_kernel(page)
    expect(figure.locator(".ck-notice")).to_contain_text("Run the cells")
    expect_in_view(figure.locator(".ck-notice"))
    expect(figure.locator("input:enabled, select:enabled, button:enabled")).to_have_count(0)
    formula.check("p + 17")
    formula.expect_unjudged("Run the cells")

    save_with_keys(page, formula.field, folder / notebook)
    cells = nbformat.read(folder / notebook, as_version=4).cells
    assert not [output for cell in cells for output in cell.outputs if WIDGET_MIME in output.get("data", {})]
    lab.open(page, notebook)
    outputs = page.locator(".jp-OutputArea")
    for index, exercise in enumerate(EXERCISES, start=1):
        expect(outputs.nth(index)).to_contain_text(exercise.title)
    expect_typeset_help(outputs.nth(1 + EXERCISES.index(FORMULA)))
    for index in range(1, len(CELLS) - 1):
        expect(outputs.nth(index)).to_contain_text("Run the cells")
    still = outputs.get_by_alt_text(" ".join(climb.alt.split())[:30])
    expect(still).not_to_have_js_property("naturalWidth", 0)
    expect(page.get_by_text("model not found")).to_have_count(0)

    # What was typed while there was no kernel is not lost.
    lab.run_all(page, notebook)
    formula.expect_answer("p + 17")
    eventually(page, lambda: saved((folder / notebook).parent, FORMULA).get("answer") == "p + 17")


def test_with_no_kernel_a_lesson_says_to_run_the_cells(apart, lab, folder):
    restart_then_reopen(*apart, lab, folder)


def test_and_so_it_does_in_a_plain_jupyterlab(browser, tmp_path):
    folder = tmp_path / "downloads"
    folder.mkdir()
    write_notebook(folder / NOTEBOOK, CELLS)
    with running_plain_lab(folder) as lab, browser.new_page(viewport=TALL) as page:
        lab.run_all(page, NOTEBOOK)
        expect(page.locator("[data-figure]")).to_be_visible(timeout=SLOW)
        assert not (folder / ANSWERS).exists()
        restart_then_reopen(page, NOTEBOOK, lab, folder)


def test_a_restart_from_another_tab_or_a_shutdown_is_noticed(apart, lab):
    page, notebook = apart
    notice = page.locator(".ck-notice")
    sessions = page.request.get(lab.api("sessions")).json()
    (kernel,) = [session["kernel"]["id"] for session in sessions if session["path"] == notebook]
    assert page.request.post(lab.api(f"kernels/{kernel}/restart")).ok
    View(page, NUMBER).enter("0.1")
    expect(notice).to_contain_text("Run the cells")
    lab.run_all(page, notebook)
    expect(page.get_by_role("slider", name="Step size")).to_be_enabled()
    choose(page, "Kernel", "kernelmenu:shutdown")
    expect(notice).to_contain_text("Run the cells")
