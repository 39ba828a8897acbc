"""The one source of chance."""

from _random import Random  # `random.Random`, less a wrapper that makes it a third slower to seed
from bisect import bisect
from collections.abc import Iterable, Sequence
from enum import StrEnum
from hashlib import blake2b
from itertools import accumulate
from math import floor
from typing import Any, TypeVar

from msgspec import json

T = TypeVar("T")
RngState = tuple[int, ...]


class Domain(StrEnum):
    """What a stream is for. Streams of different domains never meet."""

    CRAWL = "crawl"
    SPIRE = "spire"
    OVERWORLD = "overworld"
    DUNGEON = "dungeon"
    PLAY = "play"


def stable_hash(*parts: str | int) -> int:
    """64 bits that are the same in every process, on every machine."""
    array = json.format(json.encode(parts), indent=0)
    return int.from_bytes(blake2b(array, digest_size=8).digest())


class DeterministicRNG:
    """A stream keyed on a seed, a domain, and any more parts, such as depth and stage.

    Everything is built on `Random.random`, the only method whose stream Python promises to keep.
    """

    __slots__ = ("_source", "random")

    def __init__(self, seed: str, domain: Domain, *key: str | int) -> None:
        self._source = Random(stable_hash(seed, domain, *key))
        self.random = self._source.random

    def below(self, bound: int) -> int:
        return floor(self.random() * bound)

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + floor(self.random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[floor(self.random() * len(options))]

    def weighted(self, options: Sequence[T], weights: Iterable[float]) -> T:
        totals = list(accumulate(weights))
        return options[bisect(totals, self.random() * totals[-1], hi=len(totals) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        random = self.random
        return sorted(options, key=lambda _: random())

    @property
    def state(self) -> RngState:
        """Where the stream has got to, for a save."""
        return self._source.getstate()

    @state.setter
    def state(self, state: RngState) -> None:
        self._source.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return DeterministicRNG, ("", Domain.PLAY), (None, {"state": self.state})


class ReusableRNG(DeterministicRNG):
    """Becomes one stream after another, which is quicker than making each. `restart` it first."""

    __slots__ = ()

    def __init__(self) -> None:
        self._source = Random.__new__(Random)
        self.random = self._source.random

    def restart(self, key: int) -> None:
        """Become the stream whose key has this `stable_hash`."""
        self._source.seed(key)
