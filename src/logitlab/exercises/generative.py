"""Exercises of the lesson ``generative``."""

from itertools import cycle
from math import hypot, log, log10, sqrt
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array, Integers
from logitlab.exercises import _generative_answers as answers
from logitlab.exercises import _generative_pictures as pictures
from logitlab.exercises import gradient_ascent

PRIOR = {"pi": (0, 1)}
GAUSSIANS = {"mu_0": (-np.inf, np.inf), "mu_1": (-np.inf, np.inf), "v": (0, np.inf)}

log_odds = Formula(
    id="generative-log-odds",
    title="Step 1: the posterior as a sigmoid",
    prompt=r"""
        Class 1 has prior probability $\pi$, and class $k$ has density $f_k(\mathbf{x})$. Write down
        $P(y = 1 \mid \mathbf{x})$ by Bayes' rule, and find the $a$ for which it equals $\sigma(a)$.
        Type `pi` for the prior, and `f_0` and `f_1` for the two densities at $\mathbf{x}$.
    """,
    answer="log(f_1/f_0) + log(pi/(1-pi))",
    symbols={"f_0": (0, np.inf), "f_1": (0, np.inf), **PRIOR},
    notation={"f_0(x)": "f_0", "f_1(x)": "f_1", "p(x|y=0)": "f_0", "p(x|y=1)": "f_1", "P(y=1)": "pi"},
    mistakes=[
        Mistake(
            "log(f_0/f_1) + log((1-pi)/pi)",
            r"This is $-a$. The sigmoid is $1/(1 + e^{-a})$, with a minus sign in the exponent.",
            name="gave the log-odds of class 0",
        ),
        Mistake(
            "log(f_1/f_0) + log((1-pi)/pi)",
            r"Your prior term is upside down: it makes class 1 less likely as $\pi$ grows.",
            name="inverted the prior odds",
        ),
        Mistake(
            "log(f_0/f_1) + log(pi/(1-pi))",
            "Your density ratio is upside down. A point that is typical of class 1 should favour class 1.",
            name="inverted the density ratio",
        ),
        Mistake(
            "log(f_1/f_0) + log(pi)",
            r"Class 0 has a prior too: its density is weighted by $1 - \pi$.",
            name="left out the prior of class 0",
        ),
        Mistake(
            "log(f_1/f_0)",
            "The prior is missing. Each density is weighted by how common its class is.",
            name="left out the prior",
        ),
        Mistake("pi*f_1/((1-pi)*f_0)", "These are the odds, $e^a$. Now solve for $a$.", name="gave the odds"),
        Mistake(
            "pi*f_1/(pi*f_1 + (1-pi)*f_0)",
            r"That is the posterior, $\sigma(a)$. Now solve for $a$.",
            name="gave the posterior",
        ),
    ],
    hints=[
        r"Class 1's share of the mixture is $\pi f_1 / (\pi f_1 + (1-\pi) f_0)$.",
        r"If $p = \sigma(a)$ then $a = \log\big(p/(1-p)\big)$. In that ratio the mixture cancels.",
    ],
    solution=r"""
        The two posteriors are $\pi f_1/p(\mathbf{x})$ and $(1-\pi)f_0/p(\mathbf{x})$. The activation is the
        logarithm of their ratio:

        $$a = \log\frac{\pi f_1}{(1-\pi)f_0}.$$
    """,
)

