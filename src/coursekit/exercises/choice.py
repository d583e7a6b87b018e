"""Multiple choice. The browser judges these without Python."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from coursekit.exercises.base import Exercise


@dataclass(frozen=True)
class Option:
    """One answer, with why it is right, or why it is tempting and wrong."""

    text: str
    feedback: str
    _: KW_ONLY
    correct: bool = False
    #: For a wrong option, as for a :class:`Mistake`.
    name: str = ""


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Choice(Exercise):
    """A question with exactly one right option."""

    kind = "choice"

    options: Sequence[Option]

    def validate(self) -> None:
        self.require(len(self.options) >= 2, "it needs two or more options")
        self.require(
            sum(option.correct for option in self.options) == 1, "exactly one option must be correct"
        )
        self.require(
            len({option.text for option in self.options}) == len(self.options), "two options are alike"
        )

    @property
    def foreseen(self) -> Sequence[Any]:
        return self.options

    @property
    def key(self) -> dict[str, Any]:
        return super().key | {"answer": self.answer}

    @property
    def choices(self) -> list[str]:
        return [option.text for option in self.options]

    @property
    def answer(self) -> int:
        """The position of the right option."""
        return [option.correct for option in self.options].index(True)
