"""A run of an adventure, such as the Crawl: floors joined by stairs, and how it ends."""

from zlib import crc32

from msgspec.structs import replace

from app.game.core.commands import ChooseTalent, Refusal, Resign, Scout
from app.game.core.events import Died, Event, Levelled, Refused
from app.game.core.narration import cause_phrase
from app.game.core.run import Summary, summarise
from app.game.core.talents import TalentOffer, choose_talent, talent_offer
from app.game.core.triggers import begin_floor
from app.game.crawl.arrivals import (
    arrival_tile,
    clear_hero_tile,
    fall_landing,
    place_fallen,
    place_followers,
    take_followers,
)
from app.game.crawl.commands import CrawlCommand, TakeStairs
from app.game.crawl.events import Arrived, Ended
from app.game.crawl.setup import CHECK_ATTRIBUTES, Setup, first_hero
from app.game.crawl.state import State
from app.game.crawl.story import (
    has_fetched,
    has_goal_monster,
    is_goal_on_floor,
    words_on_arriving,
    words_on_entering,
)
from app.game.grid import turns, walking
from app.game.grid.effects import GRID_HANDLERS
from app.game.grid.events import MoodAnnounced, Slain, StoryTold
from app.game.grid.mechanisms import work_hidden_switches
from app.game.grid.noticing import notice_nearby
from app.game.grid.state import TURN
from app.game.grid.view import HeroView
from app.game.grid.world import World
from generation.adventure.goal import goal_places
from generation.adventure.story import Goal
from generation.model.floor import Floor
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Monster
from generation.pipeline.rng import DeterministicRNG, Domain


class Crawl:
    def __init__(self, setup: Setup, state: State | None = None) -> None:
        self.setup, self.content, self.story = setup, setup.content, setup.story
        is_new = state is None
        self._rng = DeterministicRNG(setup.seed, Domain.PLAY, "crawl", setup.luck)
        if state:
            self._rng.state = state.rng
        else:
            floor = self._floor(setup.depth or setup.floors[0].depth)
            hero = first_hero(setup, floor, self._rng)
            skipped = floor is not setup.floors[0] or setup.start is not None
            state = State(hero=hero, depth=floor.depth, deepest=floor.depth, scouted=skipped)
        self.state, self.hero = state, state.hero
        self._enter(state.depth)
        clear_hero_tile(self.world)
        self.world.look()
        self.opening: list[StoryTold] = []
        """The words for the first floor and room, shown before any command. Empty once resumed."""
        if is_new:
            self.opening += words_on_arriving(self.story, self.world)
            self.opening += words_on_entering(self.world, state.rooms_described)

    @property
    def mood(self) -> MoodAnnounced | None:
        """This floor's. The first floor's comes in no event, so the screen asks for it."""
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
        """The Crawl's floors go by their palette, unless one is played alone, as in a playtest."""
        own = "" if self.story.is_crawl and len(self.setup.floors) > 1 else floor.name
        return own or self.content.palettes[floor.theme].name

    @property
    def last_boss(self) -> str | None:
        """Such as `the Salt Prior`, if the last floor holds a boss."""
        things = self.setup.floors[-1].things
        bosses = (thing.id for thing in things if isinstance(thing, Monster) and thing.boss)
        return next((Goal(slay=kind).target_name(self.content) for kind in bosses), None)

    @property
    def goal_depth(self) -> int:
        """The floor that the goal is on now. A monster may have fallen, or followed the hero."""
        goal, worlds = self.story.goal, self.state.worlds
        for floor in self.setup.floors:
            if (depth := floor.depth) not in worlds:
                fallen = worlds[depth - 1].fallen_monsters if depth - 1 in worlds else []
                if goal_places(floor, goal, self.content) or has_goal_monster(
                    goal, fallen, self.content
                ):
                    return depth
            elif is_goal_on_floor(goal, worlds[depth], self.content):
                return depth
        # It is a monster that a wire has not yet summoned.
        holders = (f.depth for f in self.setup.floors if goal_places(f, goal, self.content))
        return max(holders, default=max(floor.depth for floor in self.setup.floors))

    def _find_floor(self, depth: int) -> Floor | None:
        """It reads no further than it must, since the floors may be made as they are read."""
        return next((floor for floor in self.setup.floors if floor.depth == depth), None)

    def _floor(self, depth: int) -> Floor:
        if (floor := self._find_floor(depth)) is None:
            raise LookupError(f"there is no floor {depth}")
        return floor

    def _enter(self, depth: int) -> None:
        saved = self.state.worlds.get(depth)
        self.world = World(
            self.content,
            self._rng,
            CHECK_ATTRIBUTES,
            GRID_HANDLERS,
            self._floor(depth),
            self.hero,
            saved,
        )
        self.state.depth, self.state.worlds[depth] = depth, self.world.state
        below = self._find_floor(depth + 1)
        # No chasm leads to the last floor, which has no stairs down.
        self.world.has_floor_below = bool(below and below.terrain.layers().get(STAIRS_DOWN_ID))
        self.world.needed_items = frozenset(filter(None, [self.story.goal.fetch]))
        self.view = HeroView(self.world)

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
            events += words_on_entering(self.world, state.rooms_described)
            if has_fetched(self.hero, goal := self.story.goal):
                state.outcome, state.cause = "won", f"found {goal.target_name(self.content)}"
        if state.outcome != "alive":
            events.append(Ended(state.outcome, self._how_won()))
        return events

    def _how_won(self) -> str:
        if self.state.outcome != "won":
            return ""
        if self.story.is_crawl:
            return f"{self.place} is empty"
        return f"You {self.state.cause}" if self.story.goal else "The dungeon is beaten"

    def _take_stairs(self) -> None:
        state, hero, left = self.state, self.hero, self.world
        way = {STAIRS_DOWN_ID: 1, STAIRS_UP_ID: -1}.get(left.terrain.at(hero.at).id)
        if way is None or hero.has("rooted"):
            left.emit(Refused("You are held fast." if way else "There are no stairs here."))
        elif (floor := self._find_floor(state.depth + way)) is None:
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
        followers = [] if fell else take_followers(left)
        self._enter(depth)
        world = self.world
        world.events += left.take_events()
        hero.at = arrival_tile(world, going_down=down)
        if fell:
            hero.at, hero.energy = fall_landing(world), TURN
        clear_hero_tile(world)
        world.look()
        world.emit(Arrived(depth, self.place, down))
        if is_new:
            world.events += words_on_arriving(self.story, world)
        if is_new and (mood := self.mood):
            world.emit(mood)
        place_followers(world, followers)
        if above := state.worlds.get(depth - 1):
            place_fallen(world, above)
        if is_new:
            begin_floor(world, hero)
        walking.arrive(world)
        notice_nearby(world)
        work_hidden_switches(world)
        turns.end_hero_turn(world)
        state.turns += turns.catch_up(world)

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
