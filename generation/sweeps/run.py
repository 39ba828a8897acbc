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
from generation.sweeps.facts import UNMADE, Facts, facts_of, vocabulary_of
from generation.sweeps.filter import Filter, parse_filter
from generation.sweeps.ordered import AHEAD, in_order
from generation.sweeps.tally import Tally

_FLOORS_IN_A_BATCH = 60, 240
"""The fewest and the most. Each batch costs a round trip, so a long sweep sends larger ones."""
_BATCHES_WANTED = 50
_FLOORS_ABREAST = 48


class Found(Struct, frozen=True):
    """It encodes to a line of `sweep --format json`."""

    seed: str
    depth: int
    metrics: dict[str, float]
    failed: list[str]


@dataclass
class Batch:
    matches: list[Found] = field(default_factory=list)
    failures: list[Found] = field(default_factory=list)
    """The floors that failed a check, whether or not they match."""
    tally: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class _Sweeper:
    """What goes to each process. A generator stays behind, as its caches may not pickle."""

    game: str
    sources: Sources
    depths: Sequence[int] | None
    where: Filter
    statistics: bool

    @cached_property
    def generator(self) -> Generator[Any]:
        return open_generator(self.game, self.sources)

    def __call__(self, seeds: list[Seed]) -> Batch:
        batch = Batch(tally=Tally(seeds=len(seeds)))
        wanted = (
            (seed, depth)
            for seed in seeds
            for depth in self.generator.depths(seed)
            if self.depths is None or depth in self.depths
        )
        while some := list(islice(wanted, _FLOORS_ABREAST)):
            self._visit(some, batch)
        return batch

    def _visit(self, wanted: list[tuple[Seed, int]], batch: Batch) -> None:
        try:
            floors = self.generator.build_all(wanted)
        except GenerationError:
            if len(wanted) > 1:
                for one in wanted:
                    self._visit([one], batch)
            else:
                ((seed, depth),) = wanted
                self._count(seed, None, Facts(depth, None, {}, {}, [UNMADE]), batch)
            return
        for (seed, _), floor, facts in zip(
            wanted, floors, facts_of(self.generator, floors), strict=True
        ):
            self._count(seed, floor, facts, batch)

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
        self.seeds, self.words = seeds, vocabulary_of(generator)
        self.filter = parse_filter(where, self.words)
        self.tally = Tally()
        """Of all that has been iterated so far."""
        self._work = _Sweeper(
            generator.game, generator.sources, depths if floors else None, self.filter, statistics
        )
        fewest, most = (max(floors // len(depths), 1) for floors in _FLOORS_IN_A_BATCH)
        self._size = min(max(seeds.count // _BATCHES_WANTED, fewest), most)
        self._executor, self._ahead = executor, ahead

    @property
    def columns(self) -> list[str]:
        """The metrics, with those that the filter names first."""
        named = [term.name for term in self.filter.terms if term.name in self.words.metrics]
        return list(dict.fromkeys([*named, *self.words.metrics]))

    def batches(self) -> Iterator[Batch]:
        """One comes every 240 floors or sooner, even if none of them matches."""
        self.tally, seeds = Tally(), iter(self.seeds)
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
    """The floors that match `where`, in seed order, with the words of `undercroft sweep`.

    At most `ahead` batches are with the `executor` at once, so raise it for a large cluster.
    """
    generator = open_generator(game, sources)
    return Sweep(generator, parse_seeds(seeds), floors, where, executor=executor, ahead=ahead)
