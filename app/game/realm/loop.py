"""The one clock, which ticks the overworld and every dungeon. Only the hero crosses between."""

from dataclasses import replace
from math import ceil
from zlib import crc32

from app.game.core.commands import ChooseTalent, Refusal
from app.game.core.events import Died, Event, Refused
from app.game.core.run import Summary
from app.game.core.talent_appraisal import best_trait
from app.game.core.talents import TalentOffer, choose_talent
from app.game.grid import turns
from app.game.grid.ai.exploring import heeding_clouds
from app.game.grid.ai.looting import Looter
from app.game.grid.commands import Cast, GridCommand, Move, Wait
from app.game.grid.events import Slain
from app.game.grid.state import TURN
from app.game.grid.view import HeroView
from app.game.realm import events as e
from app.game.realm.ages import begin_next_age, first_state, open_last_dungeon, outcome_due
from app.game.realm.bands import TICKS_A_STEP, Bands
from app.game.realm.chronicle import opening_sentences, record
from app.game.realm.commands import (
    Advance,
    Enter,
    HeroCommand,
    Leave,
    Order,
    RealmCommand,
    Recall,
    TownCommand,
)
from app.game.realm.goals.dungeon import DUNGEON_GOALS
from app.game.realm.goals.fight_and_loot import forget_foes
from app.game.realm.goals.overworld import OVERWORLD_GOALS
from app.game.realm.goals.scorer import GoalScorer, decide, score_goals
from app.game.realm.goals.situation import Situation
from app.game.realm.location import HeroLocation
from app.game.realm.orders import CAMP_BOUNTY, claim_bounty, give_order
from app.game.realm.portals import Portals
from app.game.realm.state import AIState, Entry, Raid, Setup, State
from app.game.realm.threat import CAMP_CLEARED, shift_threat, threat_rate
from app.game.realm.town import use_town
from app.game.realm.worlds import DungeonWorld, OutdoorWorld, RealmWorld
from generation.model.geometry import within
from generation.pipeline.rng import DeterministicRNG, Domain

_MOST_FREE_COMMANDS = 30
"""How many commands that take no time may come before one that does."""
_REFILL_DISTANCE = 5


