from hypothesis import given, settings
from hypothesis import strategies as st

from generation.geometry import DIRECTIONS, Box, neighbours, step
from generation.grid.bits import bit_grid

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
    assert tiles(GRID.moved(mask, (1, 0))) == {(x + 1, y) for x, y in chosen if x < 5}
    assert tiles(GRID.around(mask)) == {
        (x, y) for x, y in ALL if any(abs(x - a) < 2 and abs(y - b) < 2 for a, b in chosen)
    }


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.sets(st.sampled_from(ALL)), st.sets(st.sampled_from(ALL)))
def test_rays_run_straight_on_until_they_meet_a_wall_or_the_edge(starts, walls):
    passable = set(ALL) - walls
    rays = GRID.rays([GRID.mask(starts)] * 4, GRID.mask(passable))
    for direction, ray in zip(DIRECTIONS, rays, strict=True):
        lit = set(starts)
        for at in starts:
            while (at := step(at, direction)) in passable:
                lit.add(at)
        assert tiles(ray) == lit


def test_a_ringed_box_is_one_tile_larger_all_round():
    assert GRID.ringed(Box(1, 2, 3, 1)) == GRID.box(Box(0, 1, 5, 3))


def test_a_flood_goes_round_walls_and_never_wraps_round_the_edge():
    rows = ["..#...", "#.#...", "..#...", ".##...", "..#..."]
    floor = GRID.glyphs(rows, ".")
    assert tiles(GRID.flood(1, floor)) == {(x, y) for x, y in ALL if x < 2 and rows[y][x] == "."}
    assert tiles(list(GRID.waves(1, floor))[-1]) == {(1, 4)}


def test_a_span_takes_its_corners_in_any_order():
    assert (
        GRID.span((4, 1), (2, 3)) == GRID.box(Box(2, 1, 3, 3)) == GRID.mask(Box(2, 1, 3, 3).tiles())
    )
