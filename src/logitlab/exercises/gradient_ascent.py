"""Exercises of the lesson on gradient ascent."""

from itertools import cycle
from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab import gradient, with_ones
from logitlab.arrays import Array
from logitlab.exercises import _ascent_answers as answers
from logitlab.exercises import _ascent_pictures as pictures
from logitlab.exercises import likelihood, model
from logitlab.exercises._cases import random_cases


@varied
def first_step(random: Random) -> Number:
    x = np.array([random.choice(values) for values in ([-1, -2, -0.5], [0.5, 1, 1.5], [2, 3, 2.5])])
    y, step = np.array([0, 1, 1]), random.choice([0.6, 1.2, 2.4])
    intercept, slope = gradient(np.zeros(2), x, y) / 3
    products = [f"{product:g}" for product in (y - 0.5) * x]
    return Number(
        id="ascent-first-step",
        title="One step by hand",
        prompt=rf"""
            Three flowers have measurements $x = {x[0]:g},\ {x[1]:g},\ {x[2]:g}$ and labels $y = 0,\ 1,\ 1$.
            Start a logistic model at $(w_0, w_1) = (0, 0)$, and make one update of gradient ascent on the
            mean log-likelihood with $\eta = {step}$. What is the new slope $w_1$? Give two decimal places.
        """,
        answer=step * slope,
        tolerance=0.005,
        mistakes=[
            Mistake(
                3 * step * slope,
                "That is a step along the *summed* gradient. Our update averages over the flowers.",
                name="summed instead of averaging",
            ),
            Mistake(
                -step * slope,
                "The sign is flipped. Class 1 lies to the right, so should the curve rise or fall?",
                name="stepped downhill",
            ),
            Mistake(
                slope,
                r"That is the mean gradient itself. The step is $\eta$ times as long.",
                name="left out the step size",
            ),
            Mistake(
                step * intercept,
                "That is the new intercept. For the slope, each residual is multiplied by its flower's $x$.",
                name="gave the intercept",
            ),
            Mistake(
                step * np.mean(y * x),
                r"You seem to have taken $p_n = 0$. Zero weights give zero *activations*: what is "
                r"$\sigma(0)$?",
                name="took the probabilities to be zero",
            ),
        ],
        hints=[
            r"At $\mathbf{w} = \mathbf{0}$ every flower gets the same probability. Find the three residuals.",
            r"Multiply each residual $y_n - p_n$ by $x_n$, average the three products, and scale by $\eta$.",
        ],
        solution=rf"""
            Every $p_n$ is $\sigma(0) = \tfrac12$, so the residuals are $-\tfrac12, \tfrac12, \tfrac12$.
            Multiply them by the measurements, average, and scale by $\eta$:

            $$w_1 = 0 + {step} \times \frac{{{" + ".join(products)}}}{{3}} = {step * slope:.2f}.$$

            The slope has become positive, as it should with class 1 on the right.
        """,
    )


fixed_point = Choice(
    id="ascent-fixed-point",
    title="When nothing moves",
    prompt=r"""
        A logistic model with an intercept is being fitted to some flowers. An update of gradient ascent with
        $\eta = 1$, made in exact arithmetic, leaves the weights unchanged. Which statement must be true?
    """,
    options=[
        Option(
            "Every training flower is classified correctly.",
            "The update never looks at right and wrong, only at residuals. It can come to rest with "
            "several flowers on the wrong side, and keep moving with none.",
            name="thought every flower must be right",
        ),
        Option(
            "Every residual $y_n - p_n$ is zero.",
            "A sigmoid never reaches 0 or 1, so no residual is zero at finite weights. "
            "A sum can vanish although none of its terms does.",
            name="thought every residual must vanish",
        ),
        Option(
            "The probabilities $p_n$ add up to the number of flowers in class 1.",
            r"The gradient is zero, and its first entry is the mean of the residuals $y_n - p_n$.",
            correct=True,
        ),
        Option(
            r"A larger $\eta$ would get the weights moving again, and reach a higher likelihood.",
            r"The move is $\eta$ times the gradient. If that product is zero for $\eta = 1$, "
            r"what is it for $\eta = 100$?",
            name="thought a larger step would help",
        ),
    ],
    hints=[
        "What must the gradient be, if adding it changes nothing?",
        r"Write out the entry of the gradient that belongs to the intercept, where the input is always 1.",
    ],
    solution=r"""
        Unchanged weights mean $\sum_n (y_n - p_n)\,\mathbf{x}_n = \mathbf{0}$. The first entry of every
        $\mathbf{x}_n$ is 1, so $\sum_n p_n = \sum_n y_n$. This holds at any fixed point, and makes
        a useful check that a fit with an intercept has finished.
    """,
)


