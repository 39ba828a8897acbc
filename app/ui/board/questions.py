"""The dialogs for what the rules ask: locks, chests, fountains, shrines and harmful ground."""

from typing import ClassVar

from textual.binding import BindingType

from app.game.core.describe import sentence
from app.game.core.dice import odds
from app.game.core.events import Event
from app.game.core.item_words import describe_bargain
from app.game.grid import events as e
from app.game.grid.commands import GridCommand, Interact, Move
from app.game.grid.describe import describe_cloud, terrain_rules
from app.game.grid.fixtures import FORCING_PENALTY
from app.game.grid.state import tile_key
from app.game.grid.view import HeroView
from app.game.grid.world import World
from app.ui.dialogs import Choice, Menu, answer
from app.ui.dialogs.menu import YES_AND_NO
from app.ui.text import Text, fit, line, plain, spread
from generation.content.fields import CheckKind

Answer = Choice[GridCommand]
_WIDTH = 62
_WIDE = 76
_ROW = _WIDTH - 9


class _Question(Menu[GridCommand]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *YES_AND_NO,
        answer("lock.key", "u", "Use the key"),
        answer("lock.pick", "p", "Pick the lock"),
        answer("lock.force", "f", "Force it"),
        answer("lock.disarm", "d", "Disarm the trap"),
        answer("lock.open", "o", "Open it anyway"),
    ]


def question(world: World, event: Event) -> Menu[GridCommand] | None:
    """Its result is the command that answers."""
    hero = world.hero
    match event:
        case e.LockMet(options=options) if options:
            text = (
                "You have its key." if "key" in options else "Its key is somewhere on this floor."
            )
            return _menu("A locked door", text, [_lock_answer(world, each) for each in options])
        case e.ChestMet(options=options, locked=locked, trapped=trapped, jammed=jammed):
            state = " and ".join(["locked"] * locked + ["trapped"] * trapped)
            state += ", and has jammed: it needs a lockpick or a wand" * (jammed and locked)
            return _menu(
                "A chest", f"It is {state}.", [_lock_answer(world, each) for each in options]
            )
        case e.FountainMet(options=(option, *_)):
            mana = f" and {hero.mana} of {hero.max_mana} mana" * bool(hero.max_mana)
            text = f"It restores you fully, once. You have {hero.hp} of {hero.max_hp} health{mana}."
            title = "A fountain" if option == "drink" else "A rest point"
            return _menu(title, text, [_yes(Interact(option), option.capitalize())])
        case e.ShrineMet(options=options):
            text = "It grants one boon, takes its price, and falls silent."
            boons = [_blessing(world, each) for each in options]
            return _menu("A shrine", text, boons, width=_WIDE)
        case e.HarmfulTerrainMet(at, direction):
            terrain = world.terrain.at(at)
            title, rules = terrain.name, terrain_rules(world.content, terrain, world.floor.tier)
            if terrain.walkable and (cloud := world.state.clouds.get(tile_key(at))):
                title, rules = describe_cloud(HeroView(world), cloud)
            text = " ".join([*rules, f"You have {hero.hp} HP."])
            return _menu(title, text, [_yes(Move(direction, True), "Step in")], safe=True)
    return None


def _menu(
    title: str, text: str, answers: list[Answer], *, safe: bool = False, width: int = _WIDTH
) -> Menu[GridCommand]:
    """`safe` starts on leaving it, so that a stray Enter does no harm."""
    choices = [*answers, Choice(None, "Leave it", binding="dialog.no")]
    return _Question(title, choices, text=text, start=len(answers) * safe, width=width, spends=True)


def _yes(command: GridCommand, label: str) -> Answer:
    return Choice(command, label, binding="dialog.yes")


def _lock_answer(world: World, option: str) -> Answer:
    tuning, items = world.content.tuning, world.content.items
    picks = sum(item.count for item in world.hero.pack if items[item.id].kind == "lockpick")
    ways: dict[str, tuple[Text, str]] = {
        "key": ("Use the key", ""),
        "open": ("Open it anyway", "The trap will go off."),
        "pick": (
            _with_odds(world, "Pick the lock", "locks", tuning.lock_dc),
            f"A failure may snap a lockpick. You have {picks}.",
        ),
        "force": (
            _with_odds(world, "Force it", "force", tuning.lock_dc + FORCING_PENALTY),
            "One try: a failure jams the lid. It is loud, and may smash a potion.",
        ),
        "disarm": (
            _with_odds(world, "Disarm the trap", "locks", tuning.trap_dc),
            "A bad failure sets it off.",
        ),
    }
    label, detail = ways[option]
    return Choice(Interact(option), label, detail, f"lock.{option}")


def _with_odds(world: World, words: str, check: CheckKind, base: int) -> Text:
    return spread(words, f"{odds(world.hero.stat(check), world.dc(base)):.0%}", _ROW)


def _blessing(world: World, name: str) -> Answer:
    blessing = world.content.blessings[name]
    boon, cost = describe_bargain(world.content, blessing.effects)
    price = plain(f", but {cost}" if cost else "", "$error")
    row = line(fit(blessing.name, 11), fit(line((boon, "$success"), price), _WIDE - 21))
    whole = line((f"{blessing.text} ", "$muted"), sentence([boon + price.plain]))
    # A boon with no cost comes from a 0.1.0 table, whose text says the same as its effects.
    return Choice(Interact(name), row, whole if cost else blessing.text or boon)
