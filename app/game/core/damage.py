"""Damage and healing. Every loss of health goes through `hurt`."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from app.game.core.actor import Actor, Killer, StatusEffect
from app.game.core.context import RulesContext
from app.game.core.events import Died, Healed, Hurt, Roll, StatusEnded
from app.game.core.stats import refresh
from app.game.core.triggers import fire
from generation.content.fields import Element, Stat


class DamageRange(NamedTuple):
    """The least and the most health that something can cost, after defences."""

    least: int = 0
    most: int = 0

    def __str__(self) -> str:
        return str(self.most) if self.least == self.most else f"{self.least}-{self.most}"


def resistance(actor: Actor, element: Element) -> int:
    """In percent. Below zero it is a weakness."""
    return min(100, actor.stat(cast(Stat, f"resist_{element}")))


def after_defences(target: Actor, amount: float, element: Element) -> int:
    """What toughness, resistance and soak leave: at least 1, unless the target is immune."""
    resisted = resistance(target, element)
    if resisted == 100:
        return 0
    amount *= (100 - target.stat("toughness")) / 100
    return max(1, int(amount * (100 - resisted) / 100 + 0.5) - target.stat("soak"))


def hurt(
    ctx: RulesContext,
    target: Actor,
    amount: int,
    element: Element,
    cause: str,
    *,
    by_attack: bool = False,
    save: Roll | None = None,
    thorns_of: Actor | None = None,
    condition: str = "",
    by: Killer | None = None,
    source: Actor | None = None,
) -> None:
    """Left out, `by` is the target's enemy. The triggers of `source` answer to the wound."""
    if not target.alive:
        return
    dealt = after_defences(target, amount, element)
    target.hp = max(0, target.hp - dealt)
    target.aware = True
    thorny = ctx.who(thorns_of) if thorns_of else None
    ctx.emit(Hurt(ctx.who(target), dealt, element, by_attack, save, cause, thorny, condition))
    if not target.alive and not _is_spared(ctx, target, source):
        ctx.emit(Died(ctx.who(target), cause, by or ("monster" if target.hero else "hero")))
        _fire_death(ctx, target, source, element, dealt)
    elif dealt:
        break_statuses(ctx, target, "hurt", list(target.statuses))
        fire(ctx, "hurt", target, source, (element,), dealt)
    if dealt and source and source is not target:
        fire(ctx, "damage", source, target, (element,), dealt)


def _is_spared(ctx: RulesContext, target: Actor, source: Actor | None) -> bool:
    """One whose `dying` trigger fires is left with a point of health, and what the trigger adds."""
    target.hp = 1
    if not (spared := fire(ctx, "dying", target, source)):
        target.hp = 0
    return spared


def _fire_death(
    ctx: RulesContext, dead: Actor, killer: Actor | None, element: Element, dealt: int
) -> None:
    fire(ctx, "death", dead, killer)
    if killer and killer is not dead:
        fire(ctx, "kill", killer, dead, (element,), dealt)
    for foe in ctx.foes_of(dead):
        fire(ctx, "foe_death", foe, dead)
    for ally in ctx.allies_of(dead):
        fire(ctx, "ally_death", ally, dead)


def heal(ctx: RulesContext, actor: Actor, amount: int) -> None:
    gained = min(amount, actor.max_hp - actor.hp)
    if actor.alive and gained > 0:
        actor.hp += gained
        ctx.emit(Healed(ctx.who(actor), gained))
        fire(ctx, "heal", actor, amount=gained)
    if amount > gained:
        fire(ctx, "overheal", actor, amount=amount - gained)


def restore_mana(ctx: RulesContext, actor: Actor, amount: int) -> None:
    if (gained := min(amount, actor.max_mana - actor.mana)) > 0:
        actor.mana += gained
        ctx.emit(Healed(ctx.who(actor), gained, "mana"))


def break_statuses(
    ctx: RulesContext, actor: Actor, event: str, held: Sequence[StatusEffect]
) -> None:
    """End those of `held` whose `ends_on` is `event`: "hurt" or "attack".

    `held` is what the actor had beforehand, so that a condition which a blow earns outlasts it.
    """
    for status in held:
        definition = ctx.content.statuses[status.id]
        if definition.ends_on == event and any(status is each for each in actor.statuses):
            actor.statuses.remove(status)
            refresh(ctx, actor)
            ctx.emit(StatusEnded(ctx.who(actor), definition.name))
            fire(ctx, "status_end", actor, tags=(status.id,))
