from dataclasses import replace

import pytest

from app.jobs.playtest import Tally, try_once
from app.jobs.playtest_floor import stage, starring, with_keys_at_hand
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
    return starring(LIBRARY, reading_of(HALL, f"o = {entry}", tier=2).vault)


@pytest.mark.parametrize("seed", "1234")
def test_the_hero_starts_at_an_entrance_with_the_key_near(seed):
    staged = stage(forced("'.'"), seed)
    things = with_keys_at_hand(staged).things
    [door] = [t for t in things if isinstance(t, Door) and staged.outline.grown(-1).holds(t.at)]
    [key] = [t for t in things if isinstance(t, Key) and t.lock == door.lock]
    assert min(manhattan(staged.start, way[0]) for way in staged.ways_in) <= 1
    assert staged.outline.holds(staged.start) and manhattan(key.at, staged.start) <= 3


def test_the_bot_tells_a_deadly_vault_from_an_empty_one():
    ogres, empty = (
        Tally([each for seed in (1, 2) for each in try_once(forced(entry), seed)])
        for entry in ("{ monster = 'ogre', stance = 'guard' }", "'.'")
    )
    assert (empty.survived, empty.count("stuck")) == (len(empty.tries), 0)
    assert ogres.mean_lost > empty.mean_lost + 0.2


def test_a_boss_floor_is_entered_by_its_stairs():
    staged = stage(starring(LIBRARY, replace(LIBRARY.vaults["throne"], id="mine")), "1")
    assert (staged.floor.depth, staged.start) == (12, staged.floor.find("<"))
