"""The file of answers beside the notebooks, as kernels write it."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from coursekit.notebook.answers import ANSWERS, displaced, ensure_backup, read, replace
from coursekit.notebook.exports import exports_beside

BACKUP = f".{ANSWERS}.backup"


@pytest.fixture
def path(tmp_path):
    return tmp_path / ANSWERS


def test_reading_makes_no_file(path):
    assert read(path) == (None, b"")
    assert not list(path.parent.iterdir())


def test_a_file_that_changed_since_it_was_read_is_not_replaced(path):
    assert replace(path, None, b"one")
    revision, _ = read(path)
    path.write_bytes(b"two")
    assert not replace(path, revision, b"three")
    assert not replace(path, None, b"three")
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == {
        ANSWERS: b"two",
        BACKUP: b"one",
    }


def test_writers_at_the_same_moment_lose_nothing(path):
    def append(letter):
        while True:
            revision, content = read(path)
            if replace(path, revision, content + letter):
                return

    letters = [bytes([letter]) for letter in range(65, 115)]
    with ThreadPoolExecutor(4) as writers:
        list(writers.map(append, letters))
    assert bytes(sorted(path.read_bytes())) == b"".join(letters)


def test_a_full_disk_leaves_the_old_answers(path, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    replace(path, None, b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        replace(path, read(path)[0], b"new")
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == {
        ANSWERS: b"old",
        BACKUP: b"old",
    }


def test_a_kernel_that_died_while_writing_holds_nobody_up_for_long(path):
    draft = path.with_name(f".{ANSWERS}.lock")
    draft.write_bytes(b"half")
    assert not replace(path, None, b"new")
    assert draft.exists()
    os.utime(draft, (0, 0))
    assert replace(path, None, b"new") or replace(path, None, b"new")
    assert path.read_bytes() == b"new"


def test_what_another_file_displaces_is_found_until_the_next_write(path):
    path.write_bytes(b"from an earlier release")
    ensure_backup(path)
    assert displaced(path, read(path)[0]) == b""
    path.write_bytes(b"an export")
    ensure_backup(path)
    assert displaced(path, read(path)[0]) == b"from an earlier release"
    replace(path, read(path)[0], b"both")
    assert displaced(path, read(path)[0]) == b""


def test_deleting_the_file_starts_afresh(path):
    replace(path, None, b"old")
    path.unlink()
    assert displaced(path, None) == b""


def test_exports_are_known_by_what_they_hold_and_hand_ins_are_not_exports(path):
    export = {"format": "coursekit-progress", "version": 2, "exercises": {}}
    files = {ANSWERS: export, "my-answers (1).json": export, "from home.json": export}
    files |= {"ada.json": export | {"student": "Ada"}, "data.json": [1], "package.json": {"name": "x"}}
    for name, data in files.items():
        path.with_name(name).write_text(json.dumps(data), encoding="utf-8")
    for name in ("course-progress-2027-01-01.json", "notes.json"):
        path.with_name(name).write_bytes(b"\xff{")
    path.with_name("folder.json").mkdir()
    names = [export.name for export in exports_beside(path)]
    assert names == ["course-progress-2027-01-01.json", "from home.json", "my-answers (1).json"]
