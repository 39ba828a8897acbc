"""Tells where something could stand without cutting a way."""

from generation.model.tiles import TileSet


def with_a_way_round(floor: TileSet) -> TileSet:
    """The tiles whose open neighbours all join up round them, among the eight tiles about."""
    north, east = floor.shifted(0, 1), floor.shifted(-1, 0)
    south, west = floor.shifted(0, -1), floor.shifted(1, 0)
    # Going clockwise round a tile, a run of open neighbours ends at each of these.
    at_north = north - (east & east.shifted(0, 1))
    at_east = east - (south & south.shifted(-1, 0))
    at_south = south - (west & west.shifted(0, -1))
    at_west = west - (north & north.shifted(1, 0))
    one_each_half = (at_north | at_east) & (at_south | at_west)
    return floor - one_each_half - (at_north & at_east) - (at_south & at_west)


def with_two_neighbours(ground: TileSet) -> TileSet:
    """The tiles that have `ground` on two or more sides, and so are no dead end."""
    beside = ground.shifted(1, 0) | ground.shifted(-1, 0)
    return ground.flanked() | (beside & (ground.shifted(0, 1) | ground.shifted(0, -1)))
