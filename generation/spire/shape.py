"""The stages that give a floor its shape: the main path, the branches and the loops."""

from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.spire.draft import SpireDraft
from generation.spire.model import ENTRANCE, LANES, MOST_LINKS, Room

_MIDDLE = LANES // 2
_MOST_FILLED = 0.8
_OFF_THE_PATH = 7
"""The rooms that a floor needs besides its main path's steps: two ends and three branches."""


def lay_main_path(draft: SpireDraft, rng: DeterministicRNG) -> None:
    draft.main_path.append(draft.add((_MIDDLE, 0), None, None))
    draft.change(ENTRANCE, type="entrance", name="Entrance")
    draft.note("The entrance stands at the foot of the floor.", rooms=[ENTRANCE])
    between = _steps(draft, rng)
    lane = rng.between(1, LANES - 2)
    for layer in range(1, between + 1):
        room = draft.add((lane, layer), draft.main_path[-1], branch=1)
        draft.main_path.append(room)
        draft.note(f"Room {room} is step {layer} of {between} on the main path.", rooms=[room])
        if rng.chance(draft.domain.shape.winding / 100):
            lane = rng.choice([each for each in (lane - 1, lane + 1) if 0 < each < LANES - 1])
    room = draft.add((_MIDDLE, between + 1), draft.main_path[-1], None)
    draft.main_path.append(room)
    rank = "guardian" if draft.depth == draft.guardian_floor else "warden"
    draft.change(room, type="guardian", rank=rank, name=f"{rank.title()}'s Hall")
    draft.note(f"The main path ends at the {rank}, in room {room}.", rooms=[room])


def _steps(draft: SpireDraft, rng: DeterministicRNG) -> int:
    """As many as the Domain asks for, if the floor's fewest and most rooms allow it."""
    shape, tuning = draft.domain.shape, draft.tables
    least = 3 + (tuning.fewest_rooms > 13) + (tuning.fewest_rooms > 16)
    steps = min(
        rng.between(shape.fewest_steps, shape.most_steps), tuning.most_rooms - _OFF_THE_PATH
    )
    return max(least, steps)


def _size(draft: SpireDraft, rng: DeterministicRNG) -> int:
    shape, fewest = draft.domain.shape, draft.tables.fewest_rooms
    span = max(0, draft.tables.most_rooms - fewest)
    ends = (fewest + round(span * share / 100) for share in (shape.smallest, shape.largest))
    size = min(rng.between(*ends), 2 + int(draft.top * LANES * _MOST_FILLED))
    return max(size, fewest, draft.top + _OFF_THE_PATH)


