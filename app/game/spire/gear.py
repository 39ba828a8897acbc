"""Judging gear: whether a thing is better than what is worn, and in what way."""

from app.game.core.actor import Actor, Item
from app.game.core.combat import arms
from app.game.core.describe import (
    bonus_phrases,
    compare_item,
    describe_item,
    dressed_in,
    effect_phrases,
    sentence,
)
from app.game.core.dice import odds
from app.game.core.referee import Referee
from app.game.core.trade import worth
from generation.content.effects import Effect
from generation.content.model import Content


def _prowess(content: Content, hero: Actor) -> float:
    """How hard a climber hits, times how long they last, against a foe of their own level."""
    weapon, level, calling = arms(content, hero), hero.level, content.classes[hero.kind]
    blow = odds(weapon.accuracy, 8 + level * 2 // 3) * weapon.damage.mean
    spell = 5 + 2 * level + hero.stat("power") + hero.max_mana / 8
    casting = min(0.8, 3 * (calling.mana / calling.hp) ** 2)
    staying = hero.max_hp / (0.4 + odds(2 + level, hero.stat("armour")))
    worn = sum(worth(content, item) for item in hero.gear.values())
    return (blow + casting * (spell - blow)) * staying * (1 + worn / 20000)


def gain_from(ref: Referee, hero: Actor, item: Item) -> float:
    """The share by which wearing the item would help. It is 0 for what cannot be worn."""
    double = dressed_in(ref, hero, item)
    return _prowess(ref.content, double) / _prowess(ref.content, hero) - 1 if double else 0


def best_upgrade(ref: Referee, hero: Actor) -> int | None:
    """Its place in the pack."""
    gains = [gain_from(ref, hero, item) for item in hero.pack]
    return gains.index(max(gains)) if gains and max(gains) > 0 else None


def effect_words(content: Content, effects: tuple[Effect, ...]) -> list[str]:
    """The core's phrases, and those for effects that it leaves to an entry's own text."""
    words = []
    for effect in effects:
        if effect.kind in ("heal", "mana") and effect.percent:
            words.append(
                f"regain {effect.percent}% {'health' if effect.kind == 'heal' else 'mana'}"
            )
        elif effect.kind == "raise" and effect.stat:
            lasting = " for good" * effect.stat.startswith("max_")
            words += [each + lasting for each in bonus_phrases({effect.stat: effect.amount})]
        elif effect.kind == "enchant":
            words.append(f"{effect.amount:+} to your weapon")
        else:
            words += effect_phrases(content, (effect,))
    return words


def description(content: Content, hero: Actor, item: Item) -> list[str]:
    definition = content.items[item.id]
    words = describe_item(content, hero, item)
    if effects := effect_words(content, definition.effects):
        words.append(sentence(effects + ["to every foe"] * (definition.affects == "foes")))
    return words


def changes(ref: Referee, hero: Actor, item: Item) -> list[tuple[str, str, str, bool]]:
    """Nobody sneaks in the Spire."""
    return [change for change in compare_item(ref, hero, item) if change[0] != "stealth"]


def item_words(ref: Referee, hero: Actor, item: Item) -> str:
    """What an item is, and what wearing it would change."""
    words = description(ref.content, hero, item)
    if changed := [f"{what} {now}→{then}" for what, now, then, _ in changes(ref, hero, item)]:
        words.append(f"Worn: {', '.join(changed)}.")
    return " ".join(words)
