import os
import shutil
import socket
import sys
from http.client import HTTPConnection
from threading import Thread

import pytest

from coursekit.commands import CommandError, browser, serve
from coursekit.commands.build import build_site
from coursekit.commands.course import Course
from coursekit.commands.main import main


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def busy_port():
    with socket.create_server((serve.HOST, 0)) as other_program:
        yield other_program.getsockname()[1]


@pytest.fixture
def checkout(tmp_path):
    write(tmp_path / "pyproject.toml", "")
    return Course("demo", tmp_path)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.css", "text/css"), ("a.svg", "image/svg+xml"), ("a.js", "text/javascript")],
)
def test_the_server_is_on_loopback_and_sends_the_types_browsers_insist_on(tmp_path, monkeypatch, name, kind):
    monkeypatch.setattr("mimetypes.types_map", {})
    write(tmp_path / name, "content")
    with serve.open_server(tmp_path, 0) as server:
        assert server.server_address[0] == "127.0.0.1"
        Thread(target=server.handle_request).start()
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", f"/{name}")
        response = connection.getresponse()
        assert (response.headers["Content-Type"], response.read()) == (kind, b"content")
        assert response.headers["Cache-Control"] == "no-cache"


def test_a_busy_usual_port_gives_way_to_the_next(tmp_path, monkeypatch, capsys, busy_port):
    monkeypatch.setattr(serve, "USUAL_PORTS", [busy_port, 0])
    with serve.open_server(tmp_path) as server:
        assert server.server_port != busy_port
    assert f"Port {busy_port} is in use" in capsys.readouterr().out


def test_a_busy_chosen_port_is_reported_before_any_build(checkout, capsys, busy_port):
    assert main(checkout, ["serve", "--port", str(busy_port)]) == 1
    output = capsys.readouterr()
    assert f"Port {busy_port} is in use" in output.err
    assert "Building" not in output.out


@pytest.mark.parametrize("port", ["70000", "-1", "http"])
def test_an_impossible_port_is_refused(checkout, capsys, port):
    with pytest.raises(SystemExit):
        main(checkout, ["serve", f"--port={port}"])
    assert "from 0 to 65535" in capsys.readouterr().err


def test_a_warning_fails_the_build_every_time(tmp_path):
    write(tmp_path / "_toc.yml", "format: jb-book\nroot: page")
    write(tmp_path / "_config.yml", "title: Demo")
    write(tmp_path / "page.md", "# Page\n\n:::{no-such-directive}\n:::")
    for _ in range(2):
        with pytest.raises(CommandError, match="did not build"):
            build_site(tmp_path)
    write(tmp_path / "page.md", "# Page")
    assert (build_site(tmp_path) / "page.html").exists()


def test_an_installed_course_is_mirrored_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    course = Course("pytest", tmp_path / "installed")
    for name in ("same.md", "edited.md", "dropped.md"):
        write(course.sources / "book" / name, "old")
    book = course.workspace() / "book"
    os.utime(book / "same.md", (0, 0))
    write(course.sources / "book/edited.md", "new")
    (course.sources / "book/dropped.md").unlink()
    assert course.workspace() == tmp_path / "cache"
    assert {file.name: file.read_bytes() for file in book.iterdir()} == {
        "same.md": b"old",
        "edited.md": b"new",
    }
    assert (book / "same.md").stat().st_mtime == 0


def test_a_named_browser_must_exist(monkeypatch):
    monkeypatch.setenv(browser.BROWSER_VARIABLE, sys.executable)
    assert browser.find_browser() == shutil.which(sys.executable)
    monkeypatch.setenv(browser.BROWSER_VARIABLE, "no-such-browser")
    with pytest.raises(CommandError, match="no-such-browser, which is not a program"):
        browser.find_browser()


@pytest.mark.parametrize(
    ("debian", "installers"), [(True, ["apt-get", "playwright"]), (False, ["playwright"])]
)
def test_with_no_browser_each_installer_is_tried_and_then_it_is_an_error(monkeypatch, debian, installers):
    commands = []
    monkeypatch.delenv(browser.BROWSER_VARIABLE, raising=False)
    monkeypatch.setattr(browser, "NAMES", ["no-such-browser"])
    monkeypatch.setattr(browser, "_playwrights_own", lambda: None)
    monkeypatch.setattr(browser, "_root_on_debian", lambda: debian)
    monkeypatch.setattr(browser, "_succeeds", lambda *command: commands.append(command) or True)
    with pytest.raises(CommandError, match="No browser could be installed"):
        browser.find_browser()
    installs = [command for command in commands if "chromium" in command]
    assert [command[command.index("install") - 1] for command in installs] == installers
