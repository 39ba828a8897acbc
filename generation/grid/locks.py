"""How far a player gets, opening each door once its key or its levers are within reach."""

from collections.abc import Iterable

from msgspec import Struct

from generation.grid.bits import BitGrid, Mask
from generation.model.geometry import Pos
from generation.model.things import Door, Key, Lever, Plate, Thing


class Gate(Struct, frozen=True):
    """A locked or sealed door."""

    at: Pos
    needs: tuple[Mask, ...]
    """For each key, lever or plate, its tile. With none, the door stays shut."""


class Progress(Struct, frozen=True):
    reached: Mask
    opened: list[Gate]
    """In the order that they can be opened."""
    shut: list[Gate]


def gates_among(grid: BitGrid, things: Iterable[Thing]) -> list[Gate]:
    doors: list[tuple[Pos, tuple[str, str | None]]] = []
    needs: dict[tuple[str, str | None], list[Mask]] = {}
    for thing in things:
        if type(thing) is Door:
            if thing.state == "locked":
                doors.append((thing.at, ("lock", thing.lock)))
            elif thing.state == "sealed":
                doors.append((thing.at, ("wire", thing.wire)))
        elif type(thing) is Key:
            needs.setdefault(("lock", thing.lock), []).append(grid.bit(thing.at))
        elif type(thing) is Lever or (type(thing) is Plate and thing.wire):
            needs.setdefault(("wire", thing.wire), []).append(grid.bit(thing.at))
    return [Gate(at, tuple(needs.get(name, ()))) for at, name in doors]


def explore(
    grid: BitGrid, start: Mask, ground: Mask, blocked: Mask, gates: Iterable[Gate]
) -> Progress:
    """Walk `ground` from `start`. What is on a `blocked` tile is used from beside it."""
    opened: list[Gate] = []
    shut, passable = list(gates), ground & ~blocked
    for each in shut:
        passable &= ~grid.bit(each.at)
    reached = grid.flood(start, passable)
    while shut and (gate := _next_to_open(grid, reached, blocked, shut)):
        shut.remove(gate)
        opened.append(gate)
        passable |= grid.bit(gate.at)
        reached |= grid.flood(grid.bit(gate.at), passable ^ passable & reached)
    return Progress(reached, opened, shut)


def _next_to_open(grid: BitGrid, reached: Mask, blocked: Mask, shut: list[Gate]) -> Gate | None:
    edge = grid.beside(reached)
    in_hand = reached | edge & blocked
    for gate in shut:
        if gate.needs and edge & grid.bit(gate.at) and all(map(in_hand.__and__, gate.needs)):
            return gate
    return None
