"""Terminals draw emoji in colour or two cells wide, and either would break up a map."""

import ast
import tomllib
from pathlib import Path
from unicodedata import category

import pytest
from rich.cells import cell_len

from tests.app.ui.pilot import in_loop, opened, press, screen_text, until

ROOT = Path(__file__).parents[3]
AS_EMOJI = "\N{VARIATION SELECTOR-16}"
FLAG_LETTERS = range(0x1F1E6, 0x1F200)


def unfit(text):
    """Its emoji, wide and combining characters. A narrow emoji is one that `AS_EMOJI` widens."""
    return {
        c
        for c in set(text)
        if not c.isascii()
        if cell_len(c + AS_EMOJI) != 1 or category(c).startswith("M") or ord(c) in FLAG_LETTERS
    }


def strings_in(path):
    """With their escapes spelt out."""
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".toml":
        return str(tomllib.loads(source))
    constants = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return "".join(node.value for node in constants if isinstance(node.value, str))


def test_emoji_wide_and_combining_glyphs_are_told_from_plain_ones():
    odd = "‼♠♣♦▶✔↔©▪⚔🔎城\N{COMBINING ACUTE ACCENT}\N{REGIONAL INDICATOR SYMBOL LETTER A}"
    assert unfit(odd + "1#*é▲▸◆✓─█") == set(odd)


@pytest.mark.parametrize("files", ["app/**/*.py", "generation/**/*.toml", "vaults/**/*.toml"])
def test_nothing_that_is_shipped_draws_one(files):
    shipped = [path for path in ROOT.glob(files) if ROOT / "vaults" / "mine" not in path.parents]
    assert shipped
    assert {path: found for path in shipped if (found := unfit(strings_in(path)))} == {}


@in_loop
async def test_the_command_palette_draws_none():
    async with opened() as pilot:
        await press(pilot, "ctrl+p")
        await until(pilot, "Search for commands")
        assert unfit(screen_text(pilot.app)) == set()
