"""Exercises of the lesson ``decisions``."""

from random import Random

import numpy as np

from coursekit.exercises import Choice, Code, Formula, Mistake, Number, Option, varied
from logitlab.arrays import Array
from logitlab.decisions import decision_rule, expected_utilities
from logitlab.exercises import _decision_answers as answers
from logitlab.exercises import _decision_pictures as pictures
from logitlab.exercises import model
from logitlab.exercises._cases import random_cases
from logitlab.figures.decisions import UTILITIES as _U

_THRESHOLD = decision_rule(_U).threshold

_TABLE = """A scanner earns 1 for passing a safe bag, −10 for flagging a safe one, −1000 for passing a
dangerous one, and 100 for flagging a dangerous one.""".replace("\n", " ")


@varied
def passing_a_bag(random: Random) -> Number:
    p = random.choice([0.05, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12, 0.15])
    passing, flagging = expected_utilities(p, _U)
    return Number(
        id="decisions-passing-a-bag",
        title="A bag that is probably safe",
        prompt=f"""
            {_TABLE} A bag has the probability $p = {p}$ of being dangerous. What is the expected utility of
            **passing** it? Give two decimal places.
        """,
        answer=passing,
        tolerance=0.005,
        mistakes=[
            Mistake(flagging, "That is the expected utility of flagging it.", name="valued the other action"),
            Mistake(
                expected_utilities(1 - p, _U)[0],
                f"The two probabilities are swapped. The number {p} is the chance that the bag is dangerous.",
                name="swapped the probabilities",
            ),
            Mistake(
                expected_utilities(p, _U.T)[0],
                "You averaged over the two actions. The action is fixed, and it is the bag that is unknown.",
                name="averaged along a row",
            ),
            Mistake(
                p * _U[1, 0],
                "That is the dangerous case alone. A safe bag that passes earns something too.",
                name="left out the safe case",
            ),
            Mistake(
                _U[0, 0] + p * _U[1, 0],
                "Nearly. The utility of a safe bag also needs weighting by its probability.",
                name="did not weight the safe case",
            ),
            Mistake(
                -passing, "Check the sign: these are utilities, so bad is negative.", name="gave it as a cost"
            ),
        ],
        hints=[
            "Once you pass the bag, two of the four outcomes can still happen. Which two?",
            "Weight 1 by the probability that the bag is safe, and −1000 by the probability that it is not.",
        ],
        solution=rf"""
            ${1 - p:g} \times 1 + {p} \times (-1000) = {passing:.2f}$. Flagging it is worth
            ${1 - p:g} \times (-10) + {p} \times 100 = {flagging:g}$. So flag it, although it is
            {1 - p:.0%} likely to be safe.
        """,
    )


airport_threshold = Number(
    id="airport-threshold",
    title="The airport's threshold",
    prompt=r"""
        A bag is safe ($y = 0$) or dangerous ($y = 1$), and a scanner passes it ($\hat{y} = 0$) or flags it
        ($\hat{y} = 1$). The utilities $U(y, \hat{y})$ are $U(0,0) = 1$, $U(0,1) = -10$, $U(1,0) = -1000$ and
        $U(1,1) = 100$. Above what probability of danger $p$ should the scanner flag a bag? Give a fraction,
        or at least four decimal places.
    """,
    answer=_THRESHOLD,
    tolerance=0.00005,
    mistakes=[
        Mistake(
            decision_rule(np.eye(2)).threshold,
            "One half makes the fewest errors, but treats a miss and a false alarm as equally bad. "
            "Find where the two expected utilities are equal.",
            name="kept the threshold at one half",
        ),
        Mistake(
            _THRESHOLD / (1 - _THRESHOLD),
            "Close. Either you rounded too far, or you found the odds $p/(1 - p)$ at the threshold "
            "and not $p$ itself.",
            name="gave the odds",
        ),
        Mistake(
            1 - _THRESHOLD,
            "That is the probability that a bag at the threshold is *safe*.",
            name="gave the probability of being safe",
        ),
        Mistake(
            decision_rule(_U * [0, 1]).threshold,
            "That is where flagging is worth 0. It only has to beat passing, which can be far worse than 0.",
            name="found where flagging is worth zero",
        ),
        Mistake(
            decision_rule(_U * [1, 0]).threshold,
            "That is where passing is worth 0. Compare it with flagging, which is worth less than 0 there.",
            name="found where passing is worth zero",
        ),
        Mistake(
            decision_rule(_U.T).threshold,
            "You read the table with rows and columns swapped. In $U(y, \\hat{y})$ the truth comes first.",
            name="transposed the table",
        ),
        Mistake(
            decision_rule(_U * [[1, 1], [1, 0]]).threshold,
            "You left out the reward for catching a dangerous bag. All four entries count.",
            name="left out the reward for a catch",
        ),
        Mistake(
            decision_rule(_U * [[0, 1], [1, 1]]).threshold,
            "You left out what a safe bag earns by passing. All four entries count.",
            name="left out the reward for a pass",
        ),
    ],
    hints=[
        "Each action's expected utility is a straight line in $p$. Where do the two cross?",
        "Solve $110p - 10 = 1 - 1001p$.",
    ],
    solution=r"""
        Flagging is better when $110p - 10 > 1 - 1001p$, that is when $1111p > 11$, or
        $p > 1/101 \approx 0.0099$. A bag that is 99% likely to be safe still gets searched.
    """,
)

