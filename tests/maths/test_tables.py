import datetime
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab import datasets, fit, read_table
from logitlab.metrics import confusion_counts
from logitlab.tables import files

# Notes have tests of their own.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TABLES = Path(__file__).with_name("tables")
CLEAN = "größe,income,city,paid\n1.5,1200,Zürich,yes\n-2.25,950,Bath,no\n3.125,41000,Bath,yes\n4,7,Leeds,no\n"
ROWS = [
    ["größe", "income", "city", "paid"],
    [1.5, 1200, "Zürich", "yes"],
    [-2.25, 950, "Bath", "no"],
    [3.125, 41000, "Bath", "yes"],
    [4, 7, "Leeds", "no"],
]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(content, label="paid", **options):
    return read_table(io.BytesIO(content.encode() if isinstance(content, str) else content), label, **options)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def column(*cells, separator=";", name="x"):
    rows = [f"{cell}{separator}{'ab'[n % 2]}" for n, cell in enumerate(cells)]
    return "\n".join([f"{name}{separator}paid", *rows])


SAME = {
    "clean": CLEAN,
    "decimal commas": GERMAN,
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"')
    .replace("-2.25", '"-2,25"')
    .replace("3.125", '"3,125"'),
    "thousands points": GERMAN.replace("1200", "1.200").replace("41000", "41.000"),
    "thousands spaces": GERMAN.replace("41000", "41\u202f000"),
    "thousands commas": CLEAN.replace("41000", '"41,000"'),
    "tabs": CLEAN.replace(",", "\t"),
    "single spaces": CLEAN.replace(",", " "),
    "aligned": "".join("".join(f"{cell:>9}" for cell in row) + " \n" for row in ROWS),
    "spaces and tabs": CLEAN.replace(",", "\t", 5).replace(",", "  "),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "write.table": "".join(f'"{n}" {x}\n' for n, x in enumerate(CLEAN.replace(",", " ").splitlines()))[4:],
    "write.table, tabs": "".join(f"r{n}\t{x}\n" for n, x in enumerate(CLEAN.replace(",", "\t").splitlines()))[
        3:
    ],
    "write.csv": "".join(f'"{n or ""}",{line}\n' for n, line in enumerate(CLEAN.splitlines())),
    "invisible characters": CLEAN.replace("Bath", "Ba\u200bth", 1).replace("950", "\u200e950"),
    "two rows of names": "X1,X2,X3,Y\n" + CLEAN,
    "title as wide as the table": "Payments, by city, by year, 2024\n" + CLEAN,
    "footnote": CLEAN + "\nSource: the ledger\nNot audited\n",
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Payments, by city, 2024\nPaid\n\n" + GERMAN,
    "separator line": "sep=;\n" + GERMAN,
    "group names": "Person,,Place,\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("no\n", "no\n\n,,,\n  \n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace("Bath", '"Bath"').replace(",", " , ").replace("\n", "\u00a0\n"),
    "mixed case": CLEAN.replace("yes", "Yes", 1).replace("no", "NO", 1).replace("Bath", "BATH", 1),
    "decomposed accent": CLEAN.replace("ü", "u\u0308"),
    "true minus and exponent": CLEAN.replace("-2.25", "−225e-2"),
    "xlsx": workbook(data=ROWS),
    "xlsx with notes": workbook(
        notes=[["Read me"]], hidden=ROWS, data=[["Title"], [], *([None, *r] for r in ROWS)]
    ),
    "xlsx numbers as text": workbook(data=[[str(cell) for cell in row] for row in ROWS]),
}


@pytest.mark.parametrize("name", SAME)
def test_a_table_reads_the_same_however_it_was_saved(name):
    X, y = read(SAME[name])
    expected = {
        "größe": [1.5, -2.25, 3.125, 4],
        "income": [1200, 950, 41000, 7],
        "city=leeds": [0, 0, 0, 1],
        "city=zürich": [1, 0, 0, 0],
    }
    pd.testing.assert_frame_equal(X, pd.DataFrame(expected, dtype=float))
    pd.testing.assert_series_equal(y, pd.Series(["yes", "no", "yes", "no"], name="paid"))


