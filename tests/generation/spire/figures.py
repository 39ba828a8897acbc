"""Shares that must hold over many floors, such as how many have a loop."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from generation.content.spire import ALLOWED, METALS, RANKS, FloorTuning, Rank
from generation.spire.metrics import branch_colour_matches, measure
from generation.spire.model import DOMAIN_FLOORS, SpireFloor

_SHAPE = ("rooms", "loops", "shortest")


class Figure(NamedTuple):
    """A measured value and its allowed range."""

    name: str
    value: float
    least: float = 0
    most: float = 100
    unit: str = "%"

    @property
    def holds(self) -> bool:
        return self.least <= self.value <= self.most


class FigureCounter:
    """Counts over whole towers without keeping them, so memory does not grow."""

    def __init__(self, tuning: FloorTuning) -> None:
        self._tuning = tuning
        self._counts: defaultdict[str | int, Counter[object]] = defaultdict(Counter)
        self._shapes: defaultdict[Rank, Counter[str]] = defaultdict(Counter)

    def add(self, run: Sequence[SpireFloor]) -> None:
        counts = self._counts
        for floor in run:
            measured = measure(floor)
            for name in ("loops", "refuge", "secrets"):
                counts[name][measured[name] > 0] += 1
            self._shapes[floor.domain].update({n: int(measured[n]) for n in _SHAPE}, floors=1)
            counts["loyal"].update(branch_colour_matches(floor))
            for room in floor.rooms:
                counts["type"][room.type] += 1
                counts[room.colour or "end"][room.type] += 1
                if room.colour in METALS:
                    counts[floor.depth][room.colour] += 1
        for first in range(0, len(run), DOMAIN_FLOORS):
            types = {r.type for floor in run[first : first + DOMAIN_FLOORS] for r in floor.rooms}
            counts["served"][{"lore", "merchant"} <= types] += 1

    def figures(self) -> Iterator[Figure]:
        share = self._share
        yield Figure("later challenges in their branch's colour", share("loyal", True), 50)
        yield Figure("floors with a loop", share("loops", True), 200 / 3)
        yield Figure("floors with a white room by the guardian", share("refuge", True), 50)
        yield Figure("floors with a secret exit", share("secrets", True), 25, 75)
        yield Figure("rooms that are encounters", share("type", "encounter"), most=5)
        yield Figure("rooms that are fonts", share("type", "font"), most=5)
        yield Figure("Domains with lore and a merchant", share("served", True), 100)
        for hue, (first, *_) in ALLOWED.items():
            limits = (40, 60) if hue == "orange" else (50, 100)
            yield Figure(f"{hue} rooms of type {first}", share(hue, first), *limits)
        for one, other in combinations(RANKS, 2):
            pairs = zip(self.shape_of(one), self.shape_of(other), strict=True)
            name = f"between {one} and {other}, in mean rooms, loops or main path"
            yield Figure(name, max(abs(a - b) for a, b in pairs), 1, unit=" ")

    def shape_of(self, domain: Rank) -> list[float]:
        """Its floors' mean number of rooms, of loops, and of steps on the main path."""
        sums = self._shapes[domain]
        return [sums[name] / max(1, sums["floors"]) for name in _SHAPE]

    def metal_figures(self, within: float = 2) -> Iterator[Figure]:
        for depth in sorted(key for key in self._counts if isinstance(key, int)):
            for metal, due in zip(METALS, self._tuning.metal_odds(depth), strict=True):
                name = f"metal doors that are {metal} on floor {depth}"
                yield Figure(name, self._share(depth, metal), due - within, due + within)

    def _share(self, group: str | int, outcome: object) -> float:
        counts = self._counts[group]
        return 100 * counts[outcome] / max(1, counts.total())
