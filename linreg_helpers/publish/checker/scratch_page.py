"""The workbench's own page, at the address that students have for checking their own lines."""

from ...exercises.saved import Answers, Sheet
from ...exercises.workbench import workbench
from ...jupyter.exercise import ExerciseView
from ...language import get_language, tr
from ...typeset.prose import prose
from ..about import About
from ..frame import framed
from .program import checker_data

SCRATCH = "scratch-page.html"


def scratch_title() -> str:
    return tr("Workbench")


def scratch_page() -> str:
    about = tr(
        "Derive the slope $w$ and the intercept $b$ of the best line through $m$ points "
        "$(x_i, y_i)$, or minimise a loss of your own. Choose a move, or type the next line. Every "
        "line is checked. Colour marks what changed. Results are numbered as in the lessons."
    )
    bench, module = workbench(), ExerciseView.module
    model = Sheet(bench, Answers()).model()
    item = {"module": module.stem, "path": str(module), "model": model, "recipe": bench.recipe()}
    body = f'<h1>{scratch_title()}</h1>{prose(about)}<div class="live" data-live="0"></div>'
    description = tr("State a loss, and derive its minimum with every line checked.")
    page = About(scratch_title(), "workbench", "scratch", description, is_shipped=True)
    return framed(page, body, [item], checker_data(get_language()))
