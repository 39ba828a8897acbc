"""Draws a map in full after a pause, and in between only the tiles that a stroke changes."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from app.ui.editor.drawing import ROCK, Drawing
from app.ui.editor.render import draw_vault, rock_cell, tileset_for
from app.ui.editor.tile_display import cell_of
from app.ui.floor_views.tile_floor import TileFloorView
from app.ui.look import Look
from app.ui.map.cell import Cells
from app.ui.map.colour import RGB
from app.ui.map.floor_drawing import draw_air
from app.ui.map.highlight import ALARM, GOLD, VIOLET, badge, wash
from app.ui.map.pixels import Pixels
from app.ui.tabs.maps.analysis import MapAnalysis
from generation.authored.maps.generator import MapGenerator
from generation.authored.model import Vault
from generation.content.model import Content
from generation.model.geometry import Box, Pos
from generation.model.tiles import grid_of

KEPT: RGB = (80, 214, 150)

_THING_COLOURS: dict[str, RGB] = {
    "monster": ALARM, "chest": GOLD, "item": GOLD, "key": GOLD, "door": (150, 96, 48),
    **dict.fromkeys(("trap", "pit", "plate"), VIOLET),
}  # fmt: skip
_ROOM_NUMBER: RGB = (88, 104, 140)
_SOLID = f"#{ROCK}"
_MOST_PATCHED = 1500
"""With more changed tiles than this, it is quicker to draw the whole map."""


def draw_map(vault: Vault, content: Content, look: Look) -> Cells:
    """Wall that touches nothing but wall is drawn as rock."""
    vault = Drawing.of(vault).padded
    rows = [list(row.replace("#", ROCK)) for row in vault.rows]
    solid = grid_of(vault.width, vault.height).matching(vault.rows, _SOLID)
    for x, y in solid.inverse().grown() & solid:
        rows[y][x] = "#"
    walled = replace(vault, rows=tuple(map("".join, rows)))
    return draw_vault(walled, content, look, rock_cell(tileset_for(vault, content, look)))


def draw_analysed(analysis: MapAnalysis, look: Look) -> Cells:
    """With its dark rooms, what is kept, and each room's number."""
    content, floor, free = analysis.sources.content, analysis.floor, analysis.free_tiles
    cells, tiles = (
        draw_map(analysis.vault, content, look),
        tileset_for(analysis.vault, content, look),
    )
    bare = free & floor.grid.matching(floor.terrain.rows, ".")
    dark = floor.grid.union(room.tiles for room in analysis.rooms.rooms if room.entry.dark)
    draw_air(cells, dark, {}, bare, content, tiles)
    wash(cells, analysis.kept - bare, KEPT, 0.22)
    wash(cells, analysis.kept & bare, KEPT, 0.22, "" if look.colour else "k")
    for index, room in enumerate(floor.rooms):
        at = analysis.middle_of(index)
        if at in free and room.number and room.number < 100:
            badge(cells, at, str(room.number), _ROOM_NUMBER)
    return cells


def outline_of(analysis: MapAnalysis, look: Look, with_things: bool = False) -> Pixels:
    """The ground alone, which still reads when it is shrunk."""
    view = TileFloorView(MapGenerator(analysis.sources, analysis.vault), look)
    pixels = [list(row) for row in view.thumbnail(replace_fields(analysis.floor, rooms=()))]
    for x, y in analysis.kept & analysis.survey.ground:
        pixels[y][x] = KEPT
    for thing in analysis.floor.things if with_things else ():
        x, y = thing.at
        pixels[y][x] = _THING_COLOURS.get(thing.kind, pixels[y][x])
    return pixels


class MapPicture:
    """The cells of one version of a map, from which those of the next few strokes are made."""

    def __init__(
        self,
        content: Content,
        look: Look,
        drawing: Drawing | None = None,
        cells: Cells | None = None,
    ) -> None:
        """Given no `drawing` and its `cells`, it draws in full the first that it is asked for."""
        self._content, self._look, self._cells = content, look, cells or []
        self._rows = drawing.padded.rows if drawing else ()
        self._area = drawing.area if drawing else Box(0, 0, 0, 0)

    def cells_for(self, drawing: Drawing) -> Cells:
        vault, content = drawing.padded, self._content
        changed = list(self._changed(vault.rows)) if drawing.area == self._area else None
        if changed is None or len(changed) > _MOST_PATCHED:
            self._rows, self._area, changed = vault.rows, drawing.area, []
            self._cells = draw_map(vault, content, self._look)
        cells, tiles = [list(row) for row in self._cells], tileset_for(vault, content, self._look)
        walls = {at for tile in changed for at in self._around(tile) if _is_solid(vault, at)}
        for x, y in {*changed, *walls}:
            is_wall = (x, y) in walls
            if is_wall and all(_is_solid(vault, at) for at in self._around((x, y))):
                cells[y][x] = rock_cell(tiles)
            else:
                tile = drawing.tile_for("#") if is_wall else drawing.tile_at((x, y))
                cells[y][x] = cell_of(tile, (x, y), tiles, content)
        return cells

    def _changed(self, rows: tuple[str, ...]) -> Iterator[Pos]:
        for y, (old, new) in enumerate(zip(self._rows, rows, strict=True)):
            if old != new:
                yield from ((x, y) for x, glyph in enumerate(new) if glyph != old[x])

    def _around(self, at: Pos) -> Iterator[Pos]:
        return filter(self._area.holds, Box(*at, 1, 1).grown().tiles())


def _is_solid(vault: Vault, at: Pos) -> bool:
    return vault.rows[at[1]][at[0]] in _SOLID
