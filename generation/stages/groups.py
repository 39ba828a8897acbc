"""Which groups of monsters a floor may hold, how large they come, and where their members stand."""

from functools import lru_cache

from generation.content.creatures import GroupDef, MonsterDef
from generation.content.model import Content
from generation.model.geometry import Pos, heading, step
from generation.model.tiles import TileSet
from generation.pipeline.rng import DeterministicRNG
from generation.stages.odds import Table

GroupIndex = dict[tuple[str, int], list[GroupDef]]
"""By the id of a member, and the group's size."""

_ALONE_AT_LEVEL_1 = 0.6
_TRIOS_FOR_A_LEVEL = 0.07
_MOST_TRIOS = 0.6


@lru_cache(maxsize=64)
def groups_for(content: Content, table: Table[MonsterDef], level: int) -> GroupIndex:
    """Those whose members could all be rolled here. A unique's is listed under it alone."""
    rolled = {kind.id for kind in table.entries}
    index: GroupIndex = {}
    for _, group in sorted(content.groups.items()):
        uniques = {name for name in group.members if content.monsters[name].unique}
        fits = group.level <= level and rolled.issuperset(set(group.members) - uniques)
        if fits and group.weight and len(uniques) < 2:
            for name in sorted(uniques or set(group.members)):
                if name not in uniques or group.members.count(name) == 1:
                    index.setdefault((name, len(group.members)), []).append(group)
    return index


def mean_for_a_room(level: int) -> float:
    """Monsters to a room, the quiet ones included. Level 1 is for learning, and has far fewer."""
    return 0.7 if level == 1 else 1.05 + 0.1 * level


def group_size(rng: DeterministicRNG, level: int) -> int:
    if level == 1:
        return 1 if rng.chance(_ALONE_AT_LEVEL_1) else 2
    return 2 + rng.chance(min(_MOST_TRIOS, _TRIOS_FOR_A_LEVEL * level))


def formation(
    rng: DeterministicRNG, free: TileSet, way_in: Pos, group: GroupDef
) -> list[tuple[str, Pos]]:
    """The back rank stands together, with the front between it and the way in.

    It is empty if they do not fit where the first of them fell.
    """
    rear = rng.choice(free)
    forward = heading(rear, way_in)
    if (ahead := step(rear, forward)) not in free:
        rear, ahead = step(rear, forward, -1), rear
    aside = forward[1], forward[0]
    places: list[tuple[str, Pos]] = []
    for rank, post in ((group.back, rear), (group.front, ahead)):
        row = [at for n in (0, 1, -1) if (at := step(post, aside, n)) in free]
        if len(row) < len(rank):
            return []
        places += zip(rank, row, strict=False)
    return places
