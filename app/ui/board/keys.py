"""The keys of play, and which of them the footer offers."""

from dataclasses import replace
from functools import partial

from textual.binding import Binding, BindingType

from app.game.grid.ai.auto_fight import why_not_fight
from app.game.grid.ai.stop_rules import BADLY_HURT
from app.game.grid.view import HeroView
from app.ui import keymap
from app.ui.board.aim import Aim, PropAim
from app.ui.map.view import ZOOM
from app.ui.widgets.footer import Hint
from generation.model.geometry import step
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Door

# With priority a key skips the widgets' queues, and keys typed ahead of a dialog stay in order.
_bind = partial(keymap.bind, priority=True)
_TURNS = {"north": ("up", "K", 0, -1), "south": ("down", "J", 0, 1)}
_TURNS |= {"west": ("left", "H", -1, 0), "east": ("right", "L", 1, 0)}
_USES = {"trader": "Trade", "chest": "Open chest", "lever": "Pull lever", "shrine": "Pray"}
_USES |= {"prop": "Roll or tip"}
_INSTEAD = {"shove": "Roll it instead", "tip": "Tip it instead"}
SLOT_IDS = [*(f"play.skill{n}" for n in range(1, 9)), *(f"play.item{n}" for n in range(1, 5))]
_SLOT_KEYS = "zcvbdy;:1379"
"""Not `n`, `m` or `u`: a hand that means the next seed, the map or undo must not spend a turn."""

BINDINGS: list[BindingType] = [
    *keymap.moves("step", priority=True),
    _bind("play.interact", "e", "interact", "Interact"),
    _bind("play.confirm", "enter", "confirm", "Do the obvious thing"),
    _bind("play.search", "s", "search", "Search"),
    _bind("play.explore", "o", "explore", "Explore"),
    _bind("play.fight", "tab", "fight", "Close with the nearest foe"),
    _bind("play.wait", "full_stop,5,space", "wait", "Wait a turn"),
    _bind("play.rest", "r", "rest", "Rest"),
    _bind(
        "play.down",
        "greater_than_sign",
        f"stairs('{STAIRS_DOWN_ID}')",
        "Go to the stairs, or down them",
    ),
    _bind("play.up", "less_than_sign", f"stairs('{STAIRS_UP_ID}')", "Go to the stairs, or up them"),
    _bind("play.look", "x", "look", "Look"),
    _bind("play.pack", "i", "pack", "Pack"),
    _bind("play.use", "q", "use", "Drink, read or zap"),
    _bind("play.wear", "w", "wear", "Wear the better gear"),
    _bind("play.throw", "t", "throw", "Throw a potion"),
    _bind("play.fire", "f", "fire", "Fire"),
    _bind("play.pick_up", "g,comma", "pick_up", "Pick up"),
    _bind("play.skills", "a", "skills", "Skills"),
    *(
        _bind(id, key, f"slot({n})", f"Use quick slot {n + 1}")
        for n, (id, key) in enumerate(zip(SLOT_IDS, _SLOT_KEYS, strict=True))
    ),
    _bind("play.slots", "exclamation_mark", "slots", "Arrange the quick slots"),
    *(
        _bind(f"play.face_{way}", f"{letter},shift+{arrow}", f"face({dx},{dy})", f"Face {way}")
        for way, (arrow, letter, dx, dy) in _TURNS.items()
    ),
    _bind("play.talents", "asterisk", "talents", "Choose a talent"),
    _bind("play.sheet", "C", "sheet", "Character"),
    _bind("play.messages", "M", "messages", "Messages"),
    ZOOM,
    _bind("play.cancel", "escape", "cancel", "Cancel"),
]

INSPECT = keymap.bind("play.inspect", "I", "inspect", "Inspect this floor")
BESTIARY = keymap.bind("play.bestiary", "ampersand", "bestiary", "Bestiary")
LEAVE = keymap.bind("play.leave", "N", "leave", "New run, or back to the title")
SEED = keymap.bind("play.seed", "S", "seed", "Choose a seed")
keymap.bind("play.replay", "R", "replay", "Replays")  # The Spire and the Realm have it by `shared`.


def shared(name: str, label: str) -> Binding:
    """One of these keys in another game's words. It keeps its id, so it is rebound only once."""
    return replace(keymap.ALL_BINDINGS[f"play.{name}"], description=label)


def looking_hints(*, may_walk: bool) -> list[Hint]:
    walk: list[Hint] = [("play.confirm", "Walk there")] if may_walk else []
    return [("play.fight", "Next"), ("play.interact", "Read all"), *walk, ("play.cancel", "Back")]


def aiming_hints(aim: Aim) -> list[Hint]:
    other = _INSTEAD[aim.other_way] if isinstance(aim, PropAim) else "Next target"
    return [("play.confirm", aim.name), ("play.fight", other), "play.cancel"]


def walking_hints(view: HeroView) -> list[Hint]:
    """The keys that suit the situation, and then those that are always of use."""
    hero, hints = view.hero, list[Hint]()
    if view.find(STAIRS_DOWN_ID) == hero.at:
        hints.append(("play.down", "Descend"))
    if view.pile(hero.at):
        hints.append("play.pick_up")
    if (known := view.thing(step(hero.at, hero.facing))) and not known.spent:
        if isinstance(known.thing, Door):
            hints.append(("play.interact", "Close" if known.thing.state == "open" else "Open"))
        elif known.thing.blocks:
            hints.append(("play.interact", _USES.get(known.thing.kind, f"Use {known.thing.kind}")))
    if hero.at in view.draughts:
        hints.append(("play.search", "Search here"))
    if view.foes():
        hints += [("play.use", "Drink")] * (hero.health < BADLY_HURT)
        hints += [("play.fight", "Fight")] * (not why_not_fight(view))
        hints += [*["play.fire"] * bool(view.bow), "play.skills"]
        return [*hints, "play.look", ("play.use", "Drink"), "play.pack", ("play.wait", "Wait")]
    hints += ["play.explore", *["play.rest"] * (hero.hp < hero.max_hp or hero.mana < hero.max_mana)]
    if view.find(STAIRS_DOWN_ID) not in (None, hero.at):
        hints.append(("play.down", "Stairs"))
    return [*hints, "play.search", "play.pack", "play.look", "play.interact", "play.sheet"]
