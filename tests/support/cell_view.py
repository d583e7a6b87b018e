"""Edit and run a cell of a lesson page as a student does."""

from playwright.sync_api import expect


class Cell:
    def __init__(self, page, index):
        self.page, self.root = page, page.locator("[data-cell]").nth(index)
        self.output, self.notice = self.root.locator(".ck-output"), self.root.locator(".ck-cell-notice")
        self.original = self.root.locator(".cell_input pre").text_content().rstrip()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def enter(self, source):
        self.root.locator(".cell_input pre:visible, .ck-editor").click()
        expect(self.root.locator(".cm-content")).to_be_focused()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, source, state="ran"):
        self.enter(source)
        self.page.keyboard.press("Shift+Enter")
        expect(self.root).not_to_have_attribute("data-busy", "")
        expect(self.root).to_have_attribute("data-state", state)
