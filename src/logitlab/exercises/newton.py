"""Exercises on Newton's method, then those on the error bars that come from its Hessian."""

from math import ceil, exp, log
from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab import gradient, sigmoid, with_ones
from logitlab.arrays import Array
from logitlab.exercises import _newton_answers as answers
from logitlab.exercises import _newton_pictures as pictures
from logitlab.exercises import concavity, likelihood
from logitlab.exercises._cases import random_cases


@varied
def first_step(random: Random) -> Number:
    flights, damaged = random.choice([23, 20, 30, 36, 45]), random.choice([7, 4, 5, 6, 8])
    slope, bend = damaged - flights / 2, flights / 4
    peak = log(damaged / (flights - damaged))
    return Number(
        id="newton-first-step",
        title="One Newton step by hand",
        prompt=f"""
            Of {flights} flights, {damaged} showed distress (class 1). A logistic model of them has only an
            intercept $w_0$. Start at $w_0 = 0$ and make one Newton update. Where do you land? Give three
            decimal places.
        """,
        answer=slope / bend,
        tolerance=0.0005,
        mistakes=[
            Mistake(
                -slope / bend,
                "The sign is flipped. Fewer than half of the flights had distress, so which way should $w_0$ "
                "go? Remember that $H$ is negative.",
                name="flipped the sign",
            ),
            Mistake(
                slope,
                "That is the gradient. Newton's method divides it by the curvature.",
                name="gave the gradient",
            ),
            Mistake(
                slope / flights / bend,
                "You divided the *mean* gradient by the *summed* curvature. Use two sums, or two means.",
                name="mixed a mean with a sum",
            ),
            Mistake(
                slope / (flights / 2),
                "Your step is half as long as it should be. A flight's curvature is $p_n(1 - p_n)$, not "
                "$p_n$.",
                name="took p for the curvature",
            ),
            Mistake(
                4 * slope,
                f"You used one flight's curvature. All {flights} contribute to $H$.",
                name="used one example's curvature",
            ),
            Mistake(
                peak,
                "That is the maximum itself. One step goes towards it, but the hill is not exactly a "
                "parabola.",
                name="gave the maximum",
            ),
        ],
        hints=[
            r"Every input is the single number 1, and at $w_0 = 0$ every $p_n$ is $\tfrac12$.",
            r"The gradient is $\sum_n (y_n - p_n)$, and $-H = \sum_n p_n(1 - p_n)$.",
        ],
        solution=rf"""
            The gradient is ${damaged} - {flights}/2 = {slope:g}$, and $-H = {flights}/4 = {bend:g}$. So

            $$w_0 = 0 + \frac{{{slope:g}}}{{{bend:g}}} = {slope / bend:.3f}.$$

            The maximum is at $\log({damaged}/{flights - damaged}) = {peak:.3f}$. One step has covered
            {slope / bend / peak:.0%} of the way.
        """,
    )


def _hills(seed: int) -> list[tuple[Array, Array, Array]]:
    """Weights and data with exactly one maximum: D + 1 more examples each occur with both labels."""
    random = np.random.default_rng(seed)
    hills = [(np.array([-1.0, 0.5]), np.array([[0.0], [1.0], [2.0], [4.0]]), np.array([0, 1, 0, 1]))]
    for w, X, y in random_cases(seed):
        both = (2 * np.eye(len(w))[:, 1:] + random.uniform(-0.8, 0, (len(w), len(w) - 1))).round(2)
        hills.append((w, np.vstack([X, both, both]), np.concatenate([y, np.repeat([0, 1], len(w))])))
    return hills


def _in_other_units(hill: tuple[Array, Array, Array], factor: float) -> tuple[Array, Array, Array]:
    """The same activations, from features that are so many times as large."""
    w, X, y = hill
    return np.append(w[0], w[1:] / factor), (X * factor).round(8), y


_BALANCED = np.array([[1.0], [1.0], [-2.0], [-2.0]]), np.array([0, 1, 0, 1])


def _starts() -> list[tuple[Array, Array, Array]]:
    """Ordinary starts, then one with a tiny Hessian and one with a tiny gradient."""
    hills = _hills(5)
    return [*hills, _in_other_units(hills[8], 0.001), (np.array([1e-7, 0.0]), *_BALANCED)]