slope = Formula(
    id="generative-slope",
    title="Step 2: the slope",
    prompt=r"""
        Two classes have the Gaussian densities $f_k(x) = e^{-(x - \mu_k)^2/(2v)}/Z$, with the same
        variance $v$. Simplify $\log\big(f_1(x)/f_0(x)\big)$. You should get a straight line in $x$. What is
        its slope? Use `mu_0`, `mu_1` and `v`.
    """,
    answer="(mu_1 - mu_0)/v",
    symbols=GAUSSIANS,
    mistakes=[
        Mistake(
            "(mu_0 - mu_1)/v",
            """If class 1 lies to the right, a larger $x$ should favour it, but your slope is then negative.
            Both exponents begin with a minus sign.""",
            name="swapped the means",
        ),
        Mistake(
            "(mu_1 - mu_0)/(2*v)",
            r"The cross term of $(x - \mu)^2$ has a factor of 2 as well.",
            name="lost a factor of two",
        ),
        Mistake(
            "(mu_1 - mu_0)/v^2",
            "Here $v$ is the variance, so it is already a square.",
            name="squared the variance",
        ),
        Mistake(
            "(mu_1 - mu_0)/sqrt(v)",
            "You divided by the standard deviation. The exponents divide by the variance.",
            name="used the standard deviation",
        ),
        Mistake(
            "mu_1 - mu_0",
            "The variance is missing. A noisier measurement should count for less.",
            name="left out the variance",
        ),
    ],
    hints=[
        "The logarithm of the ratio is the difference of the two exponents.",
        r"Expand $(x - \mu_0)^2 - (x - \mu_1)^2$, and pick out the terms with $x$ in them.",
    ],
    solution=r"""
        The difference of the exponents is $\big((x - \mu_0)^2 - (x - \mu_1)^2\big)/(2v)$. The terms in $x^2$
        cancel, and those in $x$ come to $2(\mu_1 - \mu_0)x/(2v)$. The slope is $(\mu_1 - \mu_0)/v$: steep
        when the means are far apart or the noise is small.
    """,
)

intercept = Formula(
    id="generative-intercept",
    title="Step 3: the intercept",
    prompt=r"""
        Class 1 has prior probability $\pi$, and in class $k$ the one measurement is
        $\mathcal{N}(\mu_k, v)$, where $v$ is the variance. Then $P(y = 1 \mid x) = \sigma(w_0 + w_1x)$.
        Find $w_0$ in terms of `mu_0`, `mu_1`, `v` and `pi`.
    """,
    answer="(mu_0^2 - mu_1^2)/(2*v) + log(pi/(1-pi))",
    symbols=GAUSSIANS | PRIOR,
    mistakes=[
        Mistake(
            "(mu_0^2 - mu_1^2)/(2*v)",
            "That is the constant from the densities. The prior adds to it.",
            name="left out the prior",
        ),
        Mistake(
            "(mu_1^2 - mu_0^2)/(2*v) + log(pi/(1-pi))",
            r"The means are the wrong way round. At $x = 0$, a distant $\mu_1$ should count against class 1.",
            name="swapped the means",
        ),
        Mistake(
            "(mu_0^2 - mu_1^2)/(2*v) + log((1-pi)/pi)",
            r"The prior term is upside down. With equal means, $\sigma(w_0)$ should be $\pi$.",
            name="inverted the prior odds",
        ),
        Mistake(
            "(mu_0^2 - mu_1^2)/v + log(pi/(1-pi))",
            "The 2 in the denominator cancelled in the slope, but nothing cancels it here.",
            name="lost the half",
        ),
        Mistake(
            "-(mu_1 - mu_0)^2/(2*v) + log(pi/(1-pi))",
            "You squared the difference of the means. Each exponent has a square of its own.",
            name="squared the difference of the means",
        ),
    ],
    hints=[
        "The intercept is the value of the log-odds at $x = 0$.",
        r"Work out $\log\big(f_1(0)/f_0(0)\big)$, and add the prior log-odds.",
    ],
    solution=r"""
        At $x = 0$ the exponent of class $k$ is $-\mu_k^2/(2v)$. Take the difference, and add the prior
        log-odds:

        $$w_0 = \frac{\mu_0^2 - \mu_1^2}{2v} + \log\frac{\pi}{1-\pi}.$$
    """,
)


def _gaussian_cases() -> list[tuple[float, Array, Array, Array]]:
    cases: list[tuple[float, ArrayLike, ArrayLike, ArrayLike]] = [
        (0.25, [1, 0], [2, 3], [[2, 1], [1, 3]]),
        (0.5, [0], [2], [[4]]),
        (1e-8, [1], [-2], [[3]]),
        (0.9, [1, -1], [1, -1], [[1, 0], [0, 1]]),
        (0.6, [1, 2, 3], [0, -1, 4], [[2, -0.5, 0.3], [-0.5, 1, 0.2], [0.3, 0.2, 1.5]]),
    ]
    random = np.random.default_rng(0)
    for prior, D in zip([0.001, 0.1, 0.3, 0.45, 0.7, 0.999] * 2, [1, 2, 3, 6] * 3, strict=True):
        A = random.normal(size=(D, D))
        mean0, mean1 = random.uniform(-4, 4, (2, D)).round(1)
        cases.append((prior, mean0, mean1, (A @ A.T + np.eye(D) / 2).round(2)))
    return [
        (prior, np.array(mean0, float), np.array(mean1, float), np.array(covariance, float))
        for prior, mean0, mean1, covariance in cases
    ]


