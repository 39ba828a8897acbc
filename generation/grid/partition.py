"""Cuts the grid into leaves, one for each room, carrying fixed-size rooms down as it goes."""

from bisect import insort
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

from generation.geometry import Box
from generation.grid.draft import GridDraft
from generation.pipeline import Retry
from generation.rng import DeterministicRNG
from generation.words import listed

SMALLEST_LEAF = 6
"""A room of 4x4 in its ring."""
_TOO_LONG = 1000


class Load(NamedTuple):
    """A room of a fixed size, ring included, that must get a leaf of its own."""

    name: str
    width: int
    height: int
    turns: bool


class _Leaf(Struct):
    x: int
    y: int
    width: int
    height: int
    loads: Sequence[Load]
    urge: float = 0
    """The leaf with the most is split next."""

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)


_BY_URGE = attrgetter("urge")


def partition(
    draft: GridDraft[Any], rng: DeterministicRNG, count: int, loads: Sequence[Load] = ()
) -> list[Box]:
    """Set `draft.leaves` to `count` leaves, and return the leaf of each load (at most two)."""
    whole = _Leaf(0, 0, draft.grid.width, draft.grid.height, loads)
    leaves, settled = [whole], list[_Leaf]()
    while len(leaves) + len(settled) < count:
        if not leaves:
            raise Retry(f"no leaf is large enough to split, with {len(settled)} of {count} made")
        leaf = leaves.pop()
        if halves := _split(leaf, rng, may_share=leaf is whole):
            for half in halves:
                half.urge = _urge(half, rng)
                insort(leaves, half, key=_BY_URGE)
            if draft.trace:
                _explain(draft, leaf, halves, [*leaves, *settled])
        else:
            settled.append(leaf)
    leaves += settled
    carriers = [leaf for leaf in leaves if leaf.loads]
    if len(carriers) < len(loads):
        raise Retry("two vaults were left sharing a leaf")
    draft.leaves = sorted([leaf.box for leaf in leaves])
    return [leaf.box for load in loads for leaf in carriers if leaf.loads[0] is load]


def _split(leaf: _Leaf, rng: DeterministicRNG, may_share: bool) -> tuple[_Leaf, _Leaf] | None:
    x, y, width, height = leaf.x, leaf.y, leaf.width, leaf.height
    first, second = _divide(leaf.loads, rng, may_share) if leaf.loads else ((), ())
    by_width = rng.random() * (width**4 + height**4) < width**4
    for upright in (by_width, not by_width):
        length, across = (width, height) if upright else (height, width)
        low = _length_needed(first, upright, across)
        high = length - _length_needed(second, upright, across)
        if low <= high:
            cut = low + int((rng.random() + rng.random()) / 2 * (high - low + 1))
            if upright:
                return _Leaf(x, y, cut, height, first), _Leaf(
                    x + cut, y, width - cut, height, second
                )
            return _Leaf(x, y, width, cut, first), _Leaf(x, y + cut, width, height - cut, second)
    return None


def _divide(
    loads: Sequence[Load], rng: DeterministicRNG, may_share: bool
) -> tuple[Sequence[Load], Sequence[Load]]:
    """What each half is to carry."""
    apart = len(loads) == 2 and not (may_share and rng.chance(0.3))
    one, other = (loads[:1], loads[1:]) if apart else (loads, ())
    return (one, other) if rng.chance(0.5) else (other, one)


def _urge(leaf: _Leaf, rng: DeterministicRNG) -> float:
    if len(leaf.loads) > 1:
        return 1e6
    spare: float = leaf.width * leaf.height
    for load in leaf.loads:
        spare -= load.width * load.height * 0.6
    return spare * (0.7 + 0.6 * rng.random())


def _length_needed(loads: Sequence[Load], upright: bool, across: int) -> int:
    """How long a half must be, given its breadth. Two loads stand side by side across it."""
    needed = SMALLEST_LEAF
    for _, width, height, turns in loads:
        length, breadth = (width, height) if upright else (height, width)
        share = across // len(loads)
        as_drawn = length if breadth <= share else _TOO_LONG
        turned = breadth if turns and length <= share else _TOO_LONG
        needed = max(needed, min(as_drawn, turned))
    return needed


def _explain(
    draft: GridDraft[Any], leaf: _Leaf, halves: tuple[_Leaf, _Leaf], leaves: list[_Leaf]
) -> None:
    first, second = halves[0].box, halves[1].box
    upright = first.y == second.y
    seam = second._replace(width=1) if upright else second._replace(height=1)
    text = (
        f"Cut a leaf of {leaf.width}x{leaf.height} into {first.width}x{first.height} and"
        f" {second.width}x{second.height}"
    )
    if leaf.loads:
        text += f", keeping space for {listed(load.name for load in leaf.loads)}"
    draft.note(f"{text}.", seam.tiles(), boxes=sorted(each.box for each in leaves))
