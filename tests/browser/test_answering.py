"""Answering exercises on the site."""

import re

import pytest
from playwright.sync_api import expect
from support.course_exercises import exercises_of
from support.exercise_view import LESSON, View, first_of
from support.in_view import expect_in_view
from support.progress import export_file, import_file, progress_file, record
from support.site import require

CHOICE, NUMBER, FORMULA, CODE = map(first_of, ["choice", "number", "formula", "code"])
SOLUTION = CODE.source_of(CODE.answer)


def function(*lines):
    return f"def {CODE.name}(*arguments):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize("folder", [False, True], ids=["served", "from a folder"])
def test_choice_and_number_need_neither_python_nor_the_editor(open_page, new_context, folder):
    context, requested = new_context(), []
    context.on("request", lambda request: requested.append(request.url))
    page = open_page(LESSON, context=context, folder=folder)
    for exercise in (CHOICE, NUMBER):
        view = View(page, exercise)
        view.button("Check").click()
        view.expect_unjudged("first")
        view.give(view.wrong)
        expect(view.verdict).to_contain_text("Not yet")
        view.give(view.right)
        expect(view.verdict).to_contain_text("Correct")
        expect(view.root.get_by_text("Solved", exact=True)).to_be_visible()
    view.check("1,234")
    view.expect_unjudged("could mean 1.234 or 1234")
    View(page, CODE).root.hover()
    assert [url for url in requested if re.search("/(python/|worker|editor)", url)] == []


def test_from_a_folder_the_rest_says_how_to_start_the_server(open_page):
    page = open_page(LESSON, folder=True)
    for exercise in (FORMULA, CODE):
        view = View(page, exercise)
        view.check(view.right.answer)
        view.expect_unjudged("python run.py")


def test_hints_come_one_at_a_time_and_the_solution_on_request(open_page):
    root = View(open_page(LESSON), NUMBER).root
    first, second, solution = (
        root.get_by_text("Hint 1"),
        root.get_by_text("Hint 2"),
        root.locator(".ck-solution"),
    )
    expect(second).to_be_hidden()
    first.click()
    expect(root.locator(".ck-hint > div:visible")).to_have_count(1)
    second.click()
    expect(root.locator(".ck-hint > div:visible")).to_have_count(2)
    expect(solution).to_be_hidden()
    root.get_by_text("Show solution").click()
    expect(solution).to_be_visible()


def test_a_choice_can_be_answered_by_keyboard(open_page):
    view = View(open_page(LESSON), CHOICE)
    view.field.first.focus()
    for key in ["Space", *["ArrowDown"] * CHOICE.answer, "Tab", "Enter"]:
        view.page.keyboard.press(key)
    expect(view.root.get_by_role("status").first).to_contain_text("Correct")


def test_the_editor_takes_over_in_place_and_never_traps_the_keyboard(open_page):
    view = View(open_page(LESSON), CODE)
    keys = view.page.keyboard
    view.root.scroll_into_view_if_needed()
    height = view.root.bounding_box()["height"]
    view.field.focus()
    expect(view.editor).to_be_focused()
    assert view.root.bounding_box()["height"] == height
    keys.press("Tab")
    expect(view.button("Check")).to_be_focused()

    view.enter("def f():")
    keys.press("Enter")
    keys.press("Tab")
    keys.type("x")
    view.expect_answer("def f():\n        x")
    keys.press("Escape")
    keys.press("Tab")
    expect(view.button("Check")).to_be_focused()


def test_a_formula_is_shown_as_it_was_read(open_page):
    view = View(open_page(LESSON), FORMULA)
    symbol = next(iter(FORMULA.symbols))
    view.check(f"3{symbol}²/(7 − {symbol})")
    expect(view.verdict.locator("math mfrac > *")).to_have_text([f"3·{symbol}2", f"7−{symbol}"])
    view.check(f"{symbol} + θ")
    view.expect_unjudged(f"“θ” is not a symbol of this exercise. You can use {symbol}")


def test_run_check_and_start_again(open_page):
    view = View(open_page(LESSON), CODE)
    source = function("print('<img src=x>')", "return 42")
    view.enter(source)
    view.button("Run").click()
    expect(view.evidence.locator("dd")).to_contain_text(["<img src=x>", "42"])
    view.expect_unjudged("on an example")

    view.editor.press("Control+Enter")
    expect(view.root).to_have_attribute("data-state", "incorrect")
    expect(view.evidence.locator("dt")).to_have_text(["Input", "Printed", "Expected", "Yours"])
    view.expect_answer(source)

    source = function("x = 1", "return missing")
    view.check(source)
    expect(view.verdict).to_contain_text("NameError")
    expect(view.root.locator(".ck-fault")).to_have_text("return missing")

    view.button("Start again").click()
    view.expect_answer(CODE.starter)
    expect(view.editor).not_to_contain_text("missing")
    view.root.get_by_text("Other saved answers").click()
    view.button("Use this").click()
    view.expect_answer(source)


def test_faulty_code_is_explained_and_the_next_check_works(open_page):
    view = View(open_page(LESSON), CODE)
    for line, words in [
        ("return input()", "input() cannot"),
        ("import sys; sys.exit()", "exit()"),
        ("return np.ones((15_000, 15_000, 100))", "memory"),
        ("return [np.empty(250_000_000) for _ in range(3)]", "memory"),
        (f"return {CODE.name}()", "calls itself"),
        ("for _ in range(20_000): print('flood' * 20)", "cut off"),
    ]:
        view.check(function(line))
        expect(view.root.locator(".ck-result")).to_contain_text(words)
    view.give(view.right)


