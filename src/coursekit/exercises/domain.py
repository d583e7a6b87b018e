"""What an exercise's inputs may be, as far as its author's cases show.

Whatever holds of every written case, such as that ``p`` lies between 0 and 1, may be something that the
prompt promises. So a derived case must keep to it too.
"""

import math
import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np

Case = Sequence[Any]
Rule = Callable[[Case], Any]
Property = Callable[[Any], Any]

_STEP_COUNT = re.compile(r"(n_?|num_)?(steps|iters?|iterations|epochs|updates)")
_STEP_SIZE = re.compile(r"step(_?size)?|(learning_)?rate|lr|eta|alpha")
#: A case with about this many numbers is general enough to show a fault, and small enough to read.
_HANDY_SIZE = 22
#: A table up to this size may have a meaning for each entry, as a table of utilities does.
_SMALL_TABLE = 9


def changed(case: Case, positions: Collection[int], change: Callable[[Any], Any]) -> Case:
    """The case with the arguments at these positions changed."""
    return tuple(change(value) if i in positions else value for i, value in enumerate(case))


def scaled(case: Case, positions: Collection[int], factor: float) -> Case:
    return changed(case, positions, lambda value: value * factor)


def _near(values: Any, target: Any) -> Any:
    return (abs(values - target) < 1e-12).all()


def _is_symmetric(a: Any) -> Any:
    return a.ndim == 2 and len(a) == a.shape[1] and _near(a, a.T)


def _has_full_rank(a: Any) -> Any:
    return a.ndim == 2 and np.linalg.matrix_rank(a - a.mean(axis=0), tol=1e-6) == a.shape[1]


_OF_ANY_ARRAY: list[Property] = [
    lambda a: (a > 0).all(),
    lambda a: (a >= 0).all(),
    lambda a: (a >= 1).all(),
    lambda a: (a < 0).all(),
    lambda a: (a <= 0).all(),
    lambda a: (abs(a) < 1).all(),
    lambda a: (abs(a) <= 1).all(),
    lambda a: (a % 1 == 0).all(),
    lambda a: (a[1:] > a[:-1]).all(),
    lambda a: (a[1:] >= a[:-1]).all(),
    lambda a: (a[1:] <= a[:-1]).all(),
    lambda a: _near(a.sum(), 1),
    lambda a: _near(a.sum(axis=-1), 1),
    lambda a: _near(a.sum(axis=0), 0),
    lambda a: _near((a**2).sum(axis=-1), 1),
    lambda a: a.ndim == 2 and (a[:, 0] == 1).all(),
    _is_symmetric,
    lambda a: _is_symmetric(a) and np.linalg.eigvalsh(a)[0] > 1e-6,
    lambda a: _is_symmetric(a) and np.linalg.eigvalsh(a)[-1] < -1e-6,
]
_OF_ROWS: list[Property] = [
    lambda a: (a != a[0]).any(axis=0).all(),
    lambda a: a.dtype.kind == "f" or len(np.unique(a)) == len(a),
    _has_full_rank,
]


def _grouped(positions: Sequence[int], key: Callable[[int], Any]) -> list[list[int]]:
    groups: dict[Any, list[int]] = {}
    for position in positions:
        groups.setdefault(key(position), []).append(position)
    return list(groups.values())


