"""The `loot` stage: it fills the chests, stocks the trader and drops items. It never retries."""

from msgspec.structs import replace

from generation.content.items import ItemDef
from generation.model.geometry import Pos
from generation.model.things import Chest, Loot, Trader
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.odds import Table, loot_table
from generation.words import listed

_USUAL_FINDS = 3
_STOCK = 7
_PRIZES_IN_STOCK = 2
_ROLLS_FOR_STOCK = 23


@register_stage("loot")
def add_loot(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """What is hard to get at holds a prize: the dearest of several rolls."""
    settings, tier = draft.recipe.loot, draft.recipe.tier
    table = _table(draft, tier)
    for at, piece, vault in draft.vault_slots["loot"]:
        item = draft.content.items[piece.id] if piece.id else table.roll(rng)
        _drop(draft, item, at, f"in {vault.name}")
    for room in draft.rooms:
        for name in room.items:
            if spot := draft.free_tile(rng, room.ground):
                item = draft.content.items[name] if name else table.roll(rng)
                _drop(draft, item, spot, f"in room {room.index}, as planned")
    _fill_containers(draft, rng)
    chests = draft.grid.tiles(chest.at for chest in draft.all(Chest))
    for area in draft.reward_areas:
        if not area.overlaps(chests) and (spot := draft.free_tile(rng, area)):
            prize = table.roll(rng, settings.prize_rolls)
            _drop(draft, prize, spot, "so that the way in is worth opening")
    finds = _USUAL_FINDS * draft.scale if settings.finds is None else settings.finds
    rooms = draft.ground_with_role(None, "enemies")
    for done in range(rng.about(finds * settings.riches / 100)):
        bait = rooms if done else draft.ground_with_role("trap")
        if spot := draft.free_tile(rng, bait, rooms):
            _drop(draft, table.roll(rng), spot, f"from tier {tier}'s table")


def _table(draft: FloorDraft, tier: int) -> Table[ItemDef]:
    return loot_table(draft.content, draft.recipe.game, tier, draft.recipe.loot)


def _fill_containers(draft: FloorDraft, rng: DeterministicRNG) -> None:
    easy = draft.plain_ground - draft.grid.union(draft.reward_areas)
    for index, thing in enumerate(draft.things):
        if type(thing) is Chest and not thing.items:
            is_prize = thing.locked or thing.trapped or thing.at not in easy
            items, verb = _chest_items(draft, rng, thing, is_prize), "Filled a chest with"
        elif type(thing) is Trader:
            items, verb = _stock(draft, rng), "Stocked the trader with"
        else:
            continue
        draft.things[index] = replace(thing, items=tuple(item.id for item in items))
        if draft.trace:
            draft.note(f"{verb} {listed(item.name for item in items)}.", (thing.at,))


def _chest_items(
    draft: FloorDraft, rng: DeterministicRNG, chest: Chest, is_prize: bool
) -> list[ItemDef]:
    settings, table = draft.recipe.loot, _table(draft, chest.loot_tier)
    items = [table.roll(rng, settings.prize_rolls if is_prize else 1)]
    if not is_prize or rng.below(100) < settings.second_item:
        items.append(table.roll(rng))
    return items


def _stock(draft: FloorDraft, rng: DeterministicRNG) -> list[ItemDef]:
    table, wares = _table(draft, draft.recipe.tier), {}
    for turn in range(_ROLLS_FOR_STOCK):
        item = table.roll(rng, draft.recipe.loot.prize_rolls if turn < _PRIZES_IN_STOCK else 1)
        if item.kind != "gold":
            wares[item.id] = item
            if len(wares) == _STOCK:
                break
    return sorted(wares.values(), key=lambda item: item.price)


def _drop(draft: FloorDraft, item: ItemDef, at: Pos, why: str) -> None:
    draft.put(Loot(at, item.id, draft.recipe.tier))
    if draft.trace:
        draft.note(f"Dropped loot ({item.name}) {why}.", (at,))
