"""Holds a map's doors, secrets, monsters and landmarks to the rules for a vault."""

from generation.authored.importers.site import (
    DOORS,
    IMPASSABLE,
    SOLID,
    Site,
    flood,
    regions,
)
from generation.authored.importers.sketch import GUARDED_LOOT
from generation.authored.validate import MOST_DOORS, MOST_MONSTERS
from generation.model.geometry import Pos, manhattan, step


def narrow_gates(site: Site) -> None:
    """A row of doors across one opening becomes a door with wall on both sides."""
    for gate in regions(site.find(DOORS)):
        first, last = min(gate), max(gate)
        along = (1, 0) if first[1] == last[1] else (0, 1)
        in_line = manhattan(first, last) == len(gate) - 1 and (first[0] == last[0] or along[0])
        jambs = site[step(first, along, -1)] + site[step(last, along)]
        if len(gate) > 1 and in_line and all(jamb in SOLID for jamb in jambs):
            for at in sorted(gate - {sorted(gate)[len(gate) // 2]}):
                site.change(at, "#", "door", "of a wide gate became wall")
                site.ways_in.discard(at)


def settle_doors(site: Site) -> None:
    """Only ever clears a tile, so that whatever was joined stays joined."""
    for at in site.find("%"):
        if not site.flanked(at, SOLID + "~@", wanted=False):
            site.change(at, ".", "secret door", "with no floor on both sides became floor")
    for at in site.find(DOORS):
        if not site.flanked(at, SOLID):
            site.change(at, ".", "door", "with no wall on both sides became floor")
    for at in _surplus(site.find(DOORS), MOST_DOORS):
        site.change(at, ".", "door", f"over the limit of {MOST_DOORS} became floor")
    in_the_open = flood(site.find("@")[0], site.all_but(IMPASSABLE + "%"))
    for at in sorted(set(site.find("=")) - in_the_open):
        site.change(at, "+", "locked door", "behind a secret lost the lock")


def thin_monsters(site: Site) -> None:
    """Of the monsters that stood on treasure, those that go leave it behind."""
    spots = site.find("m" + GUARDED_LOOT)
    for at in _surplus(spots, MOST_MONSTERS):
        left = "." if site[at] == "m" else "!"
        site.change(at, left, "monster", f"over the limit of {MOST_MONSTERS} left out")
    for at in site.find(GUARDED_LOOT):
        site.change(at, "m", "item", "under a monster left out")


def _surplus(spots: list[Pos], most: int) -> list[Pos]:
    """All but the one in the midst of them, and then those that are furthest apart."""
    if len(spots) <= most:
        return []
    kept = [min(spots, key=lambda at: sum(manhattan(at, other) for other in spots))]
    while len(kept) < most:
        kept.append(max(spots, key=lambda at: min(manhattan(at, other) for other in kept)))
    return [at for at in spots if at not in kept]