def _ascent_cases() -> list[tuple[object, ...]]:
    three = np.array([[-1.0], [0.5], [2.0]])
    settings = cycle([(0.3, 5), (0.05, 30), (1.0, 2), (0.2, 12)])
    return [
        (np.zeros(2), three, np.array([0, 1, 1]), 0.6, 1),
        (np.array([1.0, -2.0]), three, np.array([1, 0, 1]), 0.5, 3),
        (np.array([0.5, 1.5]), three, np.array([0, 1, 1]), 1.0, 0),
        *((*case, *setting) for case, setting in zip(random_cases(3), settings, strict=False)),
        (np.zeros(2), three, np.array([0, 1, 1]), 2.5, 150),
        (np.zeros(2), three, np.array([1, 0, 1]), 10.0, 2),  # The step is too long, and loses height.
        # Features in large or small units give a huge or a tiny gradient.
        (np.zeros(2), 1000 * three, np.array([0, 1, 1]), 1e-6, 3),
        (np.array([0.0, 2000.0]), three / 1000, np.array([1, 0, 1]), 0.5, 2),
        (np.zeros(2), np.array([[-4e-9], [4e-9]]), np.array([0, 1]), 4.0, 5),
    ]


loop = Code(
    id="ascent-ascend",
    title="Write the loop",
    prompt=r"""
        Starting from the weights `w`, make `steps` updates (0 or more) of gradient ascent on the **mean**
        log-likelihood, with step size `step`. Return the final weights. `X` has shape `(N, D)` with no column
        of ones, and `y` holds $N$ zeros and ones. `gradient(w, X, y)` is the gradient of the **summed**
        log-likelihood. `w` holds floats.
    """,
    starter='''
        def ascend(w, X, y, step, steps):
            """Return the weights after climbing the mean log-likelihood."""
            ...
    ''',
    answer=answers.ascend,
    builds_on=[likelihood.gradient],
    cases=_ascent_cases,
    integers=["X"],
    picture=pictures.path_beside(answers.ascend),
    keeps_arguments=True,
    mistakes=[
        Mistake(
            answers.descend,
            "The sign is flipped, so your loop walks downhill. The gradient points the way that the "
            "log-likelihood rises, and we want it to rise.",
            name="walked downhill",
        ),
        Mistake(
            answers.ascend_sum,
            "Your loop climbs the sum where the mean was asked for, so each step is $N$ times too long and "
            "can overshoot the peak.",
            name="summed instead of averaging",
        ),
        Mistake(
            answers.descend_sum,
            "There are two faults. Your loop subtracts the gradient, so it walks downhill. And it uses the "
            "sum in place of the mean, so each step is $N$ times too long.",
            name="walked downhill on the sum",
        ),
        Mistake(
            answers.ascend_in_place,
            "The result is right, but `+=` overwrites the caller's array `w`. Their next run would begin "
            "where this one ended. `w = w + ...` makes a new array.",
            name="overwrote the starting weights",
        ),
        Mistake(
            answers.ascend_stale,
            "Every step of yours uses the gradient at the start, so your path is a straight line. The "
            "gradient changes when the weights do, so it belongs inside the loop.",
            name="computed the gradient only once",
        ),
        Mistake(
            answers.ascend_one_slope,
            "All your weights move by the same amount. `gradient` has already summed over the examples, so "
            "`np.mean` averages its entries, one for each weight. Divide instead.",
            name="averaged the entries of the gradient",
        ),
        Mistake(
            answers.ascend_from_zero,
            "Your loop begins at zero, whatever `w` is.",
            name="ignored the starting weights",
        ),
        Mistake(
            answers.ascend_one_short,
            "Your loop makes one update too few. What does it do when `steps` is 1?",
            name="made one update too few",
        ),
        Mistake(
            answers.ascend_one_over,
            "Your loop makes one update too many. What does it do when `steps` is 0?",
            name="made one update too many",
        ),
        Mistake(
            answers.ascend_once,
            "Only one update takes effect. Is `return` inside the loop? Does each pass begin from the "
            "weights that the last pass made?",
            name="stopped after one update",
        ),
        Mistake(
            answers.ascend_per_weight,
            "You divided by the number of weights. The mean is over the examples.",
            name="divided by the number of weights",
        ),
        Mistake(
            answers.ascend_without_step,
            "Your step size is always 1, whatever `step` is.",
            name="left out the step size",
        ),
        Mistake(
            answers.ascend_forgetting,
            "Your loop replaces the weights with the move. Add the move to the weights that you have.",
            name="replaced the weights with the move",
        ),
    ],
    hints=[
        "Each pass of `for _ in range(steps):` finds the gradient at the current weights, and moves them.",
        "Divide the gradient by the number of examples, and build a new array with `w = w + ...`.",
    ],
    solution="""
        The gradient is recomputed on every pass, and dividing by `len(y)` turns the sum into the mean.
        Writing `w = w + ...` makes a new array each time, so the caller's is never touched.
    """,
)


