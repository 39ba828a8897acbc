import re

from app.ui.keymap import ALL_BINDINGS
from tests.app.ui.pilot import in_loop, only, opened, press, toasts
from tests.docs.pages import example_with, page


@in_loop
async def test_the_example_settings_work_and_every_id_on_the_page_exists(home):
    home.settings.write_text(example_with("app.md", "[keys]"), encoding="utf-8")
    async with opened(tabs=only("play")) as pilot:
        await press(pilot, "enter", "f")
        assert toasts(pilot.app) == [] and not pilot.app.look.dark
        assert pilot.app.tab.page.game.state.turns == 1
    assert set(re.findall(r"`((?:play|move|watch)\.\w+)`", page("play.md"))) <= set(ALL_BINDINGS)
