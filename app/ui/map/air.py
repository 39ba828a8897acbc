"""Draws what lies over a tile: flames, gas, any other cloud, and darkness."""

from functools import lru_cache

from app.ui.look import Look
from app.ui.map.cell import Cell, Sprite
from app.ui.map.colour import BLACK, RGB, WHITE, brightness, legible, mix, rgb
from generation.content.effects import CloudDef

DARK_FLOOR = "/ "
"""Bare floor that nothing lights, where a shade alone cannot show it."""

_FLAMES = ("▲^", "^▲", "▴▲", "▲▴")
_HEATS = (0.62, 0.8, 0.5, 0.7)
_WISPS = ("°", "∘", "˚", "∘")
_WHITE_HOT: RGB = (255, 240, 150)
_NIGHT: RGB = (6, 4, 22)
_THICK, _THIN = 55, 20
"""Volumes of gas. It is drawn in three shades, so that a drifting cloud changes few tiles."""


def is_flame(kind: CloudDef) -> bool:
    return bool(kind.light and kind.emits)


def has_shades(look: Look) -> bool:
    """Whether a tint can be relied on. If not, characters must tell everything."""
    return look.colour and look.truecolor and not look.ascii


def cloud_sprite(kind: CloudDef, look: Look) -> Sprite:
    """A cloud as a legend shows it."""
    cell = under_cloud(Cell("· ", WHITE, BLACK), kind, 0, 0, look, bare=True)
    return Sprite(cell.text, kind.colour, bold=False)


def under_cloud(
    ground: Cell, kind: CloudDef, volume: int, phase: int, look: Look, *, bare: bool
) -> Cell:
    """Unless the tile is `bare`, its first column still shows what is there."""
    phase %= len(_FLAMES)
    if is_flame(kind):
        text = _FLAMES[phase] if look.colour and not look.ascii else kind.glyph * 2
        return _with_flames(ground, text, rgb(kind.colour), _HEATS[phase * look.truecolor], bare)
    text = kind.glyph * 2
    if kind.symbol and look.colour and not look.ascii:
        text = kind.symbol
    elif kind.thinning and has_shades(look):
        text = "░░" if kind.opaque else ground.text[0] + _WISPS[phase]
    density = 0.3 if not volume else 0.42 if volume > _THICK else 0.3 if volume > _THIN else 0.18
    cell = _with_gas(ground, text, rgb(kind.colour), 0 if look.basic else density, bare)
    return cell if look.colour else cell.readable_in_grey()


@lru_cache(maxsize=2048)
def _with_flames(ground: Cell, text: str, colour: RGB, heat: float, bare: bool) -> Cell:
    embers = mix((colour[0] // 2, colour[1] // 8, colour[2] // 8), colour, heat**2)
    return Cell(text if bare else ground.text[0] + text[1], mix(colour, _WHITE_HOT, heat), embers)


@lru_cache(maxsize=2048)
def _with_gas(ground: Cell, text: str, colour: RGB, density: float, bare: bool) -> Cell:
    bg = mix(ground.bg, colour, density)
    ink = legible(colour, brightness(bg) < 0.6)
    if bare:
        return Cell(text, ink, bg)
    return Cell(ground.text[0] + text[1], ground.fg if ground.bold else ink, bg, ground.bold)


@lru_cache(maxsize=1024)
def in_the_dark(cell: Cell, look: Look, *, bare: bool) -> Cell:
    text = DARK_FLOOR if bare and not has_shades(look) else cell.text
    if not look.truecolor:
        return cell._replace(text=text)
    amount = 0.55 if look.dark else 0.22
    return Cell(text, mix(cell.fg, _NIGHT, amount / 2), mix(cell.bg, _NIGHT, amount))
