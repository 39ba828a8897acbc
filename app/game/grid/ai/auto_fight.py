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
        self._last_step: tuple[Pos, Pos] | None = None
        """Where the last step led, and where the foe was that it led towards."""

    def next(self, view: HeroView) -> Move | Stopped:
        lost, self._last_step = self._lost_round_a_corner(view), None
        if not (view.foes() or lost):
            return Stopped("No foe is in sight.")
        if reason := why_not_fight(view):
            return Stopped(f"{reason} Choose your own move.")
        goal = lost or self._choose_foe(view)
        if isinstance(goal, Stopped):
            return goal
        if not (move := _approach(view, goal)):
            return Stopped("You know no way there.")
        if _steps_onto_mark(view, move):
            return Stopped("An attack is about to land in the way. Wait, or choose your own move.")
        self._last_step = step(view.hero.at, move.direction), goal
        return move

    def _lost_round_a_corner(self, view: HeroView) -> Pos | None:
        """Where the foe was, if the last step towards it has put that out of sight."""
        if view.foes() or not self._last_step:
            return None
        here, foe_was = self._last_step
        return foe_was if here == view.hero.at and foe_was not in view.visible else None

    def _choose_foe(self, view: HeroView) -> Pos | Stopped:
        foe = min(view.foes(), key=lambda each: _is_getting_away(view, each))
        if _is_getting_away(view, foe):
            self._steps_chased[foe.id] += 1
            if self._steps_chased[foe.id] > LONGEST_CHASE:
                name = foe.name.lower()
                return Stopped(f"The {name} keeps running. Shoot it, corner it or let it go.")
        elif manhattan(foe.at, view.hero.at) == 1:
            del self._steps_chased[foe.id]
        return foe.at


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
