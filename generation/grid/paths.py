"""Walking distance between rooms."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from generation.geometry import Pos
from generation.grid.bits import Mask
from generation.grid.draft import GridDraft, Site
from generation.pipeline import Retry
from generation.rng import DeterministicRNG


class Furthest(NamedTuple):
    steps: int
    rooms: list[int]
    """All that tie."""


def furthest_rooms(waves: Iterable[Mask], boxes: Sequence[Mask]) -> Furthest:
    """Measured to the nearest tile of each box. A room that is never reached does not count."""
    waiting, furthest = sum(boxes), Furthest(0, [])
    for steps, wave in enumerate(waves):
        if met := wave & waiting:
            furthest = Furthest(steps, [index for index, box in enumerate(boxes) if box & met])
            for index in furthest.rooms:
                waiting &= ~boxes[index]
            if not waiting:
                break
    return furthest


class Ends(NamedTuple):
    entry: Pos
    first: Site
    last: Site
    steps: int


def choose_ends(draft: GridDraft[Any], rng: DeterministicRNG) -> Ends:
    """An entry in a plain room, such that the room the longest walk from it is plain too."""
    grid, nooks = draft.grid, draft.nooks()
    boxes = [grid.box(site.box) for site in draft.sites]
    ground = draft.ground & ~draft.secrets
    for first in rng.shuffled(draft.plain_sites):
        if entry := draft.pick(rng, first.ground & nooks):
            steps, rooms = furthest_rooms(grid.waves(grid.bit(entry), ground), boxes)
            if plain := [draft.sites[n] for n in rooms if draft.sites[n].vault is None]:
                return Ends(entry, first, rng.choice(plain), steps)
    raise Retry("wherever the entry goes, the furthest room is a vault")
