"""Follow the For instructors page, with its own listings, in a copy of the checkout."""

import os
import re
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from support.installs import copy_checkout, run
from support.site import ROOT, serve

PAGE = (ROOT / "book/instructors.md").read_text(encoding="utf-8")


def test_a_new_lesson_takes_only_python_and_markdown(tmp_path, new_context):
    copy_checkout(tmp_path)
    figure, exercise, *cells = re.findall(r"```python\n(.*?)```", PAGE, flags=re.DOTALL)
    cells = [cell for cell in cells if "datasets.path" not in cell]  # test_publishing.py follows that step
    paths = re.findall(r"`(src/\S+\.py)`", PAGE)
    for path, source in zip(paths, [figure, exercise], strict=True):
        (tmp_path / path).write_text(source, encoding="utf-8")
    notebook = new_notebook(cells=[new_markdown_cell("# Odds"), *map(new_code_cell, cells)])
    nbformat.write(notebook, tmp_path / "book/odds.ipynb")
    entry = re.search(r"`(- file: \S+)`", PAGE)[1]
    part = f"- caption: Part\n  numbered: 2\n  chapters:\n  {entry}\n"
    toc = f"format: jb-book\nroot: book/welcome\nparts:\n{part}"
    (tmp_path / "_toc.yml").write_text(toc, encoding="utf-8")
    for task in (["refresh", "odds"], ["build"]):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
        run(sys.executable, "-m", "logitlab.cli", *task, cwd=tmp_path, env=environment)

    # The checks that `run.py test` makes of every lesson must accept this one, short as it is.
    pytest = [sys.executable, "-m", "pytest", "-q", "-k", "odds and not empty_folder and not maths"]
    environment.pop("COURSEKIT_TEST_SITE", None)
    run(*pytest, "tests", cwd=tmp_path, env=environment)
    run(*pytest, "--nbval", "--nbval-current-env", "book/odds.ipynb", cwd=tmp_path, env=environment)
    run(sys.executable, "-m", "ruff", "check", "book/odds.ipynb", *paths, cwd=tmp_path)
    run(sys.executable, "-m", "ruff", "format", "--check", *paths, cwd=tmp_path)

    with serve(tmp_path / "_build/html") as url:
        page = new_context().new_page()
        page.goto(f"{url}book/odds.html")
        page.locator('[data-control="ratio"]').fill("5")
        expect(page.locator(".ck-readout")).to_have_text("0.20 becomes 0.67.")
        page.locator(".ck-handle").press("Shift+ArrowRight")
        expect(page.locator(".ck-readout")).to_have_text("0.30 becomes 0.77.")
        for answer, verdict in [("1/2", "You doubled the probability"), ("40%", "Correct")]:
            page.get_by_label("Your answer").fill(answer)
            page.get_by_role("button", name="Check").click()
            expect(page.locator(".ck-verdict")).to_contain_text(verdict)
