"""The dialogs about items: the pack, and a trader's stall."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from textual.content import Content

from app.game.core.actor import Item, Slot
from app.game.core.commands import Drop, Equip, Unequip, Use
from app.game.core.describe import compare_item, describe_item
from app.game.core.inventory import SLOTS, displaced_by, item_name, slot_for
from app.game.core.referee import Referee
from app.game.core.trade import buying_price, selling_price
from app.game.grid.aiming import THROW_RANGE, Reach
from app.game.grid.commands import Buy, GridCommand, Sell, Throw
from app.game.grid.view import HeroView
from app.ui.dialogs import Choice, Menu
from app.ui.look import Look
from app.ui.map.sprites import item_sprite
from app.ui.play.aim import Aim
from app.ui.play.panels import icon
from app.ui.text import Text, line, lines, plain, spread
from generation.content.items import ItemDef

Deed = GridCommand | Aim
_WIDTH = 68
_ROW = _WIDTH - 10
_VERBS = {"potion": "Drink", "scroll": "Read", "weapon": "Wield", "bow": "Wield"}


class Goods(NamedTuple):
    view: HeroView
    look: Look
    referee: Referee

    def pack(self) -> Menu[int | Slot]:
        """Its result is a place in the pack, or a slot."""
        hero = self.view.hero
        choices: list[Choice[int | Slot]] = [
            Choice(index, self._row(item), self._detail(item))
            for index, item in enumerate(hero.pack)
        ]
        choices += [
            Choice(
                slot, self._row(item, plain("in use", "$success")), self._detail(item, worn=True)
            )
            for slot in SLOTS
            if (item := hero.gear.get(slot))
        ]
        title = f"Pack {len(hero.pack)}/{self.view.content.tuning.pack_size} · {hero.gold} gold"
        return Menu(title, choices, text="" if choices else "You carry nothing.", width=_WIDTH)

    def handle(self, place: int | Slot) -> Menu[Deed]:
        """What can be done with one item."""
        hero, content = self.view.hero, self.view.content
        deeds: list[Choice[Deed]] = []
        if isinstance(place, str):
            item = hero.gear[place]
            deeds.append(Choice(Unequip(place), "Take off", key="r"))
        else:
            item = hero.pack[place]
            kind = content.items[item.id]
            if kind.effects:
                deeds.append(Choice(Use(place), _VERBS.get(kind.kind, "Use"), key="u"))
            if kind.effects and kind.kind == "potion":
                deeds.append(Choice(self._throw(place), "Throw", key="t"))
            if slot_for(kind, hero):
                deeds.append(Choice(Equip(place), _VERBS.get(kind.kind, "Wear"), key="w"))
            deeds.append(Choice(Drop(place), "Drop", key="d"))
        detail = self._detail(item, worn=isinstance(place, str))
        return Menu(item_name(content, hero, item), deeds, text=detail, width=_WIDTH)

    def to_use(self) -> Menu[Deed] | None:
        return self._some("Drink or read", lambda kind: bool(kind.effects), Use)

    def to_throw(self) -> Menu[Deed] | None:
        return self._some("Throw", lambda k: k.kind == "potion" and bool(k.effects), self._throw)

    def _some(
        self, title: str, wanted: Callable[[ItemDef], bool], deed: Callable[[int], Deed]
    ) -> Menu[Deed] | None:
        choices = [
            Choice(deed(index), self._row(item), self._detail(item))
            for index, item in enumerate(self.view.hero.pack)
            if wanted(self.view.content.items[item.id])
        ]
        return Menu(title, choices, width=_WIDTH) if choices else None

    def _throw(self, index: int) -> Aim:
        """The splash of an unknown potion would give it away."""
        item = self.view.hero.pack[index]
        radius = (
            0 if item.id in self.view.hero.disguises else self.view.content.items[item.id].radius
        )
        reach = Reach("ball", THROW_RANGE, radius)
        name = item_name(self.view.content, self.view.hero, Item(item.id))
        return Aim("Throw", reach, "#c8e8ff", lambda at: Throw(index, at), name)

    def stall(self, stock: tuple[str, ...]) -> Menu[Buy | str]:
        """Its result is a purchase, or the wish to sell."""
        hero, content = self.view.hero, self.view.content
        choices: list[Choice[Buy | str]] = []
        for index, item in enumerate(map(Item, stock)):
            price = buying_price(content, hero, item)
            note = line(self._verdict(item), (f"{price:>6} gold", "$accent"))
            row = self._row(item, note, labelled=True)
            detail = self._detail(item, labelled=True)
            choices.append(Choice(Buy(index), row, detail, enabled=price <= hero.gold))
        choices.append(Choice("sell", "   Sell something", key="s", enabled=bool(hero.pack)))
        return Menu(f"Trader · you have {hero.gold} gold", choices, width=_WIDTH)

    def to_sell(self, start: int = 0) -> Menu[Sell]:
        hero, content = self.view.hero, self.view.content
        choices = [
            Choice(
                Sell(index),
                self._row(item, plain(f"{selling_price(content, hero, item)} gold", "$accent")),
                self._detail(item),
            )
            for index, item in enumerate(hero.pack)
        ]
        text = "" if choices else "You have nothing left to sell."
        return Menu(
            f"Sell · you have {hero.gold} gold", choices, text=text, start=start, width=_WIDTH
        )

    def _row(self, item: Item, note: Text = "", *, labelled: bool = False) -> Content:
        hero, kind = self.view.hero, self.view.content.items[item.id]
        unknown = item.id in hero.disguises and not labelled
        name = kind.name if labelled else item_name(self.view.content, hero, item)
        sprite = item_sprite(kind.kind, None if unknown else kind.colour)
        note = note or (plain("unknown", "$muted") if unknown else self._verdict(item))
        return spread(line(icon(sprite, self.look), " ", name), note, _ROW)

    def upgrades(self, names: Collection[str]) -> list[str]:
        """Those of the named items in the pack that would fill a gap, or be better in every way."""
        hero, content = self.view.hero, self.view.content
        return [
            name
            for item in hero.pack
            if (name := item_name(content, hero, item)) in names
            if (slot := slot_for(content.items[item.id], hero))
            if self._changes(item) == {True}
            or (slot not in hero.gear and not displaced_by(content, hero, content.items[item.id]))
        ]

    def _changes(self, item: Item) -> set[bool]:
        return {good for *_, good in compare_item(self.referee, self.view.hero, item)}

    def _verdict(self, item: Item) -> Content:
        better = self._changes(item)
        if len(better) != 1:
            return plain("a trade-off" if better else "", "$muted")
        return plain("better", "$success") if True in better else plain("worse", "$muted")

    def _detail(self, item: Item, *, worn: bool = False, labelled: bool = False) -> Content:
        hero, content = self.view.hero, self.view.content
        rows: list[Text] = [" ".join(describe_item(content, hero, item, labelled))]
        if worn:
            return lines(*rows)
        for slot in displaced_by(content, hero, content.items[item.id]):
            old = hero.gear[slot]
            words = " ".join(describe_item(content, hero, old))
            rows.append(plain(f"Replaces {item_name(content, hero, old)}: {words}", "$muted"))
        changes = [
            line(
                f"{what} {now} → ",
                (f"{then} {'▴' if good else '▾'}", "$success" if good else "$error"),
            )
            for what, now, then, good in compare_item(self.referee, hero, item)
        ]
        return lines(*rows, *([Content("   ").join(changes)] if changes else []))
