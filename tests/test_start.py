"""start.py's decisions, with venv and pip replaced by a recorder."""

import shutil
import threading
from pathlib import Path

import jupyterlab
import pytest

import start
from linreg_helpers.command import parser


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """The commands that were run. Those after the first `machine.working` ones fail."""

    class Machine(list):
        working = 99

    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(Path(start.HERE) / name, tmp_path)
    python, commands = tmp_path / ".venv/python", Machine()

    def call(command, cwd):
        commands.append(command[2])
        if "--clear" in command:
            shutil.rmtree(python.parent, ignore_errors=True)
            python.parent.mkdir()
            python.touch()
        return int(len(commands) > commands.working)

    for name, value in (("HERE", tmp_path), ("ENVIRONMENT", python.parent), ("PYTHON", python)):
        monkeypatch.setattr(start, name, str(value))
    monkeypatch.setattr(start.subprocess, "call", call)
    return commands


def test_a_second_start_installs_nothing_and_tests_add_only_their_tools(machine):
    for extras in ("", "", "[test]", "[test]", ""):
        start.set_up(extras)
    assert machine == ["venv", "pip", "pip"]


def test_an_interrupted_set_up_starts_afresh(machine):
    machine.working = 1
    with pytest.raises(SystemExit, match="set-up failed"):
        start.set_up("")
    machine.working = 99
    start.set_up("")
    assert machine == ["venv", "pip", "venv", "pip"]


def test_new_requirements_are_installed(machine):
    start.set_up("")
    (Path(start.HERE) / "constraints.txt").write_text("numpy==99")
    start.set_up("")
    assert machine == ["venv", "pip", "venv", "pip"]


def test_an_old_python_is_told_so(machine, monkeypatch):
    monkeypatch.setattr(start.sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer"):
        start.main([])
    assert machine == []


def test_a_second_start_waits_for_the_first(machine, monkeypatch):
    record, take = start.subprocess.call, start.take
    second, refused = threading.Thread(target=start.set_up, args=[""]), threading.Event()

    def watched(lock):
        taken = take(lock)
        if not taken:
            refused.set()
        return taken

    def call(command, cwd):
        if machine == ["venv"]:
            second.start()
            assert refused.wait(60)
        return record(command, cwd)

    monkeypatch.setattr(start, "take", watched)
    monkeypatch.setattr(start.subprocess, "call", call)
    start.set_up("")
    second.join()
    assert machine == ["venv", "pip"]


@pytest.mark.parametrize(
    ("typed", "command", "language"),
    [
        ("", "open", "en"),
        ("--lang zh", "open", "zh"),
        ("--port 9000 --lang=zh", "open", "zh"),
        ("--lang zh export --out site", "export", "zh"),
        ("--lang=zh copy here", "copy", "zh"),
        ("export --out site --lang zh", "export", "zh"),
    ],
)
def test_the_language_may_come_before_the_command(typed, command, language):
    chosen = parser().parse_args(start.for_the_command(typed.split()))
    assert (chosen.command, chosen.lang) == (command, language)


@pytest.mark.parametrize("length", [20, start.LONGEST_FOLDER, start.LONGEST_FOLDER + 1, 200])
def test_no_installed_file_passes_the_path_limit_of_windows(length, monkeypatch):
    monkeypatch.setattr(start.os.path, "expanduser", lambda _: r"C:\Users\a.rather.long.name")
    packages = Path(jupyterlab.__file__).parents[1]
    files = (path.relative_to(packages) for path in (packages / "jupyterlab").rglob("*"))
    inside = len("/Lib/site-packages/") + max(len(str(file)) for file in files)
    folder = "C:\\".ljust(length, "x")
    assert len(start.environment_for(folder, "nt")) + inside <= 259
    assert start.environment_for(folder, "nt") != start.environment_for(folder + "x", "nt")
    assert Path(start.environment_for(folder, "posix")) == Path(folder, ".venv")
