"""What the bot does about an adventure's goal, and when a floor seems to lead nowhere."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from app.game.core.commands import Drop
from app.game.core.inventory import find_kind, has_room_for
from app.game.core.trade import worth
from app.game.grid.ai.exploring import face_and_use, walk
from app.game.grid.commands import GridCommand, Move, PickUp, Search
from app.game.grid.reactions.shoves import PROP_MOVES
from app.game.grid.view import HeroView
from generation.adventure.story import Goal
from generation.model.geometry import Pos, heading, manhattan, neighbours
from generation.model.things import Door, Prop
from generation.model.tiles import TileSet

_MOST_TRIES = 60
_NEAR = 3


class Quest(NamedTuple):
    goal: Goal
    depth: int
    """The floor that the goal is on."""


def fetch(view: HeroView, goal: Goal) -> GridCommand | None:
    """Go for the item to fetch once it has been seen, and make room for it in the pack."""
    hero, content = view.hero, view.content
    wanted = {
        pile.at: item for pile in view.piles() for item in pile.items if item.id == goal.fetch
    }
    if beside := next((at for at in neighbours(hero.at) if at in wanted), None):
        # It is worth a step onto harmful ground.
        return Move(heading(hero.at, beside), sure=True) if beside in view.passable else None
    if hero.at not in wanted:
        return walk(view, view.grid.tiles(wanted)) if wanted else None
    if has_room_for(content, hero, wanted[hero.at]):
        return PickUp()
    return Drop(min(range(len(hero.pack)), key=lambda n: worth(content, hero.pack[n])))


def chase(view: HeroView) -> Move | None:
    """Close the longer gap first, or one that flees would sidestep for ever."""
    foes, here = view.foes(), view.hero.at
    route = view.route(view.grid.tiles(foe.at for foe in foes))
    if not route:
        return None
    straightest = min(neighbours(here), key=lambda at: dist(at, route[-1]))
    is_in_the_open = len(route) == manhattan(here, route[-1]) <= _NEAR
    if is_in_the_open and straightest in view.walkable - view.hazards - view.shut:
        return Move(heading(here, straightest))
    return Move(heading(here, route[0]))


class WayFinder:
    """Looks for secret walls, breaks locks and clears props. Make one for each floor."""

    def __init__(self) -> None:
        self._tries = Counter[Pos]()
        self._passed: TileSet | None = None

    def choose(self, view: HeroView) -> GridCommand | None:
        return (
            self._search(view)
            or self._break_lock(view)
            or self._tread(view)
            or self._clear_prop(view)
        )

    def _untried(self, places: list[Pos]) -> list[Pos]:
        return [at for at in places if self._tries[at] < _MOST_TRIES]

    def _search(self, view: HeroView) -> GridCommand | None:
        draughts = self._untried(view.draughts)
        if view.hero.at not in draughts:
            return walk(view, view.grid.tiles(draughts))
        self._tries[view.hero.at] += 1
        return Search()

    def _break_lock(self, view: HeroView) -> GridCommand | None:
        doors = [door.at for door in view.unspent(Door) if door.state == "locked"]
        has_pick = find_kind(view.content, view.hero, "lockpick") is not None
        return self._go_and_use(view, doors, ["pick" if has_pick else "force"])

    def _clear_prop(self, view: HeroView) -> GridCommand | None:
        """Barrels that were moved in a fight can shut the hero in."""
        cut_off = view.walkable - view.reachable_from(view.hero.at)
        props = view.grid.tiles(prop.at for prop in view.unspent(Prop)) & cut_off.neighbours()
        return self._go_and_use(view, list(props), PROP_MOVES)

    def _go_and_use(
        self, view: HeroView, places: list[Pos], choices: Sequence[str]
    ) -> GridCommand | None:
        """Each choice gets two tries running, since one may be spent on turning to face it."""
        untried = self._untried(places)
        for at in untried:
            if manhattan(at, view.hero.at) == 1:
                self._tries[at] += 1
                return face_and_use(view, at, choices[self._tries[at] // 2 % len(choices)])
        return walk(view, view.grid.tiles(untried))

    def _tread(self, view: HeroView) -> GridCommand | None:
        """Passing a secret wall gives a draught, and entering a room may set off a wire."""
        self._passed = (self._passed or view.grid.empty).adding(view.hero.at)
        untrodden = view.walkable - view.hazards - self._passed
        return walk(view, untrodden & view.ground.inverse().neighbours()) or walk(view, untrodden)
