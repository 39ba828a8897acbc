"""The hero's eight goals in the overworld."""

from app.game.grid.commands import Buy, Sell, Wait
from app.game.grid.describe import forecast
from app.game.realm.commands import Craft, Enter, Sleep
from app.game.realm.goals.fight_and_loot import FightGoal, LootGoal
from app.game.realm.goals.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.goals.situation import Situation
from app.game.realm.state import AIState
from generation.content.realm import TIERS
from generation.model.geometry import manhattan
from generation.realm.model import Entrance

_WORN_OUT = 0.6
_LOSING = 0.4
_HEAVY_PACK = 12
_TICKS_TO_MISS_A_TIER = 2400


class RestGoal(GoalScorer):
    name, state = "rest", AIState.RESTING

    def score(self, now: Situation) -> Rating:
        health = now.hero.health
        if now.hunters:
            return 0.01, "not while hunted"
        if health == 1:
            return 0.01, "at full health"
        if health < _WORN_OUT or now.ai.goal == self.name:
            return 0.82, f"health at {health:.0%}"
        if open_portals(now):
            return 0.73, "must be whole to go in"
        return 0.5 * (1 - health), f"health at {health:.0%}"

    def act(self, now: Situation) -> Plan:
        if now.hero.health == 1:
            return Plan(Wait(), "Waiting for a camp or a portal to light")
        if now.in_town:
            return Plan(Sleep(), "Sleeping at the inn")
        return Plan(Wait(), "Resting by a small fire")


def _only_gear_lacks(now: Situation) -> bool:
    """Whether the hero has the level for the next tier."""
    top = now.top_tier()
    return top < TIERS[-1] and now.hero.level >= now.config.thresholds(top + 1)[0]


def _wanted_from(now: Situation, camp: int) -> list[str]:
    """The missing materials that a camp drops, once for each chance of them."""
    kind = now.content.realm.camps[now.land.camps[camp].id]
    return [material for material in kind.materials if material in now.pack_report.missing]


class ExploreGoal(GoalScorer):
    name, state = "explore", AIState.EXPLORING

    def score(self, now: Situation) -> Rating:
        if not now.view.frontier & now.safe:
            return 0, "all safe land is mapped"
        top = now.top_tier()
        if top and all(portal.tier != top for portal in now.portals):
            return 0.66, f"seeks a tier {top} portal"
        held_back = now.pack_report.missing and _only_gear_lacks(now)
        if held_back and not any(_wanted_from(now, camp) for camp in now.camps):
            return 0.66, "seeks a richer camp"
        return (0.55, "needs a camp to raid") if not now.camps else (0.3, "land is unmapped")

    def act(self, now: Situation) -> Plan | None:
        return plan(now.walk(now.view.frontier), "Mapping the land")


