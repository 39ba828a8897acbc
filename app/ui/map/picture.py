"""A widget that shows a miniature alone, such as a preview or a heat map."""

from dataclasses import dataclass

from textual.events import Click, Resize
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from app.ui.map.cell import Cell
from app.ui.map.miniature import Miniature
from app.ui.map.pixels import Pixels
from app.ui.map.thinning import thinned
from app.ui.widgets.base import studio_of
from generation.model.geometry import Box, Pos


class Picture(Widget):
    """Shows pixels in its middle, as large as they fit."""

    @dataclass
    class Clicked(Message):
        at: Pos

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.pixels: Pixels = ()
        self._signs: dict[Pos, Cell] | None = None
        self._window: Box | None = None
        self._miniature: Miniature | None = None
        self._strips: list[Strip] = []
        self._corner = Offset()

    def show(
        self, pixels: Pixels, signs: dict[Pos, Cell] | None = None, window: Box | None = None
    ) -> None:
        """`signs` and `window` are as in `Miniature.strips`."""
        self.pixels, self._signs, self._window = pixels, signs, window
        self._miniature, self._strips = None, []
        self.refresh()

    def on_resize(self, event: Resize) -> None:
        self.show(self.pixels, self._signs, self._window)

    def _fitted(self) -> Pixels:
        return self.pixels

    def render_line(self, y: int) -> Strip:
        if self._miniature is None and self.pixels:
            self._miniature = Miniature(self._fitted(), self.size, studio_of(self).look)
            self._strips = self._miniature.strips(self._signs, self._window)
            spare = self.size - self._miniature.size
            self._corner = Offset(spare.width // 2, spare.height // 2)
        (left, top), width = self._corner, self.size.width
        if not 0 <= y - top < len(self._strips):
            return Strip.blank(width, self.rich_style)
        strip = Strip.join([Strip.blank(left, self.rich_style), self._strips[y - top]])
        return strip.crop_extend(0, width, self.rich_style)

    def on_click(self, event: Click) -> None:
        if self._miniature and (offset := event.get_content_offset(self)) is not None:
            self.post_message(self.Clicked(self._miniature.tile_at(offset - self._corner)))


class Thumbnail(Picture):
    """A picture to know a map by. It stays sharp when small, so it is not quite to scale."""

    def _fitted(self) -> Pixels:
        return thinned(self.pixels, self.size.width, 2 * self.size.height)
