"""A lecturer's checkout holds private files and files of their own. Only the latter reach the site."""

import base64
import gzip
import io
import os
import re
import subprocess
import sys
from zipfile import ZipFile, is_zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from support.cell_view import Cell
from support.installs import copy_checkout, run
from support.site import ROOT, serve

from coursekit.bundle import node

PRIVATE = {
    "book/exam-solutions.md": "# Solutions\n\nTOPSECRET7",
    "book/mine.solutions.md": "# Solutions\n\nTOPSECRET7",
    "book/drafts/notes.txt": "TOPSECRET7",
    "book/sketch-with-answers.svg": "<svg>TOPSECRET7</svg>",
    "data/class-marks.csv": "name,mark\nTOPSECRET7,1",
    "data/results.csv": "TOPSECRET7: the table page offers a download of this name",
    "_static/unused.txt": "TOPSECRET7",
    "src/coursekit/.env": "TOPSECRET7",
    "src/coursekit/web/notes.txt": "TOPSECRET7",
    "src/coursekit/web/theme/prose.css~": "TOPSECRET7",
    "src/marking.py": "SCHEME = 'TOPSECRET7'",
    "src/logitlab/marks.csv": "TOPSECRET7",
    "src/logitlab/marking.py": "SCHEME = 'TOPSECRET7'",
    "src/logitlab/exercises/exam.py": "ANSWER = 'TOPSECRET7'",
}
PROSE = """# Mine

I keep marks in `class-marks.csv`, and [solutions](exam-solutions.md) apart.
<!-- ![old](sketch-with-answers.svg) -->

![A sketch](<my schéma.png>)

![A pasted one](attachment:pasted.png)

<img src="pictures/tagged one.png" alt="One in HTML">

<a href="../_static/handout.txt">A handout</a>

:::{figure} pictures/captioned one.png
:alt: One with a caption
The caption.
:::
"""
PICTURES = ["my schéma.png", "pictures/tagged one.png", "pictures/captioned one.png"]
TRIAL = "dose,site,cured\n" + "".join(f"{n % 7},{'ab'[n % 2]},{int(n % 5 < n % 7)}\n" for n in range(40))
QUESTION = "title='Sum', prompt='1 + 1?', tolerance=0, hints=['Add.'], solution='2.'"
NEEDY = """from coursekit.exercises import Code
from logitlab import datasets

NAME = "lazy.csv"

def twice(x):
    return 2 * x

double = Code(
    id="needy", title="Double", prompt="![A sketch](sketch.png)", hints=["Add."], solution="So.",
    starter="def double(x): ...", answer=twice, cases=lambda: [[float(datasets.path(NAME).read_text())]],
)
"""
UNZSTD = "process.stdout.write(require('zlib').zstdDecompressSync(require('fs').readFileSync(0)))"


def png(width):
    Image.new("RGB", (width, 9), "teal").save(content := io.BytesIO(), "png")
    return content.getvalue()


def unpacked(name, content):
    """A file and all that is inside it, to any depth."""
    yield name, content
    if content.startswith(b"\x1f\x8b"):
        yield from unpacked(name, gzip.decompress(content))
    elif content.startswith(b"\x28\xb5\x2f\xfd"):
        plain = subprocess.run([node(), "-e", UNZSTD], input=content, capture_output=True, check=True).stdout
        yield from unpacked(name, plain)
    elif content.startswith(b"PK") and is_zipfile(io.BytesIO(content)):
        with ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}!{member}", archive.read(member))


