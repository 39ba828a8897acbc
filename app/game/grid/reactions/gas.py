"""What a turn does to clouds: gas drifts and thins, and the others run out."""

from math import ceil

from msgspec.structs import replace

from app.game.grid.reactions.surroundings import Surroundings
from app.game.grid.state import Cloud
from generation.model.geometry import Pos, neighbours

_SHARES = 5
"""A tile evens its gas out between itself and its four neighbours."""
_LEAST_PUFF = 10
"""Less than this does not enter clean air, so a cloud has an edge."""


def clouds_after_a_turn(place: Surroundings) -> dict[Pos, Cloud]:
    """Drifting makes no gas and thinning loses some, so every cloud comes to an end."""
    kinds, after = place.content.clouds, {}
    for at, cloud in _drifted(place).items():
        if cloud.dormant:
            after[at] = cloud
        elif cloud.volume and (thinning := kinds[cloud.id].thinning):
            if (left := cloud.volume - thinning) > 0:
                after[at] = Cloud(at, cloud.id, ceil(left / thinning), cloud.from_hero, left)
        elif cloud.turns > 1:
            after[at] = replace(cloud, turns=cloud.turns - 1)
    return after


def _drifted(place: Surroundings) -> dict[Pos, Cloud]:
    before = place.clouds
    moving = sorted(at for at, cloud in before.items() if cloud.volume and not cloud.dormant)
    if not moving:
        return before
    air = place.air()
    open_to = set(place.grid.tiles(moving).neighbours() & air)
    volumes, owners = {at: before[at].volume for at in moving}, dict(before)
    for at in moving:
        cloud = before[at]
        for near in neighbours(at):
            owner = owners.get(near)
            if near not in open_to or (owner and (owner.id != cloud.id or owner.dormant)):
                continue
            puff = (cloud.volume - (before[near].volume if near in before else 0)) // _SHARES
            if puff >= (1 if near in before else _LEAST_PUFF):
                owners.setdefault(near, cloud)
                volumes[at] -= puff
                volumes[near] = volumes.get(near, 0) + puff
    return before | {at: replace(owners[at], at=at, volume=n) for at, n in volumes.items()}
