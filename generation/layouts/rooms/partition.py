"""Cuts the grid into leaves, one for each room, keeping space for the vaults."""

from bisect import insort
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from generation.authored.model import Vault
from generation.content.spans import Size
from generation.model.geometry import Box
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import listed

SMALLEST_LEAF = 6
"""A room of 4x4 in its ring of wall."""
_NEVER_FITS = 1000
_OUTWARDS = 0.8
"""How often a vault takes the half nearer the edge, where it shuts no room into a corner."""


class _Leaf(Struct, frozen=True):
    """A partition cell, with its priority for splitting and the vaults that it must fit."""

    priority: float
    box: Box
    vaults: Sequence[Vault]


def capacity(area: Box | Size) -> int:
    """The most leaves that a box can be cut into."""
    return (area.width // SMALLEST_LEAF) * (area.height // SMALLEST_LEAF)


def cut_leaves(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Split the leaf with the most spare area, until there is one for each room."""
    count, size = draft.room_count, draft.recipe.size
    waiting = [_Leaf(0, Box(0, 0, *size), draft.vaults)]
    finished: list[_Leaf] = []
    spare = capacity(size) - count
    while waiting and len(waiting) + len(finished) < count:
        leaf = waiting.pop()
        if halves := _split(draft, rng, leaf, spare):
            spare -= _capacity_lost(leaf.box, halves[0].box, halves[1].box)
            for half in halves:
                insort(waiting, half, key=attrgetter("priority"))
            if draft.trace:
                _explain(draft, leaf, halves, waiting + finished)
        else:
            finished.append(leaf)
    leaves = waiting + finished
    if any(len(leaf.vaults) > 1 for leaf in leaves):
        raise Retry("no cut gives each vault a leaf of its own")
    if len(leaves) < draft.fewest_rooms:
        raise Retry(f"no leaf is large enough to split, with {len(leaves)} of {count} made")
    draft.leaves = sorted(leaf.box for leaf in leaves)
    box_of = {vault.id: leaf.box for leaf in leaves for vault in leaf.vaults}
    draft.vault_leaves = [box_of[vault.id] for vault in draft.vaults]


def _split(
    draft: FloorDraft, rng: DeterministicRNG, leaf: _Leaf, spare: int
) -> tuple[_Leaf, _Leaf] | None:
    """Usually across its longer side. The cut may waste the space of `spare` leaves at most."""
    box = leaf.box
    prefer_vertical = rng.chance(1 / (1 + (box.height / box.width) ** 4))
    for vertical in (prefer_vertical, not prefer_vertical):
        length, breadth = (box.width, box.height) if vertical else (box.height, box.width)
        first, second = _share_vaults(draft, rng, leaf, vertical)
        low = _length_needed(first, vertical, breadth)
        high = length - _length_needed(second, vertical, breadth)
        if low <= high:
            # The mean of two draws favours cuts near the middle.
            cut = low + int((rng.random() + rng.random()) / 2 * (high - low + 1))
            near, far = _halves(box, vertical, cut)
            if _capacity_lost(box, near, far) > spare:
                near, far = _halves(box, vertical, max(low, cut - cut % SMALLEST_LEAF))
            return _new_leaf(rng, near, first), _new_leaf(rng, far, second)
    return None


def _halves(box: Box, vertical: bool, cut: int) -> tuple[Box, Box]:
    x, y, width, height = box
    if vertical:
        return Box(x, y, cut, height), Box(x + cut, y, width - cut, height)
    return Box(x, y, width, cut), Box(x, y + cut, width, height - cut)


def _capacity_lost(whole: Box, near: Box, far: Box) -> int:
    return capacity(whole) - capacity(near) - capacity(far)


def _new_leaf(rng: DeterministicRNG, box: Box, vaults: Sequence[Vault]) -> _Leaf:
    if len(vaults) > 1:
        return _Leaf(float("inf"), box, vaults)
    spare_area = box.area - (0.6 * vaults[0].width * vaults[0].height if vaults else 0)
    return _Leaf(spare_area * (0.7 + 0.6 * rng.random()), box, vaults)


def _share_vaults(
    draft: FloorDraft, rng: DeterministicRNG, leaf: _Leaf, vertical: bool
) -> tuple[Sequence[Vault], Sequence[Vault]]:
    """The vaults for the first half of a leaf, and those for the second."""
    if not leaf.vaults:
        return (), ()
    box, grid = leaf.box, draft.grid
    off_centre = (
        2 * box.x + box.width - grid.width if vertical else 2 * box.y + box.height - grid.height
    )
    second_half = 0.5 if not off_centre else _OUTWARDS if off_centre > 0 else 1 - _OUTWARDS
    more, fewer = leaf.vaults[::2], leaf.vaults[1::2]
    return (fewer, more) if rng.chance(second_half) else (more, fewer)


def _length_needed(vaults: Sequence[Vault], vertical: bool, breadth: int) -> int:
    """How long a half of this breadth must be. For several vaults it is an estimate."""
    needed = SMALLEST_LEAF
    for vault in vaults:
        sides = (vault.width, vault.height) if vertical else (vault.height, vault.width)
        ways = (sides, sides[::-1]) if vault.orient else (sides,)
        fitting = (along for along, across in ways if across <= breadth)
        needed = max(needed, min(fitting, default=_NEVER_FITS))
    if len(vaults) > 1:
        squares = sum(max(vault.width, vault.height) ** 2 for vault in vaults)
        needed = max(needed, 3 * squares // (2 * breadth))
    return needed


def _explain(
    draft: FloorDraft, leaf: _Leaf, halves: tuple[_Leaf, _Leaf], leaves: list[_Leaf]
) -> None:
    whole, first, second = leaf.box, halves[0].box, halves[1].box
    seam = second._replace(width=1) if first.y == second.y else second._replace(height=1)
    text = (
        f"Cut a leaf of {whole.width}x{whole.height} into {first.width}x{first.height} and"
        f" {second.width}x{second.height}"
    )
    if leaf.vaults:
        text += f", keeping space for {listed(vault.name for vault in leaf.vaults)}"
    draft.note(f"{text}.", seam.tiles(), boxes=sorted(each.box for each in leaves))
