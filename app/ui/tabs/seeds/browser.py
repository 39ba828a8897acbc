"""The floor that the Seeds tab is on, and the history of those before it."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from app.ui.look import Look
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.tuning import sources_for
from generation.generator import Generator, Sources, open_generator
from generation.pipeline.seed import Seed

_HISTORY = 200


class FloorBrowser:
    """A move that raises an `UndercroftError` leaves everything as it was."""

    def __init__(self, sources: Sources, choice: FloorChoice, look: Look) -> None:
        self.sources, self.look = sources, look
        self.history: deque[FloorChoice] = deque(maxlen=_HISTORY)
        self._generators: deque[tuple[Sources, FloorChoice, Generator[Any]]] = deque(maxlen=32)
        """The latest to be opened. It is no dict, because a recipe cannot be hashed."""
        self.current = self.make(choice)

    @property
    def choice(self) -> FloorChoice:
        return self.current.choice

    @property
    def standard_generator(self) -> Generator[Any]:
        """This game's generator, with nothing tuned or forced."""
        return self._generator(self.sources, self.choice.unpinned.untuned._replace(forced=None))

    @property
    def live_generator(self) -> Generator[Any]:
        """The generator that other seeds and depths come from, even while a pin is shown."""
        return self._generator(self.sources, self.choice.unpinned)

    @property
    def depths(self) -> Sequence[int]:
        return self.live_generator.depths(self.choice.seed)

    def make(self, choice: FloorChoice) -> InspectedFloor:
        return InspectedFloor(choice, self._generator(self.sources, choice), self.look)

    def go(self, choice: FloorChoice) -> None:
        if choice != self.choice:
            inspected = self.make(choice)
            self.history.append(self.choice)
            self.current = inspected

    def go_to_seed(self, seed: Seed) -> None:
        """At the same depth, or the nearest that the seed has."""
        depths = self.live_generator.depths(seed)
        depth = min(depths, key=lambda depth: abs(depth - self.choice.depth))
        self.go(self.choice.unpinned._replace(seed=seed, depth=depth))

    def back(self) -> None:
        if self.history:
            self.current = self.make(self.history.pop())

    def reload(self, sources: Sources, look: Look) -> None:
        """Make the same choice again from new files, or in new colours."""
        choice = self.choice
        if choice.forced not in sources.library.vaults:
            choice = choice._replace(forced=None)
        self.current = InspectedFloor(choice, self._generator(sources, choice), look)
        self.sources, self.look = sources, look

    def _generator(self, sources: Sources, choice: FloorChoice) -> Generator[Any]:
        """Choices that differ only in seed and depth share one, and with it its caches."""
        key = choice._replace(seed=Seed(""), depth=0)
        for known_sources, known_key, generator in self._generators:
            if known_sources is sources and known_key == key:
                return generator
        generator = open_generator(choice.game, sources_for(sources, choice))
        self._generators.appendleft((sources, key, generator))
        return generator
