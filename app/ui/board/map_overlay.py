"""What is drawn over a scene for a moment: highlighted tiles, and flashes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.timer import Timer
from textual.widget import Widget

from app.ui.board.scene import Scene
from app.ui.map.cell import Cell
from app.ui.map.colour import rgb
from generation.model.geometry import Pos

_FLASH_SECONDS = 0.11


class Highlight(NamedTuple):
    tiles: Sequence[Pos]
    colour: str
    sign: str = ""
    strength: float = 0.4


class MapOverlay:
    def __init__(self, timer_owner: Widget, redraw: Callable[[], None]) -> None:
        self._owner, self._redraw = timer_owner, redraw
        self.highlights: Sequence[Highlight] = ()
        self._flashes: dict[Pos, str] = {}
        self._timer: Timer | None = None

    def flash(self, colours: dict[Pos, str]) -> None:
        if self._timer:
            self._timer.stop()
        self._flashes = colours
        self._timer = self._owner.set_timer(_FLASH_SECONDS, self._end_flash) if colours else None

    def _end_flash(self) -> None:
        self._flashes = {}
        self._redraw()

    def draw_over(self, scene: Scene) -> list[list[Cell]]:
        cells = scene.draw()
        for tiles, colour, sign, strength in self.highlights:
            for x, y in tiles:
                cell = cells[y][x]
                cells[y][x] = scene.tiles.mark(cell, colour, sign or cell.text[1], strength)
        for (x, y), colour in self._flashes.items():
            if (x, y) in scene.view.visible:
                cells[y][x] = cells[y][x].tinted(rgb(colour), 0.6)
        return cells
