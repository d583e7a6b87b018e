"""Every exercise of the course, and the answers that the generic tests give to each."""

from dataclasses import dataclass
from numbers import Real
from textwrap import indent

from support.shown import shown_in

from coursekit.exercises import Exercise


def exercises_of(lesson):
    return [value for value in shown_in(lesson) if isinstance(value, Exercise)]


@dataclass(frozen=True)
class Attempt:
    """An answer as a student would give it, its state, and the position of the feedback that it earns."""

    answer: str
    state: str
    feedback: int | None = None


def attempts(exercise):
    """Each named mistake, then the right answer. Any but text or a number needs ``source_of``."""
    if exercise.choices:
        wrong = [
            Attempt(str(i), "incorrect", i) for i in range(len(exercise.choices)) if i != exercise.answer
        ]
        return [*wrong, Attempt(str(exercise.answer), "correct", exercise.answer)]

    def typed(answer):
        if isinstance(answer, str):
            return answer
        return repr(float(answer)) if isinstance(answer, Real) else exercise.source_of(answer)

    wrong = [Attempt(typed(mistake.answer), "incorrect", i) for i, mistake in enumerate(exercise.mistakes)]
    return [*wrong, Attempt(typed(exercise.answer), "correct")]


def judge_body(exercise, body):
    """The verdict on a function with the starter's first line and this body."""
    return exercise.judge(exercise.starter.splitlines()[0] + "\n" + indent(body, "    "))
