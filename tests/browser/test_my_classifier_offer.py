"""The Progress page runs my_classifier.py before it offers it, and says what it found."""

import re

import pytest
from playwright.sync_api import expect
from support.in_view import expect_in_view
from support.progress import export_file, import_file, progress_file, record
from support.site import require

HEAD = "def probability(w, X):\n    "


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (f"import logitlab\n{HEAD}return list(logitlab.sigmoid(w[0] + X @ w[1:]))", "It ran here"),
        (f"{HEAD}return exp(w)", "but your probability fails.*NameError: name 'exp'"),
        (f"{HEAD}while True: pass", "did not finish running your probability. Stopped after"),
    ],
    ids=["runs", "fails", "never ends"],
)
def test_the_file_is_saved_with_the_truth_about_it(open_page, new_context, source, said):
    require("model")
    page = open_page("progress", context=new_context())
    solved = {"model-probability": record(source, solved=True, passed=source)}
    import_file(page, progress_file(solved, version=2))
    page.set_default_timeout(90_000)
    assert source in export_file(page, "my_classifier.py").decode()
    expect(page.locator(".ck-message")).to_contain_text(re.compile(said))
    expect_in_view(page.locator(".ck-message"))
