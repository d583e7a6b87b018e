"""The reader splits and converts all cells at once. Python's csv and float say what it should get."""

import csv
import io
import tracemalloc

import numpy as np
import pytest

from logitlab import read_table
from logitlab.tables.delimited import split
from logitlab.tables.errors import TableError
from logitlab.tables.grid import Grid


def read(lines, **options):
    return read_table(io.BytesIO("\n".join(lines).encode()), "y", **options)


@pytest.mark.parametrize("separator", ",\t")
def test_cells_are_split_as_csv_splits_them(separator):
    random, compared = np.random.default_rng(0), 0
    for _ in range(1500):
        text = "".join(random.choice([*'aé  """\n', separator, separator], random.integers(1, 25)))
        try:
            cells, lengths = split(text, separator)
        except TableError as error:
            assert "is not closed" in str(error)
            continue
        rows = csv.reader(io.StringIO(text + "\n"), delimiter=separator, skipinitialspace=True)
        expected = [[" ".join(cell.split()) for cell in row or [""]] for row in rows]
        assert [row.tolist() for row in np.split(cells[:], np.cumsum(lengths)[:-1])] == expected
        compared += 1
    assert compared > 800


@pytest.mark.parametrize("form", ["{!r}", "{:.18e}", "{:.2f}", "{:+.25f}", "{:,.4f}", "{:.0f}", "{:.3E}"])
@pytest.mark.parametrize("mark", ".,")
def test_numbers_are_floats_to_the_last_bit(form, mark):
    random = np.random.default_rng(1)
    values = (random.normal(size=4000) * 10.0 ** random.integers(-12, 24, 4000)).tolist()
    cells = [form.format(value) for value in [*values, 2**53 + 1, 10**19 - 1, 2**64 + 1, 1e-300, -0.0]]
    swap = str.maketrans(".,", ",." if mark == "," else ".,")
    X, _ = read(["x;y", *(f"{cell.translate(swap)};a" for cell in cells)], decimal=mark, columns=["x"])
    assert X["x"].to_numpy().tobytes() == np.array([float(cell.replace(",", "")) for cell in cells]).tobytes()


def test_any_space_may_end_a_line_of_spaced_cells():
    X, y = read(["x y", "  1.5\t a \xa0", '2.5  "b c" '])
    assert (X["x"].tolist(), y.tolist()) == ([1.5, 2.5], ["a", "b c"])


def test_cells_that_start_alike_stay_apart():
    random = np.random.default_rng(2)
    cells = ["x" * size + str(end) for size, end in random.integers([0, 0], [12, 300], (5000, 2))]
    cells += ["x" * size + end for size in range(30, 700, 7) for end in ("", "a", "b")]
    assert Grid.of("".join(f"{cell}\0" for cell in cells).encode())[:].tolist() == cells


def test_a_few_long_cells_take_no_more_than_their_share_of_memory():
    words = ["tea"] * 20_000 + ["a" * 200_000, "b" * 200_000]
    lines = ["x,y", *(f"{word},{row % 2}" for row, word in enumerate(words))]
    tracemalloc.start()
    X, _ = read(lines)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.sum().tolist() == [1, 20_000]
    assert peak < 40 * sum(map(len, lines))
