"""The form asks what only its reader knows, keeps the answers, and always leaves a way on."""

import pandas as pd
import pytest
import statsmodels.api as sm
from support.table_form import AWKWARD, Form, awkward_file

from logitlab import datasets

SEEDS = datasets.path("seeds.csv").read_bytes()


def opened(name):
    return Form(awkward_file(name).read_bytes(), name)


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_file_is_asked_about_and_then_gives_the_right_result(name):
    form, (question, answer, facts) = opened(name), AWKWARD[name]
    if question:
        for action in ("fit", "penalise"):
            assert question in form.fit(action).find(role="alert").text
        form.choose("Penalty", "none").choose(*answer)
    text = form.fit().text
    assert [fact for fact in facts if fact not in text] == []


def test_unticking_the_column_named_leads_to_a_fit():
    assert "Log-likelihood" in opened("category_and_its_code.csv").tick("wood_code", False).fit().text


def test_an_answer_can_be_changed_and_outlasts_its_control():
    table = pd.read_csv(awkward_file("missing_code.csv"))
    form = Form(table.assign(day=table.index % 4 / 2).to_csv(index=False)).choose("Label", "cured")
    assert "Log-likelihood" in form.tick("dose", False).fit().text
    form.tick("dose").choose("In dose, -999 is", "missing: leave out those rows")
    assert "In 'dose', -999 was taken as missing" in form.tick("dose", False).tick("dose").fit().text
    assert f"fit to {len(table)} rows" in form.choose("In dose, -999 is", "a real value: keep it").fit().text


def test_a_code_in_the_label_is_asked_about():
    table = pd.read_csv(datasets.path("challenger.csv"))
    table.loc[:2, "distress"] = -99
    form = Form(table.to_csv(index=False))
    assert "code for a missing value" in form.fit().find(role="alert").text
    form.choose("In distress, -99 is", "missing: leave out those rows")
    assert form.fit().h2.text == "Probability that distress = 1"


def test_grouped_rows_give_the_result_of_their_examples_written_out():
    table = pd.read_csv(awkward_file("grouped_rows.csv"))
    grouped = opened("grouped_rows.csv").choose("Counts", "n")
    expanded = Form(table.loc[table.index.repeat(table.n), ["dose", "outcome"]].to_csv(index=False))
    assert f"They stand for {table.n.sum()} examples" in grouped.fit().text
    assert grouped.fit().tbody.text == expanded.fit().tbody.text
    assert grouped.pictures[0]["alt"] == expanded.pictures[0]["alt"]
    scores = [[p.text for p in form.page.select("p") if "Cross-" in p.text] for form in (grouped, expanded)]
    assert scores[0] == scores[1] != []


def test_rows_that_only_look_like_groups_are_fitted_once_that_is_said():
    form = opened("grouped_rows.csv").choose("Counts", "none: each row is one example")
    assert [row.th.text for row in form.fit().select("tbody tr")] == ["intercept", "dose", "n"]
    assert "counts=False" in form.code("logitlab")


def test_successes_out_of_trials_match_a_binomial_regression():
    dose, exposed, killed = datasets.beetle_counts()
    form = Form(pd.DataFrame({"dose": dose, "n": exposed, "killed": killed}).to_csv(index=False))
    assert "under “Counts”" in form.choose("Label", "killed").fit().find(role="alert").text
    rows = form.choose("Counts", "n trials, with killed successes").fit().select("tbody tr")
    outcomes = pd.DataFrame({"killed": killed, "alive": exposed - killed})
    expected = sm.GLM(outcomes, sm.add_constant(dose), sm.families.Binomial()).fit()
    assert [float(row.td.text) for row in rows] == pytest.approx(list(expected.params), abs=1e-4)


@pytest.mark.parametrize("column", ["depth", "pot"], ids=["unticked by the reader", "unticked by the form"])
def test_as_categories_does_not_tick_its_column(column):
    form = Form(SEEDS).tick("depth", False)
    for literal in (True, False):
        assert column not in form.tick(f"{column} as categories", literal).ticked


def test_no_control_resets_another():
    form = Form(SEEDS).tick("soil", False).choose("Class to model", "no")
    form.choose("Label", "soil").choose("Label", "sprouted")
    form.tick("The first row is data").tick("The first row is data", False)
    form.choose("Decimal mark", "comma, as in 1,5")
    assert (form.ticked, form.chosen("Class to model")) == (["temperature", "depth"], "no")
    assert form.tick("sprouted as categories").chosen("Class to model") == "no, against the rest"


def test_too_many_weights_names_the_costly_column():
    rows = [f"{'abcde'[n % 5]},{n * n % 7}.5,{n**3 % 11}.5,{n % 2}" for n in range(6)]
    text = Form("\n".join(["town,x,z,y", *rows])).fit().find(role="alert").text
    assert "'town' takes 4." in text


@pytest.mark.parametrize("order", [["dose", "exposed", "killed"], ["dose", "killed", "exposed"]])
@pytest.mark.parametrize("exposed", [[59, 60, 62, 56, 63, 59, 62, 60], 63], ids=["varied", "equal"])
def test_the_sizes_of_groups_are_not_offered_as_the_label(order, exposed):
    killed = [6, 13, 18, 28, 52, 53, 61, 60]
    table = pd.DataFrame({"dose": [1.69 + n / 32 for n in range(8)], "exposed": exposed, "killed": killed})
    form = Form(table[order].to_csv(index=False))
    assert form.chosen("Label") == "killed"
    assert "with 'exposed' the number of trials?" in form.fit().text
    form.choose("Counts", "exposed trials, with killed successes")
    assert f"They stand for {table.exposed.sum()} examples" in form.fit().text


def test_the_form_fits_the_dose_tables_that_the_library_fits():
    for dead in ([1, 4, 9, 13, 18, 20], [2, 6, 10, 15, 18], [0, 2, 6, 10, 12, 16]):
        table = pd.DataFrame({"dose": range(len(dead)), "n": 20, "dead": dead})
        form = Form(table.assign(rate=table.dead / 20).to_csv(index=False)).choose("Label", "dead")
        form.choose("Counts", "n trials, with dead successes")
        assert "'rate' is worked out from the counts, and gives them away. Untick it." in form.fit().text
        outcomes = table.assign(alive=20 - table.dead)[["dead", "alive"]]
        slope = sm.GLM(outcomes, sm.add_constant(table.dose), sm.families.Binomial()).fit().params["dose"]
        assert f"{slope:.4f}" in form.tick("rate", False).fit().tbody.text


def test_counts_that_are_zero_in_every_complete_row_leave_a_way_on():
    form = Form("dose,y,n\n1,yes,0\n2,no,0\n3,yes,0\n,no,7\n").choose("Label", "y").choose("Counts", "n")
    assert "no examples. Choose another column under “Counts”." in form.fit().text
