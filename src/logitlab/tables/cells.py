"""Single cells: their text, and numbers as people write them, such as 1,234.5 or 1.234,5 or 1 234,5."""

import re

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.text import clean, folded

Cells = NDArray[np.object_]  # Tidied text. An empty cell is empty text.

# Stata writes .a, and MySQL \N. The last two are spreadsheet errors: #N/A, #NV, #DIV/0!, #Н/Д, Err:502.
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|all|both|overall|combined):?", re.IGNORECASE)
MISSING = re.compile(
    r"(?i:|n\.?/?a\.?|<na>|nan|null|missing|[?.–—]|-+)|\.[a-z]|\\N|#[^\sa-z\d]+(0!)?|Err:\d+"
)
THOUSANDS = {".": ", '’", ",": ". '’"}  # For each decimal mark, the marks that may group thousands.
NUMBER = {
    mark: rf"[-+−]?(?:(?:\d++|[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})++)(?:[{mark}]\d*+)?|[{mark}]\d++)"
    r"(?:[eE][-+]?\d++)?"
    for mark, groups in THOUSANDS.items()
}
is_number = re.compile("|".join(NUMBER.values())).fullmatch


class Stored(str):
    """A number that a workbook stored as one, so that its point is not in doubt."""


def tidy(cells: str) -> list[str]:
    """Split cells that are joined by NULs, and clean each. One long text is far quicker than many short."""
    return clean(cells).replace(" \0", "\0").replace("\0 ", "\0").split("\0")


def name_key(name: str) -> str:
    """Column names match whatever their case, and with spaces for underscores."""
    return clean(folded(str(name)).casefold().replace("_", " "))


def short(cell: str) -> str:
    return cell[:60] + "…" * (len(cell) > 60)
