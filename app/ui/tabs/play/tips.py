"""One line of advice the first time that something matters, once for a home."""

from collections.abc import Callable
from typing import NamedTuple

from app.game.grid.ai.stop_rules import BADLY_HURT
from app.game.grid.view import HeroView
from app.storage.journal import Entries
from app.ui.board.event_display import headline
from app.ui.board.view import PlayView
from app.ui.help import with_keys
from app.ui.text import Text, line
from generation.content.items import ItemDef
from generation.model.terrain import STAIRS_DOWN_ID
from generation.model.things import Prop


class Tip(NamedTuple):
    text: str
    """With its keys filled in, it fits one line of 80 columns."""
    matters: Callable[[PlayView, HeroView], object]
    is_urgent: bool = False
    """Any other waits for a turn that leaves it a line of the log."""


def _carries(view: HeroView, wanted: Callable[[ItemDef], bool], *, known: bool = True) -> bool:
    ids = (item.id for item in view.hero.pack if (item.id not in view.hero.disguises) == known)
    return any(wanted(view.content.items[id]) for id in ids)


def _has_foe_on_a_diagonal(view: HeroView) -> bool:
    x, y = view.hero.at
    return any(abs(foe.at[0] - x) == abs(foe.at[1] - y) == 1 for foe in view.foes())


TIPS = {
    "marked": Tip(
        "Tiles marked × are struck after your next move. Be somewhere else.",
        lambda _, view: view.marked(),
        is_urgent=True,
    ),
    "hurt": Tip(
        "Death ends the run. Back off, or drink something with {play.use}.",
        lambda _, view: view.hero.health < BADLY_HURT and view.foes(),
        is_urgent=True,
    ),
    "sleeper": Tip(
        "A z means asleep. A surprise blow cannot miss, and rolls double dice.",
        lambda _, view: any(view.intent(foe) == "asleep" for foe in view.foes()),
    ),
    "foe": Tip(
        "Walk into a monster to strike it. {play.look} tells you who would win.",
        lambda _, view: view.foes(),
    ),
    "four_ways": Tip(
        "Everyone steps and strikes in four directions, never diagonally.",
        lambda _, view: _has_foe_on_a_diagonal(view),
    ),
    "talent": Tip(
        "A talent is waiting. {play.talents} chooses it, and takes no turn.",
        lambda board, view: board.talents.offer and any(foe.aware for foe in view.foes()),
    ),
    "ally": Tip(
        "A creature marked + is on your side. Walk into it to change places.",
        lambda _, view: any(monster.on_hero_side for monster in view.monsters()),
    ),
    "enchantment": Tip(
        "An enchantment waits in your pack. {play.pack} lets you place it on any item.",
        lambda _, view: view.hero.enchantments,
    ),
    "wand": Tip(
        "A wand recharges with time, so use it. It is on a quick key, below.",
        lambda _, view: _carries(view, lambda item: item.kind == "wand"),
    ),
    "potion": Tip(
        "Unknown potions may help or harm. {play.use} drinks one, and {play.throw} throws it.",
        lambda _, view: _carries(view, lambda item: item.kind == "potion", known=False),
    ),
    "scroll": Tip(
        "A scroll is unknown until you read one with {play.use}. Do it somewhere quiet.",
        lambda _, view: _carries(view, lambda item: item.kind == "scroll", known=False),
    ),
    "prop": Tip(
        "Walk into a barrel to roll it. You are shown first what would follow.",
        lambda _, view: any(prop.at in view.visible for prop in view.unspent(Prop)),
    ),
    "draught": Tip(
        "A draught means a secret wall. Stand on its mark and search with {play.search}.",
        lambda _, view: view.draughts,
    ),
    "stairs": Tip(
        "{play.down} walks to the stairs, and again takes them. You can come back up.",
        lambda _, view: view.find(STAIRS_DOWN_ID),
    ),
    "slots": Tip(
        "{play.slots} puts a potion, a wand or a skill on a key of its own.",
        lambda _, view: view.depth > 1 and _carries(view, lambda item: item.kind == "potion"),
    ),
}
"""The most pressing first. The keys are stored in the journal."""


def next_tip(board: PlayView, has_room: bool) -> Text | None:
    """It is entered in the journal as shown."""
    studio, view = board.studio, board.view
    if not studio.settings.tips or board.over or board.runner.auto_move:
        return None
    for id, tip in TIPS.items():
        is_due = id not in studio.journal.entries.tips and (has_room or tip.is_urgent)
        if is_due and tip.matters(board, view):
            studio.journal.add(Entries(tips={id}))
            words = with_keys(tip.text, studio.keymap)
            return headline(line(("Tip: ", "$accent"), (words, "$secondary")))
    return None
