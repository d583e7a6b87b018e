"""Work an exercise in a page as a student does, on the site or in JupyterLab."""

import json

from playwright.sync_api import expect
from support.course_exercises import attempts, exercises_of

LESSON = "likelihood"
# For a kind whose controls write to a hidden field.
SET_FIELD = """(field, answer) => {
  field.value = answer;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def first_of(kind):
    """An exercise of this kind from the lesson that the behaviour tests use."""
    return next(exercise for exercise in exercises_of(LESSON) if exercise.kind == kind)


class View:
    def __init__(self, page, exercise):
        self.page, self.exercise = page, exercise
        self.root = page.locator(f'[data-exercise="{exercise.id}"]')
        self.verdict = self.root.locator(".ck-verdict")
        self.evidence = self.root.locator(".ck-evidence")
        self.field = self.root.locator("[name=answer]")
        self.editor = self.root.locator(".cm-content")
        self.wrong, *_, self.right = attempts(exercise)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def enter(self, answer):
        if self.exercise.choices:
            self.root.locator(f"[name=answer][value='{answer}']").check()
        elif self.exercise.opening_code:
            self.root.locator(".ck-editor").click()
            expect(self.editor).to_be_focused()
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(answer)
            expect(self.field).to_have_value(answer)
        else:
            expect(self.button("Check")).to_be_visible()
            if self.field.is_visible():
                self.field.fill(answer)
            else:
                self.field.evaluate(SET_FIELD, answer)

    def check(self, answer):
        self.enter(answer)
        self.button("Check").click()
        expect(self.root).not_to_have_attribute("data-busy", "")

    def give(self, attempt):
        """Check an attempt, and see that it gets its state and its own feedback."""
        self.check(attempt.answer)
        expect(self.root).to_have_attribute("data-state", attempt.state)
        if attempt.feedback is not None:
            prepared = self.root.locator(".ck-feedback > div").nth(attempt.feedback).text_content()
            assert prepared in self.verdict.text_content()

    def expect_answer(self, answer):
        if self.exercise.choices:
            expect(self.root.locator(f"[name=answer][value='{answer}']")).to_be_checked()
        else:
            expect(self.field).to_have_value(answer)

    def expect(self, attempt):
        self.expect_answer(attempt.answer)
        expect(self.root).to_have_attribute("data-state", attempt.state)

    def expect_unjudged(self, words):
        expect(self.verdict).to_contain_text(words)
        assert self.root.get_attribute("data-state") is None


def shown_version(page, exercise):
    """The view of whichever variant the page has drawn for practice, or of the exercise if it has none."""
    key = json.loads(
        page.locator(f'[data-exercise="{exercise.id}"][data-practice]').get_attribute("data-key")
    )
    versions = exercise.variants() or [exercise]
    return View(page, next(one for one in versions if json.loads(json.dumps(one.key)) == key))
