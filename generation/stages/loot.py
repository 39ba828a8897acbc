"""The `loot` stage: it fills the chests, stocks the trader and drops items. It never retries."""

from collections import defaultdict

from msgspec.structs import replace

from generation.content.item_names import item_names
from generation.content.items import ItemDef
from generation.model.geometry import Pos
from generation.model.things import Chest, Loot, Trader
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.loot_rolls import LootRoller
from generation.words import listed

_USUAL_FINDS = 3
_STOCK = 7
_PRIZES_IN_STOCK = 2
_ROLLS_FOR_STOCK = 23


@register_stage("loot")
def add_loot(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """What is hard to get at holds a prize: the dearest of several rolls."""
    settings, tier, roller = draft.recipe.loot, draft.recipe.tier, LootRoller(draft, rng)

    def drop_rolled(at: Pos, why: str, best_of: int = 1) -> None:
        item = roller.roll(best_of)
        _drop(draft, Loot(at, item.id, tier, roller.rune_for(item)), why)

    _fill_vaults(draft, roller)
    for room in draft.rooms:
        for name in room.items:
            why = f"in room {room.index}, as planned"
            if (spot := draft.free_tile(rng, room.ground)) and name:
                _drop(draft, Loot(spot, name, tier), why)
            elif spot:
                drop_rolled(spot, why)
    _fill_containers(draft, rng, roller)
    chests = draft.grid.tiles(chest.at for chest in draft.all(Chest))
    for area in draft.reward_areas:
        if not area.overlaps(chests) and (spot := draft.free_tile(rng, area)):
            drop_rolled(spot, "so that the way in is worth opening", settings.prize_rolls)
    finds = _USUAL_FINDS * draft.scale if settings.floor_items is None else settings.floor_items
    rooms = draft.ground_with_role(None, "enemies")
    for done in range(rng.about(finds * settings.riches / 100)):
        bait = rooms if done else draft.ground_with_role("trap")
        if spot := draft.free_tile(rng, bait, rooms):
            drop_rolled(spot, f"from tier {tier}'s table")


def _fill_vaults(draft: FloorDraft, roller: LootRoller) -> None:
    """Each set of prizes gets a name that no other on the floor has."""
    offers: dict[tuple[str, str], list[ItemDef]] = defaultdict(list)
    for at, piece, vault in draft.vault_slots["loot"]:
        offer = offers[vault.id, piece.prize] if piece.prize else []
        if piece.id:
            item, rune = draft.content.items[piece.id], piece.rune
        else:
            item = roller.roll_prize(offer) if piece.prize else roller.roll()
            rune = roller.rune_for(item, is_prize=bool(piece.prize))
        offer.append(item)
        prize = piece.prize and f"prize-{1 + list(offers).index((vault.id, piece.prize))}"
        why = f"in {vault.name}" + ", as one of a choice" * bool(prize)
        _drop(draft, Loot(at, item.id, draft.recipe.tier, rune, prize), why)


def _fill_containers(draft: FloorDraft, rng: DeterministicRNG, roller: LootRoller) -> None:
    easy = draft.plain_ground - draft.grid.union(draft.reward_areas)
    for index, thing in enumerate(draft.things):
        if type(thing) is Chest and not thing.items:
            is_prize = thing.locked or thing.trapped or thing.at not in easy
            items, verb = _chest_items(draft, rng, roller, thing, is_prize), "Filled a chest with"
        elif type(thing) is Trader:
            items, verb = _stock(draft, roller), "Stocked the trader with"
        else:
            continue
        ids, runes = tuple(item.id for item in items), roller.runes_for(items)
        draft.things[index] = replace(thing, items=ids, runes=runes)
        if draft.trace:
            draft.note(f"{verb} {listed(item_names(draft.content, ids, runes))}.", (thing.at,))


def _chest_items(
    draft: FloorDraft, rng: DeterministicRNG, roller: LootRoller, chest: Chest, is_prize: bool
) -> list[ItemDef]:
    settings = draft.recipe.loot
    items = [roller.roll(settings.prize_rolls if is_prize else 1, chest.loot_tier)]
    if not is_prize or rng.below(100) < settings.second_item:
        items.append(roller.roll(tier=chest.loot_tier))
    return items


def _stock(draft: FloorDraft, roller: LootRoller) -> list[ItemDef]:
    wares = {}
    for turn in range(_ROLLS_FOR_STOCK):
        item = roller.roll(draft.recipe.loot.prize_rolls if turn < _PRIZES_IN_STOCK else 1)
        if item.kind != "gold":
            wares[item.id] = item
            if len(wares) == _STOCK:
                break
    return sorted(wares.values(), key=lambda item: item.price)


def _drop(draft: FloorDraft, loot: Loot, why: str) -> None:
    draft.put(loot)
    if draft.trace:
        (name,) = item_names(draft.content, [loot.id], loot.runes)
        draft.note(f"Dropped loot ({name}) {why}.", (loot.at,))
