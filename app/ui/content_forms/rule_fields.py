"""What the forms ask about a skill, a trigger and an effect. The files allow more than these."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import get_args

from app.game.core.trigger_words import (
    describe_conditions,
    describe_effects,
    describe_moment,
    describe_trigger,
)
from app.ui.content_forms.fields import (
    Field,
    KindField,
    OneOf,
    Parts,
    Table,
    Typed,
    colour_field,
    extras_field,
    word_options,
)
from generation.content.creatures import MonsterDef
from generation.content.effects import Effect
from generation.content.fields import Element
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.trigger_terms import MOMENTS
from generation.content.triggers import AROUND_OWNER, Condition, Trigger
from generation.words import capitalised

_NEW_EFFECT = Effect(kind="damage", dice="1d6", element="fire")
_MOMENTS = (
    "hit", "miss", "attack", "struck", "dodge", "hurt", "kill", "ally_death", "heal", "turn",
    "fight_start", "fight_end",
)  # fmt: skip
_MONSTER_MOMENTS = ("death",)
_HERO_MOMENTS = ("step", "wait", "approach", "retreat", "shove", "skill", "use", "floor", "level")
_TESTS = ("below 50", "below 25", "unhurt", "alone", "wet", "by_wall", "ailing")
_TESTS_OF_A_FOE = ("unaware", "helpless", "boss")
_TARGETS = {
    "the foe": "other", "its owner": "self", "every foe": "foes", "every ally": "allies",
    "the nearest foe": "nearest", "all round the foe": "area",
}  # fmt: skip
_SHAPES = {
    "self": "", "bolt": "range", "line": "range", "cone": "range", "burst": "radius",
    "ball": "range radius",
}  # fmt: skip
"""Each with the sizes that it has."""
_SIZES = {"range": 5, "radius": 1}
_POWER = Typed("Power", "Dice for those effects that have none of their own.", "power")
_CHANCE = Typed("Chance", "A percentage.", "chance")


def triggers_field(content: Content, of_hero: bool) -> Parts:
    owners: list[MonsterDef | ItemDef] = [*content.monsters.values(), *content.items.values()]
    owners.sort(key=lambda owner: isinstance(owner, ItemDef) != of_hero)
    examples = {
        owner.name + f" {number}" * (len(owner.triggers) > 1): trigger
        for owner in owners
        if "crawl" in owner.games
        for number, trigger in enumerate(owner.triggers, 1)
        if trigger.when in _moments(of_hero)
    }
    blank = Trigger(when="hit", then=(_NEW_EFFECT,))
    words = partial(describe_trigger, content, you=of_hero)
    about = "When something happens, something follows."
    return Parts("Triggers", about, "triggers", "trigger", blank, words, examples, of_hero)


def _moments(of_hero: bool) -> tuple[str, ...]:
    return _MOMENTS + (_HERO_MOMENTS if of_hero else _MONSTER_MOMENTS)


def effect_words(content: Content, effect: Effect, power: str = "0") -> str:
    """It is said of a target, whoever that turns out to be. `power` stands in for its dice."""
    said = describe_effects(content, [replace(effect, dice=effect.dice or power)], to="other")
    said = re.sub(r"(takes|heals?) 0\b", r"\1 its power in", said).removesuffix(" in")
    return capitalised(said.replace("the foe", "the target"))


def _effects(content: Content, label: str, key: str, of_hero: bool = False) -> Parts:
    words = partial(effect_words, content)
    return Parts(label, "What it does, in order.", key, "effect", _NEW_EFFECT, words, {}, of_hero)


def trigger_fields(content: Content, start: Table, table: Table, of_hero: bool) -> list[Field]:
    has_foe = not MOMENTS[table["when"]].solitary
    targets = {
        name: {"to": None if to == "other" else to}
        for name, to in _TARGETS.items()
        if has_foe or to in AROUND_OWNER
    }
    periods = {"any number": {"once": None}}
    once: dict[str, Table] = {f"once a {each}": {"once": each} for each in ("fight", "floor")}
    return [
        _when(content, start, table, of_hero),
        _condition(content, has_foe, of_hero),
        _effects(content, "Then", "then", of_hero),
        OneOf("To", "Who the effects fall on.", targets),
        Typed("Radius", "For several targets, in tiles. At 0 it is all in sight.", "radius"),
        *([_POWER] if "power" in start else []),
        _CHANCE,
        Typed("Cooldown", "Turns before it can fire again.", "cooldown"),
        OneOf("Times", "How often it may fire.", periods | once),
        Typed("Name", "For the log. Left empty, its owner's.", "name", is_optional=True),
        *extras_field(start, "share", "growth", "every"),
    ]


def _when(content: Content, start: Table, table: Table, of_hero: bool) -> OneOf:
    """A moment with no foe drops what was aimed at one, or asked about one."""
    options: dict[str, Table] = {}
    for when in dict.fromkeys((*_moments(of_hero), start["when"])):
        tags = start.get("of") if when == start["when"] else None
        keys: Table = {"when": when, "of": tags}
        if MOMENTS[when].solitary:
            keys["if"] = [c for c in table.get("if", ()) if "other" not in c.split()] or None
            keys["to"] = table["to"] if table.get("to") in AROUND_OWNER else "self"
        options[describe_moment(content, when, tags or ())] = keys
    return KindField("When", "The moment at which it fires.", options, True, "when")


def _condition(content: Content, has_foe: bool, of_hero: bool) -> OneOf:
    tests = [*_TESTS, *(f"has {id}" for id in _statuses(content))]
    written = tests + [f"other {test}" for test in (*_TESTS_OF_A_FOE, *tests) if has_foe]
    options: dict[str, Table] = {"always": {"if": None}}
    for each in written:
        words = describe_conditions(content, [Condition.from_toml(each)], of_hero)
        options.setdefault(words, {"if": [each]})
    return OneOf("If", "It fires only if this holds.", options, is_long=True)


def _statuses(content: Content) -> list[str]:
    """Those that something in the Crawl gives."""
    monsters = [each for each in content.monsters.values() if "crawl" in each.games]
    items = [each for each in content.items.values() if "crawl" in each.games]
    effects = [effect for each in monsters for effect in each.on_hit]
    effects += (e for each in monsters for id in each.skills for e in content.skills[id].effects)
    effects += (effect for each in items for effect in (*each.on_hit, *each.effects, *each.zap))
    return sorted({effect.status for effect in effects if effect.status})


def skill_fields(content: Content, start: Table, table: Table) -> list[Field]:
    shape, shapes = table.get("shape", "self"), dict[str, Table]()
    for name in dict.fromkeys((*_SHAPES, start.get("shape", "self"))):
        sizes = _SHAPES.get(name, "range radius")
        shapes[name] = {"shape": None if name == "self" else name}
        shapes[name] |= {k: table.get(k) or n if k in sizes else None for k, n in _SIZES.items()}
    about = "A bolt stops at the first in its way. A burst is round its user; a ball, where aimed."
    fields: list[Field] = [
        Typed("Name", "What the player reads.", "name"),
        Typed("Text", 'It follows the name, as in "Spit: hawks up something green".', "text"),
        KindField("Shape", about, shapes, key="shape"),
    ]
    sizes = _SHAPES.get(shape, "range radius")
    fields += (Typed(key.title(), "In tiles.", key) for key in sizes.split())
    if shape != "self":
        sides = word_options("affects", ("foes", "allies", "all"), "foes")
        fields.append(OneOf("Affects", "Who it touches, of those on its tiles.", sides))
    return [
        *fields,
        _effects(content, "Effects", "effects"),
        *([_POWER] if "power" in start else []),
        Typed("Warning", "Turns for which its tiles are marked before it lands.", "windup"),
        Typed("Cooldown", "Turns before it can be used again.", "cooldown"),
        colour_field(start),
        *extras_field(start, "needs_target_in", "covers_terrain", "bonuses", "growth"),
    ]


def effect_fields(content: Content, start: Table, table: Table) -> list[Field]:
    """Only those that mean something for its kind."""
    kind, monsters = table["kind"], [m for m in content.monsters.values() if "crawl" in m.games]
    fields: list[Field] = [_effect_kind(content, start)]
    if kind in ("damage", "heal"):
        about = "Such as 1d6 or 2d4+1. Left empty, the power of the skill or trigger."
        fields.append(Typed("Dice", about, "dice", is_optional=True))
    if kind == "damage":
        elements = word_options("element", get_args(Element), "arcane")
        fields.append(OneOf("Element", "Fire and cold also act on the terrain.", elements))
    choices: dict[str, tuple[str, Iterable[tuple[str, str]]]] = {
        "status": ("status", ((content.statuses[id].name, id) for id in _statuses(content))),
        "cloud": ("cloud", ((each.name, id) for id, each in content.clouds.items())),
        "terrain": ("terrain", ((t.name, id) for id, t in content.terrain.items() if t.walkable)),
        "summon": ("monster", ((each.name, each.id) for each in monsters if not each.boss)),
    }
    if kind in choices:
        key, named = choices[kind]
        fields.append(OneOf("Which", f"The {key}.", {n: {key: id} for n, id in named}, True))
    if kind in ("status", "cloud", "terrain"):
        fields.append(Typed("Turns", "How long it lasts.", "turns"))
    if kind in ("push", "summon"):
        about = "Tiles. Below 0 it pulls." if kind == "push" else "How many come."
        fields.append(Typed("Amount", about, "amount"))
    if kind in ("damage", "status"):
        saves = {"none": {"save": None}, **word_options("save", ("dodge", "endure", "will"))}
        fields.append(OneOf("Save", "A pass halves damage, and shrugs off a condition.", saves))
    on: dict[str, Table] = {"the target": {"on": None}, "its user": {"on": "self"}}
    return [*fields, OneOf("On", "Who it falls on.", on), _CHANCE]


def _effect_kind(content: Content, start: Table) -> OneOf:
    """Another kind begins afresh, and the keys of the old one are dropped."""
    first: list[tuple[str, Table]] = [
        ("damage", {"kind": "damage", "dice": "1d6"}),
        ("healing", {"kind": "heal", "dice": "1d6"}),
        ("a condition", {"kind": "status", "status": "poisoned", "turns": 3}),
        ("a cure", {"kind": "cure"}),
        ("a push or pull", {"kind": "push", "amount": 2}),
        ("a teleport", {"kind": "teleport"}),
        ("a cloud", {"kind": "cloud", "cloud": next(iter(content.clouds)), "turns": 5}),
        ("new terrain", {"kind": "terrain", "terrain": "shallow_water", "turns": 10}),
        ("a summons", {"kind": "summon", "monster": "rat"}),
    ]
    kinds = {name: start if keys["kind"] == start["kind"] else keys for name, keys in first}
    if start not in kinds.values():
        kinds[start["kind"].replace("_", " ")] = start
    dropped = {key: None for keys in kinds.values() for key in (*keys, "element", "save")}
    options = {name: dropped | keys for name, keys in kinds.items()}
    return KindField("Does", "The kind of effect.", options)
