from collections import Counter

import pytest

from generation.grid.atlas import atlas_of
from generation.grid.sieve import any_index, sprinkled
from generation.pipeline.rng import DeterministicRNG, Domain

GRID = atlas_of(48, 48)


@pytest.mark.parametrize("box", [(0, 0, 2, 1), (3, 4, 1, 6), (40, 43, 8, 5), (9, 9, 14, 14)])
def test_any_tile_of_a_mask_can_be_drawn_and_neither_end_is_much_favoured(box):
    rng, mask = DeterministicRNG("1", Domain.PLAY), GRID.box(box)
    tiles = list(GRID.tiles(mask))
    drawn = Counter(GRID.places[any_index(mask, rng)] for _ in range(8000))
    assert set(drawn) <= set(tiles)
    assert len(drawn) >= 0.95 * len(tiles)
    assert 0.4 < sum(drawn[at] for at in tiles[: len(tiles) // 2]) / 8000 < 0.6


def test_a_sprinkle_takes_about_one_tile_in_24():
    rng, mask = DeterministicRNG("1", Domain.PLAY), GRID.box((8, 8, 40, 40))
    first, second = sprinkled(mask, rng), sprinkled(mask, rng)
    assert first != second
    assert first & mask == first
    assert 50 < first.bit_count() < 85
