"""The lesson ``case-study``: its numbers, against statsmodels and scikit-learn."""

from textwrap import dedent

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
import sympy as sp
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support.lesson_standards import check_standards
from support.prose import check_prose
from support.shown import names_made_by

import logitlab
from logitlab import datasets
from logitlab.exercises import case_study as exercises
from logitlab.figures import case_study as figures
from logitlab.validation import log_probabilities, scaled_like

X, y = datasets.iris(("versicolor", "virginica"))
AWKWARD = [33, 83]
BIRDS = pd.read_csv(datasets.path("penguins.csv")).dropna()
BIRDS = BIRDS.assign(male=(BIRDS.sex == "male") * 1, kg=BIRDS.body_mass_g / 1000)
RECIPE = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10))


def logit(terms):
    return smf.logit(f"male ~ {terms}", BIRDS).fit(disp=False)


def bill_at_penalty_1(seed):
    out = logitlab.stratified_folds(y, 4, seed) == 0
    return figures.bills(np.exp(log_probabilities(X[~out], y[~out], X[out], l2=1)), y[out], 10)[1]


@pytest.fixture(scope="module")
def shown():
    return names_made_by("case-study")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # A mutant may average no rows.
def test_standards():
    check_standards(
        "case-study",
        equivalent={
            "case-study-interaction": [
                "indicators = abs(group[:, None]) == np.arange(1, K)"
            ],  # Never negative.
            "case-study-out-of-fold": [
                "p = -np.empty(len(y))",  # Overwritten.
                "for k in fold:",  # Repeats the same fits.
                "fitted = ascend_penalised(w, scaled[~out], abs(y[~out]), step, steps, l2)",  # 0 or 1.
            ],
        },
    )


def test_prose(shown):
    paid = np.array([figures.bills(*figures.held_out_chances(seed), 10) for seed in range(figures.REPEATS)])
    saving = paid[:, 0] - paid[:, 1]
    slopes = logit("species + species:kg")
    ratios = np.exp(np.column_stack([slopes.params, slopes.conf_int()])[3:] / 10)
    statistic = 2 * (slopes.llf - logit("kg + species").llf)
    check_prose(
        "case-study",
        computed={
            "We have {} flowers whose species is known, {} of each": [len(y), y.sum()],
            "\\log 2 = {}": np.log(2),
            "\\log 3 = {}": np.log(3),
            "lies between {} and {}": [1 - exercises.laboratory.answer, exercises.laboratory.answer],
            "brings this cost down to {}": bill_at_penalty_1(0),
            "costs {} on average, and asking about the doubtful flowers brings that down to {}": paid.mean(0),
            "would have averaged {}": np.mean([bill_at_penalty_1(seed) for seed in range(figures.REPEATS)]),
            "wins on {} of the splits, and loses on {}": [np.sum(saving > 0), np.sum(saving < 0)],
            "Of {} adult penguins, we excluded {} whose sex was unknown, leaving {} ({} male)": [
                len(shown["complete"]),
                np.sum(shown["table"]["sex"] == ""),
                len(BIRDS),
                BIRDS.male.sum(),
            ],
            "by {} in Adelies (95% confidence interval {} to {})": ratios[0],
            "by {} in Chinstraps ({} to {})": ratios[1],
            "by {} in Gentoos ({} to {})": ratios[2],
            "statistic {} on 2 degrees of freedom, p = {}": [statistic, np.exp(-statistic / 2)],
            "against {} for always": BIRDS.male.mean(),
            "So {} of splits": exercises.unlucky_split.answer,
            "multiplies the odds by {}": np.exp(shown["full"].weights[3] / 10),
            "Wald gave p = {}": sm.Logit(y, sm.add_constant(X)).fit(disp=False).pvalues[4],
            "Alone, its weight is {}": logitlab.fit(X[:, 0], y).weights[1],
            "a correlation of {}": np.corrcoef(X[:, 0], X[:, 2])[0, 1],
        },
        given=[
            "same 100 flowers",
            "Each extra 100 g",
            "all 100 flowers",
            "all the other 99",
            "Suppose that a wrong label costs 50",
            "We hold out 30 of the 150 flowers",
        ],
    )


def test_the_penalty_is_chosen_before_deciding_as_scikit_learn_would(shown):
    train, held_out = shown["train"], shown["held_out"]
    strengths = {"logisticregression__C": [1 / l2 for l2 in figures.CANDIDATES]}
    folds = PredefinedSplit(logitlab.stratified_folds(train.y))
    search = GridSearchCV(RECIPE, strengths, scoring="neg_log_loss", cv=folds).fit(*train)
    assert list(shown["scores"]) == figures.CANDIDATES
    for chances in (shown["probabilities"], figures.held_out_chances(0)[0]):
        np.testing.assert_allclose(chances, search.predict_proba(held_out.X), atol=1e-6)
    assert figures.bills(shown["probabilities"], held_out.y, 10) == (100, 110)


def test_asking_the_laboratory_saves_on_average_over_other_splits_too():
    paid = np.mean([figures.bills(*figures.held_out_chances(seed), 10) for seed in range(50, 70)], axis=0)
    assert paid[1] < paid[0]
    assert "cheaper on 0 splits, and dearer on 0" in figures.costs(fee=25).readouts[0]


