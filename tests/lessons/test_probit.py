"""The derivations, answers and figures of the lesson on the probit model."""

import re

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from scipy import integrate, optimize, stats
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.shown import cells_of

import logitlab
from logitlab import datasets
from logitlab.exercises import probit as exercises
from logitlab.figures import probit as figures

a, z, u, mu, m = sp.symbols("a z u mu m", real=True)
tau, v = sp.symbols("tau v", positive=True)


def phi(z):
    return sp.exp(-(z**2) / 2) / sp.sqrt(2 * sp.pi)


def Phi(z):
    return (1 + sp.erf(z / sp.sqrt(2))) / 2


def answer(exercise):
    return sp.sympify(exercise.answer, {"phi": phi, "Phi": Phi} | {str(s): s for s in (a, z, mu, m, tau, v)})


def is_zero(expression):
    return sp.simplify(expression.rewrite(sp.erf)) == 0


def test_the_probability_is_the_area_above_the_threshold():
    area = sp.integrate(phi(u / tau) / tau, (u, -a, sp.oo))
    assert is_zero(area - answer(exercises.probability))
    assert is_zero(area - (1 - Phi(answer(exercises.standardise))))


def test_pull_and_curvature_are_the_derivatives_of_log_phi():
    pull = answer(exercises.pull)
    assert is_zero(sp.log(Phi(z)).diff(z) - pull)
    assert is_zero(pull.diff(z) - answer(exercises.curvature).subs(m, pull))


def test_integral_in_the_concavity_proof():
    assert is_zero(sp.integrate(((z - u) * phi(u)).expand(), (u, -sp.oo, z)) - (z * Phi(z) + phi(z)))


def test_the_gradient_for_any_link():
    y, F = sp.Symbol("y"), sp.Function("F")(a)
    term = y * sp.log(F) + (1 - y) * sp.log(1 - F)
    assert sp.simplify(term.diff(a) - F.diff(a) / (F * (1 - F)) * (y - F)) == 0
    cloglog = 1 - sp.exp(-sp.exp(a))
    assert sp.simplify(term.subs(F, cloglog).diff(a) - sp.exp(a) * (y / cloglog - 1)) == 0


def grouped_fit(link):
    dose, exposed, killed = datasets.beetle_counts()
    family = sm.families.Binomial(getattr(sm.families.links, link)())
    return sm.GLM(np.column_stack([killed, exposed - killed]), logitlab.with_ones(dose), family=family).fit()


def test_standards():
    check_standards(
        "probit",
        equivalent={
            # A square has no sign.
            "probit-write-gradient": ["log_density = -abs(z) ** 2 / 2 - np.log(2 * np.pi) / 2"],
            # Nor has zero, or a shape.
            "probit-fit": [
                "w = -np.zeros(X.shape[1] + 1)",
                "w = np.zeros(abs(X.shape[1]) + 1)",
                "w = np.zeros(abs(X).shape[1] + 1)",
            ],
            # A NumPy number will do.
            "probit-largest-gap": ["return np.abs(sigmoid(c * z) - normal_cdf(z)).max()"],
        },
    )


def test_prose():
    _, exposed, killed = datasets.beetle_counts()
    grid = np.linspace(0, 6, 601)
    best = optimize.minimize_scalar(exercises.largest_gap.answer, bounds=(1.5, 2), args=(grid,))
    logit, probit = (grouped_fit(link).params[1] for link in ("Logit", "Probit"))
    check_prose(
        "probit",
        computed={
            "in which {} flour beetles": exposed.sum(),
            "{} of {} died": (killed[0], exposed[0]),
            "all {} did": killed[-1],
            "= {} matches the slopes at zero, {} makes": (stats.norm.pdf(0) / stats.logistic.pdf(0), best.x),
            "= {} matches the variances": stats.logistic.std(),
            "c = {} the gap is at most {}": (best.x, best.fun),
            "probit gives {} and the sigmoid {}": (stats.norm.cdf(-4), stats.logistic.cdf(-4 * best.x)),
            r"\sigma({}z) \approx": best.x,
            "about {} times probit": logit / probit,
            "least at c = {}": best.x,
            "is below {}": np.sqrt(0.25 / 100_000),
        },
        given=["At z = -40 a computer"],
    )
    assert logitlab.normal_cdf(-40) == np.exp(-(40**2) / 2) == 0


def test_gradient_answer_against_high_precision_arithmetic():
    for w, X, y in exercises.gradient.cases():
        design, s = logitlab.with_ones(X), 2 * y - 1
        pulls = [float(mpmath.npdf(margin) / mpmath.ncdf(margin)) for margin in s * (design @ w)]
        assert exercises.gradient.answer(w, X, y) == pytest.approx(design.T @ (s * pulls))


def test_the_students_fit_reaches_the_maximum_for_the_beetles():
    weights = exercises.fit.answer(*datasets.beetles(), 1.5, 60)
    assert weights == pytest.approx(grouped_fit("Probit").params)
    assert "(−34.94, 19.73) (expected" in exercises.fit.picture(exercises.fit.answer).readouts[0]


