"""Every exercise's solution, starter and named mistakes, given to the page of its lesson."""

import pytest
from support.course_exercises import attempts, exercises_of
from support.programs import programs_for
from support.site import LESSONS

# There are hundreds of attempts, so they are made inside the page. Other tests cover typing and clicking.
ATTEMPT = """async ([id, answer]) => {
    const root = document.querySelector(`[data-exercise="${id}"]`);
    root.querySelector("form").elements.answer.value = answer;
    root.querySelector("[data-action=check]").click();
    do await new Promise((resume) => setTimeout(resume)); while (root.hasAttribute("data-busy"));
    const shown = root.querySelector(".ck-said > div");
    const index = [...root.querySelector(".ck-feedback").children].findIndex((one) => one.isEqualNode(shown));
    return [root.dataset.state, index < 0 ? null : index, root.querySelector(".ck-verdict").textContent];
}"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_solutions_pass_starters_fail_and_each_mistake_gets_its_own_feedback(open_page, lesson):
    page = open_page(lesson)
    exercises = exercises_of(lesson)
    shown = page.locator("[data-exercise]").evaluate_all("all => all.map((one) => one.dataset.exercise)")
    assert sorted(shown) == sorted(exercise.id for exercise in exercises)

    for exercise in exercises:
        for attempt in attempts(exercise):
            state, feedback, said = page.evaluate(ATTEMPT, [exercise.id, attempt.answer])
            assert (state, feedback) == (attempt.state, attempt.feedback), (exercise.id, attempt.answer, said)
        if exercise.kind == "code":
            assert page.evaluate(ATTEMPT, [exercise.id, exercise.starter])[0] == "incorrect", exercise.id
            # The page has another NumPy, whose integers have 32 bits.
            for program in programs_for(exercise):
                state, _, said = page.evaluate(ATTEMPT, [exercise.id, program.source])
                assert state == program.state, (exercise.id, program.description, said)
