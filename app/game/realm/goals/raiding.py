"""The dungeon goal: which portal the hero wants, and how much."""

from app.game.realm.commands import Enter
from app.game.realm.goals.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.goals.situation import Situation
from app.game.realm.rematches import modifiers_of
from app.game.realm.state import AIState
from generation.model.geometry import manhattan
from generation.realm.loot import prizes_of
from generation.realm.model import Entrance

_BOUNTY, _LAST, _UNBEATEN, _REMATCH = 0.79, 0.77, 0.7, 0.5
_PER_TIER, _NEW_PRIZE, _PER_RETREAT, _PER_STEP = 0.02, 0.02, 0.02, 0.0005
_SAME_AGAIN = 0.05
"""Taken off for the kind of dungeon that the hero has just left."""
_GOLD_PER_POINT = 600
_DIRE_THREAT, _DIRE_TOWN = 90, 30
"""Past either, the hero tries the last dungeon whatever their level."""


def is_outgrown(now: Situation, entrance: Entrance) -> bool:
    """Beaten before, and two or more tiers under the best that the hero is ready for."""
    beaten = now.state.dungeons[entrance.id - 1].clears > 0
    return beaten and entrance.tier < now.top_tier - 1


def _objection(now: Situation, entrance: Entrance) -> str | None:
    """Why the hero will not go into a portal, if they will not."""
    state, age = now.state, now.state.age
    dungeon = state.dungeons[entrance.id - 1]
    if dungeon.respawns_at is not None:
        return "is cooling"
    if shortfall := now.shortfalls[entrance.tier]:
        return f"needs {shortfall}"
    if dungeon.shunned_until > state.tick:
        return "just beat me"
    if entrance.at == state.orders.bounty:
        return None
    if now.content.realm.templates[entrance.template].last:
        dire = age.threat >= _DIRE_THREAT or age.town_health <= _DIRE_TOWN
        return None if dire or now.hero.level >= now.last_level else f"needs level {now.last_level}"
    return "is outgrown" if is_outgrown(now, entrance) else None


def open_portals(now: Situation) -> list[Entrance]:
    """Those that are lit, whose thresholds the hero meets, and that they are not avoiding."""
    return [entrance for entrance in now.portals if not _objection(now, entrance)]


def appeal(now: Situation, entrance: Entrance) -> Rating:
    """The score that the dungeon goal has with this portal as its aim."""
    content, dungeon, tier = now.content, now.state.dungeons[entrance.id - 1], entrance.tier
    template = content.realm.templates[entrance.template]
    if objection := _objection(now, entrance):
        return 0, f"{'the last' if template.last else f'tier {tier}'} {objection}"
    if entrance.at == now.state.orders.bounty:
        return _BOUNTY, f"tier {tier}, for the bounty"
    if template.last:
        return _LAST, "to end the age"
    if not dungeon.clears:
        return _UNBEATEN, f"tier {tier}, {'unfinished' if dungeon.floor else 'never beaten'}"
    modifiers = modifiers_of(content, dungeon)
    value = _REMATCH + _PER_TIER * tier - _PER_RETREAT * min(dungeon.retreats, 5)
    value += sum(m.gold / _GOLD_PER_POINT - m.danger * now.stance.wariness for m in modifiers)
    given = now.state.prizes.get(template.id, [])
    if any(prize not in given for prize in prizes_of(content, template)):
        value += _NEW_PRIZE
    if template.id == now.last_raided():
        value -= _SAME_AGAIN
    why = ", ".join(modifier.name for modifier in modifiers) or "lit again"
    return max(0.25, min(value, _UNBEATEN - 0.05)), f"tier {tier}, {why}"


class DungeonGoal(GoalScorer):
    """Availability is a lit portal. Readiness is level, gear and full health."""

    name, state = "dungeon", AIState.SEEKING_DUNGEON

    def score(self, now: Situation) -> Rating:
        portals = open_portals(now)
        if portals and now.hero.hp < now.hero.max_hp:
            return 0, "needs full health"
        value, why = self._choose(now, portals)[1] if portals else (0, self._why_not(now))
        for entrance in now.portals:
            if entrance.at == now.state.orders.bounty and (objection := _objection(now, entrance)):
                why = f"bounty {objection}"
        return value, why

    def _choose(self, now: Situation, portals: list[Entrance]) -> tuple[Entrance, Rating]:
        """The hero keeps to a portal once chosen, unless another has become pressing."""
        ratings = {portal.id: appeal(now, portal) for portal in portals}
        best = max(portals, key=lambda each: self._priority(now, each, ratings[each.id][0]))
        settled = next((each for each in portals if each.id == now.ai.portal), best)
        chosen = best if ratings[best.id][0] > max(_UNBEATEN, ratings[settled.id][0]) else settled
        return chosen, ratings[chosen.id]

    def _priority(self, now: Situation, entrance: Entrance, value: float) -> float:
        """Of those never beaten, the lowest tier comes first."""
        lowest_first = 0.01 * entrance.tier * (value == _UNBEATEN)
        return value - lowest_first - _PER_STEP * manhattan(entrance.at, now.hero.at) / 4

    def _why_not(self, now: Situation) -> str:
        if not now.portals:
            return "no portal found yet"
        if not (lit := [each for each in now.portals if now.state.status(each.id) == "ready"]):
            return "all are cooling"
        wanted = [each for each in lit if not is_outgrown(now, each)]
        return appeal(now, wanted[0])[1] if wanted else "the rest are outgrown"

    def act(self, now: Situation) -> Plan | None:
        entrance, _ = self._choose(now, open_portals(now))
        now.ai.portal, name = entrance.id, now.name_of(entrance)
        if now.hero.at == entrance.at:
            return Plan(Enter(), f"Entering the {name}")
        return plan(now.walk(now.view.grid.tile(entrance.at)), f"Making for the {name}")
