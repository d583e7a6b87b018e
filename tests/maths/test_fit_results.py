"""Weights, intervals, summaries and tests against statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from logitlab import datasets, fit, fit_softmax, likelihood_ratio_test

pytestmark = pytest.mark.filterwarnings("error")
X, Y = datasets.iris(species=("versicolor", "virginica"))
ALL, SPECIES = datasets.iris()


@pytest.mark.parametrize(("link", "peer"), [("logit", sm.Logit), ("probit", sm.Probit)])
def test_two_classes_match_statsmodels(link, peer):
    model, reference = fit(X, Y, link), peer(Y, sm.add_constant(X)).fit(disp=False)
    assert_allclose(model.weights, reference.params)
    assert_allclose(model.covariance, reference.cov_params(), rtol=1e-5)
    assert_allclose(model.intervals(0.9), reference.conf_int(0.1), rtol=1e-5)
    assert_allclose(model.predict_proba(X)[:, 1], reference.predict(), atol=1e-9)
    test = likelihood_ratio_test(fit(X[:, :0], Y, link), model)
    assert_allclose(test, [reference.llr, 4, reference.llr_pvalue], rtol=1e-6)


def test_softmax_matches_statsmodels():
    width = ALL[:, 1:2]
    model, reference = (
        fit_softmax(width, SPECIES),
        sm.MNLogit(SPECIES, sm.add_constant(width)).fit(disp=False),
    )
    assert_allclose(model.weights, np.vstack([[0, 0], reference.params.T]))
    assert_allclose(model.standard_errors[1:], reference.bse.T, rtol=1e-6)
    assert_allclose(model.predict_proba(width), reference.predict())
    test = likelihood_ratio_test(fit_softmax(width[:, :0], SPECIES), model)
    assert_allclose(test, [reference.llr, 2, reference.llr_pvalue], rtol=1e-6)
    assert "reference class, 0" in model.summary()


@pytest.mark.parametrize("l2", [1e-4, 1, 1e4])
@pytest.mark.parametrize(("function", "features", "y"), [(fit, X, Y), (fit_softmax, ALL, SPECIES)])
def test_the_penalty_is_scikit_learns_in_the_callers_units(function, features, y, l2):
    features = features * [10, 1, 0.1, 1]
    model = function(features, y, l2=l2)
    reference = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-13).fit(features, y)
    assert_allclose(model.weights, np.c_[reference.intercept_, reference.coef_].squeeze(), atol=1e-5)
    assert_allclose(
        model.log_likelihood, reference.predict_log_proba(features)[np.arange(len(y)), y].sum(), 1e-6
    )


def test_summary_shows_the_same_numbers_as_text_and_as_a_table():
    temperature, distress = datasets.challenger()
    summary = fit(temperature, np.array(["fine", "worn"])[distress], columns=["<b>°F"]).summary()
    row = ["-0.2322", "0.1082", "-0.4443 to -0.0200", "0.032", "0.7928"]
    assert f"<b>°F {' '.join(row)}" in " ".join(summary.split())
    assert "&lt;b&gt;°F</th>" + "".join(f"<td>{cell}</td>" for cell in row) in summary._repr_html_()
    assert "Class 1 is the label 'worn'" in repr(summary)


def test_odds_ratios_appear_only_where_they_apply_and_never_overflow():
    assert "odds ratio" not in fit(X, Y, "probit").summary()
    summary = fit(X * [1, 1, 1e9, 1e-6], Y).summary()
    assert "1 + 9.4e-09" in summary
    assert "exp(1.829e+07)" in summary


@pytest.mark.parametrize("function", [fit, fit_softmax])
def test_a_penalised_fit_does_not_present_ordinary_errors(function):
    model = function(X, Y, l2=1)
    for text in (model.summary(), model.summary()._repr_html_()):
        assert "Penalised" in text
        assert not any(word in text for word in ("std. error", "interval", "Wald"))
    with pytest.raises(ValueError, match="do not apply"):
        model.intervals()


def test_a_sum_of_columns_is_nested_in_the_columns():
    smaller, larger = fit(X[:, 2] + X[:, 3], Y), fit(X[:, 2:], Y)
    test = likelihood_ratio_test(smaller, larger)
    assert test[:2] == (2 * (larger.log_likelihood - smaller.log_likelihood), 1)


@pytest.mark.parametrize(
    ("smaller", "message"),
    [
        (fit(X[:, 0], Y), "not nested"),
        (fit(X[:, 2], Y, l2=1), "penalised"),
        (fit(X[:, 2], Y, "probit"), "one link"),
        (fit(X[1:, 2], Y[1:]), "same rows"),
        (fit(X[:, 2], Y[::-1]), "same labels"),
        (fit(X, Y), "smaller fit first"),
    ],
)
def test_fits_that_cannot_be_compared(smaller, message):
    with pytest.raises(ValueError, match=message):
        likelihood_ratio_test(smaller, fit(X[:, 2:], Y))


def test_a_summary_shows_rounding_error_as_zero_but_not_a_small_weight():
    doses, fates = np.repeat([0.3, 1.0], 6), [0, 1] * 3 + [0, 0, 1, 1, 1, 1]
    intercept, slope = fit((doses - 0.3) * 1e15, fates).summary().table[1:]
    assert (intercept[1], slope[1]) == ("0", f"{np.log(2) / 0.7e15:.4g}")
