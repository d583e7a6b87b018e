"""Where answers typed in JupyterLab are kept. Each test has a folder and a browser profile of its own."""

import json
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import BrowserContext, expect
from support.course_exercises import exercises_of
from support.exercise_view import LESSON, View, first_of
from support.in_view import expect_in_view
from support.lab import (
    SLOW,
    Lab,
    cell_showing,
    choose,
    eventually,
    restart_kernel,
    running_lab,
    saved,
    write_notebook,
)

from coursekit.notebook.answers import ANSWERS

NUMBER = next(one for one in exercises_of(LESSON) if one.kind == "number" and one.variants())
FORMULA = first_of("formula")
SCREEN = {"width": 1100, "height": 1400}


def record(answer, **more):
    return {
        "answer": answer,
        "verdict": None,
        "solved": False,
        "updated": 1767225600000,
        "others": [],
        **more,
    }


def write_export(path, records):
    exercises = {exercise.id: one for exercise, one in records.items()}
    path.write_text(json.dumps({"format": "coursekit-progress", "version": 2, "exercises": exercises}))


@dataclass
class Student:
    lab: Lab
    root: Path
    context: BrowserContext

    def new_folder(self):
        folder = self.root / uuid4().hex
        folder.mkdir()
        return folder

    def open(self, folder, first_cell="pass"):
        """Run a new notebook in the folder, in a new tab."""
        notebook = folder / f"{uuid4().hex}.ipynb"
        write_notebook(notebook, [first_cell, cell_showing(NUMBER), cell_showing(FORMULA)])
        page = self.context.new_page()
        self.lab.run_all(page, notebook.relative_to(self.root).as_posix())
        expect(page.locator("[data-exercise]")).to_have_count(2, timeout=SLOW)
        return page


def enter_and_save(page, folder, exercise, answer):
    View(page, exercise).enter(answer)
    eventually(page, lambda: saved(folder, exercise).get("answer") == answer)


def come_back_to(page):
    """Move the pointer from the list of files to an exercise."""
    page.locator(".jp-DirListing").hover()
    View(page, NUMBER).root.hover()


def notice_of(page):
    return View(page, NUMBER).root.locator(".ck-unsaved")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("lab") / "my notebooks"
    with running_lab(root) as lab:
        yield lab, root


@pytest.fixture
def student(browser, server):
    with browser.new_context(viewport=SCREEN) as context:
        yield Student(*server, context)
        server[0].stop_kernels(context)


@pytest.fixture
def folder(student):
    return student.new_folder()


def test_exports_beside_the_notebooks_are_merged_once(student, folder):
    first = folder / "course-progress-2027-01-02.json"
    write_export(first, {NUMBER: record("0.11", solved=True)})
    as_exported = first.read_bytes()
    page = student.open(folder)
    View(page, NUMBER).expect_answer("0.11")
    enter_and_save(page, folder, FORMULA, "p")

    write_export(folder / "course-progress-2027-01-02 (1).json", {FORMULA: record("2p")})
    come_back_to(page)
    eventually(page, lambda: saved(folder, FORMULA)["others"] == ["2p"])
    View(page, FORMULA).expect_answer("p")

    enter_and_save(page, folder, NUMBER, "")
    page.close()
    page = student.open(folder)
    View(page, FORMULA).expect_answer("p")
    View(page, NUMBER).expect_answer("")
    assert saved(folder, NUMBER)["solved"]
    assert first.read_bytes() == as_exported


def test_a_damaged_export_is_named_and_answers_are_still_saved(student, folder):
    (folder / "course-progress-2027-01-02.json").write_text('{"format": "coursekit-pro')
    page = student.open(folder)
    enter_and_save(page, folder, NUMBER, "0.5")
    expect(notice_of(page)).to_contain_text("course-progress-2027-01-02.json has not been merged")
    expect_in_view(notice_of(page))


def test_an_export_put_in_place_of_the_file_loses_neither_side(student, folder):
    page = student.open(folder)
    enter_and_save(page, folder, NUMBER, "0.5")
    page.evaluate("localStorage.clear()")
    page.close()
    write_export(folder / ANSWERS, {NUMBER: record("0.11"), FORMULA: record("2p")})
    page = student.open(folder)
    View(page, FORMULA).expect_answer("2p")
    View(page, NUMBER).expect_answer("0.5")
    eventually(page, lambda: saved(folder, NUMBER)["others"] == ["0.11"])

    # And again with the notebook open.
    write_export(folder / ANSWERS, {FORMULA: record("3p", updated=1767225600001)})
    come_back_to(page)
    View(page, FORMULA).expect_answer("3p")
    eventually(page, lambda: saved(folder, NUMBER).get("answer") == "0.5")
    assert saved(folder, FORMULA)["others"] == ["2p"]


def test_answers_that_earlier_releases_left_in_the_browser_go_to_one_folder(student, folder):
    old = {
        f"coursekit:progress:1:{NUMBER.id}": record("0.123"),
        f"coursekit:progress:2::{FORMULA.id}": record("p"),
        "coursekit:carried:/elsewhere/my-answers.json": {FORMULA.id: record("p")["updated"]},
    }
    for key, value in old.items():
        student.context.add_init_script(f"localStorage[{key!r}] ??= {json.dumps(value)!r}")
    page = student.open(folder)
    View(page, NUMBER).expect_answer("0.123")
    eventually(page, lambda: saved(folder, NUMBER) == record("0.123"))
    assert not saved(folder, FORMULA)

    other = student.new_folder()
    enter_and_save(student.open(other), other, FORMULA, "2p")
    assert not saved(other, NUMBER)


