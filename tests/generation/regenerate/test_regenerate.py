from dataclasses import replace
from random import Random

import pytest

from generation.authored.maps.check import check_map
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.room_edits import MapRooms
from generation.authored.reader import parse_vault
from generation.content.recipe_file import load_recipe
from generation.errors import GenerationError, UsageError
from generation.export.map import editable_map
from generation.generator import load_sources, open_generator
from generation.plugins import PLUGIN_CHECKS
from generation.regenerate.maps import recipe_shortfalls, regenerate_map
from generation.regenerate.one_stage import PARTS
from generation.regenerate.routing import route_corridor

SOURCES = load_sources()
CONTENT = SOURCES.content
LAYOUTS = ("rooms", "caves", "accretion", "maze", "cyclic")

TWO_ROOMS = '''
kind = "floor"
size = "40x26"
map = """
##############################
##############################
##.......#####################
##...s...+####################
##.......#####################
##############################
##############################
##############################
##############################
##############################
#####################......###
####################=...$..###
#####################......###
##############################
"""
[legend]
s = { monster = "skeleton", name = "The Sexton", health = 30 }
'''


def drawn(text):
    return parse_vault(text, "drawn").vault


def generated(layout, seed):
    sources = replace(SOURCES, recipe=load_recipe(None, CONTENT, layout=layout, size="40x30"))
    return editable_map(open_generator("dungeon", sources).generate(seed, 1), sources)


def contents(floor, tiles):
    things = sorted((thing for thing in floor.things if thing.at in tiles), key=repr)
    return [floor.terrain.id_at(at) for at in tiles], things


def assert_kept_and_sound(old, new, kept):
    before, after = floor_from_map(old, CONTENT), floor_from_map(new, CONTENT)
    assert contents(after, kept) == contents(before, kept)
    assert check_map(new, CONTENT, after) == []
    return before, after


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", ["1", "2"])
def test_kept_rooms_stay_and_the_rest_changes(layout, seed):
    old = generated(layout, seed)
    floor = floor_from_map(old, CONTENT)
    rooms = Random(seed).sample(floor.rooms, 2)
    kept = floor.grid.union(floor.grid.box(room.box.grown()) for room in rooms)
    before, after = assert_kept_and_sound(old, regenerate_map(old, SOURCES, "x", keep=kept), kept)
    assert after.rows != before.rows


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_box_is_kept_or_it_says_why_not(layout):
    old, dice, made = generated(layout, "3"), Random(layout), 0
    grid = floor_from_map(old, CONTENT).grid
    for seed in "abcd":
        box = grid.box((dice.randrange(25), dice.randrange(18), *dice.sample(range(8, 20), 2)))
        kept = box if seed < "c" else box.inverse()
        try:
            new = regenerate_map(old, SOURCES, seed, keep=kept)
        except GenerationError as failure:
            assert str(failure).startswith("it cannot be made anew: ")
        else:
            assert_kept_and_sound(old, new, kept)
            made += 1
    assert made >= 2


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_dungeon_grows_round_two_drawn_rooms_and_their_lock_gets_a_key(layout):
    old = drawn(TWO_ROOMS)
    new = regenerate_map(old, SOURCES, "1", recipe=load_recipe(None, CONTENT, layout=layout))
    floor = floor_from_map(old, CONTENT)
    _, after = assert_kept_and_sound(old, new, floor.grid.matching(floor.rows, "."))
    lock = next(thing.lock for thing in after.things if thing.at == (20, 11))
    assert [thing.lock for thing in after.things if thing.kind == "key"].count(lock) == 1
    assert len(after.rooms) > 3
    assert new.rows[3][5] == "s"
    assert new == regenerate_map(
        old, SOURCES, "1", recipe=load_recipe(None, CONTENT, layout=layout)
    )


def test_a_kept_key_gets_a_door_and_a_kept_room_keeps_its_name():
    old = drawn(TWO_ROOMS.replace("monster = ", 'key = "bone" } # '))
    old = MapRooms(old, CONTENT).changed((3, 3), name="Vestry", keep=True)
    new = regenerate_map(old, SOURCES, "1")
    floor = floor_from_map(new, CONTENT)
    assert [thing.kind for thing in floor.things if getattr(thing, "lock", "") == "bone"] == [
        "key",
        "door",
    ]
    assert [room.name for room in new.details.rooms if room.keep] == ["Vestry"]


@pytest.mark.parametrize("way_out", ["=", "%"])
def test_kept_stairs_that_are_shut_in_get_a_way_out(way_out):
    text = TWO_ROOMS.replace("##.......#####", "######<..#####").replace(
        "##...s...+", f"######...{way_out}"
    )
    old = drawn(text.replace("<", ".", 1))
    floor = floor_from_map(old, CONTENT)
    kept = floor.grid.matching(floor.rows, ".<")
    assert_kept_and_sound(old, regenerate_map(old, SOURCES, "1"), kept)


