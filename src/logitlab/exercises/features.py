"""Exercises of the lesson ``features``."""

from itertools import cycle
from math import comb
from random import Random
from typing import Any

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.exercises import _features_answers as answers
from logitlab.exercises import _features_pictures as pictures
from logitlab.exercises import likelihood
from logitlab.exercises._cases import random_cases

still_concave = Choice(
    id="features-still-concave",
    title="Is there still only one peak?",
    prompt=r"""
        A logistic model has the activation $w_0 + w_1 u + w_2 u^2 + w_3 \sin u$, where $u$ is a measurement.
        Is its log-likelihood a concave function of the four weights?
    """,
    options=[
        Option(
            r"No: $\sin u$ goes up and down, so there can be many peaks.",
            r"It goes up and down as $u$ changes. But while we fit, do the values of $u$ change?",
            name="confused the input with the weights",
        ),
        Option(
            "Only where $w_2$ is negative.",
            "The sign of $w_2$ says how the activation bends as $u$ changes. We are asking how the "
            "log-likelihood bends as the weights change.",
            name="looked at the curvature of the activation",
        ),
        Option(
            "Yes, for any data.",
            "Yes. To the fit, the square and the sine are just two more columns of numbers.",
            correct=True,
        ),
        Option(
            "Only if the columns are linearly independent.",
            "Independent columns make it *strictly* concave. With dependent ones it has a level ridge, but "
            "does it ever bend upwards?",
            name="confused concave with strictly concave",
        ),
    ],
    hints=[
        "Write down one row of the design matrix. Does it contain any weights?",
        r"The Hessian is $-X^\top RX$. What did the proof of concavity assume about $X$?",
    ],
    solution=r"""
        Row $n$ of the design matrix is $(1, u_n, u_n^2, \sin u_n)$, which is fixed before fitting begins. The
        proof of concavity holds for every matrix $X$. It would fail for a term such as $\sin(w_3 u)$, where
        the weight is inside the curve.
    """,
)


@varied
def count(random: Random) -> Number:
    inputs = random.choice([10, 6, 8, 12, 15, 20, 30, 64])
    pairs = comb(inputs, 2)
    return Number(
        id="features-count",
        title="How many features?",
        prompt=f"""
            Each example has {inputs} inputs. You use all the polynomial features of degree 1 or 2: the
            inputs, their squares, and the product of each pair. How many features is that? Do not count the
            column of ones.
        """,
        answer=2 * inputs + pairs,
        tolerance=0,
        mistakes=[
            Mistake(2 * inputs, "That leaves out the products of two inputs.", name="left out the products"),
            Mistake(
                inputs + inputs**2,
                "You counted $u_1 u_2$ and $u_2 u_1$ separately. They are the same column.",
                name="counted each product twice",
            ),
            Mistake(
                inputs + pairs,
                "You have the products, and one more feature for each input. Each input brings two: itself "
                "and its square.",
                name="left out the inputs or the squares",
            ),
            Mistake(pairs, "Those are only the products of two inputs.", name="counted only the products"),
            Mistake(
                2 * inputs + pairs + 1,
                "That is the number of weights, with the intercept.",
                name="counted the column of ones",
            ),
        ],
        hints=[
            "Count the three kinds separately.",
            f"Each of the {inputs} inputs has {inputs - 1} partners, and that counts every pair twice.",
        ],
        solution=rf"""
            There are {inputs} inputs, {inputs} squares and ${inputs} \times {inputs - 1}/2 = {pairs}$
            products, which makes {2 * inputs + pairs}. Degree 3 would have {comb(inputs + 3, 3) - 1:,}.
        """,
    )


