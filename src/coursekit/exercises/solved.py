"""Load the functions that a student has solved, so that other code can rely on them as it would on ours."""

import copy
import functools
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from coursekit.exercises.checking import exercises_in
from coursekit.exercises.submission import FILENAME, execute
from coursekit.exercises.trials import without_trials
from coursekit.student_code import captured, legible

Function = Callable[..., Any]
#: A ``Code``, whose module imports this one.
CodeExercise = Any


def form_of(result: Any) -> Any:
    """The name of the type of a number or an array's entries, a tuple of such names, or None."""
    if isinstance(result, tuple):
        return tuple(map(form_of, result))
    if not isinstance(result, int | float | np.ndarray | np.generic):
        return None
    return {"b": "bool", "i": "int", "f": "float"}.get(np.asarray(result).dtype.kind)


def form_of_arrays(values: Sequence[Any]) -> Any:
    """The name of the type that holds the entries of all these, or None unless they are all arrays."""
    if not all(isinstance(value, np.ndarray) for value in values):
        return None
    return form_of(np.concatenate([value.ravel() for value in values]))


def conformed(result: Any, form: Any) -> Any:
    """A list, a fraction or the like as a NumPy array or number of the named type."""
    if form is None:
        return result
    if isinstance(form, tuple):
        return tuple(map(conformed, result, form))
    numbers = np.asarray(result).real.astype(float)
    if form != "float" and np.array_equal(numbers, numbers.astype(form)):
        numbers = numbers.astype(form)
    return numbers[()]


def dependable(function: Function, takes: Mapping[str, Any], form: Any) -> Function:
    """The function, given copies of its arguments in the types that it was checked with.

    ``takes`` has the form of each parameter, by the starter's name for it. ``form`` is that of the result.
    """

    @functools.wraps(function)
    def wrapped(*arguments, **named):  # type: ignore[no-untyped-def]
        values = [copy.copy(value) for value in arguments]
        named = {name: copy.copy(value) for name, value in named.items()}
        for position, (name, its_form) in enumerate(takes.items()):
            # The function may have other names for its parameters.
            if position == len(values) and name in named:
                values.append(named.pop(name))
            if position < len(values):
                values[position] = conformed(values[position], its_form)
        return conformed(function(*values, **named), form)

    return wrapped


def _filename(exercise: CodeExercise) -> str:
    return f"<your {exercise.name}>"


def load(exercise: CodeExercise, source: str, own: Mapping[str, str], filename: str = FILENAME) -> Any:
    """What the code gives the exercise's name to. It builds on ``own`` solutions, by id, or else on ours."""
    earlier = {one.name: _solved(one, own) if one.id in own else one.answer for one in exercise.builds_on}
    return execute(source, {**exercise.given, **earlier}, filename).get(exercise.name)


def _solved(exercise: CodeExercise, own: Mapping[str, str]) -> Function:
    """The student's own function, without its trial lines."""
    try:
        with captured(relay=False):
            source = without_trials(legible(own[exercise.id]), exercise.name)
            function = load(exercise, source, own, _filename(exercise))
    except (SyntaxError, ValueError) as error:
        raise ImportError(
            f"your {exercise.name} cannot be loaded ({type(error).__name__}: {error})"
        ) from None
    if not callable(function):
        raise ImportError(f"your answer to “{exercise.title}” defines no function called {exercise.name}")
    return dependable(function, exercise.takes, exercise.form)


def raised_inside(error: BaseException, earlier: Sequence[CodeExercise]) -> tuple[str, str] | None:
    """The innermost of these exercises' functions that an error came through: its name, and its file's."""
    found = None
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for one in earlier:
            if frame.f_code.co_filename == _filename(one):
                found = f"your {one.name}", _filename(one)
            elif frame.f_code is getattr(one.answer, "__code__", None):
                found = f"our {one.name}", ""
    return found


def solved_functions(answers: Mapping[str, Mapping[str, str]]) -> dict[str, Function]:
    """The student's functions by name, from ``{module: {exercise id: last right answer}}``.

    Where two have one name, that of the later module or exercise wins. One that does not load is left out,
    and those that build on it get ours.
    """
    sources = {id: source for by_id in answers.values() for id, source in by_id.items() if source}
    exercises = []
    for module in answers:
        # Saved answers may be from an edition with other lessons.
        with suppress(ImportError):
            exercises += [one for one in exercises_in(module).values() if one.kind == "code"]
    own: dict[str, str] = {}
    functions = {}
    for one in dict.fromkeys(each for exercise in exercises for each in [*exercise.lineage, exercise]):
        if one.id in sources:
            with suppress(Exception, SystemExit):
                functions[one] = _solved(one, own | {one.id: sources[one.id]})
                own[one.id] = sources[one.id]
    return {one.name: functions[one] for one in exercises if one in functions}
