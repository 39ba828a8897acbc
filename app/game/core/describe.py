"""Plain words for items, skills and bonuses, worked out from the tables so they cannot go stale."""

from collections.abc import Sequence

from app.game.core.actor import Actor, Item
from app.game.core.combat import attack_stats
from app.game.core.context import RulesContext
from app.game.core.effect_words import effect_phrases
from app.game.core.inventory import copy_wearing, displaced_by
from app.game.core.item_triggers import own_triggers, rune_triggers
from app.game.core.item_words import describe_curse, describe_unknown, describe_wand
from app.game.core.skills import skill_power
from app.game.core.stat_words import bonus_phrases, stat_name
from app.game.core.stats import item_bonuses
from app.game.core.trade import worth
from app.game.core.traits import traits_of
from app.game.core.trigger_words import describe_trigger
from generation.content.effects import SkillDef
from generation.content.fields import Stat
from generation.content.model import Content
from generation.content.statuses import StatusDef
from generation.content.traits import TraitDef
from generation.words import capitalised

ANY_HERO = Actor(id=0, kind="", name="", hero=True)
"""The viewer for a description that is shown outside a run."""
_PATTERNS = {
    "sweep": "It strikes every foe around you.",
    "thrust": "It strikes two tiles in a line, so it reaches a foe one tile away.",
}


def sentence(phrases: Sequence[str]) -> str:
    text = ", ".join(phrases)
    return f"{capitalised(text)}."


def skill_figures(content: Content, user: Actor, skill: SkillDef) -> list[str]:
    """Such as `2d6+3 shock`, `range 7`, `5 mana`, `every 3 turns`."""
    figures = effect_phrases(content, skill.effects, skill_power(user, skill), user.stat("power"))
    figures += [f"range {skill.range}"] * (skill.range > 1)
    figures += [f"{skill.cost} mana"] * (skill.cost > 0)
    return figures + [f"every {skill.cooldown} turns"] * (skill.cooldown > 1)


def describe_trait(content: Content, trait: TraitDef, bearer: Actor) -> list[str]:
    """What it does for this bearer, a sentence to a rule. Its flavour, `text`, is left out."""
    lines = []
    for skill in (content.skills[skill_id] for skill_id in trait.skills):
        figures = skill_figures(content, bearer, skill)
        lines.append(
            f"New skill, {skill.name}: {skill.text} {sentence(figures) * bool(figures)}".strip()
        )
    lines += (describe_trigger(content, t, bearer.level, bearer.hero) for t in trait.triggers)
    for status in _statuses_given(content, trait):
        rules = [describe_trigger(content, t, bearer.level, bearer.hero) for t in status.triggers]
        rules += [sentence(bonus_phrases(status.bonuses))] * bool(status.bonuses)
        lines.append(f"While {status.name}: {' '.join(rules)}")
    if bonuses := bonus_phrases(trait.bonuses):
        lines.append(sentence(bonuses))
    return lines


def describe_monster_rules(content: Content, monster: Actor) -> list[str]:
    """Its own triggers, those of the phases that it has entered, and its traits."""
    kind = content.monsters[monster.kind]
    own = [*kind.triggers, *(t for phase in kind.phases[: monster.phase] for t in phase.triggers)]
    named = [(t.name, describe_trigger(content, t, monster.level, you=False)) for t in own]
    for trait in traits_of(content, monster):
        named.append((trait.name, " ".join(describe_trait(content, trait, monster))))
    return [f"{name}: {rule}" if name else rule for name, rule in named if rule]


def _statuses_given(content: Content, trait: TraitDef) -> list[StatusDef]:
    """Only those that have triggers, since they hold a part of the trait's rule."""
    effects = [effect for trigger in trait.triggers for effect in trigger.then]
    effects += (effect for skill in trait.skills for effect in content.skills[skill].effects)
    given = dict.fromkeys(effect.status for effect in effects if effect.status)
    return [content.statuses[id] for id in given if content.statuses[id].triggers]


def condition_words(content: Content, trait: TraitDef) -> str:
    """What the conditions that it gives mean."""
    given = (effect.status for trigger in trait.triggers for effect in trigger.then)
    statuses = (content.statuses[id] for id in dict.fromkeys(given) if id)
    return " ".join(f"{each.name.capitalize()}: {each.text}" for each in statuses)


def describe_item(content: Content, viewer: Actor, item: Item, known: bool = False) -> list[str]:
    """`known` is for a trader's labelled stock."""
    definition = content.items[item.id]
    if item.id in viewer.disguises and not known:
        return describe_unknown(content, viewer, definition.kind)
    # A rune has more to say than the plain piece that it is on.
    text = (item.rune and content.runes[item.rune].text) or definition.text
    lines = [text] if text else []
    if definition.kind in ("weapon", "bow"):
        traits = [f"{definition.damage} {definition.element}"]
        traits += [f"range {definition.range}"] * (definition.range > 0)
        traits += ["two-handed"] * definition.two_handed + ["finesse"] * definition.finesse
        lines.append(sentence(traits))
    if pattern := _PATTERNS.get(definition.pattern):
        lines.append(pattern)
    if bonuses := bonus_phrases(item_bonuses(content, item)):
        lines.append(sentence(bonuses))
    if on_hit := effect_phrases(content, definition.on_hit):
        lines.append(f"On a hit: {', '.join(on_hit)}.")
    if definition.zap:
        lines += describe_wand(content, item)
    triggers = own_triggers(content, item) + rune_triggers(content, item)
    lines += (describe_trigger(content, trigger, viewer.level) for trigger in triggers)
    return lines + describe_curse(content, item)


def compare_item(ctx: RulesContext, actor: Actor, item: Item) -> list[tuple[str, str, str, bool]]:
    """What wearing an item would change, as (what, now, then, whether that is better)."""
    if (wearing := copy_wearing(ctx, actor, item)) is None:
        return []
    bow = ctx.content.items[item.id].kind == "bow"
    now, then = (
        attack_stats(ctx.content, who, "bow" if bow else "weapon") for who in (actor, wearing)
    )
    rows = [
        ("damage", str(now.damage), str(then.damage), then.damage.mean >= now.damage.mean),
        ("to hit", f"{now.accuracy:+}", f"{then.accuracy:+}", then.accuracy > now.accuracy),
    ]
    if bow and "bow" not in actor.gear:
        rows = [("shot", "none", str(then.damage), True)]
    shown: tuple[Stat, ...] = ("armour", "max_hp", "max_mana", "power", "stealth")
    for stat in shown:
        before, after = actor.stat(stat), wearing.stat(stat)
        rows.append((stat_name(stat), str(before), str(after), after > before))
    return [row for row in rows if row[1] != row[2]]


def is_outclassed(ctx: RulesContext, actor: Actor, item: Item) -> bool:
    """Whether it costs no more than what it would replace, and improves no compared stat."""
    content = ctx.content
    if item.rune or content.items[item.id].artifact:
        return False
    worn = [actor.gear[slot] for slot in displaced_by(content, actor, content.items[item.id])]
    cheaper = any(worth(content, item) <= worth(content, each) for each in worn)
    return cheaper and not any(better for *_, better in compare_item(ctx, actor, item))
