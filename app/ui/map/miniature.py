"""A whole map in a small space: the one drawing behind zooming out, minimaps and thumbnails."""

from collections.abc import Mapping

from textual.geometry import Offset, Size
from textual.strip import Strip

from app.ui.look import Look
from app.ui.map.cell import Cell, paper_of
from app.ui.map.colour import RGB, ink_on, mix
from app.ui.map.pixels import Pixels, scaled, strips_of
from app.ui.map.strips import strip_of
from generation.model.geometry import Box, Pos


class Miniature:
    """Has a pixel for each tile, scaled to fit `room`, which is in columns and rows."""

    def __init__(self, pixels: Pixels, room: Size, look: Look) -> None:
        self._tiles, self._look = Size(len(pixels[0]), len(pixels)), look
        self._pixels = scaled(pixels, max(room.width, 1), 2 * max(room.height, 1), look)
        self._across, self._down = len(self._pixels[0]), len(self._pixels)
        self.size = Size(self._across, (self._down + 1) // 2)
        self._unsigned: tuple[Box | None, list[Strip]] | None = None
        """The last window, and its strips before any sign was laid on them."""

    def offset_of(self, tile: Pos) -> Offset:
        """The character that shows the middle of a tile."""
        x, y = self._pixel_of(tile)
        return Offset(x, y // 2)

    def tile_at(self, offset: Offset) -> Pos:
        """The inverse of `offset_of`. Beyond the picture, it is beyond the map."""
        width, height = self._tiles
        x = (2 * offset.x + 1) * width // (2 * self._across)
        return x, (4 * offset.y + 1) * height // (2 * self._down)

    def strips(
        self, signs: Mapping[Pos, Cell] | None = None, window: Box | None = None
    ) -> list[Strip]:
        """`signs` are one character each, and `window` is a box of tiles to light up."""
        if self._unsigned is None or self._unsigned[0] != window:
            pixels = self._lit(window) if window else self._pixels
            self._unsigned = window, strips_of(pixels, self._look)
        strips = self._unsigned[1].copy()
        for tile, sign in (signs or {}).items():
            if self._tiles.contains(*tile):
                x, y = self.offset_of(tile)
                strips[y] = laid_over(strips[y], strip_of([sign], self._look), x)
        return strips

    def _pixel_of(self, tile: Pos) -> Pos:
        width, height = self._tiles
        x = (2 * tile[0] + 1) * self._across // (2 * width)
        return x, (2 * tile[1] + 1) * self._down // (2 * height)

    def _lit(self, window: Box) -> Pixels:
        if self._look.ascii or not self._look.truecolor:
            return self._pixels
        paper = paper_of(self._look)
        left, top = self._pixel_of((window.x, window.y))
        right, bottom = self._pixel_of((window.x + window.width - 1, window.y + window.height - 1))
        rows: list[list[RGB | None]] = [list(row) for row in self._pixels]
        for row in rows[max(top, 0) : bottom + 1]:
            inside = slice(max(left, 0), right + 1)
            row[inside] = [mix(pixel or paper, ink_on(paper), 0.16) for pixel in row[inside]]
        return rows


def laid_over(under: Strip, over: Strip, column: int) -> Strip:
    return Strip.join([under.crop(0, column), over, under.crop(column + over.cell_length)])
