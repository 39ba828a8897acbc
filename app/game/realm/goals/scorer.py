"""A goal, and the choice among goals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from app.game.grid.commands import Wait
from app.game.realm.commands import HeroCommand
from app.game.realm.events import ChoiceExplained
from app.game.realm.goals.situation import Situation
from app.game.realm.state import AIState, Score

Rating = tuple[float, str]
"""From 0 to 1, with the reason in a few words."""

_CURRENT_GOAL_BONUS = 0.03
"""Added to the current goal, so that two close scores do not take turns."""


class Plan(Struct, frozen=True):
    command: HeroCommand
    doing: str
    said: ChoiceExplained | None = None


class GoalScorer(ABC):
    name: ClassVar[str]
    state: ClassVar[AIState]

    @abstractmethod
    def score(self, now: Situation) -> Rating: ...

    @abstractmethod
    def act(self, now: Situation) -> Plan | None:
        """Asked only after a score above 0. None if nothing can be done about it after all."""


def plan(command: HeroCommand | None, doing: str) -> Plan | None:
    return None if command is None else Plan(command, doing)


def score_goals(goals: Sequence[GoalScorer], now: Situation) -> list[Score]:
    """Score every goal, for the hero to act on and for the player to read."""
    ai = now.ai
    ai.scores = scores = []
    for goal in goals:
        value, why = goal.score(now)
        if value and goal.name == ai.goal:
            value = min(1, value + _CURRENT_GOAL_BONUS)
        scores.append(Score(goal.name, float(value), why))
    return scores


def decide(goals: Sequence[GoalScorer], now: Situation) -> Plan:
    ai, scores = now.ai, score_goals(goals, now)
    values = [score.value for score in scores]
    while best := max(values):
        index = values.index(best)
        goal = goals[index]
        if chosen := goal.act(now):
            ai.goal, ai.doing = goal.name, chosen.doing
            ai.state = goal.state if now.outdoors else AIState.IN_DUNGEON
            return chosen
        scores[index], values[index] = Score(goal.name, 0.0, "no way to it"), 0
    return Plan(Wait(), ai.doing)
