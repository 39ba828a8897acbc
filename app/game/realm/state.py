"""What is fixed when a Realm begins, and its state of play. None of it grows with time."""

from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct, field

from app.game.core.growth import playable_class
from app.game.core.narration import Tone
from app.game.grid.ai.fighting import CombatAI
from app.game.grid.ai.looting import Looter
from app.game.grid.state import Creature, WorldState
from app.game.realm.config import SimulationConfig
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.pipeline.rng import RngState
from generation.realm.model import Instance, Overworld

PortalStatus = Literal["ready", "occupied", "cooling"]
Stance = Literal["cautious", "steady", "bold"]
AgeOutcome = Literal["won", "fell"]
TOWN_HEALTH = 100
MOST_THREAT = 100


class Setup(Struct, frozen=True, kw_only=True):
    seed: str
    calling: str
    overworld: Overworld
    """The land of the first age."""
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
    BUILDING = "building"
    DEFENDING = "defending"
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
    left_from: Pos | None = None
    """Where the hero stood on leaving it unbeaten. A hunt for the boss begins there."""
    modifiers: list[str] = []
    retreats: int = 0
    """How often the hero has fled or died here, since it last returned."""


class RaidTotals(Struct):
    clears: int = 0
    deepest: int = 0
    """The highest tier cleared."""
    escapes: int = 0
    deaths: int = 0
    idle: int = 0
    """Ticks spent asleep, or waiting or resting with no foe in sight."""


class Orders(Struct):
    """The watcher's levers."""

    stance: Stance = "steady"
    bounty: Pos | None = None
    """The tile of a portal or a camp."""
    building: str | None = None
    """What to build next. With None, the hero chooses."""


class Band(Struct):
    """Raiders on their way to the town, or at its walls."""

    name: str
    members: list[int]
    """The ids of its monsters in the overworld."""
    known: bool = False
    """Whether the alarm has reached the hero."""
    siege_ticks: int = 0
    """The ticks that it has spent at the walls."""
    blows: int = 0
    """One for each tick of each raider there."""
    damage: int = 0


class Raid(Struct):
    """The count that is kept of one visit to a dungeon."""

    began_at: int = 0
    gold: int = 0
    level: int = 0
    """The tick, the purse and the level with which the hero went in."""
    elites: int = 0
    """Those alive when the hero went in."""
    slain: int = 0
    lowest_health: int = 100
    """The least health that the hero has had, in percent."""
    prize: str = ""


class Entry(Struct, array_like=True):
    """A line of the chronicle."""

    tick: int
    """Counted from the start of its age."""
    text: str
    tone: Tone = "plain"


class Age(Struct):
    number: int = 1
    ticks: int = 0
    outcome: AgeOutcome | None = None
    """Once it is set, the next command begins the next age."""
    threat: float = 0.0
    band_progress: float = 0.0
    """The threat of every tick since the last band set out, summed."""
    bands: list[Band] = []
    bands_broken: int = 0
    town_health: int = TOWN_HEALTH
    lowest_town_health: int = TOWN_HEALTH
    repairs: int = 0
    buildings: list[str] = []
    rules: list[str] = []
    trait: str | None = None
    heirloom: str | None = None
    earlier_totals: RaidTotals = field(default_factory=RaidTotals)
    """The totals of the ages before it."""
    chronicle: list[Entry] = []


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
    land: Overworld | None = None
    """In place of the setup's, once a last dungeon has opened or a later age has begun."""
    age: Age = field(default_factory=Age)
    past_ages: list[Entry] = []
    """A line for each of the latest."""
    orders: Orders = field(default_factory=Orders)
    raid: Raid | None = None
    prizes: dict[str, list[str]] = {}
    """For each template, the prizes that its boss has given since its table was last used up."""

    def status(self, entrance: int) -> PortalStatus:
        if self.inside == entrance:
            return "occupied"
        return "ready" if self.dungeons[entrance - 1].respawns_at is None else "cooling"
