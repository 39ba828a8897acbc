"""What can be seen of a room on coming in. Read-aloud text is made from this alone."""

from collections import Counter
from typing import NamedTuple

from generation.content.descriptions import RoomShape
from generation.describe.exits import Exit, RoomMap, touching_groups
from generation.model.geometry import Box
from generation.model.things import Secret
from generation.model.tiles import TileSet

FEET_A_SQUARE = 5
_RAGGED_CORNERS = 14
"""An outline that is not symmetrical and turns this often was not built."""


class RoomView(NamedTuple):
    tiles: TileSet
    box: Box
    """Round the room, less its alcoves."""
    shape: RoomShape
    pillars: int
    alcoves: int
    exits: list[Exit]
    inner_doors: TileSet

    def where(self, tiles: TileSet) -> str:
        """The part of the room that some tiles are in, such as `in the north-east corner`."""
        if 3 * len(largest := max(tiles.regions(), key=len)) > 2 * len(tiles):
            tiles = largest
        parts = Counter(self._part(x, y) for x, y in tiles)
        if len(parts) > 1 and 2 * len(tiles & self.tiles) > len(self.tiles):
            return "over most of the floor"
        rows, columns = ({part[axis] for part in parts} for axis in (0, 1))
        row = rows.pop() if len(rows) == 1 else None
        column = columns.pop() if len(columns) == 1 else None
        if row and column:
            return f"{'to' if self.shape in ('cave', 'round') else 'in'} the {row}-{column}" + (
                "" if self.shape in ("cave", "round") else " corner"
            )
        if row or column:
            return f"on the {row or column} side"
        if row == column == "":
            return "in the middle"
        if len(list(touching_groups(tiles))) > 1:
            return "here and there"
        box = tiles.bounds()
        row, column = self._part(*box.centre)
        side = "-".join(filter(None, (row, column)))
        return f"towards the {side}" if side else "across the middle"

    def _part(self, x: int, y: int) -> tuple[str, str]:
        box = self.box
        across, down = (x - box.x + 0.5) / box.width, (y - box.y + 0.5) / box.height
        return (
            "north" if down < 1 / 3 else "south" if down > 2 / 3 else "",
            "west" if across < 1 / 3 else "east" if across > 2 / 3 else "",
        )


def views_of(rooms: RoomMap) -> list[RoomView]:
    """Of every room. Where most of a floor is cave, so is any room that does not look built."""
    views = [view_of(rooms, index) for index in range(len(rooms.rooms))]
    natural = sum(len(view.tiles) for view in views if view.shape == "cave")
    if 2 * natural <= sum(len(view.tiles) for view in views):
        return views
    return [
        view if room.vault or _looks_built(view) else view._replace(shape="cave")
        for room, view in zip(rooms.floor.rooms, views, strict=True)
    ]


def _looks_built(view: RoomView) -> bool:
    """A stretch of tunnel can be square too, but it is open at its ends."""
    return view.shape != "uneven" and all(len(way.tiles) == 1 for way in view.exits)


def view_of(rooms: RoomMap, index: int) -> RoomView:
    """A secret door counts as wall, and what lies behind a door inside the room is left out."""
    grid, area = rooms.grid, rooms.rooms[index]
    exits = [each for each in rooms.exits(index) if not isinstance(each.door, Secret)]
    air = (area & rooms.open) - rooms.door_tiles
    ways_in = grid.union(each.tiles for each in exits).neighbours().adding(rooms.floor.entry)
    tiles = (ways_in & air).flood(air) or max(air.regions(), key=len, default=area)
    box = tiles.bounds() if tiles else rooms.floor.rooms[index].box
    rock = grid.box(box) - tiles
    outside = (rock - grid.box(box).shrunk()).flood(rock)
    outline = grid.box(box) - outside
    alcoves = _alcoves(outline)
    body = outline - alcoves or outline
    inner_doors = (tiles.neighbours() & area & rooms.door_tiles) - rooms.secrets
    return RoomView(
        tiles=tiles,
        box=body.bounds() if body else box,
        shape=_shape(outline, body),
        pillars=sum(len(block) <= 4 for block in (rock - outside).regions()),
        alcoves=len(alcoves),
        exits=exits,
        inner_doors=inner_doors,
    )


def _alcoves(outline: TileSet) -> TileSet:
    """Tiles with wall on three sides."""
    return (outline & outline.inverse().flanked()) - outline.flanked()


def _shape(outline: TileSet, body: TileSet) -> RoomShape:
    if not body:
        return "uneven"
    bounds, tiles = body.bounds(), set(body)
    long, short = sorted((bounds.width, bounds.height), reverse=True)
    fill = len(body) / bounds.area
    if fill == 1:
        return "square" if long == short else "long" if long >= 2 * short else "oblong"
    mirrors = (
        all((2 * bounds.x + bounds.width - 1 - x, y) in tiles for x, y in tiles),
        all((x, 2 * bounds.y + bounds.height - 1 - y) in tiles for x, y in tiles),
    )
    corners = _corners(body)
    if all(mirrors):
        whole = body.grid.box(bounds)
        gaps = list((whole - body).regions())
        square_gaps = all(len(gap) == gap.bounds().area > 1 for gap in gaps)
        if len(gaps) == 4 and all(len(gap - whole.shrunk()) for gap in gaps):
            if square_gaps and corners == 12:
                return "cross"
            if (bounds.x, bounds.y) not in tiles:
                return "round"
    if corners == 6 and fill < 0.9:
        return "bent"
    return "cave" if not any(mirrors) and _corners(outline) >= _RAGGED_CORNERS else "uneven"


def _corners(tiles: TileSet) -> int:
    """How often the outline turns: at each point where one or three of four tiles are in."""
    return len(tiles ^ tiles.shifted(1, 0) ^ tiles.shifted(0, 1) ^ tiles.shifted(1, 1))
