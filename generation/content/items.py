"""Items."""

from dataclasses import field
from typing import Any, Literal

from generation.content.effects import Effect, Shape, Side
from generation.content.fields import (
    Bonuses,
    Colour,
    Count,
    Dice,
    Element,
    Game,
    Positive,
    Reach,
    Tier,
)
from generation.content.triggers import Triggers
from generation.frozen import Frozen

ItemKind = Literal[
    "weapon", "bow", "armour", "shield", "helm", "boots", "ring", "amulet",
    "potion", "scroll", "lockpick", "gold", "tool", "material", "wand",
]  # fmt: skip
GEAR_KINDS: frozenset[ItemKind] = frozenset(
    ("weapon", "bow", "armour", "shield", "helm", "boots", "ring", "amulet", "wand")
)
"""What is not used up, and can be enchanted."""
Rarity = Literal["common", "uncommon", "rare", "epic"]


class ItemDef(Frozen):
    id: str
    name: str
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, such as the name of a sprite, which exports carry."""
    kind: ItemKind
    games: tuple[Game, ...] = ("crawl",)
    tiers: tuple[Tier, ...] = ()
    """The loot tables that it is in."""
    weight: Count = 10
    price: Count
    """What it is worth. For gold, about how many coins."""
    rarity: Rarity = "common"
    colour: Colour | None = None
    bonuses: Bonuses = field(default_factory=dict)
    per_plus: Bonuses = field(default_factory=dict)
    """What each enchantment adds. Left out: to hit and damage for a weapon, or else armour."""
    artifact: bool = False
    """Whether a run holds one at most. It takes no rune, and no monster drops it by chance."""
    triggers: Triggers = ()
    """They fire while it is worn or wielded."""

    damage: Dice = "1d2"
    element: Element = "blunt"
    pattern: Literal["single", "sweep", "thrust"] = "single"
    finesse: bool = False
    two_handed: bool = False
    range: Reach = 0
    on_hit: tuple[Effect, ...] = ()

    effects: tuple[Effect, ...] = ()
    """What using it does, to its user or to those within `radius`."""
    radius: Reach = 0
    affects: Side = "all"

    zap: tuple[Effect, ...] = ()
    """What a wand does to the tiles that its `shape`, `range` and `radius` cover."""
    shape: Shape = "bolt"
    charges: Positive = 1
    recharge: Positive = 200
    """The turns in which a wand regains one charge."""

    def __post_init__(self) -> None:
        if (self.kind == "wand") != bool(self.zap):
            raise ValueError('a wand needs the key "zap", and no other kind of item has it')
        if self.zap and (self.effects or self.shape == "passive"):
            raise ValueError('a wand needs a "shape" other than "passive", and has no "effects"')
        needs = {"self": "", "burst": "radius", "tunnel": "radius"}.get(self.shape, "range")
        if self.zap and needs and not getattr(self, needs):
            raise ValueError(f'a wand whose shape is "{self.shape}" needs a "{needs}" above 0')
