"""Exercises of the lesson ``losses``."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.exercises import _loss_pictures as pictures
from logitlab.exercises._cases import random_cases
from logitlab.likelihood import with_ones
from logitlab.losses import logistic_loss


def _listed(values: Array, spec: str = "g") -> str:
    return r",\ ".join(format(value, spec) for value in values)


@varied
def risk_by_hand(random: Random) -> Number:
    w0, w1 = random.choice([-1, -0.5, -1.5]), random.choice([2, 2.5, 3, 4])
    activations, y = w0 + w1 * np.arange(3), np.array([0, 1, 0])
    z = (2 * y - 1) * activations
    losses = logistic_loss(z)
    return Number(
        id="losses-risk-by-hand",
        title="A risk by hand",
        prompt=rf"""
            Three examples have the feature values 0, 1 and 2, and the labels $y = 0$, 1 and 0.
            What is the logistic risk of the weights $w_0 = {w0}$, $w_1 = {w1}$? Give two decimal places.
        """,
        answer=losses.mean(),
        tolerance=0.005,
        mistakes=[
            Mistake(
                losses.sum(),
                r"That is the total loss, $-\mathcal{L}$. A risk is a mean.",
                name="summed instead of averaging",
            ),
            Mistake(
                logistic_loss(y * activations).mean(),
                "You multiplied the activations by the labels 0 and 1. Margins use the signs $-1$ and $+1$.",
                name="used labels for signs",
            ),
            Mistake(
                logistic_loss(activations).mean(),
                "You put the activations into the loss, so the labels played no part. Find the margins.",
                name="used activations for margins",
            ),
            Mistake(
                logistic_loss(-z).mean(),
                "A sign is wrong. The one misclassified example should have much the largest loss.",
                name="flipped the margins",
            ),
            Mistake(
                losses.mean() / np.log(10), "Use the natural logarithm, not base 10.", name="used base 10"
            ),
        ],
        hints=[
            "Make a table with a row for each example: activation, sign, margin, loss.",
            r"Only the third margin is negative. Each loss is $\log(1 + e^{-z})$.",
        ],
        solution=rf"""
            The activations are ${_listed(activations)}$ and the signs $-1,\ +1,\ -1$, so the margins are
            ${_listed(z)}$. Their losses $\log(1 + e^{{-z}})$ are ${_listed(losses, ".4f")}$, with mean
            {losses.mean():.4f}. One confident mistake accounts for most of it.
        """,
    )


which_surrogate = Choice(
    id="losses-which-surrogate",
    title="Four candidates",
    prompt=r"""
        A good surrogate loss is continuous and convex, has $\ell'(0) < 0$, and is at least
        $c\,\mathbf{1}[z \le 0]$ for some $c > 0$. Which of these has all four properties?
    """,
    options=[
        Option(
            r"$\ell(z) = \max(0, -z)$",
            r"It is continuous and convex, but look at $z = 0$. What risk does it give to $\mathbf{w} = "
            r"\mathbf{0}$, which decides nothing?",
            name="chose a loss that is zero at zero",
        ),
        Option(
            r"$\ell(z) = 1/(1 + e^{z})$",
            "This is a smoothed step, and it has three of the properties. But it levels off on the left as "
            "well as on the right. Can a convex function do that?",
            name="chose a loss that is not convex",
        ),
        Option(
            r"$\ell(z) = 1 + z^2$",
            "It is convex and lies above the step, but it charges the same for $z$ and $-z$. What is its "
            "slope at 0?",
            name="chose a loss that is level at zero",
        ),
        Option(
            r"$\ell(z) = e^{-z}$",
            r"Yes. It is continuous and convex, at least 1 for $z \le 0$, and has slope $-1$ at 0.",
            correct=True,
        ),
    ],
    hints=[
        "Sketch each one, with the zero-one step beside it.",
        "For each, find the value and the slope at 0. Then check the convexity of those that remain.",
    ],
    solution=r"""
        Only $e^{-z}$, the *exponential loss*. The loss $\max(0, -z)$ is 0 at $z = 0$, so no $c > 0$ works
        and zero weights minimise its risk. The smoothed step $1/(1 + e^z)$ is concave for $z < 0$. And
        $1 + z^2$ has slope 0 at 0, so it does not prefer right answers to wrong ones.
    """,
)


@varied
def most_errors(random: Random) -> Number:
    total, N = random.choice([40, 15, 22, 33, 47, 58, 65, 90]), random.choice([500, 300, 800])
    bound = total / np.log(2)
    return Number(
        id="losses-most-errors",
        title="Errors from a log-likelihood",
        prompt=f"""
            A logistic regression on {N} examples has a log-likelihood of $-{total}$. At most how many of
            those examples does it misclassify? Give a whole number.
        """,
        answer=np.floor(bound),
        tolerance=0,
        mistakes=[
            Mistake(
                total,
                "That would be so if each error cost at least 1. What is the cheapest error?",
                name="charged 1 for each error",
            ),
            Mistake(
                np.ceil(bound),
                f"You rounded up. Would that many errors fit within a total loss of {total}?",
                name="rounded up",
            ),
            Mistake(
                bound,
                "That is the bound, but errors come in whole numbers.",
                name="gave a fraction of an error",
            ),
            Mistake(
                np.floor(total * np.log(2)),
                rf"You multiplied by $\log 2$. If each error costs less than 1, can you afford more than "
                f"{total} of them, or fewer?",
                name="multiplied by log 2",
            ),
            Mistake(
                np.floor(total / np.log10(2)), "Use the natural logarithm, not base 10.", name="used base 10"
            ),
        ],
        hints=[
            f"The logistic losses of all {N} examples add up to {total}, and none is negative.",
            "What is the least that a misclassified example can contribute?",
        ],
        solution=rf"""
            Each error costs at least $\log 2 = 0.693$, and ${total}/\log 2 = {bound:.1f}$. So there are at
            most {int(bound)} errors, whatever the number of examples. There are probably far fewer: to reach
            the bound, nearly every error must lie almost on the boundary and nearly every other example far
            from it.
        """,
    )


accuracy = Choice(
    id="losses-accuracy",
    title="Find the flaw: the most accurate line",
    prompt=r"""
        You fit a logistic regression, then find another straight boundary that makes fewer errors on the
        same training data. Here is an argument that the fitting code must have a bug:

        1. Maximum likelihood finds the weights with the least logistic risk.
        2. The logistic risk, divided by $\log 2$, is an upper bound on the training error rate.
        3. So maximum likelihood finds the weights with the least training error rate.

        What is wrong?
    """,
    options=[
        Option(
            "Line 1: the fit may be stuck at a local minimum of the risk.",
            "The logistic risk is convex, so it has no false minima. The other boundary really does have a "
            "higher risk.",
            name="blamed a local minimum",
        ),
        Option(
            "Line 2: the bound holds only for separable data, or when the logistic model is correct.",
            "Its proof compares two losses one example at a time, and assumes nothing about "
            "where the data came from.",
            name="doubted the bound",
        ),
        Option(
            "Line 3: minimising a bound is not minimising the thing bounded.",
            "Yes. Minimising an upper bound keeps the error rate below something, but other weights may have "
            "a higher bound and a lower error rate.",
            correct=True,
        ),
        Option(
            "Nothing. Maximum likelihood can be beaten on held-out data, but not on its own training data.",
            "On its training data it cannot be beaten *for likelihood*. Would it accept two slight errors "
            "to avoid one very confident error?",
            name="found no flaw",
        ),
    ],
    hints=[
        r"Suppose that $f \le g$ everywhere. Must $f$ be least where $g$ is least?",
        r"Compare the margins $(-0.1, -0.1, 2)$ with $(1, 1, -3)$, by errors and by total logistic loss.",
    ],
    solution=r"""
        Lines 1 and 2 are true, and line 3 does not follow. The margins $(-0.1, -0.1, 2)$ mean two errors and
        a total loss of 1.62. The margins $(1, 1, -3)$ mean one error and a total loss of 3.68. Likelihood
        prefers the first, and accuracy the second. There is no bug: the fit was never asked to count errors.
    """,
)


def _cases() -> list[tuple[Array, Array, Array]]:
    """Margins on both sides of 0 and 1, then all beyond 1, all zero, exactly 1, and at random."""
    X, y = np.array([[-2.0], [0.25], [1.0], [3.0]]), np.array([0, 0, 1, 1])
    return [
        (np.array([-0.5, 1.0]), X, np.array([0, 0, 0, 1])),
        (np.array([-5.0, 8.0]), X, y),
        (np.zeros(2), X, y),
        (np.array([0.0, 1.0]), X, y),
        *random_cases(10),
        (np.array([0.0, 1.0]), np.array([[0.9999], [-1.0001]]), np.array([1, 0])),  # Either side of 1.
        (np.array([0.0, -300.0]), X, y),
    ]


def _hinge_risk(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.maximum(0, 1 - z).mean()


def _hinge_total(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.maximum(0, 1 - z).sum()


def _hinge_of_activations(w: Array, X: Array, y: Array) -> float:
    return np.maximum(0, 1 - with_ones(X) @ w).mean()


def _hinge_with_labels(w: Array, X: Array, y: Array) -> float:
    return np.maximum(0, 1 - y * (with_ones(X) @ w)).mean()


def _hinge_after_mean(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.maximum(0, np.mean(1 - z))


def _hinge_at_zero(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.maximum(0, -z).mean()


def _hinge_of_worst(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.max(np.maximum(0, 1 - z))


def _hinge_with_wrong_max(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.max(1 - z, 0).mean()


def _hinge_backwards(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.maximum(0, 1 + z).mean()


def _hinge_of_summed_margins(w: Array, X: Array, y: Array) -> float:
    z = (2 * y - 1) * (with_ones(X) @ w)
    return np.maximum(0, 1 - z.sum())


hinge_risk = Code(
    id="losses-mean-hinge",
    title="The hinge risk",
    prompt=r"""
        Return the empirical risk of the hinge loss, $\ell(z) = \max(0, 1 - z)$, where $z$ is the margin. `X`
        has shape `(N, D)` with no column of ones, `w` has the intercept first, and `y` holds **zeros and
        ones**.
    """,
    starter='''
        def hinge_risk(w, X, y):
            """Return the mean hinge loss."""
            ...
    ''',
    answer=_hinge_risk,
    given={"with_ones": with_ones},
    picture=pictures.loss_beside(_hinge_risk),
    cases=_cases,
    integers=["w", "X"],
    any_size=["w", "X"],
    mistakes=[
        Mistake(
            _hinge_total,
            "That is the total loss. The risk is its mean over the examples.",
            name="summed instead of averaging",
        ),
        Mistake(
            _hinge_of_activations,
            "Your result ignores `y`. The loss is a function of the margin.",
            name="used activations for margins",
        ),
        Mistake(
            _hinge_with_labels,
            "You multiplied by the labels, so all of class 0 has a margin of 0. Turn them into signs.",
            name="used labels for signs",
        ),
        Mistake(
            _hinge_after_mean,
            "You averaged before cutting off at 0, which lets a very safe example cancel an error. Find each "
            "example's loss first.",
            name="averaged before cutting off",
        ),
        Mistake(
            _hinge_at_zero,
            "Your corner is at a margin of 0. The hinge goes on charging until the margin reaches 1.",
            name="put the corner at zero",
        ),
        Mistake(
            _hinge_backwards,
            "A sign is wrong: your loss grows as the margin improves.",
            name="flipped the margins",
        ),
        Mistake(
            _hinge_of_summed_margins,
            "You added all the margins into one number, as `@` does. You need a margin for each example.",
            name="added the margins together",
        ),
        Mistake(
            _hinge_of_worst,
            "That is the loss of the worst example. The risk is a mean over them all.",
            name="took the worst example",
        ),
        Mistake(
            _hinge_with_wrong_max,
            "`np.max(values, 0)` finds the largest entry along axis 0. To compare each entry with 0 you need "
            "a different function, with a similar name.",
            name="used max for maximum",
        ),
    ],
    hints=[
        "The signs are `2 * y - 1`. Multiply each activation by its sign.",
        "`np.maximum(0, values)` works entry by entry.",
    ],
    solution="Each margin is a sign times an activation. Apply the loss to each, and then take the mean.",
)

best_activation = Formula(
    id="losses-best-activation",
    title="What least squares aims at",
    prompt=r"""
        At a certain input, class 1 has probability $p$. Which activation $a$ minimises the expected squared
        loss, $p\,(1 - a)^2 + (1 - p)(1 + a)^2$?
    """,
    answer="2*p - 1",
    symbols={"p": (0, 1)},
    mistakes=[
        Mistake(
            "p",
            "That is the mean of the label $y$. Here the targets are the signs, $-1$ and $+1$.",
            name="took the mean of the labels",
        ),
        Mistake(
            "1 - 2*p",
            "Check the sign. If class 1 is certain, which activation has no loss?",
            name="flipped the sign",
        ),
        Mistake(
            "log(p/(1-p))",
            "That is what the logistic loss aims at. Differentiate the squared loss afresh.",
            name="gave the log-odds",
        ),
        Mistake(
            "p - 1/2",
            "This has the right sign, but try $p = 1$: the loss $(1 - a)^2$ is not least there.",
            name="gave half the answer",
        ),
        Mistake(
            "4*p*(1-p)",
            "That is the least expected loss. The question asks where it is reached.",
            name="gave the least loss",
        ),
    ],
    hints=[
        "Differentiate with respect to $a$, and set the result to zero.",
        r"The derivative is $-2p\,(1 - a) + 2(1 - p)(1 + a)$. The terms in $pa$ cancel.",
    ],
    solution=r"""
        The derivative simplifies to $2(a - 2p + 1)$, which rises through zero at $a = 2p - 1$, the mean of
        the sign. This is positive exactly when $p > \frac12$, as it should be. But it always lies
        between $-1$ and 1, and a linear function of the input that is not constant cannot stay there.
    """,
)


def _squared_hinge_gradient(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    z = s * (design @ w)
    slopes = -2 * np.maximum(0, 1 - z)
    return design.T @ (slopes * s) / len(y)


def _gradient_of_plain_square(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = -2 * (1 - s * (design @ w))
    return design.T @ (slopes * s) / len(y)


def _gradient_of_plain_hinge(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = -1.0 * (s * (design @ w) < 1)
    return design.T @ (slopes * s) / len(y)


def _gradient_without_signs(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = -2 * np.maximum(0, 1 - s * (design @ w))
    return design.T @ slopes / len(y)


def _gradient_downhill(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = 2 * np.maximum(0, 1 - s * (design @ w))
    return design.T @ (slopes * s) / len(y)


def _gradient_halved(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = -np.maximum(0, 1 - s * (design @ w))
    return design.T @ (slopes * s) / len(y)


def _gradient_of_total(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = -2 * np.maximum(0, 1 - s * (design @ w))
    return design.T @ (slopes * s)


def _gradient_cut_on_wrong_side(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = np.maximum(0, -2 * (1 - s * (design @ w)))
    return design.T @ (slopes * s) / len(y)


def _gradient_at_activations(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), 2 * y - 1
    slopes = -2 * np.maximum(0, 1 - design @ w)
    return design.T @ (slopes * s) / len(y)


def _gradient_with_labels(w: Array, X: Array, y: Array) -> Array:
    design, s = with_ones(X), y
    slopes = -2 * np.maximum(0, 1 - s * (design @ w))
    return design.T @ (slopes * s) / len(y)


squared_hinge = Code(
    id="losses-squared-hinge-gradient",
    title="Mend the squared loss",
    prompt=r"""
        The *squared hinge*, $\ell(z) = \max(0, 1 - z)^2$, keeps the left half of the parabola and stops
        charging once the margin reaches 1. Return the gradient of its empirical risk. `X` has shape
        `(N, D)` with no column of ones, `w` has the intercept first, and `y` holds **zeros and ones**.
        `w` holds floats.
    """,
    starter='''
        def squared_hinge_gradient(w, X, y):
            """Return the gradient of the mean squared hinge loss."""
            ...
    ''',
    answer=_squared_hinge_gradient,
    given={"with_ones": with_ones},
    picture=pictures.descent_beside(_squared_hinge_gradient),
    cases=_cases,
    integers=["X"],
    mistakes=[
        Mistake(
            _gradient_of_plain_square,
            "This is the gradient of the plain squared loss. Examples with margins above 1 should not pull.",
            name="let safe examples pull",
        ),
        Mistake(
            _gradient_of_plain_hinge,
            "This is the gradient of the plain hinge. Once it is squared, worse margins pull harder.",
            name="did not square the hinge",
        ),
        Mistake(
            _gradient_without_signs,
            r"A link of the chain is missing. The derivative of $z_n$ is not just $\mathbf{x}_n$.",
            name="left the signs out of the chain rule",
        ),
        Mistake(
            _gradient_downhill,
            r"The sign is flipped. The loss falls as the margin grows, so $\ell'(z)$ is never positive.",
            name="flipped the sign",
        ),
        Mistake(
            _gradient_cut_on_wrong_side,
            "You kept the wrong half of the parabola: only your examples with margins above 1 pull. A "
            "negative factor cannot be moved inside a maximum.",
            name="kept the wrong half",
        ),
        Mistake(
            _gradient_at_activations,
            "You took the slope at the activation. Take it at the margin.",
            name="used activations for margins",
        ),
        Mistake(
            _gradient_halved,
            "Your result is half the right size. Differentiate the square again.",
            name="lost the factor of 2",
        ),
        Mistake(
            _gradient_of_total,
            "Your result is $N$ times too large. The risk is a mean, not a sum.",
            name="summed instead of averaging",
        ),
        Mistake(
            _gradient_with_labels,
            "You used the labels as signs, so class 0 never pulls. The signs are `2 * y - 1`.",
            name="used labels for signs",
        ),
    ],
    hints=[
        r"Find $\ell'(z)$ separately for $z < 1$ and $z > 1$. One `np.maximum` can cover both.",
        r"Each example contributes $\ell'(z_n)\, s_n \mathbf{x}_n / N$.",
    ],
    solution=r"""
        The slope is $-2(1 - z)$ below 1 and 0 above, and the two agree at 1, so
        $\ell'(z) = -2\max(0, 1 - z)$. The rest is the chain rule, the same for every loss.
    """,
)

_LEFT, _RIGHT = -1.0, 5.0
# The nearest point to the origin of the half-plane in which the left example has a margin of 1 or more.
_SHORTEST = -np.array([1, _LEFT]) / (1 + _LEFT**2)

final_boundary = Number(
    id="losses-final-boundary",
    title="Challenge: where does it end up?",
    prompt=r"""
        There are just two examples, with one feature: $x = -1$ in class 0 and $x = 5$ in class 1. You run
        gradient descent on the logistic risk for ever, with a small step, fitting an intercept and a slope.
        Which value of $x$ does the boundary approach? Give one decimal place.
    """,
    answer=-_SHORTEST[0] / _SHORTEST[1],
    tolerance=0.05,
    mistakes=[
        Mistake(
            (_LEFT + _RIGHT) / 2,
            "That is the midpoint, which the usual SVM would choose. It gives both examples a margin of "
            "exactly 1, but are those the shortest weights when the intercept counts too?",
            name="gave the midpoint",
        ),
        Mistake(
            0.0,
            r"An intercept of 0 is cheapest in itself, but then the slope must be 1. Can you make "
            r"$w_0^2 + w_1^2$ smaller by sharing the work?",
            name="set the intercept to zero",
        ),
        Mistake(
            _SHORTEST[0] / _SHORTEST[1],
            "That would put the boundary on top of an example. Check the sign when you solve "
            "$w_0 + w_1 x = 0$.",
            name="flipped the sign",
        ),
        Mistake(
            _SHORTEST[1],
            "That looks like the slope. The boundary is where the activation is zero.",
            name="gave the slope",
        ),
    ],
    hints=[
        r"Minimise $w_0^2 + w_1^2$ subject to $w_1 - w_0 \ge 1$ and $w_0 + 5w_1 \ge 1$. Draw the two "
        "half-planes.",
        "Find the point of the first half-plane that is nearest the origin. Is it in the second?",
    ],
    solution=r"""
        The margins must satisfy $w_1 - w_0 \ge 1$ and $w_0 + 5w_1 \ge 1$. The shortest vector that meets the
        first condition is $(-\frac12, \frac12)$. It gives the second example a margin of 2, so it meets both,
        and is $\mathbf{w}^*$. Its boundary is at $x = -w_0/w_1 = 1$.

        The midpoint is 2, but its weights $(-\frac23, \frac13)$ are longer. Charging for the intercept has
        drawn the boundary towards the origin.
    """,
)
