"""Draws a whole floor with nothing hidden, as the inspector and the painter show it."""

from collections.abc import Iterable, Sequence

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.sprites import sprite_of
from app.ui.map.tileset import Tileset, tileset
from generation.content.model import Content
from generation.content.scenery import Palette
from generation.grid.bits import bit_grid
from generation.model.floor import FLOOR, LAVA, WALL, Floor
from generation.model.geometry import Pos
from generation.model.things import Thing

ROCK = " "
_LAYERS = {"decor": 0, "key": 1, "item": 1, "monster": 3}


def palette_of(theme: str, content: Content) -> Palette:
    return content.palettes.get(theme) or next(iter(content.palettes.values()))


def lava_glow(rows: Sequence[str]) -> dict[Pos, int]:
    """2 beside lava and 1 a step further, for `Tileset.ground`."""
    grid = bit_grid(len(rows[0]), len(rows))
    near = grid.around(grid.glyphs(rows, LAVA))
    return dict.fromkeys(grid.tiles(grid.beside(near)), 1) | dict.fromkeys(grid.tiles(near), 2)


def draw_terrain(rows: Sequence[str], tiles: Tileset, *, buried: bool = False) -> list[list[Cell]]:
    """`rows` are all as wide. A space is rock, and so is wall that no floor touches, unless
    `buried` asks for it."""
    grid = bit_grid(len(rows[0]), len(rows))
    solid = grid.glyphs(rows, WALL + ROCK)
    drawn = grid.everything if buried else grid.around(grid.everything & ~solid)
    glow = lava_glow(rows)
    cells = [[tiles.void] * grid.width for _ in rows]
    for x, y in grid.tiles(drawn & ~grid.glyphs(rows, ROCK)):
        cells[y][x] = tiles.ground(rows[y][x], (x, y), glow=glow.get((x, y), 0))
    return cells


def draw_things(
    cells: list[list[Cell]], things: Iterable[Thing], tiles: Tileset, content: Content
) -> None:
    for thing in sorted(things, key=lambda thing: _LAYERS.get(thing.kind, 2)):
        x, y = thing.at
        ground = tiles.ground(FLOOR, thing.at)
        cells[y][x] = tiles.put(ground, sprite_of(thing, content, tiles.look))


def draw_floor(floor: Floor, content: Content, look: Look) -> list[list[Cell]]:
    tiles = tileset(palette_of(floor.theme, content), look)
    cells = draw_terrain(floor.rows, tiles)
    draw_things(cells, floor.things, tiles, content)
    return cells
