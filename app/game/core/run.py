"""What saves, replays and simulations need of a game, whichever game it is."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from app.game.core.actor import Actor
from app.game.core.events import Event
from generation.frozen import Frozen

Outcome = Literal["alive", "won", "died", "exited", "stuck"]

_FLOOR_SCORE = 100
_VICTORY_SCORE = 5000
_RANKS_TO_DOUBLE_SCORE = 4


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
    rank: int = 0
    adventure: str = ""
    """The name of what was played, if it was not the game's own floors."""


class RunProgress(Protocol):
    """How far a run has got, in a game that ends."""

    depth: int
    turns: int
    outcome: Outcome
    cause: str | None


def summarise(
    seed: str, hero: Actor, state: RunProgress, *, deepest: int, scouted: bool, rank: int = 0
) -> Summary:
    """A run of a game that ends. The Realm never does, and is scored by experience alone."""
    victory = _VICTORY_SCORE * (state.outcome == "won")
    score = hero.xp + hero.gold + _FLOOR_SCORE * deepest + victory
    return Summary(
        seed=seed,
        hero=hero.name,
        calling=hero.kind,
        level=hero.level,
        outcome=state.outcome,
        depth=state.depth,
        turns=state.turns,
        cause=state.cause,
        score=score + score * rank // _RANKS_TO_DOUBLE_SCORE,
        scouted=scouted,
        rank=rank,
    )


class Game(Protocol):
    def do(self, command: Any) -> Sequence[Event]:
        """Carry out a command. One that cannot be done is refused by an event, never raised."""

    def snapshot(self) -> Any:
        """The state of play, RNG included. It is live: encode it before the next command."""

    def fingerprint(self) -> int:
        """A cheap hash of the state, which shows where a replay diverges from its record."""

    def summary(self) -> Summary: ...


G = TypeVar("G", bound=Game)


class Rulebook(Frozen, Generic[G]):
    """A game's types, for decoding a save, and the function that starts or resumes it."""

    name: str
    version: int
    """Rises whenever the same commands would give another result."""
    setup: Any
    """The type of what a run freezes when it begins."""
    state: Any
    command: Any
    open: Callable[[Any, Any | None], G]
    """Takes a setup, and a state to resume or None to begin."""