class WorldLoop:
    """A Realm in play. It takes a command and returns events."""

    def __init__(self, setup: Setup, state: State | None = None) -> None:
        self.setup, self.config = setup, setup.config
        realm, tuning = setup.content.realm, setup.content.tuning
        tuning = replace(tuning, heal_turns=realm.heal_turns, level_xp=realm.level_xp)
        self.content = replace(setup.content, tuning=tuning)
        self._rng = DeterministicRNG(setup.seed, Domain.PLAY, "realm")
        if state:
            self._rng.state = state.rng
        self.state = state or first_state(setup, self.content, self._rng)
        self._events = list[Event]()
        self._open_land(is_new=state is None)
        if state is None:
            self.state.age.chronicle.append(
                Entry(0, " ".join(opening_sentences(self.content, self.state)))
            )

    def _open_land(self, *, is_new: bool) -> None:
        """Make all that depends on the land and the hero, which change with the age."""
        setup, state = self.setup, self.state
        self.land = land = state.land or setup.overworld
        counts = len(state.dungeons), len(state.camps_refill_at)
        if counts != (len(land.entrances), len(land.camps)):
            raise ValueError("the state is of another overworld")
        self.hero = state.hero
        self.outdoor_world = OutdoorWorld(self.content, self._rng, land, self.hero, state.overworld)
        self._location = HeroLocation(self.outdoor_world, state)
        self.outdoor_view = self._location.outdoor_view
        self.portals = Portals(setup, state, self._location)
        self.bands = Bands(self.outdoor_world, state)
        self.now = Situation(setup, self.outdoor_world, state, self.bands)
        if is_new:
            for camp in land.camps:
                self.outdoor_world.fill_camp(camp)
            score_goals(self._goals(), self.now)
        self.now.update(self.view)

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

    def talent_offer(self) -> TalentOffer | None:
        return self.now.talent_offer()

    def do(self, command: RealmCommand) -> list[Event]:
        """Once an age has ended, any command but an order only begins the next."""
        if isinstance(command, Order):
            self._give_order(command)
        elif self.state.age.outcome:
            self.state.tick += 1
            began = begin_next_age(self.setup, self.outdoor_world, self.state)
            self._open_land(is_new=True)
            self._tell(began)
        elif isinstance(command, Advance):
            self._tick(by_ai=True)
        else:
            self._until_ready()
            if not self.state.age.outcome:
                self._act(command)
                self._until_ready()
            if not self.state.age.outcome:
                self.state.ai.goal, self.state.ai.doing = "", "Taking stock"
                score_goals(self._goals(), self.now)
        events, self._events = self._events, []
        return events

    def _give_order(self, order: Order) -> None:
        try:
            self._tell(give_order(self.content, self.land, self.state, order))
        except Refusal as refusal:
            self._tell(Refused(str(refusal)))
        if not self.state.age.outcome:
            score_goals(self._goals(), self.now)

    def _tell(self, *events: Event) -> None:
        for event in events:
            self._events.append(event)
            record(self.content, self.state, event)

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
        while not (turns.is_ready(self.hero) or self.state.age.outcome):
            self._tick(by_ai=False)

    def _tick(self, *, by_ai: bool) -> None:
        state = self.state
        state.tick, state.age.ticks = state.tick + 1, state.age.ticks + 1
        if by_ai:
            self._let_hero_act()
        turns.tick(self.world)
        if state.raid:
            state.raid.lowest_health = min(state.raid.lowest_health, ceil(100 * self.hero.health))
        self._record()
        if state.tick % TICKS_A_STEP == 0:
            self._refill_camps()
            self._advance_threat_and_bands()
            self._record()
        self._tell(*self.portals.respawn_due())
        if state.inside is None:
            self._check_age_progress()

    def _advance_threat_and_bands(self) -> None:
        age, below = self.state.age, self.dungeon_world
        if not age.town_health:
            return
        shift_threat(age, TICKS_A_STEP * threat_rate(self.content, self.land, self.state))
        self.bands.advance()
        if below and not age.town_health:
            self.outdoor_world.emit(e.TownBreached(self.state.tick, below.template.last))

    def _check_age_progress(self) -> None:
        state, age, hero = self.state, self.state.age, self.hero
        if outcome := outcome_due(self.content, self.land, state):
            age.outcome, state.ai.goal, state.ai.scores = outcome, "", []
            self._location.move_to(None, self.land.town)
            state.ai.doing = "Hanging up the sword" if outcome == "won" else "Standing in the ashes"
            self._tell(
                e.AgeEnded(state.tick, outcome, age.number, age.ticks, hero.name, hero.level)
            )
        elif entrance := open_last_dungeon(self.outdoor_world, state):
            self._open_land(is_new=False)
            self.outdoor_world.memory.remember(self.land.grid.tile(entrance.at).grown())
            self._tell(e.LastDungeonOpened(state.tick, entrance.id, self.now.name_of(entrance)))

    def _let_hero_act(self) -> None:
        """A hero who is refused, or spends no time, loses the turn: the clock never stops."""
        while turns.is_ready(self.hero) and (offer := self.talent_offer()):
            trait, reason = best_trait(self.content, self.hero, offer.options)
            self._act(ChooseTalent(trait.id))
            self._tell(e.ChoiceExplained(trait.name, reason))
        for _ in range(_MOST_FREE_COMMANDS):
            if not turns.is_ready(self.hero):
                return
            logged, plan = len(self._events), decide(self._goals(), self.now)
            command = plan.command
            if isinstance(command, Move):
                command = heeding_clouds(self.view, command)
            self._act(command)
            if any(isinstance(event, Refused) for event in self._events[logged:]):
                break
            if plan.said:
                self._tell(plan.said)
        # Something unseen may be in the way of a skill, and a step towards it brings it to light.
        aimed_at = [command.at] if isinstance(command, Cast) and command.at else []
        self._act(self.now.walk(self.view.grid.tiles(aimed_at)) or Wait())

    def _refill_camps(self) -> None:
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
            if isinstance(command, Enter | Leave | Recall):
                self._travel(command)
            elif isinstance(command, ChooseTalent):
                choose_talent(self.world, self.hero, "realm", self.now.seed, command.talent)
            elif isinstance(command, TownCommand):
                if self.dungeon_world or not self.outdoor_world.in_town:
                    raise Refusal("That can only be done in town.")
                use_town(self.outdoor_world, self.state, self.now.seed, command)
            else:
                self._act_on_the_grid(command)
        except Refusal as refusal:
            self.world.emit(Refused(str(refusal)))
        self._record()

    def _travel(self, command: Enter | Leave | Recall) -> None:
        portals = self.portals
        if isinstance(command, Leave):
            self._tell(*portals.leave())
        else:
            self._tell(portals.enter() if isinstance(command, Enter) else portals.recall())
        if mood := self.world.mood:
            self._tell(mood)
        self.hero.energy = TURN
        turns.end_hero_turn(self.world)
        self._reset_ai()

    def _act_on_the_grid(self, command: GridCommand) -> None:
        """With no foe in sight, waiting is a rest, and a step in the open may be a ride."""
        hero, was_at = self.hero, self.hero.at
        if isinstance(command, Wait) and not self.view.foes():
            self.state.tally.idle += 1
            regained = 1 + hero.max_hp * self.content.realm.ages.rest_percent // 100
            hero.hp = min(hero.max_hp, hero.hp + regained)
        turns.act(self.world, command)
        moved_outdoors = isinstance(command, Move) and hero.at != was_at and not self.dungeon_world
        if moved_outdoors and self.now.has("mounts") and not self.view.foes():
            hero.energy += TURN // 2

    def _record(self) -> None:
        """Collect the events of the hero's world and the overworld, and deal with any death."""
        here, outdoors, cause = self.world, self.outdoor_world, None
        while here.events or outdoors.events:
            for event in (*here.take_events(), *outdoors.take_events()):
                self._tell(event)
                if isinstance(event, Slain):
                    self._note_slain(event)
                elif isinstance(event, Died) and event.who.hero:
                    cause = event.cause
        if cause is not None:
            if not self.dungeon_world:
                self.bands.sack()
            self._tell(*self.portals.wake_in_town(cause), *outdoors.take_events())
            self._reset_ai()

    def _note_slain(self, slain: Slain) -> None:
        state = self.state
        forget_foes(self.now)  # The time spent on this foe does not count against the others.
        if self.dungeon_world is None:
            self.bands.note_deaths()
            for index, camp in enumerate(self.land.camps):
                if state.camps_refill_at[index] is None and not self.outdoor_world.members(camp):
                    state.camps_refill_at[index] = state.tick + self.config.camp_cooldown
                    shift_threat(state.age, CAMP_CLEARED)
                    claim_bounty(self.outdoor_world, state, camp.at, CAMP_BOUNTY * camp.grade)
            return
        state.raid = raid = state.raid or Raid(state.tick, self.hero.gold, self.hero.level)
        raid.slain += 1
        if slain.boss and slain.drops:
            prize = self.content.items[slain.drops[0]]
            raid.prize = prize.name
            self._tell(e.Dropped(state.tick, slain.kind, prize.id, prize.rarity, prize.name))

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
