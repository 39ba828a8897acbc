from dataclasses import replace

import pytest

from app.jobs.playtest import ClassResults, try_once
from app.jobs.playtest_floor import place_vault, sources_forcing, with_keys_nearby
from generation.model.geometry import manhattan
from generation.model.things import Door, Key
from tests.generation.helpers import crawl, reading_of

LIBRARY = crawl().sources.library
HALL = """
    ###@###
    #.....#
    @.ooo.@
    ###=###
      #$#
      ###
"""


def forced(entry):
    return sources_forcing(LIBRARY, reading_of(HALL, f"o = {entry}", tier=2).vault)


@pytest.mark.parametrize("seed", "1234")
def test_the_hero_starts_at_an_entrance_with_the_key_near(seed):
    placed = place_vault(forced("'.'"), seed)
    things = with_keys_nearby(placed).things
    [door] = [t for t in things if isinstance(t, Door) and placed.outline.grown(-1).holds(t.at)]
    [key] = [t for t in things if isinstance(t, Key) and t.lock == door.lock]
    assert min(manhattan(placed.start, way[0]) for way in placed.ways_in) <= 1
    assert placed.outline.holds(placed.start) and manhattan(key.at, placed.start) <= 3


def test_the_bot_tells_a_deadly_vault_from_an_empty_one():
    ogres, empty = (
        ClassResults([each for seed in (1, 2) for each in try_once(forced(entry), seed)])
        for entry in ("{ monster = 'ogre', stance = 'guard' }", "'.'")
    )
    assert (empty.survived, empty.count("stuck")) == (len(empty.tries), 0)
    assert ogres.mean_lost > empty.mean_lost + 0.2


def test_a_boss_floor_is_entered_by_its_stairs():
    placed = place_vault(
        sources_forcing(LIBRARY, replace(LIBRARY.vaults["throne"], id="mine")), "1"
    )
    assert (placed.floor.depth, placed.start) == (12, placed.floor.find("<"))
