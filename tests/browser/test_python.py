"""Python in the page, driven through web/python/client.js on a bare page, and then in lessons."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.exercise_view import LESSON, View, first_of
from support.site import LESSONS, ROOT, serve

from coursekit.bundle import WEB, ensure_bundles, node_modules, run_node
from coursekit.publish.public import public_files
from coursekit.runtime import install
from coursekit.runtime.precompile import module_name
from coursekit.site.notices import bundled_notices
from logitlab import BROWSER_PACKAGES

PROBE = Path(__file__).parents[1] / "support/probe.py"
BUNDLE = """
require("esbuild").buildSync({
  stdin: {contents: 'import * as client from "./python/client.js"; window.client = client;', resolveDir: %s},
  bundle: true, outfile: %s,
});"""
CALL = """async ([source, {setup = [], file, stopWhenTold, ...options}]) => {
  const [told, stop] = [[], new AbortController()];
  let results;
  const outcome = await client.callPython(source && "probe:run", source, {
    untrusted: true,
    setup: setup.map((argument) => ({target: "probe:run", argument})),
    file: file && new Uint8Array(file).fill(7),
    signal: stop.signal,
    onMessage: (value) => (told.push(value), stopWhenTold && stop.abort()),
    onSetup: (values) => (results = values),
    ...options,
  }).then((value) => ({value}), ({reason, step, message}) => ({reason, step, message}));
  return {...outcome, told, results};
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install(site / "python", public_files(ROOT).packages | {"probe/__init__.py": PROBE}, BROWSER_PACKAGES)
    shutil.copy(ensure_bundles() / "worker.js", site)
    script = BUNDLE % (json.dumps(str(WEB)), json.dumps(str(site / "client.js")))
    run_node("-e", script, failure="Could not bundle the client.")
    (site / "index.html").write_text('<link rel="icon" href="data:,"><script src="client.js"></script>')
    return site


@pytest.fixture(scope="module")
def page(browser, folder):
    """Shared, since Python is slow to start; that no call leaves a trace is the point."""
    with serve(folder) as url, browser.new_page() as opened:
        opened.goto(url)
        yield opened


def call(page, source, **options):
    return page.evaluate(CALL, [source, options])


def value(page, source, **options):
    outcome = call(page, source, **options)
    assert "reason" not in outcome, outcome
    return outcome["value"]


def test_setup_steps_run_once_and_only_their_own_calls_see_them(page):
    steps = ["x = [1]\ntell('first') or 1", "x.append(2)\ntell('second') or 2", "tell('third') or 3"]
    assert call(page, None, setup=steps[:2]) == {
        "value": None,
        "told": ["first", "second"],
        "results": [1, 2],
    }
    for _ in range(2):
        assert call(page, "x.append(9)\nx", setup=steps[:2]) == {
            "value": [1, 2, 9],
            "told": [],
            "results": [1, 2],
        }
        assert value(page, "'x' in globals()") is False
    assert call(page, "x", setup=steps) == {"value": [1, 2], "told": ["third"], "results": [1, 2, 3]}
    assert value(page, "x", setup=steps[:1]) == [1]
    assert value(page, "x", setup=["x = 5\n0"]) == 5


def test_slow_steps_are_not_run_again_for_an_earlier_or_an_edited_step(page):
    pause = "import time\nend = time.monotonic() + 0.1\nwhile time.monotonic() < end: pass\n"
    steps = [f"{pause}x = {number}\ntell(x)" for number in range(3)]
    assert call(page, None, setup=steps)["told"] == [0, 1, 2]
    for count in (1, 3, 2):
        outcome = call(page, "x", setup=steps[:count])
        assert (outcome["value"], outcome["told"]) == (count - 1, [])
    outcome = call(page, "x", setup=[steps[0], "x += 7\ntell(x)"])
    assert (outcome["value"], outcome["told"]) == (7, [7])
    assert call(page, None, setup=[steps[0], "0", steps[2]])["told"] == [2]


def test_files_are_part_of_a_checkpoint(page):
    steps = ["import os\nos.mkdir('d')\nos.chdir('d')\nf = open('a', 'w')\nf.write('one')\nf.flush()"]
    value(page, "0")
    workers = page.workers
    for _ in range(2):
        assert value(page, "f.write(' two')\nf.close()\nopen('a').read()", setup=steps) == "one two"
        assert value(page, "open('a', 'r+').write('x')\nopen('a').read()", setup=steps) == "xne"
        assert value(page, "os.rename('a', 'b')\nopen('c', 'w')\nsorted(os.listdir())", setup=steps) == [
            "b",
            "c",
        ]
        assert value(page, "import os, shutil\nshutil.rmtree('/site/logitlab')\nos.listdir()") == []
    assert value(page, "import logitlab.links\nfloat(logitlab.sigmoid(0))") == 0.5
    assert page.workers == workers


def test_a_library_is_imported_once_and_spends_no_worker(page):
    value(page, "0")
    workers = page.workers
    source = "import numpy as np\n[np.fft.fft([1, 1])[0].real, np.polynomial.Polynomial([1, 2])(3)]"
    assert value(page, source) == [2, 7]
    assert value(page, "import sys\n'numpy.polynomial' in sys.modules")
    assert value(page, "import sys\n'colorsys' in sys.modules", imports=["scipy", "colorsys"])
    assert page.workers == workers


@pytest.mark.parametrize(
    ("unseeded", "seeded", "draw"),
    [
        ("np.random.rand()", "np.random.seed(1)", "np.random.rand()"),
        ("random.seed()", "random.seed(0)", "random.random()"),
        ("rng = np.random.default_rng()", "rng = np.random.default_rng(0)", "rng.random()"),
    ],
)
def test_random_numbers_are_fresh_unless_a_step_seeds_them(page, unseeded, seeded, draw):
    start = "import random, numpy as np\n"
    assert len({value(page, f"{start}rng = np.random.default_rng()\n{draw}") for _ in range(3)}) == 3
    assert len({value(page, draw, setup=[f"{start}{unseeded}\n0"]) for _ in range(3)}) == 3
    draws = {value(page, draw, setup=[f"{start}{seeded}\n0"]) for _ in range(3)}
    assert draws == {value(page, f"{start}{seeded}\n{draw}")}


def test_what_was_told_survives_a_time_out_which_names_the_step(page):
    outcome = call(page, "0", setup=["0", "tell({'a': 0})\nwhile True: pass\n0"], seconds=1)
    assert (outcome["reason"], outcome["step"], outcome["told"]) == ("timeout", 1, [{"a": 0}])
    outcome = call(page, "tell(0)\nwhile True: pass\n0", setup=["0"], stopWhenTold=True)
    assert (outcome["reason"], outcome["step"], outcome["told"]) == ("stopped", None, [0])


def test_the_trusted_lane_takes_a_file_keeps_its_state_and_can_be_stopped(page):
    source = "kept = file\n[type(file).__name__, len(file)]"
    assert value(page, source, untrusted=False, file=30_000_000) == ["bytes", 30_000_000]
    assert call(page, "1 / 0", untrusted=False)["message"].startswith("ZeroDivisionError")
    assert value(page, "kept[-1]", untrusted=False) == 7
    assert call(page, "while True: pass\n0", untrusted=False, seconds=0.2)["reason"] == "timeout"


@pytest.fixture
def visit(new_context, folder):
    """Open the bare page in a new profile, and give it with the list of parts that it has asked for."""
    with serve(folder) as url:
        context = new_context()
        parts, opened = record_parts(context), context.new_page()
        opened.goto(url)
        yield opened, parts


def record_parts(context):
    parts = []
    context.on("request", lambda request: parts.extend(re.findall(r"/(\w+)-\w+\.bin$", request.url)))
    return parts


def test_the_first_download_is_small_and_holds_all_that_lessons_import(visit, folder):
    page, parts = visit
    source = """
import importlib, logitlab.exercises, logitlab.figures, pkgutil
packages = logitlab.exercises, logitlab.figures
names = [f"{p.__name__}.{m.name}" for p in packages for m in pkgutil.iter_modules(p.__path__)]
modules = [importlib.import_module(name) for name in names if name.split(".")[-1] in LESSONS]
logitlab.fit([[0], [1], [2], [3]], [0, 1, 0, 1]).summary()
len(modules)""".replace("LESSONS", repr([lesson.replace("-", "_") for lesson in LESSONS]))
    assert value(page, source, seconds=60) > len(LESSONS)
    manifest = json.loads((folder / "python/manifest.json").read_bytes())
    assert sorted(parts) == sorted(name for name, part in manifest.items() if "modules" not in part)
    assert sum(manifest[name]["bytes"] for name in parts) < 8e6


def test_rare_modules_come_on_demand_once_and_never_ahead(visit):
    page, parts = visit
    step = "try: import colorsys\nexcept OSError: pass\n'colorsys' in globals()"
    assert call(page, None, setup=[step], imports=["heapq", "wave"], ahead=True)["results"] == [False]
    assert "rare_stdlib" not in parts
    assert call(page, None, setup=[step])["results"] == [True]
    assert value(page, "import xml.dom.minidom\n'\u0436'.encode('koi8_r')[0]") == 214
    assert value(page, "import numpy as np\nnp.testing.assert_allclose(1, 1)", seconds=60) is None
    workbook = """
import io, openpyxl
book, saved = openpyxl.Workbook(), io.BytesIO()
book.active.append(["a", 1.5])
book.save(saved)
list(openpyxl.load_workbook(saved).active.values)"""
    assert value(page, workbook, seconds=60) == [["a", 1.5]]
    assert value(page, "import openpyxl\nopenpyxl.DEFUSEDXML") is True
    optional = [f"optional_{name}" for name in ("defusedxml", "et_xmlfile", "openpyxl")]
    assert sorted(parts[-5:]) == [*optional, "rare_numpy", "rare_stdlib"]


def test_optional_packages_are_credited():
    notices = dict(bundled_notices(["logitlab"]))
    assert all("copyright" in notices[name].lower() for name in BROWSER_PACKAGES)


def test_an_optional_package_has_its_data_files(page):
    source = "import chardet\nchardet.detect(('Größe, Länge und Höhe für Bäume. ' * 9).encode('cp1252'))"
    assert value(page, source, seconds=60)["language"] == "de"


def test_every_module_of_the_standard_library_is_there(page):
    with zipfile.ZipFile(node_modules() / "pyodide/python_stdlib.zip") as stock:
        names = [module_name(member) for member in stock.namelist() if member.endswith(".py")]
    source = f"""
import importlib.util
def absent(name):
    try: return importlib.util.find_spec(name) is None
    except ImportError as error: return error.name in {names}
[name for name in {names} if absent(name)]"""
    assert len(names) > 400
    assert value(page, source, seconds=60) == []


def test_help_on_numpy_says_what_a_function_takes(page):
    assert "axis : " in value(page, "import numpy as np\nnp.sum.__doc__")


@pytest.mark.parametrize("label", ["text/plain", "application/octet-stream"])
def test_a_host_may_mislabel_scripts(visit, folder, label):
    page, _ = visit
    page.context.route(
        "**/worker.js", lambda route: route.fulfill(path=folder / "worker.js", content_type=label)
    )
    assert value(page, "1 + 1") == 2


def test_a_vanished_file_says_to_reload_and_a_lost_connection_does_not(visit, faults):
    page, _ = visit
    for pattern in ["worker.js", "manifest.json", "course-*", "rare_stdlib-*"]:
        page.reload()
        for answer, words in [
            (lambda route: route.fulfill(status=404), "Reload"),
            (lambda route: route.abort(), "connection"),
        ]:
            page.context.route(f"**/{pattern}", answer)
            assert words in call(page, "try: import colorsys\nexcept Exception: pass\n0")["message"], pattern
            page.context.unroute(f"**/{pattern}")
    assert value(page, "import colorsys\n0") == 0
    faults[:] = [fault for fault in faults if not fault.startswith("404")]


def test_lessons_get_python_ready_only_if_it_is_kept_and_needed(open_page, new_context):
    context, code = new_context(), first_of("code")
    parts = record_parts(context)

    def workers_of(name):
        page = open_page(name, context=context)
        page.wait_for_timeout(1000)
        return page, len(page.workers)

    page, workers = workers_of(LESSON)
    assert (workers, parts) == (0, [])
    view = View(page, code)
    view.give(view.right)
    page.close()

    parts.clear()
    assert workers_of("progress")[1] == 0
    context.add_init_script("window.starts = 0; addEventListener('coursekit-python', () => starts++)")
    page = open_page(LESSON, context=context)
    page.wait_for_function("starts === 2")
    view = View(page, code)
    view.give(view.wrong)
    expect(view.root).to_have_attribute("data-state", "incorrect")
    assert (len(page.workers), parts) == (2, [])

    page.evaluate("""async () => {
      const cache = await caches.open("coursekit-python");
      await cache.delete((await cache.keys()).find(({url}) => url.includes("/numpy-")));
    }""")
    page.close()
    assert (workers_of(LESSON)[1], parts) == (0, [])