boundary = Formula(
    id="decisions-boundary",
    title="The threshold as an activation",
    prompt=r"""
        A false positive costs $c$ and a false negative costs $d$, both positive. The logistic model says
        $p = \sigma(a)$. Above what **activation** $a$ should we predict 1, to make the
        expected cost least? Answer in terms of `c` and `d`.
    """,
    answer="log(c/d)",
    symbols={"c": (0, np.inf), "d": (0, np.inf)},
    mistakes=[
        Mistake(
            "log(d/c)",
            "The ratio is upside down. As misses get more costly, should we flag more bags or fewer?",
            name="inverted the ratio",
        ),
        Mistake(
            "c/(c+d)",
            "That is the threshold on $p$. Which activation does the sigmoid send there?",
            name="gave the threshold on the probability",
        ),
        Mistake(
            "c/d",
            "Those are the odds at the threshold. One more step turns odds into an activation.",
            name="gave the odds",
        ),
        Mistake(
            "log(c/(c+d))",
            "That is $\\log p^*$. The activation is the log of the *odds*.",
            name="took the log of the probability",
        ),
        Mistake(
            "sigmoid(c/(c+d))",
            "The sigmoid goes from activations to probabilities. You need its inverse.",
            name="applied the sigmoid",
        ),
    ],
    hints=[
        r"The activation is the log-odds: $a = \log\frac{p}{1 - p}$.",
        r"Rearrange $p\,d > (1 - p)\,c$ so that the odds stand alone on the left.",
    ],
    solution=r"""
        We flag when $p\,d > (1 - p)\,c$, so when $p/(1 - p) > c/d$. The logarithm is increasing, and the
        log of the left side is $a$. So we flag when $a > \log(c/d)$. Equal costs give back the rule $a > 0$.
    """,
)

minimising = Choice(
    id="decisions-minimising-utilities",
    title="Find the flaw: a scanner that lets danger through",
    prompt=f"""
        {_TABLE} Here is an argument about a bag that is dangerous with probability $p$.

        1. We call each of the four entries the cost of that outcome.
        2. Averaging the entries gives $110p - 10$ for flagging and $1 - 1001p$ for passing.
        3. The two are equal at $p = 1/101$.
        4. We take the action with the lower expected cost.

        A scanner built on this argument behaves very badly. Why?
    """,
    options=[
        Option(
            "Line 2 averages wrongly: it should use only the two kinds of error.",
            "An expectation includes every outcome, the good ones too. Line 2 is right.",
            name="blamed the averaging",
        ),
        Option(
            "Line 1 renames the entries without negating them, so line 4 picks the worse action.",
            "Yes. The entry −1000 is the worst outcome, but as a cost it would be the best. This scanner "
            "flags the safest bags and passes the rest.",
            correct=True,
        ),
        Option(
            "Line 3 should give $p = 1/2$, since a logistic model always has its boundary there.",
            "The model only supplies $p$. Where we cut it is our choice, and the lines do cross at $1/101$.",
            name="insisted on one half",
        ),
        Option(
            "Line 4 is wrong in itself: one should never minimise an expected cost.",
            "Minimising expected cost is fine, and the same as maximising expected utility, provided that "
            "the numbers really are costs. Are they?",
            name="objected to minimising costs",
        ),
    ],
    hints=[
        "Follow the argument for a bag that is certainly dangerous, $p = 1$.",
        "At $p = 1$ the two averages are 100 and −1000. Which does line 4 choose, and is that outcome good?",
    ],
    solution="""
        The entries are utilities: higher is better. Calling them costs and minimising finds the right
        crossing point, but takes the wrong action on each side of it. Either maximise the utilities, or
        negate them and minimise.
    """,
)


