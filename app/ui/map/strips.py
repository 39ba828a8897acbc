"""Turns a row of cells into what Textual draws."""

from collections.abc import Iterable
from itertools import groupby

from rich.segment import Segment
from textual.strip import Strip

from app.ui.look import Look
from app.ui.map.cell import Cell, style_of
from app.ui.map.few_colours import for_terminal


def strip_of(cells: Iterable[Cell], look: Look, width: int | None = None) -> Strip:
    """Giving the `width` in columns saves measuring it."""
    if not look.truecolor:
        cells = [for_terminal(cell, look) for cell in cells]
    segments = [
        Segment("".join([cell.text for cell in run]), style_of(*style))
        for style, run in groupby(cells, key=lambda cell: cell[1:])
    ]
    return Strip(segments, width)
