"""Exercises of the lesson on uncertainty. It also shows those on error bars in ``newton``."""

from collections.abc import Callable
from math import exp
from random import Random

import numpy as np

from coursekit import Axis, Curve, Panel, Scene, number_text
from coursekit.exercises import Choice, Code, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.exercises import likelihood
from logitlab.exercises._cases import random_cases
from logitlab.figures._yours import curves

log_likelihood = likelihood.log_likelihood.answer


@varied
def odds_ratio(random: Random) -> Number:
    slope, error = random.choice([0.8, 0.6, 1.1, 1.4]), random.choice([0.3, 0.25, 0.4, 0.5])
    low, high = slope - 1.96 * error, slope + 1.96 * error
    return Number(
        id="uncertainty-odds-ratio",
        title="An interval for an odds ratio",
        prompt=f"""
            In a logistic model, a feature has the weight {slope}, with standard error {error}. Its odds ratio
            is the factor by which one more unit of the feature multiplies the odds. Find the **lower** end of
            a 95% interval for that factor. Use 1.96 standard errors, and give two decimal places.
        """,
        answer=exp(low),
        tolerance=0.005,
        mistakes=[
            Mistake(
                low,
                "That is the lower end for the weight, which adds to the *log*-odds. Convert it.",
                name="stayed on the log-odds scale",
            ),
            Mistake(
                exp(slope) - 1.96 * error,
                "You subtracted an error in log-odds from an odds ratio. Finish the interval for the weight "
                "first.",
                name="converted before subtracting",
            ),
            Mistake(
                exp(slope - error),
                "You went one standard error down, which gives a 68% interval.",
                name="went one standard error",
            ),
            Mistake(
                exp(slope), "That is the estimate itself. How low might it be?", name="gave the estimate"
            ),
            Mistake(exp(high), "That is the upper end.", name="gave the upper end"),
        ],
        hints=[
            "First find the two ends of the interval for the weight.",
            "A weight $w$ multiplies the odds by $e^w$. That is increasing, so it maps ends to ends.",
        ],
        solution=rf"""
            The weight's interval is ${slope} \pm 1.96 \times {error}$, from ${low:.3f}$ to ${high:.3f}$.
            Exponentiating gives {exp(low):.2f} to {exp(high):.2f}. The estimate, {exp(slope):.2f}, is not in
            the middle. An odds ratio of 1 would mean no effect, and this interval
            {"excludes" if low > 0 else "includes"} it.
        """,
    )


p_value = Choice(
    id="uncertainty-p-value",
    title="What does the p-value say?",
    prompt="""
        A test of whether a slope is zero gives $p = 0.03$. Suppose that the model and the large-sample
        approximation both hold. Which statement follows?
    """,
    options=[
        Option(
            "There is a 3% chance that the true slope is zero.",
            "The calculation *assumes* that the slope is zero, so it cannot say how probable that is. A "
            "probability for the slope needs a prior.",
            name="read it as the chance of no effect",
        ),
        Option(
            "A repeat of the study has a 97% chance of being significant.",
            "That chance depends on the true slope, which we do not know. If the truth equals the estimate, "
            "it is only a little over a half.",
            name="read it as the chance of repeating",
        ),
        Option(
            "If the true slope were zero, 3% of repeats would give a statistic at least this extreme.",
            "It is a probability of data, given a hypothesis.",
            correct=True,
        ),
        Option(
            "The slope is large enough to matter in practice.",
            "With enough examples, a tiny slope gives a tiny $p$-value. For its size, look at the interval.",
            name="read it as the size of the effect",
        ),
    ],
    hints=["What does the calculation assume?", "What varies: the true slope, or the data?"],
    solution="""
        A $p$-value fixes the hypothesis and lets the data vary. The probability of the data given the
        hypothesis is not the probability of the hypothesis given the data.
    """,
)


