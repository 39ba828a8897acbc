"""The `stairs` stage: the way up and the way down."""

from typing import NamedTuple

from generation.model.geometry import Pos
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import counted

_TRIES = 3


class Ends(NamedTuple):
    """An entry, its room, and the room that is the longest walk from it."""

    entry: Pos
    first: DraftRoom
    last: DraftRoom
    steps: int


@register_stage("stairs")
def place_stairs(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Put the way down in the room that is the longest walk from the way up.

    A plan has placed its own.
    """
    if draft.recipe.is_planned:
        return
    ends = choose_ends(draft, rng)
    place_entry(draft, ends)
    last = ends.last
    way_down = draft.free_tile(rng, last.ground & draft.safe_to_block(), last.ground)
    if way_down is None:
        raise Retry(f"room {last.index} has no free tile for the way down")
    draft.exit = way_down
    draft.reserve(way_down)
    steps = counted(ends.steps, "step")
    text = f"Put the way down in room {last.index}, the furthest: {steps} away."
    draft.note(text, (way_down,), (last.index,))


def place_entry(draft: FloorDraft, ends: Ends) -> None:
    draft.entry, draft.entry_room, draft.last_room = ends.entry, ends.first, ends.last
    draft.reserve(ends.entry)
    draft.note(f"Put the way up in room {ends.first.index}.", (ends.entry,), (ends.first.index,))


def choose_ends(draft: FloorDraft, rng: DeterministicRNG) -> Ends:
    """An entry in a plain room, such that the room the longest walk from it is plain too."""
    rooms, safe, untried = draft.rooms, draft.safe_to_block(), list(draft.plain_rooms)
    if len(untried) < 2:
        raise Retry("the two stairs need a plain room each")
    first = rng.choice(untried)
    for _ in range(min(len(untried), _TRIES + len(draft.vaults) // 3)):
        untried.remove(first)
        near = []
        if entry := draft.free_tile(rng, first.ground & safe, first.ground):
            walk = draft.distances_from(entry)
            furthest = [rooms[n] for n in walk.furthest([room.ground for room in rooms])]
            if plain := [room for room in furthest if room.vault is None]:
                last = rng.choice(plain)
                return Ends(entry, first, last, walk.steps_to(last.ground) or 0)
            # A vault is least likely to be the furthest room from a room next to it.
            near = [rooms[n] for n in furthest[0].neighbours if rooms[n] in untried]
        first = rng.choice(near or untried or [first])
    raise Retry("from each entry tried, the furthest room is a vault")
