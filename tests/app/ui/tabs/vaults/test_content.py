"""The painter with terrain, mods, boss floors and a machine that will not cooperate."""

import os
from dataclasses import replace

from app.jobs.playtest_floor import isolated, place_vault, sources_forcing
from app.storage.folders import Folders
from app.ui.board.playtest import Playtest
from app.ui.editor.palette import palette_entries
from app.ui.editor.tile_display import terrain_of
from app.ui.links import EditVault
from app.ui.tabs.vaults.starters import with_starter_map
from generation.authored.model import Piece, Vault
from generation.authored.reader import read_vault
from generation.authored.validate import validate
from generation.checks.base import failed
from generation.content.loader import load_content
from tests.app.ui.pilot import LARGE, in_loop, opened, press, screen_text, toasts, until
from tests.app.ui.tabs.vaults.painting import click_text, painting, write
from tests.generation.helpers import crawl, crawl_with, reading_of

TAR = """
[terrain.tar]
name = "Black tar"
glyph = "t"
cost = 3
background = "#101010"
patterns = ["tt"]
"""
BLANK = Vault(id="throne", name="Throne", tier=1, rows=())


def mod(tmp_path, text=TAR):
    (folder := tmp_path / "mod").mkdir(exist_ok=True)
    (folder / "tar.toml").write_text(text)
    return Folders(content=(folder,))


def test_every_terrain_but_the_stairs_is_in_the_palette(tmp_path):
    content = mod(tmp_path).tables()
    offered = {terrain_of(e.tile.piece, content).id for e in palette_entries(BLANK, content)}
    assert offered == content.terrain.keys() - {"stairs_up", "stairs_down"}


@in_loop
async def test_a_mods_terrain_is_painted_drawn_saved_and_playtested(home, tmp_path):
    path = home.vaults / "pool.toml"
    async with opened(EditVault(path=path), LARGE, folders=mod(tmp_path)) as pilot:
        await press(
            pilot, ":", *"black tar", "enter", "space", "l", "space", "$", "space", "ctrl+s"
        )
        assert "tt" in "".join(
            c.text for row in pilot.app.tab.editor.painter.canvas.rows for c in row
        )
        assert "chest, on black tar" in screen_text(pilot.app)
        assert read_vault(path).vault.legend == {
            "t": (Piece("terrain", "tar"),),
            "c": (Piece("chest", terrain="tar"),),
        }
        await press(pilot, "P")
        await until(pilot, lambda: isinstance(pilot.app.screen, Playtest))
        assert len(pilot.app.screen.game.setup.floors[0].terrain.layers()["tar"]) == 2


def test_the_bot_meets_a_vault_with_its_terrain():
    vault = reading_of("#@###\n#.ww#\n#####", "w = { terrain = 'rubble' }").vault
    sources = sources_forcing(crawl().sources.library, vault)
    floor = isolated(place_vault(sources, "1"), sources.content).floor
    assert len(floor.terrain.layers()["rubble"]) == 2


@in_loop
async def test_a_thing_is_stood_on_a_terrain_from_its_menu(home):
    async with painting(write(home)) as (pilot, editor):
        await press(pilot, "^", "space", "e")
        await click_text(pilot, "Stand it on a terrain")
        assert "Chasm" not in screen_text(pilot.app)
        await press(pilot, *"oil", "enter")
        assert (Piece("pit", terrain="oil"),) in editor.document.vault.legend.values()


@in_loop
async def test_a_changed_table_reloads_and_a_broken_one_keeps_the_last_good(home, tmp_path):
    async with opened(EditVault(path=write(home)), LARGE, folders=mod(tmp_path)) as pilot:
        await press(pilot, ":", *"black tar", "enter", "space")
        mod(tmp_path, TAR.replace("Black", "Sticky").replace("3", "5"))
        await until(pilot, "brush tt sticky tar")
        mod(tmp_path, "[terrain.tar")
        await until(pilot, lambda: any("tar.toml" in toast for toast in toasts(pilot.app)))
        await press(pilot, "P")
        await until(pilot, lambda: isinstance(pilot.app.screen, Playtest))
        assert pilot.app.screen.game.setup.content.terrain["tar"].cost == 5


