import gc
import weakref

import pytest

from app.ui.links import Play
from tests.app.ui.pilot import in_loop, opened, press, until


@pytest.mark.parametrize("key", ["i", "?", "ctrl+p"])
@in_loop
async def test_what_a_dialog_drew_is_freed_once_it_closes(key):
    async with opened(Play(seed="1", calling="fighter")) as pilot:
        app = pilot.app
        await press(pilot, key)
        await until(pilot, lambda: len(app.screen_stack) == 2 and app.screen.size.area)
        app.export_screenshot()
        drawn = [weakref.ref(widget._styles_cache) for widget in app.screen.query("*")]
        await press(pilot, "escape")
        assert drawn

        def freed():
            gc.collect()
            return not any(lines() for lines in drawn)

        await until(pilot, freed)
