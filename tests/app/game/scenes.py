"""Little ASCII scenes to play in."""

from textwrap import dedent

from app.game.core.actor import Item
from app.game.core.events import Roll
from app.game.core.stats import refresh
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from generation.content.loader import load_content
from generation.model import things as t
from generation.model.floor import Floor
from generation.model.geometry import EAST

LEGEND = {
    "+": lambda at: t.Door(at, "closed"),
    "'": lambda at: t.Door(at, "open"),
    "=": lambda at: t.Door(at, "locked", lock="brass"),
    "|": lambda at: t.Door(at, "sealed", wire="gate"),
    "/": lambda at: t.Lever(at, "gate"),
    "o": lambda at: t.Plate(at, wire="gate"),
    "_": lambda at: t.Plate(at, trap="dart"),
    "k": lambda at: t.Key(at, "brass"),
    "%": lambda at: t.Secret(at, 10),
    "^": lambda at: t.Pit(at, hidden=True),
    "O": lambda at: t.Pit(at, hidden=False),
    "$": lambda at: t.Chest(at, False, False, 1, ("spear",)),
    "!": lambda at: t.Loot(at, "spear", 1),
    "{": t.Fountain,
    "&": t.Shrine,
    "T": lambda at: t.Trader(at, ("longsword", "potion_haste")),
}


def floor_from(picture, depth=1, theme="catacombs", **legend):
    """A keyword gives a letter its meaning: a monster's id, or a function that makes a thing."""
    rows, things, entry = [], [], None
    for y, row in enumerate(dedent(picture).strip("\n").splitlines()):
        rows.append("".join(glyph if glyph in "#~<>" else "." for glyph in row))
        for x, glyph in enumerate(row):
            meaning = legend.get(glyph) or LEGEND.get(glyph)
            if glyph == "@" or (glyph == "<" and not entry):
                entry = (x, y)
            elif isinstance(meaning, str):
                boss = load_content().monsters[meaning].boss
                things.append(t.Monster((x, y), meaning, 1, boss, "guard"))
            elif meaning:
                things.append(meaning((x, y)))
    return Floor(
        seed="scene", depth=depth, tier=min(4, (depth + 2) // 3), theme=theme,
        rows=tuple(rows), entry=entry, things=tuple(things),
    )  # fmt: skip


def scene(picture, facing=EAST, calling="fighter", aware=True, pack=None, luck=0, **legend):
    floors = (floor_from(picture, **legend),)
    game = Crawl(
        Setup(seed="scene", calling=calling, floors=floors, content=load_content(), luck=luck)
    )
    game.hero.facing = facing
    if pack is not None:
        game.hero.pack = [Item(item) for item in pack]
    for monster in game.world.state.monsters:
        monster.aware = aware
    return game


def loaded_dice(game, die):
    """From now on every d20 shows `die`. All other dice are left to chance."""
    game.world.d20 = lambda label, bonus, dc: Roll(label, die, bonus, dc)
    return game


def gift(game, actor=None, **bonuses):
    actor = actor or game.hero
    actor.gifts.update(bonuses)
    refresh(game.world, actor)
    actor.hp, actor.mana = actor.max_hp, actor.max_mana
    return game


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]