def _accuracy_cases() -> list[tuple[object, ...]]:
    w, X = np.array([-1.0, 2.0]), np.array([[-1.0], [0.0], [1.0], [2.0], [3.0]])
    labels = [[0, 1, 1, 0, 1], [0, 1, 1, 1, 1], [0, 0, 1, 1, 1], [1, 1, 0, 0, 0]]
    on_the_boundary = (w, np.array([[0.5], [2.0]]), np.array([1, 1]))
    return [*((w, X, np.array(y)) for y in labels), on_the_boundary, *random_cases(5)]


accuracy = Code(
    id="ascent-accuracy",
    title="Score the classifier",
    prompt="""
        Return the fraction of the examples, from 0 to 1, that the weights `w` classify correctly. `X` has
        shape `(N, D)` with no column of ones, and `y` holds the true labels, 0 or 1. `predict(w, X)` returns
        each example's predicted label: 1 where the activation is positive, and 0 elsewhere.
    """,
    starter='''
        def accuracy(w, X, y):
            """Return the fraction classified correctly."""
            ...
    ''',
    answer=answers.accuracy,
    builds_on=[model.prediction, model.probability],
    cases=_accuracy_cases,
    integers=["w", "X"],
    picture=pictures.scores_beside(answers.accuracy),
    mistakes=[
        Mistake(
            answers.error_rate,
            "That is the error rate, the fraction that are classified wrongly.",
            name="returned the error rate",
        ),
        Mistake(
            answers.number_right,
            "That is the number of correct predictions. Out of how many?",
            name="returned a count",
        ),
        Mistake(
            answers.percentage_right,
            "That is a percentage. Return a fraction, from 0 to 1.",
            name="returned a percentage",
        ),
        Mistake(
            answers.probabilities_matched,
            "Your score is always 0. Are you comparing the labels with probabilities? Those lie strictly "
            "between 0 and 1, so turn them into predictions first.",
            name="compared probabilities with labels",
        ),
        Mistake(
            answers.share_predicted_1,
            "That is the fraction predicted to be in class 1, rightly or wrongly. Compare with `y`.",
            name="never looked at the labels",
        ),
        Mistake(
            answers.share_right_in_class_1,
            "You count a prediction only when it and the label are both 1. Two zeros agree as well.",
            name="counted only class 1",
        ),
        Mistake(
            answers.errors_cancelled,
            "An error in one direction counts as $+1$ and one in the other as $-1$, so they cancel. Ask "
            "only whether prediction and label are equal.",
            name="let opposite errors cancel",
        ),
        Mistake(
            answers.ties_to_class_1,
            "You predict class 1 where the activation is exactly zero. Only a positive activation counts.",
            name="gave ties to class 1",
        ),
    ],
    hints=[
        "`==` compares two arrays entry by entry.",
        "In arithmetic `True` counts as 1 and `False` as 0. What is the mean of such an array?",
    ],
    solution="""
        `predict(w, X) == y` is `True` for each correct prediction, and its mean is the fraction of those.
    """,
)


