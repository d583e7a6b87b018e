"""The form's analysis as R code."""

from logitlab.figures._table_form.recipe import INVISIBLE_LITERAL, Recipe, Source, quoted

ENCODINGS = {"ASCII": "UTF-8", "UTF-8-SIG": "UTF-8-BOM", "MAC_ROMAN": "macintosh"}
READ_TEXT = """read.csv(
  {file}, sep = {separator}, fileEncoding = {encoding}, header = FALSE, col.names = 1:{width},
  colClasses = "character", na.strings = character(), blank.lines.skip = FALSE
)[{first}:{last}, ]"""
READ_ARFF = r"""read.table(
  {file}, sep = {separator}, fileEncoding = {encoding}, skip = {first} - 1, col.names = 1:{width},
  colClasses = "character", na.strings = character(), comment.char = "%", strip.white = TRUE
)"""
READ_WORKBOOK = """readxl::read_xlsx(
  {file}, sheet = {sheet}, range = readxl::cell_limits(c({first}, 1), c({last}, {width})),
  col_names = FALSE, col_types = "text"
)"""
SCRIPT = r"""# Every cell is read as text, and then converted just as on the page.
cells <- {reader}
text <- function(j) {{
  visible <- gsub({invisible}, "", cells[[j]], perl = TRUE)
  trimws(gsub("[\\h\\v]+", " ", visible, perl = TRUE))
}}
number <- function(text, codes = NULL) {{
  values <- suppressWarnings(as.numeric(text))
  replace(values, values %in% codes, NA)
}}
table <- list()
{columns}
table <- na.omit(list2DF(table))
{grouping}table <- droplevels(table)
stopifnot({size} == {rows})

{y} <- {outcome}
table <- Filter(function(column) nlevels(column) != 1, table[-ncol(table)])
{repeats}{fitting}"""
COUNTS = """\
{n} <- table[[{name}]]
table[[{name}]] <- NULL
"""
SUCCESSES = """\
{n} <- c(table[[{label}]], {n}{less})
table <- rbind(replace(table, {label}, 1), replace(table, {label}, 0))
"""
OCCUPIED = """\
table <- table[{n} > 0, ]
{n} <- {n}[{n} > 0]
"""
REPEATS = """\
# Leave out the column of ones, and the indicators that repeat others.
table <- as.data.frame(model.matrix(~ ., table)[, -c({places}), drop = FALSE])
"""
PLAIN = "model <- {call}\nprint(summary(model))\nprint(logLik(model))"
PENALISED = """\
# glm has no penalty, so the penalised log-likelihood is climbed directly. The intercept is free.
n <- {counts}
X <- model.matrix(~ ., table)[, -1, drop = FALSE]
moments <- cov.wt(X, n, method = "ML")
X <- scale(X, moments$center, sqrt(diag(moments$cov)))
X <- cbind(intercept = 1, replace(X, is.nan(X), 0))
Y <- {indicators}
penalty <- {l2:g} * c(0, rep(1, ncol(X) - 1))
scores <- function(w) X %*% matrix(w, ncol(X))
log_total <- function(w) log({reference}rowSums(exp(scores(w))))
loss <- function(w) sum(n * log_total(w)) - sum(n * Y * scores(w)) + sum(penalty * w^2) / 2
slope <- function(w) c(t(X) %*% (n * (exp(scores(w) - log_total(w)) - Y))) + penalty * w
settings <- list(reltol = 1e-15, maxit = 1e4)
best <- optim(rep(0, ncol(X) * NCOL(Y)), loss, slope, method = "BFGS", control = settings)
print(matrix(best$par, ncol(X), dimnames = list(colnames(X), colnames(Y))))"""


def r_code(recipe: Recipe) -> str:
    choices, table, sources, model, repeats = recipe
    sheet, softmax = table.sheet, model.link == "softmax"
    reader = (READ_ARFF if sheet.arff else READ_TEXT if sheet.separator else READ_WORKBOOK).format(
        file=quoted(choices.name),
        sheet=quoted(sheet.name),
        separator=quoted(sheet.separator.strip(" ")),
        encoding=quoted(ENCODINGS.get(sheet.encoding.upper(), sheet.encoding.upper())),
        first=table.rows[0],
        last=table.rows[-1],
        width=sheet.cells.shape[1],
    )
    y, n = (_unused_name(name, sources[:-1]) for name in ("y", "counts"))
    label, weights = f"table[[{quoted(sources[-1].name)}]]", f", weights = {n}" * bool(choices.counts)
    if model.l2:
        indicators, reference = (f"sapply(levels({y}), `==`, {y})", "") if softmax else (y, "1 + ")
        counts = n if choices.counts else "rep(1, nrow(table))"
        fitting = PENALISED.format(counts=counts, indicators=indicators, reference=reference, l2=model.l2)
    elif softmax:
        fitting = PLAIN.format(call=f"nnet::multinom({y} ~ ., table{weights}, maxit = 1e4, reltol = 1e-14)")
    else:
        fitting = PLAIN.format(call=f"glm({y} ~ ., binomial, table{weights})")
    return SCRIPT.format(
        reader=reader,
        invisible=INVISIBLE_LITERAL,
        columns="\n".join(f"table[[{quoted(s.name)}]] <- {_values(s, not sheet.separator)}" for s in sources),
        grouping=_grouping(recipe, n),
        size=f"sum({n})" if choices.counts else "nrow(table)",
        rows=model.n_rows,
        y=y,
        outcome=f"factor({label})" if softmax else f"{label} == {quoted(choices.positive)}",
        repeats=REPEATS.format(places=", ".join(["1", *(str(j + 2) for j in repeats)])) if repeats else "",
        fitting=fitting,
    )


def _unused_name(name: str, sources: list[Source]) -> str:
    """A formula looks for a name among the table's columns first."""
    while any(source.name == name for source in sources):
        name += "_"
    return name


def _grouping(recipe: Recipe, n: str) -> str:
    if not (counts := recipe.choices.counts):
        return ""
    label = quoted(recipe.sources[-1].name)
    template = COUNTS + SUCCESSES * recipe.choices.counts_successes + OCCUPIED
    less = f" - table[[{label}]]" if counts.kind == "trials" else ""
    return template.format(n=n, name=quoted(counts.column.name), label=label, less=less)


def _values(source: Source, workbook: bool) -> str:
    text = f"text({source.place + 1})"
    for old, new in source.swaps:
        text = f"gsub({quoted(old)}, {quoted(new)}, {text}, fixed = TRUE)"
    if not source.spellings:
        codes = f", c({', '.join(map(str, source.codes))})" if source.codes else ""
        return f"number({text}{codes})"
    pairs = list(source.spellings.items())
    # readxl has its own spelling of a workbook's true and false.
    capitals = [(cell.upper(), word) for cell, word in pairs if workbook and cell in ("True", "False")]
    written, meant = (
        ", ".join(map(quoted, part)) for part in zip(*dict(pairs + capitals).items(), strict=True)
    )
    return (
        f"factor({text}, c({written}))" if written == meant else f"factor({text}, c({written}), c({meant}))"
    )
