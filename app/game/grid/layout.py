"""Where one can walk and see, as sets of tiles: as things are, or as the hero believes."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from app.game.grid.state import Fixture
from generation.grid.bits import BitGrid, Mask
from generation.model.geometry import Pos, neighbours
from generation.model.things import Chest, Collapsing, Door, Pit, Plate, Secret, Thing, Trap


class Layout(NamedTuple):
    solid: Mask
    """Cannot be entered now: blocking things, secret walls and all shut doors."""
    opaque: Mask
    doors: Mask
    """Closed, and would open to a push."""
    secrets: Mask
    hazards: Mask
    """Pits, traps and trapped plates that are still armed, and floor that will collapse."""


def lay_out(grid: BitGrid, things: Iterable[tuple[Thing, bool]]) -> Layout:
    """From pairs of a thing and whether it is spent."""
    solid = opaque = doors = secrets = hazards = 0
    for thing, spent in things:
        bit = grid.bit(thing.at)
        if isinstance(thing, Secret) or (isinstance(thing, Door) and thing.state != "open"):
            opaque |= bit
            doors |= bit if isinstance(thing, Door) and thing.state == "closed" else 0
            secrets |= bit if isinstance(thing, Secret) else 0
        elif thing.blocks:
            solid |= bit
        elif is_hazard(thing) and not spent:
            hazards |= bit
    return Layout(solid | opaque, opaque, doors, secrets, hazards)


def trap_of(thing: Thing | None) -> str | None:
    """The id of the trap that a step here would fire."""
    if isinstance(thing, Trap):
        return thing.id
    return thing.trap if isinstance(thing, Plate) else None


def is_hazard(thing: Thing | None) -> bool:
    return isinstance(thing, Pit | Collapsing) or trap_of(thing) is not None


def holds_secret(fixture: Fixture) -> bool:
    """Whether a search here would have something to find."""
    thing = fixture.thing
    if isinstance(thing, Pit | Trap):
        return thing.hidden
    trapped = thing.trapped if isinstance(thing, Chest) else trap_of(thing) is not None
    return isinstance(thing, Secret) or (trapped and not fixture.found)


def outward_look(fixture: Fixture) -> Thing | None:
    """All that can be told by looking."""
    thing = fixture.thing
    if isinstance(thing, Chest):
        return replace(thing, items=(), trapped=thing.trapped and fixture.found)
    return None if holds_secret(fixture) else thing


def step_towards(grid: BitGrid, start: Pos, goals: Mask, passable: Mask) -> Pos | None:
    """The first tile of a shortest walk to the nearest goal. Goals need not be passable."""
    route = route_to(grid, start, goals, passable, first_only=True)
    return route[0] if route else None


def route_to(
    grid: BitGrid, start: Pos, goals: Mask, passable: Mask, *, first_only: bool = False
) -> list[Pos]:
    """The tiles after `start` on a shortest walk to the nearest goal. Empty if there is none."""
    beside, waves = grid.beside(grid.bit(start)), []
    for wave in grid.waves(goals & ~grid.bit(start), passable):
        waves.append(wave)
        if wave & beside:
            break
    else:
        return []
    route, at = [], start
    for wave in reversed(waves[-1:] if first_only else waves):
        at = next(tile for tile in neighbours(at) if grid.has(wave, tile))
        route.append(at)
    return route
