"""What is fixed when a Realm begins, and its state of play. None of it grows with time."""

from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct, field

from app.game.core.growth import playable_class
from app.game.grid.ai.fighting import CombatAI
from app.game.grid.ai.looting import Looter
from app.game.grid.state import Creature, WorldState
from app.game.realm.config import SimulationConfig
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.pipeline.rng import RngState
from generation.realm.model import Instance, Overworld

PortalStatus = Literal["ready", "occupied", "cooling"]


class Setup(Struct, frozen=True, kw_only=True):
    seed: str
    calling: str
    overworld: Overworld
    content: Content
    config: SimulationConfig = field(default_factory=SimulationConfig)

    def __post_init__(self) -> None:
        playable_class(self.content, "realm", self.calling)


class AIState(StrEnum):
    RESTING = "resting"
    EXPLORING = "exploring"
    FIGHTING = "fighting"
    LOOTING = "looting"
    TRADING = "trading"
    CRAFTING = "crafting"
    FLEEING = "fleeing"
    SEEKING_DUNGEON = "seeking a dungeon"
    IN_DUNGEON = "in a dungeon"


class Score(NamedTuple):
    goal: str
    value: float
    why: str


class AIMemory(Struct):
    """What the hero's AI remembers. It is saved, so a continued run plays on the same."""

    state: AIState = AIState.RESTING
    goal: str = ""
    doing: str = "Looking out from the town gate"
    scores: list[Score] = []
    combat: CombatAI = field(default_factory=CombatAI, name="duellist")
    looter: Looter = field(default_factory=Looter)
    portal: int | None = None
    camp: int | None = None
    """The entrance and the camp that the hero has settled on, and keeps to while they will do."""
    target: Pos | None = field(default=None, name="quarry")
    """Where the foe stands that the hero has set out for."""
    on_guard_until: int = 0
    """The tick until which the hero expects a foe who was last seen hunting them."""
    boss_due: int = 0
    """The tick by which a boss that chased the hero out should have come to the entry."""
    swept: bytes = b""
    """Where the hero has looked again, in a hunt for the boss: a packed `TileSet`."""

    @property
    def best(self) -> Score:
        return max(self.scores, key=lambda score: score.value, default=Score("rest", 0, ""))


class Dungeon(Struct):
    """The dungeon of one entrance. It is made on first entry, and dropped once beaten."""

    generation: int = 0
    floor: Instance | None = None
    world: WorldState | None = None
    respawns_at: int | None = None
    clears: int = 0
    left_at: int = 0
    shunned_until: int = 0
    """The tick until which a hero who fled or died here stays away."""
    chased_out: bool = False
    """Whether the hero, on leaving, could see the boss coming after them."""


class RaidTotals(Struct):
    clears: int = 0
    deepest: int = 0
    """The highest tier cleared."""
    escapes: int = 0
    deaths: int = 0


class State(Struct, kw_only=True):
    hero: Creature
    overworld: WorldState = field(default_factory=WorldState)
    dungeons: list[Dungeon]
    """In the order of the entrances."""
    camps_refill_at: list[int | None] = field(name="musters")
    """For each camp, the tick at which it fills again, or None while it is manned."""
    inside: int | None = None
    """The id of the entrance whose dungeon the hero is in."""
    ai: AIMemory = field(default_factory=AIMemory, name="mind")
    tally: RaidTotals = field(default_factory=RaidTotals)
    tick: int = 0
    rng: RngState = ()

    def status(self, entrance: int) -> PortalStatus:
        if self.inside == entrance:
            return "occupied"
        return "ready" if self.dungeons[entrance - 1].respawns_at is None else "cooling"
