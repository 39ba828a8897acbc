"""What the forms ask about a monster and about an item."""

from typing import get_args

from app.game.core.effect_words import effect_phrases
from app.game.grid.describe import HABITS
from app.storage.tables import shipped_content
from app.ui.content_forms.fields import (
    Amounts,
    Field,
    KindField,
    OneOf,
    SomeOf,
    Table,
    Typed,
    colour_field,
    extras_field,
    word_options,
)
from app.ui.content_forms.rule_fields import triggers_field
from generation.authored.model import TIER_NAMES
from generation.content.creatures import Habit, MonsterDef
from generation.content.effects import SkillDef
from generation.content.fields import Element
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.writer import table_of

_ARMS = ("weapon", "bow")
_WORN = (*_ARMS, "armour", "shield", "helm", "boots", "ring", "amulet")
_USED = ("potion", "scroll", "wand")
_USE_KEYS = ("effects", "zap", "shape", "radius", "affects", "range")
_ARMS_KEYS = ("damage", "element", "pattern", "finesse", "two_handed", "on_hit")
_RESISTANCES = tuple(f"resist_{element}" for element in get_args(Element))
MONSTER_BONUSES = (
    "speed", "flying", "swims", "walks_webs", "regeneration", "soak", "thorns", "leech",
    "steadfast", "sight", *_RESISTANCES,
)  # fmt: skip
ITEM_BONUSES = (
    "armour", "accuracy", "damage", "max_hp", "max_mana", "power", "STR", "DEX", "CON", "INT",
    "WIS", "CHA", "speed", "stealth", "sight", "saves", "critical", "regeneration", "mana_flow",
    "soak", "thorns", "leech", "flying", "swims", *_RESISTANCES,
)  # fmt: skip


_NAME = Typed("Name", "What the player reads.", "name")
_TEXT = Typed("Text", "A line for the look cursor. A hint is worth more than a boast.", "text")
_DAMAGE = Typed("Damage", "Dice, such as 1d6 or 2d4+1.", "damage")
_ELEMENT = OneOf(
    "Element",
    "Fire and cold also act on the terrain.",
    word_options("element", get_args(Element), "blunt"),
)


def _on_hit(content: Content) -> OneOf:
    options: dict[str, Table] = {"nothing more": {"on_hit": None}}
    entries: list[MonsterDef | ItemDef] = [*content.monsters.values(), *content.items.values()]
    for entry in entries:
        if "crawl" in entry.games and (phrases := effect_phrases(content, entry.on_hit)):
            saved = ", unless saved" * any(effect.save for effect in entry.on_hit)
            options.setdefault(", ".join(phrases) + saved, {"on_hit": table_of(entry)["on_hit"]})
    return OneOf("On a hit", "What else its blow does.", options, is_long=True)


def monster_skills(content: Content) -> list[SkillDef]:
    """Those that a monster of the Crawl has, and all that a designer has added."""
    used = {id for each in content.monsters.values() if "crawl" in each.games for id in each.skills}
    shipped = shipped_content().skills
    return [skill for id, skill in content.skills.items() if id in used or id not in shipped]