class Checkout:
    def __init__(self, root):
        self.root, self.site = root, root / "_build/html"
        self.environment = os.environ | {"PYTHONPATH": str(root / "src")}

    def write(self, name, content):
        (file := self.root / name).parent.mkdir(exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def lesson(self, name, prose, *code, **fields):
        cells = [new_markdown_cell(prose, **fields), *map(new_code_cell, code)]
        self.write(f"book/{name}.ipynb", nbformat.writes(new_notebook(cells=cells)))

    def build(self, *pages):
        chapters = "".join(f"  - file: book/{page}\n" for page in pages)
        self.write("_toc.yml", f"format: jb-book\nroot: book/welcome\nchapters:\n{chapters}")
        command = [sys.executable, "-m", "logitlab.cli", "build"]
        built = subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, text=True)
        return built.returncode, built.stdout + built.stderr

    def everything_published(self):
        files = [file for file in self.site.rglob("*") if file.is_file()]
        return [
            found for file in files for found in unpacked(str(file.relative_to(self.site)), file.read_bytes())
        ]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Built once with an exam listed, and again after the exam has been cut."""
    copy_checkout(root := tmp_path_factory.mktemp("checkout"))
    checkout = Checkout(root)
    for name, content in (PRIVATE | {"data/trial.csv": TRIAL, "data/exam.csv": "TOPSECRET7"}).items():
        checkout.write(name, content)
    checkout.write("_static/handout.txt", "A handout")
    checkout.write("book/exam.txt", "TOPSECRET7")
    for width, name in enumerate(PICTURES, start=10):
        checkout.write(f"book/{name}", png(width))
    listings = re.findall(
        r"```python\n(.*?)```", (ROOT / "book/instructors.md").read_text("utf-8"), re.DOTALL
    )
    (documented,) = [listing for listing in listings if "datasets.path" in listing]
    pasted = {"pasted.png": {"image/png": base64.b64encode(png(20)).decode()}}
    checkout.lesson("mine", PROSE, documented, attachments=pasted)
    checkout.lesson(
        "exam",
        "# Exam\n\nTOPSECRET7 ![a](sketch-with-answers.svg) [notes](drafts/notes.txt) "
        "<a href='exam.txt'>a</a>",
        "from logitlab import datasets\nfrom logitlab.exercises import exam",
        "datasets.path('exam.csv').read_text()",
    )
    status, said = checkout.build("mine", "exam")
    assert status == 0, said
    checkout.while_listed = checkout.everything_published()
    status, said = checkout.build("mine")
    assert status == 0, said
    checkout.once_cut = checkout.everything_published()
    return checkout


def with_secrets(files):
    return [name for name, content in files if b"topsecret7" in content.lower()]


def test_a_listed_lesson_takes_its_files_into_every_archive(checkout):
    found = "\n".join(with_secrets(checkout.while_listed))
    for place in (r"\.whl", r"notebooks\.zip!.*\.whl", r"course-\w+\.bin"):
        assert re.search(rf"{place}!logitlab/exercises/exam\.py", found)
        assert re.search(rf"{place}!logitlab/data/exam\.csv", found)
    assert not re.search("marks|marking|results|solutions|unused|coursekit/(web|.env)", found)


def test_nothing_else_is_anywhere_in_the_site(checkout):
    assert with_secrets(checkout.once_cut) == []
    cut = re.compile(r"\bexam\b|(exercises|figures|book)/(probit|digits)\b")
    assert [name for name, _ in checkout.once_cut if cut.search(name)] == []


def test_a_lecturers_data_and_pictures_work_on_the_site(checkout, new_context):
    with serve(checkout.site) as url:
        page = new_context().new_page()
        page.goto(f"{url}book/mine.html")
        widths = page.locator("article img").evaluate_all("all => all.map(one => one.naturalWidth)")
        assert widths == [10, 20, 11, 12]
        handout = page.get_by_role("link", name="A handout").evaluate("link => link.href")
        assert page.request.get(handout).text() == "A handout"
        cell = Cell(page, 0)
        built = cell.root.locator(".cell_output").text_content().strip()
        cell.run(cell.original)
        assert "site=b" in built and cell.output.text_content() == built


def test_they_work_in_the_download_with_only_the_wheel_beside_it(checkout, tmp_path):
    with ZipFile(next(checkout.site.glob("downloads/*+*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    notebook = nbformat.read(checkout.site / "downloads/mine.ipynb", as_version=4)
    (code,) = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    assert "site=b" in run(sys.executable, "-c", code, cwd=tmp_path, env=installed)
    carried = nbformat.writes(notebook)
    assert all(base64.b64encode(png(width)).decode() in carried for width in (10, 11, 12, 20))


def test_a_lesson_that_would_fail_for_its_readers_fails_the_build_with_each_cause(checkout, tmp_path):
    checkout.write("book/beside.csv", TRIAL)
    checkout.write("book/helper.py", "")
    twins = f"first, second = (Number(id='twin', {QUESTION}, answer=n) for n in (2, 3))"
    checkout.write("src/logitlab/exercises/twins.py", f"from coursekit.exercises import Number\n{twins}")
    checkout.write("data/lazy.csv", "1")
    checkout.write("src/logitlab/exercises/needy.py", NEEDY)
    (tmp_path / "far.csv").write_text(TRIAL)
    checkout.lesson(
        "faulty",
        "# Faulty",
        f"import helper\nopen('beside.csv').read()\nopen({str(tmp_path / 'far.csv')!r}).read();",
        "from logitlab import datasets\nname = 'class-marks.csv'\ndatasets.path(name).read_text();",
        "open('scratch.txt', 'w').close()\nopen('scratch.txt').read();",
        "from logitlab.exercises import likelihood\nlikelihood.gradient",
        "likelihood.gradient",
        f"from coursekit.exercises import Number\nNumber(id='in-a-cell', {QUESTION}, answer=2)",
        "from logitlab.exercises import twins\ntwins.first",
        "from logitlab.exercises import needy\nneedy.double",
        "open('../data/trial.csv').read();",
    )
    for _ in range(2):  # the second build runs no notebook
        status, said = checkout.build("mine", "faulty")
        assert status and "scratch.txt" not in said and "Traceback" not in said
        for name in ("beside.csv", "far.csv", "class-marks.csv", "lazy.csv", "trial.csv"):
            assert f'datasets.path("{name}")' in said
        assert re.search(r"imports \S+helper\.py, which readers would not get", said)
        assert "'needy' shows the file sketch.png" in said and "To show a picture" not in said
        assert "'likelihood-gradient' is twice in book/faulty" in said
        assert "'in-a-cell' is defined in a cell of book/faulty" in said
        assert "logitlab.exercises.twins has two exercises with the id 'twin'" in said


def test_a_file_that_is_not_found_gets_the_way_that_works(checkout):
    checkout.lesson("lost", "# Lost", "open('data/trial.csv')")
    status, said = checkout.build("mine", "lost")
    assert status and 'logitlab.datasets.path("name.csv")' in said
