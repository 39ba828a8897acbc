"""A key pressed by habit, or a dialog at a bad moment, must not cost the player dear."""

import pytest

from app.game.core.growth import gain_xp
from app.game.grid.reactions.in_play import set_off
from tests.app.game.grid.terrain_scenes import room_run
from tests.app.game.scenes import gift
from tests.app.ui.board.rooms import run_in
from tests.app.ui.board.stage import playing
from tests.app.ui.pilot import press, screen_text, until

pytestmark = pytest.mark.anyio


async def test_a_chain_that_would_catch_the_hero_says_so_and_waits_for_enter():
    async with playing(run_in("#######\n#@.8..#\n#######")) as (pilot, game):
        await press(pilot, "v")
        assert pilot.app.tab.page.map.cursor == (3, 1)
        assert "YOU WOULD BE CAUGHT" in screen_text(pilot.app)
        await press(pilot, "v")
        assert game.state.turns == 0 and "would catch you too" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert game.hero.hp < game.hero.max_hp


async def test_a_key_pressed_twice_does_not_waste_a_turn_on_a_foe_that_is_out_of_reach():
    async with playing(run_in("###########\n#@..,....g#\n###########")) as (pilot, game):
        await press(pilot, "v", "v")
        assert game.state.turns == 0 and "would reach no foe" in screen_text(pilot.app)
        await press(pilot, "l", "v")
        assert game.state.turns == 1


async def test_a_shot_by_habit_does_not_go_into_an_ally():
    run = room_run("#######\n#@.z.z#\n#######", calling="rogue", z="zombie")
    async with playing(run) as (pilot, game):
        gift(game, game.world.state.monsters[0], allied=1)
        await press(pilot, "f", "f")
        assert game.state.turns == 0 and "on your side, is in the way" in screen_text(pilot.app)


async def test_a_talent_is_not_offered_over_a_spreading_fire():
    async with playing(room_run("#########\n#@..,,,,#\n#########", calling="rogue")) as (
        pilot,
        game,
    ):
        set_off(game.world, ["fire"], game.world.grid.tile((4, 1)))
        gain_xp(game.world, game.hero, game.content.tuning.level_xp[0])
        await press(pilot, "full_stop")
        assert "Level 2" not in screen_text(pilot.app) and game.talent_offer()
        game.world.state.clouds.clear()
        await press(pilot, "full_stop")
        await until(pilot, "Level 2: choose a talent")


async def test_exploring_stops_at_a_door_that_the_player_has_shut():
    async with playing(run_in("#########\n#@'..g.+#\n#########")) as (pilot, game):
        await press(pilot, "e", "o")
        await until(pilot, "the door that you shut")
        assert (2, 1) in game.view.shut
