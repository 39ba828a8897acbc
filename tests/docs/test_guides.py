"""Follows the worked examples of the guides, key by key and command by command."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
from pypdf import PdfReader

from app.cli import run
from generation import load_recipe, open_generator
from tests.app.ui.pilot import in_loop, opened, press, screen_text, still, until
from tests.docs.pages import commands, example_files, page, path_of


def walkthroughs(name):
    """The keys in each row of each "Press" table. A word in backticks is typed."""
    tables = re.findall(r"\| Press \| To \|\n.*?\n(.*?)\n\n", page(name), re.DOTALL)
    return [[keys_in(row.split("|")[1]) for row in table.splitlines()] for table in tables]


def keys_in(cell):
    keys = []
    for word in cell.split():
        name, _, times = word.lower().replace("esc", "escape").partition("×")
        keys += list(word.strip("`")) if word.startswith("`") else [name] * int(times or 1)
    return keys


async def follow(pilot, rows, then_shown):
    for keys, text in zip(rows, then_shown, strict=True):
        await press(pilot, *keys)
        await until(pilot, text)


@in_loop
async def test_a_first_game(home):
    still(home)
    [rows] = walkthroughs("play.md")
    async with opened() as pilot:
        shown = ["The river went", "Explore", "Crypt Rat", "toe to toe", "Tab Fight"]
        await follow(pilot, rows[:-1], shown)
        state = pilot.app.tab.page.game.state
        turns = state.turns
        await press(pilot, *rows[-1])
        assert state.turns > turns


@in_loop
async def test_a_first_room_and_a_first_map(home):
    still(home)
    room, map_ = walkthroughs("design.md")
    async with opened() as pilot:
        await follow(pilot, room, ["Valid", "skeleton", "chest", "HP", "Palette", "Saved as"])
        await follow(pilot, map_[:-1], ["First corner", "First corner", "▀▀▀", "keeps a room"])
        await press(pilot, *map_[-1])
        await until(pilot, (home.maps / "keep.toml").exists)
        assert "Valid" in screen_text(pilot.app)
    vault = tomllib.loads((home.vaults / "guardroom.toml").read_text("utf-8"))
    assert "s$" in vault["map"] and vault["legend"]["s"]["monster"] == "skeleton"
    rooms = tomllib.loads((home.maps / "keep.toml").read_text("utf-8"))["rooms"]
    assert len(rooms) > 3 and [4, 4, 5, 3] in [each.get("box") for each in rooms]


@pytest.fixture
def follow_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("app.ui.shell.launch.launch", lambda *link, **_: 0)

    def follow(name):
        for file, data in example_files(name).items():
            Path(file).write_bytes(data)
        for command in commands(path_of(name)):
            assert run(shlex.split(command)[1:]) == 0, command

    return follow


def test_a_first_dungeon_and_a_first_adventure(follow_commands):
    follow_commands("design.md")
    floor = open_generator("dungeon", recipe=load_recipe("crypt.toml")).generate("1", 1)
    assert len(floor.rooms) == 12 and "ossuary" in [room.vault for room in floor.rooms]
    assert run(["play", "--adventure", "well.zip"]) == 0


def test_a_cave_for_the_table(follow_commands):
    follow_commands("tabletop.md")
    assert len(PdfReader("cave.pdf").pages) >= 3
    assert all(Path(name).read_bytes()[1:4] == b"PNG" for name in ("players.png", "table.png"))
