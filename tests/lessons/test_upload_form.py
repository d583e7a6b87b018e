"""The form for your own table: what it suggests, says, exports and writes as code."""

import csv
import io
import re
import shutil
import subprocess
from functools import partial

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from support.site import ROOT
from support.table_form import AWKWARD, Form, awkward_file

from logitlab import datasets, read_table
from logitlab.figures._table_form import SAMPLES, respond
from logitlab.figures.own_table import analyse
from logitlab.tables.files import MAX_BYTES

SEEDS = datasets.path("seeds.csv").read_text(encoding="utf-8")
IRIS = datasets.path("iris.csv").read_text(encoding="utf-8")
TWO_SPECIES = "\n".join(line for line in IRIS.splitlines() if "setosa" not in line)
ODD = '=<u>"$a$" `b` \\n {c}\'</u>'


def survey(rows=120):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "age": random.normal(40, 9, rows).round(1),
            "job": random.choice(["Farmer", "Nurse", "Teacher"], rows),
            "income": random.integers(900, 90_000, rows),
            "status": random.choice(["case", "control"], rows),
        }
    )


def workbook(**tables):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, table in tables.items():
            table.to_excel(writer, sheet_name=name)
    return file.getvalue()


def test_a_messy_table_goes_from_file_to_pictures():
    form = Form(SEEDS)
    assert (form.chosen("Label"), form.ticked) == ("sprouted", ["temperature", "depth", "soil"])
    assert "Left out. Column 'pot' looks like an identifier" in form.page.text
    result = form.fit()
    assert result.h2.text == "Probability that sprouted = yes"
    for fact in ["240 of 240 rows", "Columns left out: 'pot'", "Log-likelihood -113.4559", "76.2%", "50.4%"]:
        assert fact in result.text
    assert re.search(r"ROC curve for yes: area 0\.8.*Calibration", form.pictures[0]["alt"])


@pytest.mark.parametrize("name", SAMPLES)
def test_the_page_offers_each_sample(name):
    page = BeautifulSoup((ROOT / "book/your-table.md").read_text(encoding="utf-8"), "html.parser")
    options = page.select_one("[data-form]")
    assert (options["data-samples"].split(), int(options["data-limit"])) == (SAMPLES, MAX_BYTES)
    assert f"{MAX_BYTES / 1e6:g} MB" in page.text
    assert "data-analysis" in respond({"id": "f", "name": name, "values": {}, "action": "fit"})["html"]


def test_the_class_to_model_is_named_and_never_outlives_its_label():
    form = Form(SEEDS).choose("Class to model", "no")
    assert form.fit().h2.text == "Probability that sprouted = no"
    assert "2.8282" in form.fit().tbody.td.text
    form.choose("Label", "soil")
    assert not form.page.select("[data-analysis]")
    assert form.chosen("Class to model") == "all 3, by softmax"
    assert "called loam" in form.fit().text
    assert form.choose("Class to model", "loam, against the rest").fit().h2.text.endswith("soil = loam")


@pytest.mark.parametrize("cell", ["", "NA", "?"])
def test_a_blank_label_changes_only_the_rows_used(cell):
    table = survey().assign(job=["a", "b"] * 60)
    table.loc[3, "status"] = cell
    form = Form(table.to_csv(index=False))
    assert form.chosen("Label") == "status"
    assert "119 of 120 rows were used. 1 row was left out" in form.fit().text


def test_separation_names_the_category_even_if_it_is_the_reference():
    table = survey()
    table.loc[:6, ["job", "status"]] = ["Clergy", "No"]
    form = Form(table.replace({"case": "Yes", "control": "No"}).to_csv(index=False))
    text = form.fit().find(role="alert").text
    assert "In all 7 rows where 'job' is 'Clergy', 'status' is 'No'." in text
    assert "nurse" not in text.lower()
    assert "standardised" in form.fit("penalise").text
    assert form.chosen("Penalty") == "1"


def test_a_fragile_maximum_is_scored_with_a_penalty_and_says_so():
    text = Form(TWO_SPECIES).fit().text
    assert "18.2861" in text
    assert "scores below are for fits with a penalty" in text


