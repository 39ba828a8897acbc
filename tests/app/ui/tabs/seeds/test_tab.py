import json
from dataclasses import replace

import pytest
from textual.events import Paste

from app.storage.folders import Folders
from app.storage.pins import FLOOR_HAS_CHANGED, Pin, Pins
from app.ui.links import EditVault, Inspect, Play
from app.ui.tabs.seeds.compare_page import ComparePage
from app.ui.tabs.seeds.sweep.page import SweepPage
from generation import load_sources, open_generator, sweep
from generation.checks.base import Fault
from generation.generator import GENERATORS
from tests.app.ui.pilot import (
    LARGE,
    click_tile,
    in_loop,
    opened,
    press,
    screen_text,
    still,
    toasts,
    type_ahead,
    until,
)
from tests.app.ui.tabs.seeds.fixed_floors import MONSTER, THINGS, FixedGenerator

MOTH = Inspect(seed="moth", depth=5)
FLOOR = FixedGenerator(load_sources()).generate("moth", 5)


def where(pilot):
    choice = pilot.app.tab.browser.choice
    return str(choice.seed), choice.depth


@in_loop
async def test_seeds_and_floors_are_flipped_typed_pasted_and_gone_back_to(fixed):
    async with opened(Inspect(seed="41")) as pilot:
        await press(pilot, "n", "n", "p", ">", ">", "<")
        assert where(pilot) == ("42", 2)
        await press(pilot, "S", *"Moth", "enter")
        await until(pilot, "seed moth")
        pilot.app.post_message(Paste(" 007\n"))
        await until(pilot, lambda: where(pilot) == ("7", 2))
        pilot.app.post_message(Paste("1..9"))
        await until(pilot, lambda: "range of seeds" in "".join(toasts(pilot.app)))
        await press(pilot, "u", "v", "right", "down", "enter")
        assert where(pilot) == ("moth", 7)
        await until(pilot, "Sanctum · floor 7")


@in_loop
async def test_the_overview_draws_only_the_last_of_the_seeds_that_a_held_key_has_queued(
    fixed, home, monkeypatch
):
    still(home)
    async with opened(Inspect(seed="100")) as pilot:
        await press(pilot, "v")
        await until(pilot, "z Zoom")
        made, generate = [], FixedGenerator.generate

        def counted(self, seed, depth, *more):
            made.append((str(seed), depth))
            return generate(self, seed, depth, *more)

        monkeypatch.setattr(FixedGenerator, "generate", counted)
        await type_ahead(pilot, *"n" * 30)
        await until(pilot, "seed 130")
        assert {seed for seed, depth in made if depth > 1} == {"130"}


@in_loop
async def test_the_timeline_steps_skips_scrubs_and_plays_to_its_end(fixed):
    async with opened(MOTH) as pilot:
        inspector = pilot.app.tab.inspector.panel
        timeline = inspector.timeline
        await press(pilot, ".")
        await until(pilot, "Began with solid rock.")
        await press(pilot, "end", "pageup", "pageup")
        assert inspector.stage == "loot"
        await press(pilot, "n")
        assert inspector.stage == "loot"
        await pilot.mouse_down(timeline, offset=(1, 1))
        await until(pilot, lambda: timeline.position == 0)
        await pilot.hover(timeline, offset=(75, 1))
        await pilot.mouse_up(timeline, offset=(75, 1))
        await until(pilot, lambda: inspector.stage == "decor")
        await press(pilot, "+", "+", "+", " ")
        await until(pilot, "The finished floor")
        assert not timeline.playing


@in_loop
async def test_enter_jumps_to_each_step_that_made_a_tile(fixed):
    async with opened(MOTH, LARGE) as pilot:
        inspector = pilot.app.tab.inspector.panel
        await click_tile(pilot, inspector.map, MONSTER.at)
        await until(pilot, f"{load_sources().content.monsters[MONSTER.id].name}, level")
        await press(pilot, "enter")
        assert inspector.stage == "monsters"
        await press(pilot, "enter")
        assert inspector.stage == "rooms"


@in_loop
async def test_a_failed_check_points_at_its_tiles(fixed, monkeypatch):
    verdict = {"size": [], "keys": [Fault("the key is behind its door", ((27, 27),))]}
    monkeypatch.setattr(FixedGenerator, "check", lambda *_: verdict)
    async with opened(MOTH) as pilot:
        await until(pilot, "✗ fails keys")
        await press(pilot, "c")
        await until(pilot, "keys fails  the key is behind its door")
        assert pilot.app.tab.inspector.panel.map.rows[27][27].text[1] == "×"
        assert "×" in screen_text(pilot.app)


