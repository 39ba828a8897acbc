"""Turns terrain, light and sprites into cells, in a palette's colours."""

from functools import lru_cache
from math import dist

from app.ui.look import Look
from app.ui.map.basic_colours import DARK_GREY, GREY
from app.ui.map.cell import Cell, Sprite, paper_of
from app.ui.map.colour import BLACK, RGB, WHITE, brightness, ink_on, legible, mix, rgb, shine
from app.ui.map.glow import Glow
from app.ui.map.textures import Grain, grain_at, noise, phase_at
from generation.content.scenery import Palette
from generation.content.terrain import TerrainDef
from generation.model.floor import FLOOR, WALL
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID

MEMORY = 0
"""The light of a tile that is remembered but not in sight."""
EVEN = 5
"""The light for a map with no hero on it."""
BRIGHTEST = 8

_DUSK: RGB = (150, 164, 214)
_UNCOLOURED = "#a8a49a"
_STAIRS = {
    STAIRS_UP_ID: Sprite("< ", "#cfe6ff", backing=0.2),
    STAIRS_DOWN_ID: Sprite("> ", "#fff0a8", backing=0.3),
}
_BARE_FLOOR = TerrainDef(id=FLOOR_ID, name="Floor", glyph=FLOOR)

_RIPPLES = tuple(Grain("", tone) for tone in (1, 1.07, 0.95, 1.03, 0.98))

_CellKey = tuple[Grain, int, int, Glow | None]


def is_wall_like(terrain: TerrainDef) -> bool:
    return terrain.blocks_sight and not terrain.walkable


def is_liquid(terrain: TerrainDef) -> bool:
    """Whether it shimmers. Terrain that soaks or scorches whatever is in it does."""
    return bool(terrain.emits and terrain.patterns)


def terrain_sprite(terrain: TerrainDef, look: Look) -> Sprite:
    """A terrain as a legend or a list shows it, away from any map."""
    if terrain.id in _STAIRS:
        stairs = _STAIRS[terrain.id]
        return stairs._replace(text=f"{terrain.glyph} ", colour=terrain.colour or stairs.colour)
    colour = terrain.colour or terrain.background or _UNCOLOURED
    return Sprite(_pattern(terrain, 0, look), colour, bold=False)


def _pattern(terrain: TerrainDef, index: int, look: Look) -> str:
    if terrain.patterns and look.colour and not look.ascii:
        return terrain.patterns[index]
    return terrain.glyph * 2


def light_at(source: Pos, at: Pos, reach: int = 8) -> int:
    """From `BRIGHTEST` at the source, down to 1 at its `reach`."""
    return max(BRIGHTEST - int(dist(source, at) * (BRIGHTEST - 1) / max(reach, 1)), 1)


@lru_cache(maxsize=4096)
def _standing_on(ground: RGB, sprite: Sprite, remembered: bool, look: Look) -> Cell:
    colour = rgb(sprite.colour)
    bg = mix(ground, paper_of(look), 0.45) if sprite.bold and look.dark else ground
    fg = legible(colour, brightness(bg) < 0.5)
    if not look.basic:
        bg = mix(bg, colour if look.dark else fg, sprite.backing / (1 + remembered))
    if remembered:
        fg = mix(fg, bg, 0.3)
    return Cell(sprite.text, fg, bg, sprite.bold and not remembered)


@lru_cache(maxsize=16)
def tileset(palette: Palette, look: Look) -> "Tileset":
    return Tileset(palette, look)


