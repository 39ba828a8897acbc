"""The light that glowing terrain throws on the tiles round it."""

from collections.abc import Iterable
from typing import NamedTuple

from app.ui.map.colour import RGB, rgb
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.tiles import TileSet

_STRONGEST = 0.22
_WARM_WHITE = "#ffe2a8"
"""For terrain that gives light and has no colour of its own."""


class Glow(NamedTuple):
    colour: RGB
    amount: float
    """How much of `colour` is mixed into the tile."""


def glow_map(layers: Iterable[tuple[TerrainDef, TileSet]]) -> dict[Pos, Glow]:
    """The strongest glow on each tile. It fades over the terrain's `light` tiles."""
    rings: list[tuple[Glow, TileSet]] = []
    for terrain, tiles in layers:
        colour, lit = rgb(terrain.background or terrain.colour or _WARM_WHITE), tiles.grid.empty
        for step in range(terrain.light if tiles else 0):
            # Growing by squares and by crosses in turn makes a rounder pool than either.
            wider = lit | lit.neighbours() if step % 2 else (lit | tiles).grown()
            rings.append((Glow(colour, _STRONGEST * (1 - step / terrain.light)), wider - lit))
            lit = wider
    rings.sort(key=lambda ring: ring[0].amount)
    return {at: glow for glow, ring in rings for at in ring}
