"""What the glyphs of one Stone Soup map mean, once its headers are applied."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generation.authored.importers.source_map import (
    DEEP_WATER,
    FLOOR,
    FUNGUS,
    GRASS,
    MONSTER,
    MONSTER_ON_ITEM,
    SHALLOW_WATER,
    STAIRS,
    TREASURE,
    TREE,
    WEB,
    Meaning,
    by_glyph,
    translate,
)
from generation.authored.importers.stone_soup_rules import REWRITES, USUAL_WEIGHT, rolls, split_rule
from generation.pipeline.rng import DeterministicRNG, Domain

_MOST_RULES = 200
_MOST_CHOICES = 100
_MONSTER_SLOTS, _ITEM_SLOTS = "1234567", "defghijk"
_WEIGHT = re.compile(r"\b(?:w|weight):([0-9]{1,9})\b")
_PLANTS = {
    **dict.fromkeys(
        ("plant", "bush", "demonic plant", "withered plant", "briar patch"),
        GRASS._replace(lost="plants became tall grass, which does not block the way"),
    ),
    **dict.fromkeys(
        ("fungus", "toadstool"), FUNGUS._replace(lost="fungus no longer blocks the way")
    ),
}
"""The monsters that are only scenery. An oklob plant or a burning bush attacks."""

_PORTAL = Meaning(".", "portals and arches became floor")
_MEANINGS = by_glyph(
    {
        " ": Meaning(" "),
        "xXcvb": Meaning("#"),
        "mno": Meaning("#", "see-through walls became wall"),
        "t": TREE,
        "GI": Meaning("#", "statues became wall"),
        ".": FLOOR,
        "+": Meaning("+"),
        "=": Meaning("+", "runed doors became plain doors"),
        "W": SHALLOW_WATER,
        "w": DEEP_WATER,
        "l": Meaning("~"),
        "@": Meaning("@"),
        "{([})]<>": STAIRS,
        "A": _PORTAL,
        "BC": Meaning("&"),
        "TUVY": Meaning("{"),
        "^~": Meaning("^"),
        f"$%*{_ITEM_SLOTS}": Meaning("!"),
        "|": Meaning("$"),
        f"0{_MONSTER_SLOTS}": Meaning("m"),
        "89": Meaning("m", "monsters from deeper levels became the tier's own"),
    }
)
_FEATURES = {
    "mimic": Meaning("m", "mimics became monsters of the tier"),
    "shop": Meaning("$", "shops became chests"),
    "altar": _MEANINGS["C"],
    "fountain": _MEANINGS["T"],
    "shaft": _MEANINGS["^"],
    "web": WEB,
    "trap": Meaning("_", "kinds of trap became the tier's own"),
    "secret": Meaning("%"),
    "runed": _MEANINGS["="],
    "door": _MEANINGS["+"],
    "clear|grate": _MEANINGS["m"],
    "wall|sea|endless": _MEANINGS["x"],
    "tree|mangrove": TREE,
    "statue|idol": _MEANINGS["G"],
    "shallow|bog": _MEANINGS["W"],
    "water": _MEANINGS["w"],
    "lava": _MEANINGS["l"],
    "stairs?|hatch": STAIRS,
    "enter|exit|arch|portal|transporter": _PORTAL,
    "floor": FLOOR,
}
"""By a word of the feature's name. The first that matches wins."""
_LOST_HEADERS = {
    ("SUBST", "NSUBST", "SHUFFLE"): "its substitutions were rolled once, and no longer vary",
    ("SUBVAULT",): "subvaults became floor",
    (
        "COLOUR",
        "TILE",
        "FTILE",
        "RTILE",
        "LFLOORCOL",
        "LROCKCOL",
    ): "colours and tiles were left out",
    ("MARKER", "KMASK", "KPROP"): "markers and tile properties were left out",
    ("WEIGHT", "CHANCE"): "its odds of appearing were left out",
    ("ORIENT",): "its place on the level was left out",
    ("DESC", "WELCOME"): "its description was left out",
}
_KNOWN_HEADERS = {
    *REWRITES, *(key for keys in _LOST_HEADERS for key in keys),
    "TAGS", "DEPTH", "PLACE", "MONS", "ITEM", "KFEAT", "KMONS", "KITEM",
}  # fmt: skip


class Header(NamedTuple):
    key: str
    value: str


