"""Put beside the pages all that they load: scripts, recorded states, fonts, Python and downloads."""

import hashlib
import json
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.search import js_index

from coursekit.bundle import ensure_bundles
from coursekit.publish.downloads import write_downloads
from coursekit.runtime import install, optional_packages
from coursekit.site.figures import figure_files
from coursekit.site.fonts import math_fonts
from coursekit.site.mathematics import typeset
from coursekit.site.naming import STATIC_FOLDER, TABLE, publish
from coursekit.site.notebooks import page_outputs
from coursekit.site.outline import lessons
from coursekit.site.outputs import PageOutputs
from coursekit.site.portability import published

BETWEEN = "<!-- next -->"
# One worker, so that each packing waits for the one before and finds its parts in the cache.
_PACKER = ThreadPoolExecutor(1)


def _bundles() -> dict[str, bytes]:
    files = [file for file in ensure_bundles().iterdir() if file.suffix in {".js", ".css"}]
    return {file.name: file.read_bytes() for file in files if not file.name.startswith("widget-")}


def _exercises(app: Sphinx, lesson: PageOutputs) -> str:
    """A script with a lesson's exercises and their variants, to be shown away from their place in it."""
    exercises, kept = lesson.exercises(), Path(app.doctreedir, f"{lesson.docname}.exercises.js")
    digest = f"// {hashlib.sha256(repr(exercises).encode()).hexdigest()}\n"
    if not (kept.exists() and kept.read_text(encoding="utf-8").startswith(digest)):
        joined = BETWEEN.join(html for pages in exercises.values() for html in pages)
        done = iter(typeset(joined, page=lesson.docname).split(BETWEEN))
        table = json.dumps({name: [next(done) for _ in pages] for name, pages in exercises.items()})
        kept.write_text(f"{digest}Object.assign(window.coursekitExercises ??= {{}}, {table});\n", "utf-8")
    return kept.read_text(encoding="utf-8")


def _data(app: Sphinx) -> dict[str, bytes]:
    course = lessons(app)
    files = {"course.js": f"window.coursekitCourse = {json.dumps(course)};\n"} | figure_files(app.env)
    functions = []
    for lesson in (page_outputs(app, one["name"]) for one in course):
        functions += [shown["function"] for shown in lesson.with_ids() if shown.get("function")]
        files |= lesson.files()
        files[f"exercises-{lesson.docname.rpartition('/')[2]}.js"] = _exercises(app, lesson)
    files["functions.js"] = f"window.coursekitFunctions = {json.dumps(functions)};\n"
    return {f"data/{name}": text.encode() for name, text in files.items()}


def _pack_python(app: Sphinx, folder: Path) -> Future[None]:
    optional = optional_packages(app.config.coursekit_packages)
    return _PACKER.submit(install, folder, published(app).packages, optional)


def _pack_python_early(app: Sphinx) -> None:
    """The first packing is slow and uses one core, so it goes on while the pages are made."""
    if app.builder.format == "html":
        ensure_bundles()  # or both threads might install the npm packages
        _pack_python(app, Path(app.doctreedir).parent / ".python")


def _python(app: Sphinx) -> dict[str, bytes]:
    """The manifest. The parts that it lists are named by their content already."""
    folder = Path(app.outdir, STATIC_FOLDER, "python")
    _pack_python(app, folder).result()
    return {"python/manifest.json": (folder / "manifest.json").read_bytes()}


def _remove_leftovers(app: Sphinx, pages: set[Path]) -> None:
    """Sphinx deletes nothing, so a page or a picture that has been withdrawn would stay on the site."""
    site = Path(app.outdir)
    wanted = pages | {site / "_images" / name for _, name in app.env.images.values()}
    wanted |= {site / "_downloads" / name for _, name in app.env.dlfiles.values()}
    # A page of the author's own, such as a host's 404.html, has no table of assets.
    old_pages = [file for file in site.rglob("*.html") if TABLE.search(file.read_text("utf-8", "replace"))]
    for file in {*old_pages, *site.glob("_images/**/*"), *site.glob("_downloads/**/*")} - wanted:
        if file.is_file():
            file.unlink()


def _forget_withdrawn_words(index_file: Path) -> None:
    """Sphinx keeps every word that it has ever indexed, even when no page has it any more."""
    index = js_index.loads(index_file.read_text(encoding="utf-8"))
    for kind in ("terms", "titleterms"):
        index[kind] = {word: pages for word, pages in index[kind].items() if pages != []}
    index_file.write_text(js_index.dumps(index), encoding="utf-8")


def _write_assets(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    names = [*app.env.found_docs, *app.config.html_additional_pages, "search"]
    pages = {file: file.read_text(encoding="utf-8") for file in (site / f"{name}.html" for name in names)}
    fonts = math_fonts(Path(app.doctreedir).parent / ".fonts", "".join(pages.values()))
    _remove_leftovers(app, set(pages))
    _forget_withdrawn_words(site / "searchindex.js")
    wheel = write_downloads(Path(app.srcdir), site, published(app))
    publish(site, _bundles() | _data(app) | fonts | _python(app), pages, wheel)
    # GitHub Pages, when it serves a branch, otherwise leaves out folders that begin with an underscore.
    (site / ".nojekyll").touch()


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _pack_python_early)
    app.connect("build-finished", _write_assets)