weights = Code(
    id="generative-weights",
    title="Step 4: the weights in any dimension",
    prompt=r"""
        Class 1 has probability `prior`, strictly between 0 and 1. In class $k$ the $D \ge 1$ measurements are
        $\mathcal{N}(\boldsymbol{\mu}_k, \Sigma)$, with a shared, positive definite `covariance`.
        Return `w0, w` such that $P(y = 1 \mid \mathbf{x}) = \sigma(\mathbf{w}^\top\mathbf{x} + w_0)$.
        To compute $\Sigma^{-1}\mathbf{b}$, use `np.linalg.solve(covariance, b)`.
    """,
    starter='''
        def weights(prior, mean0, mean1, covariance):
            """Means are (D,). Return a number and an array (D,)."""
            ...
    ''',
    answer=answers.weights,
    cases=_gaussian_cases,
    integers=["mean0", "mean1", "covariance"],
    picture=pictures.gaussian_boundary,
    mistakes=[
        Mistake(
            answers.weights_of_class_0,
            "Every sign is flipped: these are the log-odds of class 0.",
            name="gave the weights of class 0",
        ),
        Mistake(
            answers.prior_inverted,
            "Your `w` is right, but the prior term of `w0` is upside down.",
            name="inverted the prior odds",
        ),
        Mistake(
            answers.prior_left_out,
            "Your `w` is right, and `w0` is right for equal priors. It ignores `prior`.",
            name="left out the prior",
        ),
        Mistake(
            answers.prior_for_its_odds,
            "Your `w` is right, but `w0` has the logarithm of the prior where that of its *odds* belongs.",
            name="used the prior for its odds",
        ),
        Mistake(
            answers.half_left_out,
            r"Your `w` is right, but `w0` has lost the $\tfrac12$ from the exponent.",
            name="lost the half",
        ),
        Mistake(
            answers.means_swapped_in_intercept,
            "Your `w` is right, but the means have each other's signs in `w0`. At the origin, a distant "
            "`mean1` should count against class 1.",
            name="swapped the means in the intercept",
        ),
        Mistake(
            answers.not_inverted,
            r"You multiplied by $\Sigma$. In one dimension you divided by the variance.",
            name="did not invert the covariance",
        ),
        Mistake(
            answers.variances_only,
            r"You divided by the variances alone. The entries off the diagonal of $\Sigma$ matter too.",
            name="used only the variances",
        ),
    ],
    hints=[
        r"""The exponent of class $k$ has a term without $\boldsymbol{\mu}_k$, a term linear in $\mathbf{x}$,
        and a term without $\mathbf{x}$. Which of them survive the subtraction?""",
        r"""Compared with one dimension, $\mu_k/v$ becomes $\Sigma^{-1}\boldsymbol{\mu}_k$, and $\mu_k^2/v$
        becomes $\boldsymbol{\mu}_k^\top\Sigma^{-1}\boldsymbol{\mu}_k$. Remember the prior log-odds.""",
    ],
    solution=r"""
        Class $k$ contributes $\boldsymbol{\mu}_k^\top\Sigma^{-1}\mathbf{x} -
        \tfrac12\boldsymbol{\mu}_k^\top\Sigma^{-1}\boldsymbol{\mu}_k$ to its log-density, and everything else
        is common to both. Subtract class 0 from class 1, and add the prior log-odds.
    """,
)