def _decision_cases() -> list[tuple[Array, Array, Array]]:
    """Activations in fine steps catch a threshold that is only a little out."""
    random, sweep = np.random.default_rng(0), np.linspace(-3, 3, 40)[:, None]
    tables = [[[5, 3], [-2, 6]], [[0, -9], [-1, 0]], [[-1, -4], [-7, -2]], [[9, 2], [1, 4]]]
    cases = [(np.array([-1.0, 2.0]), np.array([[-3.0], [-1.0], [2.0]]), _U.copy())]
    cases += [(np.array([0.1, 1.0]), sweep, np.array(table, float)) for table in tables]
    for false_alarm, miss in [(1, 7), (2, 9000), (9000, 2), (1, 10**7)]:
        either_side = np.log(false_alarm / miss) + np.array([[0.01], [-0.01]])
        cases.append((np.array([0.0, 1.0]), either_side, np.array([[0.0, -false_alarm], [-miss, 0.0]])))
    for w, X, _ in random_cases(8):
        right, costs = random.uniform(-5, 5, 2), 10 ** random.uniform(-0.5, 1.5, 2)
        cases.append((w, X, (right[:, None] - costs[:, None] * (1 - np.eye(2))).round(2)))
    return cases


decide = Code(
    id="decisions-decide",
    title="Make your classifier decide",
    prompt="""
        Return the action with the higher expected utility for each row of `X`: 1 to flag, 0 to pass.
        `X` has shape `(N, D)` with no column of ones, and `probability(w, X)` gives $P(y = 1)$ for each row.
        `utilities[y, action]` is any 2 × 2 table in which passing is better when $y = 0$, and flagging when
        $y = 1$. There will be no ties.
    """,
    starter="""
        def decide(w, X, utilities):
            # Return N zeros and ones.
            ...
    """,
    answer=answers.decide,
    builds_on=[model.probability],
    cases=_decision_cases,
    integers=["w", "X", "utilities"],
    any_size=["utilities"],
    picture=pictures.flagged_region,
    mistakes=[
        Mistake(
            answers.decide_at_half,
            "You flag above one half, whatever is at stake. Use `utilities`.",
            name="kept the threshold at one half",
        ),
        Mistake(
            answers.decide_for_airport,
            "That is right for the airport's table alone. Work out the threshold from `utilities`.",
            name="fixed the airport's threshold",
        ),
        Mistake(
            answers.decide_backwards,
            "You take the worse action every time. These are utilities, so higher is better.",
            name="took the worse action",
        ),
        Mistake(
            answers.costs_swapped,
            "The two costs are swapped. A costly miss should *lower* the threshold.",
            name="swapped the costs",
        ),
        Mistake(
            answers.odds_as_threshold,
            "The ratio of the costs is the threshold on the *odds*, and you compared it with a probability.",
            name="used the odds as the threshold",
        ),
        Mistake(
            answers.activation_as_probability,
            "You compared the activation with a threshold that is meant for the probability.",
            name="thresholded the activation",
        ),
        Mistake(
            answers.errors_alone,
            "You used only the entries of the two errors. An error's cost is measured from the right action "
            "on the same bag, so all four entries count.",
            name="used only the errors' entries",
        ),
        Mistake(
            answers.table_transposed,
            "You read the table with rows and columns swapped. The truth picks the row.",
            name="transposed the table",
        ),
    ],
    hints=[
        "Each cost is the difference between the two entries of one row.",
        "Compare the probabilities with the threshold. `.astype(int)` turns the result into 0 and 1.",
    ],
    solution="""
        The costs are `utilities[0, 0] - utilities[0, 1]` and `utilities[1, 1] - utilities[1, 0]`, and they
        give the threshold. Comparing the two expected utilities directly is just as good.
    """,
)


