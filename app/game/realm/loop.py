"""The one clock, which ticks the overworld and every dungeon. Only the hero crosses between."""

from dataclasses import replace
from zlib import crc32

from app.game.core.commands import Refusal
from app.game.core.context import RulesContext
from app.game.core.effects import CORE_HANDLERS
from app.game.core.events import Died, Event, Refused
from app.game.core.growth import make_hero
from app.game.core.run import Summary
from app.game.grid import turns
from app.game.grid.ai.exploring import heeding_clouds
from app.game.grid.ai.looting import Looter
from app.game.grid.commands import Buy, Cast, Move, Sell, Wait
from app.game.grid.events import Slain
from app.game.grid.state import TURN, Creature
from app.game.grid.view import HeroView
from app.game.realm import events as e
from app.game.realm.commands import Advance, Craft, Enter, HeroCommand, Leave, RealmCommand, Sleep
from app.game.realm.goals.dungeon import DUNGEON_GOALS
from app.game.realm.goals.fight_and_loot import forget_foes
from app.game.realm.goals.overworld import OVERWORLD_GOALS
from app.game.realm.goals.scorer import GoalScorer, decide, score_goals
from app.game.realm.goals.situation import Situation
from app.game.realm.location import HeroLocation
from app.game.realm.portals import Portals
from app.game.realm.state import AIState, Dungeon, Setup, State
from app.game.realm.town import use_town
from app.game.realm.worlds import APTITUDES, DungeonWorld, OutdoorWorld, RealmWorld
from generation.model.geometry import within
from generation.pipeline.rng import DeterministicRNG, Domain

_MOST_FREE_COMMANDS = 30
"""How many commands that take no time may come before one that does."""
_TEND_CAMPS_EVERY = 5
_REFILL_DISTANCE = 5
_CAMPING_HEALS = 40
"""Resting in the open gives back one part in this many, each turn."""


