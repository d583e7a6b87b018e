"""Exercises of the lesson on stochastic gradient ascent."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.exercises import _digits_answers as answers
from logitlab.exercises import _digits_pictures as pictures
from logitlab.exercises import softmax
from logitlab.likelihood import with_ones

noise_floor = Formula(
    id="digits-noise-floor",
    title="How far does it wander?",
    prompt=r"""
        Stochastic gradient ascent is climbing the hill $-u^2/2$, whose peak is at $u = 0$. Each update
        replaces $u$ by $u + \eta(-u + \varepsilon)$, where the step size $\eta$ is between 0 and 2. The noise
        $\varepsilon$ is independent of $u$, and has mean 0 and variance $V/B$. After many updates, the
        variance of $u$ stops changing. What is it then, in terms of $\eta$, $V$ and $B$?
    """,
    answer="eta*V/(B*(2-eta))",
    symbols={"eta": (0, 2), "V": (0, np.inf), "B": {1, 2, 5, 20, 64, 1000}},
    mistakes=[
        Mistake(
            "eta^2*V/B",
            "That is the variance that one update adds. What is left of the variance that $u$ already had?",
            name="counted one update's noise",
        ),
        Mistake(
            "V/B",
            r"That is the variance of the noise itself. Multiplying it by $\eta$ multiplies its variance "
            r"by $\eta^2$.",
            name="gave the gradient's variance",
        ),
        Mistake(
            "eta*V/B",
            r"The old $u$ is multiplied by $1 - \eta$, so its variance is multiplied by $(1 - \eta)^2$.",
            name="did not square the shrinking factor",
        ),
        Mistake(
            "V/(B*(2-eta))",
            r"The noise is multiplied by $\eta$, so its variance is multiplied by $\eta^2$.",
            name="did not square the step size",
        ),
        Mistake(
            "eta*V/(2*B)",
            r"That is close when $\eta$ is small. For the exact answer, keep the $\eta^2$ in $(1 - \eta)^2$.",
            name="assumed a small step",
        ),
        Mistake(
            "sqrt(eta*V/(B*(2-eta)))",
            "That is the standard deviation, and the question asks for the variance.",
            name="gave the standard deviation",
        ),
    ],
    hints=[
        r"The new $u$ is $(1 - \eta)u + \eta\varepsilon$. The variances of independent terms add.",
        r"Call the variance $S$ both before and after an update: $S = (1 - \eta)^2 S + \eta^2 V/B$.",
    ],
    solution=r"""
        The new $u$ is $(1 - \eta)u + \eta\varepsilon$. If its variance $S$ is the same as before, then
        $S = (1 - \eta)^2 S + \eta^2 V/B$. Since $1 - (1 - \eta)^2 = \eta(2 - \eta)$,

        $$S = \frac{\eta V}{B(2 - \eta)}.$$

        For small steps, halving the step does as much as doubling the batch. As $\eta$ nears 2, where even
        exact gradient ascent stops converging on this hill, the variance grows without limit.
    """,
)


@varied
def update_count(random: Random) -> Number:
    images, size = random.choice([1300, 5000, 60_000]), random.choice([64, 128, 256])
    epochs = random.choice([10, 5, 20])
    full, left = divmod(images, size)
    return Number(
        id="digits-update-count",
        title="Count the updates",
        prompt=f"""
            You train on {images:,} images for {epochs} epochs, in minibatches of {size}. An epoch uses every
            image once, so its last batch may be smaller. How many times are the weights updated? Give a whole
            number.
        """,
        answer=(full + 1) * epochs,
        tolerance=0,
        mistakes=[
            Mistake(
                full * epochs,
                f"The full batches leave {left} images over in each epoch. They make a batch too.",
                name="dropped the last batch",
            ),
            Mistake(full + 1, "That is the number of updates in one epoch.", name="counted one epoch"),
            Mistake(
                epochs,
                "One update for each epoch is ordinary gradient ascent. Here each minibatch gives one.",
                name="updated once an epoch",
            ),
            Mistake(
                images * epochs,
                "That is the number of images read. A whole minibatch of them makes one update.",
                name="updated once an image",
            ),
            Mistake(
                -(-images * epochs // size),
                "A batch does not run on from one epoch into the next. Round up within each epoch.",
                name="rounded up only at the end",
            ),
        ],
        hints=["How many full batches does an epoch have, and how many images are left over?"],
        solution=f"""
            An epoch has {full} full batches and a last one of {left} images, so it makes {full + 1} updates.
            That is {(full + 1) * epochs:,} in all. For about the same arithmetic, ordinary gradient ascent
            would make {epochs}.
        """,
    )


def _epoch_cases() -> list[tuple[object, ...]]:
    random = np.random.default_rng(0)
    # Examples, features, classes and batch size: batches that divide the data, that do not, and too large.
    shapes = [
        (6, 2, 3, 2),
        (7, 2, 3, 3),
        (5, 1, 2, 4),
        (4, 3, 4, 1),
        (1, 1, 2, 1),
        (1, 4, 3, 5),
        (6, 2, 2, 6),
    ]
    shapes += [(3, 2, 3, 8), (9, 6, 10, 3), (23, 3, 5, 10), (70, 4, 3, 32)]
    X = np.array([[-1.0], [0.0], [1.0], [3.0]])
    return [
        (np.zeros((3, 2)), X, np.array([0, 1, 2, 2]), 0.5, 2, np.array([2, 0, 3, 1])),
        *(
            (
                random.normal(size=(K, D + 1)).round(2),
                random.uniform(-2, 2, (N, D)).round(2),
                random.integers(K, size=N),
                round(random.uniform(0.1, 1.5), 1),
                size,
                random.permutation(N),
            )
            for N, D, K, size in shapes
        ),
        # Pixels that have not been scaled give a large gradient.
        (np.zeros((2, 2)), np.array([[255.0], [16.0]]), np.array([1, 0]), 0.001, 1, np.arange(2)),
        # The model is nearly certain, so the move is tiny.
        (
            np.array([[0.0, -8.0], [0.0, 8.0]]),
            np.array([[1.0], [1.2]]),
            np.array([1, 1]),
            1.0,
            2,
            np.arange(2),
        ),
    ]


epoch = Code(
    id="digits-epoch",
    title="One epoch of minibatches",
    prompt="""
        Make one epoch of stochastic gradient ascent from the softmax weights `W`, and return the new weights.
        `order` is an array of the $N$ row numbers of `X` and `y`, already shuffled. Take them `size` at a
        time, keeping any smaller batch at the end. For each batch, move by `step` times the **mean** gradient
        of its examples. `softmax_gradient(W, X, y)` gives the **sum** over the rows that you pass it.
        `W` holds floats.
    """,
    starter='''
        def ascend_epoch(W, X, y, step, size, order):
            """Return the weights after one update for each minibatch."""
            ...
    ''',
    answer=answers.ascend_epoch,
    builds_on=[softmax.weight_gradient],
    cases=_epoch_cases,
    integers=["X"],
    picture=pictures.weights_beside(answers.ascend_epoch),
    mistakes=[
        Mistake(
            answers.downhill,
            "Your loop walks downhill. This is the gradient of the log-likelihood, which we want to rise.",
            name="walked downhill",
        ),
        Mistake(
            answers.summed,
            "You step along each batch's summed gradient. Divide by the number of examples in the batch.",
            name="summed instead of averaging",
        ),
        Mistake(
            answers.over_all_examples,
            "You divided a batch's sum by the size of the whole data set, so your steps are too short. The "
            "batch's own mean is what estimates the mean gradient.",
            name="divided by the whole data set",
        ),
        Mistake(
            answers.over_full_size,
            "You divide by `size` even when a batch is smaller than that. Count the rows that it really has.",
            name="divided a short batch by the full size",
        ),
        Mistake(
            answers.without_last_batch,
            "When `size` does not divide $N$, you leave out the examples at the end. They make a batch too.",
            name="dropped the last batch",
        ),
        Mistake(
            answers.in_stored_order,
            "You take the rows as they are stored. Slice `order`, and use that slice to pick the rows.",
            name="ignored the shuffle",
        ),
        Mistake(
            answers.labels_left_behind,
            "You shuffled `X` but not `y`, so the examples have each other's labels.",
            name="shuffled the inputs without their labels",
        ),
        Mistake(
            answers.first_batch_only,
            "You return after the first batch. Is `return` inside your loop?",
            name="stopped after one batch",
        ),
        Mistake(
            answers.overlapping,
            "Your batches overlap, since each starts one place after the last. Move on by `size`.",
            name="overlapped the batches",
        ),
        Mistake(
            answers.at_starting_weights,
            "You compute every gradient at the starting weights. Each batch should start from the weights "
            "that the one before it left.",
            name="kept the starting weights for every batch",
        ),
        Mistake(
            answers.evened_out,
            "Your batches are as equal as possible, which is what `np.array_split` makes of a count. Here "
            "every batch but the last must have exactly `size` rows.",
            name="evened out the batches",
        ),
    ],
    hints=[
        "`range(0, len(y), size)` gives the place in `order` at which each batch starts.",
        "With `rows = order[start : start + size]`, the batch is `X[rows], y[rows]`. A slice that passes the "
        "end of an array simply stops there.",
    ],
    solution="""
        It is the loop of gradient ascent, with different rows at each update. Indexing `X` and `y` by the
        same `rows` keeps every example with its label.
    """,
)

sorted_images = Choice(
    id="digits-sorted-images",
    title="An epoch without a shuffle",
    prompt="""
        A file of handwritten digits holds all the 0s, then all the 1s, and so on up to the 9s. You train a
        softmax model on it for one epoch, in that order, with small minibatches and a fairly large step. What
        do you expect?
    """,
    options=[
        Option(
            "The same weights as with a shuffle, since the same gradients are added in another order.",
            "They are not the same gradients. Each is computed at the weights that earlier batches left.",
            name="thought that order cannot matter",
        ),
        Option(
            "A model that calls nearly everything a 0, since it learned that digit first.",
            "It does, early in the epoch. What does a batch of 1s then do to the score of 0?",
            name="expected the first digit to win",
        ),
        Option(
            "A model that calls nearly everything a 9.",
            "The last batches all say that the answer is 9, and nothing comes after them to disagree.",
            correct=True,
        ),
        Option(
            "A better model than with a shuffle, since it can learn one digit at a time.",
            "To do well on a batch of 3s, does the model need to know what a 3 looks like?",
            name="expected sorting to help",
        ),
    ],
    hints=["What is the easiest way to raise the likelihood of a batch whose labels are all the same?"],
    solution="""
        A batch that holds only 9s is fitted by raising the score of 9 for every image, and lowering all the
        others. The same happened for each earlier digit, and the next one undid it. These batches are not
        random samples, so their gradients do not estimate the whole gradient.
    """,
)


def _confusion_cases() -> list[tuple[object, ...]]:
    random = np.random.default_rng(1)
    W, X = np.array([[0.0, -1.0], [1.0, 0.0], [0.0, 1.0]]), np.array([[-2.0], [0.0], [0.5], [3.0]])
    shapes = [(1, 1, 2), (1, 3, 4), (3, 2, 3), (3, 3, 3), (2, 6, 5), (12, 2, 2), (30, 4, 10), (90, 3, 4)]
    return [
        (W, X, np.array([0, 1, 2, 2])),
        (W, X, np.array([1, 1, 1, 0])),
        (W, np.array([[-1.0], [1.0], [1.0]]), np.array([1, 2, 0])),
        (np.zeros((3, 2)), X, np.array([2, 1, 2, 0])),
        *(
            (
                random.normal(size=(K, D + 1)).round(3),
                random.uniform(-2, 2, (N, D)).round(2),
                random.integers(K, size=N),
            )
            for N, D, K in shapes
        ),
        (W, np.full((300, 1), 3.0), np.full(300, 2)),
        # Scores that are all very high or all very low, then a tie that class 0 has no part in.
        (np.array([[0.0, 8.0], [0.0, 9.0], [0.0, 7.0]]), np.array([[255.0], [-255.0]]), np.array([1, 0])),
        (np.array([[0.0, 0.0], [0.0, 0.0], [1.0, 0.0], [1.0, 0.0]]), X, np.arange(4)),
    ]


confusion = Code(
    id="digits-confusion",
    title="Which digit is taken for which?",
    prompt="""
        Return a softmax model's confusion matrix: a `(K, K)` array whose entry `[j, k]` counts the examples
        of true class $j$ that are predicted to be $k$. Predict the class with the highest score, and the
        lowest-numbered one in a tie. `W` has shape `(K, D + 1)`, intercepts first, and `X` has shape
        `(N, D)`. `y` holds $N$ integers from 0 to $K - 1$, though some class may not occur. The scores may be
        in the thousands, with either sign.
    """,
    starter='''
        def confusion_matrix(W, X, y):
            """Return counts, with a row for each true class and a column for each prediction."""
            ...
    ''',
    answer=answers.confusion_matrix,
    given={"with_ones": with_ones},
    cases=_confusion_cases,
    integers=["W", "X"],
    mistakes=[
        Mistake(
            answers.rows_predicted,
            "Your rows are the predictions. Here the rows are the true classes.",
            name="transposed the matrix",
        ),
        Mistake(
            answers.counted_once,
            "None of your counts exceeds 1. `counts[y, predicted] += 1` adds only once to an entry, however "
            "often it is named. Use a loop, or `np.add.at`.",
            name="counted repeated pairs once",
        ),
        Mistake(
            answers.without_intercepts,
            "Your scores leave out the intercepts, which are the first column of `W`.",
            name="left out the intercepts",
        ),
        Mistake(
            answers.sized_by_labels,
            "You counted the classes from the labels, but a class may have no examples. Count them from `W`.",
            name="counted the classes from the labels",
        ),
        Mistake(
            answers.ties_to_the_last,
            "When scores tie you choose the last class. Choose the first, as `argmax` does.",
            name="broke ties the other way",
        ),
    ],
    hints=[
        "`with_ones(X) @ W.T` has a row of scores for each example. `argmax(axis=1)` finds their winners.",
        "Start from a table of zeros, and add 1 for each pair of a label and a prediction.",
    ],
    solution="""
        Softmax keeps the scores in order, so there is no need to compute probabilities. Each row adds up to
        the number of examples of its class, and the diagonal holds those that are right.
    """,
)

scrambled_pixels = Choice(
    id="digits-scrambled-pixels",
    title="Scramble the pixels",
    prompt="""
        You choose one random rearrangement of the 64 pixels, and apply it to every image of a digit, both
        training and held-out. Nobody can read the results. You train a softmax model on them, from zero
        weights, with the same batches and steps as for the originals. What happens to its held-out accuracy?
    """,
    options=[
        Option(
            "It falls to about 10%, since the shapes have gone.",
            "Where, in a weighted sum of the pixels, does the model use the fact that two are neighbours?",
            name="thought that the model sees shapes",
        ),
        Option(
            "It falls a little, since the model must now learn which pixels are neighbours.",
            "It did not know that before, either. Does a sum depend on the order of its terms?",
            name="thought that the model knows neighbours",
        ),
        Option(
            "It is the same.",
            "The weights come out rearranged in the same way, so every score is as it was.",
            correct=True,
        ),
        Option(
            "It is the same in the end, but takes more epochs to reach.",
            "Compare the very first gradients of the two runs. How does one differ from the other?",
            name="expected slower training",
        ),
    ],
    hints=["Rearranging the pixels only reorders the columns of `X`. What does that do to the gradient?"],
    solution="""
        Reordering the columns of `X` reorders the columns of the gradient in the same way. So after each
        update the weights are the original ones, rearranged, and all the scores are unchanged. To this model
        an image is a list of 64 numbers in no particular order.
    """,
)


@varied
def batch_size(random: Random) -> Number:
    size, factor = random.choice([16, 10, 20, 32]), random.choice([4, 3, 5])
    wanted = random.choice([0.03, 0.02, 0.05])
    return Number(
        id="digits-batch-size",
        title="The price of less noise",
        prompt=f"""
            With minibatches of {size} independently drawn examples, one entry of the minibatch gradient has
            standard deviation {factor * wanted:g}. What batch size would bring that down to {wanted:g}? Give
            a whole number.
        """,
        answer=size * factor**2,
        tolerance=0,
        mistakes=[
            Mistake(
                size * factor,
                "That divides the *variance* by the factor that you want. The standard deviation is its "
                "square root.",
                name="confused variance with standard deviation",
            ),
            Mistake(
                factor**2,
                "That is how many times larger the batch must be. How large is it then?",
                name="gave the factor, not the size",
            ),
            Mistake(size / factor**2, "A smaller batch is noisier, not quieter.", name="shrank the batch"),
        ],
        hints=["The variance is inversely proportional to the batch size. By what factor must it fall?"],
        solution=rf"""
            The standard deviation must be {factor} times smaller, so the variance must be {factor**2} times
            smaller. That takes ${factor**2} \times {size} = {size * factor**2}$ examples.
        """,
    )


weight_decay = Formula(
    id="digits-weight-decay",
    title="Challenge: the penalty's share of an update",
    prompt=r"""
        We maximise the log-likelihood, summed over $N$ examples, minus $\lambda/2$ times the sum of the
        squared weights. Each update has step size $\eta$, and uses a minibatch of $B$ examples to estimate,
        without bias, the gradient of that objective **divided by $N$**. An update then multiplies each
        penalised weight by a fixed factor, and adds $\eta$ times the batch's mean log-likelihood gradient.
        What is the factor?
    """,
    answer="1 - eta*lambda/N",
    symbols={"eta": (0, np.inf), "lambda": (0, np.inf), "N": {100, 1300, 60_000}, "B": {1, 20, 64}},
    mistakes=[
        Mistake(
            "1 - eta*lambda/B",
            "That applies the whole penalty to one batch, which makes it $N/B$ times too strong.",
            name="divided the penalty by the batch size",
        ),
        Mistake(
            "1 - eta*lambda",
            "The whole objective is divided by $N$, and that includes the penalty.",
            name="did not divide the penalty",
        ),
        Mistake(
            "1 - eta*lambda*B/N",
            "That would suit the batch's *summed* gradient. Its mean needs no factor of $B$.",
            name="scaled the penalty for a summed batch",
        ),
        Mistake(
            "1 + eta*lambda/N",
            "That would make the weights grow. The penalty is subtracted.",
            name="added the penalty",
        ),
        Mistake(
            "1 - eta*lambda/(2*N)",
            "Differentiating a square gives a 2, which cancels the half.",
            name="kept the half",
        ),
    ],
    hints=[
        r"Divided by $N$, the objective is the mean log-likelihood minus $\lambda/(2N)$ times the squares.",
        "Only the first part needs to be estimated from a batch. Differentiate the second exactly.",
    ],
    solution=r"""
        For a weight $w$, the penalty adds $-\lambda w/N$ to the gradient, whatever the batch. So the update
        multiplies $w$ by

        $$1 - \frac{\eta\lambda}{N}.$$

        The batch size does not appear.
    """,
)
