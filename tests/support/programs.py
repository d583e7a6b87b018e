"""Right and wrong answers to the code exercises, written as students might write them."""

import json
import re
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "lessons"


class Program(NamedTuple):
    source: str
    state: str
    description: str


def programs_for(exercise):
    whole = json.loads((FOLDER / "programs.json").read_text(encoding="utf-8"))
    found = [
        Program(one["answer"], one["verdict"], one["cause"])
        for one in whole
        if one["exercise"] == exercise.id
    ]
    styles = (FOLDER / "styles.txt").read_text(encoding="utf-8")
    for verdict, description, body in re.findall(
        rf"(?m)^@ {exercise.id} (\w+): (.*)\n((?:[^@\n].*\n)+)", styles
    ):
        source = exercise.starter.splitlines()[0] + "\n" + indent(body, "    ")
        found.append(Program(source, {"right": "correct", "wrong": "incorrect"}[verdict], description))
    return found
