"""A vault's map in one of its eight orientations, ready to lay on a grid."""

from functools import lru_cache
from typing import NamedTuple

from generation.geometry import Box
from generation.grid.bits import BitGrid, Mask
from generation.vault.model import Vault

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


class Stamp(NamedTuple):
    """Its masks have the map's top left at `(0, 0)`."""

    orientation: int
    width: int
    height: int
    glyphs: dict[str, Mask]
    entrances: tuple[Mask, ...]
    """Those that face each of `DIRECTIONS`."""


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
    sides = (
        Box(0, 0, width, 1),
        Box(width - 1, 0, 1, height),
        Box(0, height - 1, width, 1),
        Box(0, 0, 1, height),
    )
    entrances = tuple(glyphs.get("@", 0) & grid.box(side) for side in sides)
    return Stamp(orientation, width, height, glyphs, entrances)
