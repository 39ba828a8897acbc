"""Rolls one floor's items, keeping to the gear that the floor was dealt, and gives out runes."""

from collections.abc import Iterable
from functools import lru_cache

from generation.content.items import GEAR_KINDS, ItemDef
from generation.content.runes import roll_rune
from generation.model.things import Runes
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.stages.odds import Table, loot_table

_PRIZE_ROLLS = 2


class LootRoller:
    def __init__(self, draft: FloorDraft, rng: DeterministicRNG) -> None:
        self._content, self._recipe, self._rng = draft.content, draft.recipe, rng
        self._is_dealt = draft.request.is_dealt
        self._ruled_out: set[str] = set()
        """Items already rolled, and gear found not to be dealt. Only gear is held to it."""

    def roll(self, best_of: int = 1, tier: int | None = None) -> ItemDef:
        """Gear that may not be here gives way to the piece most like it that may."""
        table = self._table(tier)
        item = table.roll(self._rng, best_of)
        if not self._allows(item):
            item = next(filter(self._allows, _most_like(table, item.id)), item)
        self._ruled_out.add(item.id)
        return item

    def roll_prize(self, others: Iterable[ItemDef]) -> ItemDef:
        """Gear or a wand, and of a kind that the `others` on offer are not."""
        table, kinds = self._table(None), {item.kind for item in others}
        alike = _most_like(
            table, table.roll(self._rng, _PRIZE_ROLLS + self._recipe.loot.prize_rolls).id
        )
        fitting = (item for item in alike if item.kind in GEAR_KINDS and item.kind not in kinds)
        item = next(filter(self._allows, fitting), None) or self.roll(self._recipe.loot.prize_rolls)
        self._ruled_out.add(item.id)
        return item

    def rune_for(self, item: ItemDef, *, is_prize: bool = False) -> str | None:
        """A prize has a rune if it can, and never a curse."""
        chance, game = self._recipe.loot.runes, self._recipe.game
        if not chance or item.kind not in GEAR_KINDS:
            return None
        if not is_prize and self._rng.below(100) >= chance:
            return None
        curse = False if is_prize else None
        return roll_rune(self._content.runes, game, item, self._rng, curse) or None

    def runes_for(self, items: Iterable[ItemDef]) -> Runes:
        once_each = {item.id: item for item in items}.values()
        return tuple((item.id, rune) for item in once_each if (rune := self.rune_for(item)))

    def _table(self, tier: int | None) -> Table[ItemDef]:
        recipe = self._recipe
        return loot_table(self._content, recipe.game, tier or recipe.tier, recipe.loot)

    def _allows(self, item: ItemDef) -> bool:
        if self._is_dealt is None or not (item.kind in GEAR_KINDS or item.artifact):
            return not (item.artifact and item.id in self._ruled_out)
        if item.id not in self._ruled_out and not self._is_dealt(item):
            self._ruled_out.add(item.id)
        return item.id not in self._ruled_out


@lru_cache(maxsize=1024)
def _most_like(table: Table[ItemDef], item_id: str) -> list[ItemDef]:
    """Gear first: wands for a wand, artifacts for an artifact, and then by nearness of price."""
    rolled = next(item for item in table.entries if item.id == item_id)

    def difference(item: ItemDef) -> tuple[bool, bool, int]:
        unlike = (item.kind == "wand", item.artifact) != (rolled.kind == "wand", rolled.artifact)
        return item.kind not in GEAR_KINDS, unlike, abs(item.price - rolled.price)

    return sorted(table.entries, key=difference)
