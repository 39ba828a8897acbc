"""A run from the title to its end, and back again."""

import errno
import os

import pytest

from app.game.crawl.bot import Bumper
from app.game.crawl.commands import TakeStairs
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.game.grid.commands import Interact, Move, Search, Turn, Wait
from app.storage.saves.replay import verify
from app.storage.saves.run import Run, load_run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.slot import Slot, fallback_path
from app.ui.links import Play
from app.ui.tabs.play.session import SAVE_EVERY
from generation import open_generator
from generation.model.geometry import DIRECTIONS
from tests.app.game.scenes import floor_from
from tests.app.ui.board.stage import RESUME, playing, props, run_on, shelve
from tests.app.ui.pilot import (
    in_loop,
    only,
    opened,
    press,
    screen_text,
    still,
    toasts,
    until,
)

ROOM = "#####\n#@..#\n#####"
PLAY = {"tabs": only("play")}


def key_for(command):
    match command:
        case Move(direction):
            return "kljh"[DIRECTIONS.index(direction)]
        case Turn(direction):
            return "KLJH"[DIRECTIONS.index(direction)]
    return {Interact: "e", TakeStairs: ">", Search: "s", Wait: "."}[type(command)]


@in_loop
async def test_keys_alone_lead_from_floor_1_to_the_throne(home):
    """The hero is too strong to die, and the floors between the first and the last are short."""
    still(home)
    crawl = open_generator()
    first, throne = (crawl.generate("42", depth) for depth in (1, 12))
    between = (floor_from("######\n#<..>#\n######", depth) for depth in range(2, 12))
    setup = Setup(seed="42", calling="titan", floors=(first, *between, throne), content=props())
    async with playing(Run(RULEBOOK, setup)) as (pilot, game):
        guide = Bumper()
        for _ in range(1000):
            view, turns = game.view, game.state.turns
            if game.state.outcome != "alive":
                break
            if len(pilot.app.screen_stack) > 1:
                await press(pilot, "u" if "Use the key" in screen_text(pilot.app) else "escape")
            await press(pilot, "z" if view.foes() else ">" if view.find("stairs_down") else "o")
            if pilot.app.tab.page.cursor.aim:
                await press(pilot, "enter")
            if game.state.turns == turns and len(pilot.app.screen_stack) == 1:
                await press(pilot, key_for(guide.choose(game.view)))
        await until(pilot, "Victory")
        assert (game.state.outcome, game.state.depth) == ("won", 12)
        await press(pilot, "N")
        await until(pilot, "1 ended")
    [won] = read_save_index(home.saves, "crawl").ended
    verify(load_run(won.path))
    [morgue] = (home.saves / "morgue").iterdir()
    assert "Slew the Dracolich" in morgue.read_text(encoding="utf-8")


@in_loop
async def test_a_new_player_is_in_a_run_after_enter_and_is_offered_it_again():
    async with opened(**PLAY) as pilot:
        await press(pilot, "enter", "s")
        first = pilot.app.tab.page.game
        assert "Catacombs · floor 1" in screen_text(pilot.app)
        await press(pilot, "N", "s")
        await until(pilot, "Continue")
        await press(pilot, "enter")
        again = pilot.app.tab.page.game
        assert again is not first and again.summary() == first.summary()


@in_loop
async def test_the_title_sets_class_seed_and_attributes():
    async with opened(**PLAY) as pilot:
        await press(pilot, "left", "a", "S", *"Moth", "enter", "enter")
        setup = pilot.app.tab.page.game.setup
        assert (setup.calling, setup.seed, setup.rolled) == ("wizard", "moth", True)
        assert "seed moth" in screen_text(pilot.app)


@in_loop
async def test_playing_from_a_floor_keeps_the_run_that_was_open(home):
    async with playing(ROOM) as (pilot, _):
        await press(pilot, "l")
        pilot.app.follow(Play(seed="42", calling="rogue", depth=7, scouted=True))
        await until(pilot, "You begin on floor 7")
        pilot.app.persist()
    runs = [saved.header.summary for saved in read_save_index(home.saves, "crawl").living]
    assert [(run.depth, run.turns, run.scouted) for run in runs] == [(7, 0, True), (1, 1, False)]


@in_loop
async def test_a_new_run_is_saved_before_any_key():
    async with opened(Play(seed="1", calling="fighter")) as pilot:
        await until(pilot, pilot.app.tab.slot.path.exists)


