"""Exercises of the lesson on softmax and cross-entropy."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.exercises import _softmax_answers as answers
from logitlab.exercises import _softmax_pictures as pictures
from logitlab.likelihood import with_ones
from logitlab.links import sigmoid
from logitlab.multiclass import softmax


@varied
def three_scores(random: Random) -> Number:
    scores = np.array([random.choice(options) for options in ([2, 3, 4], [1, 2, 0.5], [-1, -0.5, 0.25])])
    first, second, third = scores
    p = softmax(scores)
    return Number(
        id="softmax-three-scores",
        title="From scores to a probability",
        prompt=f"""
            A flower has scores ${first:g}$ for setosa, ${second:g}$ for versicolor and ${third:g}$ for
            virginica. What probability does softmax give to versicolor? Give three decimal places.
        """,
        answer=p[1],
        tolerance=0.0005,
        mistakes=[
            Mistake(
                second / scores.sum(),
                "You divided by the sum of the raw scores. What would that rule give to a negative score?",
                name="did not exponentiate the scores",
            ),
            Mistake(
                float(sigmoid(second)),
                "That is the sigmoid of one score. A class's probability depends on its rivals' scores too.",
                name="took the sigmoid of one score",
            ),
            Mistake(
                softmax(scores[:2])[1],
                "Virginica is missing from your denominator. Even a low score has a positive exponential.",
                name="left a class out of the total",
            ),
            Mistake(p[0], "That is the probability of setosa.", name="answered for the wrong class"),
        ],
        hints=["Exponentiate all three scores.", "What share of their total belongs to versicolor?"],
        solution=rf"""
            $$\frac{{e^{{{second:g}}}}}{{e^{{{first:g}}} + e^{{{second:g}}} + e^{{{third:g}}}}}
            = \frac{{{np.exp(second):.4f}}}{{{np.exp(scores).sum():.4f}}} = {p[1]:.3f}.$$

            The other two probabilities are {p[0]:.3f} and {p[2]:.3f}. Setosa's score leads by
            {first - second:g}, so it is $e^{{{first - second:g}}}$ times as probable as versicolor.
        """,
    )


@varied
def avoidable_loss(random: Random) -> Number:
    q0, q1 = q = np.array(random.choice([(0.5, 0.5), (0.6, 0.4), (0.3, 0.7), (0.2, 0.8)]))
    p0, p1, p2 = random.choice([(0.8, 0.1, 0.1), (0.7, 0.2, 0.1), (0.1, 0.6, 0.3), (0.4, 0.4, 0.2)])
    p = np.array([p0, p1])
    cross_entropy, entropy = -q @ np.log(p), -q @ np.log(q)
    saving = cross_entropy - entropy
    return Number(
        id="softmax-avoidable-loss",
        title="How much of the loss is our fault?",
        prompt=rf"""
            Among flowers with certain measurements, the three species truly occur in the proportions
            $({q0},\ {q1},\ 0)$. Our model predicts $({p0},\ {p1},\ {p2})$. By how much would the best
            possible model lower the expected cross-entropy loss on these flowers? Use natural logarithms, and
            give three decimal places.
        """,
        answer=saving,
        tolerance=0.0005,
        mistakes=[
            Mistake(
                cross_entropy,
                "That is our whole expected loss. Even the best model cannot be sure which of two species "
                "such a flower is.",
                name="gave the whole cross-entropy",
            ),
            Mistake(
                entropy,
                "That is the loss that the best model still suffers. How much larger is ours?",
                name="gave the entropy",
            ),
            Mistake(saving / np.log(2), "That is in bits. Use base $e$, not base 2.", name="used base 2"),
            Mistake(saving / np.log(10), "Use the natural logarithm, not base 10.", name="used base 10"),
            Mistake(
                p @ np.log(p / q),
                "You weighted the terms by our predictions. An expected loss weights each class by how often "
                "it truly occurs.",
                name="swapped truth and prediction",
            ),
            Mistake(
                -saving,
                "The sign is flipped. Can any model beat the true proportions?",
                name="flipped the sign",
            ),
        ],
        hints=[
            "Which prediction has the least expected loss? What is the name for our excess over it?",
            r"Add up $q_k\log(q_k/p_k)$, where $\mathbf{q}$ is the truth. A class with $q_k = 0$ adds 0.",
        ],
        solution=rf"""
            The best model predicts the true proportions, so the saving is the divergence:

            $${q0}\log\frac{{{q0}}}{{{p0}}} + {q1}\log\frac{{{q1}}}{{{p1}}} = {saving:.3f}.$$

            Our cross-entropy is {cross_entropy:.3f}, of which the entropy, {entropy:.3f}, is unavoidable. The
            order matters. If truth and prediction changed places the divergence would be infinite, since we
            would be calling impossible a class that occurs {p2:.0%} of the time.
        """,
    )


def _loss_cases() -> list[tuple[object, ...]]:
    random = np.random.default_rng(5)
    shapes = [(1, 2), (3, 3), (2, 7), (40, 4)]
    return [
        (np.array([[2.0, 1.0, -1.0], [0.0, 0.5, 3.0]]), np.array([1, 2])),
        (np.zeros((3, 5)), np.array([0, 4, 2])),
        (np.array([[1000.0, 999.0, 998.0], [-1000.0, -998.0, -999.0]]), np.array([1, 0])),
        (np.array([[0.0, -800.0]]), np.array([1])),
        # exp(715) overflows but exp(-715) is not yet 0, which tells two mistakes apart.
        (np.array([[715.0, 0.0]]), np.array([1])),
        (np.array([[-1000.0, 1000.0, 1000.0], [1000.0, -1000.0, -1000.0]]), np.array([0, 0])),
        (np.array([[-999.0, -1000.0]]), np.array([0])),
        *(
            (random.uniform(-reach, reach, (N, K)).round(1), random.integers(K, size=N))
            for reach in (4, 1000)
            for N, K in shapes
        ),
        # So many totals that their product is beyond a float.
        (random.uniform(0, 0.5, (400, 10)).round(1), random.integers(10, size=400)),
    ]


stable_loss = Code(
    id="softmax-stable-loss",
    title="A loss that cannot overflow",
    prompt=r"""
        An example with scores $f_0, \dots, f_{K-1}$ and true class $y$ has the cross-entropy loss
        $-f_y + \log\sum_j e^{f_j}$. Return its **mean** over $N$ examples. `scores` has shape `(N, K)`, and
        `y` holds $N$ integers from 0 to $K - 1$. Your function must stay accurate for any scores from $-1000$
        to $1000$.
    """,
    starter="def mean_loss(scores, y):\n    ...\n",
    answer=answers.mean_loss,
    cases=_loss_cases,
    integers=["scores"],
    picture=pictures.losses_beside(answers.mean_loss),
    mistakes=[
        Mistake(
            answers.unshifted,
            "The formula is right, but `np.exp` overflows above about 709. Shift each row so that no score "
            "is positive before you exponentiate.",
            name="overflowed the exponential",
        ),
        Mistake(
            answers.log_of_probability,
            "Here a true class's probability is too small for a float, although its log is an ordinary "
            "number. If you form the probability, take the log of the fraction on paper first. If not, check "
            "that your shift leaves no score positive.",
            name="took the log of a rounded probability",
        ),
        Mistake(
            answers.shifted_by_true_score,
            "Here a rival leads the true class by more than 709, so `np.exp` overflows if you shift by the "
            "true class's score, or by any other that is as low. Which shift leaves no score positive?",
            name="shifted by the true class's score",
        ),
        Mistake(
            answers.one_shift_for_all,
            "Here one row lies far below another. If its shift is far above its own scores, as the largest "
            "score of the whole array is, all its exponentials round to 0. Shift each row by its own largest "
            "score.",
            name="used one shift for every row",
        ),
        Mistake(
            answers.half_shifted,
            "You shifted the scores inside the log-sum-exp, but not the true class's score. A shift is free "
            "only if every score gets it.",
            name="shifted only some scores",
        ),
        Mistake(
            answers.summed_loss,
            "That is the sum over the examples, where the mean was asked for.",
            name="summed instead of averaging",
        ),
        Mistake(
            answers.every_label_for_every_row,
            r"`scores[:, y]` is an $N \times N$ table that pairs every row with every label. You want one "
            "entry from each row, so give an array of row numbers as well.",
            name="paired every row with every label",
        ),
        Mistake(
            answers.shifted_by_mean,
            "Here a score is more than 709 above the middle of its row, so `np.exp` overflows after a shift "
            "such as the mean. Which shift leaves no score positive?",
            name="shifted by the middle of the row",
        ),
    ],
    hints=[
        "`scores.max(axis=1, keepdims=True)` is a column holding the largest score of each row.",
        "`scores[np.arange(len(y)), y]` picks out the score of each true class.",
    ],
    solution=r"""
        After the shift each row's largest exponential is 1, so its total lies between 1 and $K$ and has a
        harmless logarithm. The true class's score enters by subtraction alone, so it may be as low as it
        likes.
    """,
)


def _gradient_cases() -> list[tuple[object, ...]]:
    random = np.random.default_rng(6)
    shapes = [
        (9, 2, 4),
        (1, 1, 2),
        (1, 4, 3),
        (2, 1, 3),
        (3, 3, 3),
        (3, 2, 3),
        (4, 6, 2),
        (12, 3, 10),
        (80, 2, 3),
    ]
    return [
        (np.zeros((3, 2)), np.array([[-1.0], [0.0], [1.0], [3.0]]), np.array([0, 1, 2, 2])),
        (random.normal(size=(3, 2)).round(2), np.array([[0.5], [2.0]]), np.array([1, 0])),
        (random.normal(size=(4, 2)).round(2), np.array([[-1.5], [2.0], [0.5]]), np.array([3, 3, 1])),
        *(
            (
                random.normal(size=(K, D + 1)).round(2),
                random.uniform(-3, 3, (N, D)).round(2),
                random.integers(K, size=N),
            )
            for N, D, K in shapes
        ),
        # Nearly certain, and right. Then an ordinary row between two whose scores are all high or all low.
        (np.array([[0.0, -0.1], [0.0, 0.1]]), np.array([[90.0]]), np.array([1])),
        (np.array([[0.0, 4.0], [0.5, 3.9]]), np.array([[250.0], [1.0], [-250.0]]), np.array([1, 0, 0])),
    ]


weight_gradient = Code(
    id="softmax-weight-gradient",
    title="The gradient for all classes at once",
    prompt=r"""
        Return the gradient of the softmax model's **summed** log-likelihood. It has the shape of `W`,
        `(K, D + 1)`: one row of weights for each class, intercept first. `X` has shape `(N, D)`, with no
        column of ones. `y` holds $N$ integer labels from 0 to $K - 1$, though some class may not occur.
        `softmax` turns each row of an array of scores into probabilities. The scores may be as large as
        $\pm 1000$. `W` holds floats.
    """,
    starter="def softmax_gradient(W, X, y):\n    ...\n",
    answer=answers.gradient,
    given={"softmax": softmax, "with_ones": with_ones},
    cases=_gradient_cases,
    integers=["X"],
    picture=pictures.climb_beside(answers.gradient),
    mistakes=[
        Mistake(
            answers.gradient_of_loss,
            "The sign is flipped: that is the gradient of the loss. The log-likelihood rises when the true "
            "class's score does.",
            name="flipped the sign",
        ),
        Mistake(
            answers.transposed,
            "The numbers are right, but you have a column for each class. `W` has a row.",
            name="transposed the result",
        ),
        Mistake(
            answers.classes_from_labels,
            "You counted the classes from the labels, but a class may have no examples. Count them from `W`.",
            name="counted the classes from the labels",
        ),
        Mistake(
            answers.mean_gradient,
            "That is the mean over the examples, where the sum was asked for.",
            name="averaged instead of summing",
        ),
        Mistake(
            answers.labels_as_numbers,
            "You subtracted probabilities from the label itself. The label 2 is a name, not twice the label "
            "1. Turn each label into a one-hot row first.",
            name="treated labels as numbers",
        ),
        Mistake(
            answers.softmax_over_examples,
            "Your probabilities sum to 1 over the examples, not over the classes. Give `softmax` an array "
            "with one row for each example.",
            name="normalised over the examples",
        ),
        Mistake(
            answers.true_class_only,
            "Each of your examples moves only its own class's weights. The other scores are in the "
            "denominator, so they have gradients too.",
            name="moved only the true class",
        ),
    ],
    hints=[
        r"Build two $N \times K$ arrays, the one-hot labels and the probabilities. `np.eye(K)[y]` "
        "is the first.",
        "Column $k$ of their difference holds the residuals for class $k$. Multiply its "
        "transpose by `with_ones(X)`.",
    ],
    solution=r"""
        It is the two-class gradient with a column of residuals for each class. Each example's residuals
        add up to $1 - 1 = 0$, so the rows of the gradient add up to the zero vector, which is a quick
        check on your code.
    """,
)

different_weights = Choice(
    id="softmax-different-weights",
    title="Two programs, two answers",
    prompt=r"""
        Two programs fit an unpenalised softmax model to the same data, which have one feature. Both report
        convergence. Here are their weights, as (intercept, slope).

        $$\begin{array}{c|cc}
        \text{class} & \text{A} & \text{B} \\ \hline
        0 & (0,\ 0) & (-1,\ -3) \\
        1 & (2,\ 4) & (1,\ 1) \\
        2 & (1,\ 5) & (0,\ 2)
        \end{array}$$

        What should you conclude?
    """,
    options=[
        Option(
            "One of them has not converged, because a concave function has only one maximum.",
            "Concavity rules out false peaks, but allows a level ridge of equally good ones. "
            "Try computing both programs' scores at $x = 1$.",
            name="assumed a single maximum",
        ),
        Option(
            "They disagree about class 0: B says that it gets less probable as $x$ grows, and A that "
            "it does not.",
            "A slope of zero keeps a class's *score* fixed. What happens to its probability while both its "
            "rivals' scores rise?",
            name="read a slope as a change in probability",
        ),
        Option(
            "They are the same model: at every $x$ they give each class the same probability.",
            "Every row of B is the row of A minus (1, 3), so all three scores shift together.",
            correct=True,
        ),
        Option(
            "They predict the same classes, but A is more confident, since its weights are larger.",
            "*Multiplying* the weights would change the confidence. Is A a multiple of B?",
            name="took a shift for a rescaling",
        ),
    ],
    hints=["Subtract B from A, row by row.", "How do the three scores of one input differ between programs?"],
    solution=r"""
        At any $x$, each of A's scores exceeds B's by $1 + 3x$. A common shift cancels in softmax, so
        these are one model written in two ways. A has set class 0's weights to zero, and B has made each
        column sum to zero. To compare softmax fits, compare their probabilities, or the differences
        between their rows.
    """,
)

log_of_sum = Choice(
    id="softmax-log-of-sum",
    title="Find the flaw: a soft maximum",
    prompt=r"""
        Write the cross-entropy loss as $-f_y + \log\sum_j u_j$, where $u_j = e^{f_j}$, and let $m$ be the
        true class's lead over its best rival. Here is an argument. Suppose that one $u_j$ is far larger than
        the rest.

        1. Then $\sum_j u_j \approx \max_j u_j$.
        2. Hence $\log\sum_j u_j \approx \max_j u_j$.
        3. So the loss is about $\max_j f_j - f_y$.
        4. If the dominant class is not the true one, the loss is about $-m$.

        Which line is false?
    """,
    options=[
        Option(
            "Line 1",
            "Try $(1000, 2, 1)$: the sum is within 0.3% of the largest term. Carry those numbers on.",
            name="doubted that one term dominates",
        ),
        Option("Line 2", "The logarithm was applied to one side only.", correct=True),
        Option(
            "Line 3",
            "It does not follow from the line above, but it is true when one score dominates. "
            "Try the scores $(10, 0, 0)$ with $y = 1$ in every line.",
            name="blamed the approximate loss",
        ),
        Option(
            "Line 4",
            r"Then the dominant class is the best rival, so $\max_j f_j - f_y$ is exactly $-m$. Look higher.",
            name="blamed the link to the margin",
        ),
    ],
    hints=["Put in numbers, such as $u = (1000, 2, 1)$.", "What was done to each side after line 1?"],
    solution=r"""
        With $u = (1000, 2, 1)$, line 2 claims that $6.9 \approx 1000$. It should read
        $\log\sum_j u_j \approx \max_j \log u_j = \max_j f_j$. The log of a sum *of exponentials* is close to
        the largest *exponent*. Line 3 silently uses the correct version.
    """,
)

larger_margin = Choice(
    id="softmax-larger-margin",
    title="Find the flaw: margins and losses",
    prompt=r"""
        The margin $m$ is the true class's score minus its best rival's. Here is an argument. The
        cross-entropy loss lies between $\log(1 + e^{-m})$ and $\log(1 + (K-1)e^{-m})$, and both fall as $m$
        grows. So of two examples, the one with the larger margin always has the smaller loss.

        In each pair of score vectors below, the first class is the true one. Which pair refutes the claim?
    """,
    options=[
        Option(
            "$(2, 0, 0, 0)$ and $(1, 0, 0, 0)$",
            "The rivals are identical and the true score is higher in the first, so here the larger margin "
            "does have the smaller loss.",
            name="chose a pair with the same rivals",
        ),
        Option(
            "$(1, 0, 0, 0)$ and $(0.5, 0, -9, -9)$",
            "The first has the larger margin, but it has three serious rivals and the second has only one.",
            correct=True,
        ),
        Option(
            "$(1, 0, -9, -9)$ and $(0.5, 0, 0, 0)$",
            "The first has the larger margin *and* fewer close rivals, and both lower its loss.",
            name="gave the larger margin fewer rivals",
        ),
        Option(
            "$(9, 8, 8, 8)$ and $(1, 0, 0, 0)$",
            "These differ by a common shift. They have the same margin and the same loss.",
            name="chose a shifted copy",
        ),
        Option(
            "None: the claim is true.",
            "Two numbers can each lie between falling bounds and still be in the wrong order, if their "
            "ranges overlap. When is the loss near the top of its range, and when near the bottom?",
            name="believed the claim",
        ),
    ],
    hints=[
        "The margin looks at the best rival only. How many rivals does the loss look at?",
        "Look for a larger margin at its upper bound, against a smaller margin near its lower bound.",
    ],
    solution=r"""
        The scores $(1, 0, 0, 0)$ have margin 1 and loss $\log(1 + 3e^{-1}) = 0.744$. The scores
        $(0.5, 0, -9, -9)$ have margin 0.5 and loss about $\log(1 + e^{-0.5}) = 0.474$. The claim holds for
        two classes, where the bounds coincide, and not in general.
    """,
)

sure_margin = Formula(
    id="softmax-sure-margin",
    title="Challenge: a margin that guarantees confidence",
    prompt="""
        A softmax model has $K$ classes. You know an example's margin $m$, the true class's score minus its
        best rival's, but nothing else about its scores. What is the smallest margin that guarantees the true
        class a probability of at least $p$? Answer in terms of $K$ and $p$.
    """,
    answer="log((K-1)*p/(1-p))",
    symbols={"K": {2, 3, 4, 5, 10, 1000, 10**6}, "p": (0, 1)},
    mistakes=[
        Mistake(
            "log(p/(1-p))",
            "That suffices against one rival. A guarantee must cover the worst case for the other scores.",
            name="allowed for one rival only",
        ),
        Mistake(
            "log(K*p/(1-p))", "Nearly. The true class is not one of its own rivals.", name="counted K rivals"
        ),
        Mistake(
            "-log((K-1)*p/(1-p))",
            "The sign is flipped: asking for a larger $p$ must need a larger margin.",
            name="flipped the sign",
        ),
        Mistake(
            "(K-1)*p/(1-p)", "That is $e^m$, and the question asks for $m$.", name="forgot the logarithm"
        ),
        Mistake(
            "log((K-1)/(1-p))",
            "That margin is enough, but a smaller one will do. Keep the 1 in $1 + (K-1)e^{-m}$ as you solve.",
            name="gave more margin than is needed",
        ),
    ],
    hints=[
        r"The true class has probability $e^{-\ell}$. Which bound on $\ell$ is the worst case, "
        "and can it occur?",
        "Set $1/(1 + (K-1)e^{-m})$ equal to $p$, and solve for $m$.",
    ],
    solution=r"""
        The worst case is that all the rivals tie. The true class then has probability $1/(1 + (K-1)e^{-m})$,
        which is at least $p$ when

        $$m \ge \log\frac{p}{1-p} + \log(K-1).$$

        This is the two-class log-odds plus a term for the extra rivals. To be 90% sure takes a margin
        of 2.2 with two classes, and only 9.1 with a thousand.
    """,
)
