"""What a home remembers from run to run, and the adventures and the daily seed on the title."""

import pytest

from app.game.core.actor import Item
from app.storage.journal import Journal
from app.ui.board.playtest import Playtest
from app.ui.help import with_keys
from app.ui.keymap import Keymap
from app.ui.links import Play
from app.ui.seeds import daily_seed
from app.ui.tabs.play.tips import TIPS
from tests.app.game.scenes import floor_from
from tests.app.ui.board.stage import LEGEND, playing, props, run_on, shelve
from tests.app.ui.pilot import in_loop, only, opened, press, screen_text, still, toasts, until

ROOM = "######\n#@..g#\n######"
MANIFEST = """
name = "The [b]Cellar"
intro = "Somebody left the door open."
ending = "You shut it behind you."
[[floors]]
map = "cellar.toml"
[[floors]]
map = "cellar.toml"
text = "It is the same again."
"""
CELLAR = '''
kind = "floor"
name = "Cellar"
tier = 1
map = """
#####
#<.>#
#####
"""
'''


def stored(home):
    return Journal(home.saves, pytest.fail).entries


def test_every_tip_fits_one_line():
    lengths = {id: len(f"Tip: {with_keys(tip.text, Keymap({}))}") for id, tip in TIPS.items()}
    assert max(lengths.values()) <= 78, lengths


@in_loop
async def test_play_fills_the_bestiary_and_a_tip_comes_once_but_a_playtest_counts_for_nothing(home):
    still(home)
    for first_run in (True, False):
        run = run_on(ROOM, "titan")
        run.game.hero.pack = [Item("potion_haste")]
        async with playing(run) as (pilot, _):
            pilot.app.use_content(props())
            await press(pilot, "L")
            assert ("Tip: Walk into a monster" in screen_text(pilot.app)) == first_run
            await press(pilot, "z", "&")
            await until(pilot, f"You have slain {1 if first_run else 2}.")
            await press(pilot, "escape")
            assert "potion_haste" not in pilot.app.journal.entries.items
            if not first_run:
                await press(pilot, "q", "a")
                floor = floor_from("#####\n#@.D#\n#####", **LEGEND)
                await pilot.app.push_screen(Playtest(floor, props(), "titan"))
                await press(pilot, "z")
            pilot.app.persist()
            pilot.app.tab.slot.close()
    assert stored(home).monsters == {"prop_ghoul": 2} and "potion_haste" in stored(home).items


@in_loop
async def test_a_win_opens_the_next_rank_and_the_daily_run_is_on_the_usual_terms(home):
    still(home)
    for name, scouted, rank in (("fair", False, 0), ("peeked", True, 3)):
        won = run_on(ROOM, rank=rank)
        won.game.state.outcome, won.game.state.scouted = "won", scouted
        shelve(won, f"crawl-{name}.json")
    async with opened(Play(rank=2), tabs=only("play")) as pilot:
        assert toasts(pilot.app) == ["Rank 2 is not open yet. Win on rank 1 first."]
        await press(pilot, "g", "d")
        assert "win rank 1 first" in screen_text(pilot.app)
        await press(pilot, "c", "a", "t")
        setup = pilot.app.tab.page.game.setup
        assert (setup.seed, setup.rank, setup.rolled) == (daily_seed(), 0, False)
        await press(pilot, "N", "s")
        await until(pilot, "you are on floor 1")
        await press(pilot, "g", "c", "enter")
        await until(pilot, "floor 1 · rank 1")


@in_loop
async def test_an_adventure_is_opened_by_its_path_and_tells_its_story(home, tmp_path):
    still(home)
    (folder := tmp_path / "my cellar").mkdir()
    (folder / "adventure.toml").write_text(MANIFEST, encoding="utf-8")
    (folder / "cellar.toml").write_text(CELLAR, encoding="utf-8")
    async with opened(tabs=only("play")) as pilot:
        await press(pilot, "v", "up", "enter", "x", "enter")
        await until(pilot, 'there is no adventure "x"')
        pilot.app.screen.query_one("Input").value = f"'{folder}' "
        await press(pilot, "enter")
        await until(pilot, "Somebody left the door open.")
        assert "The [b]Cellar" in screen_text(pilot.app)
        await press(pilot, "enter", "l", "l", ">")
        assert len(pilot.app.screen_stack) == 2 and "the same again" in screen_text(pilot.app)
        await press(pilot, "enter", "l", "l", ">")
        await until(pilot, "You shut it behind you.")
        await press(pilot, "enter")
        await until(pilot, "Victory")
    assert stored(home).wins == {"adventure my cellar": 0}
