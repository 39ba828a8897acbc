"""What a filter can ask about a floor."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from generation.checks.base import failed
from generation.generator import Generator

FAILED = "failed"
UNMADE = "generation"
"""Counts as a failed check when a stage runs out of attempts."""

_SAMPLE_SEED = 1


class Facts(NamedTuple):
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


def facts_of(generator: Generator[Any], floors: Sequence[Any]) -> list[Facts]:
    return [
        Facts(
            floor.depth,
            getattr(floor, "tier", None),
            metrics,
            generator.census(floor),
            failed(verdict),
        )
        for floor, (verdict, metrics) in zip(floors, generator.appraise_all(floors), strict=True)
    ]


class Vocabulary(NamedTuple):
    metrics: list[str]
    numbers: list[str]
    """The metrics, with `depth` and perhaps `tier` before them."""
    kinds: Mapping[str, Collection[str]]
    """The ids that each of `vault`, `monster` and so on can be."""


def vocabulary_of(generator: Generator[Any]) -> Vocabulary:
    """Floors of one game can differ in their metrics, so a whole run is asked."""
    run = facts_of(generator, generator.run(_SAMPLE_SEED))
    metrics = [name for name, _ in Counter(name for f in run for name in f.metrics).most_common()]
    tiers = ["tier"] if any(facts.tier is not None for facts in run) else []
    known = generator.known_ids()
    kinds = {kind: known.get(kind, ()) for facts in run for kind in facts.census}
    numbers = list(dict.fromkeys(["depth", *tiers, *metrics]))
    return Vocabulary(metrics, numbers, {**kinds, FAILED: [*generator.rules, UNMADE]})
