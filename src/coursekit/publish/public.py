"""Which of a course's files the site may publish: its listed pages, and whatever those lead to.

Nothing is published for lying in a certain folder, so marks, exam papers and cut lessons stay private.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec, resolve_name
from itertools import accumulate
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from sphinx.errors import ConfigError

from coursekit.publish.contents import Page, read_config, read_notebook, read_pages
from coursekit.publish.used import files_shown, names_asked_for


@dataclass(frozen=True)
class PublicFiles:
    book: dict[str, Path]  # settings, pages and pictures, by their path from the top of the book
    packages: dict[str, Path]  # modules and data, by their path in a wheel


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ConfigError(f"coursekit_packages names {name!r}, which is not installed.")
    return Path(spec.origin).resolve().parent


def _modules_named(code: ast.AST, package: str = "") -> Iterator[str]:
    """What code imports, or names in a string as ``import_module`` takes it."""
    for node in ast.walk(code):
        match node:
            case ast.Import(names=aliases):
                yield from (alias.name for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level) if package or not level:
                origin = resolve_name("." * level + (module or ""), package)
                yield from (f"{origin}.{alias.name}" for alias in aliases)
            case ast.Constant(value=str(text)):
                yield text


def _data_named(code: ast.AST) -> Iterator[str]:
    """Only ``path("name.csv")`` counts, since any other string might match a private file by chance."""
    for node in ast.walk(code):
        match node:
            case ast.Call(func=ast.Name(id="path") | ast.Attribute(attr="path")):
                given = [*node.args, *(keyword.value for keyword in node.keywords)]
                yield from (str(name.value) for name in given if isinstance(name, ast.Constant))


def _cells_code(page: Page) -> Iterator[ast.AST]:
    for cell in read_notebook(page.source).cells if page.is_lesson else []:
        if cell.cell_type == "code":
            # Running the cell will report a syntax error, in its place.
            with suppress(SyntaxError):
                yield ast.parse(TransformerManager().transform_cell(cell.source))


def _package_files(package: str, asked_for: set[str], cells: list[ast.AST]) -> dict[str, Path]:
    """The modules and data files that the pages and the package's own ``__init__`` lead to."""
    root = package_folder(package)
    unreached = {
        ".".join(file.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"): file
        for file in root.rglob("*.py")
    }
    found, code = {}, list(cells)
    wanted = [package, *asked_for, *(name for cell in cells for name in _modules_named(cell))]
    while wanted:
        # To import a name is to import all that it lies in.
        for name in accumulate(wanted.pop().partition(":")[0].split("."), "{}.{}".format):
            if file := unreached.pop(name, None):
                found[file.relative_to(root.parent).as_posix()] = file
                code.append(ast.parse(file.read_bytes(), file))
                wanted += _modules_named(code[-1], ".".join(file.parent.relative_to(root.parent).parts))

    # In a checkout the data lie beside src/; a wheel has them in the package.
    folder = root.parents[1] / "data" if root.parent.name == "src" else root / "data"
    named = asked_for.union(*map(_data_named, code))
    data = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
    return found | {f"{package}/data/{name}": file for name, file in data.items() if name in named}


def public_files(book_root: Path) -> PublicFiles:
    """All that may be published. It is worked out from the sources, without running anything."""
    book_root = book_root.resolve()
    config, pages = read_config(book_root), read_pages(book_root)
    named = [config.get("logo"), config.get("html", {}).get("favicon"), *config.get("bibtex_bibfiles", [])]
    files = [book_root / name for name in ["_config.yml", "_toc.yml", *filter(None, named)]]
    for page in pages:
        files += [page.file, *files_shown(page).values()]
    inside = [file for file in files if file.is_file() and file.is_relative_to(book_root)]
    asked_for = {name for page in pages for name in names_asked_for(page)}
    cells = [code for page in pages for code in _cells_code(page)]
    packages: dict[str, Path] = {}
    for package in config["sphinx"]["config"]["coursekit_packages"]:
        packages |= _package_files(package, asked_for, cells)
    return PublicFiles({file.relative_to(book_root).as_posix(): file for file in inside}, packages)
