"""Memory follows the size of the input, and not a product of two of its sizes."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import logitlab
from logitlab.figures.own_table import analyse
from logitlab.validation import log_probabilities, scaled_like

RNG = np.random.default_rng(0)
N_ROWS = 4000
X, Y = RNG.normal(size=(N_ROWS, 1)), RNG.integers(2, size=N_ROWS)
LONG = "z" * 10_000  # As a NumPy array of text, a column with this in it takes 160 MB.
WORDS = [LONG if n < 20 else "ab"[n % 2] for n in range(N_ROWS)]
LABELS = [LONG if y else "no" for y in Y]
ROWS = [[word, x] for word, x in zip(WORDS, X[:, 0].tolist(), strict=True)]
STACK = RNG.normal(size=(30, 40, 2))
JOBS = {
    "gradient_ascent": lambda: logitlab.gradient_ascent(X, Y, steps=600),
    "newtons_method": lambda: logitlab.newtons_method(X, Y, steps=300, halving=False),
    "a stack of weights": lambda: (logitlab.log_likelihood(STACK, X, Y), logitlab.gradient(STACK, X, Y)),
    "a list": lambda: logitlab.fit({"w": WORDS}, Y).predict({"w": WORDS}),
    "a frame": lambda: logitlab.fit(pd.DataFrame({"w": WORDS}), Y).summary(),
    "rows": lambda: logitlab.fit(ROWS, Y).predict(ROWS),
    "records": lambda: logitlab.fit_gaussian([{"w": word} for word in WORDS], Y),
    "scaled_like": lambda: scaled_like(ROWS, ROWS),
    "labels": lambda: logitlab.fit(X, LABELS).predict(X),
    "metrics": lambda: (logitlab.confusion_counts(LABELS, LABELS), logitlab.roc_curve(LABELS, X[:, 0])),
    "validation": lambda: (logitlab.cross_validate(X, LABELS), log_probabilities(X, LABELS, X)),
    "analyse": lambda: analyse(X, LABELS),
    "counts": lambda: analyse([1, 1, 2, 2], [0, 1, 0, 1], counts=[10**9, 10**8, 10**7, 10**9]),
}


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_a_small_input_needs_little_memory(job):
    tracemalloc.start()
    try:
        job()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 16e6


@pytest.mark.parametrize("function", [logitlab.log_likelihood, logitlab.gradient])
def test_a_tall_stack_of_weights_gives_what_each_gives_alone(function):
    stack = STACK[:3]
    assert_allclose(function(stack, X, Y), [[function(w, X, Y) for w in row] for row in stack])


def test_a_very_long_category_or_label_is_abridged_wherever_it_is_shown():
    assert len(logitlab.fit({"w": WORDS}, LABELS).summary()) < 3000
    assert len(logitlab.fit_softmax(X, WORDS).summary()) < 3000
    assert len(repr(analyse({"w": WORDS}, LABELS))) < 3000
    with pytest.raises(logitlab.SeparationError, match=r"All 20 examples where 'w' is 'z+…z+'") as caught:
        logitlab.fit({"w": WORDS}, [LONG] * 20 + LABELS[20:])
    assert len(str(caught.value)) < 1000
    assert caught.value.categories[0].category == LONG
