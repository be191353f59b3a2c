"""Reads the files that students hand in. A file's path names its student."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...errors import InputError
from ...exercises.saved import FILE_NAME, Answers, Attempt
from ...language import tr

MAX_MEGABYTES = 10


def read_files(given: Sequence[Path]) -> tuple[dict[str, list[Attempt]], list[str]]:
    """Each student's attempts, and a sentence on each file that could not be used whole."""
    students, notices = {}, []
    for name, path in sorted(_by_student(given).items()):
        try:
            answers = _answers_in(path)
        except (InputError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            notices.append(tr("Skipped {file}: {reason}", file=_legible(path), reason=reason))
            continue
        students[name] = answers.attempts
        if answers.skipped:
            notices.append(
                tr(
                    "{file}: damaged lines were skipped ({count}, the first is line {line}).",
                    file=_legible(path),
                    count=len(answers.skipped),
                    line=answers.skipped[0],
                )
            )
    return students, notices


def _answers_in(path: Path) -> Answers:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError(tr("it is larger than {limit} MB.", limit=MAX_MEGABYTES))
    answers = Answers(path.read_text("utf-8", "replace"))
    if not answers.attempts:
        raise InputError(tr("it is empty, damaged, or no file like {name}.", name=FILE_NAME))
    return answers


def _by_student(given: Sequence[Path]) -> dict[str, Path]:
    """A name is the path, without the folders that all share and the file's usual name."""
    paths = [file for path in given for file in (_files_in(path) if path.is_dir() else [path])]
    whole = {Path(os.path.abspath(path)): path for path in paths}
    owners = [path.parent if path.name == FILE_NAME else path for path in whole]
    shared = os.path.commonpath([owner.parent for owner in owners] or [Path()])
    long = [owner.relative_to(shared).as_posix() for owner in owners]
    short = [name.removesuffix(Path(FILE_NAME).suffix) for name in long]
    names = short if len(set(short)) == len(short) else long
    return dict(zip(map(_legible, names), whole.values(), strict=True))


def _files_in(folder: Path) -> list[Path]:
    """All but hidden ones, so that a student who sent the wrong file is named too."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _legible(name: object) -> str:
    """An archive from another system may leave bytes in a name that are no text."""
    return str(name).encode("utf-8", "backslashreplace").decode()
