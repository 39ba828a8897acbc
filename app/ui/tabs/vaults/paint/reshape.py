"""Turning, flipping, resizing and cropping, of a whole vault or of a piece lifted from one."""

from dataclasses import replace
from typing import NamedTuple

from app.ui.tabs.vaults.paint.sheet import ROCK, Ink, Sheet, Tiles, built_in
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

    @classmethod
    def lifted(cls, sheet: Sheet, box: Box) -> "Clip":
        tiles = {(x - box.x, y - box.y): ink for (x, y), ink in sheet.tiles(box).items()}
        return cls(tiles, box.width, box.height)

    def at(self, corner: Pos) -> dict[Pos, Ink]:
        return {(x + corner[0], y + corner[1]): ink for (x, y), ink in self.tiles.items()}

    def oriented(self, way: int) -> "Clip":
        right, bottom = self.width - 1, self.height - 1
        if way == TURN:
            tiles = {(bottom - y, x): ink for (x, y), ink in self.tiles.items()}
            return Clip(tiles, self.height, self.width)
        across = way == FLIP_ACROSS
        flipped = {
            (right - x, y) if across else (x, bottom - y): ink for (x, y), ink in self.tiles.items()
        }
        return self._replace(tiles=flipped)


def hole(sheet: Sheet, box: Box) -> dict[Pos, Ink]:
    """What is left where a piece is lifted: floor inside a room, and rock at its edge."""
    inside = len(sheet.tiles(box.grown())) == box.grown().area
    return dict.fromkeys(box.tiles(), built_in("." if inside else ROCK))


def turned(sheet: Sheet, way: int) -> Sheet:
    return sheet.changed(rows=oriented(sheet.board.rows, way))


def resized(sheet: Sheet, width: int, height: int) -> Sheet:
    """The plainest rows and columns are repeated or taken out, so the walls stay closed."""
    rows = _transposed(_stretched(_transposed(sheet.vault.rows), width))
    return _redrawn(sheet, _stretched(rows, height))


def cropped(sheet: Sheet, box: Box) -> Sheet:
    """What the cut leaves open is walled in."""
    box = box._replace(width=min(box.width, _WIDEST), height=min(box.height, _WIDEST))
    kept = sheet.tiles(box)
    ground = [at for at, ink in kept.items() if ink.kind not in ("wall", "entrance")]
    cut = {at for x, y in ground for at in Box(x, y, 1, 1).grown().tiles() if not box.holds(at)}
    glyphs = dict.fromkeys(cut, "#") | {at: ink.glyph for at, ink in kept.items()}
    for at, ink in kept.items():
        if ink.kind == "entrance" and all(each in glyphs for each in neighbours(at)):
            glyphs[at] = "."
    frame = box.grown()
    across, down = range(frame.x, frame.x + frame.width), range(frame.y, frame.y + frame.height)
    rows = tuple("".join(glyphs.get((x, y), ROCK) for x in across) for y in down)
    return _redrawn(sheet, Sheet(replace(sheet.board, rows=rows)).vault.rows)


def _redrawn(sheet: Sheet, rows: Rows) -> Sheet:
    gone = set("".join(sheet.board.rows)) - set("".join(rows))
    legend = {glyph: o for glyph, o in sheet.board.legend.items() if glyph not in gone}
    return sheet.relaid(replace(sheet.board, rows=rows, legend=legend))


def _transposed(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def _stretched(rows: Rows, count: int) -> Rows:
    lines = list(rows)
    while lines and len(lines) != count:
        # Taking each side in turn keeps what was in the middle there.
        side = len(lines) * (1 + 2 * (len(lines) % 2)) / 4
        inner = range(1, len(lines) - 1) or range(len(lines))
        y = min(inner, key=lambda y: (_detail(lines[y]), abs(y - side)))
        if len(lines) > count:
            del lines[y]
        else:
            lines.insert(y, "".join({"@": "#"}.get(g, g if g in "# ~" else ".") for g in lines[y]))
    return tuple(lines)


def _detail(row: str) -> int:
    return 100 * sum(glyph not in "#. ~" for glyph in row) + row.count("#")
