"""Call a function on one case, and compare what came of it with what should have."""

import re
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from coursekit.student_code import captured


def as_numbers(value: Any) -> Any:
    """The value as an array of floats, or None if it is not numeric."""
    try:
        # np.linalg.eig gives complex numbers even where they are all real.
        array = np.asarray(np.real_if_close(value))
    except ValueError:
        return None
    if array.dtype == object and all(isinstance(one, Real | Decimal | np.bool_) for one in array.flat):
        return array.astype(float)
    return array.astype(float) if array.dtype.kind in "biuf" else None


def shapes(value: Any) -> Any:
    """The shape of a number or an array, or of each in a tuple."""
    numbers = as_numbers(value)
    if numbers is None and isinstance(value, tuple | list):
        return [shapes(part) for part in value]
    return getattr(numbers, "shape", None)


def is_finite(value: Any) -> bool:
    """Whether a number, an array or a tuple of them is free of NaN and infinity."""
    if isinstance(value, tuple):
        return all(map(is_finite, value))
    numbers = as_numbers(value)
    return numbers is None or bool(np.isfinite(numbers).all())


@dataclass(frozen=True)
class Tolerance:
    """How near two results must be to count as the same."""

    relative: float
    absolute: float

    def accepts(self, value: Any, target: Any, *, any_overflow: bool = False) -> bool:
        """With ``any_overflow``, NaN and the infinities count as one: which of them appears is luck."""
        wanted, numbers = as_numbers(target), as_numbers(value)
        if wanted is None and isinstance(target, tuple | list):
            return (
                isinstance(value, tuple | list)
                and len(value) == len(target)
                and all(
                    self.accepts(*pair, any_overflow=any_overflow) for pair in zip(value, target, strict=True)
                )
            )
        if wanted is None:
            return bool(np.array_equal(value, target)) or (callable(target) and value is target)
        if numbers is None or numbers.shape != wanted.shape:
            return False
        # The usual case comes first, since a check makes hundreds of comparisons and np.isclose is slow.
        if np.isfinite(wanted).all():
            return bool((abs(numbers - wanted) <= self.absolute + self.relative * abs(wanted)).all())
        close = np.isclose(numbers, wanted, rtol=self.relative, atol=self.absolute, equal_nan=True)
        return bool((close | (any_overflow & ~np.isfinite(numbers) & ~np.isfinite(wanted))).all())


def _cause(error: BaseException) -> object:
    """``@`` and ``dot`` word the same clash of sizes differently."""
    clash = re.search(r"size (\d+) is different from (\d+)|(\d+) \(dim \d\) != (\d+)", str(error))
    return type(error), {size for size in clash.groups() if size} if clash else str(error)


@dataclass(frozen=True)
class Outcome:
    """What one call returned, raised and printed, and the positions of the arguments that it changed."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: tuple[int, ...] = ()

    @property
    def broken(self) -> bool:
        return self.error is not None or not is_finite(self.value)

    def matches(self, other: "Outcome", tolerance: Tolerance, *, any_overflow: bool = False) -> bool:
        if self.error is not None and other.error is not None:
            return _cause(self.error) == _cause(other.error)
        return (
            self.error is other.error
            and bool(self.changed) == bool(other.changed)
            and tolerance.accepts(self.value, other.value, any_overflow=any_overflow)
        )


def call(function: Callable[..., Any], case: Sequence[Any], *, watch_arguments: bool = False) -> Outcome:
    """Call a function on fresh copies of the arguments. Whatever it raises or prints is caught."""
    arguments = [deepcopy(argument) for argument in case]
    try:
        with captured() as printed, np.errstate(all="ignore"), warnings.catch_warnings():
            # Such as "Mean of empty slice", which np.errstate does not cover.
            warnings.simplefilter("ignore", RuntimeWarning)
            value = function(*arguments)
    except BaseException as error:
        return Outcome(error=error, printed=str(printed))
    changed = [
        position
        for position, (after, before) in enumerate(zip(arguments, case, strict=True))
        if watch_arguments
        and isinstance(before, np.ndarray | list)
        and not Tolerance(0, 0).accepts(after, before)
    ]
    return Outcome(value, printed=str(printed), changed=tuple(changed))


def best_explanation(
    cases: Sequence[Sequence[Any]],
    got: Sequence[Outcome],
    passed: Sequence[bool],
    mistakes: Sequence[Callable[[Sequence[Any]], Outcome]],
    tolerance: Tolerance,
) -> tuple[int, int] | None:
    """The mistake that behaves most like the student's function, and the first case that shows it.

    Two versions of one mistake often overflow on different cases, so a case on which just one of them breaks
    does not rule the mistake out, as long as the student's function works somewhere.
    """
    candidates = []
    for index, mistake in enumerate(mistakes):
        alike, exact = [], 0
        for case, mine in zip(cases, got, strict=True):
            theirs = mistake(case)
            alike.append(mine.matches(theirs, tolerance, any_overflow=True))
            exact += alike[-1] and mine.matches(theirs, tolerance)
            if not (alike[-1] or mine.broken or theirs.broken):
                break
        else:
            shown = [case for case, same in enumerate(alike) if same and not passed[case]]
            works_somewhere = any(same and not mine.broken for same, mine in zip(alike, got, strict=True))
            if shown and (all(alike) or works_somewhere):
                candidates.append((-sum(alike), -exact, index, shown[0]))
    return min(candidates)[2:] if candidates else None
