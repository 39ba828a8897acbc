"""Entering and leaving dungeons, their return, and the ways back to town."""

from collections.abc import Iterator
from math import ceil

from app.game.core.commands import Refusal
from app.game.core.events import Event
from app.game.core.stats import refresh
from app.game.core.traits import add_trait, remove_trait
from app.game.core.triggers import begin_floor
from app.game.realm import events as e
from app.game.realm.ages import seed_of_age
from app.game.realm.buildings import has_service
from app.game.realm.gear import gear_rating
from app.game.realm.location import HeroLocation
from app.game.realm.orders import PORTAL_BOUNTY, claim_bounty
from app.game.realm.rematches import (
    apply_modifiers,
    modifiers_in_force,
    modifiers_of,
    roll_modifiers,
)
from app.game.realm.stances import emergency_level
from app.game.realm.state import Dungeon, Raid, Setup, State
from app.game.realm.threat import DEATH, FIRST_WIN, LATER_WIN, RETREAT, rules_of, shift_threat
from app.game.realm.worlds import DungeonWorld
from generation.errors import GenerationError
from generation.model.geometry import Pos
from generation.realm.model import Entrance, Instance
from generation.realm.stages import make_dungeon

_TICKS_AVOIDED = {"emergency": 150, "died": 600}
_TICKS_BOSS_AWAITED = 30


