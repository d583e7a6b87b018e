"""A frame of indicators may be filtered, cut or edited, and its ``attrs`` will not know."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from logitlab import cross_validate, fit, fit_gaussian, fit_softmax
from logitlab.fitting.encoding import encode

pytestmark = pytest.mark.filterwarnings("ignore:In these rows")
RNG = np.random.default_rng(0)
TOWNS = ["bath", "hull", "leeds", "york"]
RAW = pd.DataFrame({"town": RNG.permutation(TOWNS * 40), "dose": RNG.normal(size=160)})
Y = pd.Series(RAW.dose + (RAW.town == "york") + RNG.logistic(size=160) > 0, dtype=int)
X = encode(RAW).to_pandas()
FITTERS = {
    "fit": fit,
    "softmax": fit_softmax,
    "gaussian": fit_gaussian,
    "penalised": lambda X, y: fit(X, y, l2=1),
}


def reference(rows):
    return smf.logit("y ~ town + dose", rows.assign(y=Y)).fit(disp=False)


def assert_refuses(model, town, words="never saw"):
    rows = RAW.town == town
    for new in (RAW[rows], X[rows], encode(RAW[rows]).to_pandas(), encode(RAW[rows])):
        with pytest.raises(ValueError, match=f"'town' has '{town}'.*{words}"):
            model.predict(new)


@pytest.mark.parametrize("fitter", FITTERS.values(), ids=FITTERS)
@pytest.mark.parametrize("gone", ["bath", "york"], ids=["the reference", "another"])
def test_a_category_that_was_filtered_out_is_unseen(fitter, gone):
    kept = RAW.town != gone
    with pytest.warns(UserWarning, match=f"'town' is never '{gone}'"):
        model = pickle.loads(pickle.dumps(fitter(X[kept], Y[kept])))
    assert_refuses(model, gone)
    for bare in (X.to_numpy(), X.to_dict("list")):
        with pytest.raises(ValueError, match=f"'{gone}'.*never saw"):
            model.predict(bare)
    assert_allclose(model.predict_proba(RAW[kept]), model.predict_proba(X[kept].to_numpy()))


@pytest.mark.parametrize("gone", TOWNS)
def test_the_fit_is_that_of_the_filtered_table(gone):
    kept = RAW.town != gone
    expected = reference(RAW[kept])
    parts = pd.concat([X[kept][:50], X[kept][50:]], ignore_index=True)
    some = encode(RAW)._replace(values=X[kept].to_numpy(), source=None)
    labels = Y[kept].to_numpy()
    for model in (fit(X[kept], Y[kept]), fit(X, Y, counts=kept), fit(parts, labels), fit(some, labels)):
        assert model.categories == {"town": tuple(town for town in TOWNS if town != gone)}
        assert_allclose(model.weights, expected.params)
        assert_refuses(model, gone)
    assert_allclose(cross_validate(X[kept], Y[kept]), cross_validate(RAW[kept], Y[kept]))


@pytest.mark.parametrize(("gone", "dropped"), [("york", "york"), ("bath", "york"), ("bath", "hull")])
def test_filtering_rows_and_dropping_an_indicator(gone, dropped):
    kept = RAW.town != gone
    table = X[kept].drop(columns=f"town={dropped}")
    model = fit(table, Y[kept])
    assert_refuses(model, gone)
    for new in (RAW[kept], X[kept], table, table.reset_index(drop=True)):
        assert_allclose(model.predict_proba(new)[:, 1], reference(RAW[kept]).predict())

    # Without the index, nothing says which categories the rows of zeros are in.
    blind = fit(table.reset_index(drop=True), Y[kept].to_numpy())
    assert_refuses(blind, gone, "indicators were dropped")
    assert_allclose(blind.predict_proba(table), model.predict_proba(table))
    assert_allclose(blind.activations({"town": "leeds", "dose": 1}), model.activations(["leeds", 1]))


def test_dropping_an_indicator_merges_its_category_with_the_reference():
    model = fit(X.drop(columns="town=york"), Y)
    merged = RAW.replace("york", "bath")
    assert_allclose(model.predict_proba(RAW)[:, 1], reference(merged).predict(merged))
    assert "'town' are compared with 'bath' and 'york'" in model.summary()


@pytest.mark.parametrize(
    "changed",
    [
        X.rename(columns={"town=york": "north"}),
        X.assign(**{"town=york": X["town=york"] + (X.index == X["town=hull"].idxmax())}),
        X.assign(**{"town=york": X["town=york"] / 2}),
    ],
    ids=["renamed", "a row in two towns", "halved"],
)
def test_altered_indicators_are_fitted_as_they_stand_and_raw_rows_are_refused(changed):
    model, plain = fit(changed, Y), fit(changed.to_numpy(), Y)
    assert_allclose(model.predict_proba(changed), plain.predict_proba(changed.to_numpy()))
    with pytest.raises(ValueError, match="X lacks"):
        model.predict(RAW)


def test_a_column_that_is_constant_in_the_rows_fitted_is_reported():
    kept = RAW.town == "hull"
    for table in (RAW[kept], X[kept]):
        with pytest.warns(UserWarning, match="'town' is always 'hull', so it has no weight"):
            model = fit(table, Y[kept])
        assert model.columns == ("dose",)
        assert_refuses(model, "bath")


def test_a_column_is_found_under_the_name_that_its_file_gave_it():
    model = fit(X, Y)
    assert_allclose(model.activations(RAW.rename(columns={"town": "town\ufe0f "})), model.activations(RAW))