update = Code(
    id="newton-own-update",
    title="Write Newton's update",
    prompt="""
        Return the weights after one Newton update from `w`, using your `gradient(w, X, y)` and
        `hessian(w, X, y)`. `X` has shape `(N, D)` and no column of ones, and you may assume that the Hessian
        is invertible. `np.linalg.solve(A, b)` returns the vector `v` for which `A @ v` equals `b`.
        `w` holds floats.
    """,
    starter="""
        def newton_update(w, X, y):
            ...
    """,
    answer=answers.newton_update,
    given={"sigmoid": sigmoid, "with_ones": with_ones},
    builds_on=[likelihood.gradient, concavity.hessian],
    cases=_starts,
    integers=["X"],
    picture=pictures.updates_beside(answers.newton_update),
    mistakes=[
        Mistake(
            answers.update_downhill,
            r"The sign is flipped, so your move goes downhill. The move is $-H^{-1}\mathbf{g}$, and "
            "`hessian` returns $H$ itself, which is negative definite.",
            name="flipped the sign",
        ),
        Mistake(
            answers.update_without_r,
            r"You used $X^\top X$, the curvature of least squares. Here each row counts for $p_n(1 - p_n)$.",
            name="used the curvature of least squares",
        ),
        Mistake(
            answers.update_mean_over_sum,
            "Your move is $N$ times too short: the gradient is a mean, but the Hessian is a sum.",
            name="mixed a mean with a sum",
        ),
        Mistake(
            answers.update_by_diagonal,
            "You divided each entry of the gradient by its own curvature. The entries off the diagonal say "
            "how one weight can make up for another, so solve with the whole matrix.",
            name="used only the diagonal",
        ),
        Mistake(
            answers.update_by_reciprocals,
            "`1 / H` and `H ** -1` invert each entry, which is not the inverse of the matrix.",
            name="inverted entry by entry",
        ),
        Mistake(
            answers.update_uninverted,
            "You multiplied by the Hessian. A sharper bend should give a *shorter* move.",
            name="multiplied by the Hessian",
        ),
        Mistake(
            answers.move_only,
            "That is the move. Return the weights that it leads to.",
            name="returned the move",
        ),
    ],
    hints=[
        r"The move $\mathbf{v} = -H^{-1}\mathbf{g}$ is the solution of $-H\mathbf{v} = \mathbf{g}$.",
        "Give `np.linalg.solve` minus the Hessian, and the gradient. Add the result to `w`.",
    ],
    solution=r"""
        Solve $-H\mathbf{v} = \mathbf{g}$ and add $\mathbf{v}$ to the weights. Solving is cheaper and more
        accurate than forming the inverse.
    """,
)

overshoot = Formula(
    id="newton-overshoot",
    title="How far does it jump?",
    prompt=r"""
        A logistic model has only an intercept $w$, and exactly half of the $N$ examples are in class 1, so
        the peak is at 0. Where does one Newton update from $w$ land? Give a formula in $w$. You may use
        `sigma(w)`.
    """,
    answer="w - sinh(w)",
    symbols={"w": (-15, 15), "N": {2, 4, 10, 100}},
    mistakes=[
        Mistake("-sinh(w)", "That is the move. Add it to the starting point.", name="gave the move"),
        Mistake(
            "w + sinh(w)",
            "The sign is flipped: from a positive $w$, the move must be to the left.",
            name="flipped the sign",
        ),
        Mistake(
            "w + N*(1/2 - sigma(w))",
            "That is a step along the gradient. Divide the gradient by the curvature.",
            name="left out the curvature",
        ),
        Mistake(
            "w + 4*(1/2 - sigma(w))",
            "You used the curvature at the peak. Newton's method uses the curvature where it stands.",
            name="used the curvature at the peak",
        ),
        Mistake(
            "w - sinh(w)/N",
            "The gradient and the curvature are both sums over the examples, so $N$ should cancel.",
            name="mixed a mean with a sum",
        ),
    ],
    hints=[
        r"Every example has the same probability $p = \sigma(w)$, and the labels add up to $N/2$.",
        r"The gradient is $N(\tfrac12 - p)$, and $-H = Np(1 - p)$.",
    ],
    solution=r"""
        Divide the gradient $N(\tfrac12 - \sigma(w))$ by $-H = N\sigma(w)(1 - \sigma(w))$. The update lands at

        $$w + \frac{\frac12 - \sigma(w)}{\sigma(w)(1 - \sigma(w))}.$$

        Substituting $\sigma(w) = 1/(1 + e^{-w})$ simplifies this to $w - \sinh w$, where
        $\sinh w = (e^w - e^{-w})/2$.
    """,
)


