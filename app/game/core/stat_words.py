"""Plain words for bonuses."""

from collections.abc import Mapping

from generation.content.fields import Stat

_STAT_NAMES = {
    "accuracy": "to hit",
    "max_hp": "health",
    "max_mana": "mana",
    "power": "spell power",
    "notice": "to notice things",
    "locks": "to pick locks",
    "dodge": "to dodge",
    "saves": "to saving throws",
    "critical": "critical range",
    "soak": "off each wound",
    "thorns": "damage to attackers",
}
_STAT_PHRASES = {
    "sneak": "{n:+}d6 on a backstab",
    "leech": "heals by {n}% of damage dealt",
    "riposte": "answers {n}% of misses with a blow",
    "regeneration": "{n:+} health per 100 turns",
    "mana_flow": "{n:+} mana per 100 turns",
    "speed": "{n:+}% speed",
    "resolve": "conditions last {n}% less",
    "steadfast": "cannot be stunned or paralysed",
    "grace": "{n:+} to the rooms that are free before the guardian stirs",
    "insight": "{n:+} insight at puzzles",
    "foresight": "you see what lies behind each door",
    "slips": "{n:+} to the slips that a gauntlet forgives",
    "efforts": "{n:+} to the efforts that an obstacle allows",
    "flying": "flies",
    "swims": "swims",
    "walks_webs": "walks through webs",
}


def stat_name(stat: str) -> str:
    if stat.startswith("resist_"):
        return f"{stat.removeprefix('resist_')} resistance"
    return _STAT_NAMES.get(stat, stat.replace("_", " "))


def bonus_phrases(bonuses: Mapping[Stat, int]) -> list[str]:
    return [_bonus_phrase(stat, amount) for stat, amount in bonuses.items() if amount]


def _bonus_phrase(stat: str, amount: int) -> str:
    if stat.startswith("resist_"):
        element = stat.removeprefix("resist_")
        if amount >= 100:
            return f"immune to {element}"
        return f"resists {element} {amount}%" if amount > 0 else f"takes {-amount}% more {element}"
    if stat == "toughness":
        return f"takes {abs(amount)}% {'less' if amount > 0 else 'more'} of all damage"
    if phrase := _STAT_PHRASES.get(stat):
        return phrase.format(n=amount)
    return f"{amount:+} {stat_name(stat)}"
