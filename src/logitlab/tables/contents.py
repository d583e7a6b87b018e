"""What the cells of each column hold, found by their shapes.

A cell's shape has 1 for each digit, except for zeros at either end of a run: 0.250 is 0.110. A million
numbers have only a few shapes, so the rules for numbers and for gaps are applied to those.
"""

import re
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from logitlab.arrays import Array, Integers
from logitlab.tables.cells import NUMBER, THOUSANDS, Cells, Stored, is_number
from logitlab.tables.digits import quotients, read_digits
from logitlab.tables.grid import Bytes, Grid

CELLS_AT_ONCE = 30_000  # Short columns are read several at a time, since each NumPy call has a fixed cost.
LONGEST_NUMBER = 32  # bytes. Longer ones are left to float().


class Notation(NamedTuple):
    """How the digits of a cell make its number. ``sign`` is NaN if they make none."""

    sign: float = np.nan
    places: int = 0
    exponent_sign: int = 0
    ascii: bool = True


NO_NUMBER = Notation()


def notation(shape: str, mark: str) -> Notation | None:
    """None unless the shape is a number with this decimal mark. A workbook's own numbers suit either."""
    if not re.fullmatch(NUMBER["." if type(shape) is Stored else mark], shape):
        return None
    plain = _plain(shape, mark)
    digits, _, exponent = plain.lower().partition("e")
    exponent_sign = -1 if exponent.startswith("-") else int(bool(exponent))
    return Notation(
        -1 if plain[0] == "-" else 1, len(digits.partition(".")[2]), exponent_sign, plain.isascii()
    )


def _notations(shape: str) -> list[Notation | None]:
    """One for each decimal mark."""
    return [notation(shape, mark) for mark in NUMBER] if is_number(shape) else [None] * len(NUMBER)


def _plain(number: str, mark: str) -> str:
    """A number as Python writes it."""
    if type(number) is Stored:
        return number
    for group in THOUSANDS[mark]:
        number = number.replace(group, "")
    return number.replace(mark, ".").replace("−", "-")


class Block:
    """Some neighbouring columns: their ``shapes`` in turn, and the place there of each cell's."""

    def __init__(self, cells: Grid, shapes: Bytes) -> None:
        starts, sizes = (np.asfortranarray(places) for places in (cells.starts, cells.sizes))
        self._cells, self._numbers = Grid(cells.data, starts, sizes, cells.workbook), dict[str, Array]()
        self.shapes, codes, self.ends = Grid(shapes, starts, sizes, cells.workbook).distinct()
        self.codes = codes.astype(np.min_scalar_type(len(self.shapes)))
        known = lru_cache(maxsize=1000, typed=True)(_notations)  # Neighbours share most of their shapes.
        self.notations = dict(zip(NUMBER, zip(*map(known, self.shapes.tolist()), strict=True), strict=True))

    def numbers(self, mark: str) -> Array:
        """A row for each column, with NaN where a cell is not a number with this decimal mark."""
        if mark not in self._numbers:
            self._numbers[mark] = self._read(mark)
        return self._numbers[mark]

    def _read(self, mark: str) -> Array:
        notations = [found or NO_NUMBER for found in self.notations[mark]]
        sign, places, exponent_sign, is_ascii = np.array([*zip(*notations, strict=True)])
        whole, exponents, complete = self._digits()
        powers = self._for_each_cell(places.astype(np.int32))
        if exponent_sign.any():
            powers = powers - self._for_each_cell(exponent_sign.astype(np.int32)) * exponents
        values, exact = quotients(whole, powers)
        values *= self._for_each_cell(sign)
        exact = complete & (exact & self._for_each_cell(is_ascii > 0))
        if not exact.all():
            columns, rows = np.nonzero(~exact & ~np.isnan(values))
            values[columns, rows] = [float(_plain(cell, mark)) for cell in self._cells[rows, columns]]
        return values

    def _for_each_cell(self, by_shape: Any) -> Any:
        """What holds for each cell's shape, or one value if that holds for them all."""
        return by_shape[0] if (by_shape == by_shape[0]).all() else by_shape.take(self.codes)

    def _digits(self) -> tuple[Any, Any, Any]:
        numeric = np.array([any(pair) for pair in zip(*self.notations.values(), strict=True)])
        sizes = self._cells.sizes.T
        width = min(LONGEST_NUMBER, (sizes * self._for_each_cell(numeric)).max())
        width += -width % 4
        scientific = any(found and found.exponent_sign for part in self.notations.values() for found in part)
        whole, exponents, complete = read_digits(self._cells.first_bytes(width), scientific)
        return whole, exponents, complete & (sizes <= width)


class Content(NamedTuple):
    """One column: its shapes, their notations under each decimal mark, and the place there of each row's."""

    shapes: Cells
    notations: dict[str, tuple[Notation | None, ...]]
    codes: Integers
    block: Block
    place: int  # in the block

    def numbers(self, mark: str) -> Array:
        return self.block.numbers(mark)[self.place]


class Contents:
    """The columns of a grid, each read when it is first asked for."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._blocks = grid, dict[int, Block]()

    @cached_property
    def _shapes(self) -> Bytes:
        return _as_shapes(self._grid.data)

    def __getitem__(self, place: int) -> Content:
        width = max(1, CELLS_AT_ONCE // len(self._grid))
        first, own = place - place % width, place % width
        if first not in self._blocks:
            self._blocks[first] = Block(self._grid.part(np.s_[:, first : first + width]), self._shapes)
        block = self._blocks[first]
        span = slice(block.ends[own - 1] if own else 0, block.ends[own])
        notations = {mark: found[span] for mark, found in block.notations.items()}
        codes = block.codes[own] - int(span.start)
        return Content(block.shapes[span], notations, codes, block, own)


def _as_shapes(data: Bytes) -> Bytes:
    values = data - np.uint8(ord("0"))
    digits = values < 10
    changed = values > 0
    changed[1:-1] |= digits[:-2] & digits[2:]
    changed &= digits
    values -= np.uint8(1)
    values *= changed
    return np.subtract(data, values, out=values)