def _climbs() -> list[tuple[Array, Array, Array, int]]:
    """Starts near and far, and at last one that is the peak already, where no move can gain."""
    (_, X, y), *hills = _hills(6)
    nearly_separated = np.array([[-1.0], [-1e-6], [1e-6], [1.0]]), np.array([0, 1, 0, 1])
    nearly_flat = np.repeat([[-5e-7], [5e-7], [1.0]], 2, axis=0), np.arange(6) % 2
    return [
        (np.array([2.0, 1.0]), X, y, 1),
        # These stop short of the peak, where rounding would decide which of two heights is lower.
        *((w, X, y, steps) for steps in (1, 4) for w, X, y in hills),
        (*hills[3], 0),
        (np.array([6.0, 1.0]), X, y, 6),  # The first move needs seven halvings.
        (np.array([2.18, 0.0]), *_BALANCED, 1),  # The full move loses only a little.
        # Near 2.177319 the full move lands at the same height. These gain and lose less than a millionth.
        *((np.array([start, 0.0]), *_BALANCED, 1) for start in (2.1773189, 2.1773191)),
        (np.array([0.0, -60.0]), *nearly_flat, 1),  # The first move needs 35 halvings.
        (np.zeros(2), *nearly_separated, 12),  # Each step gains only a little on a distant peak.
        (np.zeros(2), *_BALANCED, 2),
    ]


guarded = Code(
    id="newton-guarded",
    title="Newton's method with step halving",
    prompt="""
        Return the weights after `steps` Newton steps from `w`, where `steps` is 0 or more. At each step,
        begin with the full move to `newton_update(w, X, y)`. While the move would *lower*
        `log_likelihood(w, X, y)`, halve it. Then make it. The data have exactly one maximum, and `w` may be
        far from it or exactly on it. `w` holds floats.
    """,
    starter="""
        def newton(w, X, y, steps):
            ...
    """,
    answer=answers.newton,
    builds_on=[likelihood.log_likelihood, likelihood.gradient, concavity.hessian, update],
    cases=_climbs,
    integers=["X"],
    picture=pictures.climb_beside(answers.newton),
    mistakes=[
        Mistake(
            answers.newton_unguarded,
            "You always make the full move, even when it loses height. Compare the log-likelihood before and "
            "after, and only then move.",
            name="never halved",
        ),
        Mistake(
            answers.newton_halving_once,
            "You halve only once, and half of a very long move can still lose height. Test again after each "
            "halving: `while`, not `if`.",
            name="halved only once",
        ),
        Mistake(
            answers.newton_staying_short,
            "Once you have halved, all your later moves stay short, and the fast finish is lost. Begin each "
            "step with the full move.",
            name="never went back to the full move",
        ),
        Mistake(
            answers.newton_against_the_start,
            "You compare every move with the height at the start. Compare it with the height where you are "
            "now.",
            name="compared with the starting height",
        ),
        Mistake(
            answers.newton_adding_the_weights,
            "`newton_update` returns the new weights, and you used them as the move. Subtract `w` first.",
            name="took the new weights for the move",
        ),
    ],
    hints=[
        "The full move is `newton_update(w, X, y) - w`. Put a `while` loop inside a `for` loop.",
        "Halve while the new height is *less than* the old. On the peak no move can gain, so a loop that "
        "waits for a gain never ends.",
    ],
    solution="""
        The inner loop ends, because a short enough Newton move goes uphill, and on the peak the move is zero.
        Each step begins again with the full move, so near the peak nothing is halved and the convergence is
        still quadratic.
    """,
)


