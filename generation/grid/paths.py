"""Walking distance between rooms."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from generation.geometry import Pos, manhattan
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
    waiting, most, last_met = sum(boxes), 0, 0
    for steps, wave in enumerate(waves):
        if met := wave & waiting:
            most, last_met = steps, met
            for box in boxes:
                if box & met:
                    waiting ^= waiting & box
            if not waiting:
                break
    return Furthest(most, [index for index, box in enumerate(boxes) if box & last_met])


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
    untried = rng.shuffled(draft.plain_sites)
    while untried:
        first = untried.pop(0)
        if entry := draft.pick(rng, first.ground & nooks):
            steps, rooms = furthest_rooms(grid.waves(grid.bit(entry), ground), boxes)
            if plain := [draft.sites[n] for n in rooms if draft.sites[n].vault is None]:
                return Ends(entry, first, rng.choice(plain), steps)
            # A vault is least likely to be the furthest room from a room near it.
            vault = draft.sites[rooms[0]].box.centre
            untried.sort(key=lambda site: manhattan(site.box.centre, vault))
    raise Retry("wherever the entry goes, the furthest room is a vault")
