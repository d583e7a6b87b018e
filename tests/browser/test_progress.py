"""Saving answers, and the Progress page."""

import json

import pytest
from playwright.sync_api import expect
from support.course_exercises import exercises_of
from support.exercise_view import LESSON, View, first_of
from support.in_view import expect_in_view
from support.progress import (
    BLOCK_STORAGE,
    FILL_STORAGE,
    VERSION_2,
    export_file,
    import_file,
    progress_file,
    record,
)
from support.site import LESSONS, ROOT, SITE, require, serve

CHOICE, NUMBER, FORMULA, CODE = map(first_of, ["choice", "number", "formula", "code"])


@pytest.fixture
def context(new_context):
    require(LESSON)
    context = new_context()
    # None of this needs Python, which typing code would start to fetch.
    context.route("**/worker*.js", lambda route: route.abort())
    return context


def test_answers_and_code_survive_a_reload(open_page, context):
    page = open_page(LESSON, context=context)
    choice, number, formula, code = (View(page, exercise) for exercise in (CHOICE, NUMBER, FORMULA, CODE))
    choice.give(choice.right)
    number.give(number.wrong)
    feedback = number.verdict.text_content()
    formula.enter("1 +")
    code.enter("# σ, unfinished\n")
    page.reload()
    choice.expect_answer(choice.right.answer)
    expect(choice.root).to_have_attribute("data-state", "correct")
    expect(number.verdict).to_have_text(feedback)
    formula.expect_answer("1 +")
    code.expect_answer("# σ, unfinished\n")


def test_two_tabs_keep_each_others_work(open_page, context):
    one, two = open_page(LESSON, context=context), open_page(LESSON, context=context)
    View(one, NUMBER).enter("1")
    View(two, FORMULA).enter("2")
    View(one, FORMULA).expect_answer("2")
    View(two, NUMBER).expect_answer("1")
    one.reload()
    View(one, NUMBER).expect_answer("1")
    View(one, FORMULA).expect_answer("2")


def test_a_tab_that_slept_through_a_change_does_not_erase_it(open_page, context):
    asleep = context.new_page()
    asleep.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    awake = View(open_page(LESSON, context=context), NUMBER)
    asleep.goto(awake.page.url)
    awake.give(awake.right)
    View(asleep, NUMBER).enter("5")
    awake.expect_answer("5")
    expect(awake.root.locator(".ck-others samp")).to_have_text(awake.right.answer)
    expect(awake.root.locator(".ck-solved")).to_be_visible()


def test_the_page_lists_every_exercise(open_page, context):
    page = open_page("progress", context=context)
    expect(page.locator(".ck-lesson li")).to_have_count(sum(len(exercises_of(lesson)) for lesson in LESSONS))


