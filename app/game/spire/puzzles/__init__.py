"""The puzzles. Each is made from its room's own stream, so it is the same on every climb."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from app.game.spire.puzzles.base import Puzzle
from app.game.spire.puzzles.crowns import Crowns
from app.game.spire.puzzles.deduction import Gems, Procession, Riddle
from app.game.spire.puzzles.machines import Conduit, Levers
from app.game.spire.puzzles.wards import Wards
from generation.content.spire import Family, RiddleDef
from generation.pipeline.rng import DeterministicRNG, Domain

_MAKERS: dict[Family, Callable[[DeterministicRNG, int], Puzzle[Any]]] = {
    "levers": Levers,
    "gems": Gems,
    "procession": Procession,
    "conduit": Conduit,
    "wards": Wards,
    "crowns": Crowns,
}


@lru_cache(maxsize=64)
def make_puzzle(
    family: Family, seed: str, depth: int, room: int, level: int, riddle: RiddleDef | None = None
) -> Puzzle[Any]:
    """`level` is the Domain's tier or, for Crowns, how far ahead the opponent looks."""
    rng = DeterministicRNG(seed.partition("~")[0], Domain.SPIRE, "puzzle", depth, room)
    return Riddle(rng, riddle) if riddle else _MAKERS[family](rng, level)