def test_an_ambiguous_number_is_settled_in_the_form():
    form = Form("mass;y\n1.200;a\n1.300;b\n2.100;a\n2.400;b\n")
    assert "Decimal mark" in form.fit().text
    assert "Numbers from 1200 to 2400" in form.choose("Decimal mark", "comma, as in 1,5").page.text
    assert "fit to 4 rows" in form.fit().text


def test_an_encoding_is_named_and_can_be_changed():
    form = Form(survey().rename(columns={"age": "возраст"}).to_csv(index=False).encode("cp1251"))
    assert "read as Western European (Windows-1252)" in form.fit().text
    assert "возраст" in form.choose("Encoding", "Cyrillic").fit().tbody.text
    assert not Form(SEEDS).page.find("label", string="Encoding")


def test_a_file_with_no_header_keeps_its_first_row():
    form = Form(survey().to_csv(index=False, header=False))
    assert form.chosen("Label") == "column D"
    assert "120 of 120 rows" in form.fit().text


def test_no_column_is_left_out_without_a_reason():
    table = survey().assign(Freq=3, deck=["a", "b", "", "", ""] * 24, seen="2024-01-05")
    form = Form(table.to_csv(index=False)).choose("Label", "status").send("all")
    assert form.ticked == ["age", "job", "income"]
    reasons = [note.text for note in form.page.select(".ck-doubt") if note.text]
    assert all(word in text for word, text in zip(["stands for", "missing", "date"], reasons, strict=True))
    assert "Columns left out: 'Freq', 'deck' and 'seen'." in form.fit().text


@pytest.mark.parametrize(("label", "title"), [("sprouted", "ROC, area"), ("soil", "Confusion matrix")])
def test_an_analysis_draws_itself_with_matplotlib(label, title):
    figure = Figure()
    analyse(*read_table(datasets.path("seeds.csv"), label, columns=["temperature", "depth"])).plot(figure)
    titles = " ".join(axes.get_title() for axes in figure.axes)
    assert all(part in titles for part in ["Weights", title, "Calibration"])


def test_a_workbook_offers_its_sheets():
    tables = {name: pd.read_csv(datasets.path(f"{name}.csv")) for name in ("challenger", "iris")}
    form = Form(workbook(**tables))
    assert (form.chosen("Sheet"), form.chosen("Label")) == ("iris", "species")
    form.choose("Sheet", "challenger")
    assert (form.chosen("Label"), form.ticked) == ("distress", ["temperature_f"])
    assert "15.0429" in form.fit().text


TROUBLE = {
    "empty": (lambda: Form(b""), "is empty"),
    "damaged": (lambda: Form(b"PK\x03\x04"), "damaged"),
    "undecodable": (lambda: Form("年齢,結果\n1,はい、\n".encode("cp932")), "under “Encoding”"),
    "no columns": (lambda: Form(SEEDS).send("none"), "Tick at least one"),
    "measurement": (lambda: Form(IRIS).choose("Label", "sepal_length"), "Is it a measurement"),
    "one class": (lambda: Form("x,y\n1,a\n2,a\n,b\n5,a\n"), "'y' is always 'a'. 1 row was left out"),
    "units": (lambda: Form("x,y\n1 kg,a\n2 kg,b\n1 kg,b\n").tick("x"), "tick “as categories”"),
    "same name": (lambda: Form("x,x,y\n1,2,a\n2,1,b\n").tick("x"), "2 columns are named 'x'"),
    "dependent": (lambda: Form(survey().assign(months=lambda t: 12 * t.age).to_csv()), "Untick 'months',"),
    "separated": (lambda: Form(IRIS), "no maximum"),
    "total": (
        lambda: Form("x,y\n" + "1.5,0\n2.5,1\n4,0\n5,1\n" * 3 + "39,6\n"),
        "Row 14 looks like a summary",
    ),
    "no names": (lambda: Form("1,0\n2,1\n").tick("The first row is data", False), "Tick “The first row is"),
}


@pytest.mark.parametrize("name", TROUBLE)
def test_a_message_names_the_cause_and_no_python_argument(name):
    make, message = TROUBLE[name]
    page = make().send("fit").page
    assert message in page.find(role="alert").text
    assert not re.search(r"\w=|\bX\b", page.get_text(" "))


