"""The map widget. It knows cells and positions, and nothing of any game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from app.ui.map.cell import TILE_WIDTH, Cell, style_of
from app.ui.map.colour import BLACK, WHITE, brightness, mix
from app.ui.map.few_colours import for_terminal
from app.ui.widgets.base import studio_of
from generation.model.geometry import Pos, line

_CURSOR = (255, 214, 110)


class MapView(ScrollView, can_focus=False, inherit_bindings=False):
    """Draws rows of cells, and repaints only the rows that `show` changes."""

    DEFAULT_CSS = """
    MapView { width: 1fr; height: 1fr; overflow: scroll scroll; scrollbar-size: 0 0; }
    """
    ALLOW_MAXIMIZE = False

    @dataclass
    class Pointer(Message):
        map: "MapView"
        at: Pos
        button: int = 0
        """1 is the left button and 3 the right."""
        shift: bool = False

        @property
        def control(self) -> "MapView":
            return self.map

    class Pressed(Pointer):
        """A button went down on a tile."""

    class Dragged(Pointer):
        """Sent for each tile on the way, however fast the mouse moves."""

    class Released(Pointer):
        """Follows every `Pressed`."""

    class Clicked(Pointer):
        """Follows `Released` if the mouse never left its tile."""

    class Hovered(Pointer):
        """The mouse came to a tile with no button held."""

    class Left(Message):
        """The mouse is no longer over a tile."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: list[tuple[Cell, ...]] = []
        self._strips: dict[int, Strip] = {}
        self._cursor: Pos | None = None
        self._followed: tuple[Pos, int] | None = None
        self._pointed: Pos | None = None
        self._held = 0
        self._dragged = False
        self._frame = Offset(), 0, Style()

    @property
    def tiles(self) -> Size:
        return Size(len(self.rows[0]) if self.rows else 0, len(self.rows))

    def show(self, rows: Sequence[Sequence[Cell]]) -> None:
        old, before = self.rows, self.tiles
        self.rows = [tuple(row) for row in rows]
        if self.tiles != before:
            self._strips.clear()
            self.virtual_size = Size(self.tiles.width * TILE_WIDTH, self.tiles.height)
            self.refresh()
            return
        self._repaint(y for y, row in enumerate(self.rows) if row != old[y])

    @property
    def cursor(self) -> Pos | None:
        return self._cursor

    @cursor.setter
    def cursor(self, at: Pos | None) -> None:
        old, self._cursor = self._cursor, at
        if at != old:
            self._repaint(y for _, y in filter(None, (old, at)))

    def follow(self, at: Pos, margin: int = 3) -> None:
        """Keep `at` in view, `margin` tiles from the edge where there is room, across resizes."""
        self._followed = at, margin
        width, height = self.size
        if width and height:
            across = _scrolled(
                self.scroll_offset.x // TILE_WIDTH, width // TILE_WIDTH, at[0], margin
            )
            down = _scrolled(self.scroll_offset.y, height, at[1], margin)
            if (across * TILE_WIDTH, down) != self.scroll_offset:
                self.scroll_target_x = self.scroll_x = across * TILE_WIDTH
                self.scroll_target_y = self.scroll_y = down

    def on_resize(self, event: events.Resize) -> None:
        if self._followed:
            self.follow(*self._followed)

    def clamp(self, at: Pos) -> Pos:
        width, height = self.tiles
        return max(min(at[0], width - 1), 0), max(min(at[1], height - 1), 0)

    def offset_of(self, at: Pos) -> Offset:
        """Where a tile is drawn, from the widget's outer corner."""
        return self._origin + self.gutter.top_left + Offset(at[0] * TILE_WIDTH, at[1])

    @property
    def _origin(self) -> Offset:
        """Where tile (0, 0) is in the content area. A small map is centred."""
        spare = self.size - self.virtual_size
        return Offset(spare.width // 2, spare.height // 2) - self.scroll_offset

    def _repaint(self, rows: Iterable[int]) -> None:
        (left, top), (width, height) = self._origin, self.size
        width, regions = min(self.virtual_size.width, width), []
        for y in rows:
            self._strips.pop(y, None)
            if 0 <= top + y < height:
                regions.append(Region(max(left, 0), top + y, width, 1))
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Each of these costs more to look up than a row does to draw.
        self._frame = self._origin, self.size.width, self.visual_style.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        (left, top), width, margin = self._frame
        row = y - top
        if not 0 <= row < len(self.rows):
            return Strip.blank(width, margin)
        if row not in self._strips:
            self._strips[row] = self._strip(row)
        strip = self._strips[row]
        if left <= 0:
            return strip.crop_extend(-left, width - left, margin)
        right = " " * (width - left - strip.cell_length)
        return Strip([Segment(" " * left, margin), *strip, Segment(right, margin)], width)

    def _strip(self, y: int) -> Strip:
        cells = list(self.rows[y])
        if self._cursor and self._cursor[1] == y and 0 <= (x := self._cursor[0]) < len(cells):
            cells[x] = _under_cursor(cells[x])
        if not (look := studio_of(self).look).truecolor:
            cells = [for_terminal(cell, look) for cell in cells]
        segments = [
            Segment("".join([cell.text for cell in run]), style_of(*style))
            for style, run in groupby(cells, key=lambda cell: cell[1:])
        ]
        return Strip(segments, len(cells) * TILE_WIDTH)

    # The mouse

    def _tile_under(self, event: events.MouseEvent) -> Pos:
        x, y = event.screen_offset - self.content_region.offset - self._origin
        return x // TILE_WIDTH, y

    def _on_map(self, event: events.MouseEvent) -> bool:
        at = self._tile_under(event)
        return self.content_region.contains(*event.screen_offset) and self.tiles.contains(*at)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._on_map(event) and not self._held:
            self._pointed, self._held = self._tile_under(event), event.button or 1
            self._dragged = False
            self.capture_mouse()
            self.post_message(self.Pressed(self, self._pointed, self._held, event.shift))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        at = self._tile_under(event)
        if self._held:
            self._drag_to(at, event.shift)
        elif not self._on_map(event):
            self._leave()
        elif at != self._pointed:
            self._pointed = at
            self.post_message(self.Hovered(self, at))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._held:
            self._drag_to(self._tile_under(event), event.shift)
            self._let_go(event.shift, click=not self._dragged)
            self.release_mouse()

    def on_mouse_release(self, event: events.MouseRelease) -> None:
        """Something took the mouse away in mid-drag, as a dialog does."""
        if self.app.mouse_captured is not self:
            self._let_go(shift=False, click=False)

    def on_leave(self, event: events.Leave) -> None:
        if not self._held:
            self._leave()

    def _drag_to(self, at: Pos, shift: bool) -> None:
        for tile in line(self._pointed or at, self.clamp(at))[1:]:
            self._pointed, self._dragged = tile, True
            self.post_message(self.Dragged(self, tile, self._held, shift))

    def _let_go(self, shift: bool, click: bool) -> None:
        button, self._held = self._held, 0
        if button and self._pointed:
            self.post_message(self.Released(self, self._pointed, button, shift))
            if click:
                self.post_message(self.Clicked(self, self._pointed, button, shift))

    def _leave(self) -> None:
        if self._pointed:
            self._pointed = None
            self.post_message(self.Left())


def _scrolled(start: int, room: int, at: int, margin: int) -> int:
    margin = min(margin, (room - 1) // 2)
    return max(min(start, at - margin), at + margin + 1 - room, 0)


def _under_cursor(cell: Cell) -> Cell:
    """Its brightness is inverted, so that it shows without colour too."""
    if brightness(cell.bg) > 0.6:
        return Cell(cell.text, WHITE, mix(_CURSOR, BLACK, 0.65), True)
    return Cell(cell.text.replace("█", "▒"), BLACK, _CURSOR, True)