flawed_weights = Choice(
    id="generative-flawed-weights",
    title="Find the flaw: a ratio upside down",
    prompt=r"""
        Two Gaussian classes have densities $f_0$ and $f_1$ and a shared covariance $\Sigma$, and class 1
        has prior $\pi$. Here is a derivation of the posterior. Which is the first false line?

        1. The mixture density is $p(\mathbf{x}) = \pi f_1 + (1-\pi)f_0$.
        2. $P(y = 1 \mid \mathbf{x}) = \pi f_1 / p(\mathbf{x})$.
        3. This equals $1/(1 + q)$, where $q = (1-\pi)f_0/(\pi f_1)$.
        4. So it equals $\sigma(a)$, where $a = \log q$.
        5. Expanding $\log q$ gives $\Sigma^{-1}(\boldsymbol{\mu}_0 - \boldsymbol{\mu}_1)$ as the coefficient
           of $\mathbf{x}$.
    """,
    options=[
        Option(
            "Line 1",
            "This adds up the two ways of landing at a point, each weighted by its prior.",
            name="blamed the mixture density",
        ),
        Option(
            "Line 2",
            "This is Bayes' rule: class 1's share of the mixture density.",
            name="blamed Bayes' rule",
        ),
        Option(
            "Line 3",
            r"Divide the top and bottom of line 2 by $\pi f_1$, and this is what you get.",
            name="blamed the division",
        ),
        Option(
            "Line 4",
            r"It needs $e^{-a} = q$, so $a = -\log q$. What follows is the posterior of class 0.",
            correct=True,
        ),
        Option(
            "Line 5",
            r"""Those weights do point the wrong way, but they are the correct expansion of $\log q$.
            The sign was lost earlier.""",
            name="blamed the expansion",
        ),
    ],
    hints=[
        r"Let $\pi$ approach 1, so that class 1 is certain. What posterior does each line give?",
        r"Write out $\sigma(\log q)$ in terms of $q$.",
    ],
    solution=r"""
        $\sigma(\log q) = 1/(1 + 1/q)$, which is not $1/(1 + q)$. The slip inverts the density ratio and the
        prior odds together. Two quick tests catch errors of this kind: raising $\pi$ must raise the
        posterior, and so must moving $\mathbf{x}$ from $\boldsymbol{\mu}_0$ to $\boldsymbol{\mu}_1$.
    """,
)


@varied
def distance(random: Random) -> Number:
    first, second = random.choice([4, 9, 16]), random.choice([0.25, 0.16, 0.64])
    mean, across, up = (1, 2), random.choice([3, 2, 5]), random.choice([1, 1.5, 2])
    whitened = across / sqrt(first), up / sqrt(second)
    return Number(
        id="generative-distance",
        title="A distance in standard deviations",
        prompt=rf"""
            A Gaussian has mean ${mean}$. Its two features are uncorrelated, with variances {first} and
            {second}. What is the Mahalanobis distance of the point $({mean[0] + across}, {mean[1] + up})$
            from the mean? Give two decimal places.
        """,
        answer=hypot(*whitened),
        tolerance=0.005,
        mistakes=[
            Mistake(
                hypot(across, up),
                "That is the ordinary distance. Measure each deviation in its own standard deviations first.",
                name="gave the ordinary distance",
            ),
            Mistake(
                hypot(*whitened) ** 2,
                "That is the squared distance, which appears in the density. Take its square root.",
                name="gave the squared distance",
            ),
            Mistake(
                hypot(across / first, up / second),
                r"You divided by the variances. Whitening undoes $A$, where $\Sigma = AA^\top$, so it "
                "divides by their square roots.",
                name="divided by the variances",
            ),
            Mistake(
                hypot(across * sqrt(first), up * sqrt(second)),
                "You multiplied by the standard deviations. A noisy feature should count for less.",
                name="stretched instead of whitening",
            ),
            Mistake(
                hypot((mean[0] + across) / sqrt(first), (mean[1] + up) / sqrt(second)),
                "That is the distance from the origin. Subtract the mean first.",
                name="did not subtract the mean",
            ),
        ],
        hints=[
            r"Here $A$ is diagonal, and holds the two standard deviations. What does $A^{-1}$ do?",
            "Divide each deviation from the mean by its standard deviation, and find the result's length.",
        ],
        solution=rf"""
            The deviation is $({across}, {up})$, and the standard deviations are {sqrt(first):g} and
            {sqrt(second):g}. Whitened, it is $({across}/{sqrt(first):g}, {up}/{sqrt(second):g})$, whose
            length is {hypot(*whitened):.2f}.
        """,
    )


