import pytest

from app.game.core.actor import Item
from app.game.realm.commands import Advance, Enter
from app.game.realm.rulebook import RULEBOOK
from app.storage.realm import begin_realm
from app.storage.saves.run import Run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.slot import record
from app.ui.floor_views.realm import RealmView
from app.ui.links import Play, Watch
from app.ui.look import Look
from app.ui.map.land import LandPainter, terrain_of
from app.ui.tabs.realm.board import RealmBoard
from app.ui.tabs.realm.scene import LandScene, portal_cell
from generation import Trace
from generation.errors import ContentError
from tests.app.game.realm.stage import advance, at_portal, inside
from tests.app.ui.pilot import (
    LARGE,
    click_tile,
    in_loop,
    only,
    opened,
    press,
    screen_text,
    settle,
    still,
    toasts,
    until,
)
from tests.generation.realm.worlds import modded, realm

NEW, RESUME = Play(game="realm", seed="1"), Play(game="realm", resume=True)


def shelve(home, game, ticks=0):
    run = Run(RULEBOOK, game.setup, game.snapshot())
    for _ in range(ticks):
        run.do(Advance())
    record(run, path := home.saves / "realm-staged.json")
    return path


def parts(pilot):
    page = pilot.app.tab.page
    return pilot.app.tab.game, page.query_one(RealmBoard)


@in_loop
async def test_the_world_runs_by_itself_and_can_be_paused_stepped_and_hurried():
    async with opened(NEW, tabs=only("realm")) as pilot:
        game, _ = parts(pilot)
        await until(pilot, lambda: game.state.tick > 1)
        await press(pilot, "space")
        tick = game.state.tick
        await press(pilot, ".", ".")
        assert game.state.tick == tick + 2
        text = screen_text(pilot.app)
        assert "paused (auto)" in text and game.state.ai.doing in text
        await press(pilot, *"++++++", "space")
        await until(pilot, lambda: game.state.tick > tick + 100)
        assert "full speed" in screen_text(pilot.app)


@in_loop
async def test_skipping_stops_in_the_next_dungeon_and_the_view_follows(home):
    still(home)
    game = at_portal()
    game.hero.at = game.land.town
    shelve(home, game)
    async with opened(RESUME, LARGE, tabs=only("realm")) as pilot:
        assert "World · Portals" in screen_text(pilot.app)
        await press(pilot, ">")
        await until(pilot, "Rooms cleared")
        await until(pilot, "paused")
        text = screen_text(pilot.app)
        assert "· tier 1" in text and "World · Dungeon" in text and "alive, not met" in text
        await press(pilot, "W")
        assert "Occupied: Ysolde is inside." in screen_text(pilot.app)
        await press(pilot, "escape")
        assert "Rooms cleared" in screen_text(pilot.app)


@in_loop
async def test_a_click_inspects_a_portal_and_follows_a_creature(home):
    still(home)
    async with opened(NEW, LARGE, tabs=only("realm")) as pilot:
        game, board = parts(pilot)
        await click_tile(pilot, board.map, game.land.entrances[0].at)
        assert "Needs level 3 and gear 4." in screen_text(pilot.app)
        await press(pilot, "escape")
        while not game.view.foes():
            await press(pilot, ".")
        foe = game.view.foes()[-1]
        await click_tile(pilot, board.map, foe.at)
        assert f"{foe.name}, {foe.hp}/{foe.max_hp}" in screen_text(pilot.app)
        await press(pilot, ".", ".")
        assert board.map.cursor == (foe.at if foe.alive else None)


@in_loop
async def test_the_player_takes_over_goes_in_comes_out_and_hands_back(home):
    still(home)
    shelve(home, at_portal(level=1))
    async with opened(RESUME, tabs=only("realm")) as pilot:
        game, _ = parts(pilot)
        await press(pilot, "enter", "left")
        assert game.state.tick == 0
        await press(pilot, "T", "enter")
        assert game.dungeon_world and "You have control" in screen_text(pilot.app)
        await press(pilot, "<")
        assert game.dungeon_world is None and "You climb back out." in screen_text(pilot.app)
        await press(pilot, "T", ".")
        assert game.state.ai.doing in screen_text(pilot.app)


@in_loop
async def test_the_player_crafts_buys_and_sleeps_in_town(home):
    still(home)
    game = at_portal()
    hero = game.hero
    hero.at, hero.hp, hero.gold, hero.pack = game.land.town, 5, 60, [Item("realm_steel", 3)]
    shelve(home, game)
    async with opened(RESUME, tabs=only("realm")) as pilot:
        hero = parts(pilot)[0].hero
        await press(pilot, "T", "enter", "c", "a", "escape", "b", "a", "escape", "r")
        assert [item.id for item in hero.pack] == ["realm_steel_sword", "realm_tonic"]
        assert hero.health == 1 and len(pilot.app.screen_stack) == 1


@in_loop
async def test_the_tab_begins_a_world_and_goes_on_with_it_next_time(home):
    still(home)
    async with opened(tabs=only("play", "realm")) as pilot:
        await press(pilot, "f6")
        await until(pilot, "sets out alone")
        await press(pilot, ".", ".", ".")
        seed = pilot.app.tab.seed
        assert pilot.app.persist() == [] and pilot.app.tab.slot.close()
    async with opened(tabs=only("realm")) as pilot:
        await until(pilot, "tick 3 ")
        assert pilot.app.tab.seed == seed
        await press(pilot, "N", "b")
        await until(pilot, "Tancred")
        await press(pilot, "N", "c")
        await until(pilot, "tick 3 ")
    assert len(read_save_index(home.saves, "realm").living) == 2


