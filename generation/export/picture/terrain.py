"""Draws any terrain from its definition: a fill, a pattern on each tile, and an edge.

The fill takes its hue from the terrain's colour and its darkness from what the terrain does. Each
terrain has a pattern of its own, so that no two look alike in greyscale.
"""

import colorsys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.export.outlines import outlines, row_runs
from generation.export.picture.primitives import (
    Colour,
    Mark,
    Shapes,
    centre,
    centred,
    placed,
    rectangle,
)
from generation.export.picture.symbol_parts import Symbol, block, lines
from generation.model.geometry import Pos
from generation.model.terrain import STRUCTURAL_IDS
from generation.model.tiles import TileSet

_NO_COLOUR = "#8b8983"

_FLAMES = "-2.4,2.6 -3.2,0.8 -2,-1.6 -1.2,0.4 0.2,-3.2 1.5,0 2.3,-1 3,1 2.2,2.6"
_PATTERNS = {
    "~": "-3.6,-1 -2.4,-2 -1.2,-1 0,-2; 0,2.6 1.2,1.6 2.4,2.6 3.6,1.6",
    "≈": "; ".join(
        " ".join(f"{x * 1.25 - 5},{y + (0, -0.6, 0, 0.6)[x % 4]}" for x in range(9))
        for y in (-3.3, 0, 3.3)
    ),
    "╱/": "-3.4,0.6 0.6,-3.4; -1.6,1.6 1.6,-1.6; 1,3 3,1",
    '"ʺ': "-2,0.4 -3.6,-2.6; -2,0.4 -2,-3.6; -2,0.4 -0.4,-2.6; 2,3.8 0.4,0.8; 2,3.8 2,-0.2;"
    " 2,3.8 3.6,0.8",
    "♠♣": "-3.8,-0.8 -3,-2.6 -1.6,-3.2 -0.2,-2.6 0.6,-0.8 -3.8,-0.8; -1.6,-0.8 -1.6,2;"
    " 0.8,1.8 1.4,0.5 3,0.5 3.6,1.8 0.8,1.8; 2.2,1.8 2.2,3.6",
    "╳×": "-5,-5 5,5; 5,-5 -5,5; 0,-5 0,5; -5,0 5,0;"
    " 0,-3.6 1,-2.6 2.6,-2.6 2.6,-1 3.6,0 2.6,1 2.6,2.6 1,2.6 0,3.6 -1,2.6 -2.6,2.6 -2.6,1 -3.6,0"
    " -2.6,-1 -2.6,-2.6 -1,-2.6 0,-3.6",
    "∽": "-3.4,1.4 -3,-1 -1,-2.4 1.6,-2.2 3.2,-0.4 2.6,1.6 0.4,2.3 -1.2,1.2 -0.8,-0.3 0.8,-0.3",
    "═=≡": "-5,-1.67 5,-1.67; -5,1.67 5,1.67; -5,-5 5,-5; -5,5 5,5; "
    + "; ".join(f"{x},{y} {x + 0.1},{y}" for x in (-3.8, 3.7) for y in (-3.3, 0, 3.3)),
    "╬┼+": "-5,-2.2 5,-2.2; -5,2.2 5,2.2; -2.2,-5 -2.2,5; 2.2,-5 2.2,5; -2.2,-2.2 2.2,2.2;"
    " 2.2,-2.2 -2.2,2.2",
    "∴∵∷": "-3.6,1.4 -2.4,0 -0.6,0.8 -1,2.8 -3,3 -3.6,1.4; 0.4,-3.2 2.8,-3 3.2,-1 1,-0.6 0.4,-3.2;"
    " 1.6,1.8 3.2,1.6 2.8,3.2 1.6,1.8; -2.8,-2.8 -1.6,-2.4 -2.6,-1.8 -2.8,-2.8",
    "╲\\": "-1,-5 0.6,-2.4 -0.8,-0.4 1.2,1.8 0.2,5; -0.8,-0.4 -3,0.4 -5,-0.8; 1.2,1.8 3.2,1 5,2.2;"
    " 0.6,-2.4 3,-3.2",
    ":·.": "-3,-3.4 -3,-2; 0,-1 0,1; 3,-3 3,-2.4; -2.6,2.4 -2.6,3; 2.8,1.8 2.8,3.4",
    "◇◆": "0,-3 3,0 0,3 -3,0 0,-3",
    "^∧": "-3,-0.4 0,-3 3,-0.4; -3,3 0,0.4 3,3",
    "│║|": "-3.3,-5 -3.3,5; 0,-5 0,5; 3.3,-5 3.3,5",
    "□▫": "-2.4,-2.4 2.4,-2.4 2.4,2.4 -2.4,2.4 -2.4,-2.4",
}
"""Line patterns for one tile, each under the terminal characters that it resembles."""


