"""Rows and columns of cells, kept as places in the file's bytes.

Making a Python string of every cell would take most of the time of reading a table, and most of the memory.
So text is made only on demand, and once for all the cells that are alike.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Integers
from logitlab.tables.cells import Cells, Stored, tidy

Bytes = NDArray[np.uint8]
Keys = NDArray[np.uint64]
STORED = "\1"  # Comes before a number that a workbook stored as one.
LONGEST_COMPARED = 512  # bytes
MIXER = np.uint64(0x9E3779B97F4A7C15)


def padded(data: bytes | Bytes) -> Bytes:
    """Leave room to fetch as many bytes from the last cell as from any other."""
    return np.concatenate([np.frombuffer(data, np.uint8), np.zeros(LONGEST_COMPARED + 8, np.uint8)])


def _may_be_blank(first: Bytes) -> NDArray[np.bool_]:
    return (first <= ord(" ")) | (first > ord("~"))


def _hashed(pieces: Keys) -> Keys:
    keys = pieces[:, 0] * MIXER
    for piece in pieces.T[1:]:
        keys ^= keys >> np.uint64(29)
        keys += piece
        keys *= MIXER
    return keys


class Grid:
    """Indexing gives tidied text, as an array of strings would. ``part`` gives another grid."""

    def __init__(self, data: Bytes, starts: Any, sizes: Any, workbook: bool = False) -> None:
        self.data, self.starts, self.sizes, self.workbook = data, starts, sizes, workbook
        self.shape, self.size = starts.shape, starts.size

    @classmethod
    def of(cls, cells: bytes | Bytes, workbook: bool = False) -> "Grid":
        """A flat grid, from UTF-8 in which a NUL ends each cell."""
        ends = np.flatnonzero(np.frombuffer(cells, np.uint8) == 0)
        return cls.ending_at(padded(cells), ends, workbook)

    @classmethod
    def ending_at(cls, data: Bytes, ends: Integers, workbook: bool = False) -> "Grid":
        """A flat grid, from the places of the bytes that end its cells."""
        starts, sizes = np.zeros(len(ends), dtype=np.int32), ends.astype(np.int32)
        np.add(sizes[:-1], 1, out=starts[1:])
        sizes -= starts
        return cls(data, starts, sizes, workbook)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        part = self.part(index)
        if part.size < 200:
            return self._texts(part.starts.ravel(), part.sizes.ravel()).reshape(part.shape)[()]
        texts, codes, _ = part.distinct()
        return texts[codes].T

    def part(self, index: Any) -> "Grid":
        return Grid(self.data, self.starts[index], self.sizes[index], self.workbook)

    def in_rows(self, lengths: Integers) -> "Grid":
        """Fold a flat grid, and fill out its short rows."""
        shape = len(lengths), lengths.max(initial=1)
        if self.size == shape[0] * shape[1]:
            return Grid(self.data, self.starts.reshape(shape), self.sizes.reshape(shape), self.workbook)
        starts, sizes = np.zeros((2, *shape), dtype=np.int32)
        present = np.arange(shape[1]) < lengths[:, np.newaxis]
        starts[present], sizes[present] = self.starts, self.sizes
        return Grid(self.data, starts, sizes, self.workbook)

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """Which cells are not empty. Only those that may be blank need to be read."""
        first, filled = self.data.take(self.starts), self.sizes > 0
        if (unsure := filled & _may_be_blank(first)).any():
            texts, codes, _ = self.part(unsure).distinct()
            filled[unsure] = (texts != "")[codes]
        return filled

    def holds(self, text: str) -> NDArray[np.bool_]:
        """Which cells of a flat grid are ``text``. Only those that may start like it need to be read."""
        first = self.data.take(self.starts)
        found: NDArray[np.bool_] = (
            (first == f"{text}\0".encode()[0]) | _may_be_blank(first) | (self.sizes == 0)
        )
        found[found] = self[found] == text
        return found

    def first_bytes(self, width: int) -> Bytes:
        """Indexed by place in the cell, column and row. Short cells are filled out with zeros."""
        return self._heads(width)[:, :width].T.copy().reshape(width, *self.shape[::-1])

    def distinct(self) -> tuple[Cells, Integers, Integers]:
        """Each column's different cells in turn, in order of appearance. A few may be listed more than once.

        Also returns each cell's place in that list, with a row for each column, and where each column ends.
        """
        twins = self._twins()
        firsts = np.flatnonzero(twins == np.arange(self.size))
        places = np.empty(self.size, dtype=np.intp)
        places[firsts] = np.arange(len(firsts))
        ends = np.searchsorted(firsts, np.arange(len(self), self.size + 1, len(self)))
        texts = self._texts(self.starts.ravel("F")[firsts], self.sizes.ravel("F")[firsts])
        return texts, places.take(twins).reshape(self.shape[::-1]), ends

    def hashes(self) -> Keys:
        """Equal for cells that have the same bytes, and seldom for others."""
        return _hashed(self._pieces())

    def _heads(self, width: int) -> Bytes:
        """A row for each cell, column by column, with its first bytes: ``width`` rounded up to eights."""
        width = max(8, width + -width % 8)
        windows = np.ndarray(len(self.data) - width, f"V{width}", self.data, strides=(1,))
        heads = windows[self.starts.ravel("F")].view(np.uint8).reshape(-1, width)
        heads *= np.tri(width + 1, width, -1, dtype=np.uint8).take(self.sizes.ravel("F"), axis=0, mode="clip")
        return heads

    def _pieces(self) -> Keys:
        """Each cell's bytes in eights. Cells far longer than most are cut short, to save memory."""
        usual = int(self.sizes.sum()) // self.size
        return self._heads(min(int(self.sizes.max()), 3 * usual + 32, LONGEST_COMPARED)).view(np.uint64)

    def _twins(self) -> Integers:
        """For each cell, an earlier one in its column that has the same bytes, or else itself."""
        pieces = self._pieces()
        keys = _hashed(pieces)
        # A hash table for each column, in which the first cell to reach a slot keeps it.
        bits, cells = min(len(self).bit_length() + 2, 18), np.arange(self.size)
        keys >>= np.uint64(64 - bits)
        slots = keys.view(np.int64).reshape(-1, len(self))
        slots += np.arange(len(slots))[:, np.newaxis] << bits
        table = np.empty(len(slots) << bits, dtype=np.intp)
        table[slots.ravel()[::-1]] = cells[::-1]
        twins, differ = table[slots.ravel()], self.sizes.ravel("F") > pieces[0].nbytes
        if differ.any():  # A cell that was cut short cannot be compared.
            differ |= differ[twins]
        for unlike in (pieces != pieces.take(twins, axis=0)).T:
            differ |= unlike
        twins[differ] = cells[differ]
        return twins

    def _texts(self, starts: Integers, sizes: Integers) -> Cells:
        if len(sizes) < 20 or sizes.mean() > 30:
            view, spans = self.data.data, zip(starts.tolist(), sizes.tolist(), strict=True)
            joined = b"\0".join([view[start : start + size] for start, size in spans])
        else:  # Many short cells are quicker to fetch byte by byte.
            ends = np.cumsum(sizes + 1)
            fetched = self.data[np.arange(ends[-1]) + np.repeat(starts + sizes + 1 - ends, sizes + 1)]
            fetched[ends - 1] = 0
            joined = fetched[:-1].tobytes()
        texts = tidy(joined.decode()) if len(sizes) else []
        if self.workbook:
            texts = [Stored(text[1:]) if text.startswith(STORED) else text for text in texts]
        return np.fromiter(texts, object, len(texts))
