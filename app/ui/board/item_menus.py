"""The pack's menus for a hero on a grid, who can also throw and trade."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from textual.binding import BindingType

from app.game.core.actor import Item
from app.game.core.inventory import displaced_by, item_name, slot_for
from app.game.core.trade import buying_price, selling_price
from app.game.grid.aiming import THROW_RANGE, Reach
from app.game.grid.commands import Buy, GridCommand, Sell, Throw
from app.ui.board.aim import Aim
from app.ui.board.pack import WIDTH, Pack
from app.ui.dialogs import Choice, Menu, answer
from app.ui.text import line, plain
from generation.content.items import ItemDef

ItemAction = GridCommand | Aim


def _throwable(kind: ItemDef) -> bool:
    return kind.kind == "potion" and bool(kind.effects)


class _ShopMenu(Menu[Buy | str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("trader.sell", "s", "Sell something"),
    ]


class ItemMenus(Pack):
    def uses(self, index: int, kind: ItemDef) -> Iterator[Choice[Any]]:
        yield from super().uses(index, kind)
        if _throwable(kind):
            yield Choice(self._throw(index), "Throw", binding="item.throw")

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
            if (slot := slot_for(content.items[item.id], hero))
            if {good for *_, good in self.changes(item)} == {True}
            or (slot not in hero.gear and not displaced_by(content, hero, content.items[item.id]))
        }

    def shop(self, stock: tuple[str, ...], sold: Sequence[int] = ()) -> Menu[Buy | str]:
        """Its result is a purchase, or "sell". The rows in `sold` stay, so that none moves."""
        hero, content = self.hero, self.content
        choices: list[Choice[Buy | str]] = []
        for index, item in enumerate(map(Item, stock)):
            price = buying_price(content, hero, item)
            note = line(self.verdict(item), (f"{price:>6} gold", "$accent"))
            row = self.row(item, note, labelled=True)
            detail = self.detail(item, labelled=True)
            choices.append(Choice(Buy(index), row, detail, enabled=price <= hero.gold))
        for place in sorted(sold):
            choices.insert(place, Choice(None, "   Sold", enabled=False))
        choices.append(
            Choice("sell", "   Sell something", binding="trader.sell", enabled=bool(hero.pack))
        )
        return _ShopMenu(f"Trader · you have {hero.gold} gold", choices, width=WIDTH, spends=True)

    def to_sell(self, start: int = 0) -> Menu[Sell]:
        hero, content = self.hero, self.content
        choices = [
            self.choice(
                Sell(index),
                item,
                self.row(item, plain(f"{selling_price(content, hero, item)} gold", "$accent")),
            )
            for index, item in enumerate(hero.pack)
        ]
        text = "" if choices else "You have nothing left to sell."
        return Menu(
            f"Sell · you have {hero.gold} gold",
            choices,
            text=text,
            start=start,
            width=WIDTH,
            spends=True,
        )
