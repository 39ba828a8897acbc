"""Where one can walk and see, as sets of tiles: as things are, or as the hero believes."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from app.game.grid.state import Fixture
from generation.model.things import Chest, Collapsing, Door, Pit, Plate, Secret, Thing, Trap
from generation.model.tiles import Grid, TileSet


class Layout(NamedTuple):
    solid: TileSet
    """Cannot be entered now: blocking things, secret walls and all shut doors."""
    opaque: TileSet
    doors: TileSet
    """Closed, and would open to a push."""
    secrets: TileSet
    hazards: TileSet
    """Pits, traps and trapped plates that are still armed, and floor that will collapse."""


def lay_out(grid: Grid, things: Iterable[tuple[Thing, bool]]) -> Layout:
    """From pairs of a thing and whether it is spent."""
    solid, opaque, doors, secrets, hazards = [], [], [], [], []
    for thing, spent in things:
        if isinstance(thing, Secret):
            opaque.append(thing.at)
            secrets.append(thing.at)
        elif isinstance(thing, Door) and thing.state != "open":
            opaque.append(thing.at)
            if thing.state == "closed":
                doors.append(thing.at)
        elif thing.blocks:
            solid.append(thing.at)
        elif is_hazard(thing) and not spent:
            hazards.append(thing.at)
    return Layout(*map(grid.tiles, (solid + opaque, opaque, doors, secrets, hazards)))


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


def appearance_of(fixture: Fixture) -> Thing | None:
    """The thing as the hero would see it: without its contents, or None if it is hidden."""
    thing = fixture.thing
    if isinstance(thing, Chest):
        return replace(thing, items=(), runes=(), trapped=thing.trapped and fixture.found)
    return None if holds_secret(fixture) else thing
