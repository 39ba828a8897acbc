"""Runs on floors that are not the Crawl's own."""

import pytest
from msgspec.structs import replace

from app.game.crawl.bot import play_out
from app.game.crawl.morgue import epitaph
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.storage.saves.replay import verify
from app.storage.saves.run import Run, load_run
from app.storage.saves.slot import record
from app.ui.links import Play
from generation.adventure.model import lone_dungeon
from generation.adventure.story import Story
from generation.content.loader import load_content
from generation.generator import load_sources
from tests.app.game.scenes import floor_from
from tests.app.ui.pilot import in_loop, only, opened, press, screen_text

ROOM = "#####\n#<.>#\n#####"


def run_on(*floors):
    content = load_content()
    setup = Setup(seed="own", calling="fighter", floors=floors, content=content, story=Story())
    return Run(RULEBOOK, setup)


@pytest.mark.parametrize(("tier", "level"), [(1, 1), (2, 4), (3, 6), (4, 8)])
def test_the_hero_suits_the_tier(tier, level):
    game = run_on(replace(floor_from(ROOM), tier=tier)).game
    assert (game.hero.level, game.state.scouted) == (level, False)


def test_the_last_stairs_win_and_the_run_replays(tmp_path):
    run = run_on(floor_from(ROOM), floor_from(ROOM, depth=2))
    assert play_out(run.do, run.game) == "won"
    record(run, tmp_path / "run.json")
    loaded = load_run(tmp_path / "run.json")
    verify(loaded)
    assert epitaph(loaded.game) == "Found the way out on floor 2"


def test_the_bot_wins_a_floor_of_the_largest_size():
    rows = ["#" * 128, "#<" + "." * 125 + "#", *["#" * 126 + ".#"] * 124, "#" * 126 + ">#"]
    run = run_on(floor_from("\n".join([*rows, "#" * 128])))
    assert play_out(run.do, run.game) == "won"


@in_loop
async def test_the_play_tab_begins_on_the_floors_of_a_link():
    async with opened(
        Play(adventure=lone_dungeon(load_sources(), floor_from(ROOM))), tabs=only("play")
    ) as pilot:
        assert "Find the stairs down to win" in screen_text(pilot.app)
        game = pilot.app.tab.page.game
        await press(pilot, "l", "l", ">")
        assert game.state.outcome == "won"
