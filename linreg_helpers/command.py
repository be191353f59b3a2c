"""The `linreg-lessons` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import InputError
from .language import LANGUAGES, set_language, tr
from .shipped import copy_lessons, notebooks

ASSETS = Path(__file__).parent / "assets"


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition (default: en)")
    main = argparse.ArgumentParser("linreg-lessons", description="Least squares, step by step.")
    commands = main.add_subparsers(dest="command", required=True)

    opening = commands.add_parser(
        "open",
        parents=[shared],
        help="copy the lessons and open the first in JupyterLab",
        epilog="Other options go to JupyterLab. Write them as --no-browser or --name=value.",
    )
    opening.add_argument("folder", nargs="?", type=Path, default=Path("my-lessons"), metavar="DIR")
    opening.add_argument("--ip", default="localhost", help="where to listen (default: localhost)")
    opening.add_argument("--port", type=int, default=8888, help="the first port to try")
    copying = commands.add_parser(
        "copy", parents=[shared], help="copy the lessons; a file that exists is never changed"
    )
    copying.add_argument("folder", type=Path, metavar="DIR")
    exporting = commands.add_parser(
        "export", parents=[shared], help="write web pages that stay live with no Python"
    )
    exporting.add_argument("--out", type=Path, required=True, metavar="DIR")
    exporting.add_argument(
        "notebooks", nargs="*", type=Path, help="your own notebooks (default: the whole course)"
    )
    return main


def copy(folder: Path, language: str) -> Path:
    """Copy the lessons, say what happened, and return the first."""
    copied = copy_lessons(folder, language)
    new, first = sum(copied.values()), min(copied)
    print(
        tr(
            "Lessons in {folder}: {new} copied, {kept} already there and left as they are.",
            folder=first.parent,
            new=new,
            kept=len(copied) - new,
        ),
        flush=True,
    )
    return first


def open_in_jupyterlab(folder: Path, lesson: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    # assets/labconfig holds defaults for JupyterLab's settings. The user's own choices still win.
    searched = [os.environ.get("JUPYTER_CONFIG_PATH"), str(ASSETS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, searched))
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{lesson.relative_to(folder).as_posix()}",
            "--ServerApp.contents_manager_class=linreg_helpers.jupyter.reopening.LessonFiles",
            "--custom-css",  # assets/custom.css
            f"--ServerApp.tornado_settings={ {'static_custom_path': [str(ASSETS)]}!r}",
            "--allow-root",  # in a container, root is often the only user
            *options,
        ]
    )


def main(arguments: Sequence[str] | None = None) -> None:
    chosen, others = parser().parse_known_args(arguments)
    if others and chosen.command != "open":
        parser().error(f"unrecognized arguments: {' '.join(others)}")
    set_language(chosen.lang)
    try:
        if chosen.command == "export":
            from .publish.export import export

            export(chosen.notebooks or notebooks(chosen.lang), chosen.out)
        else:
            first = copy(chosen.folder, chosen.lang)
            if chosen.command == "open":
                from .jupyter.reopening import trust

                trust(notebooks(chosen.lang))
                address = [f"--ip={chosen.ip}", f"--port={chosen.port}"]
                open_in_jupyterlab(chosen.folder, first, [*address, *others])
    except (InputError, OSError) as error:
        sys.exit(f"linreg-lessons: {error}")


if __name__ == "__main__":
    main()
