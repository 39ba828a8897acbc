"""What the Spire adds to triggers: its own tests and effects. Its rooms fire its own moments."""

from app.game.core.actor import Actor
from app.game.core.context import EffectContext, Handler, effect_targets
from app.game.core.trigger_conditions import register_test
from app.game.spire.challenges import Foe
from app.game.spire.world import SpireWorld
from generation.content.effects import Effect, EffectKind


def _is_winding_up(world: SpireWorld, actor: Actor, _: str) -> bool:
    intent = actor.intent if isinstance(actor, Foe) else None
    return intent is not None and world.content.skills[intent].windup > 0


def _is_same_door(world: SpireWorld, _: Actor, __: str) -> bool:
    """It is asked as a room is cleared, so that room is the last in the list."""
    colours = [world.floor.rooms[room].colour for room in world.here.cleared[-2:]]
    return colours == [world.room.colour] * 2


register_test("door", lambda world, _, colour: world.room.colour == colour, SpireWorld)
register_test("same_door", _is_same_door, SpireWorld)
register_test("guardian_room", lambda world, _, __: world.room.rank, SpireWorld)
register_test("no_free_rooms", lambda world, _, __: world.rooms_over, SpireWorld)
register_test("winding_up", _is_winding_up, SpireWorld)
register_test("rich", lambda _, actor, gold: actor.gold >= int(gold), SpireWorld)


def _move_clock(world: SpireWorld, effect: Effect, _: EffectContext) -> None:
    world.here.time += effect.amount


def _pay_health(world: SpireWorld, effect: Effect, casting: EffectContext) -> None:
    """It bypasses the damage path, so nothing resists it and it fires no trigger."""
    for target in effect_targets(effect, casting):
        lost = min(target.hp - 1, max(1, target.max_hp * effect.percent // 100))
        target.hp -= lost
        if lost and target.hero:
            world.say(f"You pay {lost} health.", "bad")


def _drain_mana(world: SpireWorld, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        lost = max(0, min(target.mana, effect.amount))
        target.mana -= lost
        if lost and target.hero:
            world.say(f"You lose {lost} mana.", "bad")


def _reveal(world: SpireWorld, _: Effect, __: EffectContext) -> None:
    world.here.revealed = True


SPIRE_HANDLERS: dict[EffectKind, Handler] = {
    "guardian_clock": _move_clock,
    "pay_health": _pay_health,
    "drain_mana": _drain_mana,
    "map": _reveal,
}
