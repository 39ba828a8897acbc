"""The goals that lead to town: trade, craft and build."""

from functools import lru_cache
from typing import NamedTuple

from app.game.grid.commands import Buy, Sell
from app.game.realm.buildings import masons_rate, price_of, repair_offer
from app.game.realm.commands import AddRune, Build, Craft, HeroCommand, Recall, Repair
from app.game.realm.events import ChoiceExplained
from app.game.realm.goals.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.goals.situation import Situation
from app.game.realm.state import TOWN_HEALTH, AIState
from generation.content.ages import BuildingDef
from generation.content.model import Content
from generation.model.geometry import manhattan
from generation.pipeline.rng import stable_hash

_HEAVY_PACK = 12
_WORTH_A_RECALL = 6
_MENDS_BELOW = {"cautious": 85, "steady": 70, "bold": 45}
_LEAST_REPAIR = 10


def head_for_town(now: Situation, doing: str) -> Plan | None:
    far = manhattan(now.hero.at, now.land.town) > _WORTH_A_RECALL
    if far and now.has("recall") and not now.hunters:
        return Plan(Recall(), "Calling on the waystone")
    return plan(now.walk(now.town), doing)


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
            return head_for_town(now, "Walking to the market")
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
        if not pack_report.missing or now.top_tier_with(pack_report.gear_if_crafted) > now.top_tier:
            return 0.72, why
        return 0.35 + 0.05 * len(pack_report.craftable), why

    def act(self, now: Situation) -> Plan | None:
        item = now.pack_report.craftable[0]
        if now.in_town:
            return Plan(Craft(item), f"Having the {now.content.items[item].name} made")
        return head_for_town(now, "Taking materials to the smith")


class Project(NamedTuple):
    """What the hero's gold is to go on next."""

    name: str
    price: int
    command: HeroCommand
    why: str
    urgency: float
    """The score for going to town, once it can be paid for."""
    reason: str = ""
    """Why this rune, and not another."""


def next_project(now: Situation) -> Project | None:
    """The watcher's order comes first, then a town in need of repair."""
    age, orders, gold = now.state.age, now.state.orders, now.hero.gold
    if orders.building and orders.building not in age.buildings:
        return _building(now, now.content.realm.ages.buildings[orders.building], "as ordered", 0.8)
    if age.town_health < _MENDS_BELOW[orders.stance]:
        least = min(_LEAST_REPAIR, TOWN_HEALTH - age.town_health) * masons_rate(age)
        price = max(least, repair_offer(age, gold)[1])
        return Project("Repairs", price, Repair(), f"town at {age.town_health}", 0.775)
    damaged = bool(age.repairs) or age.town_health < TOWN_HEALTH
    ranked = _by_preference(now.content, now.seed, damaged)
    favourite = next((each for each in ranked if each.id not in age.buildings), None)
    choices = [_building(now, favourite, "can pay", 0.71)] if favourite else []
    if now.has("runes") and (work := now.forge_work()):
        name = f"Rune of {work.name}" if isinstance(work.command, AddRune) else work.name
        choices.append(Project(name, work.price, work.command, "can pay", 0.71, work.reason))
    return min(choices, key=lambda each: each.price, default=None)


def _building(now: Situation, building: BuildingDef, why: str, urgency: float) -> Project:
    price = price_of(now.content, now.state.age, building)
    return Project(building.name, price, Build(building.id), why, urgency)


@lru_cache(maxsize=4)
def _by_preference(content: Content, seed: str, damaged: bool) -> list[BuildingDef]:
    """By price, scaled by a seeded taste. Defences rank better once the town has been damaged."""

    def reluctance(building: BuildingDef) -> tuple[float, int, str]:
        taste = 1 + stable_hash(seed, building.id) % 100 / 100
        needed = damaged and building.service in ("warning", "ramparts")
        return building.price * taste / (1.3 if needed else 1), building.price, building.id

    return sorted(content.realm.ages.buildings.values(), key=reluctance)


class BuildGoal(GoalScorer):
    name, state = "build", AIState.BUILDING

    def score(self, now: Situation) -> Rating:
        if (project := next_project(now)) is None:
            return 0, "all is built"
        if now.hero.gold < project.price:
            return 0, f"{now.hero.gold}/{project.price}g {project.name}"
        return 0.83 if now.in_town else project.urgency, f"{project.name}: {project.why}"

    def act(self, now: Situation) -> Plan | None:
        project = next_project(now)
        assert project
        if now.in_town:
            return Plan(
                project.command,
                f"Paying for the {project.name}",
                ChoiceExplained(project.name, project.reason) if project.reason else None,
            )
        return head_for_town(now, f"Taking gold home for the {project.name}")
