"""A TileSet behaves as the plain set of its positions would."""

import pickle
from collections import Counter
from itertools import takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generation.model.geometry import DIRECTIONS, Box, neighbours, step
from generation.model.groups import Groups
from generation.model.tiles import Distances, grid_of
from generation.pipeline.rng import DeterministicRNG, Domain

GRID = grid_of(7, 5)
ALL = set(Box(0, 0, 7, 5).tiles())
sets = st.sets(st.sampled_from(sorted(ALL)))
quick = settings(max_examples=60, deadline=None, derandomize=True)


@quick
@given(sets, sets)
def test_the_operators_agree_with_sets(one, other):
    a, b = GRID.tiles(one), GRID.tiles(other)
    assert [set(a | b), set(a & b), set(a - b)] == [one | other, one & other, one - other]
    assert (set(a ^ b), set(a.inverse())) == (one ^ other, ALL - one)
    assert (a <= b, a.overlaps(b), len(a)) == (one <= other, bool(one & other), len(one))
    assert {at for at in Box(-2, -2, 12, 9).tiles() if at in a} == one
    assert list(a) == [a[n] for n in range(len(a))] == sorted(one, key=lambda at: at[::-1])


@quick
@given(sets, st.integers(-8, 8), st.integers(-6, 6))
def test_nothing_wraps_round_an_edge(tiles, dx, dy):
    found = GRID.tiles(tiles)
    assert set(found.shifted(dx, dy)) == {(x + dx, y + dy) for x, y in tiles} & ALL
    assert set(found.neighbours()) == {near for at in tiles for near in neighbours(at)} & ALL
    assert set(found.grown()) == {t for at in tiles for t in Box(*at, 1, 1).grown().tiles()} & ALL
    assert set(found.shrunk()) == {at for at in tiles if set(neighbours(at)) <= tiles}
    pairs = {at: (set(neighbours(at)[::2]), set(neighbours(at)[1::2])) for at in ALL}
    assert set(found.flanked()) == {at for at in ALL if any(p <= tiles for p in pairs[at])}


@quick
@given(sets, st.sampled_from(sorted(ALL)))
def test_walks_agree_with_a_plain_search(passable, start):
    steps, queue = {start: 0}, [start]
    for at in queue:
        for near in set(neighbours(at)) & passable - set(steps):
            steps[near] = steps[at] + 1
            queue.append(near)
    origin, ground = GRID.tile(start), GRID.tiles(passable)
    distances = Distances(origin, ground)
    assert set(origin.flood(ground)) == set(distances.reached) == set(steps)
    assert {at: n for n, wave in enumerate(origin.waves(ground)) for at in wave} == steps
    assert all(distances.steps_to(GRID.tile(at)) == steps.get(at) for at in ALL)
    places = sorted(ALL)
    furthest = [n for n, at in enumerate(places) if steps.get(at) == max(steps.values())]
    assert distances.furthest([GRID.tile(at) for at in places]) == furthest
    assert sum(map(len, ground.regions())) == len(passable)


@pytest.mark.parametrize("way", DIRECTIONS)
def test_a_ray_stops_at_its_length_or_an_obstacle(way):
    start = GRID.tile((3, 2))
    assert set(start.rays(way, GRID.everything, 1)) == {step((3, 2), way)}
    assert (
        set(start.rays(way, GRID.everything, 9)) == {step((3, 2), way, n) for n in (1, 2, 3)} & ALL
    )
    assert not start.rays(way, GRID.everything.without(step((3, 2), way)), 9)


def test_rows_are_read_and_drawn():
    rows = ("#..é..#", ".......", "##...##", "...#...", "é.....é")
    layers = [(glyph, GRID.matching(rows, glyph)) for glyph in "#é"]
    assert GRID.draw(".", layers) == rows
    assert pickle.loads(pickle.dumps(layers)) == layers


def test_groups_merge():
    groups = Groups(5)
    for pair in ((3, 1), (0, 4), (1, 3)):
        groups.join(*pair)
    assert (groups.count, sorted(map(sorted, groups.members()))) == (3, [[0, 4], [1, 3], [2]])


LARGEST = grid_of(128, 128)


@pytest.mark.parametrize(
    "tiles",
    [
        LARGEST.everything,
        LARGEST.box((40, 41, 46, 46)),
        LARGEST.box((3, 70, 120, 1)),
        LARGEST.tiles([(0, 0), (1, 0), (127, 0), (64, 70), (127, 127)]),
    ],
    ids=["everything", "46x46", "row 70", "scattered"],
)
def test_each_tile_has_exactly_one_index_so_a_fair_number_gives_a_fair_tile(tiles):
    assert [tiles[index] for index in range(len(tiles))] == list(tiles)


def test_a_draw_from_the_largest_grid_is_even_over_its_rows_and_columns():
    rng, draws = DeterministicRNG("fair", Domain.DUNGEON), 128 * 200
    drawn = [rng.choice(LARGEST.everything) for _ in range(draws)]
    for axis in zip(*drawn, strict=True):
        counts = Counter(axis)
        chi_squared = sum((counts[line] - 200) ** 2 / 200 for line in range(128))
        assert 80 < chi_squared < 185  # 127 degrees of freedom: a fair draw, 999 times in 1,000


@quick
@given(sets, st.sampled_from(list(Box(-1, -1, 9, 7).tiles())), st.sampled_from(DIRECTIONS))
def test_a_run_ends_at_the_first_tile_that_is_not_in_the_set(tiles, start, way):
    straight_on = (step(start, way, times) for times in range(9))
    assert GRID.tiles(tiles).run_from(start, way) == list(
        takewhile(tiles.__contains__, straight_on)
    )
