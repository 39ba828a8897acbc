"""Keeps a map's miniatures for as long as what they show has not changed."""

from collections.abc import Callable, Iterable, Sequence

from textual.geometry import Size

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.miniature import Miniature
from app.ui.map.pixels import Pixels, pixels_of


class MiniatureCache:
    """A miniature is known by its `room`: the columns and rows that it must fit."""

    def __init__(self, rows: Callable[[], Sequence[Sequence[Cell]]]) -> None:
        self._rows = rows
        self._outline: Callable[[], Pixels] | None = None
        self._pixel_rows: dict[int, Pixels] = {}
        self._miniatures: dict[Size, Miniature] = {}

    def __contains__(self, room: Size) -> bool:
        return room in self._miniatures

    def get(self, room: Size, look: Look) -> Miniature:
        if room not in self._miniatures:
            self._miniatures[room] = Miniature(self.pixels(room, look), room, look)
        return self._miniatures[room]

    def pixels(self, room: Size, look: Look) -> Pixels:
        if self._outline and self._uses_outline(room):
            return self._outline()
        rows = self._rows()
        for y in set(range(len(rows))) - self._pixel_rows.keys():
            self._pixel_rows[y] = pixels_of([rows[y]], look)
        return [self._pixel_rows[y][0] for y in range(len(rows))]

    def set_outline(self, outline: Callable[[], Pixels] | None) -> bool:
        """Returns whether it is a new one."""
        if is_new := outline != self._outline:
            self._outline = outline
            self._miniatures.clear()
        return is_new

    def forget_rows(self, changed: Iterable[int]) -> bool:
        """Returns whether any miniature showed them."""
        for y in changed:
            self._pixel_rows.pop(y, None)
        stale = [room for room in self._miniatures if not self._uses_outline(room)]
        for room in stale:
            del self._miniatures[room]
        return bool(stale)

    def clear(self) -> None:
        self._pixel_rows.clear()
        self._miniatures.clear()

    def _uses_outline(self, room: Size) -> bool:
        """Several tiles would have to share a pixel."""
        rows = self._rows()
        is_large = bool(rows) and (len(rows[0]) > room.width or len(rows) > 2 * room.height)
        return is_large and self._outline is not None
