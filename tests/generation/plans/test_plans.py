"""Floors built from a plan, drawn or invented."""

import tomllib
from itertools import combinations

import msgspec
import networkx as nx
import pytest
from msgspec.structs import replace

from generation import UndercroftError
from generation.checks.base import failed
from generation.content.for_run import content_for_run
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.recipe_file import load_recipe
from tests.docs.pages import example_with
from tests.generation.helpers import dungeon
from tests.generation.plans.graphs import random_planar_links

EXAMPLE = tomllib.loads(example_with("recipes.md", "[plan]"))


def links_in_the_tiles(floor):
    tiles = nx.grid_2d_graph(len(floor.rows[0]), len(floor.rows))
    tiles.remove_nodes_from([at for at in tiles if floor.glyph_at(at) == "#"])
    room_at = {at: room.id for room in floor.rooms for at in room.box.tiles()}
    ways = nx.connected_components(tiles.subgraph(set(tiles) - set(room_at)))
    ends = ({room_at[n] for at in way for n in tiles[at] if n in room_at} for way in ways)
    return sorted(sorted(rooms) for rooms in ends if len(rooms) > 1)


@pytest.mark.parametrize("seed", range(8))
def test_the_tiles_hold_exactly_the_links_of_a_random_planar_graph(seed):
    links = random_planar_links(seed, 2 + 3 * seed, seed)
    generator = dungeon(layout="plan", plan={"links": links})
    floor = generator.generate(seed, 1)
    assert links_in_the_tiles(floor) == sorted(map(sorted, links))
    assert failed(generator.check(floor)) == []


@pytest.mark.parametrize("seed", range(6))
def test_the_slow_method_lays_out_any_planar_graph(seed, monkeypatch):
    monkeypatch.setattr("generation.layouts.plan.layout.arrange_quickly", lambda *_: None)
    links = random_planar_links(seed, 4 + 3 * seed, 3 * seed)
    rooms = {"1": {"size": "3x3"}, "9": {"size": "20x3"}} if seed > 2 else {}
    generator = dungeon(layout="plan", plan={"links": links, "rooms": rooms}, vaults=seed % 2)
    floor = generator.generate(seed, 1)
    assert links_in_the_tiles(floor) == sorted(map(sorted, links))
    assert failed(generator.check(floor)) == []


