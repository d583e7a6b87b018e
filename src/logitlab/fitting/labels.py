"""Labels of any kind that sorts: which classes they make, and which of two is class 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Integers
from logitlab.fitting.categories import finder
from logitlab.fitting.errors import listing
from logitlab.fitting.values import REAL


def classes_and_codes(labels: NDArray[Any], name: str = "y") -> tuple[NDArray[Any], Integers]:
    """Return the sorted distinct values of a checked column, and each row's position among them."""
    if labels.dtype.kind in REAL and len(labels):
        low, high = labels.min(), labels.max()
        is_high = labels == high
        if low < high and np.count_nonzero(is_high) + np.count_nonzero(labels == low) == len(labels):
            return np.array([low, high]), is_high.view(np.int8)  # Two numbers: no need to sort.
    if labels.dtype != object:
        classes = np.unique(labels)
        codes = np.searchsorted(classes, labels)
    else:
        items = labels.tolist()
        try:
            distinct = sorted(set(items))
        except TypeError:
            found = listing(sorted(set(items), key=str))
            raise ValueError(f"{name} mixes kinds of label that cannot be sorted: {found}.") from None
        places = {label: k for k, label in enumerate(distinct)}
        # An array of predictions would give every row the room of the longest label.
        is_long = any(isinstance(label, str) and len(label) > 50 for label in distinct)
        classes = np.array(distinct, dtype=object if is_long else None)
        codes = np.array([places[item] for item in items], dtype=np.intp)
    return classes, codes.astype(np.int8) if len(classes) < 128 else codes


def position_of(positive: Any, classes: NDArray[Any]) -> int:
    """Return where the label asked for as class 1 is among the classes."""
    if (position := _find(positive, classes.tolist())) < 0:
        raise ValueError(f"positive={positive!r} is not one of the labels, {listing(classes.tolist())}.")
    return position


def _find(label: Any, labels: list[Any]) -> int:
    """``read_table`` puts labels in lower case, but the caller knows them as the file spells them."""
    return -1 if np.ndim(label) else labels.index(label) if label in labels else finder(labels)(label)


def zeros_and_ones(labels: NDArray[Any], positive: Any = None, name: str = "y") -> NDArray[np.int64]:
    """Return 1 for each label of class 1, which is ``positive`` or else the later in sort order."""
    classes, codes = classes_and_codes(labels, name)
    found = classes.tolist()
    if len(found) > 2:
        raise ValueError(
            f"There are {len(found):,} classes ({listing(found)}) in {name}, but this takes two. "
            f"Make two with a comparison, such as y == {found[-1]!r}."
        )
    if len(found) == 2:
        return (codes == (1 if positive is None else position_of(positive, classes))).astype(np.int64)
    if positive is None and found[0] not in (0, 1):
        raise ValueError(f"Every label is {found[0]!r}. Say which label is class 1 with positive=.")
    return np.full(len(codes), _find(1 if positive is None else positive, found) == 0, dtype=np.int64)


def require_one_coding(y: NDArray[Any], predicted: NDArray[Any]) -> None:
    """Refuse predictions that name the classes in another way than y, such as 0 and 1 against 1 and 2.

    A predicted class that y merely lacks is allowed: a small test set need not hold every class.
    """
    true, said = (classes_and_codes(*pair)[0].tolist() for pair in ((y, "y"), (predicted, "predicted")))
    strays = set(said) - set(true)
    if any(isinstance(label, float) and label % 1 for label in strays):
        raise ValueError("predicted holds fractions. Turn probabilities into labels first, as in p > 0.5.")
    if isinstance(true[0], str) != isinstance(said[0], str):
        raise ValueError(f"Only one of y and predicted holds text: they have {true[0]!r} and {said[0]!r}.")
    # Positions in place of labels, or one of the other usual codings.
    usual = [set(range(1, len(true) + 1)), {-1, 1}] if set(true) <= {-1, *range(len(true) + 1)} else []
    recoded = any(set(said) <= coding for coding in [set(range(len(true))), *usual]) and set(true) - set(said)
    spellings = {str(label).strip().casefold() for label in true}
    respelt = any(str(label).strip().casefold() in spellings for label in strays)
    if strays and (respelt or (len(true) > 1 and (recoded or strays == set(said)))):
        raise ValueError(
            f"y holds {listing(true)}, but predicted holds {listing(said)}. Give both the same labels, "
            "as a fit's predict does."
        )
