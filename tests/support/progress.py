"""Progress files, and the buttons of the Progress and Class pages."""

import csv
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect
from support.in_view import expect_in_view
from support.site import ROOT

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("Blocked") }});
}"""
FILL_STORAGE = """(spare) => {
    localStorage.spare = "x".repeat(spare);
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
    localStorage.spare = "";
}"""

#: Written by release 0.2.0 from one student's work: its storage, its export, and two hand-ins.
VERSION_2 = json.loads((ROOT / "tests/browser/progress-version-2.json").read_bytes())


def record(answer, **changes):
    return {"answer": answer, "verdict": None, "solved": False, "updated": 1, "others": []} | changes


def progress_file(exercises, **changes):
    document = {"format": "coursekit-progress", "version": 1, "exercises": exercises} | changes
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def import_file(page, content):
    notice = page.locator(".ck-message")
    notice.evaluate("notice => notice.replaceChildren()")
    with TemporaryDirectory() as folder:
        file = Path(folder, "mine.json")
        file.write_bytes(content)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import").click()
        chooser.value.set_files(file)
        expect(notice).not_to_be_empty()
    expect_in_view(notice)
    return notice.text_content()


def export_file(page, button="Export"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def hand_in(student, exercises, **changes):
    fields = {"version": 2, "student": student, "set": list(exercises), "handedIn": 5}
    return progress_file(exercises, **fields | changes)


def drop(page, files):
    payloads = [
        {"name": name, "mimeType": "application/json", "buffer": text} for name, text in files.items()
    ]
    page.locator("input[type=file]").set_input_files(payloads)
    notice = page.get_by_role("status").filter(has_text="Showing")
    expect_in_view(notice)
    return notice.text_content()


def gradebook(page):
    """Its rows, in which only what is unquoted is a number."""
    text = export_file(page, "Download CSV").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))[1:]


def open_set(open_page, context, *ids, title=""):
    page = open_page("class", context=context)
    page.goto(f"{page.url}#title={title}&set={','.join(ids)}")
    expect(page.locator(".ck-total")).to_be_visible()
    return page


def hand_in_as(page, name):
    page.get_by_label("Your name").fill(name)
    return export_file(page, "Hand in")
