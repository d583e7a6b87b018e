"""Tables that would give wrong conclusions if they were taken at face value, and their innocent twins."""

import io
import itertools
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm

from logitlab import datasets, fit, read_table
from logitlab.tables.codes import suspected_codes
from logitlab.tables.errors import TableError
from logitlab.tables.files import read_sheets
from logitlab.tables.layout import find_table, lacks_header

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TABLES = Path(__file__).with_name("tables")


def read(table, label="y", **options):
    text = table if isinstance(table, str | bytes) else pd.DataFrame(table).to_csv(index=False)
    return read_table(io.BytesIO(text.encode() if isinstance(text, str) else text), label, **options)


def question(table, label="y", **options):
    with pytest.raises(TableError) as caught:
        read(table, label, **options)
    return caught.value


def labelled(values):
    return {"x": values, "y": np.arange(len(values)) % 2}


RANDOM = np.random.default_rng(0)
AGES, RATINGS = RANDOM.integers(18, 61, 114), RANDOM.integers(1, 6, 114)
DOSES, SCORES = RANDOM.normal(5, 1, 114).round(2), RANDOM.normal(0, 1, 114).round(2)
INCOMES = np.random.default_rng(1).lognormal(9, 1, 114).round()
CODED = [
    (DOSES, [-999] * 6),
    (DOSES, [-999]),
    (DOSES, [9999] * 2),
    (DOSES, [999.9] * 3),
    (DOSES, [-1] * 4),
    (DOSES, [-9, -9, -8, -7]),
    (DOSES, [-999, -999, 9999, 9999]),
    (DOSES, [-999, -999, 999, 999]),
    (INCOMES, [-1] * 2),
    (INCOMES, [-99] * 2),
    (SCORES, [-99] * 3),
    (SCORES, [-9] * 5),
    (SCORES, [-99.99] * 3),
    (AGES, [99] * 3),
    (AGES, [97, 98, 99, 99, 999]),
    (AGES, [-1] * 2),
    (AGES - 18, [-1] * 30),
    (RATINGS, [9] * 4),
    (RATINGS, [8, 8, 9, 9]),
    (RATINGS, [77, 88, 99]),
    (RATINGS, [-1] * 5),
]


@pytest.mark.parametrize(("values", "codes"), CODED, ids=[str(codes[:5]) for _, codes in CODED])
def test_a_code_stops_the_reader_until_it_is_answered(values, codes):
    table = labelled(np.insert(values.astype(float), 40, codes))
    asked = question(table, missing="drop")
    assert (asked.remedies, asked.name, asked.values) == (("codes",), "x", tuple(sorted(set(codes))))
    answer = {asked.name: asked.values}
    assert read(table, missing_codes=answer, missing="drop")[0]["x"].tolist() == values.tolist()
    assert read(table, real_values=answer)[0]["x"].tolist() == table["x"].tolist()
    assert question(table, missing_codes=codes).remedies[0] == "drop"


def test_an_answer_about_one_code_leaves_the_other_in_doubt():
    table = labelled([*AGES, -999, -999, 999, 999])
    assert question(table, missing_codes=[-999], missing="drop").values == (999,)


def test_a_code_in_the_label_or_among_words():
    table = {"x": DOSES, "y": [0, 1] * 54 + [9] * 6}
    assert (question(table).name, question(table).values) == ("y", (9,))
    assert set(read(table, missing_codes={"Y": [9]}, missing="drop")[1]) == {0, 1}
    X, _ = read(labelled(["red", "blue", -99] * 4), missing_codes=[-99], missing="drop")
    assert X.to_dict("list") == {"x=red": [1, 0] * 4}


@pytest.mark.parametrize(
    "values",
    [
        [*[0] * 80, *AGES],
        [*RANDOM.integers(40, 98, 100), *[99] * 9],
        [*AGES, *[65] * 12],
        [*RATINGS, 9],
        [*DOSES, 5000, 5000],
        [-1, 0, 1] * 20,
        [-1, 1] * 20,
        [-2, -1, 1, 2] * 20,
        [1, 3, 9] * 20,
        [3, 4, 5, 6, 8] * 20,
        [*range(10)] * 9,
        [199, 299, 399, 999] * 9,
    ],
    ids=lambda values: str([*map(float, values[-3:])]),
)
def test_ordinary_extremes_are_not_codes(values):
    assert suspected_codes(np.array(values, dtype=float)) == []


def test_a_long_tail_is_not_a_code():
    random = np.random.default_rng(1)
    for size in [30, 120, 2000] * 30:
        tails = [random.lognormal(3, 1.5, size), random.pareto(1, size), random.standard_cauchy(size)]
        assert [suspected_codes(tail.round()) for tail in tails] == [[], [], []]