class WorldLoop:
    """A Realm in play. It takes a command and returns events."""

    def __init__(self, setup: Setup, state: State | None = None) -> None:
        self.setup, self.config = setup, setup.config
        self.land = land = setup.overworld
        realm, tuning = setup.content.realm, setup.content.tuning
        tuning = replace(tuning, heal_turns=realm.heal_turns, level_xp=realm.level_xp)
        self.content = replace(setup.content, tuning=tuning)
        self._rng = DeterministicRNG(setup.seed, Domain.PLAY, "realm")
        if state:
            self._rng.state = state.rng
        self.state = state or self._first_state()
        self.hero, self._events = self.state.hero, list[Event]()
        self.outdoor_world = OutdoorWorld(
            self.content, self._rng, land, self.hero, self.state.overworld
        )
        self._location = HeroLocation(self.outdoor_world, self.state)
        self.outdoor_view = self._location.outdoor_view
        self.portals = Portals(setup, self.state, self._location)
        self.now = Situation(setup, self.content, self.state)
        if state is None:
            for camp in land.camps:
                self.outdoor_world.fill_camp(camp)
            score_goals(self._goals(), self.now)
        elif len(state.dungeons) != len(land.entrances) or len(state.camps_refill_at) != len(
            land.camps
        ):
            raise ValueError("the state is of another overworld")
        self.now.update(self.view)

    def _first_state(self) -> State:
        referee = RulesContext(self.content, self._rng, APTITUDES, CORE_HANDLERS)
        calling = self.content.classes[self.setup.calling]
        return State(
            hero=make_hero(referee, Creature, calling, at=self.land.town, energy=TURN),
            dungeons=[Dungeon() for _ in self.land.entrances],
            camps_refill_at=[None] * len(self.land.camps),
        )

    @property
    def world(self) -> RealmWorld:
        """The world that the hero is in."""
        return self._location.world

    @property
    def view(self) -> HeroView:
        return self._location.view

    @property
    def dungeon_world(self) -> DungeonWorld | None:
        """None while the hero is in the overworld."""
        return self._location.dungeon_world

    def do(self, command: RealmCommand) -> list[Event]:
        if isinstance(command, Advance):
            self._tick(by_ai=True)
        else:
            self._until_ready()
            self._act(command)
            self._until_ready()
            self.state.ai.goal, self.state.ai.doing = "", "Taking stock"
            score_goals(self._goals(), self.now)
        events, self._events = self._events, []
        return events

    def _goals(self) -> tuple[GoalScorer, ...]:
        self.now.update(self.view)
        return OVERWORLD_GOALS if self.state.inside is None else DUNGEON_GOALS

    def _reset_ai(self) -> None:
        """In another world, the hero's plans start afresh."""
        ai = self.state.ai
        forget_foes(self.now)
        ai.state = AIState.RESTING if self.state.inside is None else AIState.IN_DUNGEON
        ai.goal, ai.portal, ai.swept, ai.looter = "", None, b"", Looter()
        score_goals(self._goals(), self.now)

    def _until_ready(self) -> None:
        while not turns.is_ready(self.hero):
            self._tick(by_ai=False)

    def _tick(self, *, by_ai: bool) -> None:
        state = self.state
        state.tick += 1
        if by_ai:
            self._let_hero_act()
        turns.tick(self.world)
        self._record()
        if state.tick % _TEND_CAMPS_EVERY == 0:
            self._tend_camps()
        for entrance, dungeon in zip(self.land.entrances, state.dungeons, strict=True):
            if dungeon.respawns_at == state.tick:
                dungeon.generation, dungeon.respawns_at = dungeon.generation + 1, None
                name = self.now.name_of(entrance)
                self._events.append(e.Respawned(state.tick, entrance.id, dungeon.generation, name))

    def _let_hero_act(self) -> None:
        """A hero who is refused, or spends no time, loses the turn: the clock never stops."""
        for _ in range(_MOST_FREE_COMMANDS):
            if not turns.is_ready(self.hero):
                return
            logged, command = len(self._events), decide(self._goals(), self.now)
            if isinstance(command, Move):
                command = heeding_clouds(self.view, command)
            self._act(command)
            if any(isinstance(event, Refused) for event in self._events[logged:]):
                break
        # Something unseen may be in the way of a skill, and a step towards it brings it to light.
        aimed_at = [command.at] if isinstance(command, Cast) and command.at else []
        self._act(self.now.walk(self.view.grid.tiles(aimed_at)) or Wait())

    def _tend_camps(self) -> None:
        state, here = self.state, self.state.inside is None
        self.outdoor_world.send_monsters_home(here)
        for index, due in enumerate(state.camps_refill_at):
            if due is not None and due <= state.tick:
                camp = self.land.camps[index]
                if not (here and within(camp.at, self.hero.at, _REFILL_DISTANCE)):
                    self.outdoor_world.fill_camp(camp)
                    state.camps_refill_at[index] = None

    def _act(self, command: HeroCommand) -> None:
        try:
            if isinstance(command, Enter | Leave):
                portals = self.portals
                self._events.append(portals.enter() if command == Enter() else portals.leave())
                if mood := self.world.mood:
                    self._events.append(mood)
                self.hero.energy = TURN
                turns.end_hero_turn(self.world)
                self._reset_ai()
            elif isinstance(command, Buy | Sell | Craft | Sleep):
                if self.dungeon_world or not self.outdoor_world.in_town:
                    raise Refusal("That can only be done in town.")
                use_town(self.outdoor_world, command, self.state.tick)
            else:
                self._heal_if_camping(command)
                turns.act(self.world, command)
        except Refusal as refusal:
            self.world.emit(Refused(str(refusal)))
        self._record()

    def _heal_if_camping(self, command: HeroCommand) -> None:
        hero = self.hero
        if isinstance(command, Wait) and not (
            self.dungeon_world or hero.statuses or self.view.foes()
        ):
            hero.hp = min(hero.max_hp, hero.hp + 1 + hero.max_hp // _CAMPING_HEALS)

    def _record(self) -> None:
        """Collect the events of the hero's world, and deal with any death in them."""
        if not self.world.events:
            return
        cause = None
        for event in self.world.take_events():
            self._events.append(event)
            if isinstance(event, Slain):
                self._note_slain(event)
            elif isinstance(event, Died) and event.who.hero:
                cause = event.cause
        if cause is not None:
            self._events += self.portals.wake_in_town(cause)
            self._reset_ai()

    def _note_slain(self, slain: Slain) -> None:
        state = self.state
        forget_foes(self.now)  # The time spent on this foe does not count against the others.
        if self.dungeon_world is None:
            for index, camp in enumerate(self.land.camps):
                if state.camps_refill_at[index] is None and not self.outdoor_world.members(camp):
                    state.camps_refill_at[index] = state.tick + self.config.camp_cooldown
        elif slain.boss and slain.drops:
            prize = self.content.items[slain.drops[0]]
            self._events.append(
                e.Dropped(state.tick, slain.kind, prize.id, prize.rarity, prize.name)
            )

    # For saves and replays.

    def snapshot(self) -> State:
        self.state.rng = self._rng.state
        return self.state

    def fingerprint(self) -> int:
        hero = self.hero
        facts = self.state.tick, self.state.inside, hero.at, hero.hp, hero.xp, hero.gold
        return crc32(repr(facts).encode())

    def summary(self) -> Summary:
        state, hero = self.state, self.hero
        return Summary(
            seed=self.setup.seed,
            hero=hero.name,
            calling=hero.kind,
            level=hero.level,
            outcome="alive",
            depth=state.tally.deepest,
            turns=state.tick,
            score=hero.xp,
        )
