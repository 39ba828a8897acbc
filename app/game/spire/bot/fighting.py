"""How the bot fights: it weighs each move in health dealt and health spared."""

from app.game.core.combat import attack_stats, hit_chance, mean_damage
from app.game.core.commands import Use
from app.game.core.conditions import is_immune
from app.game.core.damage import after_defences
from app.game.core.dice import dice
from app.game.core.skills import skill_power, why_unusable
from app.game.core.triggers import expected_triggers, trigger_power
from app.game.spire.challenges import Fight, Foe
from app.game.spire.climb import Climb
from app.game.spire.commands import Aim, Choose, SpireCommand
from app.game.spire.mana import would_scar
from app.game.spire.rooms.fight import FightRoom
from app.game.spire.rooms.foes import intent_of
from generation.content.effects import Effect, SkillDef

_WEAKNESS_ROUND = 5
_TRIAL_BLOW = 20


def find_restorative(climb: Climb, kind: str = "heal") -> int | None:
    """The place in the pack of something that restores health, or mana."""
    for index, item in enumerate(climb.hero.pack):
        if any(effect.kind == kind for effect in climb.content.items[item.id].effects):
            return index
    return None


def fight_move(climb: Climb, fight: Fight) -> SpireCommand:
    hero, content = climb.hero, climb.content
    target = min(fight.living, key=lambda foe: _toughness(climb, foe))
    if target is not fight.target:
        return Aim(target.id)
    intents = {foe.id: intent_of(climb.world, foe) for foe in fight.living}
    threats = {id: each.mean * each.chance for id, each in intents.items()}
    coming = sum(threat for id, threat in threats.items() if not intents[id].wait)
    usual = sum(0.6 * attack_stats(content, foe).damage.mean for foe in fight.living)
    blow = _mean_blow(climb, target)
    moves = {
        "strike": _damage_value(climb, target, blow, threats[target.id]) - target.stat("thorns")
    }
    # A guard only puts the fight off, unless this round is worse than the usual one.
    moves["guard"] = (0.75 * coming - usual) * 2 + 1.5
    if fight.last_moves == ["guard", "guard"]:
        del moves["guard"]
    for spell in FightRoom(climb.world, fight).spells():
        scars = would_scar(climb.world, hero, spell.cost) and hero.health > 0.25
        if not (why_unusable(hero, spell) or scars):
            mana_price = spell.cost * (
                0.2 if climb.world.room.rank else 1.8 - 1.5 * hero.mana / max(1, hero.max_mana)
            )
            moves[f"cast:{spell.id}"] = _spell_value(climb, fight, spell, threats) - mana_price
            if spell.id not in hero.skills and fight.round >= _WEAKNESS_ROUND:
                moves[f"cast:{spell.id}"] = 2 * blow + usual
    best = max(moves, key=lambda move: moves[move] + _triggers_value(climb, fight, move))
    danger = hero.hp <= coming * (0.5 if best == "guard" else 1.7) or hero.health < 0.2
    if danger and (salve := find_restorative(climb)) is not None:
        return Use(salve)
    if (
        climb.world.room.rank == "guardian"
        and best != "guard"
        and (item := _item_for_guardian(climb, fight))
    ):
        return item
    return Choose(best)


def _toughness(climb: Climb, foe: Foe) -> float:
    """The foe with the least is killed first. One that helps the others counts for less."""
    helps = "turn" in foe.moments or any(
        climb.content.skills[skill].affects == "allies" for skill in foe.skills
    )
    through = after_defences(foe, _TRIAL_BLOW, "arcane") / _TRIAL_BLOW
    return foe.hp / max(through, 0.1) * (0.6 if helps else 1) + 5 * foe.stat("thorns")


def _triggers_value(climb: Climb, fight: Fight, move: str) -> float:
    """What the climber's triggers would add to a move, less what the foes' would make of it."""
    hero, tags, total = climb.hero, fight.tags_of(move), 0.0
    for owner, other in [(hero, fight.target), *((foe, hero) for foe in fight.living)]:
        for _, trigger in expected_triggers(climb.world, "move", owner, other, tags):
            power = trigger_power(trigger, owner.level).mean
            total += 0.7 * power if owner is hero else -1.5 * (power or 1 + owner.level)
    return total


def _item_for_guardian(climb: Climb, fight: Fight) -> Use | None:
    """Mana potions and items with a lasting condition are saved for these fights."""
    hero, boss = climb.hero, fight.foes[0]
    if hero.mana < 5 < hero.max_mana / 3 and (ether := find_restorative(climb, "mana")) is not None:
        return Use(ether)
    for index, item in enumerate(hero.pack):
        definition = climb.content.items[item.id]
        on = boss if definition.affects == "foes" else hero
        lasting = [e.status for e in definition.effects if e.status and e.turns > 2]
        if lasting and not on.statuses and not (on is boss and boss.stat("soak") > 0):
            return Use(index)
    return None


def _mean_blow(climb: Climb, foe: Foe) -> float:
    weapon = attack_stats(climb.content, climb.hero)
    return hit_chance(weapon, foe) * mean_damage(weapon, foe)


def _damage_value(climb: Climb, foe: Foe, damage: float, threat: float) -> float:
    return min(damage, foe.hp) + threat * (damage >= foe.hp)


def _spell_value(climb: Climb, fight: Fight, spell: SkillDef, threats: dict[int, float]) -> float:
    hero = climb.hero
    power = skill_power(hero, spell).mean + hero.stat("power")
    if spell.shape == "self":
        healed = sum(
            e.percent * hero.max_hp / 100 or power for e in spell.effects if e.kind == "heal"
        )
        return 2 * healed * (hero.health < 0.5)
    total = 0.0
    for foe in [fight.target] if spell.shape == "bolt" else fight.living:
        damage = 0.0
        for effect in spell.effects:
            if effect.kind == "strike":
                damage += _mean_blow(climb, foe)
                total -= foe.stat("thorns")
            elif effect.kind == "damage":
                damage += after_defences(foe, power, effect.element)
            elif effect.kind == "heal":
                total += min(hero.max_hp - hero.hp, effect.percent * hero.max_hp / 100)
            elif damage < foe.hp:
                total += _condition_value(climb, foe, effect, threats[foe.id])
        total += _damage_value(climb, foe, damage, threats[foe.id])
    return total


def _condition_value(climb: Climb, foe: Foe, effect: Effect, threat: float) -> float:
    if not effect.status or foe.status(effect.status):
        return 0
    status = climb.content.statuses[effect.status]
    if is_immune(foe, status):
        return 0
    if status.damage:
        bite = after_defences(foe, dice(status.damage).mean, status.element or "arcane")
        more = sum(0.7 * trigger_power(each, foe.level).mean for each in status.triggers)
        return 0.7 * effect.turns * (bite + more + foe.stat("regeneration") / 100)
    return threat * (1.2 if "helpless" in status.bonuses else 0.4)