class TerrainStyle(NamedTuple):
    fill: Colour
    pattern: Symbol
    edge: Colour
    edge_width: float

    def swatch(self) -> Symbol:
        """One tile on its own, for the key or a tileset."""
        return [block(10, 10, self.fill, None), *self.pattern]


def terrain_styles(content: Content, others: Iterable[TerrainDef] = ()) -> dict[str, TerrainStyle]:
    """By id, for the content's terrains and any `others`. A style is the same on every floor."""
    terrains = {**content.terrain, **{terrain.id: terrain for terrain in others}}
    drawn = [terrain for terrain in terrains.values() if terrain.id not in STRUCTURAL_IDS]
    patterns = _assign_patterns(drawn)
    return {
        terrain.id: _style(terrain, patterns.get(terrain.id), number)
        for number, terrain in enumerate(drawn, 1)
    }


def glow_colour(terrain: TerrainDef) -> Colour:
    return _with_lightness(terrain.background or terrain.colour or _NO_COLOUR, 0.62)


def draw_fill(tiles: Iterable[Pos], colour: Colour) -> Shapes:
    return Shapes([rectangle(*run) for run in row_runs(tiles)], colour)


def draw_pattern_and_edge(tiles: TileSet, style: TerrainStyle) -> Iterator[Mark]:
    for at in tiles:
        yield from placed(style.pattern, centre(at))
    yield Shapes(outlines(set(tiles)), ink=style.edge, width=style.edge_width)


def _assign_patterns(terrains: list[TerrainDef]) -> dict[str, str]:
    """Each gets the first free pattern that resembles it, or else any that is left over."""
    chosen: dict[str, str] = {}

    def take_first_free(terrain: TerrainDef, patterns: Iterable[str]) -> None:
        for pattern in patterns:
            if terrain.id not in chosen and pattern not in chosen.values():
                chosen[terrain.id] = pattern

    for terrain in terrains:
        if terrain.damage and terrain.element == "fire":
            take_first_free(terrain, [_FLAMES])
        for character in "".join(terrain.patterns) + terrain.glyph:
            take_first_free(terrain, (p for like, p in _PATTERNS.items() if character in like))
    for terrain in terrains:
        take_first_free(terrain, reversed(_PATTERNS.values()))
    return chosen


def _style(terrain: TerrainDef, pattern: str | None, number: int) -> TerrainStyle:
    """When the patterns have run out, a terrain's tiles show its `number`."""
    colour = terrain.background or terrain.colour or _NO_COLOUR
    lightness, edge = _fill_lightness(terrain), _with_lightness(colour, 0.32)
    ink = _with_lightness(colour, 0.7) if lightness < 0.4 else edge
    symbol: Symbol = [
        lines(pattern, ink, 0.36) if pattern else centred((0, 0), str(number), 0.4, ink)
    ]
    edge_width = 0.025 if terrain.walkable else 0.1 if terrain.blocks_sight else 0.06
    return TerrainStyle(_with_lightness(colour, lightness), symbol, edge, edge_width)


def _fill_lightness(terrain: TerrainDef) -> float:
    """The harder it is to cross, the darker it is."""
    if terrain.walkable:
        return 0.85 if terrain.cost == 1 and not terrain.harmful else 0.76
    if terrain.enterable:
        return 0.66
    return 0.56 if terrain.blocks_sight else 0.2


def _with_lightness(colour: Colour, lightness: float) -> Colour:
    hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    parts = colorsys.hls_to_rgb(hue, lightness, saturation * 0.8)
    return "#" + bytes(round(part * 255) for part in parts).hex()
