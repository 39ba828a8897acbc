"""A floor from a recipe, larger than the window."""

import threading

from app.storage.folders import Folders
from app.ui.links import Inspect
from generation.dungeon.generator import DungeonGenerator
from tests.app.ui.pilot import LARGE, in_loop, opened, press, screen_text, still, until

DUNGEON = Inspect(game="dungeon", seed="1")
WIDE = Folders(recipe_overrides=(("size", "90x70"),))


@in_loop
async def test_it_scrolls_to_the_cursor_and_has_a_miniature_a_timeline_and_overlays(home):
    still(home)
    async with opened(DUNGEON, LARGE, folders=WIDE) as pilot:
        panel = pilot.app.tab.inspector.panel
        await until(pilot, "90×70")
        assert "Whole floor" in screen_text(pilot.app)
        for corner in ((0, 0), (89, 69)):
            await pilot.app.tab.follow(Inspect(game="dungeon", seed="1", at=corner))
            await until(pilot, "({},{})".format(*corner))
            assert panel.map.content_region.contains_point(
                panel.map.region.offset + panel.map.offset_of(corner)
            )
        await press(pilot, "escape")
        for overlay in panel.overlays:
            await press(pilot, "o")
            await until(pilot, f" {overlay.name}  ")
        await press(pilot, "home", "pagedown", "pagedown")
        await until(pilot, lambda: panel.stage in pilot.app.tab.browser.current.generator.stages)
        await press(pilot, "v", "enter", "=", "a", "n")
        await until(pilot, "tiles marked")


@in_loop
async def test_flipping_past_it_records_no_steps_and_resting_on_it_does(home):
    still(home)
    async with opened(DUNGEON, folders=WIDE) as pilot:
        browser = pilot.app.tab.browser
        await until(pilot, "90×70")
        pilot.app.tab.action_flip(1)
        passed = []
        browser.when_made(lambda: (passed.append(browser.current), pilot.app.tab.action_flip(1)))
        await until(pilot, lambda: browser.choice.seed.base == "3")
        await until(pilot, "The finished floor")
        assert passed[0].steps_would_be_slow
        assert pilot.app.tab.inspector.panel.frames.steps[-1].frame == browser.current.floor


@in_loop
async def test_it_is_resized_swept_and_played_from_the_cursor():
    async with opened(DUNGEON, folders=Folders(recipe_overrides=(("size", "40x25"),))) as pilot:
        tab = pilot.app.tab
        await press(pilot, "t", "down", "down", "right", "escape")
        await until(pilot, "48×33")
        await press(pilot, "w")
        tab.page.query_one("#range").value = "1..3"
        await press(pilot, "enter")
        await until(pilot, "Swept 3/3 seeds · 3 floors")
        assert list(tab.page.charts.statistics.heat) == [(48, 33)]
        await press(pilot, "escape", "x", "right")
        floor = tab.browser.current.floor
        start = tab.browser.current.play_link(tab.inspector.panel.at).start
        await press(pilot, "P")
        await until(pilot, lambda: hasattr(getattr(pilot.app.tab, "page", None), "game"))
        world = pilot.app.tab.page.game.world
        assert (world.floor, world.hero.at) == (floor, start)


@in_loop
async def test_keys_are_answered_while_the_first_floor_is_made(monkeypatch):
    build, release = DungeonGenerator.build, threading.Event()
    monkeypatch.setattr(DungeonGenerator, "build", lambda *args: release.wait(60) and build(*args))
    async with opened(DUNGEON) as pilot:
        browser = pilot.app.tab.browser
        await until(pilot, "Making the floor…")
        assert "floor 1" not in screen_text(pilot.app)
        await press(pilot, "P", "X", "?")
        await until(pilot, "Help")
        await press(pilot, "escape")
        release.set()
        await until(pilot, "30×30")
        assert (pilot.app.current, len(pilot.app.screen_stack)) == ("seeds", 1)
        assert not browser.history


@in_loop
async def test_its_pin_brings_its_recipe_back():
    async with opened(DUNGEON, folders=WIDE) as pilot:
        await until(pilot, "90×70")
        pinned = pilot.app.tab.browser.current.floor
        await press(pilot, "f", "enter")
    async with opened(Inspect(seed="2")) as pilot:
        await press(pilot, "b", "enter")
        await until(pilot, lambda: pilot.app.tab.browser.current.floor == pinned)
        await press(pilot, "n")
        await until(pilot, "90×70")


@in_loop
async def test_the_gallery_of_a_seed_that_is_too_long_to_have_a_next_shows_it_alone():
    link = Inspect(game="dungeon", seed="a" * 200)
    async with opened(link, folders=Folders(recipe_overrides=(("size", "20x16"),))) as pilot:
        await until(pilot, "20×16")
        await press(pilot, "v", "right", "down")
        await until(pilot, lambda: pilot.app.tab.page.cards[0].pixels)
        assert screen_text(pilot.app).count("…aaa") == 1
        await press(pilot, "enter")
        assert pilot.app.tab.page is pilot.app.tab.inspector
