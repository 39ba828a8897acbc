"""The framed miniature that a map lays over one of its corners."""

from collections.abc import Mapping

from rich.segment import Segment
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from app.ui.look import Look
from app.ui.map.cell import Cell, paper_of, style_of
from app.ui.map.colour import ink_on, mix
from app.ui.map.few_colours import for_terminal
from app.ui.map.miniature import Miniature, laid_over
from generation.model.geometry import Box, Pos

SMALLEST_VIEW = Size(36, 12)
"""A map with less room than this has no minimap."""
_WIDEST = 28
_CLEARANCE = 10
"""The columns that it keeps between itself and the tile that the map follows."""


def room_for_minimap(view: Size) -> Size:
    return Size(min(view.width // 4, _WIDEST), view.height // 3)


class Minimap:
    """It is in a top corner, and changes sides to keep away from what is being looked at."""

    def __init__(self) -> None:
        self.region = Region()
        self._on_right = True
        self._strips: list[Strip] = []
        self._drawn_from: object = None

    def hide(self) -> None:
        self.region, self._strips, self._drawn_from = Region(), [], None

    def draw(self, whole: Miniature, signs: Mapping[Pos, Cell], window: Box, look: Look) -> None:
        source = whole, {whole.offset_of(at): sign for at, sign in signs.items()}, window, look
        if source == self._drawn_from:
            return
        self._drawn_from = source
        paper, across = paper_of(look), whole.size.width
        edge = for_terminal(Cell("│", mix(paper, ink_on(paper), 0.35), paper), look)
        style = style_of(*edge[1:])
        side = Strip([Segment("│", style)])
        self._strips = [
            Strip([Segment(f"╭{'─' * across}╮", style)]),
            *(Strip.join([side, strip, side]) for strip in whole.strips(signs, window)),
            Strip([Segment(f"╰{'─' * across}╯", style)]),
        ]

    def place(self, view: Size, avoid: Offset | None) -> None:
        width = self._strips[0].cell_length
        if avoid is not None:
            left, right = avoid.x - width, view.width - width - avoid.x
            near, far = (right, left) if self._on_right else (left, right)
            self._on_right ^= near < _CLEARANCE and far > near
        self.region = Region(self._on_right * (view.width - width), 0, width, len(self._strips))

    def lines(self) -> dict[Region, Strip]:
        """What it shows, by where each line is."""
        x, _, width, _ = self.region
        return {Region(x, y, width, 1): strip for y, strip in enumerate(self._strips)}

    def over(self, strip: Strip, y: int) -> Strip:
        return laid_over(strip, self._strips[y], self.region.x) if y < len(self._strips) else strip