@in_loop
async def test_a_damaged_save_and_a_bad_setting_are_named_and_a_world_still_begins(home):
    still(home, "[realm]", "cooldown = 0")
    path = shelve(home, at_portal())
    path.write_text("{", encoding="utf-8")
    async with opened(tabs=only("realm")) as pilot:
        await until(pilot, "This save cannot be opened")
        await press(pilot, "escape")
        await until(pilot, "No world is open")
        await press(pilot, "N", "a")
        await until(pilot, lambda: pilot.app.tab.page)
        assert "[realm] cooldown" in toasts(pilot.app)[0]
    assert path.read_text(encoding="utf-8") == "{"


@in_loop
async def test_a_replay_plays_to_its_end_and_cannot_be_taken_over(home):
    still(home)
    link = Watch(game="realm", path=shelve(home, inside(), ticks=12))
    async with opened(link, tabs=only("realm")) as pilot:
        await press(pilot, "T", ">")
        await until(pilot, "· ended")
        game, board = parts(pilot)
        assert game.state.tick == 13 and board.over
        assert "Esc Leave" in screen_text(pilot.app)
        await press(pilot, "escape")
        await until(pilot, "T Take over")


@in_loop
async def test_a_replay_steps_back_to_the_very_same_picture_even_through_a_portal(home):
    still(home)
    shelve(home, at_portal(), ticks=230)
    async with opened(RESUME, LARGE, tabs=only("realm")) as pilot:
        await press(pilot, "R")
        await until(pilot, "Replay ")
        page = pilot.app.tab.page

        def sight():
            game, board = parts(pilot)
            return game.fingerprint(), board.map.rows, board.inspector.text.plain

        outside = sight()
        await press(pilot, ">")
        await until(pilot, lambda: pilot.app.tab.game.dungeon_world and not page.pace.running)
        await press(pilot, *"," * page.replay.position)
        assert sight() == outside
        while not pilot.app.tab.game.dungeon_world:
            page.action_step()
        for _ in range(40):
            page.action_step()
        await until(pilot, lambda: page.body.has_class("-below"))
        before = sight()
        assert page.body.map.size.height >= 32
        await press(pilot, ".", ",")
        assert sight() == before
        await press(pilot, "escape")
        await until(pilot, "tick 230 ")


@in_loop
async def test_shrinking_loses_nothing_and_still_says_what_the_hero_is_doing(home):
    still(home)
    game = inside()
    advance(game, 20)
    shelve(home, game)
    async with opened(RESUME, LARGE, tabs=only("realm")) as pilot:
        before = screen_text(pilot.app)
        await pilot.resize_terminal(40, 12)
        await settle(pilot)
        assert game.state.ai.doing in screen_text(pilot.app)
        await pilot.resize_terminal(*LARGE)
        await until(pilot, lambda: screen_text(pilot.app) == before)


def test_a_portal_moves_and_its_three_states_differ_without_colour():
    game = inside()
    game.state.dungeons[1].respawns_at = 100
    for look in (Look(), Look(ascii=True)):
        painter = LandPainter(game.land, look, terrain_of(game.content))
        frames = [
            {portal_cell(game, painter, entrance, frame).text for frame in range(4)}
            for entrance in game.land.entrances[:3]
        ]
        occupied, cooling, ready = frames
        assert len(ready) > 1 and len(occupied) > 1
        assert len(occupied | cooling | ready) == sum(map(len, frames))


def test_the_seeds_tabs_lens_draws_every_step_and_every_overlay():
    lens = RealmView(realm(), Look())
    for depth, start in ((0, "Town"), (1, "Stairs up")):
        trace = Trace()
        floor = realm().generate(1, depth, trace)
        assert all(len(lens.draw(step.frame, floor)) == len(floor.rows) for step in trace.steps)
        assert lens.describe(floor, lens.start(floor))[0].startswith(start)
        for overlay in lens.overlays(floor):
            cells = lens.draw(floor, floor)
            assert overlay.draw(cells) and cells != lens.draw(floor, floor)


@in_loop
async def test_the_clock_is_not_clipped_and_a_portal_shows_no_number_but_its_tier(home):
    still(home)
    shelve(home, at_portal())
    async with opened(RESUME, tabs=only("realm")) as pilot:
        game, board = parts(pilot)
        assert board.describe(game.land.entrances[-1].at)[-1].title.startswith("Portal: ")
        page = pilot.app.tab.page
        page.set_running(running=False)
        game.state.tick = 200_000
        await press(pilot, ">")
        await until(pilot, f"tick 200000 · {page.pace.label} ")


def test_a_content_file_recolours_the_overworld(tmp_path):
    sources = modded(tmp_path, '[realm.terrain.town]\nground = "#0000ff"\ngrains = ["HH"]\n')
    game = begin_realm(sources, "1").game
    x, y = game.land.town
    house = LandScene(game, Look()).draw()[y - 1][x - 1]
    assert house.text == "HH" and house.bg[2] > 200 > house.bg[0]
    with pytest.raises(ContentError, match="two narrow characters"):
        modded(tmp_path, '[realm.terrain.town]\ngrains = ["城城"]\n')


@in_loop
async def test_inspecting_a_dungeon_shows_the_one_that_the_hero_is_in(home):
    still(home)
    game = at_portal(level=7)
    game.state.dungeons[0].generation = 2
    game.do(Enter())
    shelve(home, game)
    async with opened(RESUME, tabs=only("seeds", "realm")) as pilot:
        await press(pilot, "I", "y")
        await until(pilot, lambda: pilot.app.current == "seeds")
        await until(pilot, " checks")
        floor = pilot.app.tab.browser.current.floor
        assert (floor.level, floor.generation, floor.rows) == (7, 2, game.dungeon_world.floor.rows)
