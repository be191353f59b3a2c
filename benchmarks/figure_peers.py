"""The three panels of `lh.explore`, still and live in the two usual ways. Runs in a notebook."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

XS = np.linspace(0, 10, 30)
YS = 2 * XS + 1 + np.random.default_rng(0).normal(0, 2, 30)
W, B = np.meshgrid(np.linspace(-3, 7, 23), np.linspace(-12, 14, 23))
LOSS = ((YS - W[..., None] * XS - B[..., None]) ** 2).mean(axis=-1)


def _slider() -> Any:
    import ipywidgets  # not at the top, where the still picture would pay for it

    return ipywidgets.FloatSlider(0, min=-3, max=7, step=0.02)


def _draw(w: float) -> tuple:
    figure = plt.figure(figsize=(10.6, 3.5), dpi=80)
    data, contours = figure.add_subplot(131), figure.add_subplot(132)
    surface = figure.add_subplot(133, projection="3d")
    data.plot(XS, YS, "o")
    residuals = data.vlines(XS, YS, w * XS)
    contours.contour(W, B, LOSS, 9)
    surface.plot_surface(W, B, LOSS)
    for axes in (data, contours, surface):
        axes.set(xlabel="w", ylabel="b", title="panel")
    line, marker = data.plot(XS, w * XS)[0], contours.plot(w, 0, "o")[0]
    return figure, residuals, line, marker, surface.plot(w, 0, np.mean((YS - w * XS) ** 2), "o")[0]


def still() -> None:
    _draw(0)
    plt.show()


def with_interact() -> None:
    import ipywidgets

    def redraw(w: float) -> None:
        _draw(w)
        plt.show()

    ipywidgets.interact(redraw, w=_slider())


def with_ipympl() -> None:
    with plt.ioff():
        figure, residuals, line, marker, dot = _draw(0)

    def update(change: dict) -> None:
        w = change["new"]
        residuals.set_segments([[(x, y), (x, w * x)] for x, y in zip(XS, YS, strict=True)])
        line.set_ydata(w * XS)
        marker.set_xdata([w])
        dot.set_data_3d([w], [0], [np.mean((YS - w * XS) ** 2)])
        figure.canvas.draw_idle()

    slider = _slider()
    slider.observe(update, "value")
    display(slider, figure.canvas)
