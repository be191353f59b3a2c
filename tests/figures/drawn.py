"""Reads back, in the units of the axes' own tick labels, what a browser has drawn."""

import re

import numpy as np
from matplotlib.colors import to_hex

READ = """(figure) => [...figure.querySelectorAll(".linreg-panels > svg")].map((svg) => {
    const all = (node, selector) => [...node.querySelectorAll(selector)];
    const ticks = (axis) => all(svg, `[data-name^=${axis}tick_]`).map((tick) =>
        [Number(tick.querySelector("use").getAttribute(axis)), tick.textContent.trim()]);
    const marks = all(svg, "[data-name^=mark-]").map((group) => {
        const paths = all(group, "path:not(defs *)");
        const style = getComputedStyle(paths[0] ?? group);
        const isDots = group.hasAttribute("style");
        const outlines = paths.map((path) => path.getAttribute("d"));
        return {
            colour: isDots ? style.fill : style.stroke,
            dots: isDots ? outlines.filter(Boolean).map((d) => d.split("m")[0]) : [],
            paths: isDots ? [] : outlines,
        };
    });
    return { x: ticks("x"), y: ticks("y"), marks };
})"""


def pieces(path):
    numbers = (re.findall(r"-?[\d.]+(?:e-\d+)?", piece) for piece in path.split("M")[1:])
    return [np.array(found, float).reshape(-1, 2) for found in numbers]


class Panel:
    """Places are in the SVG's points until `calibrate` has found the units."""

    def __init__(self, read):
        self.marks, self._ticks = read["marks"], (read["x"], read["y"])
        self.scale, self.origin = np.ones(2), np.zeros(2)

    def calibrate(self, y=float):
        for n, (ticks, read) in enumerate(zip(self._ticks, (float, y), strict=True)):
            places = [place for place, _ in ticks]
            values = [
                read(text.replace("−", "-").replace("\u202f", "").lstrip("≤ ")) for _, text in ticks
            ]
            self.scale[n], self.origin[n] = np.polyfit(places, values, 1)
        return self

    def _coloured(self, colour):
        for mark in self.marks:
            channels = re.findall(r"[\d.]+", mark["colour"])[:3]
            if (
                mark["colour"].startswith("rgb")
                and to_hex(np.array(channels, float) / 255) == colour
            ):
                yield mark

    def dots(self, colour):
        dots = [pieces(dot) for mark in self._coloured(colour) for dot in mark["dots"]]
        return np.reshape(dots, (-1, 2)) * self.scale + self.origin

    def lines(self, colour):
        paths = [mark["paths"][0] for mark in self._coloured(colour) if len(mark["paths"]) == 1]
        return [piece * self.scale + self.origin for path in paths for piece in pieces(path)]

    def ribbons(self):
        [mark] = [mark for mark in self.marks if len(mark["paths"]) > 1]
        return [piece for path in mark["paths"] for piece in pieces(path)]

    def shows(self, drawn, expected, within=0.05):
        """Assert that the two sets of places are the same, to within so many points."""
        expected = np.asarray(expected, float).reshape(np.shape(drawn))
        assert len(drawn) and np.abs((drawn - expected) / self.scale).max() <= within

    def shows_graph(self, line, function):
        self.shows(line, np.column_stack([line[:, 0], function(line[:, 0])]), within=0.3)

    def shows_level(self, line, height, within=0.05):
        """Assert that `line` keeps to one level of `height`, which is returned."""
        here = np.array([height(*point) for point in line])
        steps = np.diag(self.scale) / 100
        slopes = [
            [100 * (height(*(point + step)) - height(*point)) for step in steps] for point in line
        ]
        level = np.median(here)
        assert (np.abs(here - level) <= within * np.linalg.norm(slopes, axis=1)).all()
        return level


def panels(element):
    return [Panel(read) for read in element.evaluate(READ)]
