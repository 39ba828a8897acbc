"""The `terrain` and `props` stages, and the check that nothing depends on a bridge."""

from dataclasses import replace
from statistics import mean

import pytest
from msgspec import structs

from generation import Trace, open_generator
from generation.checks.base import failed
from generation.checks.contents import placement
from generation.checks.survey import RecipeSurvey
from generation.checks.terrain import fragile_ways
from generation.content.loader import load_content
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.errors import ContentError
from generation.generator import load_sources
from generation.model.gas import gas_cover
from generation.model.things import Chest, Decor, Door, Gas, Lever, Monster, Prop, Secret
from tests.generation.export.scenes import terrain_floor
from tests.generation.helpers import crawl, dungeon

CONTENT = load_content()
PLAIN = {"wall", "floor", "stairs_up", "stairs_down"}
MOD = """
[terrain.slime]
name = "Slime"
glyph = "s"

[terrain.acid]
name = "Acid"
glyph = "A"
walkable = false
swimmable = true

[terrain_features.vat]
name = "vat"
shape = "basin"
terrain = "slime"
core = "acid"
cover = 60

[monsters.leech]
name = "Leech"
glyph = "l"
tier = 1
level = 1
hp = 3
weight = 0
bonuses = { swims = 1 }
"""


def only(**terrain):
    """A generator whose floors have no vaults, and no terrain but this."""
    return dungeon(vaults=0, terrain={"mix": "bare", **terrain})


def terrains_on(floor):
    return floor.terrain.layers().keys() - PLAIN


def things(floor, kind):
    return [thing for thing in floor.things if isinstance(thing, kind)]


def faults(check, picture, *placed):
    floor = structs.replace(terrain_floor(picture), things=placed)
    return [
        fault.message for fault in check(RecipeSurvey(floor, Recipe(layout="rooms"), CONTENT, {}))
    ]


@pytest.mark.parametrize("feature", CONTENT.terrain_features)
def test_each_feature_is_laid_in_rooms_and_across_them_and_breaks_no_rule(feature):
    generator = only(
        features={feature: 1}, feature_rooms=100, large_features={feature: 1}, large_chance=100
    )
    floors = [generator.generate(seed, 1) for seed in range(4)]
    assert [failed(generator.check(floor)) for floor in floors] == [[]] * len(floors)
    assert any(CONTENT.terrain_features[feature].terrain in terrains_on(f) for f in floors)


@pytest.mark.parametrize("layout", ["rooms", "caves", "accretion", "maze", "cyclic"])
@pytest.mark.parametrize("mood", ["flooded", "crumbling", "frozen"])
def test_the_heaviest_moods_break_no_rule_on_any_layout(layout, mood):
    generator = dungeon(layout=layout, size="40x30", terrain={"mood": mood})
    for seed in range(2):
        floor = generator.generate(seed, 1)
        assert (floor.mood, failed(generator.check(floor))) == (mood, [])
        assert generator.metrics(floor)["usable_terrain"] >= 66


def test_a_lake_lies_across_rooms_and_leaves_every_wall_standing():
    generator, spans = only(large_features={"lake": 1}, large_chance=100), []
    for seed in range(10):
        generator.generate(seed, 1, trace := Trace())
        for index, step in enumerate(trace.steps):
            if step.stage == "terrain":
                before = trace.steps[index - 1].frame
                assert step.frame.terrain.layers()["wall"] == before.terrain.layers()["wall"]
                spans.append(len(step.rooms))
    assert mean(spans) >= 2


def test_rifts_are_bridged_now_and_then():
    generator = only(large_features={"rift": 1, "gulf": 1}, large_chance=100)
    assert any("bridge" in terrains_on(generator.generate(seed, 1)) for seed in range(15))


def test_the_crawl_has_something_to_use_in_two_rooms_of_three_on_every_floor():
    floors = [crawl().generate(seed, depth) for seed in range(20) for depth in range(1, 12)]
    assert min(crawl().metrics(floor)["usable_terrain"] for floor in floors) >= 67
    assert {floor.mood for floor in floors} == {None, *CONTENT.moods}
    assert not any(room.dark for f in floors for room in f.rooms if room.box.holds(f.entry))


def test_the_first_floor_always_has_a_lone_sleeper_beside_a_prop_in_a_lit_room():
    for floor in (crawl().generate(seed, 1) for seed in range(30)):
        beside = floor.grid.tiles(prop.at for prop in things(floor, Prop)).neighbours()
        tenants = (
            [m for m in things(floor, Monster) if room.box.holds(m.at)]
            for room in floor.rooms
            if not room.vault and not room.dark
        )
        assert any(len(m) == 1 and m[0].stance == "asleep" and m[0].at in beside for m in tenants)


