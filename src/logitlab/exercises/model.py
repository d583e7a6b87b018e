"""Exercises of the lesson ``model``."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.exercises._cases import random_cases
from logitlab.figures.model import SPECIES, your_curve, your_regions
from logitlab.links import sigmoid

#: How many versicolors and virginicas have a sepal in each range.
_ROWS = [
    ("between 5.8 and 6.2 cm", (15, 10)),
    ("between 6.3 and 6.9 cm", (13, 25)),
    ("7 cm or more", (1, 12)),
]


@varied
def conditional(random: Random) -> Number:
    (length, row), k = random.choice(_ROWS), random.choice([1, 0])
    species, count, total = SPECIES[k], row[k], sum(row)
    return Number(
        id="model-conditional",
        title="Read the table",
        prompt=f"""
            Of 100 irises, 50 are versicolor and 50 are virginica. The sepal's length is {length} in
            {row[0]} of the versicolors and {row[1]} of the virginicas. A flower drawn at random has a sepal
            in this range. What is the probability that it is a {species}? Give two decimal places.
        """,
        answer=count / total,
        tolerance=0.005,
        mistakes=[
            Mistake(
                count / 100,
                "That is the joint probability of this length *and* this species. You already know the "
                "length, so most of the 100 flowers are ruled out.",
                name="gave the joint probability",
            ),
            Mistake(
                count / 50,
                "That is the probability of this length given the species. We know the length and want the "
                "species: divide by the number of flowers of this length.",
                name="conditioned on the species",
            ),
            Mistake(
                row[1 - k] / total,
                "That is the probability of the other species.",
                name="swapped the species",
            ),
            Mistake(
                count / row[1 - k],
                "You divided one species by the other, which gives the *odds*. A probability divides by all "
                "the possibilities.",
                name="gave the odds",
            ),
            Mistake(
                0.5,
                "That is the marginal probability, before the sepal was measured. Use the measurement.",
                name="gave the marginal probability",
            ),
        ],
        hints=["How many of the 100 flowers are still possible?", f"What fraction of those is {species}?"],
        solution=rf"""
            The range holds ${row[0]} + {row[1]} = {total}$ flowers, with {count} of this species, so the
            probability is ${count}/{total}$, or {count / total:.2f} to two places. This is the joint
            probability, ${count / 100:.2f}$, divided by the marginal probability of the range,
            ${total / 100:.2f}$.
        """,
    )


three_classes = Choice(
    id="model-three-classes",
    title="When no class is likely",
    prompt="""
        At a certain input, classes 0, 1 and 2 have probabilities 0.40, 0.35 and 0.25. You will meet this
        input many times. Which policy makes the fewest errors in the long run?
    """,
    options=[
        Option(
            "Answer at random, in the proportions 40%, 35% and 25%.",
            "Your answers would have the right proportions, but not at the right moments. They are "
            "independent of the labels, so you are right with probability "
            "$0.40^2 + 0.35^2 + 0.25^2 = 0.345$. You can do better.",
            name="answered at random",
        ),
        Option(
            "Avoid class 0, since it is usually wrong.",
            "The label is 1 or 2 with probability 0.6, but you must name a single class. How often would "
            "either of those be right?",
            name="avoided the most probable class",
        ),
        Option(
            "Always answer class 0, and never the other two.",
            "Yes. You will be wrong 60% of the time, and every other policy is wrong more often.",
            correct=True,
        ),
        Option(
            "Any policy will do: no class has probability above one half.",
            "One half is special only with two classes. Work out how often each fixed answer is wrong.",
            name="wanted a probability above one half",
        ),
    ],
    hints=[
        "If you answer class $k$, what is the probability that you are right?",
        "A random policy's success rate is a weighted average of the success rates of the fixed answers.",
    ],
    solution="""
        The three fixed answers are right 40%, 35% and 25% of the time. A random policy averages these
        numbers, and an average cannot exceed the largest of them. So always answer class 0. The Bayes
        classifier is the best there is, which does not mean that it is usually right.
    """,
)


def _tables() -> list[tuple[Array]]:
    """Two classes, three classes, a tie, an input that never occurs, certain labels, then random tables."""
    random = np.random.default_rng(0)
    shapes = [(1, 5), (2, 2), (2, 6), (3, 3), (5, 4), (9, 2), (12, 10), (60, 3)]
    return [
        (np.array([[8, 2], [3, 3], [1, 13]]),),
        (np.array([[4, 3, 2], [0, 10, 1], [5, 5, 20], [7, 1, 1]]),),
        (np.array([[5, 5]]),),
        (np.array([[6, 1], [0, 0], [4, 2]]),),
        (np.array([[9, 0], [0, 4]]),),
        *((random.integers(40, size=shape),) for shape in shapes),
        (np.array([[7_000_000, 1_500_000], [40_000, 900_000]]),),
    ]


def _bayes_error(counts: Array) -> float:
    right = counts.max(axis=1).sum()
    return 1 - right / counts.sum()


def _bayes_accuracy(counts: Array) -> float:
    return counts.max(axis=1).sum() / counts.sum()


def _bayes_error_by_column(counts: Array) -> float:
    return 1 - counts.max(axis=0).sum() / counts.sum()


def _bayes_error_from_least(counts: Array) -> float:
    return counts.min(axis=1).sum() / counts.sum()


def _bayes_error_unweighted(counts: Array) -> float:
    return np.mean(1 - counts.max(axis=1) / counts.sum(axis=1))


def _bayes_error_from_one_cell(counts: Array) -> float:
    return 1 - counts.max() / counts.sum()


def _bayes_error_as_count(counts: Array) -> float:
    return counts.sum() - counts.max(axis=1).sum()


def _bayes_error_ignoring_input(counts: Array) -> float:
    return 1 - counts.sum(axis=0).max() / counts.sum()


bayes_error = Code(
    id="model-bayes-error",
    title="The least possible error rate",
    prompt="""
        `counts` describes a whole population. It is an array of whole numbers, with a row for each possible
        input and a column for each class. There may be more than two classes, and some rows, though not
        all, may hold only zeros. Return the error rate of the Bayes classifier, as a fraction.
    """,
    starter='''
        def bayes_error(counts):
            """Return the least error rate that any classifier can have."""
            ...
    ''',
    answer=_bayes_error,
    cases=_tables,
    mistakes=[
        Mistake(
            _bayes_accuracy,
            "That is the fraction that the Bayes classifier gets *right*.",
            name="returned the accuracy",
        ),
        Mistake(
            _bayes_error_by_column,
            "You took the largest entry of each column. The classifier sees the input and chooses a class, "
            "so it chooses within a row. Check your `axis`.",
            name="took the largest of each column",
        ),
        Mistake(
            _bayes_error_from_least,
            "The smallest entry of a row counts the errors only when there are two classes. With three, "
            "which of a row's examples are misclassified?",
            name="counted only the rarest class as errors",
        ),
        Mistake(
            _bayes_error_unweighted,
            "You averaged the rows' error rates as if all inputs were equally common. A row with more "
            "examples should count for more.",
            name="weighted all rows equally",
        ),
        Mistake(
            _bayes_error_from_one_cell,
            "You took the largest entry of the whole table. The classifier gets some examples right in every "
            "row, so you need one maximum for each.",
            name="took the largest of the whole table",
        ),
        Mistake(
            _bayes_error_as_count,
            "That is the number of errors. The error rate is a fraction.",
            name="returned a count of errors",
        ),
        Mistake(
            _bayes_error_ignoring_input,
            "That is the error rate of always naming the commonest class. The Bayes classifier may choose "
            "differently in each row.",
            name="ignored the input",
        ),
    ],
    hints=[
        "In each row, which examples does the Bayes classifier get right?",
        "`counts.max(axis=1)` gives the largest entry of each row. Count the successes first.",
    ],
    solution="""
        In each row the classifier names the commonest class, and gets just those examples right. Everything
        else is an error. Working with counts weights each row correctly, and never divides by an empty row.
    """,
)


def _weights_and_features() -> list[tuple[Array, Array]]:
    """Two features, one feature, a square X, one example, zero weights, and then random ones."""
    return [
        (np.array([-1.0, 2.0, 0.5]), np.array([[0.0, 0.0], [1.0, -2.0], [1.5, 2.0]])),
        (np.array([0.5, -1.5]), np.array([[-2.0], [0.0], [1.0], [4.0]])),
        (np.array([2.0, -1.0, 0.3]), np.array([[1.0, 2.0], [3.0, -4.0]])),
        (np.array([-0.4, 1.0, 2.0, -3.0]), np.array([[0.3, 0.2, 0.1]])),
        (np.zeros(2), np.array([[5.0], [-5.0]])),
        *((w, X) for w, X, _ in random_cases(1)),
        (
            np.array([0.0, 0.2]),
            np.array([[-90.0], [-60.0], [60.0], [90.0]]),
        ),  # Nearly certain, but not quite.
    ]


def _probability(w: Array, X: Array) -> Array:
    design = np.column_stack([np.ones(len(X)), X])
    return 1 / (1 + np.exp(-design @ w))


def _probability_of_class_0(w: Array, X: Array) -> Array:
    return 1 / (1 + np.exp(w[0] + X @ w[1:]))


def _probability_without_intercept(w: Array, X: Array) -> Array:
    return 1 / (1 + np.exp(-X @ w[1:]))


def _probability_with_intercept_last(w: Array, X: Array) -> Array:
    return 1 / (1 + np.exp(-(X @ w[:-1] + w[-1])))


def _probability_without_ones(w: Array, X: Array) -> Array:
    return 1 / (1 + np.exp(-X @ w))


def _probability_unsquashed(w: Array, X: Array) -> Array:
    return w[0] + X @ w[1:]


def _probability_as_odds(w: Array, X: Array) -> Array:
    return np.exp(w[0] + X @ w[1:])


def _probability_with_open_denominator(w: Array, X: Array) -> Array:
    return 1 / 1 + np.exp(-(w[0] + X @ w[1:]))


def _probability_unbracketed(w: Array, X: Array) -> Array:
    return 1 / (1 + np.exp(-w[0] + X @ w[1:]))


probability = Code(
    id="model-probability",
    title="Write the model",
    prompt=r"""
        Write the logistic model, $p = \sigma(\mathbf{w}^\top\mathbf{x})$, with NumPy alone. `X` has shape
        `(N, D)` and **no column of ones**. `w` has shape `(D + 1,)`, with the intercept first. Return each
        example's probability of class 1, as an array of shape `(N,)`. The activations may have either sign,
        and are of ordinary size.
    """,
    starter='''
        def probability(w, X):
            """Return P(y = 1) for each row of X."""
            ...
    ''',
    answer=_probability,
    cases=_weights_and_features,
    integers=["w", "X"],
    picture=your_curve,
    mistakes=[
        Mistake(
            _probability_of_class_0,
            "These are the probabilities of class 0. A large activation should give a probability near 1: "
            "check the sign in the exponent.",
            name="gave the probability of class 0",
        ),
        Mistake(
            _probability_without_intercept,
            "The intercept is missing. An example whose features are all zero should have activation `w[0]`.",
            name="left out the intercept",
        ),
        Mistake(
            _probability_with_intercept_last,
            "You have used the last weight as the intercept. The ones go in the first column.",
            name="put the intercept last",
        ),
        Mistake(
            _probability_without_ones,
            "Two shapes do not fit together. Count the entries of `w` and the columns of `X`: which weight "
            "has nothing to multiply?",
            name="left out the column of ones",
        ),
        Mistake(
            _probability_unsquashed,
            "These are the activations, which can be any real numbers. They need one more step.",
            name="returned the activations",
        ),
        Mistake(
            _probability_as_odds,
            "These are the odds, which can exceed 1. Turn them into probabilities.",
            name="returned the odds",
        ),
        Mistake(
            _probability_with_open_denominator,
            "All your results exceed 1. Python divides before it adds, so the denominator needs brackets.",
            name="left the denominator without brackets",
        ),
        Mistake(
            _probability_unbracketed,
            "The minus sign in your exponent reaches only the intercept. It belongs to the whole activation.",
            name="negated only the intercept",
        ),
    ],
    hints=[
        "`np.column_stack([np.ones(len(X)), X])` is the design matrix. Use `@` for a matrix product.",
        "`np.exp` works on each entry of an array, so one expression can apply the sigmoid to them all.",
    ],
    solution="""
        Put a column of ones in front of `X`, multiply by the weights, and apply the sigmoid.
        `w[0] + X @ w[1:]` gives the same activations without building the design matrix.
    """,
)


def _with_ties() -> list[tuple[Array, Array]]:
    """Some examples lie on the boundary, and some just to either side. No rounding can move them."""
    return [
        (np.array([-1.0, 2.0, 0.5]), np.array([[0.0, 0.0], [1.0, -1.5], [1.5, 2.0]])),
        (np.array([1.0, -2.0]), np.array([[0.5], [-1.0], [0.499], [0.501], [0.5]])),
        *_weights_and_features()[1:],
    ]


def _predict(w: Array, X: Array) -> Array:
    activations = w[0] + X @ w[1:]
    return (activations > 0).astype(int)


def _predict_probabilities(w: Array, X: Array) -> Array:
    return 1 / (1 + np.exp(-w[0] - X @ w[1:]))


def _predict_by_sign_of_probability(w: Array, X: Array) -> Array:
    return np.ones(len(X), dtype=int)


def _predict_by_half_of_activation(w: Array, X: Array) -> Array:
    return (w[0] + X @ w[1:] > 0.5).astype(int)


def _predict_other_class(w: Array, X: Array) -> Array:
    return (w[0] + X @ w[1:] < 0).astype(int)


def _predict_ties_as_1(w: Array, X: Array) -> Array:
    return (w[0] + X @ w[1:] >= 0).astype(int)


def _predict_without_intercept(w: Array, X: Array) -> Array:
    return (X @ w[1:] > 0).astype(int)


def _predict_signs(w: Array, X: Array) -> Array:
    return np.sign(w[0] + X @ w[1:])


def _predict_truncated(w: Array, X: Array) -> Array:
    return np.zeros(len(X), dtype=int)


prediction = Code(
    id="model-prediction",
    title="Write the classifier",
    prompt="""
        `probability(w, X)` returns each example's probability of class 1, for features `X` of shape `(N, D)`
        with **no column of ones** and weights `w` with the intercept first. Return each example's more
        probable label, 0 or 1, as an array of shape `(N,)`. An exact tie goes to class 0.
    """,
    starter='''
        def predict(w, X):
            """Return the label, 0 or 1, for each row of X."""
            ...
    ''',
    answer=_predict,
    builds_on=[probability],
    cases=_with_ties,
    integers=["w", "X"],
    picture=your_regions,
    mistakes=[
        Mistake(
            _predict_probabilities,
            "These are still probabilities. A classifier must choose: compare each with a threshold.",
            name="returned the probabilities",
        ),
        Mistake(
            _predict_by_sign_of_probability,
            "You predict class 1 everywhere. Did you compare the probability with 0? That is the threshold "
            "for the *activation*. What probability does that give?",
            name="compared the probability with 0",
        ),
        Mistake(
            _predict_by_half_of_activation,
            "Your boundary is parallel to the right one, but too far into class 1. One half is the threshold "
            "for the *probability*. What activation gives that?",
            name="compared the activation with one half",
        ),
        Mistake(
            _predict_other_class,
            "You name the less probable class. `probability` is that of class 1: turn the comparison round.",
            name="predicted the less probable class",
        ),
        Mistake(
            _predict_ties_as_1,
            "Right everywhere but on the boundary itself. Either choice is as good there, but we agreed "
            "that a probability of exactly one half goes to class 0.",
            name="gave ties to class 1",
        ),
        Mistake(
            _predict_without_intercept,
            "The intercept is missing, so your boundary always passes through the origin.",
            name="left out the intercept",
        ),
        Mistake(
            _predict_signs,
            "These are the signs of the activations. The labels are 0 and 1, so a negative one must give 0.",
            name="returned signs for labels",
        ),
        Mistake(
            _predict_truncated,
            "You predict class 0 everywhere. Did you convert the probability to `int`? That drops the "
            "fraction, so even 0.99 becomes 0. Compare with a threshold first.",
            name="rounded every probability down",
        ),
    ],
    hints=[
        "Class 1 is the more probable when its probability is above what number?",
        "Comparing an array with a number gives an array of `True` and `False`. `.astype(int)` turns those "
        "into 1 and 0.",
    ],
    solution="""
        `(probability(w, X) > 0.5).astype(int)` does it. The sign rule, below, gives the same labels without
        computing the sigmoid.
    """,
)


@varied
def odds_ratio(random: Random) -> Number:
    risk, ratio = random.choice([0.2, 0.6, 0.75, 0.8, 0.36]), random.choice([3, 2, 4, 5])
    odds = risk / (1 - risk)
    after = ratio * odds
    return Number(
        id="model-odds-ratio",
        title="How much more likely?",
        prompt=f"""
            In a logistic model of late deliveries, the feature "snow" is 0 or 1 and has an odds ratio of
            {ratio}. A certain parcel has probability {risk:.2f} of being late without snow. What is its
            probability of being late with snow, all else being equal? Give two decimal places.
        """,
        answer=after / (1 + after),
        tolerance=0.005,
        mistakes=[
            Mistake(
                ratio * risk,
                "You multiplied the probability. That cannot be the rule: a parcel starting at 0.9 would end "
                f"at {ratio * 0.9:.1f}. It is the odds that are multiplied.",
                name="multiplied the probability",
            ),
            Mistake(
                after, "Those are the new odds. Turn them back into a probability.", name="gave the odds"
            ),
            Mistake(
                ratio * risk / (1 + ratio * risk),
                f"You treated {risk:.2f} as the odds. It is a probability, so convert it first.",
                name="took the probability for the odds",
            ),
            Mistake(
                float(sigmoid(np.log(odds) + ratio)),
                f"You added {ratio} to the log-odds. The odds ratio is $e^{{w_j}}$, so the weight itself is "
                rf"$\log {ratio}$.",
                name="took the odds ratio for the weight",
            ),
        ],
        hints=[
            "Go from probability to odds, apply the odds ratio, and come back.",
            r"Odds are $p/(1 - p)$, and a probability is $\text{odds}/(1 + \text{odds})$.",
        ],
        solution=rf"""
            Without snow the odds are ${risk:g}/{1 - risk:g} = {odds:g}$. With snow they are
            ${ratio} \times {odds:g} = {after:g}$, which is a probability of ${after:g}/{1 + after:g}$, or
            {after / (1 + after):.2f} to two places. The odds have been multiplied by {ratio}, but the
            probability by only {after / (1 + after) / risk:.2f}.
        """,
    )


any_odds_ratio = Formula(
    id="model-any-odds-ratio",
    title="From any starting point",
    prompt="""
        An event has probability $p$, and then its odds are multiplied by $r$. What is its new probability?
    """,
    answer="r*p/(1 - p + r*p)",
    symbols={"p": (0, 1), "r": (0, np.inf)},
    mistakes=[
        Mistake(
            "r*p",
            "This multiplies the probability, and can exceed 1. The factor applies to the odds.",
            name="multiplied the probability",
        ),
        Mistake("r*p/(1-p)", "Those are the new odds. One conversion remains.", name="gave the odds"),
        Mistake(
            "r*p/(1 + r*p)",
            "With $r = 1$ nothing should change, but this does not give back $p$. You took $p$ for the odds.",
            name="took the probability for the odds",
        ),
        Mistake(
            "(1-p)/(1 - p + r*p)",
            "That is the new probability of the other class.",
            name="gave the other class's probability",
        ),
    ],
    hints=[
        "Go from probability to odds, multiply, and come back.",
        "Think of the odds as $p$ to $1 - p$. Afterwards they are $rp$ to $1 - p$.",
    ],
    solution=r"""
        The odds become $rp$ to $1 - p$, so the probability is

        $$\frac{rp}{rp + 1 - p}.$$

        When both $p$ and $rp$ are small the denominator is nearly 1, and this is nearly $rp$. So for rare
        events an odds ratio is close to a ratio of probabilities. For common ones it can be far off.
    """,
)

doubling = Choice(
    id="model-doubling",
    title="Double every weight",
    prompt="""
        You double all the weights of a logistic model, the intercept included. What happens?
    """,
    options=[
        Option(
            "The boundary does not move, and the probabilities grow more extreme.",
            "Yes. Every activation keeps its sign and doubles in size.",
            correct=True,
        ),
        Option(
            "The boundary keeps its direction, and moves twice as far from the origin.",
            "That would happen if you doubled the intercept alone. Which inputs satisfy "
            r"$2\mathbf{w}^\top\mathbf{x} = 0$?",
            name="moved the boundary",
        ),
        Option(
            "Nothing at all: the two sets of weights describe the same model.",
            r"Something does stay the same, but compare $\sigma(1)$ with $\sigma(2)$.",
            name="thought that nothing changes",
        ),
        Option(
            "The odds of class 1 double at every input, wherever it lies.",
            "It is the *log*-odds that double. At an input on the boundary the odds are 1: what are they "
            "afterwards?",
            name="doubled the odds",
        ),
    ],
    hints=["What happens to each activation?", "The class depends on its sign. What depends on its size?"],
    solution=r"""
        Each activation $a$ becomes $2a$. Its sign is unchanged, so the boundary and all the predicted classes
        are too. The odds $e^a$ are squared, so a probability of 0.75 (odds 3) becomes 0.9 (odds 9).
        Counting errors can never tell these two models apart, although they make different claims.
    """,
)

sign_rule = Choice(
    id="model-sign-rule",
    title="Find the flaw: unbeatable",
    prompt=r"""
        An engineer has fitted the weights $\hat{\mathbf{w}}$ of a logistic model to 200 examples, and writes:

        1. The classifier that picks the class with the higher true probability has the least error rate.
        2. My model gives class 1 the higher probability exactly when $\hat{\mathbf{w}}^\top\mathbf{x} > 0$.
        3. So my sign rule picks the class with the higher true probability.
        4. So no classifier that uses these features has a lower error rate than mine.

        Which is the first line that is not justified?
    """,
    options=[
        Option(
            "Line 1",
            "The Bayes classifier is optimal for any distribution. Note the word *true*.",
            name="doubted the Bayes classifier",
        ),
        Option(
            "Line 2",
            r"This is a fact about the sigmoid: $\sigma(a) > \frac12$ exactly when $a > 0$.",
            name="doubted the sign rule's threshold",
        ),
        Option(
            "Line 3",
            "Yes. It swaps the model's probabilities for the true ones. The true log-odds may not be linear, "
            "and even if they are, 200 examples give only an estimate of the weights.",
            correct=True,
        ),
        Option(
            "Line 4",
            "The conclusion is unwarranted, but it would follow from lines 1 and 3. The gap is earlier.",
            name="blamed only the conclusion",
        ),
    ],
    hints=[
        "Two different sets of probabilities appear in the argument.",
        "What would have to be so for the model's probabilities to be the true ones?",
    ],
    solution="""
        Line 3. The theorem is about the population's conditional probabilities, and line 2 is about the
        model's. They are the same only if the model is correct and the weights are the true ones. Without
        that, the sign rule may be good, but nothing here shows it to be the best.
    """,
)

crossing = Formula(
    id="model-crossing",
    title="Challenge: where the curves cross",
    prompt=r"""
        A fraction $f$ of a population is of class 1. The one feature, $x$, is normal with variance 1 in each
        class, with mean 0 in class 0 and mean 2 in class 1. So its density curve is proportional to
        $e^{-x^2/2}$ in one and $e^{-(x - 2)^2/2}$ in the other, with the same constant.

        On paper, find the true log-odds of class 1 at $x$. Then enter the threshold of the Bayes classifier,
        in terms of $f$.
    """,
    answer="1 + log((1-f)/f)/2",
    symbols={"f": (0, 1)},
    mistakes=[
        Mistake(
            "1",
            "Halfway between the means is right only for equally common classes. Each density must be "
            "multiplied by its class's share.",
            name="ignored the class shares",
        ),
        Mistake(
            "1 + log(f/(1-f))/2",
            "Check the direction. As class 1 becomes rarer, should it take more evidence to "
            "predict it, or less?",
            name="inverted the class shares",
        ),
        Mistake(
            "1 + log((1-f)/f)",
            "Nearly. When you solve for $x$, the slope of the log-odds divides every term.",
            name="did not divide by the slope",
        ),
        Mistake(
            "1 + log((1-f)/f)/4",
            r"Look again at the difference of the exponents: each has a factor $\frac12$.",
            name="lost the half in the exponents",
        ),
        Mistake(
            "2 + log((1-f)/f)",
            r"At $f = \frac12$ this is 2, the centre of class 1. Solving for $x$ means dividing by the slope "
            "of the log-odds.",
            name="divided neither term by the slope",
        ),
        Mistake(
            "log((1-f)/f)/2",
            r"At $f = \frac12$ this is 0, the centre of class 0. Expanding $(x - 2)^2$ leaves a constant.",
            name="lost the constant term",
        ),
    ],
    hints=[
        r"The odds are $f\,e^{-(x-2)^2/2}$ divided by $(1 - f)\,e^{-x^2/2}$.",
        "Take the logarithm and expand the square. The terms in $x^2$ cancel. Set what remains to zero.",
    ],
    solution=r"""
        By Bayes' rule the odds are the ratio of the two curves, each scaled by its share. The log-odds are

        $$\begin{aligned}
        &\log\frac{f}{1 - f} - \frac{(x - 2)^2}{2} + \frac{x^2}{2} \\
        &\quad = \log\frac{f}{1 - f} - 2 + 2x.
        \end{aligned}$$

        They are zero at $x = 1 + \frac12\log\frac{1 - f}{f}$. Notice that the log-odds are exactly linear in
        $x$. For this population the logistic model is correct, with slope 2, and the sign rule with the true
        weights is the Bayes classifier.
    """,
)
