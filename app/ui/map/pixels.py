"""Small pictures of maps, drawn in half blocks at two pixels to a character."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from app.ui.look import Look
from app.ui.map.cell import Cell, paper_of, style_of
from app.ui.map.colour import RGB, brightness, mix
from app.ui.map.few_colours import for_terminal

Pixels = Sequence[Sequence[RGB | None]]
"""A picture with one colour to a position. `None` is left blank."""


def pixels_of(cells: Sequence[Sequence[Cell]], look: Look) -> Pixels:
    return [[_pixel(cell, look) for cell in row] for row in cells]


@lru_cache(maxsize=8192)
def _pixel(cell: Cell, look: Look) -> RGB | None:
    if look.ascii:
        return None if cell.text.strip(" ·") == "" else cell.fg
    if cell.bg == paper_of(look):
        return cell.fg if cell.text.strip(" ·") else None
    lit = cell.bold and 0.3 < brightness(cell.fg) < 0.98
    return cell.fg if lit else cell.bg


def scaled(pixels: Pixels, width: int, height: int, look: Look) -> Pixels:
    """To fit, keeping its shape. It grows only by whole numbers, and shrinks by averaging."""
    across, down = len(pixels[0]), len(pixels)
    scale = min(width / across, height / down)
    if scale >= 1:
        times = range(int(scale))
        return [[pixel for pixel in row for _ in times] for row in pixels for _ in times]
    columns, rows = (max(int(size * scale), 1) for size in (across, down))
    bands = (tuple(tuple(pixels[y]) for y in ys) for ys in _split(down, rows))
    return [_shrunk(band, columns, look) for band in bands]


@lru_cache(maxsize=256)
def _shrunk(band: Pixels, columns: int, look: Look) -> Sequence[RGB | None]:
    """Some rows as one. It is cached, since a step in play changes few of them."""
    parts = _split(len(band[0]), columns)
    return [_average([row[x] for row in band for x in xs], look) for xs in parts]


def _split(size: int, parts: int) -> list[range]:
    return [range(size * n // parts, size * (n + 1) // parts) for n in range(parts)]


def _average(pixels: list[RGB | None], look: Look) -> RGB | None:
    drawn = len(pixels) - pixels.count(None)
    if not drawn or ((look.ascii or not look.truecolor) and 2 * drawn < len(pixels)):
        return None
    if not look.truecolor:  # A blend would round to black, or to a third colour.
        return max(filter(None, pixels), key=pixels.count)
    red, green, blue = (sum(each) // drawn for each in zip(*filter(None, pixels), strict=True))
    share = drawn / len(pixels)
    # More contrast than a plain mean gives, so that rooms stand out from the rock between them.
    return mix(paper_of(look), (red, green, blue), share * share * (3 - 2 * share))


def strips_of(pixels: Pixels, look: Look) -> list[Strip]:
    strips = []
    for upper, lower in zip_longest(pixels[::2], pixels[1::2], fillvalue=()):
        segments = []
        for pair, run in groupby(zip_longest(upper, lower)):
            glyph, style = _character(*pair, look)
            segments.append(Segment(glyph * len(list(run)), style))
        strips.append(Strip(segments, len(upper)))
    return strips


@lru_cache(maxsize=4096)
def _character(upper: RGB | None, lower: RGB | None, look: Look) -> tuple[str, Style]:
    paper = paper_of(look)
    if look.ascii:
        cell = Cell(" .'#"[2 * bool(upper) + bool(lower)], upper or lower or paper, paper)
    else:
        cell = Cell(" " if upper == lower else "▀", upper or paper, lower or paper)
    glyph, *style = for_terminal(cell, look)
    return glyph, style_of(*style)
