"""A merchant. A row that has been sold stays, empty, so that the others keep their numbers."""

from collections.abc import Iterator
from functools import partial

from app.game.core.inventory import item_name, letter_of
from app.game.core.trade import buy, buying_price, sell, selling_price
from app.game.spire.challenges import Shop
from app.game.spire.gear import item_words
from app.game.spire.option import Option, leave_for_now, why_unaffordable
from app.game.spire.relics import give_relic, relic_words
from app.game.spire.rewards import why_no_room
from app.game.spire.rooms.base import RoomRules

_RELIC_PURSES = 13
_PERCENT_DELIVERED = 50


class ShopRoom(RoomRules[Shop]):
    def options(self) -> list[Option]:
        selling = self.state.selling
        rows = self._sell_options() if selling else self._buy_options()
        label = "Buy instead" if selling else "Sell from your pack"
        switch = Option("turn", label, self._switch_lists, role="search")
        return [*rows, switch, leave_for_now(self.world)]

    def _buy_options(self) -> Iterator[Option]:
        content, hero, shop = self.world.content, self.hero, self.state
        wares = enumerate(shop.wares)
        for row in range(len(shop.wares) + len(shop.sold_rows)):
            if row in shop.sold_rows:
                yield _empty_row(row, shop.sold_rows[row], "sold")
            elif ware := next(wares, None):
                index, item = ware
                price = buying_price(content, hero, item)
                yield Option(
                    f"buy:{index}",
                    item_name(content, hero, item),
                    partial(self._buy, index, row),
                    str(price),
                    item_words(self.world, hero, item),
                    why_unaffordable(self.world, price) or why_no_room(self.world, item),
                )
        if shop.relic:
            yield self._relic_option(shop.relic)
        if self.world.setup.id:
            yield self._send_option()

    def _send_option(self) -> Option:
        gold = self.hero.gold
        arriving = gold * _PERCENT_DELIVERED // 100

        def send() -> None:
            self.hero.gold = 0
            self.world.state.gold_sent += arriving
            self.world.say(f"{arriving} gold is on its way to the House.", "good")

        detail = f"Hand over all {gold}, and {arriving} reaches the House even if you die."
        barred = None if arriving else "You have too little gold."
        detail *= bool(arriving)
        return Option("send", "Send your gold home", send, "", detail, barred, asks_first=True)

    def _relic_option(self, relic: str) -> Option:
        world, hero = self.world, self.hero
        name, price = world.content.traits[relic].name, _RELIC_PURSES * world.domain.purse
        if relic in hero.traits:
            return _empty_row(-1, name, "yours")

        def buy_it() -> None:
            hero.gold -= price
            give_relic(world, relic)

        detail = f"A relic. {relic_words(world, relic)}"
        return Option("relic", name, buy_it, str(price), detail, why_unaffordable(world, price))

    def _sell_options(self) -> Iterator[Option]:
        content, hero = self.world.content, self.hero
        indexes = {letter: index for index, (letter, _) in enumerate(self._pack_now())}
        for row, (letter, name) in enumerate(self._pack_rows()):
            if (index := indexes.get(letter)) is None:
                yield _empty_row(row, name, "gone")
            else:
                item = hero.pack[index]
                yield Option(
                    f"sell:{index}",
                    item_name(content, hero, item),
                    partial(self._sell, index),
                    f"+{selling_price(content, hero, item)}",
                    item_words(self.world, hero, item),
                )

    def _pack_now(self) -> list[tuple[str, str]]:
        """In a pack too large for the alphabet, the index stands in for a letter."""
        items = self.world.content.items
        return [
            (letter_of(self.hero, item) or str(index), items[item.id].name)
            for index, item in enumerate(self.hero.pack)
        ]

    def _pack_rows(self) -> list[tuple[str, str]]:
        return list((dict(self.state.pack_rows) | dict(self._pack_now())).items())

    def _buy(self, index: int, row: int) -> None:
        buy(self.world, self.hero, self.state.wares[index])
        bought = self.state.wares.pop(index)
        self.state.sold_rows[row] = item_name(self.world.content, self.hero, bought)

    def _sell(self, index: int) -> None:
        self.state.pack_rows = self._pack_rows()
        sell(self.world, self.hero, index)

    def _switch_lists(self) -> None:
        self.state.selling = not self.state.selling
        self.state.pack_rows = self._pack_now() if self.state.selling else []


def _empty_row(row: int, name: str, note: str) -> Option:
    return Option(f"empty:{row}", name, lambda: None, note, barred=f"That is {note}.")
