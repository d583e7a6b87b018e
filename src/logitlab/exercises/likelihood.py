"""Exercises of the lesson ``likelihood``."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.exercises import model
from logitlab.exercises._cases import random_cases
from logitlab.figures.likelihood import your_heights, your_walk
from logitlab.likelihood import with_ones
from logitlab.links import sigmoid

probability = model.probability.answer


@varied
def three_flowers(random: Random) -> Number:
    p1, p2 = random.choice([0.9, 0.8, 0.7, 0.6]), random.choice([0.2, 0.1, 0.3])
    p3 = random.choice([0.4, 0.3, 0.2])
    factors = np.array([p1, 1 - p2, p3])
    return Number(
        id="likelihood-three-flowers",
        title="Three flowers",
        prompt=f"""
            Some weights give three flowers the probabilities $p_1 = {p1}$, $p_2 = {p2}$ and $p_3 = {p3}$ of
            being virginica, which is class 1. The labels turn out to be $y_1 = 1$, $y_2 = 0$ and $y_3 = 1$.
            What is the likelihood of these weights? Give three decimal places.
        """,
        answer=factors.prod(),
        tolerance=0.0005,
        mistakes=[
            Mistake(
                p1 * p2 * p3,
                "That is the probability that all three are virginica. The second is not: what probability "
                "did the model give to the label that it really has?",
                name="ignored the labels",
            ),
            Mistake(
                np.maximum(factors, 1 - factors).prod(),
                "You scored the labels that the model would predict. The likelihood scores the labels that "
                "were observed, even when the model thought them unlikely. Look again at the third flower.",
                name="scored the predicted labels",
            ),
            Mistake(
                factors.sum(),
                "You added the three factors, and got more than any probability can be. How do the "
                "probabilities of independent events combine?",
                name="added the factors",
            ),
            Mistake(
                factors.mean(),
                "That is the average of the three factors. We want all three labels to occur at once.",
                name="averaged the factors",
            ),
            Mistake(
                np.log(factors).sum(),
                "That is the logarithm of the likelihood. The question asks for the probability itself.",
                name="gave the log-likelihood",
            ),
        ],
        hints=[
            "For each flower, write down the probability that the model gave to its observed label.",
            "A flower with $y_n = 0$ contributes $1 - p_n$. The labels are independent given the inputs.",
        ],
        solution=rf"""
            The observed labels had probabilities ${p1}$, $1 - {p2} = {1 - p2:g}$ and ${p3}$, so the
            likelihood is ${p1} \times {1 - p2:g} \times {p3} = {factors.prod():.3f}$. The model would have
            misclassified the third flower, and that flower supplies the smallest factor.
        """,
    )


probability_of_weights = Choice(
    id="likelihood-probability-of-weights",
    title="Find the flaw: what is probable?",
    prompt=r"""
        A report compares two candidate weight vectors, A and B, on the same data.

        1. Under A, the observed labels have probability 0.006.
        2. Under B, they have probability 0.002.
        3. So the labels are three times as probable under A as under B.
        4. So there is a 75% chance that A is the right one of the two.

        Where does the reasoning first go wrong?
    """,
    options=[
        Option(
            "Lines 1 and 2: such small probabilities show that neither candidate can be right.",
            "Small is normal. Ten labels can come out in 1,024 ways, and the probability is shared among "
            "them all. Even the true weights give a long list of labels a tiny probability.",
            name="rejected small likelihoods",
        ),
        Option(
            "Line 3: likelihoods of different weights cannot be compared.",
            "They can, on the same data, and that is what they are for. Line 3 only divides two "
            "probabilities of the same event.",
            name="would not compare likelihoods",
        ),
        Option(
            "Line 4: it does not follow from the lines before it.",
            "Yes. Lines 1 to 3 are about the probability of the labels. Line 4 is about the probability "
            "of the weights, which also depends on how plausible A and B were before the data arrived.",
            correct=True,
        ),
        Option(
            "Nowhere: $0.006 / (0.006 + 0.002) = 0.75$.",
            "The arithmetic is right, but it hides an assumption. Would you still say 75% if, before "
            "seeing these data, you had had strong reasons to think A absurd?",
            name="read likelihood as a probability of the weights",
        ),
    ],
    hints=[
        "In each line, ask which event is being given a probability.",
        r"What does Bayes' rule need to turn $P(\text{labels} \mid A)$ into $P(A \mid \text{labels})$?",
    ],
    solution=r"""
        Line 4 swaps the two sides of the conditioning bar. By Bayes' rule,

        $$\frac{P(A \mid \text{labels})}{P(B \mid \text{labels})} = 3 \times \frac{P(A)}{P(B)},$$

        so 75% is right only if A and B were equally probable beforehand. If B was nine times as probable
        as A beforehand, the chance of A is now 25%. The likelihood supplies the factor 3 and nothing more.
    """,
)

best_weights = Choice(
    id="likelihood-arg-min",
    title="Find the flaw: three ways to say it",
    prompt=r"""
        A set of notes defines the maximum-likelihood weights $\hat{\mathbf{w}}$ in three ways, and says that
        they agree. Which one gives something else?
    """,
    options=[
        Option(
            r"$\arg\max_{\mathbf{w}} \frac{1}{N} \sum_n \log P(y_n \mid \mathbf{x}_n, \mathbf{w})$",
            "Dividing by $N$ changes the height of the peak but not where it is, so this one is fine.",
            name="thought that averaging moves the peak",
        ),
        Option(
            r"$\arg\min_{\mathbf{w}} \sum_n \log P(y_n \mid \mathbf{x}_n, \mathbf{w})$",
            "Yes. This looks for the weights under which the observed labels are *least* probable. "
            "A minus sign has been lost.",
            correct=True,
        ),
        Option(
            r"$\arg\min_{\mathbf{w}} \sum_n \log \bigl(1 / P(y_n \mid \mathbf{x}_n, \mathbf{w})\bigr)$",
            r"It does say arg min, but $\log(1/P) = -\log P$. The lowest point of $-\mathcal{L}$ is the "
            r"highest point of $\mathcal{L}$, so this one is fine.",
            name="missed the minus sign in the reciprocal",
        ),
    ],
    hints=[
        r"Write each expression in terms of $\mathcal{L}$.",
        "If the model gave the observed labels higher probabilities, would the expression rise or fall?",
    ],
    solution=r"""
        They are $\arg\max \mathcal{L}/N$, $\arg\min \mathcal{L}$ and $\arg\min\,(-\mathcal{L})$.
        The first and the last are $\hat{\mathbf{w}}$. The middle one does not even exist: by making
        confident wrong predictions we can push $\mathcal{L}$ as low as we please.
        Optimisation software usually minimises, so remember to hand it $-\mathcal{L}$.
    """,
)

sigmoid_slope = Formula(
    id="likelihood-sigmoid-slope",
    title="The slope of the sigmoid",
    prompt=r"""
        The sigmoid is $\sigma(a) = (1 + e^{-a})^{-1}$. Differentiate it, and write $\sigma'(a)$ in terms of
        $p = \sigma(a)$ alone.
    """,
    answer="p*(1-p)",
    symbols={"p": (0, 1)},
    notation={"sigma(a)": "p", "sigmoid(a)": "p"},
    mistakes=[
        Mistake(
            "p*(p-1)",
            "This is negative, yet the sigmoid always rises. The chain rule brings two minus signs, one "
            "from the power $-1$ and one from $e^{-a}$.",
            name="lost a minus sign",
        ),
        Mistake(
            "p**2",
            "That is $1/(1 + e^{-a})^2$. The numerator, $e^{-a}$, has gone missing.",
            name="dropped the numerator",
        ),
        Mistake(
            "1-p",
            r"That is $e^{-a}/(1 + e^{-a})$, the slope of $\log\sigma$. The denominator should be squared.",
            name="did not square the denominator",
        ),
        Mistake(
            "(1-p)/p",
            "That is $e^{-a}$, the numerator. Now divide it by the denominator, $(1 + e^{-a})^2$.",
            name="dropped the denominator",
        ),
    ],
    hints=[
        r"The chain rule gives $e^{-a}/(1 + e^{-a})^2$. "
        r"Split that into $\frac{1}{1 + e^{-a}} \cdot \frac{e^{-a}}{1 + e^{-a}}$.",
        "The first factor is $p$. What do the two factors add up to?",
    ],
    solution=r"""
        $$\sigma'(a) = \frac{1}{1 + e^{-a}} \cdot \frac{e^{-a}}{1 + e^{-a}} = p\,(1 - p),$$

        because the first factor is $p$ and the two factors add up to 1.
    """,
)


@varied
def gradient_by_hand(random: Random) -> Number:
    low, middle = random.choice([-1, -2, -1.5, -3]), random.choice([0.5, 0.2, 0.8])
    high = random.choice([2, 1.5, 3, 4])
    slope = (high - low - middle) / 2
    return Number(
        id="likelihood-gradient-by-hand",
        title="A gradient by hand",
        prompt=rf"""
            Three examples have the feature values ${low}$, ${middle}$ and ${high}$, and the labels 0, 0
            and 1. What is $\partial\mathcal{{L}}/\partial w_1$, the derivative of the logistic log-likelihood
            with respect to the slope, at $\mathbf{{w}} = (0, 0)$? Give two decimal places.
        """,
        answer=slope,
        tolerance=0.005,
        mistakes=[
            Mistake(
                -slope,
                "Check the order of the subtraction. The class 1 example lies furthest to the right, so "
                "should a positive slope raise the likelihood or lower it?",
                name="flipped the sign",
            ),
            Mistake(
                -0.5,
                "That is the derivative with respect to the intercept. For the slope, each residual is "
                "multiplied by its feature.",
                name="gave the intercept's derivative",
            ),
            Mistake(
                high,
                r"You seem to have used $p_n = 0$. It is the activation that is 0; what is $\sigma(0)$?",
                name="took the sigmoid of 0 to be 0",
            ),
            Mistake(
                slope / 3,
                r"You divided by $N$. Here $\mathcal{L}$ is a sum over the examples, and so is its gradient.",
                name="averaged instead of summing",
            ),
        ],
        hints=[
            "With both weights zero, every example has the same $p_n$. Find it, then the three residuals.",
            "Multiply each residual by that example's feature value, and add.",
        ],
        solution=rf"""
            Every $p_n$ is $\sigma(0) = \frac12$, so the residuals are $-\frac12$, $-\frac12$ and $\frac12$.
            Multiply each by its feature and add:

            $$\frac{{\partial\mathcal{{L}}}}{{\partial w_1}}
            = {-low / 2:g} - {middle / 2:g} + {high / 2:g} = {slope:g}.$$

            The middle example pulls the slope down, but the other two outweigh it.
        """,
    )


correct_points = Choice(
    id="likelihood-correct-points",
    title="Find the flaw: the examples that are already right",
    prompt=r"""
        An example is *correctly classified* if the model gives its observed label a probability above one
        half. A student wants to compute the gradient of the logistic log-likelihood faster, and argues:

        1. The gradient is a sum with one term for each example.
        2. Each term is that example's error times its input.
        3. A correctly classified example has no error, so its term is zero.
        4. So we need only sum over the misclassified examples.

        Which is the first false line?
    """,
    options=[
        Option(
            "Line 1",
            "The log-likelihood is a sum over the examples, and the derivative of a sum is the sum of the "
            "derivatives. This line is sound.",
            name="doubted the sum over examples",
        ),
        Option(
            "Line 2",
            "This is right, provided that *error* means the residual. Does the word keep that meaning in "
            "the later lines?",
            name="doubted error times input",
        ),
        Option(
            "Line 3",
            r"Yes. It confuses the residual $y_n - p_n$ with a count of wrong predictions. "
            "At finite weights $p_n$ is never exactly 0 or 1, so no residual is zero.",
            correct=True,
        ),
        Option(
            "Line 4",
            "The conclusion is false, but it does follow from the line before. Try an example with "
            "$y_n = 1$ and $p_n = 0.6$.",
            name="blamed only the conclusion",
        ),
    ],
    hints=[
        "Take $y_n = 1$ and $p_n = 0.6$. Is the example classified correctly? What is its term?",
        "Which values can the sigmoid take?",
    ],
    solution=r"""
        Line 3. An example with $y_n = 1$ and $p_n = 0.6$ is classified correctly and still adds
        $0.4\,\mathbf{x}_n$ to the gradient.
        Since $0 < \sigma(a) < 1$ for every finite $a$, every residual is nonzero: the
        likelihood always wants a correct prediction to be more confident. Updating on mistakes alone is a
        different method, the perceptron, which does not estimate probabilities.
    """,
)


_NO_ONES = (
    "Two shapes do not fit together. The usual cause is a missing intercept: `w` has one more entry than "
    "`X` has columns, so `X @ w` fails until you put a column of ones in front of `X`."
)


def _cases() -> list[tuple[Array, Array, Array]]:
    """Ordinary data, one example, as many examples as weights, zero weights, and then random ones."""
    return [
        (np.array([0.5, -1.0]), np.array([[-1.0], [0.5], [2.0]]), np.array([0, 0, 1])),
        (
            np.array([-0.3, 0.8, 1.5]),
            np.array([[1.0, 2.0], [0.0, -1.0], [-2.0, 0.5], [1.5, -0.5], [0.2, 0.1]]),
            np.array([1, 0, 1, 0, 1]),
        ),
        (np.array([1.0, 2.0]), np.array([[0.5]]), np.array([0])),
        (np.array([-0.7, 0.4]), np.array([[1.0], [3.0]]), np.array([1, 0])),
        (np.zeros(3), np.array([[1.0, 2.0], [3.0, -1.0]]), np.array([1, 1])),
        *random_cases(2),
        (np.array([0.0, 0.2]), np.array([[-90.0], [80.0]]), np.array([0, 1])),  # Nearly certain, and right.
        (np.array([0.0, 0.1]), np.array([[-102.0], [104.0]]), np.array([1, 0])),  # Nearly certain, and wrong.
    ]


def _gradient(w: Array, X: Array, y: Array) -> Array:
    residuals = y - probability(w, X)
    return with_ones(X).T @ residuals


def _gradient_flipped(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (sigmoid(design @ w) - y)


def _gradient_of_mean(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (y - sigmoid(design @ w)) / len(y)


def _gradient_labels_as_column(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (y[:, None] - sigmoid(design @ w))


def _gradient_probabilities_as_column(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (y - sigmoid(design @ w[:, None]))


def _gradient_broadcast_summed(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return (design.T @ (y[:, None] - sigmoid(design @ w))).sum(axis=1)


def _gradient_without_intercept_entry(w: Array, X: Array, y: Array) -> Array:
    return X.T @ (y - sigmoid(w[0] + X @ w[1:]))


def _gradient_without_intercept_in_activation(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (y - sigmoid(X @ w[1:]))


def _gradient_without_any_intercept(w: Array, X: Array, y: Array) -> Array:
    return X.T @ (y - sigmoid(X @ w[1:]))


def _gradient_without_ones(w: Array, X: Array, y: Array) -> Array:
    return X.T @ (y - sigmoid(X @ w))


def _gradient_with_sigmoid_slope(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    p = sigmoid(design @ w)
    return design.T @ ((y - p) * p * (1 - p))


def _gradient_from_predicted_labels(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (y - (design @ w > 0))


def _gradient_without_sigmoid(w: Array, X: Array, y: Array) -> Array:
    design = with_ones(X)
    return design.T @ (y - design @ w)


gradient = Code(
    id="likelihood-gradient",
    title="Write the gradient",
    prompt=r"""
        Write $\nabla\mathcal{L}$, the gradient of the logistic log-likelihood, for activations of ordinary
        size. `X` has shape `(N, D)` and **no column of ones**, `y` holds `N` zeros and ones, and `w` has
        shape `(D + 1,)` with the intercept first. Return an array of the same shape as `w`.

        `probability(w, X)` returns all the $p_n$, and `with_ones(X)` puts a column of ones in front of `X`.
        `w` holds floats.
    """,
    starter='''
        def gradient(w, X, y):
            """Return the gradient of the summed log-likelihood."""
            ...
    ''',
    answer=_gradient,
    given={"sigmoid": sigmoid, "with_ones": with_ones},
    builds_on=[model.probability],
    cases=_cases,
    integers=["X"],
    picture=your_walk,
    mistakes=[
        Mistake(
            _gradient_flipped,
            "The sign is flipped, so your gradient points downhill. An example "
            "with label 1 should pull its activation up. Which way round is your residual?",
            name="flipped the sign",
        ),
        Mistake(
            _gradient_of_mean,
            r"Your result is $N$ times too small: you took the mean over the examples, but $\mathcal{L}$ is "
            "their sum.",
            name="averaged instead of summing",
        ),
        Mistake(
            _gradient_labels_as_column,
            "Your residuals form an N × N table. With `y` as a column, shape `(N, 1)`, and the "
            "probabilities of shape `(N,)`, NumPy broadcasts: it subtracts every probability from every "
            "label. Keep both one-dimensional.",
            name="made the labels a column",
        ),
        Mistake(
            _gradient_probabilities_as_column,
            "Your residuals form an N × N table. Your probabilities are a column, shape `(N, 1)`, and `y` "
            "has shape `(N,)`, so NumPy broadcasts one against the other. Print both shapes.",
            name="made the probabilities a column",
        ),
        Mistake(
            _gradient_broadcast_summed,
            "The shape is right, but you have summed an N × N table that pairs every label with every "
            "probability. Print the shape of your residuals: there should be one for each example.",
            name="summed a broadcast table",
        ),
        Mistake(
            _gradient_without_intercept_entry,
            "The slopes are right, but the intercept's entry is missing. It has a derivative too. Which "
            "input does $w_0$ multiply?",
            name="left out the intercept's derivative",
        ),
        Mistake(
            _gradient_without_intercept_in_activation,
            "The intercept is missing from your activations: changing `w[0]` does not change your result.",
            name="left the intercept out of the activations",
        ),
        Mistake(
            _gradient_without_any_intercept,
            "The intercept is missing, both from the activations and from the result. `X` comes without "
            "the column of ones, so you need to supply it.",
            name="left out the intercept altogether",
        ),
        Mistake(_gradient_without_ones, _NO_ONES, name="left out the column of ones"),
        Mistake(
            _gradient_with_sigmoid_slope,
            "You have kept the factor $p_n(1 - p_n)$ from the slope of the sigmoid. In the chain rule it "
            "cancels against the derivative of the logarithm.",
            name="kept the sigmoid's slope",
        ),
        Mistake(
            _gradient_from_predicted_labels,
            "You subtracted the predicted label, so only the misclassified examples count. The residual "
            "compares the label with a probability.",
            name="subtracted the predicted label",
        ),
        Mistake(
            _gradient_without_sigmoid,
            "You subtracted the activation from the label, as least squares would. The residual compares "
            "the label with a probability.",
            name="subtracted the activation",
        ),
    ],
    hints=[
        "The gradient is the sum of residual × input. `y - probability(w, X)` gives all the residuals.",
        "The residuals have shape `(N,)` and the design matrix `(N, D + 1)`. "
        "Which product of the two sums over the examples and leaves `(D + 1,)`?",
    ],
    solution=r"""
        Compute all $N$ residuals at once, put the ones in front of `X`, and form
        $X^\top(\mathbf{y} - \mathbf{p})$. The matrix product does the sum over the examples.
    """,
)

two_groups = Formula(
    id="likelihood-two-groups",
    title="Challenge: a second closed form",
    prompt=r"""
        A single feature takes only the values 0 and 1. A fraction $u$ of the examples with feature 0 have
        label 1, and so do a fraction $v$ of those with feature 1. Both fractions lie strictly between
        0 and 1. Set the gradient of the logistic log-likelihood to zero, and find the slope $\hat{w}_1$ in
        terms of $u$ and $v$.
    """,
    answer="log(v/(1-v)) - log(u/(1-u))",
    symbols={"u": (0, 1), "v": (0, 1)},
    mistakes=[
        Mistake(
            "log(v/(1-v))",
            "That is the whole activation of the second group, $w_0 + w_1$. The intercept is part of it.",
            name="gave the second group's activation",
        ),
        Mistake(
            "log(u/(1-u))",
            "That is the intercept. Now use the group whose feature is 1.",
            name="gave the intercept",
        ),
        Mistake(
            "v-u",
            "That is the change in probability between the groups, which least squares would give. "
            "On what scale is the logistic model linear?",
            name="subtracted the probabilities",
        ),
        Mistake(
            "log(u/(1-u)) - log(v/(1-v))",
            "Check the sign. If label 1 is more common when the feature is 1, the slope must be positive.",
            name="flipped the sign",
        ),
        Mistake(
            "log(v/u)",
            "That is the log of a ratio of probabilities. Activations are logs of odds.",
            name="used probabilities for odds",
        ),
        Mistake(
            "v*(1-u)/(u*(1-v))",
            "That is the odds ratio, $e^{w_1}$. One step remains.",
            name="gave the odds ratio",
        ),
    ],
    hints=[
        "In the equation for $w_1$, only the examples with feature 1 take part, and they all have the same "
        "$p_n$. Then subtract that equation from the equation for $w_0$.",
        r"You should find $\sigma(w_0 + w_1) = v$ and $\sigma(w_0) = u$. Invert the sigmoid in each.",
    ],
    solution=r"""
        The equation for $w_1$ says that the residuals of the group with feature 1 sum to zero, so
        $\sigma(w_0 + w_1) = v$. The equation for $w_0$ says that all the residuals sum to zero, so those
        of the other group do too, and $\sigma(w_0) = u$. Take log-odds and subtract:

        $$\hat{w}_1 = \log\frac{v}{1 - v} - \log\frac{u}{1 - u}.$$

        Two weights are enough to match two observed fractions exactly. With a third value of the feature
        they usually are not, and the trick fails.
    """,
)


def _saturated_cases() -> list[tuple[Array, Array, Array]]:
    """Ordinary cases, then confident predictions: right and wrong, in each class, up to ±1000."""
    far = np.array([[-1.0], [1.0]])
    return [
        *_cases(),
        (np.array([0.0, 40.0]), np.array([[-1.0], [0.01], [1.0]]), np.array([0, 1, 1])),
        (np.array([0.0, 40.0]), far, np.array([0, 0])),
        (np.array([0.0, 1000.0]), far, np.array([1, 0])),
        (np.array([0.0, 1000.0]), far, np.array([0, 1])),
        *((np.array([a, 0.0]), np.array([[1.0]]), np.array([y])) for a in (-1000, 1000) for y in (0, 1)),
        *(((w * 990 / abs(with_ones(X) @ w).max()).round(2), X, y) for w, X, y in random_cases(3)[-4:]),
        # An outlier among ordinary rows, then probabilities that have lost digits but are not yet 0 or 1.
        (np.array([0.0, 1.0]), np.array([[0.5], [-1000.0], [-2.0]]), np.array([0, 1, 1])),
        *((np.array([0.0, a]), far, np.array([0, 0])) for a in (-744.0, -36.5, 36.5, 744.0)),
        # So many factors that their product is beyond a float.
        (np.array([0.0, 0.01]), np.tile(far, (600, 1)), np.arange(1200) % 2),
    ]


def _log_likelihood(w: Array, X: Array, y: Array) -> float:
    a = w[0] + X @ w[1:]
    s = 2 * y - 1
    return -np.logaddexp(0, -s * a).sum()


def _log_likelihood_textbook(w: Array, X: Array, y: Array) -> float:
    p = sigmoid(w[0] + X @ w[1:])
    return (y * np.log(p) + (1 - y) * np.log(1 - p)).sum()


def _log_likelihood_of_chosen_factor(w: Array, X: Array, y: Array) -> float:
    p = sigmoid(w[0] + X @ w[1:])
    return np.log(np.where(y == 1, p, 1 - p)).sum()


def _log_likelihood_overflowing(w: Array, X: Array, y: Array) -> float:
    return np.log(sigmoid((2 * y - 1) * (w[0] + X @ w[1:]))).sum()


def _log_likelihood_overflowing_when_right(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (w[0] + X @ w[1:])
    return (z - np.log(1 + np.exp(z))).sum()


def _log_likelihood_overflowing_when_positive(w: Array, X: Array, y: Array) -> float:
    a = w[0] + X @ w[1:]
    return (y * a - np.log(1 + np.exp(a))).sum()


def _log_likelihood_clipped(w: Array, X: Array, y: Array) -> float:
    p = np.clip(sigmoid(w[0] + X @ w[1:]), 1e-15, 1 - 1e-15)
    return (y * np.log(p) + (1 - y) * np.log(1 - p)).sum()


def _log_likelihood_negated(w: Array, X: Array, y: Array) -> float:
    return np.logaddexp(0, -(2 * y - 1) * (w[0] + X @ w[1:])).sum()


def _log_likelihood_mean(w: Array, X: Array, y: Array) -> float:
    return -np.logaddexp(0, -(2 * y - 1) * (w[0] + X @ w[1:])).mean()


def _log_likelihood_labels_for_signs(w: Array, X: Array, y: Array) -> float:
    return -np.logaddexp(0, -y * (w[0] + X @ w[1:])).sum()


def _log_likelihood_of_opposite_labels(w: Array, X: Array, y: Array) -> float:
    return -np.logaddexp(0, (2 * y - 1) * (w[0] + X @ w[1:])).sum()


def _log_likelihood_with_one_as_exponent(w: Array, X: Array, y: Array) -> float:
    return -np.logaddexp(1, -(2 * y - 1) * (w[0] + X @ w[1:])).sum()


def _log_likelihood_without_intercept(w: Array, X: Array, y: Array) -> float:
    return -np.logaddexp(0, -(2 * y - 1) * (X @ w[1:])).sum()


def _log_likelihood_without_ones(w: Array, X: Array, y: Array) -> float:
    return -np.logaddexp(0, -(2 * y - 1) * (X @ w)).sum()


log_likelihood = Code(
    id="likelihood-stable",
    title="A log-likelihood that does not break",
    prompt=r"""
        Write the logistic log-likelihood $\mathcal{L}$ so that it stays accurate for activations as large as
        $\pm 1000$, whatever the label. `X` has shape `(N, D)` and **no column of ones**, `y` holds `N` zeros
        and ones, and `w` has shape `(D + 1,)` with the intercept first. Return one number.
    """,
    starter='''
        def log_likelihood(w, X, y):
            """Return the summed log-likelihood."""
            ...
    ''',
    answer=_log_likelihood,
    given={"sigmoid": sigmoid, "with_ones": with_ones},
    cases=_saturated_cases,
    integers=["w", "X"],
    picture=your_heights,
    mistakes=[
        Mistake(
            _log_likelihood_textbook,
            "This is the textbook form, and it takes the log of a saturated sigmoid. At $a = 40$, `p` "
            "rounds to 1, `log(1 - p)` is `-inf`, and 0 times that is `nan`. Work from the activations "
            "without ever forming `p`.",
            name="used the textbook form",
        ),
        Mistake(
            _log_likelihood_of_chosen_factor,
            "You avoided `nan`, but you still take the log of a saturated sigmoid: at $a = 40$, `1 - p` "
            "is exactly 0, so a wrong prediction scores `-inf` when it should score about $-40$.",
            name="took the log of 1 − p",
        ),
        Mistake(
            _log_likelihood_overflowing,
            "Nearly: this survives $a = 40$. But at a margin of $-1000$ the exponential overflows, so the "
            "probability saturates at 0 and its log is `-inf`. Take the log and the exponential in one step.",
            name="overflowed on very wrong predictions",
        ),
        Mistake(
            _log_likelihood_overflowing_when_right,
            "The algebra is right, and this survives very wrong predictions. But now the exponential "
            "overflows at a margin of $+1000$. `np.logaddexp` is safe at both ends.",
            name="overflowed on very right predictions",
        ),
        Mistake(
            _log_likelihood_overflowing_when_positive,
            r"The algebra is right, but $e^a$ overflows at $a = 1000$, before the logarithm is taken. "
            r"`np.logaddexp` computes $\log(1 + e^a)$ in one step.",
            name="overflowed on large activations",
        ),
        Mistake(
            _log_likelihood_clipped,
            "Clipping the probabilities hides the problem: every very wrong prediction now gets the same "
            "score, whether its margin is $-40$ or $-1000$. Find a form that needs no clipping.",
            name="clipped the probabilities",
        ),
        Mistake(
            _log_likelihood_negated,
            r"The sign is flipped: this is $-\mathcal{L}$. The log of a probability cannot be positive.",
            name="flipped the sign",
        ),
        Mistake(
            _log_likelihood_mean,
            r"You took the mean over the examples. $\mathcal{L}$ is their sum.",
            name="averaged instead of summing",
        ),
        Mistake(
            _log_likelihood_labels_for_signs,
            r"You multiplied the activations by the labels, 0 and 1, so every class 0 example scores "
            r"$-\log 2$ whatever the weights. The margin uses the signs, $-1$ and $+1$.",
            name="used labels for signs",
        ),
        Mistake(
            _log_likelihood_of_opposite_labels,
            "This is the log-likelihood of the opposite labels. A large positive margin should score "
            "nearly 0: check the sign in the exponent.",
            name="scored the opposite labels",
        ),
        Mistake(
            _log_likelihood_with_one_as_exponent,
            r"`np.logaddexp` exponentiates both its arguments, so you have computed $\log(e + e^{-z})$. "
            "Which power of $e$ is 1?",
            name="gave logaddexp 1 for 0",
        ),
        Mistake(_log_likelihood_without_ones, _NO_ONES, name="left out the column of ones"),
        Mistake(
            _log_likelihood_without_intercept,
            "The intercept is missing from your activations: changing `w[0]` does not change your result.",
            name="left out the intercept",
        ),
    ],
    hints=[
        "Compute the activations, the signs and then the margins. You do not need `sigmoid` at all.",
        r"$\log(1 + e^{-z}) = \log(e^0 + e^{-z})$, which is just what `np.logaddexp` computes.",
    ],
    solution=r"""
        Each term is $-\log(e^0 + e^{-z_n})$, with $z_n = s_n a_n$. `np.logaddexp` evaluates it without
        forming a probability or a huge exponential.
    """,
)