@pytest.mark.parametrize("name", ["año", "temp °C", "µg", "£ paid", "prix €", "não", "Tromsø", "m²", "it’s"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_western_word_in_a_short_file(name, encoding):
    assert list(read(column(1, 5, name=name).encode(encoding))[0]) == [name]


def test_a_survey_with_long_questions_for_names():
    names = [f"Question {n}: {'how often ' * 300}?" for n in range(50)]
    assert list(read(",".join([*names, "paid"]) + "\n" + "1," * 50 + "yes\n")[0]) == names


def test_an_accent_far_into_a_file():
    text = column(*["tea"] * 40_000, "thé")
    assert list(read(text.encode("cp1252"))[0]) == ["x=thé"]


REFUSED = {
    "ambiguous point": (
        column("1.234", "2.345"),
        r"Row 2 of column 'x' holds '1.234'.*1.234 or 1234.*decimal=",
    ),
    "ambiguous comma": (column("7", '"1,234"', separator=","), r"Row 3 .*'1,234'.*1234 or 1.234"),
    "thousands or thousandths": (
        GERMAN.replace("3,125", "3,1").replace("1200", "1,200"),
        r"Row 2 .*1200 or 1.2",
    ),
    "two decimal marks": (column("1.5", "2,5"), r"Row 3 .*'2,5', but row 2 holds '1.5'"),
    "stray word": (column(1.5, "abuot 2", 1.5), r"Row 3 of column 'x' holds 'abuot 2'.*plain number"),
    "stray number": (column("red", "red", 3), r"Row 4 .*a number among text"),
    "superscript": (column(5, "10²", 5), r"Row 3 .*'10²'"),
    "overflow": (column(1, "1e999"), r"Row 3 .*too large"),
    "units": (column("5 kg", "7 kg", "5 kg"), r"Row 2 .*'5 kg'.*Remove units"),
    "percent": (column("5%", "7%", "5%"), r"Row 2 .*'5%'"),
    "currency": (column("$5", "$7", "$5"), r"Row 2 .*'\$5'"),
    "date": (column("01/02/2024", "03/02/2024", "01/02/2024"), r"Row 2 .*'01/02/2024'.*date.*days since"),
    "named month": (column("Jan 5", "Jan 6", "Jan 5"), r"Row 2 .*date"),
    "xlsx date": (workbook(a=[["x", "paid"], [datetime.date(2024, 1, 2), "a"]]), r"Row 2 .*2024-01-02.*date"),
    "empty cell": ("Title\n\n" + column(1, "", 3, ""), r"Row 5 of column 'x' is empty.*1 more.*row 7"),
    "missing word": (column("red", "N/A", "red"), r"Row 3 .*'N/A': the value is missing"),
    "missing label": (CLEAN + "1,2,Bath,\n", r"Row 6 of column 'paid' is empty"),
    "xlsx error": (workbook(a=[*ROWS, ["#DIV/0!", 1, "Bath", "no"]]), r"Row 6 .*'#DIV/0!'"),
    "names": (column("Ann", "Bo", "Cy", "Di"), r"'x' looks like an identifier.*columns="),
    "row numbers": (column(*range(101, 113)), r"'x' looks like an identifier"),
    "id": (column(17, 4, 17, name="PatientID"), r"'PatientID' looks like an identifier"),
    "unnamed column": ("x,,paid\n0,5,a\n1,7,b\n", r"no name for column B"),
    "row numbers with gaps": (column(*range(1, 200, 3), *range(2, 200, 3)), r"'x' looks like an identifier"),
    "currency code": (column("USD 120", "USD 95", "USD 120"), r"Row 2 .*'USD 120'.*Remove units"),
    "rarer currency": (column("SEK 120", "SEK 950", "SEK 120"), r"Row 2 .*Remove units"),
    "german error": (column("rot", "#NV", "rot", "blau"), r"Row 3 .*'#NV': the value is missing"),
    "russian error": (column(1, "#ДЕЛ/0!", 2), r"Row 3 .*the value is missing"),
    "genotypes among others": (column(*["AA", "Aa", "aa", "none"] * 2), r"'AA', 'Aa' and 'aa' differ only"),
    "one-letter codes": (column(*"AaBb" * 2), r"'A' and 'a' differ only"),
    "day and month": (column("02.05", "16.05"), r"Row 2 .*date"),
    "decimals split by commas": ("x,paid\n1,5,a\n2,5,b\n7,25,a\n", r"Row 2 has more cells"),
    "gap between spaces": ("x z paid\n1 2 a\n3 b\n5 6 a\n7 8 b\n", r"Row 3 has 2 cells"),
    "ditto marks": ('x,note,paid\n1,",a\n2,",b\n3,new,a\n', r"quote .* in row 2"),
    "words with no header": (
        "red,big,paid\nred,small,unpaid\nblue,big,paid\n",
        r"Row 1 looks like data.*names=",
    ),
    "case that may matter": (column("AA", "Aa", "aa"), r"differ only in how they are written"),
    "totals": ("paid,x\nyes,1\nno,2\nTotal,3\n", r"Row 4 .*summary"),
    "second header": (CLEAN + CLEAN, r"Row 6 repeats the header"),
    "no header": ("1.5,2,paid\n2.5,3,unpaid\n3.5,1,paid\n", r"Row 1 .*looks like data"),
    "data above": ("1.5,2,unpaid\n2.5,3,paid\n3.5,1,unpaid\n", r"Row 1 looks like data"),
    "unquoted comma": ("paid,x\na,1\nb,2,5\n", r"Row 3 has more cells"),
    "late long row": (column(*[1] * 300) + ";a", r"Row 301 has more cells"),
    "open quote": (CLEAN.replace("Leeds", '"Leeds'), r"quote .* in row 5"),
    "two stray quotes": (CLEAN.replace("Bath", '"Bath'), r"quote .* in row 3"),
    "repeated name": ("x,x,paid\n1,2,a\n", r"2 columns are named 'x'"),
    "name clash": ("x,x=b,paid\na,2,a\nb,5,b\n", r"More than one column is called 'x=b'"),
    "no such label": (CLEAN.replace("paid", "settled"), r"no column 'paid'.*'größe', 'income'"),
    "two sheets": (workbook(a=ROWS, b=ROWS), r"'a' and 'b'.*sheet='a'"),
    "one column": ("paid\nyes\nno\n", r"two or more columns"),
    "header only": ("x,paid\n", r"no rows of data"),
    "empty file": ("", r"empty"),
    "empty sheet": (workbook(a=[]), r"sheet is empty"),
    "cut-off xlsx": (workbook(a=ROWS)[:900], r"damaged"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"save it as xlsx"),
    "nul": (CLEAN.replace("1200", "12\x0000"), r"Line 2 .*NUL"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_doubt_gets_a_message(name):
    content, message = REFUSED[name]
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (column("1.234", "2.345"), {"decimal": ","}, {"x": [1234, 2345]}),
        (column("1.234", "2.345"), {"decimal": "."}, {"x": [1.234, 2.345]}),
        (column("1.234", "2.345", separator=","), {}, {"x": [1.234, 2.345]}),
        ("x;z;paid\n5,100;0,200;a\n", {}, {"x": [5.1], "z": [0.2]}),
        ("x;z;paid\n5,125;0,2;a\n", {}, {"x": [5.125], "z": [0.2]}),
        (CLEAN, {"columns": ["GRÖSSE"]}, {"größe": [1.5, -2.25, 3.125, 4]}),
        (column("1.234,5", "2"), {}, {"x": [1234.5, 2]}),
        (column(1, 2, "3+"), {"categorical": ["x"]}, {"x=2": [0, 1, 0], "x=3+": [0, 0, 1]}),
        (column("EU", "NA"), {"categorical": "x"}, {"x=NA": [0, 1]}),
        (column("18-24", "65+", "18-24"), {}, {"x=65+": [0, 1, 0]}),
        (column("none", "mild"), {}, {"x=none": [1, 0]}),
        (column("+", "-"), {}, {"x=-": [0, 1]}),
        (column(*range(12)), {"columns": ["X "]}, {"x": list(range(12))}),
        (CLEAN.replace("Bath", ""), {"columns": ["income"]}, {"income": [1200, 950, 41000, 7]}),
        (column(1, 5, name="рост").encode("cp1251"), {"encoding": "cp1251"}, {"рост": [1, 5]}),
        (workbook(a=ROWS, b=[["x", "paid"], [1.234, True]]), {"sheet": "b"}, {"x": [1.234]}),
    ],
    ids=lambda value: "" if isinstance(value, str | bytes) else None,
)
def test_options_settle_it(content, options, expected):
    assert read(content, **options)[0].to_dict("list") == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["paid"]}, "is the label"),
        ({"decimal": ","}, "Row 2 .*not a number with the mark ','"),
        ({"decimal": ";"}, "decimal must be"),
        ({"missing": "skip"}, "missing='skip'"),
        ({"names": ["x", "paid"]}, "2 names for the table's 4 columns"),
        ({"names": ROWS[0]}, "Row 1 repeats the header"),
        ({"sheet": "data"}, "no sheet 'data'"),
        ({"encoding": "ascii"}, "cannot be read as ascii"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=6),
    st.sampled_from([0, 1, 2, 3]),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_a_number_is_read_rightly_or_queried(digits, places, marks):
    values = [n / 10**places for n in digits]
    text = column(*(f"{v:,.{places}f}".translate(str.maketrans(",.", marks)) for v in values))
    assert read(text, decimal=marks[1])[0]["x"].tolist() == values
    try:
        assert read(text)[0]["x"].tolist() == values
    except ValueError as error:
        assert "could mean" in str(error)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("space_separated.dat", {}),
        ("r_write_table.dat", {}),
        ("no_header.txt", {"names": ["dose", "cured"]}),
        ("missing_cells.csv", {"missing": "drop"}),
        ("total_in_a_note.csv", {"columns": ["dose"]}),
        ("cell_on_two_lines.csv", {"columns": ["dose"]}),
        ("symbol_labels.csv", {"label": "outcome"}),
    ],
)
def test_one_trial_saved_in_many_ways(name, options):
    model = fit(*read_table(TABLES / name, **{"label": "cured"} | options))
    np.testing.assert_allclose(model.weights, [-2.80421306, 0.65981484], rtol=1e-7)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("row_numbers_with_gap.csv", {}, "'row.names' looks like an identifier"),
        ("unlabelled_total.csv", {}, "Row 14 looks like a summary"),
        ("median_row.csv", {"columns": ["dose"]}, "Row 14 looks like a summary"),
        ("dates_decide_the_mark.csv", {"label": "Kauf", "columns": ["Preis"]}, "could mean 1.4 or 1400"),
        ("label_matches_a_cell.csv", {"label": "y"}, "no column 'y'"),
    ],
)
def test_what_could_be_misread_is_refused(name, options, message):
    with pytest.raises(ValueError, match=message):
        read_table(TABLES / name, **{"label": "cured"} | options)