def grow_branches(draft: SpireDraft, rng: DeterministicRNG) -> None:
    """Long branches rise from the entrance beside the main path, and short ones fill the gaps."""
    tuning, wanted = draft.tables, _size(draft, rng)
    tips = [
        _start_branch(draft, ENTRANCE, at) for at in _entrance_branch_starts(draft, rng, wanted)
    ]
    fork = rng.choice(draft.main_path[1 : draft.top])
    _start_branch(draft, fork, rng.choice(draft.openings(fork)))
    spare = wanted - len(draft.rooms) - len(tips)
    dead_ends = min(spare, (wanted - 11) * draft.domain.shape.dead_ends // 400)
    while tips and len(draft.rooms) < wanted - dead_ends:
        tip = tips.pop(0)
        if places := draft.openings(tip):
            ahead = {(draft.rooms[other].at[0], draft.rooms[other].at[1] + 1) for other in tips}
            tips.append(
                _extend(draft, rng, tip, [at for at in places if at not in ahead] or places)
            )
    if any(draft.links_of(door) == 1 for door in draft.graph[ENTRANCE]):
        raise Retry("a door of the entrance was boxed in, and would have led nowhere")
    while len(draft.rooms) < wanted:
        roots = [room.id for room in draft.inner if draft.openings(room.id)]
        if not roots:
            break
        root = rng.choice(roots)
        if draft.links_of(root) == 1:
            _extend(draft, rng, root, draft.openings(root))
        else:
            _start_branch(draft, root, rng.choice(draft.openings(root)))
    if len(draft.rooms) < tuning.fewest_rooms:
        raise Retry(f"the branches boxed each other in at {len(draft.rooms)} rooms")


def _entrance_branch_starts(draft: SpireDraft, rng: DeterministicRNG, wanted: int) -> list[Pos]:
    """One on each side of the main path, and on a large floor perhaps a third."""
    main = draft.rooms[1].at[0]
    lanes = [rng.between(0, main - 1), rng.between(main + 1, LANES - 1)]
    if wanted >= draft.top + _OFF_THE_PATH + 3 and rng.chance(draft.domain.shape.fourth_door / 100):
        lanes.append(rng.choice([lane for lane in range(LANES) if lane not in (main, *lanes)]))
    return [(lane, 1) for lane in rng.shuffled(lanes)]


def _start_branch(draft: SpireDraft, parent: int, at: Pos) -> int:
    room = draft.add(at, parent, branch=len(draft.rooms))
    source = "the entrance" if parent == ENTRANCE else f"room {parent}"
    draft.note(f"Room {room} opens a branch from {source}.", rooms=[room])
    return room


def _extend(draft: SpireDraft, rng: DeterministicRNG, tip: int, places: list[Pos]) -> int:
    last = draft.rooms[tip]
    winding = draft.domain.shape.winding
    weights = (1 + (2 * (100 - winding) if at[0] == last.at[0] else winding) for at in places)
    at = rng.weighted(places, weights)
    room = draft.add(at, tip, last.branch)
    draft.note(f"Room {room} carries on the branch that room {last.branch} opened.", rooms=[room])
    return room


def close_loops(draft: SpireDraft, rng: DeterministicRNG) -> None:
    """Let each door of the entrance lead to the guardian. Short branches stay dead ends."""
    shape = draft.domain.shape
    for tip in [room for room in draft.inner if _is_long_tip(draft, room)]:
        if not rng.chance(draft.tables.loops * shape.loops / 10_000):
            continue
        if tip.at[1] == draft.top:
            _join(draft, tip.id, draft.guardian, "a second way to the guardian")
        elif others := _link_candidates(draft, tip):
            highest = max(draft.rooms[other].at[1] for other in others)
            others = [other for other in others if draft.rooms[other].at[1] == highest]
            _join(draft, tip.id, rng.choice(others), "so the branch leads on")
    crossings = draft.tables.crossings * shape.crossings // 100
    for _ in range(rng.between((crossings + 1) // 2, crossings)):
        pairs = [
            (room.id, other)
            for room in draft.inner
            if draft.links_of(room.id) > 1
            for other in _link_candidates(draft, room)
        ]
        if pairs:
            _join(draft, *rng.choice(pairs), "so a climber can change branch")


def _is_long_tip(draft: SpireDraft, room: Room) -> bool:
    return draft.links_of(room.id) == 1 and draft.graph.has_edge(ENTRANCE, room.branch or 0)


def _link_candidates(draft: SpireDraft, room: Room) -> list[int]:
    """Rooms of other branches, beside or just above this one, that are not dead ends."""
    lane, layer = room.at
    places = [(lane + step, layer + 1) for step in (-1, 0, 1)]
    places += [(lane - 1, layer), (lane + 1, layer)] if layer > 1 else []
    near = (draft.room_at.get(at) for at in places if draft.can_link(room.id, at))
    return [
        other
        for other in near
        if other is not None and draft.rooms[other].branch not in (None, room.branch)
        if 1 < draft.links_of(other) < MOST_LINKS and not draft.graph.has_edge(room.id, other)
    ]


def _join(draft: SpireDraft, a: int, b: int, why: str) -> None:
    draft.graph.add_edge(a, b)
    draft.note(f"Room {a} is linked to room {b}: {why}.", rooms=[a, b])
