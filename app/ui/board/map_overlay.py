"""What moves on the map between turns: highlighted tiles, flashes, and water and flames."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual.timer import Timer
from textual.widget import Widget

from app.ui.board.scene import Scene
from app.ui.map.cell import Cells
from app.ui.map.colour import rgb
from generation.model.geometry import Pos

_FLASH_SECONDS = 0.11
_IDLE_SECONDS = 0.22
_IDLE_FRAMES = 270
"""About a minute. A game that is left alone then costs no battery, and sends nothing."""


class Highlight(NamedTuple):
    tiles: Sequence[Pos]
    colour: str
    sign: str = ""
    strength: float = 0.4


class Flash(NamedTuple):
    colour: str
    witnessed: bool = False
    """Whether the hero saw it happen. It then shows even if its smoke hides the tile now."""


Flashes = Mapping[Pos, Flash]


class MapOverlay:
    """One timer drives every frame. A key starts it again, so frames never queue before a key."""

    def __init__(self, owner: Widget, repaint: Callable[[], None]) -> None:
        self._owner, self._repaint = owner, repaint
        self.highlights: Sequence[Highlight] = ()
        self._flashes: Sequence[Flashes] = ()
        self._idle_frames = 0
        self._timer: Timer | None = None

    def flash(self, frames: Sequence[Flashes]) -> None:
        self._flashes = frames

    def draw_over(self, scene: Scene) -> Cells:
        cells, view = scene.draw(), scene.view
        for tiles, colour, sign, strength in self.highlights:
            for x, y in tiles:
                cell = cells[y][x]
                cells[y][x] = scene.tiles.mark(cell, colour, sign or cell.text[1], strength)
        for (x, y), (colour, witnessed) in self._flashes[0].items() if self._flashes else ():
            if witnessed and (x, y) in view.seen:
                cells[y][x] = scene.tiles.mark(cells[y][x], colour, "*", 0.75)
            elif (x, y) in view.visible:
                cells[y][x] = cells[y][x].tinted(rgb(colour), 0.6)
        return cells

    def animate(self, scene: Scene) -> None:
        """Call it after drawing what the player has just done."""
        self._idle_frames = 0
        self._wait(scene)

    def _wait(self, scene: Scene) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
        moving = scene.look.animation and scene.is_moving and self._idle_frames < _IDLE_FRAMES
        if self._flashes or moving:
            seconds = _FLASH_SECONDS if self._flashes else _IDLE_SECONDS
            self._timer = self._owner.set_timer(seconds, lambda: self._next_frame(scene))

    def _next_frame(self, scene: Scene) -> None:
        if self._flashes:
            self._flashes = self._flashes[1:]
            self._repaint()
        else:
            self._idle_frames += 1
            if self._owner.is_on_screen and self._owner.screen.is_active:
                scene.frame += 1
                self._repaint()
        self._wait(scene)
