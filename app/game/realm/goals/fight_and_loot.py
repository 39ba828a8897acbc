"""The fight and loot goals, which serve in the overworld and in dungeons."""

from app.game.core.commands import Drop, Equip, Use
from app.game.grid.ai.exploring import loot_tiles
from app.game.grid.ai.fighting import CombatAI
from app.game.grid.commands import Cast, GridCommand, Move, PickUp, Search, Wait
from app.game.grid.state import Creature
from app.game.realm.goals.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.goals.situation import Situation
from app.game.realm.state import AIState
from app.game.realm.views import ReachableFoesView
from generation.model.geometry import manhattan, step
from generation.model.tiles import TileSet
from generation.words import a, counted

_FIT_TO_START = 0.7
_GUARD_TICKS = 8
_ROOM_KEPT = 3
_LONGEST_CHASE = 5


class FightGoal(GoalScorer):
    name, state = "fight", AIState.FIGHTING

    def score(self, now: Situation) -> Rating:
        view, hero = now.view, now.hero
        if now.hunters:
            first, more = now.hunters[0].name.lower(), len(now.hunters) - 1
            return 0.9, f"{first} and {more} more" if more else f"{first} attacks"
        if hero.at in view.harmful_terrain | view.harmful_clouds or view.is_floundering:
            return 0.9, "this ground hurts"
        keen = 0.8 if hero.health >= _FIT_TO_START else 0.6
        if now.foes:
            return keen, f"{now.foes[0].name.lower()} off guard"
        if now.ai.combat.last_seen:
            return keen, "a foe slipped away"
        return (keen, "a foe is on its way") if _on_guard(now) else (0, "no foe in sight")

    def act(self, now: Situation) -> Plan | None:
        command = now.ai.combat.choose(ReachableFoesView(now.view, _let_go(now)))
        if isinstance(command, Move) and not (now.outdoors or _is_under_threat(now)):
            command = _keep_to_target(now) or command
        else:
            now.ai.target = None
        if command is None:
            return Plan(Wait(), "Standing on guard") if _on_guard(now) else None
        if now.hunters and not now.outdoors:
            now.ai.on_guard_until = now.state.tick + _GUARD_TICKS
        return Plan(command, _describe_move(now, command))


def _let_go(now: Situation) -> list[Creature]:
    """Those that have fled for some turns unhurt. As quick as the hero, they are never caught."""
    return [
        foe
        for foe in now.hunters
        if now.ai.combat.fruitless.get(foe.id, 0) >= _LONGEST_CHASE
        if manhattan(foe.at, now.hero.at) > 1 and now.view.intent(foe) == "fleeing"
    ]


def _on_guard(now: Situation) -> bool:
    """Whether to wait for a foe that has just left sight. Without it the hero would dither."""
    return not now.foes and now.state.tick < now.ai.on_guard_until


def _is_under_threat(now: Situation) -> bool:
    """Whether a foe is at hand or on its way, or the ground is unsafe."""
    view, at = now.view, now.hero.at
    if (
        view.is_floundering
        or at in view.marked()
        or at in view.harmful_clouds | view.harmful_terrain
    ):
        return True
    return any(
        manhattan(foe.at, at) == 1
        or (foe.aware and "stationary" not in now.content.monsters[foe.kind].habits)
        for foe in now.foes
    )


def _keep_to_target(now: Situation) -> Move | None:
    """Keep to one foe, or the hero would turn between two that hide each other from view."""
    view, ai = now.view, now.ai
    target = ai.target
    if target is None or (target in view.visible and all(foe.at != target for foe in now.foes)):
        target = ai.combat.last_seen
    move = now.walk(view.grid.tile(target)) if target else None
    ai.target = target if move else None
    return move


def _describe_move(now: Situation, command: GridCommand) -> str:
    hero = now.hero
    if isinstance(command, Use):
        return f"Drinking {a(now.content.items[hero.pack[command.index].id].name)}"
    if isinstance(command, Cast):
        return f"Using {now.content.skills[command.skill].name}"
    if not now.foes:
        return "Going after a foe" if now.ai.combat.last_seen else "Getting clear"
    foe = now.foes[0].name.lower()
    if isinstance(command, Wait):
        return f"Letting the {foe} come"
    if isinstance(command, Move):
        ahead = step(hero.at, command.direction)
        if struck := next((each for each in now.foes if each.at == ahead), None):
            return f"Fighting the {struck.name.lower()}"
        if hero.at in now.view.marked():
            return "Dodging a marked attack"
    return f"Closing on the {foe}"


def forget_foes(now: Situation) -> None:
    now.ai.combat, now.ai.target, now.ai.on_guard_until = CombatAI(), None, 0


class LootGoal(GoalScorer):
    name, state = "loot", AIState.LOOTING

    def score(self, now: Situation) -> Rating:
        if now.pack_report.change:
            return 0.88, "better gear in the pack"
        if wanted := now.ai.looter.wanted(now.view):
            kind = wanted[0].kind
            return 0.66, f"sees {counted(sum(thing.kind == kind for thing in wanted), kind)}"
        if self._loot(now):
            return (0.76, "something has fallen") if now.outdoors else (0.66, "something glints")
        return 0, "nothing in sight"

    def act(self, now: Situation) -> Plan | None:
        hero, pack_report, items = now.hero, now.pack_report, now.content.items
        if isinstance(pack_report.change, Equip):
            return Plan(
                pack_report.change,
                f"Putting on the {items[hero.pack[pack_report.change.index].id].name}",
            )
        if pack_report.change:
            return Plan(pack_report.change, "Changing rings")
        if pack_report.spare and len(hero.pack) > now.content.tuning.pack_size - _ROOM_KEPT:
            return Plan(Drop(pack_report.spare[0]), "Making room in the pack")
        view, loot = now.view, self._loot(now)
        if hero.at in loot:
            return Plan(PickUp(), "Picking things up")
        things = {thing.at: a(thing.kind) for thing in now.ai.looter.wanted(view)}
        nearest = min((*loot, *things), key=lambda at: manhattan(at, hero.at))
        pile = view.pile(nearest)
        what = f"the {items[pile.items[0].id].name}" if pile else things.get(nearest, "a key")
        command = now.walk(loot) if now.outdoors else now.ai.looter.choose(view, view.grid.empty)
        return plan(command, f"{'Checking' if isinstance(command, Search) else 'Going for'} {what}")

    def _loot(self, now: Situation) -> TileSet:
        loot = loot_tiles(now.view)
        return loot & now.safe if now.outdoors else loot
