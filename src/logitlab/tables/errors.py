"""What is wrong with a table, kept apart from what to do about it."""

from collections.abc import Sequence

REMEDIES = {
    "leave out": "You can leave the column out by listing the others in columns=[...].",
    "worked out": "Leave it out by listing the others in columns=[...].",
    "insist": "List the other columns in columns=[...] to leave it out, or list it too to use it anyway.",
    "categorical": "If the values are categories as written, pass categorical=[{name!r}].",
    "drop": "To leave out incomplete rows, pass missing='drop'.",
    "decimal": "Say which mark is the decimal one: decimal='.' or decimal=','.",
    "names": "Add a row of column names above it, or pass names=[...].",
    "header": "Leave out names=, or delete that row.",
    "encoding": "Name its encoding, as in encoding='cp1251'.",
    "sheet": "Choose one, as in sheet={name!r}.",
    "codes": "If so, pass missing_codes={{{name!r}: {values}}} and missing='drop'. "
    "If not, pass real_values={{{name!r}: {values}}}.",
    "counts": "If so, pass counts={name!r}. If each row is one example, pass counts=False.",
    "other counts": "Name another column of counts.",
    "trials": "If {name!r} counts all the trials, pass trials={name!r}; if only the failures, "
    "failures={name!r}. If each row is one example, pass counts=False.",
}


class TableError(ValueError):
    """A ``problem``, and keys of ``REMEDIES``, which a form can word in terms of its own controls.

    ``name`` is the column or sheet that the remedies are about, and ``values`` the numbers in doubt.
    """

    def __init__(self, problem: str, *remedies: str, name: str = "", values: Sequence[float] = ()) -> None:
        advice = (REMEDIES[key].format(name=name, values=list(values)) for key in remedies)
        super().__init__(" ".join([problem, *advice]))
        self.problem, self.remedies, self.name, self.values = problem, remedies, name, tuple(values)
