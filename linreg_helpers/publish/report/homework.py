"""Finds the exercises that a lecturer's notebook shows, by running it in this Python."""

import os
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from ...errors import InputError
from ...exercises import Exercise
from ...language import get_language, set_language, tr
from ..export import read_notebook


def exercises_in(notebooks: Sequence[Path]) -> list[Exercise]:
    found: dict[str, Exercise] = {}
    for path in notebooks:
        shown = _shown_by(path)
        if not shown:
            raise InputError(tr("{file} shows no exercise.", file=path))
        found |= {exercise.key: exercise for exercise in shown}
    return list(found.values())


class _Headless(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` asks for this. Nothing is shown here."""


def _shown_by(path: Path) -> list[Exercise]:
    """No kernel is used, because not every form function of a lecturer's own could leave it."""
    cells = [cell.source for cell in read_notebook(path).cells if cell.cell_type == "code"]
    shown: list[Exercise] = []
    language = get_language()
    shell = _Headless.instance(config=Config(HistoryManager={"enabled": False}))
    assert shell.display_formatter is not None
    shell.display_formatter.ipython_display_formatter.for_type(Exercise, shown.append)
    sys.path.insert(0, folder := os.path.abspath(path.parent))
    try:
        with chdir(folder), capture_output():
            for number, source in enumerate(cells, 1):
                result = shell.run_cell(source)
                if error := result.error_before_exec or result.error_in_exec:
                    raise InputError(
                        tr(
                            "{file} stops at code cell {number}: {error}",
                            file=path,
                            number=number,
                            error=f"{type(error).__name__}: {error}",
                        )
                    )
    finally:
        sys.path.remove(folder)
        set_language(language)
        shell.restore_sys_module_state()
        _Headless.clear_instance()
    return shown
