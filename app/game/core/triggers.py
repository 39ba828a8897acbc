"""Fires triggers. The rules call `fire` at each moment, and the rest is data."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from app.game.core.actor import Actor
from app.game.core.context import EffectContext, RulesContext, save_dc
from app.game.core.dice import Dice, dice
from app.game.core.events import Triggered
from app.game.core.trigger_conditions import holds
from app.game.core.trigger_sources import TriggerSource, trigger_sources
from generation.content.model import Content
from generation.content.triggers import Period, Trigger
from generation.model.geometry import Pos

MAX_CHAIN = 24
"""The most triggers that one moment can set off, counting those that they set off in turn."""
_EVENTS_BETWEEN_NAMINGS = 12
_OWN_BLOWS = ("attack", "hit", "miss")


class Targets(NamedTuple):
    actors: Sequence[Actor]
    centre: Pos | None = None
    tiles: Sequence[Pos] = ()


def fire(
    ctx: RulesContext,
    when: str,
    owner: Actor,
    other: Actor | None = None,
    tags: Sequence[str] = (),
    amount: int = 0,
) -> bool:
    """Fire the owner's triggers for a moment, and return whether any did.

    `other` is the other party, `tags` are matched with `of`, and `share` is taken of `amount`.
    """
    if when not in owner.moments:
        return False
    fired = False
    for key, name, trigger in _matching(ctx, when, owner, other, tags):
        if (owner.alive or when == "death") and _is_ready(ctx, owner, key):
            targets = find_targets(ctx, trigger, owner, other)
            if _has_targets(trigger, targets) and _is_due(ctx, owner, key, trigger):
                _carry_out(ctx, owner, key, name, trigger, targets, amount)
                fired = True
    return fired


def expected_triggers(
    ctx: RulesContext, when: str, owner: Actor, other: Actor | None, tags: Sequence[str] = ()
) -> list[tuple[str, Trigger]]:
    """Those that `fire` would fire now, chance allowing, with their names. It changes nothing."""
    if when not in owner.moments:
        return []
    return [
        (name, trigger)
        for key, name, trigger in _matching(ctx, when, owner, other, tags)
        if _is_ready(ctx, owner, key) and not (owner.trigger_counts.get(key, 0) + 1) % trigger.every
        if _has_targets(trigger, find_targets(ctx, trigger, owner, other))
    ]


def countdowns(content: Content, owner: Actor) -> list[tuple[str, int]]:
    """Those that fire only every few times: each one's name, and how many times are to go."""
    return [
        (
            trigger.name or source.name,
            trigger.every - owner.trigger_counts.get(f"{source.key}.{n}", 0),
        )
        for source in trigger_sources(content, owner)
        for n, trigger in enumerate(source.triggers)
        if trigger.every > 1
    ]


def begin_fight(ctx: RulesContext, actor: Actor) -> None:
    fire(ctx, "fight_start", actor, next(iter(ctx.foes_of(actor)), None))


def end_fight(ctx: RulesContext, actor: Actor) -> None:
    fire(ctx, "fight_end", actor)
    reset_spent_triggers(actor, "fight")


def begin_floor(ctx: RulesContext, actor: Actor) -> None:
    """For a floor or a dungeon that the actor has not been in before."""
    reset_spent_triggers(actor, "floor")
    fire(ctx, "floor", actor)


def reset_spent_triggers(actor: Actor, period: Period) -> None:
    """Let the triggers that fire once in this period fire again."""
    if actor.spent_triggers:
        actor.spent_triggers = {k: p for k, p in actor.spent_triggers.items() if p != period}


@singledispatch
def find_targets(ctx: RulesContext, trigger: Trigger, owner: Actor, other: Actor | None) -> Targets:
    """Who a trigger's `to` means where there is no map. A game that has one registers its own."""
    foes = ctx.foes_of(owner)
    others = [foe for foe in foes if foe is not other]
    chosen: dict[str, Sequence[Actor]] = {
        "self": [owner],
        "other": [other] if other else [],
        "allies": ctx.allies_of(owner),
        "foes_near_other": others,
        "nearest_to_other": others[:1],
        "next_nearest": others[:1],
        "behind": others[:1],
        "nearest": foes[:1],
    }
    return Targets(chosen.get(trigger.to, foes))