@varied
def slow_direction(random: Random) -> Number:
    sharp, gentle = random.choice([2, 4, 5, 8]), random.choice([0.05, 0.1, 0.02, 0.25])
    kappa, factor = sharp / gentle, 1 - gentle / sharp
    needed = log(0.01) / log(factor)
    return Number(
        id="newton-slow-direction",
        title="The price of a ridge",
        prompt=rf"""
            A hill is exactly quadratic. Its curvatures, the eigenvalues of $-H$, are {sharp} across a ridge
            and {gentle} along it. Gradient ascent starts on the crest of the ridge, with step size
            $\eta = 1/{sharp}$. How many steps does it need to cut its distance from the peak to 1% or less?
            Give a whole number.
        """,
        answer=ceil(needed),
        tolerance=0,
        mistakes=[
            Mistake(
                ceil(needed) - 1,
                "After that many steps, slightly more than 1% remains. Round up.",
                name="rounded down",
            ),
            Mistake(
                kappa,
                "That is the condition number. So many steps leave about $1/e$ of the distance.",
                name="gave the condition number",
            ),
            Mistake(
                ceil(log(0.01) / log(1 - gentle)),
                "You used a step size of 1. The move is the step size times the slope.",
                name="left out the step size",
            ),
            Mistake(
                1,
                "One step removes the error *across* the ridge. Along it the curvature is much smaller.",
                name="used the sharp direction",
            ),
        ],
        hints=[
            f"At a distance $d$ from the peak, along the ridge, the slope is ${gentle}d$. What fraction of "
            "$d$ is left after one step?",
            "Each step multiplies the distance by the same factor. Take logarithms.",
        ],
        solution=rf"""
            Each step multiplies the distance by $1 - {gentle}/{sharp} = {factor:g}$. Since
            $\log 0.01 / \log {factor:g} = {needed:.2f}$, it takes {ceil(needed)} steps, about 4.6 times the
            condition number of {kappa:g}. On a quadratic hill, Newton's method needs one.
        """,
    )


change_of_units = Choice(
    id="newton-change-of-units",
    title="Fahrenheit or Celsius?",
    prompt=r"""
        You fit a logistic model by Newton's method from $\mathbf{w} = \mathbf{0}$, with temperatures in °F.
        A colleague does the same in °C. You both stop after two updates, well before convergence. What do you
        agree on?
    """,
    options=[
        Option(
            "The weights and the probabilities.",
            "A slope per °C cannot equal a slope per °F, if the two are to describe the same curve.",
            name="expected the same weights",
        ),
        Option(
            "Nothing yet, although you will agree on the probabilities at the maximum.",
            "That is so for gradient ascent, whose steepest direction depends on the units. Does the top of "
            "the quadratic approximation depend on how its axes are labelled?",
            name="expected agreement only at the peak",
        ),
        Option(
            "The intercept, but not the slope.",
            "The intercept is the log-odds at zero degrees, and 0 °F is much colder than 0 °C.",
            name="expected the same intercept",
        ),
        Option(
            "The probabilities, but not the weights.",
            "You hold the same curve after every update, written in different units.",
            correct=True,
        ),
    ],
    hints=[
        "Every curve has one pair of weights in °F and another in °C. Do you start with the same curve?",
        "A linear change of the weights turns one quadratic approximation into the other. Where does it send "
        "the top?",
    ],
    solution=r"""
        You both start with the flat curve $p = \tfrac12$. Your weights and your colleague's are two linear
        ways to name the same curves, so your two quadratic approximations give each curve the same height.
        The highest curve is then the same for both, and you both move to it. Repeat the argument for each
        update.
    """,
)

intercept_error = Formula(
    id="newton-intercept-error",
    title="The simplest standard error",
    prompt=r"""
        A logistic model has only an intercept. There are $N$ examples, and a fraction $q$ of them are in
        class 1, so that $\sigma(\hat{w}_0) = q$. What is the standard error of $\hat{w}_0$, in terms of $N$
        and $q$?
    """,
    answer="1/sqrt(N*q*(1-q))",
    symbols={"N": {2, 3, 5, 23, 100, 10**4, 10**6}, "q": (0, 1)},
    mistakes=[
        Mistake(
            "1/(N*q*(1-q))",
            "That is the variance. A standard error is a standard deviation.",
            name="gave the variance",
        ),
        Mistake(
            "sqrt(q*(1-q)/N)",
            "That is the standard error of the *fraction* $q$. The intercept is its log-odds, which moves "
            "much further than $q$ does when $q$ is near 0 or 1.",
            name="gave the error of the fraction",
        ),
        Mistake(
            "sqrt(N*q*(1-q))",
            "This grows with $N$. More data should make the estimate more certain.",
            name="did not invert",
        ),
        Mistake(
            "1/sqrt(q*(1-q))",
            "$N$ has gone. Standard errors need the Hessian of the sum, not the mean.",
            name="used the mean Hessian",
        ),
    ],
    hints=[
        r"The design matrix is one column of ones, so $X^\top RX$ is a single number.",
        "Every diagonal entry of $R$ is $q(1-q)$. Add them up, invert, and take the square root.",
    ],
    solution=r"""
        Here $-H = Nq(1-q)$, so the standard error is

        $$\frac{1}{\sqrt{Nq(1-q)}}.$$

        Four times the data halves it. When class 1 is rare, $Nq(1-q)$ is close to $Nq$, the number of
        examples in that class. It is the rare events that count, however many others you collect.
    """,
)


