"""Hangs doors, and leaves each lock's key and each seal's levers where they can be got first."""

from typing import Any

from generation.geometry import Pos
from generation.grid.bits import Mask
from generation.grid.draft import GridDraft, Site
from generation.grid.locks import explore, gates_among
from generation.pipeline import Retry
from generation.rng import DeterministicRNG
from generation.things import Door, Key, Lever, Plate

LOCKS = ("brass", "iron", "silver", "copper", "bone", "jade", "amber", "obsidian")
WIRES = ("chain", "counterweight", "winch", "ratchet")


def way_into(draft: GridDraft[Any], site: Site) -> Pos:
    """The opening of a room's first corridor."""
    corridor = next(each for each in draft.corridors if site.index in each.rooms)
    return corridor.path[0 if corridor.rooms[0] == site.index else -1]


def new_lock(draft: GridDraft[Any], rng: DeterministicRNG) -> str:
    used = {thing.lock for thing in draft.things if type(thing) is Door}
    return draft.unique(rng.choice([lock for lock in LOCKS if lock not in used] or LOCKS))


def lock_room(draft: GridDraft[Any], rng: DeterministicRNG, dead_end: Site) -> None:
    door = Door(way_into(draft, dead_end), "locked", lock=new_lock(draft, rng))
    draft.place(door, f"Put the {door.lock} lock on room {dead_end.index}, which has one way in.")


def seal_room(draft: GridDraft[Any], rng: DeterministicRNG, dead_end: Site) -> None:
    door = Door(way_into(draft, dead_end), "sealed", wire=draft.unique(rng.choice(WIRES)))
    draft.place(door, f"Sealed room {dead_end.index}, which has one way in, with a {door.wire}.")


def hang_doors(draft: GridDraft[Any], rng: DeterministicRNG, count: int) -> None:
    """Up to `count` plain doors, where corridors that have none meet plain rooms."""
    for corridor in rng.shuffled(draft.corridors):
        if count <= 0:
            return
        (a, b), start, end = corridor.rooms, corridor.path[0], corridor.path[-1]
        plain = [way for way in ((a, start), (b, end)) if draft.sites[way[0]].vault is None]
        if plain and not draft.grid.mask((start, end)) & draft.taken:
            room, at = rng.choice(plain)
            door = Door(at, "open" if rng.chance(0.15) else "closed")
            state = ", and left it open" if door.state == "open" else ""
            draft.place(door, f"Hung a door at a way into room {room}{state}.")
            count -= 1


def supply_openers(draft: GridDraft[Any], rng: DeterministicRNG) -> None:
    """Walk the floor from its entry, and give each door that stops the walk a way to open it."""
    grid, reached = draft.grid, draft.grid.bit(draft.entry or (0, 0))
    ground = draft.ground & ~draft.secrets
    while (gates := gates_among(grid, draft.things)) and not all(gate.needs for gate in gates):
        reached, _, shut = explore(grid, reached, ground, draft.blocked, gates)
        edge = grid.beside(reached)
        met = {gate.at for gate in shut if not gate.needs and edge & grid.bit(gate.at)}
        door = next((t for t in draft.things if type(t) is Door and t.at in met), None)
        if door is None:
            raise Retry("a locked door cannot be reached", [gate.at for gate in shut])
        _supply(draft, rng, door, reached)


def _supply(draft: GridDraft[Any], rng: DeterministicRNG, door: Door, reached: Mask) -> None:
    if door.lock:
        key = Key(_errand(draft, rng, door, reached & ~draft.passages), door.lock)
        draft.place(key, f"Left the {door.lock} key where it can be reached before its door.")
        return
    wire = door.wire or ""
    for part in rng.choice(((Lever,), (Lever,), (Plate,), (Lever, Lever), (Lever, Plate))):
        nooks = reached & draft.nooks()
        at = _errand(draft, rng, door, nooks & draft.corners() if part is Lever else nooks)
        opener = part(at, wire=wire)
        draft.place(
            opener, f"Set a {opener.kind} that works the {wire}, on the near side of its door."
        )


def _errand(draft: GridDraft[Any], rng: DeterministicRNG, door: Door, allowed: Mask) -> Pos:
    """Somewhere worth the walk: if possible, neither by the door nor at the entry."""
    rooms = sum(site.ground for site in draft.plain_sites or draft.sites) & allowed
    away = rooms & ~draft.sites[draft.entry_room].ground
    x, y = door.at
    near = draft.grid.span(
        (max(x - 5, 0), max(y - 5, 0)), (min(x + 5, draft.grid.width - 1), y + 5)
    )
    if at := draft.pick(rng, away & ~near, away, rooms):
        return at
    raise Retry("there is nowhere before a door to put what opens it", [door.at])
