"""The floor that the Seeds tab is on, and the history of those before it."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from app.ui.latest_job import LatestJob
from app.ui.look import Look
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.tuning import sources_for
from generation.generator import Generator, Sources, open_generator
from generation.pipeline.seed import Seed

_HISTORY = 200


class FloorBrowser:
    """A move that raises an `UndercroftError` leaves everything as it was.

    A recipe's floor may take seconds, so it is made by `job` while `current` stays on show.
    `on_made` is called when it arrives, or when `problem` says why it cannot.
    """

    def __init__(
        self,
        sources: Sources,
        choice: FloorChoice,
        look: Look,
        job: LatestJob,
        on_made: Callable[[], object],
    ) -> None:
        self.sources, self.look, self._job, self._on_made = sources, look, job, on_made
        self.history: deque[FloorChoice] = deque(maxlen=_HISTORY)
        self._generators: deque[tuple[Sources, FloorChoice, Generator[Any]]] = deque(maxlen=32)
        """The latest to be opened. It is no dict, because a recipe cannot be hashed."""
        self.current = self.make(choice)
        self.wanted = choice
        """The last that was asked for, from which the next move starts."""
        self.problem = ""
        self.wants_steps = False
        """Whether to trace a floor while making it, since the timeline is in use."""
        self._waiting: list[Callable[[], object]] = []

    @property
    def choice(self) -> FloorChoice:
        return self.current.choice

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def changing_game(self) -> bool:
        """Whether `current` is only left over from another game, until the wanted floor comes."""
        return self.busy and self.wanted.game != self.choice.game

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
        """At once, however long it takes."""
        return InspectedFloor(choice, self._generator(self.sources, choice), self.look)

    def go(self, choice: FloorChoice, *, remember: bool = True) -> None:
        if choice == self.choice and self._is_fresh:
            self.give_up()
        elif choice != self.wanted or not self.busy:
            self._show(choice, self.sources, self.look, remember=remember)

    def go_to_seed(self, seed: Seed) -> None:
        """At the same depth, or the nearest that the seed has."""
        here = self.wanted.unpinned
        depths = [1] if here.game == "dungeon" else self.live_generator.depths(seed)
        depth = min(depths, key=lambda depth: abs(depth - here.depth))
        self.go(here._replace(seed=seed, depth=depth))

    def back(self) -> None:
        if self.history:
            self._show(self.history.pop(), self.sources, self.look)

    def reload(self, sources: Sources, look: Look) -> None:
        """Make the same choice again from new files, or in new colours."""
        choice = self.wanted
        if choice.forced not in sources.library.vaults:
            choice = choice._replace(forced=None)
        self._show(choice, sources, look)

    def give_up(self) -> None:
        """Stay on the floor that is shown."""
        self._job.cancel()
        self.wanted, self.problem, self._waiting = self.choice, "", []

    def when_made(self, action: Callable[[], object]) -> None:
        """Now, or when the floor that is being made has come. Another move calls it off."""
        self._waiting.append(action) if self.busy else action()

    @property
    def _is_fresh(self) -> bool:
        """Whether the floor that is shown was made from the present files, in the present look."""
        known = (each for sources, _, each in list(self._generators) if sources is self.sources)
        return self.current.generator in known and self.current.view.look == self.look

    def _show(
        self, choice: FloorChoice, sources: Sources, look: Look, *, remember: bool = False
    ) -> None:
        def make() -> InspectedFloor:
            return InspectedFloor(choice, self._generator(sources, choice), look)

        if choice.game != "dungeon":
            self._keep(make(), remember)
            self.give_up()
        else:
            with_steps = self.wants_steps
            self.wanted, self._waiting = choice, []
            done = partial(self._arrive, remember)
            self._job.run(lambda: make().prepared(with_steps), done, self._fail)
        self.sources, self.look = sources, look

    def _keep(self, inspected: InspectedFloor, remember: bool) -> None:
        if remember:
            self.history.append(self.choice)
        self.current, self.problem = inspected, ""

    def _arrive(self, remember: bool, inspected: InspectedFloor) -> None:
        self._keep(inspected, remember)
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            action()
        self._on_made()

    def _fail(self, problem: str) -> None:
        self.problem, self._waiting = problem, []
        self._on_made()

    def _generator(self, sources: Sources, choice: FloorChoice) -> Generator[Any]:
        """Choices that differ only in seed and depth share one, and with it its caches."""
        key = choice._replace(seed=Seed(""), depth=0)
        for known_sources, known_key, generator in list(self._generators):
            if known_sources is sources and known_key == key:
                return generator
        generator = open_generator(choice.game, sources_for(sources, choice))
        self._generators.appendleft((sources, key, generator))
        return generator
