from tests.app.ui.pilot import in_loop, only, opened, press, toasts
from tests.docs.pages import example_with


@in_loop
async def test_the_example_settings_work(home):
    home.settings.write_text(example_with("app.md", "[keys]"), encoding="utf-8")
    async with opened(tabs=only("play")) as pilot:
        await press(pilot, "enter", "f")
        assert toasts(pilot.app) == [] and not pilot.app.look.dark
        assert pilot.app.tab.page.game.state.turns == 1
