import pytest
from msgspec import json
from msgspec.structs import replace as replace_fields

from generation.authored.maps.check import check_map
from generation.authored.maps.convert import floor_from_map, map_from_floor
from generation.authored.maps.recipes import recipe_of_map
from generation.authored.reader import parse_vault
from generation.authored.writer import write_vault
from generation.content.recipe_file import load_recipe
from generation.content.writer import table_of
from generation.export.map import editable_map
from generation.generator import Sources, load_sources, open_generator

SOURCES = load_sources()
CONTENT = SOURCES.content
SAME = ("rows", "terrain", "rooms", "corridors", "things", "entry", "theme", "tier", "mood", "seed")


def assert_survives(floor, sources):
    made = editable_map(floor, sources)
    reading = parse_vault(write_vault(made), made.id)
    assert reading.problems == ()
    assert reading.vault == made
    again = floor_from_map(reading.vault, CONTENT)
    for key in SAME:
        assert json.decode(json.encode(getattr(again, key))) == json.decode(
            json.encode(getattr(floor, key))
        ), key
    assert check_map(reading.vault, CONTENT, again) == []
    return reading.vault


@pytest.mark.parametrize("game", ["crawl", "realm"])
def test_every_floor_of_a_game_survives_being_saved(game):
    for floor in open_generator(game, SOURCES).run("moth"):
        if floor.kind != "realm":
            assert_survives(floor, SOURCES)


@pytest.mark.parametrize("name", CONTENT.recipes)
def test_a_floor_of_every_shipped_recipe_survives_with_its_recipe(name):
    recipe = CONTENT.recipes[name]
    sources = Sources(CONTENT, SOURCES.library, recipe=recipe)
    saved = assert_survives(open_generator("dungeon", sources).generate("7", 1), sources)
    assert recipe_of_map(saved, CONTENT).layout == recipe.layout
    assert load_recipe(table_of(recipe) | {"id": name}, CONTENT) == recipe


def test_a_monsters_own_name_health_and_drops_survive():
    floor = open_generator("dungeon", SOURCES).generate("1", 1)
    own = {"name": 'Old "Bones"', "health": 40, "drops": ()}
    things = tuple(replace_fields(t, **own) if t.kind == "monster" else t for t in floor.things)
    text = write_vault(map_from_floor(replace_fields(floor, things=things), CONTENT))
    assert floor_from_map(parse_vault(text, "m").vault, CONTENT).things == things