def test_an_endless_loop_ends_by_stop_or_by_itself(open_page):
    page = open_page(LESSON)
    view, number, loop = View(page, CODE), View(page, NUMBER), "while True: print('again')"
    view.enter(loop)
    view.button("Check").click()
    expect(view.verdict).to_have_text("Checking…")
    expect(view.button("Check")).to_be_disabled()
    number.give(number.right)
    view.button("Stop").click()
    view.expect_unjudged("Stopped.")
    expect(view.button("Check")).to_be_focused()

    view.button("Check").click()
    view.expect_unjudged("Stopped after 10 seconds")
    expect(view.evidence).to_contain_text("again")
    view.expect_answer(loop)
    view.give(view.right)


def test_one_exercise_cannot_change_the_verdict_on_another(open_page):
    page = open_page(LESSON)
    first, second, *_ = [View(page, exercise) for exercise in exercises_of(LESSON) if exercise.kind == "code"]
    first.check("np.isclose = lambda *_, **__: np.array(False)\nnp.exp = np.logaddexp = None\n" + SOLUTION)
    second.give(second.right)
    formula = View(page, FORMULA)
    formula.give(formula.right)


def test_a_failed_download_offers_a_retry(open_page, new_context):
    context = new_context()
    context.route("**/python/*", lambda route: route.abort())
    view = View(open_page(LESSON, context=context), CODE)
    view.check(SOLUTION)
    view.expect_unjudged("could not be downloaded")
    context.unroute("**/python/*")
    view.button("Try again").click()
    expect(view.root).to_have_attribute("data-state", "correct")


def test_run_draws_the_students_function_with_fresh_random_numbers(open_page):
    exercise = next(one for one in exercises_of(LESSON) if one.kind == "code" and one.picture)
    view, printed = View(open_page(LESSON), exercise), set()
    view.enter("print(np.random.rand())\n" + view.right.answer)
    for _ in range(2):
        view.button("Run").click()
        view.expect_unjudged("on an example")
        printed.add(view.evidence.locator("dd").first.text_content())
    assert len(printed) == 2
    drawing = view.root.locator(".ck-drawing .ck-readout")
    right = drawing.text_content()
    view.give(view.wrong)
    expect(drawing).not_to_have_text(right)


def test_an_exercise_is_given_the_students_own_earlier_function_and_says_so(open_page, new_context):
    require("model")
    context = new_context()
    later = next(one for one in exercises_of(LESSON) if one.kind == "code" and one.builds_on)
    earlier, view = later.builds_on[0], View(open_page(LESSON, context=context), later)
    expect(view.root.locator(".ck-lineage")).to_contain_text(f"{earlier.name} is ours")
    mine = earlier.source_of(earlier.answer).replace(":\n", ":\n    print('my own')\n", 1)
    solved = record("broken since", solved=True, passed=mine)
    import_file(open_page("progress", context=context), progress_file({earlier.id: solved}, version=2))
    expect(view.root.locator(".ck-lineage")).to_contain_text(f"{earlier.name} is your own")
    view.give(view.right)
    expect(view.evidence).to_contain_text("my own")

    script = export_file(open_page("progress", context=context), "my_classifier.py").decode()
    assert "print('my own')" in script and f"def {later.name}(" in script


def test_a_long_reading_does_not_widen_a_phone_page(open_page):
    view = View(open_page(LESSON, phone=True), FORMULA)
    view.check("+".join([f"{next(iter(FORMULA.symbols))}/7"] * 40))
    expect_in_view(view.verdict.locator(".ck-said"))
    assert view.page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_reload_keeps_each_explanation_and_needs_no_python(open_page, new_context):
    context, symbol = new_context(), next(iter(FORMULA.symbols))
    page, progress = open_page(LESSON, context=context), open_page("progress", context=context)
    views = [View(page, exercise) for exercise in (CHOICE, NUMBER, FORMULA, CODE)]
    named = [view.wrong.answer for view in views]
    named[1] = f"2 * {named[1]} / 2"
    close = repr(float(NUMBER.answer) + 2 * NUMBER.tolerance)
    unnamed = [views[0].right.answer, close, f"{symbol} + 7", function("print('<b>')", "return missing")]
    for answers in (named, unnamed):
        for view, answer in zip(views, answers, strict=True):
            view.check(answer)
        verdicts = [view.verdict.text_content() for view in views]
        evidence = page.locator(".ck-evidence dl").all_text_contents()

        # A browser that has never had Python is given the same work.
        reader = new_context()
        import_file(open_page("progress", context=reader), export_file(progress))
        page.reload()
        for again in (page, elsewhere := open_page(LESSON, context=reader)):
            for view, verdict in zip(views, verdicts, strict=True):
                expect(View(again, view.exercise).verdict).to_have_text(verdict)
            assert again.locator(".ck-evidence dl").all_text_contents() == evidence
        assert elsewhere.workers == []
    assert "<b>" in evidence[0] and "Close." in verdicts[1]

    views[2].enter("1 +")
    page.reload()
    views[2].expect_answer("1 +")
    expect(views[2].verdict).to_be_empty()