BY_ROWS = """
def probit_gradient(w, X, y):
    total = np.zeros(len(w))
    for x, label in zip(with_ones(X), y):
        s = 1 if label else -1
        z = s * x @ w
        total += s * x * np.exp(-z * z / 2 - log_normal_cdf(z)) / (2 * np.pi) ** 0.5
    return total
"""
IN_PLACE = """
def fit_probit(X, y, step, steps):
    m, s = np.mean(X, 0), np.std(X, 0)
    X = X - m
    X /= s
    w = np.zeros(1 + len(m))
    for t in range(steps):
        w += step / len(X) * probit_gradient(w, X, y)
    w[1:] /= s
    w[0] -= sum(w[1:] * m)
    return w
"""
ONE_BY_ONE = (
    "def largest_gap(c, z):\n    return max(abs(normal_cdf(t) - 1 / (1 + np.exp(-c * t))) for t in z)"
)


def test_answers_in_other_styles_pass():
    assert exercises.gradient.judge(BY_ROWS).state == "correct"
    assert exercises.fit.judge(IN_PLACE).state == "correct"
    assert exercises.largest_gap.judge(ONE_BY_ONE).state == "correct"


def test_a_pull_that_is_right_only_near_zero_and_far_out_is_refused():
    rough = BY_ROWS.replace("total += s", "total += s * x * (-z - 1 / z) if z < -8 else s")
    assert exercises.gradient.judge(rough).state == "incorrect"


@pytest.mark.parametrize("typed", ["P(y=1|x) = Phi(a/tau)", r"\Phi\big(a/\tau\big)"])
def test_the_probability_as_the_lesson_writes_it(typed):
    assert exercises.probability.judge(typed).state == "correct"


def test_the_best_of_the_five_stretches():
    gap, grid = exercises.largest_gap.answer, np.linspace(0, 6, 601)
    assert min([1.68, 1.69, 1.70, 1.71, 1.72], key=lambda c: gap(c, grid)) == 1.70
    assert figures.match().readouts == ["The largest gap is 0.0095."]


def test_every_moved_boundary_has_the_stated_probability():
    for variant in [exercises.moved_boundary, *exercises.moved_boundary.variants()]:
        _, intercept, slope, _, _, scale, _, cut, *_ = map(
            float, re.findall(r"-?\d+(?:\.\d+)?", variant.prompt)
        )
        assert stats.norm.sf(0, intercept + slope * variant.answer, scale) == pytest.approx(cut, abs=5e-4)


def test_fit_recovers_the_slope_over_tau():
    rng = np.random.default_rng(0)
    x = rng.normal(size=50_000)
    model = logitlab.fit(x, -2 + 6 * x + rng.normal(scale=4, size=len(x)) > 0, link="probit")
    assert model.weights == pytest.approx([-0.5, exercises.recovered_slope.answer], abs=0.04)


@pytest.mark.parametrize(("mean", "variance"), [(1.5, 3), (-0.7, 0.2)])
def test_gaussian_average_of_phi(mean, variance):
    density = stats.norm(mean, np.sqrt(variance)).pdf
    integral, _ = integrate.quad(lambda a: stats.norm.cdf(a) * density(a), -15, 15)
    assert float(answer(exercises.average).subs({mu: mean, v: variance})) == pytest.approx(integral)


@pytest.mark.parametrize("link", ["Logit", "Probit", "CLogLog"])
def test_printed_deviances_against_statsmodels(link):
    reference = grouped_fit(link)
    chance = stats.chi2.sf(reference.deviance, reference.df_resid)
    printed = " ".join(out.get("text", "") for cell in cells_of("probit") for out in cell.get("outputs", []))
    assert f"{link.lower()} {reference.deviance:.3f} {chance:.2f}" in " ".join(printed.split())


@pytest.mark.parametrize("link", ["Logit", "Probit"])
def test_what_is_said_of_the_symmetric_curves(link):
    reference = grouped_fit(link)
    assert np.sign(reference.resid_response[[0, 2, 3, 7]]).tolist() == [1, -1, -1, 1]
    midpoint_slope = reference.params[1] * float(reference.family.link.inverse_deriv(0.0))
    assert f"= {midpoint_slope:.1f}$" in exercises.flawed_comparison.solution
    assert f"{reference.params[1]:.1f}" in exercises.flawed_comparison.prompt


def test_noise_figure_opens_as_its_alt_text_says():
    scene = figures.noise()
    assert scene.readouts[scene.opening_frame] == "At a = 1.0, the area right of the threshold is 0.841."


def test_survivor_flattens_the_probit_fit_more():
    X, y = datasets.beetles()
    design, labels = logitlab.with_ones(np.r_[X[:, 0], 2.5]), np.r_[y, 0]
    logit, probit = (
        model(labels, design).fit(disp=0).params[1] / model(y, design[:-1]).fit(disp=0).params[1]
        for model in (sm.Logit, sm.Probit)
    )
    assert probit < logit
    assert f"{logit:.0%} of its slope, and the probit fit {probit:.0%}" in figures.outlier().readouts[0]
