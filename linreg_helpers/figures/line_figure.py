"""Figures whose unknowns are read and set as they are written, however they are drawn."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..live import LiveFigure, Scene
from ..live.figure import finite


class LetteredFigure(LiveFigure):
    """`letters` gives the scene's name for each letter of the reader's own."""

    def __init__(self, scene: Scene, letters: Mapping[str, str]) -> None:
        super().__init__(scene)
        self._letters = letters

    def __getattr__(self, name: str) -> Any:
        return self._read(vars(self).get("_letters", {}).get(name, name))

    def _read(self, name: str) -> Any:
        return super().__getattr__(name)

    @property
    def points(self) -> tuple[Any, Any]:
        """The x and the y of the drawn points, as they stand after dragging."""
        return self.scene.values(self._state)["drawn_x"], np.array(self._state["ys"])

    def set(self, **values: float) -> None:
        self._write(
            {self._letters.get(name, name): finite(name, new) for name, new in values.items()}
        )

    def _write(self, values: dict[str, float]) -> None:
        super().set(**values)


class LineFigure(LetteredFigure):
    """Its scene holds w and h = b + centre·w. Setting one of `w` and `b` leaves the other alone."""

    def __init__(
        self,
        scene: Scene,
        centre: float,
        b: float | None = None,
        letters: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(scene, letters or {})
        self._centre = centre
        self._given = (self._state["w"], self._state["h"], b)

    def _read(self, name: str) -> Any:
        return self._b() if name == "b" else super()._read(name)

    def _b(self) -> float:
        w, h, b = self._given  # going by way of h would round a b that Python gave
        if b is not None and (w, h) == (self._state["w"], self._state["h"]):
            return b
        return float(self._state["h"] - self._state["w"] * self._centre)

    def _write(self, values: dict[str, float]) -> None:
        line = {name: values.pop(name) for name in "wb" if name in values}
        super()._write(values)
        if line:
            w, b = line.get("w", self._state["w"]), line.get("b", self._b())
            super()._write({"w": w, "h": b + w * self._centre})
            self._given = (w, self._state["h"], b)
