"""Derive from an exercise's written cases those that authors forget: integers, ties, zeros and extremes.

A right answer must never be refused, so a case is kept only if the model answer is sure of its result.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any

import numpy as np

from coursekit.exercises.domain import Case, Domain, changed, scaled
from coursekit.exercises.outcome import Outcome, Tolerance
from coursekit.exercises.trust import ModelAnswer

TINY, SMALL, LARGE, HUGE = 1e-9, 1e-4, 1e4, 1e18
SHORT_RUN, LONG_RUN, VERY_LONG_RUN = 12, 110, 1010
#: Sums of products of such integers fit in 32 bits, which is all that the page's NumPy gives them.
LARGEST_INTEGER = 1000
MOST_TRIES = 4
TINY_CASE, BIG_CASE = 5, 300


@dataclass(frozen=True)
class Derived:
    """A case, what the answer makes of it, and a clause that says what is special about it."""

    case: Case
    expected: Outcome
    special: str
    #: Whether an error is no fault here, as when ``w += step`` is given integers that were never promised.
    may_raise: bool = False
    #: For a case of integers, the same numbers as floats. If that fails too, their type is not the cause.
    as_floats: "Derived | None" = None

    def failure(
        self, run: Callable[[Case], Outcome], tolerance: Tolerance
    ) -> "tuple[Derived, Outcome] | None":
        """The plainest form of this case that ``run`` gets wrong, and what it makes of it."""
        outcome = run(self.case)
        if outcome.matches(self.expected, tolerance):
            return None
        return (self.as_floats and self.as_floats.failure(run, tolerance)) or (self, outcome)

    def excuses(self, outcome: Outcome) -> bool:
        return self.may_raise and isinstance(outcome.error, Exception)

    @property
    def remark(self) -> str:
        """For a verdict. It gives a cause only for integers, where the same case as floats has passed."""
        if self.as_floats:
            return (
                f"In this input, {self.special}. Your function is right on the same numbers as floats. An "
                "array made from integers, as by copy or zeros_like, cannot hold fractions: use dtype=float."
            )
        return f"In this input, {self.special}. That may or may not be the cause."


def _with(case: Case, position: int, value: Any) -> Case:
    return (*case[:position], value, *case[position + 1 :])


def _rounded(array: Any) -> Any:
    """To whole numbers, with no zero among those that were all positive."""
    return np.maximum(np.rint(array), 1) if (array > 0).all() else np.rint(array) + 0.0


def _with_zeros(array: Any) -> Any:
    return np.where(np.arange(array.size).reshape(array.shape) % 2, 0.0, array)


def _with_a_repeat(array: Any) -> Any:
    return np.concatenate([array[:-1], array[:1]])


def _has_a_zero(case: Case) -> bool:
    return any(isinstance(value, float) and value == 0 for value in case)


@dataclass(frozen=True)
class Deriver:
    """``floats`` and ``integers`` are the positions of the arguments that the exercise says hold those."""

    answer: ModelAnswer
    floats: Collection[int]
    integers: Collection[int]

    @np.errstate(all="ignore")
    def cases(self) -> list[Derived]:
        if not self._domain.measured:
            return []
        kinds = [self._zeros, self._repeats, self._extremes, self._single_row, self._orders, self._loops]
        other_data = [] if self._is_approximate else kinds
        # Rounding makes ties and zeros too, so integers come last, after the cases that would name those.
        return [derived for kind in [self._ties, *other_data, self._integers] for derived in kind()]

    @property
    def _domain(self) -> Domain:
        return self.answer.domain

    @property
    def _is_approximate(self) -> bool:
        """A loose tolerance allows for iteration, and a right method need not converge on other data."""
        return max(self.answer.tolerance.relative, self.answer.tolerance.absolute) > 1e-6

    @cached_property
    def _sources(self) -> list[Case]:
        """The written cases: one that is easy to read, then one with many examples, then the others."""
        handy, *others = self._domain.cases_of_size()
        second = self._domain.cases_of_size(BIG_CASE)[0]
        # If the result is a yes or a no, it matters more to have one of each.
        if isinstance(result := self.answer(handy).value, bool | np.bool_):
            second = next((case for case in others if self.answer(case).value != result), second)
        return list({id(case): case for case in [handy, second, *others]}.values())

    def _named(self, positions: Iterable[int]) -> str:
        return " and ".join(self._domain.names[position] for position in positions)

    def _each(self, positions: Sequence[int], change: Callable[[Any], Any]) -> Iterator[Case]:
        return (changed(case, positions, change) for case in self._sources[:MOST_TRIES])

    def _first(self, candidates: Iterable[Case], special: str, count: int = 0) -> Iterator[Derived]:
        """The first case that may be kept. A result that moves in jumps hides faults, so it gets two."""
        results = ((case, self.answer.sure_result(case)) for case in candidates)
        kept = (Derived(case, expected, special) for case, expected in results if expected)
        return islice(kept, count or 1 + self.answer.is_discrete)

    def _integers(self) -> Iterator[Derived]:
        groups = [
            some for group in self._domain.units if (some := [i for i in group if i not in self.floats])
        ]
        together = [[*chain(*groups)]] if len(groups) > 1 else []
        # One array may be given the type of its partner, which then loses its fractions.
        alone = [[i] for group in groups if len(group) > 1 for i in group]
        count = MOST_TRIES if self.answer.is_discrete else 2
        for group in groups + alone + together:
            entries = f"the entries of {self._named(group)} are"
            rounded = [] if self._is_approximate else self._each(group, _rounded)
            # Rounding may break what the prompt promises, but a case may be whole already.
            whole = (case for case in self._sources if all((case[i] % 1 == 0).all() for i in group))
            small = (
                case
                for case in chain(rounded, whole)
                if all(abs(case[i]).max() <= LARGEST_INTEGER for i in group)
            )
            for one in self._first(small, f"{entries} whole numbers", count if group in groups else 1):
                case = changed(one.case, group, lambda array: array.astype(int))
                if self.answer(case).matches(one.expected, self.answer.tolerance):
                    may_raise = group in alone or any(i not in self.integers for i in group)
                    yield Derived(case, one.expected, f"{entries} integers", may_raise, as_floats=one)

    def _relabelled(self, case: Case) -> Case:
        for i, (low, high) in self._domain.labels.items():
            case = _with(case, i, np.where(case[i] == low, high, low).astype(case[i].dtype))
        return case

    def _ties(self) -> Iterator[Derived]:
        for case in self.answer.tied:
            swapped = self._relabelled(case)
            if self._domain.labels and (expected := self.answer.sure_result(swapped, is_written_tie=True)):
                yield Derived(swapped, expected, "there is an exact tie")
            either_side = (self.answer.jittered(case, size) for size in (TINY, -TINY))
            yield from self._first(either_side, "there is very nearly a tie, but not quite")

    def _zeros(self) -> Iterator[Derived]:
        # A zero in an array may matter only beside another, as in 0/0.
        sources = sorted(self._sources, key=_has_a_zero, reverse=True)[:MOST_TRIES]
        for i in self._domain.measured:
            name = self._domain.names[i]
            some = (changed(case, [i], _with_zeros) for case in sources)
            yield from self._first(some, f"some entries of {name} are exactly zero", count=1)
            if i not in self._domain.rows:
                yield from self._first([changed(sources[0], [i], np.zeros_like)], f"{name} is all zeros")

    def _repeats(self) -> Iterator[Derived]:
        """For code that finds an entry, such as the intercept, by its value."""
        for i in self._domain.measured:
            sources = [case for case in self._sources if len(case[i]) > 1 and case[i][0].any()]
            repeated = (changed(case, [i], _with_a_repeat) for case in sources[:MOST_TRIES])
            name = self._domain.names[i]
            yield from self._first(repeated, f"{name}[0] and {name}[-1] are equal", count=2)

    def _extremes(self) -> Iterator[Derived]:
        source = self._sources[0]
        for group in self._domain.units:
            entries = f"the entries of {self._named(group)} are"
            sources = self._sources[: 1 + self.answer.is_discrete]
            tiny = (scaled(case, group, size) for size in (TINY, SMALL) for case in sources)
            yield from self._first(tiny, f"{entries} tiny")
            if self.answer.is_discrete or group[0] in self._domain.rows:
                close = changed(source, group, lambda array: 1 + array * TINY)
                yield from self._first([close], f"{entries} nearly equal")
            if all(i in self.answer.any_size for i in group):
                yield from self._first(self._each(group, lambda array: array * HUGE), f"{entries} very large")
            elif self.answer.only_rescales(group):
                yield from self._first([scaled(source, group, LARGE)], f"{entries} large")

    def _single_row(self) -> Iterator[Derived]:
        rows = self._domain.rows
        if all(len(case[rows[0]]) > 1 for case in self._domain.cases) and self.answer.takes_rows_singly(
            self._sources[0]
        ):
            single = changed(self._sources[0], rows, lambda array: array[:1])
            if expected := self.answer.sure_result(single, any_rows=True):
                yield Derived(single, expected, "there is just one example")

    def _orders(self) -> Iterator[Derived]:
        """One row may decide a result such as a maximum, so the rows take turns at the ends."""
        rows, source = self._domain.rows, self._domain.cases_of_size(TINY_CASE)[0]
        shifts = range(1, min(len(source[rows[0]]), TINY_CASE))
        turned = [changed(source, rows, partial(np.roll, shift=shift, axis=0)) for shift in shifts]
        result = self.answer(source)
        if self._domain.steps is None and all(
            self.answer(case).matches(result, self.answer.tolerance) for case in turned
        ):
            yield from self._first(turned, "the rows of an earlier input are in another order", TINY_CASE)

    def _loops(self) -> Iterator[Derived]:
        if (steps := self._domain.steps) is None:
            return
        start = [i for i, *others in self._domain.units if not others and i not in self._domain.rows][:1]
        if start:
            yield from self._first(self._each(start, np.negative), f"{self._named(start)} is a poor start")
        if self._domain.labels:
            balanced = (scaled(self._with_twins(case), start, 1e-6) for case in self._sources[:MOST_TRIES])
            yield from self._first(balanced, "the start is very near the end, so each step gains little")

        if (size := self._domain.step_size) is not None:
            tiny = scaled(_with(self._sources[0], steps, SHORT_RUN), [size], 1e-5)
            yield from self._first([tiny], "the steps are tiny, so each gains little")
        if max(case[steps] for case in self._domain.cases) < LONG_RUN:
            short = _with(self._domain.cases[0], steps, SHORT_RUN)
            has_settled = self.answer(short).matches(
                self.answer(_with(short, steps, SHORT_RUN + 1)), self.answer.tolerance
            )
            long = short if has_settled else _with(short, steps, LONG_RUN)
            yield from self._first([long], "there are many steps")
        if size is not None:
            slow = scaled(_with(self._domain.cases[0], steps, VERY_LONG_RUN), [size], 0.01)
            # A right answer that calls itself for each step would be too deep for Python.
            for one in self._first([slow], "there are over a thousand steps"):
                yield replace(one, may_raise=True)

    def _with_twins(self, case: Case) -> Case:
        """Each example with a near twin of the other class, so that weights near zero are nearly the best."""
        twins = self._relabelled(self.answer.jittered(case, 1e-6))
        for i in self._domain.rows:
            case = _with(case, i, np.concatenate([case[i], twins[i]]))
        return case
