"""A blow or a shot: d20 against armour class."""

from typing import Literal

from msgspec import Struct

from app.game.core.actor import Actor
from app.game.core.context import EffectContext, RulesContext, save_dc
from app.game.core.damage import DamageRange, after_defences, break_statuses, heal, hurt
from app.game.core.dice import NO_DICE, Dice, dice, odds
from app.game.core.events import Attacked, Roll
from app.game.core.stats import item_bonuses
from app.game.core.triggers import fire
from generation.content.effects import Effect
from generation.content.fields import Element
from generation.content.model import Content

_FISTS = Dice(1, 2)
_SNEAK_SIDES = 6


class AttackStats(Struct, frozen=True):
    """What an actor attacks with, all bonuses counted."""

    damage: Dice
    accuracy: int
    element: Element = "blunt"
    verb: str = "hits"
    on_hit: tuple[Effect, ...] = ()
    pattern: str = "single"
    range: int = 0


def attack_stats(
    content: Content, actor: Actor, slot: Literal["weapon", "bow"] = "weapon"
) -> AttackStats:
    accuracy, damage = actor.stat("accuracy"), actor.stat("damage")
    if not actor.hero:
        monster = content.monsters[actor.kind]
        return AttackStats(
            dice(monster.damage).more(plus=damage),
            accuracy,
            monster.element,
            monster.verb,
            monster.on_hit,
        )
    skill = actor.stat("melee")
    if (item := actor.gear.get(slot)) is None:
        return AttackStats(_FISTS.more(plus=damage + skill), accuracy + skill)
    weapon, own = content.items[item.id], item_bonuses(content, item)
    if slot == "bow":
        skill = actor.stat("aim")
    elif weapon.finesse:
        skill = max(skill, actor.stat("aim"))
    # A bow adds only half its wielder's skill to damage, so that melee stays worthwhile.
    force = skill // 2 if slot == "bow" else skill
    return AttackStats(
        dice(weapon.damage).more(plus=damage + force + own.get("damage", 0)),
        accuracy + skill + own.get("accuracy", 0),
        weapon.element,
        "shoots" if slot == "bow" else "hits",
        weapon.on_hit,
        weapon.pattern,
        weapon.range,
    )


def is_off_guard(attacker: Actor, target: Actor) -> bool:
    """A blow on such a target cannot miss, and rolls its dice twice."""
    return not target.aware or attacker.has("unseen")


def hit_chance(weapon: AttackStats, target: Actor) -> float:
    return odds(weapon.accuracy, target.stat("armour"))


def mean_damage(weapon: AttackStats, target: Actor) -> int:
    return after_defences(target, weapon.damage.mean, weapon.element)


def hit_range(
    weapon: AttackStats, attacker: Actor, target: Actor, extra: Dice = NO_DICE
) -> DamageRange:
    """What a blow does if it lands, from the lowest roll to the highest critical hit."""
    most = weapon.damage.more(weapon.damage.number).most + extra.most
    if is_off_guard(attacker, target) or target.has("helpless") or target.has("blind"):
        most += attacker.stat("sneak") * _SNEAK_SIDES
    ends = (weapon.damage.least + extra.least, most)
    return DamageRange(*(after_defences(target, end, weapon.element) for end in ends))


def attack(
    ctx: RulesContext,
    attacker: Actor,
    target: Actor,
    weapon: AttackStats | None = None,
    *,
    extra: Dice = NO_DICE,
    ranged: bool = False,
    allows_riposte: bool = True,
) -> bool:
    """Returns whether it hit. A riposte allows no riposte, or two duellists would never stop."""
    weapon = weapon or attack_stats(ctx.content, attacker)
    tags = _tags(weapon, ranged)
    if fire(ctx, "attack", attacker, target, tags) and not (attacker.alive and target.alive):
        return False
    held = list(attacker.statuses)
    sneaking = is_off_guard(attacker, target)
    roll = None if sneaking else ctx.attack_roll(attacker, target, weapon.accuracy)
    if roll is None or roll.passed:
        _resolve_hit(ctx, attacker, target, weapon, roll, extra, ranged)
    else:
        ctx.emit(Attacked(ctx.who(attacker), ctx.who(target), "miss", weapon.verb, roll, 0, ranged))
        fire(ctx, "miss", attacker, target, tags)
        fire(ctx, "dodge", target, attacker, tags)
        if allows_riposte and not ranged and attacker.alive and _ripostes(ctx, target):
            attack(ctx, target, attacker, allows_riposte=False)
    break_statuses(ctx, attacker, "attack", held)
    return roll is None or roll.passed


def _tags(weapon: AttackStats, ranged: bool) -> tuple[str, ...]:
    return "shot" if ranged else "melee", weapon.element


def _ripostes(ctx: RulesContext, actor: Actor) -> bool:
    able = actor.alive and actor.has("riposte") and not actor.has("helpless")
    return able and ctx.chance_roll(actor.stat("riposte"), actor)


def _resolve_hit(
    ctx: RulesContext,
    attacker: Actor,
    target: Actor,
    weapon: AttackStats,
    roll: Roll | None,
    extra: Dice,
    ranged: bool,
) -> None:
    outcome: Literal["hit", "critical", "sneak"] = "hit"
    if roll is None:
        outcome = "sneak"
    elif roll.die >= 20 - attacker.stat("critical"):
        outcome = "critical"
    blow = weapon.damage if outcome == "hit" else weapon.damage.more(weapon.damage.number)
    amount = ctx.damage_roll(blow, target) + ctx.damage_roll(extra, target)
    if not ranged and (roll is None or target.has("helpless") or target.has("blind")):
        amount += ctx.damage_roll(Dice(attacker.stat("sneak"), _SNEAK_SIDES), target)
    dealt = after_defences(target, amount, weapon.element)
    ctx.emit(
        Attacked(ctx.who(attacker), ctx.who(target), outcome, weapon.verb, roll, dealt, ranged)
    )
    hurt(ctx, target, amount, weapon.element, attacker.name, by_attack=True, source=attacker)
    heal(ctx, attacker, round(dealt * attacker.stat("leech") / 100))
    if target.has("thorns") and not ranged:
        hurt(ctx, attacker, target.stat("thorns"), "pierce", target.name, thorns_of=target)
    if weapon.on_hit:
        struck = EffectContext(
            cause=attacker.name, source=attacker, targets=[target], dc=save_dc(attacker)
        )
        ctx.apply(weapon.on_hit, struck)
    tags = (*_tags(weapon, ranged), outcome)
    fire(ctx, "hit", attacker, target, tags, dealt)
    fire(ctx, "struck", target, attacker, tags, dealt)
