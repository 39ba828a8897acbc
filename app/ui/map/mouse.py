"""Turns the mouse's movements over a map into messages about tiles."""

from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget

from generation.model.geometry import Pos, line

RIGHT_BUTTON = 3


@dataclass
class Pointer(Message):
    map: Widget
    at: Pos
    button: int = 0
    """1 is the left button and 3 the right."""
    shift: bool = False

    @property
    def control(self) -> Widget:
        return self.map


class Pressed(Pointer, namespace="map_view"):
    """A button went down on a tile."""


class Dragged(Pointer, namespace="map_view"):
    """Sent for each tile on the way, however fast the mouse moves."""


class Released(Pointer, namespace="map_view"):
    """Follows every `Pressed`."""


class Clicked(Pointer, namespace="map_view"):
    """Follows `Released` if the mouse never left its tile."""


class Hovered(Pointer, namespace="map_view"):
    """The mouse came to a tile with no button held."""


class Jumped(Pointer, namespace="map_view"):
    """A click on the minimap has scrolled the map to this tile."""


class Left(Message, namespace="map_view"):
    """The mouse is no longer over a tile."""


class MouseTracker:
    """Remembers the tile that the mouse is on and the button that is held, and posts to `map`."""

    def __init__(self, map: Widget) -> None:
        self._map = map
        self._pointed: Pos | None = None
        self._dragged = False
        self.held = 0

    def press(self, at: Pos, button: int, shift: bool) -> None:
        self._pointed, self.held, self._dragged = at, button, False
        self._map.post_message(Pressed(self._map, at, button, shift))

    def drag_to(self, at: Pos, shift: bool) -> None:
        for tile in line(self._pointed or at, at)[1:]:
            self._pointed, self._dragged = tile, True
            self._map.post_message(Dragged(self._map, tile, self.held, shift))

    def let_go(self, shift: bool, *, may_click: bool) -> None:
        button, self.held = self.held, 0
        if button and self._pointed:
            self._map.post_message(Released(self._map, self._pointed, button, shift))
            if may_click and not self._dragged:
                self._map.post_message(Clicked(self._map, self._pointed, button, shift))

    def hover(self, at: Pos | None) -> None:
        """`None` is anywhere off the map."""
        if at != self._pointed:
            self._pointed = at
            self._map.post_message(Hovered(self._map, at) if at else Left())
