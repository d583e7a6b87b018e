"""Fresh numbers, and the Review page."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain

import pytest
from playwright.sync_api import expect
from support.course_exercises import exercises_of
from support.exercise_view import LESSON, View, first_of, shown_version
from support.in_view import expect_in_view
from support.progress import export_file, import_file, progress_file, record
from support.shown import cells_of
from support.site import LESSONS, require

EXERCISES = exercises_of(LESSON)
VARIED = next(exercise for exercise in EXERCISES if exercise.variants())


def test_another_like_this_has_new_numbers_and_leaves_the_first_answer(open_page, new_context):
    context = new_context(phone=True)
    first = View(page := open_page(LESSON, context=context), VARIED)
    first.give(first.right)
    seen = set()
    for _ in range(2):
        first.button("Another like this").press("Enter")
        expect(first.root).to_have_attribute("data-practice", "")
        expect(first.field).to_be_focused()
        view = shown_version(page, VARIED)
        seen.add(view.exercise)
        view.expect_answer("")
        view.check(first.right.answer)
        expect(view.root).to_have_attribute("data-state", "incorrect")
        view.give(view.wrong)
        view.give(view.right)
        expect_in_view(view.verdict)
    assert len(seen) == 2 and page.workers == []
    view.button("Back to the first").click()
    first.expect_answer(first.right.answer)
    saved = json.loads(export_file(open_page("progress", context=context)))["exercises"][VARIED.id]
    assert (saved["answer"], saved["verdict"], len(saved["tries"])) == (first.right.answer, "correct", 7)


def test_review_asks_shaky_ones_first_then_the_oldest_and_overwrites_nothing(open_page, new_context):
    require(LESSON)
    context = new_context()
    expect_in_view(open_page("review", context=context).get_by_text("Nothing is due"))
    recent, old, peeked, begun = [one for one in EXERCISES if one is not VARIED][:4]

    def tried(at, verdict="correct", **more):
        tries = [{"at": at, "verdict": verdict, **more}]
        return record("1", verdict=verdict, solved=verdict == "correct", updated=at, tries=tries)

    saved = {
        recent.id: tried(50),
        old.id: record("1", verdict="correct", solved=True, updated=10),
        peeked.id: tried(70, revealed=True),
        VARIED.id: tried(60, "incorrect"),
        begun.id: record("unfinished"),
    }
    progress = open_page("progress", context=context)
    import_file(progress, progress_file(saved, version=2))
    page = open_page("review", context=context)

    def expect_order(*exercises):
        expect(page.locator(".ck-exercise-title")).to_have_text([one.title for one in exercises])

    expect_order(VARIED, peeked, old, recent)
    expect(page.locator("[data-state], :checked")).to_have_count(0)
    view = shown_version(page, VARIED)
    view.give(view.right)
    after = json.loads(export_file(progress))["exercises"]
    assert after[VARIED.id].pop("tries")[1]["verdict"] == "correct"
    assert after[VARIED.id] == record("1", verdict="incorrect", solved=True, updated=60)
    page.reload()
    expect_order(peeked, old, recent)

    page.locator(".ck-source a").first.click()
    expect(page.locator(":target").locator(f'[data-exercise="{peeked.id}"]')).to_be_attached()


def test_arithmetic_is_worked_out_for_a_variant_in_the_lesson_and_on_review(open_page, new_context):
    context = new_context()
    first = View(page := open_page(LESSON, context=context), VARIED)
    first.button("Another like this").click()
    for place in (LESSON, "review"):
        if place == "review":
            page = open_page(place, context=context)
        expect(page.locator("[data-practice]")).to_be_visible()
        view = shown_version(page, VARIED)
        for attempt in (view.right, view.wrong):
            view.give(replace(attempt, answer=f"2 * ({attempt.answer}) / 2"))
            expect(view.verdict).to_contain_text("Read as")


def test_returns_are_spaced_over_days_and_a_slip_brings_one_back(open_page, new_context):
    context, now = new_context(timezone_id="UTC", locale="en-GB"), datetime(2030, 3, 1, 9, tzinfo=UTC)
    context.clock.set_fixed_time(now)
    view = View(open_page(LESSON, context=context), first_of("choice"))
    view.give(view.right)
    view.give(view.wrong)
    view = View(page := open_page("review", context=context), view.exercise)

    def wait(**span):
        nonlocal now
        now += timedelta(**span)
        context.clock.set_fixed_time(now)
        page.reload()

    def expect_back_after(days):
        due = now + timedelta(days=days)
        for span in ({"seconds": 1}, {"days": days, "minutes": -1}):
            wait(**span)
            expect_in_view(
                page.get_by_text(f"Nothing is due. The next question comes back on {due.day} {due:%B}")
            )
            expect(view.root).to_have_count(0)
        wait(minutes=1)
        expect_in_view(page.get_by_text("1 question due."))

    for days in (2, 4):
        expect_back_after(days)
        view.give(view.right)
    # Practice ahead of time does not lengthen the wait.
    page.get_by_role("button", name="Another set").click()
    wait(hours=1)
    page.get_by_role("button", name="Practise anyway").click()
    view.give(view.right)
    view.give(view.wrong)
    expect_back_after(8)

    view.give(view.wrong)
    wait(seconds=1)
    expect(page.locator(".ck-source")).to_contain_text("Your last try was not right")
    for days in (1, 2):
        view.give(view.right)
        expect_back_after(days)


def test_one_solved_on_review_after_reading_its_solution_does_not_return_at_once(open_page, new_context):
    context, choice = new_context(), first_of("choice")
    import_file(open_page("progress", context=context), progress_file({choice.id: record("", revealed=True)}))
    view = View(page := open_page("review", context=context), choice)
    view.give(view.right)
    expect(page.get_by_text("Nothing is due. The next")).to_be_visible()
    page.reload()
    expect_in_view(page.get_by_text("Nothing is due. The next"))


@pytest.mark.parametrize("place", ["review", "another", "lesson"])
def test_the_lesson_never_says_both_solved_and_not_yet(open_page, new_context, place):
    context = new_context()
    view = View(page := open_page(LESSON, context=context), VARIED)
    if place == "lesson":
        view.give(view.right)
    view.give(view.wrong)
    if place != "lesson":
        expect(view.verdict).to_contain_text("Not yet")
        if place == "another":
            view.button("Another like this").click()
        practice = page if place == "another" else open_page("review", context=context)
        expect(practice.locator("[data-practice]")).to_be_visible()
        variant = shown_version(practice, VARIED)
        variant.give(variant.right)
        if place == "another":
            view.button("Back to the first").click()
    for _ in range(2):
        expect(view.root.locator(".ck-solved")).to_have_text(
            "Solved earlier" if place == "lesson" else "Solved since"
        )
        expect(view.root.locator(".ck-solved")).to_be_visible()
        expect(view.verdict).to_contain_text("not right")
        expect(view.root).not_to_contain_text("Not yet")
        view.expect_answer(view.wrong.answer)
        page.reload()


def test_every_taught_in_link_names_the_heading_above_its_exercise(open_page):
    page = open_page("review")
    expect(page.get_by_text("Nothing is due")).to_be_visible()
    links = page.evaluate(
        """() => Promise.all(coursekitCourse.map(async ({ url, exercises }) => {
          const parse = (html) => new DOMParser().parseFromString(html, "text/html");
          const lesson = parse(await (await fetch(`../${url}`)).text());
          return exercises.map(({ id, anchor, heading }) => {
            const section = lesson.getElementById(`${id}-exercise`).closest("section");
            const title = section.querySelector("h1, h2, h3, h4");
            return [[anchor, parse(heading).body.textContent], [section.id, title.textContent]];
          });
        }))"""
    )
    assert sum(map(len, links)) == sum(len(exercises_of(lesson)) for lesson in LESSONS)
    for (anchor, heading), (section, title) in chain(*links):
        assert anchor == section and heading and heading in title


def has_summary(lesson):
    return any("## Summary" in cell.source for cell in cells_of(lesson))


def test_the_revision_sheet_has_each_lessons_results_and_prints_alone(open_page):
    page = open_page("review")
    expect(page.locator(".revision-sheet > div")).to_have_count(sum(map(has_summary, LESSONS)))
    summary = open_page(LESSON).locator("#summary > ul").text_content()
    assert summary in page.locator(".revision-sheet ul").all_text_contents()
    page.emulate_media(media="print")
    expect(page.locator(".revision-sheet")).to_be_visible()
    expect(page.get_by_text("Questions that are due").last).to_be_hidden()
