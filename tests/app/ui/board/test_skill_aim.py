from functools import partial

import pytest

from app.game.grid.aiming import reach_of
from app.game.grid.commands import Cast
from app.ui.board.aim import SkillAim
from app.ui.board.event_display import log_lines
from app.ui.look import Look
from tests.app.game.grid.terrain_scenes import cloud_tiles, room
from tests.app.game.scenes import gift
from tests.app.game.talents.talent_scenes import Played, Scene


def test_aiming_names_a_talent_that_would_follow_and_marks_whom_it_would_reach():
    played = Played(Scene("@.A./..B.", [], None, wet="A"), "wizard", ["forked_dart"])
    view, dart = played.game.view, played.game.content.skills["arcane_dart"]
    aim = SkillAim(dart.name, reach_of(dart), dart.colour, partial(Cast, dart.id), skill=dart)

    def shown(at):
        caption = aim.caption(view, at, aim.chain(view, at), None)
        return caption and caption.plain, list(aim.highlights(view, at)[-1].tiles)

    assert shown(played.at("A")) == ("Then: Forked Dart.", [played.at("B")])
    assert shown(played.at("B")) == (None, [])


def bashing(row, **options):
    """A hero beside a zombie, whom a bash would not kill, and the aim of that bash."""
    wall = "#" * (len(row) + 2)
    game = room(f"{wall}\n#{row}#\n{wall}", z="zombie", B="bloat", **options)
    gift(game, game.view.foes()[0], max_hp=100 * ("z" in row))
    bash = game.content.skills["shield_bash"]
    return game, SkillAim(bash.name, reach_of(bash), "#fff", partial(Cast, bash.id), skill=bash)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("@z...", "thrown 2 tiles."),
        ("@z", "slammed into the wall."),
        ("@z%..", "slammed into the wall."),
        ("@z+..", "slammed into the door."),
        ("@z.z", "thrown 1 tile and slammed into the zombie."),
        ("@z.w.", "thrown 2 tiles into the shallow water."),
        ("@z~..", "thrown 1 tile into the lava."),
        ("@zv..", "thrown 1 tile into the chasm."),
        ("@zO..", "thrown 1 tile into the pit."),
        ("@ziiiiU", "thrown 4 tiles onto the ice and slammed into the barrel of water."),
    ],
)
def test_aiming_a_bash_says_and_marks_where_the_foe_then_lands(row, words):
    game, aim = bashing(row)
    view, foe, at = game.view, game.view.foes()[0], (2, 1)
    chain = aim.chain(view, at)
    assert aim.caption(view, at, chain, Look()).plain.endswith(f"The zombie would be {words}")
    assert bool(chain.links) == ("U" in row)
    marked = aim.highlights(view, at)[-2].tiles
    log = " ".join(each.plain for each in log_lines(game.do(aim.command(at)), every_roll=False))
    assert [foe.at] == (marked or [at])
    _, slams, obstacle = words.rstrip(".").partition("slammed into ")
    assert (f"slams into {obstacle}" in log) == bool(slams)


def test_a_bash_that_kills_throws_the_body_clear_before_it_bursts():
    game, aim = bashing("@B.....")
    game.do(aim.command((2, 1)))
    assert not game.view.foes()
    assert (4, 1) in cloud_tiles(game, "miasma")
    assert game.hero.hp == game.hero.max_hp


def test_a_thrown_body_hurts_whoever_it_hits():
    game, aim = bashing("@B.z")
    bloat, zombie = game.view.foes()
    bloat.hp = 1
    game.do(aim.command(bloat.at))
    assert zombie.hp < zombie.max_hp


def test_the_log_tells_of_a_bash_in_one_sentence():
    game, aim = bashing("@z....")
    used, told = (each.plain for each in log_lines(game.do(aim.command((2, 1))), every_roll=False))
    assert used == "You use Shield Bash."
    assert told.startswith("The zombie takes ")
    assert told.endswith(" damage, is thrown back and is stunned.")
