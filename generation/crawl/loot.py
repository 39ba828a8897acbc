"""The stage that fills the chests, stocks the trader and drops loot."""

from operator import attrgetter

from generation.content.items import ItemDef
from generation.crawl.draft import CrawlDraft
from generation.crawl.odds import Table
from generation.model.geometry import Pos
from generation.model.things import Chest, Loot, Trader
from generation.pipeline.rng import DeterministicRNG
from generation.words import listed

_SECOND_ITEM = 0.4
_FINDS = 3
_STOCK = 7
_PRIZES_IN_STOCK = 2
_ROLLS_FOR_STOCK = 23
_ID = attrgetter("id")


def add_loot(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """What is hard to get at holds a prize: the dearest of three rolls."""
    bit, table = draft.grid.bit, draft.odds.loot
    add_vault_loot(draft, rng)
    easy, chests = draft.plain_ground & ~sum(draft.hoards), 0
    for index in draft.blockers:
        thing = draft.things[index]
        if type(thing) is Chest and not thing.items:
            chests |= (tile := bit(thing.at))
            prized = thing.locked or thing.trapped or not tile & easy
            items = [table.best_of_three(rng) if prized else table.roll(rng)]
            if not prized or rng.chance(_SECOND_ITEM):
                items.append(table.roll(rng))
            filled = Chest(thing.at, thing.locked, thing.trapped, thing.loot_tier, _ids(items))
            _fill(draft, index, filled, "Filled a chest with")
        elif type(thing) is Trader:
            stocked = Trader(thing.at, _ids(_stock(table, rng)))
            _fill(draft, index, stocked, "Stocked the trader with")
    for hoard in draft.hoards:
        if not hoard & chests and (at := draft.pick(rng, hoard)):
            _drop(draft, table.best_of_three(rng), at, "so that the way in is worth opening")
    why = f"from tier {draft.tier.number}'s table"
    for _ in range(int(_FINDS * draft.tables.riches / 100 + rng.random())):
        if at := draft.pick(rng, draft.plain_ground):
            _drop(draft, table.roll(rng), at, why)


def add_vault_loot(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    for at, piece, vault in draft.spots["item"]:
        item = draft.content.items[piece.id] if piece.id else draft.odds.loot.roll(rng)
        _drop(draft, item, at, f"in {vault.name}")


def _stock(table: Table[ItemDef], rng: DeterministicRNG) -> list[ItemDef]:
    wares = {}
    for turn in range(_ROLLS_FOR_STOCK):
        item = table.best_of_three(rng) if turn < _PRIZES_IN_STOCK else table.roll(rng)
        if item.kind != "gold":
            wares[item.id] = item
            if len(wares) == _STOCK:
                break
    return sorted(wares.values(), key=attrgetter("price"))


def _ids(items: list[ItemDef]) -> tuple[str, ...]:
    return tuple(map(_ID, items))


def _fill(draft: CrawlDraft, index: int, holder: Chest | Trader, verb: str) -> None:
    draft.things[index] = holder
    if draft.trace:
        names = listed(draft.content.items[item].name for item in holder.items)
        draft.note(f"{verb} {names}.", (holder.at,))


def _drop(draft: CrawlDraft, item: ItemDef, at: Pos, why: str) -> None:
    draft.place(Loot(at, item.id, draft.tier.number))
    if draft.trace:
        draft.note(f"Dropped loot ({item.name}) {why}.", (at,))
