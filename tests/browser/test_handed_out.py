"""A lecturer's course as it reaches JupyterLab: by ``lab``, as downloads, and opened for editing."""

import nbformat
import pytest
from playwright.sync_api import expect
from support.exercise_view import View
from support.lab import SLOW, TALL, choose, command_for, eventually, running_lab, running_plain_lab
from support.small_course import FORMULA, NUMBER, PICTURES, write_course

from coursekit.publish.contents import read_pages
from coursekit.publish.notebooks import plain_notebooks


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module", params=["lab copies", "downloads", "downloads with jupyterlab-myst"])
def lab(request, course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handed-out") / "notebooks"
    folder.mkdir()
    if "downloads" in request.param:
        for name, text in plain_notebooks(read_pages(course), "logitlab-1-py3-none-any.whl").items():
            (folder / name).write_text(text, encoding="utf-8")
    plain = request.param == "downloads"
    with running_plain_lab(folder) if plain else running_lab(folder, command_for(course)) as started:
        yield started


@pytest.fixture
def page(browser):
    with browser.new_page(viewport=TALL) as opened:
        yield opened


def test_a_text_lesson_shows_its_pictures_and_numbers_before_and_after_running(lab, page):
    lab.open(page, "text.ipynb")
    for alt in PICTURES:
        picture = page.get_by_role("img", name=alt, exact=True)
        expect(picture).to_be_visible()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    outputs = page.locator(".jp-OutputArea")
    expect(outputs).to_contain_text([f"Exercise 2.1: {NUMBER.title}", f"Exercise 2.2: {FORMULA.title}"])
    solution = outputs.last.locator("details", has_text="Solution")
    solution.locator("summary").click()
    expect(solution.locator("mjx-container").first).to_be_visible()
    assert "$" not in outputs.last.text_content()

    lab.run_all(page, "text.ipynb")
    expect(page.locator(".ck-eyebrow")).to_have_text(["Exercise 2.1", "Exercise 2.2"], timeout=SLOW)
    View(page, NUMBER).give(View(page, NUMBER).right)


def test_theorems_and_folds_are_typeset_and_links_lead_somewhere(lab, page):
    lab.open(page, "first.ipynb")
    cell = page.locator(".jp-MarkdownCell", has_text="Theorem 1.1")
    page.locator("summary", has_text="Why?").click()
    mathematics = cell.locator("mjx-container, .katex").locator("visible=true")
    expect(mathematics).to_have_count(3)
    assert mathematics.nth(1).inner_text().count(">") <= 2  # its own sign, and no quotation mark
    page.get_by_role("link", name="your table").click()
    expect(page.get_by_role("heading", name="Your table")).to_be_visible()
    expect(page.get_by_text("Unknown Directive")).to_have_count(0)


def test_a_lesson_that_is_only_opened_for_editing_stays_as_it_was(page, tmp_path):
    book = write_course(tmp_path / "course") / "book"
    before = {file: file.read_bytes() for file in book.rglob("*.*")}
    lesson = book / "first.ipynb"
    with running_lab(book, command_for(book.parent)) as lab:
        lab.open(page, lesson.name)
        # The kernel's description has arrived, and autosave would now do as this does.
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(1)
        choose(page, "File", "docmanager:save")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        now = {file: file.read_bytes() for file in book.rglob("*.*") if "checkpoint" not in str(file)}
        assert now == before

        page.locator(".jp-CodeCell .cm-content").fill("x = 2")
        choose(page, "File", "docmanager:save")
        eventually(page, lambda: lesson.read_bytes() != before[lesson])
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    assert nbformat.read(lesson, as_version=4).cells[-1].source == "x = 2"