def monster_fields(content: Content, start: Table, table: Table) -> list[Field]:
    """`start` is the table as the form opened, and `table` as it is now."""
    skills = {skill.id: (skill.name, skill.text) for skill in monster_skills(content)}
    tiers = {name.title(): {"tier": n} for n, name in enumerate(TIER_NAMES, 1)}
    if start["tier"] > len(TIER_NAMES):
        tiers["Throne"] = {"tier": start["tier"]}
    found: dict[str, Table] = {
        "where painted": {"weight": 0, "boss": None},
        "also at random": {"weight": start.get("weight") or None, "boss": None},
        "as a boss": {"weight": 0, "boss": True},
    }
    return [
        _NAME,
        _TEXT,
        Typed("Letter", "One ASCII character, for the map.", "glyph"),
        colour_field(start),
        OneOf("Tier", "Vaults of this tier and the next may hold it.", tiers),
        Typed("Level", "The depth at which it is a fair fight. It sets its experience.", "level"),
        Typed("Health", "A first-level hero deals about 5 a blow.", "hp"),
        Typed("Armour", "What a d20 and the hero's bonus must reach.", "armour"),
        Typed("To hit", "Added to its d20.", "accuracy"),
        _DAMAGE,
        _ELEMENT,
        Typed("Verb", 'As in "It bites you."', "verb"),
        _on_hit(content),
        SomeOf("Habits", "How it moves.", "habits", {h: _habit(h) for h in get_args(Habit)}),
        SomeOf("Skills", "Any monster's, or a new one.", "skills", skills),
        triggers_field(content, of_hero=False),
        Amounts("Nature", "Speed, flight, and what it resists or fears.", MONSTER_BONUSES),
        OneOf("Appears", "At random, it joins its tier on generated floors.", found),
        *extras_field(start, "on_death", "phases"),
    ]


def _habit(habit: Habit) -> tuple[str, str]:
    return habit.replace("_", " "), f"It {HABITS[habit]}." if habit in HABITS else ""


def item_fields(content: Content, start: Table, table: Table) -> list[Field]:
    """Only those that mean something for its kind."""
    kind = table["kind"]
    fields: list[Field] = [_NAME, _TEXT, _kind(content, start), colour_field(start)]
    if kind in _ARMS:
        hands: dict[str, Table] = {"one": {"two_handed": None}, "both": {"two_handed": True}}
        fields += [
            _DAMAGE,
            _ELEMENT,
            _on_hit(content),
            OneOf("Hands", "Both leave no shield.", hands),
        ]
    if kind == "weapon":
        patterns = word_options("pattern", ("single", "sweep", "thrust"), "single")
        skill: dict[str, Table] = {"strength": {"finesse": None}, "finesse": {"finesse": True}}
        fields.append(OneOf("Strikes", "A sweep hits all round; a thrust, two in line.", patterns))
        fields.append(OneOf("Used by", "With finesse, DEX may stand in for STR.", skill))
    if kind in _USED:
        like = {each.name: _use_of(each) for each in _of_kind(content, kind)}
        fields.append(OneOf("Works as", "It takes that item's effects.", like, is_long=True))
    if kind in ("bow", "wand"):
        fields.append(Typed("Range", "In tiles.", "range"))
    if kind == "wand":
        fields.append(Typed("Charges", "Uses before it must recover.", "charges"))
    if kind in _WORN:
        fields.append(Amounts("Bonuses", "What it adds while it is worn.", ITEM_BONUSES))
        fields.append(triggers_field(content, of_hero=True))
    found: dict[str, Table] = {"where painted": {"tiers": None}}
    found |= {f"also in tier {n}": {"tiers": [n]} for n, _ in enumerate(TIER_NAMES, 1)}
    return [
        *fields,
        Typed("Price", "In gold.", "price"),
        OneOf("Found", "In a tier, it is rolled as loot on generated floors.", found),
    ]


def _of_kind(content: Content, kind: str) -> list[ItemDef]:
    return [item for item in content.items.values() if item.kind == kind and "crawl" in item.games]


def _use_of(item: ItemDef) -> Table:
    table = table_of(item)
    return {key: table.get(key) for key in _USE_KEYS}


def _kind(content: Content, start: Table) -> OneOf:
    """Another kind begins with the workings of its first item, and the old kind's are dropped."""
    keys = (*_USE_KEYS, *_ARMS_KEYS, "charges", "recharge", "bonuses", "triggers")
    options = {}
    for kind in dict.fromkeys((start["kind"], *_WORN, *_USED, "tool")):
        model = start if kind == start["kind"] else next(map(table_of, _of_kind(content, kind)), {})
        options[kind] = {"kind": kind} | {key: model.get(key) for key in keys}
    return KindField("Kind", "A tool does nothing, and suits a thing to be fetched.", options)
