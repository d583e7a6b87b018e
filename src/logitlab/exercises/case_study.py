"""Exercises of the lesson ``case-study``."""

from random import Random
from typing import Any

import numpy as np

from coursekit import Axis, Curve, Panel, Scene
from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.decisions import decision_rule
from logitlab.exercises import _case_study_answers as answers
from logitlab.exercises import features, model
from logitlab.exercises._cases import random_cases
from logitlab.figures._yours import Function, curves
from logitlab.figures.case_study import MASS, SPECIES, penguin_weights
from logitlab.links import sigmoid


@varied
def laboratory(random: Random) -> Number:
    wrong, fee = random.choice([(50, 10), (100, 15), (200, 50), (80, 24), (50, 20), (100, 35), (50, 6)])
    upper = decision_rule([[-fee, -wrong], [-fee, 0]]).threshold
    return Number(
        id="case-study-laboratory",
        title="When to skip the laboratory",
        prompt=f"""
            A curator must label a flower as versicolor or virginica. A wrong label costs {wrong}, a right one
            costs nothing, and a laboratory costs {fee} and is always right. Above what probability of
            virginica should she write "virginica" without asking the laboratory? Give two decimal places.
        """,
        answer=upper,
        tolerance=0.005,
        mistakes=[
            Mistake(
                1 - upper,
                'That is the other threshold: below it she writes "versicolor".',
                name="gave the lower threshold",
            ),
            Mistake(
                decision_rule(np.eye(2)).threshold,
                "There the two labels tie with each other. But how do they compare with the laboratory?",
                name="ignored the laboratory",
            ),
            Mistake(
                wrong / (wrong + fee),
                "That treats the fee as the cost of one kind of error. It is paid whatever the species is.",
                name="treated the fee as an error's cost",
            ),
        ],
        hints=[
            'Writing "virginica" is wrong with probability $1 - p$. What is its expected cost?',
            f"Compare that with the laboratory's {fee}, which does not depend on $p$.",
        ],
        solution=f"""
            Writing "virginica" has expected cost ${wrong}(1 - p)$, which is below {fee} when
            $p > {upper:.2g}$. In the same way "versicolor" is best when $p < {1 - upper:.2g}$. Between the
            two, she should pay for the test.
        """,
    )


flippers = Choice(
    id="case-study-flippers",
    title="A weight that changes sign",
    prompt="""
        Two logistic models predict whether a penguin is male, in a table that mixes three species. With
        flipper length alone, its weight is $+0.038$ per mm. With body mass as well, it is $-0.093$. Both
        intervals are well clear of zero. What follows?
    """,
    options=[
        Option(
            "One of the two fits has gone wrong, since a weight has only one true sign.",
            "A weight belongs to a model, and not to a column. Do both models compare the same birds?",
            name="expected one true sign",
        ),
        Option(
            "The second model is the better one, so males have shorter flippers on average.",
            "The first model is the one about flippers taken alone, and it says that males' are longer. "
            "What does the second hold fixed?",
            name="read a conditional weight as an average",
        ),
        Option(
            "Of two birds with the same mass, the one with longer flippers is less likely to be male.",
            "Yes. And if you do not know their masses, it is more likely to be male. Both are true.",
            correct=True,
        ),
        Option(
            "Within each species, longer flippers are a sign of a female.",
            "Neither model knows the species, so neither makes a comparison within one.",
            name="held fixed a column that is not in the model",
        ),
    ],
    hints=[
        "A weight compares examples that are equal in the model's other features.",
        "Say in words which birds each of the two models compares.",
    ],
    solution="""
        The two weights answer different questions. The first compares all birds, and the second compares
        birds of equal mass. Neither holds the species fixed, because it is in neither model.
    """,
)


def _grouped_cases() -> list[tuple[Any, ...]]:
    random = np.random.RandomState(0)
    sizes = [(1, 2), (1, 4), (2, 3), (3, 3), (5, 2), (5, 5), (8, 4), (12, 6), (30, 3), (100, 2)]
    return [
        (np.array([3.5, 4.0, 5.0, 3.0]), np.array([0, 1, 2, 1]), 3),
        (np.array([-1.5, 0.0, 2.0]), np.array([2, 0, 2]), 4),
        *((random.normal(0, 3, N).round(2), random.randint(K, size=N), K) for N, K in sizes),
    ]


