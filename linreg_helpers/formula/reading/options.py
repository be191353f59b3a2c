"""Where text can mean several things, each meaning is tried, the likeliest first.

A choice has a key, and is made once for all places with that key: a writer keeps to one notation.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

from ..faults import FormulaError, LimitError, ShapeError, TwoMeanings


class Option(NamedTuple):
    value: Any
    cost: float = 0  # a dearer option is taken only if the cheaper ones fit worse
    note: str = ""  # tells the writer what was chosen
    remote: bool = False  # against the convention, but some do mean it


class Choices:
    """One way through the text. It follows `route`, and then takes each first option."""

    def __init__(self, route: tuple[int, ...] = ()) -> None:
        self.route = route
        self.made: dict[Hashable, tuple[list[Option], int]] = {}
        self.progress = 0  # the tokens that have been read

    def pick(self, key: Hashable, options: Sequence[Option]) -> Any:
        if key not in self.made:
            turn = self.route[len(self.made)] if len(self.made) < len(self.route) else 0
            self.made[key] = sorted(options, key=lambda o: (o.remote, o.cost)), turn
        ranked, turn = self.made[key]
        return ranked[turn].value

    @property
    def notes(self) -> tuple[str, ...]:
        taken = (ranked[turn] for ranked, turn in self.made.values())
        return tuple(dict.fromkeys(option.note for option in taken if option.note))

    def other_routes(self) -> Iterator[tuple[bool, float, tuple[int, ...]]]:
        """Each turning after the end of this route: whether it is remote, and its added cost."""
        route = self.route
        for ranked, _ in list(self.made.values())[len(route) :]:
            for turn, option in enumerate(ranked[1:], 1):
                more = 0 if option.remote else option.cost - ranked[0].cost
                yield option.remote, more, (*route, turn)
            route += (0,)


class Way(NamedTuple):
    result: Any
    notes: tuple[str, ...]
    likely: bool


def explore(attempt: Callable[[Choices], tuple[Any, float]], tries: int) -> list[Way]:
    """The results that cost least, and then the remote ones that cost no more.

    `attempt` gives a result and a penalty. If none succeeds, the one that got furthest raises.
    """
    pending: list[tuple[bool, float, tuple[int, ...]]] = [(False, 0, ())]
    found: list[tuple[float, Way]] = []
    failures: list[tuple[int, FormulaError]] = []
    least = float("inf")
    while pending and len(found) + len(failures) < tries:
        remote, cost, route = heappop(pending)
        if cost > least or (remote and not found):
            continue
        choices = Choices(route)
        try:
            result, penalty = attempt(choices)
        except FormulaError as error:
            if isinstance(error, LimitError) and not route:
                raise
            failures.append((choices.progress, error))
        else:
            found.append((cost + penalty, Way(result, choices.notes, not remote)))
            least = least if remote else min(least, cost + penalty)
        for is_remote, more, other in choices.other_routes():
            heappush(pending, (remote or is_remote, cost + more, other))
    if not found:
        first, furthest = failures[0][1], max(failures, key=lambda failure: failure[0])[1]
        # Shapes that were only guessed, to give a letter one meaning, are not the writer's fault.
        is_guessed = isinstance(first, TwoMeanings) and isinstance(furthest, ShapeError)
        raise first if is_guessed else furthest
    ways: list[Way] = []
    for cost, way in found:
        if cost <= least and all(way.result != other.result for other in ways):
            ways.append(way)
    return ways