def test_an_answer_typed_with_no_kernel_says_so_and_reaches_only_its_own_folder(student, folder):
    page = student.open(folder)
    restart_kernel(page)
    page.set_viewport_size({"width": 1100, "height": 500})
    View(page, NUMBER).field.evaluate("field => field.scrollIntoView({block: 'end'})")
    View(page, NUMBER).enter("0.7")
    expect(notice_of(page)).to_contain_text("not being saved")
    expect_in_view(notice_of(page))
    page.close()

    other = student.new_folder()
    enter_and_save(student.open(other), other, FORMULA, "p")
    assert not saved(other, NUMBER)
    page = student.open(folder)
    View(page, NUMBER).expect_answer("0.7")
    eventually(page, lambda: saved(folder, NUMBER).get("answer") == "0.7")


def test_an_answer_that_the_kernel_is_too_busy_to_save_says_so_until_it_is_saved(student, folder):
    # A kernel may answer widgets while a cell runs, so it is the saving that is held up.
    gate = folder / "gate"
    page = student.open(
        folder,
        "import os, time\nfrom coursekit.notebook import answers\nreplace = answers.replace\n"
        "def slowly(*arguments):\n"
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.1)\n"
        "    return replace(*arguments)\n"
        "answers.replace = slowly",
    )
    View(page, NUMBER).button("Another like this").click()
    expect(View(page, NUMBER).root).to_have_attribute("data-practice", "")
    View(page, NUMBER).check("123")
    expect(notice_of(page)).to_contain_text("The kernel is not answering")
    expect_in_view(notice_of(page))
    gate.touch()
    expect(notice_of(page)).to_be_empty()
    eventually(page, lambda: saved(folder, NUMBER).get("tries"))


def test_with_no_room_in_the_browser_either_it_says_to_leave_the_page_open(student, folder):
    page = student.open(folder)
    choose(page, "Kernel", "kernelmenu:shutdown")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    View(page, NUMBER).enter("0.7")
    expect(notice_of(page)).to_contain_text("leave this page open")


def test_another_browser_with_another_kernel_shares_the_file(browser, student, folder):
    page = student.open(folder)
    View(page, NUMBER).give(View(page, NUMBER).right)
    with browser.new_context(viewport=SCREEN) as context:
        other = Student(student.lab, student.root, context).open(folder, "import os\nos.chdir('..')")
        expect(View(other, NUMBER).root).to_have_attribute("data-state", "correct")
        for length in range(1, 9):
            View(page, NUMBER).enter("1" * length)
            View(other, FORMULA).enter("p" * length)
        eventually(page, lambda: saved(folder, NUMBER)["answer"] == "1" * 8)
        eventually(page, lambda: saved(folder, FORMULA).get("answer") == "p" * 8)
        enter_and_save(page, folder, NUMBER, "0.25")
        # This page has not heard of that answer.
        enter_and_save(other, folder, NUMBER, "0.75")
    assert "0.25" in saved(folder, NUMBER)["others"]
    assert saved(folder, NUMBER)["solved"]
    assert saved(folder, FORMULA)["others"] == []


def test_the_site_and_the_notebooks_read_each_others_files(student, folder, open_page):
    lesson = open_page(LESSON)
    View(lesson, FORMULA).enter("2p")
    progress = open_page("progress", context=lesson.context)
    with progress.expect_download() as export:
        progress.get_by_role("button", name="Export").click()
    export.value.save_as(folder / export.value.suggested_filename)

    page = student.open(folder)
    View(page, FORMULA).expect_answer("2p")
    enter_and_save(page, folder, NUMBER, "0.375")
    progress.locator("input[type=file]").set_input_files(folder / ANSWERS)
    View(lesson, NUMBER).expect_answer("0.375")


def test_a_damaged_file_is_left_alone_until_it_is_moved(student, folder):
    page = student.open(folder)
    enter_and_save(page, folder, FORMULA, "p")
    for damage in [b"", b'{"format": "coursekit-progress", "version": 2, "exer', b"\xff\xfe{", b"[]"]:
        (folder / ANSWERS).write_bytes(damage)
        View(page, NUMBER).enter("0.9")
        expect(notice_of(page)).to_contain_text("has been left as it is")
        expect_in_view(notice_of(page))
        assert (folder / ANSWERS).read_bytes() == damage
        (folder / ANSWERS).unlink()
        enter_and_save(page, folder, NUMBER, f"0.{len(damage)}")
        expect(notice_of(page)).to_be_empty()
        assert saved(folder, FORMULA)["answer"] == "p"


def test_a_folder_that_cannot_be_written_says_so(student, folder):
    page = student.open(folder)
    # Permissions would not stop root, so the folder is taken away instead.
    moved = folder.rename(folder.with_name(f"{folder.name}-moved"))
    View(page, NUMBER).enter("0.8")
    expect(notice_of(page)).to_contain_text(f"not being saved in {folder.resolve() / ANSWERS}")
    expect_in_view(notice_of(page))
    moved.rename(folder)
    View(page, FORMULA).enter("p")
    eventually(page, lambda: saved(folder, NUMBER).get("answer") == "0.8")