decay = Formula(
    id="features-decay",
    title="What the penalty does to one step",
    prompt=r"""
        Gradient ascent with step size $\eta$ climbs $J/N$, where
        $J = \mathcal{L} - \frac{\lambda}{2}(w_1^2 + \dots + w_D^2)$. For $j \ge 1$ its update can be written

        $$w_j \leftarrow c\,w_j + \frac{\eta}{N}\,\frac{\partial\mathcal{L}}{\partial w_j}.$$

        Find the factor $c$.
    """,
    answer="1 - eta*lambda/N",
    symbols={"eta": (0, np.inf), "lambda": (0, np.inf), "N": (1, np.inf)},
    notation={"l2": "lambda", "step": "eta"},
    mistakes=[
        Mistake(
            "1 - eta*lambda",
            "All of $J$ is divided by $N$, the penalty too.",
            name="did not divide the penalty by N",
        ),
        Mistake(
            "1 + eta*lambda/N",
            "That would make the weights grow. The penalty is subtracted.",
            name="added the penalty",
        ),
        Mistake(
            "1 - eta*lambda/(2*N)",
            "The derivative of $w_j^2$ is $2w_j$, which cancels the half.",
            name="kept the half",
        ),
        Mistake(
            "1 - lambda/N",
            "The step size multiplies the whole gradient, the penalty's part too.",
            name="left out the step size",
        ),
        Mistake(
            "-eta*lambda/N",
            "That is the change, for each unit of $w_j$. The update also keeps the old $w_j$.",
            name="left out the old weight",
        ),
    ],
    hints=[
        r"Only one term of the penalty contains $w_j$. Find $\partial J/\partial w_j$.",
        r"Add $\frac{\eta}{N}\,\partial J/\partial w_j$ to $w_j$, and collect the multiples of $w_j$.",
    ],
    solution=r"""
        We have $\partial J/\partial w_j = \partial\mathcal{L}/\partial w_j - \lambda w_j$. Multiply by
        $\eta/N$ and add $w_j$, to get $c = 1 - \eta\lambda/N$. Each step shrinks the weight by that factor,
        and only a steady push from the data keeps it away from zero.
    """,
)


def _penalised_cases() -> list[tuple[Any, ...]]:
    first = (np.array([1.0, 2.0]), np.array([[-1.0], [0.5], [2.0]]), np.array([0, 1, 1]), 0.5, 2, 1.5)
    settings = cycle([(0.3, 1, 2.0), (0.2, 7, 0.05), (0.1, 20, 4.0), (0.4, 3, 0.0)])
    return [
        first,
        (*first[:4], 0, 1.0),
        *((*case, *setting) for case, setting in zip(random_cases(12), settings, strict=False)),
        (*first[:5], 9.0),  # The penalty carries the weight past zero.
        (np.zeros(2), np.array([[-4e-9], [4e-9]]), np.array([0, 1]), 4.0, 5, 0.0),
    ]


penalised_loop = Code(
    id="features-ascend-penalised",
    title="Add the penalty to your loop",
    prompt=r"""
        Starting from `w`, make `steps` updates (0 or more) of gradient ascent on $J/N$, with step size
        `step`, and return the final weights. Here
        $J = \mathcal{L} - \frac{\lambda}{2}(w_1^2 + \dots + w_D^2)$, and `l2` is $\lambda \ge 0$.
        The intercept `w[0]` is not penalised.

        `X` has shape `(N, D)` with no column of ones, and `y` holds zeros and ones. `gradient(w, X, y)` is
        the gradient of the summed log-likelihood $\mathcal{L}$. `w` holds floats.
    """,
    starter='''
        def ascend_penalised(w, X, y, step, steps, l2):
            """Return the weights after climbing the penalised log-likelihood."""
            ...
    ''',
    answer=answers.ascend_penalised,
    builds_on=[likelihood.gradient],
    cases=_penalised_cases,
    integers=["X"],
    picture=pictures.boundary_beside(answers.ascend_penalised),
    keeps_arguments=True,
    mistakes=[
        Mistake(
            answers.intercept_penalised,
            "The intercept is being pulled towards zero too. Its entry in the penalty's gradient is 0.",
            name="penalised the intercept",
        ),
        Mistake(
            answers.penalty_added,
            "Your loop rewards large weights. The penalty is subtracted, and so is its gradient.",
            name="added the penalty",
        ),
        Mistake(
            answers.penalty_undivided,
            "Only the data's part is divided by $N$, so your penalty is $N$ times too strong.",
            name="did not divide the penalty by N",
        ),
        Mistake(
            answers.nothing_divided,
            "Your loop climbs $J$ and not $J/N$, so each step is $N$ times too long.",
            name="summed instead of averaging",
        ),
        Mistake(
            answers.penalty_doubled,
            r"The pull is twice too strong. The derivative of $\frac{\lambda}{2}w_j^2$ is $\lambda w_j$.",
            name="doubled the penalty",
        ),
        Mistake(
            answers.penalty_halved,
            "The pull is half of what it should be. Differentiating the square cancels the half.",
            name="kept the half",
        ),
        Mistake(
            answers.penalty_stale,
            "The penalty's pull was worked out once, from the starting weights. It changes at every step.",
            name="computed the penalty outside the loop",
        ),
        Mistake(
            answers.intercept_erased,
            "You set the intercept itself to zero. After `pull = w`, both names mean one array: make a copy.",
            name="erased the intercept",
        ),
        Mistake(
            answers.shrunk_afterwards,
            "You shrank the weights after the data's step. Take both parts of the gradient at the same "
            "weights, or the loop settles in a slightly different place.",
            name="shrank after the step",
        ),
        Mistake(
            answers.penalty_ignored,
            "That is the plain loop: `l2` has no effect on it.",
            name="left out the penalty",
        ),
    ],
    hints=[
        r"The gradient of $J$ is that of $\mathcal{L}$, minus $\lambda\,(0, w_1, \dots, w_D)$.",
        "`np.append(0, w[1:])` makes that vector. Subtract first, and divide by `len(y)` afterwards.",
    ],
    solution="""
        One term is new. With `l2=0` this is the plain loop again. Because the penalty is divided by $N$ along
        with the sum, a given `l2` matters less as the data grow.
    """,
)