def odd_form():
    table = survey().rename(columns={"age": ODD, "income": "y", "status": "1-2"}).replace({"Nurse": ODD})
    return Form(table.to_csv(index=False), name="it's {odd}.csv").choose("Label", "1-2")


def test_the_tables_text_stays_text_on_the_page_and_in_the_download():
    form = odd_form()
    assert ODD in form.fit().text
    assert form.page.u is None
    file = io.StringIO(form.results().decode("utf-8-sig"))
    rows = list(csv.reader(file, quoting=csv.QUOTE_NONNUMERIC))
    assert rows[0][4:6] == ["95% low", "95% high"]
    assert rows[2][:2] == ["'1-2 = control", f"'{ODD}"]
    assert rows[2][6:] == pytest.approx(np.exp([rows[2][2], *rows[2][4:6]]))
    assert not [cell for row in rows for cell in row if isinstance(cell, str) and cell.startswith((*"=+-@",))]


def messy():
    table = survey().astype(str).assign(income=survey()["income"].map("{:,}".format), note="two\nlines")
    table.loc[[2, 5], "age"], table.loc[7, "job"], table.loc[9, "job"] = (
        ["?", "#DIV/0!"],
        " NUR\u200bSE ",
        "n/a",
    )
    lines = table.to_csv(index=False).splitlines()
    return "\n".join(["Survey", "", *lines[:41], "", *lines[41:], "", "Source: invented"]).encode("utf-8-sig")


def answered(name):
    form, answer = Form(awkward_file(name).read_bytes(), name), AWKWARD[name][1]
    return form.choose(*answer) if answer else form


def tallies(kinds=("dead", "alive")):
    random = np.random.default_rng(1)
    rows = [(dose, sex, kind) for dose in (1, 2, 4, 8) for sex in "fm" for kind in kinds]
    table = pd.DataFrame(rows, columns=["dose", "counts", "outcome"])
    table["n"] = random.integers(5, 40, len(table)).astype(str)
    table.loc[[3, 6], "n"] = ["0", "NA"]
    return Form(table.to_csv(index=False)).choose("Counts", "n")


def beetles(kind, scale=1):
    dose, exposed, killed = datasets.beetle_counts()
    table = pd.DataFrame({"dose": dose, "n": exposed - killed * (kind == "failures"), "killed": killed})
    table[["n", "killed"]] *= scale
    form = Form(table.to_csv(index=False)).choose("Label", "killed")
    return form.choose("Counts", f"n {kind}, with killed successes")


def with_repeats():
    table = survey()
    table["crop"] = np.where(table.job == "Farmer", np.resize(["oats", "rye"], len(table)), "no farm")
    return Form(table.assign(status=np.resize([*"abc"], len(table))).to_csv()).choose("Label", "status")


def quoted_arff():
    rows = survey().replace("Nurse", "Nurse, 50% time").to_csv(index=False, header=False, quotechar="'")
    kinds = {"age": "real", "job": "string", "income": "real", "status": "{case,control}"}
    head = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    return Form(f"% a, b\n@relation r\n{head}@data\n% note\n?,Farmer,5,case\n\n{rows}%\n", "t.arff")


ANALYSES = {
    **{name: partial(answered, name) for name in AWKWARD if name != "category_and_its_code.csv"},
    "real value": lambda: answered("missing_code.csv").choose("In dose, -999 is", "a real value: keep it"),
    "repeats in a softmax": with_repeats,
    "repeats with a penalty": lambda: answered("nested_categories.csv").choose("Penalty", "1"),
    "counts with a penalty": lambda: tallies().choose("Penalty", "10"),
    "counts in a softmax": lambda: tallies("abc"),
    "counts in a softmax with a penalty": lambda: tallies("abc").choose("Penalty", "10"),
    "trials": lambda: beetles("trials"),
    "failures": lambda: beetles("failures"),
    "millions of trials": lambda: beetles("trials", scale=20_000),
    "quoted ARFF": quoted_arff,
    "European": lambda: Form(SEEDS).choose("Class to model", "no"),
    "odd names": odd_form,
    "messy": lambda: Form(messy()),
    "write.table": lambda: Form(survey().to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC)),
    "no header": lambda: (
        Form(survey().assign(code=[2, 10, 3] * 40).to_csv(index=False, header=False))
        .choose("Label", "column D")
        .tick("column E as categories")
    ),
    "Cyrillic": lambda: Form(survey().replace("Nurse", "Врач").to_csv().encode("cp1251")).choose(
        "Encoding", "Cyrillic"
    ),
    "workbook": lambda: Form(
        workbook(a=survey(9), b=survey().assign(status=survey().index % 3 > 0)), "t.xlsx"
    ),
    "softmax": lambda: Form(SEEDS).choose("Label", "soil"),
    "against the rest": lambda: Form(IRIS).choose("Class to model", "versicolor, against the rest"),
    "penalty": lambda: Form(SEEDS).choose("Penalty", "10"),
    "softmax with a penalty": lambda: Form(IRIS).choose("Penalty", "1"),
}


