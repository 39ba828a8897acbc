"""The kinds of value that a definition may hold. The loader checks each by its annotation."""

from typing import Annotated, Any, Literal
from unicodedata import category, east_asian_width

from msgspec import Meta


def refers_to(table: str) -> Meta:
    """Marks a string as the id of an entry in `table`, such as `"realm.templates"`."""
    return Meta(extra={"refers_to": table})


def _text(pattern: str, description: str) -> Any:
    return Meta(pattern=pattern, description=description)


MonsterId = Annotated[str, refers_to("monsters")]
ItemId = Annotated[str, refers_to("items")]
SkillId = Annotated[str, refers_to("skills")]
StatusId = Annotated[str, refers_to("statuses")]
CloudId = Annotated[str, refers_to("clouds")]
TrapId = Annotated[str, refers_to("traps")]
TerrainId = Annotated[str, refers_to("terrain")]
DecorId = Annotated[str, refers_to("decor")]
PropId = Annotated[str, refers_to("props")]
ClassId = Annotated[str, refers_to("classes")]
TraitId = Annotated[str, refers_to("traits")]
PaletteId = Annotated[str, refers_to("palettes")]

Dice = Annotated[
    str, _text(r"^(\d{1,4}|[1-9]\d?d[1-9]\d{0,2}([+-]\d{1,3})?)\Z", 'dice such as "2d6+1"')
]
Colour = Annotated[str, _text(r"^#[0-9a-fA-F]{6}\Z", 'a colour such as "#c0a060"')]
Glyph = Annotated[str, _text(r"^[!-~]\Z", "one ASCII character")]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Reach = Annotated[int, Meta(ge=0, le=32)]
Tier = Annotated[int, Meta(ge=1, le=5)]
Amount = Annotated[int, Meta(ge=-1000, le=1000)]

Game = Literal["crawl", "spire", "realm"]
Attribute = Literal["STR", "DEX", "CON", "INT", "WIS", "CHA", "PER", "VIG", "SPD", "WIT"]
Element = Literal[
    "slash", "pierce", "blunt", "fire", "cold", "shock", "poison", "holy", "shadow", "arcane",
    "mind",
]  # fmt: skip
Stimulus = Literal[Element, "hit", "blast", "water", "enter", "leave"]
"""What terrain, a cloud or a prop may react to. `enter` and `leave` are a walker's steps."""
STIMULUS_NAMES = {"hit": "a blow", "blast": "a blast", "enter": "a step in", "leave": "a step out"}
CheckKind = Literal[
    "melee", "aim", "dodge", "endure", "will", "notice", "locks", "force", "lore", "charm"
]  # fmt: skip
"""What a d20 check is about. Each game says which attribute answers each kind."""

Quality = Literal[
    "accuracy", "armour", "damage", "critical", "sneak", "soak", "thorns", "leech", "riposte",
    "power", "saves", "speed", "sight", "stealth", "regeneration", "mana_flow", "max_hp",
    "max_mana", "resolve", "toughness",
    "grace", "insight", "foresight", "slips", "efforts",
]  # fmt: skip
Flag = Literal[
    "helpless", "steadfast", "afraid", "rooted", "blind", "confused", "unseen", "flying",
    "telepathy", "swims", "walks_webs", "allied",
]  # fmt: skip
Resistance = Literal[
    "resist_slash", "resist_pierce", "resist_blunt", "resist_fire", "resist_cold", "resist_shock",
    "resist_poison", "resist_holy", "resist_shadow", "resist_arcane", "resist_mind",
]  # fmt: skip
Stat = Literal[Attribute, CheckKind, Quality, Flag, Resistance]
Bonuses = dict[Stat, Amount]
"""What gear, a condition, a talent or a monster's nature adds. All bonuses simply sum."""


def is_two_columns(text: str) -> bool:
    odd = (east_asian_width(c) in ("W", "F") or category(c).startswith("M") for c in text)
    return len(text) == 2 and text.isprintable() and not any(odd)