def _folded_cases() -> list[tuple[Any, ...]]:
    X, y = np.array([[-2.0], [1.0], [0.0], [3.0], [2.0]]), np.array([0, 0, 1, 1, 1])
    cases: list[tuple[Any, ...]] = [(np.zeros(2), X, y, np.array([0, 1, 0, 1, 1]), 0.5, 3, 1.0)]
    random = np.random.RandomState(0)
    settings = cycle([(2, 0.3, 4, 0.5), (3, 0.2, 2, 2.0), (5, 0.1, 6, 0.0), (4, 0.2, 1, 0.1)])
    data = [case for seed in (3, 4) for case in random_cases(seed) if len(case[2]) > 1]
    for (w, X, y), (folds, *setting) in zip(data, settings, strict=False):
        cases.append((w / 2, X, y, random.permutation(len(y)) % folds, *setting))
    twelve = (np.array([0.5, -1.0]), random.normal(size=(12, 1)), random.randint(2, size=12))
    nearly_sure_and_wrong = (np.array([0.0, -6.2]), *cases[0][1:4], 0.1, 1, 0.0)
    outlier = (
        np.array([0.0, 1.0]),
        np.array([[-2.0], [50.0], [0.0], [3.0], [2.0]]),
        *cases[0][2:4],
        0.01,
        1,
        0.0,
    )
    return [*cases, (*twelve, random.permutation(12), 0.5, 2, 1.0), nearly_sure_and_wrong, outlier]


