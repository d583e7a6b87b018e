"""Setting work, handing it in, and reading a class's results."""

import json
from itertools import permutations

import pytest
from playwright.sync_api import expect
from support.exercise_view import LESSON, View, first_of
from support.in_view import expect_in_view
from support.progress import (
    BLOCK_STORAGE,
    FILL_STORAGE,
    VERSION_2,
    drop,
    export_file,
    gradebook,
    hand_in,
    hand_in_as,
    import_file,
    open_set,
    progress_file,
    record,
)
from support.site import require

CHOICE, NUMBER, FORMULA, CODE = map(first_of, ["choice", "number", "formula", "code"])


@pytest.fixture(autouse=True)
def its_lesson():
    require(LESSON)


def cells(page, table, head):
    row = page.get_by_role("table", name=table).locator("tr", has=page.locator("th", has_text=head))
    return [" ".join(text.split()) for text in row.first.locator("td").all_inner_texts()]


def test_from_ticking_to_results_by_keyboard_on_a_phone(open_page, new_context):
    lecturer = open_page("class", phone=True)
    box = lecturer.locator(f"input[value={NUMBER.id}]")
    lecturer.locator("details", has=box).locator("summary").press("Enter")
    for exercise in (NUMBER, CODE):
        lecturer.locator(f"input[value={exercise.id}]").press("Space")
    lecturer.get_by_label("Title").fill("<i>Week 1 & 2")
    lecturer.reload()
    lecturer.get_by_role("button", name="Copy link").press("Enter")
    expect_in_view(lecturer.get_by_text("The link is"))

    student = new_context(phone=True).new_page()
    student.goto(lecturer.get_by_label("Link for students").input_value())
    expect_in_view(student.get_by_role("heading", name="<i>Week 1 & 2"))
    student.get_by_role("link", name=NUMBER.title).press("Enter")
    number, choice = View(student, NUMBER), View(student, CHOICE)
    expect(number.root).to_be_in_viewport()
    number.give(number.wrong)
    number.give(number.right)
    choice.give(choice.right)
    student.go_back()
    expect(student.locator(".ck-total")).to_have_text("1 of 2 solved")
    student.get_by_role("button", name="Hand in").press("Enter")
    expect_in_view(student.get_by_text("Type your name first"))
    student.get_by_label("Your name").fill("Zoë")
    file = export_file(student, "Hand in")
    expect_in_view(student.get_by_text("Saved hand-in-Zoë.json"))
    assert list(json.loads(file)["exercises"]) == [NUMBER.id]

    assert drop(lecturer, {"zoe.json": file}) == "Showing 1 student."
    assert cells(lecturer, "By exercise", NUMBER.title) == [*"01000", f"1 {NUMBER.mistakes[0].name} Zoë"]
    assert cells(lecturer, "By exercise", CODE.title) == [*"00001", ""]
    assert lecturer.evaluate("[localStorage.length, document.documentElement.scrollWidth]") == [0, 375]
    expect(open_page(LESSON, context=lecturer.context).locator("[data-state]")).to_have_count(0)


