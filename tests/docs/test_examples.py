"""The examples of content that no test of their own subject reads."""

from dataclasses import fields

import pytest

from generation import load_recipe
from generation.content.loader import load_content
from tests.docs.pages import examples, page


def test_every_example_of_content_loads(tmp_path):
    pages = ("content.md", "triggers.md")
    for number, text in enumerate(text for name in pages for text in examples(name, "toml")):
        (tmp_path / f"{number}.toml").write_text(text, encoding="utf-8")
    content = load_content([tmp_path])
    assert "night_shift" in content.groups
    assert "holy" in content.terrain["grave_moss"].reacts
    assert content.terrain_mixes["mines"].features["tar_pit"] == 5


@pytest.mark.parametrize(
    "table", ["corridors", "doors", "puzzle", "secrets", "traps", "features", "monsters", "loot"]
)
def test_every_key_of_a_stage_s_table_is_explained(table):
    settings = getattr(load_recipe({"layout": "rooms"}), table)
    rows = "".join(row for row in page("recipes.md").splitlines() if f"`{table}." in row)
    keys = [field.name for field in fields(settings) if not field.metadata.get("internal")]
    assert keys and [key for key in keys if f".{key}`" not in rows] == []
