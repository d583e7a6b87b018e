"""Exercises of the lesson on concavity and separation."""

from math import log
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.exercises import _concavity_answers as answers
from logitlab.exercises import model
from logitlab.exercises._cases import random_cases
from logitlab.exercises._concavity_pictures import parabolas
from logitlab.likelihood import with_ones
from logitlab.links import sigmoid

easy_case = Choice(
    id="concavity-easy-case",
    title="The easy case",
    prompt=r"""
        You fit a logistic model to two species of iris by petal length, and the lengths do not overlap. After
        a few steps of gradient ascent, the boundary lies in the gap between the species and all 100 flowers
        are classified correctly. What happens if you keep climbing?
    """,
    options=[
        Option(
            "Nothing. With no mistakes left, the gradient is zero.",
            r"""The gradient is built from the residuals $y_n - p_n$, not from mistakes. A flower with
            $p_n = 0.9$ is classified correctly. Is its residual zero?""",
            name="took no mistakes to mean no gradient",
        ),
        Option(
            "The weights soon settle, sooner than they would for overlapping species.",
            r"""It is natural to expect an easy classification to be an easy fit. But suppose that the weights
            had settled, with every margin positive. What would doubling them do to $\mathcal{L}$?""",
            name="expected the weights to settle",
        ),
        Option(
            "The weights keep growing, and in time pass any limit.",
            """Once every margin is positive, scaling the weights up makes every term larger. No weights are
            best, so the easiest data to classify have no maximum-likelihood fit.""",
            correct=True,
        ),
        Option(
            "The log-likelihood reaches 0, and the climb stops there.",
            r"""That needs $\sigma(z_n) = 1$ for every flower. Which finite margin gives exactly 1?""",
            name="expected the log-likelihood to reach 0",
        ),
    ],
    hints=[
        "All 100 flowers are classified correctly. What does that say about the signs of the margins?",
        r"Compare $\mathcal{L}(2\mathbf{w})$ with $\mathcal{L}(\mathbf{w})$, one term at a time.",
    ],
    solution=r"""
        Every margin $z_n$ is positive. Doubling $\mathbf{w}$ leaves the boundary where it is and doubles
        every margin, so every term $\log\sigma(z_n)$ rises. The same is true of the doubled weights, and so
        on for ever. The log-likelihood approaches 0 without reaching it, and the weights grow without limit.
    """,
)

one_example = Formula(
    id="concavity-one-example",
    title="The curvature of one example",
    prompt=r"""
        A model has one weight $w$ and no intercept, and there is one example $(x, y)$. With $p = \sigma(wx)$,
        the first derivative of the log-likelihood is $(y - p)\,x$. Find the second derivative with respect
        to $w$, in terms of any of $p$, $x$ and $y$.
    """,
    answer="-p*(1-p)*x^2",
    symbols={"p": (0, 1), "x": (-np.inf, np.inf), "y": {0, 1}},
    mistakes=[
        Mistake(
            "p*(1-p)*x^2",
            "Check the sign: $p$ enters the first derivative with a minus.",
            name="dropped the minus sign",
        ),
        Mistake(
            "-p*(1-p)*x",
            """There is a factor missing. The first derivative already has an $x$, and the chain rule also
            asks how fast $wx$ changes with $w$.""",
            name="lost one factor of x",
        ),
        Mistake(
            "-x",
            "That is the derivative with respect to $p$. Multiply by how fast $p$ changes with $w$.",
            name="differentiated with respect to p",
        ),
        Mistake(
            "-p*(1-p)",
            "That is the curvature in the activation $wx$. Each derivative in $w$ brings an $x$.",
            name="differentiated with respect to the activation",
        ),
        Mistake(
            "-x^2",
            r"You differentiated $wx$, but $p$ is $\sigma(wx)$. The sigmoid has a slope too.",
            name="left out the sigmoid's slope",
        ),
    ],
    hints=[
        "Only $p$ depends on $w$. The label and the input are constants.",
        r"By the chain rule, $dp/dw = \sigma'(wx)\,x$. Write $\sigma'$ in terms of $p$.",
    ],
    solution=r"""
        Since $\sigma' = \sigma(1-\sigma)$, we have $dp/dw = p(1-p)\,x$. So

        $$\frac{d}{dw}(y - p)\,x = -p(1-p)\,x^2.$$

        The label has gone, and the result is never positive.
    """,
)


