"""The effects that need no map. A game adds handlers for those that do."""

from collections.abc import Sequence

from app.game.core.actor import Actor, Slot
from app.game.core.combat import attack, attack_stats, hit_range
from app.game.core.conditions import add_status, cure
from app.game.core.context import EffectContext, Handler, RulesContext, effect_targets
from app.game.core.damage import DamageRange, after_defences, heal, hurt, restore_mana
from app.game.core.dice import Dice, dice_of
from app.game.core.events import Enchanted, GoldChanged, Raised, Robbed, Roll
from app.game.core.inventory import identify, item_name
from app.game.core.skills import apply_skill
from app.game.core.stats import refresh
from app.game.core.triggers import fire
from generation.content.effects import Effect, EffectKind
from generation.content.model import Content


def effect_dice(effect: Effect, casting: EffectContext) -> Dice:
    return dice_of(effect, casting.power).more(plus=casting.bonus)


def damage_range(
    content: Content, effects: Sequence[Effect], casting: EffectContext, target: Actor
) -> DamageRange:
    """What the effects would do to the target as it stands, if every blow among them landed."""
    least = most = 0
    for effect in effects:
        if effect.on == "self":
            continue
        if effect.kind == "damage":
            rolled = effect_dice(effect, casting)
            ends = (rolled.least // (2 if effect.save else 1), rolled.most)
            low, high = (after_defences(target, end, effect.element) for end in ends)
        elif effect.kind == "strike" and casting.source:
            extra = dice_of(effect, casting.power)
            low, high = hit_range(
                attack_stats(content, casting.source), casting.source, target, extra
            )
        else:
            continue
        least, most = least + low * (effect.chance == 100), most + high
    return DamageRange(least, most)


def _save(ctx: RulesContext, effect: Effect, casting: EffectContext, target: Actor) -> Roll | None:
    if effect.save is None:
        return None
    if (roll := ctx.save(target, effect.save, casting.dc)).passed:
        fire(ctx, "save", target, casting.source, (effect.save,))
    return roll


def damage(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        amount = ctx.damage_roll(effect_dice(effect, casting), target)
        save = _save(ctx, effect, casting, target)
        amount //= 2 if save and save.passed else 1
        hurt(
            ctx,
            target,
            amount,
            effect.element,
            casting.cause,
            save=save,
            by=casting.killer,
            source=casting.source,
        )


def strike(ctx: RulesContext, effect: Effect, casting: EffectContext, ranged: bool = False) -> None:
    """A weapon attack, with the skill's power on top."""
    extra = dice_of(effect, casting.power)
    for target in effect_targets(effect, casting):
        if casting.source and casting.source.alive and target is not casting.source:
            attack(ctx, casting.source, target, extra=extra, ranged=ranged)


def _heal(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        share = target.max_hp * effect.percent // 100
        heal(ctx, target, share or ctx.healing_roll(effect_dice(effect, casting), target))


def _mana(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        restore_mana(ctx, target, target.max_mana * effect.percent // 100 or effect.amount)


def _status(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    assert effect.status
    for target in effect_targets(effect, casting):
        save = _save(ctx, effect, casting, target)
        add_status(
            ctx,
            target,
            effect.status,
            effect.turns,
            casting.cause,
            save,
            casting.killer,
            casting.source,
        )


def _cure(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        cure(ctx, target)


def _raise(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    assert effect.stat
    for target in effect_targets(effect, casting):
        target.gifts[effect.stat] = target.gifts.get(effect.stat, 0) + effect.amount
        refresh(ctx, target)
        ctx.emit(Raised(ctx.who(target), effect.stat, effect.amount))


def _enchant(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    slot: Slot = "armour" if effect.stat == "armour" else "weapon"
    for target in effect_targets(effect, casting):
        if item := target.gear.get(slot):
            item.plus += effect.amount
            item.curse_lifted |= bool(item.rune) and effect.amount > 0
            refresh(ctx, target)
            ctx.emit(Enchanted(item_name(ctx.content, target, item)))


def _identify(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        for item in target.pack:
            identify(ctx, target, item.id)


def _steal(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        if casting.source and (gold := min(target.gold, effect.amount)) > 0:
            target.gold -= gold
            casting.source.gold += gold
            ctx.emit(Robbed(ctx.who(casting.source), ctx.who(target), gold))


def _gold(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    for target in effect_targets(effect, casting):
        if coins := max(effect.amount, -target.gold):
            target.gold += coins
            ctx.emit(GoldChanged(ctx.who(target), coins))


def _reduce_cooldown(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    """Take `turns` off the cooldown of one skill or of all. With any `percent`, end it."""
    for target in effect_targets(effect, casting):
        for skill in [effect.skill] if effect.skill else target.skills:
            left = target.cooldowns.pop(skill, 0) - effect.turns
            if left > 0 and not effect.percent:
                target.cooldowns[skill] = left


def _cast(ctx: RulesContext, effect: Effect, casting: EffectContext) -> None:
    """The source uses a skill on these targets, at no cost, whatever the skill's own reach."""
    assert effect.skill
    if (user := casting.source) and (targets := effect_targets(effect, casting)):
        skill, tiles = (
            ctx.content.skills[effect.skill],
            casting.tiles if effect.on != "self" else (),
        )
        apply_skill(ctx, user, skill, targets, casting.centre, tiles, announced=False)


CORE_HANDLERS: dict[EffectKind, Handler] = {
    "damage": damage,
    "strike": strike,
    "heal": _heal,
    "mana": _mana,
    "status": _status,
    "cure": _cure,
    "raise": _raise,
    "enchant": _enchant,
    "identify": _identify,
    "steal": _steal,
    "gold": _gold,
    "reduce_cooldown": _reduce_cooldown,
    "cast": _cast,
}
