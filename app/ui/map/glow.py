"""The light that glowing terrain, fire and braziers throw on the tiles round them."""

from collections.abc import Iterable
from typing import NamedTuple

from app.ui.map.colour import RGB, brightness, rgb
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.tiles import TileSet

_WARM_WHITE = "#ffe2a8"
"""For terrain that gives light and has no colour of its own."""
_TOO_DARK_TO_SHINE = 0.3


class Glow(NamedTuple):
    colour: RGB
    amount: float
    """How much of `colour` is mixed into the tile."""


class Light(NamedTuple):
    """Tiles that shine. The glow fades from `strength` to nothing over `reach` tiles."""

    tiles: TileSet
    colour: str
    reach: int
    strength: float = 0.22


def terrain_light(terrain: TerrainDef, tiles: TileSet) -> Light:
    background = terrain.background
    if background and brightness(rgb(background)) > _TOO_DARK_TO_SHINE:
        return Light(tiles, background, terrain.light)
    return Light(tiles, terrain.colour or _WARM_WHITE, terrain.light, 0.12)


def glow_map(layers: Iterable[tuple[TerrainDef, TileSet]]) -> dict[Pos, Glow]:
    return glow_from(terrain_light(terrain, tiles) for terrain, tiles in layers if terrain.light)


def glow_from(lights: Iterable[Light], within: TileSet | None = None) -> dict[Pos, Glow]:
    """The strongest glow on each tile."""
    rings: list[tuple[Glow, TileSet]] = []
    for tiles, colour, reach, strength in lights:
        lit = tiles.grid.empty
        for step in range(reach if tiles else 0):
            # Growing by squares and by crosses in turn makes a rounder pool than either.
            wider = lit | lit.neighbours() if step % 2 else (lit | tiles).grown()
            ring = wider - lit if within is None else (wider - lit) & within
            rings.append((Glow(rgb(colour), strength * (1 - step / reach)), ring))
            lit = wider
    rings.sort(key=lambda ring: ring[0].amount)
    return {at: glow for glow, ring in rings for at in ring}
