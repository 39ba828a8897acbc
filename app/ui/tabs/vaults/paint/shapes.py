"""The tiles that each tool's stroke covers."""

from app.ui.tabs.vaults.paint.sheet import ROCK, Ink, Sheet, Tiles, built_in
from generation.model.geometry import Box, Pos, neighbours

MIRRORS = ("off", "left and right", "top and bottom", "four ways")
"""Bit 1 mirrors across, and bit 2 down."""

_UNDER = {"entrance": "#", "secret": "#"}
_BARE = ("wall", "floor", "rock")


def box_between(a: Pos, b: Pos) -> Box:
    return Box(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)


def outline(box: Box) -> list[Pos]:
    return [at for at in box.tiles() if not box.grown(-1).holds(at)]


def room(sheet: Sheet, box: Box) -> Tiles:
    """Walls round a floor. It joins a room that it overlaps, and is a cell inside one."""
    here = sheet.tiles(box)
    is_cell = len(here) == box.area
    walls = {at: built_in("#") for at in outline(box) if is_cell or at not in here}
    solid = (at for at in box.grown(-1).tiles() if sheet.ink_at(at).glyph in "# @")
    return walls | dict.fromkeys(solid, built_in("."))


def flood(sheet: Sheet, start: Pos) -> list[Pos]:
    rows, area = sheet.board.rows, sheet.area
    found, seen, glyph = [start], {start}, rows[start[1]][start[0]]
    for tile in found:
        for at in neighbours(tile):
            if at not in seen and area.holds(at) and rows[at[1]][at[0]] == glyph:
                seen.add(at)
                found.append(at)
    return found


def erased(sheet: Sheet, path: list[Pos]) -> Tiles:
    """A stroke that begins on a thing takes only things. Any other goes down to the rock."""
    if sheet.ink_at(path[0]).kind in _BARE:
        return dict.fromkeys(path, built_in(ROCK))
    things = {at: sheet.ink_at(at).kind for at in path}
    return {at: built_in(_UNDER.get(kind, ".")) for at, kind in things.items() if kind not in _BARE}


def mirrored(tiles: Tiles, about: Box, mirror: int) -> dict[Pos, Ink]:
    """With their reflections in the middle lines of `about`."""
    across, down = 2 * about.x + about.width - 1, 2 * about.y + about.height - 1
    found = dict(tiles)
    if mirror & 1:
        found = {(across - x, y): ink for (x, y), ink in found.items()} | found
    if mirror & 2:
        found = {(x, down - y): ink for (x, y), ink in found.items()} | found
    return found
