"""The hidden parts of a floor's wires: what else works a wire, and what it does besides open doors.

A wire fires, once, when every lever, plate and switch on it has been worked.
"""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct

from generation.model.geometry import Pos
from generation.model.tiles import Grid, TileSet

PartKind = Literal["enter", "death", "terrain", "gas", "monster", "wake", "message"]
SWITCHES = ("enter", "death")
"""The kinds of part that work a wire. The others are what it does."""
TABLE_OF_PART = {"terrain": "terrain", "gas": "clouds", "monster": "monsters"}
"""The content table that a part's `id` names."""
WITH_AREA = ("enter", "gas", "wake")
MOST_RADIUS = 30
_RADIUS_IN_A_PASSAGE = 1


class WirePart(Struct, frozen=True, gc=False, omit_defaults=True):
    """Unlike a `Thing`, it is never seen, blocks nobody, and may lie in a wall."""

    kind: PartKind
    at: Pos
    """For a `death`, where the monster starts."""
    wire: str | None = None
    """Only an `enter` that has a `text` may do without."""
    id: str | None = None
    text: str | None = None
    radius: Annotated[int, Meta(ge=0, le=MOST_RADIUS)] | None = None
    """The steps that an `enter`, a `gas` or a `wake` reaches. Left out, it covers its room."""
    walkable: bool = False
    """Whether the `terrain` that it lays can be walked, or the tile of a `death`'s monster."""

    def __post_init__(self) -> None:
        if self.kind in TABLE_OF_PART and not self.id:
            raise ValueError(f'a "{self.kind}" part needs an "id"')
        if self.kind == "message" and not self.text:
            raise ValueError('a "message" part needs a "text"')
        if not self.wire and not (self.kind == "enter" and self.text):
            raise ValueError(f'a "{self.kind}" part needs a "wire"')

    @property
    def is_switch(self) -> bool:
        return self.kind in SWITCHES


def area_of_part(part: WirePart, rooms: Iterable[TileSet], air: TileSet) -> TileSet:
    """The tiles that it covers. A radius is counted in steps through `air`."""
    if part.radius is None and (room := next((r for r in rooms if part.at in r), None)):
        return (room & air).adding(part.at)
    steps = _RADIUS_IN_A_PASSAGE if part.radius is None else part.radius
    return air.grid.union(islice(air.grid.tile(part.at).waves(air), steps + 1))


def tiles_laid(grid: Grid, wiring: Iterable[WirePart], walkable: bool) -> TileSet:
    """Where a wire lays terrain that can be walked, or else terrain that cannot."""
    return grid.tiles(p.at for p in wiring if p.kind == "terrain" and p.walkable == walkable)
