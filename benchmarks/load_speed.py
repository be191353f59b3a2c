"""Time `load` against a bare `pandas.read_csv`, and show how it grows with the file.

    python benchmarks/load_speed.py [--rows N] [--repeats N]

They take turns, and the least processor time of each counts. `read_csv` always gets the clean form
of a file. Fails if `load` takes more than 20 times as long, or if a row costs twice the time or
memory in a file ten times as long. Memory is the peak that tracemalloc sees.
"""

import argparse
import io
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from time import process_time
from typing import NamedTuple

import numpy as np
import pandas as pd

from linreg_helpers.data import load

LIMIT, GROWTH_LIMIT = 20, 2


class Case(NamedTuple):
    name: str
    text: str
    clean: str


def cases(rows: int) -> Iterator[Case]:
    random = np.random.default_rng(0)
    x = random.uniform(0, 1000, rows)
    full = pd.DataFrame({"x": x, "y": 2 * x + random.normal(size=rows)})
    frame = full.round(4)

    def written(table: pd.DataFrame) -> str:
        return table.to_csv(index=False, lineterminator="\n")

    plain = written(frame)
    for name, text in {
        "plain": plain,
        "Windows line ends": plain.replace("\n", "\r\n"),
        "a tenth of the cells missing": written(frame.mask(random.random(frame.shape) < 0.1)),
        "decimal commas": plain.replace(",", ";").replace(".", ","),
        "lined up with spaces": frame.to_string(index=False),
        "a unit in every y": plain.replace("\n", " kg\n").replace("y kg", "y"),
        "prices such as $1,234.50": written(frame.assign(y=frame.y.map("${:,.2f}".format))),
        "a comma ending each row": plain.replace("\n", ",\n").replace("y,", "y"),
    }.items():
        yield Case(name, text, plain)
    yield Case("17 digits", written(full), written(full))

    areas = random.choice(["north", "south", "east", "west"], rows)
    labelled = written(frame.assign(area=areas)[["area", "x", "y"]])
    middle = labelled.index("\n", len(labelled) // 2) + 1
    for name, text in {
        "a column of labels": labelled,
        "a title and a total": f"Sales\n{labelled}Total,{frame.x.sum()},{frame.y.sum()}\n",
        "a cell of two lines": labelled[:middle] + '"a\nb",1,2\n' + labelled[middle:],
        "many inch marks": labelled.replace("east", '5" nail'),
    }.items():
        yield Case(name, text, labelled)

    moments = pd.date_range("2020-01-01", periods=rows, freq="h")
    dated = written(frame.assign(x=moments))
    yield Case("ISO dates as x", dated, dated)
    german = written(frame.assign(x=moments.strftime("%d.%m.%Y %H:%M")))
    yield Case("dates such as 31.01.2024 12:00", german, dated)


def loading(text: str) -> Callable[[], object]:
    content = text.encode()
    return lambda: load(content, "x", "y")


def parsing(text: str) -> Callable[[], object]:
    content = text.encode()
    return lambda: pd.read_csv(io.BytesIO(content))


def seconds(action: Callable[[], object]) -> float:
    start = process_time()
    with redirect_stdout(io.StringIO()):
        action()
    return process_time() - start


def peak_bytes(action: Callable[[], object]) -> int:
    tracemalloc.start()
    seconds(action)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10**5)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    ratios = []
    print("| file | read_csv, clean | load | ratio |\n|---|---|---|---|")
    for case in cases(arguments.rows):
        actions = parsing(case.clean), loading(case.text)
        bare, ours = np.min([[*map(seconds, actions)] for _ in range(arguments.repeats)], axis=0)
        ratios.append(ours / bare)
        print(f"| {case.name} | {1000 * bare:.1f} ms | {1000 * ours:.0f} ms | {ratios[-1]:.1f} |")

    costs = []
    print("\n| plain rows | time per row | memory per row |\n|---|---|---|")
    for rows in arguments.rows, 10 * arguments.rows:
        action = loading(next(cases(rows)).text)
        time, memory = min(seconds(action), seconds(action)) / rows, peak_bytes(action) / rows
        costs.append(np.array([time, memory]))
        print(f"| {rows:,} | {1e9 * time:.0f} ns | {memory:.0f} bytes |")
    return int(max(ratios) > LIMIT or max(costs[1] / costs[0]) > GROWTH_LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
