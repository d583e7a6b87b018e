"""Read your own CSV, TSV, ARFF or xlsx table, ready for ``fit``."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Literal

import numpy as np

from logitlab.tables.columns import Column
from logitlab.tables.errors import TableError
from logitlab.tables.examples import Examples, examples
from logitlab.tables.feature_table import FeatureTable, Labels
from logitlab.tables.files import MAX_BYTES, read_sheets
from logitlab.tables.groups import Counts, suspected_counts
from logitlab.tables.layout import Table, choose_sheet, find_table

__all__ = ["read_table"]

Codes = Sequence[float] | Mapping[str, Sequence[float]]


def read_table(
    path: str | os.PathLike[str] | BinaryIO,
    label: str,
    *,
    columns: Sequence[str] | None = None,
    categorical: Sequence[str] = (),
    names: Sequence[str] | None = None,
    missing: str = "refuse",
    missing_codes: Codes = (),
    real_values: Codes = (),
    counts: str | Literal[False] | None = None,
    trials: str | None = None,
    failures: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> tuple[Any, Any]:
    """Read a table, and return ``(X, y)``: a DataFrame and a Series, with one example per row.

    ``path`` is a text, ARFF or xlsx file of up to 50 MB. ``label`` is the column to predict from
    ``columns``, by default all the others. Text is put in lower case, and becomes 0/1 indicators named like
    ``colour=red``, one for each value but the first. The ``categorical`` columns are categories exactly as
    written. A file with no header needs ``names``, and ``missing="drop"`` leaves out incomplete rows.

    ``missing_codes`` are numbers that mean "missing", as in ``[-999]`` or ``{"age": [99]}``, and
    ``real_values`` are numbers that only look so. A row is repeated as often as its ``counts`` column says.
    If the label counts successes, name the column of ``trials`` or of ``failures``. ``counts=False`` says
    that rows which look like groups are single examples.

    Whatever is left out or assumed is said in a warning, and in ``X.attrs["notes"]``. Whatever is in doubt
    raises ``ValueError`` with the row, the value and the fix, which may be ``decimal`` or ``sheet``.
    Text that is neither Unicode nor Western European needs ``encoding``, such as ``"cp1251"``.

    Where there is no pandas, X is a plain table of named columns and y is an array with a ``name``.
    """
    if decimal not in (None, ".", ",") or missing not in ("refuse", "drop"):
        raise ValueError(f"decimal must be '.' or ','; missing, 'refuse' or 'drop'. {decimal=}, {missing=}.")
    sheets = read_sheets(_content(path), label if names is None else "", encoding)
    table, drop = find_table(choose_sheet(sheets, label, sheet), label, names), missing == "drop"
    label, literal, notes = table.find(label), table.find_all(categorical), [*table.notes]
    if table.sheet.encoding == "Windows-1252" and not encoding:
        notes.append("The file is not Unicode, and was read as Windows-1252. If wrongly, pass encoding=.")
    chosen = table.find_all([name for name in table.names if name != label] if columns is None else columns)
    if label in chosen:
        raise ValueError(f"{label!r} is the label, so it cannot also be one of the columns.")
    if columns is None and table.row_names and table.names[0] in chosen:
        chosen.remove(table.names[0])
        notes.append("The first column has no name and differs in every row. It was left out, as row names.")
    coded = _by_column(table, "missing_codes", missing_codes)
    real = _by_column(table, "real_values", real_values)

    def read(name: str) -> Column:
        return Column(table, name, name in literal, drop, coded.get(name, ()), real.get(name, ()))

    kind, counter = _grouping(table, label, counts=counts, trials=trials, failures=failures)
    with _indispensable():
        target = read(label)
    features = [read(name) for name in chosen if name != counter]
    grouped = Counts(kind, read(counter)) if kind else None
    if not grouped and counts is None and (suspect := suspected_counts(target, features)):
        raise suspect.question(target)
    for column in features:
        # Each group has a row to itself, so its doses may well look like row numbers.
        column.require_feature(insist=columns is not None, grouped=bool(grouped))
    if not drop:
        with _indispensable():
            for column in [target, *([grouped.column] if grouped else [])]:
                column.require_complete()
        for column in features:
            column.require_complete()
    found = examples(target, features, decimal, grouped)
    X, y = _with_or_without_pandas(found, label)
    X.attrs["notes"] = notes + found.notes
    for note in X.attrs["notes"]:
        warnings.warn(note, stacklevel=2)
    return X, y


@contextmanager
def _indispensable() -> Iterator[None]:
    """Whatever is wrong with the label or the counts, leaving them out is no remedy."""
    try:
        yield
    except TableError as error:
        remedies = (remedy for remedy in error.remedies if remedy != "leave out")
        raise TableError(error.problem, *remedies, name=error.name) from None


def _content(path: str | os.PathLike[str] | BinaryIO) -> bytes:
    if isinstance(path, str | os.PathLike):
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    if not isinstance(data := path.read(MAX_BYTES + 1), bytes):
        raise TypeError('Pass a path, or a file opened in binary mode: open(path, "rb").')
    return data


def _by_column(table: Table, option: str, codes: Codes) -> dict[str, list[float]]:
    given = codes if isinstance(codes, Mapping) else dict.fromkeys(table.names, codes)
    try:
        numbers = {name: np.array(values, dtype=float).ravel().tolist() for name, values in given.items()}
    except (TypeError, ValueError):
        raise ValueError(f"{option} takes numbers, as in [-999] or {{'age': [99]}}, not {codes!r}.") from None
    return {table.find(name): numbers[name] for name in numbers} if given is codes else numbers


def _grouping(table: Table, label: str, **options: Any) -> tuple[str, str]:
    """Which option names a column of counts, and that column."""
    given = {kind: name for kind, name in options.items() if name is not None and name is not False}
    if not given:
        return "", ""
    (kind, name), *others = given.items()
    if others or not isinstance(name, str) or table.find(name) == label:
        raise ValueError("Give one of counts, trials and failures: the name of a column, not the label.")
    return kind, table.find(name)


def _with_or_without_pandas(found: Examples, label: str) -> tuple[Any, Any]:
    try:
        import pandas as pd
    except ImportError:
        X, y = FeatureTable(*found.features()), found.y.view(Labels)
        X.attrs, y.name = {}, label
        return X, y
    return found.features().to_pandas(), pd.Series(found.y, name=label)
