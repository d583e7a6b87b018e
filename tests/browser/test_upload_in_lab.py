"""The form for your own table, in a real JupyterLab."""

from playwright.sync_api import expect
from support.lab import SLOW, running_lab, write_notebook

from logitlab import datasets


def test_a_student_uploads_a_table_and_gets_a_diagnosis_and_a_fit(browser, tmp_path):
    folder = tmp_path / "work"
    table = tmp_path / "my flowers.csv"
    odd = "<u>$a$</u>"
    table.write_bytes(datasets.path("iris.csv").read_bytes().replace(b"petal_width", odd.encode()))

    with running_lab(folder) as lab, browser.new_page(viewport={"width": 1200, "height": 2400}) as page:
        lab.run_all(page, "your-table.ipynb")
        form = page.locator(".jp-OutputArea")
        chooser = form.locator("input[type=file]")
        chooser.set_input_files(table, timeout=SLOW)
        form.get_by_role("button", name="Fit").click(timeout=SLOW)
        expect(form.get_by_role("alert")).to_contain_text("separated", timeout=SLOW)

        form.get_by_role("checkbox", name="sepal_length", exact=True).press("Space")
        expect(form.get_by_role("alert")).to_have_count(0)
        form.get_by_label("Penalty").select_option("0.1")
        form.get_by_role("button", name="Fit").click()
        expect(form.get_by_role("img", name="ROC curve")).to_be_visible(timeout=SLOW)
        expect(form.get_by_role("group", name="Weights")).to_contain_text(f"virginica: {odd}")
        expect(form.get_by_role("group", name="Weights")).not_to_contain_text("sepal_length")
        expect(form.locator("u, mjx-container")).to_have_count(0)
        with page.expect_download() as download:
            form.get_by_role("link", name="Download the results").click()
        assert "log-likelihood" in download.value.path().read_text(encoding="utf-8")

        # The first travels in pieces. The second is past the reader's limit, and is told so.
        for rows, reply in [(11_000, "11,000 rows"), (51_000, "over the limit of 50 MB")]:
            large = tmp_path / f"{rows}.csv"
            large.write_text("note,paid\n" + f"{'a' * 995},yes\n" * rows, encoding="utf-8")
            chooser.set_input_files(large)
            expect(form).to_contain_text(reply, timeout=SLOW)

        write_notebook(
            folder / "mine.ipynb", ["from logitlab.figures.upload_form import UploadForm\nUploadForm()"]
        )
        lab.run_all(page, "mine.ipynb")
        expect(chooser).to_be_attached(timeout=SLOW)