def _species_curves(with_interaction: Function) -> Scene:
    """The curves that the fitted weights give, when they are applied to the student's columns."""
    kg, w = np.linspace(MASS.low, MASS.high, 21), penguin_weights()[-1]
    masses, group = np.tile(kg, 3), np.repeat(np.arange(3), len(kg))

    def chances(columns: Function) -> Array:
        a = w[0] + np.asarray(columns(masses, group, 3), float) @ w[1:]
        return sigmoid(np.nan_to_num(a)).reshape(3, -1)

    mine, ours, chance = (
        chances(with_interaction),
        chances(answers.with_interaction),
        Axis("P(male)", -0.05, 1.05),
    )
    return Scene(
        *(
            Panel(*curves(kg, mine[k], Curve(kg, ours[k]), MASS, chance), x=MASS, y=chance, title=name)
            for k, name in enumerate(SPECIES)
        ),
        readout="With the weights fitted to the penguins, your columns give probabilities that differ from "
        f"the expected ones by up to {abs(mine - ours).max():.2f}.",
        alt="The curve that your columns give for each species, beside the expected one.",
    )


interaction = Code(
    id="case-study-interaction",
    title="A slope for each species",
    prompt="""
        Example `n` has the measurement `u[n]` and belongs to `group[n]`, a whole number from 0 to `K - 1`,
        where `K` is at least 2. Group 0 is the reference. Return a matrix with these columns, in order:

        1. `u`;
        2. a 0/1 indicator for each of the groups 1 to `K - 1`;
        3. `u` times each of those indicators.

        A group keeps its columns even if no example is in it. Do not add a column of ones.
    """,
    starter="""
        def with_interaction(u, group, K):
            # Shapes: u (N,), group (N,), result (N, 2K - 1).
            ...
    """,
    answer=answers.with_interaction,
    cases=_grouped_cases,
    integers=["u"],
    picture=_species_curves,
    mistakes=[
        Mistake(
            answers.every_indicator,
            "The reference group has columns too. Then the indicators add up to the column of ones, and the "
            "weights are not unique.",
            name="kept the reference's indicator",
        ),
        Mistake(
            answers.last_as_reference,
            "You left out the last group. That is a valid model, but here the reference is group 0.",
            name="used the last group as the reference",
        ),
        Mistake(
            answers.no_products,
            "Those columns give each group its own intercept. Its own slope needs the products too.",
            name="left out the products",
        ),
        Mistake(
            answers.products_first,
            "The columns are right, but the indicators should come before the products.",
            name="put the products first",
        ),
        Mistake(
            answers.in_pairs,
            "The columns are right, but all the indicators should come first, and then all the products.",
            name="put the columns in pairs",
        ),
        Mistake(
            answers.groups_as_numbers,
            "That treats the group as a quantity, with group 2 twice as far from group 0 as group 1 is. The "
            "numbers are only names.",
            name="used the group's number as a feature",
        ),
        Mistake(
            answers.groups_present,
            "Your columns depend on which groups happen to be present, so new birds would not match the "
            "weights. Use `K`.",
            name="made columns only for the groups present",
        ),
    ],
    hints=[
        "`group == k` is the indicator of group `k`. You need it for each `k` in `range(1, K)`.",
        "Make a list of the indicators, and one of the products. `np.column_stack` joins a list of columns.",
    ],
    solution="""
        For the reference group every added column is zero, so $w_0$ and $w_1$ are its intercept and slope.
        Each other group adds one weight to that intercept, and another to that slope.
    """,
)


