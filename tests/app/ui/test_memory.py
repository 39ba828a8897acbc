import gc

import pytest
from textual.strip import Strip

from app.ui.links import Play
from tests.app.ui.pilot import in_loop, opened, press, still, until


@pytest.fixture(autouse=True)
def earlier_objects_ignored():
    """Scanning all that other tests have left would take most of this one's time."""
    gc.freeze()
    yield
    gc.unfreeze()


def drawn_lines():
    gc.collect()
    return sum(type(each) is Strip for each in gc.get_objects())


@pytest.mark.parametrize("key", ["i", "?", "ctrl+p"])
@in_loop
async def test_what_a_dialog_drew_is_freed_once_it_closes(home, key):
    still(home)
    async with opened(Play(seed="1", calling="fighter")) as pilot:
        app = pilot.app

        async def open_and_close(times):
            for _ in range(times):
                await press(pilot, key)
                await until(pilot, lambda: len(app.screen_stack) == 2 and app.screen.size.area)
                app.export_screenshot()
                await press(pilot, "escape")
                await until(pilot, lambda: len(app.screen_stack) == 1)
            return drawn_lines()

        before = await open_and_close(2)
        assert await open_and_close(5) - before < 5 * app.size.height / 2
