"""All that the form shows about one data set: figures to drag and save, the fit, the working."""

import base64
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

import ipywidgets
import numpy as np

from ...data import DataSet
from ...figures import explore, plane, residual_plot
from ...language import tr
from ...live import LiveFigure
from ...live.figure import FORMATS
from ...solvers import fit
from ...typeset.prose import math_style, prose
from ...widgets.display import close_widgets
from ..worked import worked


class FitReport:
    """Making one raises InputError if the data cannot be fitted."""

    def __init__(self, data: DataSet, on_change: Callable[[], None]) -> None:
        self.data = data
        self._result = fit(replace(data, notes=()))  # The panel tells these, in its own words.
        self.figures: list[LiveFigure] = [*self._at_best(), residual_plot(data)]
        self._made: list[ipywidgets.Widget] = []
        for figure in self.figures:
            figure.on_change(on_change)

    def _at_best(self) -> list[LiveFigure]:
        """The main figure, if there is one for so many features, showing the best fit."""
        w, b = np.ravel(self._result.w).tolist(), self._result.b
        if len(w) == 1:
            return [explore(self.data, w=w[0], b=b)]
        if len(w) > 2:
            return []
        figure = plane(self.data)
        figure.set(w1=w[0], w2=w[1])
        figure.set(h=figure.h + b - figure.b)
        return [figure]

    def widget(self) -> ipywidgets.Widget:
        result = ipywidgets.HTML(f"<style>{math_style()}</style>{self._result._repr_html_()}")
        text = ipywidgets.HTML(f'<div class="linreg-math">{prose(worked(self.data).data)}</div>')
        parts = [part for figure in self.figures for part in (figure.widget(), self._saver(figure))]
        self._made += [result, text, ipywidgets.VBox([*parts[:2], result, *parts[2:], text])]
        return self._made[-1]

    def still(self) -> dict[str, str]:
        """Every figure and the fit, for a saved notebook."""
        pictures = [
            f'<p><img src="data:image/png;base64,{figure.fallback()["image/png"]}" '
            f'alt="{escape(repr(figure))}"></p>'
            for figure in self.figures
        ]
        return {"text/html": "".join([pictures[0], self._result._repr_html_(), *pictures[1:]])}

    def close(self) -> None:
        close_widgets(self._made)
        for figure in self.figures:
            figure.close()

    def _saver(self, figure: LiveFigure) -> ipywidgets.Widget:
        link = ipywidgets.HTML()
        figure.on_change(lambda: setattr(link, "value", ""))  # it would hold an earlier picture

        def offer(format: str, _: object) -> None:
            address = (
                "data:application/octet-stream;base64,"
                + base64.b64encode(figure.picture(format)).decode()
            )
            name = f"figure.{format}"
            link.value = (
                f'<a download="{name}" href="{address}">{tr("Download {name}", name=name)}</a>'
            )

        buttons = [
            ipywidgets.Button(description=tr("Save as {format}", format=kind.upper()))
            for kind in FORMATS
        ]
        for button, kind in zip(buttons, FORMATS, strict=True):
            button.on_click(partial(offer, kind))
        self._made += [
            *buttons,
            link,
            ipywidgets.HBox([*buttons, link], layout={"justify_content": "center"}),
        ]
        return self._made[-1]
