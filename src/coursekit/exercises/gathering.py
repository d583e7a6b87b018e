"""Gather answers, each written in a namespace of its own, into one file where they still mean the same."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from textwrap import indent

from coursekit.exercises.code import Code
from coursekit.exercises.trials import EVERY_NAME, Passage, passages

ENCLOSED = '''def make_{alias}({parameters}):
    """Some names here have another meaning elsewhere in this file, so this keeps them apart."""
{body}

    return {name}


{alias} = make_{alias}()'''


def _meanings(pieces: Iterable[Passage]) -> Iterator[tuple[str, object]]:
    """Each name that the code binds, with something that is equal wherever it is bound to the same thing."""
    for piece in pieces:
        if not piece.is_import:
            yield from ((name, piece) for name in piece.binds)
        for statement in piece.statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for one in statement.names:
                    name = one.asname or one.name.partition(".")[0]
                    yield name, (getattr(statement, "module", None), one.name)


def _spelt_out(pieces: list[Passage]) -> str:
    """The code, with each ``import *`` cut down to the names in use, so that it hides no others."""
    used = {name for piece in pieces for name in piece.reads}

    def named(found: re.Match[str]) -> str:
        module = import_module(found[1])
        offered = getattr(module, "__all__", [name for name in dir(module) if not name.startswith("_")])
        names = ", ".join(sorted(used.intersection(offered)))
        return f"from {found[1]} import {names}" if names else "pass"

    star = re.compile(r"from\s+([\w.]+)\s+import\s*\*")
    return "".join(star.sub(named, one.text) if EVERY_NAME in one.binds else one.text for one in pieces)


def _indented(code: str) -> str:
    """The code as the body of a function, whose variables take the place of its global ones."""
    lines, shared = code.split("\n"), set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Global):
            lines[node.lineno - 1] = re.sub(r"\bglobal\b", "nonlocal", lines[node.lineno - 1], count=1)
            shared.update(node.names)
    return indent("\n".join([*(f"{name}: object" for name in sorted(shared)), *lines]), "    ")


class Gathering:
    """The names in one file, which begins with ``opening`` and will hold these exercises' functions."""

    def __init__(self, opening: str, exercises: Iterable[Code]) -> None:
        self._taken: dict[str, object] = dict.fromkeys(vars(builtins)) | dict(_meanings(passages(opening)))
        #: What each exercise's function is called in the file: its own name, unless that is taken.
        self.names: dict[Code, str] = {}
        for one in exercises:
            self.names[one] = one.id.replace("-", "_") + "_answer" if one.name in self._taken else one.name
            self._taken[self.names[one]] = None

    def add(self, exercise: Code, pieces: list[Passage]) -> str:
        """An answer as it was typed. If it would clash with another, it is set inside a function."""
        code, alias = _spelt_out(pieces).strip(), self.names[exercise]
        pieces = passages(code)
        helpers = [(name, meaning) for name, meaning in _meanings(pieces) if name != exercise.name]
        clashes = any(self._taken.get(name, meaning) != meaning for name, meaning in helpers)
        calls_itself = any(exercise.name in piece.reads for piece in pieces)
        outer = {one.name: self.names[one] for one in exercise.builds_on if self.names[one] != one.name}
        if not (clashes or calls_itself or outer or alias != exercise.name):
            self._taken |= dict(helpers)
            return code
        # As in ``sigmoid = np.vectorize(sigmoid)``, a given name may be used before it is bound again.
        given = {"np", *exercise.given, *(one.name for one in exercise.builds_on)}
        steps = [piece for piece in pieces if not isinstance(piece.statements[0], ast.FunctionDef)]
        rebound = {name for name, _ in helpers if name in given and any(name in one.reads for one in steps)}
        parameters = ", ".join(f"{name}={outer.get(name, name)}" for name in sorted({*outer, *rebound}))
        return ENCLOSED.format(alias=alias, parameters=parameters, body=_indented(code), name=exercise.name)
