from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from generation.grid.atlas import atlas_of
from generation.grid.bits import Spread, bit_grid
from generation.grid.rays import RayCaster
from generation.model.geometry import DIRECTIONS, Box, line, neighbours, step

GRID = bit_grid(6, 5)
ALL = list(Box(0, 0, 6, 5).tiles())


def tiles(mask):
    return set(GRID.tiles(mask))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sets(st.sampled_from(ALL), min_size=1))
def test_masks_agree_with_plain_sets(chosen):
    mask = GRID.mask(chosen)
    in_order = [at for at in ALL if at in chosen]
    assert list(GRID.tiles(mask)) == in_order == [GRID.nth(mask, n) for n in range(len(chosen))]
    near = {at: [each in chosen for each in neighbours(at)] for at in ALL}
    assert tiles(GRID.beside(mask)) == {at for at in ALL if any(near[at])}
    assert tiles(GRID.shrunk(mask)) == {at for at in chosen if all(near[at])}
    assert tiles(GRID.between(mask)) == {a for a in ALL if all(near[a][::2]) or all(near[a][1::2])}
    assert tiles(GRID.around(mask)) == {
        (x, y) for x, y in ALL if any(abs(x - a) < 2 and abs(y - b) < 2 for a, b in chosen)
    }


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.sets(st.sampled_from(ALL)), st.sets(st.sampled_from(ALL)))
def test_rays_run_straight_on_until_they_meet_a_wall_or_the_edge(starts, walls):
    passable = set(ALL) - walls
    rays = RayCaster(GRID, GRID.mask(passable)).cast(GRID.mask(starts))
    for direction, ray in zip(DIRECTIONS, rays, strict=True):
        lit = set(starts)
        for at in starts:
            while (at := step(at, direction)) in passable:
                lit.add(at)
        assert tiles(ray) == lit


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sets(st.sampled_from(ALL), max_size=3), st.sets(st.sampled_from(ALL)))
def test_a_spread_holds_after_each_step_what_a_plain_search_has_reached(starts, walls):
    spread = Spread(GRID, GRID.mask(starts), GRID.mask(set(ALL) - walls))
    reached = set(starts)
    for steps in range(spread.longest + 1):
        assert tiles(spread.within(steps)) == reached
        front = {near for at in reached for near in neighbours(at) if near in ALL} - walls - reached
        assert all(spread.steps_to(GRID.bit(at)) == steps + 1 for at in front)
        reached |= front
    assert tiles(spread.whole) == reached


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.tuples(*[st.integers(-3, 8)] * 4))
def test_a_clipped_box_is_its_tiles_that_are_on_the_grid(box):
    assert tiles(GRID.clipped(box)) == set(Box(*box).tiles()) & set(ALL)


def test_glyphs_are_found_in_any_script():
    assert tiles(GRID.glyphs(["é.#é..", "#####é"], "é")) == {(0, 0), (3, 0), (5, 1)}


def test_a_flood_goes_round_walls_and_never_wraps_round_the_edge():
    rows = ["..#...", "#.#...", "..#...", ".##...", "..#..."]
    floor = GRID.glyphs(rows, ".")
    assert tiles(GRID.flood(1, floor)) == {(x, y) for x, y in ALL if x < 2 and rows[y][x] == "."}
    assert tiles(list(GRID.waves(1, floor))[-1]) == {(1, 4)}


def test_an_elbow_lists_its_tiles_in_order_whichever_way_it_runs():
    atlas = atlas_of(6, 5)
    for start, end in product(ALL, repeat=2):
        for via in (start[0], end[1]), (end[0], start[1]):
            corners = list(map(atlas.places.index, (start, via, end)))
            path = atlas.path(*corners)
            assert list(path) == line(start, via) + line(via, end)[1:]
            assert atlas.elbow(*corners) == atlas.mask(path)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.tuples(*[st.integers(-2, 7)] * 4))
def test_an_atlas_looks_up_what_a_plain_grid_works_out(box):
    atlas, inside = atlas_of(6, 5), GRID.clipped(box)
    assert atlas.box_and_footprint(Box(*box)) == (inside, GRID.around(inside))
    assert list(atlas.tiles(inside)) == list(GRID.tiles(inside))
