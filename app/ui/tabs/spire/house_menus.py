"""The dialogs that change the House: its store, its upgrades and its unlocks."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import BindingType

from app.game.core.actor import Actor, Item
from app.game.core.commands import Refusal
from app.game.core.describe import describe_item, sentence
from app.game.core.inventory import item_name
from app.game.core.stat_words import bonus_phrases
from app.game.spire.house import House, is_known, resale
from app.storage.house import HouseFile
from app.ui.dialogs import Choice, Menu, answer
from app.ui.host import Host
from app.ui.text import spread
from generation.content.model import Content
from generation.errors import UndercroftError

_NO_OWNER = Actor(id=0, kind="", name="")
_ROW = 50


class _StoredItemMenu(Menu[Callable[[], object]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("store.take", "t", "Take it"),
        answer("store.leave", "l", "Leave it"),
        answer("store.sell", "s", "Sell it"),
    ]


def stored_name(tables: Content, item: Item) -> str:
    return item_name(tables, _NO_OWNER, item)


def stored_names(tables: Content, items: Iterable[Item]) -> list[str]:
    """Single items, with those that are alike counted together."""
    counts = Counter((item.id, item.plus, item.rune) for item in items)
    return [
        stored_name(tables, Item(id, count, plus, rune=rune))
        for (id, plus, rune), count in counts.items()
    ]


@dataclass(frozen=True)
class HouseMenus:
    studio: Host
    file: HouseFile
    house: Callable[[], House]
    kit: list[Item]
    """What the next heir will take. It stays in the store until then."""
    changed: Callable[[], object]

    def improve(self, currency: str, start: int = 0) -> None:
        house, tables = self.house(), self.studio.content
        offered = [each for each in tables.spire.improvements.values() if each.currency == currency]
        choices: list[Choice[int]] = []
        for index, each in enumerate(offered):
            cost, level = house.cost(each), house.levels.get(each.id, 0)
            label = f"{each.name} {'●' * level}{'○' * (len(each.costs) - level)}"
            figures = bonus_phrases(each.bonuses)
            detail = f"{each.text} {sentence(figures)}" if figures else each.text
            row = spread(label, "complete" if cost is None else str(cost), _ROW)
            affordable = cost is not None and cost <= house.funds(each)
            choices.append(Choice(index, row, detail, enabled=affordable))

        def bought(index: int) -> None:
            self._change(lambda house: house.improve(offered[index]))
            self.improve(currency, index)

        if currency == "gold":
            title, text = "Upgrades", f"The treasury holds {house.treasury} gold."
        else:
            title, text = "Unlocks", f"The House has {house.knowledge} Generational Knowledge."
        self.studio.open(Menu(title, choices, text=text, start=start, spends=True), bought)

    def store(self, start: int = 0) -> None:
        house, tables = self.house(), self.studio.content
        known = (item for item in house.store if is_known(tables, item))
        kinds = sorted({(item.id, item.plus, item.rune) for item in known})
        choices: list[Choice[tuple[int, Item]]] = []
        for item in (Item(id, plus=plus, rune=rune) for id, plus, rune in kinds):
            name = stored_name(tables, replace(item, count=house.store.count(item)))
            taken = f"taking {self.kit.count(item)}" if item in self.kit else ""
            words = " ".join(describe_item(tables, _NO_OWNER, item))
            words += f" Sells for {resale(tables, item)} gold."
            choices.append(Choice((len(choices), item), spread(name, taken, _ROW), words))
        text = f"The next heir may take {house.carry(tables)}, and loses them on dying."
        empty = "It is empty. What a climber brings home is kept here."
        start = max(min(start, len(choices) - 1), 0)
        menu = Menu("Store", choices, text=text if choices else empty, start=start)
        self.studio.open(menu, lambda picked: self._handle(*picked))

    def _handle(self, place: int, item: Item) -> None:
        house, tables, kit = self.house(), self.studio.content, self.kit
        spare = house.store.count(item) > kit.count(item)
        room = spare and len(kit) < house.carry(tables)
        sell = partial(self._change, lambda house: house.sell(tables, item))
        take, leave = partial(kit.append, item), partial(kit.remove, item)
        price = resale(tables, item)
        choices: list[Choice[Callable[[], object]]] = [
            Choice(take, "Take it on the climb", binding="store.take", enabled=room),
            Choice(leave, "Leave it at home", binding="store.leave", enabled=item in kit),
            Choice(sell, f"Sell it for {price} gold", binding="store.sell", enabled=spare),
        ]

        def done(act: Callable[[], object]) -> None:
            act()
            self.changed()
            self.store(place)

        menu = _StoredItemMenu(stored_name(tables, item), choices, width=44, spends=True)
        self.studio.open(menu, done, partial(self.store, place))

    def _change(self, change: Callable[[House], object]) -> None:
        try:
            with self.file.changing() as house:
                change(house)
        except (UndercroftError, Refusal) as error:
            self.studio.warn(str(error))
        self.changed()
