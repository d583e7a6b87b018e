"""Plain ``jupyter-book build`` with the real settings, on a two-page book outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from support.site import ROOT, asset_names

TOC = "format: jb-book\nroot: book/welcome\nchapters:\n  - file: book/lesson\n"
HELPER = """
from coursekit.exercises import Number
WORD = {word!r}
exercise = Number(id="sum", title="A sum", prompt={prompt!r}, answer=2, tolerance=0.1,
                  hints=["Add."], solution="Two.")
"""


class Book:
    def __init__(self, root):
        self.root, self.site = root, root / "_build/html"
        self.helper = root / "src/helper/__init__.py"

    def write(self, *, word="fresh", prompt="$1 + 1$", title="A lesson", prose="Some words."):
        stored = [new_output("stream", text="stored output")]
        cells = [
            new_markdown_cell(f"# {title}\n\n{prose}"),
            new_code_cell("import helper\nprint(helper.WORD, 'output')", outputs=stored),
            new_code_cell("helper.exercise"),
        ]
        nbformat.write(new_notebook(cells=cells), self.root / "book/lesson.ipynb")
        self.helper.write_text(HELPER.format(word=word, prompt=prompt))

    def build(self):
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "."]
        paths = [str(self.root / "src"), *sys.path]
        options = {"cwd": self.root, "env": os.environ | {"PYTHONPATH": os.pathsep.join(paths)}}
        return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)

    def built(self):
        result = self.build()
        assert result.returncode == 0 and "WARNING" not in result.stderr, result.stderr
        return result.stdout

    def page(self, name="lesson"):
        return (self.site / f"book/{name}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = tmp_path_factory.mktemp("a book")
    (root / "book").mkdir()
    (root / "src/helper").mkdir(parents=True)
    shutil.copyfile(ROOT / "book/logo.svg", root / "book/logo.svg")
    config = (ROOT / "_config.yml").read_text(encoding="utf-8")
    (root / "_config.yml").write_text(config.replace("[logitlab]", "[helper]"), encoding="utf-8")
    (root / "_toc.yml").write_text(TOC)
    (root / "book/welcome.md").write_text("# Welcome\n")
    (root / "book/Untitled.ipynb").write_text("not in the contents, and not even JSON")
    return Book(root)


def test_pages_follow_their_sources_and_only_code_is_run_again(book):
    book.write()
    notebook = (book.root / "book/lesson.ipynb").read_bytes()
    book.built()
    assert "fresh output" in book.page() and "stored output" not in book.page()
    assert (book.root / "book/lesson.ipynb").read_bytes() == notebook
    course = (book.site / "_static/coursekit" / asset_names(book.page())["data/course.js"]).read_text("utf-8")
    exercise = {"id": "sum", "title": "A sum", "kind": "number"}
    (lesson,) = json.loads(course.removeprefix("window.coursekitCourse = ").rstrip(";\n"))
    assert (lesson["title"], lesson["url"]) == ("A lesson", "book/lesson.html")
    assert lesson["exercises"] == [
        exercise | {"optional": False, "anchor": "a-lesson", "heading": "A lesson"}
    ]

    book.helper.write_text(book.helper.read_text().replace("fresh", "fresher"))
    assert "Running book/lesson" in book.built()
    assert "fresher output" in book.page()

    book.write(word="fresher", title="A new title", prose="Other words.")
    assert "Running book/lesson" not in book.built()
    assert "Other words." in book.page() and "fresher output" in book.page()
    assert "A new title" in book.page("welcome")


def test_a_page_that_was_not_edited_is_given_the_new_names(book):
    book.write()
    book.built()
    before = asset_names(book.page("welcome"))
    book.write(prose="A character that the fonts lacked: $\\aleph$.")
    book.built()
    after = asset_names(book.page("welcome"))
    assert {name for name in after if after[name] != before[name]} == {"katex.css"}
    assert f'/{after["katex.css"]}"' in book.page("welcome")
    assert not (book.site / "_static/coursekit" / before["katex.css"]).exists()


@pytest.mark.parametrize("place", ["prose", "prompt"])
def test_bad_tex_fails_the_build_every_time(book, place):
    book.write(**{place: r"$\sigam(a)$"})
    for _ in range(2):
        result = book.build()
        assert result.returncode and r"Undefined control sequence: \sigam" in result.stderr


def test_two_notebooks_of_one_name_are_refused(book):
    book.write()
    shutil.copyfile(book.root / "book/lesson.ipynb", book.root / "lesson.ipynb")
    (book.root / "_toc.yml").write_text(TOC + "  - file: lesson\n")
    result = book.build()
    (book.root / "_toc.yml").write_text(TOC)
    assert result.returncode and "would be one download" in result.stderr


def test_a_failing_notebook_fails_the_build(book):
    book.write()
    book.helper.write_text("raise LookupError('broken helper')")
    result = book.build()
    assert result.returncode and "LookupError: broken helper" in result.stderr
