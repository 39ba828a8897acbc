"""The enchant menu, wands, prizes and a trader's services, in the real app."""

import pytest

from app.game.core.actor import Item
from app.game.core.inventory import letter_of
from tests.app.ui.board.stage import among_riches, playing
from tests.app.ui.pilot import press, screen_text

pytestmark = pytest.mark.anyio


async def test_a_hero_enchants_buys_a_service_picks_a_prize_and_digs():
    async with playing(among_riches()) as (pilot, game):
        hero = game.hero
        scroll, wand = (letter_of(hero, item) for item in hero.pack)
        await press(pilot, "q", scroll)
        assert "+1 charge" in screen_text(pilot.app)
        await press(pilot, "escape", "i", "down", "up", "enter", wand)
        assert hero.pack == [Item("wand_digging", plus=1)] and not hero.enchantments

        await press(pilot, "h", "n", letter_of(hero, hero.gear["weapon"]))
        assert hero.gear["weapon"].plus == 1 and "Trader" in screen_text(pilot.app)

        await press(pilot, "escape", "j")
        assert "Spear of Rime" in screen_text(pilot.app)
        await press(pilot, "a")
        assert hero.pack[-1] == Item("spear", rune="rime") and not game.view.piles()

        await press(pilot, "q", wand, "l")
        assert "tiles of rock would go" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert game.world.terrain.at((3, 2)).walkable and hero.pack[0].charges_used == 1