@pytest.mark.parametrize(
    ("name", "options", "remedy", "answer", "log_likelihood"),
    [
        (
            "missing_code.csv",
            {"label": "cured", "missing": "drop"},
            "codes",
            {"missing_codes": [-999]},
            -25.4244,
        ),
        ("grouped_rows.csv", {"label": "outcome"}, "counts", {"counts": "n"}, -78.178573),
        (
            "grouped_rows.csv",
            {"label": "outcome", "columns": ["dose"]},
            "counts",
            {"counts": "n"},
            -78.178573,
        ),
        ("indexed_first_row_gap.csv", {"label": "cured"}, "drop", {"missing": "drop"}, -29.615959),
        ("stray_cell.csv", {"label": "sprouted"}, None, {}, -10.871368),
        ("weka.arff", {"label": "class"}, None, {}, -10.871368),
    ],
)
def test_known_results(name, options, remedy, answer, log_likelihood):
    if remedy:
        assert remedy in question((TABLES / name).read_bytes(), **options).remedies
    model = fit(*read_table(TABLES / name, **options, **answer))
    assert model.log_likelihood == pytest.approx(log_likelihood, abs=1e-4)


def grouped(seed):
    cells = itertools.product([1, 2, 4], ["f", "m"], ["east", "north", "west"], ["no", "yes"])
    table = pd.DataFrame(cells, columns=["dose", "sex", "site", "y"])
    return table.assign(people=np.random.default_rng(seed).poisson(3, len(table)))


LONG_FORMS = {
    "with zeros": lambda table: table,
    "without zeros": lambda table: table[table["people"] > 0],
    "counts first": lambda table: table.iloc[:, ::-1],
    "sorted by label": lambda table: table.sort_values("y"),
    "with row names": lambda table: table.reset_index(names=""),
}


@pytest.mark.parametrize("form", LONG_FORMS)
def test_grouped_rows_are_known_by_their_structure(form):
    table = LONG_FORMS[form](grouped(3))
    assert (question(table).remedies, question(table).name) == (("counts",), "people")
    single, labels = read(table, counts=False)
    sizes = single.pop("people")
    X, y = read(table, counts="people")
    reference = sm.GLM(labels == "yes", sm.add_constant(single), sm.families.Binomial(), freq_weights=sizes)
    np.testing.assert_allclose(fit(X, y).weights, reference.fit().params, atol=1e-7)
    low, few = X["dose"] < 4, single["dose"] < 4
    expected = fit(single[few], labels[few], counts=sizes[few])
    np.testing.assert_allclose(fit(X[low], y[low]).weights, expected.weights, atol=1e-7)


@pytest.mark.parametrize("kind", ["trials", "failures"])
def test_successes_beside_trials_or_failures(kind):
    dose, exposed, killed = datasets.beetle_counts()
    table = {"dose": dose, "y": killed, "beetles": exposed if kind == "trials" else exposed - killed}
    assert (question(table).remedies, question(table).name) == (("trials",), "beetles")
    model = fit(*read(table, **{kind: "beetles"}))
    np.testing.assert_allclose(model.weights, fit(*datasets.beetles()).weights)


@pytest.mark.parametrize(
    ("sizes", "options", "message"),
    [
        ([3, 2.5, 1], {"counts": "n"}, "Row 3 .*a count is a whole number"),
        ([3, -2, 1], {"counts": "n"}, "Row 3 .*a count is a whole number"),
        (["a", "b", "a"], {"counts": "n"}, "Row 2 .*a count is a whole number"),
        ([3, "", 1], {"counts": "n"}, "Row 3 .*is missing"),
        ([0, 0, 0], {"counts": "n"}, "no examples"),
        ([3, 10**9, 1], {"counts": "n"}, r"too many .*counts=X.pop\('n'\)"),
        ([3, 0, 1], {"trials": "n"}, r"Row 3 has more successes \(1\) than trials \(0\)"),
        ([3, 2, 1], {"trials": "n", "counts": "n"}, "Give one of"),
        ([3, 2, 1], {"counts": "y"}, "not the label"),
        ([3, 2, 1], {"missing_codes": ["none"]}, "missing_codes takes numbers"),
    ],
)
def test_wrong_counts_are_named(sizes, options, message):
    with pytest.raises(ValueError, match=message):
        read(labelled([1.5, 2.5, 7]) | {"n": sizes}, **options)


def test_an_integer_feature_is_not_taken_for_counts():
    random = np.random.default_rng(2)
    for rows, levels, classes in itertools.product([24, 60, 400], [2, 5, 12, 1000], [2, 3, 5]):
        table = {"dose": random.integers(levels, size=rows) / 2, "n": random.poisson(6, rows)}
        assert len(read(table | {"y": random.integers(classes, size=rows)})[1]) == rows


