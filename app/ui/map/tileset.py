"""Turns terrain, light and sprites into cells, in a palette's colours."""

from functools import lru_cache

from app.ui.look import Look
from app.ui.map.cell import Cell, Sprite
from app.ui.map.colour import BLACK, RGB, WHITE, brightness, legible, mix, rgb, shine
from app.ui.map.textures import Grain, grain_at
from app.ui.themes import DARK, LIGHT
from generation.content.scenery import Palette
from generation.model.floor import LAVA, STAIRS_DOWN, STAIRS_UP, WALL
from generation.model.geometry import Pos

MEMORY = 0
"""The light of a tile that is remembered but not in sight."""
EVEN = 5
"""The light for a map with no hero on it."""
BRIGHTEST = 8

_EMBER: RGB = (255, 96, 16)
_MOLTEN: RGB = (255, 208, 80)
_DUSK: RGB = (150, 164, 214)
STAIRS = {
    STAIRS_UP: Sprite("< ", "#cfe6ff", backing=0.2),
    STAIRS_DOWN: Sprite("> ", "#fff0a8", backing=0.3),
}


def light_at(source: Pos, at: Pos, reach: int = 8) -> int:
    """From `BRIGHTEST` at the source, down to 1 at its `reach`."""
    distance = ((source[0] - at[0]) ** 2 + (source[1] - at[1]) ** 2) ** 0.5
    return max(BRIGHTEST - int(distance * (BRIGHTEST - 1) / max(reach, 1)), 1)


@lru_cache(maxsize=16)
def tileset(palette: Palette, look: Look) -> "Tileset":
    return Tileset(palette, look)


class Tileset:
    """Get one from `tileset`, so that its cells are mixed only once."""

    def __init__(self, palette: Palette, look: Look) -> None:
        self.palette, self.look = palette, look
        self.paper = rgb(str((DARK if look.dark else LIGHT).background))
        self.void = Cell("  ", self.paper, self.paper)
        """Rock, and whatever has not been seen."""
        self._cells: dict[tuple[str, Grain, int, int], Cell] = {}

    def ground(self, terrain: str, at: Pos, light: int = EVEN, glow: int = 0) -> Cell:
        """`terrain` is a glyph of a floor's rows. `glow` is 0 to 2, for the nearness of lava."""
        key = terrain, grain_at(self.palette.texture, terrain == WALL, at), light, glow
        cell = self._cells.get(key)
        if cell is None:
            cell = self._cells[key] = self._ground(*key)
        return cell

    def put(self, ground: Cell, sprite: Sprite, *, remembered: bool = False) -> Cell:
        colour = rgb(sprite.colour)
        fg = legible(colour, brightness(ground.bg) < 0.5)
        bg = mix(ground.bg, self.paper, 0.45) if sprite.bold and self.look.dark else ground.bg
        bg = mix(bg, colour if self.look.dark else fg, sprite.backing / (1 + remembered))
        if remembered:
            fg = mix(fg, bg, 0.3)
        return Cell(sprite.text, fg, bg, sprite.bold and not remembered)

    def mark(self, cell: Cell, colour: str, sign: str, amount: float = 0.45) -> Cell:
        """Wash a tile with colour, and set `sign` in its second column for those who see none."""
        washed = cell.tinted(rgb(colour), amount)
        fg = mix(washed.fg, WHITE if self.look.dark else BLACK, amount)
        return Cell(cell.text[0] + sign, fg, washed.bg, cell.bold)

    def _ground(self, terrain: str, grain: Grain, light: int, glow: int) -> Cell:
        if terrain == LAVA:
            return self._lava(grain, light)
        wall = terrain == WALL
        if not self.look.shades:  # Near shades round to unlike hues, so use just the one.
            grain, light, glow = grain._replace(tone=1), light and EVEN, 0
        bg = self._lit(self._surface(wall, grain.tone), wall, light)
        if glow and light:
            bg = mix(bg, _EMBER, 0.11 * glow)
        if terrain in STAIRS:
            return self.put(Cell("", bg, bg), STAIRS[terrain], remembered=not light)
        if wall and self.look.ascii:
            return Cell("##", shine(bg, WHITE, 1.45 if self.look.dark else 0.7), bg)
        if wall and not self.look.colour:
            return Cell("██" if light else "▒▒", bg, self.paper)
        if grain.accent and light:
            fg = mix(bg, rgb(self.palette.accent), 0.4 + 0.07 * light)
        else:
            fg = shine(bg, WHITE, grain.mark if wall or self.look.dark else 0.68)
        plain = not wall and (self.look.ascii or not self.look.colour)
        return Cell(("· " if light else ". ") if plain else grain.text, fg, bg)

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
            if not self.look.shades:
                return shine(WHITE, WHITE, 0.23 if wall else 0.08)
            grey = round(brightness(surface) * 255)
            dusk = shine(mix(surface, (grey, grey, grey), 0.45), _DUSK)
            return shine(dusk, WHITE, (0.25 if wall else 0.095) / max(brightness(dusk), 0.01))
        if wall:
            return shine(surface, mix(WHITE, lamp, 0.2 + 0.55 * near), 0.58 + 0.62 * near)
        return mix(shine(surface, WHITE, 0.75 + 0.15 * near), lamp, 0.17 * near**2)

    def _lava(self, grain: Grain, light: int) -> Cell:
        bg, fg = shine(_EMBER, WHITE, 0.8 * grain.tone**2), _MOLTEN
        if light == MEMORY:
            bg, fg = mix(bg, self.paper, 0.6), mix(fg, self.paper, 0.55)
        return Cell("~~" if self.look.ascii else "≈~" if grain.tone < 1 else "~≈", fg, bg)
