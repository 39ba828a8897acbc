"""The `doors` stage: plain doors, locks and seals, and what opens each of them."""

from collections.abc import Callable
from math import ceil

from generation.authored.model import Piece
from generation.model.geometry import Pos
from generation.model.locks import explore
from generation.model.things import Door, Key, Lever, Plate
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import layout_named, register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

LOCKS = ("brass", "iron", "silver", "copper", "bone", "jade", "amber", "obsidian")
WIRES = ("chain", "counterweight", "winch", "ratchet")
_USUAL_DOORS = 5.5
_LEFT_OPEN = 0.15
_TOO_NEAR = 5
"""A key this close to its door makes no puzzle."""


@register_stage("doors")
def add_doors(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Lock or seal dead ends, top up with plain doors, and see that every door can be opened."""
    if not draft.recipe.is_planned:
        _shut_dead_ends(draft, rng)
    hang_plain_doors(draft, rng)
    supply_openers(draft, rng)


def doorways(draft: FloorDraft) -> TileSet:
    """The free passage tiles that have wall on two opposite sides."""
    walls = (draft.ground | draft.terrain_tiles).inverse()
    return (draft.passages & walls.flanked()) - draft.taken


def new_lock(draft: FloorDraft, rng: DeterministicRNG) -> str:
    return draft.unique_name(rng.choice(draft.unused_names(LOCKS) or LOCKS))


def only_way_into(draft: FloorDraft, room: DraftRoom, framed: TileSet) -> Pos | None:
    """The `framed` tile nearest the room at which one door would shut it, and no other room."""
    if len(room.ways_in) != 1:
        return None
    way = next(each for each in draft.corridors if room.index in each.rooms)
    path = way.path if way.rooms[0] == room.index else way.path[::-1]
    if (at := next((at for at in path if at in framed), None)) is None:
        return None
    other_rooms = (draft.plain_ground | draft.vault_tiles) - room.ground - draft.passages
    behind = room.ground.waves(draft.ground.without(at))
    return None if any(map(other_rooms.overlaps, behind)) else at


def _shut_dead_ends(draft: FloorDraft, rng: DeterministicRNG) -> None:
    settings, framed = draft.recipe.doors, doorways(draft)
    dead_ends = [
        room
        for room in draft.plain_rooms
        if len(room.ways_in) == 1 and room is not draft.entry_room
    ]
    chances = [(_lock_room, settings.locks), (_seal_room, settings.seals)]
    for shut, percent in rng.shuffled(chances * ceil(draft.scale / 1.5)):
        allowed = not settings.count or len(draft.all(Door)) < settings.count.high
        is_wanted = dead_ends and allowed and rng.below(100) < percent
        while is_wanted and dead_ends:
            room = dead_ends.pop(rng.below(len(dead_ends)))
            if at := only_way_into(draft, room, framed - draft.taken):
                shut(draft, rng, room, at)
                draft.locked_rooms.append(room)
                break


def _lock_room(draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom, at: Pos) -> None:
    door = Door(at, "locked", lock=new_lock(draft, rng))
    draft.place(door, f"Put the {door.lock} lock on room {room.index}, which has one way in.")


def _seal_room(draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom, at: Pos) -> None:
    door = Door(at, "sealed", wire=draft.unique_name(rng.choice(WIRES)))
    draft.place(door, f"Sealed room {room.index}, which has one way in, with a {door.wire}.")


def hang_plain_doors(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Up to the recipe's count of doors, where corridors that have none meet plain rooms."""
    asked, framed = draft.recipe.doors.count, doorways(draft)
    missing = _door_count(draft, rng) - len(draft.all(Door))
    for corridor in rng.shuffled(draft.corridors):
        if missing <= 0:
            break
        ends = list(zip(corridor.rooms, (corridor.path[0], corridor.path[-1]), strict=True))
        sites = [(room, at) for room, at in ends if at in framed and not draft.rooms[room].vault]
        if sites and not any(at in draft.taken for _, at in ends):
            room, at = rng.choice(sites)
            door = Door(at, "open" if rng.chance(_LEFT_OPEN) else "closed")
            state = ", and left it open" if door.state == "open" else ""
            draft.place(door, f"Hung a door at a way into room {room}{state}.")
            missing -= 1
    if asked and not asked.holds(count := len(draft.all(Door))):
        cause = f"the floor has {count} doors, and the recipe asks for {asked}"
        raise Retry(cause, key="doors.count", cure=f"ask for about {count}, or set doors.density")


def _door_count(draft: FloorDraft, rng: DeterministicRNG) -> int:
    count, density = draft.recipe.doors.count, draft.recipe.doors.density
    density = layout_named(draft.recipe.layout).door_density if density is None else density
    if count or density is None:
        return draft.roll_count(rng, count, _USUAL_DOORS)
    return rng.about(len(draft.corridors) * density / 100)


def supply_openers(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Walk the floor from its entry, and give each door that stops the walk a way to open it."""
    ground, reached = draft.footing, draft.start
    while (gates := draft.gates()) and not all(gate.needs for gate in gates):
        progress = explore(reached, ground, draft.blocked, gates)
        reached, edge = progress.reached, progress.reached.neighbours()
        met = {gate.at for gate in progress.shut if not gate.needs and gate.at in edge}
        if not met:
            raise Retry("a locked door cannot be reached", [gate.at for gate in progress.shut])
        for door in draft.all(Door):
            if door.at in met:
                _supply_opener(draft, rng, door, reached)


def _supply_opener(draft: FloorDraft, rng: DeterministicRNG, door: Door, reached: TileSet) -> None:
    """Leave the door's key, or its levers and plates, somewhere that is `reached` before it."""
    if door.lock:
        key = Key(_tile_for_opener(draft, rng, door, reached - draft.passages), door.lock)
        draft.place(key, f"Left the {door.lock} key where it can be reached before its door.")
        return
    wire = door.wire or ""
    for kind in rng.choice(((Lever,), (Lever,), (Plate,), (Lever, Lever), (Lever, Plate))):
        safe = reached & draft.safe_to_block()
        at = _tile_for_opener(draft, rng, door, safe & draft.corners() if kind is Lever else safe)
        switch = kind(at, wire=wire)
        why = f"Set a {switch.kind} that works the {wire}, on the near side of its door."
        draft.place(switch, why)


def _tile_for_opener(draft: FloorDraft, rng: DeterministicRNG, door: Door, allowed: TileSet) -> Pos:
    """Somewhere worth the walk: if possible, neither by the door nor at the entry."""
    (x, y), side = door.at, 2 * _TOO_NEAR + 1
    near = draft.grid.box((x - _TOO_NEAR, y - _TOO_NEAR, side, side))
    away = draft.away_from_entry() & allowed
    if at := draft.free_tile(
        rng, away - near, away, (draft.plain_ground or draft.ground) & allowed
    ):
        return at
    raise Retry("there is nowhere before a door to put what opens it", [door.at])


def authored_door(piece: Piece, at: Pos, link: str | None, spare_lock: Callable[[], str]) -> Door:
    """A vault's or a map's door. A locked one with no `link` of its own gets a spare lock."""
    if piece.state == "sealed":
        return Door(at, "sealed", wire=link)
    if piece.state == "locked":
        return Door(at, "locked", lock=link or spare_lock())
    return Door(at, "open" if piece.state == "open" else "closed")
