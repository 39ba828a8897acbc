"""Gives a partly kept floor the stairs that it lacks, and each kept key or lever its door."""

from msgspec.structs import replace

from generation.model.geometry import Pos
from generation.model.locks import explore, link_name, switches_among
from generation.model.things import Door, Key, Lever, Thing
from generation.pipeline.draft import DraftRoom
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.regenerate.draft import PartlyKeptDraft
from generation.stages.doors import doorways, only_way_into

_ENTRY_TRIES = 4


def add_missing_stairs(draft: PartlyKeptDraft, rng: DeterministicRNG, way_down: bool) -> None:
    """As far from each other as the rooms that are made anew allow."""
    old, kept = draft.kept.survey, draft.kept.tiles
    draft.entry, draft.exit = (
        at if at and at in kept else None for at in (old.way_up, old.way_down)
    )
    if draft.entry is None and draft.exit:
        draft.entry = _stairs_in(draft, rng, _furthest_plain(draft, draft.exit))
    elif draft.entry is None:
        rooms: list[DraftRoom | None] = [*rng.shuffled(draft.plain_rooms)[:_ENTRY_TRIES]]
        entries = [_stairs_in(draft, rng, room) for room in rooms or [None]]
        draft.entry = next((at for at in entries if _ends_in_a_plain_room(draft, at)), entries[0])
    draft.reserve(draft.entry)
    draft.entry_room = draft.room_at(draft.start)
    draft.last_room = _furthest_plain(draft, draft.entry)
    if way_down and draft.exit is None:
        draft.exit = _stairs_in(draft, rng, draft.last_room)
        draft.reserve(draft.exit)


def _furthest_plain(draft: PartlyKeptDraft, start: Pos) -> DraftRoom | None:
    rooms = draft.plain_rooms
    found = draft.distances_from(start).furthest([room.ground for room in rooms])
    return rooms[found[0]] if found else None


def _ends_in_a_plain_room(draft: PartlyKeptDraft, entry: Pos) -> bool:
    furthest = draft.distances_from(entry).furthest([room.ground for room in draft.rooms])
    return any(draft.rooms[index] in draft.plain_rooms for index in furthest)


def _stairs_in(draft: PartlyKeptDraft, rng: DeterministicRNG, room: DraftRoom | None) -> Pos:
    """A free tile of `room`, or else of any new ground."""
    inside = room.ground if room else draft.grid.empty
    anywhere = draft.ground - draft.vault_tiles
    if at := draft.free_tile(rng, inside & draft.safe_to_block(), inside, anywhere):
        return at
    raise Retry("there is no free tile for the stairs; keep less, or draw them")


def add_missing_doors(draft: PartlyKeptDraft, rng: DeterministicRNG) -> None:
    """Where it can, the door shuts a dead end, which then gets a reward."""
    served = {link_name(door) for door in draft.all(Door)}
    served.update(part.wire for part in draft.wiring if not part.is_switch)
    _mend_wiring(draft, rng, served)
    openers: dict[str, list[Thing]] = {}
    for thing in draft.things:
        if (link := link_name(thing)) and link not in served:
            openers.setdefault(link, []).append(thing)
    for link, things in openers.items():
        at, room = _place_for_a_door(draft, rng, things)
        if isinstance(things[0], Key):
            draft.place(Door(at, "locked", lock=link), "Gave a kept key its door.")
        else:
            draft.place(Door(at, "sealed", wire=link), "Gave a kept lever or plate its door.")
        if room:
            draft.locked_rooms.append(room)


def _mend_wiring(draft: PartlyKeptDraft, rng: DeterministicRNG, served: set[str | None]) -> None:
    """A kept wire that has lost its switches gets a lever. One with nothing left to do is cut."""
    draft.wiring = [
        part if part.wire in served else replace(part, wire=None)
        for part in draft.wiring
        if part.wire in served or part.text
    ]
    worked = switches_among(draft.grid, draft.things, draft.wiring)
    for wire in sorted({part.wire for part in draft.wiring if part.wire} - worked.keys()):
        reached = explore(draft.start, draft.footing, draft.blocked, draft.gates()).reached
        safe = draft.safe_to_block() & reached
        if not (at := draft.free_tile(rng, safe & draft.corners(), safe)):
            raise Retry(f'there is nowhere for a lever on the kept wire "{wire}"; keep its own')
        draft.place(Lever(at, wire), "Gave a kept wire a lever.")


def _place_for_a_door(
    draft: PartlyKeptDraft, rng: DeterministicRNG, openers: list[Thing]
) -> tuple[Pos, DraftRoom | None]:
    framed, walk = doorways(draft), draft.ground - draft.secrets
    places: list[tuple[Pos | None, DraftRoom | None]] = [
        (only_way_into(draft, room, framed), room)
        for room in rng.shuffled(draft.plain_rooms)
        if room is not draft.entry_room and room not in draft.locked_rooms
    ]
    places += (
        (at, None) for at in rng.shuffled(framed & draft.plain_ground.neighbours() or framed)
    )
    needed = draft.grid.tiles(thing.at for thing in openers)
    for at, room in places:
        if at and needed <= draft.start.flood(walk.without(at)):
            return at, room
    x, y = openers[0].at
    raise Retry(
        f"the kept {openers[0].kind} at {x},{y} has nowhere for its door; keep the door too"
    )
