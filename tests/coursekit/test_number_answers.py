"""The browser's reading and judging of numbers, run under Node."""

import json
import math
import subprocess

import pytest
from support.course_exercises import exercises_of
from support.sample_exercises import TEXT
from support.site import LESSONS

from coursekit.bundle import WEB, node
from coursekit.exercises import Number
from coursekit.exercises.checking import judge

KEY = {"answer": 0.125, "tolerance": 0.005, "mistakes": [0.875, 1234.56]}

READABLE = {
    0.25: [
        "0.25",
        ".25",
        "0,25",
        ",25",
        "1/4",
        " 1 / 4 ",
        "25%",
        "25 %",
        "2.5e-1",
        "2,5E−1",
        "+0.25",
        "0,250",
        "¼",
        "０.２５",
        "2.5×10^-1",
        "2.5 x 10⁻¹",
        "2.5*10^(-1)",
        "≈ 0.25",
        "p = 0.25",
        "0.25.",
        "-1/-4",
        "\u200b0.2\u00ad5\ufeff",
        "\u202a0.25\u202c",
        "“0.25”",
        "‘25\u00a0%’",
        "$0.25$",
        "P(y=1|x) = 0.25",
        "w₁ = 1/4",
    ],
    -1.5: ["-1.5", "−1.5", "– 1,5", "-3/2", "3/−2", "\u00a0-1.5\t", "-150%"],
    1000: ["1000", "1 000", "1\u202f000", "1'000", "1,000.0", "1.000,0", "1e3", "10^3", "10³"],
    1234567: ["1,234,567", "1.234.567", "1 234 567"],
    1: ["1.000", "1.", "100%"],
}
UNREADABLE = {
    "Type a number": ["", "  "],
    "could mean 1.386 or 1386": ["1,386", "-1,386", "1,386/2"],
    "divides by zero": ["1/0", "0/0"],
    "too large": ["1e999"],
    "too long": ["1" * 501],
    "could not be read": [
        "abc",
        "2 cm",
        "1.2.3",
        "1 2",
        "1e",
        "1/",
        "Infinity",
        "NaN",
        "%",
        "-",
        "1,2,3",
        "p < 0.05",
        "p >= 0.05",
    ],
}
JUDGED = {
    "0.13": ("correct", None, ""),
    "0.12": ("correct", None, ""),
    "0.131": ("close", None, "more digits"),
    "0.14": ("close", None, "more digits"),
    "11%": ("close", None, "more digits"),
    "0.15": ("incorrect", None, "not 0.15"),
    "0.1": ("incorrect", None, "not 0.1"),
    "1236": ("incorrect", None, "not 1236"),
    "0.9": ("incorrect", None, "not 0.9"),
    "0.88": ("incorrect", 0, ""),
    "1235": ("incorrect", 1, ""),
    "-0.125": ("incorrect", None, "sign"),
    "12.5": ("incorrect", None, "percentage"),
    "0.125%": ("unread", None, "leave the sign out"),
    "7": ("incorrect", None, "not 7"),
}


