"""What an author expects of any Jupyter Book, in a small book built with the course's settings."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import nbformat
import pytest
import yaml
from playwright.sync_api import expect
from pypdf import PdfReader
from support.exercise_view import View, first_of
from support.lab import cell_showing
from support.progress import export_file
from support.site import ROOT, serve

from coursekit.commands.browser import find_browser
from coursekit.commands.build import build_site
from coursekit.publish.contents import read_pages
from coursekit.publish.pdf import write_pdf

CHOICE = first_of("choice")
TOC = """
format: jb-book
root: book/welcome
parts:
  - caption: Lessons
    numbered: true
    chapters:
      - file: book/panels.md
        sections:
          - file: book/text
      - url: https://example.org/a?b&c
        title: Elsewhere
      - glob: book/more/*
"""
PANELS = """# Panels

:::{margin} By the way
A note on $x^2$.
:::

The main text.

::::{tab-set}
:::{tab-item} Python
First tab.
:::
:::{tab-item} R
Second tab.
:::
::::

::::{grid} 1 2 2 2
:gutter: 3

:::{grid-item-card} Left
One card.
:::
:::{grid-item-card} Right
Another card.
:::
::::
"""
TEXT_NOTEBOOK = """---
jupytext:
  text_representation: {format_name: myst}
kernelspec: {name: python3}
---
# In text

```{code-cell}
print("The product is", 6 * 7)
```

```{code-cell}
:tags: [remove-input]
from coursekit import Axis, Curve, Panel, Scene, Slider, live_figure

@live_figure("slope", caption="Tilt it.", alt="A line.", slope=Slider("Slope", [1, 2], 1))
def line(slope):
    panel = Panel(Curve([0, 1], [0, slope]), x=Axis("x", 0, 1), y=Axis("y", 0, 2))
    return Scene(panel, readout=f"It rises by {slope:g}.")

line
```

```{code-cell}
{choice}
```
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    (root / "book/more").mkdir(parents=True)
    shutil.copyfile(ROOT / "book/logo.svg", root / "book/logo.svg")
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes()) | {
        "author": "A <b>&</b> B",
        "copyright": 2027,
    }
    files = {
        "_config.yml": yaml.safe_dump(config),
        "_toc.yml": TOC,
        "book/welcome.md": "# Welcome\n",
        "book/panels.md": PANELS,
        "book/text.md": TEXT_NOTEBOOK.replace("{choice}", cell_showing(CHOICE)),
        "book/more/last.md": "# Found by a glob\n",
    }
    for name, text in files.items():
        (root / name).write_text(text, encoding="utf-8")
    build_site(root)
    return root


@pytest.fixture
def visit(book, new_context):
    def visit_(name, **options):
        page = new_context(**options).new_page()
        page.goto((book / f"_build/html/book/{name}.html").as_uri())
        return page

    return visit_


def test_sections_links_and_globs_reach_the_sidebar(book, visit):
    page = visit("welcome")
    titles = [" ".join(text.split()) for text in page.locator("#contents a").all_inner_texts()]
    assert titles == ["Welcome", "1 Panels", "1.1 In text", "Elsewhere", "2 Found by a glob"]
    expect(page.get_by_role("link", name="Elsewhere")).to_have_attribute("href", "https://example.org/a?b&c")
    assert [page.number for page in read_pages(book)] == [0, 1, 1, 2]


def test_author_and_copyright_are_shown_as_text(visit):
    expect(visit("welcome").locator("footer")).to_have_text("By A <b>&</b> B © 2027")


@pytest.mark.parametrize("width", [375, 1440])
def test_tabs_grids_and_margin_notes(visit, width):
    page = visit("panels", viewport={"width": width, "height": 800})
    expect(page.get_by_text("Second tab.")).to_be_hidden()
    page.get_by_text("R", exact=True).click()
    expect(page.get_by_text("Second tab.")).to_be_visible()
    left, right, note, text = (
        page.get_by_text(words).bounding_box()
        for words in ("One card", "Another card", "A note on", "The main")
    )
    assert (left["y"] == right["y"]) == (note["x"] > text["x"] + text["width"]) == (width == 1440)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_page_without_them_loads_nothing_for_them(visit):
    extras = "[href*='sphinx-design'], [src*='design-tabs'], link[href*='panels']"
    assert [visit(name).locator(extras).count() for name in ("panels", "text")] == [3, 0]


def test_a_text_notebook_is_a_lesson(book, visit):
    page = visit("text")
    expect(page.locator(".output.stream")).to_have_text("The product is 42")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".ck-readout")).to_have_text("It rises by 2.")
    View(page, CHOICE).give(View(page, CHOICE).right)
    with ZipFile(book / "_build/html/downloads/notebooks.zip") as archive:
        assert b"6 * 7" in archive.read("text.ipynb")


def test_a_text_notebook_downloads_with_my_edits_and_answers(book, new_context):
    with serve(book / "_build/html") as site:
        page = new_context().new_page()
        page.goto(f"{site}book/text.html")
        View(page, CHOICE).enter("1")
        for cell, code in [(0, "print('Mine')"), (-1, "last = 2")]:
            page.locator("[data-cell] .cell_input").nth(cell).click()
            expect(page.locator("[data-cell]").nth(cell).locator(".cm-content")).to_be_focused()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(code)
        page.get_by_role("button", name="Notebook").click()
        notebook = nbformat.reads(export_file(page, "With my edits").decode(), as_version=4)
    nbformat.validate(notebook)
    sources = [cell.source for cell in notebook.cells]
    assert (sources[2], sources[-3], sources[-1]) == ("print('Mine')", cell_showing(CHOICE), "last = 2")
    assert sources[-2].startswith("**Your answer on the site**") and sources[-2].endswith("Option 2")


def test_the_pdf_has_all_of_it(book):
    # In a thread of its own, since Playwright is already running in this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(write_pdf, book, book / "_build/html", book / "book.pdf", find_browser()).result()
    text = "".join("".join(page.extract_text().split()) for page in PdfReader(book / "book.pdf").pages)
    for words in ("2027", "Secondtab", "Anothercard", "Anoteon", "productis42", "Solution1.1", "byaglob"):
        assert words in text
