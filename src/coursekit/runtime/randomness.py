"""Unseeded random numbers in the page, where each run starts from a copy of the same memory.

They must differ from run to run, and yet a cell that is run again for the sake of a cell below must draw
what it drew before. So they all come from one source of entropy, which can be started from a given seed.
"""

import os
import random
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

_system_entropy = os.urandom
_entropy = random.Random()


class _Generator(NamedTuple):
    renew: Callable[[], object]  # seeds it from the source of entropy
    state: Callable[[], object]


# The generators that the student has not seeded.
_unseeded: dict[object, _Generator] = {}
# The state of each as of the last refresh, and those that have moved on from it.
_refreshed: dict[object, object] = {}
_drawn_from: set[object] = set()


def _states() -> dict[object, object]:
    return {_entropy: _entropy.getstate()} | {key: one.state() for key, one in _unseeded.items()}


def _note_draws() -> None:
    _drawn_from.update(key for key, state in _states().items() if state != _refreshed.get(key))


def _watch(module: ModuleType, name: str) -> None:
    original, generator = getattr(module, name), _unseeded[module]

    @wraps(original)
    def seeding(*arguments: Any, **named: Any) -> None:
        if any(value is not None for value in [*arguments, *named.values()]):
            _note_draws()
            original(*arguments, **named)
            _unseeded.pop(module, None)
        else:
            _unseeded[module] = generator
            generator.renew()

    setattr(module, name, seeding)


def _replace_entropy() -> None:
    # NumPy and ``secrets`` ask these two, but ``random.Random`` goes straight to the system.
    vars(os)["urandom"] = vars(random)["_urandom"] = _entropy.randbytes
    original = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        original(self, os.urandom(16) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]


def watch_seeds() -> None:
    """From now on, note which generators are given a seed."""
    _replace_entropy()
    seed, original = random.seed, np.random.default_rng
    _unseeded[random] = _Generator(lambda: seed(os.urandom(16)), random.getstate)
    _unseeded[np.random] = _Generator(np.random.seed, _numpy_state)
    for module, setter in [(random, "setstate"), (np.random, "set_state")]:
        _watch(module, "seed")
        _watch(module, setter)

    @wraps(original)
    def default_rng(seed: Any = None) -> Any:
        made = original(seed)
        if seed is None:
            bits = made.bit_generator
            _unseeded[made] = _Generator(
                lambda: setattr(bits, "state", original().bit_generator.state), lambda: bits.state
            )
        return made

    np.random.default_rng = default_rng


def _numpy_state() -> object:
    _, key, *rest = np.random.get_state()  # noqa: NPY002
    return np.asarray(key).tobytes(), rest


def refresh(seed: int | None = None) -> None:
    """Give a new seed to each generator that was not given one. With ``seed``, always the same ones."""
    _entropy.seed(_system_entropy(16) if seed is None else seed)
    for generator in _unseeded.values():
        generator.renew()
    _refreshed.update(_states())
    _drawn_from.clear()


def were_drawn() -> bool:
    """Whether any unseeded random number has been drawn since the last refresh."""
    _note_draws()
    return bool(_drawn_from)
