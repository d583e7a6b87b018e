"""What every kind of exercise has in common."""

import re
import sys
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from inspect import cleandoc
from types import FrameType
from typing import Any, ClassVar, Generic, TypeVar

from coursekit.exercises.checking import defined
from coursekit.student_code import SECONDS

Answer = TypeVar("Answer", covariant=True)

#: Set while variants are made, which share their original's id and must not take its place.
drafting = ContextVar("drafting", default=False)


@dataclass(frozen=True)
class Mistake(Generic[Answer]):
    """A likely wrong answer, in the same form as the right one, and what to say to whoever gives it."""

    answer: Answer
    feedback: str
    _: KW_ONLY
    #: A few words that finish "41 students…", such as "summed instead of averaging". Histories keep it.
    name: str = ""


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Exercise:
    """A question with hints and a worked solution. Text is Markdown with TeX; the title is plain."""

    kind: ClassVar[str]

    id: str
    title: str
    prompt: str
    hints: Sequence[str]
    solution: str
    mistakes: Sequence[Mistake[Any]] = field(init=False, default=())
    #: Where the exercise was defined, so that another interpreter can find it.
    module: str = field(init=False)
    #: Gives the same question with other numbers. :func:`varied` sets it.
    variants: Callable[[], Sequence["Exercise"]] = field(init=False, default_factory=lambda: tuple)

    def __post_init__(self) -> None:
        self.require(
            re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", self.id),
            "the id must be lower-case words joined by hyphens",
        )
        self.require(not isinstance(self.hints, str) and self.hints, "hints must be a list of one or more")
        self.require("$" not in self.title, "the title is plain text, so use Unicode in place of TeX")
        texts = [self.title, self.prompt, self.solution, *self.hints, *self.feedback]
        self.require(
            all(text.strip() for text in texts), "a title, prompt, hint, solution or feedback is empty"
        )
        self.require(
            not re.search(r"[\a\b\f\r\t\v]", "".join(texts)),
            'its text has a control character; write TeX in a raw string, r"..."',
        )
        self.validate()
        object.__setattr__(self, "module", self._defining_module())
        if not drafting.get():
            defined.setdefault(self.module, {})[self.id] = self

    @staticmethod
    def _defining_module() -> str:
        frame: FrameType = sys._getframe()
        while frame.f_code.co_name != "<module>" and frame.f_back:
            frame = frame.f_back
        return str(frame.f_globals.get("__name__"))

    def require(self, condition: object, complaint: str) -> None:
        """Refuse a faulty definition when it is made, not when a student meets it."""
        if not condition:
            raise ValueError(f"Exercise {self.id!r}: {complaint}.")

    def validate(self) -> None:
        """Check what is particular to this kind."""
        raise NotImplementedError

    def rehearse(self) -> None:
        """Use whatever a check would, so that the site's build sees each file that it needs."""

    @property
    def foreseen(self) -> Sequence[Any]:
        """The options or the named mistakes."""
        return self.mistakes

    @property
    def feedback(self) -> list[str]:
        """The prepared feedback: one entry for each of those."""
        return [one.feedback for one in self.foreseen]

    @property
    def key(self) -> dict[str, Any]:
        """What the page needs to judge an answer, or to ask Python to."""
        return {"module": self.module, "seconds": SECONDS}

    @property
    def facts(self) -> dict[str, Any]:
        """What the site's build needs to know."""
        displaced = defined.get(self.module, {}).get(self.id) is not self
        return {"id": self.id, "module": self.module, "displaced": displaced}

    @property
    def note(self) -> str:
        """Markdown under the answer box, on what may be typed there."""
        return ""

    @property
    def choices(self) -> list[str]:
        """What there is to pick from, if the answer is not typed."""
        return []

    @property
    def opening_code(self) -> str:
        """What the editor holds at first, if the answer is code."""
        return ""

    @property
    def worked(self) -> str:
        """The whole worked solution."""
        return cleandoc(self.solution)

    def __repr__(self) -> str:
        return f"Exercise ({self.kind}): {self.title}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from coursekit.exercises.view import display_bundle

        return display_bundle(self)