def _hessian_cases() -> list[tuple[Array, Array, Array]]:
    return [
        (np.array([0.5, -1.0]), np.array([[-1.0], [0.5], [2.0]]), np.array([0, 0, 1])),
        (np.zeros(2), np.array([[1.0], [3.0]]), np.array([1, 1])),
        # Far from the boundary every r is tiny, and still not zero.
        (np.array([0.0, 0.2]), np.array([[-50.0], [60.0]]), np.array([0, 1])),
        *random_cases(4),
        (np.array([0.0, 0.2]), np.array([[-85.0], [80.0]]), np.array([0, 1])),
    ]


hessian = Code(
    id="concavity-write-hessian",
    title="Write the Hessian",
    prompt=r"""
        Write the Hessian of the **summed** log-likelihood, $H = -X^\top R X$, where $R$ is diagonal with
        entries $r_n = p_n(1 - p_n)$. The argument `X` has shape `(N, D)` and **no column of ones**;
        `with_ones(X)` is the $X$ of the formula. `w` has the intercept first, and `probability(w, X)` gives
        the $p_n$. The activations are of ordinary size. Try not to build $R$: with 100,000 examples it
        would take 80 GB.
    """,
    starter='''
        def hessian(w, X, y):
            """Return shape (D + 1, D + 1)."""
            ...
    ''',
    answer=answers.hessian,
    given={"sigmoid": sigmoid, "with_ones": with_ones},
    builds_on=[model.probability],
    cases=_hessian_cases,
    integers=["w", "X"],
    picture=parabolas,
    mistakes=[
        Mistake(
            answers.hessian_without_minus,
            "Every sign is flipped. Your diagonal is positive, which describes a bowl and not a dome.",
            name="dropped the minus sign",
        ),
        Mistake(
            answers.hessian_of_mean,
            "This is the Hessian of the mean log-likelihood, so it is too flat. Do not divide by $N$.",
            name="averaged instead of summing",
        ),
        Mistake(
            answers.hessian_weighted_twice,
            r"You scaled both copies of $X$ by $r$, which gives $X^\top R^2 X$. Use each $r_n$ once.",
            name="weighted each row twice",
        ),
        Mistake(
            answers.hessian_with_one_total,
            "You added the $r_n$ up into one number. Each row needs its own: `*` keeps them apart, `@` sums.",
            name="gave every row the same total weight",
        ),
        Mistake(
            answers.hessian_weighted_by_p,
            "You weighted each row by the sigmoid. It needs the sigmoid's slope.",
            name="weighted by the probability",
        ),
        Mistake(
            answers.hessian_of_squared_residuals,
            "You weighted each row by its squared residual. The Hessian does not depend on the labels.",
            name="weighted by the squared residual",
        ),
        Mistake(
            answers.hessian_unweighted,
            r"That is $-X^\top X$, which is the same at all weights. $R$ is missing.",
            name="left out the weights of the rows",
        ),
        Mistake(
            answers.hessian_without_ones,
            "The intercept's row and column are missing. `X` comes without the column of ones.",
            name="left out the intercept",
        ),
    ],
    hints=[
        "First compute the vector of all the $p_n$, and from it the vector `r` of all the $r_n$.",
        "With `design = with_ones(X)`, the product $RX$ is `r[:, None] * design`: row $n$ times $r_n$.",
    ],
    solution=r"""
        Multiplying by a diagonal matrix on the left scales the rows, and broadcasting does that with no
        $N \times N$ array. One matrix product then does the sum over the examples. The labels are not used:
        `y` is there only so that `hessian` is called just as `gradient` is.
    """,
)