class Domain:
    """The part that each argument plays, by its position, and the rules that all the written cases obey."""

    def __init__(self, names: Sequence[str], cases: Sequence[Case]) -> None:
        self.names, self.cases = names, cases
        self._columns = columns = list(zip(*cases, strict=False))[: len(names)]
        self.arrays = [i for i, column in enumerate(columns) if all(map(self._is_array, column))]
        self._whole = [i for i, column in enumerate(columns) if all(map(self._is_whole, column))]
        #: The number of steps that a loop makes, if there is one.
        self.steps = next((i for i in self._whole if _STEP_COUNT.fullmatch(names[i])), None)
        numbers = [i for i, column in enumerate(columns) if isinstance(column[0], float)]
        self.step_size = next((i for i in numbers if _STEP_SIZE.fullmatch(names[i])), None)

        entries = {i: np.concatenate([array.ravel() for array in columns[i]]) for i in self.arrays}
        ends = {i: (values.min(), values.max()) for i, values in entries.items()}
        two_valued = [
            i for i in self.arrays if ((entries[i] == ends[i][0]) | (entries[i] == ends[i][1])).all()
        ]
        #: The two values that each array of labels takes.
        self.labels = {i: ends[i] for i in two_valued if columns[i][0].ndim == 1 and ends[i][0] < ends[i][1]}
        #: Arrays of real numbers, such as features, scores and weights.
        self.measured = [i for i in self.arrays if entries[i].dtype.kind == "f" and i not in two_valued]
        #: Those in groups that may be in the same units, such as a training set and a test set.
        self.units = _grouped(self.measured, lambda i: tuple((a.ndim, a.shape[-1]) for a in columns[i]))
        by_length = _grouped(self.arrays, lambda i: tuple(map(len, columns[i])))
        #: The arrays that have an entry for each example.
        self.rows = max(by_length, key=lambda group: sum(map(len, columns[group[0]])), default=[])

    @staticmethod
    def _is_array(value: Any) -> bool:
        is_numeric = isinstance(value, np.ndarray) and value.dtype.kind in "bif"
        return bool(is_numeric and value.ndim and value.size and np.isfinite(value).all())

    @staticmethod
    def _is_whole(value: Any) -> bool:
        return isinstance(value, int | np.integer) and not isinstance(value, bool)

    def cases_of_size(self, size: int = _HANDY_SIZE) -> list[Case]:
        """The written cases, with the quickest and most general of about this many numbers first."""

        def awkwardness(case: Case) -> float:
            misfit = abs(math.log(sum(case[i].size for i in self.arrays) / size))
            steps = 1 if self.steps is None else case[self.steps]
            few_rows = len(case[self.rows[0]]) < 3
            one_class = any((case[i] == case[i][0]).all() for i in self.labels)
            round_settings = sum(isinstance(value, float) and value.is_integer() for value in case)
            return float(misfit + (steps / 8 if steps else 9) + few_rows + 2 * one_class + round_settings)

        return sorted(self.cases, key=awkwardness)

    @cached_property
    def _rules(self) -> list[Rule]:
        def of(has: Property, i: int) -> Rule:
            return lambda case: has(case[i])

        def below(i: int, j: int) -> Rule:
            return lambda case: case[i].shape == case[j].shape and (case[i] < case[j]).all()

        def within_rows(i: int) -> Rule:
            return lambda case: case[i] <= len(case[self.rows[0]])

        rules = [of(has, i) for i in self.measured for has in _OF_ANY_ARRAY]
        rules += [of(self._in_the_same_order(i), i) for i in self.measured if self._is_small_table(i)]
        rules += [below(i, j) for i, j in permutations(self.measured, 2)]
        rules += [within_rows(i) for i in self._whole if self.rows and i != self.steps]
        return [rule for rule in rules if all(map(rule, self.cases))]

    def _is_small_table(self, position: int) -> bool:
        first, *others = self._columns[position]
        is_table = first.ndim == 2 and first.size <= _SMALL_TABLE
        return is_table and all(other.shape == first.shape for other in others)

    def _in_the_same_order(self, position: int) -> Property:
        always = np.all([np.less.outer(table, table) for table in self._columns[position]], axis=0)
        return lambda a: always.shape == 2 * a.shape and np.less.outer(a, a)[always].all()

    @cached_property
    def _row_rules(self) -> list[tuple[Property, int]]:
        return [(has, i) for i in self.rows for has in _OF_ROWS if all(map(has, self._columns[i]))]

    def admits(self, case: Case, *, any_rows: bool = False) -> bool:
        """With ``any_rows``, the examples need not differ as the written ones do."""
        varied = any_rows or all(has(case[i]) for has, i in self._row_rules)
        return varied and all(rule(case) for rule in self._rules)
