"""What the tab is looking at, and how it got there."""

from collections import deque
from dataclasses import replace
from functools import lru_cache
from typing import Any

from app.storage.parameters import tuned
from app.ui.look import Look
from app.ui.tabs.seeds.subject import Place, Subject
from generation.generator import Generator, Sources, open_generator
from generation.pipeline.seed import Seed

_REMEMBERED = 200


class Bench:
    """A move that raises an `UndercroftError` leaves everything as it was."""

    def __init__(self, sources: Sources, place: Place, look: Look) -> None:
        self.sources, self.look = sources, look
        self.history: deque[Place] = deque(maxlen=_REMEMBERED)
        self.subject = self.make(place)

    @property
    def place(self) -> Place:
        return self.subject.place

    @property
    def standard(self) -> Generator[Any]:
        """This game's generator, with nothing tuned or forced."""
        return _generator(self.sources, self.place.untuned._replace(forced=None))

    def make(self, place: Place) -> Subject:
        generator = _generator(self.sources, place)
        return Subject(place, generator, self.look)

    def go(self, place: Place) -> None:
        if place != self.place:
            subject = self.make(place)
            self.history.append(self.place)
            self.subject = subject

    def go_to_seed(self, seed: Seed) -> None:
        """At the same depth, or the nearest that the seed has."""
        depths = self.subject.generator.depths(seed)
        depth = min(depths, key=lambda depth: abs(depth - self.place.depth))
        self.go(self.place._replace(seed=seed, depth=depth))

    def back(self) -> None:
        if self.history:
            self.subject = self.make(self.history.pop())

    def renew(self, sources: Sources, look: Look) -> None:
        """Make the same place again from new files, or in new colours."""
        place = self.place
        if place.forced not in sources.library.vaults:
            place = place._replace(forced=None)
        generator = _generator(sources, place)
        self.subject, self.sources, self.look = Subject(place, generator, look), sources, look


def _generator(sources: Sources, place: Place) -> Generator[Any]:
    """Places that differ only in seed and depth share one, and with it whatever it has cached."""
    return _opened(sources, place._replace(seed=Seed(""), depth=0))


@lru_cache(maxsize=8)
def _opened(sources: Sources, place: Place) -> Generator[Any]:
    if place.parameters:
        sources = tuned(sources, place.game, dict(place.parameters))
    if place.forced:
        sources = replace(sources, library=sources.library.forcing(place.forced))
    return open_generator(
        place.game, replace(sources, level=place.level, generation=place.generation)
    )
