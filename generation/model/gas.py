"""Where the pockets of gas on a floor lie, before anything has stirred them."""

from generation.model.floor import WALL, Floor
from generation.model.things import Door, Gas, Secret
from generation.model.tiles import TileSet


def gas_cover(floor: Floor) -> dict[Gas, TileSet]:
    """The tiles of each pocket. Walls, shut doors and secret walls hold it in."""
    if not (pockets := [thing for thing in floor.things if isinstance(thing, Gas)]):
        return {}
    grid = floor.grid
    shut = grid.tiles(
        thing.at
        for thing in floor.things
        if isinstance(thing, Secret) or (isinstance(thing, Door) and thing.state != "open")
    )
    air = grid.matching(floor.rows, WALL).inverse() - shut
    return {gas: spread(gas, air) for gas in pockets}


def spread(gas: Gas, air: TileSet) -> TileSet:
    """The `volume` tiles that are the fewest steps from it. The roundest are taken first."""
    (x, y), filled = gas.at, air.grid.empty
    for wave in air.grid.tile(gas.at).waves(air):
        if len(wave) >= (left := gas.volume - len(filled)):
            nearest = sorted(wave, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
            return filled | air.grid.tiles(nearest[:left])
        filled |= wave
    return filled
