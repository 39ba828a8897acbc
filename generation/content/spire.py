"""The Spire's ranks, doors and Domains, and the numbers that shape its floors and climbs."""

from dataclasses import field
from typing import Annotated, Literal, get_args

from msgspec import Meta

from generation.content.fields import (
    Colour,
    Count,
    Dice,
    Glyph,
    ItemId,
    MonsterId,
    Percent,
    Positive,
    StatusId,
    TraitId,
    refers_to,
)
from generation.frozen import Frozen

Rank = Literal["quartz", "carnelian", "sunstone", "citrine", "emerald"]
Hue = Literal[
    "red", "orange", "yellow", "green", "blue", "indigo", "violet",
    "copper", "silver", "gold", "white",
]  # fmt: skip
RoomType = Literal[
    "entrance", "guardian", "arena", "puzzle", "gauntlet", "strength", "treasure", "reward",
    "sanctuary", "merchant", "lore", "encounter", "font",
]  # fmt: skip
Family = Literal["levers", "gems", "procession", "conduit", "wards", "riddle", "crowns"]
Prize = Literal["coins", "item", "choice", "warp", "boost", "artifact", "blessing", "attribute"]
Approach = Literal["speed", "vigor"]
BoonId = Annotated[str, refers_to("spire.boons")]

RANKS: tuple[Rank, ...] = get_args(Rank)
HUES: tuple[Hue, ...] = get_args(Hue)
CHALLENGE_HUES, METALS = HUES[:7], HUES[7:10]
ALLOWED: dict[Hue, tuple[RoomType, ...]] = {
    "red": ("arena",),
    "orange": ("arena", "gauntlet"),
    "yellow": ("gauntlet", "puzzle", "arena"),
    "green": ("strength", "gauntlet"),
    "blue": ("puzzle",),
    "indigo": ("puzzle", "gauntlet", "lore"),
    "violet": ("puzzle", "encounter"),
    "copper": ("reward", "merchant", "treasure"),
    "silver": ("reward", "treasure", "merchant"),
    "gold": ("reward", "treasure", "encounter"),
    "white": ("sanctuary", "font"),
}
"""What a door of each colour may hide. A table can weigh these, but never add to them."""

Force = Literal["fire", "cold", "shock", "blow"]
"""What a spell or an item counts as against a ward, a hazard or an obstacle."""
Words = tuple[str, ...]
Scaling = Annotated[int, Meta(ge=0, le=400)]
"""In percent of another number."""
_Steps = Annotated[int, Meta(ge=3, le=6)]
_Ornament = Annotated[str, Meta(pattern=r"^[ -~]{1,4}\Z", description="1 to 4 ASCII characters")]


class ShapeDef(Frozen):
    """How a Domain's graphs differ. It works within `[spire]`'s own numbers."""

    fewest_steps: _Steps = 4
    most_steps: _Steps = 5
    """The rooms on the main path, between its ends."""
    smallest: Percent = 0
    largest: Percent = 100
    """Its size, from `fewest_rooms` at 0 to `most_rooms` at 100."""
    loops: Scaling = 100
    crossings: Scaling = 100
    dead_ends: Scaling = 100
    """Of the usual number of short dead ends."""
    winding: Percent = 40
    """The chance that a way changes lane at each step."""
    fourth_door: Percent = 50
    """The chance of a fourth door at the entrance, where there are rooms enough."""

    def __post_init__(self) -> None:
        if self.fewest_steps > self.most_steps or self.smallest > self.largest:
            raise ValueError("fewest_steps and smallest may not exceed most_steps and largest")


