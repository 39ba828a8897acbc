"""The numbers that the games play a floor by, in words. The tests compare them with the games'."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from generation.content.effects import Effect, Reaction, SkillDef
from generation.content.fields import STIMULUS_NAMES
from generation.content.model import Content
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.things import Chest, Monster, Plate, Thing, Trap
from generation.realm.model import Instance
from generation.words import counted

_DICE = re.compile(r"(?:(\d+)d(\d+))?([+-]?\d+)?")

_PLAIN_EFFECTS = {
    "alarm": "wakes the monsters nearby",
    "teleport": "teleports to somewhere on the floor",
    "steal": "steals gold",
    "leap": "leaps to its target",
    "cure": "ends harmful conditions",
    "stimulus": "touches the tiles with {}",
}


def dc_on(floor: Floor, base: int) -> int:
    if isinstance(floor, Instance):
        return base + floor.tier
    return base + max(floor.depth, 3 * floor.tier - 2) // 2


def lever_order(floor: Floor, content: Content) -> list[Pos]:
    """The levers that must be pulled in turn, which only some Realm dungeons have."""
    if not isinstance(floor, Instance):
        return []
    template = content.realm.templates.get(floor.template)
    return floor.lever_order() if template and template.puzzle.ordered else []


def trap_of(thing: Thing, floor: Floor, content: Content) -> str | None:
    """The id of the trap that a trap, a plate or a chest sets off."""
    match thing:
        case Trap():
            return thing.id
        case Plate():
            return thing.trap
        case Chest(trapped=True):
            traps = content.trap_pool("realm" if floor.kind == "instance" else "crawl", floor.tier)
            return traps[sum(thing.at) % len(traps)].id if traps else None
    return None


def carried_by(monster: Monster, content: Content) -> tuple[str, ...]:
    """The items that it is sure to drop: its own, or else those of its kind."""
    if monster.drops is not None:
        return monster.drops
    return content.monsters[monster.id].always_drops if monster.id in content.monsters else ()


def scaled_dice(dice: str, times: int = 1, more: int = 0, plus: int = 0) -> str:
    parts = _DICE.fullmatch(dice)
    assert parts
    number, sides, extra = (int(part or 0) for part in parts.groups())
    extra = extra * times + plus
    if not sides:
        return str(extra)
    return f"{number * times + more}d{sides}" + (f"{extra:+}" if extra else "")


def effect_phrases(
    content: Content, effects: Iterable[Effect], dc: int, power: str = "0"
) -> list[str]:
    """Such as `2d6 fire (dodge DC 12 for half)`. `power` is rolled by an effect with no dice."""
    phrases = []
    for effect in effects:
        dice = effect.dice or power
        if effect.kind == "damage":
            text = f"{dice} {effect.element}"
        elif effect.kind == "strike":
            text = "an attack" + f" with {dice} more" * (dice != "0")
        elif effect.kind == "status" and effect.status:
            text = f"{content.statuses[effect.status].name} for {counted(effect.turns, 'turn')}"
        elif effect.kind == "cloud" and effect.cloud:
            text = f"leaves {content.clouds[effect.cloud].name} for {counted(effect.turns, 'turn')}"
        elif effect.kind == "summon" and effect.monster:
            text = f"summons {effect.amount} × {content.monsters[effect.monster].name}"
        elif effect.kind == "push":
            text = f"{'pushes' if effect.amount > 0 else 'pulls'} {abs(effect.amount)}"
        elif effect.kind == "heal":
            text = f"heals {effect.percent}%" if effect.percent else f"heals {dice}"
        else:
            text = _PLAIN_EFFECTS.get(effect.kind, effect.kind).format(effect.stimulus)
        if effect.save:
            text += (
                f" ({effect.save} DC {dc} {'for half' if effect.kind == 'damage' else 'avoids'})"
            )
        phrases.append(text + f", {effect.chance}% of the time" * (effect.chance < 100))
    return phrases


def reactions(content: Content, reacts: Mapping[Any, Reaction], floor: Floor) -> str:
    """Such as `On fire or blast it explodes: 4d6 fire, within 2.`"""
    stimuli: dict[Reaction, list[str]] = {}
    for stimulus, reaction in reacts.items():
        stimuli.setdefault(reaction, []).append(STIMULUS_NAMES.get(stimulus, stimulus))
    sentences = []
    for reaction, names in stimuli.items():
        power = scaled_dice(reaction.power, times=floor.tier)
        figures = effect_phrases(
            content, reaction.effects, dc_on(floor, content.tuning.trap_dc), power
        )
        figures += [f"within {reaction.radius}"] * bool(reaction.radius)
        result = f"{reaction.verb}: {', '.join(figures)}".strip(": ")
        sentences.append(f"On {' or '.join(names)} it {result}.")
    return " ".join(sentences)


class MonsterNumbers:
    """One monster as it is met on this floor: a Realm dungeon's grow with its difficulty."""

    def __init__(self, monster: Monster, floor: Floor, content: Content) -> None:
        self.kind = kind = content.monsters[monster.id]
        realm = content.realm
        steps = realm.growth_steps(floor.difficulty, kind) if isinstance(floor, Instance) else 0
        self._content, self.level = content, kind.level + round(steps)
        bonus: dict[str, int] = {str(stat): amount for stat, amount in kind.bonuses.items()}
        health = kind.hp + bonus.get("max_hp", 0)
        if isinstance(floor, Instance):
            for stat, gained in realm.gains(health, steps, is_boss=kind.boss).items():
                bonus[stat] = bonus.get(stat, 0) + gained
        self.health = monster.health or kind.hp + bonus.get("max_hp", 0)
        self.armour = kind.armour + bonus.get("armour", 0)
        self.accuracy = kind.accuracy + bonus.get("accuracy", 0)
        self.damage = scaled_dice(kind.damage, plus=bonus.get("damage", 0))
        self.dc = 10 + (self.level + 1) // 2 + min(4, bonus.get("power", 0))

    def __str__(self) -> str:
        attack = f"{self.accuracy:+} to hit, {self.damage} {self.kind.element}"
        on_hit = effect_phrases(self._content, self.kind.on_hit, self.dc)
        return " and ".join([f"{self.health} hp, armour {self.armour}, {attack}", *on_hit])

    def skill(self, skill: SkillDef) -> str:
        more = self.level // skill.growth if skill.growth else 0
        power = scaled_dice(skill.power, more=more, plus=self.kind.bonuses.get("power", 0))
        figures = effect_phrases(self._content, skill.effects, self.dc, power)
        figures += [f"range {skill.range}"] * (skill.range > 1)
        figures += [f"radius {skill.radius}"] * (skill.radius > 0)
        figures += [f"shown {counted(skill.windup, 'turn')} ahead"] * (skill.windup > 0)
        figures += [f"every {skill.cooldown} turns"] * (skill.cooldown > 1)
        return f"{skill.text}: {', '.join(figures)}".strip(": ")
