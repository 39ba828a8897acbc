from typing import get_args

import pytest

from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.commands import Wait
from app.game.grid.narration import narrate
from generation import load_sources, open_generator
from generation.content.creatures import Habit
from generation.content.effects import EffectKind, Shape
from generation.content.fields import CheckKind, Element, Flag, Quality
from generation.content.items import ItemKind
from generation.content.loader import load_content
from generation.errors import ContentError
from generation.model.things import Monster
from tests.app.game.scenes import floor_from
from tests.docs.pages import examples, page


@pytest.fixture
def mods(tmp_path):
    (tmp_path / "moth.toml").write_text(examples("content.md", "toml")[0], encoding="utf-8")
    return tmp_path


def test_the_example_s_monster_and_item_turn_up_on_floors(mods):
    crawl = open_generator("crawl", load_sources(content=[mods]))
    seen = [crawl.census(crawl.generate(seed, 2)) for seed in range(40)]
    assert any("grave_moth" in floor["monster"] for floor in seen)
    assert any("lantern_flail" in floor["item"] for floor in seen)


def test_the_example_s_monster_uses_its_skill(mods):
    floor = floor_from("#####\n#@m.#\n#####", m=lambda at: Monster(at, "grave_moth", 1, False))
    game = Crawl(Setup(seed="1", calling="fighter", floors=(floor,), content=load_content([mods])))
    log = [line.text for _ in range(20) for line in narrate(game.do(Wait()))]
    assert "The grave moth readies Wing Dust!" in log


def test_the_example_error_is_the_real_one(mods):
    file = mods / "moth.toml"
    file.write_text(file.read_text().replace("armour", "armor"))
    with pytest.raises(ContentError) as caught:
        load_content([mods])
    assert str(caught.value).partition("moth.toml")[2] in page("content.md")


@pytest.mark.parametrize(
    "words", [Habit, EffectKind, Shape, CheckKind, Element, Flag, Quality, ItemKind]
)
def test_every_word_is_documented(words):
    assert [word for word in get_args(words) if f"`{word}`" not in page("content.md")] == []
