"""What ``float`` does with the digits of one number, done for many at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Array, Integers
from logitlab.tables.grid import Bytes

Flags = NDArray[np.bool_]
POWERS = np.array([float(10**power) for power in range(23)])  # those that a double holds exactly


def read_digits(text: Bytes, scientific: bool) -> tuple[Any, Any, Flags]:
    """The digits before any ``e`` as one whole number, those after it as another, and whether both fit.

    ``text[k]`` holds the byte at place k of every cell, for a multiple of 4 places.
    Bytes that are not digits are passed over.
    """
    values = text - np.uint8(ord("0"))
    digits = values < 10
    if not scientific:
        whole, fits = _whole_number(values, digits)
        return whole, 0, fits
    in_exponent = (text == ord("e")) | (text == ord("E"))
    for place in range(1, len(text)):
        in_exponent[place] |= in_exponent[place - 1]
    whole, fits = _whole_number(values, digits & ~in_exponent)
    exponents, also_fits = _whole_number(values, digits & in_exponent)
    return whole, np.minimum(exponents, 9999).astype(np.int32), fits & also_fits


def _whole_number(values: Bytes, digits: Flags) -> tuple[Any, Flags]:
    parts, scales = values * digits, digits * np.uint8(9) + np.uint8(1)
    for kind in (np.uint8, np.uint16):  # Join digits in twos and then fours, while they fit in few bytes.
        parts = np.multiply(parts[::2], scales[1::2], dtype=kind) + parts[1::2]
        scales = np.multiply(scales[::2], scales[1::2], dtype=kind)
    total, fits = parts[0].astype(np.uint64), np.ones(values.shape[1:], dtype=bool)
    for place in range(1, len(parts)):
        if place >= 4:
            fits &= total.astype(float) * scales[place] < 1e19
        total *= scales[place]
        total += parts[place]
    return total, fits


def quotients(whole: NDArray[np.uint64], powers: Integers) -> tuple[Array, Flags]:
    """``whole / 10**powers`` to the nearest double, and where the power was in range for that."""
    high, divisors = whole.astype(float), POWERS.take(powers, mode="clip")
    values = high / divisors
    if whole.max() > 2**53:
        # A double cannot hold so many digits. Add back what they, and the division, lost by rounding.
        low = (whole - np.minimum(high, 1.8e19).astype(np.uint64)).view(np.int64)
        product, error = _exact_product(values, divisors)
        values += (high - product - error + low) / divisors
    return values, (powers >= 0) & (powers < len(POWERS))


def _exact_product(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded product, and what it lacks, by Dekker's method: products of halves are exact."""
    (a_high, a_low), (b_high, b_low), product = _halves(a), _halves(b), a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(values: Array) -> tuple[Array, Array]:
    scaled = values * (2**27 + 1)
    high = scaled - (scaled - values)
    return high, values - high
