"""What the map draws: a grid of cells, each two columns wide."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from app.ui.look import Look
from app.ui.map.colour import RGB, brightness, ink_on, mix, rgb
from app.ui.themes import DARK, LIGHT

TILE_WIDTH = 2
_LEAST_GREY_CONTRAST = 0.35


class Cell(NamedTuple):
    """One tile as it is drawn."""

    text: str
    fg: RGB
    bg: RGB
    bold: bool = False

    def tinted(self, colour: RGB, amount: float) -> "Cell":
        """Mixed with a colour, as by an overlay or a selection."""
        return self._replace(fg=mix(self.fg, colour, amount / 2), bg=mix(self.bg, colour, amount))

    def readable_in_grey(self) -> "Cell":
        """Without colour, characters that differ from their ground only in hue would fade."""
        if abs(brightness(self.fg) - brightness(self.bg)) >= _LEAST_GREY_CONTRAST:
            return self
        return self._replace(fg=mix(self.bg, ink_on(self.bg), 0.7))


Cells = list[list[Cell]]


class Sprite(NamedTuple):
    """Something that stands on a tile."""

    text: str
    """Two columns."""
    colour: str
    bold: bool = True
    backing: float = 0
    """How much of `colour` is mixed into the background."""


@lru_cache(maxsize=16)
def paper_of(look: Look) -> RGB:
    """The theme's background colour, on which a map is drawn. Maps call it `paper`."""
    return rgb(str((DARK if look.dark else LIGHT).background))


@lru_cache(maxsize=4096)
def style_of(fg: RGB, bg: RGB, bold: bool) -> Style:
    return Style(color=Color.from_rgb(*fg), bgcolor=Color.from_rgb(*bg), bold=bold)
