"""The map widget. It knows cells and positions, and nothing of any game."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset, Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from app.ui.keymap import bind
from app.ui.look import Look
from app.ui.map import mouse
from app.ui.map.cell import TILE_WIDTH, Cell
from app.ui.map.colour import BLACK, WHITE, brightness, mix
from app.ui.map.highlight import CURSOR
from app.ui.map.miniature import Miniature
from app.ui.map.miniature_cache import MiniatureCache
from app.ui.map.minimap import SMALLEST_VIEW, Minimap, room_for_minimap
from app.ui.map.pixels import Pixels
from app.ui.map.strips import strip_of
from app.ui.widgets.base import studio_of
from generation.model.geometry import Box, Pos

ZOOM = bind("map.zoom", "0", "zoom", "Zoom out to fit, or back in", priority=True)
"""For a map's owner to bind, with an `action_zoom` that turns `zoomed_out` over."""


class MapView(ScrollView, can_focus=False, inherit_bindings=False):
    """Draws rows of cells, and repaints only what `show` changes of those on the screen.

    A map that is larger than the widget scrolls. It can also have a minimap, or be zoomed out.
    """

    DEFAULT_CSS = """
    MapView { width: 1fr; height: 1fr; overflow: scroll scroll; scrollbar-size: 0 0; }
    """
    ALLOW_MAXIMIZE = False

    zoomed_out = reactive(False)
    """Whether a map that does not fit is shrunk until it does. The mouse still points at tiles."""
    has_minimap = reactive(False)
    """Whether a map that scrolls shows the whole in a corner. A click there scrolls it."""

    Pressed: TypeAlias = mouse.Pressed
    Dragged: TypeAlias = mouse.Dragged
    Released: TypeAlias = mouse.Released
    Clicked: TypeAlias = mouse.Clicked
    Hovered: TypeAlias = mouse.Hovered
    Jumped: TypeAlias = mouse.Jumped
    Left: TypeAlias = mouse.Left

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: list[tuple[Cell, ...]] = []
        self._strips: dict[int, Strip] = {}
        self._cursor: Pos | None = None
        self._followed: tuple[Pos, int, tuple[Pos, ...]] | None = None
        self._mouse = mouse.MouseTracker(self)
        self._frame = Offset(), 0, Style(), Look()
        self._columns = range(0)
        """Those of the map that are on the screen, which are all that `_strips` hold."""
        self._miniatures = MiniatureCache(lambda: self.rows)
        self._minimap = Minimap()
        self._shrunk_strips: list[Strip] = []

    @property
    def tiles(self) -> Size:
        return Size(len(self.rows[0]) if self.rows else 0, len(self.rows))

    @property
    def fits(self) -> bool:
        """Whether all of the map shows at full size."""
        (width, height), whole = self.size, self.virtual_size
        return not self.rows or (whole.width <= width and whole.height <= height)

    @property
    def window(self) -> Box:
        """The tiles that are scrolled into view."""
        (x, y), (width, height) = self.scroll_offset, self.size
        return Box(x // TILE_WIDTH, y, width // TILE_WIDTH, height)

    def show(
        self, rows: Sequence[Sequence[Cell]], outline: Callable[[], Pixels] | None = None
    ) -> None:
        """`outline` gives a plainer picture, for when several tiles must share a pixel.

        A miniature of it is kept until another `outline` is given, whatever the rows become.
        """
        if self._miniatures.set_outline(outline):
            self._repaint_miniature()
        old, before = self.rows, self.tiles
        self.rows = [tuple(row) for row in rows]
        if self.tiles != before:
            self._strips.clear()
            self._miniatures.clear()
            self.virtual_size = Size(self.tiles.width * TILE_WIDTH, self.tiles.height)
            self.refresh()
            return
        if changed := [y for y, row in enumerate(self.rows) if row != old[y]]:
            self._forget_pixels(changed)
            spans = {y: _differing(old[y], self.rows[y], self._columns) for y in changed}
            self._repaint([(y, span) for y, span in spans.items() if span])

    @property
    def cursor(self) -> Pos | None:
        return self._cursor

    @cursor.setter
    def cursor(self, at: Pos | None) -> None:
        old, self._cursor = self._cursor, at
        if at != old:
            self._repaint([(y, range(x, x + 1)) for x, y in filter(None, (old, at))])
            self._repaint_signs()

    def follow(self, at: Pos, margin: int = 3, also: tuple[Pos, ...] = ()) -> None:
        """Keep `at` in view, `margin` tiles from the edge where there is room, across resizes.

        The margin gives way to show the tiles in `also`, of which the first matter most.
        """
        moved, self._followed = (at, margin, also) != self._followed, (at, margin, also)
        width, height = self.size
        if width and height:
            across = _scrolled(
                self.scroll_offset.x // TILE_WIDTH, width // TILE_WIDTH, at[0], margin
            )
            down = _scrolled(self.scroll_offset.y, height, at[1], margin)
            for x, y in reversed((at, *also)) if also else ():
                across, down = (
                    _scrolled(across, width // TILE_WIDTH, x, 0),
                    _scrolled(down, height, y, 0),
                )
            if (across * TILE_WIDTH, down) != self.scroll_offset:
                self.scroll_target_x = self.scroll_x = across * TILE_WIDTH
                self.scroll_target_y = self.scroll_y = down
        if moved:
            self._repaint_signs()

    def on_resize(self, event: events.Resize) -> None:
        if self._followed:
            self.follow(*self._followed)

    def clamp(self, at: Pos) -> Pos:
        width, height = self.tiles
        return max(min(at[0], width - 1), 0), max(min(at[1], height - 1), 0)

    def offset_of(self, at: Pos) -> Offset:
        """Where a tile is drawn, from the widget's outer corner."""
        whole = self._shrunk
        inside = whole.offset_of(at) if whole else Offset(at[0] * TILE_WIDTH, at[1])
        return self._origin + self.gutter.top_left + inside

    @property
    def _origin(self) -> Offset:
        """Where tile (0, 0) is in the content area. A small map is centred."""
        whole = self._shrunk
        spare = self.size - (whole.size if whole else self.virtual_size)
        centred = Offset(spare.width // 2, spare.height // 2)
        return centred if whole else centred - self.scroll_offset

    def _repaint(self, spans: Sequence[tuple[int, range]]) -> None:
        """Each is a row, and some of its columns."""
        for y, _ in spans:
            self._strips.pop(y, None)
        if spans and (not self.zoomed_out or self.fits):
            (left, top), screen = self._origin, self.size.region
            regions = (
                Region(left + xs.start * TILE_WIDTH, top + y, len(xs) * TILE_WIDTH, 1)
                for y, xs in spans
            )
            if seen := [part for region in regions if (part := region.intersection(screen))]:
                self.refresh(*seen)

    # The whole map, in small

    def _forget_pixels(self, rows: Iterable[int]) -> None:
        if self._miniatures.forget_rows(rows):
            self._repaint_miniature()
        elif self._cursor:
            self._repaint_signs()

    def _repaint_signs(self) -> None:
        """On a large map, most steps leave the minimap's sign on the same character."""
        is_current = self._minimap.region and room_for_minimap(self.size) in self._miniatures
        if not is_current or self.zoomed_out:
            self._repaint_miniature()
            return
        before = self._minimap.lines()
        self._draw_minimap()
        after = self._minimap.lines()
        if changed := [at for at in before | after if before.get(at) != after.get(at)]:
            self.refresh(*changed)

    def pixels(self, room: Size) -> Pixels:
        """The picture to make a miniature of, in this many columns and rows."""
        return self._miniatures.pixels(room, studio_of(self).look)

    def signs(self) -> dict[Pos, Cell]:
        """What a miniature marks: the cursor, or else the tile that is followed."""
        at = self._cursor or (self._followed and self._followed[0])
        if not at or not self.tiles.contains(*at):
            return {}
        glyph = self.rows[at[1]][at[0]].text[0]
        return {at: Cell(glyph if "!" <= glyph <= "~" else "+", BLACK, CURSOR, True)}

    def _miniature(self, room: Size) -> Miniature:
        return self._miniatures.get(room, studio_of(self).look)

    @property
    def _shrunk(self) -> Miniature | None:
        """What is drawn in place of the cells, if anything is."""
        return self._miniature(self.size) if self.zoomed_out and not self.fits else None

    def _repaint_miniature(self) -> None:
        if self.zoomed_out and not self.fits:
            self.refresh()
        elif self._minimap.region:
            # As wide as the map, since it may be about to change sides.
            self.refresh(Region(0, 0, self.size.width, self._minimap.region.height))

    def _draw_minimap(self) -> None:
        size, signs = self.size, self.signs()
        cramped = size.width < SMALLEST_VIEW.width or size.height < SMALLEST_VIEW.height
        if not self.has_minimap or self.zoomed_out or self.fits or cramped:
            self._minimap.hide()
            return
        whole = self._miniature(room_for_minimap(size))
        self._minimap.draw(whole, signs, self.window, self._frame[3])
        marked = (self._origin + Offset(x * TILE_WIDTH, y) for x, y in signs)
        self._minimap.place(size, next(marked, None))

    # Drawing

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A map has no ANSI colours to convert, and looking for them is slow."""
        filters = super().get_line_filters()
        return [each for each in filters if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Each of these costs more to look up than a row does to draw.
        origin, width = self._origin, self.size.width
        self._frame = origin, width, self.visual_style.rich_style, studio_of(self).look
        columns = range(max(-origin.x, 0) // TILE_WIDTH, ceil((width - origin.x) / TILE_WIDTH))
        if columns != self._columns:
            self._columns = columns
            self._strips.clear()
        self._shrunk_strips = whole.strips(self.signs()) if (whole := self._shrunk) else []
        self._draw_minimap()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._minimap.over(self._line(y), y)

    def _line(self, y: int) -> Strip:
        (left, top), width, margin, look = self._frame
        row = y - top
        if not 0 <= row < len(self._shrunk_strips or self.rows):
            return Strip.blank(width, margin)
        strip = self._shrunk_strips[row] if self._shrunk_strips else self._strips.get(row)
        if strip is None:
            strip = self._strips[row] = self._strip(row, look)
        if not self._shrunk_strips:
            left += self._columns.start * TILE_WIDTH
        if left <= 0:
            return strip.crop_extend(-left, width - left, margin)
        right = " " * (width - left - strip.cell_length)
        return Strip([Segment(" " * left, margin), *strip, Segment(right, margin)], width)

    def _strip(self, y: int, look: Look) -> Strip:
        first, cursor = self._columns.start, self._cursor
        cells = list(self.rows[y][first : self._columns.stop])
        if cursor and cursor[1] == y and 0 <= (x := cursor[0] - first) < len(cells):
            cells[x] = _under_cursor(cells[x])
        return strip_of(cells, look, len(cells) * TILE_WIDTH)

    # The mouse

    def _tile_under(self, event: events.MouseEvent) -> Pos:
        offset = event.screen_offset - self.content_region.offset - self._origin
        whole = self._shrunk
        return whole.tile_at(offset) if whole else (offset.x // TILE_WIDTH, offset.y)

    def _on_minimap(self, event: events.MouseEvent) -> bool:
        return self._minimap.region.contains(*event.screen_offset - self.content_region.offset)

    def _on_map(self, event: events.MouseEvent) -> bool:
        inside = self.content_region.contains(*event.screen_offset)
        return (
            inside and self.tiles.contains(*self._tile_under(event)) and not self._on_minimap(event)
        )

    def _jump(self, event: events.MouseEvent) -> None:
        corner = self.content_region.offset + self._minimap.region.shrink((1, 1, 1, 1)).offset
        whole = self._miniature(room_for_minimap(self.size))
        at = self.clamp(whole.tile_at(event.screen_offset - corner))
        self.follow(at, margin=max(self.tiles))
        self.post_message(self.Jumped(self, at))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._mouse.held:
            return
        if self._on_minimap(event):
            self._jump(event)
        elif self._on_map(event):
            self.capture_mouse()
            self._mouse.press(self._tile_under(event), event.button or 1, event.shift)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        at = self._tile_under(event)
        if self._mouse.held:
            self._mouse.drag_to(self.clamp(at), event.shift)
        else:
            self._mouse.hover(at if self._on_map(event) else None)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._mouse.held:
            self._mouse.drag_to(self.clamp(self._tile_under(event)), event.shift)
            self._mouse.let_go(event.shift, may_click=True)
            self.release_mouse()

    def on_mouse_release(self, event: events.MouseRelease) -> None:
        """Something took the mouse away in mid-drag, as a dialog does."""
        if self.app.mouse_captured is not self:
            self._mouse.let_go(shift=False, may_click=False)

    def on_leave(self, event: events.Leave) -> None:
        if not self._mouse.held:
            self._mouse.hover(None)


def _differing(old: Sequence[Cell], new: Sequence[Cell], columns: range) -> range:
    """From the first of `columns` in which two rows differ, to the last."""
    changed = [x for x in columns[: max(len(new) - columns.start, 0)] if old[x] != new[x]]
    return range(changed[0], changed[-1] + 1) if changed else range(0)


def _scrolled(start: int, room: int, at: int, margin: int) -> int:
    margin = min(margin, (room - 1) // 2)
    return max(min(start, at - margin), at + margin + 1 - room, 0)


def _under_cursor(cell: Cell) -> Cell:
    """Its brightness is inverted, so that it shows without colour too."""
    if brightness(cell.bg) > 0.6:
        return Cell(cell.text, WHITE, mix(CURSOR, BLACK, 0.65), True)
    return Cell(cell.text.replace("█", "▒"), BLACK, CURSOR, True)
