"""The hero's goals inside a dungeon, which are scored the same way."""

from app.game.grid.ai.upkeep import recuperate
from app.game.grid.commands import Cast, Interact, Turn, Wait
from app.game.grid.state import pack, unpack
from app.game.realm.commands import Leave
from app.game.realm.mind.common import FightGoal, LootGoal, forget_foes
from app.game.realm.mind.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.mind.situation import Situation
from app.game.realm.state import AIState
from app.game.realm.views import DepthsView
from generation.model.geometry import heading, manhattan
from generation.model.things import Door, Lever, Plate, Rest, Thing
from generation.words import counted

_RESTS_BELOW = 0.65
_RESTS_UNTIL = 0.88
_FIRE_NEAR = 14
_WORTH_THE_FIRE = 0.75


def _depths(now: Situation) -> DepthsView:
    assert isinstance(now.view, DepthsView)
    return now.view


class RaidGoal(GoalScorer):
    state = AIState.IN_DUNGEON


class RecoverGoal(RaidGoal):
    name = "rest"

    def score(self, now: Situation) -> Rating:
        health, resting = now.hero.health, now.mind.goal == self.name
        if now.hunters:
            return 0, "not while hunted"
        if _depths(now).boss_slain:
            return 0, "it can wait"
        if health < (_RESTS_UNTIL if resting else _RESTS_BELOW):
            return 0.7, f"health at {health:.0%}"
        return 0.3 * (1 - health), f"health at {health:.0%}"

    def act(self, now: Situation) -> Plan | None:
        hero = now.hero
        for fire in now.view.unspent(Rest) if hero.health < _WORTH_THE_FIRE else ():
            if manhattan(fire.at, hero.at) == 1:
                way = heading(hero.at, fire.at)
                return Plan(Interact("rest") if hero.facing == way else Turn(way), "Resting")
            near = manhattan(fire.at, hero.at) <= _FIRE_NEAR
            if near and (move := now.walk(now.view.grid.tile(fire.at))):
                return Plan(move, "Going to the rest point")
        deed = recuperate(now.view, _RESTS_UNTIL)
        return plan(deed, "Rallying" if isinstance(deed, Cast) else "Binding wounds")


class DelveGoal(RaidGoal):
    name = "explore"

    def score(self, now: Situation) -> Rating:
        if now.view.frontier:
            return 0.45, "ways still untried"
        return 0.35, "the boss is hiding"

    def act(self, now: Situation) -> Plan | None:
        if move := now.walk(now.view.frontier):
            return Plan(move, "Exploring")
        return self._sweep(now)

    def _sweep(self, now: Situation) -> Plan:
        """With nothing left to find, look over the known floor again."""
        view, mind = now.view, now.mind
        if now.state.tick < mind.boss_due:  # It would come to rest on floor already looked over.
            return Plan(Wait(), "Lying in wait for the boss")
        swept = unpack(view.grid, mind.swept) | view.visible
        mind.swept = pack(swept)
        if (move := now.walk(view.walkable - swept)) is None:
            mind.swept = b""
            forget_foes(now)
        return Plan(move or Wait(), "Hunting for the boss")


class SolveGoal(RaidGoal):
    name = "solve"

    def score(self, now: Situation) -> Rating:
        untried = len(self._switches(now))
        sealed = any(door.state == "sealed" for door in now.view.unspent(Door))
        if not untried:
            return 0, "a seal needs its lever" if sealed else "no mechanism seen"
        why = counted(untried, "mechanism")
        return (0.6, f"a seal, and {why}") if sealed else (0.5, f"sees {why}")

    def _switches(self, now: Situation) -> list[Thing]:
        """Of levers that go in order, only those that may be next."""
        view = now.view
        levers = [
            lever
            for lever in view.unspent(Lever)
            if (clue := view.clue(lever.at)) is None or clue.due in clue.turns
        ]
        return [*levers, *(plate for plate in view.unspent(Plate) if plate.wire)]

    def act(self, now: Situation) -> Plan | None:
        switches = self._switches(now)
        nearest = min(switches, key=lambda switch: manhattan(switch.at, now.hero.at))
        move = now.walk(now.view.grid.tiles(switch.at for switch in switches))
        if clue := now.view.clue(nearest.at):
            verb = "Pulling" if len(clue.turns) == 1 else "Guessing at"
            return plan(move, f"{verb} lever {clue.due + 1} of {clue.levers}")
        return plan(move, "Trying a lever" if isinstance(nearest, Lever) else "Trying a plate")


class EscapeGoal(RaidGoal):
    name = "flee"

    def score(self, now: Situation) -> Rating:
        view, hero, level = _depths(now), now.hero, now.config.emergency_health
        if hero.hp * 100 >= level * hero.max_hp:
            return 0, f"not below {level}%"
        if not now.foes and view.boss_slain and view.prize_waits:
            return 0.4, "the prize first"
        return 1, f"below {level}% health"

    def act(self, now: Situation) -> Plan:
        return Plan(Leave(), "Taking the emergency exit")


class LeaveGoal(RaidGoal):
    name = "leave"

    def score(self, now: Situation) -> Rating:
        view = _depths(now)
        if not view.boss_slain:
            return 0, "the boss still lives"
        if view.emptied:
            return 0.64 if not view.prize_waits else 0.4, "no enemy is left"
        return (0, "the prize waits") if view.prize_waits else (0.64, "has the boss's prize")

    def act(self, now: Situation) -> Plan:
        return Plan(Leave(), "Leaving in triumph")


RAID_GOALS: tuple[GoalScorer, ...] = (
    RecoverGoal(), DelveGoal(), FightGoal(), LootGoal(), SolveGoal(), EscapeGoal(), LeaveGoal(),
)  # fmt: skip