def evaluate(expression, texts, key=KEY):
    """The value of a JavaScript expression in ``text``, for each of the texts."""
    script = f"""
        import {{ judgeNumber, judgeValue, readNumber }} from "./exercise/number.js";
        const key = {json.dumps(key)};
        console.log(JSON.stringify({json.dumps(texts)}.map((text) => {expression})));
    """
    command = [node(), "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script, cwd=WEB, encoding="utf-8"))


@pytest.mark.parametrize(("value", "texts"), READABLE.items())
def test_numbers_are_read_as_people_type_them(value, texts):
    assert dict(zip(texts, evaluate("readNumber(text).value", texts), strict=True)) == dict.fromkeys(
        texts, value
    )


@pytest.mark.parametrize(("reason", "texts"), UNREADABLE.items())
def test_anything_else_gets_its_reason_and_is_not_counted_wrong(reason, texts):
    for text, verdict in zip(texts, evaluate("judgeNumber(text, key)", texts), strict=True):
        assert verdict["state"] == "unread", text
        assert reason in verdict["message"], text


def test_verdicts():
    for text, verdict in zip(JUDGED, evaluate("judgeNumber(text, key)", list(JUDGED)), strict=True):
        state, mistake, words = JUDGED[text]
        assert (verdict["state"], verdict.get("mistake")) == (state, mistake), text
        assert words in verdict.get("message", ""), text


@pytest.mark.parametrize(
    ("answer", "tolerance", "mistakes", "states"),
    [
        (1.5, 0.005, [], {"1.5": "correct", "1.51": "close", "1.49": "close", "1.52": "incorrect"}),
        (57, 0, [], {"57.0": "correct", "56": "incorrect", "57.2": "incorrect"}),
        (57, 0.5, [], {"57": "correct", "58": "incorrect"}),
        (57.3, 0.5, [], {"57": "correct", "58": "close", "59": "incorrect"}),
        (1 / 101, 5e-5, [0.01], {"0.99%": "correct", "0.0098": "close", "0.0100": "incorrect"}),
        (16.0634, 5e-4, [16.0701], {"16.06": "close", "16.1": "close", "16.060": "incorrect"}),
    ],
)
def test_the_last_digit(answer, tolerance, mistakes, states):
    key = {"answer": answer, "tolerance": tolerance, "mistakes": mistakes}
    assert evaluate("judgeNumber(text, key).state", list(states), key) == list(states.values())


ARITHMETIC = {
    "5*log(1/4) + 15*log(3/4)": 5 * math.log(1 / 4) + 15 * math.log(3 / 4),
    "1/(1+e^2)": 1 / (1 + math.e**2),
    "p = 1 − 0.74 × 0.76": 1 - 0.74 * 0.76,
    "0.9 x 0.8 x 0.4": 0.288,
    "“Ln\u00a02\u200b”": math.log(2),
    "ln2": math.log(2),
    "log2(8)": 3,
    r"\tfrac12": 0.5,
    "20% * 3": 0.6,
    "2²": 4,
    "√2": math.sqrt(2),
    "1/2/4": 0.125,
    "pi": math.pi,
    "3/4*10^2": 75,
    r"\sqrt[3]{8}": 2,
}
BAD_ARITHMETIC = {
    "1 1/2": "operator is missing",
    "1½": "operator is missing",
    "2*1 000": "operator is missing",
    "0,5*2": "comma",
    "log(0)": "no finite value",
    "2*p": "“p” is not",
}


def test_arithmetic_is_left_to_python_which_works_it_out_or_says_why_not():
    assert not any(evaluate("judgeNumber(text, key)", [*ARITHMETIC, *BAD_ARITHMETIC]))
    exercise = Number(**TEXT, answer=1, tolerance=0)
    assert {text: exercise.judge(text).value for text in ARITHMETIC} == pytest.approx(ARITHMETIC)
    for text, words in BAD_ARITHMETIC.items():
        verdict = exercise.judge(text)
        assert verdict.state == "unread"
        assert words in verdict.message


def test_arithmetic_in_every_variant_is_judged_by_its_own_numbers_and_mistakes():
    variants = [one for lesson in LESSONS for exercise in exercises_of(lesson) for one in exercise.variants()]
    given, expected = [], []
    for variant in variants:
        key = variant.key
        for mistake, value in [(None, key["answer"]), *enumerate(key["mistakes"])]:
            read = judge({"module": key["module"], "id": variant.id, "answer": f"({2 * value!r}) / 2"})
            assert read["state"] == "read", read["message"]
            given.append({"value": read["value"], "key": key})
            expected.append(
                {"state": "correct"} if mistake is None else {"state": "incorrect", "mistake": mistake}
            )
    assert variants
    assert evaluate("judgeValue(text.value, text.key)", given) == expected
