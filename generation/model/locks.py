"""How far a player gets, opening each door once its key or its levers are within reach."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from generation.model.geometry import Pos
from generation.model.things import Door, Key, Lever, Plate, Thing
from generation.model.tiles import Grid, TileSet
from generation.model.wiring import WirePart, tiles_laid


class Gate(Struct, frozen=True):
    """A locked or sealed door, or a tile that a wire makes walkable."""

    at: Pos
    needs: tuple[TileSet, ...]
    """For each key, lever or plate, where it can be had. With none, the door stays shut."""
    wire: str | None = None


class Progress(Struct, frozen=True):
    """The result of `explore`."""

    reached: TileSet
    opened: list[Gate]
    """In the order that they can be opened."""
    shut: list[Gate]


def switches_among(
    grid: Grid, things: Iterable[Thing], wiring: Iterable[WirePart]
) -> dict[str, tuple[TileSet, ...]]:
    """For each wire, where each of its switches can be worked. Its `enter` parts count as one."""
    needs: dict[str, list[TileSet]] = defaultdict(list)
    entered: dict[str, list[Pos]] = defaultdict(list)
    for thing in things:
        if (type(thing) is Lever or type(thing) is Plate) and thing.wire:
            needs[thing.wire].append(grid.tile(thing.at))
    for part in wiring:
        if part.wire and part.kind == "death":
            tile = grid.tile(part.at)
            needs[part.wire].append(tile if part.walkable else tile.neighbours())
        elif part.wire and part.kind == "enter":
            entered[part.wire].append(part.at)
    for wire, tiles in entered.items():
        needs[wire].append(grid.tiles(tiles))
    return {wire: tuple(tiles) for wire, tiles in needs.items()}


def gates_among(grid: Grid, things: Sequence[Thing], wiring: Sequence[WirePart] = ()) -> list[Gate]:
    """Each locked or sealed door, with the keys and the switches that open it."""
    switches, keys = switches_among(grid, things, wiring), defaultdict(list)
    for thing in things:
        if type(thing) is Key:
            keys[thing.lock].append(grid.tile(thing.at))
    return [
        Gate(door.at, tuple(keys[door.lock or ""]))
        if door.state == "locked"
        else Gate(door.at, switches.get(door.wire or "", ()), door.wire)
        for door in things
        if type(door) is Door and door.state in ("locked", "sealed")
    ]


def laid_gates(ground: TileSet, things: Sequence[Thing], wiring: Sequence[WirePart]) -> list[Gate]:
    """Each tile off the `ground` that a wire makes walkable, as a bridge or an opening wall."""
    if not (laid := tiles_laid(ground.grid, wiring, walkable=True) - ground):
        return []
    switches = switches_among(ground.grid, things, wiring)
    parts = (part for part in wiring if part.kind == "terrain" and part.at in laid)
    return [Gate(part.at, switches.get(part.wire or "", ()), part.wire) for part in parts]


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


def usable_from(reached: TileSet, blocked: TileSet) -> TileSet:
    """The `reached` tiles, and the `blocked` ones that can be used from beside them."""
    return reached | (reached.neighbours() & blocked)


def _next_to_open(reached: TileSet, blocked: TileSet, shut: list[Gate]) -> Gate | None:
    edge = reached.neighbours()
    usable = reached | (edge & blocked)
    for gate in shut:
        if gate.needs and gate.at in edge and all(map(usable.overlaps, gate.needs)):
            return gate
    return None


def link_of(thing: Thing) -> tuple[str, str] | None:
    """The lock or the wire that joins a door to what opens it: which of the two, and its name."""
    if isinstance(thing, Door | Key) and thing.lock:
        return "lock", thing.lock
    if isinstance(thing, Door | Lever | Plate) and thing.wire:
        return "wire", thing.wire
    return None


def link_name(thing: Thing) -> str | None:
    """The name of the lock or the wire that a thing is part of."""
    link = link_of(thing)
    return link[1] if link else None
