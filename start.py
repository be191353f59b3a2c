"""Set up the course on first use, then open it.

python3 start.py               open lesson 1 (add --lang zh for Chinese)
python3 start.py test          run all tests (further arguments go to pytest)
python3 start.py export ...    any other `linreg-lessons` command

This file must parse on every Python, so that an old one can be told that it is too old.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

HERE = os.path.dirname(os.path.abspath(__file__))
LONGEST_FOLDER = 80  # Windows allows a path 259 characters, and those in .venv take most of them


def environment_for(folder, system):
    # type: (str, str) -> str
    """Where the packages go: in .venv or, if Windows would refuse their paths there, at home."""
    if system != "nt" or len(folder) <= LONGEST_FOLDER:
        return os.path.join(folder, ".venv")
    name = ".linreg-" + hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]
    return os.path.join(os.path.expanduser("~"), name)


ENVIRONMENT = environment_for(HERE, os.name)
PYTHON = os.path.join(
    ENVIRONMENT, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"])
)
INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]


def stamp(extras):
    # type: (str) -> str
    """The file that a finished set-up leaves, for these very requirements."""
    wanted = hashlib.sha256(os.fsencode(HERE))
    for name in ("pyproject.toml", "constraints.txt"):
        with open(os.path.join(HERE, name), "rb") as file:
            wanted.update(file.read())
    return os.path.join(ENVIRONMENT, "ready-" + wanted.hexdigest()[:16] + extras)


def is_ready(extras):
    # type: (str) -> bool
    return os.path.exists(stamp(extras)) and os.path.exists(PYTHON)


def set_up(extras):
    # type: (str) -> None
    """Install into ENVIRONMENT, unless that is done. Only one start at a time may do so."""
    if is_ready(extras):
        return
    print("Setting up. This needs the network, once, and takes a few minutes.")
    sys.stdout.flush()
    # SQLite's lock works alike on every system, and ends with the process that holds it.
    with closing(sqlite3.connect(ENVIRONMENT + ".lock", timeout=1)) as lock:
        if not take(lock):
            print("Another start is already setting up. Waiting for it to finish.")
            sys.stdout.flush()
            while not take(lock):
                pass
        if not is_ready(extras):
            install(extras)


def take(lock):
    # type: (sqlite3.Connection) -> bool
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def install(extras):
    # type: (str) -> None
    # Without a stamp, what is there may be half installed, so start afresh.
    steps = [] if is_ready("") else [[sys.executable, "-m", "venv", "--clear", ENVIRONMENT]]
    steps.append([PYTHON] + INSTALL + ["-c", "constraints.txt", "-e", "." + extras])
    for step in steps:
        if subprocess.call(step, cwd=HERE):
            sys.exit("The set-up failed; the cause is above. Run this again to start it afresh.")
    for finished in ("", extras):
        open(stamp(finished), "w").close()


def for_the_command(arguments):
    # type: (list[str]) -> list[str]
    """The arguments for `linreg-lessons`. Where they name no command, it is `open`."""
    others = list(arguments)
    if others and others[0].startswith("--lang"):
        del others[: 1 if "=" in others[0] else 2]
    if others and (others[0] in ("-h", "--help") or not others[0].startswith("-")):
        return arguments
    return ["open", os.path.join(HERE, "my-lessons")] + arguments


def main(arguments):
    # type: (list[str]) -> int
    if sys.version_info < (3, 11):
        found = sys.version.split()[0]
        sys.exit(
            "The course needs Python 3.11 or newer, and this is " + found + ". See python.org."
        )
    if arguments[:1] == ["test"]:
        set_up("[test]")
        command, folder = (
            ["pytest", "--nbval", "-n", "2", "--dist", "loadscope"] + arguments[1:],
            HERE,
        )
    else:
        set_up("")
        command, folder = ["linreg_helpers.command"] + for_the_command(arguments), os.getcwd()
    running = subprocess.Popen([PYTHON, "-m"] + command, cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for JupyterLab, which asks first
    return running.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except sqlite3.OperationalError as error:
        sys.exit("Cannot write in " + HERE + " (" + str(error) + "). Copy it to a folder of yours.")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to start the set-up afresh.")
