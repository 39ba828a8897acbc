"""Each check is shown a floor that is broken in just its way."""

from functools import cache

import pytest
from msgspec.structs import replace

from generation.checks.corridors import corridors as check_corridors
from generation.checks.survey import RecipeSurvey
from generation.content.recipe import Recipe
from generation.model.floor import Corridor, Floor, Room
from generation.model.geometry import Box, line, neighbours
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Key,
    Lever,
    Loot,
    Monster,
    Pit,
    Plate,
    Prop,
    Secret,
    Shrine,
)
from tests.generation.helpers import crawl, laid


@cache
def sound_floor():
    """A first floor whose plain rooms have both a lock and a lever."""
    for seed in range(200):
        floor = crawl().generate(seed, 1)
        kinds = {type(thing) for thing in floor.things if not in_vault(floor, thing.at)}
        if {Key, Lever} <= kinds:
            return floor
    raise AssertionError


def in_vault(floor, at):
    return any(room.vault and room.box.grown().holds(at) for room in floor.rooms)


def first(floor, kind):
    return next(t for t in floor.things if type(t) is kind and not in_vault(floor, t.at))


def painted(floor, at, glyph):
    rows, (x, y) = list(floor.rows), at
    rows[y] = rows[y][:x] + glyph + rows[y][x + 1 :]
    return replace(floor, rows=tuple(rows))


def plus(floor, *things):
    return replace(floor, things=(*floor.things, *things))


def without(floor, *kinds):
    return replace(floor, things=tuple(t for t in floor.things if type(t) not in kinds))


def altered(floor, kind, **changes):
    old = first(floor, kind)
    return replace(
        floor, things=tuple(replace(t, **changes) if t is old else t for t in floor.things)
    )


def bare_tiles(floor):
    """Those of the entry room."""
    box = next(room.box for room in floor.rooms if room.box.holds(floor.entry))
    taken = {thing.at for thing in floor.things}
    return [at for at in box.tiles() if floor.glyph_at(at) == "." and at not in taken]


def with_rooms(floor, change):
    return replace(floor, rooms=tuple(change(room) for room in floor.rooms))


def renamed(floor, name):
    return with_rooms(floor, lambda room: replace(room, vault=room.vault and name))


def vault_tile(floor):
    return next(at for at in floor.rooms[-1].box.tiles() if floor.glyph_at(at) == ".")


def vault_thing(floor):
    return next(thing for thing in floor.things if in_vault(floor, thing.at))


def key_behind_its_door(floor):
    door = next(t for t in floor.things if type(t) is Door and t.lock == first(floor, Key).lock)
    room = next(room for room in floor.rooms if room.box.grown().holds(door.at))
    inside = [at for at in room.box.tiles() if floor.glyph_at(at) == "."]
    return altered(floor, Key, at=inside[0] if room.vault is None else door.at)


def rats(tiles):
    return [Monster(at, "rat", 1, False) for at in tiles]


def pocket(floor):
    return next(
        at
        for at in Box(1, 1, 28, 28).tiles()
        if all(floor.glyph_at(near) == "#" for near in Box(*at, 1, 1).grown().tiles())
    )


PINWHEEL = [
    Box(0, 0, 20, 10), Box(20, 0, 10, 20), Box(10, 20, 20, 10), Box(0, 10, 10, 20),
    Box(10, 10, 10, 10),
]  # fmt: skip

