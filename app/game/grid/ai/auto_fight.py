"""The fight key: one step towards the nearest foe, or one blow at it."""

from collections import Counter

from app.game.grid.ai.exploring import walk
from app.game.grid.ai.stop_rules import BADLY_HURT, Stopped
from app.game.grid.commands import Move
from app.game.grid.routes import step_towards
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, heading, manhattan, step

LONGEST_CHASE = 8


def why_not_fight(view: HeroView) -> str | None:
    """Why the fight key will not choose a move for the player, if it will not."""
    if view.hero.at in view.marked():
        return "An attack is about to land here."
    return "You are badly hurt." if view.hero.health < BADLY_HURT else None


class AutoFight:
    """It counts the steps taken after each fleeing foe. Make one for each floor."""

    def __init__(self) -> None:
        self._steps_chased: Counter[int] = Counter()

    def next(self, view: HeroView) -> Move | Stopped:
        if not (foes := view.foes()):
            return Stopped("No foe is in sight.")
        if reason := why_not_fight(view):
            return Stopped(f"{reason} Choose your own move.")
        foe = min(foes, key=lambda each: _is_getting_away(view, each))
        if _is_getting_away(view, foe):
            self._steps_chased[foe.id] += 1
            if self._steps_chased[foe.id] > LONGEST_CHASE:
                name = foe.name.lower()
                return Stopped(f"The {name} keeps running. Shoot it, corner it or let it go.")
        elif manhattan(foe.at, view.hero.at) == 1:
            del self._steps_chased[foe.id]
        if not (move := _approach(view, foe.at)):
            return Stopped("You know no way there.")
        if _steps_onto_mark(view, move):
            return Stopped("An attack is about to land in the way. Wait, or choose your own move.")
        return move


def _steps_onto_mark(view: HeroView, move: Move) -> bool:
    ahead = step(view.hero.at, move.direction)
    return ahead in view.marked() and all(foe.at != ahead for foe in view.foes())


def _is_getting_away(view: HeroView, foe: Creature) -> bool:
    return manhattan(foe.at, view.hero.at) > 1 and view.intent(foe) == "fleeing"


def _approach(view: HeroView, foe: Pos) -> Move | None:
    """Dark ground in the line of sight is tried before a known way round.

    With no way at all, the foe is approached as nearly as can be.
    """
    near = goal = view.grid.tile(foe)
    here, safe = view.hero.at, view.walkable - view.harmful_clouds
    ahead = step_towards(here, goal, safe | (view.lines_from(here) - view.seen), view.costs)
    if ahead and ahead in safe:
        return Move(heading(here, ahead))
    while view.hero.at not in near:
        if move := walk(view, near & (view.walkable | goal)):
            return move
        near |= near.neighbours()
    return None
