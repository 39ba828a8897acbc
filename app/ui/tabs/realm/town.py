"""The town's menu, for a player who has taken over."""

from typing import ClassVar

from textual.binding import BindingType

from app.game.core.actor import Item
from app.game.core.describe import describe_item
from app.game.core.run import Command
from app.game.grid.commands import Buy, Sell
from app.game.realm.commands import Craft, Sleep
from app.game.realm.gear import RATED, grade_of, held, lacking
from app.game.realm.loop import WorldLoop
from app.ui.board.command_runner import CommandRunner
from app.ui.board.trader_menus import TraderMenus
from app.ui.dialogs import Choice, Menu, answer
from app.ui.host import Host
from app.ui.text import plain, spread

_WIDTH = 68


class _Town(Menu[Sleep | str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("town.rest", "r", "Rest"),
        answer("town.craft", "c", "Craft"),
        answer("town.buy", "b", "Buy"),
        answer("town.sell", "s", "Sell"),
    ]


class TownVisit:
    """Opens the town's menus. Each deal leads back to the list that it was made from."""

    def __init__(self, studio: Host, game: WorldLoop, runner: CommandRunner) -> None:
        self._studio, self._game, self._runner = studio, game, runner

    def open(self, choice: Command | str) -> None:
        studio, game, back = self._studio, self._game, lambda: self.open("town")
        if isinstance(choice, Command):
            self._runner.act(choice)
        if choice == "smith" or isinstance(choice, Craft):
            studio.open(smith_menu(game), self.open, back)
        elif choice == "buy" or isinstance(choice, Buy):
            studio.open(
                TraderMenus(self._runner.item_menus, ()).shop(
                    list(map(Item, game.content.realm.wares))
                ),
                self.open,
                back,
            )
        elif choice == "sell" or isinstance(choice, Sell):
            start = choice.index if isinstance(choice, Sell) else 0
            studio.open(TraderMenus(self._runner.item_menus).to_sell(start), self.open, back)
        elif choice == "town":
            studio.open(town_menu(game), self.open)


def town_menu(game: WorldLoop) -> Menu[Sleep | str]:
    hero = game.hero
    choices: list[Choice[Sleep | str]] = [
        Choice(Sleep(), "Rest at the inn", "Restores all health, and cures.", "town.rest"),
        Choice("smith", "Craft at the smith's", "Camps drop what the smith needs.", "town.craft"),
        Choice("buy", "Buy at the market", "Potions.", "town.buy"),
        Choice(
            "sell", "Sell at the market", "Anything in your pack.", "town.sell", bool(hero.pack)
        ),
    ]
    return _Town(f"Town · you have {hero.gold} gold", choices)


def smith_menu(game: WorldLoop) -> Menu[Craft]:
    """Only what would be a grade above what is worn."""
    content, hero, choices = game.content, game.hero, []
    worn = {slot: grade_of(content, item.id) for slot, item in hero.gear.items() if slot in RATED}
    for item_id, recipe in content.realm.recipes.items():
        item, stock = content.items[item_id], held(hero)
        if all(recipe.grade > grade for slot, grade in worn.items() if slot == item.kind):
            needs = (f"{content.items[p].name} {stock[p]}/{n}" for p, n in recipe.needs.items())
            row = spread(item.name, plain(", ".join(needs), "$muted"), _WIDTH - 10)
            detail = (
                f"Grade {recipe.grade}. {' '.join(describe_item(content, hero, Item(item_id)))}"
            )
            choices.append(
                Choice(Craft(item_id), row, detail, enabled=not lacking(content, item_id, stock))
            )
    text = "" if choices else "The smith can make nothing better than what you wear."
    return Menu("The smith", choices, text=text, width=_WIDTH, spends=True)
