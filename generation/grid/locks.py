"""How far a player gets, opening each door once its key or its levers are within reach."""

from collections.abc import Iterable
from typing import NamedTuple

from generation.geometry import Pos
from generation.grid.bits import BitGrid, Mask
from generation.things import Door, Key, Lever, Plate, Thing


class Gate(NamedTuple):
    """A locked or sealed door."""

    at: Pos
    needs: tuple[Mask, ...]
    """For each key, lever or plate, its tile. With none, the door stays shut."""


class Progress(NamedTuple):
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
    shut, opened, reached = list(gates), list[Gate](), start
    passable = ground & ~blocked & ~grid.mask(gate.at for gate in shut)
    while True:
        reached = grid.flood(reached, passable)
        if not shut:
            return Progress(reached, opened, shut)
        edge = grid.beside(reached)
        in_hand = reached | edge & blocked
        ready = [
            gate
            for gate in shut
            if gate.needs and edge & grid.bit(gate.at)
            if all(need & in_hand for need in gate.needs)
        ]
        if not ready:
            return Progress(reached, opened, shut)
        opened += ready
        shut = [gate for gate in shut if gate not in ready]
        passable |= grid.mask(gate.at for gate in ready)
