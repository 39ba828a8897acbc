"""A fight can be read from the screen."""

from app.game.core.actor import StatusEffect
from app.game.core.events import ItemHandled, StatusResisted, Who
from app.game.core.stats import refresh
from app.game.grid.state import Cloud, tile_key
from app.ui.board.event_display import log_lines
from generation.model.things import Decor
from tests.app.game.scenes import floor_from
from tests.app.ui.board.stage import LEGEND, playing, run_on
from tests.app.ui.pilot import in_loop, press, screen_text, until

HALL = """
    ###########
    #.........#
    #@........#
    #.........#
    ###########
"""


def hunted(kind, at, calling="squire", floor=HALL):
    run = run_on(floor, calling)
    run.game.world.spawn(kind, at).aware = True
    return run


@in_loop
async def test_a_hero_on_a_marked_tile_is_told_to_move_and_is_not_offered_the_fight_key():
    async with playing(hunted("prop_drake", (5, 2))) as (pilot, game):
        assert "Tab Fight" in screen_text(pilot.app)
        for _ in range(5):
            if not game.view.marked():
                await press(pilot, ".")
        await until(pilot, "Step off the marked tiles")
        await until(pilot, lambda: "Tab Fight" not in screen_text(pilot.app))
        await press(pilot, "tab")
        await until(pilot, "An attack is about to land here")


@in_loop
async def test_a_foe_out_of_range_is_said_to_be_so_far_away():
    async with playing(hunted("prop_ghoul", (8, 2), "cleric")) as (pilot, _):
        await press(pilot, "z")
        await until(pilot, "The nearest is 7 away.")


@in_loop
async def test_a_monster_that_bursts_says_so_beside_its_threat():
    async with playing(hunted("bloat", (5, 2))) as (pilot, _):
        await until(pilot, "on death: Gas Burst")


@in_loop
async def test_a_hunter_that_cannot_see_the_hero_is_shown_off_guard():
    run = hunted("prop_ghoul", (5, 2))
    run.game.hero.statuses = [StatusEffect("hidden", 3)]
    refresh(run.game.world, run.game.hero)
    async with playing(run) as (pilot, _):
        await until(pilot, "off guard")


@in_loop
async def test_the_fight_key_nears_a_foe_to_which_no_way_is_known():
    moat = "##########\n#@...~~..#\n##########"
    async with playing(hunted("prop_ghoul", (8, 1), floor=moat)) as (pilot, game):
        await press(pilot, *["tab"] * 4)
        assert game.hero.at == (4, 1)
        await until(pilot, "You know no way there.")


@in_loop
async def test_aiming_a_throw_names_what_is_in_the_hand():
    async with playing(hunted("prop_ghoul", (5, 2))) as (pilot, _):
        await press(pilot, "t", "enter")
        await until(pilot, "Enter Throw")
        assert "Tonic" in screen_text(pilot.app)


def test_immunity_is_told_when_the_hero_has_just_spent_something_on_it():
    ooze = Who(id=1, name="Ooze", hero=False, at=(2, 2), seen=True)
    shrug = StatusResisted(ooze, "asleep", None)
    told = log_lines([ItemHandled("read", "Scroll"), shrug], every_roll=False)
    assert told[-1].plain == "The ooze is unaffected."
    assert log_lines([shrug], every_roll=False) == []


@in_loop
async def test_a_cloud_that_the_hero_stands_in_is_named_with_their_conditions():
    run = hunted("bloat", (2, 2), "titan")
    async with playing(run) as (pilot, _):
        await press(pilot, "z")
        await until(pilot, "in miasma")


@in_loop
async def test_a_boss_heads_the_list_with_its_phase_and_a_new_phase_is_never_squeezed_out():
    run = hunted("dracolich", (2, 2))
    hero, (boss,) = run.game.hero, run.game.world.state.monsters
    hero.gifts["max_hp"] = 900
    for at in ((1, 1), (1, 3)):
        run.game.world.spawn("prop_ghoul", at).aware = True
    refresh(run.game.world, hero)
    hero.hp, boss.hp = hero.max_hp, boss.max_hp // 4
    async with playing(run) as (pilot, _):
        await until(pilot, "phase 1 of 3")
        await press(pilot, ".")
        await until(pilot, "phase 3 of 3")
        side, log = screen_text(pilot.app), " ".join(pilot.app.tab.page.messages.text.plain.split())
        assert side.index("Dracolich") < side.index("Ghoul")
        assert log.startswith("(M: ") and "spreads its wings" in log and "cracks open" in log


@in_loop
async def test_a_cloud_shows_over_decor_and_lets_an_item_show_through():
    floor = floor_from("######\n#@,!.#\n######", **LEGEND, **{",": lambda at: Decor(at, "carpet")})
    run = run_on(floor)
    for x in (2, 3, 4):
        run.game.world.state.clouds[tile_key((x, 1))] = Cloud((x, 1), "gravefrost", 5, False)
    async with playing(run) as (pilot, _):
        carpet, armour, bare = pilot.app.tab.page.map.rows[1][2:5]
        assert carpet.text == bare.text and armour.text == "[" + bare.text[1]


@in_loop
async def test_one_key_puts_on_what_is_plainly_better():
    async with playing("#####\n#@!.#\n#####") as (pilot, game):
        await press(pilot, "l")
        await until(pilot, "w puts it on")
        await press(pilot, "w")
        assert game.hero.gear["armour"].id == "prop_plate"
        await press(pilot, "w")
        await until(pilot, "Nothing in your pack is plainly better")
