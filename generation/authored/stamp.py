"""A vault's map in one of its eight orientations, ready to lay on a grid."""

from functools import lru_cache

from msgspec import Struct

from generation.authored.model import Vault
from generation.model.geometry import DIRECTIONS, Direction, Pos
from generation.model.tiles import Grid, TileSet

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
    """A vault's map, turned, with its top left at `(0, 0)`."""

    orientation: int
    width: int
    height: int
    glyphs: dict[str, TileSet]
    entrances: tuple[tuple[Direction, Pos], ...]
    """Each with the way that it faces."""


def oriented(rows: tuple[str, ...], orientation: int) -> tuple[str, ...]:
    if orientation >= 4:
        rows = tuple(row[::-1] for row in rows)
    for _ in range(orientation % 4):
        rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
    return rows


def orientations_of(vault: Vault) -> range:
    return range(len(ORIENTATIONS) if vault.orient and vault.kind != "boss" else 1)


@lru_cache(maxsize=4096)
def stamp_of(rows: tuple[str, ...], orientation: int, grid: Grid) -> Stamp:
    """What does not fit on the grid is left out."""
    rows = oriented(rows, orientation)
    width, height = len(rows[0]), len(rows)
    padded = [row[: grid.width].ljust(grid.width, "\0") for row in rows[: grid.height]]
    glyphs = {glyph: grid.matching(padded, glyph) for glyph in sorted(set("".join(rows)))}
    entrances = tuple(
        (facing, (x, y))
        for x, y in glyphs.get("@", grid.empty)
        for facing, on_that_side in zip(
            DIRECTIONS, (y == 0, x == width - 1, y == height - 1, x == 0), strict=True
        )
        if on_that_side
    )
    return Stamp(orientation, width, height, glyphs, entrances)
