"""Weka's ARFF files, rewritten line for line as CSV."""

import re
from typing import NamedTuple

from logitlab.tables.errors import TableError

is_arff = re.compile(r"(?:\s*+%.*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE).match
QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"\s*@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
# A quote opens only at the start of a cell. Asking that after the quote is found makes the search quick.
QUOTED_OR_COMMENT = re.compile(
    "(" + "|".join(rf"{q}(?<![^\s,{{]{q})(?:[^{q}\\\n]++|\\.)*+{q}" for q in "'\"") + "|%.*)"
)
SPARSE_OR_WEIGHTED = re.compile(r"^[ \t]*\{|(?P<weight>\{[\d. ]+\}[ \t]*$)", re.MULTILINE)
EXPORT = "In Weka, save the data as CSV."


class Arff(NamedTuple):
    text: str  # The names take the place of the line @data, so that rows keep their numbers.
    separator: str
    categorical: tuple[str, ...]  # the nominal attributes that might be taken for something else


def as_csv(text: str) -> Arff:
    if not (start := re.search(r"^[ \t]*@data\b.*", text, re.IGNORECASE | re.MULTILINE)):
        raise TableError("The file is ARFF, but has no line @data.")
    head, data = text[: start.start()].split("\n"), text[start.end() :]
    attributes = [(_unquoted(found[1]), found[2]) for found in map(ATTRIBUTE.match, head) if found]
    if nested := [name for name, kind in attributes if kind.lower().startswith("relational")]:
        raise TableError(f"The ARFF attribute {nested[0]!r} is relational: each cell is a table. {EXPORT}")
    parts = QUOTED_OR_COMMENT.split(data)
    bare = "".join(parts[::2])
    if "{" in bare and (brace := SPARSE_OR_WEIGHTED.search(bare)):
        line = len(head) + bare.count("\n", 0, brace.start())
        kind = "ARFF with weights" if brace["weight"] else "sparse ARFF"
        raise TableError(f"Line {line} is {kind}, which cannot be read. {EXPORT}")
    separator = "," if "," in bare else " "
    names = separator.join(_csv_cell(name) for name, _ in attributes)
    rewritten = {part: "" if part[0] == "%" else _csv_cell(_unquoted(part)) for part in {*parts[1::2]}}
    parts[1::2] = map(rewritten.__getitem__, parts[1::2])
    rows = re.sub(r"\?(?<![^\s,]\?)(?=[ \t]*(,|$)|\t)", '""', "".join(parts), flags=re.MULTILINE)
    categorical = tuple(name for name, kind in attributes if _needs_declaring(kind))
    return Arff("\n" * (len(head) - 1) + names + rows, separator, categorical)


def _unquoted(cell: str) -> str:
    if cell[0] not in "'\"":
        return cell
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], cell[1:-1])


def _csv_cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _needs_declaring(kind: str) -> bool:
    """Plain words are categories anyway, and 0 and 1 are their own indicator."""
    if not kind.startswith("{"):
        return False
    values = [value.strip(" \t'\"") for value in kind[1:].rpartition("}")[0].split(",")]
    distinct = {value.lower() for value in values}
    plain = len(distinct) == len(values) and all(re.fullmatch(r"[^\W\d][^\d]*", value) for value in values)
    return distinct != {"0", "1"} and not (plain and not distinct & {"na", "n/a", "nan", "null", "missing"})
