"""What the rules spend on a turn with a room ablaze and gas drifting, at two floor sizes."""

import statistics
import time

from app.game.grid.commands import Wait
from generation.model.things import Gas
from tests.app.game.grid.terrain_scenes import room, stimulus

ROOM = [
    "#@....,,,,,,,,oooooo#",
    "#.....,,,,,,,,oooooo#",
    "#..g..,,,,,,,,oooooo#",
    "#.....,,,,,,,,oooooo#",
    "#.....,,,,,,,,oooooo#",
    "#.....,,,,,,,,oooooo#",
]


def burning_game(side):
    rows = ["#" * side, *(row.ljust(side, "#") for row in ROOM)]
    rows += ["#" * side] * (side - len(rows))
    game = room("\n".join(rows), dark=True, g=lambda at: Gas(at, "miasma", 20))
    stimulus(game, "fire", (14, 3))
    return game


def turn_times(side):
    game = burning_game(side)
    for _ in range(8):
        start = time.process_time()
        game.do(Wait())
        yield time.process_time() - start


if __name__ == "__main__":
    for side in (30, 128):
        print(f"{side}x{side}: {1000 * statistics.median(turn_times(side)):.1f} ms a turn")
