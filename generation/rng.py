"""The one source of chance."""

import hashlib
import json
from bisect import bisect
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")
RngState = tuple[int, ...]


class Domain(StrEnum):
    """What a stream is for. Streams of different domains never meet."""

    CRAWL = "crawl"
    SPIRE = "spire"
    OVERWORLD = "overworld"
    DUNGEON = "dungeon"
    PLAY = "play"


_as_json = lru_cache(maxsize=1024, typed=True)(json.dumps)
"""The same few parts recur in every key, and encoding them costs more than hashing them."""


def stable_hash(*parts: str | int) -> int:
    """64 bits that are the same in every process, on every machine."""
    array = f"[{', '.join(map(_as_json, parts))}]"
    return int.from_bytes(hashlib.blake2b(array.encode(), digest_size=8).digest())


class DeterministicRNG:
    """A stream keyed on a seed, a domain, and any more parts, such as depth and stage.

    Everything is built on `Random.random`, the only method whose stream Python promises to keep.
    """

    def __init__(self, seed: str, domain: Domain, *key: str | int) -> None:
        self._source = Random(stable_hash(seed, domain, *key))
        self.random = self._source.random

    def below(self, bound: int) -> int:
        return int(self.random() * bound)

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + int(self.random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def weighted(self, options: Sequence[T], weights: Iterable[float]) -> T:
        totals = list(accumulate(weights))
        return options[bisect(totals, self.random() * totals[-1], hi=len(totals) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        random = self.random
        return sorted(options, key=lambda _: random())

    @property
    def state(self) -> RngState:
        """Where the stream has got to, for a save."""
        state: RngState = self._source.getstate()[1]
        return state

    @state.setter
    def state(self, state: RngState) -> None:
        self._source.setstate((3, state, None))
