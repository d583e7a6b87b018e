"""The wheel of the distribution that is running, so that readers need no package index to get it."""

import csv
import io
import re
import tomllib
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hatchling.builders.wheel import WheelBuilder

from coursekit.bundle import ensure_bundles, fingerprint
from coursekit.publish.public import PublicFiles

_CHECKOUT = Path(__file__).parents[3]
_CODE = re.compile(
    r"coursekit/(.*\.(py|typed|[cm]?js|css|html|json|toml|npmrc|sha256)|site/licences/.*\.txt)"
)
_INSTALLERS_OWN = {"INSTALLER", "RECORD", "REQUESTED", "direct_url.json", "uv_build.json", "uv_cache.json"}


def _in_checkout() -> bool:
    return Path(__file__).parents[2].name == "src" and (_CHECKOUT / "pyproject.toml").exists()


@cache
def _distribution() -> metadata.Distribution:
    return metadata.distribution(metadata.packages_distributions()["coursekit"][0])


def _release() -> tuple[str, str]:
    """The distribution's name, as file names spell it, and its version with no local part."""
    if _in_checkout():
        project = tomllib.loads((_CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        name, version = project["name"], project["version"]
    else:
        name, version = _distribution().name, _distribution().version
    return name.replace("-", "_"), version.partition("+")[0]


def wheel_name(public: PublicFiles) -> str:
    """The wheel's file name, such as ``name-1.0+b3f09a1c-py3-none-any.whl``.

    pip skips a wheel whose version is already installed, so the version ends with a digest of the sources.
    """
    name, version = _release()
    sources = [*_machinery_sources(), *public.book.values(), *public.packages.values()]
    return f"{name}-{version}+b{fingerprint(sources)[:7]}-py3-none-any.whl"


def _is_machinery(name: str) -> bool:
    """Whether a path in the wheel is the metadata or ``coursekit``'s code, and not a stray note or backup."""
    return bool(re.match(r"[^/]+\.dist-info/", name) or _CODE.fullmatch(name))


def _installed_files() -> list[metadata.PackagePath]:
    """What came out of the wheel: not the scripts, bytecode and notes that the installer added."""
    return [
        file
        for file in _distribution().files or []
        if not {"..", "__pycache__"} & set(file.parts)
        and not (file.parent.suffix == ".dist-info" and file.name in _INSTALLERS_OWN)
    ]


def _machinery_sources() -> list[Path]:
    if not _in_checkout():
        return [Path(file.locate()) for file in _installed_files() if _is_machinery(file.as_posix())]
    included = WheelBuilder(str(_CHECKOUT)).recurse_included_files()
    sources = [Path(file.path) for file in included if _is_machinery(Path(file.distribution_path).as_posix())]
    return [*sources, *ensure_bundles().iterdir(), _CHECKOUT / "pyproject.toml"]


def _whole_distribution() -> dict[str, bytes]:
    """Build the wheel from the checkout or, where there is none, take the installed files."""
    if not _in_checkout():
        return {file.as_posix(): file.read_binary() for file in _installed_files()}
    with TemporaryDirectory() as folder:
        built = next(WheelBuilder(str(_CHECKOUT)).build(directory=folder, versions=["standard"]))
        with ZipFile(built) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("-info/RECORD")}


def _contents(public: PublicFiles) -> dict[str, bytes]:
    own = public.packages | {f"{_release()[0]}/course/{name}": file for name, file in public.book.items()}
    machinery = {name: content for name, content in _whole_distribution().items() if _is_machinery(name)}
    return {name: file.read_bytes() for name, file in sorted(own.items())} | machinery


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """With no dates in it, so that the same files give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)


def _pack(path: Path, contents: Mapping[str, bytes]) -> None:
    """Write a wheel of the version that its file name states."""
    name, version, *_ = path.name.split("-")
    info = f"{name}-{version}.dist-info/"
    files = {re.sub(r"^[^/]+\.dist-info/", info, file): content for file, content in contents.items()}
    stated = f"Version: {version}".encode()
    files[f"{info}METADATA"] = re.sub(rb"(?m)^Version: \S+", stated, files[f"{info}METADATA"], count=1)
    record = csv.writer(listing := io.StringIO())
    for file, content in files.items():
        digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        record.writerow([file, f"sha256={digest}", len(content)])
    record.writerow([f"{info}RECORD", "", ""])
    write_zip(path, files | {f"{info}RECORD": listing.getvalue().encode()})


def write_wheels(wheel: Path, public: PublicFiles) -> None:
    """Write the wheel, and a twin with no digest, which gives scripts an address that lasts."""
    contents = _contents(public)
    for path in (wheel, wheel.with_name("{}-{}-py3-none-any.whl".format(*_release()))):
        _pack(path, contents)