negative_entries = Choice(
    id="concavity-negative-definite",
    title="Downhill in every direction",
    prompt=r"""
        Exactly one of these matrices $H$ is negative definite: $\mathbf{v}^\top H\mathbf{v} < 0$ for every
        $\mathbf{v} \ne \mathbf{0}$. Which?
    """,
    options=[
        Option(
            r"$\begin{pmatrix} -1 & -3 \\ -3 & -1 \end{pmatrix}$",
            r"""Every entry is negative, but definiteness is not a test on entries. Work out
            $\mathbf{v}^\top H\mathbf{v}$ for $\mathbf{v} = (1, -1)$.""",
            name="judged by the signs of the entries",
        ),
        Option(
            r"$\begin{pmatrix} -2 & 1 \\ 1 & -2 \end{pmatrix}$",
            "It has positive entries, and still curves downwards in every direction.",
            correct=True,
        ),
        Option(
            r"$\begin{pmatrix} -1 & -1 \\ -1 & -1 \end{pmatrix}$",
            r"""This one never curves upwards, so it is semidefinite. But is the curvature strictly negative
            along $\mathbf{v} = (1, -1)$?""",
            name="took semidefinite for definite",
        ),
        Option(
            r"$\begin{pmatrix} -1 & 2 \\ 2 & -1 \end{pmatrix}$",
            r"""A negative diagonal only covers the directions along the axes. Try $\mathbf{v} = (1, 1)$.""",
            name="judged by the diagonal",
        ),
    ],
    hints=[
        r"Here $\mathbf{v}^\top H\mathbf{v} = H_{00}v_0^2 + 2H_{01}v_0v_1 + H_{11}v_1^2$.",
        "One direction with curvature zero or more rules a matrix out. Try $(1, 1)$ and $(1, -1)$.",
    ],
    solution=r"""
        Along $(1, -1)$ the first matrix has curvature 4 and the third has 0. Along $(1, 1)$ the fourth has 2.
        For the second,

        $$\mathbf{v}^\top H\mathbf{v} = -v_0^2 - v_1^2 - (v_0 - v_1)^2,$$

        which is negative unless $\mathbf{v} = \mathbf{0}$. Negative entries are neither enough nor needed.
    """,
)

flawed_proof = Choice(
    id="concavity-flawed-proof",
    title="Find the flaw: a short proof of concavity",
    prompt=r"""
        The Hessian of the log-likelihood is $H = -\sum_n r_n\mathbf{x}_n\mathbf{x}_n^\top$, with every
        $r_n > 0$. Let $M$ be the matrix whose row $n$ is $\sqrt{r_n}\,\mathbf{x}_n^\top$. Here is an argument
        with a true conclusion. Which is the first false line?

        1. The Hessian is $H = -M^\top M$.
        2. Every entry of $M^\top M$ is a sum of squares, so no entry of $H$ is positive.
        3. Therefore $H$ is negative semidefinite.
        4. So $\mathcal{L}$ is concave.
    """,
    options=[
        Option(
            "Line 1",
            r"This holds. Each row brings $\sqrt{r_n}$ twice, so $M^\top M = X^\top R X$.",
            name="doubted the factorisation",
        ),
        Option(
            "Line 2",
            """Only the diagonal entries are sums of squares. And even if line 2 were true, line 3 would not
            follow from it.""",
            correct=True,
        ),
        Option(
            "Line 3",
            r"""You are right that it does not follow from line 2, but the statement itself is true, and an
            earlier one is not. Write out entry $(0, 1)$ of $M^\top M$.""",
            name="missed the false claim about entries",
        ),
        Option(
            "Line 4",
            r"This follows from line 3: the second derivative of a slice is $\mathbf{v}^\top H\mathbf{v}$.",
            name="doubted the step to concavity",
        ),
    ],
    hints=[
        r"Entry $(i, j)$ of $M^\top M$ is the dot product of columns $i$ and $j$ of $M$.",
        "Try a single example with $\\mathbf{x} = (1, -1)$.",
    ],
    solution=r"""
        Entry $(i, j)$ of $M^\top M$ is $\sum_n r_n x_{ni}x_{nj}$, a sum of squares only when $i = j$.
        For one example with $\mathbf{x} = (1, -1)$, the entry $H_{01} = r_1$ is positive.

        The sum of squares that the argument needs is $\mathbf{v}^\top M^\top M\mathbf{v} =
        \lVert M\mathbf{v}\rVert^2$. It is never negative, whatever the signs of the entries.
    """,
)


