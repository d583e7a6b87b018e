"""Presenting a lesson: its screens, the keys, the address, and the lecturer's own saved work."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from support.in_view import expect_in_view
from support.site import ROOT, require

from coursekit.commands.build import build_site
from coursekit.publish.contents import read_notebook, read_pages

CORE = [
    page.source.stem
    for page in read_pages(ROOT)
    if page.is_lesson and read_notebook(page.source).cells[0].metadata.get("lesson", {}).get("core")
]
HALL, PROJECTOR = {"width": 1920, "height": 1080}, {"width": 1024, "height": 768}
# For each screen: its name, its magnification, and whatever is cut off or would need scrolling.
SURVEY = """async () => {
  const [menu, stage] = [".stage-bar select", "main"].map((selector) => document.querySelector(selector));
  const shown = (selector) => [...stage.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const frame = () => new Promise(requestAnimationFrame);
  const found = [];
  for (const option of menu.options) {
    menu.value = option.value;
    menu.dispatchEvent(new Event("change"));
    do await frame().then(() => document.fonts.ready).then(frame);
    while (shown("[data-figure]:not([data-drawn])").length);
    const floor = menu.parentElement.getBoundingClientRect().top;
    const parts = shown("[data-stage=shown], [data-stage=shown] :is(input, select, button, .ck-panel)");
    const outside = parts.filter((one) => {
      const { left, top, right, bottom } = one.getBoundingClientRect();
      return left < 0 || top < 0 || right > innerWidth || bottom > floor + 1;
    });
    const scrolling = [stage, ...shown("pre, textarea, .math.block, .table-scroll")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1);
    if (stage.scrollHeight > stage.clientHeight + 1) scrolling.push(stage);
    const [figure] = shown("[data-figure]");
    found.push({
      name: option.text, scale: Number(document.documentElement.dataset.scale),
      cut: [...outside, ...scrolling].map((one) => one.className || one.tagName),
      items: shown("[data-figure], [data-exercise]").map((one) => one.id),
      filled: figure ? figure.getBoundingClientRect().width / innerWidth : 1,
    });
  }
  return found;
}"""
TAGGED = """---
file_format: mystnb
kernelspec: {name: python3}
---
# Tagged

Connecting prose.

+++ {"tags": ["present"]}

## Kept heading

Kept sentence.

| Kept table |
|---|
| 1 |

+++ {"tags": ["no-present"]}

## Dropped heading

:::{prf:definition} Dropped by its cell
Words.
:::

+++

:::{prf:theorem} Dropped by its class
:class: no-present
Words.
:::

:::{note}
:class: present
Kept note.
:::

```{code-cell}
:tags: [present]
print("Kept cell")
```

```{code-cell}
print("Dropped cell")
```

```{code-cell}
:tags: [no-present]
from logitlab.exercises import likelihood
likelihood.gradient
```

```{code-cell}
```
"""


@pytest.fixture
def present(new_context, site_url):
    def open_(lesson, place="", context=None, viewport=PROJECTOR):
        require(lesson)
        page = (context or new_context(viewport=viewport)).new_page()
        page.goto(f"{site_url}book/{lesson}.html?present#{place}")
        page.locator(".stage-bar").wait_for()
        return page

    return open_


def place(page):
    return page.evaluate("location.hash.slice(1)")


@pytest.mark.parametrize("viewport", [HALL, PROJECTOR], ids=["1920", "1024"])
@pytest.mark.parametrize("lesson", CORE)
def test_every_screen_fits_and_is_large(present, lesson, viewport):
    page = present(lesson, viewport=viewport)
    screens = page.evaluate(SURVEY)
    assert [(one["name"], one["cut"]) for one in screens if one["cut"]] == []
    least = 1.3 if viewport is HALL else 1
    assert [one for one in screens if one["scale"] < least or one["filled"] < 0.9] == []
    wanted = page.eval_on_selector_all(
        ":is([data-figure], [data-exercise]):not(.tag_no-present *)", "all => all.map((one) => one.id)"
    )
    assert [item for one in screens for item in one["items"]] == wanted


def test_the_button_starts_it_the_keys_step_and_the_address_keeps_the_place(open_page):
    page = open_page("likelihood")
    assert not page.evaluate("performance.getEntries().some(({name}) => name.includes('/present.'))")
    page.get_by_role("button", name="Present").click()
    counter = page.locator(".stage-bar [role=status]")
    expect(counter).to_have_text(re.compile(r"^1 / \d+"))
    expect_in_view(page.locator("h1"))
    expect(page.locator("h1 ~ p:visible")).to_have_count(0)
    for key, number in [("ArrowLeft", 1), ("ArrowRight", 2), ("PageDown", 3), ("Space", 4), ("PageUp", 3)]:
        page.keyboard.press(key)
        expect(counter).to_have_text(re.compile(f"^{number} / "))
    page.reload()
    expect(counter).to_have_text(re.compile("^3 / "))
    page.goto(page.url.partition("#")[0] + "#likelihood-definition")
    expect_in_view(page.locator("#likelihood-definition"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present")).to_be_visible()
    expect(page.locator("#likelihood-definition")).to_be_in_viewport()


def test_a_proof_comes_a_step_at_a_time_beside_its_theorem(present):
    page = present("likelihood", "likelihood-gradient-theorem")
    steps = page.locator("#likelihood-gradient-theorem + .argument > p")
    for index in range(steps.count()):
        expect(steps.nth(index)).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(steps.nth(index)).to_be_in_viewport(ratio=0.99)
        expect_in_view(page.locator("#likelihood-gradient-theorem"))
    assert index > 1


def test_a_folded_proof_is_passed_over_unless_it_is_opened(present):
    page = present("gradient-ascent")
    theorem = page.locator(".proof:has(+ details.argument)").first.get_attribute("id")
    fold, page = f"#{theorem} + details", present("gradient-ascent", theorem)
    page.keyboard.press("PageDown")
    expect(page.locator(fold)).to_be_hidden()
    page.keyboard.press("PageUp")
    page.locator(f"{fold} > summary").click()
    expect_in_view(page.locator(f"{fold} > p").first)
    page.keyboard.press("PageDown")
    expect_in_view(page.locator(f"{fold} > p").nth(1))


def test_controls_keep_their_keys_but_a_clicker_works_after_the_mouse(present):
    page = present("gradient-ascent", "ascent-climb")
    slider = page.locator("#ascent-climb [data-control=step]")
    for key in ("ArrowRight", "PageDown"):
        before = slider.input_value()
        slider.press(key)
        assert slider.input_value() != before
        assert place(page) == "ascent-climb"
    slider.click()
    before = slider.input_value()
    page.keyboard.press("PageDown")
    assert place(page) != "ascent-climb"
    assert slider.input_value() == before

    page = present("gradient-ascent", "ascent-ascend")
    page.locator("#ascent-ascend-exercise .ck-editor").click()
    page.locator(".cm-focused").wait_for()
    for key in ("ArrowRight", "ArrowDown", "Space", "PageDown", "Escape"):
        page.keyboard.press(key)
        assert place(page) == "ascent-ascend-exercise"
    page.keyboard.press("PageDown")
    assert place(page) != "ascent-ascend-exercise"


def test_a_magnified_figure_is_sharp_and_its_point_follows_the_mouse(present):
    page = present("gradient-ascent", "ascent-climb", viewport=HALL)
    handle, canvas = (page.locator(f"#ascent-climb {part}").first for part in (".ck-handle", "canvas"))
    handle.hover()
    assert canvas.evaluate("one => one.width") == pytest.approx(canvas.bounding_box()["width"], abs=3)
    before = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(before["x"] + before["width"] / 2 - 60, before["y"] + before["height"] / 2 - 80)
    after = handle.bounding_box()
    assert (after["x"], after["y"]) == pytest.approx((before["x"] - 60, before["y"] - 80), abs=4)


def test_answers_open_blank_and_leave_the_lecturers_own_work_alone(open_page, present):
    name = "likelihood-three-flowers"
    own = open_page("likelihood")
    own.locator(f"[data-exercise={name}] input").fill("0.5")
    saved = own.evaluate("JSON.stringify(localStorage)")
    assert "0.5" in saved

    page = present("likelihood", name, context=own.context)
    exercise = page.locator(f"[data-exercise={name}]")
    expect(exercise.locator("input")).to_have_value("")
    exercise.locator("input").fill("0.288")
    exercise.get_by_role("button", name="Check").click()
    expect(exercise).to_have_attribute("data-state", "correct")
    expect_in_view(exercise.locator(".ck-verdict"))
    exercise.get_by_text("Show solution").click()
    exercise.get_by_role("button", name="Another like this").click()
    expect_in_view(page.locator("[data-practice] .ck-prompt"))
    cell = page.locator(".ck-cell:has(.tag_present)").first
    page.goto(f"{page.url.partition('#')[0]}#{cell.get_attribute('id')}")
    cell.get_by_role("button", name="Edit").click()
    page.keyboard.type("# for the class")
    expect(cell.get_by_role("button", name="Put back")).to_be_visible()
    page.get_by_role("button", name="Leave").click()
    expect(exercise.locator("input")).to_have_value("0.5")
    assert page.evaluate("JSON.stringify(localStorage)") == saved


def test_tags_and_classes_add_and_leave_out(tmp_path, new_context):
    (tmp_path / "book").mkdir()
    for name in ("_config.yml", "book/logo.svg"):
        shutil.copyfile(ROOT / name, tmp_path / name)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/tagged", encoding="utf-8")
    (tmp_path / "book/tagged.md").write_text(TAGGED, encoding="utf-8")
    build_site(tmp_path)
    page = new_context().new_page()
    page.goto((tmp_path / "_build/html/book/tagged.html").as_uri() + "?present")
    expect(page.locator(".stage-bar [role=status]")).to_have_text("1 / 4")
    screens = []
    for _ in range(4):
        screens.append(re.findall(r"Tagged|(?:Kept|Dropped|Connecting) \w+", page.inner_text("main")))
        page.keyboard.press("PageDown")
    kept = [["Kept heading", "Kept sentence", "Kept table"], ["Kept note"], ["Kept cell", "Kept cell"]]
    assert screens == [["Tagged"], *kept]
