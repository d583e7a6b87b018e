"""New environments outside the checkout, on a machine that seems to have no Node."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

from support.site import ROOT
from uv import find_uv_bin


def run(*command, **options):
    """The output of a command that must succeed."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return result.stdout


def copy_checkout(root):
    """All but the table of contents, so that a test can list only what it has time for."""
    for folder in ("src", "data", "tests", "book"):
        shutil.copytree(
            ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"), symlinks=True
        )
    for name in ("_config.yml", "pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copyfile(ROOT / name, root / name)


def fetch(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


def wheel_contents(wheel):
    """Each file's bytes, less the list of files, whose order is the packer's own."""
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/RECORD")}


def without_node(folder):
    """The environment with git but no Node on PATH, and the course's cache inside ``folder``."""
    entries = [entry for entry in os.get_exec_path() if not shutil.which("node", path=entry)]
    if not shutil.which("git", path=os.pathsep.join(entries)):
        # Node shares a folder with git and the programs that git runs, so link to those alone.
        links = folder / "programs"
        if not links.exists():
            links.mkdir()
            for program in Path(shutil.which("git")).parent.iterdir():
                if program.name not in ("node", "nodejs", "npm", "npx"):
                    (links / program.name).symlink_to(program)
        entries.append(str(links))
    variables = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")
    }
    # uv's downloads stay where they are, so that each package is fetched once.
    uv_cache = run(find_uv_bin(), "cache", "dir").strip()
    cache = str(folder / "user cache")
    return variables | {"PATH": os.pathsep.join(entries), "UV_CACHE_DIR": uv_cache, "XDG_CACHE_HOME": cache}


@dataclass(frozen=True)
class Environment:
    folder: Path
    variables: dict

    def program(self, name):
        return self.folder / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")

    def python(self, code, *arguments, cwd=None):
        command = [self.program("python"), "-c", code, *arguments]
        return run(*command, env=self.variables, cwd=cwd or self.folder.parent)

    def install(self, *requirements):
        """Install what the requirements ask for and no more, at the tested versions."""
        lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
        pins = "\n".join(line for line in lines if "==" in line)
        command = [find_uv_bin(), "pip", "install", "--python", self.program("python"), "--constraints", "-"]
        run(*command, *requirements, input=pins, env=self.variables, cwd=self.folder.parent)


def new_environment(folder):
    variables = without_node(folder.parent)
    run(find_uv_bin(), "venv", "--python", sys.executable, folder, env=variables, cwd=folder.parent)
    return Environment(folder, variables)
