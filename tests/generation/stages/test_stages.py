"""The registry, and what the shared stages promise on any floor."""

from collections import Counter
from dataclasses import replace

import pytest

from generation import Trace, open_generator
from generation.checks.base import failed
from generation.layouts.shapes import SHAPES, shape_tiles
from generation.model.things import Decor, Rest
from generation.model.tiles import grid_of
from generation.pipeline import registry
from tests.generation.helpers import dungeon


@pytest.fixture
def register(monkeypatch):
    return lambda name, stage: monkeypatch.setitem(registry.STAGES, name, stage)


def test_a_floor_stays_whole_with_something_standing_on_every_tile_that_is_safe_to_block(register):
    def fill(draft, rng):
        while at := draft.free_tile(rng, draft.safe_to_block()):
            draft.place(Rest(at), "Laid a fire.")

    register("fill", fill)
    stages = ["stairs", "doors", "secrets", "fill"]
    generator = dungeon(style={"shapes": list(SHAPES)}, stages=stages, checks=[])
    for seed in range(25):
        floor = generator.generate(seed, 1)
        assert sum(isinstance(thing, Rest) for thing in floor.things) > 10
        assert failed(generator.check(floor)) == []


def test_a_registered_stage_is_traced_and_can_be_rerolled(register):
    def candle(draft, rng):
        draft.place(Decor(draft.free_tile(rng, draft.plain_ground), "candle"), "Lit a candle.")

    register("candle", candle)
    generator, trace = dungeon(stages=["stairs", "doors", "candle"]), Trace()
    floor, again = generator.generate(1, 1, trace), generator.generate("1~1.candle.1", 1)
    assert (trace.steps[-1].stage, trace.steps[-1].text) == ("candle", "Lit a candle.")
    assert floor.things[:-1] == again.things[:-1] and floor.things[-1] != again.things[-1]


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_one_piece_within_its_box_and_is_not_the_bare_box(name):
    grid = grid_of(30, 30)
    for width in range(5, 18):
        for height in (5, 6, 7, 10, 17):
            floor, hazard = shape_tiles(grid, name, width, height, 0)
            box = grid.box((0, 0, width, height))
            assert floor | hazard | box == box != floor
            assert len(list(floor.regions())) == 1


def test_every_kind_of_thing_is_spread_evenly_over_the_largest_floor():
    generator = dungeon(size="128x128")
    floors = [generator.generate(seed, 1) for seed in range(6)]
    for kind in ("monster", "item", "decor", "pit", "plate", "door", "chest", "secret"):
        places = [thing.at for floor in floors for thing in floor.things if thing.kind == kind]
        quarters = Counter((x // 64, y // 64) for x, y in places)
        expected = len(places) / 4
        chi_squared = sum((quarters[x, y] - expected) ** 2 for x in (0, 1) for y in (0, 1))
        assert chi_squared / expected < 21, kind  # 3 degrees of freedom, 1 chance in 10,000


def test_the_crawls_recipes_hold_its_rules():
    recipes = open_generator().sources.content.recipes
    tiers = [recipes[name] for name in ("catacombs", "mines", "sanctum", "abyss")]
    assert [tier.traps.pits for tier in tiers] == [(1, 2), (2, 4), (3, 5), (4, 6)]
    assert [tier.landmark for tier in tiers] == ["fountain", "fountain", "shrine", "shrine"]
    for tier in tiers:
        assert (tier.size, tier.rooms, tier.doors.count) == ((30, 30), (6, 12), (3, 8))
        assert (tier.vaults.count, tier.fewest_room_sizes, tier.secrets.required) == (
            (1, 2),
            3,
            True,
        )
        assert replace(tier, checks=None) == tier