def _threshold_cases() -> list[tuple[Array, Array]]:
    data_sets: list[tuple[ArrayLike, ArrayLike]] = [
        ([1, 2, 3, 4], [0, 1, 0, 1]),
        ([1, 2, 3, 4], [0, 0, 1, 1]),
        ([1, 2, 3, 4], [1, 1, 0, 0]),
        ([1, 2, 2, 3], [0, 0, 1, 1]),
        ([3, 2, 1, 2], [0, 1, 1, 0]),
        ([-5, 0, 5], [0, 1, 0]),
        ([4, -1, 2.001, 2], [1, 0, 0, 1]),
        ([1, 1, 2, 2], [0, 1, 0, 1]),
        ([7, -7], [0, 1]),
        ([1, 2, 2, 3], [0, 1, 0, 1]),
        ([1, 2, 2, 3], [1, 0, 1, 0]),
        ([1, 2, 2, 3], [1, 1, 0, 0]),
        ([-5, 0, 5], [1, 0, 1]),
        ([0, 0, 1], [1, 0, 1]),
        ([-1, -2, -2], [0, 0, 1]),
        ([1, 2, 2, 2], [0, 0, 0, 1]),
        ([1, 2, 2, 2], [1, 1, 1, 0]),
        ([1e12, 2e12, 3e12], [0, 0, 1]),
        ([-1e12, -2e12, -3e12], [0, 0, 1]),
    ]
    random = np.random.default_rng(4)
    for N in (6, 40):
        for gap in (-1.5, 0, 0.5):
            for sign in (1, -1):
                # Each class reaches exactly to its own edge of the gap, and a negative gap is an overlap.
                y = np.arange(N) % 2
                depth = np.r_[0, 0, random.integers(8, size=N - 2)]
                x = sign * (2 * y - 1) * (gap / 2 + depth) + random.integers(-9, 10)
                order = random.permutation(N)
                data_sets.append((x[order], y[order]))
    return [(np.array(x, dtype=float), np.array(y)) for x, y in data_sets]


has_maximum = Code(
    id="concavity-has-maximum",
    title="Is there a maximum?",
    prompt=r"""
        A logistic model has an intercept and one feature. Return `True` if the log-likelihood has a maximiser
        and `False` if it has none, without fitting. The values in `x` may have either sign, come in any order
        and repeat. You may assume that they are not all equal, and that both classes occur.
    """,
    starter='''
        def has_maximum(x, y):
            """x is (N,), in any order. y is (N,), with values 0 and 1."""
            ...
    ''',
    answer=answers.has_maximum,
    cases=_threshold_cases,
    integers=["x"],
    any_size=["x"],
    mistakes=[
        Mistake(
            answers.ties_count_as_overlap,
            r"""You treat classes that only touch as overlapping. The theorem has $\ge 0$: a separating
            boundary may pass through examples.""",
            name="counted touching classes as overlapping",
        ),
        Mistake(
            answers.one_side_only,
            "You look for class 1 to the right of class 0. The slope could also be negative.",
            name="allowed only a positive slope",
        ),
        Mistake(
            answers.other_side_only,
            "You look for class 1 to the left of class 0. The slope could also be positive.",
            name="allowed only a negative slope",
        ),
        Mistake(
            answers.ranges_share_a_stretch,
            """Nearly. You ask for the two ranges to share a stretch of positive length. But one class may sit
            at a single value, with the other on both sides of it. Can a threshold separate those?""",
            name="asked the ranges to share a stretch",
        ),
        Mistake(
            answers.is_separated,
            "You return `True` for separated data. Those are the data with no maximum.",
            name="reversed the answer",
        ),
        Mistake(
            answers.counts_changes_of_label,
            """You sort by `x` and count the changes of label. But examples with equal `x` can come in either
            order, and their order cannot matter to the likelihood. Compare the values themselves.""",
            name="let the order of ties decide",
        ),
    ],
    hints=[
        "Only four numbers matter: the smallest and largest `x` in each class.",
        """The data are separated if one class ends at or before the point where the other begins.
        Either class may come first.""",
    ],
    solution=r"""
        A separating vector gives a threshold with all of one class at or below it and all of the other at or
        above it. (Its slope cannot be 0, because both classes occur.) Such a threshold exists when the
        largest $x$ of one class is at most the smallest $x$ of the other. So there is a maximum exactly when
        each class reaches strictly past the start of the other.
    """,
)


def _best_constant_fit(ill: int, well: int) -> float:
    """The largest log-likelihood of patients who must all be given the same probability."""
    return sum(count * log(count / (ill + well)) for count in (ill, well))