@pytest.mark.parametrize("separator", ",;\t| ")
@pytest.mark.parametrize("height", [None, 1.75])
def test_points_that_may_mark_thousands_are_questioned(separator, height):
    table = pd.read_csv(TABLES / "thousands_points.csv", dtype=str)
    text = (table.assign(height=height) if height else table).to_csv(index=False, sep=separator)
    assert (question(text, "owner").remedies, question(text, "owner").name) == (("decimal",), "income")
    for mark, income in [(",", 55265), (".", 55.265)]:
        X, _ = read(text, "owner", decimal=mark)
        assert X.iloc[4].tolist() == [income, *[height] * bool(height)]


@pytest.mark.parametrize(
    "cells", ["43.691 12.500 950.000", "3.125 4 2.375", "43.691 0 12.500", "97.125 100 98.250"]
)
def test_three_decimals_are_not_questioned(cells):
    assert read(labelled(cells.split()))[0]["x"].tolist() == [*map(float, cells.split())]


@pytest.mark.parametrize("first", ["north", "rare"])
@pytest.mark.parametrize("title", ["", "A trial, 2024\n"])
def test_gaps_in_the_first_rows_do_not_move_the_header(first, title):
    full = pd.read_csv(TABLES / "indexed_first_row_gap.csv", index_col=0).dropna().reset_index(drop=True)
    for rows, gaps in itertools.product([0, 1, 2], [["mass"], ["dose", "mass"], ["cured"]]):
        table = full.copy()
        table.loc[0, "site"], table.loc[:rows, gaps] = first, None
        [sheet] = read_sheets((title + table.to_csv()).encode())
        assert not lacks_header(sheet)
        assert (find_table(sheet).names[1:], len(find_table(sheet).rows)) == ([*table], len(table))


def test_a_file_is_never_refused_both_with_and_without_a_header():
    random = np.random.default_rng(4)
    for _ in range(300):
        cells = random.choice(["1", "2.5", "a", "b", "dose", "", "NA"], size=(6, 3))
        [sheet] = read_sheets("\n".join(map(",".join, cells)).encode())
        try:
            find_table(sheet, names=[] if lacks_header(sheet) else None)
        except TableError as error:
            assert not {"names", "header"} & set(error.remedies)


ARFF = """\
% Trays, by hand, in spring
@RELATION 'seed trays'

@attribute 'water, in ml' NUMERIC
@attribute bench {1, 2,10}
@attribute soil{'clay, wet',"farmer's mix", sand}
@attribute y {0,1}
@DATA
% the first day's
2.5,1,'clay, wet',0
1.125, 2, 'farmer\\'s mix', 1 % late

?,10,sand,1
4,10,sand,0
3,?,sand,0
"""


def test_arff():
    X, y = read(ARFF, missing="drop")
    assert X.to_dict("list") == {
        "water, in ml": [2.5, 1.125, 4],
        "bench=10": [0, 0, 1],
        "bench=2": [0, 1, 0],
        "soil=farmer's mix": [0, 1, 0],
        "soil=sand": [0, 0, 1],
    }
    assert y.tolist() == [0, 1, 0]
    assert "rows 13 and 15" in X.attrs["notes"][0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4,10,sand,0", "{0 4, 1 10}", "Line 14 is sparse ARFF"),
        ("4,10,sand,0", "4,10,sand,0, {5}", "Line 14 is ARFF with weights"),
        ("NUMERIC", "relational", "ARFF attribute 'water, in ml' is relational"),
        ("@DATA", "", "ARFF, but has no line @data"),
    ],
)
def test_arff_that_cannot_be_read_is_named(old, new, message):
    assert message in str(question(ARFF.replace(old, new)))


PLAIN = "x,y\n" + "1.5,a\n2.5,b\n7,a\n" * 3


def workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([float(cell) if cell[:1].isdigit() else cell or None for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("save", [str, workbook])
@pytest.mark.parametrize(
    "text",
    [PLAIN.replace("7,a", "7,a,check", 1), PLAIN.replace("7,a", "7,a,,,3", 1), PLAIN + ",,,done\n"],
    ids=["beside", "far", "below"],
)
def test_a_stray_cell_gets_a_note(save, text):
    with pytest.warns(UserWarning, match="has no name, and holds only"):
        X, y = read(save(text))
    assert X.equals(read(PLAIN)[0])
    assert y.equals(read(PLAIN)[1])


@pytest.mark.parametrize("cell", ["NaN", "INF", "-inf", "oops"])
def test_a_workbook_cell_that_is_no_number(cell):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(PLAIN))) as book, zipfile.ZipFile(file, "w") as changed:
        for name in book.namelist():
            changed.writestr(name, book.read(name).replace(b"<v>7</v>", f"<v>{cell}</v>".encode()))
    expected = "not a readable xlsx" if cell == "oops" else str(question(PLAIN.replace("7", cell)))
    assert expected in str(question(file.getvalue()))


