"""``my_classifier.py``: a student's solved functions as one script that runs without the course."""

import ast
import pkgutil
import traceback
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import logitlab
from coursekit.display import tell
from coursekit.exercises import Code, exercises_in
from coursekit.exercises.diagnosis import explain_error
from coursekit.exercises.gathering import Gathering
from coursekit.exercises.outcome import call
from coursekit.exercises.solved import dependable
from coursekit.exercises.trials import Passage, needed, passages
from coursekit.student_code import compiled, legible, new_namespace
from logitlab import datasets, exercises
from logitlab.exercises import gradient_ascent
from logitlab.exercises._copies import copy_of, copy_of_library, imported_packages

FILENAME = "my_classifier.py"

OPENING = '''"""My classifier, from the course Classification by Maximum Likelihood. {needs}"""

from __future__ import annotations

import numpy as np'''

EXAMPLE = """def main():
    # Fisher's Iris flowers: petal length and width in cm, then 1 for virginica or 0 for versicolor.
    flowers = np.array([
{rows}
    ])
    X, y = flowers[:, :2], flowers[:, 2].astype(int)
    train, held_out = slice(0, None, 2), slice(1, None, 2)
    X = (X - X[train].mean(axis=0)) / X[train].std(axis=0)

    w = ascend(np.zeros(3), X[train], y[train], 1.0, 500)
    print("weights:", np.round(w, 3))
    print(f"held-out accuracy: {{accuracy(w, X[held_out], y[held_out]):.0%}}")"""

ENDING = 'if __name__ == "__main__":\n    main()\n'


@dataclass(frozen=True)
class Section:
    """One exercise's part of the script."""

    exercise: Code
    name: str
    is_own: bool
    text: str


def _example() -> str:
    X, y = datasets.iris(("versicolor", "virginica"), ("petal_length", "petal_width"))
    flowers = [f"[{length}, {width}, {label}]," for (length, width), label in zip(X, y, strict=True)]
    return EXAMPLE.format(rows="\n".join(" " * 8 + " ".join(flowers[i : i + 5]) for i in range(0, len(y), 5)))


def _course() -> dict[str, Code]:
    """The code exercises by id."""
    modules = [f"{exercises.__name__}.{module.name}" for module in pkgutil.iter_modules(exercises.__path__)]
    return {id: one for module in modules for id, one in exercises_in(module).items() if one.kind == "code"}


def _is_spare(piece: Passage, given: Mapping[str, Any]) -> bool:
    """Whether this only imports what the script has already."""
    match piece.statements:
        case [ast.ImportFrom(str(module), names)] if module.partition(".")[0] == "logitlab":
            return all(
                not one.asname and one.name in given and given[one.name] is getattr(logitlab, one.name, None)
                for one in names
            )
    return piece.text.strip() == "import numpy as np"


def _kept(exercise: Code, source: str, given: Mapping[str, Any]) -> list[Passage]:
    pieces = needed(passages(legible(source)), exercise.name)
    if not any(exercise.name in piece.binds for piece in pieces):
        raise ValueError(f"There is no function called {exercise.name}.")
    return [piece for piece in pieces if not _is_spare(piece, given)]


def _assemble(solved: Mapping[str, str]) -> tuple[str, list[Section]]:
    course = _course()
    own = [course[id] for id, source in solved.items() if source and id in course]
    wanted = [gradient_ascent.loop, gradient_ascent.accuracy, *own]
    chosen = list(dict.fromkeys(each for one in wanted for each in [*one.lineage, one]))
    given = {name: value for one in chosen for name, value in one.given.items()} | {"dependable": dependable}
    copies = dict.fromkeys(code for name, value in given.items() for code in copy_of(name, value))
    imports_first = sorted(copies, key=lambda code: not code.startswith("import "))
    opening, example = "\n\n\n".join(["# What the course gave me.", *imports_first]), _example()
    library = copy_of_library()
    gathering = Gathering("\n".join([OPENING, library, opening, example]), chosen)

    def section(one: Code) -> Section:
        name = gathering.names[one]
        # An imported progress file may hold anything.
        with suppress(KeyError, SyntaxError, ValueError, ImportError):
            code = gathering.add(one, _kept(one, solved[one.id], given))
            wrapping = f"{name} = dependable({name}, {one.takes!r}, {one.form!r})"
            return Section(one, name, True, f"# My solution to: {one.title}\n{code}\n\n\n{wrapping}")
        code = gathering.add(one, _kept(one, one.source_of(one.answer), given))
        return Section(one, name, False, f"# The course's version, until I solve: {one.title}\n{code}")

    sections = [section(one) for one in chosen]
    functions = "\n\n\n".join(one.text for one in sections)
    packages = imported_packages(functions)
    carried = [library] if "logitlab" in packages else []
    others = " and ".join(sorted(packages - {"logitlab"}))
    needs = f"It needs NumPy, and my answers import {others}." if others else "It needs only NumPy."
    return "\n\n\n".join(
        [OPENING.format(needs=needs), *carried, opening, functions, example, ENDING]
    ), sections


def script(solved: Mapping[str, str]) -> str:
    """The script, from the student's solutions by id. Ours fill any gap in what it needs."""
    return _assemble(solved)[0]


def _blame(error: BaseException, text: str, sections: list[Section]) -> str:
    """The error, and the function in whose part of the script it arose."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
    for line in reversed(lines):
        for one in sections:
            first = text[: text.index(one.text)].count("\n") + 1
            if first <= line <= first + one.text.count("\n"):
                whose = "your" if one.is_own else "our"
                return f"{whose} {one.name} fails on line {line}. {explain_error(error)}"
    return f"it fails. {explain_error(error)}"


def fault(solved: Mapping[str, str]) -> str:
    """Run the script, check each of the student's functions in it, and say what fails first, if anything.

    This runs a student's code, so it tells what it is running, in case that never ends.
    """
    text, sections = _assemble(solved)
    names = new_namespace()
    tell("its definitions")
    loaded = call(lambda: exec(compiled(text.removesuffix(ENDING), FILENAME), names), ())
    if loaded.error:
        return _blame(loaded.error, text, sections)
    for one in sections:
        if solved.get(one.exercise.id) and not one.is_own:
            return f"your saved {one.name} could not be read, so ours is in its place."
    for one in (one for one in sections if one.is_own):
        tell(f"your {one.name}")
        verdict = one.exercise.check(names[one.name]).verdict
        if verdict.state != "correct":
            return f"your {one.name} fails the check of “{one.exercise.title}”. {verdict.message}".strip()
    tell("its example")
    error = call(names["main"], ()).error
    return _blame(error, text, sections) if error else ""
