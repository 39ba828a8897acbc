"""Draws the Realm's overworld: its terrain, its town, its camps and its portals."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from app.ui.look import Look
from app.ui.map.basic_colours import DARK_GREY
from app.ui.map.cell import Cell, Cells, paper_of
from app.ui.map.colour import RGB, WHITE, brightness, legible, mix, rgb, shine
from app.ui.map.textures import noise
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.scenery import Terrain
from generation.model.geometry import Pos
from generation.realm.model import Entrance, Overworld, Tile

Light = Literal["unknown", "known", "lit"]


def terrain_of(content: Content) -> dict[Tile, Terrain]:
    """How each overworld tile looks. The shipped table fills in for a save that has none."""
    table = load_content().realm.terrain | content.realm.terrain
    return {Tile[name.upper()]: terrain for name, terrain in table.items()}


_ALARM: RGB = (214, 48, 96)
_MIST: RGB = (70, 78, 96)
_SUN: RGB = (255, 240, 190)
_SPINNER, _ASCII_SPINNER = "◐◓◑◒", "O0Oo"
_GAUGE = "▁▂▃▄▅▆▇"
_PULSE = (0, 0.2, 0.4, 0.2)


def portal_colour(content: Content, entrance: Entrance) -> str:
    return content.palettes[content.realm.templates[entrance.template].palette].accent


class LandPainter:
    """Makes the cells of one overworld."""

    def __init__(self, land: Overworld, look: Look, terrain: dict[Tile, Terrain]) -> None:
        self.land, self.look, self.terrain, grid = land, look, terrain, land.terrain.grid
        self._square = replace(terrain[Tile.ROAD], grains=("┼┼",), plain="++")
        self._void = rgb(terrain[Tile.DUNGEON_ENTRANCE].ground)
        self.paper = paper_of(look)
        deep = grid.matching(land.rows, Tile.WATER).inverse().grown().neighbours().inverse()
        self._extremes = deep | grid.matching(land.rows, Tile.MOUNTAIN).shrunk()

    def ground(self, at: Pos, light: Light = "known") -> Cell:
        tile = Tile(self.land.glyph_at(at))
        terrain = self._square if at == self.land.town and tile is Tile.TOWN else self.terrain[tile]
        return _ground(terrain, noise(at) % 42, at in self._extremes, light, self.look)

    def rows(self, light: Light = "known") -> Cells:
        grid = self.land.terrain.grid
        return [[self.ground((x, y), light) for x in range(grid.width)] for y in range(grid.height)]

    def ready_portal(self, colour: str, tier: int | str, frame: int = 0) -> Cell:
        spinner = (_ASCII_SPINNER if self.look.ascii else _SPINNER)[frame % 4]
        return Cell(
            f"{spinner}{tier}", self._void, mix(rgb(colour), WHITE, _PULSE[frame % 4]), True
        )

    def occupied_portal(self, frame: int) -> Cell:
        spark = ("*+" if self.look.ascii else "●○")[frame % 2]
        return Cell(f"{spark}@", WHITE, mix(_ALARM, self._void, 0.3 * (frame % 2)), True)

    def cooling_portal(self, colour: str, done: float) -> Cell:
        """`done` runs from 0 to 1, and fills a gauge."""
        gauge = "._-=" if self.look.ascii else _GAUGE
        text = "x" + gauge[min(int(done * len(gauge)), len(gauge) - 1)]
        return Cell(text, mix((150, 150, 160), rgb(colour), done), (28, 28, 36))

    def camp(self, lit: bool, frame: int = 0) -> Cell:
        camp = self.terrain[Tile.CAMP]
        tent, ground = (camp.plain if self.look.ascii else camp.grains[0])[0], rgb(camp.ground)
        if not lit:
            return Cell(f"{tent}.", (170, 160, 150), ground)
        flame = mix(rgb(camp.ink), _SUN, 0.5 * (frame % 2))
        return Cell(f"{tent}*", flame, mix(ground, flame, 0.18), True)

    def put(self, ground: Cell, text: str, colour: str, *, dim: bool = False) -> Cell:
        """Something that stands on the land, on a patch that sets it off."""
        bg = mix(ground.bg, self.paper, 0.35 if dim else 0.7)
        fg = legible(rgb(colour), self.look.dark)
        return Cell(text, mix(fg, bg, 0.3) if dim else fg, bg, not dim)


@lru_cache(maxsize=4096)
def _ground(terrain: Terrain, grain: int, extreme: bool, light: Light, look: Look) -> Cell:
    """`extreme` is deep water, or a peak under snow."""
    bg, fg = shine(rgb(terrain.ground), WHITE, 0.96 + 0.04 * (grain % 3)), rgb(terrain.ink)
    if extreme and terrain.heart:
        heart = rgb(terrain.heart)
        bg, fg = heart, WHITE if brightness(heart) > brightness(bg) else mix(fg, heart, 0.5)
    if not look.dark:
        bg, fg = mix(shine(bg, WHITE, 1.7), WHITE, 0.42), shine(bg, WHITE, 0.95)
    if light == "unknown":
        paper = paper_of(look)
        bg, fg = (mix(mix(colour, _MIST, 0.25), paper, 0.6) for colour in (bg, fg))
    elif light == "lit":
        bg, fg = mix(shine(bg, WHITE, 1.12), _SUN, 0.07), shine(fg, WHITE, 1 + 0.18 * look.dark)
    if look.basic and light == "unknown":
        return Cell(terrain.plain[0] + " ", DARK_GREY, paper_of(look))
    if look.basic:  # Most grounds would round to one green, so the characters carry the colour.
        return Cell(terrain.plain, legible(rgb(terrain.ink), look.dark), paper_of(look))
    if look.colour and not look.ascii:
        return Cell(terrain.grains[grain % len(terrain.grains)], fg, bg)
    return Cell(terrain.plain[0] + " " if light == "unknown" else terrain.plain, fg, bg)
