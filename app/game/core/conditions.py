"""Gaining and losing conditions, and all else that happens to an actor as its turn ends."""

from msgspec.structs import replace

from app.game.core.actor import Actor, Killer, StatusEffect
from app.game.core.context import RulesContext
from app.game.core.damage import hurt, resistance
from app.game.core.dice import dice
from app.game.core.events import Roll, StatusEnded, StatusGained, StatusResisted
from app.game.core.stats import refresh
from app.game.core.triggers import fire
from generation.content.fields import Stimulus
from generation.content.model import Content
from generation.content.statuses import StatusDef


def is_immune(actor: Actor, status: StatusDef) -> bool:
    if status.element and resistance(actor, status.element) == 100:
        return True
    if "allied" in status.bonuses:
        return actor.hero or actor.has("resolve") or resistance(actor, "mind") == 100
    # Nobody is kept helpless for ever by one blow after another.
    return "helpless" in status.bonuses and (actor.has("steadfast") or actor.has("helpless"))


def add_status(
    ctx: RulesContext,
    actor: Actor,
    status_id: str,
    turns: int,
    cause: str = "",
    save: Roll | None = None,
    by: Killer | None = None,
    source: Actor | None = None,
) -> None:
    """Give a condition, helpful or harmful. One already held is lengthened, never stacked."""
    status = ctx.content.statuses[status_id]
    if (save and save.passed) or is_immune(actor, status):
        ctx.emit(StatusResisted(ctx.who(actor), status.name, save))
        return
    if status.harmful:
        turns = max(1, turns * (100 - actor.stat("resolve")) // 100)
        actor.aware = True
    if held := actor.status(status_id):
        if status.ends_on:  # It is a new one, as far as `break_statuses` goes.
            actor.statuses[actor.statuses.index(held)] = held = replace(held)
        held.turns = max(held.turns, turns)
        return
    actor.statuses.append(StatusEffect(status_id, turns, cause, by))
    refresh(ctx, actor)
    ctx.emit(StatusGained(ctx.who(actor), status.name, status.harmful, save))
    fire(ctx, "status", actor, source, (status_id,))
    if source and source is not actor and status.harmful:
        fire(ctx, "inflict", source, actor, (status_id,))


def harmful_statuses(content: Content, actor: Actor) -> list[StatusEffect]:
    return [status for status in actor.statuses if content.statuses[status.id].harmful]


def cure(ctx: RulesContext, actor: Actor) -> None:
    for status in harmful_statuses(ctx.content, actor):
        _end(ctx, actor, status)


def end_statuses_by(ctx: RulesContext, actor: Actor, stimulus: Stimulus) -> None:
    """As water puts out a burning creature."""
    for status in list(actor.statuses):
        if ctx.content.statuses[status.id].ended_by == stimulus:
            _end(ctx, actor, status)


def end_turn(ctx: RulesContext, actor: Actor, *, recovering: bool = False) -> None:
    """Conditions do damage and wear off, and cooldowns fall. `recovering` adds natural healing."""
    if actor.cooldowns:
        actor.cooldowns = {skill: left - 1 for skill, left in actor.cooldowns.items() if left > 1}
    taking_damage = False
    for status in list(actor.statuses):
        definition = ctx.content.statuses[status.id]
        if definition.damage:
            taking_damage = True
            amount = ctx.damage_roll(dice(definition.damage), actor)
            element = definition.element or "arcane"
            named = "" if element in ("fire", "poison") else definition.name
            cause = status.cause or status.id
            hurt(ctx, actor, amount, element, cause, condition=named, by=status.by)
        status.turns -= 1
        if status.turns <= 0 and actor.alive:
            _end(ctx, actor, status)
    if actor.alive:
        _recover(ctx, actor, recovering, taking_damage)
        fire(ctx, "turn", actor)


_FOLLOW_UP_TURNS = 4


def _end(ctx: RulesContext, actor: Actor, status: StatusEffect) -> None:
    if status not in actor.statuses:
        return  # A trigger has ended it already.
    definition = ctx.content.statuses[status.id]
    actor.statuses.remove(status)
    if definition.then and not actor.status(definition.then):
        actor.statuses.append(StatusEffect(definition.then, _FOLLOW_UP_TURNS))
    refresh(ctx, actor)
    ctx.emit(StatusEnded(ctx.who(actor), definition.name))
    fire(ctx, "status_end", actor, tags=(status.id,))


def _recover(ctx: RulesContext, actor: Actor, recovering: bool, taking_damage: bool) -> None:
    """Rates are in hundredths of a point a turn."""
    tuning = ctx.content.tuning
    if actor.hp < actor.max_hp and not taking_damage:
        rate = actor.stat("regeneration") + recovering * actor.max_hp * 100 // tuning.heal_turns
        gained, actor.hp_fraction = divmod(actor.hp_fraction + max(0, rate), 100)
        actor.hp = min(actor.max_hp, actor.hp + gained)
    if actor.mana < actor.max_mana:
        rate = actor.stat("mana_flow") + recovering * actor.max_mana * 100 // tuning.mana_turns
        gained, actor.mana_fraction = divmod(actor.mana_fraction + max(0, rate), 100)
        actor.mana = min(actor.max_mana, actor.mana + gained)