def test_the_penguin_models_match_statsmodels(shown):
    order = ["Intercept", "kg", "species[T.Chinstrap]", "species[T.Gentoo]"]
    order += [f"kg:{name}" for name in order[2:]]
    for w, terms in zip(figures.penguin_weights(), ["kg", "kg + species", "kg * species"], strict=True):
        np.testing.assert_allclose(w, logit(terms).params.reindex(order, fill_value=0), rtol=1e-6)
    np.testing.assert_allclose(shown["model"].weights, figures.penguin_weights()[-1])
    assert f"${shown['model'].weights[1]:.2f}$ per kg" in exercises.hundred_grams.prompt
    for terms in ("flipper_length_mm", "flipper_length_mm + kg"):
        model = logit(terms)
        assert f"{model.params.iloc[1]:+.3f}" in exercises.flippers.prompt
        assert model.pvalues.iloc[1] < 0.001


def test_the_students_folds_agree_with_a_scikit_learn_pipeline():
    fold = logitlab.stratified_folds(y, 3)
    theirs = cross_val_predict(RECIPE, X, y, cv=PredefinedSplit(fold), method="predict_proba")[:, 1]
    ours = exercises.cross_validation.answer(np.zeros(5), X, y, fold, 2, 400, 1)
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (
            exercises.interaction,
            """
            def with_interaction(u, group, K):
                X = np.zeros((len(u), 2 * K - 1))
                for n, k in enumerate(group):
                    X[n, 0] = u[n]
                    if k:
                        X[n, k], X[n, K - 1 + k] = 1, u[n]
                return X
            """,
        ),
        (
            exercises.scaling,
            """
            def prepare(train, new):
                new = new - np.mean(train, 0)
                new /= np.sqrt(np.var(train, 0))
                return new
            """,
        ),
        (
            exercises.cross_validation,
            """
            def out_of_fold(w, X, y, fold, step, steps, l2):
                p = []
                for n, k in enumerate(fold):
                    rest = X[fold != k]
                    v = ascend_penalised(w, prepare(rest, rest), y[fold != k], step, steps, l2)
                    p.append(probability(v, prepare(rest, X[[n]]))[0])
                return np.array(p)
            """,
        ),
    ],
)
def test_right_answers_in_other_styles_pass(exercise, source):
    assert exercise.judge(dedent(source)).state == "correct"


def test_the_full_fit_matches_statsmodels_and_errs_on_the_awkward_two():
    model, reference = logitlab.fit(X, y), sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    np.testing.assert_allclose(model.weights, reference.params, rtol=1e-6)
    np.testing.assert_allclose(model.weights, [-42.6378, -2.4652, -6.6809, 9.4294, 18.2861], atol=5e-5)
    assert np.flatnonzero(model.predict(X) != y).tolist() == AWKWARD
    assert X[y == 1, 3].mean() - X[y == 0, 3].mean() < 1


@pytest.mark.parametrize("flower", AWKWARD)
def test_another_boundary_gets_99_right(flower):
    rest = np.arange(100) != flower
    assert np.sum(logitlab.fit(X[rest], y[rest], l2=1e-8).predict(X) == y) == 99


def test_the_drawn_splits_have_a_maximum_when_they_keep_both_awkward_flowers():
    readouts = [figures.splits(seed=seed).readouts[0] for seed in range(20)]
    keeps_both = [logitlab.stratified_folds(y, 4, seed)[AWKWARD].all() for seed in range(20)]
    assert [text.startswith("A maximum") for text in readouts] == keeps_both
    assert keeps_both.count(False) == 8
    assert "25 of the 25" in readouts[3]


def test_a_few_splits_that_keep_both_awkward_flowers_are_separated_too(shown):
    kept = [logitlab.stratified_folds(y, 4, seed) != 0 for seed in range(300)]
    found = [shown["diagnose"](X[rows], y[rows]) for rows in kept if rows[AWKWARD].all()]
    assert 0 < found.count("complete separation") < 10


@pytest.mark.parametrize("folds", [5, 10])
def test_a_fixed_number_of_folds_is_refused(folds):
    source = f"""
        def out_of_fold(w, X, y, fold, step, steps, l2):
            p = np.zeros(len(y))
            for k in range({folds}):
                out, scaled = fold == k, prepare(X[fold != k], X)
                v = ascend_penalised(w, scaled[~out], y[~out], step, steps, l2)
                p[out] = probability(v, scaled[out])
            return p
    """
    assert exercises.cross_validation.judge(dedent(source)).state == "incorrect"


def test_the_chance_of_an_unlucky_split_by_simulation():
    unlucky = [not logitlab.stratified_folds(y, 4, seed)[AWKWARD].all() for seed in range(2000)]
    assert np.mean(unlucky) == pytest.approx(exercises.unlucky_split.answer, abs=0.03)


def test_a_penalty_in_centimetres_matches_the_standardised_one():
    widths = X[:, 3:]
    l2 = float(sp.sympify(exercises.penalty_units.answer).subs("d", widths.std()))
    standard = scaled_like(widths, widths)
    expected = logitlab.fit(standard, y, l2=1).predict_proba(standard)
    np.testing.assert_allclose(logitlab.fit(widths, y, l2=l2).predict_proba(widths), expected, atol=1e-8)


def test_the_laboratory_thresholds_are_where_the_expected_costs_cross():
    p = sp.Symbol("p")
    assert float(sp.solve(50 * (1 - p) - 10)[0]) == pytest.approx(exercises.laboratory.answer)


def test_more_penalty_gives_smaller_weights_and_a_lower_likelihood():
    flowers, species = datasets.iris()
    fits = [logitlab.fit_softmax(scaled_like(flowers, flowers), species, l2=l2) for l2 in (0.01, 0.3, 1, 30)]
    assert np.all(np.diff([model.log_likelihood for model in fits]) < 0)
    assert np.all(np.diff([np.sum(model.weights[:, 1:] ** 2) for model in fits]) < 0)
