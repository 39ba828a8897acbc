"""How far a player gets, opening each door once its key or its levers are within reach."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from generation.model.geometry import Pos
from generation.model.things import Door, Key, Lever, Plate, Thing
from generation.model.tiles import Grid, TileSet


class Gate(Struct, frozen=True):
    """A locked or sealed door."""

    at: Pos
    needs: tuple[TileSet, ...]
    """For each key, lever or plate, where it can be had. With none, the door stays shut."""


class Progress(Struct, frozen=True):
    """The result of `explore`."""

    reached: TileSet
    opened: list[Gate]
    """In the order that they can be opened."""
    shut: list[Gate]


def gates_among(grid: Grid, things: Iterable[Thing]) -> list[Gate]:
    """Each locked or sealed door, with the keys, levers and plates among `things` that open it."""
    doors: list[tuple[Pos, tuple[str, str | None]]] = []
    needs: dict[tuple[str, str | None], list[TileSet]] = defaultdict(list)
    for thing in things:
        if type(thing) is Door:
            if thing.state == "locked":
                doors.append((thing.at, ("lock", thing.lock)))
            elif thing.state == "sealed":
                doors.append((thing.at, ("wire", thing.wire)))
        elif type(thing) is Key:
            needs["lock", thing.lock].append(grid.tile(thing.at))
        elif (type(thing) is Lever or type(thing) is Plate) and thing.wire:
            needs["wire", thing.wire].append(grid.tile(thing.at))
    return [Gate(at, tuple(needs[name])) for at, name in doors]


def explore(start: TileSet, ground: TileSet, blocked: TileSet, gates: Iterable[Gate]) -> Progress:
    """Walk `ground` from `start`. What is on a `blocked` tile is used from beside it."""
    grid, shut = start.grid, list(gates)
    opened: list[Gate] = []
    passable = ground - blocked - grid.tiles(gate.at for gate in shut)
    reached = start.flood(passable)
    while shut and (gate := _next_to_open(reached, blocked, shut)):
        shut.remove(gate)
        opened.append(gate)
        reached |= grid.tile(gate.at).flood(passable - reached)
    return Progress(reached, opened, shut)


def _next_to_open(reached: TileSet, blocked: TileSet, shut: list[Gate]) -> Gate | None:
    edge = reached.neighbours()
    usable = reached | (edge & blocked)
    for gate in shut:
        if gate.needs and gate.at in edge and all(map(usable.overlaps, gate.needs)):
            return gate
    return None
