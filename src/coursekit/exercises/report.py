"""A verdict as the output of a notebook cell."""

from dataclasses import dataclass

from coursekit.exercises.verdict import Verdict


@dataclass(frozen=True, repr=False)
class Report:
    """It is true if the function passed."""

    verdict: Verdict
    feedback: str

    def __bool__(self) -> bool:
        return self.verdict.state == "correct"

    def __repr__(self) -> str:
        details = [f"{label}:\n{text}" for label, text in self.verdict.details]
        said = " ".join(filter(None, [self._heading, self.feedback, self.verdict.message]))
        return "\n".join([said, *details])

    @property
    def _heading(self) -> str:
        return "✓ Correct." if self else "✗ Not yet."

    def _repr_markdown_(self) -> str:
        parts = [self.verdict.message, *(f"{label}:\n{text}" for label, text in self.verdict.details)]
        evidence = "\n\n".join(filter(None, parts)).replace("\n", "\n    ")
        return f"**{self._heading}** {self.feedback}\n\n    {evidence}"