@varied
def hundred_grams(random: Random) -> Number:
    name, extra = random.choice([("Chinstrap", -3.43), ("Gentoo", 3.07)])
    slope, grams = 7.81, random.choice([100, 150, 200, 250])
    kg = grams / 1000
    change = (slope + extra) * kg
    return Number(
        id="case-study-hundred-grams",
        title="Read an interaction",
        prompt=rf"""
            A logistic model predicts whether a penguin is male, with Adelie as the reference species. The
            weight of mass is ${slope}$ per kg, and the weight of mass × {name} is ${extra}$. One {name} is
            **{grams} g** heavier than another. By what factor are its odds of being male greater? Give two
            decimal places.
        """,
        answer=np.exp(change),
        tolerance=0.005,
        mistakes=[
            Mistake(
                np.exp(slope * kg),
                f"That is the factor for Adelies. For a {name}, two columns grow with the mass.",
                name="left out the interaction",
            ),
            Mistake(
                np.exp(extra * kg),
                f"The interaction's weight is not the {name} slope, but its difference from the reference's.",
                name="used the interaction alone",
            ),
            Mistake(
                change,
                "That is the change in the log-odds. By what does it multiply the odds?",
                name="gave the change in log-odds",
            ),
            Mistake(
                np.exp(slope + extra),
                f"That is for a whole kilogram, and the difference is {grams} g.",
                name="used a whole kilogram",
            ),
        ],
        hints=[
            f"Which columns differ between the two birds? Both have the {name} indicator equal to 1.",
            f"Add the two weights to get the slope, and multiply it by {kg} kg.",
        ],
        solution=rf"""
            The {name} slope is ${slope} {extra:+} = {slope + extra:.2f}$ per kg. So the log-odds rise by
            ${change:.4g}$, and the odds are multiplied by $e^{{{change:.4g}}} = {np.exp(change):.2f}$.
        """,
    )


_KEPT = 1 - np.array([13, 12]) / 50


unlucky_split = Number(
    id="case-study-unlucky-split",
    title="How unlucky were we?",
    prompt="""
        Among 100 irises, one versicolor and one virginica are awkward to classify. A split holds out 13 of
        the 50 versicolors and, independently, 12 of the 50 virginicas, at random. What is the probability
        that it holds out **at least one** of the two awkward flowers? Give two decimal places.
    """,
    answer=1 - _KEPT.prod(),
    tolerance=0.005,
    mistakes=[
        Mistake(
            (1 - _KEPT).sum(),
            "Adding the two chances counts twice the splits that hold out both.",
            name="added the two chances",
        ),
        Mistake(
            (1 - _KEPT).prod(),
            "That is the chance that both are held out. One is enough.",
            name="required both flowers",
        ),
        Mistake(
            _KEPT.prod(),
            "That is the chance that both stay in the training set.",
            name="gave the chance of neither",
        ),
        Mistake(
            (1 - _KEPT) @ _KEPT[::-1],
            "That is exactly one. Holding out both counts too.",
            name="required exactly one flower",
        ),
    ],
    hints=[
        "Find the probability that neither is held out.",
        "One is a versicolor and one a virginica. The versicolor stays with probability $37/50$.",
    ],
    solution=r"""
        Both stay with probability $\frac{37}{50} \times \frac{38}{50} = 0.5624$, so at least one goes with
        probability $0.44$. We were hardly unlucky at all.
    """,
)

reshuffling = Choice(
    id="case-study-reshuffling",
    title="Find the flaw: try another seed",
    prompt="""
        A set of 100 irises has a maximum of the likelihood only because of two flowers that are hard to
        classify. A quarter of the set is held out at random. Here is an argument.

        1. With seed 0 the training flowers were separated, so there was no maximum.
        2. I tried other seeds, and kept one for which the fit worked, seed 3.
        3. No held-out flower was used in that fit.
        4. It got all 25 right, which is a fair estimate of its accuracy on new flowers.

        What is wrong?
    """,
    options=[
        Option(
            "Line 1: separated classes are the easy case, so there must be a maximum.",
            "Easy to classify, perhaps, but impossible to fit: scaling up the weights always raises the "
            "likelihood. Line 1 is right.",
            name="took separation for a bug",
        ),
        Option(
            "Line 3: the fit must have seen the held-out flowers to score so well.",
            "The fit used only its 75 flowers. But was the fit the only step that depended on the data?",
            name="suspected the fit itself",
        ),
        Option(
            "Line 4: the choice of seed decided which flowers could be held out.",
            "Yes. A seed works only if the two hardest flowers are in the training set. So they can never "
            "be in the test, which is now easier than a random one.",
            correct=True,
        ),
        Option(
            "Nothing: no held-out score was looked at while choosing the seed.",
            "That would have been worse, but a choice can favour the score without looking at it. "
            "What do all the seeds that work have in common?",
            name="did not count the seed as a choice",
        ),
    ],
    hints=[
        "What must be true of the two hard flowers, for the training set to have a maximum?",
        "Which flowers does the model get wrong, and where are they whenever the maximum exists?",
    ],
    solution="""
        Keeping only the splits with a maximum removes the two hardest flowers from every possible test set.
        The held-out flowers are no longer a random sample, and their score is too good. Keep the first split
        and change the method, so that it works on any split.
    """,
)

