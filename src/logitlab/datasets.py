"""The course's data sets. Their sources are listed in ``data/README.md``."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

IRIS_SPECIES = ("setosa", "versicolor", "virginica")
IRIS_MEASUREMENTS = ("sepal_length", "sepal_width", "petal_length", "petal_width")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Measurements ``X`` (N, D) and labels ``y`` (N,). ``X, y = dataset`` unpacks it.

    ``columns`` names the columns of ``X``, and label ``k`` means ``classes[k]``.
    """

    X: NDArray[np.float64]
    y: NDArray[np.int64]
    columns: tuple[str, ...]
    classes: tuple[str, ...]

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter((self.X, self.y))

    def take(self, rows: NDArray[Any]) -> "Dataset":
        """The examples picked by an array of row numbers or a Boolean mask."""
        return Dataset(self.X[rows], self.y[rows], self.columns, self.classes)


class BeetleCounts(NamedTuple):
    """Bliss's table, one entry per dose."""

    log10_dose: NDArray[np.float64]
    exposed: NDArray[np.int64]
    killed: NDArray[np.int64]


def path(name: str) -> Path:
    """Where one of the course's files is, such as ``path("iris.csv")``.

    It works in a checkout, in the page and in a download. The site publishes a file of ``data/`` only if
    its name is written out in such a call.
    """
    package = Path(__file__).parent
    installed = package / "data"
    return (installed if installed.is_dir() else package.parents[1] / "data") / name


def iris(species: Sequence[str] = IRIS_SPECIES, measurements: Sequence[str] = IRIS_MEASUREMENTS) -> Dataset:
    """Anderson's Iris flowers, 50 of each species, in centimetres. Label ``k`` means ``species[k]``."""
    species = _chosen(species, IRIS_SPECIES, "species")
    measurements = _chosen(measurements, IRIS_MEASUREMENTS, "measurements")
    flowers = [row for row in _rows(path("iris.csv")) if row["species"] in species]
    X = np.array([[float(flower[name]) for name in measurements] for flower in flowers])
    y = np.array([species.index(flower["species"]) for flower in flowers], dtype=np.int64)
    return Dataset(X, y, measurements, species)


def iris_forty() -> tuple[Dataset, Dataset]:
    """Sepal lengths (cm) of 20 flowers to train on and 20 held out: versicolor (0) and virginica (1).

    Each half has ten of each species, drawn at random with seed 0. The species overlap in both.
    """
    flowers = iris(("versicolor", "virginica"), ("sepal_length",))
    random = np.random.RandomState(0)  # Unlike default_rng, its stream never changes between versions.
    shuffled = np.array([random.permutation(np.flatnonzero(flowers.y == label)) for label in (0, 1)])
    return flowers.take(shuffled[:, :10].ravel()), flowers.take(shuffled[:, 10:20].ravel())


def challenger() -> Dataset:
    """Launch temperature (°F) of 23 shuttle flights, and whether any O-ring showed distress (1)."""
    flights = _rows(path("challenger.csv"))
    X = np.array([[float(flight["temperature_f"])] for flight in flights])
    y = np.array([int(flight["distress"]) for flight in flights], dtype=np.int64)
    return Dataset(X, y, ("temperature_f",), ("no distress", "distress"))


def beetle_counts() -> BeetleCounts:
    """Bliss's eight doses, with the number of beetles exposed to each and the number killed."""
    doses = _rows(path("beetles.csv"))
    return BeetleCounts(
        np.array([float(dose["log10_dose"]) for dose in doses]),
        np.array([int(dose["exposed"]) for dose in doses], dtype=np.int64),
        np.array([int(dose["killed"]) for dose in doses], dtype=np.int64),
    )


def beetles() -> Dataset:
    """Bliss's 481 beetles, one row each: the log dose, and whether it was killed (1)."""
    log10_dose, exposed, killed = beetle_counts()
    y = np.concatenate([np.arange(total) < dead for total, dead in zip(exposed, killed, strict=True)])
    X = np.repeat(log10_dose, exposed)[:, np.newaxis]
    return Dataset(X, y.astype(np.int64), ("log10_dose",), ("survived", "killed"))


def digits() -> Dataset:
    """1,797 handwritten digits. A row is an 8 × 8 image, read like a page, with ink from 0 (none) to 16."""
    images = _rows(path("digits.csv"))
    letters = np.frombuffer("".join(image["pixels"] for image in images).encode(), dtype=np.uint8)
    X = np.where(letters < ord("a"), letters - ord("0"), letters - (ord("a") - 10)).reshape(-1, 64)
    y = np.array([int(image["digit"]) for image in images], dtype=np.int64)
    pixels = tuple(f"pixel_{row}_{column}" for row in range(8) for column in range(8))
    return Dataset(X.astype(np.float64), y, pixels, tuple("0123456789"))


def penguins() -> dict[str, NDArray[Any]]:
    """The 344 Palmer penguins, an array for each column. A missing number is NaN, and missing text ``""``.

    ``species``, ``island`` and ``sex`` are text. The numbers are ``bill_length_mm``, ``bill_depth_mm``,
    ``flipper_length_mm``, ``body_mass_g`` and ``year``.
    """
    birds = _rows(path("penguins.csv"))
    table: dict[str, NDArray[Any]] = {}
    for name in birds[0]:
        missing, kind = ("", str) if name in ("species", "island", "sex") else ("nan", float)
        table[name] = np.array([kind(missing if bird[name] == "NA" else bird[name]) for bird in birds])
    return table


def crescents(size: int = 100, seed: int = 0) -> Dataset:
    """Simulated points near two interlocking half circles, with labels 0 and 1 in turn."""
    random, y = np.random.RandomState(seed), np.arange(size, dtype=np.int64) % 2
    angle = random.uniform(0, np.pi, size)
    upper = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    X = np.where(y[:, np.newaxis], -upper, upper) + random.normal(0, 0.3, (size, 2))
    return Dataset(X, y, ("u1", "u2"), ("upper", "lower"))


def _rows(table: Path) -> list[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _chosen(names: Sequence[str], known: tuple[str, ...], argument: str) -> tuple[str, ...]:
    chosen = (names,) if isinstance(names, str) else tuple(names)
    if not chosen or not set(chosen) <= set(known):
        raise ValueError(f"Choose {argument} from {', '.join(known)}; got {names!r}.")
    return chosen
