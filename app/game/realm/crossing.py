"""The worlds of one Realm, and how the hero goes from one to another."""

from dataclasses import replace

from app.game.core.commands import Refusal
from app.game.core.effects import CORE_HANDLERS
from app.game.core.events import Event
from app.game.core.growth import make_hero
from app.game.core.referee import Referee
from app.game.core.stats import refresh
from app.game.grid.effects import free_tiles_near
from app.game.grid.state import TURN, Creature
from app.game.grid.view import HeroView
from app.game.realm import events as e
from app.game.realm.gear import gear_rating
from app.game.realm.mind.common import forget_foes
from app.game.realm.mind.outdoors import GOALS
from app.game.realm.mind.raid import RAID_GOALS
from app.game.realm.mind.scorer import GoalScorer, weigh
from app.game.realm.mind.situation import Situation
from app.game.realm.state import AIState, Dungeon, Setup, State
from app.game.realm.views import DepthsView, WildsView
from app.game.realm.worlds import APTITUDES, Depths, RealmWorld, Wilds
from generation.errors import GenerationError
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.pipeline.seed import parse_seed
from generation.realm.model import Entrance, Instance
from generation.realm.stages import make_dungeon

_SHAKEN = {"emergency": 150, "died": 600}
_BOSS_AWAITED = 90


