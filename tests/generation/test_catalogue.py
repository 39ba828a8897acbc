import pytest

from tests.generation.catalogue import SEEDS, page, path_of


@pytest.mark.parametrize("seed", SEEDS)
def test_a_seed_still_makes_the_floors_in_the_catalogue(seed):
    """If the change is meant, run `python -m tests.generation.catalogue` and read the diff."""
    assert page(seed) == path_of(seed).read_text(encoding="utf-8")