most_accurate = Choice(
    id="case-study-most-accurate",
    title="A better boundary?",
    prompt="""
        The maximum-likelihood fit to 100 flowers classifies 98 of them correctly. Without one particular
        flower, the other 99 would be completely separated. Could some other weights classify more than 98
        of the same 100 correctly?
    """,
    options=[
        Option(
            "No: the log-likelihood is concave, so this is the global maximum.",
            "It is the global maximum of the likelihood. Accuracy is a different function of the weights.",
            name="took likelihood for accuracy",
        ),
        Option(
            "Yes: some weights get all 100 right.",
            "Then the 100 would be completely separated, and the maximum would not exist.",
            name="forgot that a maximum rules out separation",
        ),
        Option(
            "Yes: some weights get 99 right, though their likelihood is lower.",
            "Yes. The other 99 are separated, so some boundary gets them all.",
            correct=True,
        ),
        Option(
            "Yes, but only if the solver stopped before it had converged.",
            "The fit has converged. Is the number of correct answers what it was climbing?",
            name="blamed the solver",
        ),
    ],
    hints=[
        "What does complete separation say about those 99 flowers?",
        "Take a boundary that separates 99 of the flowers, and score it on all 100.",
    ],
    solution="""
        A boundary that separates the other 99 flowers scores 99 of 100. The likelihood also cares how much
        probability each label gets, and here it is highest at weights that make two errors. As in the
        lesson on losses, maximum likelihood does not maximise accuracy, even on the training data.
    """,
)


@varied
def one_millimetre(random: Random) -> Number:
    weight, start = 9.43, random.choice([0.2, 0.1, 0.3, 0.4, 0.6, 0.7])
    before = start / (1 - start)
    odds = before * np.exp(weight / 10)
    return Number(
        id="case-study-one-millimetre",
        title="One millimetre more",
        prompt=f"""
            In a logistic model, the weight of petal length is {weight} per centimetre. A flower has
            probability {start} of being virginica. Another is the same in every way, but for a petal **one
            millimetre** longer. What is its probability? Give two decimal places.
        """,
        answer=odds / (1 + odds),
        tolerance=0.005,
        mistakes=[
            Mistake(
                start * np.exp(weight / 10),
                "You multiplied the probability. An odds ratio multiplies odds.",
                name="multiplied the probability",
            ),
            Mistake(odds, "Those are the new odds. Turn them back into a probability.", name="gave the odds"),
            Mistake(
                sigmoid(np.log(before) + weight),
                "That is a whole centimetre longer. The weight is per centimetre.",
                name="used a whole centimetre",
            ),
            Mistake(
                start + weight / 10,
                "The weight adds to the log-odds, not to the probability.",
                name="added to the probability",
            ),
            Mistake(
                sigmoid(weight / 10),
                "That would be right for a flower that started at one half.",
                name="started from one half",
            ),
        ],
        hints=[
            "Go from probability to odds, apply the change, and come back.",
            rf"The odds start at ${start}/{1 - start:g}$, and the activation rises by ${weight} \times 0.1$.",
        ],
        solution=rf"""
            The odds are multiplied by $e^{{0.943}} = 2.57$, from ${before:.3g}$ to ${odds:.3f}$. The
            probability is ${odds:.3f}/{1 + odds:.3f} = {odds / (1 + odds):.2f}$. The same millimetre would
            take 0.99 only to 0.996: a fixed odds ratio is not a fixed change in probability.
        """,
    )