class CampGoal(FightGoal):
    """Outdoors, the hero also goes looking for a fight."""

    def score(self, now: Situation) -> Rating:
        at_hand = super().score(now)
        if at_hand[0]:
            return at_hand
        if (index := self._choose(now)) is None:
            return 0, "no camp to raid"
        top, wanted = now.top_tier(), _wanted_from(now, index)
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
        if ai.camp not in lit or ai.goal != self.name:
            camps, at = now.land.camps, now.hero.at
            ai.camp = max(
                lit,
                key=lambda n: (len(_wanted_from(now, n)), -manhattan(camps[n].at, at)),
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


class TradeGoal(GoalScorer):
    name, state = "trade", AIState.TRADING

    def score(self, now: Situation) -> Rating:
        pack_report, spare = now.pack_report, len(now.pack_report.spare)
        if not spare and pack_report.to_buy is None:
            return 0, "nothing to trade"
        why = f"has {spare} to sell" if spare else "short of potions"
        if now.in_town or spare >= _HEAVY_PACK:
            return 0.84 if now.in_town else 0.74, why
        if pack_report.to_buy is not None and not pack_report.potions:
            return 0.62, "out of potions"
        return 0.1 + 0.03 * spare, why

    def act(self, now: Situation) -> Plan | None:
        pack_report, items = now.pack_report, now.content.items
        if not now.in_town:
            return plan(now.walk(now.town), "Walking to the market")
        if pack_report.spare:
            name = items[now.hero.pack[pack_report.spare[0]].id].name
            return Plan(Sell(pack_report.spare[0]), f"Selling the {name}")
        return plan(
            None if pack_report.to_buy is None else Buy(pack_report.to_buy), "Buying a potion"
        )


class CraftGoal(GoalScorer):
    name, state = "craft", AIState.CRAFTING

    def score(self, now: Situation) -> Rating:
        pack_report = now.pack_report
        if not pack_report.craftable:
            return 0, "lacks materials" if pack_report.missing else "has the best"
        why = f"gear {pack_report.gear} could be {pack_report.gear_if_crafted}"
        if now.in_town:
            return 0.8, why
        if not pack_report.missing or now.top_tier(pack_report.gear_if_crafted) > now.top_tier():
            return 0.72, why
        return 0.35 + 0.05 * len(pack_report.craftable), why

    def act(self, now: Situation) -> Plan | None:
        item = now.pack_report.craftable[0]
        if now.in_town:
            return Plan(Craft(item), f"Having the {now.content.items[item].name} made")
        return plan(now.walk(now.town), "Taking materials to the smith")


class FleeGoal(GoalScorer):
    name, state = "flee", AIState.FLEEING

    def score(self, now: Situation) -> Rating:
        hero = now.hero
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


def open_portals(now: Situation) -> list[Entrance]:
    """Those that are lit, whose thresholds the hero meets, and that they are not avoiding."""
    state = now.state
    return [
        entrance
        for entrance in now.portals
        if (dungeon := state.dungeons[entrance.id - 1]).respawns_at is None
        if dungeon.shunned_until <= state.tick and not now.shortfall(entrance.tier)
    ]


class DungeonGoal(GoalScorer):
    """Availability is a lit portal. Readiness is level, gear and full health."""

    name, state = "dungeon", AIState.SEEKING_DUNGEON

    def score(self, now: Situation) -> Rating:
        if not (portals := open_portals(now)):
            return 0, self._why_no_portal(now)
        if now.hero.hp < now.hero.max_hp:
            return 0, "needs full health"
        chosen = self._choose(now, portals)
        dungeon = now.state.dungeons[chosen.id - 1]
        if dungeon.floor or not dungeon.clears:
            return 0.7, f"tier {chosen.tier}, {'unfinished' if dungeon.floor else 'never beaten'}"
        return 0.5 + 0.02 * chosen.tier, f"tier {chosen.tier}, lit again"

    def _choose(self, now: Situation, portals: list[Entrance]) -> Entrance:
        settled = next((each for each in portals if each.id == now.ai.portal), None)
        return settled or max(portals, key=lambda each: self._priority(now, each))

    def _why_no_portal(self, now: Situation) -> str:
        if not now.portals:
            return "no portal found yet"
        lit = [each.tier for each in now.portals if now.state.status(each.id) == "ready"]
        if not lit:
            return "all are cooling"
        shortfall = now.shortfall(min(lit))
        return f"tier {min(lit)} needs {shortfall}" if shortfall else "still shaken"

    def _priority(self, now: Situation, entrance: Entrance) -> float:
        """In tiers. A dungeon that has long been left alone grows tempting again."""
        dungeon = now.state.dungeons[entrance.id - 1]
        if dungeon.floor or not dungeon.clears:
            return 1000 - entrance.tier - manhattan(entrance.at, now.hero.at) / 100
        return entrance.tier + (now.state.tick - dungeon.left_at) / _TICKS_TO_MISS_A_TIER

    def act(self, now: Situation) -> Plan | None:
        entrance = self._choose(now, open_portals(now))
        now.ai.portal, name = entrance.id, now.name_of(entrance)
        if now.hero.at == entrance.at:
            return Plan(Enter(), f"Entering the {name}")
        return plan(now.walk(now.view.grid.tile(entrance.at)), f"Making for the {name}")


OVERWORLD_GOALS: tuple[GoalScorer, ...] = (
    RestGoal(), ExploreGoal(), CampGoal(), LootGoal(),
    TradeGoal(), CraftGoal(), FleeGoal(), DungeonGoal(),
)  # fmt: skip