@varied
def rare_class(random: Random) -> Number:
    healthy, gap = random.choice([10, 20, 30]), random.choice([6, 4, 2])
    variance, people = random.choice([4, 9]), random.choice([100, 200, 500])
    middle, w1 = healthy + gap // 2, gap / variance
    shift = log(people - 1) / w1
    return Number(
        id="generative-rare-class",
        title="A boundary for a rare class",
        prompt=rf"""
            A blood marker is distributed as $\mathcal{{N}}({healthy}, {variance})$ in healthy people (class
            0) and $\mathcal{{N}}({healthy + gap}, {variance})$ in ill people (class 1), where {variance} is
            the variance. One person in {people} is ill. Above what level is a person more likely to be ill
            than healthy? Give three decimal places.
        """,
        answer=middle + shift,
        tolerance=0.0005,
        mistakes=[
            Mistake(
                middle,
                "That is the midpoint of the means, which is the boundary only for equal priors.",
                name="ignored the prior",
            ),
            Mistake(
                middle - shift,
                "You moved the boundary towards the healthy mean. A rare illness needs more evidence.",
                name="moved the boundary the wrong way",
            ),
            Mistake(
                middle + shift * variance,
                f"You squared the {variance}, but it is already the variance.",
                name="squared the variance",
            ),
            Mistake(
                middle + shift / sqrt(variance),
                "You divided by the standard deviation. The slope divides by the variance.",
                name="used the standard deviation",
            ),
            Mistake(
                middle + log(people) / w1,
                "Nearly. You used the prior probability where the prior *odds* belong.",
                name="used the prior for its odds",
            ),
            Mistake(
                middle + log10(people - 1) / w1,
                "You took a logarithm to base 10. Log-odds use the natural logarithm.",
                name="took logarithms to base 10",
            ),
        ],
        hints=[
            "Find $w_1$ and $w_0$. The boundary is where $w_0 + w_1x = 0$.",
            rf"The log-odds are $w_1(x - {middle}) + \log(1/{people - 1})$.",
        ],
        solution=rf"""
            The slope is $w_1 = {gap}/{variance}$, and the log-odds are
            $w_1(x - {middle}) - \log {people - 1}$. They are zero at
            $x = {middle} + (\log {people - 1})/w_1 = {middle + shift:.3f}$.

            That is beyond the mean of the ill group, so the rule with the fewest errors misses more than
            half of the ill. If a miss is costly, the threshold should be lower.
        """,
    )


def _random_samples(seed: int) -> list[tuple[Array, Integers]]:
    """Shuffled classes of unequal sizes, with enough rows for an invertible pooled covariance."""
    random, samples = np.random.default_rng(seed), []
    sizes = [(1, 3, 1), (4, 1, 1), (3, 3, 2), (2, 6, 2), (7, 2, 3), (1, 9, 4), (12, 5, 1), (8, 14, 6)]
    for zeros, ones, D in [*sizes, (30, 10, 2), (25, 70, 3)]:
        y = random.permutation(np.repeat([0, 1], [zeros, ones]))
        samples.append(((random.uniform(-2, 2, (2, D))[y] + random.normal(size=(len(y), D))).round(2), y))
    return samples


def _sample_cases() -> list[tuple[Array, Integers]]:
    samples = [
        ([[0, 1], [2, 2], [1, 6], [5, 4], [9, 6]], [0, 0, 0, 1, 1]),
        ([[1], [10], [3], [14], [18]], [0, 1, 0, 1, 1]),
        ([[1, 0, 2], [4, 4, 4], [3, 1, -1], [0, 2, 5]], [1, 0, 1, 1]),
        ([[2], [5]], [1, 0]),
    ]
    return [*((np.array(X, dtype=float), np.array(y)) for X, y in samples), *_random_samples(1)]


