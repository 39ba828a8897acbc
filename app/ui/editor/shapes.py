"""The tiles that each tool's stroke covers."""

from collections.abc import Mapping

from app.ui.editor.drawing import ROCK, Drawing, Tile, Tiles, built_in
from generation.authored.model import THING_KINDS, Piece
from generation.content.terrain import TerrainDef
from generation.model.geometry import Box, Pos, neighbours
from generation.model.terrain import WALL_ID

MIRRORS = ("off", "left and right", "top and bottom", "four ways")
"""Bit 1 mirrors across, and bit 2 down."""

_UNDER = {"entrance": "#", "secret": "#"}
_BARE = ("wall", "floor", "rock")


def box_between(a: Pos, b: Pos) -> Box:
    return Box(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)


def outline(box: Box) -> list[Pos]:
    return [at for at in box.tiles() if not box.grown(-1).holds(at)]


def room(drawing: Drawing, box: Box) -> Tiles:
    """Walls round a floor. It joins a room that it overlaps, and is a cell inside one."""
    here = drawing.dug(box)
    is_cell = len(here) == box.area
    walls = {at: built_in("#") for at in outline(box) if is_cell or at not in here}
    solid = (at for at in box.grown(-1).tiles() if drawing.tile_at(at).glyph in "# @")
    return walls | dict.fromkeys(solid, built_in("."))


def flood(drawing: Drawing, start: Pos) -> list[Pos]:
    rows, area = drawing.padded.rows, drawing.area
    found, seen, glyph = [start], {start}, rows[start[1]][start[0]]
    for tile in found:
        for at in neighbours(tile):
            if at not in seen and area.holds(at) and rows[at[1]][at[0]] == glyph:
                seen.add(at)
                found.append(at)
    return found


def erased(drawing: Drawing, path: list[Pos]) -> Tiles:
    """A stroke that begins on a thing or a terrain removes only those. Any other leaves rock."""
    if drawing.tile_at(path[0]).kind in _BARE:
        return dict.fromkeys(path, built_in(ROCK))
    tiles = {at: drawing.tile_at(at) for at in path}
    return {at: under(tile) for at, tile in tiles.items() if tile.kind not in _BARE}


def under(tile: Tile) -> Tile:
    """What is left when a thing is taken away."""
    if tile.piece and tile.piece.terrain == WALL_ID:
        return built_in("#")
    if tile.piece and tile.piece.terrain:
        return Tile.of(Piece("terrain", tile.piece.terrain))
    return built_in(_UNDER.get(tile.kind, "."))


def ground_of(tile: Tile) -> str | None:
    """The terrain that a tile is, or stands on. None for bare floor."""
    if tile.kind in ("wall", "rock"):
        return WALL_ID
    return tile.piece and tile.piece.terrain_id


def keeping_terrain(drawing: Drawing, tiles: Tiles, terrain: Mapping[str, TerrainDef]) -> Tiles:
    """`tiles`, with each thing standing on the walkable terrain that it is painted over."""
    kept = dict(tiles)
    for at, tile in tiles.items():
        if tile.kind == "wired" and tile.options[0].state == "terrain":
            kept[at] = Tile.of(tile.options[0]._replace(terrain=ground_of(drawing.tile_at(at))))
        elif tile.kind in THING_KINDS and not tile.options[0].terrain:
            ground = ground_of(drawing.tile_at(at))
            if ground and ground in terrain and terrain[ground].walkable:
                kept[at] = Tile.of(tile.options[0]._replace(terrain=ground))
    return kept


def with_thing_moved(
    drawing: Drawing, start: Pos, end: Pos, terrain: Mapping[str, TerrainDef]
) -> Drawing:
    """It changes places with any thing that is at `end`. The ground of both stays."""
    if start == end:
        return drawing
    thing, other = drawing.tile_at(start), drawing.tile_at(end)
    is_swap = other.kind in THING_KINDS or other.kind in ("up", "down")
    tiles = {start: _off_its_ground(other) if is_swap else under(thing)}
    tiles[end] = thing if under(thing).options == other.options else _off_its_ground(thing)
    return drawing.painted(keeping_terrain(drawing, tiles, terrain))


def _off_its_ground(tile: Tile) -> Tile:
    piece = tile.piece
    return Tile.of(piece._replace(terrain=None)) if piece and piece.terrain else tile


def mirrored(tiles: Tiles, about: Box, mirror: int) -> dict[Pos, Tile]:
    """With their reflections in the middle lines of `about`."""
    across, down = 2 * about.x + about.width - 1, 2 * about.y + about.height - 1
    found = dict(tiles)
    if mirror & 1:
        found = {(across - x, y): tile for (x, y), tile in found.items()} | found
    if mirror & 2:
        found = {(x, down - y): tile for (x, y), tile in found.items()} | found
    return found
