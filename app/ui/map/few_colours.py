"""Rounds cells to the colours of a 16- or 256-colour terminal, so that they stay readable.

Left to Rich, dark shades all round to black or to unlike hues, and a character often gets the
colour of its background. Every colour returned here is one that Rich passes through unchanged.
"""

from functools import lru_cache

from app.ui.look import Look
from app.ui.map.basic_colours import BRIGHT, basic_background, basic_foreground
from app.ui.map.cell import Cell
from app.ui.map.colour import RGB, ink_on, mix

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_STEP = 255 / 25


def for_terminal(cell: Cell, look: Look) -> Cell:
    return cell if look.truecolor else _rounded(cell, look.basic)


@lru_cache(maxsize=4096)
def _rounded(cell: Cell, basic: bool) -> Cell:
    pixels = set(cell.text) == {"▀"}  # Two pixels of a picture, which must round alike.
    if not basic:
        fg, bg = _nearest_of_256(cell.fg), _nearest_of_256(cell.bg)
        if fg == bg and cell.fg != cell.bg and not pixels:
            fg = _nearest_of_256(mix(bg, ink_on(bg), 0.2))
        return Cell(cell.text, fg, bg, cell.bold)
    bg = basic_background(cell.bg)
    if pixels:
        return Cell(cell.text, basic_background(cell.fg), bg)
    fg = basic_foreground(cell.fg, bg, cell.bold)
    # A console shows bold as bright, which would turn black into dark grey.
    return Cell(cell.text, fg, bg, cell.bold and fg in BRIGHT)


def _nearest_of_256(colour: RGB) -> RGB:
    """The table has many greys but few dark colours, so the nearest would often lose the hue."""
    least, most = min(colour), max(colour)
    if most < 68 or most - least < (0.3 if most < 180 else 0.15) * most:
        grey = round(round(sum(colour) / 3 / _GREY_STEP) * _GREY_STEP)
        return grey, grey, grey
    levels = [(c - least) * 95 / (most - least) for c in colour] if most < 115 else colour
    red, green, blue = (min(_CUBE_LEVELS, key=lambda level: abs(level - c)) for c in levels)
    return red, green, blue
