from dataclasses import fields
from typing import get_args

import pytest

from app.game.core.trigger_words import describe_trigger
from app.game.core.triggers import MAX_CHAIN
from generation.content.loader import load_content
from generation.content.traits import TraitKind
from generation.content.trigger_terms import MOMENTS, TARGETS, TESTS
from generation.content.triggers import Trigger
from tests.docs.pages import examples, page

KEYS = [field.name.rstrip("_") for field in fields(Trigger)]


@pytest.mark.parametrize("words", [MOMENTS, TESTS, TARGETS, KEYS, get_args(TraitKind)])
def test_every_word_is_documented(words):
    assert [word for word in words if f"`{word}`" not in page("triggers.md")] == []


def test_the_example_loads_and_is_described_as_the_page_says(tmp_path):
    (tmp_path / "mine.toml").write_text(examples("triggers.md", "toml")[0], encoding="utf-8")
    content = load_content([tmp_path])
    (trigger,) = content.traits["bell_ringer"].triggers
    assert f"> {describe_trigger(content, trigger)}\n" in page("triggers.md")
    assert f"a chain ends after {MAX_CHAIN}." in page("triggers.md")
