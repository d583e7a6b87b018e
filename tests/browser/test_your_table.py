"""The page for your own table, with Python in the browser."""

import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect
from support.in_view import expect_in_view
from support.site import require
from support.table_form import AWKWARD, awkward_file

from logitlab import datasets

from .test_accessibility import violations

ODD = "<img src=x onerror=alert(1)>"
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def give(page, content, name="table.csv"):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.locator("[data-form]")).to_contain_text(name, timeout=60_000)


def fit(page):
    page.get_by_role("button", name="Fit").click()
    return page.locator("[data-analysis]")


def settle(page):
    expect(page.locator("[data-form]")).not_to_have_attribute("data-busy", "")


def test_opening_the_page_or_giving_too_large_a_file_downloads_no_python(new_context, site_url, tmp_path):
    page, asked = new_context(phone=True).new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    require("your-table")
    page.goto(f"{site_url}book/your-table.html")
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50_000_001)
    page.locator("input[type=file]").set_input_files(tmp_path / "big.csv")
    expect_in_view(page.get_by_text("over the limit of 50 MB"))
    assert not [url for url in asked if url.endswith(".bin")]


def test_from_a_dropped_file_to_a_result_by_keyboard(open_page):
    page = open_page("your-table", permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("input[type=file]")).to_be_visible()
    sent = []
    page.context.on("request", lambda request: request.method in ("GET", "HEAD") or sent.append(request.url))
    page.evaluate(DROP, datasets.path("seeds.csv").read_text(encoding="utf-8").replace("depth", ODD))
    expect(page.get_by_label("Label")).to_contain_text("sprouted", timeout=60_000)

    # No waiting between these: none of the changes may be lost to the reply to an earlier one.
    page.get_by_label("Class to model").select_option(label="no")
    soil = page.get_by_role("checkbox", name="soil", exact=True)
    for _ in range(3):
        soil.press("Space")
    settle(page)
    expect(soil).to_be_focused()
    page.keyboard.press("Enter")
    result = page.locator("[data-analysis]")
    expect(result).to_contain_text("Columns left out: 'pot' and 'soil'")
    expect_in_view(result.get_by_role("heading", name="Probability that sprouted = no"))

    soil.check()
    expect(result).to_have_count(0)
    expect(fit(page)).to_contain_text("Log-likelihood -113.4559")
    expect(page.get_by_role("button", name="Fit")).to_be_focused()
    expect(result.get_by_role("img", name="ROC curve")).to_be_visible()
    expect(result).to_contain_text(ODD)
    expect(page.locator("[data-form] img")).to_have_count(0)
    with page.expect_download() as download:
        result.get_by_role("link", name="Download the results").click()
    assert pd.read_csv(download.value.path())["value"][0] == pytest.approx(2.8282, abs=1e-4)
    result.get_by_text("statsmodels", exact=True).click()
    result.get_by_role("button", name="Copy").click()
    assert "sm.Logit" in page.evaluate("navigator.clipboard.readText()")
    assert violations(page) == []
    assert not sent


def test_on_a_phone_every_message_is_in_view(open_page):
    page = open_page("your-table", phone=True, dark=True)
    page.get_by_role("button", name="iris.csv").tap()
    expect_in_view(page.locator(".ck-form-status"))
    expect(page.get_by_label("Label")).to_be_attached(timeout=60_000)
    expect_in_view(page.get_by_text("iris.csv: 150 rows"))
    expect_in_view(fit(page).get_by_role("heading", name="The classes are separated"))
    assert violations(page) == []
    page.get_by_role("button", name="Add a penalty").tap()
    expect_in_view(page.get_by_role("heading", name="Probability of each value of species"))
    expect(page.locator("[data-analysis]")).to_be_focused()
    expect(page.get_by_label("Penalty")).to_have_value("1")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    give(page, b"x,y\n", "empty.csv")
    expect_in_view(page.get_by_role("alert").filter(has_text="no rows of data"))

    flights, workbook = pd.read_csv(datasets.path("challenger.csv")), io.BytesIO()
    flights.to_excel(workbook, index=False)
    give(page, workbook.getvalue(), "flights.xlsx")
    expect(fit(page)).to_contain_text("15.0429")

    for name, codec, script in [("температура", "cp1251", "Cyrillic"), ("気温", "cp932", "Japanese")]:
        give(page, flights.to_csv(index=False, header=[name, "distress"]).encode(codec), f"{codec}.csv")
        expect_in_view(page.get_by_text("under “Encoding”"))
        page.get_by_label("Encoding").select_option(label=script)
        expect(fit(page)).to_contain_text(name)


