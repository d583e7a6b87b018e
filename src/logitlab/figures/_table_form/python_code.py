"""The form's analysis as logitlab code, and as pandas and statsmodels code."""

from logitlab.figures._table_form.recipe import INVISIBLE_LITERAL, Recipe, Source, quoted
from logitlab.tables.files import MAX_CELLS

LOGITLAB = """\
import logitlab
from logitlab.figures.own_table import analyse

X, y = logitlab.read_table(
    {arguments},
)
{grouping}analysis = analyse({inputs})
model = analysis.model
print(analysis)"""
# read_table makes a row for each example. Where those are too many, the counts go to the fit instead.
KEEP_COUNTS = "counts = X.pop({name})\n"
KEEP_SUCCESSES = """\
counts = [count for pair in zip(y, X.pop({name}){less}) for count in pair]
X, y = X.loc[X.index.repeat(2)], [1, 0] * len(y)
"""

STATSMODELS = """\
import pandas as pd
import {library}

# Every cell is read as text, and then converted just as on the page.
cells = pd.{reader},
    header=None, skiprows={skipped}, {extent}, dtype=str, na_filter=False,
).replace({invisible}, "", regex=True)
cells = cells.map(lambda cell: " ".join(str(cell).split()))
table = pd.DataFrame({{
    {columns},
}}).dropna()
{grouping}assert {size} == {rows}

y = table.pop({label}){comparison}
parts = [pd.get_dummies(table[[name]], prefix_sep="=", drop_first=True) for name in table]
X = pd.concat(parts, axis=1).astype(float)
{repeats}{fitting}"""
PLAIN = "model = sm.{kind}(y, sm.add_constant(X)).fit(maxiter=200)\nprint(model.summary())"
COUNTS = "counts = table.pop({name})\n"
SUCCESSES = """\
successes = table.pop({label})
counts = pd.concat([successes, counts{less}], ignore_index=True)
table = pd.concat([table.assign(**{{{label}: k}}) for k in (1, 0)], ignore_index=True)
"""
OCCUPIED = "table, counts = table[counts > 0], counts[counts > 0]\n"
REPEATS = "X = X.drop(columns={names})  # They repeat other indicators.\n"
WEIGHTED = """\
model = sm.GLM(y.astype(float), sm.add_constant(X), sm.families.Binomial(), freq_weights=counts).fit()
print(model.summary())"""
EXPAND = "X, y = (part.loc[part.index.repeat(counts)] for part in (X, y))  # MNLogit takes no counts.\n"
STANDARDISE = "X = (X - X.mean()) / X.std(ddof=0).replace(0, 1)\n"
STANDARDISE_WEIGHTED = """\
X = X - counts @ X / counts.sum()
X = X / ((counts @ X**2 / counts.sum()) ** 0.5).replace(0, 1)
"""
PENALISED = """\
glm = sm.GLM(y.astype(float), sm.add_constant(X), sm.families.Binomial(){weights})
penalties = [0] + [{l2:g} / len(y)] * X.shape[1]  # The intercept is free.
model = glm.fit_regularized(alpha=penalties, L1_wt=0)
print(model.params)"""
PENALISED_SOFTMAX = """\
model = lm.LogisticRegression(C=1 / {l2:g}, solver="newton-cg", tol=1e-10).fit(X, y{weights})
print(model.classes_, model.intercept_, model.coef_)"""


