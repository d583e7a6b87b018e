"""A question answered by a function, judged by what it does and never by how it is written."""

import ast
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from inspect import cleandoc
from textwrap import dedent
from typing import Any

from coursekit.exercises.base import Exercise, Mistake
from coursekit.exercises.derived import Derived, Deriver
from coursekit.exercises.diagnosis import explain_error, explain_value, locate, show, show_case
from coursekit.exercises.domain import Case, Domain
from coursekit.exercises.outcome import Outcome, Tolerance, best_explanation, call, shapes
from coursekit.exercises.report import Report
from coursekit.exercises.solved import dependable, form_of, form_of_arrays, load, raised_inside
from coursekit.exercises.submission import FILENAME, as_typed, last_definition
from coursekit.exercises.trust import ModelAnswer
from coursekit.exercises.verdict import Verdict
from coursekit.figures.picture import picture
from coursekit.figures.scene import Scene
from coursekit.student_code import Illegible, legible

Function = Callable[..., Any]
#: Each case, with what the answer makes of it.
Reference = list[tuple[Case, Outcome]]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Code(Exercise):
    """The student completes the last function in ``starter``; it must agree with ``answer`` on all ``cases``.

    ``answer`` and the mistakes are also shown and run as student code, so they may use only ``np``, what is
    ``given``, the functions of ``builds_on`` and what the starter defines. Run uses the first case, so make
    it a small one.

    ``picture`` takes the student's function and returns a scene of what it does, to show with Run and Check.
    With ``keeps_arguments``, the exercise says that they must be left unchanged, and checks it.

    More cases are derived from ``cases``. The arguments named in ``integers`` are said to hold integers at
    times, and must then work. Those in ``any_size`` may be very large. ``admits`` takes a derived case's
    arguments, and says whether they are as the prompt promises.
    """

    kind = "code"

    starter: str
    answer: Function
    cases: Callable[[], Sequence[Sequence[Any]]]
    mistakes: Sequence[Mistake[Function]] = ()
    given: Mapping[str, Any] = field(default_factory=dict)
    builds_on: Sequence["Code"] = ()
    picture: Callable[[Function], Scene] | None = None
    keeps_arguments: bool = False
    relative_tolerance: float = 1e-6
    absolute_tolerance: float = 1e-9
    integers: Sequence[str] = ()
    any_size: Sequence[str] = ()
    admits: Callable[..., Any] | None = None

    def validate(self) -> None:
        object.__setattr__(self, "starter", dedent(self.starter).strip() + "\n")
        self.require(callable(self.cases), "cases must be a function that returns a list of argument tuples")
        functions = [self.answer, *(mistake.answer for mistake in self.mistakes)]
        self.require(all(map(callable, functions)), "the answer and the mistakes must be functions")
        self.require(
            len(set(functions)) == len(functions), "a function is used twice among answer and mistakes"
        )
        self.require(
            all(isinstance(one, Code) for one in self.builds_on), "it can build only on code exercises"
        )
        self.require(self._definition.args.args, "the starter's function takes no arguments")
        self.require(
            all(
                not isinstance(names, str) and set(names) <= set(self._parameters)
                for names in (self.integers, self.any_size)
            ),
            "integers and any_size must be lists of the function's parameters",
        )

    @cached_property
    def _definition(self) -> ast.FunctionDef:
        try:
            definition = last_definition(self.starter)
        except SyntaxError as error:
            raise ValueError(f"Exercise {self.id!r}: the starter is not valid Python: {error}.") from None
        if definition is None:
            raise ValueError(f"Exercise {self.id!r}: the starter defines no function.")
        return definition

    @property
    def name(self) -> str:
        """The name of the function that the student writes."""
        return self._definition.name

    @property
    def _parameters(self) -> list[str]:
        return [argument.arg for argument in self._definition.args.args]

    @cached_property
    def _cases(self) -> Sequence[Case]:
        return self.cases()

    @cached_property
    def takes(self) -> dict[str, Any]:
        """The type in which each parameter is given, if it is an array."""
        columns = zip(self._parameters, *self._cases, strict=False)
        return {name: form_of_arrays(values) for name, *values in columns}

    @cached_property
    def form(self) -> Any:
        """The types in which the answer gives its result."""
        return form_of(call(self.answer, self._cases[0]).value)

    @property
    def note(self) -> str:
        names = ", ".join(f"`{name}`" for name in ["np", *self.given, *(one.name for one in self.builds_on)])
        integers = ", ".join(f"`{name}`" for name in self.integers)
        return (
            f"Given: {names}."
            + f" These may hold integers: {integers}." * bool(integers)
            + " Leave the arguments unchanged." * self.keeps_arguments
        )

    @property
    def lineage(self) -> list["Code"]:
        """The exercises that this one builds on, directly or not, each after those that it needs."""
        return list(dict.fromkeys(each for one in self.builds_on for each in [*one.lineage, one]))

    @property
    def key(self) -> dict[str, Any]:
        earlier = [
            {"id": one.id, "name": one.name, "title": one.title, "direct": one in self.builds_on}
            for one in self.lineage
        ]
        return super().key | {"earlier": earlier}

    @property
    def facts(self) -> dict[str, Any]:
        function = {"id": self.id, "module": self.module, "name": self.name}
        return super().facts | {"function": function | {"earlier": [one.id for one in self.lineage]}}

    @property
    def opening_code(self) -> str:
        return self.starter

    @property
    def worked(self) -> str:
        return f"{super().worked}\n\n```python\n{self.source_of(self.answer)}```"

    def source_of(self, function: Function) -> str:
        """The starter with its last function replaced by this one."""
        before = self.starter.splitlines(keepends=True)[: self._definition.lineno - 1]
        return "".join(before) + as_typed(function, self.name)

    def rehearse(self) -> None:
        self._draw(self.answer, *self._reference()[0])

    def check(self, function: Function) -> Report:
        """Check a function written in an ordinary notebook cell."""
        if not callable(function):
            raise TypeError(f"Pass the function itself, as in check({self.name}), without calling it.")
        filename = getattr(getattr(function, "__code__", None), "co_filename", "")
        verdict = self._compare(function, self._reference(), filename)
        return Report(verdict, "" if verdict.mistake is None else cleandoc(self.feedback[verdict.mistake]))

    def judge(
        self, source: str, *, run_only: bool = False, earlier: Mapping[str, str] | None = None
    ) -> Verdict:
        """Run typed code and check it, or just try it on the first case. The caller limits the time.

        ``earlier`` holds the student's own solutions to the exercises that this one builds on, by id.
        """
        try:
            source = legible(source)
        except Illegible as error:
            return Verdict("unread", str(error), line=error.line)
        # The reference comes first, because the student's code could alter what it relies on.
        reference = self._reference()
        own = {one.id: text for one in self.lineage if (text := (earlier or {}).get(one.id))}
        verdict = self._attempt(source, own, reference, run_only)
        # An earlier function passed its own cases, but can still fail on these.
        if own and verdict.state == "incorrect":
            with_ours = self._attempt(source, {}, reference, run_only)
            if with_ours.state == "correct":
                names = " or ".join(one.name for one in self.lineage if one.id in own)
                message = f"This function is right, but it needed ours in place of your {names}. "
                message += verdict.message or "With yours, the result is wrong for this input."
                return replace(with_ours, message=message, details=verdict.details)
            # A mistaken loop can magnify the rounding in which their function differs from ours.
            if verdict.mistake is None and with_ours.mistake is not None:
                return with_ours
        return verdict

    def _attempt(self, source: str, own: Mapping[str, str], reference: Reference, run_only: bool) -> Verdict:
        loaded = call(lambda: load(self, source, own), ())
        if loaded.error is not None:
            verdict = self._failure(loaded.error, FILENAME)
        elif not callable(function := loaded.value):
            verdict = Verdict("incorrect", f"Your code should define a function called {self.name}.")
        else:
            example = reference[0]
            verdict = (
                self._try(function, example[0]) if run_only else self._compare(function, reference, FILENAME)
            )
            verdict = replace(verdict, picture=self._draw(function, *example))
        details = [*_printed(loaded, "Printed first"), *verdict.details]
        return replace(verdict, state="ran" if run_only else verdict.state, details=details)

    def _reference(self) -> Reference:
        reference = [(case, call(self.answer, case)) for case in self._cases]
        for _, outcome in reference:
            self.require(outcome.error is None, f"the answer raises {outcome.error!r} on one of its cases")
        return reference

    @property
    def _tolerance(self) -> Tolerance:
        return Tolerance(self.relative_tolerance, self.absolute_tolerance)

    def _said_to_be_floats(self) -> set[str]:
        """The parameters in any sentence that speaks of floats, or all of them if it names none."""
        said: set[str] = set()
        for sentence in re.split(r"[.;]\s", f"{self.prompt}. {self.starter.partition(':')[2]}"):
            if re.search(r"\bfloat", sentence):
                said |= set(re.findall(r"\w+", sentence)) & set(self._parameters) or set(self._parameters)
        return said - set(self.integers)

    @cached_property
    def _derived(self) -> list[Derived]:
        def positions(names: Collection[str]) -> list[int]:
            return [position for position, name in enumerate(self._parameters) if name in names]

        domain = Domain(self._parameters, self._cases)
        answer = ModelAnswer(self.answer, domain, self._tolerance, self.admits, positions(self.any_size))
        return Deriver(answer, positions(self._said_to_be_floats()), positions(self.integers)).cases()

    def _draw(self, function: Function, example: Case, expected: Outcome) -> dict[str, Any] | None:
        """Nothing is drawn of a function that raises or returns the wrong shape: the verdict says so."""
        if self.picture is None or shapes(call(function, example).value) != shapes(expected.value):
            return None
        drawn = call(self.picture, [dependable(function, self.takes, form_of(expected.value))])
        return call(lambda: picture(drawn.value), ()).value

    def _evidence(self, case: Case, outcome: Outcome, digits: int = 7) -> list[tuple[str, str]]:
        return [("Input", show_case(self._parameters, case, digits)), *_printed(outcome)]

    def _try(self, function: Function, case: Case) -> Verdict:
        outcome = call(function, case)
        if outcome.error is not None:
            return self._failure(outcome.error, FILENAME, *self._evidence(case, outcome))
        details = [*self._evidence(case, outcome), ("Returned", show(outcome.value))]
        return Verdict("ran", f"Ran {self.name} on an example. Check tries more inputs.", details=details)

    def _compare(self, function: Function, reference: Reference, filename: str) -> Verdict:
        run = partial(call, function, watch_arguments=self.keeps_arguments)
        cases, got = [case for case, _ in reference], []
        for case in cases:
            got.append(run(case))
            # Interrupting the kernel should end the check, not move it on to the next case.
            if isinstance(got[-1].error, KeyboardInterrupt):
                return self._failure(got[-1].error, filename)
        passed = [
            mine.matches(right, self._tolerance) for mine, (_, right) in zip(got, reference, strict=True)
        ]
        if not all(passed):
            mistake, index = self._known_mistake(cases, got, passed) or (None, passed.index(False))
            return self._refusal(*reference[index], got[index], mistake, filename)

        # Only a function that is right on ordinary inputs waits for the others to be derived.
        return self._compare_derived(run, cases, got, filename)

    def _compare_derived(
        self, run: Callable[[Case], Outcome], cases: list[Case], got: list[Outcome], filename: str
    ) -> Verdict:
        """The verdict on a function that ``got`` the right results for the written ``cases``."""
        count = len(cases)
        for derived in self._derived:
            failure = derived.failure(run, self._tolerance)
            if failure is None:
                count += 1
                continue
            one, mine = failure
            if one.excuses(mine):
                continue
            known = self._known_mistake([*cases, one.case], [*got, mine], [True] * len(cases) + [False])
            mistake = known[0] if known else None
            verdict = self._refusal(one.case, one.expected, mine, mistake, filename, digits=14)
            return replace(verdict, message=f"{verdict.message} {one.remark}".strip())
        message = f"Your function gives the right result on all {count} inputs."
        return Verdict("correct", message, details=_printed(got[0]))

    def _known_mistake(
        self, cases: list[Case], got: list[Outcome], passed: list[bool]
    ) -> tuple[int, int] | None:
        mistakes = [partial(call, one.answer, watch_arguments=self.keeps_arguments) for one in self.mistakes]
        return best_explanation(cases, got, passed, mistakes, self._tolerance)

    def _refusal(
        self, case: Case, expected: Outcome, got: Outcome, mistake: int | None, filename: str, digits: int = 7
    ) -> Verdict:
        evidence = self._evidence(case, got, digits)
        if got.error is not None:
            return replace(self._failure(got.error, filename, *evidence), mistake=mistake)
        message = (
            explain_value(got, expected.value, self._parameters, self._tolerance) if mistake is None else ""
        )
        details = [*evidence, ("Expected", show(expected.value)), ("Yours", show(got.value))]
        return Verdict("incorrect", message, mistake, details)

    def _failure(self, error: BaseException, filename: str, *details: tuple[str, str]) -> Verdict:
        line, text = locate(error, filename)
        message, where = explain_error(error), [(f"Line {line}", text)] if line else []
        if inside := raised_inside(error, self.lineage):
            earlier, its_filename = inside
            message = f"The error arose inside {earlier}, from an earlier exercise. {message}"
            its_line, its_text = locate(error, its_filename)
            where += [(f"Line {its_line} of {earlier}", its_text)] if its_line else []
        return Verdict("incorrect", message, details=[*where, *details], line=line)


def _printed(outcome: Outcome, label: str = "Printed") -> list[tuple[str, str]]:
    return [(label, outcome.printed)] if outcome.printed else []