def test_a_missing_value_beyond_the_last_column_is_no_stray():
    assert "Row 3 has more cells" in question("y,x,z\na,950,1\nb,1,200,NA\na,800,2\nb,700,4\n").problem


def test_text_that_is_not_used_still_shows_the_groups():
    table = grouped(0).assign(note=lambda table: [f"sheet {row}" for row in table.index])
    assert question(table.drop(columns="note"), columns=["dose"]).name == "people"
    assert question(table, columns=["dose", "sex", "site"]).name == "people"


def test_the_middle_dose_is_no_summary():
    table = {"dose": [1, 1.8, 2.6, 3.4, 4.2, 5], "y": [9, 15, 24, 36, 39, 49], "n": 60}
    assert read(table, trials="n")[1].sum() == 172


@pytest.mark.parametrize("labels", [["", "", ""], ["a", "", "b"]])
def test_nobody_is_told_to_leave_out_the_label(labels):
    error = question({"x": [1.5, 2, 4], "z": [3, 1, 4], "y": labels})
    assert "'y'" in error.problem
    assert "leave out" not in error.remedies


def test_a_constant_column_gets_a_note():
    with pytest.warns(UserWarning, match="'site' is 'york' in every row"):
        assert [*read(labelled(DOSES) | {"site": "York"}, columns=["x", "site"])[0]] == ["x"]


def dose_rows(seed, batches=1, size="n"):
    random, rows = np.random.default_rng(seed), []
    for dose in [1, 2, 4, 8, 16] * batches:
        dead = random.integers(1, 19)
        rows += [(dose, "dead", dead), (dose, "alive", random.integers(20, 24) - dead)]
    return pd.DataFrame(rows, columns=["dose", "y", size])


@pytest.mark.parametrize("size", ["n", "beetles"])
@pytest.mark.parametrize("batches", [2, 3])
def test_groups_that_were_repeated_are_asked_about(size, batches):
    for seed in range(20):
        assert question(dose_rows(seed, batches, size)).name == size


def test_cases_matched_in_a_few_large_groups_are_not_taken_for_groups():
    table = {"sex": ["f", "m"] * 40, "age": RANDOM.integers(20, 70, 80), "y": [0] * 40 + [1] * 40}
    assert len(read(table)[1]) == 80


def test_a_row_of_totals_is_never_counted_as_a_group():
    table = dose_rows(0).assign(site=["a"] * 4 + ["b"] * 6)
    subtotals = table.groupby(["site", "y"], as_index=False).n.sum().assign(dose="All")
    with_totals = pd.concat([table, subtotals])
    for options in ({}, {"categorical": ["dose"]}, {"columns": ["site"]}):
        assert "Delete each row of totals" in str(question(with_totals, counts="n", **options))
    ages = "age,y,n\n20-29,1,10\n30-39,5,27\n40-49,11,28\nAll,17,{}\n"
    assert "Row 5 is a total over 'age'" in str(question(ages.format(65), trials="n"))
    assert len(read(ages.format(40).replace(",17,", ",9,"), trials="n")[1]) == 105


def test_a_column_worked_out_from_the_counts_is_no_feature():
    long = dose_rows(1)
    wide = long.pivot(index="dose", columns="y", values="n").reset_index().rename(columns={"dead": "y"})
    wide = wide.assign(n=wide.y + wide.alive)
    shares = [100 * long.n / long.n.sum(), long.n / long.groupby("dose").n.transform("sum")]
    for share in shares:
        assert question(long.assign(share=share.round(2)), counts="n").name == "share"
    assert question(wide, trials="n").name == "alive"
    rates = wide.assign(alive=(100 * wide.y / wide.n).round())
    assert question(rates, trials="n").name == "alive"
    assert list(read(rates, trials="n", columns=["dose"])[0]) == ["dose"]


def test_a_code_with_a_thousands_mark_is_one_code():
    incomes = [f"{value:,}" for value in [*RANDOM.integers(9_000, 90_000, 100), *[999_999] * 5]]
    assert question(labelled(incomes), decimal=".").values == (999_999,)
    assert read(labelled(incomes), decimal=",", real_values=[999.999])[0].x.max() == 999.999


def test_the_first_row_of_a_class_is_not_taken_for_a_summary():
    text = "dose,y,n\n1,hurt,2\n1,alive,48\n2,dead,25\n2,alive,25\n3,dead,41\n3,hurt,9\n"
    assert len(read(text, counts="n")[1]) == 150


def test_one_row_of_many_separators_does_not_widen_the_others():
    rows = [f"{row % 97 / 8},{row % 2}" for row in range(20_000)]
    rows[5] += "," * 1000
    data = "\n".join(["x,y", *rows]).encode()
    assert read_sheets(data, "y", None)[0].cells.shape == (20_001, 2)
    assert len(read(data)[1]) == 20_000
