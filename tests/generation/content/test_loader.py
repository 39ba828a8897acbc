import pytest

from generation.content.loader import load_content
from generation.errors import ContentError


def load(folder, text, encoding="utf-8"):
    (folder / "mine.toml").write_bytes(text.encode(encoding))
    return load_content([folder])


def test_a_folder_changes_only_the_keys_that_it_sets(tmp_path):
    shipped, changed = load_content(), load(tmp_path, "[monsters.rat]\nhp = 99", "utf-16")
    assert changed.monsters["rat"].hp == 99
    assert changed.monsters["rat"].name == shipped.monsters["rat"].name
    assert changed.items == shipped.items
    assert changed.digest != shipped.digest


def test_a_new_monster_is_one_entry(tmp_path):
    content = load(tmp_path, 'monsters.moth = {name="moth", glyph="o", tier=1, level=1, hp=2}')
    assert "moth" in [monster.id for monster in content.monster_pool("crawl", 1)]


def test_the_format_line_is_optional(tmp_path):
    assert load(tmp_path, "format = 1").digest == load(tmp_path, "").digest


def test_hidden_folders_are_passed_over(tmp_path):
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "tool.toml").write_bytes(b"[tool]")
    assert load(tmp_path, "crawl.loops = 0").crawl.loops == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[monsters.rat]\nhpp = 3", 'monsters.rat.hpp: unknown key (did you mean "hp"?)'),
        ("[monsters.rat]\nhp = 'lots'", "monsters.rat.hp: expected"),
        ("[monsters.moth]\nname = 'moth'", 'monsters.moth: the key "glyph" is missing'),
        ("[monsters.rat]\nskills = ['nope']", 'there is no "nope" in [skills]'),
        ("[monsters.rat]\ndamage = 'd'", "expected dice"),
        ("[crawl]\nloops = 99", "crawl.loops: expected int <= 4"),
        ("[crawl.tiers.mines.rooms]\nshapes = []", '"shapes" needs at least one entry'),
        ("[crawl.tiers.mine]", 'did you mean "mines"'),
        ("format = 2\n[novelties]", "newer Undercroft (format 2); upgrade"),
        ("[monsters.rat]\nname = ' '", "monsters.rat.name: it is empty"),
        ("format = []", "write format = 1"),
        ("[crawl", "not valid TOML"),
    ],
)
def test_a_fault_is_one_line_that_names_the_file_and_the_key(tmp_path, text, cause):
    with pytest.raises(ContentError) as caught:
        load(tmp_path, text)
    assert str(caught.value).startswith(str(tmp_path / "mine.toml"))
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)
