from app.ui.map.thinning import thinned

INK = (200, 200, 200)
ROOMS = """
    ############
    #.....#....#
    #.....#....#
    #.....#....#
    #.....#....#
    ###.########
    ###.########
    ###.########
    ###........#
    ############
"""


def test_a_thinned_map_keeps_its_corridor_and_its_thin_wall_and_gains_no_colour():
    pixels = [[INK if tile == "." else None for tile in row] for row in ROOMS.split()]
    rows = ["".join({INK: ".", None: "#"}[each] for each in row) for row in thinned(pixels, 8, 8)]
    assert rows == ["########", "#...#..#", "#...#..#", "##.#####", "##.....#", "########"]


def test_what_fits_is_left_alone_and_no_room_at_all_leaves_a_pixel():
    pixels = [[INK, None], [None, INK]]
    assert thinned(pixels, 9, 2) is pixels
    assert [len(row) for row in thinned(pixels, 0, 0)] == [1]
