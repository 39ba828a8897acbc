"""The distribution of one metric's values."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from generation.errors import UndercroftError
from generation.generator import Generator
from generation.sweeps.facts import area_of

_SAMPLE_FLOORS, _SAMPLE_TILES = 60, 300_000
_BARS = " ▁▂▃▄▅▆▇█"


class Histogram:
    """Counts each distinct value, so its size does not grow with the number of floors."""

    def __init__(self, values: Iterable[float] = ()) -> None:
        self.counts: Counter[float] = Counter()
        for value in values:
            self.add(value)

    def add(self, value: float) -> None:
        self.counts[value if value == int(value) else float(f"{value:.3g}")] += 1

    @property
    def least(self) -> float:
        return min(self.counts)

    @property
    def most(self) -> float:
        return max(self.counts)

    @property
    def mean(self) -> float:
        return math.fsum(v * n for v, n in self.counts.items()) / self.counts.total()

    @property
    def usual(self) -> tuple[float, float]:
        """The range that holds nine floors in ten."""
        return self.quantile(0.05), self.quantile(0.95)

    def quantile(self, share: float) -> float:
        below = share * self.counts.total()
        for value in sorted(self.counts):
            below -= self.counts[value]
            if below <= 0:
                break
        return value

    def bins(self, most: int) -> list[int]:
        """Counts in at most `most` equal bins. Whole numbers get bins of a whole width."""
        least, span = self.least, self.most - self.least
        if all(value == int(value) for value in self.counts):
            width: float = math.ceil((span + 1) / most)
            bins = [0] * (int(span // width) + 1)
        else:
            width, bins = span / most or 1, [0] * (most if span else 1)
        for value, count in self.counts.items():
            bins[min(int((value - least) / width), len(bins) - 1)] += count
        return bins

    def bars(self, width: int, height: int = 1) -> list[str]:
        """A histogram in lines of block characters. A bin with anything in it always shows."""
        bins = self.bins(width)
        eighths = [math.ceil(count * height * 8 / max(bins)) for count in bins]
        each = min(width // len(bins), 4)
        gap = " " * (each > 2)
        return [
            "".join(
                _BARS[min(max(top - 8 * row, 0), 8)] * (each - len(gap)) + gap for top in eighths
            ).ljust(width)
            for row in reversed(range(height))
        ]


def figure(value: float) -> str:
    """A metric in few characters."""
    return f"{value:.0f}" if value == int(value) or abs(value) >= 100 else f"{value:.3g}"


def usual_histograms(
    generator: Generator[Any], depth: int, cancelled: Callable[[], bool] = lambda: False
) -> dict[str, Histogram]:
    """Each metric at this depth, over the first few numbered seeds: fewer if floors are large."""
    histograms: dict[str, Histogram] = {}
    tiles = 0
    for seed in range(1, _SAMPLE_FLOORS + 1):
        if tiles >= _SAMPLE_TILES or cancelled():
            break
        try:
            floor = generator.generate(seed, depth)
        except UndercroftError:
            continue  # Not every seed need have this depth.
        tiles += area_of(floor)
        for name, value in generator.metrics(floor).items():
            histograms.setdefault(name, Histogram()).add(value)
    return histograms
