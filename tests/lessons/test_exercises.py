"""Rules that every exercise obeys. Pick one lesson with ``-k``, as in ``-k gradient-ascent``.

Choice and number answers are judged by the browser, so the browser tests give those.
"""

import subprocess
import sys
import warnings
from collections import Counter
from dataclasses import replace

import pytest
from support.course_exercises import attempts, exercises_of
from support.programs import programs_for
from support.site import LESSONS

from coursekit.exercises import Code, Formula
from coursekit.exercises.checking import judge
from coursekit.exercises.view import to_page

each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def of_kind(lesson, *kinds):
    return [exercise for exercise in exercises_of(lesson) if isinstance(exercise, kinds)]


def verdict_on(exercise, answer):
    return judge({"module": exercise.module, "id": exercise.id, "answer": answer})


@each_lesson
def test_solutions_pass_and_each_mistake_gets_its_own_feedback(lesson):
    for exercise in of_kind(lesson, Code, Formula):
        for attempt in attempts(exercise):
            verdict = verdict_on(exercise, attempt.answer)
            assert (verdict["state"], verdict["mistake"]) == (attempt.state, attempt.feedback), (
                f"{exercise.id}:\n{attempt.answer}\n{verdict}"
            )


@each_lesson
def test_programs_in_students_styles_get_the_right_verdict(lesson):
    misjudged = [
        (exercise.id, program.description, verdict.message)
        for exercise in of_kind(lesson, Code)
        for program in programs_for(exercise)
        if (verdict := exercise.judge(program.source)).state != program.state
    ]
    assert misjudged == []


@each_lesson
def test_a_right_program_in_any_style_can_be_built_on(lesson):
    for exercise in of_kind(lesson, Code):
        for earlier in exercise.builds_on:
            for program in (one for one in programs_for(earlier) if one.state == "correct"):
                verdict = exercise.judge(
                    exercise.source_of(exercise.answer), earlier={earlier.id: program.source}
                )
                assert verdict.message.startswith("Your function gives"), (exercise.id, program, verdict)


@each_lesson
def test_a_first_check_gives_no_warning(lesson):
    for exercise in of_kind(lesson, Code):
        with warnings.catch_warnings(record=True, action="always") as given:
            assert replace(exercise).check(exercise.answer)
        assert given == [], exercise.id


@each_lesson
def test_starters_fail(lesson):
    for exercise in of_kind(lesson, Code):
        assert verdict_on(exercise, exercise.starter)["state"] == "incorrect", exercise.id


@each_lesson
def test_a_constant_fails(lesson):
    for exercise in of_kind(lesson, Code):
        for case in exercise.cases()[:3]:
            constant = exercise.answer(*case)
            assert not exercise.check(lambda *_, value=constant: value), exercise.id


@each_lesson
def test_a_picture_is_drawn_of_the_answer_and_differs_for_some_mistake(lesson):
    for exercise in of_kind(lesson, Code):
        if exercise.picture:
            *wrong, right = [verdict_on(exercise, one.answer)["picture"] for one in attempts(exercise)]
            assert right, f"{exercise.id}: {exercise.picture(exercise.answer)}"
            assert not wrong or any(drawn and drawn != right for drawn in wrong), exercise.id


@each_lesson
def test_every_variant_is_the_same_exercise_with_other_numbers(lesson):
    for exercise in exercises_of(lesson):
        for variant in exercise.variants():
            assert (variant.id, variant.title) == (exercise.id, exercise.title)
            assert variant.prompt != exercise.prompt and variant.solution != exercise.solution, exercise.id
            assert [one.name for one in variant.mistakes] == [one.name for one in exercise.mistakes]
            assert all(abs(one.answer - variant.answer) > 2 * variant.tolerance for one in variant.mistakes)
            assert "$" not in to_page(variant), exercise.id


@each_lesson
def test_all_tex_is_recognised(lesson):
    for exercise in exercises_of(lesson):
        assert "$" not in to_page(exercise), (
            f"{exercise.id} has a stray $, or $$ with no blank line before it"
        )


@each_lesson
def test_checking_needs_numpy_alone(lesson):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "sklearn", "markdown_it", "anywidget"]))
from coursekit.exercises import Code, exercises_in
for module in {sorted({exercise.module for exercise in exercises_of(lesson)})}:
    for exercise in exercises_in(module).values():
        assert not isinstance(exercise, Code) or exercise.check(exercise.answer), exercise.id
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 0, result.stderr


def test_ids_are_unique_in_the_course():
    ids = Counter(exercise.id for lesson in LESSONS for exercise in exercises_of(lesson))
    assert [name for name, count in ids.items() if count > 1] == []