def _classifier_cases() -> list[tuple[object, ...]]:
    """Real flowers, then features in any units. Small test sets have means unlike the training set's."""
    (X, y), (X_test, y_test) = pictures.petal_halves()
    cases: list[tuple[object, ...]] = [
        (X[::9], y[::9], X_test[13::9], y_test[13::9], 1.0, 10),
        (X, y, X_test, y_test, 1.0, 100),
        (X, y, X_test[25:], y_test[25:], 2.0, 20),
        (X[::9], y[::9], X_test[13::9], y_test[13::9], 1.0, 0),  # With no steps, every example is a tie.
    ]
    random = np.random.default_rng(6)
    sizes = [(2, 1, 1), (3, 3, 3), (4, 9, 3), (5, 2, 6), (9, 1, 2), (12, 30, 1), (20, 7, 4), (30, 30, 2)]
    for N, tested, D in [*sizes, (80, 40, 5)]:
        plain = random.normal(size=(N + tested, D))
        y = (plain.sum(axis=1) + random.normal(size=N + tested) > 0).astype(int)
        X = ((plain + random.uniform(-3, 3, D)) * 10 ** random.uniform(-1, 2, D)).round(3)
        cases.append((X[:N], y[:N], X[N:], y[N:], random.choice([0.3, 0.8]), int(random.integers(1, 15))))
    return cases


classifier = Code(
    id="ascent-classifier",
    title="Your classifier, on real flowers",
    prompt="""
        Train on `X` and `y`, and test on the held-out `X_test` and `y_test`.

        1. Standardise each column of both sets by the **training** set's mean and standard deviation
           (`np.std`, as it is by default).
        2. From zero weights, call `ascend(w, X, y, step, steps)` on the standardised training set.
        3. Return those weights, and their `accuracy(w, X, y)` on the standardised held-out set.

        Both arrays of features have $D$ columns, with no column of ones. No training column is constant.
    """,
    starter='''
        def train_and_test(X, y, X_test, y_test, step, steps):
            """Return the fitted weights and their held-out accuracy."""
            ...
            return w, score
    ''',
    answer=answers.train_and_test,
    builds_on=[loop, accuracy],
    cases=_classifier_cases,
    integers=["X", "X_test"],
    any_size=["X", "X_test"],
    picture=pictures.boundary_beside(answers.train_and_test),
    mistakes=[
        Mistake(
            answers.scaled_apart,
            "The weights are right, but you standardised the held-out set by its own mean and spread. Then "
            "a flower's class depends on the others in the batch, and a batch of virginica alone is split "
            "in two. Reuse the training set's numbers.",
            name="scaled the held-out set by its own statistics",
        ),
        Mistake(
            answers.scaled_together,
            "Your mean and spread come from both sets together, so the held-out examples have influenced "
            "the fit. Take them from the training set alone.",
            name="let the held-out set into the scaling",
        ),
        Mistake(
            answers.scored_raw,
            "The weights are right, but they belong to standardised features, and you gave them the raw "
            "held-out ones.",
            name="left the held-out set unscaled",
        ),
        Mistake(
            answers.never_scaled,
            "You trained on the raw features. Standardise them first, and pass the result to `ascend`.",
            name="did not standardise",
        ),
        Mistake(
            answers.scored_on_training,
            "The weights are right, but that is their score on the examples that they were fitted to.",
            name="scored the training set",
        ),
        Mistake(
            answers.scaled_as_one_column,
            "You used one mean and one spread for the whole table. Each feature needs its own: `axis=0`.",
            name="used one mean for all features",
        ),
        Mistake(
            answers.scaled_by_variance,
            "You divided by the variance. The standard deviation is its square root.",
            name="divided by the variance",
        ),
        Mistake(
            answers.scaled_by_sample_spread,
            "Your standard deviation divides by $N - 1$. That would work as well in practice, but here we "
            "agreed on NumPy's default, which divides by $N$.",
            name="used the sample standard deviation",
        ),
        Mistake(
            answers.scaled_unbracketed,
            "Python divides before it subtracts, so `X - mean` needs brackets.",
            name="divided only the mean by the spread",
        ),
        Mistake(
            answers.started_without_intercept,
            "You start with one weight for each feature. The intercept needs one too.",
            name="started without an intercept",
        ),
    ],
    hints=[
        "`X.mean(axis=0)` and `X.std(axis=0)` have an entry for each column. Compute them once, and use "
        "them twice.",
        "The starting weights are `np.zeros(X.shape[1] + 1)`: an intercept, and one for each feature.",
    ],
    solution="""
        The mean and the spread are learnt from the training set, just as the weights are. All three together
        are the classifier, so a new example must pass through the same subtraction and division.
    """,
)

