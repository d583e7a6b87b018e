"""What only the reader can say: whether rows are groups, and whether a number is a code for "missing"."""

from logitlab.figures._table_form.choices import UNGROUPED, Choices
from logitlab.figures._table_form.markup import Html, select, tag
from logitlab.tables.cells import short
from logitlab.tables.errors import TableError

UNANSWERED = {"": "choose…"}
MEANINGS = {"missing": "missing: leave out those rows", "real": "a real value: keep it"}


def open_questions(choices: Choices) -> list[TableError]:
    """There is no fit while there are any."""
    suspect = choices.suspected_counts()
    found = [suspect.question(choices.columns[-1])] if suspect else []
    for column in choices.columns:
        try:
            column.require_no_codes()
        except TableError as error:
            found.append(error)
    return found


def questions(choices: Choices, form: str) -> Html:
    """Each open question, above its control. The control stays, so that the answer can be changed."""
    asked = open_questions(choices)
    about_codes = {error.name: error for error in asked if "codes" in error.remedies}
    about_counts = next((error for error in asked if "codes" not in error.remedies), None)
    parts = [_question(about_counts, _counts(choices, form, asking=about_counts is not None))]
    for place in sorted([*choices.used, choices.label]):
        if fields := _codes(choices, form, place):
            parts.append(_question(about_codes.get(choices.entries[place].name), fields))
    return tag("div", parts)


def _question(error: TableError | None, fields: list[Html]) -> Html:
    words = tag("p", error.problem if error else "", hidden=not error)
    return tag(
        "div", words, tag("div", fields, class_="ck-fields"), data_question=bool(error), hidden=not fields
    )


def _counts(choices: Choices, form: str, asking: bool) -> list[Html]:
    if not (choices.groupings or asking):
        return []
    single = "none: each row is one example"
    options = (
        {**UNANSWERED, UNGROUPED: single}
        if asking
        else {UNGROUPED if choices.grouping == UNGROUPED else "": single}
    )
    label = short(choices.entries[choices.label].name)
    for value, (kind, place) in choices.groupings.items():
        name = short(choices.entries[place].name)
        options[value] = name if kind == "counts" else f"{name} {kind}, with {label} successes"
    return [select(form, "Counts", choices.key("counts"), options, choices.grouping)]


def _codes(choices: Choices, form: str, place: int) -> list[Html]:
    name, column, reading, _ = choices.entries[place]
    if column is None or (place == choices.label and choices.counts_successes):
        return []
    answers = dict.fromkeys(column.suspected_codes, "")
    answers |= dict.fromkeys(reading.missing_codes, "missing") | dict.fromkeys(reading.real_values, "real")
    return [
        select(
            form,
            f"In {short(name)}, {code} is",
            choices.key("code", place, code),
            UNANSWERED | MEANINGS,
            answer,
        )
        for code, answer in sorted(answers.items())
    ]
