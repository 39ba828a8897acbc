"""Collects the tiles that a reader finds, at any coordinates, and makes a map of them."""

from dataclasses import replace

from generation.authored.importers.source_map import over_limit
from generation.authored.maps.areas import area_of
from generation.authored.maps.convert import terrain_glyph
from generation.authored.maps.details import MapDetails, MapRoom
from generation.authored.model import (
    GLYPH_OF_PIECE,
    GLYPHS,
    MAP_KIND,
    MAP_LIMIT,
    Options,
    Piece,
    Vault,
    listed_glyph,
)
from generation.authored.wire_pieces import piece_of_part
from generation.authored.writer import id_for
from generation.model.geometry import Box, Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.model.tiles import grid_of
from generation.model.wiring import WirePart
from generation.textfile import Unreadable

_TERRAIN_OF_KIND = {
    "wall": WALL_ID, "rock": WALL_ID, "floor": FLOOR_ID, "entrance": FLOOR_ID,
    "up": STAIRS_UP_ID, "down": STAIRS_DOWN_ID,
}  # fmt: skip


class MapBuilder:
    def __init__(self, name: str, tier: int = 1) -> None:
        self.name, self.tier = name, tier
        self.terrain: dict[Pos, str] = {}
        """By id. What is not here is wall."""
        self.things: dict[Pos, Piece] = {}
        self.wiring: dict[Pos, WirePart] = {}
        self.rooms: list[MapRoom] = []
        """Each by its `box`, in the reader's coordinates."""
        self.details = MapDetails()
        self.lost: list[str] = []
        """What was dropped or guessed."""

    def put(self, at: Pos, piece: Piece) -> None:
        """Terrain replaces terrain. A thing stands on what is there, or else on floor."""
        if terrain := piece.id if piece.kind == "terrain" else _TERRAIN_OF_KIND.get(piece.kind):
            self.terrain[at] = terrain
            return
        if self.terrain.get(at, WALL_ID) == WALL_ID:
            self.terrain[at] = FLOOR_ID
        both = {each.kind: each for each in (self.things.get(at), piece) if each}
        if both.keys() == {"chest", "key"}:
            piece = both["chest"]._replace(link=both["key"].link)
        elif at in self.things:
            self.note("where two things shared a tile, only the last was kept")
        self.things[at] = piece

    def note(self, loss: str) -> None:
        if loss not in self.lost:
            self.lost.append(loss)

    def extent(self) -> Box:
        """All that was drawn, and a ring of wall wherever that is open at its edge."""
        inside = [at for at, terrain in self.terrain.items() if terrain != WALL_ID]
        if not inside:
            raise Unreadable("it has no floor to stand on")
        ringed = [(x + d, y + d) for x, y in inside for d in (-1, 1)]
        box = Box.around([*self.terrain, *ringed])
        if max(box.width, box.height) > MAP_LIMIT:
            raise Unreadable(over_limit(box.width, box.height))
        return box

    def build(self) -> Vault:
        left, top, width, height = self.extent()
        legend: dict[str, Options] = {}
        glyphs = {name: terrain_glyph(name, name[0], legend) for name in self.terrain_ids()}
        rows = [["#"] * width for _ in range(height)]
        for (x, y), name in self.terrain.items():
            rows[y - top][x - left] = glyphs[name]
        for index, ((x, y), piece) in enumerate(self._pieces().items()):
            under = self.terrain[x, y]
            if glyphs[under] in ("<>" if piece.state == "terrain" else "<>#"):
                self.note("things on stairs or under walls were left out")
                continue
            piece = piece._replace(terrain=None if under == FLOOR_ID else under)
            rows[y - top][x - left] = glyph = GLYPH_OF_PIECE.get(piece) or listed_glyph(index)
            if glyph not in GLYPHS:
                legend[glyph] = (piece,)
        details = replace(
            self.details,
            way_down=STAIRS_DOWN_ID in glyphs,
            rooms=tuple(self._moved(room, Box(left, top, width, height)) for room in self.rooms),
        )
        return Vault(
            id=id_for(self.name),
            name=self.name,
            tier=self.tier,
            kind=MAP_KIND,
            rows=(),
            details=details,
        ).redrawn(rows, legend)

    def _pieces(self) -> dict[Pos, Piece]:
        pieces = dict(self.things)
        for at, part in self.wiring.items():
            there = pieces.get(at)
            if part.kind == "death" and there and there.kind == "monster":
                pieces[at] = there._replace(link=part.wire)
            elif part.kind == "death":
                self.note('a wired "death" with no monster on its tile was left out')
            elif there or at not in self.terrain:
                self.note("a wired object on a thing, or off the map, was left out")
            else:
                pieces[at] = piece_of_part(part)
        return pieces

    def terrain_ids(self) -> list[str]:
        return sorted(set(self.terrain.values()))

    def _moved(self, room: MapRoom, extent: Box) -> MapRoom:
        def moved(box: Box) -> Box:
            return box._replace(x=box.x - extent.x, y=box.y - extent.y)

        grid = grid_of(extent.width, extent.height)
        tiles = grid.union(grid.box(moved(box)) for box in room.tiles)
        return replace(room, box=room.box and moved(room.box), tiles=area_of(tiles))
