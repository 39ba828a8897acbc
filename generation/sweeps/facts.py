"""What a filter can ask about a floor."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from generation.checks.base import failed
from generation.errors import GenerationError
from generation.generator import Generator
from generation.model.floor import Floor

FAILED = "failed"
UNMADE = "generation"
"""Counts as a failed check when a stage runs out of attempts."""

_SAMPLE_TRIES = 5


class Facts(NamedTuple):
    """What was measured of one floor. `census` lists its ids by kind, and `failed` its checks."""

    depth: int
    tier: int | None
    metrics: dict[str, float]
    census: dict[str, list[str]]
    failed: list[str]

    def number(self, name: str) -> float | None:
        if name in self.metrics:
            return self.metrics[name]
        return {"depth": self.depth, "tier": self.tier}.get(name)

    def ids(self, kind: str) -> list[str]:
        return self.failed if kind == FAILED else self.census.get(kind, [])


def facts_of(generator: Generator[Any], floor: Any) -> Facts:
    return Facts(
        floor.depth,
        getattr(floor, "tier", None),
        generator.metrics(floor),
        generator.census(floor),
        failed(generator.check(floor)),
    )


class Vocabulary(NamedTuple):
    """The names that a filter may use with one generator."""

    metrics: list[str]
    numbers: list[str]
    """The metrics, with `depth` and perhaps `tier` before them."""
    kinds: Mapping[str, Collection[str]]
    """The ids that each of `vault`, `monster` and so on can be."""


def sample_floors(generator: Generator[Any]) -> list[Any]:
    """One seed's whole run, since the floors of one game can differ in their metrics."""
    for seed in range(1, _SAMPLE_TRIES):
        with suppress(GenerationError):
            return generator.run(seed)
    return generator.run(_SAMPLE_TRIES)


def area_of(floor: object) -> int:
    """Its tiles, as a measure of how long it takes to make. A graph has none."""
    return len(floor.rows) * len(floor.rows[0]) if isinstance(floor, Floor) else 0


def vocabulary_of(generator: Generator[Any], sample: Sequence[Any] = ()) -> Vocabulary:
    run = [facts_of(generator, floor) for floor in sample or sample_floors(generator)]
    metrics = [name for name, _ in Counter(name for f in run for name in f.metrics).most_common()]
    tiers = ["tier"] if any(facts.tier is not None for facts in run) else []
    known = generator.known_ids()
    kinds = {kind: known.get(kind, ()) for facts in run for kind in facts.census}
    numbers = list(dict.fromkeys(["depth", *tiers, *metrics]))
    return Vocabulary(metrics, numbers, {**kinds, FAILED: [*generator.rules, UNMADE]})