KEEP_FIRST_WORKER = """() => {
  window.Worker = class extends Worker {
    constructor(...inputs) {
      super(...inputs);
      window.firstWorker ??= this;
    }
  };
}"""


def test_a_long_reading_shows_progress_and_can_be_stopped(open_page, tmp_path):
    page = open_page("your-table")
    page.evaluate(KEEP_FIRST_WORKER)
    (tmp_path / "long.csv").write_bytes(b"x,z,y\n" + b"1.5,2,a\n2.5,7,b\n" * 1_000_000)
    page.locator("input[type=file]").set_input_files(tmp_path / "long.csv")
    expect(page.locator(".ck-form-status")).to_contain_text("Reading row", timeout=60_000)
    page.get_by_role("button", name="Stop").click()
    expect_in_view(page.get_by_text("Stopped."))
    expect(page.locator("input[type=file]")).to_be_focused()
    page.evaluate("firstWorker.dispatchEvent(new Event('error'))")  # As Chromium does if it had to use force.
    give(page, datasets.path("challenger.csv").read_bytes())
    expect(fit(page)).to_contain_text("15.0429")


def test_awkward_files_give_the_right_results(open_page):
    page = open_page("your-table")
    for name, (question, answer, facts) in AWKWARD.items():
        give(page, awkward_file(name).read_bytes(), name)
        if question:
            expect_in_view(fit(page).get_by_role("alert").filter(has_text=question))
            assert violations(page) == []
            page.get_by_label(answer[0], exact=True).select_option(label=answer[1])
        result = fit(page)
        for fact in facts:
            expect(result).to_contain_text(fact)
        expect_in_view(result.get_by_role("heading"))


def test_no_weight_or_interval_is_cut_off_at_any_width(open_page):
    page = open_page("your-table")
    table = pd.read_csv(datasets.path("challenger.csv"))
    table["a_long_name_with_no_space_in_it_anywhere"] = table.pop("temperature_f") / 1e5
    table["day"] = table.index % 5 * 1000.5
    give(page, table.to_csv(index=False).encode())
    weights = fit(page).get_by_role("group", name="Weights")
    expect(weights).to_contain_text("a_long_name")
    for width in [320, 375, *range(600, 1400, 40), 1366, 1920]:
        page.set_viewport_size({"width": width, "height": 768})
        assert weights.evaluate("(frame) => frame.scrollWidth <= frame.clientWidth"), width


STORED = """async () => {
  const cache = await caches.open("coursekit-form");
  const files = await Promise.all((await cache.matchAll()).map((response) => response.text()));
  return { files, lasting: JSON.stringify(localStorage) };
}"""


def test_back_and_reload_keep_the_file_the_choices_and_the_fit_in_this_tab_alone(open_page):
    page = open_page("your-table")
    content = datasets.path("seeds.csv").read_bytes()
    give(page, content, "mine.csv")
    depth = page.get_by_role("checkbox", name="depth", exact=True)
    depth.uncheck()
    page.get_by_role("checkbox", name="depth as categories").check()
    page.get_by_label("Class to model").select_option(label="no")
    result = fit(page)
    expect(result).to_contain_text("Columns left out: 'pot' and 'depth'")
    weights = result.locator("tbody").text_content()

    def leave_and_return():
        page.get_by_role("link", name="the case study").last.click()
        page.wait_for_url("**/case-study.html*")
        page.go_back()

    for move in (leave_and_return, page.reload):
        move()
        expect(result.locator("tbody")).to_have_text(weights, timeout=60_000)
        expect(result.get_by_role("img", name="ROC curve")).to_be_visible()
        expect(depth).not_to_be_checked()
    depth.check()
    settle(page)
    page.reload()
    expect(depth).to_be_checked(timeout=60_000)
    expect(result).to_have_count(0)

    other = open_page("your-table", context=page.context)
    expect(other.locator("input[type=file]")).to_be_visible()
    stored = other.evaluate(STORED)
    assert len(stored["files"]) == 1
    assert not re.search("temperature|mine", str(stored))
    expect(other.get_by_role("button", name="Forget this file")).to_be_hidden()

    page.get_by_role("button", name="Forget this file").click()
    expect(depth).to_have_count(0)
    page.reload()
    expect(page.locator("input[type=file]")).to_be_visible()
    assert page.evaluate(STORED)["files"] == []
    assert "mine.csv" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_file_that_the_browser_has_dropped_is_asked_for_again(open_page):
    page = open_page("your-table")
    give(page, datasets.path("challenger.csv").read_bytes())
    page.evaluate("caches.delete('coursekit-form')")
    page.reload()
    expect_in_view(page.get_by_text("did not keep table.csv"))
