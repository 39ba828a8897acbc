"""Goals, words and the hero of an adventure, in play."""

import shutil

import pytest

from app.game.core.actor import Item
from app.game.core.events import Refused
from app.game.crawl.bot import play_out
from app.game.crawl.commands import TakeStairs
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import setup_for
from app.game.grid.commands import Move
from app.game.grid.events import StoryTold
from app.storage.saves.replay import verify
from app.storage.saves.run import Run, load_run
from app.storage.saves.slot import record
from generation.adventure.loader import load_adventure
from generation.adventure.model import the_crawl
from generation.errors import UsageError
from generation.generator import load_sources, open_generator
from generation.model.geometry import heading
from tests.generation.adventure.samples import HALL, MOTH, floor_map, write_folder

EAST = Move(heading((0, 0), (1, 0)))
LEGEND = """[legend]
g = { monster = "rat" }
i = { item = "dagger" }
c = { chest = ["dagger"] }
d = { monster = "rat", drops = ["dagger"] }
x = { item = "dagger", terrain = "web" }
l = { lever = "w" }
b = { bring = "rat", wire = "w" }
"""


def adventure_of(folder, keys, row, floor_keys="", **files):
    manifest = f'{keys}\n[[floors]]\nmap = "1.toml"\n[[floors]]\nmap = "2.toml"\n{floor_keys}'
    last = floor_map(f"{'#' * (len(row) + 2)}\n#{row}#\n{'#' * (len(row) + 2)}", LEGEND)
    files = {"adventure.toml": manifest, "1.toml": HALL, "2.toml": last, **files}
    return load_adventure(write_folder(folder, files))


def test_the_crawl_is_an_adventure_of_the_generators_floors():
    sources = load_sources()
    assert list(the_crawl(sources).floors("7")) == open_generator("crawl", sources).run("7")


@pytest.mark.parametrize(
    ("goal", "row", "cause"),
    [
        ('slay = "rat"', "<>.......+.g", "slew the Crypt Rat"),
        ('slay = "rat"', "<>....%....g", "slew the Crypt Rat"),
        ('slay = "rat"', "<>..b......l", "slew the Crypt Rat"),
        ('fetch = "dagger"', "<>....%....i", "found the Dagger"),
        ('fetch = "dagger"', "<>.........x", "found the Dagger"),
        ('fetch = "dagger"', "<>.........c", "found the Dagger"),
        ('fetch = "dagger"', "<>.........d", "found the Dagger"),
    ],
)
def test_the_bot_pursues_the_goal_with_a_full_pack(tmp_path, goal, row, cause):
    run = Run(RULEBOOK, setup_for(adventure_of(tmp_path, f"goal = {{ {goal} }}", row), "1"))
    hero = run.game.hero
    hero.pack += [
        Item("lockpick") for _ in range(run.game.content.tuning.pack_size - len(hero.pack))
    ]
    assert (play_out(run.do, run.game), run.game.state.cause) == ("won", cause)


def test_the_last_stairs_do_not_win_while_there_is_a_goal(tmp_path):
    adventure = adventure_of(tmp_path, 'goal = { fetch = "dagger" }', "<>...i")
    run = Run(RULEBOOK, setup_for(adventure, "1", depth=2))
    run.do(EAST)
    assert Refused("There is nothing further down. Find the Dagger.") in run.do(TakeStairs())


def test_a_class_that_carries_the_goal_from_the_start_has_not_won(tmp_path):
    adventure = adventure_of(tmp_path, 'goal = { fetch = "dagger" }\nkit = ["dagger"]', "<..i")
    run = Run(RULEBOOK, setup_for(adventure, "1"))
    run.do(EAST)
    assert run.game.state.outcome == "alive"
    assert play_out(run.do, run.game) == "won"


def test_the_hero_has_the_level_the_kit_and_one_of_the_classes(tmp_path):
    keys = 'level = 4\nclasses = ["wizard", "rogue"]\nkit = ["potion_greater_healing"]'
    adventure = adventure_of(tmp_path, keys, "<.>")
    hero = Run(RULEBOOK, setup_for(adventure, "1")).game.hero
    assert (hero.kind, hero.level, hero.hp) == ("wizard", 4, hero.max_hp)
    assert hero.pack[-1].id == "potion_greater_healing" and hero.pack[-1].id not in hero.disguises
    with pytest.raises(UsageError, match="use wizard, rogue"):
        setup_for(adventure, "1", "fighter")


def test_a_playtest_from_a_hard_floor_gets_no_stronger_hero_for_it(tmp_path):
    adventure = adventure_of(tmp_path, "level = 3", "", **{"2.toml": "tier = 4\n" + HALL})
    assert Run(RULEBOOK, setup_for(adventure, "1", depth=2)).game.hero.level == 4


def test_words_are_told_once_and_a_run_outlives_its_files(tmp_path):
    room = floor_map("#######\n#<....#\n#....>#\n#.....#\n#######")
    words = 'text = "Down."\nrooms = { 1 = "A room." }'
    files = {"2.toml": room, "content/m.toml": MOTH}
    adventure = adventure_of(tmp_path / "a", 'ending = "Done."', "", words, **files)
    run, events = Run(RULEBOOK, setup_for(adventure, "1")), []
    for command in [EAST] * 6 + [TakeStairs(), EAST]:
        events += run.do(command)
    record(run, tmp_path / "run.json")
    shutil.rmtree(tmp_path / "a")
    loaded = load_run(tmp_path / "run.json")
    assert play_out(lambda command: events.extend(loaded.do(command)), loaded.game) == "won"
    assert [event.text for event in events if isinstance(event, StoryTold)] == ["Down.", "A room."]
    assert loaded.game.story.ending == "Done."
    verify(loaded)