class Crossings:
    """All of a `WorldLoop` but its clock."""

    world: RealmWorld
    view: HeroView
    """The world that the hero is in, and what they know of it."""

    def __init__(self, setup: Setup, state: State | None = None) -> None:
        self.setup, self.config = setup, setup.config
        self.land = land = setup.overworld
        realm, tuning = setup.content.realm, setup.content.tuning
        tuning = replace(tuning, heal_turns=realm.heal_turns, level_xp=realm.level_xp)
        self.content = replace(setup.content, tuning=tuning)
        self._rng = DeterministicRNG(setup.seed, Domain.PLAY, "realm")
        if state:
            self._rng.state = state.rng
        self.state = state or self._beginning()
        self.hero, self._events = self.state.hero, list[Event]()
        self.wilds = Wilds(self.content, self._rng, self.land, self.hero, self.state.overworld)
        self.wilds_view = WildsView(self.wilds)
        self.now = Situation(setup, self.content, self.state)
        self._open(self.state.inside)
        self.world.look()
        if state is None:
            for camp in self.land.camps:
                self.wilds.muster(camp)
            weigh(self._goals(), self.now)
        elif (len(state.dungeons), len(state.musters)) != (len(land.entrances), len(land.camps)):
            raise ValueError("the state is of another overworld")
        self.now.update(self.view)

    def _beginning(self) -> State:
        referee = Referee(self.content, self._rng, APTITUDES, CORE_HANDLERS)
        calling = self.content.classes[self.setup.calling]
        return State(
            hero=make_hero(referee, Creature, calling, at=self.land.town, energy=TURN),
            dungeons=[Dungeon() for _ in self.land.entrances],
            musters=[None] * len(self.land.camps),
        )

    def _open(self, inside: int | None) -> None:
        self.state.inside = inside
        if inside is None:
            self.world, self.view = self.wilds, self.wilds_view
            return
        dungeon = self.state.dungeons[inside - 1]
        if dungeon.floor is None:
            raise ValueError("the hero is in a dungeon that does not exist")
        self.world = Depths(self.content, self._rng, dungeon.floor, self.hero, dungeon.world)
        self.view, dungeon.world = DepthsView(self.world), self.world.state

    @property
    def depths(self) -> Depths | None:
        """The dungeon that the hero is in."""
        return self.world if isinstance(self.world, Depths) else None

    def _goals(self) -> tuple[GoalScorer, ...]:
        self.now.update(self.view)
        return GOALS if self.state.inside is None else RAID_GOALS

    def entrance_at(self, at: Pos) -> Entrance | None:
        return next((entrance for entrance in self.land.entrances if entrance.at == at), None)

    def _enter(self) -> None:
        state, hero = self.state, self.hero
        if self.depths or (entrance := self.entrance_at(hero.at)) is None:
            raise Refusal("There is no portal here.")
        dungeon = state.dungeons[entrance.id - 1]
        if dungeon.respawns_at is not None:
            raise Refusal(f"The portal is dark until tick {dungeon.respawns_at}.")
        dungeon.floor = dungeon.floor or self._make(entrance, dungeon)
        self._events.append(
            e.Entered(
                tick=state.tick,
                dungeon=entrance.id,
                generation=dungeon.generation,
                level=hero.level,
                gear=gear_rating(self.content, hero),
                hp=hero.hp,
                max_hp=hero.max_hp,
                template=entrance.template,
                name=self.now.name_of(entrance),
                tier=entrance.tier,
            )
        )
        state.mind.boss_due = state.tick + _BOSS_AWAITED if dungeon.chased_out else 0
        self._cross(entrance.id, dungeon.floor.entry)

    def _make(self, entrance: Entrance, dungeon: Dungeon) -> Instance:
        """A later generator may fail on a template that the save froze. The world must go on."""
        seed, level, library = parse_seed(self.setup.seed), self.hero.level, self.land.library
        try:
            return make_dungeon(seed, self.content, entrance, level, dungeon.generation, library)
        except GenerationError as error:
            dungeon.respawns_at = self.state.tick + self.config.cooldown
            raise Refusal(f"The portal goes dark: {error}.") from None

    def way_out(self) -> e.Reason | None:
        """The reason for which the hero could leave the dungeon from where they stand."""
        depths, hero = self.depths, self.hero
        if depths is None:
            return None
        if not depths.state.monsters:
            return "cleared"
        if depths.boss is None and not depths.prize_waits:
            return "boss"
        if hero.hp * 100 < self.config.emergency_health * hero.max_hp:
            return "emergency"
        return "player" if hero.at == depths.floor.entry else None

    def _reason_to_leave(self) -> e.Reason:
        if (reason := self.way_out()) is None:
            raise Refusal(
                "The way out is where you came in." if self.depths else "You are outside."
            )
        return reason

    def _leave(self, reason: e.Reason) -> None:
        state, hero, tally, depths = self.state, self.hero, self.state.tally, self.depths
        assert depths and state.inside
        entrance, dungeon = self.land.entrances[state.inside - 1], state.dungeons[state.inside - 1]
        self._events.append(
            e.Left(state.tick, entrance.id, reason, hero.hp, hero.max_hp, entrance.tier)
        )
        dungeon.left_at, tally.escapes = state.tick, tally.escapes + (reason == "emergency")
        dungeon.chased_out = any(foe is depths.boss and foe.aware for foe in self.view.foes())
        if depths.boss is None:
            dungeon.floor = dungeon.world = None
            dungeon.respawns_at = state.tick + self.config.cooldown
            dungeon.clears, tally.clears = dungeon.clears + 1, tally.clears + 1
            tally.deepest = max(tally.deepest, entrance.tier)
        else:
            dungeon.shunned_until = state.tick + _SHAKEN.get(reason, 0)
        self._cross(None, self.land.town if reason == "died" else entrance.at)

    def _wake_in_town(self, cause: str) -> None:
        """What was worn is kept. The pack and the purse are lost."""
        hero = self.hero
        if self.depths:
            self._leave("died")
        else:
            self._cross(None, self.land.town)
        hero.pack, hero.gold, hero.statuses, hero.cooldowns = [], 0, [], {}
        refresh(self.world, hero)
        hero.hp, hero.mana = hero.max_hp, hero.max_mana
        self.world.look()
        self.state.tally.deaths += 1
        self.state.mind.doing = "Waking in town"
        self._events.append(e.Woke(self.state.tick, cause))

    def _cross(self, inside: int | None, at: Pos) -> None:
        hero, mind = self.hero, self.state.mind
        hero.at, hero.energy = at, 0
        self._open(inside)
        if any(monster.at == at for monster in self.world.state.monsters):
            hero.at = next(iter(free_tiles_near(self.world, at, 1)), at)
        self.world.look()
        forget_foes(self.now)
        mind.state = AIState.RESTING if inside is None else AIState.IN_DUNGEON
        mind.goal, mind.portal, mind.swept = "", None, b""
        weigh(self._goals(), self.now)
