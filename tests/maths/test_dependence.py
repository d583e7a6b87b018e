"""Indicators that repeat others are left out. Other dependence is named by the table's columns."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import logitlab
from logitlab import CollinearityError, SeparationError, cross_validate, fit, fit_gaussian, fit_softmax
from logitlab.fitting.encoding import encode

pytestmark = pytest.mark.filterwarnings("ignore:The indicator")
EXTRAS = ["backup", "films", "support"]
each_form = pytest.mark.parametrize(
    "form", [pd.DataFrame, lambda t: encode(t).to_pandas()], ids=["raw", "read"]
)


def customers(shared="no internet", n_rows=400):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"internet": rng.choice(["cable", "fibre", "none"], n_rows)})
    for extra in EXTRAS:
        table[extra] = np.where(table.internet == "none", shared, rng.choice(["no", "yes"], n_rows))
    table["months"] = rng.normal(size=n_rows)
    return table, (table.months + (table.films == "yes") + rng.logistic(size=n_rows) > 0).astype(int)


@each_form
@pytest.mark.parametrize("shared", ["no internet", "absent"], ids=["an indicator", "the reference"])
def test_a_shared_category_gets_one_weight(form, shared):
    table, y = customers(shared)
    by_hand = table.replace(shared, "no")
    expected = sm.GLM(y, sm.add_constant(encode(by_hand).values), sm.families.Binomial()).fit()
    with pytest.warns(UserWarning, match="'backup=.*'films=.*'support=.* left out.*'internet'"):
        model = fit(form(table), y)
    assert len(model.weights) == len(expected.params)
    assert model.notes[0] in model.summary()
    for new in (table, encode(table).to_pandas(), encode(table).to_pandas()[list(model.columns)]):
        assert_allclose(model.predict_proba(new)[:, 1], expected.predict(), rtol=1e-6)
    assert_allclose(fit_softmax(form(table), y).log_likelihood, expected.llf)
    assert_allclose(cross_validate(form(table), y), cross_validate(by_hand, y), atol=1e-6)
    assert_allclose(
        fit_gaussian(form(table), y).activations(table), fit_gaussian(by_hand, y).activations(by_hand)
    )
    test = logitlab.likelihood_ratio_test(fit(table[["internet", "months"]], y), model)
    assert test.degrees_of_freedom == len(EXTRAS)


@each_form
@pytest.mark.parametrize("fitter", [fit, fit_softmax, fit_gaussian])
@pytest.mark.parametrize(("internet", "films"), [("none", "yes"), ("cable", "no internet")])
def test_a_combination_that_the_fit_cannot_identify_is_refused(form, fitter, internet, films):
    table, y = customers()
    new = table[table.internet == internet].assign(films=films)
    with pytest.raises(ValueError, match=f"'films' is '{films}' and 'internet' is '{internet}'"):
        fitter(form(table), y).predict(form(new))


@each_form
def test_a_shared_category_is_not_called_a_reference(form):
    table, y = customers()
    assert "The categories of 'films' are compared with 'no'." in fit(form(table), y).summary().notes


def test_a_penalty_keeps_every_indicator():
    table, y = customers()
    assert_allclose(fit(table, y, l2=1).weights, fit(encode(table).values, y, l2=1).weights)


def test_separation_is_still_explained_by_category():
    table, y = customers()
    with pytest.raises(SeparationError, match="where 'internet' is 'none' have the label 0"):
        fit(table, y * (table.internet != "none"))


@each_form
@pytest.mark.parametrize("function", [fit, fit_softmax, logitlab.check_existence, cross_validate])
@pytest.mark.parametrize("code_first", [False, True])
def test_a_code_is_named_beside_its_category(form, function, code_first):
    table, y = customers()
    kinds = np.arange(len(y)) % 20
    table = table.assign(wood=[f"kind {k}" for k in kinds], wood_code=kinds**2 + 100.0)
    with pytest.raises(
        CollinearityError, match=r"'wood_code' is determined by 'wood'\..*Remove 'wood_code',"
    ) as caught:
        function(form(table.iloc[:, ::-1] if code_first else table), y)
    assert caught.value.spare == {"wood_code": ("wood",)}
    assert "=kind" not in str(caught.value)


@pytest.mark.parametrize("seed", range(5))
def test_removing_the_columns_named_is_enough_and_none_is_hidden(seed):
    rng = np.random.default_rng(seed)
    base = rng.normal(size=(300, 6)) * 10.0 ** rng.integers(-2, 3, 6)
    values = np.c_[base, base @ rng.integers(-1, 2, (6, 14)), np.full(300, 7)]
    table, y = pd.DataFrame(rng.permutation(values, axis=1)).add_prefix("c"), rng.integers(2, size=300)
    with pytest.raises(CollinearityError) as caught:
        fit(table, y)
    spare = caught.value.spare
    assert all(repr(name) in str(caught.value).partition("Remove")[2] for name in spare)
    assert_allclose(fit(table.drop(columns=list(spare)), y).log_likelihood, fit(base, y).log_likelihood)


NEIGHBOURS = {
    "bool": lambda k: k > 0,
    "boolean": lambda k: pd.array(k > 0, "boolean"),
    "Int64": lambda k: pd.array(k, "Int64"),
    "category": pd.Categorical,
    "text": lambda k: np.where(k, "u", "v"),
    "float32": lambda k: np.sin(np.arange(len(k))).astype(np.float32),
}


@pytest.mark.parametrize("neighbour", NEIGHBOURS.values(), ids=NEIGHBOURS)
@pytest.mark.parametrize("n_rows", [80, 20_000])
@pytest.mark.parametrize("law", ["normal", "lognormal", "exponential"])
def test_a_single_precision_total_is_found_whatever_its_values_and_neighbours(neighbour, n_rows, law):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(getattr(rng, law)(size=(n_rows, 3)).astype(np.float32), columns=["a", "b", "c"])
    table = table.assign(total=table.a + table.b + table.c, other=neighbour(rng.integers(2, size=n_rows)))
    widened = table.astype(dict.fromkeys(["a", "b", "c", "total"], float))
    for X in (table, dict(table.items()), widened):
        with pytest.raises(CollinearityError) as caught:
            fit(X, rng.integers(2, size=n_rows))
        assert caught.value.spare == {"total": ("a", "b", "c")}
