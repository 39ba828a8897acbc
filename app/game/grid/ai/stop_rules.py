"""When auto-explore, travel and rest stop, and the reason that each gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from app.game.core.actor import StatusEffect
from app.game.core.dice import dice
from app.game.core.events import Event, Hurt, Refused
from app.game.core.skills import active_skills
from app.game.grid.events import DoorMoved, Found, HarmfulTerrainMet, Noted, Question
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.terrain import harms
from app.game.grid.view import HeroView
from generation.model.geometry import Pos
from generation.model.terrain import STAIRS_DOWN_ID
from generation.model.things import Chest, Fountain, Lever, Plate, Rest, Shrine, Trader
from generation.words import a

BADLY_HURT = 0.3
"""A share of full health."""


class Stopped(NamedTuple):
    reason: str
    is_urgent: bool = False
    """The hero is badly hurt, or about to be struck."""


@dataclass
class Warnings:
    """What has already stopped the player on this floor. It lasts from one key to the next."""

    foes: set[int] = field(default_factory=set)
    conditions: list[StatusEffect] = field(default_factory=list)
    dangerous_conditions: list[StatusEffect] = field(default_factory=list)
    things: set[Pos] = field(default_factory=set)
    """The levers, plates and chests that the hero has stopped beside."""
    last_thing: tuple[Pos, Pos] | None = None
    """Where the hero stopped, and the thing that the next key would use from there."""
    shut_doors: set[Pos] = field(default_factory=set)
    """Those that the player has shut, perhaps on a foe, and that nobody has opened since."""

    def note_doors(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, DoorMoved) and event.seen:
                self.shut_doors.discard(event.at)
                if event.how == "closed" and event.who and event.who.hero:
                    self.shut_doors.add(event.at)


class StopRules:
    """For one explore, travel or rest. Call `check` before every step."""

    def __init__(self, view: HeroView, warnings: Warnings, *, resting: bool = False) -> None:
        self._warnings, self._resting = warnings, resting
        self._seen_at_start = {monster.id for monster in view.foes()}
        self._damaging = _damaging_conditions(view)
        """As they were before the last step, since one may end with its last wound."""
        self._started = False

    def check(self, view: HeroView, events: Sequence[Event]) -> Stopped | None:
        """`events` are those of the last step."""
        reason = self._for_foes(view) or self._for_events(view, events)
        if not reason and view.marked():
            reason = "An attack is about to land."
        if not reason and self._resting and view.hero.at in view.harmful_clouds:
            reason = "This is no place to rest."
        self._started, self._damaging = True, _damaging_conditions(view)
        if not reason:
            return None
        return Stopped(reason, view.hero.health < BADLY_HURT or view.hero.at in view.marked())

    def before_step(self, view: HeroView, ahead: Pos) -> Stopped | None:
        """Stop before a lever, a door plate, a doubtful chest or a door that the player shut.

        The next key goes on.
        """
        warnings, here = self._warnings, view.hero.at
        agreed, warnings.last_thing = warnings.last_thing == (here, ahead), None
        reason = _choice_at(view, ahead)
        if ahead in warnings.shut_doors and ahead in view.shut:
            reason = "You stop at the door that you shut. Repeat the command to open it."
        if agreed or reason is None:
            return None
        warnings.last_thing = here, ahead
        warnings.things.add(ahead)
        return Stopped(reason)

    def _for_foes(self, view: HeroView) -> str | None:
        for monster in view.foes():
            name, warned = monster.name.lower(), monster.id in self._warnings.foes
            is_new = monster.id not in self._seen_at_start
            if not (is_new or _is_hunting(view, monster)):
                continue
            is_waiting = view.intent(monster) == "waiting"
            dangerous = can_attack_hero(view, monster) and not is_waiting
            if warned and not dangerous:
                continue
            self._warnings.foes.add(monster.id)
            if is_waiting:
                return f"The {name} waits in its lair. Go in when you are ready, or pass it by."
            if is_new:
                kind = view.content.monsters[monster.kind]
                return f"You see {f'the {name}' if kind.unique or kind.boss else a(name)}."
            if not dangerous:
                return f"The {name} cannot reach you from there. Repeat the command to go on."
            return f"The {name} is after you." if self._started else f"Not with {a(name)} in sight."
        return None

    def _for_events(self, view: HeroView, events: Sequence[Event]) -> str | None:
        for event in events:
            match event:
                case Hurt(who, amount) if who.hero and amount:
                    if reason := self._for_wound(view, event):
                        return reason
                case Found(what=what):
                    return f"You stop by the {what}."
                case Noted("draught"):
                    return "You stop. A search on the marked tile may pay."
                case Noted("hollow"):
                    return "You stop. Search until you find the pit, or chance it."
                case Noted("wanderer"):
                    return "You stop to listen."
                case Question() | Refused() | HarmfulTerrainMet():
                    return "You can go no further."
        return None

    def _for_wound(self, view: HeroView, wound: Hurt) -> str | None:
        """A condition such as poison stops the hero once, and again when it gets dangerous."""
        hero, warnings = view.hero, self._warnings
        causes = (each for each in self._damaging if wound.cause == (each.cause or each.id))
        in_harm = hero.at in view.harmful_clouds | view.harmful_terrain
        if wound.by_attack or in_harm or (status := next(causes, None)) is None:
            return "You are hurt."
        kind = view.content.statuses[status.id]
        if status.turns <= 0 or not kind.damage:
            return None
        if hero.hp <= dice(kind.damage).most:
            return f"You are {kind.name}, and the next turn could kill you."
        if hero.health < BADLY_HURT or hero.hp <= dice(kind.damage).mean * status.turns:
            first_time = _note(warnings.dangerous_conditions, status)
            return f"You are {kind.name}, and it is getting dangerous." if first_time else None
        first_time = _note(warnings.conditions, status)
        return f"You are {kind.name}." if first_time and not self._resting else None


def _note(warned: list[StatusEffect], status: StatusEffect) -> bool:
    """Returns whether it is new. A second poisoning is another object, and warns again."""
    is_new = all(each is not status for each in warned)
    warned += [status] * is_new
    return is_new


def _damaging_conditions(view: HeroView) -> list[StatusEffect]:
    return [status for status in view.hero.statuses if view.content.statuses[status.id].damage]


def _is_hunting(view: HeroView, monster: Creature) -> bool:
    return monster.aware and view.intent(monster) not in ("fleeing", "waiting")


def can_attack_hero(view: HeroView, monster: Creature) -> bool:
    """Whether known ground leads it to a tile from which it could strike or shoot."""
    grid, here, habits = view.grid, view.hero.at, view.content.monsters[monster.kind].habits
    harmful = view.terrain_where(lambda terrain: harms(terrain, monster))
    ground = view.passable - harmful - (grid.empty if "opens_doors" in habits else view.shut)
    if monster.has("flying"):
        ground |= view.terrain_where(lambda terrain: terrain.falls)
    start = grid.tile(monster.at)
    reachable = start if "stationary" in habits else start | start.flood(ground | start)
    attacks = (s for s in active_skills(view.content, monster) if s.affects != "allies")
    furthest = max((skill.range + skill.radius for skill in attacks), default=0)
    firing_spots = disc(grid, here, furthest) & view.lines_from(here)
    return reachable.overlaps(firing_spots | grid.tile(here).neighbours())


def _choice_at(view: HeroView, at: Pos) -> str | None:
    known = view.thing(at)
    match known.thing if known and not known.spent else None:
        case Lever():
            return "You stop beside a lever. Repeat the command to pull it."
        case Plate(wire=str()):
            return "You stop beside a plate that works a door. Repeat the command to step on it."
        case Chest(locked=False, trapped=False) if not view.is_disarmed(at):
            return "You stop beside a chest, which may be trapped. Repeat the command to open it."
    return None


def landmarks(view: HeroView) -> dict[Pos, str]:
    """Auto-explore stops at first sight of each of these."""
    found = {}
    for thing, _ in view.things():
        if isinstance(thing, Fountain | Shrine | Trader | Rest):
            found[thing.at] = a("rest point" if isinstance(thing, Rest) else thing.kind)
        elif isinstance(thing, Chest) and thing.locked:
            found[thing.at] = "a locked chest"
    if stairs := view.find(STAIRS_DOWN_ID):
        found[stairs] = "the stairs down"
    return found
