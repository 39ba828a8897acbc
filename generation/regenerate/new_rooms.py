"""Fills the rock round what is kept with rooms.

The recipe's layout makes a whole floor, as if nothing were kept. What fits is taken from that, and
a room that half fits is cut back. Further floors supply rooms for any gap that is left.
"""

from contextlib import suppress
from dataclasses import replace

from generation.authored.maps.rooms import open_blocks
from generation.content.recipe import Recipe, VaultChoice
from generation.content.spans import Span
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import layout_named
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.regenerate.draft import PartlyKeptDraft
from generation.stages.deal import deal_vaults

NO_VAULTS = VaultChoice(count=Span(0, 0))

_SMALLEST_ROOM = 12
_NARROWEST_ROOM = 3
_FLOORS_FOR_GAPS = 4
_WELL_FILLED = 0.7
"""The share of the layout's usual open ground that the new part should have."""
_SMALLEST_MAZE = 40


def add_new_rooms(
    draft: PartlyKeptDraft, rng: DeterministicRNG, recipe: Recipe, needs_vaults: bool
) -> None:
    """With the passages that join them to each other. Nothing joins them to what is kept yet."""
    space, before = _space(draft, rng, recipe), len(draft.ground)
    whole = _new_layout(draft, rng, recipe)
    vaults = [room for room in whole.rooms if room.vault]
    fitting = [room for room in vaults if _has_space_for(draft, room)]
    if needs_vaults and len(fitting) < len(vaults):
        raise Retry("there is no space for the recipe's vaults beside what is kept")
    for room in fitting:
        _take_vault(draft, whole, room)
    _take_rooms(draft, whole, space, recipe)
    _take_passages(draft, whole, space)
    usual = len(whole.ground) * len(space) / len(draft.grid.interior)
    for _ in range(_FLOORS_FOR_GAPS):
        gaps = _space(draft, rng, recipe) - draft.footprints
        is_filled = len(draft.ground) - before >= _WELL_FILLED * usual
        if (is_filled and len(draft.rooms) >= len(whole.rooms)) or not gaps.shrunk().shrunk():
            break
        with suppress(Retry):
            more = _new_layout(draft, rng, replace(recipe, vaults=NO_VAULTS))
            _take_rooms(draft, more, gaps, recipe)
    draft.room_count = max(len(draft.rooms), 1)


def is_rough(recipe: Recipe) -> bool:
    """Whether its walls and passages should have no straight lines."""
    return recipe.layout == "caves" and not recipe.corridors.straight


def _space(draft: PartlyKeptDraft, rng: DeterministicRNG, recipe: Recipe) -> TileSet:
    """Where new ground may be."""
    barred = draft.kept.tiles | (draft.kept.open | draft.ground).grown()
    if is_rough(recipe):
        barred |= draft.grid.tiles(at for at in barred.neighbours() - barred if rng.chance(0.4))
    return draft.grid.interior - barred


def _new_layout(draft: PartlyKeptDraft, rng: DeterministicRNG, recipe: Recipe) -> FloorDraft:
    whole = FloorDraft(replace(draft.request, recipe=recipe))
    whole.failures = draft.failures
    draft.reserve_names(whole)
    deal_vaults(whole, rng)
    for _, stage in layout_named(recipe.layout).stages:
        stage(whole, rng)
    return whole


def _has_space_for(draft: PartlyKeptDraft, room: DraftRoom) -> bool:
    """With its ring, and a tile beyond that for a corridor to reach each entrance."""
    needed = draft.grid.box(room.box.grown()) | room.openings.neighbours()
    return not needed.overlaps(draft.kept.tiles | draft.kept.open | draft.kept.mouths)


def _take_vault(draft: PartlyKeptDraft, whole: FloorDraft, room: DraftRoom) -> None:
    inside = draft.grid.box(room.box)
    added = DraftRoom(
        len(draft.rooms), room.box, room.box.grown(), room.ground, room.openings, room.vault
    )
    added.dark = room.dark
    footprint = draft.grid.box(room.box.grown())
    draft.add_room(added, footprint)
    for name, tiles in whole.terrain.items():
        if tiles.overlaps(footprint):
            draft.lay_terrain(draft.content.terrain[name], tiles & footprint)
    for thing in whole.things:
        if thing.at in inside:
            draft.place(thing, "The vault has this.")
    draft.wire_in(part for part in whole.wiring if part.at in inside)
    for stage, slots in whole.vault_slots.items():
        draft.vault_slots[stage] += (slot for slot in slots if slot.at in inside)
    draft.taken |= whole.taken & inside
    draft.reserve_names(draft)


def _take_rooms(draft: PartlyKeptDraft, whole: FloorDraft, space: TileSet, recipe: Recipe) -> None:
    """The largest first, up to the most that the recipe allows, but at least one."""
    shapes = filter(None, (_cut_to_fit(room.ground, space) for room in whole.plain_rooms))
    for ground in sorted(shapes, key=len, reverse=True):
        if recipe.rooms and len(draft.rooms) >= recipe.rooms.high and draft.plain_rooms:
            return
        draft.dig_room(ground)


def _cut_to_fit(ground: TileSet, space: TileSet) -> TileSet | None:
    if ground <= space:
        return ground
    part = max(open_blocks(ground & space).regions(), key=len, default=None)
    if not part or len(part) < _SMALLEST_ROOM or not part.shrunk():
        return None
    return part if min(part.bounds()[2:]) >= _NARROWEST_ROOM else None


def _take_passages(draft: PartlyKeptDraft, whole: FloorDraft, space: TileSet) -> None:
    """Those that still lead from one room to another, and whatever is left of a maze."""
    rooms = [room.ground for room in draft.rooms if room.index not in draft.old_rooms]
    passages = (whole.ground - draft.grid.union(room.ground for room in whole.rooms)) & space
    for tiles in passages.regions():
        met = sum(map(tiles.neighbours().overlaps, rooms))
        if met > 1 or len(tiles) >= _SMALLEST_MAZE:
            draft.dig_passage(tiles)
    draft.dead_ends = [tiles for tiles in whole.dead_ends if tiles <= draft.passages]
