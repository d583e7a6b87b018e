"""Each kind of exercise, wrong and then right, in every place where a student or a lecturer meets it.

A new kind joins by being a subclass of ``Exercise`` that some lesson shows.
"""

import json

import nbformat
import pytest
from playwright.sync_api import expect
from support.course_exercises import exercises_of
from support.exercise_view import View, shown_version
from support.in_view import expect_in_view
from support.lab import SLOW, TALL, eventually, running_lab, running_plain_lab, saved
from support.progress import drop, export_file, gradebook, hand_in_as, import_file, open_set
from support.shown import cells_of
from support.site import LESSONS

from coursekit.exercises import Exercise
from coursekit.notebook.answers import ANSWERS
from coursekit.notebook.numbers import METADATA_KEY

LESSON_OF = {exercise: lesson for lesson in LESSONS for exercise in exercises_of(lesson)}


def kinds_under(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("coursekit.") and "kind" in vars(kind):
            yield kind
        yield from kinds_under(kind)


def is_presented(exercise):
    left_out = [
        cell for cell in cells_of(LESSON_OF[exercise]) if "no-present" in cell.metadata.get("tags", [])
    ]
    return not any(exercise.title in str(cell.get("outputs")) for cell in left_out)


def sample_of(kind):
    """One that appears in the most places, or None if the course has been cut to lessons with none."""
    fit = [one for one in LESSON_OF if type(one) is kind and one.foreseen and is_presented(one)]
    return next((one for one in fit if one.variants()), fit[0] if fit else None)


SAMPLES = {kind.kind: sample_of(kind) for kind in kinds_under(Exercise)}


@pytest.fixture(params=SAMPLES)
def exercise(request):
    return SAMPLES[request.param] or pytest.skip(f"No lesson has an exercise of the kind {request.param}.")


@pytest.fixture
def student(new_context):
    return new_context()


@pytest.fixture
def in_lesson(open_page, student, exercise):
    """Open the exercise's lesson in a new tab, by default the student's."""
    return lambda context=student: View(open_page(LESSON_OF[exercise], context=context), exercise)


def wrong_then_right(view):
    for attempt in (view.wrong, view.right):
        view.give(attempt)
        expect_in_view(view.verdict)


def verdicts_in(file, exercise):
    return [made["verdict"] for made in json.loads(file)["exercises"][exercise.id]["tries"]]


def test_no_kind_that_a_lesson_shows_is_left_out():
    assert {one.kind for one in LESSON_OF} == {kind for kind, sample in SAMPLES.items() if sample}


def test_in_its_lesson_and_after_a_reload(in_lesson):
    view = in_lesson()
    for attempt in (view.wrong, view.right):
        view.give(attempt)
        expect_in_view(view.verdict)
        said = view.verdict.text_content()
        view.page.reload()
        view.expect(attempt)
        expect(view.verdict).to_have_text(said)


def test_with_other_numbers(in_lesson, exercise):
    view = in_lesson()
    expect(view.button("Another like this")).to_have_count(1 if exercise.variants() else 0)
    if exercise.variants():
        view.give(view.wrong)
        view.button("Another like this").click()
        wrong_then_right(shown_version(view.page, exercise))
        view.button("Back to the first").click()
        view.expect(view.wrong)


def test_on_review(in_lesson, open_page, student, exercise):
    view = in_lesson()
    view.give(view.wrong)
    review = open_page("review", context=student)
    wrong_then_right(shown_version(review, exercise))
    review.reload()
    expect_in_view(review.get_by_text("Nothing is due"))
    expect(view.root.locator(".ck-solved")).to_have_text("Solved since")
    view.expect_answer(view.wrong.answer)


def test_in_a_set_and_on_class(open_page, student, exercise):
    page = open_set(open_page, student, exercise.id)
    view, lecturer = View(page, exercise), open_page("class")
    mistake = exercise.foreseen[view.wrong.feedback].name
    for solved, attempt in enumerate([view.wrong, view.right]):
        page.get_by_role("link", name=exercise.title).click()
        view.give(attempt)
        page.get_by_role("link", name="Hand in your set").click()
        expect(page.locator(".ck-total")).to_have_text(f"{solved} of 1 solved")
        lecturer.reload()
        drop(lecturer, {"ada.json": hand_in_as(page, "Ada")})
        ((name, _, score, out_of, _, tries, _, mistakes),) = gradebook(lecturer)
        assert (name, score, out_of, tries) == ("Ada", solved, 1, 1 + solved)
        assert mistakes and mistake in mistakes


@pytest.mark.parametrize("address", ["?present#{}-exercise", "?embed={}"], ids=["present", "embed"])
def test_by_itself_on_a_screen(in_lesson, exercise, address):
    view = in_lesson()
    view.page.goto(view.page.url + address.format(exercise.id))
    expect(view.page.locator("[data-exercise]:visible")).to_have_count(1)
    wrong_then_right(view)


def test_exported_imported_and_brought_back(in_lesson, open_page, student, new_context, exercise):
    def carry(origin, destination):
        file = export_file(open_page("progress", context=origin))
        assert import_file(open_page("progress", context=destination), file).startswith("Imported 1 exercise")
        return in_lesson(destination)

    view, elsewhere = in_lesson(), new_context()
    view.give(view.wrong)
    view = carry(student, elsewhere)
    view.expect(view.wrong)
    view.give(view.right)
    carry(elsewhere, student).expect(view.right)
    exported = export_file(open_page("progress", context=student))
    assert verdicts_in(exported, exercise) == ["incorrect", "correct"]


def cut_down_to(exercise, notebook, path):
    """Save a lesson with only its imports and this exercise, since JupyterLab draws only what is in sight."""
    notebook.cells = [
        cell
        for cell in notebook.cells
        if exercise.title in cell.metadata.get(METADATA_KEY, {})
        or (cell.cell_type == "code" and "logitlab.exercises" in cell.source)
        or cell.id == f"answer-{exercise.id}"
    ]
    path.parent.mkdir()
    nbformat.write(notebook, path)


@pytest.fixture
def in_jupyter(browser, exercise):
    """Run the notebook that ``cut_down_to`` saved in a folder named for the exercise."""
    opened = []

    def run(lab):
        opened.append((lab, page := browser.new_page(viewport=TALL)))
        lab.run_all(page, f"{exercise.id}/lesson.ipynb")
        expect((view := View(page, exercise)).button("Check")).to_be_visible(timeout=SLOW)
        return view

    yield run
    for lab, page in opened:
        lab.stop_kernels(page)
        page.close()


@pytest.fixture(scope="module")
def course_lab(tmp_path_factory):
    with running_lab(folder := tmp_path_factory.mktemp("lab") / "copies") as lab:
        yield lab, folder


@pytest.fixture(scope="module")
def plain_lab(tmp_path_factory):
    with running_plain_lab(folder := tmp_path_factory.mktemp("downloads")) as lab:
        yield lab, folder


def test_from_the_site_to_jupyterlab_and_back(
    in_lesson, in_jupyter, course_lab, open_page, student, exercise
):
    lab, copies = course_lab
    folder, progress = copies / exercise.id, open_page("progress", context=student)
    on_site = in_lesson()
    on_site.give(on_site.wrong)
    cut_down_to(exercise, nbformat.read(copies / f"{LESSON_OF[exercise]}.ipynb", 4), folder / "lesson.ipynb")
    (folder / "course-progress-2027-01-02.json").write_bytes(export_file(progress))

    view = in_jupyter(lab)
    view.expect(view.wrong)
    expect(view.root.locator(".ck-eyebrow")).to_have_text(on_site.root.locator(".ck-eyebrow").text_content())
    view.give(view.right)
    eventually(view.page, lambda: saved(folder, exercise).get("solved"))
    import_file(progress, (folder / ANSWERS).read_bytes())
    in_lesson().expect(view.right)
    assert verdicts_in(export_file(progress), exercise) == ["incorrect", "correct"]


def test_downloaded_with_my_edits(in_lesson, in_jupyter, plain_lab, exercise):
    lab, downloads = plain_lab
    on_site = in_lesson()
    on_site.give(on_site.wrong)
    on_site.page.get_by_role("button", name="Notebook").click()
    notebook = nbformat.reads(export_file(on_site.page, "With my edits").decode(), 4)
    cut_down_to(exercise, notebook, downloads / exercise.id / "lesson.ipynb")

    view = in_jupyter(lab)
    expect(view.page.get_by_text("Your answer on the site (not yet right)")).to_be_visible()
    wrong_then_right(view)
    eventually(view.page, lambda: saved(downloads / exercise.id, exercise).get("solved"))
