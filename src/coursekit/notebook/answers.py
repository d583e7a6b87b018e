"""The file of answers beside the notebooks. The browser merges its contents; this keeps it whole."""

import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

ANSWERS = "my-answers.json"
# No write takes this long, so an older draft was left by a kernel that died.
ABANDONED_SECONDS = 10


def read(path: Path) -> tuple[str | None, bytes]:
    """The file's revision, which is None if there is no file, and its bytes."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None, b""
    return sha256(content).hexdigest(), content


def _lock(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def _backup(path: Path) -> Path:
    """A copy of what was last written, which survives when the student puts an export in the file's place."""
    return path.with_name(f".{path.name}.backup")


def ensure_backup(path: Path) -> None:
    """Back up a file that came here without being written here. That must not stop it being read."""
    with suppress(OSError):
        content = path.read_bytes()
        with _backup(path).open("xb") as backup:
            backup.write(content)


def displaced(path: Path, revision: str | None) -> bytes:
    """What the file held, if ``revision`` was put in its place. To delete the file is to start afresh."""
    last_written, content = read(_backup(path))
    if revision in (None, last_written):
        return b""
    # The two also differ for a moment while another kernel writes them.
    return b"" if _lock(path).exists() or read(path)[0] != revision else content


def replace(path: Path, revision: str | None, content: bytes) -> bool:
    """Write the file, unless it has changed since ``revision`` or another kernel is writing it."""
    # As in git, the draft is also the lock: only one writer can create it, and renaming it lets go.
    draft = _lock(path)
    try:
        file = draft.open("xb")
    except FileExistsError:
        with suppress(FileNotFoundError):
            if abs(time.time() - draft.stat().st_mtime) > ABANDONED_SECONDS:
                draft.unlink()
        return False
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if read(path)[0] == revision:
            _backup(path).write_bytes(content)
            draft.replace(path)
            return True
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    draft.unlink()
    return False