@varied
def prior_strength(random: Random) -> Number:
    spread = random.choice([2.5, 0.4, 1.5, 0.8, 3, 0.6, 0.3])
    return Number(
        id="uncertainty-prior-strength",
        title="From a belief to a penalty",
        prompt=rf"""
            Before seeing any data, you believe that a slope $w_1$ is normal, with mean 0 and standard
            deviation {spread}. The log of this density is a constant minus the penalty
            $\frac{{\lambda}}{{2}}w_1^2$. What is $\lambda$? Give two decimal places.
        """,
        answer=1 / spread**2,
        tolerance=0.005,
        mistakes=[
            Mistake(
                1 / spread,
                "The exponent of a normal density has the variance in it, not the standard deviation.",
                name="did not square",
            ),
            Mistake(
                1 / spread**2 / 2,
                r"That is the whole coefficient of $w_1^2$, which is $\lambda/2$.",
                name="kept the half",
            ),
            Mistake(
                spread**2,
                "That is the variance. Should a wider prior penalise large slopes more, or less?",
                name="gave the variance",
            ),
        ],
        hints=[
            r"A normal density with mean 0 is proportional to $\exp(-w_1^2 / (2 \times \text{variance}))$.",
            "Take its logarithm, and match the coefficients of $w_1^2$.",
        ],
        solution=rf"""
            The log-density is a constant minus $w_1^2/(2 \times {spread}^2)$, so
            $\lambda = 1/{spread}^2 = {1 / spread**2:.2f}$. The narrower the prior, the stronger the penalty.
        """,
    )