def _two_sets() -> list[tuple[Array, Array]]:
    random = np.random.RandomState(0)
    shapes = [
        (8, 3, 3),
        (5, 1, 2),
        (2, 2, 2),
        (3, 3, 3),
        (2, 5, 1),
        (4, 1, 1),
        (3, 2, 7),
        (6, 40, 2),
        (90, 9, 4),
    ]
    return [
        (np.array([[1.0, 10.0], [5.0, 30.0]]), np.array([[3.0, 40.0], [7.0, 20.0], [4.0, 0.0]])),
        (np.array([[-4.0, 1], [-1, 2], [0, 7]]), np.array([[-3.0, 2]])),
        (random.normal([5, -2, 100], [0.001, 3, 20], (8, 3)), random.normal(4, 2, (3, 3))),
        *((random.normal(-1, 3, (N, D)), random.normal(1, 4, (M, D))) for N, M, D in shapes),
        (np.array([[0.0, 2.5], [1, 4], [1, 3]]), np.array([[0.0, 3.5]])),  # An indicator is scaled too.
    ]


scaling = Code(
    id="case-study-scaling",
    title="Prepare new flowers",
    prompt="""
        A model was fitted to `train` after each column was centred on its mean and divided by its standard
        deviation (NumPy's `std`, with its defaults). Write `prepare(train, new)`, which returns the rows of
        `new` as that model needs to see them. Neither array has a column of ones, and no column of `train`
        is constant.
    """,
    starter="""
        def prepare(train, new):
            # Shapes: train (N, D), new (M, D), result (M, D).
            ...
    """,
    answer=answers.prepare,
    cases=_two_sets,
    integers=["train", "new"],
    any_size=["train", "new"],
    mistakes=[
        Mistake(
            answers.scaled_by_itself,
            "You used the new rows' own statistics, so a flower's prediction would depend on which other "
            "flowers came with it. And what if it came alone?",
            name="used the new rows' own statistics",
        ),
        Mistake(
            answers.scaled_by_both,
            "The new rows have crept into the statistics. The model never saw them.",
            name="pooled the old and new rows",
        ),
        Mistake(
            answers.one_scale_for_all,
            "You used one mean for the whole array. Each column needs its own.",
            name="used one scale for all columns",
        ),
        Mistake(
            answers.without_brackets,
            "Only the mean was divided. Subtract first: you need brackets.",
            name="left out the brackets",
        ),
        Mistake(
            answers.only_centred,
            "The columns are centred, but still in their old units.",
            name="only centred",
        ),
        Mistake(
            answers.over_variance,
            "You divided by the variance. Its units are the square of the column's.",
            name="divided by the variance",
        ),
        Mistake(
            answers.sample_deviation,
            "Close, but the model's scaling divided by $N$, not $N - 1$.",
            name="used the sample standard deviation",
        ),
    ],
    hints=[
        "The weights only make sense on the scale that was used in training.",
        "Take the mean and the standard deviation along `axis=0`, and "
        "think about which array they come from.",
    ],
    solution="""
        The means and standard deviations are part of the model. They are learnt from the training rows, and
        then applied unchanged to every later row. The new columns need not come out with mean 0.
    """,
)


def _folded_cases() -> list[tuple[Any, ...]]:
    X, y = np.array([[-2.0], [1.0], [0.0], [5.0], [2.0]]), np.array([0, 0, 1, 1, 1])
    cases = [(np.zeros(2), X, y, np.array([0, 1, 0, 1, 1]), 0.5, 3, 1.0)]
    random = np.random.RandomState(1)
    for w, X, y in (case for seed in (1, 2) for case in random_cases(seed) if len(case[2]) > 5):
        fold = random.permutation(len(y)) % random.randint(2, 6)
        cases.append((w / 2, X, y, fold, 0.3, random.randint(1, 6), random.choice([0.0, 0.2, 2.0])))
    twelve = (np.array([0.5, -1.0]), random.normal(2, 3, (12, 1)), random.randint(2, size=12))
    return [*cases, (*twelve, random.permutation(12), 1.0, 2, 0.5)]


