"""What works a wire: levers, plates, a death and entering a room."""

from typing import NamedTuple

from app.game.grid.events import Balked, StoryTold, Worked
from app.game.grid.state import Fixture, WorldState
from app.game.grid.wire_effects import fire_wire
from app.game.grid.world import World
from generation.model.things import Lever, Plate


class Clue(NamedTuple):
    """What the hero has learnt about the place of a lever in its order."""

    turns: tuple[int, ...]
    """Those that may yet be its own, from 0."""
    due: int
    levers: int


def ordered_levers(state: WorldState) -> list[Fixture]:
    """The levers that must be pulled in turn. A floor has one such set at most."""
    return [fixture for fixture in state.fixtures.values() if fixture.turn is not None]


def turn_due(state: WorldState) -> int:
    return sum(lever.spent for lever in ordered_levers(state))


def clue_to(state: WorldState, lever: Fixture | None) -> Clue | None:
    """None for anything but a lever that must be pulled in turn."""
    if lever is None or lever.turn is None:
        return None
    levers = ordered_levers(state)
    taken = {*lever.not_turns, *(other.turn for other in levers if other.found)}
    left = tuple(turn for turn in range(len(levers)) if turn not in taken)
    return Clue((lever.turn,) if lever.found else left, turn_due(state), len(levers))


def work_switch(world: World, switch: Fixture) -> None:
    """Pull a lever or press a plate. Its wire fires once all on it have been worked."""
    assert isinstance(switch.thing, Lever | Plate)
    if switch.turn is not None:
        if switch.turn != turn_due(world.state):
            _reset_levers(world, switch)
            return
        switch.found = True
    switch.spent, wire = True, switch.thing.wire
    assert wire is not None
    waiting = _switches_left(world, wire)
    world.emit(Worked(switch.thing.at, switch.thing.kind, waiting))
    if not waiting:
        fire_wire(world, wire)


def work_hidden_switches(world: World) -> bool:
    """Work each `enter` or `death` switch that is now met, and return whether there was one."""
    state, wiring = world.state, world.floor.wiring
    before = len(state.worked_switches)
    for n, part in enumerate(wiring):
        if part.is_switch and n not in state.worked_switches and _is_met(world, n):
            alike = (m for m, p in enumerate(wiring) if (p.kind, p.wire) == ("enter", part.wire))
            state.worked_switches += alike if part.kind == "enter" and part.wire else [n]
            if part.text:
                world.emit(StoryTold(part.text))
            if part.wire and not _switches_left(world, part.wire):
                fire_wire(world, part.wire)
    return len(state.worked_switches) > before


def has_closed_a_way(world: World) -> bool:
    """Whether a wire that makes ground unwalkable has fired."""
    closing = (p.wire for p in world.floor.wiring if p.kind == "terrain" and not p.walkable)
    return any(not _switches_left(world, wire) for wire in set(closing) if wire)


def _is_met(world: World, n: int) -> bool:
    """A monster that has left the floor, or was never put on it, counts as dead."""
    if n in world.wired_areas:
        return world.hero.at in world.wired_areas[n]
    awaited = world.state.wired_monsters.get(n)
    return all(monster.id != awaited for monster in world.state.monsters)


def _switches_left(world: World, wire: str) -> int:
    """How many of its switches are yet to be worked. Any one of its `enter` parts will do."""
    fixtures = (f for f in world.state.fixtures.values() if not f.spent)
    in_sight = sum(isinstance(f.thing, Lever | Plate) and f.thing.wire == wire for f in fixtures)
    hidden = [
        part.kind
        for n, part in enumerate(world.floor.wiring)
        if part.wire == wire and part.is_switch and n not in world.state.worked_switches
    ]
    return in_sight + hidden.count("death") + ("enter" in hidden)


def _reset_levers(world: World, switch: Fixture) -> None:
    due = turn_due(world.state)
    switch.not_turns = sorted({*switch.not_turns, due})
    for lever in ordered_levers(world.state):
        lever.spent = False
    world.emit(Balked(switch.thing.at, due))