falling_trace = Choice(
    id="ascent-falling-trace",
    title="Find the flaw: a trace that only falls",
    prompt=r"""
        Here is a loop that is meant to fit a logistic model. The matrix `design` has the column of ones.

        ```python
        for _ in range(100):
            p = sigmoid(design @ w)
            w = w - step * design.T @ (y - p) / len(y)
        ```

        The log-likelihood falls at every step with `step = 1`. It falls with `step = 0.001` too, only
        more slowly. What is wrong?
    """,
    options=[
        Option(
            "The step is still too large.",
            "Too large a step can make the trace fall, but the cure is to shrink it, and a thousandfold "
            "shrinking has changed only the speed. What does a short enough step along the gradient do?",
            name="blamed the step size",
        ),
        Option(
            "The loop descends a function that it should climb.",
            r"`design.T @ (y - p)` is the gradient of $\mathcal{L}$, and the loop subtracts it.",
            correct=True,
        ),
        Option(
            "Nothing: training is supposed to make the objective smaller.",
            "That is true of a *loss*, a score of how badly a model does. The log-likelihood measures how "
            "*well* the weights explain the labels.",
            name="thought the log-likelihood should fall",
        ),
        Option(
            "The gradient should not be divided by `len(y)`.",
            "Dividing by a positive number changes the length of a step, never its direction.",
            name="blamed the division by N",
        ),
    ],
    hints=[
        "A fault that survives every step size is a fault of direction.",
        "Of which function is `design.T @ (y - p)` the gradient? Do we want it large or small?",
    ],
    solution=r"""
        There are two consistent conventions: add the gradient of $\mathcal{L}$, which has `y - p`, or
        subtract the gradient of the loss $-\mathcal{L}$, which has `p - y`. They make identical updates.
        This loop takes the minus sign from one and the residual from the other. Change one of them.
    """,
)

sum_or_mean = Choice(
    id="ascent-sum-or-mean",
    title="Find the flaw: the text and the code",
    prompt=r"""
        Here is a description of a fit: apply
        $\mathbf{w} \leftarrow \mathbf{w} + \eta \sum_n (y_n - p_n)\,\mathbf{x}_n$ with $\eta = 2$ to
        20 flowers. With it comes a smooth trace, made by this line, where `design` has the column of ones:

        ```python
        w = w + 2 * np.mean((y - p)[:, None] * design, axis=0)
        ```

        You program the formula exactly as printed, with the same data and start, and your trace jumps up
        and down for ever. Why?
    """,
    options=[
        Option(
            "The formula's steps are 20 times as long as the code's.",
            r"The formula sums and the code averages. Your $\eta = 2$ on the sum is $\eta = 40$ on the mean.",
            correct=True,
        ),
        Option(
            "The summed and the mean log-likelihood peak at different weights.",
            "Dividing every height by 20 flattens a hill without moving its summit.",
            name="thought the sum and mean peak apart",
        ),
        Option(
            "The code's steps are 20 times as long, so it gets past the rough ground.",
            "There is a factor of 20, but see which of the two divides by the number of flowers.",
            name="put the factor on the wrong side",
        ),
        Option(
            "`axis=0` averages over the features, when it should average over the flowers.",
            "The array has one row for each flower, and `axis=0` averages the rows. That leaves one number "
            "for each weight, as it should.",
            name="blamed the axis",
        ),
    ],
    hints=[
        "Translate the line of code into a formula, symbol by symbol.",
        "What does `np.mean` do that $\\sum_n$ does not?",
    ],
    solution=r"""
        The code computes $\frac{1}{N}\sum_n (y_n - p_n)\,\mathbf{x}_n$, and the text leaves out the
        $\frac{1}{N}$. Both point the same way and vanish at the same weights, so the slip is easy to
        miss. To reproduce the plot with the printed formula you need $\eta = 2/20 = 0.1$. A step size
        means nothing until you know which objective it belongs to.
    """,
)


