"""Run cells in one namespace, as a notebook would. The page undoes it all afterwards."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from coursekit.cells.integers import Integers
from coursekit.cells.rewriting import INTEGERS, with_wide_integers
from coursekit.exercises.diagnosis import NOTEBOOK_ADVICE, explain_error, locate
from coursekit.exercises.solved import solved_functions
from coursekit.figures.figure import LiveFigure
from coursekit.figures.picture import picture
from coursekit.runtime import randomness
from coursekit.student_code import Illegible, captured, compiled, legible, new_namespace

FILENAME = "<this cell>"
MOST_PICTURES = 12
NARROW = (
    "NumPy’s integers have 32 bits in this page, and 64 in a notebook. "
    "For numbers beyond ±2,147,483,647, make the array with dtype=float or dtype=np.int64."
)
WRAPPED = f"A whole number was too large for its array and wrapped round, so results may be wrong. {NARROW}"


def names_bound(code: ast.AST) -> set[str]:
    """The names that running this code gives values to, or more."""
    names = set()
    for node in ast.walk(code):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
    return names


class Session:
    """The cells of one lesson, from the top."""

    def __init__(self) -> None:
        self._integers = Integers()
        self._names = new_namespace()
        self._names["__builtins__"] |= {"display": self._display, INTEGERS: self._integers}
        self._pictures: list[dict[str, Any]] = []
        self._cells_above = 0
        #: Names that only a notebook can make, such as ``plt``.
        self._notebook_names: set[str] = set()

    def _display(self, *values: object) -> None:
        for value in values:
            drawn = picture(value() if isinstance(value, LiveFigure) else value)
            if drawn is None:
                print(repr(value))
            elif len(self._pictures) < MOST_PICTURES:
                self._pictures.append(drawn)
            else:
                raise ValueError(f"A cell can draw up to {MOST_PICTURES} pictures")

    def _needs_notebook(self, error: BaseException) -> bool:
        missing = isinstance(error, NameError) and error.name in self._notebook_names
        return missing or isinstance(error, ModuleNotFoundError)

    def adopt(self, functions: Mapping[str, Any]) -> None:
        """Put a student's functions in place of the lesson's, but not in place of its data."""
        self._names |= {name: own for name, own in functions.items() if callable(self._names.get(name, own))}

    def _parsed(self, source: str, filename: str) -> ast.Module:
        self._integers.narrow_on_purpose = "int32" in source
        return with_wide_integers(compiled(source, filename, flags=ast.PyCF_ONLY_AST))

    def run_above(self, source: str) -> bool:
        """Run a cell for the names that it makes, passing over what needs a notebook. False if it fails."""
        self._cells_above += 1
        self._pictures = []
        filename = f"<cell {self._cells_above}>"
        try:
            source = legible(source)
            with captured(relay=False):
                for statement in self._parsed(source, filename).body:
                    try:
                        exec(compiled(source, filename, ast.Module([statement], [])), self._names)
                    except (NameError, ImportError) as error:
                        if not self._needs_notebook(error):
                            raise
                        # An older value must not pass for the one that this line would have made.
                        self._notebook_names |= (lost := names_bound(statement))
                        for name in lost:
                            self._names.pop(name, None)
        except BaseException:
            return False
        return True

    def _execute(self, source: str) -> None:
        tree = self._parsed(source, FILENAME)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compiled(source, FILENAME, tree), self._names)
        if isinstance(last, ast.Expr):
            value = eval(compiled(source, FILENAME, ast.Expression(last.value), "eval"), self._names)
            if value is not None and not source.rstrip().endswith(";"):
                self._display(value)

    def run(self, source: str) -> dict[str, Any]:
        """What a cell prints and draws and, if it fails, why and on which line."""
        self._pictures, result = [], {}
        with captured() as printed:
            try:
                self._execute(legible(source))
            except Illegible as error:
                result = {"error": str(error), "line": error.line}
            except BaseException as error:
                line, text = locate(error, FILENAME)
                result = {"error": explain_error(error), "line": line, "text": text}
                if isinstance(error, NameError) and self._needs_notebook(error):
                    origin = f"{error.name} comes from code that runs only in the notebook."
                    result["error"] = f"{origin} {NOTEBOOK_ADVICE}"
                elif isinstance(error, SyntaxError) and text.startswith(("%", "!")):
                    result["error"] = "Lines that begin with % or ! run only in the notebook."
                elif re.search("out of bounds for int32|convert to C long", str(error)):
                    result["error"] = f"{explain_error(error)} {NARROW}"
        if self._integers.wrapped:
            result["caution"] = WRAPPED
        return result | {"printed": str(printed), "pictures": self._pictures}


_page = Session()


def run_above(cell: dict[str, Any]) -> dict[str, bool]:
    """Run ``{"source", "seed"}`` again. With the seed of its own last run, it draws the same numbers."""
    randomness.refresh(cell["seed"])
    return {"finished": _page.run_above(cell["source"]), "random": randomness.were_drawn()}


def run(cell: dict[str, Any]) -> dict[str, Any]:
    """Run ``{"source", "seed", "solved"}``. The last holds the answers whose functions the cell is to see."""
    _page.adopt(solved_functions(cell["solved"]))
    randomness.refresh(cell["seed"])
    return _page.run(cell["source"]) | {"random": randomness.were_drawn()}
