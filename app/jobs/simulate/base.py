"""The interface that `simulate` needs of a game. Each `<game>.py` here defines a `SIMULATOR`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from app.game.core.events import Event
from app.game.core.run import Outcome
from app.storage.saves.run import Run
from generation.adventure.model import Adventure
from generation.generator import Sources

Report = dict[str, Any]
"""One line of `--events`."""
DoCommand = Callable[[Any], Sequence[Event]]
"""Carries out a command in a run, and returns its events."""


@dataclass(frozen=True, kw_only=True)
class SimulationOptions:
    """The options that every run of a batch shares."""

    game: str
    sources: Sources
    bot: str
    ticks: int | None = None
    """Stop a run that is still alive after this many turns."""
    rank: int = 0
    events: bool = False
    record: Path | None = None
    adventure: Adventure | None = None
    """Play this in place of the game's own floors."""


class Result(Struct, frozen=True, kw_only=True):
    """How one run ended. It encodes to a line of `simulate --format json`."""

    seed: str
    calling: str = msgspec.field(name="class")
    outcome: Outcome
    depth: int
    turns: int
    cause: str | None
    level: int
    score: int
    talents: list[str] = []
    """With the path, in the order taken."""
    relics: list[str] = []


class Simulator(ABC):
    """Begins a run of one game, and has a bot play it."""

    bots: ClassVar[tuple[str, ...]] = ("bot",)
    """The first is the default."""

    @abstractmethod
    def begin(self, options: SimulationOptions, seed: str, calling: str) -> Run[Any]: ...

    @abstractmethod
    def play(self, options: SimulationOptions, run: Run[Any], do: DoCommand) -> Outcome:
        """Play through `do` until the run ends, is stuck, or has had `options.ticks` turns."""

    def reports(self, run: Run[Any], events: Sequence[Event]) -> Iterable[Report]:
        """The lines of `--events` for one command."""
        tick = run.game.summary().turns
        for event in events:
            yield {
                "tick": tick,
                "event": type(event).__name__.lower(),
                **msgspec.to_builtins(event),
            }


def simulator(game: str) -> Simulator:
    found: Simulator = import_module(f"app.jobs.simulate.{game}").SIMULATOR()
    return found