def logitlab_code(recipe: Recipe) -> str:
    choices, sheet, counts = recipe.choices, recipe.table.sheet, recipe.choices.counts
    too_many = counts is not None and recipe.model.n_rows * len(choices.columns) > MAX_CELLS
    *columns, label = choices.in_use if too_many else choices.columns
    options = {
        "label": label.name,
        "columns": [column.name for column in columns],
        "categorical": [column.name for column in choices.columns if column.literal],
        "names": choices.headerless and recipe.table.names,
        "missing": any(column.gaps.any() for column in choices.in_use) and "drop",
        "missing_codes": {c.name: c.missing_codes for c in choices.in_use if c.missing_codes},
        "real_values": {c.name: c.real_values for c in [*columns, label] if c.real_values},
        "decimal": choices.decimal,
        "sheet": len(choices.sheets) > 1 and sheet.name,
        "encoding": choices.encoding or (sheet.encoding == "Windows-1252" and "cp1252"),
    }
    arguments = [quoted(choices.name), *(f"{key}={quoted(value)}" for key, value in options.items() if value)]
    if choices.grouping:
        arguments.append(
            f"{counts.kind}={quoted(counts.column.name)}" if counts and not too_many else "counts=False"
        )
    against_rest = choices.positive is not None and len(choices.classes) > 2
    inputs = ["X", f"y == {quoted(choices.positive)}" if against_rest else "y"]
    inputs += [f"l2={choices.l2:g}"] * bool(choices.l2)
    inputs += [f"positive={quoted(choices.positive)}"] * (len(choices.classes) == 2)
    grouping = ""
    if counts and too_many:
        template = KEEP_SUCCESSES if choices.counts_successes else KEEP_COUNTS
        grouping = template.format(name=quoted(counts.column.name), less=" - y" * (counts.kind == "trials"))
        inputs.append("counts=counts")
    return LOGITLAB.format(arguments=",\n    ".join(arguments), grouping=grouping, inputs=", ".join(inputs))


def statsmodels_code(recipe: Recipe) -> str:
    choices, table, sources, model, repeats = recipe
    softmax, label = model.link == "softmax", quoted(sources[-1].name)
    library, grouping = "statsmodels.api as sm", ""
    if model.l2 and softmax:
        library = "sklearn.linear_model as lm  # statsmodels has no softmax with this penalty."
    if counts := choices.counts:
        successes = SUCCESSES.format(label=label, less=" - successes" * (counts.kind == "trials"))
        grouping = (
            COUNTS.format(name=quoted(counts.column.name)) + successes * choices.counts_successes + OCCUPIED
        )
    return STATSMODELS.format(
        library=library,
        reader=_reader(recipe),
        skipped=table.rows[0] - 1,
        extent='comment="%"' if table.sheet.arff else f"nrows={table.rows[-1] - table.rows[0] + 1}",
        invisible=INVISIBLE_LITERAL,
        columns=",\n    ".join(f"{quoted(source.name)}: {_values(source)}" for source in sources),
        grouping=grouping,
        size="counts.sum()" if counts else "len(table)",
        rows=model.n_rows,
        label=label,
        comparison="" if softmax else f" == {quoted(choices.positive)}",
        repeats=REPEATS.format(names=quoted(list(repeats.values()))) if repeats else "",
        fitting=_fitting(softmax, model.l2, weighted=counts is not None),
    )


def _reader(recipe: Recipe) -> str:
    sheet, file = recipe.table.sheet, quoted(recipe.choices.name)
    if not sheet.separator:
        return f"read_excel(\n    {file}, sheet_name={quoted(sheet.name)}"
    separator = r'r"\s+"' if sheet.separator == " " else quoted(sheet.separator)
    reader = (
        f"read_csv(\n    {file}, sep={separator}, encoding={quoted(sheet.encoding)},\n"
        f"    names=range({sheet.cells.shape[1]}), skip_blank_lines=False, skipinitialspace=True"
    )
    if sheet.arff:  # It may quote with either mark, but pandas takes only one.
        rows = recipe.choices.data.lower().rpartition(b"@data")[2]
        mark = '"' if rows.count(b'"') > rows.count(b"'") else "'"
        reader += rf', quotechar={quoted(mark)}, escapechar="\\"'
    return reader


def _values(source: Source) -> str:
    text = f"cells[{source.place}]" + "".join(
        f".str.replace({quoted(a)}, {quoted(b)})" for a, b in source.swaps
    )
    if source.spellings:
        return f"{text}.map({quoted(source.spellings)})"
    gaps = f'.replace({source.codes}, float("nan"))' if source.codes else ""
    return f'pd.to_numeric({text}, errors="coerce"){gaps}'


def _fitting(softmax: bool, l2: float, weighted: bool) -> str:
    if l2:
        template, option = (PENALISED_SOFTMAX, "sample_weight") if softmax else (PENALISED, "freq_weights")
        scaling = STANDARDISE_WEIGHTED if weighted else STANDARDISE
        return scaling + template.format(l2=l2, weights=f", {option}=counts" * weighted)
    if softmax:
        return EXPAND * weighted + PLAIN.format(kind="MNLogit")
    return WEIGHTED if weighted else PLAIN.format(kind="Logit")
