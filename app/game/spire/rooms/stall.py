"""A merchant."""

from functools import partial
from typing import TYPE_CHECKING

from app.game.core.actor import Item
from app.game.core.inventory import item_name
from app.game.core.trade import buy, buying_price, sell, selling_price
from app.game.spire.challenge import Challenge, Option, leave_for_now
from app.game.spire.gear import item_words

if TYPE_CHECKING:
    from app.game.spire.climb import Climb


class Stall(Challenge, kw_only=True):
    wares: list[Item]
    selling: bool = False

    def options(self, climb: "Climb") -> list[Option]:
        content, hero, options = climb.content, climb.hero, []
        for index, item in enumerate(hero.pack if self.selling else self.wares):
            name, words = item_name(content, hero, item), item_words(climb, hero, item)
            if self.selling:
                note, act = f"+{selling_price(content, hero, item)}", partial(sell, climb, hero)
                options.append(Option(f"sell:{index}", name, partial(act, index), note, words))
            else:
                price = buying_price(content, hero, item)
                barred = f"You have only {hero.gold} gold." if price > hero.gold else None
                act = partial(self._buy, climb)
                options.append(
                    Option(f"buy:{index}", name, partial(act, index), str(price), words, barred)
                )
        label = "Buy instead" if self.selling else "Sell from your pack"
        return [*options, Option("turn", label, self._turn, role="search"), leave_for_now(climb)]

    def _buy(self, climb: "Climb", index: int) -> None:
        buy(climb, climb.hero, self.wares[index])
        del self.wares[index]

    def _turn(self) -> None:
        self.selling = not self.selling