def interpret(
    name: str, grid: list[str], headers: list[Header], lua_glyphs: set[str] | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The rows of tiles, and what was lost. The same map always rolls the same way.

    `lua_glyphs` are those that the map's Lua mentions, or None if it has no Lua.
    """
    rng = DeterministicRNG("import", Domain.CRAWL, name)
    text = "\n".join(grid)
    rules = [(key, rule) for key, value in headers if key in REWRITES for rule in value.split(",")]
    for key, rule in rules[:_MOST_RULES]:
        text = REWRITES[key](text, rule, rng)
    legend = _Legend(headers, rng)
    rows, lost = translate(map(legend.meaning, row) for row in text.split("\n"))
    used = {header.key for header in headers}
    lost += tuple(loss for keys, loss in _LOST_HEADERS.items() if used.intersection(keys))
    lost += tuple(f"the header {key[:20]} was left out" for key in sorted(used - _KNOWN_HEADERS))
    if lua_glyphs is not None:
        lost += ("its Lua was not run",)
        drawn = set(text) - set("\n .")
        undefined = {glyph for glyph in drawn if not legend.defines(glyph)}
        if undefined:
            lost += (f"glyphs that only its Lua could define became floor: {_spaced(undefined)}",)
        if changed := (drawn & lua_glyphs) - undefined:
            lost += (f"its Lua may give other meanings to these glyphs: {_spaced(changed)}",)
    if len(rules) > _MOST_RULES:
        lost += (f"substitutions after the first {_MOST_RULES} were left out",)
    return rows, lost


def _spaced(glyphs: set[str]) -> str:
    return " ".join(sorted(glyphs)[:60])


class _Legend:
    """`KFEAT`, `KMONS`, `KITEM` and the numbered slots, each rolled tile by tile."""

    def __init__(self, headers: list[Header], rng: DeterministicRNG) -> None:
        self._rng = rng
        self._features: dict[str, Iterator[str]] = {}
        self._monsters = self._slots(headers, "MONS", _MONSTER_SLOTS)
        self._items = self._slots(headers, "ITEM", _ITEM_SLOTS)
        tables = {"KFEAT": self._features, "KMONS": {}, "KITEM": {}}
        for key, value in headers:
            if key in tables:
                glyphs, once, choices = split_rule(value)
                # What follows a comma is a fallback, or more of the same pile.
                rolled = self._rolls(choices if key == "KFEAT" else choices.split(",")[0], once)
                tables[key] |= dict.fromkeys(glyphs, rolled)
        self._keyed = {glyph for table in tables.values() for glyph in table}
        self._keyed_monsters, self._keyed_items = tables["KMONS"], tables["KITEM"]

    def _slots(self, headers: list[Header], wanted: str, glyphs: str) -> dict[str, Iterator[str]]:
        slots = (slot for key, value in headers if key == wanted for slot in value.split(","))
        return {glyph: self._rolls(slot, False) for glyph, slot in zip(glyphs, slots, strict=False)}

    def _rolls(self, text: str, once: bool) -> Iterator[str]:
        choices = []
        for choice in text.split("/")[:_MOST_CHOICES]:
            weight = _WEIGHT.search(choice)
            name = _WEIGHT.sub("", choice).strip()[:80]
            choices.append((name, int(weight[1]) if weight else USUAL_WEIGHT))
        return rolls(choices, once, self._rng)

    def defines(self, glyph: str) -> bool:
        return glyph in self._keyed or glyph in _MEANINGS

    def meaning(self, glyph: str) -> Meaning:
        if glyph not in self._keyed:
            return self._unkeyed(glyph)
        ground = self._feature(next(self._features[glyph])) if glyph in self._features else FLOOR
        monster, item = self._keyed_monsters.get(glyph), self._keyed_items.get(glyph)
        found = [
            _monster(next(monster)) if monster else FLOOR,
            _item(next(item)) if item else FLOOR,
        ]
        thing = next((meaning for meaning in found if meaning != FLOOR), None)
        if thing is None:
            return ground
        if ground.tile in "#~+" + DEEP_WATER.tile:
            return ground._replace(lost="monsters and items that were not on floor were left out")
        if [meaning.tile for meaning in found] == ["m", "!"]:
            thing = thing._replace(tile=MONSTER_ON_ITEM)
        if ground != FLOOR:
            return thing._replace(lost="features under a monster or an item were left out")
        return thing

    def _unkeyed(self, glyph: str) -> Meaning:
        if glyph in self._monsters:
            return _monster(next(self._monsters[glyph]))
        if glyph in self._items:
            return _item(next(self._items[glyph]))
        return _MEANINGS.get(glyph, FLOOR)

    def _feature(self, name: str) -> Meaning:
        if len(name) <= 1:
            return _MEANINGS.get(name, FLOOR)
        words = name.replace("_", " ")
        found = (
            meaning for word, meaning in _FEATURES.items() if re.search(rf"\b({word})\b", words)
        )
        return next(found, Meaning(".", f"the feature {name} became floor"))


def _monster(spec: str) -> Meaning:
    """Its name is what is left without its gear and modifiers, such as `col:red`."""
    name = " ".join(word for word in spec.split(";")[0].split() if not re.search("[:_]", word))
    return FLOOR if name == "nothing" else _PLANTS.get(name.casefold(), MONSTER)


def _item(name: str) -> Meaning:
    return FLOOR if name == "nothing" else TREASURE