BROKEN = [
    ("size", "gap", lambda f: painted(f, (0, 5), ".")),
    ("size", "not 30x30", lambda f: replace(f, rows=(*f.rows, "#" * 30))),
    ("size", "not 30x30", lambda f: replace(f, rows=("#" * 29, *f.rows[1:]))),
    ("space", "are open", lambda f: replace(f, rows=(*f.rows[:4], *["#" * 30] * 26))),
    ("rooms", "5 rooms", lambda f: replace(f, rooms=f.rooms[:5])),
    ("rooms", "sizes", lambda f: with_rooms(f, lambda r: replace(r, box=Box(*r.box[:2], 3, 3)))),
    ("rooms", "spills", lambda f: with_rooms(f, lambda r: replace(r, leaf=r.box))),
    ("rooms", "partition", lambda f: with_rooms(f, lambda r: replace(r, leaf=Box(0, 0, 30, 30)))),
    ("rooms", "partition", lambda f: replace(f, rooms=tuple(Room(b, b, None) for b in PINWHEEL))),
    ("lairs", "1 lair, not 0", lambda f: plus(f, Monster(vault_tile(f), "tallow_king", 1, True))),
    ("vaults", "0 vaults", lambda f: renamed(f, None)),
    ("vaults", "not a vault of tier 1", lambda f: renamed(f, "throne")),
    ("vaults", "not stamped whole", lambda f: painted(f, vault_tile(f), "~")),
    ("vaults", "not stamped whole", lambda f: painted(f, vault_thing(f).at, "~")),
    ("vaults", "holds stairs", lambda f: painted(painted(f, f.find(">"), "."), vault_tile(f), ">")),
    ("vaults", "belongs to floor 1", lambda f: replace(f, depth=2)),
    ("corridors", "not floor", lambda f: painted(f, f.corridors[0].path[1], "#")),
    ("corridors", "outside every room", lambda f: replace(f, corridors=f.corridors[1:])),
    ("connected", "no corridors join", lambda f: replace(f, corridors=f.corridors[:2])),
    ("connected", "room", lambda f: without(f, Key)),
    ("connected", "stairs", lambda f: painted(painted(f, f.find(">"), "."), pocket(f), ">")),
    ("connected", "even by a secret", lambda f: painted(f, pocket(f), ".")),
    ("connected", "even by a secret", lambda f: plus(f, Fountain(first(f, Secret).at))),
    ("stairs", "0 ways down", lambda f: painted(f, f.find(">"), ".")),
    ("stairs", "entry", lambda f: replace(f, entry=bare_tiles(f)[0])),
    ("stairs", "furthest", lambda f: painted(painted(f, f.find(">"), "."), bare_tiles(f)[0], ">")),
    ("doors", "0 doors", lambda f: without(f, Door)),
    ("doors", "there are", lambda f: plus(f, *(Door(at, "open") for at in bare_tiles(f)[:6]))),
    ("doors", "between two walls", lambda f: plus(f, *(Door(at, "open") for at in bare_tiles(f)))),
    ("keys", "nothing that opens it", lambda f: without(f, Key)),
    ("keys", "nothing that opens it", lambda f: without(f, Lever, Plate)),
    ("keys", "in time", key_behind_its_door),
    ("keys", "in time", lambda f: altered(f, Key, at=first(f, Secret).at)),
    ("keys", "one door and one key", lambda f: plus(f, Key(bare_tiles(f)[0], "spare"))),
    ("keys", "works no door", lambda f: altered(f, Lever, wire="loose")),
    ("secrets", "no secret", lambda f: without(f, Secret)),
    ("secrets", "leads nowhere", lambda f: plus(painted(f, pocket(f), "."), Secret(pocket(f), 9))),
    ("secrets", "neither", lambda f: without(f, Chest, Loot)),
    ("traps", "0 pits", lambda f: without(f, Pit)),
    ("traps", "not hidden in a corridor", lambda f: altered(f, Pit, hidden=False)),
    ("traps", "not hidden in a corridor", lambda f: altered(f, Pit, at=bare_tiles(f)[0])),
    ("traps", "no plate", lambda f: without(f, Plate)),
    ("traps", "of the tier", lambda f: plus(f, Plate(bare_tiles(f)[0], trap="hellfire"))),
    ("features", "no chest", lambda f: without(f, Chest)),
    ("features", "no fountain", lambda f: without(f, Fountain)),
    ("features", "no shrines", lambda f: plus(f, Shrine(bare_tiles(f)[0]))),
    ("monsters", "0 monsters", lambda f: plus(f, *rats(bare_tiles(f)[:1]))),
    ("monsters", "3 monsters", lambda f: plus(replace(f, depth=2), *rats(bare_tiles(f)[:4]))),
    ("monsters", "belong", lambda f: plus(f, Monster(f.corridors[0].path[0], "ogre", 2, False))),
    ("loot", "table", lambda f: plus(f, Loot(bare_tiles(f)[0], "worldbreaker", 1))),
    ("loot", "table", lambda f: altered(f, Chest, items=("worldbreaker",))),
    ("loot", "no loot of tier 1", lambda f: altered(f, Chest, loot_tier=3)),
    ("placement", "share", lambda f: plus(f, Decor(first(f, Key).at, "bones"))),
    ("placement", "nobody can walk", lambda f: plus(f, Decor((0, 0), "bones"))),
    ("placement", "nobody can walk", lambda f: painted(f, first(f, Key).at, "~")),
    ("placement", "stairs", lambda f: plus(f, Decor(f.entry, "bones"))),
    ("placement", "off the map", lambda f: plus(f, Decor((-1, 40), "bones"))),
    ("placement", "share", lambda f: plus(f, Chest(first(f, Key).at, True, False, 1, ()))),
    ("terrain", "only way", lambda f: laid(f, "bridge", *neighbours(f.entry))),
    ("terrain", "rests on", lambda f: laid(f, "ice", first(f, Key).at)),
    ("terrain", "no sleeper", lambda f: without(f, Prop)),
]