def _posterior(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    heights = np.array([log_likelihood(w, X, y) - l2 / 2 * np.sum(w[1:] ** 2) for w in candidates])
    relative = np.exp(heights - heights.max())
    return np.divide(relative, relative.sum())


def _without_prior(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    heights = np.array([log_likelihood(w, X, y) for w in candidates])
    return np.exp(heights - np.logaddexp.reduce(heights))


def _prior_on_intercept(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    heights = np.array([log_likelihood(w, X, y) - l2 / 2 * np.sum(w**2) for w in candidates])
    return np.exp(heights - np.logaddexp.reduce(heights))


def _without_half(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    heights = np.array([log_likelihood(w, X, y) - l2 * np.sum(w[1:] ** 2) for w in candidates])
    return np.exp(heights - np.logaddexp.reduce(heights))


def _penalty_added(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    heights = np.array([log_likelihood(w, X, y) + l2 / 2 * np.sum(w[1:] ** 2) for w in candidates])
    return np.exp(heights - np.logaddexp.reduce(heights))


def _logs_normalised(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    heights = np.array([log_likelihood(w, X, y) - l2 / 2 * np.sum(w[1:] ** 2) for w in candidates])
    return np.divide(heights, heights.sum())


def _not_normalised(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    return np.exp(np.array([log_likelihood(w, X, y) - l2 / 2 * np.sum(w[1:] ** 2) for w in candidates]))


def _underflowing(candidates: Array, X: Array, y: Array, l2: float) -> Array:
    relative = np.exp([log_likelihood(w, X, y) - l2 / 2 * np.sum(w[1:] ** 2) for w in candidates])
    return np.divide(relative, relative.sum())


_SEPARATED = np.array([[-2.0], [-1.0], [1.0], [2.0]]), np.array([0, 0, 1, 1])


def _grids() -> list[tuple[Array, Array, Array, float]]:
    random = np.random.default_rng(9)
    X, y = random.normal(size=(2000, 1)).round(2), random.integers(2, size=2000)
    return [
        (np.array([[0.0, 0.0], [0.0, 1.0], [-1.0, 2.0]]), *_SEPARATED, 1.0),
        *(
            (w + random.normal(0, 0.3, (2 + n % 4, len(w))).round(2), X, y, [0.5, 0.0, 3.0][n % 3])
            for n, (w, X, y) in enumerate(random_cases(9))
        ),
        (np.array([[1.0, -1.0]]), *_SEPARATED, 2.0),
        (np.array([[0.0, 0.0], [0.05, -0.05], [0.0, 5.0]]), X, y, 1.0),
        (np.array([[0.0, -5.0], [0.0, 0.0], [-0.05, 0.05]]), X, y, 1.0),
        # The prior is too small for a float. Then it favours one candidate as much as the data do the other.
        (np.array([[0.0, 1.0], [0.5, 1.001]]), *_SEPARATED, 2000.0),
        (np.array([[0.0, 0.0], [0.0, 4.0]]), np.sign(X[:1200]), (X[:1200, 0] > 0).astype(int), 101.0),
    ]


def _along_the_slope(posterior: Callable[..., Array]) -> Scene:
    slopes = np.linspace(-2, 7, 37)
    yours, expected = (
        np.asarray(shares(np.outer(slopes, [0, 1]), *_SEPARATED, 0.25), float)
        for shares in (posterior, _posterior)
    )
    slope, share = Axis("slope w₁", -2.2, 7.2), Axis("posterior probability", -0.01, 0.16)
    return Scene(
        Panel(
            *curves(slopes, yours, Curve(slopes, expected), slope, share),
            x=slope,
            y=share,
            title="Four separated points, intercept 0",
        ),
        readout=f"With λ = 0.25, your values add up to {number_text(yours.sum(), '.3g')} and are highest at "
        f"slope {number_text(slopes[yours.argmax()])} (expected: 1 and {slopes[expected.argmax()]:g}).",
        alt="Your posterior probability for each candidate slope, beside the expected one.",
    )


grid_posterior = Code(
    id="uncertainty-grid-posterior",
    title="The posterior on a grid",
    prompt=r"""
        Each row of `candidates` is a vector of weights, intercept first. Return an array with the posterior
        probability of each row, so that they add up to 1. Use your `log_likelihood(w, X, y)`, on one row at
        a time. The log of the prior is $-\frac{\lambda}{2}(w_1^2 + \dots + w_D^2)$ plus a constant, where
        $\lambda \ge 0$ is `l2`. There may be thousands of examples, so that every likelihood is too small for
        a float.
    """,
    starter="""
        def posterior(candidates, X, y, l2):
            ...
    """,
    answer=_posterior,
    builds_on=[likelihood.log_likelihood],
    cases=_grids,
    integers=["candidates", "X"],
    picture=_along_the_slope,
    mistakes=[
        Mistake(
            _without_prior,
            "The prior is missing: `l2` does not change your result. On separated data, nothing then "
            "holds back ever steeper curves.",
            name="left out the prior",
        ),
        Mistake(
            _prior_on_intercept,
            "You penalised the intercept too. Its prior is flat, so leave out `w[0]`.",
            name="penalised the intercept",
        ),
        Mistake(_without_half, "Your penalty is twice as large as it should be.", name="dropped the half"),
        Mistake(
            _penalty_added,
            "You added the penalty, which makes large weights *more* probable.",
            name="added the penalty",
        ),
        Mistake(
            _logs_normalised,
            "You divided logarithms by their sum, which favours the worst candidates. Exponentiate first.",
            name="normalised the logarithms",
        ),
        Mistake(
            _not_normalised,
            "Those are likelihood times prior. Divide by their total, so that they add up to 1.",
            name="did not normalise",
        ),
        Mistake(
            _underflowing,
            "For this input, likelihood times prior is too small for a float, which leads to 0 divided by 0. "
            "Add the two logarithms, subtract the largest such sum from all of them, and only then "
            "exponentiate. The ratios do not change.",
            name="let the likelihoods underflow",
        ),
    ],
    hints=[
        "For each row, add the log-likelihood and the log of the prior.",
        "Subtract the largest of those values, exponentiate, and divide by the total.",
    ],
    solution="""
        The posterior is proportional to likelihood times prior, and any constant factor cancels when we
        divide by the total. So we may subtract the largest logarithm, which makes the largest term exactly 1.
    """,
)
