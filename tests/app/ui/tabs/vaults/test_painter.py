from dataclasses import replace

from app.storage.pins import Pin, Pins
from app.ui.board.playtest import Playtest
from app.ui.editor.palette import all_entries
from generation.authored.model import Vault
from generation.authored.reader import read_vault
from generation.authored.validate import validate
from generation.checks.base import failed
from generation.content.loader import load_content
from generation.generator import load_sources, open_generator
from tests.app.ui.pilot import (
    LARGE,
    drag_tiles,
    in_loop,
    press,
    screen_text,
    toasts,
    type_ahead,
    until,
)
from tests.app.ui.tabs.vaults.painting import (
    click_in_vault,
    click_text,
    painting,
    rows,
    write,
)

PAINTED = (
    "####@####",
    "#$A.....#",
    "###.....#",
    "@.....s.@",
    "#.......#",
    "#a......#",
    "####@####",
)


def inside(placed):
    return {thing.kind for thing in placed.floor.things if placed.outline.grown(-1).holds(thing.at)}


async def is_saved_dealt_and_played(pilot, editor, home, name, play, come_back):
    def previewed():
        placed = editor.side.placed
        return placed and inside(placed) >= {"lever", "door", "monster", "chest"}

    assert read_vault(home.vaults / f"{name}.toml").vault.rows == PAINTED
    await until(pilot, previewed)
    generator = open_generator("crawl", load_sources([home.vaults], force_vault=name))
    floor = generator.generate("1", 1)
    assert name in [room.vault for room in floor.rooms] and not failed(generator.check(floor))
    await until(pilot, lambda: editor.side.placed.floor == floor)

    cursor = editor.painter.tools.cursor
    await play()
    await until(pilot, lambda: isinstance(pilot.app.screen, Playtest))
    game = pilot.app.screen.game
    assert game.hero.at == editor.side.placed.start
    await press(pilot, ".")
    assert game.state.turns == 1
    await come_back()
    await until(pilot, "Palette")
    assert (editor.painter.tools.cursor, rows(editor)) == (cursor, PAINTED)
    assert not list(home.saves.glob("*.json"))


@in_loop
async def test_from_an_idea_to_a_playtest_by_mouse(home):
    async with painting(size=LARGE) as (pilot, editor):
        await click_text(pilot, "N New")
        await click_text(pilot, "Start painting")
        corner = editor.painter.tools.drawing.from_vault
        await drag_tiles(pilot, editor.painter.canvas, corner((0, 2)), corner((2, 2)))
        await click_text(pilot, "Chest")
        await click_in_vault(pilot, editor, (1, 1))
        await click_text(pilot, "Wire")
        await drag_tiles(pilot, editor.painter.canvas, corner((1, 5)), corner((2, 1)))
        await click_text(pilot, "Monster…")
        await click_text(pilot, "Skeleton")
        await click_in_vault(pilot, editor, (6, 3))
        await click_text(pilot, "Save")
        play, back = (lambda: click_text(pilot, "P Play")), (lambda: click_text(pilot, "Back"))
        await is_saved_dealt_and_played(pilot, editor, home, "untitled", play, back)
        await click_text(pilot, "Undo")
        assert rows(editor)[3] == "@.......@"


@in_loop
async def test_from_an_idea_to_a_playtest_by_keyboard_alone_at_80x24(home):
    async with painting() as (pilot, editor):
        await press(pilot, "N", *"Cell", "enter")
        await press(pilot, *"hhkHk$", "space", "l", "3", "space", *"hjjjj1", "space")
        await press(pilot, *"lllllkkm", *"skel", "enter", "space", "ctrl+s")
        play, back = (lambda: press(pilot, "P")), (lambda: press(pilot, "escape"))
        await is_saved_dealt_and_played(pilot, editor, home, "cell", play, back)
        await press(pilot, "u")
        assert rows(editor)[3] == "@.......@"


@in_loop
async def test_a_quick_typist_loses_no_key_to_a_dialog_or_to_type_mode(home):
    async with painting(write(home)) as (pilot, editor):
        await type_ahead(pilot, *"kk/", *"ghou", "enter", "space", *"lt", *"_+/")
        await until(pilot, lambda: rows(editor)[1] == "#...g_+/#")


@in_loop
async def test_a_problem_shows_with_its_stroke_and_choosing_it_moves_the_cursor(home):
    async with painting(write(home)) as (pilot, editor):
        await press(pilot, *"kk+", "space", *"jjj")
        assert "✗ 4,1 a door must stand between two walls" in screen_text(pilot.app)
        assert "+×" in screen_text(pilot.app)
        for choose in (["ctrl+n"], ["tab", "enter"], ["P"]):
            await press(pilot, "j", *choose)
            assert editor.painter.tools.cursor == editor.painter.tools.drawing.from_vault((4, 1))
        assert toasts(pilot.app)[0].startswith("Mend this first")
        await press(pilot, "u", "1", "l", "space")
        assert "wire it to a door" in editor.painter.problem_list.problems[0].message


