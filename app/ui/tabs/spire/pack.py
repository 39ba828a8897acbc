"""The dialogs for a climber's belongings."""

from collections.abc import Callable

from app.game.core.commands import Drop, Equip, Unequip, Use
from app.game.core.inventory import SLOTS, item_name
from app.game.spire.climb import Climb
from app.game.spire.commands import SpireCommand
from app.game.spire.gear import item_words
from app.ui.dialogs import Choice, Menu
from app.ui.studio import Studio
from app.ui.text import plain, spread

Actions = tuple[str, list[Choice[SpireCommand]]]


def open_pack(studio: Studio, climb: Climb, do: Callable[[SpireCommand], object]) -> None:
    """In a fight it lists only what can be used, and uses it at once."""
    hero, content, entries = climb.hero, climb.content, list[Choice[Actions]]()
    for index, item in enumerate(hero.pack):
        definition, name = content.items[item.id], item_name(content, hero, item)
        actions: list[Choice[SpireCommand]] = []
        if item.id == climb.tuning.bell and not climb.fight:
            actions.append(Choice(Use(index), "Ring it, and end the climb", key="r"))
        elif definition.effects:
            actions.append(Choice(Use(index), "Use it", key="u"))
        elif definition.kind in SLOTS and not climb.fight:
            actions.append(Choice(Equip(index), "Wear it", key="w"))
        if not climb.fight:
            actions.append(Choice(Drop(index), "Put it down", key="d"))
        if actions:
            entries.append(Choice((name, actions), name, item_words(climb, hero, item)))
    for slot, item in () if climb.fight else hero.gear.items():
        name, off = item_name(content, hero, item), Unequip(slot)
        label = spread(name, plain("in use", "$muted"), 50)
        actions = [Choice(off, "Take it off", key="t")]
        entries.append(Choice((name, actions), label, item_words(climb, hero, item)))

    def picked(choice: Actions) -> None:
        name, offered = choice
        if climb.fight and (use := offered[0].value):
            do(use)
        else:
            studio.open(Menu(name, offered, width=44), do)

    title = "Use an item" if climb.fight else f"Pack ({len(hero.pack)}/{content.tuning.pack_size})"
    studio.open(Menu(title, entries, text="" if entries else "You have nothing to use."), picked)