def test_damaged_and_repeated_files_are_named_and_text_stays_text(open_page):
    page, markup = open_page("class"), "=1+1<img src=x onerror=\"document.title='ran'\">"

    def work(*verdicts, at=1, answer="-0.5", **more):
        tries = [{"at": at + i, "verdict": one, **more} for i, one in enumerate(verdicts)]
        return {NUMBER.id: record(answer, verdict=verdicts[-1], solved="correct" in verdicts, tries=tries)}

    said = drop(
        page,
        {
            "ana-again.json": hand_in("ana ", work("incorrect", "correct"), handedIn=9),
            "ana.json": hand_in("Ana", work("incorrect")),
            "namesake.json": hand_in("Ana", work("correct", at=50)),
            "peeked.json": hand_in("Bo", work("correct", revealed=True)),
            "cut.json": hand_in("Cy", work("correct"))[:-9],
            "export.json": hand_in(None, work("correct")),
            "markup.json": hand_in(markup, work("incorrect", "incorrect", answer=markup, mistake=markup)),
        },
    )
    assert said == "Showing 4 students. See below for 4 files."
    expect(page.locator(".ck-remarks li")).to_contain_text(
        [
            "ana.json and ana-again.json are from one",
            "nothing shows",
            "cut.json was left out",
            "not a hand-in",
        ]
    )
    assert cells(page, "By exercise", NUMBER.title) == [*"11110", f"1 {markup} {markup}"]
    expect(page.locator("[data-app] img")).to_have_count(0)
    assert page.workers == []
    rows = gradebook(page)
    assert rows[0] == [f"'{markup}", "markup.json", 0, 1, "not solved", 2, f"'{markup}", f"'{markup}"]
    assert [(row[2], row[6]) for row in rows[1:]] == [(1, -0.5)] * 3


def test_a_link_from_another_edition_says_so(open_page):
    page = open_page("class")
    page.goto(f"{page.url}#set={NUMBER.id},retired")
    expect_in_view(page.get_by_text("1 exercise that this edition"))
    expect(page.locator(".ck-total")).to_have_text("0 of 1 solved")


def test_a_link_within_the_page_leaves_the_set_on_show(open_page):
    page = open_page("class")
    page.goto(f"{page.url}#set={NUMBER.id}")
    expect(page.locator(".ck-total")).to_be_visible()
    page.evaluate(
        """() => new Promise((resolve) => {
          addEventListener("hashchange", () => resolve());
          location.hash = document.querySelector("article section").id;
        })"""
    )
    assert page.locator(".ck-total").is_visible()


def test_the_latest_work_on_each_exercise_counts_whatever_the_order_of_the_files(open_page):
    page = open_page("class")
    wrong, right = {"at": 1, "verdict": "incorrect"}, {"at": 2, "verdict": "correct"}
    works = [
        {NUMBER.id: record("1", tries=[wrong])},
        {NUMBER.id: record("2", tries=[wrong, right], solved=True)},
        {CHOICE.id: record("0", tries=[wrong])},
    ]
    files = {
        f"{order}-{time}.json": hand_in(str(order), works[time], handedIn=time, signature=str(order))
        for order in permutations(range(3))
        for time in order
    }
    assert drop(page, files) == "Showing 6 students. See below for 12 files."
    assert cells(page, "By exercise", NUMBER.title) == [*"06000", ""]


@pytest.mark.parametrize("place", [LESSON, "review"])
@pytest.mark.parametrize(
    ("before", "counts"),
    [
        (record("", revealed=True), "00100"),
        (record("99", verdict="incorrect"), "01000"),
        (record("", solved=True), "01000"),
    ],
    ids=["solution read", "wrong before tries were kept", "solved before tries were kept"],
)
def test_a_right_answer_after_earlier_work_is_not_first_time(open_page, new_context, place, before, counts):
    context = new_context()
    progress = open_page("progress", context=context)
    import_file(progress, progress_file({CHOICE.id: before}))
    view = View(open_page(place, context=context), CHOICE)
    view.give(view.right)
    lecturer = open_page("class", context=context)
    drop(lecturer, {"ana.json": hand_in("Ana", json.loads(export_file(progress))["exercises"])})
    assert cells(lecturer, "By exercise", CHOICE.title) == [*counts, ""]