@pytest.mark.parametrize(
    "values",
    [
        ["<=50K", ">50K"],
        ["<=50K.", ">50K."],
        ["18-24 years", "25-34 years", "65+ years"],
        ["1 - Poor", "2 - Fair", "3 - Good"],
        ["1 Poor", "2 Fair", "3 Good"],
        ["Market 1", "Market 2", "Market 12"],
        ["A11", "A12", "A410"],
        ["1st class", "2nd class", "3rd class", "4th class", "5th class"],
        ["10th", "11th", "1st-4th", "HS-grad"],
        ["Room 101", "Room 205"],
    ],
    ids=str,
)
def test_categories_may_hold_digits(values):
    X, _ = read(column(*values * 2))
    assert X.shape == (2 * len(values), len(values) - 1)
    assert X.sum().tolist() == [2] * (len(values) - 1)


def test_a_file_with_no_header_and_question_marks():
    text = (
        "|a comment\n39, Private, 3.0, <=50K\n50, ?, 7.0, >50K\n38, Public, ?, >50K\n53, Public, 7.0, >50K\n"
    )
    options = {"names": ["age", "work", "code", "paid"], "missing": "drop", "categorical": ["code"]}
    with pytest.warns(UserWarning, match=r"2 rows were left out .*1 in 'work', 1 in 'code'.*rows 3 and 4"):
        X, y = read(text, **options)
    assert X.to_dict("list") == {"age": [39, 53], "work=public": [0, 1], "code=7.0": [0, 1]}
    assert y.tolist() == ["<=50k", ">50k"]
    assert len(read(text, **options, columns=["age"])[0]) == 4


