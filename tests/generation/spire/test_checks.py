"""Each check is given a floor that has been broken in its own way."""

import pytest
from msgspec.structs import replace

from generation.spire.checks import CHECKS
from generation.spire.model import Ranked, Secret
from tests.generation.spire.towers import spire, tower


def changed(floor, ids, **fields):
    rooms = tuple(replace(r, **fields) if r.id in ids else r for r in floor.rooms)
    return replace(floor, rooms=rooms)


def linked(floor, *links):
    return replace(floor, links=tuple({*floor.links, *links}))


def cut(floor, room):
    return replace(floor, links=tuple(link for link in floor.links if room not in link))


def secret(floor, *fields):
    return replace(floor, secrets=(Secret(*fields),))


def ids(floor, *types):
    return [room.id for room in floor.rooms if room.type in types]


def last(floor):
    return len(floor.rooms) - 1


BREAKS = [
    ("rooms", 1, lambda f: replace(f, rooms=f.rooms[:11])),
    ("rooms", 1, lambda f: changed(f, range(1, 6), colour="copper")),
    ("rooms", 1, lambda f: changed(f, range(1, 6), type="puzzle")),
    ("ends", 1, lambda f: changed(f, [1], type="entrance")),
    ("ends", 1, lambda f: changed(f, [f.guardian.id], rank="guardian")),
    ("ends", 5, lambda f: changed(f, [f.guardian.id], monsters=(Ranked("quartz_crab", "quartz"),))),
    ("main-path", 1, lambda f: replace(f, main_path=(0, *f.main_path[2:]))),
    ("main-path", 1, lambda f: replace(f, main_path=f.main_path[::-1])),
    ("min-path", 1, lambda f: linked(f, (2, f.guardian.id))),
    ("connected", 1, lambda f: cut(f, last(f))),
    ("connected", 1, lambda f: linked(cut(f, last(f)), (f.guardian.id, last(f)))),
    ("connected", 1, lambda f: linked(f, (1, 99))),
    ("exits", 1, lambda f: linked(f, *((2, room) for room in range(6, 12)))),
    ("exits", 1, lambda f: changed(f, f.neighbours(0), colour="red")),
    ("exits", 1, lambda f: changed(f, [1], colour="white")),
    ("exits", 1, lambda f: linked(cut(f, 0), (0, 1))),
    ("branches", 1, lambda f: changed(f, range(1, 22), branch=1)),
    ("branches", 1, lambda f: changed(f, set(range(22)) - set(f.neighbours(0)), branch=1)),
    ("colours", 1, lambda f: changed(f, [1], colour="blue", type="arena")),
    ("treasure", 1, lambda f: changed(f, [1, 2], type="treasure")),
    ("treasure", 5, lambda f: changed(f, ids(f, "treasure"), type="reward")),
    ("secrets", 1, lambda f: secret(f, 1, "skip", 2)),
    ("secrets", 3, lambda f: secret(f, 1, "skip", 6)),
    ("secrets", 1, lambda f: secret(f, 1, "shortcut", 2)),
    ("secrets", 1, lambda f: secret(f, 1, "reward", 2)),
    ("secrets", 4, lambda f: changed(f, [1], warp=6)),
    ("rank", 1, lambda f: changed(f, [1], monsters=(Ranked("emerald_mantis", "quartz"),))),
    ("rank", 1, lambda f: changed(f, [1], loot=(Ranked("citrine_axe", "quartz"),))),
    ("rank", 1, lambda f: changed(f, [1], loot=(Ranked("sp_salve", "citrine"),))),
]


@pytest.mark.parametrize(("check", "depth", "damage"), BREAKS)
def test_a_check_catches_its_broken_floor(check, depth, damage):
    floor = tower("1")[depth - 1]
    assert spire().check(floor)[check] == []
    assert spire().check(damage(floor))[check]


def test_every_check_has_a_broken_floor():
    assert {check for check, _, _ in BREAKS} == set(CHECKS)