class DomainDef(Frozen):
    name: str
    text: str
    colour: Colour
    guardian: MonsterId
    epithets: Words
    """The first words of its rooms' names."""
    dc: Count
    harm: Dice
    """What a hazard, a strain or a failed puzzle costs."""
    purse: Positive
    xp: Count
    """For each challenge that is overcome."""
    crowns: Annotated[int, Meta(ge=1, le=7)]
    """How many moves ahead the opponent at Crowns looks."""
    monster_health: Annotated[int, Meta(ge=10, le=400)] = 100
    monster_damage: Annotated[int, Meta(ge=100, le=400)] = 100
    """Both are in percent of what the monsters' tables give."""
    puzzle_size: Annotated[int, Meta(ge=0, le=5)] = 0
    """From 1 to 5. At 0 its puzzles have the sizes that 0.1.0 gave them."""
    shape: ShapeDef = field(default_factory=ShapeDef)
    door_weights: dict[Hue, Annotated[int, Meta(ge=1, le=400)]] = field(default_factory=dict)
    """In percent of a challenge colour's usual weight."""
    rule: TraitId | None = None
    """The climber has this trait for as long as they are in the Domain."""
    ornaments: tuple[_Ornament, ...] = ()
    """Drawn on the graph where there is no room."""
    wardens: tuple[MonsterId, ...] = ()
    """Those that are creatures of their own. They keep its second and fourth floors."""
    packs: tuple[tuple[MonsterId, ...], ...] = ()
    """Monsters that fight well together. A fight takes as many of a pack as it needs, in order."""

    def __post_init__(self) -> None:
        if not self.epithets:
            raise ValueError("it needs at least one epithet")


class DoorDef(Frozen):
    id: Hue
    sign: Glyph
    colour: Colour
    promise: str
    places: Words
    weight: Positive = 10
    types: dict[RoomType, Positive]
    puzzles: tuple[Family, ...] = ("levers",)
    prizes: tuple[Prize, ...] = ("coins",)
    purses: Positive = 1
    """How rich its rooms are."""

    def __post_init__(self) -> None:
        if strays := [kind for kind in self.types if kind not in ALLOWED[self.id]]:
            raise ValueError(f'a {self.id} door cannot hide "{strays[0]}"')
        if not (self.places and self.puzzles and self.prizes):
            raise ValueError("its places, puzzles and prizes may not be empty")


class FloorTuning(Frozen):
    """Within these ranges, every check holds."""

    fewest_rooms: Annotated[int, Meta(ge=12, le=18)]
    most_rooms: Annotated[int, Meta(ge=12, le=22)]
    """The bounds of a floor's size."""
    loops: Percent
    """The chance that a branch from the entrance joins another at its far end."""
    crossings: Annotated[int, Meta(ge=0, le=4)]
    """The most further links between branches."""
    loyalty: Percent
    """The chance that a room takes the colour that its branch opened with."""
    refuge: Percent
    """The chance of a white room beside a warden. A Guardian always has one."""
    secrets: Percent
    """The chance of a secret exit."""
    crowding: Percent
    """The chance of one more monster in an arena."""
    silver: Annotated[float, Meta(ge=0)]
    gold: Annotated[float, Meta(ge=0)]
    """Their shares of floor 1's metal doors, in percent."""
    metal_gain: Annotated[float, Meta(ge=0, le=1)]
    """The points that `silver` and `gold` each gain a floor."""

    def __post_init__(self) -> None:
        if self.silver + self.gold + 48 * self.metal_gain > 90:
            raise ValueError("silver and gold must leave copper 10 points on the top floor")

    def metal_odds(self, depth: int) -> tuple[float, float, float]:
        """Of copper, silver and gold, in percent."""
        gain = self.metal_gain * (depth - 1)
        return 100 - self.silver - self.gold - 2 * gain, self.silver + gain, self.gold + gain


class ClimbTuning(Frozen):
    grace: Count
    """Rooms that may be cleared on a floor before its guardian grows stronger."""
    wrath: Percent
    """The health and the force that it gains for each room beyond those."""
    warden_health: Positive
    """In percent of the common monster's."""
    floor_growth: Percent
    """The health that monsters gain on each floor of a Domain."""
    free_searches: Count
    scar_below: Percent
    scar: Count
    font_lasts: Count
    respite: Percent
    """The health and mana regained on reaching a floor."""
    carry: Count
    """Items that an heir may take from the House's store."""
    guarding: StatusId
    poised: StatusId
    bell: ItemId
    bell_stocked: Percent
    staple: ItemId
    """Every merchant has it."""
    staple_limit: Count = 0
    """The most of the staple that a climber can pick up or buy. At 0 there is no limit."""
