"""The yardstick for generation: python-tcod's BSP, carving plain rooms and corridors."""

import random
from itertools import pairwise

import numpy as np
import tcod.bsp
import tcod.random


def bare_floor(seed, side=30):
    """About as many rooms as a real floor has, joined in a chain by L-shaped corridors."""
    rng, tiles = random.Random(seed), np.zeros((side, side), dtype=np.uint8)
    root = tcod.bsp.BSP(0, 0, side, side)
    root.split_recursive(4 + 2 * (side // 64), 7, 7, 1.5, 1.5, seed=tcod.random.Random(seed=seed))
    centres = []
    for leaf in root.pre_order():
        if not leaf.children:
            width, height = rng.randint(4, leaf.width - 2), rng.randint(4, leaf.height - 2)
            x = leaf.x + rng.randint(1, leaf.width - width - 1)
            y = leaf.y + rng.randint(1, leaf.height - height - 1)
            tiles[y : y + height, x : x + width] = 1
            centres.append((x + width // 2, y + height // 2))
    for (x1, y1), (x2, y2) in pairwise(centres):
        tiles[y1, min(x1, x2) : max(x1, x2) + 1] = 1
        tiles[min(y1, y2) : max(y1, y2) + 1, x2] = 1
    return tiles, len(centres)