pooled_covariance = Code(
    id="generative-pooled-covariance",
    title="The pooled covariance",
    prompt=r"""
        Compute $\hat\Sigma$, the maximum-likelihood estimate of the covariance that two Gaussian classes
        share. `X` holds the measurements, with no column of ones. The rows may be in any order, a class may
        have just one example, and $D$ may be 1: the result is then still a matrix.
    """,
    starter='''
        def pooled_covariance(X, y):
            """X is (N, D). y is (N,), with integers 0 and 1. Return (D, D)."""
            ...
    ''',
    answer=answers.pooled_covariance,
    cases=_sample_cases,
    integers=["X"],
    picture=pictures.pooled_ellipses,
    mistakes=[
        Mistake(
            answers.around_overall_mean,
            """You measured deviations from the overall mean, so the gap between the classes is counted as
            noise. Each example has its own class's mean.""",
            name="used the overall mean",
        ),
        Mistake(
            answers.unbiased,
            "Dividing by $N - 2$ gives the unbiased estimate, not the most likely one.",
            name="gave the unbiased estimate",
        ),
        Mistake(
            answers.classes_weighted_equally,
            "You gave the two classes equal weight. In the likelihood, each example counts equally.",
            name="weighted the classes equally",
        ),
        Mistake(
            answers.one_fewer,
            "You divided by $N - 1$, as `np.cov` does by default. Divide by $N$.",
            name="divided by one fewer",
        ),
        Mistake(
            answers.not_averaged,
            "That is the sum over the examples. The estimate is their average.",
            name="summed instead of averaging",
        ),
    ],
    hints=[
        "`X[y == k].mean(axis=0)` is the mean of class `k`. Subtract the right mean from each row.",
        r"""Call the results $\mathbf{d}_n$. If they are the rows of `deviations`, then
        `deviations.T @ deviations` is $\sum_n \mathbf{d}_n\mathbf{d}_n^\top$.""",
    ],
    solution="""
        Stack the two means, so that `means[y]` has the right one in every row. Subtracting it moves both
        clouds to the origin, where they can be treated as one sample.
    """,
)


def _fit_cases() -> list[tuple[object, ...]]:
    settings = cycle([(0.5, 3), (0.1, 25), (0.3, 1), (0.2, 0)])
    line, rare = np.linspace(-2, 2, 250)[:, None], (np.arange(250) == 150).astype(int)
    samples = [*_sample_cases()[:2], *_random_samples(2), (line, rare), (line, 1 - rare)]
    return [(X / 2, y, *setting) for (X, y), setting in zip(samples, settings, strict=False)]


fit_both = Code(
    id="generative-fit-both",
    title="Your two classifiers, on real flowers",
    prompt="""
        Fit `X` and `y` twice. Return two arrays of shape `(D + 1,)`, each with the intercept first.

        1. The **generative** weights: estimate the prior, the two means and the `pooled_covariance(X, y)`
           by maximum likelihood. Then `weights(prior, mean0, mean1, covariance)` returns `w0, w`.
        2. The **discriminative** weights: those that `ascend(w, X, y, step, steps)` reaches from zero.

        `X` has shape `(N, D)`, and needs no standardising. `y` holds zeros and ones, not always equally
        many. The pooled covariance is invertible.
    """,
    starter="""
        def fit_both(X, y, step, steps):
            ...
            return generative, discriminative
    """,
    answer=answers.fit_both,
    builds_on=[weights, pooled_covariance, gradient_ascent.loop],
    cases=_fit_cases,
    integers=["X"],
    picture=pictures.two_boundaries,
    mistakes=[
        Mistake(
            answers.equal_priors,
            "Your prior is always one half. Estimate it from `y`.",
            name="assumed equal priors",
        ),
        Mistake(
            answers.prior_of_class_0,
            "Your prior is the share of class 0. It should be that of class 1.",
            name="took the share of class 0",
        ),
        Mistake(
            answers.means_swapped,
            "The two means are swapped, so your generative slopes point away from class 1.",
            name="swapped the means",
        ),
        Mistake(
            answers.overall_covariance,
            "You used the covariance of all the rows together, which counts the gap between the classes as "
            "noise. Use the pooled covariance.",
            name="used the overall covariance",
        ),
        Mistake(
            answers.intercept_last,
            "Your generative intercept comes last. Put it first.",
            name="put the intercept last",
        ),
        Mistake(
            answers.fits_swapped,
            "Both fits are right, but the generative one should come first.",
            name="swapped the two fits",
        ),
        Mistake(
            answers.climbed_from_generative,
            "You climbed from the generative weights. That is often a good start, but here start from zero.",
            name="climbed from the generative weights",
        ),
    ],
    hints=[
        "The prior is `y.mean()`, and the mean of class `k` is `X[y == k].mean(axis=0)`.",
        "`np.append(w0, w)` joins the intercept to the slopes. The climb starts from $D + 1$ zeros.",
    ],
    solution="""
        The generative fit is three averages and a linear solve, with no step size and no loop. Both results
        are weights of the same formula, so `probability` and `accuracy` work on either.
    """,
)

