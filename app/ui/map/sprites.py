"""What each thing looks like. No two states share their characters, in Unicode or in ASCII."""

from typing import NamedTuple

from app.ui.look import Look
from app.ui.map.cell import Sprite
from generation.content.creatures import MonsterDef
from generation.content.model import Content
from generation.content.scenery import PropDef
from generation.model import things
from generation.model.geometry import EAST, NORTH, SOUTH, WEST, Direction

_WOOD, _GOLD, _DANGER = "#d89a52", "#ffd24a", "#ff6e5e"
_WATER, _MAGIC, _SPENT = "#62c4ff", "#e2a8ff", "#85858f"


class _Art(NamedTuple):
    name: str
    unicode: str
    ascii: str
    colour: str
    backing: float = 0


ART = {
    "door": _Art("door", "++", "++", _WOOD, 0.4),
    "door.open": _Art("open door", "''", "''", _WOOD, 0.12),
    "door.locked": _Art("locked door", "=¬", "=-", _GOLD, 0.34),
    "door.sealed": _Art("sealed door", "╬╬", "||", "#8fd0e8", 0.25),
    "secret": _Art("secret wall", "% ", "% ", _MAGIC, 0.3),
    "draught": _Art("draught", "∙°", ".o", "#a8d8e8"),
    "key": _Art("key", "o¬", "o-", _GOLD),
    "pit": _Art("pit", "^ ", "^ ", _DANGER, 0.08),
    "trap": _Art("trap", "^!", "^!", _DANGER),
    "trap.spent": _Art("spent trap", "^.", "^.", _SPENT),
    "plate": _Art("door plate", "_ ", "_ ", "#8fd0e8", 0.14),
    "plate.pressed": _Art("pressed plate", "_.", "_.", _SPENT),
    "plate.trapped": _Art("trapped plate", "_!", "_!", _DANGER, 0.1),
    "collapsing": _Art("cracked floor", "::", "::", "#d0a070"),
    "chasm": _Art("chasm", "░░", "XX", "#5a5a70"),
    "lever": _Art("lever", "┌°", "/o", "#8fd0e8", 0.14),
    "lever.pulled": _Art("pulled lever", "°┐", "o\\", _SPENT),
    "chest": _Art("chest", "$ ", "$ ", _GOLD, 0.22),
    "chest.locked": _Art("locked chest", "$¬", "$-", _GOLD, 0.22),
    "chest.trapped": _Art("trapped chest", "$!", "$!", _DANGER, 0.22),
    "chest.locked.trapped": _Art("locked, trapped chest", "$‡", "$%", _DANGER, 0.22),
    "chest.open": _Art("open chest", "$.", "$.", _SPENT),
    "fountain": _Art("fountain", "{}", "{}", _WATER, 0.25),
    "fountain.used": _Art("dry fountain", "{.", "{.", _SPENT),
    "shrine": _Art("shrine", "&†", "&+", _MAGIC, 0.25),
    "shrine.used": _Art("spent shrine", "&.", "&.", _SPENT),
    "rest": _Art("rest point", "Δ ", "/\\", "#ffa050", 0.22),
    "rest.used": _Art("cold camp", "Δ.", "/.", _SPENT),
    "trader": _Art("trader", "T$", "T$", "#7fe0a8", 0.14),
}
"""By a thing's kind, with its state after a dot."""

ITEMS = {
    "weapon": (")", "#c8d4e0"), "bow": ("}", "#d0a870"), "armour": ("[", "#a8bcd0"),
    "shield": ("]", "#a8bcd0"), "helm": ("[", "#c0b090"), "boots": ("[", "#b08860"),
    "ring": ("=", "#f0d070"), "amulet": ('"', "#f0d070"), "potion": ("!", "#f08ad0"),
    "scroll": ("?", "#f0e6c0"), "lockpick": ("-", "#c0c0c8"), "gold": ("*", _GOLD),
    "tool": ("(", "#c0c0c8"), "material": (";", "#b0c890"), "wand": ("\\", "#c8a8ff"),
}  # fmt: skip
STANCE_WORDS = {"asleep": "asleep", "guard": "on guard", "wander": "wandering"}
_CROWN = "♛*"
_FACING = {NORTH: "▴N", EAST: "▸E", SOUTH: "▾S", WEST: "◂W"}


def art(name: str, look: Look) -> Sprite:
    _, unicode, ascii, colour, backing = ART[name]
    return Sprite(ascii if look.ascii else unicode, colour, colour != _SPENT, backing)


def hero_sprite(facing: Direction, look: Look) -> Sprite:
    """ASCII gives the facing as a compass point: `<`, `>` and `^` would read as stairs or pits."""
    return Sprite("@" + _FACING[facing][look.ascii], "#ffffff", backing=0.12)


def item_sprite(kind: str, colour: str | None = None) -> Sprite:
    glyph, usual = ITEMS[kind]
    return Sprite(f"{glyph} ", colour or usual)


def monster_sprite(glyph: str, colour: str, sign: str = " ") -> Sprite:
    """`sign` tells its state, such as `z` for asleep."""
    return Sprite(glyph + sign, colour, backing=0.14)


def boss_sprite(glyph: str, colour: str, look: Look) -> Sprite:
    """A crown, and then its letter. No other monster has its letter second."""
    return Sprite(_CROWN[look.ascii] + glyph, colour, backing=0.42)


def ranked_sprite(kind: MonsterDef, look: Look, sign: str = " ") -> Sprite:
    """A unique stands on a brighter ground than other monsters."""
    if kind.boss:
        return boss_sprite(kind.glyph, kind.colour, look)
    sprite = monster_sprite(kind.glyph, kind.colour, sign)
    return sprite._replace(backing=0.32) if kind.unique else sprite


def prop_sprite(prop: PropDef, look: Look) -> Sprite:
    text = prop.symbol if prop.symbol and not look.ascii else f"{prop.glyph} "
    return Sprite(text, prop.colour, backing=0.22)


def art_name(thing: things.Thing) -> str:
    """The key in `ART` of a fixture as it was generated."""
    match thing:
        case things.Door(state=state) if state != "closed":
            return f"door.{state}"
        case things.Plate(trap=str()):
            return "plate.trapped"
        case things.Chest(locked=locked, trapped=trapped):
            return "chest" + ".locked" * locked + ".trapped" * trapped
    return thing.kind


def sprite_of(thing: things.Thing, content: Content, look: Look) -> Sprite:
    """A thing as it was generated, with nothing hidden. An unknown id shows as a red `??`."""
    match thing:
        case things.Monster(id=id) if id in content.monsters:
            return ranked_sprite(content.monsters[id], look)
        case things.Loot(id=id) if id in content.items:
            return item_sprite(content.items[id].kind, content.items[id].colour)
        case things.Decor(id=id) if id in content.decor:
            decor = content.decor[id]
            glyph = decor.glyph if look.ascii else decor.symbol or decor.glyph
            return Sprite(f"{glyph} ", decor.colour, bold=False)
        case things.Prop(id=id) if id in content.props:
            return prop_sprite(content.props[id], look)
        case things.Gas(id=id) if id in content.clouds:
            cloud = content.clouds[id]
            return Sprite(cloud.glyph + cloud.name[0], cloud.colour, backing=0.3)
        case things.Monster() | things.Loot() | things.Decor() | things.Prop() | things.Gas():
            return Sprite("??", _DANGER)
    return art(art_name(thing), look)
