import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logitlab import SeparationError, datasets, fit, fit_softmax, likelihood_ratio_test, with_ones
from logitlab.figures.own_table import analyse

pytestmark = pytest.mark.filterwarnings("error")
DOSE, EXPOSED, KILLED = datasets.beetle_counts()
X, FATE = np.tile(DOSE, 2), pd.Series(np.repeat(["killed", "survived"], 8), name="fate")
COUNTS = np.r_[KILLED, EXPOSED - KILLED]


@pytest.mark.parametrize("link", ["logit", "probit"])
def test_the_grouped_beetles_give_the_fit_and_test_of_the_481(link):
    grouped, expanded = fit(X, FATE, link, counts=COUNTS, positive="killed"), fit(*datasets.beetles(), link)
    assert_allclose(grouped.weights, expanded.weights)
    assert grouped.summary().splitlines()[1:-1] == expanded.summary().splitlines()[1:-1]
    assert_allclose(
        likelihood_ratio_test(fit(X[:, None][:, :0], FATE, link, counts=COUNTS), grouped),
        likelihood_ratio_test(fit(np.empty((481, 0)), datasets.beetles().y, link), expanded),
    )
    with pytest.raises(ValueError, match="same labels and counts"):
        likelihood_ratio_test(fit(X[:, None][:, :0], FATE, link, counts=COUNTS * 2), grouped)


@pytest.mark.parametrize("l2", [0, 3])
@pytest.mark.parametrize("shape", [(60, 2), (9000, 9)], ids=["small", "large"])
@pytest.mark.parametrize("link", ["logit", "probit", "softmax"])
def test_counts_equal_repeated_rows(link, shape, l2):
    rng = np.random.default_rng(1)
    features, counts = rng.normal(5, 1, shape), rng.geometric(0.4, shape[0]) - 1
    y = np.digitize(features[:, 0] + rng.logistic(size=shape[0]), [4, 6] if link == "softmax" else [5])
    function, options = (fit_softmax, {"l2": l2}) if link == "softmax" else (fit, {"l2": l2, "link": link})
    grouped = function(features, y, counts=counts, **options)
    expanded = function(np.repeat(features, counts, axis=0), np.repeat(y, counts), **options)
    assert (grouped.n_rows, grouped.log_likelihood) == pytest.approx(
        (counts.sum(), expanded.log_likelihood), abs=1e-6
    )
    assert (np.abs(grouped.weights - expanded.weights) <= 1e-3 * expanded.standard_errors).all()
    assert_allclose(grouped.standard_errors, expanded.standard_errors, rtol=1e-4)


@pytest.mark.parametrize("size", [10, 10**4, 10**7, 10**11])
def test_very_uneven_counts_give_the_odds_ratio_of_the_table(size):
    counts = np.array([size, 1, 3, 2 * size])
    model = fit([0, 0, 1, 1], [0, 1, 0, 1], counts=counts)
    assert model.weights[1] == pytest.approx(np.log(2 * size * size / 3), abs=1e-4)
    assert model.standard_errors[1] == pytest.approx(np.sqrt((1 / counts).sum()), rel=1e-4)


def test_a_row_with_count_zero_is_not_there():
    with pytest.raises(SeparationError, match="All 9 examples where 'x1' is 'b'"):
        fit(["a", "a", "b", "b"], [0, 1, 0, 1], counts=[4, 5, 0, 9])
    model = fit(["a", "b", "b", "c", "c"], [2, 0, 1, 0, 1], counts=[0, 1, 2, 3, 4])
    assert (model.categories, model.classes.tolist()) == ({"x1": ("b", "c")}, [0, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"counts": COUNTS / 2}, "6.5 in row 1"),
        ({"counts": -COUNTS}, "-6 in row 0"),
        ({"counts": [None, *COUNTS[1:]]}, "missing value in row 0"),
        ({"counts": [np.inf, *COUNTS[1:]]}, "limit"),
        ({"counts": COUNTS[1:]}, "16 rows but counts has 15"),
        ({"counts": pd.Series(COUNTS)[::-1]}, "different pandas indexes"),
        ({"counts": 0 * COUNTS}, "no rows"),
        ({"positive": "dead"}, "'dead' is not one of the labels, 'killed' and 'survived'"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        fit(X, FATE, **options)


@pytest.mark.parametrize(
    ("labels", "positive"), [(["case", "control"], "case"), ([0, 1], 0), ([False, True], False)]
)
def test_positive_turns_the_model_round_and_the_summary_leads_with_it(labels, positive):
    temperature, distress = datasets.challenger()
    y = pd.Series(np.array(labels)[distress], name="<status>")
    model, reference = (
        fit(temperature, y, positive=positive),
        sm.Logit(1 - distress, with_ones(temperature)).fit(disp=False),
    )
    assert_allclose(model.weights, reference.params)
    assert_allclose(model.predict_proba(temperature)[:, 1], reference.predict())
    assert (model.predict(temperature) == fit(temperature, y).predict(temperature)).all()
    summary = model.summary(0.9)
    assert summary.splitlines()[0] == f"Probability that <status> = {positive}"
    assert f"Probability that &lt;status&gt; = {positive}" in summary.html
    assert "{:.4f} to {:.4f}".format(*np.exp(reference.conf_int(0.1)[1])) in summary


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_an_analysis_of_grouped_rows_is_that_of_the_expanded_table(l2, n_classes):
    rng = np.random.default_rng(3)
    dose, y = np.repeat(np.arange(6.0), n_classes), np.tile(np.arange(n_classes), 6)
    counts = rng.poisson(10 + 3 * dose * y) * (np.arange(len(y)) != 3)
    grouped, expanded = (
        analyse(dose, y, l2, counts=counts),
        analyse(dose.repeat(counts), y.repeat(counts), l2),
    )
    assert grouped.findings == expanded.findings
    assert grouped.scores == pytest.approx(expanded.scores)
    for part in (
        lambda analysis: analysis.model.weights,
        lambda analysis: analysis.model.standard_errors,
        lambda analysis: analysis.spreads,
        lambda analysis: analysis.confusion,
        lambda analysis: analysis.roc(1).area,
        lambda analysis: analysis.calibration()[0].intervals,
    ):
        np.testing.assert_allclose(part(grouped), part(expanded), atol=1e-6)