def test_the_largest_plan_is_laid_out():
    links = [[str(room), str(room // 2)] for room in range(2, 65)]
    links += [[str(room), str(room + 1)] for room in range(33, 63, 2)]
    floor = dungeon(layout="plan", plan={"links": links}).generate(1, 1)
    assert len(floor.rooms) == 64
    assert links_in_the_tiles(floor) == sorted(map(sorted, links))


@pytest.mark.parametrize(("size", "rooms"), [((40, 25), 12), ((22, 60), 12), ((117, 16), 2)])
def test_a_plan_takes_the_size_that_it_is_given(size, rooms):
    links = random_planar_links(0, rooms, rooms // 4)
    generator = dungeon(layout="plan", plan={"links": links}, size=list(size))
    floor = generator.generate(1, 1)
    assert (len(floor.rows[0]), len(floor.rows)) == size
    assert failed(generator.check(floor)) == []


def test_a_plan_too_large_for_its_size_is_refused_with_the_size_that_it_took():
    plan = {"links": [["a", "b"]], "rooms": {"a": {"size": "14x14"}, "b": {"size": "14x14"}}}
    with pytest.raises(UndercroftError, match=r"size: the plan took \d+x\d+, .* in 24x24"):
        dungeon(layout="plan", plan=plan, size="24x24").generate(1, 1)


@pytest.mark.parametrize("source", [EXAMPLE, "barrow", "pump_house", "pilgrims_round"])
def test_the_documented_and_shipped_plans_pass_every_check(source):
    generator = dungeon(source=source)
    floors = [generator.generate(seed, 1) for seed in range(4)]
    assert [failed(generator.check(floor)) for floor in floors] == [[]] * 4
    assert len({floor.rows for floor in floors}) == 4


def test_the_check_catches_a_link_that_is_walled_up_and_a_key_that_is_gone():
    generator = dungeon(source=EXAMPLE)
    floor = generator.generate(1, 1)
    (x, y), rows = floor.corridors[0].path[0], list(floor.rows)
    rows[y] = f"{rows[y][:x]}#{rows[y][x + 1 :]}"
    assert "plan" in failed(generator.check(replace(floor, rows=tuple(rows))))
    things = tuple(thing for thing in floor.things if thing.kind != "key")
    assert "plan" in failed(generator.check(replace(floor, things=things)))


def test_a_plan_reads_back_from_its_table():
    plan = load_recipe("pump_house").plan
    assert load_recipe({"layout": "plan", "plan": plan.to_toml()}).plan == plan


def test_content_with_plans_reads_back_from_json():
    content = load_content()
    decoded = msgspec.json.decode(msgspec.json.encode(content), type=Content)
    assert all(getattr(decoded, key) == getattr(content, key) for key in Content.__annotations__)
    assert load_recipe("barrow", decoded).fits_size
    assert not load_recipe("barrow", decoded, size="30x30").fits_size


def test_a_pattern_of_ones_own_is_content_that_no_save_holds(tmp_path):
    (tmp_path / "mine.toml").write_text('[patterns.mine]\nname = "mine"\nshort.door = "secret"')
    content = load_content([tmp_path])
    assert load_recipe(None, content, layout="cyclic", patterns=["mine"]).patterns == ("mine",)
    assert content_for_run(content, "crawl", ()).patterns == {}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('short.door = "locked"', "one key"),
        ('short.door = "sealed"', "needs a lever"),
        ('short = { door = "sealed", opened_from = ["prize"] }', "there is none"),
        ('long.terrain = "custard"', 'no "custard"'),
    ],
)
def test_a_pattern_that_cannot_be_built_is_refused(tmp_path, line, words):
    (tmp_path / "mine.toml").write_text(f'[patterns.mine]\nname = "mine"\n{line}')
    with pytest.raises(UndercroftError, match=f"mine.toml: patterns.mine.*{words}"):
        load_content([tmp_path])


def test_a_graphml_file_is_a_plan(tmp_path):
    nx.write_graphml(nx.cycle_graph("abc"), path := tmp_path / "ring.graphml")
    floor = dungeon(source=path).generate(1, 1)
    assert links_in_the_tiles(floor) == [["a", "b"], ["a", "c"], ["b", "c"]]


LOCKED = {"from": "a", "to": "b", "lock": "bone"}


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"links": [list(pair) for pair in combinations("abcde", 2)]}, "cannot lie flat.*a-b"),
        ({"links": [["a", "b"], ["c", "d"]]}, '"c" and "d" are not connected'),
        ({"links": [LOCKED], "rooms": {"b": {"key": "bone"}}}, "b.key: .*behind its own lock"),
        ({"links": [LOCKED]}, "nothing opens this door"),
        ({"links": [["a", str(n)] for n in range(9)]}, "the limit is 8"),
        ({"links": [["hall", "b"]], "exit": "hal"}, 'did you mean "hall"'),
    ],
)
def test_a_plan_that_cannot_be_built_is_refused(plan, words):
    with pytest.raises(UndercroftError, match=words):
        dungeon(layout="plan", plan=plan)


@pytest.mark.parametrize(
    ("size", "rooms"), [("16x16", 4), ("40x25", 15), ("64x64", 30), ("128x20", 9)]
)
def test_a_cyclic_floor_has_its_rooms_and_a_loop(size, rooms):
    generator = dungeon(layout="cyclic", size=size, rooms=rooms)
    for seed in range(4):
        floor = generator.generate(seed, 1)
        assert len(floor.rooms) == rooms <= len(links_in_the_tiles(floor))
        assert failed(generator.check(floor)) == []