@varied
def ceiling(random: Random) -> Number:
    marked = random.choice([3, 2, 4, 6])
    ill, well = random.choice([5, 3, 4, 8]), random.choice([15, 12, 22, 32])
    rest, best = ill + well, _best_constant_fit(ill, well)
    return Number(
        id="concavity-ceiling",
        title="How high can it climb?",
        prompt=rf"""
            A logistic model has an intercept and one feature: $x = 1$ for patients with a symptom and $x = 0$
            for the rest. All {marked} patients with the symptom are ill. Of the {rest} without it, {ill} are
            ill. Find the supremum of the log-likelihood, $\sup\mathcal{{L}}$, to two decimal places.
        """,
        answer=best,
        tolerance=0.005,
        mistakes=[
            Mistake(
                0.0,
                f"""That needs complete separation. The {rest} patients without the symptom share one input,
                so they get one probability, and it cannot be right about all of them.""",
                name="assumed complete separation",
            ),
            Mistake(
                -rest * log(2),
                rf"""You gave the {rest} patients probability $\tfrac12$. The slope cannot help them, but the
                intercept is still free to fit them.""",
                name="gave the boundary examples one half",
            ),
            Mistake(
                _best_constant_fit(ill + marked, well),
                f"That is the best fit with $w_1 = 0$. Let $w_1$ grow: what happens to {marked} terms?",
                name="kept the slope at zero",
            ),
            Mistake(
                best / (rest + marked),
                rf"That is the mean over the {rest + marked} patients. $\mathcal{{L}}$ is the sum.",
                name="averaged instead of summing",
            ),
            Mistake(
                best / log(10),
                "You used logarithms to base 10. Ours are always natural.",
                name="used logarithms to base 10",
            ),
            Mistake(
                -best,
                "Check the sign. The logarithm of a probability is negative.",
                name="dropped the minus sign",
            ),
            Mistake(
                -log(2),
                "That is an upper bound for any quasi-completely separated data. These fall short of it.",
                name="gave the general upper bound",
            ),
        ],
        hints=[
            "As $w_1$ grows, the terms of the patients with $x = 1$ tend to 0. Only the others matter.",
            rf"They all get $p = \sigma(w_0)$. Maximise ${ill}\log p + {well}\log(1-p)$.",
        ],
        solution=rf"""
            As $w_1 \to \infty$, the terms of the {marked} patients with the symptom tend to 0. The other
            {rest} depend on $w_0$ alone, and are best fitted by their own proportion, $p = {ill}/{rest}$. So

            $$\sup\mathcal{{L}} = {ill}\log\tfrac{{{ill}}}{{{rest}}} + {well}\log\tfrac{{{well}}}{{{rest}}}
            = {best:.2f}.$$

            The intercept converges to $\log\tfrac{{{ill}}}{{{well}}}$, while the slope never converges.
        """,
    )


@varied
def curvature_by_hand(random: Random) -> Number:
    x = np.array(random.choice([(-1, 0, 2), (-2, 1, 3), (0, 1, 4), (-3, -1, 2)]))
    intercept, slope = random.choice([(1, 2), (2, 1), (1, -2), (3, -1)])
    changes = intercept + slope * x
    total = int(changes @ changes)
    return Number(
        id="concavity-curvature-by-hand",
        title="A curvature by hand",
        prompt=rf"""
            A logistic model has an intercept and one feature, and three examples have
            $x = {x[0]},\ {x[1]},\ {x[2]}$. At $\mathbf{{w}} = (0, 0)$, what is the curvature
            $\mathbf{{v}}^\top H\mathbf{{v}}$ of the summed log-likelihood along
            $\mathbf{{v}} = ({intercept}, {slope})$? Give two decimal places.
        """,
        answer=-total / 4,
        tolerance=0.005,
        mistakes=[
            Mistake(
                total / 4,
                "Check the sign: a concave function never curves upwards.",
                name="dropped the minus sign",
            ),
            Mistake(
                -total / 2,
                "You weighted each example by $p_n$. It needs $p_n(1 - p_n)$.",
                name="weighted by the probability",
            ),
            Mistake(
                -total,
                "The factor $r_n = p_n(1 - p_n)$ is missing. What is it at zero weights?",
                name="left out the weights of the rows",
            ),
            Mistake(
                -total / 12,
                "That is the curvature of the mean. Do not divide by $N$.",
                name="averaged instead of summing",
            ),
            Mistake(
                -(changes.sum() ** 2) / 4,
                "You added and then squared. Each example brings its own square.",
                name="squared the sum",
            ),
            Mistake(
                -(slope**2) * (x @ x) / 4,
                "The intercept moves too. Each input has a leading 1.",
                name="left out the intercept",
            ),
        ],
        hints=[
            r"Use $\mathbf{v}^\top H\mathbf{v} = -\sum_n r_n(\mathbf{x}_n^\top\mathbf{v})^2$.",
            r"At zero weights every $p_n$ is $\tfrac12$. The input $\mathbf{x}_n$ is $(1, x_n)$.",
        ],
        solution=rf"""
            Every $r_n$ is $\tfrac14$. The three values of $\mathbf{{x}}_n^\top\mathbf{{v}}$ are
            ${changes[0]}$, ${changes[1]}$ and ${changes[2]}$, and their squares add up to {total}. So the
            curvature is $-{total}/4 = {-total / 4:.2f}$. We did not need the labels.
        """,
    )


