"""What a room of the Spire may hold: a hazard, an obstacle, a riddle or a written scene."""

from dataclasses import field
from typing import Annotated, Literal

from msgspec import Meta

from generation.content.effects import Effect
from generation.content.fields import (
    Amount,
    CheckKind,
    Count,
    ItemId,
    Positive,
    SkillId,
)
from generation.content.spire import (
    Approach,
    Family,
    Force,
    Rank,
)
from generation.frozen import Frozen


class HazardDef(Frozen):
    id: str
    name: str
    calls: Approach
    magical: bool = False
    speed: str
    """The way past it by Speed, as an order."""
    vigor: str
    effects: tuple[Effect, ...]
    trait: str = ""
    """A word for how the next three set it apart in a gauntlet."""
    harder: Annotated[int, Meta(ge=-10, le=10)] = 0
    tires: Annotated[int, Meta(ge=0, le=3)] = 1
    """How many uses of the attribute it counts as. At 0 it rests both."""
    blows: Annotated[int, Meta(ge=1, le=3)] = 1
    """How many times a slip brings its effects."""
    domain: Rank | None = None
    """The only Domain that has it."""
    answer: Force | None = None
    """A spell or an item of this force gets past it with no roll."""


class ObstacleDef(Frozen):
    id: str
    name: str
    text: str
    tool: ItemId
    answer: Force | None = None
    """A spell or an item of this force shifts it with no roll."""


class WardenDef(Frozen):
    """A common monster is made a warden by a title, and the skills that go with it."""

    id: str
    title: str
    skills: tuple[SkillId, ...]


class RiddleDef(Frozen):
    id: str
    text: str
    answer: Annotated[str, Meta(pattern=r"^[a-z]{3,7}\Z", description="3 to 7 small letters")]


class Outcome(Frozen):
    text: str = ""
    effects: tuple[Effect, ...] = ()
    """Damage with no dice of its own is the Domain's `harm`."""
    purses: Count = 0
    loot: bool = False
    item: ItemId | None = None
    spell: SkillId | None = None
    knowledge: Count = 0
    pages: Annotated[int, Meta(ge=0, le=5)] = 0
    """Of lore."""
    time: Amount = 0
    """Rooms added to, or taken from, the count that strengthens the guardian."""
    scars: Amount = 0
    lifts_scars: bool = False
    reveals: bool = False
    fight: bool = False
    puzzle: Family | None = None
    """A fight or a puzzle pays the room's loot."""

    def __post_init__(self) -> None:
        if self.puzzle == "riddle":
            raise ValueError("a scene cannot lead to a riddle; use another puzzle")


class ChoiceDef(Frozen):
    label: str
    price: Count = 0
    """In the Domain's purses."""
    mana: Count = 0
    check: CheckKind | None = None
    harder: Amount = 0
    then: Outcome = field(default_factory=Outcome)
    otherwise: Outcome = field(default_factory=Outcome)


class SceneDef(Frozen):
    """A written room: an encounter, or what a sanctuary, a font or a repository offers."""

    id: str
    name: str
    text: str
    domain_texts: dict[Rank, str] = field(default_factory=dict)
    """What stands in place of `text` in these Domains."""
    room: Literal["encounter", "sanctuary", "font", "lore"] = "encounter"
    golden: bool = False
    """It turns the climb, and is found only behind a Gold door."""
    domain: Rank | None = None
    """The only Domain that has it."""
    picks: Positive = 1
    choices: tuple[ChoiceDef, ...]

    def __post_init__(self) -> None:
        if sum(not (choice.price or choice.mana) for choice in self.choices) < self.picks:
            raise ValueError("it needs a choice that costs nothing for each of its picks")
