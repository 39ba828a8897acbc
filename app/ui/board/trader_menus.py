"""A trader's menus: the stock, what the hero could sell, and the services."""

from collections.abc import Sequence
from typing import Any, ClassVar, cast, get_args

from textual.binding import BindingType

from app.game.core.actor import Item, Place
from app.game.core.enchanting import enchantable
from app.game.core.trade import Service, buying_price, selling_price, service_price
from app.game.grid.commands import Buy, BuyService, Sell
from app.ui.board.pack import WIDTH, Pack
from app.ui.dialogs import Choice, Menu, answer
from app.ui.text import line, plain, spread

_SERVICES: dict[Service, tuple[str, str]] = {
    "enchant": ("Enchant something", "Each one bought makes the next dearer."),
    "identify": ("Identify a potion or scroll", "It is cheaper than finding out."),
    "recharge": ("Recharge a wand", "The price is for each charge."),
}


class _ShopMenu(Menu[Buy | str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("trader.sell", "s", "Sell something"),
        answer("trader.enchant", "n", "Enchant"),
        answer("trader.identify", "i", "Identify"),
        answer("trader.recharge", "r", "Recharge"),
    ]


class TraderMenus:
    def __init__(self, pack: Pack, services: Sequence[Service] = get_args(Service)) -> None:
        self._services = services
        self._pack, self._hero, self._content = pack, pack.hero, pack.content

    def shop(self, stock: Sequence[Item], sold: Sequence[int] = ()) -> Menu[Buy | str]:
        """Its result is a purchase, "sell" or a service. Rows in `sold` stay, so none moves."""
        pack, hero = self._pack, self._hero
        choices: list[Choice[Buy | str]] = []
        for index, item in enumerate(stock):
            price = buying_price(self._content, hero, item)
            note = line(pack.verdict(item), (f"{price:>6} gold", "$accent"))
            row, detail = pack.row(item, note, labelled=True), pack.detail(item, labelled=True)
            choices.append(Choice(Buy(index), row, detail, enabled=price <= hero.gold))
        for place in sorted(sold):
            choices.insert(place, Choice(None, "   Sold", enabled=False))
        choices.append(
            Choice("sell", "   Sell something", binding="trader.sell", enabled=bool(hero.pack))
        )
        choices += map(self._service_row, self._services)
        return _ShopMenu(f"Trader · you have {hero.gold} gold", choices, width=WIDTH, spends=True)

    def after(self, choice: Sell | BuyService | str) -> Menu[Any] | None:
        """The list that a choice opens, or that a deal leads back to if there is more to do."""
        if isinstance(choice, Sell) or choice == "sell":
            return self.to_sell(choice.index if isinstance(choice, Sell) else 0)
        service = cast(Service, choice) if isinstance(choice, str) else choice.service
        offers = self._offers(service)
        is_useful = any(price <= self._hero.gold for *_, price in offers)
        return self.service(service) if is_useful or isinstance(choice, str) else None

    def to_sell(self, start: int = 0) -> Menu[Sell]:
        pack, hero = self._pack, self._hero
        choices = [
            pack.choice(
                Sell(index),
                item,
                pack.row(
                    item, plain(f"{selling_price(self._content, hero, item)} gold", "$accent")
                ),
            )
            for index, item in enumerate(hero.pack)
        ]
        text = "" if choices else "You have nothing left to sell."
        title = f"Sell · you have {hero.gold} gold"
        return Menu(title, choices, text=text, start=start, width=WIDTH, spends=True)

    def service(self, service: Service) -> Menu[BuyService]:
        pack, hero, offers = self._pack, self._hero, self._offers(service)
        title = f"{service.capitalize()} · you have {hero.gold} gold"
        if service == "enchant":
            text = f"It costs {offers[0][2]} gold."
            return pack.to_enchant(lambda place: BuyService(service, place), title, text)
        choices = [
            pack.choice(
                BuyService(service, place), item, pack.row(item, plain(f"{price} gold", "$accent"))
            )
            for place, item, price in offers
        ]
        return Menu(title, choices, width=WIDTH, spends=True)

    def _offers(self, service: Service) -> list[tuple[Place, Item, int]]:
        content, hero = self._content, self._hero
        held = enchantable(content, hero) if service == "enchant" else enumerate(hero.pack)
        priced = ((at, item, service_price(content, hero, service, at)) for at, item in held)
        return [(at, item, price) for at, item, price in priced if price]

    def _service_row(self, service: Service) -> Choice[Buy | str]:
        label, detail = _SERVICES[service]
        least = min((price for *_, price in self._offers(service)), default=0)
        note = plain(f"{least} gold" if least else "no need", "$accent")
        row, can_pay = spread(f"   {label}", note, WIDTH - 10), 0 < least <= self._hero.gold
        return Choice(service, row, detail, f"trader.{service}", enabled=can_pay)
