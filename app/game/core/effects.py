"""The effects that need no map. A game adds handlers for those that do."""

from collections.abc import Sequence

from app.game.core.actor import Actor, Slot
from app.game.core.combat import arms, attack, hit_range
from app.game.core.conditions import afflict, cure
from app.game.core.damage import DamageRange, after_defences, heal, hurt, restore_mana
from app.game.core.dice import Dice, dice
from app.game.core.events import Enchanted, Raised, Robbed
from app.game.core.inventory import identify, item_name
from app.game.core.referee import Casting, Handler, Referee, subjects
from app.game.core.stats import refresh
from generation.content.effects import Effect, EffectKind
from generation.content.model import Content


def strength(effect: Effect, casting: Casting) -> Dice:
    return (dice(effect.dice) if effect.dice else casting.power).more(plus=casting.bonus)


def damage_range(
    content: Content, effects: Sequence[Effect], casting: Casting, target: Actor
) -> DamageRange:
    """What the effects would do to the target as it stands, if every blow among them landed."""
    least = most = 0
    for effect in effects:
        if effect.on == "self":
            continue
        if effect.kind == "damage":
            rolled = strength(effect, casting)
            ends = (rolled.least // (2 if effect.save else 1), rolled.most)
            low, high = (after_defences(target, end, effect.element) for end in ends)
        elif effect.kind == "strike" and casting.source:
            extra = dice(effect.dice) if effect.dice else casting.power
            low, high = hit_range(arms(content, casting.source), casting.source, target, extra)
        else:
            continue
        least, most = least + low * (effect.chance == 100), most + high
    return DamageRange(least, most)


def _damage(ctx: Referee, effect: Effect, casting: Casting) -> None:
    for target in subjects(effect, casting):
        amount = ctx.damage_roll(strength(effect, casting), target)
        save = ctx.save(target, effect.save, casting.dc) if effect.save else None
        amount //= 2 if save and save.passed else 1
        hurt(ctx, target, amount, effect.element, casting.cause, save=save)


def strike(ctx: Referee, effect: Effect, casting: Casting, ranged: bool = False) -> None:
    """A weapon attack, with the skill's power on top."""
    extra = dice(effect.dice) if effect.dice else casting.power
    for target in subjects(effect, casting):
        if casting.source and casting.source.alive and target is not casting.source:
            attack(ctx, casting.source, target, extra=extra, ranged=ranged)


def _heal(ctx: Referee, effect: Effect, casting: Casting) -> None:
    for target in subjects(effect, casting):
        share = target.max_hp * effect.percent // 100
        heal(ctx, target, share or ctx.healing_roll(strength(effect, casting), target))


def _mana(ctx: Referee, effect: Effect, casting: Casting) -> None:
    for target in subjects(effect, casting):
        restore_mana(ctx, target, target.max_mana * effect.percent // 100 or effect.amount)


def _status(ctx: Referee, effect: Effect, casting: Casting) -> None:
    assert effect.status
    for target in subjects(effect, casting):
        save = ctx.save(target, effect.save, casting.dc) if effect.save else None
        afflict(ctx, target, effect.status, effect.turns, casting.cause, save)


def _cure(ctx: Referee, effect: Effect, casting: Casting) -> None:
    for target in subjects(effect, casting):
        cure(ctx, target)


def _raise(ctx: Referee, effect: Effect, casting: Casting) -> None:
    assert effect.stat
    for target in subjects(effect, casting):
        target.gifts[effect.stat] = target.gifts.get(effect.stat, 0) + effect.amount
        refresh(ctx, target)
        ctx.emit(Raised(ctx.who(target), effect.stat, effect.amount))


def _enchant(ctx: Referee, effect: Effect, casting: Casting) -> None:
    slot: Slot = "armour" if effect.stat == "armour" else "weapon"
    for target in subjects(effect, casting):
        if item := target.gear.get(slot):
            item.plus += effect.amount
            refresh(ctx, target)
            ctx.emit(Enchanted(item_name(ctx.content, target, item)))


def _identify(ctx: Referee, effect: Effect, casting: Casting) -> None:
    for target in subjects(effect, casting):
        for item in target.pack:
            identify(ctx, target, item.id)


def _steal(ctx: Referee, effect: Effect, casting: Casting) -> None:
    for target in subjects(effect, casting):
        if casting.source and (gold := min(target.gold, effect.amount)) > 0:
            target.gold -= gold
            casting.source.gold += gold
            ctx.emit(Robbed(ctx.who(casting.source), ctx.who(target), gold))


CORE_HANDLERS: dict[EffectKind, Handler] = {
    "damage": _damage,
    "strike": strike,
    "heal": _heal,
    "mana": _mana,
    "status": _status,
    "cure": _cure,
    "raise": _raise,
    "enchant": _enchant,
    "identify": _identify,
    "steal": _steal,
}
