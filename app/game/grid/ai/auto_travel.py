"""Auto-explore, travel and rest: many commands from one key. `stop_rules` interrupts them."""

from collections.abc import Sequence

from app.game.core.conditions import harmful_statuses
from app.game.core.events import Event
from app.game.grid.ai.exploring import loot_tiles, untried_switches, walk
from app.game.grid.ai.stop_rules import Stopped, StopRules, Warnings, landmarks
from app.game.grid.commands import GridCommand, Move, Wait
from app.game.grid.routes import route_to
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, manhattan, step
from generation.model.things import Chest, Lever, Prop
from generation.model.tiles import TileSet

_LONGEST_REST = 400


class AutoMove:
    """Ask `next` for a command, carry it out, and pass its events to the next call."""

    def __init__(self, view: HeroView, warnings: Warnings, *, resting: bool = False) -> None:
        self._warnings, self._stop_rules = warnings, StopRules(view, warnings, resting=resting)

    def next(self, view: HeroView, events: Sequence[Event] = ()) -> GridCommand | Stopped:
        return self._stop_rules.check(view, events) or self._proceed(view)

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        raise NotImplementedError

    def _walk(
        self, view: HeroView, goals: TileSet, asked_for: Pos | None = None
    ) -> Move | Stopped | None:
        """The player has chosen the tile `asked_for`, and is not stopped before it.

        Otherwise a door that the player has shut is left until nothing else can be reached.
        """
        shut = view.grid.tiles(self._warnings.shut_doors) & view.shut
        move = walk(view, goals - shut, avoiding=shut) if shut and not asked_for else None
        if (move := move or walk(view, goals)) is None:
            return None
        ahead = step(view.hero.at, move.direction)
        if ahead in (clouds := view.harmful_clouds):
            if view.hero.at not in clouds:
                return Stopped("The way is not safe just now.")
            move = Move(move.direction, sure=True)
        return move if ahead == asked_for else self._stop_rules.before_step(view, ahead) or move


class Travel(AutoMove):
    """Walk to a tile, and use the thing on it if that blocks the way."""

    def __init__(self, view: HeroView, warnings: Warnings, to: Pos) -> None:
        super().__init__(view, warnings)
        self._to, self._used = to, False

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        if view.hero.at == self._to or self._used:
            return Stopped("You arrive.")
        known = view.thing(self._to)
        if known and isinstance(known.thing, Prop) and manhattan(view.hero.at, self._to) == 1:
            return Stopped("You arrive.")
        usable = self._to in view.walkable or known
        move = self._walk(view, view.grid.tile(self._to), self._to) if usable else None
        if isinstance(move, Move) and self._to not in view.walkable:
            self._used = self._to in view.grid.tile(view.hero.at).neighbours()
        return move or Stopped(why_no_way(view, self._to))


def why_no_way(view: HeroView, to: Pos) -> str:
    if harm := _harm_in_the_way(view, view.grid.tile(to)):
        return f"There is no safe way there: it leads through the {harm}."
    return "You know no way there."


def _harm_in_the_way(view: HeroView, goals: TileSet) -> str | None:
    """The name of the first unsafe terrain on the shortest known way to a goal."""
    route = route_to(view.hero.at, goals, view.passable, {})
    unsafe = (view.terrain(at) for at in route if at in view.passable - view.walkable)
    return next((terrain.name.lower() for terrain in unsafe if terrain), None)


class AutoExplore(AutoMove):
    """Walk to the nearest loot, chest or unseen ground, and last of all to levers and plates."""

    def __init__(self, view: HeroView, warnings: Warnings) -> None:
        super().__init__(view, warnings)
        self._landmarks = set(landmarks(view))

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        for at, name in landmarks(view).items():
            if at not in self._landmarks:
                return Stopped(f"You see {name}.")
        lairs = view.grid.empty if view.hero.at in view.lairs else view.lairs
        for goals in self._goals_in_order(view):
            if move := self._walk(view, goals - lairs):
                return move
        left = ["a chest is unopened"] * bool(view.unspent(Chest))
        left += ["a boss is in its lair"] * bool(lairs)
        left += ["a lever is unpulled"] * bool(view.unspent(Lever))
        beyond = view.passable & view.seen.inverse().neighbours()
        if harm := _harm_in_the_way(view, beyond - lairs):
            left.append(f"unseen ground lies past the {harm}")
        left += ["a door is still shut"] * bool(view.shut - view.walkable)
        return Stopped(f"Nothing is left to explore{', but ' * bool(left)}{' and '.join(left)}.")

    def _goals_in_order(self, view: HeroView) -> list[TileSet]:
        """A chest that the player walked away from waits. A lever puzzle is left to them."""
        grid, warnings = view.grid, self._warnings
        chests = grid.tiles(c.at for c in view.unspent(Chest) if not (c.locked or c.trapped))
        switches = grid.tiles(s.at for s in untried_switches(view) if not view.clue(s.at))
        goals = [loot_tiles(view) | view.frontier | (chests - grid.tiles(warnings.things))]
        if warnings.last_thing and warnings.last_thing[0] == view.hero.at:
            goals.insert(0, grid.tile(warnings.last_thing[1]) & (chests | switches))
        return [*goals, chests | switches]


class AutoRest(AutoMove):
    """Wait until health and mana are full and harmful conditions have passed."""

    def __init__(self, view: HeroView, warnings: Warnings) -> None:
        super().__init__(view, warnings, resting=True)
        self._turns = 0

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        hero = view.hero
        whole = hero.hp == hero.max_hp and hero.mana == hero.max_mana
        if whole and not harmful_statuses(view.content, hero):
            return Stopped("You are rested.")
        self._turns += 1
        return Wait() if self._turns <= _LONGEST_REST else Stopped("You have rested long enough.")
