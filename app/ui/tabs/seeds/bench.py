"""What the tab is looking at, and how it got there."""

from collections import deque
from functools import lru_cache
from typing import Any

from app.storage.parameters import tuned
from app.ui.look import Look
from app.ui.tabs.seeds.subject import Place, Subject
from generation.generator import Generator, Sources, open_generator
from generation.seed import Seed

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
        return _generator(self.sources, self.place.game, None, ())

    def make(self, place: Place) -> Subject:
        generator = _generator(self.sources, place.game, place.forced, place.parameters)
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
        generator = _generator(sources, place.game, place.forced, place.parameters)
        self.subject, self.sources, self.look = Subject(place, generator, look), sources, look


@lru_cache(maxsize=8)
def _generator(
    sources: Sources, game: str, forced: str | None, parameters: tuple[tuple[str, int], ...]
) -> Generator[Any]:
    if parameters:
        sources = tuned(sources, game, dict(parameters))
    if forced:
        sources = Sources(sources.content, sources.library.forcing(forced))
    return open_generator(game, sources)
