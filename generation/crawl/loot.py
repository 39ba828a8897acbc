"""The stage that fills the chests, stocks the trader and drops loot."""

from operator import attrgetter

from msgspec.structs import replace

from generation.content.items import ItemDef
from generation.crawl.draft import CrawlDraft
from generation.crawl.odds import Table
from generation.geometry import Pos
from generation.rng import DeterministicRNG
from generation.things import Chest, Loot, Trader
from generation.words import listed

_PRIZE_ROLLS = 3
_SECOND_ITEM = 0.4
_FINDS = 3
_STOCK = 7
_PRICE = attrgetter("price")


def add_loot(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """What is hard to get at holds a prize: the dearest of several rolls."""
    grid, table = draft.grid, draft.odds.loot
    add_vault_loot(draft, rng)
    hard_won = sum(draft.hoards) | sum(site.ground for site in draft.sites if site.vault)
    chests = 0
    for index, thing in enumerate(draft.things):
        if type(thing) is Chest and not thing.items:
            chests |= grid.bit(thing.at)
            prized = thing.locked or thing.trapped or grid.has(hard_won, thing.at)
            items = [_prize(table, rng) if prized else table.roll(rng)]
            if not prized or rng.chance(_SECOND_ITEM):
                items.append(table.roll(rng))
            _fill(draft, index, thing, items, "Filled a chest with")
        elif type(thing) is Trader:
            _fill(draft, index, thing, _stock(table, rng), "Stocked the trader with")
    for hoard in draft.hoards:
        if not hoard & chests and (at := draft.pick(rng, hoard)):
            _drop(draft, _prize(table, rng), at, "so that the way in is worth opening")
    for _ in range(int(_FINDS * draft.tables.riches / 100 + rng.random())):
        if at := draft.pick(rng, draft.plain_ground):
            _drop(draft, table.roll(rng), at, f"from tier {draft.tier.number}'s table")


def add_vault_loot(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    table = draft.odds.loot
    for at, piece, vault in draft.spots_for("item"):
        item = draft.content.items[piece.id] if piece.id else table.roll(rng)
        _drop(draft, item, at, f"in {vault.name}")


def _prize(table: Table[ItemDef], rng: DeterministicRNG) -> ItemDef:
    return max([table.roll(rng) for _ in range(_PRIZE_ROLLS)], key=_PRICE)


def _stock(table: Table[ItemDef], rng: DeterministicRNG) -> list[ItemDef]:
    rolls = [_prize(table, rng), _prize(table, rng), *(table.roll(rng) for _ in range(3 * _STOCK))]
    wares = {item.id: item for item in rolls if item.kind != "gold"}
    return sorted(list(wares.values())[:_STOCK], key=_PRICE)


def _fill(
    draft: CrawlDraft, index: int, holder: Chest | Trader, items: list[ItemDef], verb: str
) -> None:
    draft.things[index] = replace(holder, items=tuple(item.id for item in items))
    if draft.trace:
        draft.note(f"{verb} {listed(item.name for item in items)}.", (holder.at,))


def _drop(draft: CrawlDraft, item: ItemDef, at: Pos, why: str) -> None:
    draft.place(Loot(at, item.id, draft.tier.number), f"Dropped loot ({item.name}) {why}.")
