"""The browser has NumPy and no other compiled package."""

import subprocess
import sys

import mpmath
import numpy as np
import pytest
from scipy import stats

from logitlab import datasets, fit, log_normal_cdf, read_table
from logitlab.comparison import chi_squared_tail
from logitlab.links import LINKS

SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "sklearn", "statsmodels"]))
import logitlab
import numpy as np
from logitlab import datasets

for name in set(logitlab.__all__):
    getattr(logitlab, name)
datasets.iris_forty(), datasets.beetle_counts(), datasets.challenger(), datasets.path("iris.csv")
X, y = datasets.beetles()
for link in ("logit", "probit"):
    model = logitlab.fit(X, y, link)
    model.summary()._repr_html_(), model.intervals(), model.predict(X)
    print(model.summary(), logitlab.likelihood_ratio_test(logitlab.fit(X[:, :0], y, link), model))
    logitlab.newtons_method(X, y, link=link), logitlab.gradient_ascent(X, y, link=link)
p = model.predict_proba(X)[:, 1]
logitlab.roc_curve(y, p), logitlab.calibration_curve(y, p).intervals, logitlab.accuracy(y, p > 0.5)
logitlab.fit_gaussian(X, y).predict(X)
logitlab.fit({"dose": np.where(X[:, 0] > 1.8, "high", "low")}, y, positive=0).predict({"dose": "low"})
X, y = datasets.iris()
logitlab.fit_softmax(X, y, l2=1).summary(), logitlab.cross_validate(X, y, l2=1)
try:
    logitlab.fit_softmax(X, y)
except logitlab.SeparationError as error:
    print(error)
"""
LESSON = """
import sys
sys.modules["pandas"] = None
import copy
import logitlab
import numpy as np
import pytest

X, y = logitlab.read_table(logitlab.datasets.path("seeds.csv"), "sprouted", columns=["temperature", "soil"])
model = logitlab.fit(X, y)
assert "soil=sand" in model.summary()
assert X.shape == np.asarray(X).shape == copy.deepcopy(X).shape == (len(X), len(X.columns))
assert X["temperature"].tolist() == np.asarray(X)[:, 0].tolist()
assert model.predict_proba(X).shape == (len(y), 2)
for use in (lambda: X.head(), lambda: X.index, lambda: X[y == y[0]], lambda: X * 2, lambda: X == 0):
    with pytest.raises((AttributeError, TypeError), match="needs pandas, so it runs in the notebook"):
        use()
assert logitlab.read_table(logitlab.datasets.path("challenger.csv"), "distress")[1].mean() == 7 / 23
print(model.predict_proba({"temperature": 20, "soil": "Sand"})[0, 1])
"""
SUMMARIES = """
import logitlab
import numpy as np

X, y = logitlab.read_table(logitlab.datasets.path("challenger.csv"), "distress")
for labels in (y, y == 0, y.astype(float), np.asarray(y)):
    print(logitlab.fit(X, labels).summary())
print(repr([y.mean(), y.sum(), y.max(), (y == 1).any(), y[0], y[y == 1].name, np.unique(y).tolist()]))
X, y = logitlab.read_table(logitlab.datasets.path("iris.csv"), "species")
print(logitlab.fit_softmax(X, y, l2=1).summary(), repr(logitlab.fit_softmax(X, y, l2=1).predict(X)[:2]))
"""


def test_the_library_runs_with_numpy_alone():
    run = subprocess.run([sys.executable, "-X", "utf8", "-c", SCRIPT], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert all(text in run.stdout for text in ("34.2703", "19.7279", "p_value=", "separated"))


def test_a_table_is_read_and_fitted_without_pandas():
    run = subprocess.run([sys.executable, "-c", LESSON], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    model = fit(*read_table(datasets.path("seeds.csv"), "sprouted", columns=["temperature", "soil"]))
    assert float(run.stdout) == pytest.approx(model.predict_proba({"temperature": 20, "soil": "sand"})[0, 1])


def test_the_page_and_the_notebook_name_the_label_alike():
    notebook, page = (
        subprocess.check_output([sys.executable, "-X", "utf8", "-c", start + SUMMARIES], encoding="utf-8")
        for start in ("", "import sys; sys.modules['pandas'] = None")
    )
    assert page == notebook
    assert "Probability that distress = 1" in page


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 7, 50, 999, 5000])
def test_chi_squared_tail_is_scipys(degrees):
    for statistic in [0, 1e-12, 0.3, 3.84, degrees, 1.2 * degrees, 900]:
        expected = stats.chi2.sf(statistic, degrees)
        assert chi_squared_tail(statistic, degrees) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.filterwarnings("error")
@mpmath.workdps(60)
def test_log_phi_and_its_slope_are_right_in_both_tails():
    z = np.array([-1e8, -1e3, -38.5, -37.01, -36.99, -20, -3, 0, 0.5, 8])
    logs = [float(mpmath.log(mpmath.ncdf(a))) for a in z]
    slopes = [float(mpmath.npdf(a) / mpmath.ncdf(a)) for a in z]
    assert log_normal_cdf(z) == pytest.approx(logs, rel=1e-13, abs=0)
    assert LINKS["probit"].slope(z) == pytest.approx(slopes, rel=1e-12, abs=0)
    assert log_normal_cdf([-np.inf, np.inf]).tolist() == [-np.inf, 0]
    assert log_normal_cdf(-40) == log_normal_cdf([[-40]])[0, 0]