@pytest.mark.parametrize(
    ("content", "note"),
    [(column(1, 5, name="рост").encode("cp1251"), "read as Windows-1252"), (SAME["write.csv"], "row names")],
    ids=["encoding", "row names"],
)
def test_what_was_assumed_is_said(content, note):
    with pytest.warns(UserWarning, match=note):
        assert note in read(content)[0].attrs["notes"][0]


def random_table(seed, rows):
    random = np.random.default_rng(seed)
    makers = [
        lambda: random.normal(50, 10, rows).round(random.integers(3)),
        lambda: random.integers(1, 6, rows),
        lambda: random.poisson(0.3, rows),
        lambda: random.lognormal(0, 1.5, rows).round(2),
    ]
    columns = {f"x{j}": makers[random.integers(4)]() for j in range(random.integers(1, 6))}
    return pd.DataFrame(columns | {"paid": np.arange(rows) % 2})


def test_ordinary_rows_are_not_taken_for_summaries():
    for seed in range(200):
        table = random_table(seed, [12, 40, 300][seed % 3])
        assert len(read(table.to_csv(index=False), columns=list(table)[:-1])[1]) == len(table)


@pytest.mark.parametrize("summary", ["sum", "mean", "median"])
@pytest.mark.parametrize("first", [False, True])
def test_a_summary_is_found_by_its_numbers(summary, first):
    for seed in range(15):
        table = random_table(seed, 40)
        parts = [table, table.agg([summary]).round(2)]
        with pytest.raises(ValueError, match=f"Row {2 if first else 42} looks like a summary"):
            read(pd.concat(parts[:: -1 if first else 1]).to_csv(index=False), columns=list(table)[:-1])


