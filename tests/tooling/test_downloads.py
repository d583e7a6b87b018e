"""What the built site offers in downloads/."""

import os
import re
import shutil
import sys
from urllib.parse import unquote, urljoin
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_notebook
from support.course_exercises import exercises_of
from support.installs import fetch, new_environment, run
from support.shown import cells_of
from support.site import LESSONS, ROOT

from coursekit.display import WIDGET_MIME
from coursekit.notebook.answers import ANSWERS
from coursekit.publish.downloads import write_downloads
from coursekit.publish.public import public_files


def read(path):
    return nbformat.read(path, as_version=4)


def sources(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def download(page_url, ending, folder):
    """Follow the page's one link to such a file, and save it as a browser does."""
    links = BeautifulSoup(fetch(page_url), "html.parser").select(f'a[href*="downloads/"][href$="{ending}"]')
    (address,) = {urljoin(page_url, link["href"]) for link in links}
    path = folder / unquote(address.rpartition("/")[2])
    path.write_bytes(fetch(address))
    return path


def follow_first_cell(notebook, environment):
    arguments = re.search(r"(?m)^%pip (.+)", read(notebook).cells[0].source)[1].split()
    run(
        environment.program("python"), "-m", "pip", *arguments, cwd=notebook.parent, env=environment.variables
    )


@pytest.fixture(scope="module")
def unzipped(site_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads") / "empty folder"
    with ZipFile(download(f"{site_url}book/{LESSONS[0]}.html", ".zip", folder.parent)) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def plain_jupyter(site_url, unzipped):
    """A way to run notebooks, and what a reader installs by the links of a lesson and its first cell."""
    folder, page = unzipped.with_name("by links"), f"{site_url}book/{LESSONS[0]}.html"
    folder.mkdir()
    lesson, wheel = download(page, ".ipynb", folder), download(page, ".whl", folder)
    environment = new_environment(unzipped.with_name("plain jupyter"))
    # uv fetches the wheel's dependencies, at the tested versions and much sooner than pip would.
    environment.install("pip", "ipykernel", "nbclient", wheel)
    run(environment.program("python"), "-m", "pip", "uninstall", "-y", "logitlab", env=environment.variables)
    follow_first_cell(lesson, environment)
    yield environment
    shutil.rmtree(environment.folder, ignore_errors=True)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_links_to_its_notebook_and_the_wheel_that_it_names(site_url, unzipped, tmp_path, lesson):
    notebook, wheel = (download(f"{site_url}book/{lesson}.html", end, tmp_path) for end in (".ipynb", ".whl"))
    assert notebook.stem == lesson
    assert f"%pip install ./{wheel.name}\n" in read(notebook).cells[0].source
    for file in (notebook, wheel):
        assert (unzipped / file.name).read_bytes() == file.read_bytes()


def test_a_rebuilt_wheel_replaces_the_installed_one_and_only_a_change_renames_it(tmp_path):
    course = tmp_path / "course"
    unwanted = shutil.ignore_patterns("node_modules", "__pycache__")
    for name in ("src", "data"):
        shutil.copytree(ROOT / name, course / name, ignore=unwanted)
    for name in ("pyproject.toml", "hatch_build.py", "_config.yml", ".gitignore"):
        shutil.copy(ROOT / name, course)
    (course / "book").mkdir()
    (course / "_toc.yml").write_text("root: book/one", encoding="utf-8")
    cell = nbformat.v4.new_code_cell("import logitlab.edition", execution_count=1)
    nbformat.write(new_notebook(cells=[cell]), course / "book/one.ipynb")
    student = new_environment(tmp_path / "student")
    student.install("pip")
    student.variables["PIP_NO_DEPS"] = "1"

    def publish(edition, site):
        (course / "src/logitlab/edition.py").write_text(edition, encoding="utf-8")
        code = "from pathlib import Path\nfrom coursekit.publish.downloads import write_downloads\n"
        code += "from coursekit.publish.public import public_files\n"
        code += f"write_downloads(Path.cwd(), Path({str(tmp_path / site)!r}), public_files(Path.cwd()))"
        run(sys.executable, "-c", code, cwd=course, env={**os.environ, "PYTHONPATH": str(course / "src")})
        return tmp_path / site / "downloads"

    def installed():
        return next(student.folder.rglob("logitlab/edition.py")).read_text(encoding="utf-8")

    first, again, second = publish("first", "a"), publish("first", "b"), publish("second", "c")
    assert (
        len(
            {
                frozenset((file.name, file.read_bytes()) for file in folder.iterdir())
                for folder in (first, again)
            }
        )
        == 1
    )
    (lasting,) = [wheel for wheel in first.glob("*.whl") if "+" not in wheel.name]
    student.install("--no-deps", lasting)
    assert installed() == "first"
    for folder, edition in [(second, "second"), (first, "first")]:
        follow_first_cell(folder / "one.ipynb", student)
        assert installed() == edition


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_download_is_the_lesson_in_plain_markdown(unzipped, lesson):
    download, original = read(unzipped / f"{lesson}.ipynb"), new_notebook(cells=cells_of(lesson))
    nbformat.validate(download)
    assert sources(download, "code") == sources(original, "code")
    prose = "\n\n".join(sources(download, "markdown"))
    assert not re.findall(r"^\s*(?::::|```\{|:(?:label|class):|\(\S+\)=).*|\{[\w:]+\}`", prose, re.MULTILINE)
    assert prose.count("$") == "".join(sources(original, "markdown")).count("$")
    linked = re.findall(r"\]\(([\w./#-]+\.(?:ipynb|md|html)[^)]*)\)", prose)
    assert all((unzipped / name).exists() for name in linked)


def test_theorems_have_the_numbers_that_the_site_gives_them(site, unzipped):
    on_site, downloaded = [], []
    for lesson in LESSONS:
        page = (site / "book" / f"{lesson}.html").read_text(encoding="utf-8")
        on_site += re.findall(r'class="caption-number">(\w+ [\d.]+)', page)
        prose = "".join(sources(read(unzipped / f"{lesson}.ipynb"), "markdown"))
        downloaded += re.findall(r"> \*\*(\w+ [\d.]+)", prose)
    assert downloaded == on_site != []


@pytest.mark.parametrize("lesson", LESSONS)
def test_exercises_have_the_numbers_that_the_site_gives_them(site, unzipped, lesson):
    page = BeautifulSoup((site / "book" / f"{lesson}.html").read_bytes(), "html.parser")
    on_site = [
        (root.select_one(".ck-exercise-title").text, root.select_one(".ck-eyebrow").text)
        for root in page.select("[data-exercise]")
    ]
    cells = read(unzipped / f"{lesson}.ipynb").cells
    noted = [pair for cell in cells for pair in cell.metadata.get("exercises", {}).items()]
    assert [(title, f"Exercise {number}") for title, number in noted] == on_site
    shown = "".join(
        out.get("data", {}).get("text/markdown", "") for c in cells for out in c.get("outputs", [])
    )
    assert re.findall(r"\*\*(Exercise [\d.]+): ", shown) == [eyebrow for _, eyebrow in on_site]


@pytest.mark.parametrize("lesson", LESSONS)
def test_solutions_are_folded(unzipped, lesson):
    cells = read(unzipped / f"{lesson}.ipynb").cells
    exercises = [cell for cell in cells if "Exercise (" in str(cell.get("outputs"))]
    assert len(exercises) == sum("Exercise (" in str(cell.get("outputs")) for cell in cells_of(lesson))
    for cell in exercises:
        assert "<details><summary>Solution</summary>" in cell.outputs[-1].data["text/markdown"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_download_runs_from_an_empty_folder_with_the_plain_install(unzipped, plain_jupyter, lesson):
    command = [plain_jupyter.program("jupyter-execute"), f"{lesson}.ipynb", "--output", f"ran-{lesson}"]
    run(*command, cwd=unzipped, env=plain_jupyter.variables)
    outputs = [
        output for cell in read(unzipped / f"ran-{lesson}.ipynb").cells for output in cell.get("outputs", [])
    ]
    assert sum(WIDGET_MIME in output.get("data", {}) for output in outputs) >= len(exercises_of(lesson))
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert not (unzipped / ANSWERS).exists()


def test_downloads_are_written_again_only_after_a_change(tmp_path):
    (tmp_path / "_toc.yml").write_text("root: one", encoding="utf-8")
    shutil.copy(ROOT / "_config.yml", tmp_path)
    download = tmp_path / "site/downloads/one.ipynb"

    def publish(text):
        cell = nbformat.v4.new_markdown_cell(text, id="text")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "one.ipynb")
        write_downloads(tmp_path, tmp_path / "site", public_files(tmp_path))
        return download.stat().st_mtime_ns

    assert publish("# σ") == publish("# σ")
    publish("# Φ")
    assert sources(read(download), "markdown") == ["# Φ"]