naive_bayes = Choice(
    id="generative-naive-bayes",
    title="Find the flaw: is it naive Bayes?",
    prompt=r"""
        Here is an argument. Model petal length and width as Gaussian within each species, with the shared
        covariance $\begin{pmatrix} 0.26 & 0.06 \\ 0.06 & 0.06 \end{pmatrix}$, and apply Bayes' rule.
        The result is a naive Bayes classifier with a straight boundary. What is wrong?
    """,
    options=[
        Option(
            "With correlated features the boundary is curved.",
            "Correlation tilts the boundary. The quadratic terms cancel whenever the covariance is shared.",
            name="thought correlation bends the boundary",
        ),
        Option(
            "It is not naive Bayes, because the two variances differ.",
            "Naive Bayes gives each feature a variance of its own. What does it assume about pairs?",
            name="thought naive Bayes needs equal variances",
        ),
        Option(
            "Nothing. A classifier built from Bayes' rule is a naive Bayes classifier.",
            'Every generative classifier uses Bayes\' rule. "Naive" names a further assumption.',
            name="took any use of Bayes' rule for naive Bayes",
        ),
        Option(
            "It is not naive Bayes, because length and width covary.",
            "The entries off the diagonal are not zero, so this is linear discriminant analysis.",
            correct=True,
        ),
    ],
    hints=[
        "The argument makes two claims: a name and a shape. Check them separately.",
        "What would this matrix look like if the features were independent within a species?",
    ],
    solution="""
        The covariance is shared, so the boundary is indeed straight. But naive Bayes assumes that the
        features are independent within a class, and would have zeros off the diagonal. This model lets
        length and width vary together. It is linear discriminant analysis.
    """,
)

counts = Formula(
    id="generative-counts",
    title="Challenge: a sigmoid without Gaussians",
    prompt=r"""
        A mail filter counts the links in a message. In class $k$ the count $x$ has a Poisson distribution
        with mean $\mu_k$:

        $$P(x \mid y = k) = \frac{\mu_k^x\, e^{-\mu_k}}{x!}.$$

        Find the posterior log-odds of class 1, in terms of `x`, `mu_0`, `mu_1` and its prior `pi`.
    """,
    answer="x*log(mu_1/mu_0) + mu_0 - mu_1 + log(pi/(1-pi))",
    symbols={"x": {*range(10), 30, 1000}, "mu_0": (0, np.inf), "mu_1": (0, np.inf), **PRIOR},
    mistakes=[
        Mistake(
            "x*log(mu_1/mu_0) + mu_0 - mu_1",
            "That is the evidence from the count. The prior adds to it.",
            name="left out the prior",
        ),
        Mistake(
            "x*log(mu_1/mu_0) + log(pi/(1-pi))",
            r"The factors $e^{-\mu_k}$ differ between the classes, so they do not cancel.",
            name="cancelled the exponentials",
        ),
        Mistake(
            "x*log(mu_1/mu_0) + mu_1 - mu_0 + log(pi/(1-pi))",
            r"Check the signs at $x = 0$. A message with no links should count against a large $\mu_1$.",
            name="swapped the means in the constant",
        ),
        Mistake(
            "x*log(mu_1/mu_0) + mu_0 - mu_1 + log((1-pi)/pi)",
            r"Your prior term is upside down: it makes class 1 less likely as $\pi$ grows.",
            name="inverted the prior odds",
        ),
        Mistake(
            "x*log(mu_0/mu_1) + mu_1 - mu_0 + log(pi/(1-pi))",
            r"Your evidence is upside down. If $\mu_1 > \mu_0$, each extra link should favour class 1.",
            name="inverted the evidence",
        ),
        Mistake(
            "(mu_1/mu_0)^x*exp(mu_0 - mu_1)*pi/(1-pi)",
            "These are the odds. Take their logarithm.",
            name="gave the odds",
        ),
    ],
    hints=[
        r"Use Bayes' rule, with $P(x \mid y = k)$ in the place of the density $f_k$.",
        r"The logarithm of that probability is $x\log\mu_k - \mu_k - \log x!$. Which term cancels?",
    ],
    solution=r"""
        The factorials cancel in the ratio, just as the terms in $x^2$ did for Gaussians. By Bayes' rule the
        log-odds are

        $$x\log\frac{\mu_1}{\mu_0} + \mu_0 - \mu_1 + \log\frac{\pi}{1-\pi}.$$

        That is a straight line in $x$, although the counts are not Gaussian and the classes have different
        variances. The logistic model is exactly right here, without being told about Poisson.
    """,
)
