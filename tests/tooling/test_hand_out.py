"""What the ``lab`` command puts in a student's folder."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from support.site import ROOT
from support.small_course import write_course

from coursekit.commands.lab import hand_out
from coursekit.publish import stored
from coursekit.publish.contents import read_pages
from coursekit.publish.plain_markdown import directives


def prose_of(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.*")}


def dead_links(folder):
    outside_code = (re.sub(r"`[^`\n]+`", "", prose_of(file)) for file in folder.glob("*.ipynb"))
    linked = [link for text in outside_code for link in re.findall(r"\]\(([^():]+)\)", text)]
    assert linked
    return [link for link in linked if not (folder / unquote(link)).exists()]


@pytest.fixture
def pages(tmp_path):
    return read_pages(write_course(tmp_path / "course"))


def test_only_listed_pages_and_their_files_are_handed_out(pages, tmp_path):
    folder = tmp_path / "my work" / "notebooks"
    assert hand_out(pages, folder) == []
    notebooks = {"welcome", "first", "text", "your-table", "progress", "book-more-welcome"}
    assert {name.rpartition("/")[2] for name in contents(folder)} == {
        "handout.txt",
        *(f"{name}.ipynb" for name in notebooks),
    }
    assert not dead_links(folder)
    assert "On to [the text lesson](text.ipynb), not the cut one." in prose_of(folder / "first.ipynb")
    text = prose_of(folder / "text.ipynb")
    assert "[the first](first.ipynb) or [its other welcome](book-more-welcome.ipynb)" in text
    assert "An included remark." in text
    assert "| 2. [In text](text.ipynb) |" in prose_of(folder / "welcome.ipynb")


def test_handing_out_again_restores_what_is_missing_and_replaces_nothing(pages, tmp_path, monkeypatch):
    folder = tmp_path / "notebooks"
    hand_out(pages, folder)
    for name in ("first.ipynb", "welcome.md", "my-answers.json"):
        (folder / name).write_text("mine", encoding="utf-8")
    before = contents(folder)
    (folder / "progress.ipynb").unlink()
    monkeypatch.setattr(stored, "run_cells", lambda *_: pytest.fail("The text lesson was run again."))
    assert hand_out(pages, folder) == [folder / "first.ipynb"]
    assert contents(folder) == before


def test_a_text_lesson_that_fails_is_handed_out_unrun(tmp_path, capsys):
    (tmp_path / "_toc.yml").write_text("root: one", encoding="utf-8")
    lesson = "---\nfile_format: mystnb\n---\n# One\n\n```{code-cell}\n1 / 0\n```\n"
    (tmp_path / "one.md").write_text(lesson, encoding="utf-8")
    hand_out(read_pages(tmp_path), tmp_path / "mine")
    cell = nbformat.read(tmp_path / "mine/one.ipynb", as_version=4).cells[-1]
    assert (cell.source, cell.outputs) == ("1 / 0", [])
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_no_page_of_the_course_has_a_dead_link_or_needs_the_site_unawares(tmp_path):
    pages = read_pages(ROOT)
    hand_out(pages, tmp_path)
    texts = {file.stem: prose_of(file) for file in tmp_path.glob("*.ipynb")}
    assert texts.keys() == {page.source.stem for page in pages}
    assert not dead_links(tmp_path)
    assert {directive.name for text in texts.values() for directive in directives(text)} <= {"admonition"}
    assert not [name for name, text in texts.items() if re.search(r"(?m)^<\w+ .*data-", text)]
    for name, title in [("api", "API reference"), ("progress", "Your progress")]:
        assert texts[name].startswith(f"# {title}\n\nThis page works only on the course site.")