class Portals:
    """Each method that moves the hero returns the event that tells of it."""

    def __init__(self, setup: Setup, state: State, location: HeroLocation) -> None:
        self._setup, self._state, self._location = setup, state, location
        self._land, self._config = location.outdoor_world.floor, setup.config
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
        is_new = dungeon.world is None
        self._location.move_to(entrance.id, dungeon.floor.entry)
        world, modifiers = self._location.dungeon_world, modifiers_of(self._content, dungeon)
        assert world
        for trait in filter(None, (modifier.hero for modifier in modifiers)):
            add_trait(world, hero, trait)
        if is_new:
            apply_modifiers(world, modifiers_in_force(self._content, state.age, dungeon))
            begin_floor(world, hero)
        state.raid = Raid(state.tick, hero.gold, hero.level, world.elites)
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
            modifiers=tuple(dungeon.modifiers),
        )

    def _generate(self, entrance: Entrance, dungeon: Dungeon) -> Instance:
        """A later generator may fail on a template that the save holds. The world must go on."""
        seed, level = seed_of_age(self._setup.seed, self._state.age.number), self._state.hero.level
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
        if hero.hp * 100 < emergency_level(self._config, self._state.orders.stance) * hero.max_hp:
            return "emergency"
        return "player" if hero.at == world.floor.entry else None

    def leave(self) -> list[Event]:
        if reason := self.way_out():
            return self._leave(reason)
        outside = self._state.inside is None
        raise Refusal("You are outside." if outside else "The way out is where you came in.")

    def _leave(self, reason: e.Reason) -> list[Event]:
        state, location = self._state, self._location
        hero, tally, world = state.hero, state.tally, location.dungeon_world
        assert world and state.inside
        entrance, dungeon = self._land.entrances[state.inside - 1], state.dungeons[state.inside - 1]
        dungeon.left_at, tally.escapes = state.tick, tally.escapes + (reason == "emergency")
        dungeon.chased_out = any(foe is world.boss and foe.aware for foe in location.view.foes())
        dungeon.left_from = hero.at if world.boss else None
        modifiers = modifiers_of(self._content, dungeon)
        if world.boss is None:
            threat = LATER_WIN if dungeon.clears else FIRST_WIN
        else:
            threat = RETREAT * (reason == "emergency") + DEATH * (reason == "died")
        summary = self._summary(world, dungeon, reason, shift_threat(state.age, threat))
        if world.boss is None:
            dungeon.floor = dungeon.world = None
            dungeon.respawns_at, dungeon.retreats = state.tick + self._config.cooldown, 0
            dungeon.clears, tally.clears = dungeon.clears + 1, tally.clears + 1
            tally.deepest = max(tally.deepest, entrance.tier)
            claim_bounty(location.outdoor_world, state, entrance.at, PORTAL_BOUNTY * entrance.tier)
        else:
            dungeon.shunned_until = state.tick + _TICKS_AVOIDED.get(reason, 0)
            dungeon.retreats += reason in _TICKS_AVOIDED
        left = e.Left(state.tick, entrance.id, reason, hero.hp, hero.max_hp, entrance.tier)
        for trait in filter(None, (modifier.hero for modifier in modifiers)):
            if all(rule.hero != trait for rule in rules_of(self._content, state.age)):
                remove_trait(world, hero, trait)
        state.raid = None
        location.move_to(None, self._land.town if reason == "died" else entrance.at)
        return [left, summary]

    def _summary(
        self, world: DungeonWorld, dungeon: Dungeon, reason: e.Reason, threat: int
    ) -> e.RaidEnded:
        state, hero, boss = self._state, self._state.hero, world.boss
        raid = state.raid or Raid(state.tick, hero.gold, hero.level)
        return e.RaidEnded(
            name=world.template.name,
            tier=world.floor.tier,
            boss=self._content.monsters[world.template.boss].name,
            won=boss is None,
            first=not dungeon.clears,
            died=reason == "died",
            boss_health=ceil(100 * boss.health) if boss else 0,
            modifiers=tuple(each.name for each in modifiers_of(self._content, dungeon)),
            rooms=world.progress()[:2],
            ticks=state.tick - raid.began_at,
            slain=raid.slain,
            elites=max(0, raid.elites - world.elites),
            lowest_health=min(raid.lowest_health, ceil(100 * hero.health)),
            gold=hero.gold - raid.gold,
            levels=hero.level - raid.level,
            prize=raid.prize,
            threat=threat,
        )

    def respawn_due(self) -> Iterator[e.Respawned]:
        """Light the portals whose cooldown ends on this tick."""
        state, rng = self._state, self._location.outdoor_world.rng
        for entrance, dungeon in zip(self._land.entrances, state.dungeons, strict=True):
            if dungeon.respawns_at == state.tick:
                dungeon.generation, dungeon.respawns_at = dungeon.generation + 1, None
                dungeon.modifiers = roll_modifiers(self._content, dungeon, rng)
                name = self._content.realm.templates[entrance.template].name
                modifiers = tuple(each.name for each in modifiers_of(self._content, dungeon))
                yield e.Respawned(state.tick, entrance.id, dungeon.generation, name, modifiers)

    def recall(self) -> e.Remark:
        state, location = self._state, self._location
        if not has_service(self._content, state.age, "recall"):
            raise Refusal("The town has no waystone.")
        if location.dungeon_world or any(foe.aware for foe in location.view.foes()):
            raise Refusal("The waystone answers only in the open, with no foe at your heels.")
        location.move_to(None, self._land.town)
        return e.Remark("The waystone hums, and you are in the square.", "dim")

    def wake_in_town(self, cause: str) -> list[Event]:
        """After death. What was worn is kept. Without a sanctuary, the pack and gold are lost."""
        state, hero, location = self._state, self._state.hero, self._location
        if location.dungeon_world:
            left = self._leave("died")
        else:
            left = []
            shift_threat(state.age, DEATH)
        location.move_to(None, self._land.town)
        hero.statuses, hero.cooldowns = [], {}
        if not (kept := has_service(self._content, state.age, "sanctuary")):
            hero.pack, hero.gold = [], 0
        refresh(location.world, hero)
        hero.hp, hero.mana = hero.max_hp, hero.max_mana
        location.world.look()
        state.tally.deaths += 1
        state.ai.doing = "Waking in town"
        return [*left, e.Woke(state.tick, cause, kept)]
