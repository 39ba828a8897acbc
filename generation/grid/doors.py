"""Hangs doors, and leaves each lock's key and each seal's levers where they can be got first."""

from typing import Any

from generation.grid.bits import Mask
from generation.grid.draft import GridDraft
from generation.grid.locks import explore, gates_among
from generation.grid.site import Site
from generation.model.geometry import Pos
from generation.model.things import Door, Key, Lever, Plate
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

LOCKS = ("brass", "iron", "silver", "copper", "bone", "jade", "amber", "obsidian")
WIRES = ("chain", "counterweight", "winch", "ratchet")
_LEFT_OPEN = 0.15


def way_into(draft: GridDraft[Any], dead_end: Site) -> Pos:
    return draft.grid.places[(dead_end.openings & draft.passages).bit_length() - 1]


def new_lock(draft: GridDraft[Any], rng: DeterministicRNG) -> str:
    return draft.unique(rng.choice(draft.unused(LOCKS) or LOCKS))


def lock_room(draft: GridDraft[Any], rng: DeterministicRNG, dead_end: Site) -> Door:
    door = Door(way_into(draft, dead_end), "locked", lock=new_lock(draft, rng))
    draft.place(door, f"Put the {door.lock} lock on room {dead_end.index}, which has one way in.")
    return door


def seal_room(draft: GridDraft[Any], rng: DeterministicRNG, dead_end: Site) -> Door:
    door = Door(way_into(draft, dead_end), "sealed", wire=draft.unique(rng.choice(WIRES)))
    draft.place(door, f"Sealed room {dead_end.index}, which has one way in, with a {door.wire}.")
    return door


def hang_doors(draft: GridDraft[Any], rng: DeterministicRNG, count: int) -> None:
    """Up to `count` plain doors, where corridors that have none meet plain rooms."""
    bit, sites, waiting = draft.grid.bit, draft.sites, list(draft.corridors)
    while waiting and count > 0:
        corridor = waiting.pop(rng.below(len(waiting)))
        (a, b), start, end = corridor.rooms, corridor.path[0], corridor.path[-1]
        far_end = sites[a].vault or (not sites[b].vault and rng.chance(0.5))
        room, at = (b, end) if far_end else (a, start)
        if not (sites[room].vault or (bit(start) | bit(end)) & draft.taken):
            door = Door(at, "open" if rng.chance(_LEFT_OPEN) else "closed")
            state = ", and left it open" if door.state == "open" else ""
            draft.place(door, f"Hung a door at a way into room {room}{state}.")
            count -= 1


def supply_openers(draft: GridDraft[Any], rng: DeterministicRNG) -> None:
    """Walk the floor from its entry, and give each door that stops the walk a way to open it."""
    grid, reached = draft.grid, draft.grid.bit(draft.entry or (0, 0))
    ground = draft.ground & ~draft.secrets
    while (gates := gates_among(grid, draft.things)) and not all(gate.needs for gate in gates):
        progress = explore(grid, reached, ground, draft.blocked, gates)
        reached, shut = progress.reached, progress.shut
        edge = grid.beside(reached)
        met = {gate.at for gate in shut if not gate.needs and edge & grid.bit(gate.at)}
        door = next((door for door in draft.all(Door) if door.at in met), None)
        if door is None:
            raise Retry("a locked door cannot be reached", [gate.at for gate in shut])
        supply_opener(draft, rng, door, reached)


def supply_opener(draft: GridDraft[Any], rng: DeterministicRNG, door: Door, reached: Mask) -> None:
    """Leave the door's key, or its levers and plates, somewhere that is `reached` before it."""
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
    rooms = (draft.plain_ground or draft.ground) & allowed
    away = rooms & ~draft.sites[draft.entry_room].ground
    x, y = door.at
    near = draft.grid.clipped((x - 5, y - 5, 11, 11))
    if at := draft.pick(rng, away ^ away & near, away, rooms):
        return at
    raise Retry("there is nowhere before a door to put what opens it", [door.at])
