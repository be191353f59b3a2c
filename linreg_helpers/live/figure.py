"""A scene with its current state: shown live in a notebook, read, set and saved from Python."""

import base64
import math
import warnings
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from typing import Any, TypeGuard

import ipywidgets

from ..errors import InputError
from ..language import tr
from ..widgets.display import Live
from ..widgets.runs import memento_to_come
from . import render
from .controls import Slider
from .scene import Scene
from .style import drawing_lock, styled

FORMATS = ("png", "svg", "pdf")


def _finite(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and math.isfinite(value)


def finite(name: str, value: object) -> float:
    if not _finite(value):
        raise InputError(
            tr("{name} must be a finite number, not {value}.", name=name, value=repr(value))
        )
    return float(value)


class LiveFigure(Live):
    """Each parameter of the scene is an attribute to read and set; each definition, one to read."""

    module = Path(__file__).parent / "browser" / "figure.js"
    scene: Scene
    _state: dict[str, Any]
    _listeners: list[Callable[[], object]]

    def __init__(self, scene: Scene) -> None:
        vars(self).update(scene=scene, _state=dict(scene.start), _listeners=[])

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_state", ()):
            return self._state[name]
        if "scene" in vars(self) and name in self.scene.definitions:
            return self.scene.values(self._state)[name]
        raise AttributeError(f"This figure has no value called {name!r}.")

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            self.set(**{name: value})

    def set(self, **values: float) -> None:
        """Set several parameters at once."""
        numbers = [name for name, value in self._state.items() if not isinstance(value, list)]
        for name in values.keys() - numbers:
            raise AttributeError(f"{name!r} cannot be set. This figure has: {', '.join(numbers)}.")
        values = {name: finite(name, value) for name, value in values.items()}
        for slider in self.scene.sliders:
            if slider.name in values and not slider.allows(values[slider.name]):
                raise InputError(f"{slider.label}: {slider.demand}")
        self._change(values)

    @property
    def holds(self) -> list[bool]:
        """For each watched line, whether it is true as the figure stands."""
        values = self.scene.values(self._state)
        return [watched.holds(values) for watched in self.scene.watched]

    def stylesheet(self) -> str:
        if not self.scene.watched:
            return super().stylesheet()
        from ..typeset.prose import math_style  # most figures need none of the typesetting

        return super().stylesheet() + math_style()

    def memento(self) -> dict[str, Any]:
        return dict(self._state)

    def restore(self, memento: Any) -> None:
        self._change(self._fitting(memento))

    def _fitting(self, memento: Any) -> dict[str, Any]:
        kept = memento if isinstance(memento, dict) else {}
        return {name: value for name, value in kept.items() if self._fits(name, value)}

    def _fits(self, name: str, value: object) -> bool:
        """Whether a value out of a saved notebook can stand for the one called `name`."""
        old = self._state.get(name)
        if isinstance(old, list):
            return isinstance(value, list) and len(value) == len(old) and all(map(_finite, value))
        sliders = [slider for slider in self.scene.sliders if slider.name == name]
        return old is not None and _finite(value) and all(s.allows(value) for s in sliders)

    def _change(self, values: dict[str, Any]) -> None:
        self._state.update(values)
        for canvas in self._widgets[:1]:
            with canvas.hold_sync():
                for name, value in values.items():
                    setattr(canvas, f"value_{name}", value)

    def on_change(self, listener: Callable[[], object]) -> None:
        """Call `listener` after each change to the figure on show, maybe on another thread."""
        self._listeners.append(listener)

    def picture(self, format: str = "png", dpi: int = 200) -> bytes:
        """The figure as it stands or, in the cell that is about to show it, as it will."""
        if format not in FORMATS:
            raise InputError(
                tr("A figure is saved as .png, .svg or .pdf. Use one of those endings.")
            )
        state = self._state | ({} if self._widgets else self._fitting(memento_to_come(self)))
        with styled({"svg.fonttype": "path"}):  # a saved SVG carries its own glyphs
            return render.still(self.scene, state, format, dpi)

    def save(self, path: str | Path, dpi: int = 200) -> None:
        """Write the figure as it stands to a .png, .svg or .pdf file."""
        file = Path(path).expanduser()
        picture = self.picture(file.suffix[1:].lower(), dpi)
        if not file.parent.is_dir():
            raise InputError(
                tr("There is no folder {folder}. Make it, or choose another.", folder=file.parent)
            )
        file.write_bytes(picture)
        if warning := render.ready_names(self.scene):
            warnings.warn(warning, stacklevel=2)

    def __repr__(self) -> str:
        return self.scene.description

    def fallback(self) -> dict[str, Any]:
        # This may run on a timer, beside the user's own plotting, which the style would reach.
        # Once there is a widget, every artist has been made and the style is not needed.
        with drawing_lock if self._widgets else styled():
            picture = render.still(self.scene, dict(self._state), "png", 84)
        return {"image/png": base64.b64encode(picture).decode()}

    def model(self) -> dict[str, Any]:
        # A slider shows a value clipped to its range and rounded to its step, so it gets a copy.
        return (
            {"scene": render.for_browser(self.scene)}
            | {f"value_{name}": value for name, value in self._state.items()}
            | {f"slider_{slider.name}": self._clipped(slider) for slider in self.scene.sliders}
        )

    def connect(self, canvas: ipywidgets.DOMWidget) -> list[ipywidgets.Widget]:
        def record(change: Any) -> None:
            value = change.new if isinstance(change.new, list) else float(change.new)
            self._state[change.name.removeprefix("value_")] = value
            for listener in self._listeners:
                listener()

        canvas.observe(record, [f"value_{name}" for name in self._state])
        layout = ipywidgets.Layout()
        sliders = [self._slider(slider, layout) for slider in self.scene.sliders]
        row = ipywidgets.Box(sliders, layout=layout).add_class("linreg-sliders")
        links = [
            ipywidgets.jslink((canvas, f"slider_{slider.name}"), (widget, "value"))
            for slider, widget in zip(self.scene.sliders, sliders, strict=True)
        ]
        whole = ipywidgets.VBox([row, canvas], layout=row.layout).add_class("linreg-widget")
        return [canvas, *sliders, *links, row, whole]

    def _clipped(self, slider: Slider) -> float:
        return min(max(self._state[slider.name], slider.low), slider.high)

    def _slider(self, slider: Slider, layout: ipywidgets.Layout) -> ipywidgets.FloatSlider:
        return ipywidgets.FloatSlider(
            self._clipped(slider),
            min=slider.low,
            max=slider.high,
            step=slider.step,
            layout=layout,
            readout=False,  # the browser module adds the name, and a box for exact values
            style={"handle_color": slider.colour},
        )
