"""The pack's menus for a hero on a grid, who can also throw potions and use wands."""

from collections.abc import Iterator
from typing import Any

from app.game.core.actor import Item
from app.game.core.commands import Enchant
from app.game.core.events import Enchanted, EnchantmentGained, Event
from app.game.core.inventory import displaced_by, item_name, slot_for
from app.game.core.item_words import describe_wand
from app.game.core.wands import charges_left
from app.game.grid.aiming import AIMED, THROW_RANGE, Reach
from app.game.grid.commands import GridCommand, TakePrize, Throw, Zap
from app.game.grid.events import PrizeMet
from app.game.grid.view import HeroView
from app.ui.board.aim import Aim
from app.ui.board.pack import WIDTH, Pack
from app.ui.board.wand_aim import WandAim
from app.ui.dialogs import Choice, Menu
from generation.content.items import ItemDef

ItemAction = GridCommand | Aim


def _throwable(kind: ItemDef) -> bool:
    return kind.kind == "potion" and bool(kind.effects)


class ItemMenus(Pack):
    def uses(self, index: int, kind: ItemDef) -> Iterator[Choice[Any]]:
        yield from super().uses(index, kind)
        if kind.zap:
            yield Choice(self._zap(index), "Zap", binding="item.use")
        if _throwable(kind):
            yield Choice(self._throw(index), "Throw", binding="item.throw")

    def to_use(self) -> Menu[ItemAction] | None:
        def use(index: int) -> object:
            return next(self.uses(index, self.content.items[self.hero.pack[index].id])).value

        return self.menu_of("Drink, read or zap", lambda kind: bool(kind.effects or kind.zap), use)

    def _zap(self, index: int) -> ItemAction:
        """A spent wand is not aimed: the rules say when it will be ready."""
        item = self.hero.pack[index]
        wand = self.content.items[item.id]
        if wand.shape not in AIMED or not charges_left(self.content, item):
            return Zap(index)
        return WandAim.of(index, wand, describe_wand(self.content, item)[0])

    def to_throw(self) -> Menu[ItemAction] | None:
        return self.menu_of("Throw", _throwable, self._throw)

    def _throw(self, index: int) -> Aim:
        """The splash or the chain of an unknown potion would give it away."""
        item = self.hero.pack[index]
        kind, known = self.content.items[item.id], item.id not in self.hero.disguises
        radius, effects = (kind.radius, kind.effects) if known else (0, ())
        reach = Reach("ball", THROW_RANGE, radius)
        name = item_name(self.content, self.hero, Item(item.id))
        return Aim("Throw", reach, "#c8e8ff", lambda at: Throw(index, at), name, effects=effects)

    def upgrades(self) -> dict[str, int]:
        """The name and place of each item that would fill a gap, or be better in every way."""
        hero, content = self.hero, self.content
        return {
            item_name(content, hero, item): index
            for index, item in enumerate(hero.pack)
            if (slot := slot_for(content.items[item.id], hero)) and not self.has_a_catch(item)
            if self.gains_and_losses(item) == {True}
            or (slot not in hero.gear and not displaced_by(content, hero, content.items[item.id]))
        }

    def question(self, view: HeroView, event: Event) -> Menu[Any] | None:
        """For an event that asks the hero to pick an item."""
        if isinstance(event, PrizeMet):
            return self._prizes(view)
        asks = isinstance(event, EnchantmentGained | Enchanted) and self.hero.enchantments
        return self.to_enchant(Enchant) if asks else None

    def _prizes(self, view: HeroView) -> Menu[TakePrize]:
        choices: list[Choice[TakePrize]] = [
            Choice(TakePrize(pile.at), self.row(item), self.detail(item))
            for pile in view.prizes()
            for item in pile.items[:1]
        ]
        choices.append(Choice(None, "   Decide later", "Pick up, on any of them, asks again."))
        text = "Take one. The rest will fall to dust."
        return Menu("A choice of prizes", choices, text=text, width=WIDTH, spends=True)
