"""The map that is painted on. It passes the mouse, and Type mode's keys, to the tools."""

from collections.abc import Callable, Sequence

from textual import events
from textual.message import Message
from textual.reactive import var

from app.ui.editor.drawing import Drawing
from app.ui.editor.render import Backdrop, Scene, draw_scene, tileset_for
from app.ui.editor.tile_display import cell_of
from app.ui.editor.tools import PAINTING, Tools, is_glyph
from app.ui.look import Look
from app.ui.map.cell import Cell, Cells
from app.ui.map.highlight import CURSOR
from app.ui.map.mouse import RIGHT_BUTTON
from app.ui.map.pixels import Pixels
from app.ui.map.view import MapView
from generation.authored.model import Problem
from generation.content.model import Content
from generation.model.geometry import EAST, NORTH, SOUTH, WEST, Box, Pos, step

_ARROWS = {"up": NORTH, "down": SOUTH, "left": WEST, "right": EAST}
_WITHOUT_CHARACTER = ("plus", "minus", "slash", "at", "backslash", "underscore")
"""Textual gives no character for these when it asks which keys a widget takes."""
_ALSO_TYPED = {*_ARROWS, *_WITHOUT_CHARACTER, "enter", "backspace", "escape"}


class Canvas(MapView, can_focus=True):
    _scene: var[Scene | None] = var(None, init=False)
    _in_view: var[tuple[Pos, Box] | None] = var(None, init=False)
    """The cursor and the drawing's area. The view scrolls only when they change."""

    class ThingClickedAgain(Message):
        """On a map, a click came to the thing that the cursor was already on."""

    def __init__(self, tools: Callable[[], Tools], changed: Callable[[], None]) -> None:
        super().__init__(id="canvas")
        self._tools, self._changed = tools, changed
        self._redraw_is_queued = False
        self._cells: Cells = []
        self.hover: Pos | None = None
        """The tile that the mouse rests on, until a key is pressed."""
        self.outline: Callable[[], Pixels] | None = None
        """As in `MapView.show`."""
        self._pressed_again = False

    def draw(
        self,
        drawing: Drawing,
        problems: Sequence[Problem],
        content: Content,
        look: Look,
        backdrop: Backdrop | None,
    ) -> None:
        tools = self._tools()
        wire_start = tools.path[0] if tools.path and tools.tool in ("wire", "corridor") else None
        mirror = tools.mirror, tools.drawing.box
        scene = Scene(
            drawing, problems, tools.selection_box, wire_start, *mirror, content, look, backdrop
        )
        pointed = drawing.tile_at(self.hover or tools.cursor).piece
        self._scene = scene._replace(traced=pointed and pointed.link)
        cells = list(self._cells)
        if (at := self.hover) and drawing.area.holds(at):
            # A faint picture of what a click would paint.
            tile = tools.brush if tools.tool in PAINTING else drawing.tile_at(at)
            cell = cell_of(tile, at, tileset_for(drawing.padded, content, look), content)
            row = cells[at[1]] = list(cells[at[1]])
            row[at[0]] = cell.tinted(CURSOR, 0.3)
        self.show(cells, self.outline)
        self._in_view = tools.cursor, drawing.area

    def signs(self) -> dict[Pos, Cell]:
        """Always a cross, so that painting under the cursor does not redraw the minimap."""
        return {at: cell._replace(text="+") for at, cell in super().signs().items()}

    def watch__scene(self, scene: Scene) -> None:
        self._cells = draw_scene(scene)

    def watch__in_view(self) -> None:
        self.cursor = cursor = self._tools().cursor
        self.follow(cursor, margin=0 if self.app.mouse_captured else 2)

    def _redraw_soon(self) -> None:
        """Once for all the tiles that a quick drag has queued."""
        if not self._redraw_is_queued:
            self._redraw_is_queued = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_is_queued = False
        self._changed()

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        tools = self._tools()
        tools.end_freehand()
        is_idle = tools.tool == "select" and not (tools.carried or tools.path or tools.selection)
        self._pressed_again = is_idle and event.at == tools.cursor and tools.drawing.is_map
        tools.move(event.at)
        self.hover = None
        if event.button != RIGHT_BUTTON:
            tools.begin()
        elif not tools.cancel():
            tools.set_brush(tools.drawing.tile_at(event.at))
        self._redraw_soon()

    def on_map_view_dragged(self, event: MapView.Dragged) -> None:
        self._tools().move(event.at)
        self._redraw_soon()

    def on_map_view_released(self, event: MapView.Released) -> None:
        if event.button != RIGHT_BUTTON:
            self._tools().release()
            self._redraw_soon()

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if self._pressed_again and event.button != RIGHT_BUTTON and self._tools().is_on_thing:
            self.post_message(self.ThingClickedAgain())

    def on_map_view_jumped(self, event: MapView.Jumped) -> None:
        self._tools().move(event.at)
        self._redraw_soon()

    def on_map_view_hovered(self, event: MapView.Hovered) -> None:
        """The cursor follows the mouse only while a shape, a wire or a move is under way."""
        tools = self._tools()
        tools.end_freehand()
        if tools.path or tools.carried:
            tools.move(event.at)
        self.hover = None if tools.path or tools.carried else event.at
        self._redraw_soon()

    def on_map_view_left(self, event: MapView.Left) -> None:
        self.hover = None
        self._redraw_soon()

    def on_paste(self, event: events.Paste) -> None:
        self._tools().carry_text(event.text)
        self._changed()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """In Type mode, keys that are bindings at other times come here instead."""
        is_text = character is not None and character.isprintable()
        return self._tools().tool == "type" and (is_text or key in _ALSO_TYPED)

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            return
        event.stop()
        tools, self.hover = self._tools(), None
        if event.key in _ARROWS:
            tools.move(step(tools.cursor, _ARROWS[event.key]))
        elif event.key == "enter":
            tools.new_line()
        elif event.key == "backspace":
            tools.backspace()
        elif event.key == "escape":
            tools.choose("brush")
        elif event.character and is_glyph(event.character):
            tools.type(event.character)
        self._changed()
