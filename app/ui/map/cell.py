"""What the map draws: a grid of cells, each two columns wide."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from app.ui.caches import let_go_of_drawn_styles
from app.ui.map.colour import RGB, mix

TILE_WIDTH = 2
_STYLES_KEPT = 1024
"""About a screen's worth. A long game draws thousands, and each weighs a kilobyte."""


class Cell(NamedTuple):
    text: str
    fg: RGB
    bg: RGB
    bold: bool = False

    def tinted(self, colour: RGB, amount: float) -> "Cell":
        """Washed with a colour, as an overlay or a selection would."""
        return self._replace(fg=mix(self.fg, colour, amount / 2), bg=mix(self.bg, colour, amount))


class Sprite(NamedTuple):
    """Something that stands on a tile."""

    text: str
    """Two columns."""
    colour: str
    bold: bool = True
    backing: float = 0
    """How much of `colour` soaks into the ground behind it."""


@lru_cache(maxsize=_STYLES_KEPT)
def style_of(fg: RGB, bg: RGB, bold: bool) -> Style:
    let_go_of_drawn_styles(beyond=_STYLES_KEPT)
    return Style(color=Color.from_rgb(*fg), bgcolor=Color.from_rgb(*bg), bold=bold)
