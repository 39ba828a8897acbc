"""Sums an actor's class, attributes, gear, skills and conditions into one table of bonuses."""

from collections.abc import Iterator, Mapping

from app.game.core.actor import Actor, Item
from app.game.core.context import RulesContext
from app.game.core.trigger_sources import moments_of
from generation.content.fields import Stat
from generation.content.model import Content
from generation.content.realm import ArmourSet

BASE_ARMOUR = 10
BASE_ACCURACY = 2
WEAPON_STATS: tuple[Stat, ...] = ("accuracy", "damage")
"""What a weapon adds only to its own blows."""


def refresh(ctx: RulesContext, actor: Actor) -> None:
    """Call it whenever level, gear, skills, traits, gifts or conditions change."""
    totals: dict[Stat, int] = {}
    actor.bonuses = totals
    for bonuses in filter(None, _sources(ctx.content, actor)):
        _add(totals, bonuses)
    if actor.hero:
        _add(totals, _from_attributes(ctx, actor))
    actor.moments = moments_of(ctx.content, actor)
    actor.hp = min(actor.hp, actor.max_hp)
    actor.mana = min(actor.mana, actor.max_mana)


def item_bonuses(content: Content, item: Item) -> dict[Stat, int]:
    """An item's bonuses, with its rune and its enchantment."""
    definition = content.items[item.id]
    bonuses = dict(definition.bonuses)
    if item.rune:
        _add(bonuses, content.runes[item.rune].bonuses)
    if item.plus and (definition.per_plus or definition.kind == "wand"):
        _add(bonuses, {stat: each * item.plus for stat, each in definition.per_plus.items()})
    elif item.plus:
        armed = definition.kind in ("weapon", "bow")
        _add(bonuses, dict.fromkeys(WEAPON_STATS if armed else ("armour",), item.plus))
        if armed and bonuses.get("power", 0) > 0:
            bonuses["power"] += item.plus
    return bonuses


def sets_worn(content: Content, actor: Actor) -> Iterator[tuple[ArmourSet, int]]:
    """Each armour set that the actor has some of on, with the number of pieces."""
    gear = {item.id for item in actor.gear.values()}
    for armour_set in content.realm.sets.values():
        if worn := len(gear.intersection(armour_set.pieces)):
            yield armour_set, worn


def _add(totals: dict[Stat, int], bonuses: Mapping[Stat, int]) -> None:
    for stat, amount in bonuses.items():
        totals[stat] = totals.get(stat, 0) + amount


def _sources(content: Content, actor: Actor) -> Iterator[Mapping[Stat, int]]:
    if actor.hero:
        yield content.classes[actor.kind].bonuses
        for armour_set, worn in sets_worn(content, actor):
            yield from (grant.bonuses for grant in armour_set.grants if worn >= grant.worn)
    else:
        monster = content.monsters[actor.kind]
        yield {"max_hp": monster.hp, "max_mana": monster.mana}
        yield {"armour": monster.armour, "accuracy": monster.accuracy}
        yield monster.bonuses
        yield from (phase.bonuses for phase in monster.phases[: actor.phase])
    yield actor.gifts
    yield from (content.traits[trait].bonuses for trait in actor.traits)
    yield from (content.skills[skill].bonuses for skill in actor.skills)
    yield from (content.statuses[status.id].bonuses for status in actor.statuses)
    for slot, item in actor.gear.items():
        bonuses = item_bonuses(content, item)
        if slot in ("weapon", "bow"):
            bonuses = {stat: n for stat, n in bonuses.items() if stat not in WEAPON_STATS}
        yield bonuses


def _from_attributes(ctx: RulesContext, hero: Actor) -> dict[Stat, int]:
    hero_class, gained = ctx.content.classes[hero.kind], hero.level - 1
    totals: dict[Stat, int] = {
        kind: hero.modifier(attribute) for kind, attribute in ctx.check_attributes.items()
    }
    dodge, endure, casting = totals["dodge"], totals["endure"], hero.modifier(hero_class.casting)
    totals["armour"] = BASE_ARMOUR + dodge
    totals["stealth"] = dodge
    totals["accuracy"] = BASE_ACCURACY + gained * hero_class.accuracy_per_level // 100
    totals["power"] = casting
    totals["max_hp"] = hero_class.hp + endure + gained * max(1, hero_class.hp_per_level + endure)
    if hero_class.mana:
        totals["max_mana"] = hero_class.mana + casting + gained * hero_class.mana_per_level
    return totals
