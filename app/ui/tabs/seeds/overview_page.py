"""Every floor of a seed, side by side."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import Any, ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.binding import BindingType
from textual.events import Click
from textual.strip import Strip

from app.ui.keymap import bind, moves
from app.ui.map.cell import style_of
from app.ui.map.colour import BLACK
from app.ui.map.highlight import GOLD
from app.ui.map.pixels import Pixels, scaled, strips_of
from app.ui.map.thinning import thinned
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.page import Page
from app.ui.text import fit
from app.ui.widgets.footer import Hint
from generation.errors import UndercroftError

_SMALLEST, _SCROLLED, _FULL = 12, 15, 32
"""The side of a thumbnail, in pixels."""


class OverviewPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("overview.open", "enter,escape", "open", "Inspect", priority=True),
        bind("overview.zoom", "z", "zoom", "Zoom", priority=True),
        *moves("move", priority=True),
    ]

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__(browser)
        self._zoomed = False
        self._thumbnails: dict[int, tuple[str, Pixels]] = {}
        self._made_for: object = None
        self._lines: list[Strip] = []
        self._across, self._side, self._top = 1, _SMALLEST, 0

    def hints(self) -> Sequence[Hint]:
        flips: list[Hint] = ["seeds.next", "seeds.previous", "seeds.type", "seeds.random"]
        return ["overview.open", "overview.zoom", *flips, "seeds.reroll", "seeds.pin"]

    @property
    def _depths(self) -> list[int]:
        return list(self.browser.depths)

    @property
    def _index(self) -> int:
        """Of the current floor. A pinned floor's depth may be one that its seed no longer has."""
        return min(bisect_left(self._depths, self.browser.choice.depth), len(self._depths) - 1)

    @property
    def _cell(self) -> tuple[int, int]:
        """The columns and rows that each floor has, its label included."""
        return max(self.size.width // self._across, 1), ceil(self._side / 2) + 1

    def redraw(self) -> None:
        depths, (width, height) = self._depths, self.size
        if not width or not height:
            return
        self._arrange(len(depths))
        across, (columns, rows) = self._across, self._cell
        row, seen = self._index // across, max(height // rows, 1)
        self._top = max(min(self._top, row, ceil(len(depths) / across) - seen), row + 1 - seen, 0)
        self._lines = []
        for first in range(self._top * across, len(depths), across)[: seen + 1]:
            cards = [self._card(depth, columns, rows) for depth in depths[first : first + across]]
            self._lines += map(Strip.join, zip(*cards, strict=True))
        self.refresh()

    def _arrange(self, count: int) -> None:
        """The largest thumbnails at which all fit, unless that is too small to read."""
        width, height = self.size
        sides = {
            across: min(width // across - 1, 2 * (height // ceil(count / across) - 1))
            for across in range(1, count + 1)
        }
        best = max(sides, key=sides.__getitem__)
        if sides[best] >= _SMALLEST and not self._zoomed:
            self._across, self._side = best, min(sides[best], _FULL) if count > 1 else sides[best]
            return
        self._side = _FULL if self._zoomed else _SCROLLED
        most = max(width // (self._side + 1), 1)
        self._across = ceil(count / ceil(count / most))

    def _card(self, depth: int, columns: int, rows: int) -> list[Strip]:
        title, pixels = self._thumbnail(depth)
        look, chosen = self.browser.look, depth == self.browser.choice.depth
        indent = max(columns - self._side, 0) // 2
        style: Style = style_of(BLACK, GOLD, True) if chosen else self.rich_style
        label = fit(
            f"{'▸' if chosen else ' '}{depth} {title}", max(columns - 1 - indent, self._side)
        ).plain
        strips = [Strip([Segment(label, style)])]
        room = self._side, self._side
        strips += strips_of(scaled(thinned(pixels, *room), *room, look), look)
        strips += [Strip([])] * (rows - len(strips))
        margin = Strip.blank(indent, self.rich_style)
        return [Strip.join([margin, s]).crop_extend(0, columns, self.rich_style) for s in strips]

    def _thumbnail(self, depth: int) -> tuple[str, Pixels]:
        inspected, generator = self.browser.current, self.browser.live_generator
        if depth == inspected.choice.depth and inspected.choice.pinned:
            return "as pinned", inspected.view.thumbnail(inspected.floor)
        run = generator, inspected.choice.seed, self.browser.look
        if run != self._made_for:
            self._made_for, self._thumbnails = run, {}
        if depth not in self._thumbnails:
            try:
                floor: Any = generator.generate(inspected.choice.seed, depth)
                self._thumbnails[depth] = (
                    inspected.view.title(floor),
                    inspected.view.thumbnail(floor),
                )
            except UndercroftError:
                self._thumbnails[depth] = "cannot be made", [[None]]
        return self._thumbnails[depth]

    def render_line(self, y: int) -> Strip:
        strip = self._lines[y] if y < len(self._lines) else Strip([])
        return strip.crop_extend(0, self.size.width, self.rich_style)

    def _choose(self, index: int) -> None:
        depths = self._depths
        self.go(self.browser.choice.changed(depth=depths[min(max(index, 0), len(depths) - 1)]))

    def action_move(self, dx: int, dy: int) -> None:
        self._choose(self._index + dx + dy * self._across)

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self.invalidate()

    def action_open(self) -> None:
        self.finish()

    def on_click(self, event: Click) -> None:
        columns, rows = self._cell
        index = (self._top + event.y // rows) * self._across + event.x // columns
        if event.x // columns < self._across and index < len(self._depths):
            self._choose(index)
            self.finish()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(0, 1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(0, -1)
