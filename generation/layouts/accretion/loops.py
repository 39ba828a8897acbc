"""Cuts more doorways through shared walls, to make loops."""

from collections import defaultdict

from generation.layouts.accretion.blueprints import Opening
from generation.layouts.accretion.growth import mirrored_door
from generation.layouts.accretion.site import doorway, opposite, wall_thickness
from generation.layouts.joining import RoomPair, cut_loops
from generation.model.geometry import EAST, SOUTH, step
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG

_USUAL_LOOPS = 2.5


def cut_doorways(draft: FloorDraft, rng: DeterministicRNG) -> None:
    shared, before = _shared_walls(draft), len(draft.corridors)
    between: dict[RoomPair, list[Opening]] = defaultdict(list)
    for door, pair in shared.items():
        between[pair].append(door)

    def join(a: DraftRoom, b: DraftRoom) -> None:
        near_others = draft.passages.grown()
        if doors := [door for door in between[a, b] if door[1] not in near_others]:
            door = doors[len(doors) // 2]
            _cut(draft, door, a, b)
            twin = _twin_of(draft, door)
            if twin in shared and twin[1] not in draft.passages.grown():
                _cut(draft, twin, *shared[twin])

    cut_loops(draft, rng, between, join, _USUAL_LOOPS)
    if len(draft.corridors) == before:
        draft.note("Cut no loop.")


def _shared_walls(draft: FloorDraft) -> dict[Opening, RoomPair]:
    """Each place for a doorway, seen from the room to its north or west."""
    depth, grid = wall_thickness(draft), draft.grid
    shared: dict[Opening, RoomPair] = {}
    walls = draft.ground.inverse()
    for facing in (EAST, SOUTH):
        framed = walls.shifted(*facing[::-1]) & walls.shifted(*opposite(facing)[::-1])
        near = [room.openings & room.ground.shifted(*facing) & framed for room in draft.rooms]
        far = [
            (room.openings & room.ground.shifted(*opposite(facing)) & framed).shifted(
                *step((0, 0), facing, 1 - depth)
            )
            for room in draft.rooms
        ]
        both = grid.union(near) & grid.union(far)
        behind = {at: draft.rooms[n] for n, tiles in enumerate(far) for at in tiles & both}
        for room, tiles in zip(draft.rooms, near, strict=True):
            shared |= {(facing, at): (room, behind[at]) for at in tiles & both}
    return {door: (a, b) for door, (a, b) in shared.items() if a is not b}


def _twin_of(draft: FloorDraft, door: Opening) -> Opening:
    """Its mirror image, seen from the west too. With no mirror, it is its own twin."""
    if draft.mirror_axis is None:
        return door
    facing, tiles = door[0], doorway(draft, door)
    # Mirrored, the east end of a doorway that runs east becomes its west end.
    _, at = mirrored_door(draft.mirror_axis, (facing, tiles[-1] if facing == EAST else tiles[0]))
    return facing, at


def _cut(draft: FloorDraft, door: Opening, a: DraftRoom, b: DraftRoom) -> None:
    path = doorway(draft, door)
    draft.add_corridor(a, b, path)
    text = f"Cut a doorway between rooms {a.index} and {b.index}, to make a loop."
    draft.note(text, path, (a.index, b.index))