def _peaks(seed: int) -> list[tuple[Array, Array, Array]]:
    return [(answers.newton(0 * w, X, y, 8).round(4), X, y) for w, X, y in _hills(seed)]


def _peaks_in_any_units() -> list[tuple[Array, Array, Array]]:
    peaks = _peaks(7)
    return [*peaks, _in_other_units(peaks[8], 0.001), _in_other_units(peaks[8], 100)]


def _is_at_the_peak(w: Array, X: Array, y: Array, *_: Array) -> bool:
    return bool(np.abs(gradient(w, X, y)).max() < 0.01)


standard_errors = Code(
    id="uncertainty-standard-errors",
    title="Standard errors",
    prompt="""
        The weights `w` maximise the log-likelihood of `X` and `y`, where `X` has shape `(N, D)` and no column
        of ones. Use your `hessian(w, X, y)` to return the standard error of each weight, in an array of the
        same shape as `w`.
    """,
    starter="""
        def standard_errors(w, X, y):
            ...
    """,
    answer=answers.standard_errors,
    given={"sigmoid": sigmoid, "with_ones": with_ones},
    builds_on=[concavity.hessian],
    cases=_peaks_in_any_units,
    integers=["X"],
    admits=_is_at_the_peak,
    picture=pictures.errors_beside(answers.standard_errors),
    mistakes=[
        Mistake(
            answers.errors_diagonal_first,
            "You took the diagonal before inverting. That treats all the other weights as known exactly, "
            "and makes the errors too small. Inverting a matrix is not inverting its entries.",
            name="took the diagonal before inverting",
        ),
        Mistake(
            answers.variances, "Those are the variances. One operation remains.", name="gave the variances"
        ),
        Mistake(
            answers.errors_from_mean,
            r"Your errors are $\sqrt{N}$ times too large. The Hessian must be that of the *summed* "
            "log-likelihood, or more data would never help.",
            name="used the mean Hessian",
        ),
        Mistake(
            answers.errors_divided_again,
            r"Your errors are $\sqrt{N}$ times too small. The Hessian is a sum over the examples, so it has "
            "counted them already.",
            name="divided by root N again",
        ),
        Mistake(
            answers.errors_uninverted,
            "Nothing was inverted. A sharper peak should give a *smaller* error.",
            name="did not invert",
        ),
        Mistake(
            answers.errors_without_minus,
            "Every entry is NaN, as the square root of a negative number is. Did you invert $H$, or $-H$?",
            name="lost the minus sign",
        ),
    ],
    hints=[
        "The covariance matrix of the weights is $(-H)^{-1}$. Where in it are the variances?",
        "You need `np.sqrt`, `np.diag` and `np.linalg.inv`. The order matters.",
    ],
    solution=r"""
        Invert $-H = X^\top RX$ to get the covariance matrix. Its diagonal holds the variances, and their
        square roots are the standard errors. The labels matter only through the fitted weights.
    """,
)