def test_a_new_boss_floor_is_valid_and_passes_the_floor_checks():
    vault = with_starter_map(replace(BLANK, kind="boss"), load_content())
    assert validate(vault, load_content()) == []
    generator = crawl_with(crawl().sources.library.with_vault(vault))
    assert failed(generator.check(generator.generate(1, 12))) == []


@in_loop
async def test_a_boss_floor_says_how_to_be_used_and_that_advice_works(home):
    async with painting() as (pilot, editor):
        await press(pilot, "N", *"Lair", "tab", "tab", "left", "enter", "ctrl+s")
        [problem] = editor.painter.problem_list.problems
        assert problem.level == "warning" and 'rename it "Throne"' in problem.message
        await press(pilot, "escape", "d", *"Throne", "enter")
    assert read_vault(home.vaults / "throne.toml").vault.kind == "boss"


@in_loop
async def test_a_vault_too_large_for_the_crawl_is_played_on_a_floor_made_for_it(home):
    async with painting(write(home), LARGE) as (pilot, _):
        await press(pilot, "z", *"20x16", "enter")
        await until(pilot, "A dungeon · seed 1")
        await press(pilot, "P")
        await until(pilot, lambda: isinstance(pilot.app.screen, Playtest))
        assert "cafe" in [room.vault for room in pilot.app.screen.game.setup.floors[0].rooms]
        await press(pilot, "escape")
        await press(pilot, "z", *"128x128", "enter", "P")
        assert "Valid, 1 warning" in screen_text(pilot.app)
        assert "No floor has room for it" in toasts(pilot.app)[-1]


@in_loop
async def test_a_worker_that_cannot_start_gives_a_message(home, monkeypatch):
    monkeypatch.setattr("sys.executable", str(home.saves / "no-python"))
    async with painting(write(home), LARGE) as (pilot, editor):
        await press(pilot, "B")
        await until(pilot, "It could not be done")
        await until(pilot, lambda: not editor.side.busy)


@in_loop
async def test_a_folder_that_cannot_be_read_gets_one_line(home, monkeypatch):
    def refusing(real):
        def listing(path=".", *rest):
            if str(path).startswith(str(home.saves)):
                raise PermissionError(13, "Permission denied")
            return real(path, *rest)

        return listing

    for name in ("scandir", "listdir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    async with painting() as (pilot, _):
        [toast] = toasts(pilot.app)
        assert "Permission denied" in toast and "vaults" in screen_text(pilot.app)


@in_loop
async def test_a_page_that_overflows_only_without_a_scrollbar_is_not_laid_out_for_ever(home):
    widths = []

    def page(width):
        widths.append(width)
        return "\n" * (100 if width >= max(widths) else 1)

    async with painting(write(home)) as (pilot, editor):
        await press(pilot, "ctrl+u")
        await pilot.pause(0.3)
        editor.side.show_text("Page", "")
        await pilot.pause(0.1)
        editor.side.show_text("Page", page)
        await pilot.pause(0.3)
        assert len(widths) < 5


@in_loop
async def test_a_prop_gas_and_darkness_are_painted_and_saved(home):
    path = home.vaults / "store.toml"
    async with opened(EditVault(path=path), LARGE) as pilot:
        await press(pilot, "/", *"powder b", "enter", "space", "l", '"', *"fired", "enter", "space")
        await press(pilot, "e")
        await click_text(pilot, "Set how far it spreads")
        await press(pilot, "backspace", "6", "enter", "d")
        await click_text(pilot, "dark")
        await press(pilot, "enter", "ctrl+s")
        await until(pilot, "firedamp, filling 6 tiles")
    vault = read_vault(path).vault
    assert vault.dark
    assert {piece for (piece,) in vault.legend.values()} == {
        Piece("prop", "powder_barrel"),
        Piece("gas", "firedamp", volume=6),
    }
