"""The `linreg-lessons` command."""

import argparse
import io
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from .errors import InputError
from .language import LANGUAGES, set_language, tr
from .shipped import Outcome, copy_lessons, notebooks


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser("linreg-lessons", description="Least squares, step by step.")
    shared = argparse.ArgumentParser(add_help=False)
    # --lang may come before the command or after it.
    for place, default in ((main, "en"), (shared, argparse.SUPPRESS)):
        place.add_argument("--lang", choices=LANGUAGES, default=default, help="en (default) or zh")
    commands = main.add_subparsers(dest="command", required=True)

    opening = commands.add_parser(
        "open",
        parents=[shared],
        help="copy the lessons and open the first in JupyterLab",
        epilog="Other options go to JupyterLab. Write them as --no-browser or --name=value.",
    )
    opening.add_argument("folder", nargs="?", type=Path, default=Path("my-lessons"), metavar="DIR")
    opening.add_argument("--ip", help="where to listen (default: localhost)")
    opening.add_argument("--port", type=int, help="the first port to try (default: 8888)")
    copying = commands.add_parser(
        "copy",
        parents=[shared],
        help="copy the lessons; a copy with your work in it is never touched",
    )
    copying.add_argument("folder", type=Path, metavar="DIR")
    exporting = commands.add_parser(
        "export", parents=[shared], help="write web pages that stay live with no Python"
    )
    exporting.add_argument("--out", type=Path, required=True, metavar="DIR")
    exporting.add_argument(
        "--source", metavar="URL", help="where readers get the notebooks, for the index to link to"
    )
    exporting.add_argument(
        "notebooks", nargs="*", type=Path, help="your own notebooks (default: the whole course)"
    )
    reporting = commands.add_parser(
        "report", parents=[shared], help="judge handed-in answers again, and sum them up"
    )
    reporting.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="answers files, or folders of them"
    )
    reporting.add_argument(
        "--notebook",
        action="append",
        default=[],
        type=Path,
        help="your own notebook with the homework, which is run (default: the course's exercises)",
    )
    reporting.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder, report")
    return main


def copy(folder: Path, language: str) -> Path:
    """Copy the lessons, say what happened, and return the first."""
    outcomes = copy_lessons(folder, language)
    names: defaultdict[Outcome, list[str]] = defaultdict(list)
    for path, outcome in outcomes.items():
        names[outcome].append(path.name)
    first = min(outcomes)
    print(
        tr(
            "Lessons in {folder}: {new} copied, {refreshed} brought up to date, {kept} left as "
            "they are.",
            folder=first.parent,
            new=len(names["copied"]),
            refreshed=len(names["refreshed"]),
            kept=len(names["current"] + names["outdated"]),
        )
    )
    if names["outdated"]:
        print(
            tr(
                "You have worked in these, and they have a new edition: {names}. To get it beside "
                "yours, rename your copy and run this again.",
                names=", ".join(names["outdated"]),
            )
        )
    if names["unwritable"]:
        problem = tr(
            "These could not be written: {names}. Is the disk full, or the folder read-only?",
            names=", ".join(names["unwritable"]),
        )
        if not first.exists():
            raise InputError(problem)
        print(problem)
    return first


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe's own encoding may have no Chinese
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    chosen, others = parser().parse_known_args(arguments)
    if others and chosen.command != "open":
        parser().error(f"unrecognized arguments: {' '.join(others)}")
    set_language(chosen.lang)
    try:
        if chosen.command == "export":
            from .publish.export import export

            export(chosen.notebooks or notebooks(chosen.lang), chosen.out, chosen.source)
        elif chosen.command == "report":
            from .publish.report import report

            report(chosen.files, chosen.notebook, chosen.out)
        else:
            first = copy(chosen.folder, chosen.lang)
            if chosen.command == "open":
                from .jupyter.launch import launch

                given = {"ip": chosen.ip, "port": chosen.port}
                others += [
                    f"--{name}={value}" for name, value in given.items() if value is not None
                ]
                launch(chosen.folder, first, notebooks(chosen.lang), others)
    except (InputError, OSError) as error:
        sys.exit(f"linreg-lessons: {error}")


if __name__ == "__main__":
    main()
