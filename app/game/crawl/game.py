"""A run of an adventure, such as the Crawl: floors joined by stairs, and how it ends."""

from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from app.game.core.commands import ChooseTalent, Refusal, Resign, Scout
from app.game.core.events import Died, Event, Levelled, Refused
from app.game.core.narration import Line, cause_phrase, tell
from app.game.core.run import Command, Outcome, Summary, summarise
from app.game.core.talents import TalentOffer, choose_talent, talent_offer
from app.game.core.triggers import begin_floor
from app.game.crawl.setup import APTITUDES, Setup, first_hero
from app.game.crawl.story import (
    has_fetched,
    is_among,
    is_on_floor,
    words_on_arriving,
    words_on_entering,
)
from app.game.grid import turns, walking
from app.game.grid.commands import GridCommand
from app.game.grid.effects import GRID_HANDLERS, free_tiles_near
from app.game.grid.events import MoodFelt, Shifted, Slain, Told
from app.game.grid.mechanisms import has_closed_a_way, work_hidden_switches
from app.game.grid.narration import narrate
from app.game.grid.noticing import notice_nearby
from app.game.grid.state import TURN, Creature, WorldState
from app.game.grid.view import HeroView
from app.game.grid.world import World
from generation.adventure.goal import goal_places
from generation.adventure.story import Goal
from generation.model.floor import Floor
from generation.model.geometry import Pos, manhattan
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.tiles import TileSet
from generation.pipeline.rng import DeterministicRNG, Domain, RngState

__all__ = [
    "Arrived",
    "Crawl",
    "CrawlCommand",
    "Ended",
    "MoodFelt",
    "Resign",
    "Scout",
    "State",
    "TakeStairs",
    "Told",
    "narrate",
]


class TakeStairs(Command, frozen=True):
    """Whichever stairs the hero is standing on."""


CrawlCommand = GridCommand | TakeStairs | ChooseTalent | Scout | Resign


class Arrived(Event, frozen=True):
    depth: int
    place: str
    down: bool


class Ended(Event, frozen=True, omit_defaults=True):
    outcome: Outcome
    how: str = ""
    """How an adventure other than the Crawl was won."""


@tell.register
def _(event: Arrived) -> Line:
    return Line(
        f"You {'descend' if event.down else 'climb'} to floor {event.depth}: {event.place}.", "good"
    )


@tell.register
def _(event: Ended) -> Line | None:
    if event.outcome != "won":
        return None
    return Line(f"{event.how or 'The Throne is empty'}. You have won!", "good")


class State(Struct, kw_only=True):
    hero: Creature
    depth: int
    deepest: int
    worlds: dict[int, WorldState] = {}
    rng: RngState = ()
    turns: int = 0
    outcome: Outcome = "alive"
    cause: str | None = None
    scouted: bool = False
    kills: dict[str, int] = {}
    deeds: list[tuple[int, str]] = []
    """Milestones, each with its turn."""
    rooms_told: list[tuple[int, int]] = []
    """The depth and index of each room whose words have been shown."""