always_unique = Choice(
    id="concavity-always-unique",
    title="Find the flaw: always one maximum",
    prompt=r"""
        Here is an argument about the logistic log-likelihood. Assume that $X$ has full column rank. Then the
        Hessian is negative definite everywhere, so $\mathcal{L}$ is strictly concave. It is also bounded
        above by 0. Hence there is always a unique maximum. What is wrong?
    """,
    options=[
        Option(
            "Such a function need not attain its supremum.",
            "Strict concavity gives at most one maximum. For at least one, the classes must overlap.",
            correct=True,
        ),
        Option(
            "On separated data the Hessian is only semidefinite, even at full rank.",
            r"""The Hessian does not involve the labels, so it cannot know about separation. Each $r_n$ gets
            small far away, but is positive at all finite weights.""",
            name="thought separation makes the Hessian singular",
        ),
        Option(
            r"On separated data $\mathcal{L}$ is not bounded above.",
            "The weights are unbounded, but a sum of logarithms of probabilities is always below 0.",
            name="thought the log-likelihood unbounded",
        ),
        Option(
            "A strictly concave function can have two maxima of equal height.",
            "Draw the chord between them. Where would the graph have to be at its midpoint?",
            name="allowed two maxima of a strictly concave function",
        ),
    ],
    hints=[
        '"A unique maximum" makes two claims. Which of them has been proved?',
        "Test each sentence on the function $f(w) = -e^{-w}$.",
    ],
    solution=r"""
        Everything before "hence" is true, and it proves that there is *at most* one maximum. The function
        $-e^{-w}$ is strictly concave and bounded above by 0, and has none. On separated data $\mathcal{L}$
        behaves in the same way along a separating direction.
    """,
)

penalty_for_slope = Formula(
    id="concavity-penalty-for-slope",
    title="Challenge: any slope you like",
    prompt=r"""
        There are two examples: $x = -1$ with label 0, and $x = 1$ with label 1. The logistic model has an
        intercept and a slope $w_1$. Which penalty strength $\lambda$ puts the maximum of
        $J = \mathcal{L} - \tfrac{\lambda}{2}w_1^2$ at a given slope $w > 0$? Give $\lambda$ in terms of $w$.
        You may use `sigmoid` or `exp`.
    """,
    answer="2*sigmoid(-w)/w",
    symbols={"w": (0, np.inf)},
    notation={"w_1": "w", "w1": "w"},
    mistakes=[
        Mistake(
            "sigmoid(-w)/w",
            r"""A factor is missing. Both examples pull on the slope, and the derivative of
            $\tfrac{\lambda}{2}w^2$ is $\lambda w$.""",
            name="lost a factor of 2",
        ),
        Mistake(
            "2*sigmoid(w)/w",
            r"The derivative of $\log\sigma(w)$ is the residual, which shrinks as $w$ grows. Yours grows.",
            name="used the probability for the residual",
        ),
        Mistake(
            "2*sigmoid(w)*sigmoid(-w)/w",
            r"You differentiated $\sigma(w)$. The log-likelihood has $\log\sigma(w)$.",
            name="forgot the logarithm",
        ),
        Mistake(
            "2*sigmoid(-w)",
            r"That is the data's pull. The penalty does not pull with $\lambda$ alone: differentiate it.",
            name="did not differentiate the penalty",
        ),
        Mistake(
            "-2*sigmoid(-w)/w",
            r"Your $\lambda$ is negative. The penalty is subtracted.",
            name="added the penalty",
        ),
    ],
    hints=[
        r"Check that $w_0 = 0$ makes $\partial J/\partial w_0 = 0$, whatever the slope.",
        r"With $w_0 = 0$ both margins equal $w$. Write down $J$, and set its derivative to zero.",
    ],
    solution=r"""
        At $w_0 = 0$ the two residuals are $-\sigma(-w)$ and $\sigma(-w)$. They cancel, so
        $\partial J/\partial w_0 = 0$. Both margins are $w$, so $J = 2\log\sigma(w) - \tfrac{\lambda}{2}w^2$,
        whose derivative $2\sigma(-w) - \lambda w$ vanishes when

        $$\lambda = \frac{2\sigma(-w)}{w}.$$

        As $J$ is concave, this stationary point is the maximum. Every positive slope is the answer for some
        $\lambda$: on separated data, it is the penalty that decides how confident the model is.
    """,
)
