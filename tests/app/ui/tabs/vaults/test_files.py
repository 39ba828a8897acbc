import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from app.storage.atomic import WriteFailed
from app.storage.vault_file import is_read_only
from app.storage.vault_trash import Trash
from generation.authored.library import SHIPPED
from generation.authored.reader import read_vault
from tests.app.ui.pilot import in_loop, press, screen_text, toasts, until
from tests.app.ui.tabs.vaults.painting import painting, rows, write
from tests.generation.authored.test_edit import FILES, changed_lines
from tests.generation.helpers import CLEAN_VAULT

THEIRS = CLEAN_VAULT.replace("#.......#", "#!......#", 1)
PIT = ("^", "space")
MINE = "#...^...#"


def binned(home):
    return [each.file.read_text(encoding="utf-8") for each in Trash(home).contents()]


@in_loop
async def test_saving_changes_only_the_line_that_was_painted(home):
    path = write(home, FILES["commented"])
    async with painting(path) as (pilot, _):
        await press(pilot, *PIT, "u", "ctrl+s")
        assert path.read_bytes() == FILES["commented"]
        await press(pilot, "U", "ctrl+s")
    assert changed_lines(FILES["commented"], path.read_bytes()) == [
        ("#.......#\r\n", f"{MINE}\r\n")
    ]


@in_loop
async def test_a_name_is_shown_as_typed_and_stays_in_the_folder(home):
    async with painting() as (pilot, _):
        await press(pilot, "N", *"[/b] ../x", "enter", "ctrl+s")
        assert "[/b] ../x" in screen_text(pilot.app)
        await press(pilot, "escape", "d", *"../../[b]y", "enter")
        assert "../../[b]y" in screen_text(pilot.app)
    assert list(home.vaults.parent.rglob("*.toml")) == [home.vaults / "b_y.toml"]


@in_loop
async def test_a_shipped_vault_is_saved_as_the_users_copy(home):
    shipped = SHIPPED / "catacombs" / "hourglass.toml"
    before = shipped.read_bytes()
    async with painting(id="hourglass") as (pilot, editor):
        await press(pilot, "ctrl+s")
        assert not home.vaults.exists()
        await press(pilot, *PIT, "ctrl+s")
        assert "read-only" in toasts(pilot.app)[-1]
        assert read_vault(home.vaults / "hourglass.toml").vault == editor.document.vault
    assert shipped.read_bytes() == before


@in_loop
async def test_an_outside_edit_shows_in_place_or_by_rename_keeping_cursor_and_undo(home):
    path = write(home)
    async with painting(path) as (pilot, editor):
        await press(pilot, "l", "l")
        cursor = editor.painter.tools.cursor
        write(home, THEIRS)
        await until(pilot, lambda: rows(editor)[1] == "#!......#")
        write(home, THEIRS.replace("!", "$"), ".new").replace(path)
        await until(pilot, lambda: rows(editor)[1] == "#$......#")
        assert (editor.painter.tools.cursor, editor.document.unsaved) == (cursor, False)
        await press(pilot, "u")
        assert rows(editor)[1] == "#!......#"


@in_loop
async def test_while_the_file_is_broken_the_last_good_version_stays(home):
    path, broken = write(home), CLEAN_VAULT.replace("tier = 2", "tier 2")
    async with painting(path) as (pilot, editor):
        write(home, broken)
        await until(pilot, "line 3 the file: it is not valid TOML")
        await press(pilot, *PIT, "ctrl+s", "n")
        assert path.read_text(encoding="utf-8") == broken
        await press(pilot, "ctrl+s", "y")
        assert (read_vault(path).vault, binned(home)) == (editor.document.vault, [broken])
        path.unlink()
        await until(pilot, "it is gone")
        await press(pilot, "ctrl+s")
        assert read_vault(path).ok


@pytest.mark.parametrize("answer", ["m", "escape", "t", "b"])
@in_loop
async def test_a_conflict_loses_neither_version(home, answer):
    path = write(home)
    async with painting(path) as (pilot, editor):
        await press(pilot, *PIT)
        write(home, THEIRS)
        await press(pilot, "ctrl+s")
        await until(pilot, "changed in another editor")
        assert path.read_text(encoding="utf-8") == THEIRS
        await press(pilot, answer)
        if answer in ("m", "escape"):
            assert (rows(editor)[3], binned(home)) == (MINE, [THEIRS])
            return
        assert not editor.document.unsaved
        await press(pilot, "u")
        assert rows(editor)[3] == MINE
    copies = [read_vault(copy).vault.rows[3] for copy in home.vaults.glob("*copy.toml")]
    assert copies == [MINE] * (answer == "b")


@in_loop
async def test_leaving_with_unsaved_edits_asks_first(home):
    path = write(home)
    async with painting(path) as (pilot, editor):
        await press(pilot, *PIT, "escape", "g")
        assert editor.display and editor.document.unsaved
        await press(pilot, "escape", "d")
        assert (editor.display, path.read_text(encoding="utf-8")) == (False, CLEAN_VAULT)
        await press(pilot, "enter", *PIT, "f2", "ctrl+q")
        await until(pilot, "Unsaved edits")
        await press(pilot, "s")
    assert read_vault(path).vault.rows[3] == MINE
    assert not list(home.saves.glob("drafts/*"))


@in_loop
async def test_a_failed_save_says_so_and_does_not_leave(home, monkeypatch):
    def full(path, data):
        raise WriteFailed(f"{path}: it cannot be written: No space left on device")

    monkeypatch.setattr("app.storage.vault_file.write_atomic", full)
    async with painting(write(home)) as (pilot, editor):
        await press(pilot, *PIT, "escape", "s")
        assert "No space" in toasts(pilot.app)[-1]
        assert editor.display and editor.document.unsaved


@in_loop
async def test_after_a_crash_the_edits_are_offered_back_but_not_while_they_are_open(home):
    path = write(home)
    async with painting(path) as (pilot, _):
        await press(pilot, *PIT)
        await until(pilot, lambda: list(home.saves.glob("drafts/*.json")))
        async with painting() as (other, _):
            assert "Unsaved" not in screen_text(other.app)
    async with painting() as (pilot, _):
        await until(pilot, "Unsaved edits were kept")
        await press(pilot, "r", "ctrl+s")
    assert read_vault(path).vault.rows[3] == MINE
    assert not list(home.saves.glob("drafts/*.json"))


@in_loop
async def test_a_draft_of_format_1_opens_and_a_damaged_one_is_named_and_left(home):
    (drafts := home.saves / "drafts").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("draft-format-1.json"), drafts / "b.json")
    (drafts / "a.json").write_text("[")
    async with painting() as (pilot, editor):
        await until(pilot, "Unsaved edits were kept")
        await press(pilot, "r")
        assert rows(editor) == ("#@#", "#$#", "###")
        assert "a.json" in toasts(pilot.app)[0] and (drafts / "a.json").exists()


def test_only_a_checkout_may_write_a_shipped_vault(home):
    shipped = SHIPPED / "throne.toml"
    assert is_read_only(shipped, home)
    assert not is_read_only(shipped, replace(home, checkout=True))
    assert not is_read_only(SHIPPED / "mine" / "own.toml", home)
