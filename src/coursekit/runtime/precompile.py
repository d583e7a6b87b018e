"""Rewrite the archives in /archives with bytecode. This runs inside Pyodide, when the site is built."""

import ast
import io
import marshal
import re
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

ARCHIVES = Path("/archives")
SITE_PACKAGES = Path("/site")
# What these import comes with the first download, as bytecode. The rest is fetched on demand, as source.
USUAL_IMPORTS = (
    "numpy numpy.fft numpy.ma numpy.polynomial numpy.random numpy.rec numpy.strings numpy.typing ast base64 "
    "compression.zstd contextlib copy csv dataclasses decimal difflib encodings.ascii encodings.cp1252 "
    "encodings.latin_1 encodings.unicode_escape encodings.utf_16 encodings.utf_8_sig fractions hashlib html "
    "inspect json pkgutil pprint reprlib statistics symtable textwrap traceback typing unicodedata zipfile"
)
UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller"}
# ``help`` keeps what a NumPy function does, takes and returns. What follows that is most of the text.
END_OF_HELP = re.compile(r"^ *(See Also|Notes|References|Examples)\n *-{5,}\n.*", re.MULTILINE | re.DOTALL)
# These flags mean: a hash stands in for the source's date, and Python need not check it.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def _bytecode(source: bytes | ast.Module, path: str | Path, optimize: int = 0) -> bytes:
    return HEADER + marshal.dumps(compile(source, str(path), "exec", dont_inherit=True, optimize=optimize))


def _with_short_help(source: bytes) -> ast.Module:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = END_OF_HELP.sub("", node.value)
    return tree


def _take(name: str) -> dict[str, bytes]:
    with zipfile.ZipFile(ARCHIVES / name) as opened:
        files = {member: opened.read(member) for member in opened.namelist()}
    (ARCHIVES / name).unlink()
    return files


def _write(name: str, files: dict[str, bytes]) -> None:
    """The members are stored, and the archive compressed whole, which is smaller and quicker to undo."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for member, content in files.items():
            opened.writestr(zipfile.ZipInfo(member), content)
    content = archive.getvalue()
    if name.endswith(".zst"):
        # A third smaller than gzip, for the parts that are opened once Python is there to do it.
        content = import_module("compression.zstd").compress(content, 19)
    (ARCHIVES / name).write_bytes(content)


def module_name(member: str) -> str:
    """The module that a member of an archive holds."""
    return member.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def libraries() -> None:
    """Divide the standard library and NumPy into the usual and the rare, and drop tests and headers."""
    with zipfile.ZipFile(ARCHIVES / "numpy.zip") as wheel:
        wheel.extractall(SITE_PACKAGES)
    sys.path.append(str(SITE_PACKAGES))
    for name in USUAL_IMPORTS.split():
        import_module(name)
    for library, packed in [("stdlib", "stdlib.zip"), ("numpy", "numpy.zst")]:
        usual, rare = {}, {}
        for member, content in _take(f"{library}.zip").items():
            if UNUSED_FOLDERS & set(member.split("/")):
                continue
            if module_name(member) not in sys.modules:
                # The compiled modules left over serve NumPy's tests.
                if member.endswith(".py"):
                    rare[member] = content
            elif member.endswith(".so"):
                usual[member] = content
            elif member.endswith(".py") and library == "numpy":
                usual[member + "c"] = _bytecode(_with_short_help(content), member)
            elif member.endswith(".py"):
                usual[member + "c"] = _bytecode(content, member, optimize=2)
        _write(packed, usual)
        _write(f"rare_{library}.zip", rare)


def course() -> None:
    """Compile the course's packages, keeping their source, which exercises quote.

    A page needs few of the lessons' own modules, so it is quicker to compile those there than to fetch all.
    """
    files = _take("course.zip")
    compiled = {
        cache_from_source(member): _bytecode(content, SITE_PACKAGES / member)
        for member, content in files.items()
        if member.endswith(".py") and not re.match(r"(?!coursekit/)\w+/(figures|exercises)/", member)
    }
    _write("course.zst", files | compiled)


def optional() -> None:
    """Compile a package that is fetched on demand."""
    (archive,) = ARCHIVES.iterdir()
    files = _take(archive.name)
    for member in [member for member in files if member.endswith(".py")]:
        files[member + "c"] = _bytecode(files.pop(member), member)
    _write(archive.name, files)
