"""A repeated key spends nothing, rows stay put, and the screen does not mislead."""

import pytest

from app.game.core.actor import Item
from app.game.core.events import Died, Who
from app.game.core.inventory import letter_of
from app.game.grid.events import Noted
from app.game.realm.events import Woke
from app.storage.folders import Folders
from app.ui.board.event_display import log_lines
from app.ui.shell.studio import Studio
from generation.content.loader import load_content
from generation.model.things import Trader
from tests.app.game.scenes import floor_from
from tests.app.ui.board.stage import playing, run_on
from tests.app.ui.pilot import only, press, screen_text, settle

pytestmark = pytest.mark.anyio


def at_trader():
    stock = ("prop_tonic", "prop_plate", "prop_axe", "prop_tonic", "prop_tonic", "prop_tonic")
    run = run_on(floor_from("####\n#@T#\n####", T=lambda at: Trader(at, stock)))
    run.game.hero.gold = 9000
    return run


@pytest.mark.parametrize("keys", ["e e", "enter enter", "e s s", "q q", "i enter enter"])
async def test_a_repeated_key_spends_nothing(keys):
    async with playing(at_trader()) as (pilot, game):
        before = [(item.id, item.count) for item in game.hero.pack]
        await press(pilot, *keys.split())
        assert game.hero.gold == 9000 and [(i.id, i.count) for i in game.hero.pack] == before


async def test_shop_rows_keep_their_letters_after_a_purchase():
    async with playing(at_trader()) as (pilot, game):
        await press(pilot, "e", "a", "c")
        assert game.hero.pack[-1].id == "prop_axe" and screen_text(pilot.app).count("Sold") == 2


async def test_blink_starts_on_a_free_tile_and_shows_the_legal_ones():
    run = run_on("########\n#...@g.#\n########")
    run.game.hero.skills, run.game.hero.gifts["max_mana"] = ["blink"], 50
    run.game.hero.mana = 50
    async with playing(run) as (pilot, game):
        await press(pilot, "z")
        page = pilot.app.tab.page
        start, (legal, *_) = page.map.cursor, page.cursor.aim.highlights(game.view, page.map.cursor)
        assert start == (1, 1) and start in legal.tiles and (5, 1) not in legal.tiles
        await press(pilot, "enter")
        assert game.hero.at == start


def test_the_log_ends_at_death_and_goes_on_only_if_the_hero_wakes():
    events = [Died(Who(0, "Ada", True, (1, 1), True), "Rat"), Noted("alarm")]
    assert [each.plain for each in log_lines(events, every_roll=False)] == ["You die."]
    _, woke = log_lines([*events, Woke(3, "Rat")], every_roll=False)
    assert "wake in town" in woke.plain


async def test_with_no_class_the_title_says_which_key_to_set(tmp_path):
    classes = load_content().playable("crawl")
    (tmp_path / "mod.toml").write_text("".join(f"[classes.{c}]\ngames = []\n" for c in classes))
    async with Studio(None, Folders(content=(tmp_path,)), tabs=only("play")).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "right", "N")
        assert "No class can play the Crawl" in screen_text(pilot.app)


async def test_an_item_keeps_its_letter_when_another_leaves_the_pack():
    run = at_trader()
    run.game.hero.pack = [Item("prop_plate"), Item("prop_axe"), Item("prop_tonic")]
    async with playing(run) as (pilot, game):
        plate, axe, _ = (letter_of(game.hero, item) for item in game.hero.pack)
        for letter in (plate, axe):
            await press(pilot, "i", letter, "down", "enter")
        assert [item.id for item in game.hero.pack] == ["prop_tonic"]
