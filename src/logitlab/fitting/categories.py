"""One column of categories: recognising it, listing them, and finding new cells in that list."""

import re
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Integers
from logitlab.fitting.errors import listing
from logitlab.fitting.text import clean, folded
from logitlab.fitting.values import REAL, as_array, as_column, as_number, is_missing, row_name

MOST_CATEGORIES = 100
MOST_DECLARED_CATEGORIES = 2_000
ANY_OTHER = "(any other)"  # The reference, where dropped indicators leave it unknown.
DRESSED_NUMBER = re.compile(r"\s*[-+−$€£]?\d[\d,.\s]*[%€]?")  # 1,5 or $12 or 40%


def is_words(column: Any) -> bool:
    """Return whether a column holds text and no numbers. A mixture is more likely a slip than categories."""
    if column.dtype.kind not in "OUT":
        return False
    cells = as_array(column, "X").tolist()
    if not all(isinstance(cell, str) or is_missing(cell) for cell in cells):
        return False
    texts = [cell for cell in set(cells) if not is_missing(cell)]
    return bool(texts) and all(
        as_number(text) is None and not DRESSED_NUMBER.fullmatch(text) for text in texts
    )


def _text(cell: Any) -> str:
    """Return what a cell shows: 3 for 3.0, and no invisible characters."""
    return clean(str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell))


def learn_categories(
    column: Any, name: str, declared: bool, used: NDArray[np.bool_] | None
) -> tuple[tuple[str, ...], Integers]:
    """Return the categories in sort order, or in a pandas category's own, and each row's position there."""
    cells = as_column(column, f"Column {name!r}")
    seen = set((cells if used is None or len(used) != len(cells) else cells[used]).tolist())
    if column.dtype.name == "category":
        ordered = [cell for cell in column.dtype.categories.tolist() if cell in seen]
    else:
        ordered = sorted(seen, key=_text if cells.dtype.kind not in REAL else float)
    kinds = tuple(dict.fromkeys(map(_text, ordered)))
    if len(kinds) > (MOST_DECLARED_CATEGORIES if declared else min(MOST_CATEGORIES, max(10, len(cells) / 2))):
        raise ValueError(
            f"Column {name!r} has {len(kinds):,} different values in {len(cells):,} rows "
            f"({listing(kinds, 3)}), too many to be categories. If they are numbers or dates, convert them. "
            "Otherwise group them, or leave the column out."
        )
    places = {kind: k for k, kind in enumerate(kinds)}
    positions = {cell: places[_text(cell)] for cell in seen}
    return kinds, np.array([positions.get(cell, 0) for cell in cells.tolist()], dtype=np.intp)


def _loosely(text: str) -> str:
    """Fold further, so that STRASSE finds straße."""
    return folded(text).casefold()


def finder(known: Sequence[Any]) -> Callable[[Any], int]:
    """Return what finds a value's position in ``known``, or -1.

    Spelling is forgiven unless it tells two of them apart, and the number 3 finds a file's "3.0" or "03".
    """
    texts, numbers = [*map(_text, known)], [*map(as_number, known)]
    spelling = next((way for way in (_loosely, folded) if len(set(map(way, texts))) == len(texts)), clean)
    places = {spelling(text): k for k, text in enumerate(texts)}

    def find(cell: Any) -> int:
        if (text := spelling(_text(cell))) in places:
            return places[text]
        return (
            numbers.index(float(cell)) if isinstance(cell, Real) and numbers.count(float(cell)) == 1 else -1
        )

    return find


def known_codes(column: Any, name: str, kinds: tuple[str, ...]) -> Integers:
    """Return each new row's position in ``kinds``."""
    cells, find = as_column(column, f"Column {name!r}").tolist(), finder(kinds)
    positions = {cell: find(cell) for cell in set(cells)}
    codes = np.array([positions[cell] for cell in cells], dtype=np.intp)
    if len(strangers := np.flatnonzero(codes < 0)):
        raise unseen(name, cells[strangers[0]], row_name(column, strangers[0]), kinds)
    return codes


def unseen(name: str, cell: Any, row: str, kinds: Sequence[str]) -> ValueError:
    found = f"Column {name!r} has {listing([cell])} in {row}"
    if kinds[0] == ANY_OTHER:
        return ValueError(
            f"{found}. Some of its indicators were dropped from X, so whether the fit saw that category is "
            f"unknown. It knows {listing(kinds[1:])}. "
            "Fit again with all the indicators: fit itself leaves out any that are spare."
        )
    return ValueError(
        f"{found}, a category that the fit never saw, so it has no weight. The fit knows {listing(kinds)}."
    )