cross_validation = Code(
    id="features-cross-validation",
    title="Cross-validate your loop",
    prompt=r"""
        Row `n` of `X` and `y` belongs to fold `fold[n]`. There are two or more folds, numbered from 0, and
        they may differ in size. For each fold, fit the **other** rows with `ascend_penalised`, starting
        from `w` each time, and score the fold's own rows. Return the log-loss over all $N$ rows: the mean of
        $-\log P(y_n \mid \mathbf{x}_n)$, with no penalty in it.

        The given functions are `ascend_penalised(w, X, y, step, steps, l2)` and `log_likelihood(w, X, y)`,
        which is a sum. Use `X` as it is, without standardising. A row may lie so far out that its probability
        rounds to 0 or 1. `w` holds floats.
    """,
    starter='''
        def cross_validated_loss(w, X, y, fold, step, steps, l2):
            """Return the log-loss, scoring each row by a fit that has not seen it."""
            ...
    ''',
    answer=answers.cross_validated_loss,
    builds_on=[penalised_loop, likelihood.log_likelihood],
    cases=_folded_cases,
    integers=["X"],
    picture=pictures.valley_beside(answers.cross_validated_loss),
    mistakes=[
        Mistake(
            answers.fitted_to_all,
            "That is the training loss: each row was scored by a model that had seen it.",
            name="fitted to all the rows",
        ),
        Mistake(
            answers.fitted_to_fold,
            "You fitted each fold and scored the same fold. Fit the rows outside it.",
            name="fitted to the fold being scored",
        ),
        Mistake(
            answers.carried_over,
            "Each fit starts where the last one ended, and that one had seen the rows now being scored. "
            "Keep `w` for the start, and give the result another name.",
            name="carried the weights from fold to fold",
        ),
        Mistake(
            answers.mean_of_means,
            "You averaged the folds' averages, which gives the rows of a small fold too much weight. "
            "Average over rows.",
            name="averaged the folds' averages",
        ),
        Mistake(
            answers.summed,
            "That is the total. The log-loss is a mean over the rows.",
            name="summed instead of averaging",
        ),
        Mistake(
            answers.per_fold,
            "You divided the total by the number of folds. It has a term for each row.",
            name="divided by the number of folds",
        ),
        Mistake(
            answers.not_negated,
            "That is the mean log-likelihood. The log-loss is its negative.",
            name="left out the minus sign",
        ),
    ],
    hints=[
        "Loop over `np.unique(fold)`. `out = fold == k` picks the rows to score, and `~out` those to fit.",
        "Add up the folds' log-likelihoods. At the end, change the sign and divide by `len(y)`.",
    ],
    solution="""
        Each row is held out exactly once, so we add up $N$ terms and divide once at the end. The penalty
        shapes each fit, but has no place in the score: we care only how well the fit predicts.
    """,
)

best_of_many = Choice(
    id="features-best-of-many",
    title="Find the flaw: the best of forty",
    prompt="""
        Here is an argument.

        1. I split my data at random into a training set and a small test set.
        2. I fitted forty models to the training set, with different features and penalties.
        3. I kept the one with the lowest test log-loss, which was 0.21.
        4. No test row was used in any fit, so 0.21 is a fair estimate of its log-loss on new data.

        What is wrong?
    """,
    options=[
        Option(
            "Line 2: forty models are too many to fit to one training set.",
            "Fitting does not wear the data out. It matters how you then choose between the fits.",
            name="blamed the number of fits",
        ),
        Option(
            "Line 3: the lowest training log-loss should have decided.",
            "That would favour the most features and the least penalty, however badly they overfit.",
            name="chose by the training loss",
        ),
        Option(
            "Line 4: the test rows chose the model, so its score on them tends to be too good.",
            "Yes. Each score is the truth plus some luck, and the lowest of forty is probably a lucky one.",
            correct=True,
        ),
        Option(
            "Nothing: the weights never depended on the test rows.",
            "The weights of each model did not. But would other test rows have left you with the same model?",
            name="did not count choosing as fitting",
        ),
    ],
    hints=[
        "Suppose that all forty models were truly equally good. Would their test scores be equal?",
        "Which of those scores does line 3 report?",
    ],
    solution="""
        Choosing is a kind of fitting. Each score is fair taken alone, but their minimum is too low on
        average. Choose by cross-validation within the training set, and score only the winner on the test
        set.
    """,
)

leak = Choice(
    id="features-leak",
    title="Which step can come first?",
    prompt="""
        You are about to cross-validate a model. Which of these steps can be done once, to the whole table,
        with no held-out row having any influence on the fit that predicts it?
    """,
    options=[
        Option(
            "Standardise each column.",
            "The means and standard deviations would include the held-out rows. The effect is often small, "
            "but they belong to the fit.",
            name="standardised before splitting",
        ),
        Option(
            "Add the square of each column.",
            "Yes. A row's squares depend on that row alone, so nothing is learnt from the others.",
            correct=True,
        ),
        Option(
            "Keep the ten columns most correlated with the label.",
            "That uses the held-out rows' labels. Among thousands of columns of noise, it finds ten that "
            "seem to predict them.",
            name="chose features before splitting",
        ),
        Option(
            "Fill each missing value with its column's mean.",
            "That mean includes the held-out rows, and it would be written into the training rows.",
            name="filled gaps before splitting",
        ),
    ],
    hints=[
        "Change one held-out row. After which steps could a training row look different?",
        "Look for the step that needs no average over the rows.",
    ],
    solution="""
        A fixed function of one row is safe. Any step that learns from many rows is part of the fit, and must
        be repeated inside each fold, on its training rows.
    """,
)


