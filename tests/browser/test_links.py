"""Every link in the site has a target, whether the build wrote it or a script made it."""

from functools import cache
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from support.course_exercises import exercises_of
from support.progress import drop, hand_in, import_file, open_set, progress_file, record
from support.site import LESSONS, PAGES, PREFIX, SITE

IDS = [exercise.id for lesson in LESSONS for exercise in exercises_of(lesson)]
ALL_WRONG = dict.fromkeys(IDS, record("1", verdict="incorrect", tries=[{"at": 1, "verdict": "incorrect"}]))
ADDRESSES = """() => [...document.querySelectorAll("[href], [src]")].map(
  (one) => new URL(one.getAttribute("href") ?? one.getAttribute("src"), document.baseURI).href)"""
# Presses every button that copies an address, and collects what it would have copied.
COPIED = """async () => {
  const copied = [];
  navigator.clipboard.writeText = async (text) => copied.push(text);
  const buttons = document.querySelectorAll("[data-tool=link], [data-tool=embed]");
  for (const button of buttons) button.click();
  while (copied.length < buttons.length) await new Promise(requestAnimationFrame);
  const frameIn = (text) => new DOMParser().parseFromString(text, "text/html").querySelector("iframe");
  return copied.map((text) => frameIn(text)?.src ?? text);
}"""


@cache
def anchors_in(file):
    return {element["id"] for element in BeautifulSoup(file.read_bytes(), "html.parser").select("[id]")}


def has_target(address):
    url = urlsplit(address)
    file = SITE / unquote(url.path).removeprefix(PREFIX)
    if not url.path.startswith(PREFIX) or not file.is_file():
        return False
    if "set=" in url.fragment:
        return set(parse_qs(url.fragment)["set"][0].split(",")) <= set(IDS)
    query = parse_qs(url.query)
    named = filter(None, [unquote(url.fragment), *query.get("embed", []), *query.get("figure", [])])
    return all(name in anchors_in(file) for name in named)


def checked_links(page, *more):
    """See that none of the page's links into the site is broken, and return them."""
    here = urlsplit(page.url).netloc
    links = {one for one in [*page.evaluate(ADDRESSES), *more] if urlsplit(one).netloc == here}
    assert [one for one in links if not has_target(one)] == []
    return links


def exercises_linked(links):
    return {name.removesuffix("-exercise") for link in links if (name := urlsplit(link).fragment)} & set(IDS)


@pytest.fixture
def student(open_page, new_context):
    """Someone who has tried every exercise, and has been set them all."""
    context = new_context()
    import_file(open_page("progress", context=context), progress_file(ALL_WRONG, version=2))
    open_set(open_page, context, *IDS).close()
    return context


def test_a_missing_page_or_anchor_is_noticed(site_url):
    page = f"{site_url}book/{PAGES[0]}.html"
    assert has_target(page)
    broken = [f"{page}#gone", f"{page}?embed=gone", f"{page}#set=gone", f"{page}x", page.replace(PREFIX, "/")]
    assert not any(map(has_target, broken))


def test_every_page_and_every_address_that_it_copies(new_context, site, site_url, open_page):
    context = new_context()
    open_set(open_page, context, *IDS).close()
    page, copied = context.new_page(), []
    for file in [*site.glob("book/**/*.html"), site / "search.html"]:
        page.goto(site_url + file.relative_to(site).as_posix())
        copied += (addresses := page.evaluate(COPIED))
        assert checked_links(page, *addresses)
    assert exercises_linked(copied) == set(IDS)


def test_progress_a_set_and_a_class_lead_to_every_exercise(open_page, student):
    progress, lecturer = open_page("progress", context=student), open_page("class")
    expect(progress.locator("[data-status]")).to_have_count(len(IDS))
    drop(lecturer, {"ada.json": hand_in("Ada", ALL_WRONG)})
    for page in (progress, open_set(open_page, student, *IDS)):
        assert exercises_linked(checked_links(page)) == set(IDS)
    assert checked_links(lecturer)


def test_every_question_on_review(open_page, student):
    page, seen = open_page("review", context=student), set()
    while seen != set(IDS):
        expect(page.locator(".ck-source").first).to_be_visible()
        expect(page.get_by_text("Loading…")).to_have_count(0)
        shown = set(
            page.locator("[data-exercise]").evaluate_all("all => all.map(one => one.dataset.exercise)")
        )
        assert shown - seen and checked_links(page)
        seen |= shown
        page.get_by_role("button", name="Another set").click()


def test_search_results(new_context, site_url):
    page = new_context().new_page()
    for query in ("likelihood", "gradient", "Summary", "fit"):
        page.goto(f"{site_url}search.html?q={query}")
        expect(page.locator(".search-summary")).to_contain_text("found")
        expect(page.locator("#search-results a").first).to_be_visible()
        checked_links(page)


def test_the_ways_back_from_an_embed_and_from_the_front_page(open_page, new_context):
    context = new_context()
    page = open_page(LESSONS[0], context=context)
    lesson = page.url
    page.locator("article h2").nth(2).evaluate("heading => heading.scrollIntoView()")
    page.goto(f"{lesson}?embed={IDS[0]}")
    expect(page.locator(f"a[href$='.html#{IDS[0]}-exercise']")).to_be_visible()
    checked_links(page)
    front = open_page(PAGES[0], context=context)
    expect(front.get_by_text("Carry on where you stopped")).to_be_visible()
    checked_links(front)
