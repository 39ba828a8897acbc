"""Cuts the grid into leaves, one for each room, carrying fixed-size rooms down as it goes."""

from bisect import insort
from collections.abc import Sequence
from math import floor
from typing import Any

from msgspec import Struct

from generation.grid.bits import BitGrid
from generation.grid.draft import GridDraft
from generation.model.geometry import Box
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import listed

SMALLEST_LEAF = 6
"""A room of 4x4 in its ring."""
_TOO_LONG = 1000
_OUTWARDS = 0.8
"""How often a load takes the half nearer the edge, where it shuts no room into a corner."""


class Load(Struct, frozen=True):
    """A room of a fixed size, ring included, that must get a leaf of its own."""

    name: str
    width: int
    height: int
    turns: bool

    @property
    def bulk(self) -> float:
        """How much less its leaf needs splitting."""
        return self.width * self.height * 0.6


_Leaf = tuple[float, int, int, int, int, Load | None]
"""Its urge, its box, and what it carries. The leaf with the most urge is split next."""


def partition(
    draft: GridDraft[Any],
    rng: DeterministicRNG,
    count: int,
    loads: Sequence[Load] = (),
    fewest: int | None = None,
) -> list[Box]:
    """Set `draft.leaves` to `count` leaves, and return the leaf of each load.

    The first cut parts the loads, so there can be two at most. If the leaves grow too small to
    split, `fewest` will do.
    """
    one, other, *_ = *loads, None, None
    leaves: list[_Leaf] = [(0, 0, 0, draft.grid.width, draft.grid.height, one)]
    settled: list[_Leaf] = []
    while leaves and len(leaves) + len(settled) < count:
        leaf = leaves.pop()
        if halves := _split(leaf, rng, other, draft.grid):
            insort(leaves, halves[0])
            insort(leaves, halves[1])
            if draft.trace:
                _explain(draft, leaf, halves, leaves + settled)
        else:
            settled.append(leaf)
        other = None
    leaves += settled
    if len(leaves) < (fewest or count):
        raise Retry(f"no leaf is large enough to split, with {len(leaves)} of {count} made")
    draft.leaves = sorted([Box(x, y, width, height) for _, x, y, width, height, _ in leaves])
    return [_box(leaf) for load in loads for leaf in leaves if leaf[5] is load]


def _box(leaf: _Leaf) -> Box:
    return Box(*leaf[1:5])


def _split(
    leaf: _Leaf, rng: DeterministicRNG, other: Load | None, grid: BitGrid
) -> tuple[_Leaf, _Leaf] | None:
    """One half takes the leaf's own load, and one takes the `other`."""
    random, (_, x, y, width, height, load) = rng.random, leaf
    tallness = height * height / (width * width)
    by_width = random() * (1 + tallness * tallness) < 1
    for upright in (by_width, not by_width):
        length, across = (width, height) if upright else (height, width)
        first, second = load, other
        if load:
            off_centre = 2 * x + width - grid.width if upright else 2 * y + height - grid.height
            far_half = _OUTWARDS if off_centre > 0 else 1 - _OUTWARDS
            if random() < (far_half if off_centre else 0.5):
                first, second = other, load
        low = _length_needed(first, upright, across) if first else SMALLEST_LEAF
        high = length - (_length_needed(second, upright, across) if second else SMALLEST_LEAF)
        if low <= high:
            cut = low + floor((random() + random()) / 2 * (high - low + 1))
            rest = length - cut
            near = (cut * across - (first.bulk if first else 0)) * (0.7 + 0.6 * random())
            far = (rest * across - (second.bulk if second else 0)) * (0.7 + 0.6 * random())
            if upright:
                return (near, x, y, cut, height, first), (far, x + cut, y, rest, height, second)
            return (near, x, y, width, cut, first), (far, x, y + cut, width, rest, second)
    return None


def _length_needed(load: Load, upright: bool, across: int) -> int:
    """How long a half must be, given its breadth."""
    length, breadth = (load.width, load.height) if upright else (load.height, load.width)
    if load.turns and length <= across and (breadth > across or breadth < length):
        length = breadth
    elif breadth > across:
        return _TOO_LONG
    return length if length > SMALLEST_LEAF else SMALLEST_LEAF


def _explain(
    draft: GridDraft[Any], leaf: _Leaf, halves: tuple[_Leaf, _Leaf], leaves: list[_Leaf]
) -> None:
    whole, first, second = _box(leaf), _box(halves[0]), _box(halves[1])
    upright = first.y == second.y
    seam = second._replace(width=1) if upright else second._replace(height=1)
    text = (
        f"Cut a leaf of {whole.width}x{whole.height} into {first.width}x{first.height} and"
        f" {second.width}x{second.height}"
    )
    if names := [load.name for *_, load in halves if load]:
        text += f", keeping space for {listed(names)}"
    draft.note(f"{text}.", seam.tiles(), boxes=sorted(map(_box, leaves)))
