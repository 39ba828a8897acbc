"""The Spire's monsters: how strong they come, what they mean to do next, and doing it."""

from typing import TYPE_CHECKING, NamedTuple

from app.game.core.actor import Actor
from app.game.core.combat import arms, attack, hit_chance, mean_wound
from app.game.core.damage import after_defences
from app.game.core.effects import strength
from app.game.core.growth import enter_due_phase, make_monster
from app.game.core.referee import Casting
from app.game.core.skills import hindrance, pay_for, skill_power, unleash
from app.game.core.stats import refresh
from generation.content.effects import Effect, SkillDef
from generation.spire.model import DOMAIN_FLOORS

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

MOST_FOES = 4
_LIGHT_HEALTH = 70


class Foe(Actor, kw_only=True, omit_defaults=True, eq=False):
    intent: str | None = None
    """The skill that it will use next, or none for a plain blow."""
    wait: int = 0
    """The rounds for which it will gather itself first."""


class Intent(NamedTuple):
    name: str
    damage: int = 0
    """About what it would do to the climber as they stand, if it landed."""
    chance: float = 1
    wait: int = 0
    also: str = ""


def raise_foe(climb: "Climb", kind: str, foe_id: int, health: int = 100, wrath: int = 0) -> Foe:
    """`health` is in percent of its kind's, and `wrath` the percent added to all its strength."""
    foe, nature = make_monster(climb, Foe, kind, foe_id), climb.content.monsters[kind]
    force = round(arms(climb.content, foe).damage.mean * wrath / 100 + 0.25 * bool(wrath))
    extra = nature.hp * health * (100 + wrath) // 10_000 - nature.hp
    foe.gifts = {"max_hp": extra, "damage": force, "power": force}
    refresh(climb, foe)
    foe.hp = foe.max_hp
    return foe


def muster(climb: "Climb") -> list[Foe]:
    room, tuning = climb.room, climb.tuning
    health = 100 + tuning.floor_growth * ((climb.state.depth - 1) % DOMAIN_FLOORS)
    if room.colour == "yellow":
        health = health * _LIGHT_HEALTH // 100
    foes = [raise_foe(climb, each.id, n, health) for n, each in enumerate(room.monsters, 1)]
    if room.rank:
        health = health * tuning.warden_health // 100 if room.rank == "warden" else 100
        foes[0] = raise_foe(climb, foes[0].kind, 1, health, climb.wrath * tuning.wrath)
    if room.rank == "warden":
        warden = climb.tables.wardens[room.feature]
        foes[0].name = f"{warden.title} {foes[0].name}"
        foes[0].skills = list(dict.fromkeys([*warden.skills, *foes[0].skills]))
    for foe in foes[room.rank == "guardian" :]:  # So that a pack does not move as one.
        waits = {s: climb.rng.below(min(3, climb.content.skills[s].cooldown)) for s in foe.skills}
        foe.cooldowns = {skill: wait for skill, wait in waits.items() if wait}
    return foes


def plan(climb: "Climb", foe: Foe, allies: list[Foe]) -> None:
    enter_due_phase(climb, foe)
    if foe.intent is None:
        for skill in (climb.content.skills[id] for id in foe.skills):
            if not hindrance(foe, skill) and _has_a_use(skill, allies):
                foe.intent, foe.wait = skill.id, skill.windup
                return


def _has_a_use(skill: SkillDef, allies: list[Foe]) -> bool:
    kinds = {effect.kind for effect in skill.effects}
    if kinds == {"heal"}:
        return any(ally.hp < ally.max_hp for ally in allies)
    return "summon" not in kinds or len(allies) < MOST_FOES


def act(climb: "Climb", foe: Foe, allies: list[Foe]) -> None:
    skill = climb.content.skills[foe.intent] if foe.intent else None
    if skill and foe.wait and not foe.has("helpless"):
        foe.wait -= 1
        climb.say(f"The {foe.name.lower()} readies {skill.name}.", "warning")
        return
    foe.intent, foe.wait = None, 0
    if skill:
        pay_for(foe, skill)
    if foe.has("helpless"):
        return
    if skill is None:
        attack(climb, foe, climb.hero)
    elif skill.shape == "self":
        unleash(climb, foe, skill, [foe])
    elif skill.affects == "allies":
        worst = max(allies, key=lambda ally: ally.max_hp - ally.hp)
        unleash(climb, foe, skill, [worst] if skill.shape == "bolt" else allies)
    else:
        unleash(climb, foe, skill, [climb.hero])


def intent_of(climb: "Climb", foe: Foe) -> Intent:
    hero, weapon = climb.hero, arms(climb.content, foe)
    if foe.intent is None:
        return Intent("Attack", mean_wound(weapon, hero), hit_chance(weapon, hero))
    skill = climb.content.skills[foe.intent]
    casting = Casting(cause="", targets=(), power=skill_power(foe, skill), bonus=foe.stat("power"))
    damage, chance = 0, 1.0
    for effect in skill.effects:
        if effect.kind == "damage":
            damage += after_defences(hero, strength(effect, casting).mean, effect.element)
        elif effect.kind == "strike":
            damage += after_defences(hero, weapon.damage.mean + casting.power.mean, weapon.element)
            chance = hit_chance(weapon, hero)
    also = dict.fromkeys(_besides(climb, skill, effect) for effect in skill.effects)
    return Intent(skill.name, damage, chance, foe.wait, ", ".join(filter(None, also)))


def _besides(climb: "Climb", skill: SkillDef, effect: Effect) -> str:
    if effect.kind == "status" and effect.status:
        on_climber = effect.on == "target" and skill.shape != "self" and skill.affects == "foes"
        who = "you" if on_climber else "all" if skill.affects == "allies" else "it"
        return f"leaves {who} {climb.content.statuses[effect.status].name}"
    if effect.kind == "steal":
        return "always steals"  # The chance shown before it is the blow's alone.
    words = {"heal": "heals", "summon": "summons", "raise": "grows stronger"}
    return words.get(effect.kind, "")
