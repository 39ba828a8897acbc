import pytest
from msgspec.structs import replace

from app.storage.folders import Folders
from app.storage.recipe_file import recipe_folder
from app.ui.links import Inspect
from app.ui.shell.studio import Studio
from app.ui.tabs.seeds.gallery_page import GalleryPage
from tests.app.ui.pilot import LARGE, SMALL, only, press, still, until
from tests.app.ui.tabs.seeds.fixed_floors import FixedGenerator

ROOMS = 'layout = "rooms"\nname = "Crypt"\nrooms = 6\n'
PLAN = """\
layout = "plan"
[plan]
exit = "tomb"
links = [
  ["gate", "hall"], ["hall", "well"], ["well", "gate"],
  { from = "hall", to = "tomb", lock = "bone" },
  { from = "hall", to = "hoard", door = "secret" },
]
[plan.rooms.well]
key = "bone"
"""


class FixedDungeon(FixedGenerator):
    game = "dungeon"

    def depths(self, seed):
        return range(1, 2)

    def build(self, seed, depth, trace):
        return replace(super().build(seed, depth, trace), kind="dungeon")


@pytest.mark.parametrize(
    ("recipe", "size", "keys"),
    [
        (ROOMS, SMALL, "jj"),
        (ROOMS, SMALL, "vl"),
        (PLAN, SMALL, ["left", "left", "down", "down", "K"]),
        (PLAN, LARGE, ""),
        (PLAN, SMALL, ["enter"]),
        (ROOMS, SMALL, [*"jjjjjj", "enter", "space"]),
    ],
    ids=["keys", "gallery", "fault", "plan", "room", "tick_list"],
)
def test_page(snap_compare, home, monkeypatch, recipe, size, keys):
    async def prepare(pilot):
        tab = pilot.app.tab
        await until(pilot, lambda: not tab.browser.busy)
        await press(pilot, "t", *keys)
        await until(pilot, lambda: not tab.browser.busy)
        if isinstance(tab.page, GalleryPage):
            await until(pilot, lambda: all(card.pixels for card in tab.page.cards))

    monkeypatch.setattr("generation.dungeon.GENERATOR", FixedDungeon)
    still(home)
    path = recipe_folder(home) / "crypt.toml"
    path.parent.mkdir()
    path.write_text(recipe)
    link, folders = Inspect(game="dungeon", seed="moth"), Folders(recipe=str(path))
    studio = Studio(link, tabs=only("seeds"), folders=folders)
    assert snap_compare(studio, terminal_size=size, run_before=prepare)
