import pytest
from msgspec.structs import replace

from generation.checks.base import failed
from generation.model.geometry import neighbours
from generation.model.things import Chest, Collapsing, Door, Lever, Monster, Plate, Rest
from tests.generation.helpers import laid
from tests.generation.realm.worlds import all_of, dungeons, realm


def test_every_world_and_dungeon_passes_every_check():
    for seed in range(1, 26):
        generator = realm(level=seed, generation=seed % 3)
        for floor in generator.run(seed):
            assert not failed(generator.check(floor)), (seed, floor.depth)


def painted(floor, glyph, *tiles):
    rows = [list(row) for row in floor.rows]
    for x, y in tiles:
        rows[y][x] = glyph
    return replace(floor, rows=tuple(map("".join, rows)))


def adding(floor, *things):
    return replace(floor, things=(*floor.things, *things))


def without(floor, *kinds):
    return replace(floor, things=tuple(t for t in floor.things if not isinstance(t, kinds)))


def changing(floor, thing, **changes):
    things = tuple(replace(t, **changes) if t is thing else t for t in floor.things)
    return replace(floor, things=things)


def recast(floor, old, new):
    rooms = (replace(room, role=new) if room.role == old else room for room in floor.rooms)
    return replace(floor, rooms=tuple(rooms))


def boss_of(floor):
    return next(monster for monster in all_of(Monster, floor) if monster.boss)


def minion_of(floor):
    return next(monster for monster in all_of(Monster, floor) if not monster.boss)


def ways_to_rest(floor):
    index = next(n for n, room in enumerate(floor.rooms) if room.role == "rest")
    return [corridor.path[1] for corridor in floor.corridors if index in corridor.rooms]


def lever_behind_its_door(floor):
    door = next(door for door in all_of(Door, floor) if door.state == "sealed")
    room = next(room for room in floor.rooms if room.box.grown().holds(door.at))
    inside = next(at for at in room.box.tiles() if floor.glyph_at(at) == ".")
    return adding(floor, Lever(inside, door.wire))


def second_door_on_a_wire(floor):
    sealed = next(door for door in all_of(Door, floor) if door.state == "sealed")
    return adding(floor, replace(sealed, at=boss_of(floor).at))


def with_entrance(world, index, **changes):
    entrances = list(world.entrances)
    entrances[index] = replace(entrances[index], **changes)
    return replace(world, entrances=tuple(entrances))


BROKEN_DUNGEONS = [
    ("size", lambda f: replace(f, rows=f.rows[:-1])),
    ("size", lambda f: painted(f, ".", (0, 5))),
    ("roles", lambda f: recast(f, "rest", "enemies")),
    ("roles", lambda f: recast(f, "trap", "boss")),
    ("roles", lambda f: without(f, Rest)),
    ("roles", lambda f: changing(f, all_of(Chest, f)[0], loot_tier=f.tier)),
    ("boss", lambda f: changing(f, boss_of(f), at=f.entry)),
    ("boss", lambda f: changing(f, minion_of(f), boss=True)),
    ("boss", lambda f: without(f, Monster)),
    ("connected", lambda f: painted(f, "~", *ways_to_rest(f))),
    ("connected", lambda f: adding(f, *map(Collapsing, ways_to_rest(f)))),
    ("keys", lambda f: without(f, Lever, Plate)),
    ("keys", lever_behind_its_door),
    ("keys", second_door_on_a_wire),
    ("keys", lambda f: without(f, Lever, Plate, Door)),
    ("enemies", lambda f: changing(f, minion_of(f), id="realm_goblin")),
    ("enemies", lambda f: changing(f, minion_of(f), id="realm_spiderling")),
    ("corridors", lambda f: painted(f, "#", f.corridors[0].path[1])),
    ("placement", lambda f: adding(f, Rest(boss_of(f).at))),
    ("terrain", lambda f: laid(f, "ice", *neighbours(f.entry))),
]
BROKEN_WORLDS = [
    ("reachable", lambda w: painted(w, "=", *neighbours(w.entrances[-1].at))),
    ("reachable", lambda w: replace(w, entrances=w.entrances[:5])),
    ("reachable", lambda w: painted(w, "#", *neighbours(w.camps[0].at))),
    ("tiers", lambda w: with_entrance(w, 0, tier=4)),
    ("tiers", lambda w: with_entrance(w, -1, distance=99)),
    ("tiers", lambda w: replace(w, entrances=tuple(e for e in w.entrances if e.tier != 2))),
]


@pytest.mark.parametrize(("check", "damage"), BROKEN_DUNGEONS)
def test_a_check_catches_a_broken_dungeon(check, damage):
    for floor in dungeons()[:8]:
        assert check in failed(realm().check(damage(floor)))


@pytest.mark.parametrize(("check", "damage"), BROKEN_WORLDS)
def test_a_check_catches_a_broken_world(check, damage):
    assert check in failed(realm().check(damage(realm().generate(1, 0))))


def test_no_check_goes_without_a_broken_floor():
    assert {check for check, _ in BROKEN_DUNGEONS + BROKEN_WORLDS} == set(realm().rules)