def _tables() -> list[tuple[Array, Array]]:
    p, random = np.array([0.0, 0.003, 0.02, 0.3, 0.45, 0.7, 1.0]), np.random.default_rng(1)
    sizes = [(1, 2), (2, 2), (3, 3), (2, 5), (4, 1), (9, 3), (20, 4), (40, 7), (60, 12)]
    return [
        (np.array([0.001, 0.05, 0.9]), _U.copy()),
        (p, pictures.RESCAN.copy()),
        (p, np.eye(2)),
        (p, np.array([[0.0, 1.0], [-5.0, 2.0]])),
        (p, np.array([[-1.0, -9.0, -3.0], [-8.0, -2.0, -4.0]])),
        (np.array([0.4]), np.array([[-3.0, 2.0, 0.0, 1.0], [4.0, -9.0, 1.0, -2.0]])),
        *((random.random(N).round(3), random.uniform(-9, 9, (2, many)).round(2)) for N, many in sizes),
        (np.array([1e-8, 1e-6]), np.array([[0.0, -1.0], [-1e7, 0.0]])),  # A rare disaster.
        (p, 1e12 * np.array([[-1.0, -9.0, -3.0], [-8.0, -2.0, -4.0]])),
    ]


best_actions = Code(
    id="decisions-best-actions",
    title="More than two actions",
    prompt="""
        An airport can pass a bag, search it, or scan it again, which is quicker than a search but less sure.
        The best action is still the one with the highest expected utility.

        `p` holds $N$ probabilities that $y = 1$. `utilities` has two rows, for $y = 0$ and $y = 1$, and one
        column for each action, however many there are. Return the column number of the best action for each
        bag. There will be no ties.
    """,
    starter="""
        def best_actions(p, utilities):
            # p has shape (N,) and utilities has shape (2, number of actions).
            ...
    """,
    answer=answers.best_actions,
    cases=_tables,
    integers=["utilities"],
    any_size=["utilities"],
    picture=pictures.chosen_actions,
    mistakes=[
        Mistake(
            answers.worst_actions,
            "You chose the lowest expected value. These are utilities, not costs.",
            name="minimised the utility",
        ),
        Mistake(
            answers.swapped_probabilities,
            "The rows have each other's weights. Row 1 happens with probability `p`.",
            name="swapped the probabilities",
        ),
        Mistake(
            answers.best_values,
            "You returned what the best action is worth. Return which action it is.",
            name="returned the values",
        ),
        Mistake(
            answers.likelier_label,
            "You guessed the likelier label, and acted as if it were certain. Average over both labels.",
            name="acted on the likelier label",
        ),
        Mistake(
            answers.first_two_actions,
            "That works for two actions, but ignores any further columns.",
            name="looked at only two actions",
        ),
    ],
    hints=[
        "Build an array of expected utilities with a row per bag and a column per action.",
        "`np.outer(p, utilities[1])` is one of its two terms. Then use `argmax` along the right axis.",
    ],
    solution="""
        Each action's expected utility is a straight line in $p$, and we take the highest line. With three
        actions there can be two thresholds: pass the safest bags, scan the doubtful ones again, and search
        the rest.
    """,
)