cross_validation = Code(
    id="case-study-out-of-fold",
    title="Cross-validate the whole recipe",
    prompt="""
        Row `n` belongs to fold `fold[n]`. There are two or more folds, numbered from 0. Return each row's
        probability of class 1, in the order of the rows, from a model that has learnt **nothing** from its
        fold. Each model standardises its own training rows, in which no column is constant, and is then
        fitted from the start `w`.

        The given functions are `prepare(train, new)`, `ascend_penalised(w, X, y, step, steps, l2)` and
        `probability(w, X)`. `w` holds floats.
    """,
    starter="""
        def out_of_fold(w, X, y, fold, step, steps, l2):
            # Shapes: X (N, D), y (N,), fold (N,), result (N,).
            ...
    """,
    answer=answers.out_of_fold,
    builds_on=[scaling, features.penalised_loop, model.probability],
    cases=_folded_cases,
    integers=["X"],
    any_size=["X"],
    mistakes=[
        Mistake(
            answers.scaled_once,
            "You standardised once, with all the rows. So each fold has leaked into its own model.",
            name="standardised before splitting",
        ),
        Mistake(
            answers.scored_raw,
            "The weights are for standardised columns, but you gave them the held-out rows as they were.",
            name="did not standardise the held-out rows",
        ),
        Mistake(
            answers.scaled_apart,
            "The held-out rows were standardised by their own statistics. They need the training rows'.",
            name="standardised the fold by itself",
        ),
        Mistake(
            answers.carried_over,
            "Each fit starts where the last one ended, and that one had seen the rows now being predicted. "
            "Keep `w` for the start, and give the result another name.",
            name="carried the weights from fold to fold",
        ),
        Mistake(
            answers.in_fold_order,
            "The probabilities are right, but come fold by fold. Put each one back in its row's place.",
            name="lost the order of the rows",
        ),
        Mistake(
            answers.fitted_to_all,
            "Each row was predicted by a model that had seen it.",
            name="fitted to all the rows",
        ),
    ],
    hints=[
        "Make an empty array `p`. For each fold, set `out = fold == k` and fill `p[out]`.",
        "`prepare(X[~out], X)` puts every row on the training rows' scale.",
    ],
    solution="""
        Everything that is learnt from data happens inside the loop. From these probabilities you can work
        out any score: the log-loss, the accuracy, or the cost of a rule for deciding.
    """,
)

penalty_units = Formula(
    id="case-study-penalty-units",
    title="The same penalty in centimetres",
    prompt=r"""
        A model has one feature, $x$, with training mean $m$ and standard deviation $d$. You standardise it
        and fit with $\lambda = 1$. A colleague fits to $x$ as it is. Which $\lambda$ must she use to get the
        same predictions? As always, the intercept is not penalised. You may use `m` and `d`.
    """,
    answer="d^2",
    symbols={"m": (-np.inf, np.inf), "d": (0, np.inf)},
    mistakes=[
        Mistake(
            "1",
            "Her slope is not the same number as yours, so the same strength charges differently.",
            name="kept the same strength",
        ),
        Mistake(
            "d", "That converts the slope. The penalty is on its square.", name="did not square the scale"
        ),
        Mistake(
            "1/d^2",
            "That is upside down. If $d$ is small her slope is large: should she charge it more?",
            name="inverted the factor",
        ),
        Mistake(
            "1/d",
            "That is her slope divided by yours. Now make the two penalties equal.",
            name="gave the ratio of the slopes",
        ),
        Mistake(
            "d^2/2",
            r"Both penalties have the form $\frac{\lambda}{2}w^2$, so the halves cancel.",
            name="kept a half",
        ),
    ],
    hints=[
        "Your activation is $v_0 + v_1 (x - m)/d$. What slope $w_1$ gives her the same activation?",
        r"Equal activations have equal likelihoods, so it is enough that $\frac{\lambda}{2}w_1^2$ equals "
        r"$\frac12 v_1^2$.",
    ],
    solution=r"""
        If your slope is $v_1$, hers is $w_1 = v_1/d$, and her intercept absorbs $m$ at no charge. Your
        penalty $\frac12 v_1^2$ is $\frac12 d^2 w_1^2$, so she needs $\lambda = d^2$. With several features
        she would need a different strength for each. Standardising is what lets one $\lambda$ serve them all.
    """,
)
