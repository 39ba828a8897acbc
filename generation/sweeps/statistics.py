"""The statistics of a sweep. They take the same room however many floors went into them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from generation.model.floor import Floor
from generation.sweeps.facts import Facts
from generation.sweeps.histogram import Histogram

if TYPE_CHECKING:
    from generation.sweeps.heat import HeatMap


class Occurrence(NamedTuple):
    """How often one vault, monster or item occurs."""

    id: str
    floors: int
    """How many floors have it at least once."""
    by_depth: list[float]
    """The share of each depth's floors that do, in the order of `Statistics.depths`."""


@dataclass
class Statistics:
    seeds: int = 0
    floors: int = 0
    failures: Counter[str] = field(default_factory=Counter)
    """By check, over every floor made. All that follows counts only the matching floors."""
    matches: Counter[int] = field(default_factory=Counter)
    """By depth."""
    metrics: dict[str, Histogram] = field(default_factory=lambda: defaultdict(Histogram))
    census: dict[str, Counter[tuple[str, int]]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """By kind, then by id and depth."""
    heat: dict[tuple[int, int], "HeatMap"] = field(default_factory=dict)
    """By the size of the floor."""

    @property
    def depths(self) -> list[int]:
        return sorted(self.matches)

    def count(self, facts: Facts, floor: object) -> None:
        for name, value in facts.metrics.items():
            self.metrics[name].add(value)
        for kind, ids in facts.census.items():
            self.census[kind].update((name, facts.depth) for name in set(ids))
        if isinstance(floor, Floor):
            self._heat_for((len(floor.rows[0]), len(floor.rows))).add(floor)

    def merge(self, other: "Statistics") -> None:
        self.seeds += other.seeds
        self.floors += other.floors
        self.failures.update(other.failures)
        self.matches.update(other.matches)
        for name, histogram in other.metrics.items():
            self.metrics[name].counts.update(histogram.counts)
        for kind, counts in other.census.items():
            self.census[kind].update(counts)
        for size, heat in other.heat.items():
            self._heat_for(size).merge(heat)

    def occurrences(self, kind: str) -> list[Occurrence]:
        """The commonest first."""
        counts, depths = self.census[kind], self.depths
        found = [
            Occurrence(
                name,
                sum(counts[name, depth] for depth in depths),
                [counts[name, depth] / self.matches[depth] for depth in depths],
            )
            for name in {name for name, _ in counts}
        ]
        return sorted(found, key=lambda each: (-each.floors, each.id))

    def _heat_for(self, size: tuple[int, int]) -> "HeatMap":
        if size not in self.heat:
            from generation.sweeps.heat import HeatMap  # It imports NumPy, which is slow.

            self.heat[size] = HeatMap.blank(*size)
        return self.heat[size]
