"""Fail the build on a lesson that works on its author's machine, but would not for a reader."""

import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from coursekit.publish.public import PublicFiles, package_folder, public_files
from coursekit.site.notebooks import files_read, how_to_read_data, is_notebook, page_outputs

_LOCAL_PICTURE = re.compile(r'<img src="(?!\w+:|//)([^"]*)"')

# Each figure and exercise, with the page that shows it.
Displayed = list[tuple[str, dict[str, Any]]]


class LessonError(SphinxError):
    category = "A lesson would not work for its readers"


def published(app: Sphinx) -> PublicFiles:
    if "coursekit_public" not in vars(app):
        vars(app)["coursekit_public"] = public_files(Path(app.srcdir))
    return vars(app)["coursekit_public"]


def _remedy(app: Sphinx, file: Path, package: str) -> str:
    if file.suffix == ".py":
        return f"Keep the module in src/{package}/, and import it with an import statement."
    is_picture = (mimetypes.guess_type(file.name)[0] or "").startswith("image/")
    showing = f" To show a picture, write ![description]({file.name}) in a Markdown cell."
    return how_to_read_data(app, file.name) + (showing if is_picture else "")


def _unpublished_files(app: Sphinx, pages: list[str], package: str) -> Iterator[str]:
    carried = {file.resolve() for file in published(app).packages.values()}
    machinery = package_folder("coursekit")
    for page in pages:
        for file, by_relative_path in files_read(app, page).items():
            if file not in carried and not file.is_relative_to(machinery):
                verb = "imports" if file.suffix == ".py" else "reads"
                yield f"{page} {verb} {file}, which readers would not get. {_remedy(app, file, package)}"
            elif by_relative_path:
                yield f"{page} reads {file} by a path that readers do not have. {_remedy(app, file, package)}"


def _pictures_in_exercises(displayed: Displayed) -> Iterator[str]:
    """An exercise is also shown away from its lesson, where the picture's address would lead nowhere."""
    for page, shown in displayed:
        if shown["kind"] == "exercise" and (picture := _LOCAL_PICTURE.search(shown["html"])):
            yield (
                f"The exercise {shown['id']!r} shows the file {picture[1]}, which readers would not get. "
                f"Show the picture in a Markdown cell of {page}, above the exercise."
            )


def _repeated_ids(displayed: Displayed) -> Iterator[str]:
    """Answers are saved under an exercise's id, and recorded states under a figure's."""
    first_shown: dict[tuple[str, str], tuple[str, object]] = {}
    for page, shown in displayed:
        kind, name = shown["kind"], shown["id"]
        other_page, other = first_shown.setdefault((kind, name), (page, shown))
        # One figure may be shown again, but an exercise would then be counted twice.
        if other is not shown and (kind == "exercise" or other != shown):
            where = f"twice in {page}" if page == other_page else f"in both {other_page} and {page}"
            yield f"The {kind} id {name!r} is {where}. Show each {kind} once, with an id of its own."


def _unreachable_exercises(displayed: Displayed, package: str) -> Iterator[str]:
    """The checker finds an exercise by importing its module and looking up its id."""
    for page, shown in displayed:
        if shown.get("module") == "__main__":
            yield (
                f"The exercise {shown['id']!r} is defined in a cell of {page}, where the checker cannot "
                f"find it. Define it at the top level of a module in src/{package}/exercises/."
            )
        elif shown.get("displaced"):
            yield f"{shown['module']} has two exercises with the id {shown['id']!r}. Give each its own."


def _check(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    pages = [name for name in sorted(env.found_docs) if is_notebook(app, name)]
    displayed = [(page, shown) for page in pages for shown in page_outputs(app, page).with_ids()]
    package = app.config.coursekit_packages[0]
    faults = [
        *_unpublished_files(app, pages, package),
        *_pictures_in_exercises(displayed),
        *_repeated_ids(displayed),
        *_unreachable_exercises(displayed, package),
    ]
    if faults:
        raise LessonError("\n".join(faults))


def setup(app: Sphinx) -> None:
    # After the notebooks have run, and at every build, whichever pages have changed.
    app.connect("env-before-read-docs", _check)
