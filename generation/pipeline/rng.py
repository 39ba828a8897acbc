"""The one source of random numbers."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from enum import StrEnum
from hashlib import blake2b, shake_128
from itertools import accumulate
from math import floor
from random import Random
from typing import Any, Protocol, Self, TypeVar

from msgspec import json

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
RngState = tuple[int, ...]


class Indexed(Protocol[T_co]):
    """What can be chosen from, such as a list or a `TileSet`."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> T_co: ...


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

    @classmethod
    def from_hash(cls, key: int) -> Self:
        """The stream whose key has this `stable_hash`."""
        rng = cls.__new__(cls)
        rng._source = Random(key)
        rng.random = rng._source.random
        return rng

    def below(self, bound: int) -> int:
        return floor(self.random() * bound)

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + floor(self.random() * (high - low + 1))

    def about(self, mean: float) -> int:
        """One of the two whole numbers nearest `mean`, such that their average is `mean`."""
        return floor(mean + self.random())

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def bytes(self, count: int) -> bytes:
        """Any number of them, for one draw from the stream."""
        return shake_128(self.below(2**53).to_bytes(7)).digest(count)

    def choice(self, options: Indexed[T]) -> T:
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
        return tuple(self._source.getstate()[1])

    @state.setter
    def state(self, state: RngState) -> None:
        self._source.setstate((Random.VERSION, state, None))

    def __reduce__(self) -> tuple[Any, ...]:
        return DeterministicRNG, ("", Domain.PLAY), (None, {"state": self.state})
