"""The town's menu, for a player who has taken over."""

from typing import ClassVar

from msgspec.structs import replace
from textual.binding import BindingType

from app.game.core.actor import Item
from app.game.core.describe import describe_item
from app.game.core.inventory import item_name
from app.game.core.run import Command
from app.game.grid.commands import Buy, Sell
from app.game.realm.buildings import masons_rate, price_of, repair_offer, unbuilt
from app.game.realm.commands import AddRune, Build, Craft, Repair, Sleep, UpgradeGear
from app.game.realm.gear import RATED, grade_of, held, lacking
from app.game.realm.loop import WorldLoop
from app.game.realm.runeforge import forge_work
from app.game.realm.state import TOWN_HEALTH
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
        answer("town.build", "u", "Build or repair"),
        answer("town.forge", "f", "Runeforge"),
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
            wares = list(map(Item, game.now.wares))
            studio.open(TraderMenus(self._runner.item_menus, ()).shop(wares), self.open, back)
        elif choice == "sell" or isinstance(choice, Sell):
            start = choice.index if isinstance(choice, Sell) else 0
            studio.open(TraderMenus(self._runner.item_menus).to_sell(start), self.open, back)
        elif choice == "build" or isinstance(choice, Build | Repair):
            studio.open(masons_menu(game), self.open, back)
        elif choice == "forge" or isinstance(choice, AddRune | UpgradeGear):
            studio.open(forge_menu(game), self.open, back)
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
        Choice("build", "Build or repair", "Each building lets you do something.", "town.build"),
        Choice(
            "forge", "Go to the runeforge", "Once it is built.", "town.forge", game.now.has("runes")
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


def _priced(
    game: WorldLoop, command: Command, name: str, price: int, detail: str
) -> Choice[Command]:
    row = spread(name, plain(f"{price} gold", "$accent"), _WIDTH - 10)
    return Choice(command, row, detail, enabled=price <= game.hero.gold)


def masons_menu(game: WorldLoop) -> Menu[Command]:
    content, age = game.content, game.state.age
    choices = [
        _priced(game, Build(each.id), each.name, price_of(content, age, each), each.text)
        for each in unbuilt(content, age)
    ]
    if age.town_health < TOWN_HEALTH:
        points, price = repair_offer(age, max(game.hero.gold, masons_rate(age)))
        name, detail = f"Repair the town to {age.town_health + points}", "The rate rises each time."
        choices.append(_priced(game, Repair(), name, price, detail))
    text = "" if choices else "All is built, and nothing is broken."
    title = f"The masons · you have {game.hero.gold} gold"
    return Menu(title, choices, text=text, width=_WIDTH, spends=True)


def forge_menu(game: WorldLoop) -> Menu[Command]:
    """Each row is the piece as it would come back."""
    content, hero, choices = game.content, game.hero, []
    for command, _, price, _ in forge_work(content, hero, game.now.seed):
        piece = hero.gear[command.slot]
        if isinstance(command, AddRune):
            piece = replace(piece, rune=command.rune)
        else:
            piece = replace(piece, plus=piece.plus + 1)
        detail = " ".join(describe_item(content, hero, piece))
        choices.append(_priced(game, command, item_name(content, hero, piece), price, detail))
    text = "" if choices else "The forge works on a weapon, armour or shield that you are using."
    title = f"The runeforge · you have {hero.gold} gold"
    return Menu(title, choices, text=text, width=_WIDTH, spends=True)