too_precise = Choice(
    id="newton-too-precise",
    title="Find the flaw: a remarkably precise slope",
    prompt=r"""
        Here is an argument about a logistic fit to 23 shuttle flights, with an intercept and one slope.

        1. At the maximum, $-H = \begin{pmatrix} 3.263 & 221.8 \\ 221.8 & 15163 \end{pmatrix}$.
        2. The entry for the slope is 15163, so the variance of the slope is $1/15163$.
        3. Its standard error is the square root of that, 0.0081.
        4. The slope, $-0.232$, is therefore about 29 standard errors from zero.

        The arithmetic is correct. Which is the first faulty line?
    """,
    options=[
        Option(
            "Line 1: the matrix should be divided by the 23 flights.",
            "The mean was a convenience for choosing step sizes. Evidence adds up over flights, so "
            "uncertainty comes from the Hessian of the sum.",
            name="wanted the mean Hessian",
        ),
        Option(
            "Line 2: the variance is not the reciprocal of that entry.",
            "It takes the diagonal and then inverts. The whole matrix must be inverted first.",
            correct=True,
        ),
        Option(
            r"Line 3: the standard error should also be divided by $\sqrt{23}$.",
            r"The familiar $\sqrt{N}$ is already there, because $H$ is a sum over the flights. Dividing "
            "again would make a suspiciously small number smaller still.",
            name="wanted to divide by root N again",
        ),
        Option(
            "Line 4: the slope should be divided by its variance.",
            "A slope and its standard error have the same units, so theirs is the meaningful ratio. "
            "The trouble starts earlier.",
            name="wanted to divide by the variance",
        ),
    ],
    hints=[
        "The number 221.8 was never used. Should it have been?",
        r"The lower right entry of the inverse of $\begin{pmatrix} a & b \\ b & c \end{pmatrix}$ is "
        r"$1/(c - b^2/a)$.",
    ],
    solution=r"""
        The variance is $1/(15163 - 221.8^2/3.263) \approx 1/86$, so the standard error is 0.108, which is 13
        times the claim.

        The entry 15163 says how fast $\mathcal{L}$ falls if the slope changes *while the intercept is held
        fixed*. But the intercept is unknown too, and can move to undo nearly all the damage. Line 2
        measures a slice through the ridge, when the uncertainty lies along it.
    """,
)


@varied
def likelihood_ratio(random: Random) -> Number:
    without, gain = random.choice([-48.6, -61.3, -35.9, -72.4]), random.choice([3.5, 1.2, 1.6, 2.1, 2.7, 4.2])
    larger = without + gain
    return Number(
        id="newton-likelihood-ratio",
        title="Do two more features help?",
        prompt=f"""
            A model has maximised log-likelihood ${without}$. With two more features, fitted to the same
            examples, it reaches ${larger:.1f}$. Find the $p$-value of the likelihood-ratio test, to three
            decimal places. A chi-squared variable with two degrees of freedom exceeds $c$ with probability
            $e^{{-c/2}}$.
        """,
        answer=exp(-gain),
        tolerance=0.0005,
        mistakes=[
            Mistake(
                exp(-gain / 2),
                "You used the gain in log-likelihood as the statistic. A factor is missing.",
                name="did not double the gain",
            ),
            Mistake(
                exp(-2 * gain),
                "Your statistic is right, but look again at the exponent in the tail probability.",
                name="did not halve the exponent",
            ),
            Mistake(
                2 * gain,
                "That is the statistic. How often would chance alone exceed it?",
                name="gave the statistic",
            ),
            Mistake(
                1 - exp(-gain),
                "That is the chance of a *smaller* statistic. A $p$-value looks at the other tail.",
                name="took the other tail",
            ),
            Mistake(
                exp(-without / larger),
                "You divided the log-likelihoods. The log of a ratio of likelihoods is a difference.",
                name="divided the log-likelihoods",
            ),
        ],
        hints=["How much log-likelihood did the new features gain?", "Double the gain to get $c$."],
        solution=rf"""
            The statistic is $2 \times ({-without} - {-larger:.1f}) = {2 * gain:g}$, and
            $e^{{-{2 * gain:g}/2}} = {exp(-gain):.3f}$. Extra features never lower the maximum, so some gain
            was to be expected. Two useless ones would gain at least this much about {exp(-gain):.0%} of the
            time.
        """,
    )


def _predictions() -> list[tuple[Array, Array, Array, Array]]:
    random = np.random.default_rng(8)
    cases = [(w, X, y, random.uniform(-4, 4, size=(len(w) - 1,)).round(1)) for w, X, y in _peaks(8)]
    w, X, y, x = cases[8]
    cases += [(*_in_other_units((w, X, y), factor), x * factor) for factor in (0.001, 100)]
    two_in_three = (
        np.array([0, np.log(2)]),
        np.repeat([[1.0], [-1.0]], 3, axis=0),
        np.array([1, 1, 0, 0, 0, 1]),
    )
    return [*cases, (*two_in_three, np.array([60.0]))]