@varied
def conventions(random: Random) -> Number:
    rows, alpha = random.choice([200, 80, 150, 500, 1200]), random.choice([0.01, 0.002, 0.03, 0.05])
    l2 = 2 * rows * alpha
    return Number(
        id="features-conventions",
        title="The same penalty in other words",
        prompt=rf"""
            A paper fits {rows} examples by minimising the **mean** log-loss plus
            ${alpha}\,(w_1^2 + \dots + w_D^2)$. You maximise
            $\mathcal{{L}} - \frac{{\lambda}}{{2}}(w_1^2 + \dots + w_D^2)$, where $\mathcal{{L}}$ is the
            summed log-likelihood. Which $\lambda$ gives you the same weights? Give two decimal places.
        """,
        answer=l2,
        tolerance=0.005,
        mistakes=[
            Mistake(l2 / 2, "Our penalty has a half in it, and theirs has none.", name="forgot the half"),
            Mistake(l2 / 4, r"It is $\lambda/2$ that must match, so double.", name="halved and not doubled"),
            Mistake(
                2 * alpha,
                "Their loss is a mean and ours is a sum, so $N$ must appear.",
                name="confused the mean with the sum",
            ),
        ],
        hints=[
            "Multiplying an objective by a positive number does not move its best point.",
            r"The mean log-loss is $-\mathcal{L}/N$. Multiply their objective by $-N$, and compare.",
        ],
        solution=rf"""
            Multiplied by $-{rows}$, their objective is $\mathcal{{L}} - {l2 / 2:g}\,(w_1^2 + \dots + w_D^2)$,
            to be maximised. So $\lambda/2 = {l2 / 2:g}$, and $\lambda = {l2:g}$.
        """,
    )


def _shrink_cases() -> list[tuple[Any, ...]]:
    return [
        (np.array([0.25, 2.0, -0.25, -1.5]), 0.5),
        (np.array([-3.0, 1.0, -1.0, 0.0]), 1.0),
        *zip((w for w, _, _ in random_cases(5)), cycle([0.3, 1.2, 0.0, 0.05, 5.0]), strict=False),
        (np.array([1.0, 0.50000005, -0.50000005]), 0.5),
    ]


shrinking = Code(
    id="features-shrink",
    title="Shrink, and stop at zero",
    prompt="""
        Return the weights `w` with each of `w[1:]` moved towards zero by `amount`, which is 0 or more. A
        weight that would cross zero stops there. The intercept `w[0]` stays as it is. `w` holds floats.
    """,
    starter='''
        def shrink(w, amount):
            """Return the weights after soft thresholding."""
            ...
    ''',
    answer=answers.shrink,
    cases=_shrink_cases,
    any_size=["w"],
    mistakes=[
        Mistake(answers.shrink_intercept_too, "The intercept has moved too.", name="shrank the intercept"),
        Mistake(
            answers.shrink_past_zero,
            "A small weight crosses zero and changes sign. It should stop at zero.",
            name="went past zero",
        ),
        Mistake(
            answers.shrink_only_small,
            "The small weights become zero, but the large ones must move too.",
            name="left the large weights alone",
        ),
        Mistake(
            answers.shrink_unsigned,
            "The sizes are right, but the negative weights have lost their signs.",
            name="lost the signs",
        ),
    ],
    hints=[
        "Work on the sizes, `np.abs(w[1:])`, and put the signs back afterwards.",
        "`np.maximum(values, 0)` replaces the negative values with zero.",
    ],
    solution="Every size loses the same amount, so all the weights smaller than that become exactly zero.",
)
