"""Pictures in half blocks, two pixels to a character, so that a whole floor fits a small space."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.events import Click, Resize
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from app.ui.floor_views.paint import Pixels, paper_of
from app.ui.look import Look
from app.ui.map.cell import style_of
from app.ui.map.colour import RGB
from app.ui.widgets.base import studio_of
from generation.model.geometry import Pos


def scaled(pixels: Pixels, width: int, height: int, look: Look) -> Pixels:
    """To fit, keeping its shape. It grows only by whole numbers, and shrinks by averaging."""
    across, down = len(pixels[0]), len(pixels)
    scale = min(width / across, height / down)
    if scale >= 1:
        times = range(int(scale))
        return [[pixel for pixel in row for _ in times] for row in pixels for _ in times]
    columns, rows = (_shares(size, max(int(size * scale), 1)) for size in (across, down))
    return [
        [_average([pixels[y][x] for y in ys for x in xs], look) for xs in columns] for ys in rows
    ]


def _shares(size: int, parts: int) -> list[range]:
    return [range(size * n // parts, size * (n + 1) // parts) for n in range(parts)]


def _average(pixels: list[RGB | None], look: Look) -> RGB | None:
    drawn = len(pixels) - pixels.count(None)
    if not drawn or (look.ascii and 2 * drawn < len(pixels)):
        return None
    channels = zip(*(pixel or paper_of(look) for pixel in pixels), strict=True)
    red, green, blue = (sum(channel) // len(pixels) for channel in channels)
    return red, green, blue


def strips_of(pixels: Pixels, look: Look) -> list[Strip]:
    strips = []
    for upper, lower in zip_longest(pixels[::2], pixels[1::2], fillvalue=()):
        segments = []
        for pair, run in groupby(zip_longest(upper, lower)):
            glyph, style = _character(*pair, look)
            segments.append(Segment(glyph * len(list(run)), style))
        strips.append(Strip(segments, len(upper)))
    return strips


@lru_cache(maxsize=4096)
def _character(upper: RGB | None, lower: RGB | None, look: Look) -> tuple[str, Style]:
    paper = paper_of(look)
    if look.ascii:
        glyph = " .'#"[2 * bool(upper) + bool(lower)]
        return glyph, style_of(upper or lower or paper, paper, False)
    return " " if upper == lower else "▀", style_of(upper or paper, lower or paper, False)


class Picture(Widget):
    """Shows pixels in its middle, as large as they fit."""

    @dataclass
    class Clicked(Message):
        at: Pos

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.pixels: Pixels = ()
        self._strips: list[Strip] | None = None
        self._corner, self._scale = (0, 0), 1.0

    def show(self, pixels: Pixels) -> None:
        self.pixels, self._strips = pixels, None
        self.refresh()

    def on_resize(self, event: Resize) -> None:
        self.show(self.pixels)

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._strips is None and self.pixels:
            look = studio_of(self).look
            self._strips = strips_of(scaled(self.pixels, width, 2 * height, look), look)
            across = self._strips[0].cell_length
            self._corner = (width - across) // 2, (height - len(self._strips)) // 2
            self._scale = across / len(self.pixels[0])
        left, top = self._corner
        if not self._strips or not 0 <= y - top < len(self._strips):
            return Strip.blank(width, self.rich_style)
        strip = Strip.join([Strip.blank(left, self.rich_style), self._strips[y - top]])
        return strip.crop_extend(0, width, self.rich_style)

    def on_click(self, event: Click) -> None:
        if offset := event.get_content_offset(self):
            x, y = offset.x - self._corner[0], 2 * (offset.y - self._corner[1])
            self.post_message(self.Clicked((int(x / self._scale), int(y / self._scale))))
