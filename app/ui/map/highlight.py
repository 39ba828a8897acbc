"""Tints, fades and labels parts of a drawn map. Each function changes the cells in place."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from app.ui.map.cell import Cell, Cells
from app.ui.map.colour import BLACK, RGB, WHITE, brightness, ink_on, mix
from generation.model.geometry import Box, Pos

HUES: tuple[RGB, ...] = (
    (96, 168, 255), (255, 170, 70), (110, 214, 130), (226, 120, 232), (80, 214, 214),
    (255, 112, 112), (214, 214, 90), (156, 136, 255), (255, 140, 184), (150, 190, 170),
)  # fmt: skip
"""Colours that are easy to tell apart, for things that have no order."""
HEAT: tuple[RGB, ...] = (
    (44, 24, 100), (126, 36, 132), (204, 64, 100), (248, 136, 44), (252, 236, 140),
)  # fmt: skip
ALARM: RGB = (255, 64, 56)
GOLD: RGB = (255, 200, 84)
VIOLET: RGB = (206, 130, 255)
"""For what is hidden, such as traps and secret walls."""
CURSOR: RGB = (255, 214, 110)

_CORNERS = {(True, True): "┌─", (False, True): "─┐", (True, False): "└─", (False, False): "─┘"}


def hue(index: int) -> RGB:
    return HUES[index % len(HUES)]


def ramp(share: float, stops: Sequence[RGB] = HEAT) -> RGB:
    """The colour at `share`, from 0 to 1, of the way along `stops`."""
    place = min(max(share, 0), 1) * (len(stops) - 1)
    low = min(int(place), len(stops) - 2)
    return mix(stops[low], stops[low + 1], place - low)


def on_grid(cells: Cells, tiles: Iterable[Pos]) -> list[Pos]:
    return [(x, y) for x, y in tiles if 0 <= y < len(cells) and 0 <= x < len(cells[y])]


def wash(cells: Cells, tiles: Iterable[Pos], colour: RGB, amount: float, sign: str = "") -> None:
    """Tint tiles. `sign` goes in the second column, for those who see no colour."""
    for x, y in on_grid(cells, tiles):
        cells[y][x] = _washed(cells[y][x], colour, amount, sign)


@lru_cache(maxsize=8192)
def _washed(cell: Cell, colour: RGB, amount: float, sign: str) -> Cell:
    bg = mix(cell.bg, colour, amount)
    fg = mix(cell.fg, ink_on(bg), 0.7) if cell.bold or sign else mix(cell.fg, colour, amount)
    return Cell(cell.text[0] + (sign or cell.text[1]), fg, bg, cell.bold)


def wash_by_share(cells: Cells, amounts: Mapping[Pos, int], stops: Sequence[RGB]) -> None:
    """Tint each tile by its share of the largest amount, and sign it `.`, `:` or `!`."""
    most = max([1, *amounts.values()])
    for at, amount in amounts.items():
        share = amount / most
        sign = ".:!"[min(int(share * 3), 2)]
        wash(cells, [at], ramp(share, stops), round(0.3 + 0.5 * share, 1), sign)


def fade(cells: Cells, paper: RGB, amount: float = 0.55, but: Iterable[Pos] = ()) -> None:
    """Dim every cell but those of `but`, so that what is drawn next stands out."""
    kept = set(but)
    for y, row in enumerate(cells):
        row[:] = [c if (x, y) in kept else _faded(c, paper, amount) for x, c in enumerate(row)]


@lru_cache(maxsize=4096)
def _faded(cell: Cell, paper: RGB, amount: float) -> Cell:
    return Cell(cell.text, mix(cell.fg, paper, amount), mix(cell.bg, paper, amount))


def badge(cells: Cells, at: Pos, text: str, colour: RGB) -> None:
    """Up to two characters on a solid tile."""
    for x, y in on_grid(cells, [at]):
        ink = BLACK if brightness(colour) > 0.45 else WHITE
        cells[y][x] = Cell(f"{text:<2.2}", ink, colour, True)


def outline(cells: Cells, box: Box, colour: RGB, paper: RGB, amount: float = 0.16) -> None:
    """Tint the blank cells inside a box, and draw its border on those at its edge."""
    left, top, right, bottom = box.x, box.y, box.x + box.width - 1, box.y + box.height - 1
    bg, fg = mix(paper, colour, amount), mix(paper, colour, 0.75)
    for x, y in on_grid(cells, box.tiles()):
        if cells[y][x] == ("  ", paper, paper, False):
            side, end = x in (left, right), y in (top, bottom)
            if side and end:
                text = _CORNERS[x == left, y == top]
            else:
                text = "──" if end else "  " if not side else "│ " if x == left else " │"
            cells[y][x] = Cell(text, fg, bg)
