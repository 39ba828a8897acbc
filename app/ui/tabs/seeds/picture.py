"""A widget that shows a whole floor in a small space."""

from dataclasses import dataclass

from textual.events import Click, Resize
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from app.ui.map.highlight import ALARM
from app.ui.map.pixels import Pixels, scaled, strips_of
from app.ui.widgets.base import studio_of
from generation.model.geometry import Pos


class Picture(Widget):
    """Shows pixels in its middle, as large as they fit."""

    @dataclass
    class Clicked(Message):
        at: Pos

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.pixels: Pixels = ()
        self._marker: Pos | None = None
        self._strips: list[Strip] | None = None
        self._corner, self._scale = (0, 0), 1.0

    def show(self, pixels: Pixels, marker: Pos | None = None) -> None:
        """The pixel at `marker` is highlighted, however far the picture is shrunk."""
        self.pixels, self._marker, self._strips = pixels, marker, None
        self.refresh()

    def on_resize(self, event: Resize) -> None:
        self.show(self.pixels, self._marker)

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._strips is None and self.pixels:
            look = studio_of(self).look
            fitted = [list(row) for row in scaled(self.pixels, width, 2 * height, look)]
            across = len(fitted[0])
            self._scale = across / len(self.pixels[0])
            if self._marker:
                column, row = (int(part * self._scale) for part in self._marker)
                fitted[min(row, len(fitted) - 1)][min(column, across - 1)] = ALARM
            self._strips = strips_of(fitted, look)
            self._corner = (width - across) // 2, (height - len(self._strips)) // 2
        left, top = self._corner
        if not self._strips or not 0 <= y - top < len(self._strips):
            return Strip.blank(width, self.rich_style)
        strip = Strip.join([Strip.blank(left, self.rich_style), self._strips[y - top]])
        return strip.crop_extend(0, width, self.rich_style)

    def on_click(self, event: Click) -> None:
        if offset := event.get_content_offset(self):
            x, y = offset.x - self._corner[0], 2 * (offset.y - self._corner[1])
            self.post_message(self.Clicked((int(x / self._scale), int(y / self._scale))))
