"""What saves, replays and simulations need of a game, whichever game it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from app.game.core.events import Event

Outcome = Literal["alive", "won", "died", "exited", "stuck"]


class Command(Struct, frozen=True, omit_defaults=True, tag_field="do", tag=str.lower):
    """Something that a player or a bot asks for."""


class Summary(Struct, frozen=True, kw_only=True):
    """A run in one line, for Continue, the table of past runs and `simulate`."""

    seed: str
    hero: str
    calling: str
    level: int
    outcome: Outcome
    depth: int
    turns: int
    cause: str | None = None
    score: int = 0
    scouted: bool = False


class Game(Protocol):
    def do(self, command: Any) -> Sequence[Event]:
        """Carry out a command. One that cannot be done is refused by an event, never raised."""

    def snapshot(self) -> Any:
        """The state of play, RNG included. It is live: encode it before the next command."""

    def fingerprint(self) -> int:
        """A cheap number that soon differs between two runs that have parted ways."""

    def summary(self) -> Summary: ...


G = TypeVar("G", bound=Game)


@dataclass(frozen=True, kw_only=True)
class Rulebook(Generic[G]):
    """A game's types, for decoding a save, and the way to bring it to life."""

    name: str
    version: int
    """Rises whenever the same commands would give another result."""
    setup: Any
    """The type of what a run freezes when it begins."""
    state: Any
    command: Any
    open: Callable[[Any, Any | None], G]
    """Takes a setup, and a state to resume or None to begin."""
