"""Content that loads must not hang a game, crash it or leave its bot stuck."""

import pytest

from app.game.core.actor import Item
from app.game.core.deaths import MAX_DEATH_EFFECTS
from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.commands import Wait
from app.game.grid.events import Slain
from generation.content.loader import load_content
from generation.errors import UsageError
from tests.app.game.scenes import floor_from, of

ENDLESS_DEATHS = """
[skills.b]
name = "B"
shape = "burst"
radius = 3
affects = "all"
effects = [{ kind = "summon", monster = "rat", amount = 2 }, { kind = "damage", dice = "9d9" }]
[classes.fighter]
hp = 100000
[monsters.rat]
on_death = "b"
"""


def game_with(tmp_path, mod, picture="#######\n#@...>#\n#######"):
    (tmp_path / "mod.toml").write_text(mod)
    floors, content = (floor_from(picture, r="rat"),), load_content([tmp_path])
    return Crawl(Setup(seed="s", calling="fighter", floors=floors, content=content))


def test_deaths_that_cause_deaths_come_to_an_end(tmp_path):
    game = game_with(tmp_path, ENDLESS_DEATHS, "#######\n#@.rrr#\n#.rrrr#\n#######")
    game.world.state.monsters[0].hp = 0
    assert 6 < len(of(Slain, game.do(Wait()))) <= 3 * MAX_DEATH_EFFECTS


def test_the_bot_is_not_stuck_on_a_potion_that_does_nothing(tmp_path):
    game = game_with(tmp_path, '[items.water]\nname="Water"\nkind="potion"\nprice=1\ntiers=[1]')
    game.hero.pack.append(Item("water"))
    assert "water" in game.hero.disguises and play_out(game.do, game) == "exited"


def test_content_with_no_class_is_refused_by_its_key(tmp_path):
    mod = "".join(f"[classes.{name}]\ngames = []\n" for name in load_content().playable("crawl"))
    with pytest.raises(UsageError, match=r"classes\.ID\.games"):
        game_with(tmp_path, mod)
