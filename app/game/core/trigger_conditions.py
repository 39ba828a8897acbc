"""What a trigger's `if` can ask. A game adds its own tests with `register_test`."""

from collections.abc import Callable
from typing import Any, cast

from app.game.core.actor import Actor, Slot
from app.game.core.context import RulesContext
from generation.content.fields import Stat
from generation.content.triggers import Condition

Test = Callable[[Any, Any, str], object]
"""Takes the game's own kind of `RulesContext`, the actor that is asked about, and the value."""

_TESTS: dict[str, tuple[type[RulesContext], Test]] = {}


def register_test(name: str, test: Test, game: type[RulesContext] = RulesContext) -> None:
    """In a context that is not a `game`, the answer is always no."""
    _TESTS[name] = game, test


def is_registered(name: str) -> bool:
    return name in _TESTS


def holds(ctx: RulesContext, condition: Condition, owner: Actor, other: Actor | None) -> bool:
    if (subject := other if condition.other else owner) is None:
        return False
    game, test = _TESTS.get(condition.test, (RulesContext, None))
    answer = test and isinstance(ctx, game) and test(ctx, subject, condition.value)
    return bool(answer) != condition.negated


def _is_ailing(ctx: RulesContext, actor: Actor, _: str) -> bool:
    return any(ctx.content.statuses[status.id].harmful for status in actor.statuses)


register_test("below", lambda _, actor, n: actor.hp * 100 < actor.max_hp * int(n))
register_test("mana_below", lambda _, actor, n: actor.mana * 100 < actor.max_mana * int(n))
register_test("unhurt", lambda _, actor, __: actor.hp >= actor.max_hp)
register_test("has", lambda _, actor, status: actor.status(status))
register_test("slain", lambda _, actor, __: not actor.alive)
register_test("ailing", _is_ailing)
register_test("helpless", lambda _, actor, __: actor.has("helpless"))
register_test("unaware", lambda _, actor, __: not actor.aware)
register_test("boss", lambda ctx, a, _: not a.hero and ctx.content.monsters[a.kind].boss)
register_test("weak_to", lambda _, actor, kind: actor.stat(cast(Stat, f"resist_{kind}")) < 0)
register_test("facing", lambda ctx, actor, n: len(ctx.foes_of(actor)) >= int(n))
register_test("threatened", lambda ctx, actor, _: any(foe.aware for foe in ctx.foes_of(actor)))
register_test("alone", lambda ctx, actor, _: not ctx.allies_of(actor))
register_test("wearing", lambda _, actor, slot: cast(Slot, slot) in actor.gear)