class Crawl:
    def __init__(self, setup: Setup, state: State | None = None) -> None:
        self.setup, self.content, self.story = setup, setup.content, setup.story
        is_new = state is None
        self._floors = {floor.depth: floor for floor in setup.floors}
        self._rng = DeterministicRNG(setup.seed, Domain.PLAY, "crawl", setup.luck)
        if state:
            self._rng.state = state.rng
        else:
            floor = self._floors[setup.depth or setup.floors[0].depth]
            hero = first_hero(setup, floor, self._rng)
            skipped = floor is not setup.floors[0] or setup.start is not None
            state = State(hero=hero, depth=floor.depth, deepest=floor.depth, scouted=skipped)
        self.state, self.hero = state, state.hero
        self._enter(state.depth)
        self._make_room()
        self.world.look()
        self.opening: list[Told] = []
        """The words for the first floor and room, to which no command leads. None once resumed."""
        if is_new:
            self.opening += words_on_arriving(self.story, self.world)
            self.opening += words_on_entering(self.world, state.rooms_told)

    @property
    def mood(self) -> MoodFelt | None:
        """This floor's. A screen announces the first floor's, to which no command leads."""
        return self.world.mood

    def talent_offer(self) -> TalentOffer | None:
        return talent_offer(self.content, self.hero, "crawl", self.setup.seed)

    def _choose_talent(self, talent_id: str) -> None:
        try:
            choose_talent(self.world, self.hero, "crawl", self.setup.seed, talent_id)
        except Refusal as refusal:
            self.world.emit(Refused(str(refusal)))
        self.world.look()

    @property
    def place(self) -> str:
        """What this floor is called."""
        return self.name_of(self.world.floor)

    def name_of(self, floor: Floor) -> str:
        own = "" if self.story.is_crawl else floor.name
        return own or self.content.palettes[floor.theme].name

    @property
    def goal_depth(self) -> int:
        """The floor that the goal is on now. A monster may have fallen, or followed the hero."""
        goal, worlds = self.story.goal, self.state.worlds
        for depth, floor in self._floors.items():
            if depth not in worlds:
                fallen = worlds[depth - 1].fallen if depth - 1 in worlds else []
                if goal_places(floor, goal, self.content) or is_among(goal, fallen, self.content):
                    return depth
            elif is_on_floor(goal, worlds[depth], self.content):
                return depth
        # A wire has yet to bring it.
        holders = (f.depth for f in self.setup.floors if goal_places(f, goal, self.content))
        return max(holders, default=max(self._floors))

    def _enter(self, depth: int) -> None:
        saved = self.state.worlds.get(depth)
        self.world = World(
            self.content, self._rng, APTITUDES, GRID_HANDLERS, self._floors[depth], self.hero, saved
        )
        self.state.depth, self.state.worlds[depth] = depth, self.world.state
        below = self._floors.get(depth + 1)
        # Nobody drops in on the last fight from above.
        self.world.has_floor_below = bool(below and below.terrain.layers().get(STAIRS_DOWN_ID))
        self.world.needed_items = frozenset(filter(None, [self.story.goal.fetch]))
        self.view = HeroView(self.world)

    def _make_room(self) -> None:
        """Move aside any monster that stands where the hero has come in."""
        for monster in self.world.state.monsters:
            if monster.at == self.hero.at:
                monster.at = next(iter(free_tiles_near(self.world, monster.at, 1)), monster.at)

    def do(self, command: CrawlCommand) -> list[Event]:
        state = self.state
        if state.outcome != "alive":
            return [Refused("The run is over.")]
        match command:
            case Scout():
                state.scouted = True
            case Resign():
                state.outcome, state.cause = "exited", "gave up"
            case ChooseTalent(talent):
                self._choose_talent(talent)
            case TakeStairs():
                self._take_stairs()
            case _:
                state.turns += turns.play(self.world, command)
        while self.world.hero_is_falling:
            self._arrive(state.depth + 1, fell=True)
        events = self.world.take_events()
        for event in events:
            self._record(event)
        if state.outcome == "alive":
            events += words_on_entering(self.world, state.rooms_told)
            if has_fetched(self.hero, goal := self.story.goal):
                state.outcome, state.cause = "won", f"found {goal.target_name(self.content)}"
        if state.outcome != "alive":
            events.append(Ended(state.outcome, self._how_won()))
        return events

    def _how_won(self) -> str:
        if self.story.is_crawl or self.state.outcome != "won":
            return ""
        return f"You {self.state.cause}" if self.story.goal else "The dungeon is beaten"

    def _take_stairs(self) -> None:
        state, hero, left = self.state, self.hero, self.world
        way = {STAIRS_DOWN_ID: 1, STAIRS_UP_ID: -1}.get(left.terrain.at(hero.at).id)
        if way is None or hero.has("rooted"):
            left.emit(Refused("You are held fast." if way else "There are no stairs here."))
        elif (floor := self._floors.get(state.depth + way)) is None:
            if way < 0:
                left.emit(Refused("The way up has fallen in. The only way out is down."))
            elif goal := self.story.goal:
                left.emit(Refused(f"There is nothing further down. {goal.task(self.content)}."))
            elif self.story.is_crawl:  # Only a playtest's floors end in stairs.
                state.outcome, state.cause = "exited", "took the stairs"
            else:
                state.outcome, state.cause = "won", "found the way out"
        else:
            self._arrive(floor.depth)

    def _arrive(self, depth: int, *, fell: bool = False) -> None:
        state, hero, left = self.state, self.hero, self.world
        down, is_new = depth > state.depth, depth not in state.worlds
        followers = [m for m in left.state.monsters if not fell and self._follows(m)]
        left.state.monsters = [m for m in left.state.monsters if m not in followers]
        self._enter(depth)
        world = self.world
        world.events += left.take_events()
        stairs = world.terrain.tiles_of(STAIRS_UP_ID if down else STAIRS_DOWN_ID)
        hero.at = next(iter(stairs), world.floor.entry)
        if fell:
            hero.at, hero.energy = self._landing_place(), TURN
        elif not (down or self._is_joined_to_entry(hero.at) or has_closed_a_way(world)):
            # One who left by a chasm may not have opened the way to these stairs. But beyond a
            # way that a wire has closed, the entry is the wrong side.
            hero.at = world.floor.entry
        self._make_room()
        world.look()
        world.emit(Arrived(depth, self.place, down))
        if is_new:
            world.events += words_on_arriving(self.story, world)
        if is_new and (mood := self.mood):
            world.emit(mood)
        self._place_followers(followers)
        self._place_fallen()
        if is_new:
            begin_floor(world, hero)
        walking.arrive(world)
        notice_nearby(world)
        work_hidden_switches(world)
        turns.end_hero_turn(world)
        state.turns += turns.catch_up(world)

    def _reach(self, ground: TileSet) -> TileSet:
        """What can be walked to from the way in."""
        world = self.world
        return world.grid.tile(world.floor.entry).flood(ground | world.layout.doors)

    def _is_joined_to_entry(self, at: Pos) -> bool:
        return at in self._reach(self.world.open | self.world.grid.tiles(self.world.props))

    def _landing_place(self) -> Pos:
        """Somewhere that can be walked from the way in, with no key and no secret."""
        world = self.world
        clouds = world.grid.tiles(cloud.at for cloud in world.state.clouds.values())
        spots = self._reach(world.safe) & world.vacant - clouds
        return world.rng.choice(spots) if spots else world.floor.entry

    def _place_fallen(self) -> None:
        """Those that went down a chasm on the floor above are met here, as hurt as they fell."""
        if above := self.state.worlds.get(self.state.depth - 1):
            for monster in above.fallen:
                monster.aware, monster.stance, monster.energy = False, "guard", 0
                self._adopt(monster, self._landing_place())
            above.fallen = []
            self._make_room()

    def _adopt(self, monster: Creature, at: Pos) -> None:
        state = self.world.state
        monster.id, monster.at, monster.goal = state.next_id, at, self.hero.at
        monster.windup = None
        state.next_id += 1
        state.monsters.append(monster)

    def _follows(self, monster: Creature) -> bool:
        monster_def = self.world.monster_def(monster)
        stays = monster_def.boss or "stationary" in monster_def.habits
        held = monster.has("helpless") or monster.has("rooted") or monster.has("afraid")
        return monster.aware and manhattan(monster.at, self.hero.at) == 1 and not (stays or held)

    def _place_followers(self, followers: list[Creature]) -> None:
        world = self.world
        for monster, at in zip(
            followers, free_tiles_near(world, self.hero.at, len(followers)), strict=False
        ):
            self._adopt(monster, at)
            world.emit(Shifted(world.who(monster), "followed"))

    def _record(self, event: Event) -> None:
        state, deed = self.state, None
        match event:
            case Died(who, cause) if who.hero and state.outcome == "alive":
                state.outcome, state.cause = "died", cause
                deed = f"Killed by {cause_phrase(cause)} on floor {state.depth}"
            case Slain(kind=kind, boss=boss):
                state.kills[kind] = state.kills.get(kind, 0) + 1
                if self.hero.alive and self._wins_by_slaying(kind, boss):
                    slain = Goal(slay=kind).target_name(self.content)
                    state.outcome, deed = "won", f"Slew {slain}"
                    cause = f"slew {slain}" if self.story.id else "slew its master"
                    state.cause = None if self.story.is_crawl else cause
                elif boss or self.content.monsters[kind].unique:
                    deed = f"Slew {Goal(slay=kind).target_name(self.content)}"
            case Levelled(level):
                deed = f"Reached level {level}"
            case Arrived(depth, place) if depth > state.deepest:
                state.deepest, deed = depth, f"Reached floor {depth} ({place})"
        if deed:
            state.deeds.append((state.turns, deed))

    def _wins_by_slaying(self, kind: str, boss: bool) -> bool:
        if self.story.goal:
            return kind == self.story.goal.slay
        return boss and not self.world.terrain.tiles_of(STAIRS_DOWN_ID)

    def snapshot(self) -> State:
        self.state.rng = self._rng.state
        return self.state

    def fingerprint(self) -> int:
        hero, stream = self.hero, self._rng.state
        facts = (
            self.state.turns,
            self.state.depth,
            hero.at,
            hero.hp,
            hero.xp,
            stream[0],
            stream[-1],
        )
        return crc32(repr(facts).encode())

    def summary(self) -> Summary:
        state, setup = self.state, self.setup
        summary = summarise(
            setup.seed,
            self.hero,
            state,
            deepest=state.deepest,
            scouted=state.scouted,
            rank=setup.rank,
        )
        return summary if self.story.is_crawl else replace(summary, adventure=self.story.name)
