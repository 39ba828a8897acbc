"""The map that is painted on. It hands the mouse, and Type mode's keys, to the easel."""

from collections.abc import Callable

from textual import events

from app.ui.map.view import MapView
from app.ui.tabs.vaults.paint.easel import Easel, is_glyph
from generation.model.geometry import EAST, NORTH, SOUTH, WEST, Pos, step

_RIGHT_BUTTON = 3
_ARROWS = {"up": NORTH, "down": SOUTH, "left": WEST, "right": EAST}
_UNSPELLED = ("plus", "minus", "slash", "at", "backslash", "underscore")
"""Textual gives no character for these when it asks which keys a widget takes."""
_ALSO_TYPED = {*_ARROWS, *_UNSPELLED, "enter", "backspace", "escape"}


class Canvas(MapView, can_focus=True):
    def __init__(self, easel: Callable[[], Easel], changed: Callable[[], None]) -> None:
        super().__init__(id="canvas")
        self._easel, self._changed = easel, changed
        self._due = False
        self.hover: Pos | None = None
        """The tile that the mouse rests on, until a key is pressed."""

    def _redraw_soon(self) -> None:
        """Once for all the tiles that a quick drag has queued."""
        if not self._due:
            self._due = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._due = False
        self._changed()

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        easel = self._easel()
        easel.settle()
        easel.move(event.at)
        self.hover = None
        if event.button != _RIGHT_BUTTON:
            easel.begin()
        elif not easel.cancel():
            easel.dip(easel.sheet.ink_at(event.at))
        self._redraw_soon()

    def on_map_view_dragged(self, event: MapView.Dragged) -> None:
        self._easel().move(event.at)
        self._redraw_soon()

    def on_map_view_released(self, event: MapView.Released) -> None:
        if event.button != _RIGHT_BUTTON:
            self._easel().release()
            self._redraw_soon()

    def on_map_view_hovered(self, event: MapView.Hovered) -> None:
        """The cursor follows the mouse only to bring the loose end of something with it."""
        easel = self._easel()
        easel.settle()
        if easel.path or easel.carried:
            easel.move(event.at)
        self.hover = None if easel.path or easel.carried else event.at
        self._redraw_soon()

    def on_map_view_left(self, event: MapView.Left) -> None:
        self.hover = None
        self._redraw_soon()

    def on_paste(self, event: events.Paste) -> None:
        self._easel().carry_text(event.text)
        self._changed()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """In Type mode, keys that are bindings at other times come here instead."""
        is_text = character is not None and character.isprintable()
        return self._easel().tool == "type" and (is_text or key in _ALSO_TYPED)

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            return
        event.stop()
        easel, self.hover = self._easel(), None
        if event.key in _ARROWS:
            easel.move(step(easel.cursor, _ARROWS[event.key]))
        elif event.key == "enter":
            easel.new_line()
        elif event.key == "backspace":
            easel.rub_out()
        elif event.key == "escape":
            easel.take_up("brush")
        elif event.character and is_glyph(event.character):
            easel.type(event.character)
        self._changed()
