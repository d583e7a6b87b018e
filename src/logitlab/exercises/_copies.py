"""Copies of the course's own code, for a file that must run without the course."""

import ast
import base64
import inspect
import io
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import logitlab
from coursekit.exercises.submission import as_typed
from coursekit.exercises.trials import passages

# The library's checks of its input, and the plain conversions that stand in for them.
UNCHECKED = {
    r'as_(?:floats|numbers)\((\w+), "\w+"\)': r"np.asarray(\1, dtype=float)",
    r"checks\.features\((\w+)\)": r"np.asarray(\1, dtype=float).reshape(len(\1), -1)",
}

LIBRARY = """# My answers import logitlab, so here is a zipped copy of it, for computers that do not have it.
import base64
import pathlib
import sys
import tempfile

ZIPPED_LOGITLAB = "{zipped}"
logitlab_folder = tempfile.TemporaryDirectory()
sys.path.append(logitlab_folder.name + "/logitlab.zip")
pathlib.Path(sys.path[-1]).write_bytes(base64.b64decode(ZIPPED_LOGITLAB))"""


def copy_of(name: str, value: Any) -> Iterator[str]:
    """Code that defines a function or a constant, after the code for all that it uses."""
    if isinstance(value, ModuleType):
        yield from [] if name == "np" else [f"import {value.__name__}"]
    elif isinstance(value, np.ndarray):
        yield f"{name} = np.array({value.tolist()})"
    elif not callable(value):
        yield f"{name} = {value!r}"
    else:
        function = inspect.unwrap(value)
        source = as_typed(function, name)
        for check, conversion in UNCHECKED.items():
            source = re.sub(check, conversion, source)
        for used in sorted(passages(source)[0].reads & function.__globals__.keys() - {name}):
            yield from copy_of(used, function.__globals__[used])
        yield '@np.errstate(all="ignore")\n' * (function is not value) + source.rstrip()


def imported_packages(code: str) -> set[str]:
    """Those that the code imports anywhere, apart from NumPy and the standard library."""
    modules = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [one.name for one in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules} - {"numpy", *sys.stdlib_module_names}


def copy_of_library() -> str:
    """Code after which the mathematics of ``logitlab`` can be imported."""
    root, packed = Path(logitlab.__file__).parent, io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in sorted([*root.glob("*.py"), *root.glob("fitting/**/*.py")]):
            member = zipfile.ZipInfo(file.relative_to(root.parent).as_posix())
            archive.writestr(member, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return LIBRARY.format(zipped=base64.b64encode(packed.getvalue()).decode())
