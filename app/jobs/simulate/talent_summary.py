"""Measures talents: how much more often runs were won with each than was to be expected."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import sqrt

from app.jobs.simulate.base import Result

_LEAST_RUNS = 5
_SHOWN = 3


class TalentSummary:
    """A run that took a talent as its nth is compared with all of its class that took an nth.

    Otherwise a late talent would seem good merely because only long runs have it.
    """

    def __init__(self) -> None:
        self._reached: Counter[tuple[str, int]] = Counter()
        self._won: Counter[tuple[str, int]] = Counter()
        self._taken: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self._won_with: Counter[tuple[str, str]] = Counter()

    def add(self, result: Result) -> None:
        calling, won = result.calling, result.outcome == "won"
        for place, talent in enumerate(result.talents):
            self._reached[calling, place] += 1
            self._won[calling, place] += won
            self._taken[calling, talent][place] += 1
            self._won_with[calling, talent] += won

    def lines(self) -> Iterator[str]:
        yield "talents, by points of win rate over what was expected (± one standard error):"
        for calling in dict.fromkeys(calling for calling, _ in self._taken):
            common = (
                talent
                for (taker, talent), places in self._taken.items()
                if taker == calling and places.total() >= _LEAST_RUNS
            )
            ranked = sorted((*self._edge(calling, talent), talent) for talent in common)
            said = [f"{talent} {edge:+.0f}±{error:.0f}" for edge, error, talent in ranked]
            yield f"{calling} best: {', '.join(said[::-1][:_SHOWN]) or 'too few runs'}"
            yield f"{calling} worst: {', '.join(said[:_SHOWN]) or 'too few runs'}"

    def _edge(self, calling: str, talent: str) -> tuple[float, float]:
        places = self._taken[calling, talent]
        odds = [self._won[calling, n] / self._reached[calling, n] for n in places.elements()]
        edge = self._won_with[calling, talent] - sum(odds)
        return 100 * edge / len(odds), 100 * sqrt(sum(p * (1 - p) for p in odds)) / len(odds)