@in_loop
async def test_a_run_saves_itself_every_few_turns():
    async with playing(ROOM) as (pilot, _):
        await press(pilot, *"." * SAVE_EVERY)
        slot = pilot.app.tab.slot
        slot.flush()
        assert load_run(slot.path).game.state.turns == SAVE_EVERY


@in_loop
async def test_a_full_disk_gives_one_message_and_play_goes_on(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with playing(ROOM) as (pilot, game):
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await press(pilot, *"." * 2 * SAVE_EVERY, "N", "s")
            await until(pilot, "Leave it anyway")
            assert len([toast for toast in toasts(pilot.app) if "No space left" in toast]) == 1
            await press(pilot, "n", "l")
        assert pilot.app.persist() == []
        assert load_run(pilot.app.tab.slot.path).game.summary() == game.summary()


@pytest.mark.parametrize("link", [RESUME, None], ids=["continue", "title"])
@in_loop
async def test_a_cut_off_save_is_named_and_left_and_its_fallback_is_offered(link):
    path = shelve(run_on(ROOM))
    slot = Slot.resume(path)
    slot.close()
    path.write_bytes(cut := path.read_bytes()[:500])
    async with opened(link, **PLAY) as pilot:
        await press(pilot, *([] if link else ["enter"]))
        await until(pilot, "Continue from the fallback")
        assert path.name in screen_text(pilot.app)
        await press(pilot, "enter")
        await until(pilot, "In sight")
        assert pilot.app.persist() == []
    assert path.read_bytes() == cut and not fallback_path(path).exists()


@in_loop
async def test_a_run_that_another_copy_is_playing_is_refused():
    other = Slot.resume(shelve(run_on(ROOM)))
    async with opened(RESUME, **PLAY) as pilot:
        await until(pilot, lambda: any("another copy" in toast for toast in toasts(pilot.app)))
        assert pilot.app.tab.slot is None
    other.close()


@in_loop
async def test_an_ended_run_can_be_watched_paused_and_stepped(home):
    still(home)
    async with playing(ROOM) as (pilot, _):
        await press(pilot, "l", "l", "N", "g", "M")
        await until(pilot, "Odo, level 1 Squire")
        await press(pilot, "escape", "R", ".", ".", ",")
        page = pilot.app.tab.page
        assert page.body.view.hero.at == (2, 1) and "paused" in screen_text(pilot.app)
        await press(pilot, "x", "right")
        assert page.body.map.cursor == (3, 1) and page.replay.position == 1
        await pilot.resize_terminal(120, 40)
        await until(pilot, lambda: page.body.map.size.height >= 30)
        await press(pilot, "escape", "+", "space")
        await until(pilot, "ended")
        await press(pilot, "escape", "R", "enter")
        await until(pilot, "Gave up on floor 1")


@in_loop
async def test_inspecting_asks_once_marks_the_run_as_scouted_and_opens_its_floor(home):
    async with opened(Play(seed="42", calling="fighter"), tabs=only("play", "seeds")) as pilot:
        app, game = pilot.app, pilot.app.tab.page.game
        await press(pilot, "I")
        await until(pilot, "marked as scouted")
        await press(pilot, "enter")
        assert (app.current, game.state.scouted) == ("play", False)
        await press(pilot, "I", "y")
        await until(pilot, lambda: app.current == "seeds" and "checks" in screen_text(app))
        assert "seed 42" in screen_text(app) and "floor 1" in screen_text(app)
        await press(pilot, "f2")
        await until(pilot, "In sight")
        app.tab.slot.flush()
        [saved] = read_save_index(home.saves, "crawl").living
        assert saved.header.summary.scouted and saved.header.summary.turns == 0
        await press(pilot, "I")
        await until(pilot, lambda: app.current == "seeds")


@in_loop
async def test_past_runs_rank_a_scouted_run_below_every_fair_one():
    for name, gold, scouted in (("Poor", 1, False), ("Peeked", 900, True), ("Rich", 50, False)):
        run = run_on(ROOM)
        state = run.game.state
        state.hero.name, state.hero.gold, state.scouted = name, gold, scouted
        state.outcome = "exited"
        shelve(run, f"crawl-{name}.json")
    async with opened(**PLAY) as pilot:
        await press(pilot, "R")
        await until(pilot, "Peeked")
        shown = screen_text(pilot.app)
        assert shown.index("Rich") < shown.index("Poor") < shown.index("Peeked")
