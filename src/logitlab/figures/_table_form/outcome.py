"""What pressing Fit gives: the result, or why there is none."""

from base64 import b64encode
from collections import Counter
from typing import Any

from coursekit.display import tell
from coursekit.figures.picture import picture
from logitlab.figures._table_form.choices import Choices
from logitlab.figures._table_form.controls import reading_notes
from logitlab.figures._table_form.fitted import Rows, analysis_of, rows_to_fit
from logitlab.figures._table_form.markup import Html, grid, tag, worded
from logitlab.figures._table_form.python_code import logitlab_code, statsmodels_code
from logitlab.figures._table_form.questions import open_questions
from logitlab.figures._table_form.r_code import r_code
from logitlab.figures._table_form.recipe import recipe
from logitlab.figures._table_form.spreadsheet import results_csv
from logitlab.figures.own_table import Analysis
from logitlab.fitting.diagnosis import describe_dependence
from logitlab.fitting.errors import CollinearityError, SeparatedCategory, SeparationError, listing
from logitlab.tables.columns import Column

MOST_CATEGORIES_NAMED = 8


def outcome(choices: Choices, sample: bool) -> tuple[Html, list[Any], str]:
    """The section to show, its pictures, and a sentence for a screen reader."""
    tell("Fitting…")
    if asked := open_questions(choices):
        return _refusal([tag("p", worded(question)) for question in asked])
    offer = tag("p", tag("button", "Add a penalty of 1", value="penalise", class_="ck-button"))
    try:
        rows = rows_to_fit(choices)
        analysis = analysis_of(choices, rows)
    except CollinearityError as error:
        return _refusal([*_dependence(error, rows), offer])
    except SeparationError as error:
        return _refusal([*_separation(choices, error), offer])
    except ValueError as error:
        return _refusal([tag("p", worded(error))])
    result = _section(_result(choices, rows, analysis, sample))
    return result, [picture(analysis.scene())], f"Fitted to {rows.n_used:,} rows."


def _section(parts: list[Html]) -> Html:
    return tag("section", parts, data_analysis=True, data_reveal=True, tabindex=-1)


def _refusal(parts: list[Html]) -> tuple[Html, list[Any], str]:
    return _section([tag("div", parts, role="alert")]), [], ""


def _dependence(error: CollinearityError, rows: Rows) -> list[Html]:
    if error.spare:
        cause = f"In the rows used, {describe_dependence(error.spare)} No one set of weights is then best."
        advice = f"Untick {listing(list(error.spare), None)}, which loses no information, or add a penalty."
    else:
        weights = Counter(rows.found.features().encoding.sources().values())
        cause = f"There are more weights to find than the {len(rows.found.y):,} rows used can settle."
        cause += "".join(f" {name!r} takes {count}." for name, count in weights.most_common(3) if count > 1)
        advice = "Untick some columns, or add a penalty."
    return [tag("h2", "No single fit is best"), tag("p", cause), tag("p", advice)]


def _separation(choices: Choices, error: SeparationError) -> list[Html]:
    facts = [_one_sided(choices, fact) for fact in error.categories[:MOST_CATEGORIES_NAMED]]
    if others := [f"{fact.column}={fact.category}" for fact in error.categories[MOST_CATEGORIES_NAMED:]]:
        facts.append(f"The like holds for {listing(others, None)}.")
    rows = "every row" if error.kind == "complete" else "some rows"
    texts = [
        *facts,
        f"Knowing {listing(error.columns, None)} rules out a class in {rows}, without exception. Larger "
        "weights then always fit better, so the likelihood has no maximum.",
        "Check that no column gives the label away. Then untick the column"
        f"{', or merge its rare categories in your file' * bool(facts)}, or add a penalty, which keeps the "
        "weights finite.",
    ]
    return [tag("h2", "The classes are separated"), *(tag("p", text) for text in texts)]


def _one_sided(choices: Choices, fact: SeparatedCategory) -> str:
    """A category that lacks a class, spelt as the file spells them."""
    columns, label = {column.name: column for column in choices.columns}, choices.columns[-1]

    def spelt(column: Column, value: object) -> object:
        return next(iter([] if column.readings else column.cells[column.words == value]), value)

    where = f"where {fact.column!r} is {listing([spelt(columns[fact.column], fact.category)])}"
    noun = "example" if choices.counts else "row"
    if fact.label is None:
        absent = listing([spelt(label, value) for value in fact.absent], last="or")
        return f"In the {fact.count:,} {noun}s {where}, {label.name!r} is never {absent}."
    rows = f"all {fact.count:,} {noun}s" if fact.count > 1 else f"the one {noun}"
    return f"In {rows} {where}, {label.name!r} is {listing([spelt(label, fact.label)])}."


def _result(choices: Choices, rows: Rows, analysis: Analysis, sample: bool) -> list[Html]:
    model, summary, table = analysis.model, analysis.model.summary(), choices.columns[0].table
    heading, title = summary.split("\n")[:2]
    wanted = {choices.label, choices.counter, *choices.used}
    unused = [entry.name for place, entry in enumerate(choices.entries) if place not in wanted]
    notes = [
        f"{rows.n_used:,} of {len(table.cells):,} rows were used.",
        *_answers(choices, model.n_rows),
        *rows.found.notes,
        *[f"Columns left out: {listing(unused, 30)}."] * bool(unused),
        *reading_notes(choices, table),
    ]
    files = [_download("Download the results", "results.csv", results_csv(analysis))]
    if sample:
        files.append(_download(f"Download {choices.name}", choices.name, choices.data))
    steps = recipe(choices, rows.found, model)
    code = {"logitlab": logitlab_code(steps), "statsmodels": statsmodels_code(steps), "R": r_code(steps)}
    return [
        tag("h2", heading),
        tag("p", " ".join(notes)),
        tag("p", title),
        grid("Weights", summary.table[0], summary.table[1:], fitted=True),
        tag("p", " ".join(summary.notes)),
        *(tag("p", finding) for finding in analysis.findings),
        tag("div", data_pictures=True),
        *([] if len(model.classes) == 2 else [_confusion(analysis)]),
        tag("p", files),
        tag("p", "The same analysis as code, to run in the folder that holds the file:"),
        *(_listing(language, text) for language, text in code.items()),
    ]


def _answers(choices: Choices, n_examples: int) -> list[str]:
    """What the reader said of counts and codes."""
    notes = []
    if counts := choices.counts:
        label = f", and {choices.columns[-1].name!r} the successes" if choices.counts_successes else ""
        notes.append(
            f"They stand for {n_examples:,} examples: {counts.column.name!r} gives the {counts.kind}{label}."
        )
    for column in choices.in_use:
        if column.missing_codes:
            notes.append(
                f"In {column.name!r}, {listing(column.missing_codes, None, 'or')} was taken as missing."
            )
    return notes


def _confusion(analysis: Analysis) -> Html:
    classes = analysis.model.classes.tolist()
    rows = [[label, *counts] for label, counts in zip(classes, analysis.confusion.tolist(), strict=True)]
    return grid("Confusion matrix", ["true class", *(f"called {label}" for label in classes)], rows)


def _download(title: str, name: str, content: bytes) -> Html:
    address = f"data:text/csv;base64,{b64encode(content).decode()}"
    return tag("a", title, href=address, download=name, class_="ck-button")


def _listing(language: str, code: str) -> Html:
    copy = tag("button", "Copy", type="button", class_="ck-button", data_copy=True, aria_live="polite")
    return tag("details", tag("summary", language), copy, tag("pre", code, tabindex=0, data_code=language))