@varied
def safe_step(random: Random) -> Number:
    N = random.choice([50, 40, 60, 90])
    largest, smallest = random.choice([250, 160, 320, 400]), random.choice([20, 8, 25])
    L = largest / (4 * N)
    return Number(
        id="ascent-safe-limit",
        title="Find the limit",
        prompt=rf"""
            A data set has {N} examples. With the column of ones included in $X$, the eigenvalues of
            $X^\top X$ are {smallest} and {largest}. Below what step size does the theorem on safe steps
            promise that gradient ascent climbs the mean log-likelihood? Give two decimal places.
        """,
        answer=2 / L,
        tolerance=0.005,
        mistakes=[
            Mistake(
                L,
                "That is $L$. The more sharply the hill bends, the *shorter* the step must be.",
                name="gave the curvature bound",
            ),
            Mistake(
                1 / L, "That is $1/L$, a good choice. The limit is further out.", name="gave half the limit"
            ),
            Mistake(
                8 * N / smallest,
                "You used the smaller eigenvalue. The most sharply curved direction sets the limit.",
                name="used the smallest eigenvalue",
            ),
            Mistake(
                2 * N / largest,
                r"Four times too small. The sigmoid's greatest slope, $\tfrac14$, belongs in $L$.",
                name="left out the quarter",
            ),
            Mistake(
                8 / largest,
                "That is the limit for the summed log-likelihood. The mean bends $N$ times less.",
                name="found the limit for the sum",
            ),
        ],
        hints=[r"First find $L = \lambda_{\max}/(4N)$.", r"The gain is positive while $1 - L\eta/2$ is."],
        solution=rf"""
            $L = {largest}/(4 \times {N})$, so the limit is $2/L = {8 * N}/{largest}$, or {2 / L:.2f}.
            Neither the labels nor the smaller eigenvalue play any part.
        """,
    )


best_guarantee = Formula(
    id="ascent-best-guarantee",
    title="The best promise",
    prompt=r"""
        A step of size $\eta$ gains at least $\eta\,(1 - L\eta/2)\,g^2$, where $g$ is the length of the
        gradient and $L$ bounds the curvature. Choose $\eta$ to make this guarantee as large as possible.
        What gain does it then guarantee, in terms of $g$ and $L$?
    """,
    answer="g^2/(2*L)",
    symbols={"g": (0, np.inf), "L": (0, np.inf)},
    mistakes=[
        Mistake(
            "1/L",
            "That is the best step size. Now put it back into the guarantee.",
            name="gave the step size",
        ),
        Mistake(
            "g^2/L",
            r"That is $\eta g^2$, the gain on a hill that does not bend. Keep the factor $1 - L\eta/2$.",
            name="ignored the bending",
        ),
        Mistake(
            "g/(2*L)",
            "Nearly. The guarantee has the *squared* length of the gradient.",
            name="did not square the gradient",
        ),
        Mistake(
            "0",
            r"That is the guarantee at $\eta = 2/L$. The longest permitted step is not the best.",
            name="took the longest safe step",
        ),
    ],
    hints=[
        r"As a function of $\eta$, the guarantee is a parabola that opens downwards. Where is it zero?",
        "The top of a parabola lies halfway between its zeros.",
    ],
    solution=r"""
        The parabola $\eta(1 - L\eta/2)\,g^2$ is zero at $\eta = 0$ and $\eta = 2/L$, so it peaks at
        $\eta = 1/L$, where it equals

        $$\frac{1}{L}\left(1 - \frac12\right) g^2 = \frac{g^2}{2L}.$$

        This is why $1/L$ is the usual choice when nothing more is known.
    """,
)


def _step_limit(X: Array) -> float:
    design = with_ones(X)
    L = np.linalg.eigvalsh(design.T @ design).max() / (4 * len(X))
    return 2 / L


def _limit_without_ones(X: Array) -> float:
    return 8 * len(X) / np.linalg.eigvalsh(X.T @ X).max()


def _limit_for_sum(X: Array) -> float:
    design = with_ones(X)
    return 8 / np.linalg.eigvalsh(design.T @ design).max()


def _limit_from_entry(X: Array) -> float:
    design = with_ones(X)
    return 8 * len(X) / (design.T @ design).max()


def _limit_from_smallest(X: Array) -> float:
    design = with_ones(X)
    return 8 * len(X) / np.linalg.eigvalsh(design.T @ design)[0]


def _limit_without_quarter(X: Array) -> float:
    design = with_ones(X)
    return 2 * len(X) / np.linalg.eigvalsh(design.T @ design).max()


def _half_the_limit(X: Array) -> float:
    design = with_ones(X)
    return 4 * len(X) / np.linalg.eigvalsh(design.T @ design).max()


def _curvature_bound(X: Array) -> float:
    design = with_ones(X)
    return np.linalg.eigvalsh(design.T @ design).max() / (4 * len(X))


