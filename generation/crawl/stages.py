"""The Crawl's pipelines. Monsters, loot and decor never retry, so no table of them moves a wall."""

from generation.authored.stamp import stamp_of
from generation.crawl import furnish, layout, loot, monsters
from generation.crawl.deal import throne_of
from generation.crawl.draft import CrawlDraft
from generation.crawl.tiers import SIZE
from generation.crawl.vaults import lay_vault
from generation.grid.doors import supply_openers
from generation.model.geometry import Box
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.pipeline.runner import Pipeline, Stage

FLOORS: Pipeline[CrawlDraft] = Pipeline(
    Domain.CRAWL,
    (
        Stage("deal", layout.deal_vaults),
        Stage("partition", layout.cut_leaves),
        Stage("rooms", layout.dig_rooms),
        Stage("vaults", layout.stamp_vaults, retry_from="partition"),
        Stage("corridors", layout.dig_corridors, retry_from="partition"),
        Stage("stairs", layout.place_stairs, retry_from="partition"),
        Stage("doors", layout.hang_doors, retry_from="partition"),
        Stage("secrets", layout.hide_secrets, retry_from="partition"),
        Stage("traps", furnish.set_traps, retry_from="partition"),
        Stage("features", furnish.add_features, retry_from="partition"),
        Stage("monsters", monsters.add_monsters),
        Stage("loot", loot.add_loot),
        Stage("decor", furnish.scatter_decor),
    ),
)


def _lay_throne(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    vault, whole = throne_of(draft.library), Box(0, 0, SIZE, SIZE)
    lay_vault(draft, rng, vault, stamp_of(vault.rows, 0, draft.grid), 0, whole)


THRONE_ROOM: Pipeline[CrawlDraft] = Pipeline(
    Domain.CRAWL,
    (
        Stage("vaults", _lay_throne),
        Stage("doors", supply_openers),
        Stage("traps", furnish.set_vault_traps),
        Stage("monsters", monsters.add_vault_monsters),
        Stage("loot", loot.add_vault_loot),
    ),
)
