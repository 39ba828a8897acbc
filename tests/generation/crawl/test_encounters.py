"""Groups, quiet rooms, uniques and lairs, as they are dealt and placed."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from msgspec import structs

from generation.authored.lairs import is_lair
from generation.authored.reader import parse_vault
from generation.content.loader import load_content
from generation.crawl.deal import vaults_for
from generation.crawl.uniques import unique_for
from generation.errors import ContentError
from generation.model.geometry import Box, manhattan
from generation.model.things import Decor, Monster, Prop
from generation.pipeline.seed import Seed
from tests.generation.helpers import crawl, crawl_with, dungeon, reading_of, vault_text

LIBRARY = crawl().sources.library
CONTENT = LIBRARY.content
LAIRS = [vault for vault in LIBRARY.vaults.values() if is_lair(vault, CONTENT)]
DEN = "\n##@##\n#...#\n#.K.#\n#####\n"
KING = 'K = { monster = "tallow_king" }'


@cache
def floors():
    return [crawl().generate(seed, depth) for seed in range(6) for depth in range(1, 12)]


def monsters_of(floor):
    return [thing for thing in floor.things if isinstance(thing, Monster)]


def bosses_of(floor):
    return [monster.id for monster in monsters_of(floor) if monster.boss]


def test_a_group_is_placed_whole_close_together_and_in_one_stance():
    met = Counter()
    for floor in floors():
        for room in floor.rooms:
            if members := [m for m in monsters_of(floor) if m.group and room.box.holds(m.at)]:
                group = CONTENT.groups[members[0].group]
                met[group.id] += 1
                assert Counter(m.id for m in members) == Counter(group.members)
                assert group.level <= floor.depth
                assert all(manhattan(members[0].at, m.at) <= 3 for m in members)
                awake = [m for m in members if "ambush" not in CONTENT.monsters[m.id].habits]
                mobile = [m for m in awake if "stationary" not in CONTENT.monsters[m.id].habits]
                assert len({m.stance for m in mobile}) <= 1
    assert len(met) > 25


def test_the_front_of_a_group_is_nearer_the_way_in_than_its_back():
    gains = []
    for floor in floors():
        for index, room in enumerate(floor.rooms):
            members = [m for m in monsters_of(floor) if m.group and room.box.holds(m.at)]
            ways = [c.path[-c.rooms.index(index)] for c in floor.corridors if index in c.rooms]
            if len(members) == 2 and len(ways) == 1:
                back, front = members
                gains.append(manhattan(back.at, ways[0]) - manhattan(front.at, ways[0]))
    assert min(gains) >= 0 and gains.count(1) > 0.8 * len(gains)


def test_no_plain_room_is_empty():
    rumours = {each.rumour for each in (*CONTENT.monsters.values(), *CONTENT.groups.values())}
    warned = 0
    for floor in floors():
        held = [t.at for t in floor.things if not isinstance(t, Prop | Decor)]
        warnings = [t.at for t in floor.things if isinstance(t, Decor) and t.text in rumours]
        held += (floor.entry, floor.find(">"), *warnings)
        warned += len(warnings)
        assert all(any(map(room.box.holds, held)) for room in floor.rooms if not room.vault)
    assert warned


@pytest.mark.parametrize("members", ['["rat"]', '["rat", "rat", "rat", "rat"]', '["rat", "rta"]'])
def test_a_bad_group_is_refused_by_file_and_key(tmp_path, members):
    (tmp_path / "mine.toml").write_text(f'[groups.odd]\nname = "Odd"\nfront = {members}\n')
    with pytest.raises(ContentError, match=r"mine\.toml: groups\.odd"):
        load_content([tmp_path])


def test_every_unique_turns_up_and_none_twice_in_a_run():
    met = set()
    for seed in map(str, range(60)):
        dealt = [name for depth in range(1, 13) if (name := unique_for(CONTENT, seed, depth))]
        assert len(dealt) == len(set(dealt))
        met.update(dealt)
    assert met == {kind.id for kind in CONTENT.monsters.values() if kind.unique} and len(met) >= 8
    for floor in floors():
        placed = [m.id for m in monsters_of(floor) if CONTENT.monsters[m.id].unique]
        assert placed == [*filter(None, [unique_for(CONTENT, floor.seed, floor.depth)])]


def test_floors_3_6_and_9_draw_on_two_bosses_each_and_no_other_floor_has_one():
    assert all(len(bosses_of(floor)) == (floor.depth in (3, 6, 9)) for floor in floors())
    for depth in (3, 6, 9):
        assert len({vaults_for(LIBRARY, Seed(str(n)), depth)[0].id for n in range(20)}) >= 2
    assert all(bosses_of(crawl().generate(f"1~3.deal.{times}", 3)) for times in (1, 2, 3))


def test_a_forced_lair_is_on_its_tiers_first_floor_and_another_on_its_last():
    forced = crawl_with(LIBRARY.forcing("belfry"))
    for depth, boss in ((7, "bell_abbess"), (9, "chequered_judge")):
        floor = forced.generate(1, depth)
        assert bosses_of(floor) == [boss] and not any(forced.check(floor).values())


def test_a_users_lair_is_dealt_and_passes_every_check():
    den = replace(parse_vault(vault_text(DEN, KING), "den").vault, weight=1000)
    own = crawl_with(LIBRARY.with_vault(den))
    floor = own.generate(1, 3)
    assert "den" in [room.vault for room in floor.rooms] and not any(own.check(floor).values())


def test_a_dungeon_holds_a_lair_only_if_its_recipe_names_it():
    assert bosses_of(dungeon(layout="rooms", vaults=["ram_run"]).generate(1, 1)) == ["ossuary_ram"]
    assert not any(bosses_of(dungeon(layout="rooms", vaults=2).generate(n, 1)) for n in range(12))


@pytest.mark.parametrize(
    ("drawing", "legend", "tier", "problem"),
    [
        (DEN.replace("#####", "##@##"), KING, 1, "one entrance"),
        (DEN.replace("#...#", "#.K.#"), KING, 1, "one boss"),
        (DEN, KING, 2, "a boss of tier 1"),
        (DEN, 'K = { one_of = [{ monster = "tallow_king" }, "."] }', 1, "on every seed"),
        (DEN, 'K = { monster = "rat_bishop" }', 1, "a unique"),
    ],
)
def test_a_bad_lair_is_told_how_to_mend(drawing, legend, tier, problem):
    (error,) = reading_of(drawing, legend, tier).errors
    assert problem in error.message


def faults(floor, check):
    return " ".join(fault.message for fault in crawl().check(floor)[check])


def test_the_checks_catch_a_lair_or_a_unique_that_is_missing_doubled_or_in_the_way():
    floor = crawl().generate(1, 3)
    boss = next(monster for monster in monsters_of(floor) if monster.boss)
    others = tuple(thing for thing in floor.things if thing is not boss)

    def holding(*things):
        return structs.replace(floor, things=(*others, *things))

    assert faults(floor, "lairs") == ""
    assert "0 lairs, not 1" in faults(holding(), "lairs")
    lair = next(room for room in floor.rooms if room.box.holds(boss.at))
    twin = structs.replace(boss, at=next(at for at in lair.box.tiles() if at != boss.at))
    assert "2 bosses" in faults(holding(boss, twin), "lairs")
    x, y = floor.find(">")
    astride = structs.replace(lair, box=Box(x - 1, y - 1, 3, 3))
    moved = structs.replace(holding(structs.replace(boss, at=(x, y))), rooms=(astride,))
    assert "through a lair" in faults(moved, "lairs")
    bishop = Monster(boss.at, "rat_bishop", 1, False)
    assert "met twice" in faults(holding(bishop), "monsters")