def _limit_cases() -> list[tuple[object, ...]]:
    small = [[[1.0], [2.0], [4.0]], [[-0.01], [0.01]], [[300.0, -4.0], [250.0, 1.0]]]
    small += [[[1.0, -1.0], [-1.0, 1.0], [5.0, -5.0], [-5.0, 5.0]]]  # The steepest direction is (0, 1, −1).
    return [*((np.array(X),) for X in small), *((X,) for _, X, _ in random_cases(4))]


step_limit = Code(
    id="ascent-step-limit",
    title="A speed limit for any data",
    prompt=r"""
        Return the limit $2/L$ on a safe step size, where $L = \lambda_{\max}(X^\top X)/(4N)$ and $X$ is the
        design matrix. The argument `X` is any $N \times D$ array of measurements, **without** the column
        of ones. `np.linalg.eigvalsh` gives the eigenvalues of a symmetric matrix.
    """,
    starter="def step_limit(X):\n    ...\n",
    answer=_step_limit,
    given={"with_ones": with_ones},
    cases=_limit_cases,
    integers=["X"],
    mistakes=[
        Mistake(
            _limit_without_ones,
            "The intercept is missing. It takes steps like any other weight, so its column of ones belongs "
            "in the matrix. Without it, tiny measurements would seem to allow an enormous step.",
            name="left out the column of ones",
        ),
        Mistake(
            _limit_for_sum,
            "That is the limit for climbing the summed log-likelihood. Listing every flower twice should "
            "leave the limit for the mean unchanged, and yours would halve.",
            name="found the limit for the sum",
        ),
        Mistake(
            _limit_from_entry,
            r"You used the largest *entry* of $X^\top X$. Its largest eigenvalue is usually larger.",
            name="used the largest entry",
        ),
        Mistake(
            _limit_from_smallest,
            "You used the smallest eigenvalue. `eigvalsh` lists them in increasing order.",
            name="used the smallest eigenvalue",
        ),
        Mistake(
            _limit_without_quarter,
            r"Your limit is four times too small. Where does the sigmoid's greatest slope, $\tfrac14$, go?",
            name="left out the quarter",
        ),
        Mistake(
            _half_the_limit,
            "That is $1/L$, the step with the best guarantee. The limit is further out.",
            name="gave half the limit",
        ),
        Mistake(
            _curvature_bound,
            "That is $L$. The more sharply the hill bends, the *shorter* the step.",
            name="gave the curvature bound",
        ),
    ],
    hints=[
        "`with_ones(X)` builds the design matrix.",
        "Take the largest eigenvalue of `design.T @ design`, and divide by $4N$ to get $L$.",
    ],
    solution=r"""
        The labels never enter: the bound $p(1-p) \le \tfrac14$ holds whatever they are. And because of the
        ones, the first entry of `design.T @ design` is $N$. A symmetric matrix's largest eigenvalue is at
        least as large as any diagonal entry, so $L \ge \tfrac14$. No data set has a limit above 8.
    """,
)


def _original_units(w: Array, mean: Array, spread: Array) -> Array:
    slopes = w[1:] / spread
    return np.concatenate([[w[0] - slopes @ mean], slopes])


def _same_intercept(w: Array, mean: Array, spread: Array) -> Array:
    return np.concatenate([[w[0]], w[1:] / spread])


def _shift_by_old_slopes(w: Array, mean: Array, spread: Array) -> Array:
    return np.concatenate([[w[0] - w[1:] @ mean], w[1:] / spread])


def _treated_as_measurements(w: Array, mean: Array, spread: Array) -> Array:
    return np.concatenate([[w[0]], w[1:] * spread + mean])


def _shift_added(w: Array, mean: Array, spread: Array) -> Array:
    return np.concatenate([[w[0] + (w[1:] / spread) @ mean], w[1:] / spread])


def _unit_cases() -> list[tuple[object, ...]]:
    return [
        (np.array([0.5, 3.0]), np.array([5.0]), np.array([0.75])),
        (np.array([-1.0, 2.0, -4.0]), np.array([4.9, 1.7]), np.array([0.8, 0.4])),
        (np.array([2.0, 1.0, 0.0, -3.0]), np.array([0.0, 10.0, -2.0]), np.array([1.0, 5.0, 100.0])),
        *((w, X[0], 10 ** (X[-1, ::-1] / 2)) for w, X, _ in random_cases(7)),
    ]


