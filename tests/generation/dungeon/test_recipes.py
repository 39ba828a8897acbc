"""Recipes as people write them, and the floors that they give."""

from dataclasses import replace

import pytest

from generation import UndercroftError, load_sources, open_generator
from generation.checks.base import failed
from generation.content.recipe_file import load_recipe
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.generation.helpers import dungeon

CRYPT = """format = 1
name = "Drowned Crypt"
layout = "rooms"
size = [40, 25]
rooms = 15
theme = "catacombs"
tier = 1
vaults = ["ossuary"]
"""


def from_text(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "crypt.toml").write_bytes(text.encode(encoding))
    return open_generator("dungeon", replace(load_sources(), recipe=load_recipe(path)))


def test_a_recipe_gives_what_it_asks_for(tmp_path):
    generator = from_text(tmp_path, CRYPT)
    for seed in range(10):
        floor = generator.generate(seed, 1)
        assert (floor.kind, floor.name, floor.theme) == ("dungeon", "Drowned Crypt", "catacombs")
        assert (len(floor.rows[0]), len(floor.rows), len(floor.rooms)) == (40, 25, 15)
        assert [room.vault for room in floor.rooms if room.vault] == ["ossuary"]
        assert failed(generator.check(floor)) == []


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("[40, 25]", '"40x25"', "utf-8-sig"),
        ("[40, 25]", '"40 × 25"', "cp1252"),
        ("\n", "\r\n", "utf-16"),
        ("tier = 1", 'Tier = "1"', "utf-8"),
        ("tier = 1", 'tier = "Catacombs"', "utf-8"),
        ('"rooms"', '"Rooms"', "utf-8"),
        ('"catacombs"', '"Catacombs"', "utf-8"),
        ("rooms = 15", "rooms = [15, 15]", "utf-8"),
        ('["ossuary"]', '"ossuary"', "utf-8"),
        ("format = 1\n", "", "utf-8"),
    ],
)
def test_other_spellings_read_the_same(tmp_path, old, new, encoding):
    clean = from_text(tmp_path, CRYPT).recipe
    assert from_text(tmp_path, CRYPT.replace(old, new), encoding).recipe == clean


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("[40, 25]", "[200, 25]", "size: each side must be from 16 to 128"),
        ("[40, 25]", "[16, 16]", "rooms: 15 do not fit in 16x16; ask for 4 at most"),
        ('"rooms"', '"romos"', 'layout: there is no "romos" .did you mean "rooms"'),
        ('layout = "rooms"', "", '"layout" is missing'),
        ("rooms = 15", "rooms = [9, 3]", r"rooms: the range runs backwards; write \[3, 9\]"),
        ("rooms = 15", "romos = 15", 'romos: unknown key .did you mean "rooms"'),
        ("rooms = 15", 'stages = ["stairs", "lot"]', 'stages: there is no "lot"'),
        ("rooms = 15", 'stages = ["loot"]', 'stages: .*"stairs"'),
        ("rooms = 15", "rooms = 2", "rooms: .*3 or more"),
        ('"ossuary"', '"osuary"', 'vaults: there is no "osuary" .did you mean "ossuary"'),
        ("format = 1", "format = 2", "newer Undercroft"),
    ],
)
def test_a_wrong_recipe_gets_one_line_with_the_file_the_key_and_a_cure(tmp_path, old, new, says):
    with pytest.raises(UndercroftError, match=rf"crypt\.toml: .*{says}"):
        from_text(tmp_path, CRYPT.replace(old, new)).generate(1, 1)


def test_overrides_beat_the_source():
    recipe = load_recipe("mines", size="64x48", rooms=20, theme=None)
    assert (recipe.size, recipe.rooms, recipe.tier) == ((64, 48), (20, 20), 2)


@pytest.mark.parametrize("seed", range(30))
def test_rooms_of_any_size_pass_every_check_and_use_their_space(seed):
    rng = DeterministicRNG(str(seed), Domain.DUNGEON)
    width, height = rng.between(16, 128), rng.between(16, 128)
    rooms = rng.choice([None, rng.between(2, (width // 6) * (height // 6))])
    generator = dungeon(size=[width, height], rooms=rooms, tier=rng.between(1, 4))
    floor = generator.generate(seed, 1)
    assert failed(generator.check(floor)) == []
    assert rooms in (None, len(floor.rooms))
    assert generator.metrics(floor)["area"] >= width * height / 5


def test_a_terrain_of_the_recipe_is_laid_and_shows_in_rows_by_what_it_allows():
    generator = dungeon(terrain={"pools": {"tall_grass": 4, "chasm": 4, "barricade": 4}})
    floor = generator.generate(1, 1)
    shown = {name: set(map(floor.glyph_at, at)) for name, at in floor.terrain.layers().items()}
    assert [shown[name] for name in ("tall_grass", "chasm", "barricade")] == [{"."}, {"~"}, {"#"}]
    assert failed(generator.check(floor)) == []
