"""Judges handed-in answers again, and sums them up. See docs/reference/exercises.md."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from ...errors import InputError
from ...exercises import exercise
from ...exercises.bank import BANK
from ...language import tr
from ..document import head_of
from .handed_in import read_files
from .homework import exercises_in
from .marking import results_of
from .overview import ORIGIN, overview
from .spreadsheets import write_finished, write_slips, write_working

FILES = ("report.html", "finished.csv", "slips.csv", "working.csv")


def report(files: Sequence[Path], notebooks: Sequence[Path] = (), out: Path | None = None) -> None:
    """The exercises are those that the `notebooks` show, or else the course's that anyone tried."""
    folder = _folder(out)
    students, notices = read_files(files)
    if not students:
        raise InputError("\n".join([*notices, tr("There are no answers to report on.")]))
    tried = {each.exercise for files in students.values() for file in files for each in file}
    exercises = exercises_in(notebooks) or [exercise(number) for number in BANK if number in tried]
    if not notebooks and tried - set(BANK):
        notices.append(
            tr("Some answers are to exercises that are not the course's. Add --notebook FILE.")
        )
    results = results_of(exercises, students)
    folder.mkdir(parents=True, exist_ok=True)
    page, finished, slips, working = (folder / name for name in FILES)
    page.write_text(overview(list(students), results, notices), "utf-8")
    write_finished(finished, list(students), results)
    write_slips(slips, results)
    write_working(working, results)
    done = tr(
        "Students: {students}. Exercises: {count}.", students=len(students), count=len(results)
    )
    print(*notices, done, page, finished, slips, working, sep="\n")


def _folder(out: Path | None) -> Path:
    """Nothing is replaced but an earlier report, and that only in a folder that was asked for."""
    if out is None:
        folders = (Path(f"report-{number}" if number > 1 else "report") for number in count(1))
        return next(folder for folder in folders if not folder.exists())
    head = head_of(out / FILES[0]) if (out / FILES[0]).is_file() else None
    for path in (out / name for name in FILES):
        if path.exists() and not (head and head.origin == ORIGIN):
            raise InputError(
                tr("{file} is not from a report. Move it, or choose another folder.", file=path)
            )
    return out
