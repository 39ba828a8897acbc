"""A map's file gets the care that a vault's does."""

import pytest

from app.ui.links import EditMap, EditVault
from tests.app.ui.pilot import in_loop, opened, press, type_ahead, until
from tests.app.ui.tabs.maps.mapping import CRYPT, HALL, kind_at, mapping, settled, walk_to, write
from tests.app.ui.tabs.vaults.painting import write as write_vault

SMALL_DRAWING = CRYPT.replace("name =", 'size = "60x40"\nname =')


async def paint_a_chest(pilot):
    await walk_to(pilot, HALL)
    await press(pilot, "$", " ")


@pytest.mark.parametrize("text", [CRYPT, SMALL_DRAWING], ids=["whole", "filled out"])
@in_loop
async def test_saving_changes_only_the_line_that_was_edited(home, text):
    (path := write(home)).write_bytes(original := text.replace("\n", "\r\n").encode("utf-16"))
    async with mapping(path) as (pilot, editor):
        await press(pilot, "ctrl+s")
        assert path.read_bytes() == original and not editor.document.unsaved
        await paint_a_chest(pilot)
        await press(pilot, "ctrl+s")
    assert path.read_bytes().decode("utf-16") == original.decode("utf-16").replace("#.<.", "#.<$")


@in_loop
async def test_an_outside_edit_shows_and_a_broken_file_keeps_the_last_good_map(home):
    async with mapping(write(home)) as (pilot, editor):
        write(home, CRYPT.replace("Sexton's Crypt", "Deep Crypt"))
        await until(pilot, "The Deep Crypt")
        write(home, "map = [")
        await until(pilot, "the file:")
        assert len((await settled(pilot)).floor.rooms) == 4
        await paint_a_chest(pilot)
        write(home, CRYPT)
        await until(pilot, "The file has changed")
        await press(pilot, "b")
        assert "#.<$" in (home.maps / "deep_crypt_copy.toml").read_text()
        assert kind_at(editor, HALL) == "floor"


@in_loop
async def test_unsaved_edits_are_offered_back_in_maps_and_not_in_vaults(home):
    async with mapping(path := write(home)) as (pilot, _):
        await paint_a_chest(pilot)
    async with opened(EditVault()) as pilot:
        assert len(pilot.app.screen_stack) == 1
        await press(pilot, "f7")
        await until(pilot, "Unsaved edits were kept")
        await press(pilot, "r", "escape")
        await until(pilot, "has edits that are not saved")
        await press(pilot, "s")
    assert path.read_text() == CRYPT.replace("#.<.", "#.<$")


@in_loop
async def test_the_list_notices_renames_deletes_and_restores_maps(home):
    async with mapping() as (pilot, _):
        write(home)
        await until(pilot, "The Sexton's Crypt")
        await press(pilot, "d")
        await type_ahead(pilot, *"Friday", "enter")
        await press(pilot, "delete")
        assert not list(home.maps.glob("*.toml")) and not home.vaults.exists()
        await press(pilot, "u", "enter")
    assert (home.maps / "friday.toml").read_text() == CRYPT.replace("The Sexton's Crypt", "Friday")


@in_loop
async def test_a_vault_and_a_map_each_open_in_their_own_tab(home):
    async with opened(EditMap(path=write_vault(home))) as pilot:
        await until(pilot, lambda: pilot.app.current == "vaults" and pilot.app.tab.files.document)
        pilot.app.follow(EditVault(path=write(home)))
        await until(pilot, lambda: pilot.app.current == "maps" and pilot.app.tab.files.document)