def test_the_trace_explains_every_tile_of_terrain_and_every_prop():
    trace = Trace()
    floor = dungeon(tier=2, terrain={"mood": "gassy"}).generate(1, 1, trace)
    tiles = [at for name in terrains_on(floor) for at in floor.terrain.layers()[name]]
    tiles += [thing.at for thing in things(floor, Prop | Gas)]
    assert tiles and all(map(trace.explain, tiles))


def test_a_unique_that_swims_is_never_left_in_a_pool_by_chance(tmp_path):
    (tmp_path / "mod.toml").write_text(MOD + "unique = true\n")
    sources = load_sources(content=[tmp_path])
    terrain = {"mix": "bare", "features": {"vat": 1}}
    recipe = load_recipe(None, sources.content, vaults=0, terrain=terrain)
    generator = open_generator("dungeon", sources, recipe)
    floors = [generator.generate(seed, 1) for seed in range(12)]
    lurking = {m.id for f in floors for m in things(f, Monster) if f.glyph_at(m.at) == "~"}
    assert lurking and "leech" not in lurking


def test_a_mod_adds_a_feature_and_a_swimmer_with_no_code(tmp_path):
    (tmp_path / "mod.toml").write_text(MOD)
    sources = load_sources(content=[tmp_path])
    terrain = {"mix": "bare", "features": {"vat": 1}}
    pool = {"pool": ["rat", "leech"]}
    recipe = load_recipe(None, sources.content, vaults=0, terrain=terrain, monsters=pool)
    generator = open_generator("dungeon", replace(sources, recipe=recipe))
    floors = [generator.generate(seed, 1) for seed in range(6)]
    assert set().union(*map(terrains_on, floors)) == {"slime", "acid"}
    afloat = {m.id for f in floors for m in things(f, Monster) if f.glyph_at(m.at) == "~"}
    assert afloat == {"leech"} and not any(failed(generator.check(f)) for f in floors)


def test_a_feature_made_of_stairs_is_refused(tmp_path):
    (tmp_path / "mod.toml").write_text('terrain_features.pond.core = "stairs_down"')
    with pytest.raises(ContentError, match="pond: a feature cannot be made of stairs"):
        load_content([tmp_path])


def test_decor_that_looks_like_terrain_lays_it():
    floor = dungeon(vaults=0, decor=["puddle"], terrain={"mix": "bare"}).generate(1, 1)
    assert (terrains_on(floor), things(floor, Decor)) == ({"shallow_water"}, [])


ONLY_WAY = ["the only way here can burn or melt"]
ISLAND = "####### #<.b..# #..v..# #######"
WITH_A_LEDGE = "####### #<.b..# #.....# #######"


@pytest.mark.parametrize(
    ("picture", "placed", "expected"),
    [
        (ISLAND, (), ONLY_WAY),
        (ISLAND.replace("b", "i"), (), ONLY_WAY),
        (WITH_A_LEDGE, (), []),
        (WITH_A_LEDGE, (Prop((3, 2), "brazier"),), ONLY_WAY),
        (WITH_A_LEDGE, (Secret((3, 2), 10),), ONLY_WAY),
        (WITH_A_LEDGE, (Door((3, 2), "sealed", wire="a"), Lever((5, 1), "a")), ONLY_WAY),
        ("##### #<b.# #####", (Chest((3, 1), False, False, 1, ()),), ONLY_WAY),
    ],
)
def test_a_bridge_or_ice_may_not_be_the_only_way(picture, placed, expected):
    assert faults(fragile_ways, picture, *placed) == expected


@pytest.mark.parametrize(("monster", "passes"), [("bat", True), ("rat", False)])
def test_only_a_monster_that_flies_starts_over_a_chasm(monster, passes):
    assert (not faults(placement, ISLAND, Monster((3, 2), monster, 1, False))) == passes


@pytest.mark.parametrize(("door", "filled"), [("closed", 2), ("open", 4)])
def test_gas_fills_its_volume_and_a_shut_door_holds_it(door, filled):
    gas = Gas((2, 1), "smoke", 4)
    floor = structs.replace(
        terrain_floor("######## #<.....# ########"), things=(gas, Door((3, 1), door))
    )
    assert len(gas_cover(floor)[gas]) == filled
