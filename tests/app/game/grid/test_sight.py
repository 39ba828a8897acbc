from itertools import combinations

import pytest

from app.game.grid.commands import Move
from app.game.grid.sight import disc, field_of_view
from generation.model.geometry import EAST, Box, within
from generation.model.tiles import grid_of
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.scenes import scene

GRID = grid_of(12, 11)
TILES = list(Box(0, 0, 12, 11).tiles())


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_symmetric(seed):
    rng = DeterministicRNG(str(seed), Domain.PLAY)
    open_tiles = [at for at in TILES if rng.chance(0.75)]
    views = {at: field_of_view(GRID.tiles(open_tiles), at) for at in open_tiles}
    for a, b in combinations(open_tiles, 2):
        assert (b in views[a]) == (a in views[b]), (a, b)


@pytest.mark.parametrize("reach", [0, 1, 2, 4])
def test_a_short_look_sees_what_a_long_one_does_within_its_reach(reach):
    rng = DeterministicRNG(str(reach), Domain.PLAY)
    clear = GRID.tiles(at for at in TILES if rng.chance(0.75))
    for at in clear:
        near = disc(GRID, at, reach)
        assert field_of_view(clear, at, reach) & near == field_of_view(clear, at) & near


@pytest.mark.parametrize("centre", [(0, 0), (5, 5), (11, 3)])
@pytest.mark.parametrize("radius", [0, 1, 4, 12])
def test_a_disc_is_the_tiles_within_its_radius(centre, radius):
    assert disc(GRID, centre, radius) == GRID.tiles(
        at for at in TILES if within(centre, at, radius)
    )


def test_a_pillar_casts_a_shadow():
    game = scene("""
        #######
        #.....#
        #@#...#
        #.....#
        #######
    """)
    assert game.view.rows()[2] == "#.#    "


def test_seen_tiles_are_remembered_but_not_what_moves_on_them():
    game = scene("#" * 22 + "\n#m.....@.............#\n" + "#" * 22, m="sentinel", aware=False)
    game.world.state.monsters[0].skills.clear()
    assert game.view.monsters()
    for _ in range(6):
        game.do(Move(EAST))
    assert (game.view.terrain((1, 1)).id, game.view.monsters()) == ("floor", [])
