"""Put into words what went wrong in a student's code."""

import linecache
import re
import reprlib
import traceback
from collections.abc import Sequence
from typing import Any

import numpy as np

from coursekit.exercises.outcome import Outcome, Tolerance, as_numbers, is_finite
from coursekit.student_code import NoKeyboard

MAX_SHOWN = 600
NOTEBOOK_ADVICE = (
    "Only NumPy, the course's module and Python's standard library are sure to be here. "
    "Code that needs matplotlib, SciPy, pandas or statsmodels runs in the notebook."
)


_ADVICE: dict[type[BaseException], str] = {
    NoKeyboard: "input() cannot be used here. Write the value into the code instead.",
    SystemExit: "Your code called exit(). Use return to hand back the result.",
    MemoryError: "Your code asked for more memory than there is. Check the sizes of your arrays.",
    RecursionError: "Your function calls itself without end.",
}


def show(value: Any, digits: int = 7) -> str:
    """A value as a student would print it, cut short if it is large."""
    if isinstance(value, np.ndarray):
        formatter: Any = {"float": lambda number: show(number, digits)}
        text = np.array2string(value, max_line_width=60, separator=", ", formatter=formatter, threshold=24)
    elif isinstance(value, float | np.floating):
        text = f"{value:.{digits}g}"
    elif isinstance(value, np.generic):
        text = str(value)
    elif isinstance(value, tuple) and len(value) < 10:
        text = f"({', '.join(map(show, value))})"
    else:
        text = getattr(value, "__name__", None) or reprlib.repr(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " …"


def show_case(names: Sequence[str], case: Sequence[Any], digits: int = 7) -> str:
    """One argument to a line, with the rows of a matrix lined up."""
    return "\n".join(
        f"{name} = " + show(value, digits).replace("\n", "\n" + " " * (len(name) + 3))
        for name, value in zip(names, case, strict=False)
    )


def locate(error: BaseException, filename: str) -> tuple[int | None, str]:
    """The number and text of the last line of the student's own code that led to an error."""
    if isinstance(error, SyntaxError) and error.filename == filename:
        lines = [error.lineno or 1]
    else:
        lines = [
            n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == filename
        ]
    return (lines[-1], linecache.getline(filename, lines[-1]).strip()[:MAX_SHOWN]) if lines else (None, "")


def explain_error(error: BaseException) -> str:
    """Python's own words, with advice where they would not be enough."""
    # Where addresses have 32 bits, as in the browser, NumPy refuses a huge array before asking for memory.
    if isinstance(error, ValueError) and "array is too big" in str(error):
        return _ADVICE[MemoryError]
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"{error.name} cannot be imported. {NOTEBOOK_ADVICE}"
    if advice := next((text for kind, text in _ADVICE.items() if isinstance(error, kind)), ""):
        return advice
    if isinstance(error, ValueError) and re.search("broadcast|matmul|not aligned", str(error)):
        # NumPy's account of its own signatures would only get in the way.
        sizes = re.sub(r", with gufunc signature \S+", "", str(error)[:MAX_SHOWN]).strip()
        return f"Two arrays do not fit together ({sizes}). Print the shape of each one on this line."
    words = (error.msg if isinstance(error, SyntaxError) else str(error))[:MAX_SHOWN]
    return f"{type(error).__name__}: {words.rstrip('.')}." if words else type(error).__name__


def _shape(numbers: Any) -> str:
    return f"an array of shape {numbers.shape}" if numbers.ndim else "a single number"


def explain_value(got: Outcome, expected: Any, names: Sequence[str], tolerance: Tolerance) -> str:
    """Why a call that did return is not right."""
    if got.changed:
        return (
            f"Your function changes its argument {names[got.changed[0]]}, which belongs to the caller. "
            "Operators such as += and assignments to a slice work in place: make a new array instead."
        )
    return _explain(got.value, expected, tolerance, "The result")


def _explain(value: Any, expected: Any, tolerance: Tolerance, subject: str) -> str:
    if value is None:
        return f"{subject} is None. Is a return statement missing?"
    if value is ...:
        return f"{subject} is still the placeholder “...”. Put your own code in its place."
    if isinstance(expected, tuple):
        if not isinstance(value, tuple | list) or len(value) != len(expected):
            return f"{subject} should be {len(expected)} values, as in “return a, b”."
        for position, (part, wanted) in enumerate(zip(value, expected, strict=True), start=1):
            if not tolerance.accepts(part, wanted):
                return _explain(part, wanted, tolerance, f"Value {position} of the result")
    numbers, wanted = as_numbers(value), as_numbers(expected)
    if wanted is not None:
        if numbers is None:
            return f"{subject} should be {_shape(wanted)}, but it is of type {type(value).__name__}."
        if numbers.shape != wanted.shape:
            square = numbers.ndim == 2 and numbers.shape[0] == numbers.shape[1] > 1 and wanted.ndim < 2
            cause = " Combining shapes (N, 1) and (N,) broadcasts to N × N." if square else ""
            return f"{subject} should be {_shape(wanted)}, but it is {_shape(numbers)}.{cause}"
        if is_finite(wanted) and not is_finite(numbers):
            return f"{subject} has NaN or infinity in it. Look for log(0), 0/0, or an exp that overflows."
        if tolerance.accepts(-numbers, wanted):
            return f"{subject} has the right size but the opposite sign for this input."
    return f"{subject} is not the expected one for this input."
