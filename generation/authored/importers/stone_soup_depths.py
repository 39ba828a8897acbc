"""Which tier a Stone Soup map belongs in, from the places that its `DEPTH` and `PLACE` name."""

import re

from generation.authored.importers.source_map import tier_at

_LEVELS_A_TIER = 4
_LAST_LEVEL = 15
_BRANCHES = {
    1: "temple sewer ossuary",
    2: "lair orc hive bailey icecv volcano lab gauntlet bazaar trove",
    3: "swamp shoals snake spider forest elf dwarf vault vaults crypt blade wizlab desolation",
    4: "slime tomb depths zot hell dis geh coc tar pan abyss zig",
}
_BRANCH_TIERS = {name: tier for tier, names in _BRANCHES.items() for name in names.split()}
_DUNGEON_LEVEL = re.compile(r"(?:d|(?:d:)?(?:\*|(\$)|([0-9]{1,3})(?:-.*)?))")


def tier_of(places: str) -> tuple[int, list[str]]:
    """The tier of the shallowest place, or 1, and the places that are not known."""
    tiers, unknown = [], []
    for place in map(str.strip, places.split(",")):
        name = place.casefold().replace(" ", "")
        if level := _DUNGEON_LEVEL.fullmatch(name):
            number = _LAST_LEVEL if level[1] else int(level[2] or 1)
            tiers.append(tier_at(number - 1, _LEVELS_A_TIER))
        elif tier := _BRANCH_TIERS.get(name.partition(":")[0]):
            tiers.append(tier)
        elif place and not place.startswith("!"):
            unknown.append(place[:40])
    return min(tiers, default=1), unknown
