"""A goal, and the choice among goals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from app.game.grid.commands import Wait
from app.game.realm.commands import Deed
from app.game.realm.mind.situation import Situation
from app.game.realm.state import AIState, Score

Rating = tuple[float, str]
"""From 0 to 1, with the reason in a few words."""

_RESOLVE = 0.03
"""What the goal in hand gains, so that two close scores do not take turns."""


class Plan(NamedTuple):
    deed: Deed
    doing: str


class GoalScorer(ABC):
    name: ClassVar[str]
    state: ClassVar[AIState]

    @abstractmethod
    def score(self, now: Situation) -> Rating: ...

    @abstractmethod
    def act(self, now: Situation) -> Plan | None:
        """Asked only after a score above 0. None if nothing can be done about it after all."""


def plan(deed: Deed | None, doing: str) -> Plan | None:
    return None if deed is None else Plan(deed, doing)


def weigh(goals: Sequence[GoalScorer], now: Situation) -> list[Score]:
    """Score every goal, for the hero to act on and for the player to read."""
    mind = now.mind
    mind.scores = scores = []
    for goal in goals:
        value, why = goal.score(now)
        if value and goal.name == mind.goal:
            value = min(1, value + _RESOLVE)
        scores.append(Score(goal.name, float(value), why))
    return scores


def decide(goals: Sequence[GoalScorer], now: Situation) -> Deed:
    mind, scores = now.mind, weigh(goals, now)
    for index in sorted(range(len(goals)), key=lambda n: -scores[n].value):
        goal = goals[index]
        if not scores[index].value:
            break
        if chosen := goal.act(now):
            mind.goal, mind.doing = goal.name, chosen.doing
            mind.state = goal.state if now.outdoors else AIState.IN_DUNGEON
            return chosen.deed
        scores[index] = Score(goal.name, 0.0, "no way to it")
    return Wait()