@varied
def flagged_bags(random: Random) -> Number:
    bags = random.choice([1000, 500, 200])
    true_rate, false_rate = random.choice([0.96, 0.9, 0.8]), random.choice([0.29, 0.15, 0.05])
    dangerous, total = 100, 100 * bags
    caught, false_alarms = round(dangerous * true_rate), round((total - dangerous) * false_rate)
    flagged = caught + false_alarms
    return Number(
        id="decisions-flagged-bags",
        title="How worrying is an alarm?",
        prompt=f"""
            A scanner has a true-positive rate of {true_rate} and a false-positive rate of {false_rate}. It is
            used where one bag in {bags:,} is dangerous. What fraction of the **flagged** bags are dangerous?
            Give four decimal places.
        """,
        answer=caught / flagged,
        tolerance=0.00005,
        mistakes=[
            Mistake(
                true_rate,
                "That is the fraction of dangerous bags that are flagged. The question is the reverse.",
                name="gave the true-positive rate",
            ),
            Mistake(
                true_rate / (true_rate + false_rate),
                "That would be right if half of all bags were dangerous. Weight each rate by the size of its "
                "class.",
                name="ignored how rare danger is",
            ),
            Mistake(
                1 - false_rate,
                "That is the fraction of safe bags that pass. Count the flagged bags of each kind.",
                name="gave the share of safe bags passed",
            ),
            Mistake(
                caught / total,
                "That is the fraction of *all* bags that are dangerous and flagged. Divide by the flagged "
                "bags only.",
                name="divided by all the bags",
            ),
            Mistake(
                flagged / total,
                "That is the fraction of bags that are flagged: your denominator.",
                name="gave the share flagged",
            ),
        ],
        hints=[
            f"Imagine {total:,} bags, and fill in the confusion matrix.",
            f"There are {dangerous} dangerous bags and {total - dangerous:,} safe ones. How many of each are "
            "flagged?",
        ],
        solution=f"""
            Of {total:,} bags, {dangerous} are dangerous and {total - dangerous:,} are safe. The scanner flags
            {caught} of the first kind and {false_alarms:,} of the second. The precision is
            {caught}/{flagged:,} ≈ {caught / flagged:.4f}, about one alarm in {flagged / caught:.0f}. The two
            rates say nothing about precision until you know how common the classes are.
        """,
    )


def _scored() -> list[tuple[Array, Array]]:
    random = np.random.default_rng(2)
    sizes = [(1, 1), (1, 6), (5, 1), (4, 4), (21, 9), (15, 45)]
    labels = [random.permutation(np.repeat([0, 1], size)) for size in sizes]
    return [
        (np.array([0, 1, 0, 0, 1]), np.array([0.1, 0.3, 0.2, 0.6, 0.9])),
        (np.array([0, 0, 1, 1, 1]), np.array([0.2, 0.4, 0.4, 0.7, 0.4])),
        (np.array([1, 0, 0]), np.array([0.3, 0.3, 0.3])),
        (np.array([1, 0]), np.array([-4.0, 2.0])),
        (np.array([0, 1]), np.array([0.5, 0.5])),
        (np.array([1, 0]), np.array([0.5, 0.5])),
        (np.array([0, 1, 0, 1]), np.array([-1000.0, 1000.0, 999.0, -999.0])),
        (np.array([1, 0, 1, 0]), np.array([3e-12, 1e-12, 2e-12, 4e-12])),
        (np.array([0, 1, 1]), np.array([2e18, 3e18, 4e18])),
        *((y, (random.normal(size=len(y)) + y).round(places)) for y in labels for places in (0, 3)),
    ]


area = Code(
    id="decisions-area",
    title="The area, without the curve",
    prompt="""
        Compute the area under the ROC curve by counting pairs, with no thresholds and no curve. `y` holds
        zeros and ones, and both occur. The scores can be any real numbers, and some may be tied.
    """,
    starter="""
        def auc(y, scores):
            # y and scores have shape (N,). Return one number.
            ...
    """,
    answer=answers.auc,
    cases=_scored,
    integers=["scores"],
    any_size=["scores"],
    mistakes=[
        Mistake(
            answers.ties_lose,
            "You count a tied pair as lost. What should a model that ties every pair score?",
            name="counted ties as lost",
        ),
        Mistake(
            answers.ties_win,
            "You count a tied pair as won, so a constant score would look perfect.",
            name="counted ties as won",
        ),
        Mistake(
            answers.area_above,
            "That is the area *above* the curve. A pair is won when the 1 scores higher.",
            name="gave the area above the curve",
        ),
        Mistake(
            answers.pairs_won,
            "That is the number of pairs won. How many pairs are there?",
            name="returned a count",
        ),
        Mistake(
            answers.over_all_pairs,
            "You divided by $N^2$. Count only the pairs with one of each label.",
            name="divided by all pairs",
        ),
        Mistake(
            answers.matched_in_order,
            "Comparing two flat arrays matches them up in order. Every 1 must meet every 0.",
            name="matched the scores in order",
        ),
        Mistake(
            answers.accuracy_at_half,
            "That is the accuracy at one threshold. Compare scores with each other instead.",
            name="gave the accuracy",
        ),
    ],
    hints=[
        "Split the scores by label, and compare every score of a 1 with every score of a 0.",
        "`scores[y == 1][:, None] > scores[y == 0]` is a table with an "
        "entry for each pair. Ties need another.",
    ],
    solution="""
        Broadcasting a column against a row compares every pair, and the mean of the table is the fraction
        won. This takes time proportional to $N_0 N_1$. The library sorts the scores instead, which takes
        $N \\log N$.
    """,
)

