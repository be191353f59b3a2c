"""The look of a slide, in JupyterLab."""

from pathlib import Path
from typing import Any

from ...language import tr
from ...live.display import Live


class Projector(Live):
    """While jupyterlab-deck presents: hides the code, enlarges the type, and heeds a clicker."""

    module = Path(__file__).parent / "browser" / "projector.js"

    def __repr__(self) -> str:
        return tr("Ready to present.")

    def model(self) -> dict[str, Any]:
        return {"message": repr(self)}

    def fallback(self) -> dict[str, Any]:
        return {}


def projector() -> Projector:
    return Projector()
