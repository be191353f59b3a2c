"""Offers to present the open notebook, in JupyterLab."""

from pathlib import Path
from typing import Any

from ...language import tr
from ...widgets.display import Live

BROWSER = Path(__file__).parent / "browser"


def slide_style() -> str:
    return (BROWSER / "slides.css").read_text("utf-8")


def slide_words() -> dict[str, str]:
    return {"notes": tr("Notes"), "full": tr("Full screen"), "back": tr("Back"), "next": tr("Next")}


class Projector(Live):
    module = BROWSER / "projector.js"

    def __repr__(self) -> str:
        return tr("Run all cells to present.")

    def stylesheet(self) -> str:
        return super().stylesheet() + slide_style()

    def model(self) -> dict[str, Any]:
        words = {
            "present": tr("Present"),
            "from": tr("from slide"),
            "leave": tr("Leave"),
            "elsewhere": tr("To present, open this notebook in JupyterLab, or export it."),
        }
        return {"words": slide_words() | words}

    def fallback(self) -> dict[str, Any]:
        return {}


def projector() -> Projector:
    """A button that shows this notebook as slides, by each cell's Slide Type."""
    return Projector()