original_units = Code(
    id="ascent-original-units",
    title="Back to centimetres",
    prompt="""
        The weights `w` (intercept first) were fitted to `(X - mean) / spread`, where `mean` and `spread`
        have one entry for each feature, and every spread is positive. Return the weights that give the same
        activations when they are applied to the raw `X`. `w` holds floats.
    """,
    starter="def original_units(w, mean, spread):\n    ...\n",
    answer=_original_units,
    cases=_unit_cases,
    integers=["mean", "spread"],
    any_size=["w", "mean", "spread"],
    mistakes=[
        Mistake(
            _same_intercept,
            "The slopes are right. But the old intercept is the activation of an *average* flower, and the "
            "new one must be the activation of a flower whose measurements are all zero.",
            name="kept the old intercept",
        ),
        Mistake(
            _shift_by_old_slopes,
            "The slopes are right, but the intercept's correction mixes units: `mean` is in centimetres, "
            "so it must be multiplied by slopes per centimetre.",
            name="shifted by the old slopes",
        ),
        Mistake(
            _shift_added,
            "The slopes are right, but the intercept's correction has the wrong sign. A flower with "
            "`X = mean` should still get the activation `w[0]`.",
            name="shifted the wrong way",
        ),
        Mistake(
            _treated_as_measurements,
            "That undoes the standardising of a *measurement*. A weight multiplies a measurement, so it "
            "has to change in the opposite way to keep the product the same.",
            name="converted weights like measurements",
        ),
    ],
    hints=[
        r"With one feature, of mean $m$ and spread $u$, the activation is $w_0 + w_1 (x - m)/u$.",
        "Multiply out, and collect what multiplies $x$ and what does not.",
    ],
    solution=r"""
        With means $m_j$ and spreads $u_j$, each term of the activation splits in two:

        $$w_j \frac{x_j - m_j}{u_j} = \frac{w_j}{u_j}\,x_j - \frac{w_j}{u_j}\,m_j.$$

        The first part gives the new slope, and the second joins the intercept. Standardising changes the
        route to the peak and leaves the fitted probabilities alone.
    """,
)

true_limit = Formula(
    id="ascent-true-limit",
    title="Challenge: the true limit",
    prompt=r"""
        A model has an intercept and no features, and a fraction $q$ of the labels are 1. Gradient ascent
        makes the update

        $$w \leftarrow w + \eta\,\bigl(q - \sigma(w)\bigr).$$

        Start very close to the peak $\hat{w}$. Below some step size the distance to the peak shrinks at each
        update, and above it the distance grows. Find that step size, in terms of $q$.
    """,
    answer="2/(q*(1-q))",
    symbols={"q": (0, 1)},
    mistakes=[
        Mistake(
            "1/(q*(1-q))",
            "With that step size you land on the peak, to first order. A somewhat longer step overshoots, "
            "yet still ends nearer than it began.",
            name="gave the step that lands on the peak",
        ),
        Mistake(
            "8",
            r"That is the theorem's $2/L$, which allows for the steepest part of the sigmoid. "
            r"How steep is the sigmoid at $\hat{w}$?",
            name="gave the general bound",
        ),
        Mistake(
            "q*(1-q)",
            "That is how sharply the hill bends at its peak. What step does it allow?",
            name="gave the curvature",
        ),
    ],
    hints=[
        r"Put $w = \hat{w} + v$. At the peak $\sigma(\hat{w}) = q$, and for small $v$, "
        r"$\sigma(\hat{w} + v) \approx q + \sigma'(\hat{w})\,v$.",
        "Show that each update multiplies $v$ by a constant. When is that constant between $-1$ and $1$?",
    ],
    solution=r"""
        At the peak $\sigma(\hat{w}) = q$ and $\sigma'(\hat{w}) = q(1-q)$. To first order, the gap
        $v = w - \hat{w}$ therefore follows

        $$v \leftarrow \bigl(1 - \eta\,q(1-q)\bigr)\,v.$$

        It shrinks when the factor lies between $-1$ and $1$, that is, for
        $0 < \eta < 2/\bigl(q(1-q)\bigr)$. In the upper half of that range the factor is negative, and the
        weight jumps from side to side as it approaches.

        At $q = \tfrac12$ the limit is 8, exactly the theorem's $2/L$, so the theorem's constant cannot be
        improved in general. At $q = 0.1$ it is about 22.
    """,
)
