import pytest

from app.storage.atomic import WriteFailed
from app.storage.recipe_file import save_recipe, with_value
from app.storage.tables import shipped_content
from generation.content.recipe_file import load_recipe
from generation.content.writer import table_of

LISTED = """\
Layout = "plan"  # drawn by hand
[plan]
links = [
  ["gate", "hall"],  # the way in
  ["hall", "well"],
]
[plan.rooms.well]
Monsters = 2
"""
AS_TABLES = """\
Layout = "plan"  # drawn by hand
[[plan.links]]
from = "gate"  # the way in
to = "hall"
[[plan.links]]
from = "hall"
to = "well"
"""
LINKS = [["gate", "hall"], {"from": "hall", "to": "well", "door": "secret"}, ["well", "gate"]]


def table_in(path):
    return table_of(load_recipe(path))


@pytest.mark.parametrize("text", [LISTED, AS_TABLES], ids=["listed", "as tables"])
def test_a_file_is_edited_in_place_however_it_is_spelled(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    new = old = table_in(path)
    for key, value in [
        (("plan", "links"), LINKS),
        (("plan", "rooms", "well", "random_monsters"), 3),
        (("plan", "exit"), "hall"),
        (("doors", "locks"), 5),
        (("tier",), 2),
    ]:
        new = with_value(new, key, value)
    save_recipe(path, old, new)
    assert table_in(path) == new
    assert "# drawn by hand" in path.read_text()
    assert "# the way in" in path.read_text()


def test_every_shipped_recipe_reads_back_from_its_file(tmp_path):
    content = shipped_content()
    for id, recipe in content.recipes.items():
        save_recipe(tmp_path / f"{id}.toml", {}, table_of(recipe))
        assert load_recipe(tmp_path / f"{id}.toml", content) == recipe


def test_a_file_that_cannot_be_read_is_left_alone(tmp_path):
    (path := tmp_path / "mine.toml").write_text("layout = ")
    with pytest.raises(WriteFailed, match="left as it is"):
        save_recipe(path, {}, {"layout": "maze"})
    assert path.read_text() == "layout = "