def test_a_chest_that_is_kept_alone_gets_a_way_to_it():
    old = drawn(TWO_ROOMS.replace("=...$..#", "....#..#").replace("...+####", "...+..$#"))
    kept = floor_from_map(old, CONTENT).grid.tile((12, 3))
    assert_kept_and_sound(old, regenerate_map(old, SOURCES, "1", keep=kept), kept)


def test_terrain_that_is_like_a_wall_is_kept_too():
    old = drawn(TWO_ROOMS.replace("monster = ", 'terrain = "cracked_wall" } # '))
    assert regenerate_map(old, SOURCES, "1").rows[3][5] == "s"


def test_a_room_that_is_kept_with_its_wall_all_round_is_refused_with_the_place():
    old = drawn(TWO_ROOMS.replace("+", "#"))
    kept = floor_from_map(old, CONTENT).grid.box((1, 1, 9, 5))
    with pytest.raises(GenerationError, match="no corridor can reach the ground at 2,2; draw a"):
        regenerate_map(old, SOURCES, "1", keep=kept)


def test_the_new_part_answers_to_a_plugins_check_and_to_the_recipes_own_monsters(monkeypatch):
    def stairs_on_the_left(floor):
        if floor.entry[0] > 12:
            yield "the way in is not on the left"

    monkeypatch.setitem(PLUGIN_CHECKS, "left", stairs_on_the_left)
    mite = replace(CONTENT.monsters["rat"], id="mite")
    content = replace(CONTENT, monsters=CONTENT.monsters | {"mite": mite})
    table = {"layout": "rooms", "only_own": ["monsters"], "vaults": 0}
    sources, recipe = replace(SOURCES, content=content), load_recipe(table, content)
    for seed in "abc":
        new = regenerate_map(drawn(TWO_ROOMS), sources, seed, recipe=recipe)
        floor = floor_from_map(new, content)
        assert floor.entry[0] <= 12
        assert {t.id for t in floor.things if t.kind == "monster" and not t.name} == {"mite"}
        assert recipe_shortfalls(new, sources) == []


def test_what_had_to_be_given_up_is_named():
    recipe = load_recipe({"layout": "rooms", "size": "40x26", "vaults": ["ossuary"]}, CONTENT)
    old = drawn(TWO_ROOMS.replace("$", "<"))
    strip = floor_from_map(old, CONTENT).grid.box((9, 1, 12, 12))
    new = regenerate_map(old, SOURCES, "1", selection=strip, recipe=recipe)
    count, missing, solid = recipe_shortfalls(new, SOURCES)
    assert (count, missing) == ("there are 0 vaults, not 1", "ossuary is missing")
    assert solid.endswith("of 1040 tiles are open")


def test_a_fixed_floor_is_refused_with_the_reason():
    throne = editable_map(open_generator("crawl", SOURCES).generate("1", 12), SOURCES)
    with pytest.raises(GenerationError, match="one fixed floor"):
        regenerate_map(throne, SOURCES, "1")


@pytest.mark.parametrize("stage", PARTS)
def test_one_stage_changes_its_own_part_alone(stage):
    old = generated("rooms", "5")
    kept = floor_from_map(old, CONTENT).grid.box((0, 0, 10, 30))
    changed = False
    for seed in "abc":
        new = regenerate_map(old, SOURCES, seed, keep=kept, only=stage)
        before, after = assert_kept_and_sound(old, new, kept)
        differing = set(before.things) ^ set(after.things)
        restocked = ("chest", "trader") if stage == "loot" else ()
        assert all(PARTS[stage].holds(t) or t.kind in restocked for t in differing)
        assert stage in ("terrain", "stairs") or after.terrain == before.terrain
        changed |= bool(differing) or after.terrain != before.terrain
    assert changed


def test_an_unknown_stage_is_refused_with_the_nearest():
    with pytest.raises(UsageError, match='did you mean "monsters"'):
        regenerate_map(drawn(TWO_ROOMS), SOURCES, "1", only="monster")


def test_a_corridor_is_routed_with_few_turns_and_spares_the_frames_of_doors():
    floor = floor_from_map(drawn(TWO_ROOMS), CONTENT)
    path = route_corridor(floor, (9, 3), (20, 11))
    assert (path[0], path[-1], len(path)) == ((9, 3), (20, 11), 20)
    assert not {(9, 2), (9, 4), (20, 10), (20, 12)} & set(path)
    assert route_corridor(floor, (9, 3), (0, 0)) is None
