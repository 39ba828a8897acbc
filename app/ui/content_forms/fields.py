"""What the forms ask about a monster and about an item. Each field changes keys of its table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from app.game.core.describe import effect_phrases
from app.game.core.stat_words import bonus_phrases
from app.game.grid.describe import HABITS
from generation.authored.model import TIER_NAMES
from generation.content.creatures import Habit, MonsterDef
from generation.content.fields import Element
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.writer import table_of

Table = dict[str, Any]

_COLOURS = {
    "bone": "#e8e4d0", "ash": "#a8a8b0", "rust": "#d08050", "red": "#f06858", "ember": "#ff9040",
    "gold": "#f0d070", "moss": "#a8d070", "jade": "#60d0a0", "ice": "#90d8f0", "blue": "#70a0f0",
    "violet": "#b890f0", "rose": "#f08ad0",
}  # fmt: skip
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


@dataclass(frozen=True)
class Field:
    label: str
    help: str


@dataclass(frozen=True)
class Typed(Field):
    key: str


@dataclass(frozen=True)
class OneOf(Field):
    options: Mapping[str, Table]
    """By its name, the keys that each sets. None removes a key."""
    is_long: bool = False
    """Whether it is chosen from a list, and not stepped through."""

    def chosen(self, table: Table) -> str | None:
        matching = (n for n, keys in self.options.items() if with_keys(table, keys) == table)
        return next(matching, None)


@dataclass(frozen=True)
class SomeOf(Field):
    key: str
    options: Mapping[str, tuple[str, str]]
    """A name and a description for each id."""


@dataclass(frozen=True)
class Amounts(Field):
    """The `bonuses`."""

    stats: Sequence[str]


def with_keys(table: Table, keys: Table) -> Table:
    return {key: value for key, value in (table | keys).items() if value is not None}


def _words(key: str, words: Iterable[str], default: str | None = None) -> dict[str, Table]:
    return {word: {key: None if word == default else word} for word in words}


def _colour(table: Table) -> OneOf:
    options: dict[str, Table] = {name: {"colour": code} for name, code in _COLOURS.items()}
    if table.get("colour") not in _COLOURS.values():
        options = {"as it was": {"colour": table.get("colour")}, **options}
    return OneOf("Colour", "Its colour on the map.", options)


_NAME = Typed("Name", "What the player reads.", "name")
_TEXT = Typed("Text", "A line for the look cursor. A hint is worth more than a boast.", "text")
_DAMAGE = Typed("Damage", "Dice, such as 1d6 or 2d4+1.", "damage")
_ELEMENT = OneOf(
    "Element",
    "Fire and cold also act on the terrain.",
    _words("element", get_args(Element), "blunt"),
)


def _on_hit(content: Content) -> OneOf:
    options: dict[str, Table] = {"nothing more": {"on_hit": None}}
    entries: list[MonsterDef | ItemDef] = [*content.monsters.values(), *content.items.values()]
    for entry in entries:
        if "crawl" in entry.games and (phrases := effect_phrases(content, entry.on_hit)):
            saved = ", unless saved" * any(effect.save for effect in entry.on_hit)
            options.setdefault(", ".join(phrases) + saved, {"on_hit": table_of(entry)["on_hit"]})
    return OneOf("On a hit", "What else its blow does.", options, is_long=True)


def _extras(start: Table, *keys: str) -> list[OneOf]:
    """What it began with that the form has no field for, to keep or to drop."""
    if not (own := {key: start[key] for key in keys if key in start}):
        return []
    named = ", ".join(key.replace("_", " ") for key in own)
    options = {"kept": own, "dropped": dict.fromkeys(own)}
    return [OneOf("Specials", f"What it has besides: {named}.", options)]


def monster_fields(content: Content, start: Table, table: Table) -> list[Field]:
    """`start` is the table as the form opened, and `table` as it is now."""
    known = (monster for monster in content.monsters.values() if "crawl" in monster.games)
    skills = (content.skills[id] for monster in known for id in monster.skills)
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
        _colour(start),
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
        SomeOf("Skills", "Any monster's.", "skills", {s.id: (s.name, s.text) for s in skills}),
        Amounts("Nature", "Speed, flight, and what it resists or fears.", MONSTER_BONUSES),
        OneOf("Appears", "At random, it joins its tier on generated floors.", found),
        *_extras(start, "on_death", "phases", "triggers"),
    ]


def _habit(habit: Habit) -> tuple[str, str]:
    return habit.replace("_", " "), f"It {HABITS[habit]}." if habit in HABITS else ""


def item_fields(content: Content, start: Table, table: Table) -> list[Field]:
    """Only those that mean something for its kind."""
    kind = table["kind"]
    fields: list[Field] = [_NAME, _TEXT, _kind(content, start), _colour(start)]
    if kind in _ARMS:
        hands: dict[str, Table] = {"one": {"two_handed": None}, "both": {"two_handed": True}}
        fields += [
            _DAMAGE,
            _ELEMENT,
            _on_hit(content),
            OneOf("Hands", "Both leave no shield.", hands),
        ]
    if kind == "weapon":
        patterns = _words("pattern", ("single", "sweep", "thrust"), "single")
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
    found: dict[str, Table] = {"where painted": {"tiers": None}}
    found |= {f"also in tier {n}": {"tiers": [n]} for n, _ in enumerate(TIER_NAMES, 1)}
    return [
        *fields,
        Typed("Price", "In gold.", "price"),
        OneOf("Found", "In a tier, it is rolled as loot on generated floors.", found),
        *(_extras(start, "triggers") if kind in _WORN else ()),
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


class KindField(OneOf):
    def chosen(self, table: Table) -> str | None:
        return str(table["kind"])


def summary(field: Field, table: Table) -> str:
    """What a field that opens a list shows in its row."""
    if isinstance(field, OneOf):
        return field.chosen(table) or "its own"
    if isinstance(field, SomeOf):
        names = (field.options.get(id, (id,))[0] for id in table.get(field.key, ()))
        return ", ".join(names) or "none"
    return ", ".join(bonus_phrases(table.get("bonuses", {}))) or "none"
