"""The form down to the Fit button: the first rows, how each column was read, and the choices."""

from logitlab.figures._table_form.choices import Choices
from logitlab.figures._table_form.markup import Html, grid, select, tag, worded
from logitlab.figures._table_form.questions import open_questions, questions
from logitlab.fitting.errors import listing
from logitlab.tables.cells import short
from logitlab.tables.errors import TableError
from logitlab.tables.layout import Table

ROWS_SHOWN = 5
PENALTIES = {"": "none", **{text: text for text in ("0.01", "0.1", "1", "10", "100")}}
DECIMAL_MARKS = {"": "as the file shows", ".": "point, as in 1.5", ",": "comma, as in 1,5"}
ENCODINGS = {
    "": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "mac_roman": "Western European, old Mac",
}


def controls(choices: Choices, form: str, opening: bool) -> list[Html]:
    """The same parts come in the same order whatever the file, so a control stays put when others change."""
    table, problem = choices.table, choices.problem
    if table is None:
        news = tag("p", f"{choices.name}: {worded(problem)}" if problem else "", role="alert")
    else:
        size = f"{choices.name}: {len(table.cells):,} rows and {len(table.names):,} columns."
        notes = reading_notes(choices, table)
        if open_questions(choices):
            notes.append("Before it can be fitted, there is something to answer, just above the Fit button.")
        news = tag("p", tag("strong", size), [f" {note}" for note in notes])
    top = [
        tag("div", news, data_reveal=opening or table is None, tabindex=-1),
        tag("div", _reading_options(choices, form), class_="ck-fields"),
    ]
    if table is None:
        return top
    first = zip(table.rows[:ROWS_SHOWN], table.cells, strict=False)
    rows = [[row, *map(short, cells)] for row, cells in first]
    names = {str(place): short(name) for place, name in enumerate(table.names)}
    modelled = {str(label): short(str(label)) for label in choices.classes}
    if choices.counts_successes:
        modelled = {"0": "0, a failure", "1": "1, a success"}
    if len(modelled) != 2:
        against = {key: f"{text}, against the rest" for key, text in modelled.items()}
        modelled = {"": f"all {len(against)}, by softmax", **against} if len(against) > 2 else {"": "none"}
    chosen = "" if choices.positive is None else str(choices.positive)
    target = [
        select(form, "Label", choices.key("label"), names, str(choices.label)),
        select(form, "Class to model", choices.positive_key, modelled, chosen),
    ]
    ticks = [tag("button", f"Tick {which}", value=which, class_="ck-button") for which in ("all", "none")]
    lines = [_column(choices, place) for place in range(len(table.names))]
    fit = tag("button", "Fit", value="fit", class_="ck-button ck-primary")
    # Enter presses a form's first button, which would otherwise be "Tick all".
    default = tag("button", value="fit", hidden=True)
    return [
        *top,
        grid("The first rows", ["row", *names.values()], rows),
        tag("div", target, default, class_="ck-fields"),
        tag("fieldset", tag("legend", "Columns to predict it from"), tag("p", ticks), lines),
        questions(choices, form),
        tag("div", select(form, "Penalty", "penalty", PENALTIES, f"{choices.l2:g}"), fit, class_="ck-fields"),
    ]


def reading_notes(choices: Choices, table: Table) -> list[str]:
    """Whatever was assumed or passed over in finding the table."""
    sheet, notes = table.sheet, [*table.notes]
    if _not_unicode(choices):
        script = ENCODINGS[choices.encoding or ""]
        notes.append(f"The file is not Unicode, and was read as {script} ({sheet.encoding}).")
        notes += ["If its text looks garbled, choose another under “Encoding”."] * (not choices.encoding)
    if choices.headerless:
        notes.append("It has no row of names, so the columns are lettered.")
    above = sheet.rows[sheet.rows < table.rows[0]].tolist()
    if (
        skipped := (above if choices.headerless else above[:-1])
        + sheet.rows[sheet.rows > table.rows[-1]].tolist()
    ):
        notes.append(f"Passed over as titles or notes: row{'s' * (len(skipped) > 1)} {listing(skipped, 5)}.")
    return notes


def _not_unicode(choices: Choices) -> bool:
    if not choices.sheets:
        return bool(choices.encoding or (choices.problem and "encoding" in choices.problem.remedies))
    return bool(choices.encoding) or choices.sheets[0].encoding == "Windows-1252"


def _reading_options(choices: Choices, form: str) -> list[Html]:
    options = []
    if _not_unicode(choices):
        options.append(select(form, "Encoding", "encoding", ENCODINGS, choices.encoding or ""))
    if len(choices.sheets) > 1:
        sheets = {str(place): sheet.name for place, sheet in enumerate(choices.sheets)}
        options.append(select(form, "Sheet", "sheet", sheets, str(choices.sheet)))
    if choices.sheets:
        options.append(select(form, "Decimal mark", "decimal", DECIMAL_MARKS, choices.decimal or ""))
        options.append(_tick("The first row is data", choices.key("headerless"), choices.headerless))
    return options


def _tick(title: str, name: str, ticked: bool, **attributes: object) -> Html:
    return tag("label", tag("input", type="checkbox", name=name, checked=ticked, **attributes), title)


def _column(choices: Choices, place: int) -> Html:
    entry, used = choices.entries[place], place in choices.used
    role = {choices.label: "the label", choices.counter: "the counts"}.get(place)
    name, doubt = short(entry.name), entry.doubt if not (role and entry.column) else ""
    try:
        reading = _reading(choices, place)
    except TableError as error:
        reading, doubt = "", doubt or worded(error)
    if choices.counts and entry.column and doubt and not used and "Tick it" not in doubt:
        doubt += " In grouped rows that may be as it should be: tick it to use it."
    if used:
        doubt = doubt.removesuffix(" Tick it to use it anyway.")
    counts = place == choices.counter or (place == choices.label and choices.counts_successes)
    literal = choices.key("literal", place), entry.reading.literal
    return tag(
        "div",
        tag("span", f"{name} ({role})") if role else _tick(name, choices.key("use", place), used),
        tag("span") if counts else _tick("as categories", *literal, aria_label=f"{name} as categories"),
        tag("small", reading),
        tag("small", "Left out. " * bool(doubt and not used and not role), doubt, class_="ck-doubt"),
        class_="ck-choice",
    )


def _reading(choices: Choices, place: int) -> str:
    if (column := choices.entries[place].column) is None:
        return ""
    missing = f" Missing in {column.gaps.sum():,} of the rows." if column.gaps.any() else ""
    if column.readings:
        numbers = choices.numbers(column)
        return f"Numbers from {numbers.min():.10g} to {numbers.max():.10g}.{missing}"
    kinds = sorted(set(column.words[~column.gaps]))
    if len(kinds) == 1:
        return f"Always {short(kinds[0])!r}, so it can have no weight.{missing}"
    return f"{len(kinds):,} categories: {listing([*map(short, kinds)], 6)}.{missing}"