same_area = Choice(
    id="decisions-same-area",
    title="Two suppliers",
    prompt="""
        Supplier A's scanner reports the true probability $p$ that a bag is dangerous.
        Supplier B's reports $p^2$ for the same bag. You will flag a bag when the reported number is above
        $1/101$. How do the two compare?
    """,
    options=[
        Option(
            "B has a lower AUC, and misses more dangerous bags.",
            "Does squaring change which of two bags has the higher number? The AUC depends on nothing else.",
            name="thought squaring lowers the AUC",
        ),
        Option(
            "They have the same AUC, so they flag the same bags.",
            "The AUC looks at all thresholds together, but you use just one. Try a bag with $p = 0.05$.",
            name="thought equal AUCs mean equal decisions",
        ),
        Option(
            "They have the same AUC, and B raises more false alarms.",
            "Is $p^2$ larger or smaller than $p$? So does B cross the threshold more often or less?",
            name="thought squaring raises a probability",
        ),
        Option(
            "They have the same AUC, and B misses more dangerous bags.",
            "Yes. The ranking is the same, but B flags only when $p$ is above about 0.1.",
            correct=True,
        ),
    ],
    hints=[
        "Treat the two questions separately: does the order of the bags change, and do the decisions?",
        "For which values of $p$ is $p^2 > 1/101$?",
    ],
    solution=r"""
        Squaring is increasing on $[0, 1]$, so every pair of bags keeps its order and the AUC is unchanged.
        But $p^2 > 1/101$ means $p > 0.0995$, so B passes all the bags between 0.0099 and 0.0995, all worth
        flagging. B's scanner is as good as A's once you take the square root of its reports.
    """,
)

rebalanced = Formula(
    id="decisions-rebalanced",
    title="Undo a rebalancing",
    prompt="""
        To save disk space, an airport keeps the record of every dangerous bag, but of only a random
        fraction $r$ of the safe ones.
        A model fitted to what is left is right *for that data set*: among the kept bags with certain
        readings, a fraction $q$ are dangerous. What is the probability that a bag with those readings is
        dangerous among all the bags? Answer in terms of `q` and `r`.
    """,
    answer="r*q/(r*q + 1 - q)",
    symbols={"q": (0, 1), "r": (0, 1)},
    mistakes=[
        Mistake(
            "r*q",
            "It is the odds that get multiplied, not the probability. Try $q = 1$ in your formula.",
            name="scaled the probability",
        ),
        Mistake(
            "q/(q + r*(1 - q))",
            "That goes from all the bags to the thinned data. Putting safe "
            "bags back must lower the probability.",
            name="corrected the wrong way",
        ),
        Mistake(
            "r*q/(1 - q)", "Those are the right odds. Turn them into a probability.", name="gave the odds"
        ),
        Mistake(
            "q",
            "Discarding safe bags makes danger look more common than it is, at every reading.",
            name="made no correction",
        ),
        Mistake(
            "q/r",
            "That can exceed 1. Count the dangerous and the safe bags separately.",
            name="divided the probability",
        ),
    ],
    hints=[
        "Of $M$ kept bags with these readings, $qM$ are dangerous. How many "
        "safe ones were there before thinning?",
        "There were $(1 - q)M/r$. Divide the dangerous bags by the original total.",
    ],
    solution=r"""
        Before thinning there were $qM$ dangerous bags and $(1 - q)M/r$ safe ones. Dividing the
        first by the total gives

        $$
        p = \frac{rq}{rq + 1 - q}.
        $$

        In odds, $p/(1 - p) = r\,q/(1 - q)$, so $r$ is an odds ratio that is the same at every reading. For a
        logistic model the repair is to add $\log r$ to the intercept and leave the slopes alone. Without it,
        every activation is too high by $-\log r$.
    """,
)
