"""Decide whether every right answer must give the model answer's result on a case that nobody wrote."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any

import numpy as np

from coursekit.exercises.domain import Case, Domain, changed, scaled
from coursekit.exercises.outcome import Outcome, Tolerance, as_numbers, call

#: About a thousand times the error of rounding, which is how much right answers differ from each other.
JITTER = 1e-13
MOST_TIES = 3


@cache
def _pattern(shape: tuple[int, ...], seed: int) -> Any:
    """Numbers from −1 to 1, with no regularity that a formula could cancel."""
    return np.sin((np.arange(np.prod(shape)) + 1.0 + 100 * seed) ** 2).reshape(shape)


def _numbers(result: Any) -> Any:
    parts = [as_numbers(part) for part in (result if isinstance(result, tuple) else [result])]
    return np.concatenate([np.full(1, np.nan) if part is None else part.ravel() for part in parts])


@dataclass(frozen=True)
class ModelAnswer:
    """An exercise's answer, with where it can be trusted. ``any_size`` holds positions of arguments."""

    function: Callable[..., Any]
    domain: Domain
    tolerance: Tolerance
    admits: Callable[..., Any] | None
    any_size: Collection[int]

    def __call__(self, case: Case) -> Outcome:
        return call(self.function, case)

    def jittered(self, case: Case, size: float) -> Case:
        """Small entries move as far as 1 does, since a right answer may well add them to it."""
        moved = list(case)
        for i in self.domain.measured:
            least = min(abs(case[i]).max(), 1) if i in self.any_size else 1
            moved[i] = case[i] + size * np.maximum(abs(case[i]), least) * _pattern(case[i].shape, i)
        return tuple(moved)

    def _is_steady(self, case: Case, result: Outcome) -> bool:
        """Whether the result survives rounding, as it does not at a tie or with a singular matrix."""
        nearby = (self(self.jittered(case, size)) for size in (JITTER, -JITTER))
        return all(outcome.matches(result, self.tolerance) for outcome in nearby)

    @cached_property
    def is_discrete(self) -> bool:
        """Whether the result moves only in jumps, as a label or a count does."""
        cases = self.domain.cases_of_size()[:2]
        return any(self(self.jittered(case, 1e-5)).matches(self(case), Tolerance(0, 0)) for case in cases)

    @cached_property
    def tied(self) -> list[Case]:
        """Written cases with a tie. If there are none, the exercise may not say how to break one."""
        cases = self.domain.cases if self.is_discrete else []
        return list(islice((case for case in cases if not self._is_steady(case, self(case))), MOST_TIES))

    def _is_free_of_rounding(self, case: Case) -> bool:
        return all(((case[i] * 8 % 1 == 0) & (abs(case[i]) < 1e6)).all() for i in self.domain.measured)

    def sure_result(
        self, case: Case, *, is_written_tie: bool = False, any_rows: bool = False
    ) -> Outcome | None:
        """What every right answer gives, or None if the case is not allowed or rounding would decide it."""
        if not self.domain.admits(case, any_rows=any_rows) or (
            self.admits and not call(self.admits, case).value
        ):
            return None
        result = self(case)
        if result.broken:
            return None
        may_tie = is_written_tie or (self.tied and self._is_free_of_rounding(case))
        return result if may_tie or self._is_steady(case, result) else None

    def takes_rows_singly(self, case: Case) -> bool:
        """Whether the result is the list, the sum or the mean of what each example gives by itself."""
        rows = self.domain.rows
        parts = [changed(case, rows, lambda array: array[:1]), changed(case, rows, lambda array: array[1:])]
        first, rest, whole = (_numbers(self(one).value) for one in [*parts, case])
        ways, count = [np.append(first, rest)], len(case[rows[0]])
        if first.shape == rest.shape:
            ways += [first + rest, (first + (count - 1) * rest) / count]
        return bool(np.isfinite(whole).all()) and any(self.tolerance.accepts(way, whole) for way in ways)

    def only_rescales(self, positions: Sequence[int]) -> bool:
        """Whether a change of these arguments' units only rescales the result, so that nothing saturates."""
        factor = 2.0**13

        def holds_for(case: Case) -> bool:
            before, after = (_numbers(self(one).value) for one in (case, scaled(case, positions, factor)))
            if before.shape != after.shape:
                return False
            powers = before * factor ** np.arange(-2, 3)[:, None]
            return bool((abs(after - powers) <= 1e-9 * abs(powers)).any(axis=0).all())

        cases = [self.domain.cases_of_size()[0], self.domain.cases[0]]
        return not self.is_discrete and all(map(holds_for, cases))
