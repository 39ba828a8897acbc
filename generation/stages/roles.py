"""The `roles` stage, which stands in for `stairs`: an entry, and a purpose for every room."""

from generation.model.floor import ROLES
from generation.model.tiles import Distances, TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.stairs import choose_ends, place_entry
from generation.words import counted

_ENTRY_TRIES = 4


@register_stage("roles")
def give_roles(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The boss takes the room furthest from the entry, so try for an entry that makes it large."""
    if len(draft.plain_rooms) < len(ROLES):
        raise Retry(f"the {len(ROLES)} roles need a plain room each")
    tries = [choose_ends(draft, rng) for _ in range(_ENTRY_TRIES)]
    ends = max(tries, key=lambda each: len(each.last.ground))
    place_entry(draft, ends)
    _assign(draft, ends.first, "entry", "the entry")
    steps = counted(ends.steps, "step")
    _assign(draft, ends.last, "boss", f"the boss chamber: at {steps}, it is the furthest")
    treasure = min(rng.shuffled(draft.with_role(None)), key=lambda room: len(room.neighbours) > 1)
    _assign(draft, treasure, "treasure", "the treasure room")
    before = _reached_without(draft, ends.last, treasure)
    if not (open_rooms := [room for room in draft.with_role(None) if room.ground.overlaps(before)]):
        raise Retry("no room for the puzzle comes before the doors that it would open")
    _assign(draft, rng.choice(open_rooms), "puzzle", "the puzzle room, which no seal cuts off")
    from_boss = Distances(ends.last.ground, draft.ground)
    nearest = min(draft.with_role(None), key=lambda room: from_boss.steps_to(room.ground) or 0)
    _assign(draft, nearest, "rest", "a place to rest, being near the boss")
    _assign(draft, rng.choice(draft.with_role(None)), "trap", "a room of traps")
    for room in draft.with_role(None):
        _assign(draft, room, "enemies", "a room of enemies")


def _assign(draft: FloorDraft, room: DraftRoom, role: str, words: str) -> None:
    room.role = role
    draft.note(f"Made room {room.index} {words}.", room.box.tiles(), (room.index,))


def _reached_without(draft: FloorDraft, *shut: DraftRoom) -> TileSet:
    """Where one can walk from the entry without going into these rooms."""
    barred = draft.grid.tiles(at for room in shut for at in room.ways_in)
    return draft.start.flood(draft.ground - barred)
