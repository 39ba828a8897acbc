"""The painter's key that sets a reaction off on a copy."""

from tests.app.ui.pilot import in_loop, press, screen_text, toasts, until
from tests.app.ui.tabs.vaults.painting import click_text, painting, rows, write
from tests.generation.helpers import vault_text

FUSE = vault_text(
    """
    #########
    #.......#
    @..gggg8#
    #......m#
    #########
    """,
    'g = { terrain = "tall_grass" }\n8 = { prop = "powder_barrel" }',
)


@in_loop
async def test_fire_runs_along_a_fuse_to_a_barrel_and_the_drawing_is_unchanged(home):
    async with painting(write(home, FUSE)) as (pilot, editor):
        before = rows(editor)
        await press(pilot, "ctrl+e")
        await click_text(pilot, "Fire: the tall grass burns")
        await press(pilot, *["left"] * 4)
        assert "Before it is set off. It has reached 0 of 1 monster." in screen_text(pilot.app)
        await press(pilot, *["right"] * 4)
        await until(pilot, "The barrel of powder explodes.")
        assert "It has reached 1 of 1 monster." in screen_text(pilot.app)
        await press(pilot, "escape", "k", "ctrl+e")
        assert rows(editor) == before and not editor.document.unsaved
        assert any("Nothing here reacts" in toast for toast in toasts(pilot.app))
        await press(pilot, *"kkkkhhhhhh", "ctrl+e")
        assert len(pilot.app.screen_stack) == 1, "The margin was set off."
