"""The menus in which the player gives the hero orders."""

from typing import ClassVar

from textual.binding import BindingType

from app.game.realm.buildings import built_buildings, price_of, unbuilt
from app.game.realm.commands import Order, PostBounty, SetNextBuilding, SetStance
from app.game.realm.loop import WorldLoop
from app.game.realm.orders import CAMP_BOUNTY, PORTAL_BOUNTY, place_name
from app.game.realm.rematches import modifiers_of
from app.game.realm.stances import STANCES
from app.ui.dialogs import Choice, Menu, answer
from app.ui.tabs.realm.places import portal_opinion
from app.ui.text import Text, plain, spread
from generation.model.geometry import manhattan
from generation.words import listed

_WIDTH = 68


class _Orders(Menu[Order | str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        answer("orders.cautious", "c", "Cautious"),
        answer("orders.steady", "s", "Steady"),
        answer("orders.bold", "b", "Bold"),
        answer("orders.bounty", "p", "Post a bounty"),
        answer("orders.build", "n", "Next building"),
    ]


def _row(label: str, note: str) -> Text:
    return spread(label, plain(note, "$muted"), _WIDTH - 10)


def orders_menu(game: WorldLoop) -> Menu[Order | str]:
    """Its result is a stance, or the name of the menu to open next."""
    orders, content = game.state.orders, game.content
    choices: list[Choice[Order | str]] = [
        Choice(
            SetStance(stance),
            _row(f"Be {stance}", "now" * (stance == orders.stance)),
            rules.text,
            f"orders.{stance}",
        )
        for stance, rules in STANCES.items()
    ]
    bounty = orders.bounty and place_name(content, game.land, orders.bounty)
    building = orders.building and content.realm.ages.buildings[orders.building].name
    choices += [
        Choice(
            "bounty",
            _row("Post a bounty", bounty or "none"),
            "On a portal or a camp. The hero goes there as soon as they are fit to.",
            "orders.bounty",
        ),
        Choice(
            "build",
            _row("Choose the next building", building or "the hero's choice"),
            "The hero saves for it, and comes home as soon as it can be paid for.",
            "orders.build",
        ),
    ]
    start = list(STANCES).index(orders.stance)
    return _Orders(f"Orders for {game.hero.name}", choices, width=_WIDTH, start=start)


def bounty_menu(game: WorldLoop) -> Menu[Order]:
    content, state, land = game.content, game.state, game.land
    choices: list[Choice[Order]] = []
    if state.orders.bounty:
        choices.append(Choice(PostBounty(), "Withdraw the bounty"))
    for entrance, dungeon in zip(land.entrances, state.dungeons, strict=True):
        modifiers = modifiers_of(content, dungeon) if dungeon.respawns_at is None else []
        name = " ".join((*(each.name for each in modifiers), game.now.name_of(entrance)))
        detail = f"Pays {PORTAL_BOUNTY * entrance.tier} gold. {portal_opinion(game, entrance)}"
        choices.append(Choice(PostBounty(entrance.at), _row(name, f"tier {entrance.tier}"), detail))
    for camp in land.camps:
        kind, (x, y) = content.realm.camps[camp.id], land.town
        way = "north" * (camp.at[1] < y) + "south" * (camp.at[1] > y)
        way += "west" * (camp.at[0] < x) + "east" * (camp.at[0] > x)
        row = _row(kind.name, f"{manhattan(camp.at, land.town)} {way}, level {kind.level}")
        detail = f"Pays {CAMP_BOUNTY * camp.grade} gold. An empty camp sends no bands."
        choices.append(Choice(PostBounty(camp.at), row, detail))
    return Menu("A bounty", choices, width=_WIDTH)


def building_menu(game: WorldLoop) -> Menu[Order]:
    content, age = game.content, game.state.age
    choices: list[Choice[Order]] = [
        Choice(
            SetNextBuilding(each.id),
            _row(each.name, f"{price_of(content, age, each)} gold"),
            each.text,
        )
        for each in unbuilt(content, age)
    ]
    choices.append(Choice(SetNextBuilding(), f"Leave it to {game.hero.name}"))
    built = [each.name for each in built_buildings(content, age)]
    text = f"The town has: {listed(built)}." if built else ""
    return Menu(f"Build next · {game.hero.gold} gold in hand", choices, text=text, width=_WIDTH)
