"""The `secrets` stage: closets and shortcuts behind secret walls, in untouched rock."""

from itertools import islice
from math import ceil

from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.model.geometry import DIRECTIONS, Pos, step
from generation.model.things import Door, Secret
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.routes import find_links, find_route

_USUAL_CLOSETS = 1.25
_SHORTEST_SHORTCUT = 3
_LEAST_STEPS_SAVED = 14
_TRIES_FOR_A_DOOR = 6


@register_stage("secrets")
def hide_secrets(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """A closet or two, and perhaps a shortcut, which never leads round a lock."""
    settings = draft.recipe.secrets
    closets = _USUAL_CLOSETS * draft.scale if settings.closets is None else settings.closets
    for _ in range(rng.about(closets)):
        _carve_closet(draft, rng)
    shortcuts = sum(rng.below(100) < settings.shortcuts for _ in range(ceil(draft.scale / 1.5)))
    if settings.required and not draft.closets:
        shortcuts = max(shortcuts, 1)
    if shortcuts and not draft.recipe.is_planned:
        if not draft.recipe.has_straight_corridors:
            shortcuts -= _hide_doors(draft, rng, shortcuts)
        if shortcuts:
            _carve_shortcuts(draft, rng, shortcuts)
    if settings.required and not draft.secrets.overlaps(draft.passages):
        cure = "leave it out, or ask for fewer rooms or a larger size"
        raise Retry("there is no rock to spare for a secret", key="secrets.required", cure=cure)


def secret_dc(content: Content, recipe: Recipe) -> int:
    """The roll that finds a secret wall."""
    asked = recipe.secrets.dc
    return content.tuning.search_dc + recipe.challenge // 2 if asked is None else asked


def _untouched_rock(draft: FloorDraft) -> TileSet:
    dug = draft.ground | draft.terrain_tiles
    return draft.grid.interior - draft.footprints - dug.grown()


def _off_limits(draft: FloorDraft) -> TileSet:
    """A secret wall keeps clear of other openings, and needs bare floor in front of it."""
    return draft.passages.grown() | draft.taken.neighbours()


def _carve_closet(draft: FloorDraft, rng: DeterministicRNG) -> None:
    grid, rock = draft.grid, _untouched_rock(draft)
    deep = rock & rock.neighbours()
    walls = deep.neighbours() - _off_limits(draft) - grid.union(draft.closets).grown()
    walls &= draft.ground.inverse().flanked()
    if not (rooms := [room for room in draft.plain_rooms if room.openings.overlaps(walls)]):
        return
    room = rng.choice(rooms)
    wall = rng.choice(room.openings & walls)
    ways_out = [way for way in DIRECTIONS if step(wall, way) in deep]
    if outward := next((way for way in ways_out if step(wall, way, -1) in room.ground), None):
        middle = grid.tile(step(wall, outward, 1 + rng.below(2)))
        closet = grid.tile(step(wall, outward)).flood(rock & middle.grown())
        draft.ground |= closet
        draft.closets.append(closet)
        draft.note(f"Hollowed out a closet behind room {room.index}.", closet)
        _hide(draft, wall, "Hid the closet behind a secret wall.")


def _hide_doors(draft: FloorDraft, rng: DeterministicRNG, most: int) -> int:
    """Secret doors through single walls, each saving a long walk. Return how many there are."""
    grid, hidden = draft.grid, 0
    barred = grid.tiles(door.at for door in draft.all(Door) if door.lock or door.wire)
    unlocked = draft.start.flood(draft.ground - draft.secrets - barred)
    walls = grid.interior - draft.ground - draft.terrain_tiles
    doorsteps = unlocked - draft.taken - grid.union(draft.dead_ends) - draft.vault_tiles
    thin = (walls - draft.vault_tiles) & doorsteps.flanked() & walls.flanked()
    thin &= draft.plain_ground.neighbours()
    thin -= (draft.passages & draft.footprints).grown()
    for _ in range(most * _TRIES_FOR_A_DOOR):
        if hidden == most or not thin:
            break
        wall = grid.tile(rng.choice(thin))
        near, far = map(grid.tile, wall.neighbours() & doorsteps)
        thin -= wall.grown()
        if not any(map(far.overlaps, islice(near.waves(draft.ground), _LEAST_STEPS_SAVED))):
            _hide(draft, wall[0], "Hid a door in a thin wall, where it saves a long walk.")
            hidden += 1
    return hidden


def _carve_shortcuts(draft: FloorDraft, rng: DeterministicRNG, count: int) -> None:
    """Each joins two plain rooms that are at least three corridors apart."""
    rooms = [room for room in draft.plain_rooms if room not in draft.locked_rooms]
    clear = (_off_limits(draft) | (draft.ground - draft.footprints).grown()).inverse()
    for link in find_links(rng, draft, rooms, _untouched_rock(draft)):
        a, b = link.a.room, link.b.room
        if b.index in a.neighbours or not set(a.neighbours).isdisjoint(b.neighbours):
            continue
        route = find_route(rng, link, clear)
        if route and len(route.path) >= _SHORTEST_SHORTCUT:
            draft.dig_passage(route.tiles)
            text = f"Dug a shortcut between rooms {a.index} and {b.index}, which are far apart."
            draft.note(text, route.path, (a.index, b.index))
            for end in (route.path[0], route.path[-1]):
                _hide(draft, end, "Hid this end of the shortcut behind a secret wall.")
            clear -= route.tiles.grown()
            if not (count := count - 1):
                return


def _hide(draft: FloorDraft, at: Pos, why: str) -> None:
    draft.dig_passage(draft.grid.tile(at))
    draft.place(Secret(at, secret_dc(draft.content, draft.recipe)), why)
