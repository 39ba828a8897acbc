"""Makes anew only what one stage lays, such as the monsters. No wall moves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace as replace_fields

from generation.authored.maps.check import universal_faults
from generation.authored.maps.rooms import obstacles_of
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.spans import Span
from generation.model.floor import Floor
from generation.model.locks import link_name
from generation.model.things import Chest, Monster, Plate, Thing, Trader
from generation.model.tiles import TileSet
from generation.pipeline.registry import STAGES
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.seed import Seed
from generation.regenerate.attempts import NamedStage, require_kept, retry_for, run_stages
from generation.regenerate.draft import PartlyKeptDraft
from generation.regenerate.kept import KeptPart, closets_of
from generation.regenerate.stairs_and_locks import add_missing_doors, add_missing_stairs


class _Part(NamedTuple):
    """What a stage lays, and the stages that lay it again."""

    holds: Callable[[Thing], bool]
    stages: tuple[str, ...]


def _kinds(*kinds: str) -> Callable[[Thing], bool]:
    return lambda thing: thing.kind in kinds


def _is_trap(thing: Thing) -> bool:
    return thing.kind in ("pit", "trap") or (isinstance(thing, Plate) and not thing.wire)


PARTS = {
    "monsters": _Part(_kinds("monster"), ("monsters",)),
    "loot": _Part(_kinds("item"), ("loot",)),
    "terrain": _Part(_kinds("prop", "gas"), ("terrain", "props")),
    "props": _Part(_kinds("prop", "gas"), ("props",)),
    "traps": _Part(_is_trap, ("traps",)),
    "doors": _Part(lambda thing: thing.kind == "door" or bool(link_name(thing)), ("doors",)),
    "features": _Part(
        _kinds("chest", "fountain", "shrine", "rest", "trader"), ("features", "loot")
    ),
    "decor": _Part(_kinds("decor"), ("decor",)),
    "stairs": _Part(_kinds(), ()),
}


def regenerate_stage(
    kept: KeptPart, stage: str, recipe: Recipe, seed: Seed, content: Content
) -> Floor:
    """Vaults and wiring stay as drawn. The floor ends with no fault that it did not have."""
    old = kept.floor
    kept = KeptPart(old, kept.tiles | kept.survey.vault_tiles | _wired_tiles(old))
    known = {(name, f.message) for name, fs in universal_faults(old, content).items() for f in fs}
    named_stages: list[NamedStage] = [("clear", partial(_clear, stage))]
    named_stages += ((name, STAGES[name]) for name in PARTS[stage].stages)
    named_stages.append(("checks", partial(_check, stage, known)))
    floor = run_stages(kept, named_stages, _for_one_stage(recipe, kept), seed, content)
    if stage != "terrain":
        return replace_fields(floor, rooms=old.rooms, corridors=old.corridors, mood=old.mood)
    rooms = (replace_fields(a, leaf=b.leaf) for a, b in zip(floor.rooms, old.rooms, strict=True))
    return replace_fields(floor, rooms=tuple(rooms), corridors=old.corridors)


def _wired_tiles(floor: Floor) -> TileSet:
    """The hidden parts of wires, and the levers, plates and doors that go with them."""
    wires = {part.wire for part in floor.wiring if part.wire}
    things = (thing.at for thing in floor.things if link_name(thing) in wires)
    return floor.grid.tiles([*things, *(part.at for part in floor.wiring)])


def _for_one_stage(recipe: Recipe, kept: KeptPart) -> Recipe:
    """With no exact counts, which a map that has been edited may not be able to meet."""
    boss, is_mostly_kept = recipe.monsters.boss, kept.covers_most
    has_boss = any(isinstance(thing, Monster) and thing.id == boss for thing in kept.things)
    terrain = replace(recipe.terrain, lesson_props=())
    return replace(
        recipe,
        layout="rooms" if recipe.layout == "vault" else recipe.layout,
        terrain=replace(terrain, mood=kept.floor.mood, mood_chance=0)
        if is_mostly_kept
        else terrain,
        doors=replace(recipe.doors, count=None),
        traps=replace(recipe.traps, pits=None, plates=None),
        features=replace(
            recipe.features, chests=Span(0, 1) if is_mostly_kept else recipe.features.chests
        ),
        monsters=replace(recipe.monsters, boss=None if has_boss else boss),
        loot=replace(recipe.loot, floor_items=None if is_mostly_kept else recipe.loot.floor_items),
    )


def _clear(stage: str, draft: PartlyKeptDraft, rng: DeterministicRNG) -> None:
    old, kept = draft.kept.survey, draft.kept.tiles
    floor, holds = old.floor, PARTS[stage].holds
    things = [thing for thing in floor.things if thing.at in kept or not holds(thing)]
    if stage == "loot":
        things = [_emptied(thing) if thing.at not in kept else thing for thing in things]
    ground = old.ground | (_terrain_in_rooms(draft) - kept if stage == "terrain" else old.ground)
    terrain = kept if stage == "terrain" else draft.grid.everything
    draft.take_over(range(len(floor.rooms)), ground, terrain, things)
    draft.closets = closets_of(old)
    draft.passages -= draft.grid.union(draft.closets)
    for each in floor.corridors:
        draft.add_corridor(draft.rooms[each.rooms[0]], draft.rooms[each.rooms[1]], each.path)
    draft.mood, draft.room_count = floor.mood, max(len(draft.rooms), 1)
    if stage == "stairs":
        add_missing_stairs(draft, rng, way_down=old.way_down is not None)
        return
    draft.entry, draft.exit, draft.taken = old.way_up, old.way_down, draft.taken | old.stairs
    draft.entry_room = draft.room_at(draft.start)
    draft.last_room = draft.rooms[old.furthest[0]] if old.furthest else None
    if stage == "doors":
        add_missing_doors(draft, rng)


def _emptied(thing: Thing) -> Thing:
    return replace_fields(thing, items=()) if isinstance(thing, Chest | Trader) else thing


def _terrain_in_rooms(draft: PartlyKeptDraft) -> TileSet:
    """What cannot be walked on there, but for plain wall. It becomes floor again."""
    old = draft.kept.survey
    boxes = draft.grid.union(draft.grid.box(room.box) for room in old.floor.rooms)
    return old.ground.flood(obstacles_of(old) & (boxes | old.walls.inverse())) - old.ground


def _check(
    stage: str, known: set[tuple[str, str]], draft: PartlyKeptDraft, _: DeterministicRNG
) -> None:
    """First it takes back whatever the stages did beyond their part."""
    holds, old = PARTS[stage].holds, draft.kept.floor
    others = [thing for thing in old.things if not holds(thing)]
    if stage == "loot":
        others = [thing for thing in draft.things if not holds(thing)]
    draft.things = others + [thing for thing in draft.things if holds(thing)]
    floor = draft.freeze()
    require_kept(draft.kept, floor)
    for name, faults in universal_faults(floor, draft.content).items():
        for fault in faults:
            if (name, fault.message) not in known:
                raise retry_for(fault)
