"""The rules that every floor of the Crawl obeys, for every seed."""

from collections.abc import Iterator
from functools import reduce
from operator import itemgetter, or_

from generation.authored.validate import MOST_MONSTERS
from generation.checks.base import Check, Fault
from generation.crawl.deal import floor_of
from generation.crawl.odds import odds_at
from generation.crawl.survey import CrawlSurvey
from generation.crawl.tiers import DOORS, MOST_VAULTS, ROOMS, SIZE
from generation.grid import checks as shared
from generation.grid.bits import bit_grid
from generation.model.floor import STAIRS_DOWN, STAIRS_UP
from generation.model.geometry import Box, Pos
from generation.model.things import Chest, Door, Fountain, Loot, Monster, Pit, Plate, Shrine, Trader
from generation.pipeline.seed import Seed

_PINWHEEL = 5
"""The fewest boxes that can tile another so that no cut runs from edge to edge."""


def rooms(survey: CrawlSurvey) -> Iterator[Fault]:
    """6 to 12 rooms of at least three sizes, each in its own leaf of a binary space partition."""
    found = survey.floor.rooms
    if len(found) not in ROOMS:
        yield Fault(f"there are {len(found)} rooms")
    if len(set(map(int.bit_count, survey.boxes))) < 3:
        yield Fault("the rooms come in fewer than three sizes")
    leaves = [room.leaf for room in found]
    cells = list(map(survey.grid.clipped, leaves))
    for index, footprint in enumerate(survey.footprints):
        if footprint & cells[index] != footprint:
            yield Fault(f"room {index} or its ring spills out of its leaf", rooms=(index,))
    area = sum([width * height for _, _, width, height in leaves])
    tiled = area == SIZE * SIZE and reduce(or_, cells, 0) == bit_grid(SIZE, SIZE).everything
    if not (tiled and _can_be_cut_apart(leaves)):
        yield Fault("the leaves are not a binary partition of the grid")


def _can_be_cut_apart(leaves: list[Box]) -> bool:
    """Whether cuts from edge to edge, one after another, could part leaves that fill a box."""
    if len(leaves) < _PINWHEEL:
        return True
    for axis in (0, 1):
        leaves.sort(key=itemgetter(axis))
        reach = 0
        for count, leaf in enumerate(leaves):
            if count and leaf[axis] >= reach:
                return _can_be_cut_apart(leaves[:count]) and _can_be_cut_apart(leaves[count:])
            if (end := leaf[axis] + leaf[axis + 2]) > reach:
                reach = end
    return False


def vaults(survey: CrawlSurvey) -> Iterator[Fault]:
    """One or two rooms are vaults of the floor's tier, stamped whole in any of eight orientations.
    None holds stairs, and none appears twice in a run.
    """
    floor = survey.floor
    names = {index: room.vault for index, room in enumerate(floor.rooms) if room.vault}
    if not 1 <= len(names) <= MOST_VAULTS:
        yield Fault(f"there are {len(names)} vaults", rooms=tuple(names))
    yield from survey.faults(survey.stairs & survey.vault_tiles, "a vault holds stairs")
    seed = Seed(floor.seed.partition("~")[0])
    for index, name in names.items():
        vault = survey.library.vaults.get(name)
        if vault is None or vault.tier != survey.tier.number:
            problem = f"is not a vault of tier {survey.tier.number}"
        elif index not in survey.whole:
            problem = "is not stamped whole"
        elif list(names.values()).count(name) > 1:
            problem = "appears twice"
        elif (depth := floor_of(survey.library, seed, vault)) != floor.depth:
            problem = f"belongs to floor {depth} of this run"
        else:
            continue
        yield Fault(f"{name} {problem}", (floor.rooms[index].box.centre,), (index,))


def stairs(survey: CrawlSurvey) -> Iterator[Fault]:
    """One way up, which is the entry, and one way down, in the room the longest walk from it."""
    floor, terrain = survey.floor, survey.terrain
    if terrain.count(STAIRS_UP) != 1 or survey.way_up != floor.entry:
        yield Fault("the entry is not the one way up", (floor.entry,))
    down = survey.way_down
    if down is None or terrain.count(STAIRS_DOWN) > 1:
        yield Fault(f"there are {terrain.count(STAIRS_DOWN)} ways down")
    elif not any(floor.rooms[index].box.holds(down) for index in survey.furthest):
        yield Fault("the way down is not in the furthest room", (down,), tuple(survey.furthest))


def doors(survey: CrawlSurvey) -> Iterator[Fault]:
    """3 to 8 doors, each between two opposite walls."""
    if len(survey.all(Door)) not in DOORS:
        yield Fault(f"there are {len(survey.all(Door))} doors")
    framed = survey.grid.between(survey.grid.everything & ~survey.ground & ~survey.lava)
    yield from survey.faults(survey.tiles_of(Door) & ~framed, "a door is not between two walls")


