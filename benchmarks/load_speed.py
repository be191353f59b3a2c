"""Time `load` against a bare `pandas.read_csv` on files of a million rows.

    python benchmarks/load_speed.py [--rows N] [--repeats N]

They take turns, and the best time of each counts. Fails if a clean file takes more than 3 times
as long, or an untidy one more than 5 times the time or the memory that `load` needs for its clean
form. Memory is the peak that tracemalloc sees.
"""

import argparse
import io
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linreg_helpers.data import load

LIMIT, UNTIDY_LIMIT = 3.0, 5.0


class Case(NamedTuple):
    name: str
    text: str
    clean: str = ""  # The name of the case that this is an untidy form of.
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
    labelled = frame.assign(area=labels)[["area", "x", "y"]].to_csv(index=False)
    yield Case("a column of labels", labelled)
    report = frame.assign(flat="A")[["flat", "x", "y"]].to_csv(index=False)
    total = f"Total,{frame.x.sum()},{frame.y.sum()}\n"
    yield Case("a title and a total", f"Sales\n{report}{total}", options={"skiprows": 1})
    moments = pd.date_range("2020-01-01", periods=rows, freq="min")
    yield Case("ISO dates as x", frame.assign(x=moments).to_csv(index=False))
    yield Case("a unit in every y", plain.replace("\n", " kg\n").replace("y kg", "y"), "plain")
    prices = frame.assign(y=frame.y.map("${:,.2f}".format))
    yield Case("prices such as $1,234.50", prices.to_csv(index=False), "plain")
    yield Case("a comma ending each row", plain.replace("\n", ",\n").replace("y,", "y"), "plain")
    middle = labelled.index("\n", len(labelled) // 2) + 1
    for name, row in ("one inch mark", '5" nail,1,2\n'), ("a cell of two lines", '"a\nb",1,2\n'):
        yield Case(name, labelled[:middle] + row + labelled[middle:], "a column of labels")
    yield Case("many inch marks", labelled.replace("east", '5" nail'), "a column of labels")


def megabytes(action: Callable[[], object]) -> float:
    tracemalloc.start()
    seconds(action)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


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
    print("| file | read_csv | load | ratio | time, memory against clean |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in cases(arguments.rows):
            path = Path(folder) / case.name
            path.write_bytes(case.text.encode())
            actions: list[Callable[[], object]] = [
                partial(pd.read_csv, path, **case.options),
                partial(load, path, "x", "y"),
            ]
            if case.clean:
                actions.append(partial(load, Path(folder) / case.clean, "x", "y"))
            times = [list(map(seconds, actions)) for _ in range(arguments.repeats)]
            (bare, ours, *clean), against = np.min(times, axis=0), ""
            if case.clean:
                ratios = np.array([ours / clean[0], megabytes(actions[1]) / megabytes(actions[2])])
                against = ", ".join(f"{ratio:.1f}" for ratio in ratios)
                too_slow |= ratios.max() > UNTIDY_LIMIT
            else:
                too_slow |= ours > LIMIT * bare
            cells = [case.name, f"{bare:.2f} s", f"{ours:.2f} s", f"{ours / bare:.1f}", against]
            print(f"| {' | '.join(cells)} |", flush=True)
    return int(too_slow)


if __name__ == "__main__":
    raise SystemExit(main())
