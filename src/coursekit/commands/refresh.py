"""Execute notebooks again and store them in a form that is the same from run to run."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from coursekit.commands import CommandError
from coursekit.commands.course import files_under
from coursekit.publish.contents import read_notebook
from coursekit.publish.running import NotebookError
from coursekit.publish.stored import store_outputs


def _stored_form(file: Path) -> str:
    notebook = read_notebook(file)
    store_outputs(notebook, file)
    return f"{nbformat.writes(notebook)}\n"


def refresh(book: Path, names: Sequence[str]) -> None:
    """Refresh the named lessons, or all. A notebook that fails is left as it was."""
    lessons = {path.stem: path for path in files_under(book) if path.suffix == ".ipynb"}
    chosen = [Path(name).stem for name in names] or list(lessons)
    if unknown := [name for name in chosen if name not in lessons]:
        raise CommandError(f"No lesson is called {', '.join(unknown)}. The lessons: {', '.join(lessons)}.")
    for name in chosen:
        print(f"Running {name}...", end=" ", flush=True)
        before = lessons[name].read_text(encoding="utf-8")
        try:
            after = _stored_form(lessons[name])
        except (NotebookError, ValueError) as error:
            raise CommandError(f"{lessons[name].name} failed, and was left as it was.\n{error}") from error
        if after != before:
            # Written beside it first, so that an interruption cannot cost the lesson.
            draft = lessons[name].with_suffix(".partial")
            draft.write_text(after, encoding="utf-8", newline="\n")
            draft.replace(lessons[name])
        print("unchanged" if after == before else "updated")
