"""The scratch page, where a student checks a derivation of their own."""

from pathlib import Path

from ...language import get_language, tr
from ...typeset.prose import prose
from ...widgets.display import module_source, module_style
from ..document import document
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
    data = {
        "sources": {"scratch": module_source(MODULE)},
        "live": [{"module": "scratch", "model": {"words": words, "example": EXAMPLE}}],
        "checker": checker_data(get_language()),
    }
    body = (
        f'<nav><a href="index.html">{tr("Contents")}</a></nav><main><h1>{scratch_title()}</h1>'
        f'{prose(about)}<div class="live" data-live="0"></div></main>'
    )
    style = module_style(MODULE)
    return document(scratch_title(), body, "chapter", origin="scratch", style=style, data=data)