def test_a_last_row_rated_average_is_an_example():
    assert read("x,paid\n1.5,good\n2,poor\n4,good\n3,poor\n9,average\n")[1].iloc[-1] == "average"


def test_a_model_of_a_table_predicts_raw_rows():
    X, y = read_table(datasets.path("seeds.csv"), "sprouted", columns=["temperature", "soil"])
    model = fit(X, y)
    raw = pd.DataFrame({"soil": ["Sand", "clay"], "temperature": X["temperature"][:2]})
    np.testing.assert_allclose(model.predict_proba(raw), model.predict_proba(X)[:2])
    with pytest.raises(ValueError, match="'peat'"):
        model.predict(raw.assign(soil="peat"))


def test_the_core_needs_no_pandas():
    code = "import sys, logitlab.tables.examples; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_path_with_spaces_goes_straight_into_fit(tmp_path):
    path = tmp_path / "my flights.csv"
    path.write_bytes(datasets.path("challenger.csv").read_bytes())
    model = fit(*read_table(path, label="Distress"))
    assert (model.columns, model.classes.tolist()) == (("temperature_f",), [0, 1])
    np.testing.assert_allclose(model.weights, [15.0429, -0.23216], rtol=1e-4)


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read_table(tmp_path / "big.csv", label="y")


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 100_000)
    content = workbook(a=ROWS[:1] + ROWS[1:] * 300)
    assert len(content) < 100_000
    with pytest.raises(ValueError, match="unpacks to"):
        read(content)


@pytest.mark.parametrize(
    "content",
    ["x," * 3000 + "paid", "x," * 1000 + "paid" + "\n1" * 20_000, workbook(a=[*ROWS, {"XFD": "stray"}])],
    ids=["columns", "cells", "far cell"],
)
def test_too_large_a_grid_is_refused(content):
    with pytest.raises(ValueError, match="limits are 2,000 columns"):
        read(content)


