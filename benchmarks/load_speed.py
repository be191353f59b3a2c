"""Time `load` against a bare `pandas.read_csv` on files of a million rows.

    python benchmarks/load_speed.py [--rows N] [--repeats N]

The two take turns, and the best time of each counts. Fails if a file that is held to the limit
takes more than 3 times as long.
"""

import argparse
import io
import tempfile
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linreg_helpers.data import load

LIMIT = 3.0


class Case(NamedTuple):
    name: str
    text: str
    limited: bool = True
    options: dict[str, Any] = {}  # What pandas needs in order to get numbers.


def cases(rows: int) -> Iterator[Case]:
    random = np.random.default_rng(0)
    x = random.uniform(0, 1000, rows)
    full = pd.DataFrame({"x": x, "y": 2 * x + random.normal(size=rows)})
    frame = full.round(4)
    plain = frame.to_csv(index=False, lineterminator="\n")
    yield Case("plain", plain)
    yield Case("17 digits", full.to_csv(index=False))
    yield Case("Windows line ends", plain.replace("\n", "\r\n"))
    gaps = frame.mask(random.random(frame.shape) < 1e-4)
    yield Case("a few missing cells", gaps.to_csv(index=False))
    yield Case(
        "decimal commas",
        plain.replace(",", ";").replace(".", ","),
        options={"sep": ";", "decimal": ","},
    )
    labels = random.choice(["north", "south", "east", "west"], rows)
    yield Case(
        "a column of labels", frame.assign(area=labels)[["area", "x", "y"]].to_csv(index=False)
    )
    report = frame.assign(flat="A")[["flat", "x", "y"]].to_csv(index=False)
    total = f"Total,{frame.x.sum()},{frame.y.sum()}\n"
    yield Case("a title and a total", f"Sales\n{report}{total}", options={"skiprows": 1})
    moments = pd.date_range("2020-01-01", periods=rows, freq="min")
    yield Case("ISO dates as x", frame.assign(x=moments).to_csv(index=False), limited=False)
    yield Case(
        "a unit in every y", plain.replace("\n", " kg\n").replace("y kg", "y"), limited=False
    )


def seconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    with redirect_stdout(io.StringIO()):
        action()
    return perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10**6)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    too_slow = False
    print("| file | read_csv | load | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for case in cases(arguments.rows):
            path.write_bytes(case.text.encode())
            actions: list[Callable[[], object]] = [
                partial(pd.read_csv, path, **case.options),
                partial(load, path, "x", "y"),
            ]
            repeats = arguments.repeats if case.limited else min(2, arguments.repeats)
            bare, ours = np.min([list(map(seconds, actions)) for _ in range(repeats)], axis=0)
            too_slow |= case.limited and ours > LIMIT * bare
            print(f"| {case.name} | {bare:.2f} s | {ours:.2f} s | {ours / bare:.1f} |", flush=True)
    return int(too_slow)


if __name__ == "__main__":
    raise SystemExit(main())