probability_interval = Code(
    id="uncertainty-probability-interval",
    title="An interval for a probability",
    prompt="""
        The weights `w` maximise the log-likelihood of `X` and `y`. A new example has the features `x`, of
        shape `(D,)`. Like the rows of `X`, it has no leading 1. Return a 95% interval for its probability of
        class 1, as an array `[low, high]`. Use your `hessian(w, X, y)`, and 1.96 standard errors. Both ends
        must be valid probabilities, without clipping. Their activations may be as large as ±200.
    """,
    starter="""
        def probability_interval(w, X, y, x):
            ...
    """,
    answer=answers.probability_interval,
    given={"sigmoid": sigmoid, "with_ones": with_ones},
    builds_on=[concavity.hessian],
    cases=_predictions,
    integers=["X", "x"],
    admits=_is_at_the_peak,
    picture=pictures.band_beside(answers.probability_interval),
    mistakes=[
        Mistake(
            answers.interval_without_covariances,
            "You used only the diagonal of the covariance matrix. The errors of the weights are correlated, "
            "and can cancel or reinforce each other in the activation.",
            name="ignored the covariances",
        ),
        Mistake(
            answers.interval_of_variances,
            "You went 1.96 *variances* each way. A square root is missing.",
            name="used the variance",
        ),
        Mistake(
            answers.interval_sigmoid_first,
            "You added an error in log-odds to a probability, so the ends can leave the range 0 to 1. "
            "Stay on one scale until the interval is finished.",
            name="applied the sigmoid first",
        ),
        Mistake(
            answers.interval_along_the_tangent,
            "You converted the error with the sigmoid's slope. That is a fair approximation when the error "
            "is small, but a tangent can leave the range 0 to 1. The sigmoid itself cannot.",
            name="followed the tangent",
        ),
        Mistake(
            answers.interval_from_each_weight,
            "You moved every weight to the end of its own interval at once. Their errors need not go "
            "together like that. Find the standard error of the activation itself.",
            name="moved every weight to its own end",
        ),
        Mistake(
            answers.interval_of_log_odds,
            "That is the right interval for the log-odds. Now convert its ends.",
            name="gave the log-odds",
        ),
    ],
    hints=[
        "First find an interval for the activation, which is a linear function of the weights.",
        "With a 1 put in front of `x`, its variance is `x @ covariance @ x`. The sigmoid is increasing, so "
        "it maps ends to ends.",
    ],
    solution=r"""
        The activation lies in $a \pm 1.96\sqrt{\mathbf{x}^\top\Sigma\,\mathbf{x}}$ exactly when the
        probability lies between the sigmoids of those two ends. So the second interval covers the truth just
        as often as the first. It is not symmetric about the estimate, and it never leaves the range 0 to 1.
    """,
)

library_disagrees = Choice(
    id="newton-library-disagrees",
    title="Whose bug is it?",
    prompt=r"""
        You fit a logistic model with one feature, on classes that overlap. Your Newton code returns a slope
        of $-2.32$, and the gradient of $\mathcal{L}$ there is zero to twelve decimal places. You have
        checked that gradient against finite differences. On the same data, scikit-learn's
        `LogisticRegression()` returns $-1.29$, with no warning. What is the most likely explanation?
    """,
    options=[
        Option(
            "Your code has a bug, since a library used by millions is unlikely to have one.",
            "Neither program need be faulty. A concave function with zero gradient is at its maximum, so you "
            "hold a certificate that your answer maximises $\\mathcal{L}$. Does theirs claim to?",
            name="blamed their own code",
        ),
        Option(
            "The two programs have found different local maxima.",
            "The log-likelihood is strictly concave here, so it has only one.",
            name="blamed local maxima",
        ),
        Option(
            "The library is maximising a different function.",
            "By default it subtracts an L2 penalty, which pulls the slope towards zero.",
            correct=True,
        ),
        Option(
            "The library stopped early, and needs a larger `max_iter`.",
            "It warns when it runs out of iterations, and two weights need very few. With a million "
            "iterations it gives the same answer.",
            name="blamed early stopping",
        ),
    ],
    hints=[
        "What does a zero gradient prove about a concave function?",
        "The library's slope is closer to zero. What has that effect on weights?",
    ],
    solution=r"""
        By default scikit-learn maximises $\mathcal{L} - \tfrac12 w_1^2$. Its parameter `C` is $1/\lambda$,
        and is 1 unless you say otherwise. Pass `C=np.inf` to turn the penalty off. Before hunting for a bug
        in either of two programs, check that they were asked the same question.
    """,
)
