"""Designing a dungeon: the recipe's page, the plan's editor and the gallery."""

import threading
from dataclasses import fields

from app.storage.folders import Folders
from app.storage.recipe_file import recipe_folder
from app.ui.links import Inspect
from app.ui.tabs.seeds.gallery_page import GalleryPage
from app.ui.tabs.seeds.plan.graph_layout import lay_out
from app.ui.tabs.seeds.recipe.page import RecipePage
from generation.content.plan import PlanLink
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.dungeon.generator import DungeonGenerator
from generation.model.things import Door, Key
from generation.pipeline.registry import STAGES
from tests.app.ui.pilot import (
    LARGE,
    click_tile,
    drag_tiles,
    in_loop,
    opened,
    press,
    screen_text,
    settle,
    still,
    until,
)

DUNGEON = Inspect(game="dungeon", seed="1")
NEW_PLAN = ("t", "o", "b")


async def go_to_key(pilot, name):
    keys = pilot.app.tab.page.keys
    by = [row.key.name for row in keys.rows].index(name) - keys.index
    await press(pilot, *["down" if by > 0 else "up"] * abs(by))


async def type_value(pilot, name, text):
    await go_to_key(pilot, name)
    await press(pilot, "i", *text, "enter")


async def made(pilot):
    browser = pilot.app.tab.browser
    await until(pilot, lambda: not browser.busy)
    return browser.current.floor


@in_loop
async def test_by_keys_alone_a_crypt_is_made_given_a_plan_saved_and_played(home):
    still(home)
    async with opened(Inspect(seed="1")) as pilot:
        await press(pilot, "g", "d")
        await type_value(pilot, "name", "Crypt")
        await type_value(pilot, "size", "40x25")
        await type_value(pilot, "rooms", "15")
        await type_value(pilot, "theme", "catacombs")
        floor = await made(pilot)
        assert (len(floor.rows[0]), len(floor.rows), len(floor.rooms)) == (40, 25, 15)
        await until(pilot, "· 40×25")

        await type_value(pilot, "layout", "plan")
        await press(pilot, "a", *"tomb", "enter", ">")
        await press(pilot, "up", "enter", "d", *"bone", "enter")
        await until(pilot, 'The "bone" door has no key yet')
        await press(pilot, "up", "a", *"well", "enter", "K")
        await press(pilot, "ctrl+s", "enter")
        floor = await made(pilot)
        saved = load_recipe(recipe_folder(home) / "crypt.toml")
        assert saved.plan.links[1] == PlanLink("hall", "tomb", "locked", "bone")
        assert (saved.size, saved.plan.exit) == ((40, 25), "tomb")
        [key] = (thing for thing in floor.things if isinstance(thing, Key))
        assert [room.id for room in floor.rooms if room.box.holds(key.at)] == ["well"]
        assert key.lock in {thing.lock for thing in floor.things if isinstance(thing, Door)}

        await press(pilot, "P")
        await until(pilot, lambda: hasattr(getattr(pilot.app.tab, "page", None), "game"))
        assert pilot.app.tab.page.game.world.floor == floor


@in_loop
async def test_every_key_and_stage_is_offered_and_a_refusal_keeps_the_floor(home, monkeypatch):
    still(home)
    monkeypatch.setitem(STAGES, "bunting", lambda draft, rng: None)
    async with opened(DUNGEON) as pilot:
        await press(pilot, "t")
        page, good = pilot.app.tab.page, await made(pilot)
        await type_value(pilot, "rooms", "400")
        await until(pilot, "✗ rooms: 400 do not fit in 30x30")
        assert page.browser.current.floor == good
        await press(pilot, "u")
        await until(pilot, lambda: "✗" not in screen_text(pilot.app))

        await type_value(pilot, "size", "9x9")
        await until(pilot, "each side must be from 16")
        await press(pilot, "escape")
        await go_to_key(pilot, "advanced")
        await press(pilot, "enter")
        settable = {f.name for f in fields(Recipe) if "internal" not in f.metadata}
        missing = settable - {row.key.name for row in page.keys.rows}
        assert missing == {"id", "plan", "caves", "accretion", "maze"}
        await go_to_key(pilot, "add_stages")
        await press(pilot, "enter", *["down"] * list(STAGES).index("bunting"), "space", "enter")
        await made(pilot)
        assert page.browser.current.generator.stages[-1] == "bunting"


@in_loop
async def test_a_file_edited_elsewhere_shows_and_saving_keeps_its_comments(home):
    still(home)
    path = recipe_folder(home) / "mine.toml"
    path.parent.mkdir()
    path.write_text('layout = "rooms"\nsize = "24x20"\n')
    async with opened(DUNGEON) as pilot:
        await press(pilot, "t", "o", "c")
        await until(pilot, "24×20")
        await type_value(pilot, "tier", "2")
        path.write_text("layout = ")
        await until(pilot, "✗ mine.toml")
        path.write_text('# Mine\nlayout = "rooms"\nsize = "26x20"  # narrow\n')
        await until(pilot, "26×20")
        await press(pilot, "ctrl+s", "enter")
        assert path.read_text() == '# Mine\nlayout = "rooms"\nsize = "26x20"  # narrow\ntier = 2\n'
        await type_value(pilot, "tier", "3")
        await press(pilot, "ctrl+q")
        await until(pilot, "The recipe has edits")
        await press(pilot, "g")
        pilot.app.persist()
        assert load_recipe(path.with_name("unsaved-1.toml")).tier == 3
        await type_value(pilot, "tier", "4")
        await press(pilot, "ctrl+q")
        await until(pilot, "The recipe has edits")
        await press(pilot, "s")
        await until(pilot, "Save the recipe")
        await press(pilot, "enter")
        await until(pilot, lambda: pilot.app.return_code == 0)
        assert load_recipe(path).tier == 4