class Tileset:
    """Draws tiles in one palette. Get one from `tileset`, so that its cache is shared."""

    def __init__(self, palette: Palette, look: Look) -> None:
        self.palette, self.look = palette, look
        self.paper = paper_of(look)
        self.void = Cell("  ", self.paper, self.paper)
        """Rock, and whatever has not been seen."""
        self._cells: dict[str, tuple[TerrainDef, dict[_CellKey, Cell]]] = {}
        """By terrain id, since a whole definition is slow to hash."""

    def terrain(
        self,
        terrain: TerrainDef,
        at: Pos,
        light: int = EVEN,
        glow: Glow | None = None,
        frame: int = 0,
    ) -> Cell:
        """A tile with nothing on it. `glow` comes from `glow_map`, and `frame` moves liquids."""
        known, cells = self._cells.get(terrain.id) or (None, {})
        if known is not terrain:
            cells = cells if known == terrain else {}
            self._cells[terrain.id] = terrain, cells
        texture = "brick" if self.look.basic else self.palette.texture  # The others need shades.
        grain = grain_at(texture, is_wall_like(terrain), at)
        variant = noise(at) if terrain.patterns else 0
        if frame and is_liquid(terrain):
            variant = phase_at(at, frame)
            grain = grain if variant == noise(at) else _RIPPLES[variant % len(_RIPPLES)]
        key = grain, variant and variant % len(terrain.patterns), light, glow
        cell = cells.get(key)
        if cell is None:
            cell = cells[key] = self._draw(terrain, *key)
        return cell

    def under_thing(
        self, terrain: TerrainDef, at: Pos, light: int = EVEN, glow: Glow | None = None
    ) -> Cell:
        """The ground to `put` a sprite on: bare floor, unless the terrain has its own colour."""
        shows = terrain.background and not is_wall_like(terrain)
        return self.terrain(terrain if shows else _BARE_FLOOR, at, light, glow)

    def put(self, ground: Cell, sprite: Sprite, *, remembered: bool = False) -> Cell:
        return _standing_on(ground.bg, sprite, remembered, self.look)

    def mark(self, cell: Cell, colour: str, sign: str, amount: float = 0.45) -> Cell:
        """Tint a tile, and put `sign` in its second column so that it shows without colour."""
        washed = cell.tinted(rgb(colour), amount)
        fg = mix(washed.fg, WHITE if self.look.dark else BLACK, amount)
        return Cell(cell.text[0] + sign, fg, washed.bg, cell.bold)

    def _draw(
        self, terrain: TerrainDef, grain: Grain, pattern: int, light: int, glow: Glow | None
    ) -> Cell:
        if not self.look.truecolor:  # Near shades round to unlike hues, so use just the one.
            grain, light, glow = grain._replace(tone=1), light and EVEN, None
        bg = self._background(terrain, grain.tone, light)
        if self.look.basic and not terrain.background:
            solid = is_wall_like(terrain) and light != MEMORY
            bg = rgb(self.palette.wall) if solid else self.paper
        if glow and light and not terrain.light:
            bg = mix(bg, *glow)
        if terrain.id in _STAIRS:
            stairs = terrain_sprite(terrain, self.look)
            return self.put(Cell("", bg, bg), stairs, remembered=not light)
        if terrain.glyph in (WALL, FLOOR) and not terrain.patterns and not terrain.colour:
            return self._textured(is_wall_like(terrain), grain, light, bg)
        fg = rgb(terrain.colour) if terrain.colour else mix(bg, ink_on(bg), 0.5)
        if not terrain.background or self._is_pale(terrain):
            fg = legible(fg, brightness(bg) < 0.5)
        text = _pattern(terrain, pattern, self.look)
        if light == MEMORY:
            fg = mix(fg, self.paper, 0.55 if terrain.background else 0.4)
            text = text if self.look.colour and not self.look.basic else terrain.glyph + "."
        cell = Cell(text, fg, bg)
        return cell if self.look.colour or light == MEMORY else cell.readable_in_grey()

    def _background(self, terrain: TerrainDef, tone: float, light: int) -> RGB:
        wall = is_wall_like(terrain)
        if not terrain.background:
            return self._lit(self._surface(wall, tone), wall, light)
        strength = 0.8 if terrain.light or light == MEMORY else 0.7 + 0.3 * light / BRIGHTEST
        bg = shine(rgb(terrain.background), WHITE, strength * tone**2)
        if self._is_pale(terrain):
            bg = mix(mix(bg, rgb(terrain.colour or terrain.background), 0.7), self.paper, 0.5)
        return mix(bg, self.paper, 0.6) if light == MEMORY else bg

    def _is_pale(self, terrain: TerrainDef) -> bool:
        """In the light theme, only what cannot be walked on keeps its dark background."""
        return terrain.walkable and not self.look.dark and not self.look.basic

    def _textured(self, wall: bool, grain: Grain, light: int, bg: RGB) -> Cell:
        """Plain wall or floor, in the palette's texture."""
        if self.look.basic and self.look.colour:
            return self._in_16_colours(wall, grain, light, bg)
        if wall and self.look.ascii:
            return Cell("##", shine(bg, WHITE, 1.45 if self.look.dark else 0.7), bg)
        if wall and not self.look.colour:
            return Cell("██" if light else "▒▒", bg, self.paper)
        if grain.accent and light:
            fg = mix(bg, rgb(self.palette.accent), 0.4 + 0.07 * light)
        else:
            fg = shine(bg, WHITE, grain.mark if wall or self.look.dark else 0.68)
        plain = not wall and (self.look.ascii or not self.look.colour or not self.look.truecolor)
        return Cell(("· " if light else ". ") if plain else grain.text, fg, bg)

    def _in_16_colours(self, wall: bool, grain: Grain, light: int, bg: RGB) -> Cell:
        """There are too few shades to show light by, so characters show it too."""
        if light == MEMORY:
            return Cell(". " if not wall else "##" if self.look.ascii else "▒▒", DARK_GREY, bg)
        if wall:
            return Cell("##" if self.look.ascii else grain.text, BLACK, bg)
        return Cell("· ", GREY if self.look.dark else BLACK, bg)

    def _surface(self, wall: bool, tone: float) -> RGB:
        palette = self.palette
        if wall:
            return shine(rgb(palette.wall), WHITE, tone)
        if self.look.dark:
            return shine(rgb(palette.floor), WHITE, tone)
        return mix(WHITE, rgb(palette.wall), 0.2 + (1 - tone) * 0.4)

    def _lit(self, surface: RGB, wall: bool, light: int) -> RGB:
        lamp, near = rgb(self.palette.light), light / BRIGHTEST
        if not self.look.dark:
            if light == MEMORY:
                return mix(mix(surface, _DUSK, 0.25), self.paper, 0.5 if wall else 0.35)
            if wall:
                return shine(surface, WHITE, 0.95 - 0.15 * near)
            return mix(surface, mix(lamp, WHITE, 0.45), 0.15 + 0.7 * near)
        if light == MEMORY:
            if not self.look.truecolor:
                return shine(WHITE, WHITE, 0.23 if wall else 0.08)
            grey = round(brightness(surface) * 255)
            dusk = shine(mix(surface, (grey, grey, grey), 0.45), _DUSK)
            return shine(dusk, WHITE, (0.25 if wall else 0.095) / max(brightness(dusk), 0.01))
        if wall:
            return shine(surface, mix(WHITE, lamp, 0.2 + 0.55 * near), 0.58 + 0.62 * near)
        return mix(shine(surface, WHITE, 0.75 + 0.15 * near), lamp, 0.17 * near**2)