@pytest.fixture(params=ANALYSES)
def fitted(request, tmp_path, monkeypatch):
    """A form with a result, and its weights, in a folder that holds its file."""
    form = ANALYSES[request.param]()
    form.fit()
    monkeypatch.chdir(tmp_path)
    (tmp_path / form.name).write_bytes(form.data)
    results = pd.read_csv(io.BytesIO(form.results()))
    weights = results["value"][results["class"].notna()].to_numpy()
    shown = [float(row.td.text) for row in form.page.select("[aria-label=Weights] tbody tr")]
    assert shown == pytest.approx(weights, rel=1e-3, abs=1e-4)
    return form, weights


def run(code):
    exec(code, names := {})
    return names


@pytest.mark.filterwarnings("ignore:.*left out")
def test_the_logitlab_code_gives_the_pages_numbers(fitted):
    form, weights = fitted
    names = run(form.code("logitlab"))
    np.testing.assert_allclose(
        names["model"].weights.ravel()[-len(weights) :], weights, rtol=1e-9, atol=1e-12
    )
    assert names["analysis"].findings[-1] in form.page.text


def test_the_statsmodels_code_gives_the_pages_numbers(fitted):
    form, weights = fitted
    model = run(form.code("statsmodels"))["model"]
    found = model.params if hasattr(model, "params") else np.c_[model.intercept_, model.coef_].T
    penalised = form.chosen("Penalty") != "none"
    np.testing.assert_allclose(
        np.asarray(found).T.ravel(), weights, rtol=1e-6, atol=1e-4 if penalised else 1e-12
    )
    assert penalised or f"Log-likelihood {model.llf:.4f}" in form.page.text


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R, with nnet and readxl")
def test_the_r_code_gives_the_pages_numbers(fitted, tmp_path):
    form, weights = fitted
    report = 'cat("\\nweights", if (exists("best")) best$par else t(coef(model)))'
    (tmp_path / "fit.R").write_text(f"{form.code('R')}\n{report}", encoding="utf-8")
    printed = subprocess.run(["Rscript", "fit.R"], capture_output=True, encoding="utf-8", check=False)
    assert printed.returncode == 0, printed.stderr
    found = np.array(printed.stdout.rpartition("weights")[2].split(), dtype=float)
    np.testing.assert_allclose(found, weights, rtol=1e-4, atol=1e-9)


def test_a_first_row_that_comes_again_is_still_an_example():
    form = Form("30,64,1\n30,64,1\n31,62,2\n45,60,1\n52,64,2\n38,59,1\n")
    assert "The first row is data" in form.ticked
    assert "6 rows" in form.page.text


def test_unnamed_serial_numbers_start_unticked():
    form = Form("".join(f"{842_302 + 917 * n},{n % 7},{'MB'[n % 2]}\n" for n in range(20)))
    assert form.ticked == ["The first row is data", "column B"]
    assert "may be identifiers" in form.page.text


def test_row_names_do_not_hide_a_label_in_the_first_column():
    table = pd.DataFrame({"default": [*"nnyy"] * 3, "student": [*"ny"] * 6, "balance": np.arange(12) * 1.5})
    assert Form(table.to_csv()).chosen("Label") == "default"


def test_a_long_row_with_no_header_does_not_become_a_column():
    form = Form("30,950,1\n31,1,200,2\n45,600,1\n52,640,2\n38,590,1\n")
    assert "Row 2 has more cells than the others" in form.page.find(role="alert").text
