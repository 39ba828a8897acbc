"""Joins rooms with corridors that turn at most once, and never touch one another."""

from itertools import product
from typing import NamedTuple

from generation.model.floor import Corridor
from generation.model.groups import Groups
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.routes import Link, Route, find_links, find_route

_USUAL_LOOPS = 2
_USUAL_DEAD_ENDS = 1.5
_PLANS = 3
"""For a floor of the usual number of rooms."""


class _Tree(NamedTuple):
    """A plan for joining the rooms, which may have left them in several groups."""

    joins: list[tuple[Link, Route]]
    spare: list[Link]
    """The links that would make loops."""
    groups: Groups
    clear: TileSet
    """The tiles that later corridors may use."""


def dig_corridors(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """A tree of corridors, then a few more for loops, which leave some dead ends alone."""
    tree = _plan_whole_tree(draft, rng)
    for link, route in tree.joins:
        _dig(draft, link, route, "")
    if tree.groups.count > 1:
        alone = draft.rooms[min(tree.groups.members(), key=len)[0]]
        raise Retry(f"no corridor can join room {alone.index} to the rest", alone.box.tiles())
    _dig_loops(draft, rng, tree)
    if not draft.recipe.has_straight_corridors:
        for corridor in draft.corridors:
            _widen(draft, rng, corridor)


def _plan_whole_tree(draft: FloorDraft, rng: DeterministicRNG) -> _Tree:
    """Where a plan walls some rooms off, the next begins with the links that would join them."""
    links = find_links(rng, draft, draft.rooms, draft.grid.interior - draft.footprints)
    for _ in range(_PLANS + int(draft.scale)):
        tree = _plan_tree(draft, rng, links)
        if tree.groups.count == 1:
            break
        links.sort(key=lambda link: tree.groups.together(link.a.room.index, link.b.room.index))
    return tree


def _plan_tree(draft: FloorDraft, rng: DeterministicRNG, links: list[Link]) -> _Tree:
    joins, spare = [], []
    groups, clear = Groups(len(draft.rooms)), draft.grid.everything
    for link in links:
        if groups.together(link.a.room.index, link.b.room.index):
            spare.append(link)
        elif route := find_route(rng, link, clear):
            groups.join(link.a.room.index, link.b.room.index)
            joins.append((link, route))
            clear -= route.tiles.grown()
    return _Tree(joins, spare, groups, clear)


def _dig_loops(draft: FloorDraft, rng: DeterministicRNG, tree: _Tree) -> None:
    settings, clear, made = draft.recipe.corridors, tree.clear, 0
    wanted = draft.roll_count(rng, settings.loops, _USUAL_LOOPS)
    dead_ends = rng.shuffled(room for room in draft.plain_rooms if len(room.neighbours) == 1)
    kept = set(dead_ends[: draft.roll_count(rng, settings.dead_ends, _USUAL_DEAD_ENDS)])
    # A kept dead end is used only to save a floor from having no loop at all.
    for last_resort in (False, True):
        for link in tree.spare:
            if made >= wanted or (made and last_resort):
                return
            touches_kept = link.a.room in kept or link.b.room in kept
            if touches_kept == last_resort and (route := find_route(rng, link, clear)):
                _dig(draft, link, route, ", to make a loop")
                clear -= route.tiles.grown()
                made += 1


def _dig(draft: FloorDraft, link: Link, route: Route, why: str) -> None:
    draft.add_corridor(link.a.room, link.b.room, route.path)
    if draft.trace:
        (x, y), (to_x, to_y) = route.path[0], route.path[-1]
        kind = "a corridor that turns once" if x != to_x and y != to_y else "a straight corridor"
        a, b = link.a.room.index, link.b.room.index
        draft.note(f"Joined rooms {a} and {b} by {kind}{why}.", route.path, (a, b))


def _widen(draft: FloorDraft, rng: DeterministicRNG, corridor: Corridor) -> None:
    """As far as the rock allows. An end stays narrow where a door may be wanted."""
    grid, width, density = draft.grid, draft.recipe.corridors.width, draft.recipe.doors.density
    path = grid.tiles(corridor.path)
    allowed, framed = grid.interior - draft.footprints, rng.below(2)
    for end, room in enumerate(draft.rooms[index] for index in corridor.rooms):
        wants_door = end == framed and rng.below(100) < (50 if density is None else density)
        if not (room.vault or wants_door or len(room.neighbours) == 1):
            allowed |= room.openings
    others = draft.ground - path - grid.union(draft.rooms[n].ground for n in corridor.rooms)
    allowed -= others.grown()
    span = range(-((width - 1) // 2), width // 2 + 1)
    bands = (
        grid.union(path.shifted(across * dx, down * dy) for dx in span for dy in span)
        for across, down in product((1, -1), repeat=2)
    )
    if wider := max((path.flood(band & allowed) - path for band in bands), key=len):
        draft.dig_passage(wider)
        a, b = corridor.rooms
        draft.note(f"Widened the corridor between rooms {a} and {b}.", wider, corridor.rooms)