def test_hand_ins_of_the_last_release_show_right_answers_and_no_explored_mistakes(open_page):
    page = open_page("class")
    files = {f"{index}.json": text.encode() for index, text in enumerate(VERSION_2["hand-ins"])}
    assert drop(page, files) == "Showing 1 student. See below for 1 file."
    # The student saw "4 of 4": the link named a fifth exercise, which the course does not have.
    assert cells(page, "By student", "Zoë")[0] == "4 of 4"
    assert cells(page, "By exercise", CHOICE.title) == [*"10000", ""]
    assert cells(page, "By exercise", CODE.title) == [*"10000", ""]
    assert cells(page, "By exercise", FORMULA.title) == [*"00100", "1 lost a minus sign Zoë"]
    [row] = gradebook(page)
    assert row[2:4] == [4, 4]
    work = [row[start : start + 4] for start in range(4, 20, 4)]
    passed = json.loads(VERSION_2["file"])["exercises"][CODE.id]["passed"]
    assert ["first time", 1, f"option {CHOICE.answer + 1}", ""] in work
    assert ["first time", 1, passed, ""] in work
    assert ["later", 2, pytest.approx(0.288), "ignored the labels"] in work


def test_the_answer_beside_solved_on_review_is_never_the_lessons_wrong_one(open_page, new_context):
    context = new_context()
    lesson = open_page(LESSON, context=context)
    for view in (View(lesson, CHOICE), View(lesson, NUMBER)):
        view.give(view.wrong)
    review = open_page("review", context=context)
    choice, number = View(review, CHOICE), View(review, NUMBER)
    choice.give(choice.right)
    number.check(str(json.loads(number.root.get_attribute("data-key"))["answer"]))
    file = hand_in_as(open_set(open_page, context, CHOICE.id, NUMBER.id), "Ana")
    drop(lecturer := open_page("class"), {"ana.json": file})
    assert set(cells(lecturer, "By student", "Ana")) == {
        "2 of 2",
        f"later option {CHOICE.answer + 1} {CHOICE.options[int(choice.wrong.answer)].name}",
        f"later (solved with other numbers) {NUMBER.mistakes[0].name}",
    }


def test_numbers_are_exported_as_numbers_and_text_as_text(open_page):
    page = open_page("class")
    numbers = {
        "−6.75": -6.75,
        "-6.75": -6.75,
        "1/4": 0.25,
        "0,5": 0.5,
        "-2*log(3)": "'-2*log(3)",
        "1,234": "'1,234",
    }
    files = {
        f"{index}.json": hand_in(f"00{index}", {NUMBER.id: record(typed), FORMULA.id: record("1/2")})
        for index, typed in enumerate(numbers)
    }
    drop(page, files)
    for index, (row, value) in enumerate(zip(gradebook(page), numbers.values(), strict=True)):
        assert (row[0], {row[6], row[10]}) == (f"'00{index}", {value, "'1/2"})


def test_namesakes_stay_apart_and_one_student_stays_one_across_sets_and_browsers(open_page, new_context):
    def work(context, exercise, title):
        view = View(open_page(LESSON, context=context), exercise)
        view.give(view.right)
        return hand_in_as(open_set(open_page, context, exercise.id, "retired", title=title), "Ana")

    laptop, phone, namesake = new_context(), new_context(), new_context()
    early = open_set(open_page, laptop, NUMBER.id, "retired", title="One")
    early.get_by_label("Your name").fill("Ana")
    early.get_by_role("button", name="Hand in").click()
    files = {"empty.json": export_file(early, "Save the empty file"), "one.json": work(laptop, NUMBER, "One")}
    import_file(open_page("progress", context=phone), export_file(open_page("progress", context=laptop)))
    files |= {"two.json": work(phone, CHOICE, "Two"), "other.json": work(namesake, CHOICE, "Two")}

    lecturer = open_page("class")
    # Until one.json arrives, nothing links the first two.
    assert drop(lecturer, {name: files.pop(name) for name in ("two.json", "empty.json")}).startswith(
        "Showing 2"
    )
    drop(lecturer, files)
    expect(lecturer.locator(".ck-remarks li")).to_contain_text(
        ["empty.json and two.json are from one", "one.json and two.json are from one", "nothing shows"]
    )
    assert cells(lecturer, "By student", "two.json")[0] == "One: 1 of 1 Two: 1 of 1"
    assert cells(lecturer, "By student", "other.json")[0] == "1 of 1"
    lecturer.get_by_role("button", name="Count as one student").click()
    expect_in_view(lecturer.get_by_text("Showing 1 student."))


