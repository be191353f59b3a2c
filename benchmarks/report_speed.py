"""Time `linreg-lessons report` on a made-up class that has worked through the whole course.

    python benchmarks/report_speed.py [--students N] [--keep DIR]

Each student tries every exercise, in their own spacing, with a wrong answer first half of the
time. Half of the wrong answers are shared with nobody. The peer is a plain replay of each file
by itself, timed on a tenth of the class. Fails if 300 files take over a minute of CPU.
"""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from time import process_time

from linreg_helpers.exercises import Exercise, exercise
from linreg_helpers.exercises.bank import BANK
from linreg_helpers.exercises.computing import Compute
from linreg_helpers.exercises.saved import Answers, Attempt, replay
from linreg_helpers.exercises.typed import Typed
from linreg_helpers.exercises.workbench import Workbench
from linreg_helpers.formula import latex
from linreg_helpers.publish.report import report

SECONDS_FOR_300 = 60


@cache
def typed_from_hints(number: str) -> list[str]:
    steered = replace(exercise(number), moves=True)
    while not steered.complete:
        steered.play(steered.suggest())
    return [line.latex for line in steered.lines[1:]]


def answers_to(made: Exercise, random: Random) -> Iterator[str]:
    if not isinstance(made, Typed):
        yield from (str(option.number) for option in random.sample(made.options, 2))
        return
    if made.lines and (made.moves or isinstance(made, Workbench)):  # these store no solution
        yield from typed_from_hints(made.number)
        return
    right = [latex(line) for line in (made.route[1:] if made.lines else made.route[-1:])]
    right = [str(made.answer)] if isinstance(made, Compute) else right
    if random.random() < 0.5:
        slips = [right[0].replace("-", "+", 1), f"{right[0]} + {random.randint(1, 999)}"]
        yield random.choice(slips)
    for line in right:
        sign = random.choice("+-=(")
        yield line.replace(sign, f" {sign}", random.randint(0, 3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--keep", type=Path, help="where to leave the files and the report")
    chosen = parser.parse_args()
    random, course = Random(0), [exercise(number) for number in BANK]
    with tempfile.TemporaryDirectory() as temporary:
        folder = chosen.keep or Path(temporary)
        files = [folder / f"student-{number:03}.jsonl" for number in range(chosen.students)]
        for path in files:
            attempts = [
                Attempt(made.key, made.fingerprint, "answer", text)
                for made in course
                for text in answers_to(made, random)
            ]
            path.write_text("".join(attempt.line() for attempt in attempts), "utf-8")
        start = process_time()
        report(files, out=folder / "report")
        ours, start = process_time() - start, process_time()
        for path in files[::10]:
            attempts = Answers(path.read_text("utf-8")).attempts
            for made in course:
                list(replay(made, attempts))
        peer = (process_time() - start) * len(files) / len(files[::10])
    print(f"report {ours:.1f} s, plain replay {peer:.1f} s, ratio {ours / peer:.2f}")
    if ours > SECONDS_FOR_300 * max(len(files), 300) / 300:
        raise SystemExit("The report is too slow.")


if __name__ == "__main__":
    main()
