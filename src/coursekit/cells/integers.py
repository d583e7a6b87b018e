"""Give a cell's whole numbers the notebook's range.

NumPy's default integer has 64 bits in a notebook but 32 in the page, where ``np.array([50000]) ** 2`` would
be negative. The default cannot be changed, and NumPy indexes with it. So ``rewriting.py`` sends a cell's
arithmetic here, to be done in 64 bits, and each result goes back to 32 if it fits.
"""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

_ARRAYS = (np.ndarray, np.generic)


def _has_bits(value: object, bits: int) -> bool:
    return isinstance(value, _ARRAYS) and value.dtype.kind == "i" and 8 * value.dtype.itemsize == bits


def _is_whole(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, _ARRAYS) and value.dtype.kind in "bi")


def _widened(value: Any) -> Any:
    return value.astype(np.int64) if _has_bits(value, 32) else value


def _fits(value: Any) -> bool:
    return not _has_bits(value, 64) or bool(np.all(value.astype(np.int32) == value))


def _is_numpys(function: object) -> bool:
    is_ufunc = isinstance(getattr(function, "__self__", function), np.ufunc)
    return is_ufunc or str(getattr(function, "__module__", "")).startswith("numpy")


def _as_array(value: Any) -> Any:
    """NumPy would make 32-bit integers of plain ones itself, too late for them to be widened."""
    if type(value) is int:
        return np.asarray(value)[()]
    items = value if isinstance(value, list | tuple | range) else [None]
    return np.asarray(value) if all(isinstance(item, int | np.integer | list) for item in items) else value


class Integers:
    """The arithmetic of one lesson's cells."""

    # For the rewritten code, which can count on no other name.
    wide, operator = np.int64, operator

    def __init__(self) -> None:
        #: Whether a number has been cut to 32 bits, which a reader must then be told.
        self.wrapped = False
        #: Code that asks for 32 bits by name would wrap round in a notebook too.
        self.narrow_on_purpose = False

    def narrowed(self, result: Any) -> Any:
        if not _has_bits(result, 64):
            return result
        if not _fits(result):
            if not self.narrow_on_purpose:
                return result
            self.wrapped = True
        return result.astype(np.int32)

    def operate(self, operation: Callable[..., Any], *operands: Any) -> Any:
        for operand in operands:
            if isinstance(operand, _ARRAYS) and _has_bits(operand, 32):
                result = operation(*map(_widened, operands))
                return result if any(_has_bits(one, 64) for one in operands) else self.narrowed(result)
        return operation(*operands)

    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """Call what has the name of one of NumPy's arithmetical functions, and may be something else."""
        owner = getattr(function, "__self__", None)
        if arguments and (function is sum or function is math.prod):
            return self.narrowed(function(map(_widened, arguments[0]), *arguments[1:], **named))
        if isinstance(owner, np.ndarray):
            function, arguments = getattr(type(owner), function.__name__), (owner, *arguments)
        elif _is_numpys(function):
            arguments = (*map(_as_array, arguments[:1]), *arguments[1:])
        elif function is not pow:
            return function(*arguments, **named)
        return self.operate(partial(function, **named), *arguments)

    def storing(self, container: Any, value: Any) -> Any:
        """The value in ``container[...] = value``. An array that exists already cannot be widened."""
        self.wrapped |= _has_bits(container, 32) and not _fits(value)
        return value

    def updating(self, container: Any, old: Any, operation: Callable[..., Any], value: Any) -> Any:
        """The value in ``old += value`` or the like, where ``old`` is ``container`` or a part of it."""
        if (_has_bits(old, 32) and _is_whole(value)) or (_has_bits(value, 32) and _is_whole(old)):
            exact = operation(_widened(old), _widened(value))
            if isinstance(container, np.ndarray):
                self.storing(container, exact)
            elif _has_bits(self.narrowed(exact), 64):
                self.storing(old if isinstance(old, np.ndarray) else None, exact)
                return np.asarray(value, dtype=np.int64)[()]
        return value
