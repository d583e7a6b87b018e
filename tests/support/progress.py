"""Progress files, and the Progress page's buttons."""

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
