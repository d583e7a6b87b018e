import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logitlab import SeparationError, cross_validate, datasets, stratified_folds


def test_folds_share_each_class_evenly_and_depend_on_the_seed():
    y = np.repeat(["b", "a", "c"], [23, 7, 2])
    fold = stratified_folds(y, 5)
    for rows in (y == "a", y == "b", y == "c", y == y):
        assert np.ptp(np.bincount(fold[rows], minlength=5)) <= 1
    assert not np.array_equal(fold, stratified_folds(y, 5, seed=1))


@pytest.mark.parametrize("species", [datasets.IRIS_SPECIES, datasets.IRIS_SPECIES[1:]])
def test_cross_validation_matches_a_scikit_learn_pipeline(species):
    X, y = datasets.iris(species)
    X = np.column_stack([X, np.arange(len(y)) == 0])  # Constant in one of the training sets.
    pipeline = make_pipeline(StandardScaler(), LogisticRegression(C=2, solver="newton-cg", tol=1e-10))
    split = PredefinedSplit(stratified_folds(y))
    expected = cross_val_predict(pipeline, X, y, cv=split, method="predict_log_proba")
    np.testing.assert_allclose(cross_validate(X, y, l2=0.5), expected, atol=1e-5)


def test_what_cannot_be_validated_says_why():
    with pytest.raises(SeparationError):
        cross_validate(*datasets.iris())
    with pytest.raises(ValueError, match="'rare' has one example"):
        cross_validate(np.arange(6), ["common"] * 5 + ["rare"], l2=1)
    with pytest.raises(ValueError, match="folds must be"):
        stratified_folds([0, 1], 5)


def test_a_fold_with_no_maximum_is_told_from_a_table_with_none():
    with pytest.raises(SeparationError, match=r"In the rows outside fold \d there is no single best fit"):
        cross_validate([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [0, 0, 0, 0, 1, 0, 1, 1, 1, 1])
