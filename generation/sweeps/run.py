"""A sweep: batches of seeds go out to an executor, and come back in seed order."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec import Struct

from generation.errors import GenerationError
from generation.generator import Generator, Sources, open_generator
from generation.pipeline.seed import Seed, Seeds, parse_seeds
from generation.sweeps.facts import UNMADE, Facts, area_of, facts_of, sample_floors, vocabulary_of
from generation.sweeps.filter import Filter, parse_filter
from generation.sweeps.ordered import AHEAD, in_order
from generation.sweeps.statistics import Statistics

_FLOORS_IN_A_BATCH = 60, 240
"""The fewest and the most. Each batch costs a round trip, so a long sweep sends larger ones."""
_BATCHES_WANTED = 50
_TILES_IN_A_BATCH = 300_000
"""Large floors go in smaller batches, so that their results come as often."""


class Found(Struct, frozen=True):
    """A floor that a sweep reports. It encodes to a line of `sweep --format json`."""

    seed: str
    depth: int
    metrics: dict[str, float]
    failed: list[str]


@dataclass
class Batch:
    """The results for one batch of seeds."""

    matches: list[Found] = field(default_factory=list)
    failures: list[Found] = field(default_factory=list)
    """The floors that failed a check, whether or not they match."""
    tally: Statistics = field(default_factory=Statistics)


@dataclass(frozen=True)
class _BatchRunner:
    """Makes and checks one batch. It is pickled for each process, and opens its generator there."""

    game: str
    sources: Sources
    depths: Sequence[int] | None
    where: Filter
    statistics: bool

    @cached_property
    def generator(self) -> Generator[Any]:
        return open_generator(self.game, self.sources)

    def __call__(self, seeds: list[Seed]) -> Batch:
        batch, generator = Batch(tally=Statistics(seeds=len(seeds))), self.generator
        for seed in seeds:
            for depth in filter(self._wants, generator.depths(seed)):
                try:
                    floor = generator.build(seed, depth, None)
                except GenerationError:
                    self._count(seed, None, Facts(depth, None, {}, {}, [UNMADE]), batch)
                else:
                    self._count(seed, floor, facts_of(generator, floor), batch)
        return batch

    def _wants(self, depth: int) -> bool:
        return (self.depths is None or depth in self.depths) and self.where.allows_depth(depth)

    def _count(self, seed: Seed, floor: object, facts: Facts, batch: Batch) -> None:
        found, tally = Found(str(seed), facts.depth, facts.metrics, facts.failed), batch.tally
        tally.floors += 1
        if facts.failed:
            tally.failures.update(facts.failed)
            batch.failures.append(found)
        if self.where.matches(facts):
            tally.matches[facts.depth] += 1
            batch.matches.append(found)
            if self.statistics:
                tally.count(facts, floor)


class Sweep:
    """Nothing is made until it is iterated, but a bad seed, floor or filter is refused at once."""

    def __init__(
        self,
        generator: Generator[Any],
        seeds: Seeds,
        floors: str | None = None,
        where: str = "",
        *,
        executor: Executor | None = None,
        ahead: int = AHEAD,
        statistics: bool = True,
    ) -> None:
        depths = generator.select(generator.accept(next(iter(seeds))), floors)
        sample = sample_floors(generator)
        self.seeds, self.words = seeds, vocabulary_of(generator, sample)
        self.filter = parse_filter(where, self.words)
        self.tally = Statistics()
        """The statistics of all that has been iterated so far."""
        self._work = _BatchRunner(
            generator.game, generator.sources, depths if floors else None, self.filter, statistics
        )
        per_seed = max(sum(map(self.filter.allows_depth, depths)), 1)
        fewest, most = (floors // per_seed for floors in _FLOORS_IN_A_BATCH)
        most = min(most, _TILES_IN_A_BATCH // max(min(map(area_of, sample)), 1) // per_seed)
        self._size = max(min(max(seeds.count // _BATCHES_WANTED, fewest), most), 1)
        self._executor, self._ahead = executor, ahead

    @property
    def columns(self) -> list[str]:
        """The metrics, with those that the filter names first."""
        named = [term.name for term in self.filter.terms if term.name in self.words.metrics]
        return list(dict.fromkeys([*named, *self.words.metrics]))

    def batches(self) -> Iterator[Batch]:
        """One comes every 240 floors or sooner, even if none of them matches."""
        self.tally, seeds = Statistics(), iter(self.seeds)
        tasks = iter(lambda: list(islice(seeds, self._size)), [])
        for batch in in_order(self._work, tasks, self._executor, self._ahead):
            self.tally.merge(batch.tally)
            yield batch

    def __iter__(self) -> Iterator[Found]:
        return (found for batch in self.batches() for found in batch.matches)


def sweep(
    game: str,
    seeds: str,
    floors: str | None = None,
    where: str = "",
    *,
    sources: Sources | None = None,
    executor: Executor | None = None,
    ahead: int = AHEAD,
) -> Sweep:
    """The floors that match `where`, in seed order. Arguments are as for `undercroft sweep`.

    At most `ahead` batches are with the `executor` at once, so raise it for a large cluster.
    """
    generator = open_generator(game, sources)
    return Sweep(generator, parse_seeds(seeds), floors, where, executor=executor, ahead=ahead)
