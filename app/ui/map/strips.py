"""Turns a row of cells into what Textual draws."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from textual.strip import Strip

from app.ui.look import Look
from app.ui.map.cell import Cell, style_of
from app.ui.map.few_colours import for_terminal

_STYLE = itemgetter(slice(1, None))
"""All of a cell but its text."""


def strip_of(cells: Iterable[Cell], look: Look, width: int | None = None) -> Strip:
    """Giving the `width` in columns saves measuring it."""
    if not look.truecolor:
        cells = [for_terminal(cell, look) for cell in cells]
    return Strip([_segment(*run) for _, run in groupby(cells, key=_STYLE)], width)


@lru_cache(maxsize=4096)
def _segment(*run: Cell) -> Segment:
    """Cells of one style. Most runs are a single cell, and a map has few that differ."""
    return Segment("".join(cell.text for cell in run), style_of(*_STYLE(run[0])))
