import pytest

from app.game.core.actor import Item
from app.game.realm.rulebook import RULEBOOK
from app.storage.saves.run import Run
from app.ui.links import Play
from tests.app.game.realm.stage import in_scene
from tests.app.ui.board.stage import shelve
from tests.app.ui.pilot import LARGE, only, opened, screen_text, still

pytestmark = pytest.mark.anyio


async def test_the_panel_counts_one_foe_and_names_every_ring(home):
    still(home)
    game = in_scene("#######\n#<.#.B#\n#######")
    worn = {"ring": "realm_owl_ring", "ring2": "realm_mainspring", "amulet": "realm_veil"}
    game.hero.gear |= {slot: Item(item) for slot, item in worn.items()}
    run = Run(RULEBOOK, game.setup)
    run.game = game
    shelve(run, "realm-staged.json")
    async with opened(Play(game="realm", resume=True), LARGE, tabs=only("realm")) as pilot:
        text = screen_text(pilot.app)
        assert "1 foe" in text and "1 foes" not in text
        assert all(game.content.items[item].name in text for item in worn.values())
