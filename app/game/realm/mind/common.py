"""The goals that are much the same under the sky and under the ground."""

from app.game.core.commands import Drop, Equip, Use
from app.game.grid.ai.fighting import Duellist
from app.game.grid.commands import Cast, GridCommand, Move, PickUp, Wait
from app.game.realm.mind.scorer import GoalScorer, Plan, Rating, plan
from app.game.realm.mind.situation import Situation
from app.game.realm.state import AIState
from app.game.realm.views import DuelView
from generation.model.geometry import Pos, manhattan, step
from generation.model.things import Chest
from generation.words import a, counted

_FIT_TO_START = 0.7
_GUARD_TICKS = 8
_ROOM_KEPT = 3


class FightGoal(GoalScorer):
    name, state = "fight", AIState.FIGHTING

    def score(self, now: Situation) -> Rating:
        view, hero = now.view, now.hero
        if now.hunters:
            first, more = now.hunters[0].name.lower(), len(now.hunters) - 1
            return 0.9, f"{first} and {more} more" if more else f"{first} attacks"
        if hero.at in view.harmful_terrain | view.harmful_clouds:
            return 0.9, "this ground hurts"
        keen = 0.8 if hero.health >= _FIT_TO_START else 0.6
        if now.foes:
            return keen, f"{now.foes[0].name.lower()} off guard"
        if now.mind.duellist.last_seen:
            return keen, "a foe slipped away"
        return (keen, "a foe is on its way") if _on_guard(now) else (0, "no foe in sight")

    def act(self, now: Situation) -> Plan | None:
        deed = now.mind.duellist.choose(DuelView(now.view))
        if isinstance(deed, Move) and not (now.outdoors or _pressed(now)):
            deed = _hold_course(now) or deed
        else:
            now.mind.quarry = None
        if deed is None:
            return Plan(Wait(), "Standing on guard") if _on_guard(now) else None
        if now.hunters and not now.outdoors:
            now.mind.on_guard_until = now.state.tick + _GUARD_TICKS
        return Plan(deed, _tactic(now, deed))


def _on_guard(now: Situation) -> bool:
    """A hunter that dips in and out of sight would have the hero turn back at every step."""
    return not now.foes and now.state.tick < now.mind.on_guard_until


def _pressed(now: Situation) -> bool:
    """Whether a foe is at hand or on its way, or the ground is unsafe."""
    view, at = now.view, now.hero.at
    if at in view.marked() or at in view.harmful_clouds | view.harmful_terrain:
        return True
    return any(
        manhattan(foe.at, at) == 1
        or (foe.aware and "stationary" not in now.content.monsters[foe.kind].habits)
        for foe in now.foes
    )


def _hold_course(now: Situation) -> Move | None:
    """Keep to one foe. Two that stand still, each seen on the way to the other, would alternate."""
    view, mind = now.view, now.mind
    quarry = mind.quarry
    if quarry is None or (quarry in view.visible and all(foe.at != quarry for foe in now.foes)):
        quarry = mind.duellist.last_seen
    move = now.walk(view.grid.tile(quarry)) if quarry else None
    mind.quarry = quarry if move else None
    return move


def _tactic(now: Situation, deed: GridCommand) -> str:
    hero = now.hero
    if isinstance(deed, Use):
        return f"Drinking {a(now.content.items[hero.pack[deed.index].id].name)}"
    if isinstance(deed, Cast):
        return f"Using {now.content.skills[deed.skill].name}"
    if not now.foes:
        return "Going after a foe" if now.mind.duellist.last_seen else "Getting clear"
    foe = now.foes[0].name.lower()
    if isinstance(deed, Wait):
        return f"Letting the {foe} come"
    if isinstance(deed, Move):
        ahead = step(hero.at, deed.direction)
        if struck := next((each for each in now.foes if each.at == ahead), None):
            return f"Fighting the {struck.name.lower()}"
        if hero.at in now.view.marked():
            return "Dodging a marked attack"
    return f"Closing on the {foe}"


def forget_foes(now: Situation) -> None:
    now.mind.duellist, now.mind.quarry, now.mind.on_guard_until = Duellist(), None, 0


class LootGoal(GoalScorer):
    name, state = "loot", AIState.LOOTING

    def score(self, now: Situation) -> Rating:
        if now.kit.change:
            return 0.88, "better gear in the pack"
        piles, chests = self._piles(now), self._chests(now)
        if chests:
            return 0.66, f"sees {counted(len(chests), 'chest')}"
        if piles:
            return (
                0.76 if now.outdoors else 0.66,
                "something has fallen" if now.outdoors else "something glints",
            )
        return 0, "nothing in sight"

    def act(self, now: Situation) -> Plan | None:
        hero, kit, items = now.hero, now.kit, now.content.items
        if isinstance(kit.change, Equip):
            return Plan(kit.change, f"Putting on the {items[hero.pack[kit.change.index].id].name}")
        if kit.change:
            return Plan(kit.change, "Changing rings")
        if kit.spare and len(hero.pack) > now.content.tuning.pack_size - _ROOM_KEPT:
            return Plan(Drop(kit.spare[0]), "Making room in the pack")
        piles, chests = self._piles(now), self._chests(now)
        if hero.at in piles:
            return Plan(PickUp(), "Picking things up")
        nearest = min((*piles, *chests), key=lambda at: manhattan(at, hero.at))
        pile = now.view.pile(nearest)
        what = f"the {items[pile.items[0].id].name}" if pile else "a chest"
        return plan(now.walk(now.view.grid.tiles((*piles, *chests))), f"Going for {what}")

    def _piles(self, now: Situation) -> list[Pos]:
        piles = [pile.at for pile in now.view.piles() if not pile.left]
        return [at for at in piles if at in now.safe] if now.outdoors else piles

    def _chests(self, now: Situation) -> list[Pos]:
        return [thing.at for thing in now.view.unspent(Chest)]
