"""The scratch page, where a student checks a derivation of their own."""

from pathlib import Path

from ...language import get_language, tr
from ...typeset.prose import prose
from ..about import About
from ..frame import framed
from .program import checker_data

SCRATCH = "scratch-page.html"
MODULE = Path(__file__).parent / "browser" / "scratch.js"
EXAMPLE = """sum(y_i - w x_i - b) = 0
sum(y_i) - w sum(x_i) - b = 0
b = sum(y_i) - w sum(x_i)"""


def scratch_title() -> str:
    return tr("Check your own derivation")


def scratch_page() -> str:
    about = tr(
        "Type or paste it, line under line, and see which line is the first that does not follow. "
        "Write `sum(x_i y_i)`, `xbar` and `diff(E, w)`, or paste LaTeX. A line may begin with `=`."
    )
    words = {
        "label": tr("Your lines"),
        "check": tr("Check"),
        "checking": tr("Checking…"),
    }
    item = {"module": "scratch", "path": str(MODULE), "model": {"words": words, "example": EXAMPLE}}
    body = f'<h1>{scratch_title()}</h1>{prose(about)}<div class="live" data-live="0"></div>'
    description = tr("State a loss, and derive its minimum with every line checked.")
    page = About(scratch_title(), "workbench", "scratch", description, is_shipped=True)
    return framed(page, body, [item], checker_data(get_language()))
