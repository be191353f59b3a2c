"""All that the form shows about one data set: figures to drag and save, the fit, the working."""

import base64
from functools import partial

import ipywidgets

from ...data import DataSet
from ...figures import explore, plane, residual_plot
from ...language import tr
from ...live import LiveFigure
from ...live.display import close_widgets
from ...live.figure import FORMATS
from ...solvers import fit
from ...typeset.prose import math_style, prose
from ..worked import worked, written_out


class Report:
    """Making one raises InputError if the data cannot be fitted."""

    def __init__(self, data: DataSet) -> None:
        self.data, self._result = data, fit(data)
        main = {1: explore, 2: plane}.get(data.X.shape[1])
        self.figures: list[LiveFigure] = [draw(data) for draw in (main, residual_plot) if draw]
        self._made: list[ipywidgets.Widget] = []

    def widget(self) -> ipywidgets.Widget:
        working = (worked if self.data.X.shape[1] == 1 else written_out)(self.data)
        text = ipywidgets.HTML(
            f"<style>{math_style()}</style>{self._result._repr_html_()}"
            f'<div class="linreg-math">{prose(working.data)}</div>'
        )
        parts = [part for figure in self.figures for part in (figure.widget(), self._saver(figure))]
        self._made += [text, ipywidgets.VBox([*parts, text])]
        return self._made[-1]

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