@in_loop
async def test_a_reroll_starts_from_the_stage_on_show_and_can_be_compared(fixed):
    async with opened(MOTH) as pilot:
        await press(pilot, "pageup", "pageup", "ctrl+r", "enter", "ctrl+r", "enter")
        assert where(pilot) == ("moth~5.loot.2", 5)
        await press(pilot, "=", "b")
        await until(pilot, "tiles marked")
        assert pilot.app.tab.pages[ComparePage].held.floor == FLOOR
        await press(pilot, "s", "escape", *">" * 7, "ctrl+r")
        assert where(pilot) == ("moth", 12)
        await until(pilot, lambda: "no reroll" in "".join(toasts(pilot.app)))


@in_loop
async def test_tuned_parameters_are_saved_exported_and_played(fixed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened(MOTH) as pilot:
        tab = pilot.app.tab
        await press(pilot, "t", "down", "down", "down", "left", "ctrl+s", "enter", "escape")
        floor = tab.browser.current.floor
        assert floor.things != FLOOR.things
        saved = open_generator("crawl", load_sources(content=[tmp_path / "tuned"]))
        assert saved.generate("moth", 5) == floor
        target = tmp_path / "crawl-moth-05.json"
        target.write_text("mine")
        await press(pilot, "X", "down", "enter")
        await until(pilot, "exists")
        assert target.read_text() == "mine"
        await press(pilot, "enter")
        await until(pilot, lambda: len(pilot.app.screen_stack) == 1)
        assert json.loads(target.read_text())["rows"] == list(floor.rows)
        await press(pilot, "P")
        await until(pilot, lambda: pilot.app.current == "play")


@in_loop
async def test_the_cursor_leads_to_its_vault_and_to_play(fixed, monkeypatch):
    room = next(room for room in FLOOR.rooms if room.vault)
    async with opened(replace(MOTH, at=room.box.centre)) as pilot:
        links = []
        monkeypatch.setattr(pilot.app, "follow", links.append)
        await press(pilot, "E", "P")
        assert links[0] == EditVault(id=room.vault)
        assert replace(links[1], sources=None, start=None) == Play(
            seed="moth", depth=5, scouted=True
        )
        assert open_generator("crawl", links[1].sources).generate("moth", 5) == FLOOR


@in_loop
async def test_pins_keep_a_note_and_lead_back(fixed, home):
    async with opened(MOTH) as pilot:
        await press(pilot, "f", *"[b]ok", "enter", "N", ">", "b")
        assert [(*pin.place, pin.note) for pin in Pins(home.saves).read()] == [
            ("crawl", "moth", 5, "[b]ok")
        ]
        await until(pilot, "[b]ok")
        await press(pilot, "delete")
        assert Pins(home.saves).read() == []
        await press(pilot, "delete", "enter")
        assert (where(pilot), len(Pins(home.saves).read())) == (("moth", 5), 1)


@in_loop
async def test_a_pin_shows_and_plays_its_own_floor_after_the_generator_changes(fixed, monkeypatch):
    async with opened(MOTH) as pilot:
        browser = pilot.app.tab.browser
        await press(pilot, "f", "enter", "n", "b", "enter")
        assert (browser.current.floor, browser.choice.pinned) == (FLOOR, None)
        monkeypatch.setitem(THINGS, "monsters", [])
        await press(pilot, "n", "b", "enter")
        await until(pilot, "as pinned")
        assert browser.current.floor == FLOOR
        assert browser.current.play_link(FLOOR.entry).adventure.floors(1) == (FLOOR,)
        await press(pilot, "x", "c", "m", "t", "o", ".", "v", "enter", "=", "a", "escape")
        assert browser.current.floor == FLOOR
        await press(pilot, "n", "p")
        assert MONSTER not in browser.current.floor.things


@pytest.mark.parametrize("game", GENERATORS)
@in_loop
async def test_a_tuned_floor_of_any_game_is_pinned_whole(game):
    async with opened(Inspect(game=game, seed="7", depth=1)) as pilot:
        browser = pilot.app.tab.browser

        async def made_after(*keys):
            """A recipe's floor is made on another thread."""
            await press(pilot, *keys)
            await until(pilot, lambda: not browser.busy)

        await made_after("t", "right", "right", "escape")
        pinned = browser.current
        await made_after("f", "enter", "delete", "n")
        assert not pinned.same_floor(browser.current)
        await press(pilot, "b", "enter")
        await until(pilot, lambda: pinned.same_floor(browser.current))
        await press(pilot, "c", "m", "t", "x", "o")


@in_loop
async def test_a_pin_from_the_first_release_says_that_its_floor_has_changed(fixed, home):
    Pins(home.saves).add(Pin("crawl", "moth", 5))
    async with opened(Inspect(seed="1")) as pilot:
        await press(pilot, "b")
        await until(pilot, "has changed")
        await press(pilot, "enter")
        await until(pilot, lambda: FLOOR_HAS_CHANGED in toasts(pilot.app))
        assert where(pilot) == ("moth", 5)


@in_loop
async def test_a_content_file_that_changes_the_games_table_marks_the_floor(fixed, tmp_path):
    (tmp_path / "mine.toml").write_text("[crawl.tiers.mines]\ndecor = []\n")
    async with opened(MOTH, folders=Folders(content=(tmp_path,))) as pilot:
        await until(pilot, "tuned")


@pytest.mark.parametrize("refusal", [BlockingIOError(11, "no more processes"), RuntimeError("no")])
@in_loop
async def test_a_sweep_whose_worker_cannot_start_says_so(fixed, monkeypatch, refusal):
    def refuse(*arguments, **options):
        raise refusal

    async with opened(MOTH) as pilot:
        monkeypatch.setattr("subprocess.Popen", refuse)
        await press(pilot, "w", "enter")
        await until(pilot, "could not start")
        await press(pilot, "escape")
        await until(pilot, "The finished floor")


@in_loop
async def test_a_vault_edited_outside_shows_and_a_broken_one_keeps_its_last_good_version(home):
    def write(name, middle):
        rows = ["##@##", "#...#", middle, "#...#", "##@##"]
        path.write_text(f'name = "{name}"\ntier = 1\nkind = "reward"\nmap = {json.dumps(rows)}\n')

    def shown():
        inspected = pilot.app.tab.browser.current
        box = next(room.box for room in inspected.floor.rooms if room.vault == "nook")
        return inspected.view.describe(inspected.floor, box.centre)[0]

    home.vaults.mkdir(parents=True, exist_ok=True)
    path = home.vaults / "nook.toml"
    write("Nook", "@...@")
    async with opened(Inspect(seed="1", depth=1, at=(3, 3), force_vault="nook")) as pilot:
        write("Nook", "@.$.@")
        await until(pilot, lambda: "hest" in shown())
        for broken in (lambda: path.write_text("map = ["), lambda: write("Nook", "@.Q.@")):
            broken()
            await until(pilot, "nook.toml")
            assert "hest" in shown()
            write("Nook", "@.$.@")
            await until(pilot, lambda: "nook.toml" not in screen_text(pilot.app))
        assert pilot.app.tab.inspector.panel.cursor == (3, 3)


@in_loop
async def test_a_sweep_streams_in_can_be_cancelled_and_leaves_no_process():
    async with opened(MOTH) as pilot:
        await press(pilot, "w", *"room>9", "enter")
        await until(pilot, "use one of depth, tier, rooms")
        sweeper = pilot.app.tab.pages[SweepPage]
        sweeper.query_one("#range").value = "1..999999999"
        sweeper.query_one("#where").value = "rooms>5"
        await press(pilot, "enter")
        await until(pilot, lambda: len(sweeper.found) > 2)
        cancelled = sweeper.job._pool
        await press(pilot, "down", "escape")
        await until(pilot, "Stopped at")
        assert all(child.poll() is not None for child in cancelled._children.values())
        second = list(sweep("crawl", "1..5", where="rooms>5"))[1]
        await press(pilot, "enter")
        assert where(pilot) == (second.seed, second.depth)
        await press(pilot, "w", "/", "enter")
        abandoned = sweeper.job._pool
        await until(pilot, lambda: abandoned._children)
    assert all(child.poll() is not None for child in abandoned._children.values())


@in_loop
async def test_every_view_survives_a_tiny_window_in_ascii_and_without_colour(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    still(home, "ascii = true")
    async with opened(MOTH) as pilot:
        await pilot.resize_terminal(40, 12)
        for key in [*".xmctvz", "enter", *"=az", "escape", "w", "escape", "escape"]:
            await press(pilot, key)
            assert screen_text(pilot.app).isascii()
        await pilot.resize_terminal(*LARGE)
        await until(pilot, "Steps")
        assert where(pilot) == ("moth", 5)
