"""What to offer someone who has named no label and no columns, as on the form."""

import re
from collections import Counter

from logitlab.fitting.text import folded
from logitlab.tables.cells import MISSING
from logitlab.tables.columns import Column
from logitlab.tables.errors import TableError
from logitlab.tables.layout import Table

LIKELY_LABEL = re.compile(r"label|class|target|outcome|response|survived|diagnosis|y", re.IGNORECASE)


def require_useful(column: Column, headerless: bool) -> None:
    """Raise the reason, if there is one, not to use the column unasked."""
    column.require_feature(insist=False)
    if headerless and column.name == column.table.names[0] and _like_serial_numbers(column):
        raise TableError("Long whole numbers that seldom repeat may be identifiers.", "insist")
    if column.readings and column.name.lower() == "freq":  # R's name for counts
        raise TableError("It may say how many examples each row stands for.", "insist")
    if column.gaps.mean() > 0.5:
        raise TableError("Most of it is missing, so using it would leave out most rows.")


def _like_serial_numbers(column: Column) -> bool:
    """A file with no header has no name such as "id" to go by."""
    cells = column.cells[~column.gaps].tolist()
    long = sum(len(cell) > 4 for cell in cells)
    return all(map(str.isdigit, cells)) and min(long, len(set(cells))) > 0.8 * len(cells)


def suggest_label(table: Table, most_classes: int) -> int:
    """A likely name; or two classes at either end; or a few at the right. Gaps and slips do not count."""
    few, binary, last = [], [], len(table.names) - 1
    for place, cells in enumerate(table.cells[:: len(table.cells) // 500 + 1].T):
        if len(set(cells)) > 5 * most_classes:
            continue
        tally = Counter(folded(cell) for cell in cells if not MISSING.fullmatch(cell))
        if 1 < len(tally) <= min(most_classes, tally.total() - 1):
            few.append(place)
            if sum(count for _, count in tally.most_common(2)) >= 0.9 * tally.total():
                binary.append(place)
    named = [place for place in few if LIKELY_LABEL.fullmatch(table.names[place])]
    first = int(table.row_names)
    ends = [place for place in binary if place in (first, last)] or [place for place in few if place == last]
    return (named or ends or binary or few or [last])[-1]
