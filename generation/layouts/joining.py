"""Chooses which neighbouring rooms to join, and finds ways between them."""

from collections.abc import Callable, Iterable

from generation.model.geometry import Pos, neighbours
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG

RoomPair = tuple[DraftRoom, DraftRoom]

_USUAL_DEAD_ENDS = 2


def shortest_path(
    rng: DeterministicRNG, starts: TileSet, goals: TileSet, through: TileSet
) -> tuple[Pos, ...] | None:
    """From one of `starts` to one of `goals`, both included. Of equal ways, any may be taken."""
    passed: list[TileSet] = []
    for wave in starts.waves(through | goals):
        if wave.overlaps(goals):
            path = [rng.choice(wave & goals)]
            for earlier in reversed(passed):
                path.append(rng.choice([at for at in neighbours(path[-1]) if at in earlier]))
            return tuple(reversed(path))
        passed.append(wave)
    return None


def cut_loops(
    draft: FloorDraft,
    rng: DeterministicRNG,
    pairs: Iterable[RoomPair],
    join: Callable[[DraftRoom, DraftRoom], object],
    usual: float,
) -> None:
    """Call `join` on pairs until there are enough loops, leaving some dead ends for locks.

    Pairs that share no neighbour come first, as they make the longer loops.
    """
    settings = draft.recipe.corridors
    wanted = len(draft.corridors) + draft.roll_count(rng, settings.loops, usual)
    dead_ends = rng.shuffled(room for room in draft.plain_rooms if len(room.neighbours) == 1)
    kept = set(dead_ends[: draft.roll_count(rng, settings.dead_ends, _USUAL_DEAD_ENDS)])
    allowed = rng.shuffled(pair for pair in pairs if kept.isdisjoint(pair))
    for short_loops in (False, True):
        for a, b in allowed:
            if len(draft.corridors) >= wanted:
                return
            is_short = not set(a.neighbours).isdisjoint(b.neighbours)
            if b.index not in a.neighbours and is_short == short_loops:
                join(a, b)
