"""Removes the doors, secret doors and monsters that a vault may not have."""

from generation.authored.importers.source_map import MONSTER_ON_ITEM
from generation.authored.importers.working_map import (
    DOORS,
    IMPASSABLE,
    SOLID,
    WorkingMap,
    flood,
    regions,
)
from generation.authored.validate import MOST_DOORS, MOST_MONSTERS
from generation.model.geometry import Box, Pos, manhattan, step


def narrow_wide_doors(work: WorkingMap) -> None:
    """A row of doors across one opening becomes a door with wall on both sides."""
    for gate in regions(work.find(DOORS)):
        first, last = min(gate), max(gate)
        along = (1, 0) if first[1] == last[1] else (0, 1)
        in_line = manhattan(first, last) == len(gate) - 1 and (first[0] == last[0] or along[0])
        jambs = work[step(first, along, -1)] + work[step(last, along)]
        if len(gate) > 1 and in_line and all(jamb in SOLID for jamb in jambs):
            for at in sorted(gate - {sorted(gate)[len(gate) // 2]}):
                work.change(at, "#", "door", "of a wide gate became wall")
                work.entrances.discard(at)


def remove_buried_secrets(work: WorkingMap) -> None:
    """A secret door with only wall round it, corners included, leads nowhere."""
    for at in work.find("%"):
        if all(work[near] in SOLID for near in Box(*at, 1, 1).grown().tiles() if near != at):
            work.change(at, "#", "secret door", "that led nowhere became wall")


def remove_invalid_doors(work: WorkingMap) -> None:
    """Only ever clears a tile, so that whatever was joined stays joined."""
    for at in work.find("%"):
        if not work.is_between(at, SOLID + "~@", wanted=False):
            work.change(at, ".", "secret door", "with no floor on both sides became floor")
    for at in work.find(DOORS):
        if not work.is_between(at, SOLID):
            work.change(at, ".", "door", "with no wall on both sides became floor")
    for at in _surplus(work.find(DOORS), MOST_DOORS):
        work.change(at, ".", "door", f"over the limit of {MOST_DOORS} became floor")
    in_the_open = flood(work.find("@")[0], work.all_but(IMPASSABLE + "%"))
    for at in sorted(set(work.find("=")) - in_the_open):
        work.change(at, "+", "locked door", "behind a secret lost the lock")


def limit_monsters(work: WorkingMap) -> None:
    """Of the monsters that stood on treasure, those that go leave it behind."""
    spots = work.find("m" + MONSTER_ON_ITEM)
    for at in _surplus(spots, MOST_MONSTERS):
        left = "." if work[at] == "m" else "!"
        work.change(at, left, "monster", f"over the limit of {MOST_MONSTERS} left out")
    for at in work.find(MONSTER_ON_ITEM):
        work.change(at, "m", "item", "under a monster left out")


def _surplus(spots: list[Pos], most: int) -> list[Pos]:
    """The spots to drop so that `most` are left: the central one, and others spread far apart."""
    if len(spots) <= most:
        return []
    kept = [min(spots, key=lambda at: sum(manhattan(at, other) for other in spots))]
    while len(kept) < most:
        kept.append(max(spots, key=lambda at: min(manhattan(at, other) for other in kept)))
    return [at for at in spots if at not in kept]
