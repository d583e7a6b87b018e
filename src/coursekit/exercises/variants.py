"""The same question with fresh numbers."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from coursekit.exercises.base import drafting
from coursekit.exercises.number import Number

MOST_VARIANTS = 8
MOST_DRAWS = 200


class _FirstChoice(Random):
    def choice(self, options: Any) -> Any:
        return options[0]


def varied(make: Callable[[Random], Number]) -> Number:
    """Make a function from a random generator to a number exercise into one that offers "Another like this".

    The question first shown takes the first option of each ``random.choice``. A draw is passed over if the
    function raises ValueError, as it does when a mistake comes too near the answer, or if an earlier
    variant's answer would pass for it.
    """
    first = make(_FirstChoice(0))

    @cache
    def variants() -> list[Number]:
        kept, token = [first], drafting.set(True)
        try:
            for seed in range(MOST_DRAWS):
                with suppress(ValueError):
                    drawn = make(Random(seed))
                    if all(
                        abs(float(drawn.answer) - float(one.answer)) > 3 * drawn.tolerance for one in kept
                    ):
                        kept.append(drawn)
                if len(kept) > MOST_VARIANTS:
                    break
        finally:
            drafting.reset(token)
        first.require(len(kept) > 1, "no draw gives a valid question with another answer")
        # They are drawn by whoever first shows the exercise, but the checker finds them where it was defined.
        for variant in kept:
            object.__setattr__(variant, "module", first.module)
        return kept[1:]

    object.__setattr__(first, "variants", variants)
    return first
