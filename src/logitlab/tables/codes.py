"""Numbers that may be codes for "missing": written like one, and too far from the rest to be their tail."""

import re

import numpy as np

from logitlab.arrays import Array, Integers

# 9, 99, 999.9, 998 and 9990; 77 and 8888; and the largest numbers that 16 and 32 bits can hold.
CODE = re.compile(
    r"9+[5-8]?(\.9+[78]?)?|9{3,}0+|66|77|88|([1-8])\2{2,}(\.\2+)?|3276[78]|6553[45]|214748364[78]"
)
MOST_CODES = 10  # at each end of a column
EDGE = 10  # How many of the outermost values show how fast a column thins out.


def suspected_codes(numbers: Array) -> list[float]:
    """The suspects among a column's numbers, in order. Gaps are NaN. Whole ones are ints."""
    least, most = float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))
    if not (_may_be_a_code(least) or _is_written_like_a_code(most)):
        return []
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    low, high = _codes_at_start(values), _codes_at_start(values[::-1])
    is_scale = least == -most and not _is_written_like_a_code(most)  # such as −2 to 2
    if len(values) < 3 or not low + high or is_scale:
        return []
    if low + high >= len(values):
        low = int(np.abs(values).argmin())
        high = len(values) - low - 1
    # The ordinary values run from start to stop. They take in each neighbour that is not far from them.
    start, stop = low, len(values) - high
    while True:
        if stop < len(values) and not _is_far(values[start:], counts[start:], stop - start):
            stop += 1
        elif start and not _is_far(values[:stop][::-1], counts[:stop][::-1], stop - start):
            start -= 1
        else:
            suspects = [*values[:start].tolist(), *values[stop:].tolist()]
            return [int(value) if value.is_integer() else value for value in suspects]


def _codes_at_start(values: Array) -> int:
    """How many of the first values are written like codes."""
    for place, value in enumerate(values[:MOST_CODES].tolist()):
        if not _may_be_a_code(value):
            return place
    return min(len(values), MOST_CODES)


def _may_be_a_code(value: float) -> bool:
    """Any whole negative number can be one, and so can 7 and 8 beside 9."""
    return (value < 0 and value.is_integer()) or value in (7, 8) or _is_written_like_a_code(value)


def _is_written_like_a_code(value: float) -> bool:
    text = f"{abs(value):.15g}"
    return bool(CODE.fullmatch(text) or (value <= -100 and text.rstrip("0") == "1"))


def _is_far(values: Array, counts: Integers, size: int) -> bool:
    """Whether the values after the first ``size`` stand apart from those. They may run up or down."""
    rest, outside, repeats = values[:size], values[size:].tolist(), int(counts[size:].sum())
    if size < 2 or (counts[:size].sum() < repeats and 0 < outside[0] < 10):
        return False
    nearest = outside[0]
    gap, spread, step = abs(nearest - rest[-1]), abs(rest[-1] - rest[0]), np.abs(np.diff(rest)).min()
    wrong_sign = nearest < 0 <= rest.min()
    if not (wrong_sign or _is_written_like_a_code(nearest) or (nearest in (7, 8) and 9 in outside)):
        return False
    if 0 < nearest < 10 and size < EDGE and spread != size - 1:  # Doses such as 1, 3 and 9 are no scale.
        return False
    if nearest > 0 and size > 2 and all(f"{value:.15g}".endswith("9") for value in rest[-4:]):  # prices
        return False
    if repeats == 1:
        return bool(re.fullmatch(r"(-99|999)9*(\.9+)?", f"{nearest:.15g}") and gap > 5 * spread)
    # A tail is many values that come once or twice. Codes are a few that come often, or are plainly codes.
    plain = all(abs(value) > 70 and _is_written_like_a_code(value) for value in outside)
    if not plain and counts[size:].max() < max(2, 2 * len(outside) - 4):
        return False
    if wrong_sign and size >= EDGE and counts[size] >= 5 * counts[size - 2 : size].max():
        return True  # a heap of −1 just below 0, 1, 2, …
    usual = nearest == -1 or _is_written_like_a_code(nearest)
    if wrong_sign and usual and size >= EDGE and gap > 2 * step and counts[size] > 1:
        return True  # However slowly amounts thin out towards 0, they stop there.
    # If a tail thins out by a factor of e over each `scale`, chance puts them all so far out once in e^odds.
    tail = np.repeat(rest[-EDGE:], np.minimum(counts[:size][-EDGE:], EDGE))[-EDGE:]
    scale = np.abs(tail - tail[0]).mean() + step / 2
    return bool((wrong_sign or gap >= spread / 5) and repeats * (gap - step) / scale >= 6)
