"""Python for the page: Pyodide, NumPy and the course's packages, packed to start quickly."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from coursekit.bundle import WEB, BundleError, fingerprint, node_modules, run_node
from coursekit.runtime.precompile import module_name

HERE = Path(__file__).parent
# This wheel is built for the Pyodide in web/package.json: change the two together.
NUMPY = "numpy==2.6.0"
NUMPY_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
# Parts of coursekit that only build the site.
BUILD_ONLY = {"commands", "publish", "site", "static", "web"}
# How the names of the parts that are fetched on demand begin.
ON_DEMAND = ("rare_", "optional_")


def _cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder that ``make`` fills once. It appears whole or not at all."""
    folder = node_modules() / ".cache" / "coursekit" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = Path(scratch) / "made"
            made.mkdir()
            make(made)
            if not folder.exists():
                made.rename(folder)
    return folder


def numpy_wheel() -> Path:
    """NumPy for the browser, downloaded once."""

    def download(folder: Path) -> None:
        print("Downloading NumPy for the browser...", flush=True)
        pin = folder / "requirement.txt"
        pin.write_text(f"{NUMPY} --hash=sha256:{NUMPY_SHA256}", encoding="utf-8")
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:", *NUMPY_TAGS]
        result = subprocess.run(
            [*pip, "-r", pin, "-d", folder],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if result.returncode:
            raise BundleError(
                "Could not download NumPy for the browser. Check that the package index can be reached, "
                f"then run the command again.\n{result.stderr}"
            )

    return next(_cached(f"wheel-{NUMPY_SHA256[:12]}", download).glob("*.whl"))


def _seal(file: Path) -> dict[str, Any]:
    """Compress a file, since a host may not, and name it by its content, so that no cache can be stale."""
    packed = gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)
    name = f"{file.stem}-{hashlib.sha256(packed).hexdigest()[:12]}.bin"
    file.with_name(name).write_bytes(packed)
    entry: dict[str, Any] = {"file": name, "bytes": len(packed)}
    if file.stem.startswith(ON_DEMAND):
        with zipfile.ZipFile(file) as archive:
            entry["modules"] = [module_name(member) for member in archive.namelist() if ".py" in member]
    file.unlink()
    return entry


def _pack(task: str, folder: Path) -> None:
    """Turn a folder's files into parts. Bytecode suits one Python version only, so Pyodide compiles it."""
    script = HERE / "precompile.py"
    run_node(
        "python/precompile.mjs", script, task, folder, failure="Could not prepare Python for the browser."
    )
    entries = {file.stem: _seal(file) for file in sorted(folder.iterdir())}
    (folder / "entries.json").write_text(json.dumps(entries), encoding="utf-8")


def _make_base(folder: Path) -> None:
    print("Preparing Python for the browser...", flush=True)
    pyodide = node_modules() / "pyodide"
    shutil.copy(numpy_wheel(), folder / "numpy.zip")
    shutil.copy(pyodide / "python_stdlib.zip", folder / "stdlib.zip")
    shutil.copy(pyodide / "pyodide.asm.wasm", folder / "interpreter.wasm")
    # The worker imports these two from memory, so a host need not know what .mjs is.
    shutil.copy(pyodide / "pyodide.mjs", folder / "loader.js")
    shutil.copy(pyodide / "pyodide.asm.mjs", folder / "glue.js")
    _pack("libraries", folder)


def _package_files(name: str) -> dict[str, Path]:
    """The modules of a library, and the tables that it keeps in binary files."""
    root = Path(import_module(name).__path__[0])
    skipped = BUILD_ONLY if name == "coursekit" else set()
    parts = [part for part in root.iterdir() if part.name not in skipped]
    files = [file for part in parts for file in [part, *part.rglob("*")] if file.suffix in {".py", ".bin"}]
    return {file.relative_to(root.parent).as_posix(): file for file in files}


def optional_packages(packages: Iterable[str]) -> list[str]:
    """The pure-Python packages that the course's own list in ``BROWSER_PACKAGES``, to fetch on demand."""
    return [name for package in packages for name in getattr(import_module(package), "BROWSER_PACKAGES", [])]


def _packed(part: str, files: Mapping[str, Path], recipe: str) -> Path:
    def make(folder: Path) -> None:
        with zipfile.ZipFile(folder / f"{part}.zip", "w") as archive:
            for name, file in sorted(files.items()):
                # The page imports this file's neighbours, but has no use for it.
                archive.writestr(zipfile.ZipInfo(name), b"" if file == Path(__file__) else file.read_bytes())
        _pack(part.partition("_")[0], folder)

    return _cached(f"{part}-{recipe}-{fingerprint(files.values())[:12]}", make)


def install(destination: Path, course: Mapping[str, Path], optional: Iterable[str]) -> None:
    """Write all that ``web/entries/worker.js`` downloads, with a manifest that lists it.

    ``course`` has the course's own modules and data, by path. ``optional`` names packages.
    """
    recipe = fingerprint([Path(__file__), HERE / "precompile.py", WEB / "python/precompile.mjs"])[:12]
    folders = [
        _cached(f"base-{recipe}", _make_base),
        _packed("course", {**_package_files("coursekit"), **course}, recipe),
        *(_packed(f"optional_{name}", _package_files(name), recipe) for name in optional),
    ]
    destination.mkdir(parents=True, exist_ok=True)
    for old in destination.glob("*.bin"):
        old.unlink()
    manifest: dict[str, Any] = {}
    for folder in folders:
        manifest |= json.loads((folder / "entries.json").read_bytes())
        for part in folder.glob("*.bin"):
            shutil.copy(part, destination)
    (destination / "manifest.json").write_text(json.dumps(manifest, sort_keys=True), encoding="utf-8")
