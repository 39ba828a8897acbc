import pytest

from generation.content.loader import load_content
from generation.content.warnings import content_warnings

NO_CLASS = "\n".join(f"classes.{c}.games = []" for c in ("fighter", "rogue", "cleric", "wizard"))


def warnings_for(folder, text):
    (folder / "mod.toml").write_text(text)
    return content_warnings(load_content([folder]))


def test_the_shipped_content_gets_none():
    assert content_warnings(load_content()) == []


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (NO_CLASS, "classes: none can play the Crawl"),
        ('items.water = { name = "Water", kind = "potion", price = 1 }', "items.water: it has no"),
    ],
)
def test_what_can_never_work_loads_with_a_warning_that_names_its_key(tmp_path, text, says):
    [warning] = warnings_for(tmp_path, text)
    assert says in warning


def test_the_released_key_for_the_damage_of_lava_still_sets_it(tmp_path):
    assert warnings_for(tmp_path, 'tuning.lava_damage = "1d2"') == []
    assert load_content([tmp_path]).terrain["lava"].damage == "1d2"
