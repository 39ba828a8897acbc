"""What can happen to a creature, and the skills, traps and clouds that cause it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from generation.content.fields import (
    Amount,
    Bonuses,
    CheckKind,
    CloudId,
    Colour,
    Count,
    Dice,
    Element,
    Game,
    Glyph,
    MonsterId,
    Percent,
    PropId,
    Reach,
    SkillId,
    Stat,
    StatusId,
    Stimulus,
    TerrainId,
    Tier,
    is_two_columns,
)
from generation.frozen import Frozen

EffectKind = Literal[
    "damage", "strike", "heal", "mana", "status", "cure", "raise", "enchant", "identify", "steal",
    "swap", "dig", "terrain", "unlock", "ally", "recharge", "rune", "curse",
    "push", "leap", "teleport", "summon", "cloud", "alarm", "map", "stimulus",
    "gold", "reduce_cooldown", "cast", "free_action",
    "guardian_clock", "pay_health", "drain_mana",
    "charge", "prop",
]  # fmt: skip
Shape = Literal["self", "bolt", "line", "cone", "burst", "ball", "tile", "tunnel", "passive"]
Side = Literal["foes", "allies", "all"]

_NEEDS = {
    "status": "status", "summon": "monster", "cloud": "cloud", "raise": "stat",
    "stimulus": "stimulus", "terrain": "terrain", "ally": "monster", "cast": "skill",
    "prop": "prop",
}  # fmt: skip


class Effect(Frozen):
    kind: EffectKind
    on: Literal["target", "self"] = "target"
    chance: Percent = 100
    dice: Dice | None = None
    """Damage or healing. Left out, the skill's `power` is rolled."""
    percent: Percent = 0
    """Of the most health or mana, for `heal` and `mana`."""
    amount: Amount = 1
    element: Element = "arcane"
    save: CheckKind | None = None
    """Passing this check halves damage, and shrugs off a condition."""
    turns: Count = 1
    status: StatusId | None = None
    monster: MonsterId | None = None
    cloud: CloudId | None = None
    terrain: TerrainId | None = None
    prop: PropId | None = None
    stat: Stat | None = None
    stimulus: Stimulus | None = None
    skill: SkillId | None = None

    def __post_init__(self) -> None:
        needed = _NEEDS.get(self.kind)
        if needed and getattr(self, needed) is None:
            raise ValueError(f'a "{self.kind}" effect needs the key "{needed}"')

    @property
    def acts_on_tiles(self) -> bool:
        """Whether it does something even where nobody stands."""
        return self.kind in (
            "cloud",
            "stimulus",
            "terrain",
            "prop",
            "summon",
            "ally",
            "alarm",
            "map",
        )


class Reaction(Frozen):
    """What a stimulus does to terrain, a cloud or a prop. A cloud or a prop is used up by it."""

    verb: str
    """Ends the sentence "The oil ...", as "burns" does."""
    spreads: bool = False
    """Whether it runs at once through all the joined tiles in which this stimulus spreads."""
    radius: Reach = 0
    becomes: TerrainId | None = None
    """What the terrain turns into. A cloud or a prop lays it on the plain floor that it reaches."""
    collapses: bool = False
    """Whether it becomes the gap or the deep beside it instead, as a bridge does."""
    reverts: bool = False
    """Whether it becomes instead what it was made from, as ice does."""
    cloud: CloudId | None = None
    turns: Count = 1
    emits: tuple[Stimulus, ...] = ()
    """The stimuli that it sends to the tiles that it reaches."""
    power: Dice = "0"
    """Rolled once for each tier, by those of `effects` that have no dice of their own."""
    effects: tuple[Effect, ...] = ()
    noise: Reach = 0
    colour: Colour = "#ff7a2d"


Reactions = dict[Stimulus, Reaction]


class SkillDef(Frozen):
    """A spell, a feat of arms, a monster's special attack or a shrine's blessing."""

    id: str
    name: str
    text: str = ""
    cooldown: Count = 0
    cost: Count = 0
    power: Dice = "0"
    growth: Count = 0
    """`power` gains a die every this many levels."""
    range: Reach = 0
    radius: Reach = 0
    shape: Shape = "self"
    affects: Side = "foes"
    windup: Count = 0
    """Turns for which its tiles are shown before it lands."""
    needs_target_in: TerrainId | None = None
    """A monster uses it only on a hero who is in this terrain."""
    covers_terrain: tuple[TerrainId, ...] = ()
    """A monster's skill covers only whichever of these the hero is on, and can hit its user."""
    colour: Colour = "#e8e0c8"
    effects: tuple[Effect, ...] = ()
    bonuses: Bonuses = field(default_factory=dict)


class CloudDef(Frozen):
    """Something that lingers on tiles, and acts each turn on whoever stands there."""

    id: str
    name: str
    text: str = ""
    glyph: Glyph = "*"
    symbol: str | None = None
    """Two finer characters, for terminals that have colour and are not limited to ASCII."""
    colour: Colour = "#c8c8c8"
    opaque: bool = False
    affects: Side = "all"
    power: Dice = "0"
    """Rolled once for each tier, by those of `effects` that have no dice of their own."""
    effects: tuple[Effect, ...] = ()
    thinning: Count = 0
    """Above 0 it is a gas, which drifts. A tile loses this much a turn; a pocket's holds 100."""
    light: Reach = 0
    emits: Stimulus | None = None
    """Sent each turn to its tile and the four beside it."""
    reacts: Reactions = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if self.symbol is not None and not is_two_columns(self.symbol):
            raise ValueError('"symbol" needs two narrow characters')


@dataclass(frozen=True, kw_only=True)
class TrapDef:
    id: str
    name: str
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, such as the name of a sprite, which exports carry."""
    games: tuple[Game, ...] = ("crawl",)
    tiers: tuple[Tier, ...] = ()
    colour: Colour = "#e06c5c"
    radius: Reach = 0
    effects: tuple[Effect, ...]
