"""The hero's goals in the overworld."""

from app.game.grid.attack_estimates import forecast
from app.game.grid.commands import Wait
from app.game.realm.commands import Recall, Sleep
from app.game.realm.goals.fight_and_loot import FightGoal, LootGoal
from app.game.realm.goals.raiding import DungeonGoal, is_outgrown, open_portals
from app.game.realm.goals.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.goals.situation import Situation
from app.game.realm.goals.town import BuildGoal, CraftGoal, TradeGoal
from app.game.realm.state import AIState
from generation.content.realm import TIERS
from generation.model.geometry import manhattan
from generation.realm.model import ENTRANCES_PER_TIER
from generation.words import counted

_WORN_OUT = 0.6
_LOSING = 0.4
_FIT_FOR_A_BAND = 0.85
_BOUNTY = 0.79
_BOLD_TRUSTS_WALLS = 60
_RECALL_SAVES = 10


class RestGoal(GoalScorer):
    name, state = "rest", AIState.RESTING

    def score(self, now: Situation) -> Rating:
        health = now.hero.health
        if now.hunters:
            return 0.01, "not while hunted"
        if health == 1:
            return 0.01, "at full health"
        if health < _WORN_OUT or now.ai.goal == self.name:
            return 0.87 if now.known_bands() else 0.82, f"health at {health:.0%}"
        if health < _FIT_FOR_A_BAND and now.known_bands():
            return 0.87, "a band must be met"
        if open_portals(now):
            return 0.73, "must be whole to go in"
        return 0.5 * (1 - health), f"health at {health:.0%}"

    def act(self, now: Situation) -> Plan:
        if now.hero.health == 1:
            return _await_a_portal(now) or Plan(Wait(), "Waiting for a camp or a portal to light")
        if now.in_town and now.hero.health < _WORN_OUT and not now.known_bands():
            return Plan(Sleep(), "Sleeping at the inn")
        return Plan(Wait(), "Resting by a small fire")


def _await_a_portal(now: Situation) -> Plan | None:
    """With nothing else to do, be at the one that will be worth entering soonest."""
    due = {
        entrance: max(dungeon.respawns_at or 0, dungeon.shunned_until)
        for entrance in now.portals
        if not (now.shortfalls[entrance.tier] or is_outgrown(now, entrance))
        for dungeon in [now.state.dungeons[entrance.id - 1]]
    }
    if not (coming := [entrance for entrance, tick in due.items() if tick > now.state.tick]):
        return None
    first = min(coming, key=due.__getitem__)
    return plan(now.walk(now.view.grid.tile(first.at)), f"Going early to the {now.name_of(first)}")


def _only_gear_lacks(now: Situation) -> bool:
    """Whether the hero has the level for the next tier."""
    top = now.top_tier
    return top < TIERS[-1] and now.hero.level >= now.thresholds(top + 1)[0]


class ExploreGoal(GoalScorer):
    name, state = "explore", AIState.EXPLORING

    def score(self, now: Situation) -> Rating:
        if not now.view.frontier & now.safe:
            return 0, "all safe land is mapped"
        top, bounty = now.top_tier, now.state.orders.bounty
        if bounty and bounty not in now.view.seen:
            return 0.69, "seeks the bounty"
        found = sum(portal.tier == top for portal in now.portals)
        if top and found < ENTRANCES_PER_TIER:
            return 0.66, "seeks a second portal" if found else f"seeks a tier {top} portal"
        held_back = now.pack_report.missing and _only_gear_lacks(now)
        if held_back and not any(now.wanted_from[camp] for camp in now.camps):
            return 0.66, "seeks a richer camp"
        return (0.55, "needs a camp to raid") if not now.camps else (0.3, "land is unmapped")

    def act(self, now: Situation) -> Plan | None:
        frontier, bounty = now.view.frontier & now.safe, now.state.orders.bounty
        if frontier and bounty and bounty not in now.view.seen:
            nearest = min(frontier, key=lambda at: manhattan(at, bounty))
            if move := now.walk(now.view.grid.tile(nearest)):
                return Plan(move, "Looking for the bounty")
        return plan(now.walk(now.view.frontier), "Mapping the land")


