"""The goals in a dungeon. Each scores a part of the grid AI, and puts its move into words."""

from app.game.grid.ai.exploring import sweep, switch_tiles, untried_switches, walk
from app.game.grid.ai.resting import rest_in_place, use_healing_spot
from app.game.grid.commands import Cast, Move, Wait
from app.game.grid.state import pack, unpack
from app.game.realm.commands import Leave
from app.game.realm.goals.fight_and_loot import FightGoal, LootGoal, forget_foes
from app.game.realm.goals.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.goals.situation import Situation
from app.game.realm.stances import emergency_level
from app.game.realm.state import AIState
from app.game.realm.views import DungeonView
from generation.model.geometry import heading, manhattan
from generation.model.things import Door, Lever
from generation.words import counted

_RESTS_UNTIL = 0.88
_REST_POINT_RANGE = 14
_REST_POINT_BELOW = 0.75


def _dungeon_view(now: Situation) -> DungeonView:
    assert isinstance(now.view, DungeonView)
    return now.view


class InDungeonGoal(GoalScorer):
    state = AIState.IN_DUNGEON


class DungeonRestGoal(InDungeonGoal):
    name = "rest"

    def score(self, now: Situation) -> Rating:
        health, resting = now.hero.health, now.ai.goal == self.name
        if now.hunters:
            return 0, "not while hunted"
        if _dungeon_view(now).boss_slain:
            return 0, "it can wait"
        if health < (_RESTS_UNTIL if resting else now.stance.rests_below):
            return 0.7, f"health at {health:.0%}"
        return 0.3 * (1 - health), f"health at {health:.0%}"

    def act(self, now: Situation) -> Plan | None:
        hurt = now.hero.health < _REST_POINT_BELOW
        if hurt and (command := use_healing_spot(now.view, _REST_POINT_RANGE)):
            return Plan(
                command, "Going to the rest point" if isinstance(command, Move) else "Resting"
            )
        command = rest_in_place(now.view, _RESTS_UNTIL)
        return plan(command, "Rallying" if isinstance(command, Cast) else "Binding wounds")


class DungeonExploreGoal(InDungeonGoal):
    name = "explore"

    def score(self, now: Situation) -> Rating:
        if now.view.frontier:
            return 0.45, "ways still untried"
        return 0.35, "no way is untried"

    def act(self, now: Situation) -> Plan | None:
        if move := walk(now.view, now.view.frontier):
            return Plan(move, "Exploring")
        if way := _dungeon_view(now).way_through_harm(switch_tiles(now.view)):
            return Plan(Move(heading(now.hero.at, way[0]), sure=True), "Forcing a way through")
        return self._sweep(now)

    def _sweep(self, now: Situation) -> Plan:
        """With nothing left to find, look over the known floor again, the likeliest place first."""
        view, ai = now.view, now.ai
        if now.state.tick < ai.boss_due:  # It would come to rest on floor already looked over.
            return Plan(Wait(), "Lying in wait for the boss")
        move, swept = sweep(view, unpack(view.grid, ai.swept))
        ai.swept = pack(swept)
        assert now.state.inside
        left_from = now.state.dungeons[now.state.inside - 1].left_from
        if move and left_from and left_from not in swept:
            move = walk(view, view.grid.tile(left_from)) or move
        if move is None:
            forget_foes(now)
        return Plan(move or Wait(), "Hunting for the boss")


class SolveGoal(InDungeonGoal):
    name = "solve"

    def score(self, now: Situation) -> Rating:
        untried = len(untried_switches(now.view))
        sealed = any(door.state == "sealed" for door in now.view.unspent(Door))
        if not untried:
            return 0, "a seal needs its lever" if sealed else "no mechanism seen"
        why = counted(untried, "mechanism")
        return (0.6, f"a seal, and {why}") if sealed else (0.5, f"sees {why}")

    def act(self, now: Situation) -> Plan | None:
        switches = untried_switches(now.view)
        nearest = min(switches, key=lambda switch: manhattan(switch.at, now.hero.at))
        move = walk(now.view, switch_tiles(now.view))
        if clue := now.view.clue(nearest.at):
            verb = "Pulling" if len(clue.turns) == 1 else "Guessing at"
            return plan(move, f"{verb} lever {clue.due + 1} of {clue.levers}")
        return plan(move, "Trying a lever" if isinstance(nearest, Lever) else "Trying a plate")


class EscapeGoal(InDungeonGoal):
    name = "flee"

    def score(self, now: Situation) -> Rating:
        view, hero, level = (
            _dungeon_view(now),
            now.hero,
            emergency_level(now.config, now.state.orders.stance),
        )
        if hero.hp * 100 >= level * hero.max_hp:
            return 0, f"not below {level}%"
        if not now.foes and view.boss_slain and view.prize_waits:
            return 0.4, "the prize first"
        return 1, f"below {level}% health"

    def act(self, now: Situation) -> Plan:
        return Plan(Leave(), "Taking the emergency exit")


class LeaveGoal(InDungeonGoal):
    name = "leave"

    def score(self, now: Situation) -> Rating:
        view = _dungeon_view(now)
        if not view.boss_slain:
            return 0, "the boss still lives"
        if view.is_last and not view.prize_waits:
            return 0.95, "the age is won"
        if view.emptied:
            return 0.64 if not view.prize_waits else 0.4, "no enemy is left"
        return (0, "the prize waits") if view.prize_waits else (0.64, "has the boss's prize")

    def act(self, now: Situation) -> Plan:
        return Plan(Leave(), "Leaving in triumph")


DUNGEON_GOALS: tuple[GoalScorer, ...] = (
    DungeonRestGoal(), DungeonExploreGoal(), FightGoal(), LootGoal(),
    SolveGoal(), EscapeGoal(), LeaveGoal(),
)  # fmt: skip
