"""The pack of any game's hero: its list, and each item set beside what it would replace."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.binding import BindingType
from textual.content import Content

from app.game.core.actor import Actor, Item, Place, Slot
from app.game.core.commands import Drop, Enchant, Equip, Unequip, Use
from app.game.core.context import RulesContext
from app.game.core.describe import compare_item, describe_item
from app.game.core.enchanting import enchantable
from app.game.core.inventory import (
    SLOTS,
    displaced_by,
    is_curse_bound,
    item_name,
    letter_of,
    slot_for,
)
from app.game.core.item_words import enchantment_gains
from app.ui.board.panels import icon
from app.ui.dialogs import Choice, Menu, answer
from app.ui.host import Host
from app.ui.look import Look
from app.ui.map.sprites import item_sprite
from app.ui.text import Text, fit, line, lines, plain, spread
from generation.content.items import ItemDef

WIDTH = 68
_ROW = WIDTH - 10
_WIDE = 78
_NAME = 34
_ENCHANT = "enchant"
_VERBS = {"potion": "Drink", "scroll": "Read", "weapon": "Wield", "bow": "Wield"}


class _ItemMenu(Menu[Any]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("item.use", "u", "Use"),
        answer("item.throw", "t", "Throw"),
        answer("item.wear", "w", "Wear"),
        answer("item.take_off", "r", "Take off"),
        answer("item.drop", "d", "Drop"),
        answer("item.ring", "b", "Ring the bell"),
    ]


class Pack:
    def __init__(self, referee: RulesContext, hero: Actor, look: Look) -> None:
        self.referee, self.content, self.hero, self.look = referee, referee.content, hero, look

    # What a game may change.

    def uses(self, index: int, kind: ItemDef) -> Iterator[Choice[Any]]:
        if kind.effects:
            yield Choice(Use(index), _VERBS.get(kind.kind, "Use"), binding="item.use")

    def words(self, item: Item, *, labelled: bool = False) -> list[str]:
        return describe_item(self.content, self.hero, item, labelled)

    def changes(self, item: Item) -> list[tuple[str, str, str, bool]]:
        return compare_item(self.referee, self.hero, item)

    # Dialogs.

    def open(self, studio: Host, do: Callable[[Any], object]) -> None:
        """`do` is given the value of the action that is chosen."""

        def handle(place: Any) -> None:
            menu = self._actions(place) if place != _ENCHANT else self.to_enchant(Enchant)
            studio.open(menu, do, lambda: self.open(studio, do))

        studio.open(self._list(), handle)

    def _list(self) -> Menu[Any]:
        hero = self.hero
        choices: list[Choice[Any]] = [
            self.choice(index, item, self.row(item)) for index, item in enumerate(hero.pack)
        ]
        choices += [
            self.choice(slot, item, self.row(item, self._in_use(item)), worn=True)
            for slot in SLOTS
            if (item := hero.gear.get(slot))
        ]
        if hero.enchantments:
            waiting = plain(
                f"   Place an enchantment ({hero.enchantments} waiting)", "bold $accent"
            )
            choices.insert(0, Choice(_ENCHANT, waiting))
        title = f"Pack {len(hero.pack)}/{self.content.tuning.pack_size} · {hero.gold} gold"
        return Menu(title, choices, text="" if choices else "You carry nothing.", width=WIDTH)

    def _in_use(self, item: Item) -> Content:
        cursed = plain("cursed, ", "$error") if is_curse_bound(self.content, item) else ""
        return line(cursed, ("in use", "$success"))

    def to_enchant(
        self, action: Callable[[Place], Any], title: str = "Enchant", text: str = ""
    ) -> Menu[Any]:
        """Each row says what that item would become."""
        choices = []
        for place, item in enchantable(self.content, self.hero):
            better = replace(item, plus=item.plus + 1, curse_lifted=True)
            gains = enchantment_gains(self.content, self.hero, item)
            start = self.row(item, plain("worn" * isinstance(place, str) + " ", "$muted"), _NAME)
            row = line(start, fit(plain(", ".join(gains), "$success"), _WIDE - 10 - _NAME))
            becomes = plain(f"Becomes {item_name(self.content, self.hero, better)}.", "bold")
            detail = line(
                becomes, " ", " ".join(self.words(better)[bool(self.content.items[item.id].text) :])
            )
            letter = letter_of(self.hero, item) or None
            choices.append(Choice(action(place), row, detail, letter=letter))
        text = text or "Choose what gains +1. It will wait in your pack if you cannot decide."
        return Menu(title, choices, text=text, width=_WIDE, spends=True)

    def _actions(self, place: int | Slot) -> Menu[Any]:
        hero, actions = self.hero, list[Choice[Any]]()
        if isinstance(place, str):
            item = hero.gear[place]
            actions.append(Choice(Unequip(place), "Take off", binding="item.take_off"))
        else:
            item = hero.pack[place]
            kind = self.content.items[item.id]
            actions += self.uses(place, kind)
            if slot_for(kind, hero):
                actions.append(
                    Choice(Equip(place), _VERBS.get(kind.kind, "Wear"), binding="item.wear")
                )
            actions.append(Choice(Drop(place), "Drop", binding="item.drop"))
        detail = self.detail(item, worn=isinstance(place, str))
        return _ItemMenu(
            item_name(self.content, hero, item), actions, text=detail, width=WIDTH, spends=True
        )

    def to_use(self) -> Menu[Any] | None:
        return self.menu_of("Drink or read", lambda kind: bool(kind.effects), Use)

    def menu_of(
        self, title: str, wanted: Callable[[ItemDef], bool], action: Callable[[int], Any]
    ) -> Menu[Any] | None:
        choices = [
            self.choice(action(index), item, self.row(item))
            for index, item in enumerate(self.hero.pack)
            if wanted(self.content.items[item.id])
        ]
        return Menu(title, choices, width=WIDTH, spends=True) if choices else None

    # Items.

    def choice(self, value: Any, item: Item, row: Text, *, worn: bool = False) -> Choice[Any]:
        """A row for one of the hero's items, which has the same letter in every menu."""
        letter = letter_of(self.hero, item) or None
        return Choice(value, row, self.detail(item, worn=worn), letter=letter)

    def row(
        self, item: Item, note: Text = "", width: int = _ROW, *, labelled: bool = False
    ) -> Content:
        kind = self.content.items[item.id]
        unknown = item.id in self.hero.disguises and not labelled
        name = item_name(
            self.content, replace(self.hero, disguises={}) if labelled else self.hero, item
        )
        sprite = item_sprite(kind.kind, None if unknown else kind.colour)
        note = note or (plain("unknown", "$muted") if unknown else self.verdict(item))
        return spread(line(icon(sprite, self.look), " ", name), note, width)

    def verdict(self, item: Item) -> Content:
        if is_curse_bound(self.content, item):
            return plain("cursed", "$error")
        if len(better := self.gains_and_losses(item)) != 1:
            return plain("a trade-off" if better else "", "$muted")
        return plain("better", "$success") if True in better else plain("worse", "$muted")

    def gains_and_losses(self, item: Item) -> set[bool]:
        """It holds True if wearing the item would gain anything, and False if it would lose."""
        found = {good for *_, good in self.changes(item)}
        return found.union([True] * self._has_triggers(item), [False] * self.has_a_catch(item))

    def _has_triggers(self, item: Item) -> bool:
        return bool(item.rune or self.content.items[item.id].triggers)

    def has_a_catch(self, item: Item) -> bool:
        """Whether wearing it would cost what the figures do not show: a curse, or a rune lost."""
        content, hero = self.content, self.hero
        worn = (hero.gear[slot] for slot in displaced_by(content, hero, content.items[item.id]))
        return is_curse_bound(content, item) or any(map(self._has_triggers, worn))

    def detail(self, item: Item, *, worn: bool = False, labelled: bool = False) -> Content:
        hero, content = self.hero, self.content
        rows: list[Text] = [" ".join(self.words(item, labelled=labelled))]
        if worn:
            return lines(*rows)
        for old in map(hero.gear.__getitem__, displaced_by(content, hero, content.items[item.id])):
            words = " ".join(self.words(old))
            rows.append(plain(f"Replaces {item_name(content, hero, old)}: {words}", "$muted"))
        changes = [
            line(
                f"{what} {now} → ",
                (f"{then} {'▴' if good else '▾'}", "$success" if good else "$error"),
            )
            for what, now, then, good in self.changes(item)
        ]
        return lines(*rows, *([Content("   ").join(changes)] if changes else []))