def test_files_with_no_signature_are_one_students_only_if_their_work_shows_it(open_page):
    def tried(*times):
        return record("1", tries=[{"at": at, "verdict": "incorrect"} for at in times])

    both = {"set": [NUMBER.id, CHOICE.id]}
    files = {
        "idle.json": hand_in("Ana", {}, handedIn=1, **both),
        "number.json": hand_in("Ana", {NUMBER.id: tried(10)}, handedIn=2, **both),
        "other-set.json": hand_in("Ana", {CODE.id: tried(20)}, handedIn=3),
        "same-start.json": hand_in("Bo", {NUMBER.id: tried(10), CHOICE.id: tried(30)}),
        "own-way.json": hand_in("Bo", {NUMBER.id: tried(10), CHOICE.id: tried(40)}),
    }
    page = open_page("class")
    assert drop(page, files).startswith("Showing 5 students.")
    expect(page.locator(".ck-remarks")).not_to_contain_text("counted once")
    # Each file again.
    assert drop(page, files).startswith("Showing 5 students.")


def test_two_names_from_one_browser_are_left_to_the_lecturer(open_page):
    work = {NUMBER.id: record("1")}
    names = {"first.json": "Zoe", "second.json": "Zoë Ng"}
    files = {
        file: hand_in(name, work, signature="mine", handedIn=time)
        for time, (file, name) in enumerate(names.items())
    }
    page = open_page("class")
    assert drop(page, files) == "Showing 2 students. See below for 1 file."
    page.get_by_role("button", name="Count as one student").click()
    assert [row[0] for row in gradebook(page)] == ["Zoë Ng"]


def test_the_lesson_progress_and_class_lead_back_to_hand_in(open_page, new_context):
    context = new_context(phone=True)
    open_set(open_page, context, NUMBER.id, title="<i>Week 1").close()
    for place in (LESSON, "progress", "class"):
        page = open_page(place, context=context)
        page.get_by_role("link", name="Hand in “<i>Week 1”").click()
        expect_in_view(page.get_by_role("heading", name="<i>Week 1"))
    page = open_page("progress", context=context)
    expect(page.locator(".ck-sets")).to_contain_text("0 of 1 solved")
    page.get_by_role("button", name="Remove").click()
    expect(open_page(LESSON, context=context).get_by_role("link", name="Hand in")).to_have_count(0)


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_without_storage_work_reaches_the_hand_in_or_is_said_to_be_missing(open_page, new_context, trouble):
    context = new_context()
    if trouble == "blocked":
        context.add_init_script(BLOCK_STORAGE)
    else:
        open_page(LESSON, context=context).evaluate(FILL_STORAGE, 0)
    page = open_set(open_page, context, NUMBER.id)
    page.get_by_role("link", name=NUMBER.title).click()
    view = View(page, NUMBER)
    view.give(view.right)
    rescued = export_file(page)
    page.get_by_role("link", name="Hand in").click()
    expect(page.get_by_text("may be missing here")).to_be_visible()
    if trouble == "blocked":
        page.get_by_label("Your name").fill("Ana")
        page.get_by_role("button", name="Hand in").click()
        expect_in_view(page.get_by_text("the file would be empty"))
        payload = {"name": "mine.json", "mimeType": "application/json", "buffer": rescued}
        page.locator("input[type=file]").set_input_files(payload)
    expect(page.locator(".ck-total")).to_have_text("1 of 1 solved")

    drop(lecturer := open_page("class"), {"ana.json": hand_in_as(page, "Ana")})
    assert cells(lecturer, "By student", "Ana")[0] == "1 of 1"
    expect(lecturer.locator(".ck-remarks")).to_contain_text("storage was full or blocked")
