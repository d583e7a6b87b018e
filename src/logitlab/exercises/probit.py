"""Exercises of the lesson on the probit model."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab import datasets
from logitlab.arrays import Array
from logitlab.exercises import _probit_answers as answers
from logitlab.exercises import _probit_pictures as pictures
from logitlab.exercises._cases import random_cases
from logitlab.likelihood import with_ones
from logitlab.links import log_normal_cdf, normal_cdf, sigmoid

SCORE = {"a": (-np.inf, np.inf), "tau": (0, np.inf)}

event = Choice(
    id="probit-event",
    title="What must the noise do?",
    prompt=r"""
        A beetle dies ($y = 1$) if its activation $a$ plus a noise $\varepsilon$ is above zero. It gets a weak
        dose, with $a = -1.5$. For which values of the noise is $y = 1$?
    """,
    options=[
        Option(
            r"$\varepsilon > -1.5$",
            r"Try $\varepsilon = 0$, an average beetle. It meets your condition, but what is its score?",
            name="lost the sign of the threshold",
        ),
        Option(
            r"$\varepsilon > 1.5$",
            "The noise must be large enough to lift the score above zero.",
            correct=True,
        ),
        Option(
            r"$\varepsilon < -1.5$",
            """By symmetry that event has the right probability, but it is the wrong event: such beetles have
            scores below $-3$.""",
            name="chose the mirror image of the event",
        ),
        Option(
            "None, because the activation is negative.",
            "The threshold applies after the noise is added. A frail enough beetle dies of a weak dose.",
            name="applied the threshold before the noise",
        ),
    ],
    hints=[r"The label is 1 when $a + \varepsilon > 0$.", r"Put in $a = -1.5$ and solve for $\varepsilon$."],
    solution=r"""
        We need $-1.5 + \varepsilon > 0$, so $\varepsilon > 1.5$. The weaker the dose, the more unusual a
        beetle must be to die of it.
    """,
)

standardise = Formula(
    id="probit-standardise",
    title="A standard normal threshold",
    prompt=r"""
        The label is 1 when $a + \varepsilon > 0$, where $\varepsilon \sim \mathcal{N}(0, \tau^2)$. Rescale
        $\varepsilon$ to a standard normal variable $u$, keeping its sign. The event $y = 1$ is then $u > b$.
        Find $b$ in terms of `a` and `tau`.
    """,
    answer="-a/tau",
    symbols=SCORE,
    mistakes=[
        Mistake(
            "-a/tau^2",
            r"You divided by the variance. What is the variance of $\varepsilon/\tau^2$? It is not 1.",
            name="divided by the variance",
        ),
        Mistake(
            "a/tau",
            "Check the sign. A larger activation should make the threshold easier to pass.",
            name="dropped the minus sign",
        ),
        Mistake(
            "-a*tau",
            r"You multiplied by $\tau$. If $\varepsilon = \tau u$, what is $u$?",
            name="multiplied by the noise scale",
        ),
        Mistake(
            "-a",
            r"That is the threshold for $\varepsilon$. When you rescale one side, rescale the other.",
            name="did not rescale the threshold",
        ),
    ],
    hints=[
        r"Multiplying a variable by $k$ multiplies its variance by $k^2$. Which $k$ turns $\tau^2$ into 1?",
        r"Write $\varepsilon = \tau u$ in the inequality $\varepsilon > -a$.",
    ],
    solution=r"With $\varepsilon = \tau u$ the event is $\tau u > -a$. Divide by $\tau$: $b = -a/\tau$.",
)

probability = Formula(
    id="probit-probability",
    title="The probit probability",
    prompt=r"""
        The label is 1 when $a + \varepsilon > 0$, where $\varepsilon \sim \mathcal{N}(0, \tau^2)$. Write
        $P(y = 1 \mid \mathbf{x})$ in terms of `a` and `tau`. Type `Phi(...)`, with a capital, for the
        standard normal CDF $\Phi$.
    """,
    answer="Phi(a/tau)",
    symbols=SCORE,
    mistakes=[
        Mistake(
            "Phi(-a/tau)",
            r"That is $P(y = 0)$. $\Phi$ is the area to the left, and you need the right.",
            name="took the wrong tail",
        ),
        Mistake(
            "Phi(a/tau^2)",
            "You divided by the variance. Standardising uses the standard deviation.",
            name="divided by the variance",
        ),
        Mistake(
            "phi(a/tau)",
            "Lower-case `phi` is the height of the bell. A probability is an area under it.",
            name="used the density for the CDF",
        ),
        Mistake(
            "Phi(a*tau)",
            r"You multiplied by $\tau$. More noise should make the label less certain.",
            name="multiplied by the noise scale",
        ),
        Mistake(
            "Phi(a)",
            r"That holds only for $\tau = 1$. Standardise the noise first.",
            name="ignored the noise scale",
        ),
    ],
    hints=[
        r"With $u = \varepsilon/\tau$, the event is $u > b$ for $b = -a/\tau$. And $P(u > b) = 1 - \Phi(b)$.",
        r"Reflect the bell curve about zero: the area right of $b$ is the area left of $-b$.",
    ],
    solution=r"""
        $P(u > -a/\tau) = 1 - \Phi(-a/\tau)$. The standard normal density is symmetric about zero, so this
        equals $\Phi(a/\tau)$.
    """,
)

flawed_scale = Choice(
    id="probit-flawed-scale",
    title="Find the flaw: a test that passed",
    prompt=r"""
        Here is an argument that noise $\varepsilon \sim \mathcal{N}(0, \tau^2)$ gives
        $P(a + \varepsilon > 0) = \Phi(a/\tau^2)$. The formula tends to a step as $\tau \to 0$ and to one half
        as $\tau \to \infty$, and it matches a simulation with $\tau = 1$. Which simulation would expose the
        mistake?
    """,
    options=[
        Option(
            r"$\tau = 1$ and $a = 3$, with many more draws",
            r"At $\tau = 1$ the two formulas are identical, so no number of draws can tell them apart.",
            name="tested at a noise scale of 1",
        ),
        Option(
            r"$\tau = 3$ and $a = 0$",
            r"At $a = 0$ both formulas give $\Phi(0)$, whatever $\tau$ is.",
            name="tested at an activation of 0",
        ),
        Option(
            r"$\tau = 0.1$ and $a = 3$",
            r"The formulas give $\Phi(30)$ and $\Phi(300)$. Could a simulation see the difference?",
            name="tested where the curve is flat",
        ),
        Option(
            r"$\tau = 3$ and $a = 3$",
            rf"About {normal_cdf(1):.0%} of the labels will be 1, not the claimed {normal_cdf(1 / 3):.0%}.",
            correct=True,
        ),
    ],
    hints=[
        r"Work out $a/\tau$ and $a/\tau^2$ for each choice.",
        r"The two arguments must differ, and in a range where $\Phi$ is not flat.",
    ],
    solution=r"""
        Only $\tau = a = 3$ gives visibly different predictions, $\Phi(1)$ and $\Phi(1/3)$. A test at 0, at 1
        or in a limit often cannot tell a quantity from its square.

        Units expose the mistake too. The noise is added to $a$, so $a$ and $\tau$ have the same units. The
        argument of $\Phi$ must be a pure number, as $a/\tau$ is and $a/\tau^2$ is not.
    """,
)


@varied
def recovered_slope(random: Random) -> Number:
    slope, tau = random.choice([6, 3, 9, 12]), random.choice([4, 2, 5, 10])
    return Number(
        id="probit-recovered-slope",
        title="What does the fit recover?",
        prompt=rf"""
            You simulate a huge data set with $y = 1$ whenever $-2 + {slope}x + \varepsilon > 0$, where the
            noise is Gaussian with mean 0 and variance {tau**2}. You then fit the usual probit model,
            $\Phi(w_0 + w_1x)$. What slope do you expect? Give two decimal places.
        """,
        answer=slope / tau,
        tolerance=0.005,
        mistakes=[
            Mistake(
                slope,
                r"The fit sees only the labels, and describes them with $\tau = 1$.",
                name="ignored the noise scale",
            ),
            Mistake(
                slope / tau**2,
                r"You divided by the variance, $\tau^2$. Find $\tau$ first.",
                name="divided by the variance",
            ),
            Mistake(
                slope * tau,
                "More noise makes the curve flatter, not steeper.",
                name="multiplied by the noise scale",
            ),
        ],
        hints=[
            r"Write down the true $P(y = 1 \mid x)$.",
            r"Which $w_0$ and $w_1$ make $\Phi(w_0 + w_1x)$ the same function?",
        ],
        solution=rf"""
            Here $\tau = {tau}$, so the true probability is
            $\Phi\big((-2 + {slope}x)/{tau}\big) = \Phi({-2 / tau:g} + {slope / tau:g}x)$. The fit
            recovers the slope {slope / tau:g}. A small probit weight may mean a weak effect or much noise.
        """,
    )


@varied
def moved_boundary(random: Random) -> Number:
    threshold, quantile = random.choice([(0.9, 1.28), (0.8, 0.84), (0.975, 1.96)])
    tau, intercept = random.choice([3, 5, 4]), random.choice([4, 6, 10])
    boundary = (intercept + tau * quantile) / 2
    return Number(
        id="probit-moved-boundary",
        title="Where is the boundary?",
        prompt=rf"""
            The label is 1 when $-{intercept} + 2x + \varepsilon > 0$, where the noise is Gaussian with mean 0
            and standard deviation $\tau = {tau}$. You predict 1 only if its probability is above {threshold}.
            Above which $x$ do you predict 1? Take $\Phi({quantile}) = {threshold}$, and give two decimal
            places.
        """,
        answer=boundary,
        tolerance=0.005,
        mistakes=[
            Mistake(
                intercept / 2,
                "That is where the probability is one half. You need it to be higher.",
                name="used the threshold one half",
            ),
            Mistake(
                (intercept + quantile) / 2,
                r"That is right for $\tau = 1$. This noise is wider.",
                name="ignored the noise scale",
            ),
            Mistake(
                (intercept + quantile / tau) / 2,
                r"It is $a/\tau$ that must reach the given value, so multiply by $\tau$.",
                name="divided by the noise scale",
            ),
            Mistake(
                (intercept - tau * quantile) / 2,
                "There the probability is below one half. Check a sign.",
                name="took the wrong tail",
            ),
            Mistake(
                tau * quantile,
                "That is the activation on the boundary. Now solve for $x$.",
                name="stopped at the activation",
            ),
        ],
        hints=[
            rf"The probability is $\Phi(a/\tau)$, with $a = -{intercept} + 2x$.",
            rf"Solve $a/\tau = {quantile}$ for $a$, and then for $x$.",
        ],
        solution=rf"""
            We need $a/{tau} > {quantile}$, so $-{intercept} + 2x > {tau * quantile:.2f}$ and
            $x > {boundary:.2f}$. With a cut-off of one half, the boundary would be at
            $x = {intercept / 2:g}$ for every $\tau$.
        """,
    )


pull = Formula(
    id="probit-pull",
    title="The pull of an example",
    prompt=r"""
        Find $m(z) = \dfrac{d}{dz}\log\Phi(z)$. Type `Phi(z)` for the CDF and `phi(z)` for the density.
    """,
    answer="phi(z)/Phi(z)",
    symbols={"z": (-np.inf, np.inf)},
    mistakes=[
        Mistake(
            "1 - Phi(z)",
            r"That would need $\Phi' = \Phi(1 - \Phi)$, which is true of the sigmoid only.",
            name="used the sigmoid's identity",
        ),
        Mistake(
            "phi(z)",
            r"That is the derivative of $\Phi$. There is a logarithm outside it.",
            name="forgot the logarithm",
        ),
        Mistake(
            "1/Phi(z)",
            "You differentiated the logarithm. The chain rule needs the inner derivative too.",
            name="forgot the inner derivative",
        ),
        Mistake(
            "Phi(z)/phi(z)",
            r"This is upside down. The derivative of $\log f$ is $f'/f$.",
            name="inverted the ratio",
        ),
    ],
    hints=[
        r"The derivative of $\log f$ is $f'/f$.",
        r"$\Phi$ is an integral up to $z$, so its derivative is the integrand at $z$.",
    ],
    solution=r"""
        By the fundamental theorem of calculus $\Phi' = \varphi$, so $m(z) = \varphi(z)/\Phi(z)$. For the
        sigmoid this ratio simplified to $1 - \sigma(z)$, but here nothing cancels.
    """,
)

curvature = Formula(
    id="probit-curvature",
    title="The second derivative of log Φ",
    prompt=r"""
        Let $m(z) = \varphi(z)/\Phi(z)$, the standard normal density over its CDF. Find $m'(z)$. It can be
        written with just `z` and `m`, where `m` stands for the value $m(z)$. Give it in that form, with no
        `phi` or `Phi`.
    """,
    answer="-m*(z + m)",
    symbols={"z": (-np.inf, np.inf), "m": (0, np.inf)},
    notation={"m(z)": "m"},
    mistakes=[
        Mistake(
            "m*(z - m)",
            r"Check the sign of $\varphi'$. The bell falls where $z$ is positive.",
            name="lost the sign of the density's slope",
        ),
        Mistake(
            "-z*m",
            r"You differentiated the numerator only. $\Phi$ depends on $z$ as well.",
            name="differentiated only the numerator",
        ),
        Mistake(
            "-m^2",
            r"You differentiated the denominator only. $\varphi$ depends on $z$ as well.",
            name="differentiated only the denominator",
        ),
        Mistake(
            "m*(m - z)", "The quotient rule subtracts its second term.", name="added in the quotient rule"
        ),
    ],
    hints=[
        r"First differentiate $e^{-z^2/2}$, and write $\varphi'$ in terms of $\varphi$.",
        r"The quotient rule gives $\varphi'/\Phi - \varphi^2/\Phi^2$. Look for $\varphi/\Phi$ in each term.",
    ],
    solution=r"""
        Since $\varphi' = -z\varphi$,
        the quotient rule gives $m' = -z\varphi/\Phi - \varphi^2/\Phi^2$. That is $-zm - m^2 = -m(z + m)$.
    """,
)


def _gradient_cases() -> list[tuple[Array, Array, Array]]:
    """Ordinary data, then margins far out on each side, for each label."""
    far = np.array([[-2.0], [2.0], [4.0]])
    return [
        (np.array([0.5, -1.0]), np.array([[-1.0], [0.5], [2.0]]), np.array([1, 0, 1])),
        (np.zeros(2), np.array([[1.0], [3.0]]), np.array([0, 0])),
        *random_cases(9),
        *((np.array([0.0, slope]), far, np.array([1, 1, 0])) for slope in (5.0, -5.0, 25.0, -25.0)),
        *(
            (np.array([a, 0.0]), np.ones((1, 1)), np.array([label]))
            for a in (-100.0, 100.0, 5.5)
            for label in (0, 1)
        ),
        # Every margin, so that no gap is left between two formulas.
        (np.array([0.0, 1.0]), np.arange(-100.0, 101)[:, None], np.ones(201, dtype=int)),
    ]


gradient = Code(
    id="probit-write-gradient",
    title="A gradient that survives the tails",
    prompt=r"""
        Write the gradient of the **summed** probit log-likelihood, $\sum_n s_n\,m(z_n)\,\mathbf{x}_n$, where
        $s_n = 2y_n - 1$, $z_n = s_n\mathbf{w}^\top\mathbf{x}_n$ and $m = \varphi/\Phi$. It must stay accurate
        for margins $z_n$ as large as $\pm 100$. `X` has shape `(N, D)` and **no column of ones**, and `w` has
        the intercept first. `w` holds floats.
    """,
    starter='''
        def probit_gradient(w, X, y):
            """Return shape (D + 1,)."""
            ...
    ''',
    answer=answers.probit_gradient,
    given={"with_ones": with_ones, "normal_cdf": normal_cdf, "log_normal_cdf": log_normal_cdf},
    cases=_gradient_cases,
    integers=["X"],
    picture=pictures.pulls,
    mistakes=[
        Mistake(
            answers.residual_times_input,
            r"Residual times input is the gradient for the sigmoid only. Use the pull, $\varphi/\Phi$.",
            name="used the logistic form of the gradient",
        ),
        Mistake(
            answers.divides_tiny_numbers,
            """Right on paper, but far to the left the density and the CDF both round to 0, and 0/0 is NaN.
            Their ratio is a modest number. Reach it without computing either of them.""",
            name="divided two numbers that round to zero",
        ),
        Mistake(
            answers.outer_sign_missing,
            "Every example is pulling the activation up. The chain rule brings out a factor $s_n$.",
            name="left out the sign of the label",
        ),
        Mistake(
            answers.inner_sign_missing,
            "You took the pull at the activation. It depends on the margin, which differs for a label of 0.",
            name="used the activation for the margin",
        ),
        Mistake(
            answers.mean_gradient,
            "That is the gradient of the mean log-likelihood. Do not divide by $N$.",
            name="averaged instead of summing",
        ),
        Mistake(
            answers.density_not_normalised,
            r"Too large by $\sqrt{2\pi}$: the density's constant is missing.",
            name="left out the density's constant",
        ),
    ],
    hints=[
        "A ratio of two tiny numbers is the exponential of the difference of their logarithms.",
        r"$\log\varphi(z) = -z^2/2 - \tfrac12\log(2\pi)$, which never underflows.",
    ],
    solution=r"""
        Compute the pull as $\exp\big(\log\varphi(z) - \log\Phi(z)\big)$. At $z = -50$ both logarithms are
        near $-1250$ and their difference is about 3.9, so the pull comes out just above 50.
    """,
)


def _fit_cases() -> list[tuple[Array, Array, float, int]]:
    """A small case, the beetles, and columns of unequal centres and spreads. Every step size is safe."""
    X, y = datasets.beetles()
    cases = [(np.array([[1.0], [2.0], [4.0], [5.0]]), np.array([0, 1, 0, 1]), 1.0, 3), (X, y, 1.5, 8)]
    for steps, (w, X, y) in enumerate(random_cases(5)[2:] + random_cases(6)[6:8]):
        cases.append((X * (1 + abs(w[1:])) + 3 * w[1:], y, 1.5 / X.shape[1], steps))
    return cases


fit = Code(
    id="probit-fit",
    title="Fit the beetles",
    prompt=r"""
        Fit a probit model with your own gradient. Standardise each column of `X` by its mean and its `np.std`
        (no column is constant). From zero weights, make `steps` updates (0 or more) of gradient ascent on the
        **mean** log-likelihood; `probit_gradient(w, X, y)` is that of the sum. Return the weights, intercept
        first, **in the original units**: they must give the same activations on `X` itself.
    """,
    starter='''
        def fit_probit(X, y, step, steps):
            """X is (N, D), with no column of ones. Return (D + 1,)."""
            ...
    ''',
    answer=answers.fit_probit,
    given={"with_ones": with_ones},
    builds_on=[gradient],
    cases=_fit_cases,
    integers=["X"],
    any_size=["X"],
    picture=pictures.beetle_curve,
    mistakes=[
        Mistake(
            answers.fit_left_standardised,
            "The climb is right, but these weights suit the standardised columns. Convert them back.",
            name="returned the standardised weights",
        ),
        Mistake(
            answers.fit_intercept_unshifted,
            "The slopes are right. But you subtracted the means, and the intercept must allow for that.",
            name="did not convert the intercept",
        ),
        Mistake(
            answers.fit_shifted_by_scaled_slopes,
            "The slopes are right. To correct the intercept, multiply the means by the *converted* slopes.",
            name="converted the intercept with the wrong slopes",
        ),
        Mistake(
            answers.fit_unstandardised,
            "You climbed on the raw columns. On the beetles that would take many thousands of steps.",
            name="did not standardise",
        ),
        Mistake(
            answers.fit_climbing_the_sum,
            "You climbed the sum, so each step is $N$ times too long. Divide the gradient by $N$.",
            name="summed instead of averaging",
        ),
        Mistake(
            answers.fit_pooling_the_columns,
            "You used one mean and one spread for the whole table. Each column needs its own: use `axis=0`.",
            name="standardised all the columns together",
        ),
    ],
    hints=[
        "Each update is `w = w + step * probit_gradient(w, scaled, y) / len(y)`.",
        """With one column, the activation is `w[0] + w[1] * (x - mean) / spread`. Multiply out, and collect
        the terms with and without `x`.""",
    ],
    solution="""
        Standardising changes only the units, so we can undo it afterwards. Each slope is divided by its
        column's spread, and the intercept loses each new slope times its column's mean.
    """,
)


def _gap_cases() -> list[tuple[float, Array]]:
    random = np.random.default_rng(9)
    return [
        (1.0, np.array([0.0, 1.0, 2.0])),
        (1.702, np.linspace(-6, 6, 25)),
        (1.6, np.array([-3.0, -2.0, 1.0])),
        (2.5, np.array([-1.0])),
        *(
            (round(random.uniform(0.1, 4), 2), random.uniform(low, high, size).round(2))
            for low, high in [(-8, 0), (0, 8), (-8, 8)]
            for size in (1, 4, 50)
        ),
    ]


largest_gap = Code(
    id="probit-largest-gap",
    title="Measure the mismatch",
    prompt=r"""
        Return the largest vertical distance between $\sigma(cz)$ and $\Phi(z)$ over the points in `z`, which
        may have either sign and are of ordinary size. The stretch `c` is positive. Once it works, add a loop
        below your function that prints the gap on `np.linspace(0, 6, 601)` for
        $c = 1.68, 1.69, \dots, 1.72$, and press Run.
    """,
    starter='''
        def largest_gap(c, z):
            """c is a number and z is (M,). Return a number."""
            ...
    ''',
    answer=answers.largest_gap,
    given={"sigmoid": sigmoid, "normal_cdf": normal_cdf},
    cases=_gap_cases,
    integers=["z"],
    mistakes=[
        Mistake(
            answers.signed_gap,
            "You miss the places where the sigmoid is the lower curve. A distance has no sign.",
            name="left out the absolute value",
        ),
        Mistake(
            answers.stretches_the_cdf,
            r"You stretched $\Phi$, which is already the steeper curve.",
            name="stretched the wrong curve",
        ),
        Mistake(
            answers.divides_by_stretch,
            "You divided by $c$. The sigmoid's argument is $c$ times $z$.",
            name="divided by the stretch",
        ),
    ],
    hints=[
        "Both functions work on whole arrays, so one subtraction gives every gap.",
        "Take absolute values before you take the maximum.",
    ],
    solution=r"""
        Of the five values, $c = 1.70$ has the smallest gap. A finer search gives $c = 1.702$, with a gap of
        0.0095. It is enough to search $z \ge 0$, because both curves have the same symmetry about zero.
    """,
)

flawed_comparison = Choice(
    id="probit-flawed-comparison",
    title="Find the flaw: a stronger poison?",
    prompt=r"""
        Here is an argument about two fits to the same beetles. The logit slope is 34.3 and the probit
        slope is only 19.7. The logit model therefore finds that mortality rises about 74% faster with
        dose. What is wrong?
    """,
    options=[
        Option(
            "The two slopes are in different units.",
            """Each is measured against its own noise, and logistic noise is wider. Two fits that agree
            should show a ratio near 1.7, and these show 1.74.""",
            correct=True,
        ),
        Option(
            "Probit fits slightly better, so 19.7 is the true slope and 34.3 is an overestimate.",
            "Even on unlimited data, the slopes would differ about this much. Are the noises equally wide?",
            name="took one slope for the true one",
        ),
        Option(
            "The slopes should be turned into odds ratios before they are compared.",
            "Only a logit weight is a log odds ratio. A probit weight has no such meaning.",
            name="read a probit weight as a log odds ratio",
        ),
        Option(
            "Nothing. The logit curve is 74% steeper.",
            r"The steepness of the curve is $w_1$ times the slope of $\sigma$ or $\Phi$. Are those equal?",
            name="compared the raw weights",
        ),
    ],
    hints=[
        "Divide one slope by the other. Then do the same with the intercepts.",
        r"At the midpoint the curves have slopes $w_1\sigma'(0)$ and $w_1\varphi(0)$. Work them out.",
    ],
    solution=r"""
        Since $\sigma(1.7z) \approx \Phi(z)$, a logit fit needs weights about 1.7 times as large to draw the
        same curve. At their midpoints the two fitted curves have slopes $34.3/4 = 8.6$ and
        $19.7/\sqrt{2\pi} = 7.9$, which differ by 9% and not 74%. Compare probabilities, or quantities
        such as $-w_0/w_1$ from which the scale cancels.
    """,
)

average = Formula(
    id="probit-average",
    title="Challenge: an integral without integrating",
    prompt=r"""
        The activation is uncertain: $a \sim \mathcal{N}(\mu, v)$, where $v$ is the variance. Find the average
        prediction $\mathbb{E}[\Phi(a)]$ in terms of `mu`, `v` and `Phi`.
    """,
    answer="Phi(mu/sqrt(1 + v))",
    symbols={"mu": (-np.inf, np.inf), "v": (0, np.inf)},
    mistakes=[
        Mistake(
            "Phi(mu)",
            r"$\Phi$ is not linear, so the average of $\Phi$ is not $\Phi$ of the average.",
            name="ignored the uncertainty",
        ),
        Mistake(
            "Phi(mu/sqrt(v))",
            r"That is $P(a > 0)$. The model's own noise is still there as well.",
            name="left out the model's own noise",
        ),
        Mistake(
            "Phi(mu/(1 + v))",
            "The variance is right. Standardising divides by the standard deviation.",
            name="divided by the variance",
        ),
        Mistake(
            "Phi(mu/(1 + sqrt(v)))",
            "You added standard deviations. It is variances that add.",
            name="added standard deviations",
        ),
        Mistake(
            "Phi(mu/sqrt(1 + v^2))",
            "Here $v$ is the variance, so it is already a square.",
            name="squared the variance",
        ),
    ],
    hints=[
        r"""$\Phi(a) = P(a + \varepsilon > 0 \mid a)$, with $\varepsilon$ standard normal and independent of
        $a$. Averaging over $a$ removes the condition.""",
        r"What is the distribution of $a + \varepsilon$? Then standardise it.",
    ],
    solution=r"""
        The average is $P(a + \varepsilon > 0)$, and $a + \varepsilon \sim \mathcal{N}(\mu, 1 + v)$. That is
        an activation $\mu$ with noise of standard deviation $\sqrt{1 + v}$, so the probability is
        $\Phi\big(\mu/\sqrt{1 + v}\big)$.
    """,
)
