import pytest

from tests.app.ui.pilot import in_loop, still
from tests.app.ui.tabs.wander import wander

FIRST_MET = {
    "house": "HousePage",
    "explore": "Explorer",
    "fight": "Session",
    "spire replay": "Rerun",
    "town": "Menu",
    "played dungeon": "Watcher",
}


@pytest.mark.parametrize("start", FIRST_MET)
@in_loop
async def test_random_keys_and_clicks_never_crash_the_spire_or_the_realm(home, start):
    still(home)
    assert FIRST_MET[start] in await wander(home, start, seed=1, count=30)