def test_export_reset_and_import_bring_everything_back(open_page, context):
    view, page = View(open_page(LESSON, context=context), CHOICE), open_page("progress", context=context)
    view.give(view.right)
    total = page.locator(".ck-total")
    expect(total).to_contain_text("1 of")
    saved = export_file(page)
    assert json.loads(saved)["exercises"][CHOICE.id]["solved"]

    page.evaluate("localStorage.unrelated = 'kept'")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Reset").click()
    assert export_file(page) == saved
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").click()
    expect(total).to_contain_text("0 of")
    expect_in_view(page.get_by_text("has been erased"))
    expect(view.root.locator(":checked")).to_have_count(0)
    assert page.evaluate("({...localStorage})") == {"unrelated": "kept"}

    # Twice, and as Notepad would save it.
    for content in (saved, b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")):
        assert import_file(page, content) == "Imported 1 exercise."
        assert export_file(page) == saved
    page.locator(".ck-lesson", has=page.locator("[data-status=solved]")).locator("summary").click()
    page.locator("[data-status=solved] a").click()
    expect(View(page, CHOICE).root).to_be_in_viewport()


def test_import_merges_loses_nothing_and_keeps_text_as_text(open_page, context):
    page = open_page("progress", context=context)
    markup = "</textarea><img src=x onerror=\"document.title='ran'\">"
    here = {CODE.id: record("mine", solved=True, updated=5), NUMBER.id: record("7", updated=9)}
    there = {
        CODE.id: record(markup, updated=6, others=[markup * 2]),
        NUMBER.id: record("8"),
        "gone": record("9"),
    }
    import_file(page, progress_file(here))
    assert "differed for 2" in import_file(page, progress_file(there))
    assert json.loads(export_file(page))["exercises"] == {
        CODE.id: record(markup, solved=True, updated=6, others=[markup * 2, "mine"]),
        NUMBER.id: record("7", updated=9, others=["8"]),
        "gone": record("9"),
    }
    view = View(open_page(LESSON, context=context), CODE)
    view.expect_answer(markup)
    expect(view.root.locator(".ck-others samp")).to_have_text([markup * 2, "mine"])
    expect(view.root.locator("img")).to_have_count(0)
    assert view.page.workers == []


def test_a_bad_file_is_refused_with_the_reason_and_changes_nothing(open_page, context):
    page = open_page("progress", context=context)
    import_file(page, progress_file({NUMBER.id: record("1")}))
    before, sound = export_file(page), {NUMBER.id: record("é", updated=2)}
    good = progress_file(sound)
    for content, reason in [
        (b"", "empty"),
        (good[:-9], "not complete JSON"),
        (good.decode().encode("cp1252"), "another encoding"),
        (good.decode().encode("utf-16"), "another encoding"),
        (progress_file(sound | {"x": record("", tries=[{"at": "noon"}])}), "“tries” of exercise x"),
        (b"null", "not a progress file"),
        (b"[" * 100_000 + b"]" * 100_000, "not a progress file"),
        (progress_file(sound, version=3), "version 3"),
        (progress_file([]), "table of exercises"),
        (progress_file(sound | {"x": record(3)}), "“answer” of exercise x"),
        (progress_file(sound | {"x": None}), "of exercise x"),
        (progress_file(sound | {"__proto__": record("")}), "not an exercise id"),
        (progress_file(sound | {"x": record("", others=[""] * 1001)}), "more than 1000"),
        (good.ljust(5_000_001), "5 MB"),
    ]:
        assert reason in import_file(page, content)
    assert export_file(page) == before


def test_an_import_that_does_not_fit_is_undone(open_page, context):
    page = open_page("progress", context=context)
    import_file(page, progress_file({"first": record("1")}))
    before = export_file(page)
    page.evaluate(FILL_STORAGE, 1000)
    too_much = {"first": record("2", updated=2), "second": record("3"), "third": record("4" * 5000)}
    assert "storage is full" in import_file(page, progress_file(too_much))
    assert export_file(page) == before


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_exercises_work_without_storage_and_say_so(open_page, context, trouble):
    if trouble == "blocked":
        context.add_init_script(BLOCK_STORAGE)
    view = View(open_page(LESSON, context=context), NUMBER)
    if trouble == "full":
        view.page.evaluate(FILL_STORAGE, 0)
    view.give(view.right)
    expect(view.root).to_contain_text("not being saved")
    expect(open_page("progress", context=context).locator("[data-progress]")).to_contain_text(
        "not being saved"
    )


def test_after_an_import_the_other_choice_is_offered_and_a_blank_displaces_nothing(open_page, context):
    page = open_page("progress", context=context)
    here = {CHOICE.id: record("0"), NUMBER.id: record("7"), CODE.id: record("mine")}
    there = {CHOICE.id: record("1", updated=5), NUMBER.id: record(" ", updated=5)}
    import_file(page, progress_file(here))
    import_file(page, progress_file(there))
    lesson = open_page(LESSON, context=context)
    View(lesson, NUMBER).expect_answer("7")
    choice = View(lesson, CHOICE)
    choice.expect_answer("1")
    choice.root.get_by_text("Other saved answers").click()
    expect(choice.root.locator(".ck-others p")).to_have_text(
        choice.root.locator(".ck-option").first.text_content()
    )
    choice.button("Use this").click()
    choice.expect_answer("0")

    # The starter counts as a blank too.
    View(lesson, CODE).button("Start again").click()
    import_file(page, progress_file(here))
    View(lesson, CODE).expect_answer("mine")


def test_back_never_shows_a_wrong_option_above_correct(open_page, context):
    view = View(open_page(LESSON, context=context), CHOICE)
    view.give(view.wrong)
    view.page.get_by_role("link", name="Your progress").first.click()
    later = record(view.right.answer, verdict="correct", solved=True, updated=10**14)
    import_file(view.page, progress_file({CHOICE.id: later}))
    view.page.go_back()
    expect(view.verdict).to_contain_text("Correct")
    view.expect_answer(view.right.answer)


def test_a_failed_download_leaves_the_saved_verdict(open_page, context):
    page = open_page("progress", context=context)
    import_file(page, progress_file({CODE.id: record("pass", verdict="correct", solved=True)}))
    before, view = export_file(page), View(open_page(LESSON, context=context), CODE)
    view.button("Check").click()
    expect(view.verdict).to_contain_text("could not be downloaded")
    expect(view.root).to_have_attribute("data-state", "correct")
    assert export_file(page) == before


@pytest.mark.parametrize("granted", [False, True])
def test_lasting_storage_is_asked_for_and_an_export_offered_if_it_is_refused(open_page, context, granted):
    context.add_init_script(
        f"(navigator.storage ?? {{}}).persist = async () => (window.asked = 1, {int(granted)})"
    )
    view = View(open_page(LESSON, context=context), NUMBER)
    view.give(view.right)
    view.page.wait_for_function("window.asked")
    expect(view.root.locator(".ck-keep")).to_have_count(int(not granted))
    if not granted:
        expect_in_view(view.root.locator(".ck-keep"))
        assert NUMBER.id in json.loads(export_file(view.page))["exercises"]


def test_tries_and_help_are_kept_within_a_bound(open_page, context):
    view = View(open_page(LESSON, context=context), NUMBER)
    view.give(view.wrong)
    view.button("Check").click()
    view.root.get_by_text("Hint 1").click()
    view.root.get_by_text("Show solution").click()
    view.give(view.right)
    page = open_page("progress", context=context)
    saved = json.loads(export_file(page))["exercises"][NUMBER.id]
    first, second = saved["tries"]
    assert (first["verdict"], first["mistake"]) == ("incorrect", NUMBER.mistakes[0].name)
    assert (second["verdict"], second["revealed"], "revealed" in first) == ("correct", True, False)
    assert saved["hinted"] and saved["revealed"]

    many = [{"at": at, "verdict": "incorrect"} for at in range(100)]
    import_file(page, progress_file({NUMBER.id: record("", tries=many)}, version=2))
    tries = json.loads(export_file(page))["exercises"][NUMBER.id]["tries"]
    assert tries == [*many[:15], *many[-13:], first, second]

    later = [{"at": second["at"] + at, "verdict": "incorrect"} for at in range(1, 100)]
    import_file(page, progress_file({NUMBER.id: record("", tries=later)}, version=2))
    assert json.loads(export_file(page))["exercises"][NUMBER.id]["tries"] == [
        *many[:15],
        second,
        *later[-15:],
    ]


# Both were written by release 0.1.0, from the same work.
RELEASED = json.loads((ROOT / "tests/browser/progress-version-1.json").read_bytes())


@pytest.mark.parametrize("where", ["browser", "file"])
def test_version_1_opens_whole(open_page, context, where):
    page = open_page("progress", context=context)
    if where == "file":
        import_file(page, RELEASED["file"].encode())
    else:
        page.evaluate("(stored) => Object.assign(localStorage, stored)", RELEASED["storage"])
        page.reload()
    released = json.loads(RELEASED["file"])["exercises"]
    assert json.loads(export_file(page))["exercises"] == released
    # This exercise has been retired.
    expect(page.locator(".ck-kept samp").first).to_have_text(released["ascent-loop"]["answer"])
    lesson = open_page(LESSON, context=context)
    for exercise in (CHOICE, NUMBER, FORMULA, CODE):
        if saved := released.get(exercise.id):
            View(lesson, exercise).expect_answer(saved["answer"])
            assert View(lesson, exercise).root.get_attribute("data-state") == saved["verdict"]


def test_reset_leaves_another_course_on_the_same_host_alone(context, tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).symlink_to(SITE)
    with serve(tmp_path) as url:
        one, two = context.new_page(), context.new_page()
        one.goto(f"{url}one/book/progress.html")
        one.evaluate("(stored) => Object.assign(localStorage, stored)", RELEASED["storage"])
        two.goto(f"{url}two/book/progress.html")
        import_file(two, progress_file({"its-own": record("2")}))
        before = export_file(two)
        assert b"its-own" not in export_file(one)
        one.once("dialog", lambda dialog: dialog.accept())
        one.get_by_role("button", name="Reset").click()
        one.reload()
        assert json.loads(export_file(one))["exercises"] == {}
        assert export_file(two) == before


def test_two_progress_pages_do_not_keep_each_other_drawing(open_page, new_context):
    context = new_context()
    page = open_page("progress", context=context)
    expect(page.locator(".ck-total")).to_be_visible()
    row = page.locator(".ck-lesson").first.element_handle()
    page.evaluate("() => { addEventListener('storage', () => (window.heard = true)); }")
    open_page("progress", context=context)
    page.wait_for_function("window.heard")
    assert row.evaluate("row => row.isConnected")


@pytest.mark.parametrize("where", ["browser", "file"])
def test_version_2_as_first_released_opens_whole(open_page, context, where):
    page, released = open_page("progress", context=context), json.loads(VERSION_2["file"])
    if where == "file":
        import_file(page, VERSION_2["file"].encode())
    else:
        page.evaluate("(stored) => Object.assign(localStorage, stored)", VERSION_2["storage"])
    lesson = open_page(LESSON, context=context)
    for exercise in (CHOICE, NUMBER, FORMULA, CODE):
        saved = released["exercises"][exercise.id]
        View(lesson, exercise).expect_answer(saved["answer"])
        expect(View(lesson, exercise).root).to_have_attribute("data-state", saved["verdict"])
    assert lesson.locator("[data-cell] textarea").input_value().endswith("# mine")
    assert json.loads(export_file(page)) == released


@pytest.mark.parametrize("touch", ["Hint 1", "Show solution", "Check", "Another like this"])
def test_only_a_change_of_answer_makes_it_the_later_one(open_page, new_context, context, touch):
    old = View(open_page(LESSON, context=context), NUMBER)
    old.enter("11")
    elsewhere = new_context()
    View(open_page(LESSON, context=elsewhere), NUMBER).enter("22")
    old.root.get_by_text(touch).click()
    if touch == "Another like this":
        old.check("33")
    old.page.wait_for_function("/hinted|revealed|tries/.test(Object.values(localStorage))")

    pages = [open_page("progress", context=one) for one in (context, elsewhere)]
    for page, file in zip(pages, [export_file(page) for page in reversed(pages)], strict=True):
        import_file(page, file)
        merged = json.loads(export_file(page))["exercises"][NUMBER.id]
        assert (merged["answer"], merged["others"]) == ("22", ["11"])


def test_neither_a_later_blank_nor_a_hint_opened_in_the_last_release_makes_an_answer_later(
    open_page, context
):
    page, hinted = (
        open_page("progress", context=context),
        json.loads(VERSION_2["file"])["exercises"][NUMBER.id],
    )
    between = hinted["updated"] - 1000
    assert hinted["tries"][-1]["at"] < between
    for saved in (hinted, record("", updated=between + 5000), record("22", updated=between), hinted):
        import_file(page, progress_file({NUMBER.id: saved}, version=2))
    assert json.loads(export_file(page))["exercises"][NUMBER.id]["answer"] == "22"


def test_a_hint_opened_in_a_tab_that_slept_leaves_the_newer_answer(open_page, context):
    asleep = context.new_page()
    asleep.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    awake = View(open_page(LESSON, context=context), NUMBER)
    awake.enter("11")
    asleep.goto(awake.page.url)
    awake.give(awake.right)
    View(asleep, NUMBER).root.get_by_text("Hint 1").click()
    awake.page.wait_for_function("/hinted/.test(Object.values(localStorage))")
    awake.page.reload()
    awake.expect_answer(awake.right.answer)
    expect(awake.root).to_have_attribute("data-state", "correct")


def test_an_imported_explanation_is_only_text_and_a_damaged_one_is_passed_over(open_page, context):
    markup = "<img src=x onerror=\"document.title='ran'\">"
    said = {
        "state": "incorrect",
        "message": markup,
        "details": [[markup, markup]],
        "reading": ["img", markup],
    }
    saved = {
        FORMULA.id: record("p", verdict="incorrect", explanation=said),
        CODE.id: record("pass", verdict="incorrect", explanation=said | {"details": 7}),
    }
    import_file(open_page("progress", context=context), progress_file(saved, version=2))
    page = open_page(LESSON, context=context)
    assert View(page, FORMULA).root.locator(".ck-result").text_content().count(markup) == 4
    expect(page.locator(".ck-result img")).to_have_count(0)
    expect(View(page, CODE).verdict).to_contain_text("Check it again")


def test_work_that_did_not_fit_outlasts_the_page_and_is_exported(open_page, context):
    view = View(page := open_page(LESSON, context=context), NUMBER)
    page.evaluate(FILL_STORAGE, 0)
    view.give(view.right)
    page.reload()
    view.expect_answer(view.right.answer)
    expect(view.root).to_contain_text("not being saved")
    page.get_by_role("link", name="Your progress").first.click()
    assert json.loads(export_file(page))["exercises"][NUMBER.id]["solved"]

    other = open_page("progress", context=context)
    assert json.loads(export_file(other))["exercises"] == {}
    expect_in_view(other.get_by_text("The file is empty"))
    expect(other.locator(".ck-message")).to_contain_text("recent work may be missing")
    other.evaluate("localStorage.removeItem('filler0')")
    expect(other.locator(".ck-total")).to_contain_text("1 of")
