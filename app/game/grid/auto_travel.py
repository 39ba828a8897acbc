"""Explore, travel and rest: many commands from one key. Each says why it stopped."""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.core.conditions import ailments
from app.game.core.events import Event, Hurt, Refused
from app.game.core.skills import active_skills
from app.game.grid.commands import GridCommand, Move, Wait
from app.game.grid.events import Found, Noted, Question
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, heading, within
from generation.model.terrain import STAIRS_DOWN_ID
from generation.model.things import Chest, Door, Fountain, Key, Lever, Plate, Rest, Shrine, Trader
from generation.model.tiles import TileSet
from generation.words import a

_LONGEST_REST = 400


class Stopped(NamedTuple):
    reason: str


class Errand:
    """Ask `next` for a command, carry it out, and pass its events to the next call."""

    def __init__(self, view: HeroView) -> None:
        self._met = {monster.id for monster in view.foes()}
        self._steps = 0

    def next(self, view: HeroView, events: Sequence[Event] = ()) -> GridCommand | Stopped:
        self._steps += 1
        return self._disturbance(view, events) or self._proceed(view)

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        raise NotImplementedError

    def _disturbance(self, view: HeroView, events: Sequence[Event]) -> Stopped | None:
        for monster in view.foes():
            name = monster.name.lower()
            if monster.id not in self._met:
                return Stopped(f"You see {a(name)}.")
            if _threatens(view, monster):
                return Stopped(
                    f"The {name} is after you."
                    if self._steps > 1
                    else f"Not with {a(name)} in sight."
                )
        for event in events:
            match event:
                case Hurt(who, amount) if who.hero and amount and self._minds_wound(view):
                    return Stopped("You are hurt.")
                case Found(what=what):
                    return Stopped(f"You stop by the {what}.")
                case Noted("draught"):
                    return Stopped("You stop where a search may pay.")
                case Noted("wanderer"):
                    return Stopped("You stop to listen.")
                case Question() | Refused():
                    return Stopped("You can go no further.")
        return Stopped("An attack is about to land.") if view.marked() else None

    def _minds_wound(self, view: HeroView) -> bool:
        return True

    def _walk(self, view: HeroView, goals: TileSet) -> Move | Stopped | None:
        if not (route := view.route(goals, first_only=True)):
            return None
        if route[0] in view.harmful_clouds and view.hero.at not in view.harmful_clouds:
            return Stopped("The way is not safe just now.")
        return Move(heading(view.hero.at, route[0]))


def _threatens(view: HeroView, monster: Creature) -> bool:
    """One that runs away, or is rooted out of reach, need not hold the hero up."""
    if not monster.aware:
        return False
    if "stationary" in view.content.monsters[monster.kind].habits:
        reach = max((skill.range for skill in active_skills(view.content, monster)), default=1)
        return within(monster.at, view.hero.at, reach)
    return view.intent(monster) != "fleeing"


class Travel(Errand):
    def __init__(self, view: HeroView, to: Pos) -> None:
        super().__init__(view)
        self._to, self._used = to, False

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        if view.hero.at == self._to or self._used:
            return Stopped("You arrive.")
        usable = self._to in view.walkable or view.thing(self._to)
        move = self._walk(view, view.grid.tile(self._to)) if usable else None
        if isinstance(move, Move) and self._to not in view.walkable:
            self._used = self._to in view.grid.tile(view.hero.at).neighbours()
        return move or Stopped("You know no way there.")


def pickings(view: HeroView) -> TileSet:
    """What any explorer goes out of the way for: loot, keys, and whatever opens a door."""
    wanted = [pile.at for pile in view.piles() if not pile.left]
    for thing, spent in view.things():
        match thing:
            case Key() | Lever() | Plate(wire=str()) if not (spent or view.clue(thing.at)):
                wanted.append(thing.at)
            case Door(state="locked", lock=lock) if lock in view.keys:
                wanted.append(thing.at)
    return view.grid.tiles(wanted) - (view.harmful_terrain & view.passable)


class Explore(Errand):
    """It opens plain chests, but stops at first sight of anything that calls for a choice."""

    def __init__(self, view: HeroView) -> None:
        super().__init__(view)
        self._landmarks = set(_landmarks(view))

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        for at, name in _landmarks(view).items():
            if at not in self._landmarks:
                return Stopped(f"You see {name}.")
        chests = [thing for thing, spent in view.things() if isinstance(thing, Chest) and not spent]
        plain = view.grid.tiles(chest.at for chest in chests if not (chest.locked or chest.trapped))
        if move := self._walk(view, pickings(view) | plain | view.frontier):
            return move
        left = ["a chest is unopened"] * bool(chests)
        left += ["a lever is unpulled"] * bool(view.unspent(Lever))
        left += ["a door is still shut"] * bool(view.shut - view.walkable)
        return Stopped(f"Nothing is left to explore{', but ' * bool(left)}{' and '.join(left)}.")


def _landmarks(view: HeroView) -> dict[Pos, str]:
    found = {}
    for thing, _ in view.things():
        if isinstance(thing, Fountain | Shrine | Trader | Rest):
            found[thing.at] = a("rest point" if isinstance(thing, Rest) else thing.kind)
        elif isinstance(thing, Chest) and thing.locked:
            found[thing.at] = "a locked chest"
    if stairs := view.find(STAIRS_DOWN_ID):
        found[stairs] = "the stairs down"
    return found


class Recover(Errand):
    """Wait until health and mana are full and ailments have passed."""

    def _minds_wound(self, view: HeroView) -> bool:
        in_harm = view.hero.at in view.harmful_clouds | view.harmful_terrain
        return in_harm or view.hero.health < 0.3 or not ailments(view.content, view.hero)

    def _proceed(self, view: HeroView) -> GridCommand | Stopped:
        hero = view.hero
        whole = hero.hp == hero.max_hp and hero.mana == hero.max_mana
        if whole and not ailments(view.content, hero):
            return Stopped("You are rested.")
        return Wait() if self._steps <= _LONGEST_REST else Stopped("You have rested long enough.")
