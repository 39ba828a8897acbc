"""The puzzles. Each is made from its room's own stream, so it is the same on every climb."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from app.game.spire.puzzles.base import Puzzle
from app.game.spire.puzzles.crowns import Crowns
from app.game.spire.puzzles.deduction import Gems, Procession, Riddle
from app.game.spire.puzzles.machines import Conduit, Levers
from app.game.spire.puzzles.wards import Wards
from generation.content.spire import DomainDef, Family
from generation.content.spire_rooms import RiddleDef
from generation.pipeline.rng import DeterministicRNG, Domain

Size = tuple[int, ...]
"""The arguments that a family's class takes after its random stream."""

_MAKERS: dict[Family, Callable[..., Puzzle[Any]]] = {
    "levers": Levers,
    "gems": Gems,
    "procession": Procession,
    "conduit": Conduit,
    "wards": Wards,
    "crowns": Crowns,
}
_SIZES: dict[Family, list[Size]] = {
    "levers": [(4, 3), (5, 3), (6, 3), (6, 4), (7, 4)],
    "gems": [(4, 3), (5, 3), (6, 3), (6, 3), (5, 4)],
    "procession": [(4,), (4,), (5,), (5,), (6,)],
    "conduit": [(4, 3, 6), (5, 3, 8), (6, 3, 9), (5, 4, 10), (6, 4, 12)],
    "wards": [(3, 3), (4, 3), (4, 4), (5, 4), (5, 4)],
}
_SIZES_OF_0_1_0: dict[Family, list[Size]] = {
    "levers": [(5, 3), (5, 3), (6, 3), (6, 4), (6, 4)],
    "gems": [(4, 3), (5, 3), (5, 3), (5, 3), (5, 3)],
    "procession": [(4,), (4,), (5,), (5,), (5,)],
    "conduit": [(5, 3, 7), (5, 3, 8), (5, 3, 9), (5, 4, 10), (5, 4, 11)],
    "wards": [(3, 3), (3, 3), (4, 4), (4, 4), (4, 4)],
}
"""By tier. A save holds only a puzzle's moves, so a released size must never change."""


def size_of(family: Family, domain: DomainDef, tier: int) -> Size:
    if family not in _SIZES:
        return (domain.crowns,)
    if domain.puzzle_size:
        return _SIZES[family][domain.puzzle_size - 1]
    return _SIZES_OF_0_1_0[family][tier - 1]


@lru_cache(maxsize=64)
def make_puzzle(
    family: Family, seed: str, depth: int, room: int, size: Size, riddle: RiddleDef | None = None
) -> Puzzle[Any]:
    rng = DeterministicRNG(seed.partition("~")[0], Domain.SPIRE, "puzzle", depth, room)
    return Riddle(rng, riddle) if riddle else _MAKERS[family](rng, *size)
