"""The table that donjon's dungeon generator exports: `F` is floor, and an empty cell is rock."""

import re

from generation.authored.importers.grid_glyphs import FLOORS, WALLS
from generation.authored.importers.source_map import FLOOR, STAIRS, WALL, Meaning

_CODES = {
    "": WALL,
    "F": FLOOR._replace(lost="F was read as floor, and an empty cell as rock"),
    "D[TBLR]?": Meaning("+"),
    "DS[TBLR]?": Meaning("%"),
    "DP[TBLR]?": Meaning("+", "portcullises became doors"),
    "SUU?|SDD?": STAIRS,
}


def is_donjon(cells: list[list[str]]) -> bool:
    """Most of what is drawn is `F`, and nothing is drawn that could be wall."""
    drawn = [cell.upper() for row in cells for cell in row if cell.strip()]
    return drawn.count("F") > len(drawn) / 2 and set(drawn).isdisjoint(WALLS + FLOORS + "WX")


def donjon_cells(cells: list[list[str]]) -> tuple[list[list[str]], tuple[str, ...]]:
    """The cells in vault glyphs, and what was lost. A cell that is not a code stays as it is."""
    used = [x for row in cells for x, cell in enumerate(row) if cell.strip()]
    first, end = min(used), max(used) + 1
    cropped = [[*row, *[""] * (end - len(row))][first:end] for row in cells]
    meanings = {cell: _meaning(cell) for row in cropped for cell in dict.fromkeys(row)}
    lost = dict.fromkeys(meaning.lost for meaning in meanings.values())
    return [[meanings[cell].tile for cell in row] for row in cropped], tuple(filter(None, lost))


def _meaning(cell: str) -> Meaning:
    code = cell.strip().upper()
    return next((m for codes, m in _CODES.items() if re.fullmatch(codes, code)), Meaning(cell))
