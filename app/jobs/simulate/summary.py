"""Adds results up into tables: outcomes by class, and where and how runs died."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from app.game.core.run import Outcome
from app.jobs.simulate.base import Result
from app.jobs.simulate.talent_summary import TalentSummary

_CAUSES = 6
_ALWAYS = ("won", "died", "stuck")


class SimulationSummary:
    def __init__(self, rates_talents: bool = False) -> None:
        self._talents = TalentSummary() if rates_talents else None
        self.outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.deaths: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.causes: Counter[str] = Counter()
        self._depths: Counter[str] = Counter()
        self._turns: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        calling = result.calling
        self.outcomes[calling][result.outcome] += 1
        if self._talents:
            self._talents.add(result)
        self._depths[calling] += result.depth
        self._turns[calling] += result.turns
        if result.outcome == "died":
            self.deaths[calling][result.depth] += 1
            self.causes[result.cause or "unknown"] += 1

    def lines(self) -> Iterator[str]:
        yield from _table(list(self._outcome_rows()))
        if self.deaths:
            floors = sorted({depth for deaths in self.deaths.values() for depth in deaths})
            floors = list(range(min(floors[0], 1), floors[-1] + 1))
            rows = [
                [calling, *(self.deaths.get(calling, Counter())[n] or "." for n in floors)]
                for calling in self.outcomes
            ]
            yield from ("", *_table([["deaths on floor", *floors], *rows]), "")
            causes = (f"{cause} {count}" for cause, count in self.causes.most_common(_CAUSES))
            yield f"killed by: {', '.join(causes)}"
        if self._talents:
            yield from ("", *self._talents.lines())

    def _outcome_rows(self) -> Iterator[Sequence[object]]:
        rare = [o for o in get_args(Outcome) if any(c[o] for c in self.outcomes.values())]
        shown = list(dict.fromkeys([*_ALWAYS, *rare]))
        yield ["class", "runs", *shown, "win rate", "mean floor", "mean turns"]
        for calling, counts in self.outcomes.items():
            runs = counts.total()
            means = f"{self._depths[calling] / runs:.1f}", self._turns[calling] // runs
            yield [
                calling,
                runs,
                *(counts[o] for o in shown),
                f"{counts['won'] / runs:.0%}",
                *means,
            ]


def _table(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        rest = (str(cell).rjust(width) for cell, width in zip(figures, widths[1:], strict=True))
        yield "  ".join([str(name).ljust(widths[0]), *rest])
