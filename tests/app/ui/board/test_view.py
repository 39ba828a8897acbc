"""The keys and clicks of play, in the real app."""

import pytest

from app.game.core.actor import Item
from app.game.grid.commands import Cast, Interact, Throw, Wait
from app.ui.board.item_menus import ItemMenus
from app.ui.board.playtest import Playtest
from app.ui.look import Look
from generation.model.geometry import EAST, NORTH
from tests.app.game.scenes import floor_from, scene
from tests.app.ui.board.stage import LEGEND, playing, props, run_on
from tests.app.ui.pilot import (
    LARGE,
    click_tile,
    in_loop,
    press,
    screen_text,
    settle,
    still,
    toasts,
    type_ahead,
    until,
)

HALL = """
    ############
    #..........#
    #@.........#
    #.........>#
    ############
"""
FIGHT = """
    #########
    #.....g.#
    #@..g...#
    #########
"""


def beside(glyph):
    return f"#####\n#@{glyph}.#\n#####"


def commands(pilot):
    return pilot.app.tab.slot.run.commands


@in_loop
async def test_arrows_letters_and_the_number_pad_all_move_and_turning_is_free():
    async with playing(HALL) as (pilot, game):
        await press(pilot, "right", "l", "6", "k", "2", "j", "K")
        assert (game.hero.at, game.hero.facing, game.state.turns) == ((4, 3), NORTH, 6)


@in_loop
async def test_keys_typed_ahead_of_a_dialog_reach_it_in_order():
    async with playing(HALL) as (pilot, game):
        await type_ahead(pilot, "i", "c", "w", "l", "i", "escape", "l")
        assert (game.hero.gear["weapon"].id, game.hero.at) == ("prop_axe", (3, 2))


@in_loop
async def test_the_pack_sets_an_item_beside_what_it_would_replace():
    async with playing(HALL) as (pilot, _):
        await press(pilot, "i")
        await until(pilot, "Replaces Sword")
        assert "damage 1d8+3 → 2d6+3" in screen_text(pilot.app)


@in_loop
async def test_picking_up_better_gear_says_so():
    async with playing(beside("!")) as (pilot, _):
        await press(pilot, "l")
        await until(pilot, "The Plate would serve you well")


def test_the_wear_key_takes_what_the_pack_calls_better_even_if_only_by_a_rune():
    game = scene("###\n#@#\n###")
    game.hero.pack = [Item(game.hero.gear["weapon"].id, rune="rime")]
    menus = ItemMenus(game.world, game.hero, Look())
    assert menus.verdict(game.hero.pack[0]).plain == "better" and menus.upgrades()


@in_loop
async def test_a_full_pack_names_something_to_drop():
    async with playing(beside("!")) as (pilot, game):
        worn = game.hero.gear["weapon"]
        game.hero.pack = [Item(worn.id) for _ in range(game.content.tuning.pack_size)]
        await press(pilot, "l")
        await until(pilot, "You could do without the Sword")


@in_loop
async def test_a_ball_aims_between_two_foes_and_its_key_lets_fly():
    async with playing(FIGHT) as (pilot, game):
        await press(pilot, "v")
        assert pilot.app.tab.page.map.cursor == (5, 1) and game.state.turns == 0
        await press(pilot, "tab", "v")
        assert commands(pilot) == [Cast("prop_blast", (4, 2))]


@in_loop
async def test_aiming_can_be_given_up_and_will_not_waste_a_turn_out_of_reach():
    async with playing(HALL) as (pilot, _):
        await press(pilot, "v", *"l" * 8, "enter")
        await until(pilot, "out of reach")
        await press(pilot, "escape", "c")
        await until(pilot, "Shove needs a foe beside you")
        assert commands(pilot) == []


@in_loop
async def test_a_potion_is_thrown_where_one_clicks():
    async with playing(FIGHT) as (pilot, _):
        await press(pilot, "t", "enter")
        await click_tile(pilot, pilot.app.tab.page.map, (3, 1))
        assert commands(pilot) == [Throw(1, (3, 1))]


@pytest.mark.parametrize(
    ("glyph", "asked", "key", "choice"),
    [
        ("=", "A locked door", "p", "pick"),
        ("$", "It is locked.", "f", "force"),
        ("{", "A fountain", "y", "drink"),
    ],
)
@in_loop
async def test_walking_into_something_asks_first(glyph, asked, key, choice):
    async with playing(beside(glyph)) as (pilot, game):
        await press(pilot, "l")
        await until(pilot, asked)
        await press(pilot, "n", "e")
        assert game.state.turns == 0
        await press(pilot, key)
        assert commands(pilot)[-1] == Interact(choice) and game.state.turns > 0


@in_loop
async def test_a_menus_answers_can_be_rebound_and_it_shows_their_keys(home):
    still(home, "[keys]", 'dialog.yes = "n"', 'dialog.no = ["ctrl+b", "y"]')
    async with playing(beside("~")) as (pilot, game):
        await press(pilot, "l")
        await until(pilot, "n  Step in")
        assert "^B Leave it" in screen_text(pilot.app)
        await type_ahead(pilot, "y", "l", "ctrl+b")
        assert game.state.turns == 0 and len(pilot.app.screen_stack) == 1
        await type_ahead(pilot, "l", "n")
        assert game.hero.at == (2, 1) and toasts(pilot.app) == []