def trigger_power(trigger: Trigger, level: int) -> Dice:
    return dice(trigger.power).more(level // trigger.growth if trigger.growth else 0)


def _matching(
    ctx: RulesContext, when: str, owner: Actor, other: Actor | None, tags: Sequence[str]
) -> list[tuple[str, str, Trigger]]:
    """The key, name and trigger of each. Every condition is tested before any trigger fires."""
    return [
        (f"{source.key}.{n}", trigger.name or source.name, trigger)
        for source in trigger_sources(ctx.content, owner, when)
        for n, trigger in enumerate(source.triggers)
        if trigger.when == when and _matches(source, trigger, tags)
        if all(holds(ctx, condition, owner, other) for condition in trigger.if_)
    ]


def _matches(source: TriggerSource, trigger: Trigger, tags: Sequence[str]) -> bool:
    """A weapon's triggers do not fire for a bow's shots, nor a bow's for blows."""
    is_armed = source.slot in ("weapon", "bow") and trigger.when in _OWN_BLOWS
    if is_armed and ("shot" in tags) != (source.slot == "bow"):
        return False
    return not trigger.of or any(tag in trigger.of for tag in tags)


def _is_ready(ctx: RulesContext, owner: Actor, key: str) -> bool:
    """A trigger cannot set itself off, even through other triggers."""
    running = ctx.running_triggers
    if running and ((owner.id, key) in running or ctx.chain_length >= MAX_CHAIN):
        return False
    return key not in owner.cooldowns and key not in owner.spent_triggers


def _has_targets(trigger: Trigger, targets: Targets) -> bool:
    if any(actor.alive for actor in targets.actors):
        return True
    return any(e.on == "self" or (targets.tiles and e.acts_on_tiles) for e in trigger.then)


def _is_due(ctx: RulesContext, owner: Actor, key: str, trigger: Trigger) -> bool:
    """Count this occasion towards its `every`, and roll its `chance`."""
    if trigger.every > 1:
        owner.trigger_counts[key] = (owner.trigger_counts.get(key, 0) + 1) % trigger.every
        if owner.trigger_counts[key]:
            return False
    # With no source, the Spire's worst-case forecast assumes that the roll succeeds.
    return trigger.chance == 100 or ctx.chance_roll(
        trigger.chance, None if _harms_its_owner(ctx.content, trigger) else owner
    )


def _harms_its_owner(content: Content, trigger: Trigger) -> bool:
    """Whether it harms its own bearer, as a curse does."""
    return any(
        effect.kind == "damage" or (effect.status and content.statuses[effect.status].harmful)
        for effect in trigger.then
        if "self" in (effect.on, trigger.to)
    )


def _was_just_named(ctx: RulesContext, owner: Actor, name: str) -> bool:
    return any(
        isinstance(event, Triggered) and (event.who.id, event.name) == (owner.id, name)
        for event in ctx.events[-_EVENTS_BETWEEN_NAMINGS:]
        if not getattr(event, "quiet", False)
    )


def _carry_out(
    ctx: RulesContext,
    owner: Actor,
    key: str,
    name: str,
    trigger: Trigger,
    targets: Targets,
    amount: int,
) -> None:
    if trigger.cooldown:
        owner.cooldowns[key] = trigger.cooldown
    if trigger.once:
        owner.spent_triggers[key] = trigger.once
    quiet = trigger.quiet or _was_just_named(ctx, owner, name)
    ctx.emit(Triggered(ctx.who(owner), name, key, quiet, tuple(targets.tiles)))
    casting = EffectContext(
        cause=(name or owner.name) if owner.hero else owner.name,
        source=owner,
        targets=targets.actors,
        power=trigger_power(trigger, owner.level).more(plus=amount * trigger.share // 100),
        dc=save_dc(owner),
        centre=targets.centre,
        tiles=targets.tiles,
    )
    ctx.chain_length = ctx.chain_length + 1 if ctx.running_triggers else 1
    ctx.running_triggers.add((owner.id, key))
    try:
        ctx.apply(trigger.then, casting)
    finally:
        ctx.running_triggers.remove((owner.id, key))
