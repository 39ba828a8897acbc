"""A vault's map in one of its eight orientations, ready to lay on a grid."""

from functools import lru_cache

from msgspec import Struct

from generation.authored.model import FIXED_GLYPHS, Vault
from generation.grid.bits import BitGrid, Mask

ORIENTATIONS = (
    "as drawn",
    "turned a quarter right",
    "turned upside down",
    "turned a quarter left",
    "mirrored",
    "mirrored and turned a quarter right",
    "mirrored and turned upside down",
    "mirrored and turned a quarter left",
)


class Stamp(Struct, frozen=True):
    """Its masks and indices have the map's top left at `(0, 0)`."""

    orientation: int
    width: int
    height: int
    glyphs: dict[str, Mask]
    solid: Mask
    """The walls and the rock."""
    inside: Mask
    """All but the walls, the rock and the entrances."""
    marks: dict[str, tuple[int, ...]]
    """The tiles of each glyph that a legend could define, by index."""
    entrances: tuple[tuple[int, int], ...]
    """For each, which of `DIRECTIONS` it faces, and its index."""


def oriented(rows: tuple[str, ...], orientation: int) -> tuple[str, ...]:
    if orientation >= 4:
        rows = tuple(row[::-1] for row in rows)
    for _ in range(orientation % 4):
        rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
    return rows


def orientations_of(vault: Vault) -> range:
    return range(len(ORIENTATIONS) if vault.orient and vault.kind != "boss" else 1)


@lru_cache(maxsize=4096)
def stamp_of(rows: tuple[str, ...], orientation: int, grid: BitGrid) -> Stamp:
    rows = oriented(rows, orientation)
    width, height = len(rows[0]), len(rows)
    padded = [row.ljust(grid.width, "\0") for row in rows]
    glyphs = {glyph: grid.glyphs(padded, glyph) for glyph in sorted(set("".join(rows)))}
    marks = {
        glyph: tuple(y * grid.stride + x for x, y in grid.tiles(tiles))
        for glyph, tiles in glyphs.items()
        if glyph not in FIXED_GLYPHS
    }
    solid = glyphs.get("#", 0) | glyphs.get(" ", 0)
    inside = glyphs.get(".", 0) + sum(glyphs[glyph] for glyph in marks)
    entrances = tuple(
        (side, y * grid.stride + x)
        for x, y in grid.tiles(glyphs.get("@", 0))
        for side, is_on in enumerate((y == 0, x == width - 1, y == height - 1, x == 0))
        if is_on
    )
    return Stamp(orientation, width, height, glyphs, solid, inside, marks, entrances)