def secrets(survey: CrawlSurvey) -> Iterator[Fault]:
    """At least one secret wall, with floor on two opposite sides. Outside a vault, it hides a
    closet with a reward, or a shortcut that has one at each end.
    """
    grid, walls = survey.grid, survey.secrets
    if not walls:
        yield Fault("there is no secret wall")
    yield from survey.faults(walls & ~grid.between(survey.ground), "a secret wall leads nowhere")
    hidden = survey.ground & ~survey.in_the_open & ~walls
    rewards = survey.tiles_of(Chest) | survey.tiles_of(Loot)
    for at in grid.tiles(walls & ~survey.vault_tiles):
        behind = grid.flood(grid.beside(grid.bit(at)) & hidden, hidden)
        if not behind & rewards and (grid.beside(behind) & walls).bit_count() < 2:
            yield Fault("a secret wall hides neither a reward nor a shortcut", (at,))


def traps(survey: CrawlSurvey) -> Iterator[Fault]:
    """The tier's number of pits, hidden, in corridors. At least one plate fires a trap of the
    tier, and other plates work doors.
    """
    grid, pits = survey.grid, survey.tiles_of(Pit) & ~survey.vault_tiles
    if pits.bit_count() not in survey.tier.pits:
        yield Fault(f"there are {pits.bit_count()} pits", tuple(grid.tiles(pits)))
    in_sight = grid.mask([pit.at for pit in survey.all(Pit) if not pit.hidden])
    astray = pits & (in_sight | ~survey.corridor_tiles)
    yield from survey.faults(astray, "a pit is not hidden in a corridor")
    allowed = [trap.id for trap in odds_at(survey.content, survey.floor.depth).traps]
    if not any(plate.trap for plate in survey.all(Plate)):
        yield Fault("no plate fires a trap")
    for plate in survey.all(Plate):
        if (plate.trap in allowed) == bool(plate.wire):
            yield Fault("a plate must fire a trap of the tier or work a door", (plate.at,))


def features(survey: CrawlSurvey) -> Iterator[Fault]:
    """At least one chest. A fountain and no shrine on floors 1 to 6, and the reverse below."""
    if not survey.all(Chest):
        yield Fault("there is no chest")
    for name, kind in (("fountain", Fountain), ("shrine", Shrine)):
        if name != survey.tier.landmark:
            yield from survey.faults(survey.tiles_of(kind), f"this tier has no {name}s")
        elif not survey.tiles_of(kind):
            yield Fault(f"there is no {name}")


def monsters(survey: CrawlSurvey) -> Iterator[Fault]:
    """At most three monsters in a room, and none in floor 1's entry room. They are of the floor's
    tier, or stragglers from the tier before.
    """
    tiles, tier = survey.tiles_of(Monster), survey.tier.number
    safe = survey.start if survey.floor.depth == 1 else 0
    for index, box in enumerate(survey.boxes):
        most = 0 if safe and box & safe else MOST_MONSTERS
        if (tiles & box).bit_count() > most:
            yield from survey.faults(tiles & box, f"room {index} may hold {most} monsters at most")
    tier_of = odds_at(survey.content, survey.floor.depth).monster_tiers
    for monster in survey.all(Monster):
        if tier_of.get(monster.id) != monster.tier:
            yield Fault(f"{monster.id} does not belong in tier {tier}", (monster.at,))


def loot(survey: CrawlSurvey) -> Iterator[Fault]:
    """Chests, floor loot and the trader's wares come from the tier's table, unless a vault names
    the item.
    """
    table, tier = odds_at(survey.content, survey.floor.depth).loot_ids, survey.tier.number
    holdings: list[tuple[Pos, tuple[str, ...], int]]
    holdings = [(item.at, (item.id,), item.loot_tier) for item in survey.all(Loot)]
    holdings += [(chest.at, chest.items, chest.loot_tier) for chest in survey.all(Chest)]
    holdings += [(trader.at, trader.items, tier) for trader in survey.all(Trader)]
    for at, items, loot_tier in holdings:
        if loot_tier != tier or not items:
            yield Fault(f"there is no loot of tier {tier} here", (at,))
        if not table.issuperset(items):
            for item in sorted(set(items) - table - _named_by_vault(survey, at)):
                yield Fault(f"{item} is not in tier {tier}'s table", (at,))


def _named_by_vault(survey: CrawlSurvey, at: Pos) -> set[str | None]:
    return {
        item
        for room in survey.floor.rooms
        if room.box.holds(at) and (vault := survey.library.vaults.get(room.vault or ""))
        for options in vault.meanings.values()
        for piece in options
        for item in (piece.id, *piece.items)
    }


CHECKS: dict[str, Check[CrawlSurvey]] = {
    check.__name__: check
    for check in (
        shared.size, rooms, vaults, shared.corridors, shared.connected, stairs, doors, shared.keys,
        secrets, traps, features, monsters, loot, shared.placement,
    )
}  # fmt: skip

THRONE_CHECKS = {"size", "connected", "doors", "keys", "secrets", "features", "placement"}
