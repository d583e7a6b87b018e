"""Check what a fit is given: features, labels and counts, and that they belong together."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from logitlab.arrays import Array, Integers
from logitlab.fitting.dependence import without_repeats
from logitlab.fitting.encoding import Features, encode
from logitlab.fitting.errors import listing
from logitlab.fitting.labels import classes_and_codes, position_of
from logitlab.fitting.values import as_column, require_same_rows, whole_counts

MOST_CLASSES = 100


class Data(NamedTuple):
    """Checked inputs. X may be the caller's own array, so nothing may write to it."""

    features: Features
    y: Integers  # positions in `classes`
    classes: NDArray[Any]
    label: str  # what y is called
    counts: Array | None  # how many examples each row stands for; never 0

    @property
    def X(self) -> NDArray[Any]:
        return self.features.values

    @property
    def columns(self) -> tuple[str, ...]:
        return self.features.encoding.columns

    def without_repeats(self) -> "Data":
        """Leave out the indicators that we made and that add nothing."""
        return self._replace(features=without_repeats(self.features))

    def with_two_classes(self, caller: str, positive: Any = None, advice: str = "") -> "Data":
        """Require two classes, and put ``positive`` second."""
        if len(self.classes) > 2:
            found = listing(self.classes.tolist())
            raise ValueError(f"y has {len(self.classes)} classes ({found}), but {caller} takes two.{advice}")
        if positive is None or position_of(positive, self.classes) == 1:
            return self
        return self._replace(y=1 - self.y, classes=self.classes[::-1])


def training_data(
    X: Any, y: Any, columns: Sequence[str] | None = None, counts: Any = None, check_finite: bool = True
) -> Data:
    """Check features and labels, and leave out the rows that stand for no examples.

    A solver stalls on NaN anyway. It can save a pass over X by calling ``require_finite`` only then.
    """
    repeats = None if counts is None else whole_counts(counts)
    used = None if repeats is None or repeats.all() else repeats > 0
    features = encode(X, columns=columns, used=used)
    label, y = _name_and_values(y)
    labels = as_column(y, "y")
    rows = [("X", features.source, len(features.values)), ("y", y, len(labels))]
    require_same_rows(*rows, *([] if repeats is None else [("counts", counts, len(repeats))]))
    if check_finite or used is not None:
        features.require_finite()
    if repeats is not None and used is not None:
        features = features._replace(values=features.values[used], source=None)
        labels, repeats = labels[used], repeats[used]
    classes, codes = classes_and_codes(labels)
    if len(classes) < 2:
        found = f"only one class, {listing(classes.tolist())}" if len(codes) else "no rows"
        raise ValueError(f"y has {found}. Fitting needs examples of at least two classes.")
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"y has {len(classes):,} different values, which is too many classes "
            f"(the limit is {MOST_CLASSES}). Is it a measurement or an identifier, and not a label?"
        )
    return Data(features, codes, classes, label, repeats)


def _name_and_values(y: Any) -> tuple[str, Any]:
    if isinstance(y, Mapping) and len(y) == 1:
        [(name, y)] = y.items()
    else:
        name = next(iter(y.columns), None) if hasattr(y, "columns") else getattr(y, "name", None)
    return "y" if name is None else str(name), y
