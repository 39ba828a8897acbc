"""Draws the stairs and things of a dungeon, and makes their entries in the key."""

from collections.abc import Iterable, Mapping
from itertools import product
from string import ascii_uppercase
from typing import Any

from generation.content.model import Content
from generation.export.picture.gas_and_darkness import draw_gas
from generation.export.picture.page_layout import Legend
from generation.export.picture.primitives import Mark, centre, placed
from generation.export.picture.symbol_parts import Symbol
from generation.export.picture.symbols import (
    STAIRS_SYMBOLS,
    SYMBOLS,
    decor_symbol,
    letter_badge,
    monster_symbol,
    prop_symbol,
)
from generation.export.regions import passage_runs_north
from generation.model.floor import Floor
from generation.model.locks import link_of
from generation.model.things import (
    Decor,
    Door,
    Gas,
    Monster,
    Pit,
    Plate,
    Prop,
    Secret,
    Thing,
)
from generation.words import capitalised

STANCE_WORDS = {"asleep": "asleep", "guard": "on guard", "wander": "wandering"}
_BY_KIND = {
    "secret": "Secret door",
    "collapsing": "Collapsing floor",
    "item": "Treasure",
    "rest": "Rest point",
}


def symbol_name(thing: Thing) -> str:
    match thing:
        case Door():
            return "Door" if thing.state == "closed" else f"{thing.state.title()} door"
        case Plate():
            return "Door plate" if thing.wire else "Trapped plate"
        case Pit(hidden=True):
            return "Hidden pit"
        case Monster(boss=True):
            return "Boss"
    return _BY_KIND.get(thing.kind, thing.kind.title())


def name_of(table: Mapping[str, Any], entry: str) -> str:
    """The name of a table's entry, or its id in words if the table lacks it."""
    return str(table[entry].name) if entry in table else entry.replace("_", " ")


def link_letters(floor: Floor) -> dict[tuple[str, str], str]:
    """A label for each lock and wire: A to Z, and then AA, AB and so on."""
    hidden = {("wire", part.wire) for part in floor.wiring if part.wire}
    links = sorted({link for thing in floor.things if (link := link_of(thing))} | hidden)
    labels = (
        "".join(letters) for size in (1, 2, 3) for letters in product(ascii_uppercase, repeat=size)
    )
    return dict(zip(links, labels, strict=False))


def draw_things(floor: Floor, content: Content, lettered: bool) -> tuple[list[Mark], Legend]:
    """The marks, and their key. If `lettered`, a letter pairs each door with what opens it."""
    marks, gases = draw_gas(floor, content)
    used, layers = set(), floor.terrain.layers()
    for terrain_id, name in STAIRS_SYMBOLS.items():
        for at in layers.get(terrain_id, ()):
            used.add(name)
            marks += placed(SYMBOLS[name], centre(at))
    monsters = [thing.id for thing in floor.things if isinstance(thing, Monster)]
    initials = _initials(name_of(content.monsters, monster) for monster in monsters)
    labels = _initials(content.props)
    own: dict[tuple[bool, str], Symbol] = {}
    # A chest is drawn over the key inside it.
    for thing in sorted(floor.things, key=lambda thing: (type(thing) is not Decor, thing.blocks)):
        if isinstance(thing, Gas):
            continue
        if isinstance(thing, Monster):
            name = name_of(content.monsters, thing.id)
            symbol = own[False, name] = monster_symbol(initials[name], thing.boss)
        elif isinstance(thing, Decor) and (decor := content.decor.get(thing.id)):
            symbol = own[True, decor.name] = decor_symbol(decor)
        elif isinstance(thing, Prop) and (prop := content.props.get(thing.id)):
            symbol = own[True, prop.name] = prop_symbol(prop, labels[prop.id])
        else:
            used.add(symbol_name(thing))
            symbol = SYMBOLS[symbol_name(thing)]
        turned = isinstance(thing, Door | Secret) and not passage_runs_north(floor, thing.at)
        marks += placed(symbol, centre(thing.at), turns=turned)
    key: Legend = {name: symbol for name, symbol in SYMBOLS.items() if name in used}
    if lettered and (letters := link_letters(floor)):
        for thing in floor.things:
            if link := link_of(thing):
                marks += placed(letter_badge(letters[link]), centre(thing.at))
        for part in (part for part in floor.wiring if part.wire):
            marks += placed(letter_badge(letters["wire", part.wire or ""]), centre(part.at))
        key["Opens door of same letter"] = placed(letter_badge("A"), (-0.5, 0.5), 1.25)
    key |= {capitalised(name): symbol for name, symbol in gases.items()}
    return marks, key | {capitalised(name): symbol for (_, name), symbol in sorted(own.items())}


def _initials(names: Iterable[str]) -> dict[str, str]:
    """One or two letters for each name, no two alike."""
    found: dict[str, str] = {}
    for number, name in enumerate(sorted(set(names)), 1):
        words = ["".join(c for c in word if c.isascii() and c.isalnum()) for word in name.split()]
        first, *rest = [word for word in words if word and word.lower() != "the"] or ["?"]
        tries = [first[0] + second for second in (*(w[0] for w in rest[-1:]), "", *first[1:])]
        free = (letters.title() for letters in tries if letters.title() not in found.values())
        found[name] = next(free, str(number))
    return found
