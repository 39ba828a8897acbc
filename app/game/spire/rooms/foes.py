"""The Spire's monsters: making them, choosing their next move, and taking their turn."""

from typing import NamedTuple

from app.game.core.combat import attack, attack_stats, hit_chance, hit_range, mean_damage
from app.game.core.context import EffectContext
from app.game.core.damage import DamageRange, after_defences
from app.game.core.effects import damage_range, effect_dice
from app.game.core.growth import enter_due_phase, make_monster
from app.game.core.ranks import add_foe_traits
from app.game.core.skills import apply_skill, pay_for, skill_power, why_unusable
from app.game.core.stats import refresh
from app.game.core.triggers import fire
from app.game.spire.challenges import Foe
from app.game.spire.world import SpireWorld
from generation.content.effects import Effect, SkillDef
from generation.spire.model import DOMAIN_FLOORS

MOST_FOES = 4
_LIGHT_HEALTH = 70


class Intent(NamedTuple):
    """A foe's next move, as it would fall on the climber as they stand, if it landed."""

    name: str
    mean: int
    damage: DamageRange
    chance: float = 1
    wait: int = 0
    also: str = ""
    """What it does besides damage."""


def make_foe(world: SpireWorld, kind: str, foe_id: int, health: int = 100, bonus: int = 0) -> Foe:
    """`health` is in percent of its kind's, and `bonus` the percent added to all its strength."""
    foe, definition = make_monster(world, Foe, kind, foe_id), world.content.monsters[kind]
    domain, mean_blow = world.domain, attack_stats(world.content, foe).damage.mean
    more_damage = domain.monster_damage * (100 + bonus) / 10_000 - 1
    damage = round(mean_blow * more_damage + 0.25 * bool(bonus))
    max_hp = definition.hp * health * domain.monster_health * (100 + bonus) // 100**3
    foe.gifts = {"max_hp": max_hp - definition.hp, "damage": damage, "power": damage}
    add_foe_traits(world, world.hero, foe)
    refresh(world, foe)
    foe.hp = foe.max_hp
    return foe


def make_foes(world: SpireWorld) -> list[Foe]:
    room, tuning = world.room, world.tuning
    health = 100 + tuning.floor_growth * ((world.state.depth - 1) % DOMAIN_FLOORS)
    if room.colour == "yellow":
        health = health * _LIGHT_HEALTH // 100
    foes = [make_foe(world, each.id, n, health) for n, each in enumerate(room.monsters, 1)]
    if room.rank:
        health = health * tuning.warden_health // 100 if room.feature else health
        health = 100 if room.rank == "guardian" else health
        foes[0] = make_foe(world, foes[0].kind, 1, health, world.guardian_bonus)
    if room.rank == "warden" and room.feature:
        warden = world.tables.wardens[room.feature]
        foes[0].name = f"{warden.title} {foes[0].name}"
        foes[0].skills = list(dict.fromkeys([*warden.skills, *foes[0].skills]))
    for foe in foes[room.rank == "guardian" :]:  # So that a pack does not move as one.
        longest = {skill: min(3, world.content.skills[skill].cooldown) for skill in foe.skills}
        waits = {skill: world.rng.below(max(1, most)) for skill, most in longest.items()}
        foe.cooldowns = {skill: wait for skill, wait in waits.items() if wait}
    return foes


def choose_intent(world: SpireWorld, foe: Foe, allies: list[Foe]) -> None:
    enter_due_phase(world, foe)
    foe.arriving = False
    if foe.intent is None:
        for skill in (world.content.skills[id] for id in foe.skills):
            if not why_unusable(foe, skill) and _has_a_use(skill, allies):
                foe.intent, foe.wait = skill.id, skill.windup
                return


def _has_a_use(skill: SkillDef, allies: list[Foe]) -> bool:
    kinds = {effect.kind for effect in skill.effects}
    if kinds == {"heal"}:
        return any(ally.hp < ally.max_hp for ally in allies)
    return "summon" not in kinds or len(allies) < MOST_FOES


def take_turn(world: SpireWorld, foe: Foe, allies: list[Foe]) -> None:
    skill = world.content.skills[foe.intent] if foe.intent else None
    if skill and foe.wait and not foe.has("helpless"):
        foe.wait -= 1
        world.say(f"The {foe.name.lower()} readies {skill.name}.", "warning")
        return
    foe.intent, foe.wait = None, 0
    if skill:
        pay_for(foe, skill)
    if foe.has("helpless"):
        if skill:
            fire(world, "interrupt", world.hero, foe)
        return
    if skill is None:
        attack(world, foe, world.hero)
    elif skill.shape == "self":
        apply_skill(world, foe, skill, [foe])
    elif skill.affects == "allies":
        worst = max(allies, key=lambda ally: ally.max_hp - ally.hp)
        apply_skill(world, foe, skill, [worst] if skill.shape == "bolt" else allies)
    else:
        apply_skill(world, foe, skill, [world.hero])


def intent_of(world: SpireWorld, foe: Foe) -> Intent:
    return move_of(world, foe, foe.intent)._replace(wait=foe.wait)


def move_of(world: SpireWorld, foe: Foe, skill_id: str | None) -> Intent:
    """One of its skills or, given None, its plain blow."""
    hero, weapon = world.hero, attack_stats(world.content, foe)
    if skill_id is None:
        blow = hit_range(weapon, foe, hero)
        return Intent("Attack", mean_damage(weapon, hero), blow, hit_chance(weapon, hero))
    skill = world.content.skills[skill_id]
    casting = EffectContext(
        cause="", source=foe, targets=(), power=skill_power(foe, skill), bonus=foe.stat("power")
    )
    mean, chance = 0, 1.0
    for effect in skill.effects:
        if effect.kind == "damage" and effect.on != "self":
            mean += after_defences(hero, effect_dice(effect, casting).mean, effect.element)
        elif effect.kind == "strike":
            mean += after_defences(hero, weapon.damage.mean + casting.power.mean, weapon.element)
            chance = hit_chance(weapon, hero)
    also = dict.fromkeys(_side_effect(world, skill, effect) for effect in skill.effects)
    damage = damage_range(world.content, skill.effects, casting, hero)
    return Intent(skill.name, mean, damage, chance, skill.windup, ", ".join(filter(None, also)))


def _side_effect(world: SpireWorld, skill: SkillDef, effect: Effect) -> str:
    if effect.kind == "status" and effect.status:
        on_climber = effect.on == "target" and skill.shape != "self" and skill.affects == "foes"
        who = "you" if on_climber else "all" if skill.affects == "allies" else "it"
        return f"leaves {who} {world.content.statuses[effect.status].name}"
    if effect.kind == "raise" and skill.shape != "self" and effect.on != "self":
        return "weakens you" if skill.affects == "foes" else "strengthens all"
    if effect.kind == "steal":
        return "always steals"  # The chance shown before it is the blow's alone.
    words = {
        "heal": "heals",
        "summon": "summons",
        "raise": "grows stronger",
        "drain_mana": "drinks mana",
    }
    return words.get(effect.kind, "")
