"""Levers and plates, and the doors that they unseal."""

from msgspec.structs import replace

from app.game.grid.events import Balked, DoorMoved, Worked
from app.game.grid.state import Fixture, WorldState
from app.game.grid.world import World
from generation.model.things import Door, Lever, Plate


def in_order(state: WorldState) -> list[Fixture]:
    """The levers that must be pulled in turn. A floor has one such set at most."""
    return [fixture for fixture in state.fixtures.values() if fixture.turn is not None]


def turn_due(state: WorldState) -> int:
    return sum(lever.spent for lever in in_order(state))


def work(world: World, switch: Fixture) -> None:
    """Pull a lever or press a plate. Its doors open once all on the wire have been worked."""
    assert isinstance(switch.thing, Lever | Plate)
    if switch.turn is not None:
        if switch.turn != turn_due(world.state):
            _reset_levers(world, switch)
            return
        switch.found = True
    switch.spent, wire = True, switch.thing.wire
    wired = [f for f in world.state.fixtures.values() if getattr(f.thing, "wire", None) == wire]
    waiting = sum(not f.spent for f in wired if not isinstance(f.thing, Door))
    world.emit(Worked(switch.thing.at, switch.thing.kind, waiting))
    for fixture in () if waiting else wired:
        if isinstance(door := fixture.thing, Door):
            world.change(replace(door, state="open", wire=None))
            world.emit(DoorMoved(door.at, "unsealed", seen=world.in_sight(door.at)))
            if fixture.known:
                world.remember(world.grid.tile(door.at))


def _reset_levers(world: World, switch: Fixture) -> None:
    due = turn_due(world.state)
    switch.not_turns = sorted({*switch.not_turns, due})
    for lever in in_order(world.state):
        lever.spent = False
    world.emit(Balked(switch.thing.at, due))