@in_loop
async def test_the_rows_of_a_list_leave_a_rebound_answer_its_letter(home):
    still(home, "[keys]", 'trader.sell = "a"')
    async with playing(beside("T")) as (pilot, game):
        game.hero.gold = 1000
        await press(pilot, "l", "s", "a")
        await until(pilot, "Sell · you have 1000 gold")
        await press(pilot, "escape", "b")
        assert game.hero.gold < 1000


@in_loop
async def test_a_skill_has_its_own_key_in_the_list_of_skills(home):
    still(home, "[keys]", 'play.skill3 = ";"')
    async with playing(FIGHT) as (pilot, _):
        await press(pilot, "a")
        await until(pilot, ";  Blast")
        await press(pilot, ";", ";")
        assert commands(pilot) == [Cast("prop_blast", (5, 1))]


@in_loop
async def test_a_stray_enter_does_not_step_into_lava():
    async with playing(beside("~")) as (pilot, game):
        await press(pilot, "l", "enter")
        assert game.hero.at == (1, 1)
        await press(pilot, "l", "y")
        assert game.hero.at == (2, 1)


@in_loop
async def test_a_sale_pays_for_a_purchase():
    async with playing(beside("T")) as (pilot, game):
        await until(pilot, "e Trade")
        await press(pilot, "l", "a")
        assert game.hero.gold == 0 and "Trader" in screen_text(pilot.app)
        await press(pilot, "s", "c", "escape", "a", "escape")
        pack = {item.id: item.count for item in game.hero.pack}
        assert pack == {"prop_tonic": 2, "prop_pick": 1} and len(pilot.app.screen_stack) == 1


@in_loop
async def test_a_click_walks_there_and_the_stairs_key_finds_the_stairs():
    async with playing(HALL) as (pilot, game):
        await click_tile(pilot, pilot.app.tab.page.map, (6, 1))
        await until(pilot, "You arrive.")
        assert game.hero.at == (6, 1)
        await press(pilot, ">")
        await until(pilot, "> Descend")
        assert game.hero.at == (10, 3)


@in_loop
async def test_any_key_breaks_into_an_errand():
    async with playing(f"{'#' * 30}\n#@{'.' * 27}#\n{'#' * 30}") as (pilot, game):
        await type_ahead(pilot, "o", ".")
        assert pilot.app.tab.page.runner.auto_move is None
        assert commands(pilot)[-1] == Wait() and game.hero.at[0] < 20


@in_loop
async def test_looking_takes_no_time_and_says_how_a_fight_would_go():
    async with playing(FIGHT) as (pilot, _):
        await press(pilot, "x")
        await until(pilot, "toe to toe")
        await press(pilot, "s", "h", "escape")
        assert commands(pilot) == [] and "In sight" in screen_text(pilot.app)


@in_loop
async def test_a_secret_wall_and_a_hidden_pit_are_drawn_as_if_they_were_not_there():
    drawn = []
    for picture in ("###%###\n#@...^#\n#######", "#######\n#@....#\n#######"):
        async with playing(picture) as (pilot, _):
            drawn.append(pilot.app.tab.page.map.rows)
        pilot.app.tab.slot.close()
    assert drawn[0] == drawn[1]


@in_loop
async def test_every_roll_is_logged_when_the_setting_asks(home):
    still(home, "show_rolls = true")
    async with playing(beside("g")) as (pilot, _):
        await press(pilot, "l", "l")
        await until(pilot, " against ")


@in_loop
async def test_shrinking_to_40_by_12_and_back_loses_nothing(home):
    still(home)
    async with playing(FIGHT, LARGE) as (pilot, _):
        await press(pilot, ".", "c")
        before = screen_text(pilot.app)
        await pilot.resize_terminal(40, 12)
        await until(pilot, lambda: "@" in screen_text(pilot.app))
        await pilot.resize_terminal(*LARGE)
        await until(pilot, lambda: screen_text(pilot.app) == before)


@in_loop
async def test_a_playtest_touches_neither_the_run_nor_the_saves(home):
    async with playing(run_on(HALL)) as (pilot, game):
        pilot.app.tab.persist()
        files = {path: path.read_bytes() for path in home.saves.glob("*.*") if path.is_file()}
        test = Playtest(floor_from(HALL, **LEGEND), props(), "squire", at=(9, 3))
        await pilot.app.push_screen(test)
        await settle(pilot)
        await press(pilot, "l", ">")
        await until(pilot, "The playtest is over")
        await press(pilot, "P", "k", "escape")
        assert (test.game.hero.at, len(pilot.app.screen_stack)) == ((9, 2), 1)
        assert (game.state.turns, game.hero.facing) == (0, EAST)
        assert {path: path.read_bytes() for path in files} == files


@in_loop
async def test_a_trader_marks_what_is_better_than_the_gear_in_use():
    async with playing(beside("T")) as (pilot, _):
        await press(pilot, "l")
        await until(pilot, "Sell something")
        rows = screen_text(pilot.app).splitlines()
        assert ["Plate" in row for row in rows if "better" in row] == [True]
