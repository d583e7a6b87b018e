"""What ``read_table`` returns as X and y where there is no pandas, as in the page's Python."""

from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.encoding import Features
from logitlab.fitting.errors import listing

NEEDS_PANDAS = "needs pandas, so it runs in the notebook. Here, use X['name'] or np.asarray(X)."


class Labels(np.ndarray[Any, Any]):
    """An array with a name for ``fit`` to report. As with a Series, ``y[rows]`` and ``y == 1`` keep it."""

    name: str | None = None

    def __array_finalize__(self, source: Any) -> None:
        self.name = getattr(source, "name", None)

    def __array_wrap__(self, array: Any, *details: Any) -> Any:
        """A sum or a mean is a plain number."""
        return super().__array_wrap__(array, *details) if array.ndim else array[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class FeatureTable(Features):
    """Named columns of numbers. Being ``Features``, they bring their categories to ``fit``."""

    attrs: dict[str, Any]

    @property
    def columns(self) -> list[str]:
        return list(self.encoding.columns)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __getitem__(self, name: Any) -> Any:
        if not isinstance(name, str):
            raise TypeError(f"Choosing rows or several columns {NEEDS_PANDAS}")
        if name not in self:
            raise KeyError(f"There is no column {name!r}. The columns are {listing(self.columns)}.")
        return self.values[:, self.columns.index(name)]

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"X.{name} {NEEDS_PANDAS}")

    def __repr__(self) -> str:
        return f"A table of {len(self):,} rows, with the columns {listing(self.columns)}:\n{self.values}"

    # Features is a tuple, and none of what follows from that may show.
    def _replace(self, **changes: Any) -> Any:
        return Features(*self.__getnewargs__())._replace(**changes)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (*tuple.__iter__(self),)

    def _refuse(self, *_: Any) -> NoReturn:
        raise TypeError(f"Calculating with the whole of X {NEEDS_PANDAS}")

    __add__ = __mul__ = __rmul__ = __sub__ = __truediv__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    index = count = property()
