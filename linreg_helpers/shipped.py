"""The notebooks that come with the package, and students' copies of them."""

import shutil
from pathlib import Path

from .errors import InputError

_PACKAGE = Path(__file__).parent


def notebooks(language: str = "en") -> list[Path]:
    """The lessons in order, then the lecture."""
    installed = _PACKAGE / "notebooks"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "notebooks"  # a checkout
    return sorted((folder if language == "en" else folder / language).glob("*.ipynb"))


def copy_lessons(folder: Path, language: str = "en") -> dict[Path, bool]:
    """Copy the notebooks that `folder` lacks. Says of each whether it was copied now.

    The Chinese edition has the same file names, so it goes into a subfolder.
    """
    if language != "en":
        folder /= language
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = {}
    for source in notebooks(language):
        target = folder / source.name
        copied[target] = not (target.exists() or target.is_symlink())
        if copied[target]:
            # An interrupted copy must not pass for a student's file on the next run.
            partial = folder / f".{source.name}.partial"
            shutil.copyfile(source, partial)
            partial.rename(target)
    return copied