def test_another_kind_of_zip_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("table.csv", CLEAN)
    with pytest.raises(ValueError, match="not a readable xlsx"):
        read(file.getvalue())


PEOPLE = pd.DataFrame(
    {
        "age": [31, 45, 31, 52, 28, 60, 45, 39, 71, 23],
        "mass": [61.5, 80.25, 61.5, 72.5, 55.5, 90.5, 66.5, 77.5, 58.5, 83.5],
        "sex": [*"fmfmffmmfm"],
        "paid": ["No", "Yes", "No", "No", "Yes", "Yes", "No", "Yes", "Yes", "No"],
    }
)
BARE, NAMES = PEOPLE.to_csv(index=False, header=False), {"names": [*PEOPLE]}
SUBSET = PEOPLE.set_axis([*"97531", "12", "14", "20", "2", "4"])
AS_SAVED = {
    "comments with commas": ("# Age, in years\n# Mass, in kg\n" + BARE, NAMES),
    "a source just below": (PEOPLE.to_csv(index=False) + "Source: a survey\n", {}),
    "DOS's end of file": (BARE + "\x1a", NAMES),
    "some rows, from R": (SUBSET.to_csv(index_label=False, quoting=2), {}),
    "joiners and isolates": (BARE.replace("f", "f\u200d", 1).replace("m", "\u2066m\u2069", 1), NAMES),
    "Stata's and MySQL's gaps": (BARE + ".a,60.5,f,No\n40,60.5,\\N,No\n", NAMES | {"missing": "drop"}),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_what_programs_add_to_a_file_changes_nothing(name):
    (X, y), (clean_X, clean_y) = (
        read(AS_SAVED[name][0], **AS_SAVED[name][1]),
        read(PEOPLE.to_csv(index=False)),
    )
    assert X.equals(clean_X)
    assert y.equals(clean_y)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (BARE, {"label": "paid"}, "Row 1 looks like data"),  # Row 3 is the same, but is no header.
        (PEOPLE[["sex", "paid"]].to_csv(index=False), {"label": "b", "names": ["a", "b"]}, "column names"),
        (
            "body mass age paid\n61 30 0\n70 41 1\n65 52 0\n",
            {"label": "age", "columns": ["mass"]},
            "Row 1 has 4",
        ),
        (
            "id,mass,paid\n1,61,5,a\n2,70,5,b\n3,58,25,a\n",
            {"columns": ["mass"]},
            "more cells than the header",
        ),
        (PEOPLE.to_csv(index=False) + "33;70.5;f;No\n", {}, "Row 12"),
        (column("SEK 12", "SEK 45", "SEK 12"), {}, "not a plain number"),
        (column(7, 3, 7, 9, name="Sample code number"), {}, "identifier"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    "bands", [("(0,10]", "(10,20]"), ("(0.5, 1.5]", "(1.5, 2.5]"), ("[0,10)", "[10,20)")]
)
def test_intervals_are_categories(bands):
    assert [*read(column(*bands * 2))[0]] == [f"x={bands[1]}"]


def test_the_numbers_that_pandas_gives_columns_are_names():
    X, y = read(PEOPLE.set_axis(range(4), axis=1).to_csv(index=False), "3")
    assert ([*X], len(y)) == (["0", "1", "2=m"], len(PEOPLE))


def test_labels_and_codes_may_be_given_as_the_file_spells_them():
    X, y = read(
        PEOPLE.assign(ward=[3.0, 6.0] * 5).to_csv(index=False), columns=["ward"], categorical=["ward"]
    )
    model = fit(X, y, positive="No")
    assert model.classes.tolist() == ["yes", "no"]
    assert model.predict_proba({"ward": [3, 6]})[:, 1] == pytest.approx([0.6, 0.4])
    assert confusion_counts(y[y == "no"], y[y == "no"], positive="No")[1, 1] == 5


def test_a_note_may_follow_a_table_that_has_a_margin():
    rows = [[None, *row] for row in [*ROWS, [], ["Source: a survey"]]]
    assert read(workbook(data=rows))[0].equals(read(CLEAN)[0])
