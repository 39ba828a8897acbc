"""What each layout promises, and what tells it from the others."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from generation import Trace, UndercroftError, load_recipe, load_sources, open_generator
from generation.checks.base import failed
from generation.checks.survey import Survey
from generation.layouts.cellular import smoothed
from generation.model.geometry import DIRECTIONS
from generation.model.things import Chest, Door, Loot
from generation.model.tiles import grid_of
from tests.generation.dungeon.soak import faults_of, random_recipe
from tests.generation.helpers import crawl, dungeon, vault_text

LAYOUTS = ("rooms", "caves", "accretion", "maze")
BARE = {"terrain": {"mix": "bare"}, "vaults": 0}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_recipes_pass_every_check(layout):
    recipes = [random_recipe(layout, number, largest=70) for number in range(12)]
    assert [r for seed, r in enumerate(recipes) if faults_of(r, seed)] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_bot_finishes_a_floor(layout):
    assert faults_of({"layout": layout, "size": [24, 20]}, 1, bot=True) == []


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("size", "rooms"), [("16x16", 2), ("40x25", 7), ("128x16", 9)])
def test_a_room_count_is_met_exactly_and_every_stage_can_be_rerolled(layout, size, rooms):
    generator, trace = dungeon(layout=layout, size=size, rooms=rooms), Trace()
    floor = generator.generate(f"1~1.{generator.stages[2]}.1", 1, trace)
    assert len(floor.rooms) == rooms
    assert failed(generator.check(floor)) == []
    assert all(step.text.endswith(".") for step in trace.steps)
    assert layout == "rooms" or all(room.leaf == room.box.grown() for room in floor.rooms)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_vault_too_large_for_the_crawl_is_placed_or_refused_with_a_size(layout, tmp_path):
    wall, inside = "#" * 15 + "@" + "#" * 14, "#" + "." * 28 + "#"
    (tmp_path / "great.toml").write_text(vault_text("\n".join([wall, *[inside] * 18, wall])))
    sources, recipe = load_sources([tmp_path]), load_recipe(layout=layout, vaults=["great"])
    generator = open_generator("dungeon", sources, load_recipe(recipe, size="44x34"))
    assert failed(generator.check(generator.generate(1, 1))) == []
    with pytest.raises(UndercroftError, match=r"vaults: .*30x20, too large for 32x22; ask for"):
        open_generator("dungeon", sources, load_recipe(recipe, size="32x22"))


@pytest.mark.parametrize("name", crawl().sources.content.recipes)
def test_a_shipped_recipe_passes_every_check(name):
    generator = dungeon(source=name)
    assert failed(generator.check(generator.generate(1, 1))) == []


def test_a_common_monster_may_stand_in_as_the_boss_among_its_own_kind():
    generator = dungeon(monsters={"boss": "rat", "pool": ["rat"], "per_room": 2})
    assert generator.check(generator.generate(1, 1))["boss"] == []


def straight_share(layout):
    """Of the walls that face the ground, how many are in the middle of a straight run of seven."""
    ground = Survey(dungeon(layout=layout, size="64x64", **BARE).generate(1, 1)).ground
    faces = [(ground - ground.shifted(dx, dy), dx) for dx, dy in DIRECTIONS]
    runs = sum(len(face.corners_of(*((1, 7) if dx else (7, 1)))) for face, dx in faces)
    return runs / sum(len(face) for face, _ in faces)


def test_caves_have_no_straight_walls():
    assert straight_share("caves") < 0.02 < straight_share("maze")


@pytest.mark.parametrize(
    ("asked", "theme"),
    [
        ({"layout": "caves"}, "caverns"),
        ({"layout": "caves", "tier": 3}, "caverns"),
        ({"layout": "caves", "theme": "sanctum"}, "sanctum"),
        ({"layout": "maze", "tier": 3}, "sanctum"),
    ],
)
def test_caves_are_bare_rock_unless_the_recipe_names_a_theme(asked, theme):
    assert dungeon(size="24x20", **asked).generate(1, 1).theme == theme


def test_accreted_rooms_meet_through_single_walls_and_make_loops():
    floor = dungeon(layout="accretion", size="64x48").generate(1, 1)
    assert {len(corridor.path) for corridor in floor.corridors} == {1}
    assert len(floor.corridors) >= len(floor.rooms)


@pytest.mark.parametrize("rooms", [14, 15])
def test_a_mirrored_floor_reads_the_same_from_either_side(rooms):
    keys = {"accretion": {"mirrored": True}, "stages": ["stairs"], "vaults": 0}
    floor = dungeon(layout="accretion", size="45x35", rooms=rooms, **keys).generate(1, 1)
    rows = [row.replace("<", ".").replace(">", ".") for row in floor.rows]
    assert rows == [row[::-1] for row in rows]
    assert len(floor.rooms) == rooms


def test_a_maze_whose_dead_ends_do_not_pay_fails_its_check():
    generator = dungeon(layout="maze", size="48x48", maze={"dead_ends": 4})
    floor = generator.generate(1, 1)
    robbed = changed(floor, things=tuple(t for t in floor.things if type(t) not in (Chest, Loot)))
    assert generator.check(floor)["dead_ends"] == []
    assert 1 <= len(generator.check(robbed)["dead_ends"][0].tiles) <= 4


@pytest.mark.parametrize(
    ("says", "damage"),
    [
        ("gap", lambda path: (path[0], *path[2:])),
        ("does not open", lambda path: path[1:]),
        ("not floor", lambda path: (*path, (0, 0))),
    ],
)
def test_the_check_on_winding_corridors_catches_a_broken_one(says, damage):
    generator = dungeon(layout="maze", size="40x40", **BARE)
    floor = generator.generate(1, 1)
    longest = max(floor.corridors, key=lambda corridor: len(corridor.path))
    broken = changed(floor, corridors=(changed(longest, path=damage(longest.path)),))
    assert any(says in fault.message for fault in generator.check(broken)["corridors"])


def test_corridor_width_and_door_density_can_be_set():
    def made(width, density):
        doors = {"density": density, "locks": 0, "seals": 0}
        generator = dungeon(size="60x50", corridors={"width": width}, doors=doors, **BARE)
        survey = Survey(generator.generate(1, 1))
        halls = survey.in_the_open - survey.grid.union(survey.rooms)
        return len(halls.corners_of(2, 2)), len(survey.all(Door)) / len(survey.corridors)

    assert made(1, 0) == (0, 0)
    squares, doors = made(2, 100)
    assert squares > 20 and doors > 0.8


def test_running_out_of_attempts_names_the_file_the_key_and_a_cure(monkeypatch):
    monkeypatch.setattr("generation.builder._MOST_ATTEMPTS", 5)
    recipe = replace(load_recipe(size="20x20", doors={"count": 50}), source="my.toml")
    with pytest.raises(UndercroftError, match=r"^my\.toml: doors\.count: .*; ask for about \d"):
        open_generator("dungeon", recipe=recipe).generate(1, 1)


def test_smoothing_keeps_a_tile_that_has_five_of_nine():
    grid = grid_of(6, 4)
    before = grid.matching(["###..#", "###...", "##..#.", "......"], "#")
    assert grid.draw(".", [("#", smoothed(before))]) == (".#....", "###...", ".#....", "......")


@pytest.mark.parametrize("stage", ["partition", "rooms", "vaults", "corridors"])
def test_the_realms_dungeons_reroll_by_the_same_names_whatever_their_layout(stage):
    realm = open_generator("realm")
    templates = realm.sources.content.realm.templates
    depth_of = {templates[each.template].layout: each.id for each in realm.overworld(1).entrances}
    assert set(depth_of) == {"rooms", "caves", "accretion"}
    for depth in depth_of.values():
        rerolled = realm.generate(f"1~{depth}.{stage}.1", depth)
        assert rerolled.things != realm.generate(1, depth).things
        assert failed(realm.check(rerolled)) == []


def test_the_bot_gives_up_a_trail_that_crosses_the_beam_of_a_sentinel_that_it_cannot_see():
    assert faults_of(random_recipe("accretion", 375), 375, bot=True) == []
