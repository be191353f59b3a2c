"""Tells which of the handed-in files are one student's. Where that is not clear, it asks."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...exercises.saved import FILE_NAME, Attempt
from ...language import tr

Files = Mapping[Path, list[Attempt]]
USUAL = Path(FILE_NAME)
COPY_MARKS = re.compile(r"([ _-]*(\(\d+\)|[ -]copy ?\d*|副本))+$", re.IGNORECASE)
MOST_FILES = 3  # a folder with more that have nothing in common may hold a whole class


def legible(name: object) -> str:
    """An archive from another system may leave bytes in a name that are no text."""
    return str(name).encode("utf-8", "backslashreplace").decode()


def by_student(files: Files, top: Path) -> tuple[dict[str, list[Path]], list[str]]:
    """Each student's files, and a sentence on each decision. `top` holds the whole class."""
    namesakes = defaultdict(list)
    for path in files:
        namesakes[_owner(path)].append(path)
    students, notices = {}, []
    for owner, paths in namesakes.items():
        groups = _related(paths, files)
        has_own_folder = owner == paths[0].parent != top and len(groups) <= MOST_FILES
        if has_own_folder or len(groups) == 1:
            students[owner] = paths
        else:
            students |= {group[0]: group for group in groups}
            notices.append(
                tr(
                    "{files} have similar names, but no answer in common, so they are counted as "
                    "different students. If they are one student's, put them in a folder of "
                    "that student's name, as my-answers.jsonl, my-answers (1).jsonl and so on.",
                    files=_listed([group[0] for group in groups], top),
                )
            )
    named = dict(sorted(zip(_names(list(students)), students.values(), strict=True)))
    notices += [
        tr("{files} are counted as one student, {name}.", files=_listed(paths, top), name=name)
        for name, paths in named.items()
        if paths[1:]
    ]
    return named, [*notices, *_on_shared_work(named, files)]


def _owner(path: Path) -> Path:
    """A file's name without the marks of a copy, or its folder if that is what names it."""
    stem = COPY_MARKS.sub("", path.stem) or path.stem
    is_usual = re.fullmatch(rf"{USUAL.stem}([ _-]?\d)?", stem) or stem == path.parent.name
    return path.parent if is_usual else path.with_stem(stem)


def _related(paths: Sequence[Path], files: Files) -> list[list[Path]]:
    """Files that share an attempt, down to its microsecond, come from one file."""
    groups: list[list[Path]] = []
    for path in sorted(paths, key=lambda path: (len(path.name), path)):
        attempts = set(files[path])
        kin = [group for group in groups if any(attempts.intersection(files[p]) for p in group)]
        groups = [group for group in groups if group not in kin]
        groups.append([*(other for group in kin for other in group), path])
    return groups


def _names(owners: Sequence[Path]) -> list[str]:
    """A name is the path, without the folders that all share."""
    shared = os.path.commonpath([owner.parent for owner in owners] or [Path()])
    long = [owner.relative_to(shared).as_posix() for owner in owners]
    short = [name.removesuffix(USUAL.suffix) for name in long]
    return [*map(legible, short if len(set(short)) == len(short) else long)]


def _listed(paths: Sequence[Path], top: Path) -> str:
    return ", ".join(legible(path.relative_to(top).as_posix()) for path in paths)


def _on_shared_work(students: Mapping[str, list[Path]], files: Files) -> Iterator[str]:
    holders = defaultdict(list)
    for name, paths in students.items():
        for attempt in {attempt for path in paths for attempt in files[path]}:
            holders[attempt].append(name)
    for names in sorted({tuple(names) for names in holders.values() if names[1:]}):
        yield tr(
            "{names} have answers in common, down to the microsecond. Those came from one file or "
            "notebook. They are counted as different students.",
            names=", ".join(names),
        )
