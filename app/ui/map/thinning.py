"""Shrinks a picture of a map by leaving lines out, so that nothing in it is blurred."""

from collections.abc import Sequence
from itertools import pairwise

from app.ui.map.colour import RGB
from app.ui.map.pixels import Pixels

_Line = Sequence[RGB | None]


def thinned(pixels: Pixels, width: int, height: int) -> Pixels:
    """To fit, keeping its shape. Rooms lose lines before corridors and thin walls do."""
    across, down = len(pixels[0]), len(pixels)
    scale = min(width / across, height / down)
    if scale >= 1:
        return pixels
    rows = _fewer(pixels, max(int(down * scale), 1))
    columns = _fewer(list(zip(*rows, strict=True)), max(int(across * scale), 1))
    return list(zip(*columns, strict=True))


def _fewer(lines: Sequence[_Line], count: int) -> list[_Line]:
    """Joins the two neighbours that are most alike, again and again. Each line that is left
    counts those that it stands for, so that no part of the picture shrinks much more than another.
    """
    kept, spans = list(lines), [1] * len(lines)
    changes = [_change(a, b) for a, b in pairwise(kept)]
    while len(kept) > count:
        costs = [c * (a + b) ** 2 for c, (a, b) in zip(changes, pairwise(spans), strict=True)]
        at = costs.index(min(costs))
        # The line that stands for more is kept or, of two equals, the one with more on it.
        winner = max(at, at + 1, key=lambda n: (spans[n], -kept[n].count(None)))
        kept[at : at + 2], spans[at : at + 2] = [kept[winner]], [spans[at] + spans[at + 1]]
        del changes[at]
        for n in range(max(at - 1, 0), min(at + 1, len(changes))):
            changes[n] = _change(kept[n], kept[n + 1])
    return kept


def _change(one: _Line, other: _Line) -> int:
    """Never 0. A change of shape counts for more than one of colour."""
    return 1 + sum(1 if a and b else 3 for a, b in zip(one, other, strict=True) if a != b)
