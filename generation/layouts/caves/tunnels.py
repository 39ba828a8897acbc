"""Joins the chambers by winding tunnels, and wears some of those into wide mouths."""

from itertools import combinations

from generation.layouts.caves.chambers import territory_of
from generation.layouts.cellular import disc, scatter, smoothed
from generation.layouts.joining import RoomPair, cut_loops, shortest_path
from generation.layouts.rooms.corridors import dig_corridors
from generation.model.geometry import manhattan
from generation.model.groups import Groups
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

_USUAL_LOOPS = 3
_HARD_ROCK = 0.25


def join_chambers(draft: FloorDraft, rng: DeterministicRNG) -> None:
    if draft.recipe.corridors.straight:
        dig_corridors(draft, rng)
        return
    digger, pairs = _Digger(draft, rng), _neighbouring(draft, rng)
    for a, b in pairs:
        if not digger.groups.together(a.index, b.index):
            digger.join(a, b)
    _join_remaining(draft, digger)
    cut_loops(draft, rng, pairs, digger.join, _USUAL_LOOPS)
    _widen_mouths(draft, rng)


class _Digger:
    """Digs tunnels that touch nothing but the two rooms that they join."""

    def __init__(self, draft: FloorDraft, rng: DeterministicRNG) -> None:
        self._draft, self._rng = draft, rng
        self.groups = Groups(len(draft.rooms))
        self._rock = draft.grid.interior - draft.footprints
        self._soft = scatter(rng, self._rock, 1 - _HARD_ROCK)
        self._clear = draft.grid.interior

    def join(self, a: DraftRoom, b: DraftRoom, anywhere: bool = False) -> bool:
        """Round the hard rock if it can, which makes it wind."""
        draft, rock = self._draft, self._rock & self._clear
        if not anywhere:
            rock &= territory_of(draft, a) | territory_of(draft, b)
        starts, goals = a.openings & self._clear, b.openings & self._clear
        path = shortest_path(self._rng, starts, goals, rock & self._soft) or shortest_path(
            self._rng, starts, goals, rock
        )
        if path:
            why = ", to make a loop" if self.groups.together(a.index, b.index) else ""
            draft.add_corridor(a, b, path)
            self.groups.join(a.index, b.index)
            self._clear -= draft.passages.grown()
            text = f"Tunnelled from chamber {a.index} to chamber {b.index}{why}."
            draft.note(text, path, (a.index, b.index))
        return bool(path)


def _neighbouring(draft: FloorDraft, rng: DeterministicRNG) -> list[RoomPair]:
    """Rooms whose territories touch. Vaults come first, before tunnels block their entrances."""
    tiles = [territory_of(draft, room) for room in draft.rooms]
    pairs = [
        (room, draft.rooms[other])
        for room, edge in zip(draft.rooms, map(TileSet.neighbours, tiles), strict=True)
        for other in range(room.index)
        if edge.overlaps(tiles[other])
    ]
    return sorted(rng.shuffled(pairs), key=lambda pair: not (pair[0].vault or pair[1].vault))


def _join_remaining(draft: FloorDraft, digger: _Digger) -> None:
    """Where a vault or another tunnel is in the way, go round by any rock."""
    if digger.groups.count > 1:
        pairs = combinations(draft.rooms, 2)
        apart = [(a, b) for a, b in pairs if not digger.groups.together(a.index, b.index)]
        apart.sort(key=lambda pair: manhattan(pair[0].box.centre, pair[1].box.centre))
        for a, b in apart[: 2 * len(draft.rooms)]:
            if not digger.groups.together(a.index, b.index):
                digger.join(a, b, anywhere=True)
    if digger.groups.count > 1:
        alone = draft.rooms[min(digger.groups.members(), key=len)[0]]
        raise Retry(f"no tunnel can join chamber {alone.index} to the rest", alone.ground)


def _widen_mouths(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """A dead end keeps its narrow way in, where a door can hang."""
    grid, ragged = draft.grid, scatter(rng, draft.grid.interior, 0.8)
    for corridor in draft.corridors:
        a, b = (draft.rooms[index] for index in corridor.rooms)
        is_dead_end = 1 in (len(a.neighbours), len(b.neighbours)) and len(draft.rooms) > 2
        narrow = rng.below(100) >= draft.recipe.caves.openness + (0 if is_dead_end else 15)
        if a.vault or b.vault or narrow or (is_dead_end and rng.chance(0.7)):
            continue
        path = grid.tiles(corridor.path)
        own = a.ground | b.ground | path
        barred = (draft.ground - own).grown() | draft.vault_tiles | draft.ground
        middle = corridor.path[len(corridor.path) // 2]
        worn = path.grown() | (disc(grid, middle, rng.between(1, 3)) & ragged)
        mouth = path.flood((smoothed(own | worn) & worn.grown() & grid.interior) - barred) - path
        if mouth:
            draft.dig_passage(mouth)
            text = f"Wore the tunnel between chambers {a.index} and {b.index} into a wide mouth."
            draft.note(text, mouth, corridor.rooms)
