"""Runes and curses, which give a piece of gear a rule of its own."""

from collections.abc import Mapping
from dataclasses import field

from generation.content.fields import Amount, Bonuses, Count, Game
from generation.content.items import ItemDef, ItemKind
from generation.content.triggers import Triggers
from generation.frozen import Frozen
from generation.pipeline.rng import DeterministicRNG


class RuneDef(Frozen):
    id: str
    name: str
    """It follows "of" in the item's name."""
    text: str = ""
    games: tuple[Game, ...] = ("crawl",)
    fits: tuple[ItemKind, ...] = ("weapon", "bow")
    weight: Count = 10
    price: Amount = 60
    """What it adds to the item's."""
    curse: bool = False
    """Whether the item, once on, cannot come off until it has been enchanted."""
    bonuses: Bonuses = field(default_factory=dict)
    triggers: Triggers = ()


def roll_rune(
    runes: Mapping[str, RuneDef],
    game: Game,
    item: ItemDef,
    rng: DeterministicRNG,
    curse: bool | None = None,
) -> str:
    """The id of a rune for this item, or "" if none fits. `curse` asks for one, or forbids it."""
    pool = [
        rune
        for _, rune in sorted(runes.items())
        if item.kind in rune.fits and game in rune.games and rune.weight
        if curse in (None, rune.curse) and not item.artifact
    ]
    return rng.weighted(pool, (rune.weight for rune in pool)).id if pool else ""


def runed_name(name: str, rune: RuneDef | None) -> str:
    """`Spear of Rime`, or `Mace of Dawn and Rime`."""
    return f"{name} {'and' if ' of ' in name else 'of'} {rune.name}" if rune else name
