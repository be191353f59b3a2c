"""Set up the course on first use, then open it.

python3 start.py               open lesson 1 (add --lang zh for Chinese)
python3 start.py test          run all tests (further arguments go to pytest)
python3 start.py export ...    any other `linreg-lessons` command

This file must parse on every Python, so that an old one can be told that it is too old.
"""

import hashlib
import os
import signal
import subprocess
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
ENVIRONMENT = os.path.join(HERE, ".venv")
PYTHON = os.path.join(
    ENVIRONMENT, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"])
)


def set_up(extras):
    # type: (str) -> None
    """Install into .venv, unless a finished set-up has left a stamp for these very requirements."""
    wanted = hashlib.sha256(os.fsencode(HERE))
    for name in ("pyproject.toml", "constraints.txt"):
        with open(os.path.join(HERE, name), "rb") as file:
            wanted.update(file.read())
    ready = os.path.join(ENVIRONMENT, "ready-" + wanted.hexdigest()[:16])
    usable = os.path.exists(ready) and os.path.exists(PYTHON)
    if usable and os.path.exists(ready + extras):
        return
    print("Setting up. This needs the network, once, and takes a few minutes.")
    sys.stdout.flush()
    # Without a stamp, what is there may be half installed, so start afresh.
    steps = [] if usable else [[sys.executable, "-m", "venv", "--clear", ENVIRONMENT]]
    steps.append([PYTHON, "-m", "pip", "install", "-c", "constraints.txt", "-e", "." + extras])
    for step in steps:
        if subprocess.call(step, cwd=HERE):
            sys.exit("The set-up failed; the cause is above. Run this again to start it afresh.")
    for stamp in (ready, ready + extras):
        open(stamp, "w").close()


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
        if not arguments or arguments[0].startswith("-"):
            arguments = ["open", os.path.join(HERE, "my-lessons")] + arguments
        command, folder = ["linreg_helpers.command"] + arguments, os.getcwd()
    running = subprocess.Popen([PYTHON, "-m"] + command, cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for JupyterLab, which asks first
    return running.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to start the set-up afresh.")