@in_loop
async def test_an_item_is_given_a_rune_and_made_a_prize(home):
    async with painting(write(home)) as (pilot, _):
        await press(pilot, "right", "down", "!", *"spear", "enter", "space", "e")
        await click_text(pilot, "Give it a rune")
        await click_text(pilot, "Rime")
        await press(pilot, "e")
        await click_text(pilot, "choice of prizes")
        await press(pilot, "ctrl+s")
    saved = (home.vaults / "cafe.toml").read_text(encoding="utf-8")
    assert '{ item = "spear", rune = "rime", prize = true }' in saved


@in_loop
async def test_a_thing_is_changed_without_a_word_of_the_legend(home):
    async with painting(write(home)) as (pilot, editor):
        await click_in_vault(pilot, editor, (5, 5), button=3)
        await press(pilot, "e")
        await click_text(pilot, "Lock it")
        await press(pilot, "e")
        await click_text(pilot, "Put an item")
        await press(pilot, *"dagg", "enter", "e")
        await click_text(pilot, "something else")
        await press(pilot, *"inscr", "enter", *"Gone", "enter", "ctrl+s")
    assert 'c = { one_of = [{ chest = ["dagger"], locked = true }, { inscription = "Gone" }] }' in (
        home.vaults / "cafe.toml"
    ).read_text(encoding="utf-8")


@in_loop
async def test_the_form_shows_its_toml_and_refuses_a_bad_weight(home):
    async with painting(write(home)) as (pilot, editor):
        await press(pilot, "d", "tab", "right", "tab", "tab", "0", "enter")
        assert "above 0" in screen_text(pilot.app) and "tier = 3" in screen_text(pilot.app)
        await press(pilot, "end", *".5", "enter")
        assert (editor.document.vault.tier, editor.document.vault.weight) == (3, 0.5)
        await press(pilot, "u")
        assert not editor.document.unsaved


@in_loop
async def test_the_preview_holds_unsaved_edits_and_the_next_seed_is_one_key(home):
    async with painting(write(home)) as (pilot, editor):
        await press(pilot, "^", "space", "n")
        await until(pilot, "Floor 4 · seed 2")
        await until(pilot, lambda: "pit" in inside(editor.side.placed))
        assert editor.document.unsaved
        await press(pilot, "S", *"moth", "enter", "n", "n", "p")
        await until(pilot, "Floor 4 · seed moth-1")


@in_loop
async def test_the_bot_works_while_the_brush_does_and_can_be_stopped():
    async with painting(id="throne") as (pilot, editor):
        await press(pilot, "B", "-", "space")
        assert editor.side.busy and editor.document.unsaved
        await press(pilot, "escape")
        assert not editor.side.busy and pilot.app.tab.files.document


@in_loop
async def test_the_bot_and_impact_report_in_the_side_panel(home, monkeypatch):
    monkeypatch.setattr("app.jobs.playtest.TRIES", 2)
    Pins(home.saves).add(Pin("crawl", "moth", 4, "[b]mine"))
    async with painting(write(home), LARGE) as (pilot, _):
        await press(pilot, "B")
        await until(pilot, "done")
        classes = pilot.app.content.playable("crawl")
        assert screen_text(pilot.app).count("survived") == len(classes)
        assert "2/2" in screen_text(pilot.app)
        await until(pilot, "Esc Back")
        await press(pilot, "A")
        await until(pilot, "0 of 1 pinned seed")
        assert "moth floor 4 [b]mine" in screen_text(pilot.app)
        await press(pilot, "escape")
        await until(pilot, "Esc Library")


@in_loop
async def test_it_leads_to_the_inspector_after_saving(home):
    async with painting(write(home)) as (pilot, editor):
        await press(pilot, "^", "space", "I", "enter")
        await until(pilot, lambda: pilot.app.current == "seeds")
        await until(pilot, "Café of the Dead")
        assert not editor.document.unsaved


@in_loop
async def test_shrinking_and_growing_loses_nothing(home):
    async with painting(write(home)) as (pilot, _):
        await until(pilot, "next seed")
        await pilot.pause()
        before = screen_text(pilot.app)
        await pilot.resize_terminal(40, 12)
        await press(pilot, "ctrl+u", "ctrl+u")
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: screen_text(pilot.app) == before)


def test_the_pickers_offer_only_what_the_tier_allows():
    for tier in range(1, 5):
        room = Vault(id="v", name="V", tier=tier, rows=("#@#", "#.#", "#x#", "###"))
        for entry in all_entries(room, load_content()):
            vault = replace(room, legend={"x": entry.tile.options})
            assert not entry.category or not validate(vault, load_content()), entry.name


@in_loop
async def test_toolbars_and_tips_show_a_key_as_soon_as_it_is_rebound(home):
    keys = {"library.new": "f1", "vaults.fill": "f11", "vaults.bot": "W", "vaults.find": "ö"}
    async with painting(write(home), LARGE) as (pilot, _):
        pilot.app.change("keys", keys | {"vaults.details": "ü"}, lambda path: None)
        for text in ("F11 Fill", "W Bot", "W has the bot", "ö more", "Details (ü)"):
            await until(pilot, text)
        await press(pilot, "escape")
        await until(pilot, "F1 New  ^D Duplicate")
