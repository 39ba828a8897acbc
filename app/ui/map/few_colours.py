"""Rounds cells to the colours of a 16- or 256-colour terminal, so that they stay readable.

Left to Rich, dark shades all round to black or to unlike hues, and a character often gets the
colour of its background. Every colour returned here is one that Rich passes through unchanged.
"""

from colorsys import rgb_to_hsv
from functools import lru_cache

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import BLACK, RGB, WHITE, brightness, ink_on, mix

DARK_GREY: RGB = (85, 85, 85)
GREY: RGB = (170, 170, 170)
_DIM_HUES = ((170, 0, 0), (170, 85, 0), (0, 170, 0), (0, 170, 170), (0, 0, 170), (170, 0, 170))
_BRIGHT_HUES = (
    (255, 85, 85), (255, 255, 85), (85, 255, 85), (85, 255, 255), (85, 85, 255), (255, 85, 255),
)  # fmt: skip
_TOO_ALIKE = {(GREY, WHITE), *zip(_BRIGHT_HUES, _DIM_HUES, strict=True)}
"""Characters and backgrounds that many terminals show in nearly one colour."""
_HUE_ENDS = (15, 70, 160, 210, 258, 340)
"""In degrees, where red, yellow, green, cyan, blue and magenta each end."""
_BACKGROUND_HUE_ENDS = (24, 70, 160, 195, 258, 340)
"""Red and blue are the darkest, so they take in more, and fire and water keep their colours."""
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_STEP = 255 / 25
_LEAST_CONTRAST = 0.12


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
    bg = _background_of_16(cell.bg)
    if pixels:
        return Cell(cell.text, _background_of_16(cell.fg), bg)
    fg = _foreground_of_16(cell.fg)
    if (fg, bg) in _TOO_ALIKE or abs(brightness(fg) - brightness(bg)) < _LEAST_CONTRAST:
        fg = DARK_GREY if bg in (BLACK, WHITE) else ink_on(bg)
    if cell.bold and (fg, bg) == (DARK_GREY, WHITE):
        fg = BLACK  # Or the hero would be fainter than the floor.
    # A console shows bold as bright, which would turn black into dark grey.
    return Cell(cell.text, fg, bg, cell.bold and fg in (WHITE, *_BRIGHT_HUES))


def _nearest_of_256(colour: RGB) -> RGB:
    """The table has many greys but few dark colours, so the nearest would often lose the hue."""
    least, most = min(colour), max(colour)
    if most < 68 or most - least < (0.3 if most < 180 else 0.15) * most:
        grey = round(round(sum(colour) / 3 / _GREY_STEP) * _GREY_STEP)
        return grey, grey, grey
    levels = [(c - least) * 95 / (most - least) for c in colour] if most < 115 else colour
    red, green, blue = (min(_CUBE_LEVELS, key=lambda level: abs(level - c)) for c in levels)
    return red, green, blue


def _hue_index(colour: RGB, ends: tuple[int, ...] = _HUE_ENDS) -> int | None:
    """None for a colour that is close to grey."""
    hue, saturation, _ = rgb_to_hsv(*colour)
    if saturation < 0.25 or max(colour) - min(colour) < 30:
        return None
    return next((index for index, end in enumerate(ends) if hue * 360 < end), 0)


def _background_of_16(colour: RGB) -> RGB:
    """The Linux console has no bright backgrounds, and shows a dark grey one as black."""
    hue = _hue_index(colour, _BACKGROUND_HUE_ENDS)
    if max(colour) < 96:
        return BLACK
    if min(colour) > 190:
        return WHITE
    return GREY if hue is None else _DIM_HUES[hue]


def _foreground_of_16(colour: RGB) -> RGB:
    hue, level = _hue_index(colour), brightness(colour)
    if hue is not None and max(colour) >= 72:
        return (_BRIGHT_HUES if max(colour) > 190 else _DIM_HUES)[hue]
    return BLACK if level < 0.15 else DARK_GREY if level < 0.45 else GREY if level < 0.85 else WHITE
