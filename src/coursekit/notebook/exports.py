"""Files exported from the site that a student has put beside the notebooks."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

# These three are as in web/progress/file.js.
FORMAT = "coursekit-progress"
USUAL_NAME = "course-progress"
MAX_BYTES = 5_000_000


class Export(NamedTuple):
    name: str
    digest: str
    content: bytes


def _is_export(file: Path) -> bool:
    try:
        data = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return False
    # A hand-in may be anybody's work.
    return isinstance(data, dict) and data.get("format") == FORMAT and "student" not in data


# The folder is looked through at every keystroke, so each file is read again only if it has changed.
@lru_cache(maxsize=1024)
def _read(file: Path, size: int, _changed: int) -> Export | None:
    # One with the usual name is passed on even if it is damaged, so that the student is told.
    if not (file.name.startswith(USUAL_NAME) or (size <= MAX_BYTES and _is_export(file))):
        return None
    content = file.read_bytes()
    return Export(file.name, sha256(content).hexdigest(), content)


def exports_beside(answers: Path) -> Iterator[Export]:
    """The progress files in the folder of ``answers``, whatever they are called."""
    for file in sorted(set(answers.parent.glob("*.json")) - {answers}):
        with suppress(OSError):
            status = file.stat()
            if export := _read(file, status.st_size, status.st_mtime_ns):
                yield export