@in_loop
async def test_a_plan_is_drawn_by_mouse_and_its_fault_is_marked(home):
    still(home)
    async with opened(DUNGEON, LARGE) as pilot:
        await press(pilot, *NEW_PLAN)
        editor = pilot.app.tab.page.plan
        graph, at = editor.graph, editor.tile_of
        await drag_tiles(pilot, graph, at("hall"), (at("hall")[0], at("hall")[1] + 4))
        await press(pilot, *"tomb", "enter")
        await drag_tiles(pilot, graph, at("tomb"), at("gate"))
        assert list(map(str, editor.plan.links)) == ["gate-hall", "hall-tomb", "tomb-gate"]
        await press(pilot, "delete")
        await click_tile(pilot, graph, at(editor.plan.links[1]), button=3)
        await press(pilot, "d", "enter")
        await click_tile(pilot, graph, at("tomb"))
        await press(pilot, "K")
        await until(pilot, "lies behind its own lock")
        assert editor.fault.parts == {"tomb", PlanLink("hall", "tomb", "locked", "iron")}
        await click_tile(pilot, graph, at("hall"))
        await press(pilot, "K")
        assert editor.fault is None
        await click_tile(pilot, graph, at("hall"))
        await press(pilot, "a", *"nave", "enter")
        assert editor.plan.room("nave").key == ("iron",)
        await press(pilot, "u", "u", "U")
        assert editor.plan.room("hall").key == ("iron",)


@in_loop
async def test_the_gallery_opens_the_seed_that_is_chosen(home):
    still(home)
    async with opened(DUNGEON) as pilot:
        await made(pilot)
        await press(pilot, "t", "v", "n")
        gallery = pilot.app.tab.pages[GalleryPage]
        await until(pilot, lambda: all(card.pixels for card in gallery.cards))
        third = gallery.cards[2].pixels
        await press(pilot, "z", "right", "right")
        await until(pilot, lambda: gallery.cards[2].display and not gallery.cards[11].display)
        await press(pilot, "z", "enter")
        assert (await made(pilot)).seed == "15"
        assert pilot.app.tab.browser.current.thumbnail() == third
        assert isinstance(pilot.app.tab.page, RecipePage)
        await press(pilot, "v")
        await pilot.click(gallery.cards[1])
        await settle(pilot)
        assert (await made(pilot)).seed == "16"


@in_loop
async def test_keys_are_answered_while_a_floor_is_made_and_a_stale_one_is_dropped(monkeypatch):
    build, release, stale = DungeonGenerator.build, threading.Event(), threading.Event()

    def slow_for_seed_2(generator, seed, *rest):
        if seed.base == "2":
            release.wait(60)
            stale.set()
        return build(generator, seed, *rest)

    monkeypatch.setattr(DungeonGenerator, "build", slow_for_seed_2)
    async with opened(DUNGEON) as pilot:
        browser = pilot.app.tab.browser
        await made(pilot)
        await press(pilot, "n")
        await until(pilot, "making…")
        await press(pilot, "n")
        assert (await made(pilot)).seed == "3"
        release.set()
        await until(pilot, stale.is_set)
        await pilot.pause(0.3)
        assert [str(choice.seed) for choice in (*browser.history, browser.choice)] == ["1", "3"]


@in_loop
async def test_a_large_plan_is_edited_while_its_graph_is_arranged(home, monkeypatch):
    release = threading.Event()

    def slow_lay_out(rooms, links):
        assert not links or release.wait(60)
        return lay_out(rooms, links)

    monkeypatch.setattr("app.ui.tabs.seeds.plan.editor.lay_out", slow_lay_out)
    path = home.saves.parent / "row.toml"
    path.write_text(f'layout = "plan"\nplan.links = {[[f"r{n}", f"r{n + 1}"] for n in range(13)]}')
    async with opened(DUNGEON, folders=Folders(recipe=str(path))) as pilot:
        await press(pilot, "t", "up", "a", *"tomb", "enter")
        await until(pilot, "arranging…")
        release.set()
        await until(pilot, "▸tomb")
        assert "arranging…" not in screen_text(pilot.app)


@in_loop
async def test_a_plan_outlasts_another_layout_and_a_pin(home):
    still(home)
    async with opened(DUNGEON) as pilot:
        await press(pilot, *NEW_PLAN, "a", "enter", "up", "enter", "d", "enter", "up", "K", "tab")
        browser, planned = pilot.app.tab.browser, await made(pilot)
        await press(pilot, "f", "enter")
        await type_value(pilot, "layout", "rooms")
        assert len((await made(pilot)).rooms) > 3
        assert not browser.problem
        await type_value(pilot, "layout", "plan")
        assert await made(pilot) == planned
        await press(pilot, "o", "a", "b", "enter")
        await until(pilot, lambda: browser.current.floor == planned)
        assert not browser.choice.pinned
        await press(pilot, "t")
        assert pilot.app.tab.page.plan.plan.room("hall").key == ("iron",)
        assert await made(pilot) == planned


@in_loop
async def test_from_its_recipe_a_dungeon_is_offered_for_print_and_opened_as_a_map(home):
    still(home)
    async with opened(DUNGEON) as pilot:
        await press(pilot, "t", "down", "right", "X")
        await until(pilot, "dungeon-1-01.pdf")
        floor = await made(pilot)
        await press(pilot, "escape")
        assert "^G As map  X Export" in screen_text(pilot.app)
        await press(pilot, "ctrl+g")
        await until(pilot, lambda: pilot.app.current == "maps" and pilot.app.tab.files.document)
        await until(pilot, "here {},{} <".format(*floor.entry))
