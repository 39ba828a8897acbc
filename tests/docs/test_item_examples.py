import pytest

from app.game.core.actor import Item
from app.game.core.describe import describe_item
from generation.content.loader import load_content
from generation.errors import ContentError
from tests.app.game.scenes import scene
from tests.docs.pages import example_with

WAND = example_with("content.md", "[items.wand_grease]")
RUNE = example_with("triggers.md", "[runes.brine]")


def loaded(folder, text):
    (folder / "items.toml").write_text(text, encoding="utf-8")
    return load_content([folder])


def test_the_example_wand_and_rune_are_described_from_their_data(tmp_path):
    content, hero = loaded(tmp_path, WAND + RUNE), scene("#@#").hero
    assert "oil there" in describe_item(content, hero, Item("wand_grease"))[0]
    assert "slowed" in describe_item(content, hero, Item("spear", rune="brine"))[-1]


def test_a_wand_that_could_never_be_aimed_is_refused(tmp_path):
    with pytest.raises(ContentError, match=r'wand_grease.*"range"'):
        loaded(tmp_path, WAND.replace("range = 6", ""))
