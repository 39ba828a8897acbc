"""Entering and leaving dungeons, and waking in town after death."""

from app.game.core.commands import Refusal
from app.game.core.events import Event
from app.game.core.stats import refresh
from app.game.realm import events as e
from app.game.realm.gear import gear_rating
from app.game.realm.location import HeroLocation
from app.game.realm.state import Dungeon, Setup, State
from generation.errors import GenerationError
from generation.model.geometry import Pos
from generation.pipeline.seed import parse_seed
from generation.realm.model import Entrance, Instance
from generation.realm.stages import make_dungeon

_TICKS_AVOIDED = {"emergency": 150, "died": 600}
_TICKS_BOSS_AWAITED = 90


class Portals:
    """Each method that moves the hero returns the event that tells of it."""

    def __init__(self, setup: Setup, state: State, location: HeroLocation) -> None:
        self._setup, self._state, self._location = setup, state, location
        self._land, self._config = setup.overworld, setup.config
        self._content = location.outdoor_world.content

    def entrance_at(self, at: Pos) -> Entrance | None:
        return next((entrance for entrance in self._land.entrances if entrance.at == at), None)

    def enter(self) -> e.Entered:
        state, hero = self._state, self._state.hero
        if state.inside is not None or (entrance := self.entrance_at(hero.at)) is None:
            raise Refusal("There is no portal here.")
        dungeon = state.dungeons[entrance.id - 1]
        if dungeon.respawns_at is not None:
            raise Refusal(f"The portal is dark until tick {dungeon.respawns_at}.")
        dungeon.floor = dungeon.floor or self._generate(entrance, dungeon)
        state.ai.boss_due = state.tick + _TICKS_BOSS_AWAITED if dungeon.chased_out else 0
        self._location.move_to(entrance.id, dungeon.floor.entry)
        return e.Entered(
            tick=state.tick,
            dungeon=entrance.id,
            generation=dungeon.generation,
            level=hero.level,
            gear=gear_rating(self._content, hero),
            hp=hero.hp,
            max_hp=hero.max_hp,
            template=entrance.template,
            name=self._content.realm.templates[entrance.template].name,
            tier=entrance.tier,
        )

    def _generate(self, entrance: Entrance, dungeon: Dungeon) -> Instance:
        """A later generator may fail on a template that the save holds. The world must go on."""
        seed, level = parse_seed(self._setup.seed), self._state.hero.level
        try:
            return make_dungeon(
                seed, self._content, entrance, level, dungeon.generation, self._land.library
            )
        except GenerationError as error:
            dungeon.respawns_at = self._state.tick + self._config.cooldown
            raise Refusal(f"The portal goes dark: {error}.") from None

    def way_out(self) -> e.Reason | None:
        """The reason for which the hero could leave the dungeon from where they stand."""
        world, hero = self._location.dungeon_world, self._state.hero
        if world is None:
            return None
        if not world.state.monsters:
            return "cleared"
        if world.boss is None and not world.prize_waits:
            return "boss"
        if hero.hp * 100 < self._config.emergency_health * hero.max_hp:
            return "emergency"
        return "player" if hero.at == world.floor.entry else None

    def leave(self) -> e.Left:
        if reason := self.way_out():
            return self._leave(reason)
        outside = self._state.inside is None
        raise Refusal("You are outside." if outside else "The way out is where you came in.")

    def _leave(self, reason: e.Reason) -> e.Left:
        state, location = self._state, self._location
        hero, tally, world = state.hero, state.tally, location.dungeon_world
        assert world and state.inside
        entrance, dungeon = self._land.entrances[state.inside - 1], state.dungeons[state.inside - 1]
        dungeon.left_at, tally.escapes = state.tick, tally.escapes + (reason == "emergency")
        dungeon.chased_out = any(foe is world.boss and foe.aware for foe in location.view.foes())
        if world.boss is None:
            dungeon.floor = dungeon.world = None
            dungeon.respawns_at = state.tick + self._config.cooldown
            dungeon.clears, tally.clears = dungeon.clears + 1, tally.clears + 1
            tally.deepest = max(tally.deepest, entrance.tier)
        else:
            dungeon.shunned_until = state.tick + _TICKS_AVOIDED.get(reason, 0)
        location.move_to(None, self._land.town if reason == "died" else entrance.at)
        return e.Left(state.tick, entrance.id, reason, hero.hp, hero.max_hp, entrance.tier)

    def wake_in_town(self, cause: str) -> list[Event]:
        """After death. What was worn is kept, and the pack and the gold are lost."""
        state, hero, location = self._state, self._state.hero, self._location
        left = [self._leave("died")] if location.dungeon_world else []
        location.move_to(None, self._land.town)
        hero.pack, hero.gold, hero.statuses, hero.cooldowns = [], 0, [], {}
        refresh(location.world, hero)
        hero.hp, hero.mana = hero.max_hp, hero.max_mana
        location.world.look()
        state.tally.deaths += 1
        state.ai.doing = "Waking in town"
        return [*left, e.Woke(state.tick, cause)]