class CampGoal(FightGoal):
    """Outdoors, the hero also goes looking for a fight."""

    def score(self, now: Situation) -> Rating:
        at_hand = super().score(now)
        if at_hand[0]:
            return at_hand
        index, bounty = self._choose(now), now.state.orders.bounty
        if index is not None and now.land.camps[index].at == bounty:
            return _BOUNTY, "for the bounty"
        value, why = (0, "no camp to raid") if index is None else self._worth(now, index)
        for camp in now.land.camps:
            level = now.content.realm.camps[camp.id].level
            if camp.at == bounty and level > now.hero.level:
                why = f"bounty needs level {level}"
        return value, why

    def _worth(self, now: Situation, index: int) -> Rating:
        top, wanted = now.top_tier, now.wanted_from[index]
        if wanted:
            short = _only_gear_lacks(now)
            name = now.content.items[wanted[0]].name
            return (
                0.64 if short or not top else 0.45,
                f"needs {now.pack_report.missing[wanted[0]]} {name}",
            )
        return 0.2 if top or now.pack_report.missing else 0.5, "for the experience"

    def _choose(self, now: Situation) -> int | None:
        ai, lit = now.ai, [index for index in now.camps if now.state.camps_refill_at[index] is None]
        camps, at = now.land.camps, now.hero.at
        lit = [index for index in lit if camps[index].at == now.state.orders.bounty] or lit
        if ai.camp not in lit or ai.goal != self.name:
            ai.camp = max(
                lit,
                key=lambda n: (len(now.wanted_from[n]), -manhattan(camps[n].at, at)),
                default=None,
            )
        return ai.camp

    def act(self, now: Situation) -> Plan | None:
        if FightGoal.score(self, now)[0]:
            return super().act(now)
        assert now.ai.camp is not None
        camp = now.land.camps[now.ai.camp]
        name = now.content.realm.camps[camp.id].name.lower()
        if now.hero.at == camp.at:
            return Plan(Wait(), f"Lying in wait at the {name}")
        return plan(now.walk(now.view.grid.tile(camp.at)), f"Marching on the {name}")


class FleeGoal(GoalScorer):
    name, state = "flee", AIState.FLEEING

    def score(self, now: Situation) -> Rating:
        hero = now.hero
        if any(foe.home is None for foe in now.hunters):
            return 0, "raiders would follow"
        if now.hunters and not now.in_town:
            cost = sum(forecast(now.content, hero, foe).wounds for foe in now.hunters)
            if cost >= hero.hp and (hero.health < _LOSING or now.ai.goal == self.name):
                return 0.97, "this fight is lost"
        if not now.foes and hero.at not in now.safe:
            return 0.86, "too near a strong camp"
        return 0, "in no danger"

    def act(self, now: Situation) -> Plan | None:
        now.ai.combat.last_seen = None
        if now.hunters:
            return plan(now.walk(now.town), "Running for town")
        return plan(now.walk(now.safe), "Backing away")


class DefendGoal(GoalScorer):
    name, state = "defend", AIState.DEFENDING

    def score(self, now: Situation) -> Rating:
        if not (bands := now.known_bands()):
            heard = any(band.known for band in now.state.age.bands)
            return 0, "a band, out of reach" if heard else "no alarm"
        band, town = bands[0], now.state.age.town_health
        if not band.siege_ticks:
            return now.stance.meets_bands, f"a band {counted(now.bands.distance(band), 'step')} out"
        if now.state.orders.stance == "bold" and town > _BOLD_TRUSTS_WALLS:
            return now.stance.meets_bands, "the walls will hold"
        return 0.85, f"besieged, town at {town}"

    def act(self, now: Situation) -> Plan | None:
        band = now.known_bands()[0]
        raiders = now.bands.raiders(band)
        away = min(manhattan(raider.at, now.hero.at) for raider in raiders)
        if (
            now.has("recall")
            and not now.in_town
            and away > now.bands.distance(band) + _RECALL_SAVES
        ):
            return Plan(Recall(), "Calling on the waystone")
        verb = "Running to lift the siege of" if band.siege_ticks else "Going to head off"
        if move := now.walk(now.view.grid.tiles(raider.at for raider in raiders)):
            return Plan(move, f"{verb} {band.name}")
        return None


OVERWORLD_GOALS: tuple[GoalScorer, ...] = (
    RestGoal(), ExploreGoal(), CampGoal(), LootGoal(), TradeGoal(), CraftGoal(), FleeGoal(),
    DungeonGoal(), BuildGoal(), DefendGoal(),
)  # fmt: skip
