"""The 16 basic colours of a terminal, and which of them stands for any other."""

from colorsys import rgb_to_hsv

from app.ui.map.colour import BLACK, RGB, WHITE, brightness, ink_on

DARK_GREY: RGB = (85, 85, 85)
GREY: RGB = (170, 170, 170)
_DIM_YELLOW: RGB = (170, 85, 0)
"""The Linux console shows it as brown, but most terminals as a yellow that is faint on white."""
_DIM_HUES = ((170, 0, 0), _DIM_YELLOW, (0, 170, 0), (0, 170, 170), (0, 0, 170), (170, 0, 170))
_BRIGHT_HUES = (
    (255, 85, 85), (255, 255, 85), (85, 255, 85), (85, 255, 255), (85, 85, 255), (255, 85, 255),
)  # fmt: skip
BRIGHT = (WHITE, *_BRIGHT_HUES)

_TOO_ALIKE = {(GREY, WHITE), (_DIM_YELLOW, WHITE), *zip(_BRIGHT_HUES, _DIM_HUES, strict=True)}
"""Characters and backgrounds that many terminals show in nearly one colour."""
_HUE_ENDS = (15, 70, 160, 210, 258, 340)
"""In degrees, where red, yellow, green, cyan, blue and magenta each end."""
_DARK_HUE_ENDS = (24, 70, 160, 195, 258, 340)
"""For backgrounds, and for characters on white. Red and blue are the darkest, so they take more."""
_LEAST_CONTRAST = 0.12


def basic_background(colour: RGB) -> RGB:
    """The Linux console has no bright backgrounds, and shows a dark grey one as black."""
    hue = _hue_index(colour, _DARK_HUE_ENDS)
    if max(colour) < 96:
        return BLACK
    if min(colour) > 190:
        return WHITE
    return GREY if hue is None else _DIM_HUES[hue]


def basic_foreground(colour: RGB, background: RGB, bold: bool) -> RGB:
    """The nearest that can be read on `background`, which is a basic colour already."""
    on_white = background == WHITE
    fg = _nearest(colour, _DARK_HUE_ENDS if on_white else _HUE_ENDS, may_be_bright=not on_white)
    contrast = abs(brightness(fg) - brightness(background))
    if (fg, background) in _TOO_ALIKE or contrast < _LEAST_CONTRAST:
        fg = DARK_GREY if background in (BLACK, WHITE) else ink_on(background)
    if bold and on_white and fg == DARK_GREY:
        return BLACK  # Or the hero would be fainter than the floor.
    return fg


def _nearest(colour: RGB, hue_ends: tuple[int, ...], may_be_bright: bool) -> RGB:
    hue, level = _hue_index(colour, hue_ends), brightness(colour)
    if hue is not None and max(colour) >= 72:
        return (_BRIGHT_HUES if may_be_bright and max(colour) > 190 else _DIM_HUES)[hue]
    if level < 0.45:
        return BLACK if level < 0.15 else DARK_GREY
    return GREY if level < 0.85 else WHITE


def _hue_index(colour: RGB, ends: tuple[int, ...]) -> int | None:
    """None for a colour that is close to grey."""
    hue, saturation, _ = rgb_to_hsv(*colour)
    if saturation < 0.25 or max(colour) - min(colour) < 30:
        return None
    return next((index for index, end in enumerate(ends) if hue * 360 < end), 0)
