"""Turning, flipping, resizing and cropping, of a whole vault or of a piece lifted from one."""

from dataclasses import replace
from typing import NamedTuple

from app.ui.editor.carried_rooms import PlacedRoom, rooms_within
from app.ui.editor.drawing import ROCK, Drawing, Tile, Tiles, built_in
from generation.authored.model import MAP_LIMIT
from generation.authored.stamp import oriented
from generation.model.geometry import Box, Pos, neighbours

TURN, FLIP_ACROSS, FLIP_DOWN = 1, 4, 6
"""As `oriented` numbers them."""

_WIDEST = MAP_LIMIT - 2

Rows = tuple[str, ...]


class Clip(NamedTuple):
    """Lifted tiles, from its own top left. Rock is left out, so it is see-through."""

    tiles: Tiles
    width: int
    height: int
    rooms: tuple[PlacedRoom, ...] = ()
    """On a map, the rooms that lie wholly in it."""

    @classmethod
    def lifted(cls, drawing: Drawing, box: Box) -> "Clip":
        tiles = {(x - box.x, y - box.y): tile for (x, y), tile in drawing.tiles(box).items()}
        return cls(tiles, box.width, box.height, rooms_within(drawing, box))

    def at(self, corner: Pos) -> dict[Pos, Tile]:
        return {(x + corner[0], y + corner[1]): tile for (x, y), tile in self.tiles.items()}

    def oriented(self, way: int) -> "Clip":
        right, bottom = self.width - 1, self.height - 1

        def moved(x: int, y: int) -> Pos:
            if way == TURN:
                return bottom - y, x
            return (right - x, y) if way == FLIP_ACROSS else (x, bottom - y)

        tiles = {moved(*at): tile for at, tile in self.tiles.items()}
        rooms = tuple((room, tuple(moved(*at) for at in inside)) for room, inside in self.rooms)
        size = (self.height, self.width) if way == TURN else (self.width, self.height)
        return Clip(tiles, *size, rooms)


def hole(drawing: Drawing, box: Box) -> dict[Pos, Tile]:
    """What is left where a piece is lifted: floor inside a room, and rock at its edge."""
    inside = len(drawing.dug(box.grown())) == box.grown().area
    return dict.fromkeys(box.tiles(), built_in("." if inside else ROCK))


def turned(drawing: Drawing, way: int) -> Drawing:
    return drawing.changed(rows=oriented(drawing.padded.rows, way))


def resized(drawing: Drawing, width: int, height: int) -> Drawing:
    """The plainest rows and columns are repeated or taken out, so the walls stay closed."""
    meanings = drawing.vault.meanings.items()
    terrain = "".join(glyph for glyph, options in meanings if options[0].kind == "terrain")
    rows = _transposed(_stretched(_transposed(drawing.vault.rows), width, f"#. {terrain}"))
    return _redrawn(drawing, _stretched(rows, height, f"#. {terrain}"))


def cropped(drawing: Drawing, box: Box) -> Drawing:
    """What the cut leaves open is walled in."""
    box = box._replace(width=min(box.width, _WIDEST), height=min(box.height, _WIDEST))
    kept = drawing.tiles(box)
    ground = [at for at, tile in kept.items() if tile.kind not in ("wall", "entrance")]
    cut = {at for x, y in ground for at in Box(x, y, 1, 1).grown().tiles() if not box.holds(at)}
    glyphs = dict.fromkeys(cut, "#") | {at: tile.glyph for at, tile in kept.items()}
    for at, tile in kept.items():
        if tile.kind == "entrance" and all(each in glyphs for each in neighbours(at)):
            glyphs[at] = "."
    frame = box.grown()
    across, down = range(frame.x, frame.x + frame.width), range(frame.y, frame.y + frame.height)
    rows = tuple("".join(glyphs.get((x, y), ROCK) for x in across) for y in down)
    return _redrawn(drawing, Drawing(replace(drawing.padded, rows=rows)).vault.rows)


def _redrawn(drawing: Drawing, rows: Rows) -> Drawing:
    gone = set("".join(drawing.padded.rows)) - set("".join(rows))
    legend = {glyph: o for glyph, o in drawing.padded.legend.items() if glyph not in gone}
    return drawing.recentred(replace(drawing.padded, rows=rows, legend=legend))


def _transposed(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def _stretched(rows: Rows, count: int, repeatable: str) -> Rows:
    """A repeated row keeps only its `repeatable` glyphs."""
    lines = list(rows)
    while lines and len(lines) != count:
        # Taking each side in turn keeps what was in the middle there.
        side = len(lines) * (1 + 2 * (len(lines) % 2)) / 4
        inner = range(1, len(lines) - 1) or range(len(lines))
        y = min(inner, key=lambda y: (_detail(lines[y], repeatable), abs(y - side)))
        if len(lines) > count:
            del lines[y]
        else:
            row = lines[y].replace("@", "#")
            lines.insert(y, "".join(glyph if glyph in repeatable else "." for glyph in row))
    return tuple(lines)


def _detail(row: str, repeatable: str) -> int:
    return 100 * sum(glyph not in repeatable for glyph in row) + row.count("#")
