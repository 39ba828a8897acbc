"""A game master's evening, from a floor of the Seeds tab or from nothing to a printed booklet."""

from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from app.ui.board.playtest import Playtest
from app.ui.links import EditVault, Inspect
from generation.authored.maps.convert import floor_from_map
from generation.authored.reader import parse_vault
from generation.dungeon import GENERATOR
from generation.model.things import Door, Monster
from tests.app.ui.pilot import click_tile, drag_tiles, in_loop, opened, press, type_ahead, until
from tests.app.ui.tabs.maps.mapping import (
    CHAPEL,
    CRYPT,
    HALL,
    PASSAGE,
    SKELETON,
    mapping,
    rolled,
    settled,
    walk_to,
)
from tests.app.ui.tabs.vaults.painting import click_text
from tests.app.ui.tabs.vaults.painting import write as write_vault

CORNER = 17, 2


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@asynccontextmanager
async def crypt_in_seeds():
    def build(self, seed, depth, trace):
        original(self, seed, depth, trace)
        return floor_from_map(parse_vault(CRYPT, "crypt").vault, self.sources.content)

    original = GENERATOR.build
    with patch.object(GENERATOR, "build", build):
        async with opened(Inspect(game="dungeon", seed="1")) as pilot:
            await until(pilot, "Crypt")
            yield pilot


class Keys:
    def __init__(self, pilot):
        self.pilot = pilot

    async def open_as_map(self):
        await press(self.pilot, "ctrl+g")

    async def command(self, key, label):
        await press(self.pilot, key)

    async def use_on(self, at):
        await walk_to(self.pilot, at)
        await press(self.pilot, " ")

    async def point_at(self, at):
        await walk_to(self.pilot, at)

    async def drag(self, start, end):
        await self.use_on(start)
        await self.use_on(end)

    async def take_second(self, dialog):
        await press(self.pilot, "right", "enter")


class Mouse(Keys):
    @property
    def canvas(self):
        return self.pilot.app.tab.editor.painter.canvas

    async def open_as_map(self):
        await click_text(self.pilot, "^G")

    async def command(self, key, label):
        await click_text(self.pilot, label)

    async def use_on(self, at):
        await click_tile(self.pilot, self.canvas, at)

    point_at = use_on

    async def drag(self, start, end):
        await drag_tiles(self.pilot, self.canvas, start, end)

    async def take_second(self, dialog):
        await self.pilot.click(dialog.pictures[1])


def contents(floor, tiles):
    things = {thing for thing in floor.things if thing.at in tiles}
    return things, [floor.terrain.id_at(at) for at in tiles]


@pytest.mark.parametrize("hands", [Keys, Mouse])
@in_loop
async def test_a_floor_from_seeds_is_edited_rolled_played_and_printed(hands, tmp_path):
    async with crypt_in_seeds() as pilot:
        user, app = hands(pilot), pilot.app
        await user.open_as_map()
        await until(pilot, lambda: app.current == "maps")
        await settled(pilot)
        await user.drag(SKELETON, CORNER)
        await user.command("+", "+ Door")
        await user.use_on(PASSAGE)
        await user.command("v", "Select")
        for room in (HALL, CHAPEL):
            await user.point_at(room)
            await user.command("ctrl+k", "^K Keep")
        before = await settled(pilot)
        assert [t.at for t in before.floor.things if isinstance(t, Monster)] == [CORNER]
        assert Door(PASSAGE, "closed") in before.floor.things
        assert sum(room.entry.keep for room in before.rooms.rooms) == 2

        await user.command("n", "n Roll")
        dialog = await rolled(pilot)
        await user.take_second(dialog)
        await until(pilot, lambda: len(app.screen_stack) == 1)
        after = await settled(pilot)
        assert after.vault == dialog.candidates[1].named != before.vault
        assert contents(after.floor, before.kept) == contents(before.floor, before.kept)
        assert not after.problems

        await user.command("u", "Undo")
        assert (await settled(pilot)).vault == before.vault

        await user.command("P", "P Play ")
        await until(pilot, lambda: isinstance(app.screen, Playtest))
        assert app.screen.game.hero.at == CHAPEL
        await user.command("escape", "Back")

        await user.command("X", "X Export")
        await until(pilot, "sextons_crypt.pdf")
        await user.command("enter", "Enter Export")
        await until(pilot, lambda: len(app.screen_stack) == 1)
    assert (tmp_path / "sextons_crypt.pdf").read_bytes().startswith(b"%PDF")


@in_loop
async def test_a_dungeon_is_grown_round_a_drawn_room_and_a_turned_vault(home):
    write_vault(home)
    async with mapping() as (pilot, editor):
        await until(pilot, "Roll the rest round them")
        await press(pilot, "N")
        await type_ahead(pilot, *"Friday", "enter")
        await until(pilot, "Drag out a room")
        await Keys(pilot).drag((3, 3), (10, 8))
        await walk_to(pilot, (28, 18))
        await press(pilot, "T", "enter", "Q", " ")
        drawn = await settled(pilot)
        cafe = drawn.sources.library.vaults["cafe"]
        stamped = next(room for room in drawn.floor.rooms if room.vault == "cafe")
        assert (stamped.name, stamped.box.grown()[2:]) == (cafe.name, (cafe.height, cafe.width))

        for _ in range(2):
            await press(pilot, "n")
            await rolled(pilot)
            await press(pilot, "enter")
            grown = await settled(pilot)
            assert len(grown.floor.rooms) > 2 and not grown.problems
            ground = drawn.survey.ground
            assert contents(grown.floor, ground) == contents(drawn.floor, ground)
        await press(pilot, "ctrl+s")
        saved = parse_vault((home.maps / "friday.toml").read_text(), "friday").vault
        assert saved == editor.document.vault and not editor.document.unsaved


@in_loop
async def test_one_key_in_a_playtest_opens_its_floor_as_a_map(home):
    write_vault(home)
    async with opened(EditVault(id="cafe")) as pilot:
        await press(pilot, "P")
        await until(pilot, lambda: isinstance(pilot.app.screen, Playtest))
        played = pilot.app.screen.game.setup.floors[0]
        await press(pilot, "ctrl+g")
        await until(pilot, lambda: pilot.app.current == "maps")
        floor = (await settled(pilot)).floor
        assert (floor.rows, set(floor.things)) == (played.rows, set(played.things))