def test_all_seventeen_checks_state_their_rule_pass_a_sound_floor_and_are_tried_here():
    verdict = crawl().check(sound_floor())
    assert verdict == {name: [] for name, _, _ in BROKEN}
    assert len(verdict) == 17
    assert all(crawl().rules[name] for name in verdict)


@pytest.mark.parametrize(
    ("check", "says", "damage"), BROKEN, ids=[f"{c}: {s}" for c, s, _ in BROKEN]
)
def test_a_check_catches_a_broken_floor(check, says, damage):
    assert any(says in fault.message for fault in crawl().check(damage(sound_floor()))[check])


def test_a_fault_points_at_its_tile():
    assert crawl().check(painted(sound_floor(), (0, 5), "."))["size"][0].tiles == ((0, 5),)


def test_a_key_may_lie_in_an_unlocked_chest():
    floor = sound_floor()
    chested = plus(floor, Chest(first(floor, Key).at, False, False, 1, ("dagger",)))
    assert crawl().check(chested)["placement"] == []


def corridor_faults(*corridors, vault=None):
    """Rooms 0 to 3 lie north, east, south and west of an empty middle."""
    boxes = [Box(6, 1, 3, 2), Box(12, 6, 2, 3), Box(6, 12, 3, 2), Box(1, 6, 2, 3)]
    dug = {at for box in boxes for at in box.tiles()} | {at for c in corridors for at in c.path}
    floor = Floor(
        seed="",
        depth=1,
        tier=1,
        theme="",
        rows=tuple("".join("#."[(x, y) in dug] for x in range(15)) for y in range(15)),
        entry=(7, 1),
        rooms=tuple(Room(box, box.grown(), vault) for box in boxes),
        corridors=corridors,
    )
    sources = crawl().sources
    survey = RecipeSurvey(floor, Recipe(layout="rooms"), sources.content, sources.library.vaults)
    return " ".join(fault.message for fault in check_corridors(survey))


def corridor(rooms, start, corner, end):
    return Corridor(rooms, (*line(start, corner), *line(corner, end)[1:]))


DOWN = corridor((0, 2), (7, 3), (7, 11), (7, 11))


def test_corridors_may_turn_once_and_cross_squarely():
    assert corridor_faults(corridor((0, 1), (8, 3), (8, 6), (11, 6))) == ""
    assert corridor_faults(DOWN, corridor((3, 1), (3, 7), (11, 7), (11, 7))) == ""


def test_corridors_may_do_nothing_else():
    zigzag = (*line((7, 3), (7, 6)), *line((8, 6), (8, 11)))
    assert "not a straight line or an L" in corridor_faults(Corridor((0, 2), zigzag))
    assert "touch" in corridor_faults(DOWN, corridor((0, 2), (8, 3), (8, 11), (8, 11)))
    assert "touch" in corridor_faults(DOWN, corridor((0, 1), (7, 3), (7, 7), (11, 7)))
    assert "cuts through" in corridor_faults(corridor((0, 1), (9, 2), (11, 2), (11, 6)))
    assert "does not open" in corridor_faults(corridor((0, 2), (7, 3), (7, 9), (7, 9)))
    assert "two rooms" in corridor_faults(replace(DOWN, rooms=(0, 9)))
    assert "away from its entrances" in corridor_faults(DOWN, vault="ossuary")
