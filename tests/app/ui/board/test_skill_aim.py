from functools import partial

from app.game.grid.aiming import reach_of
from app.game.grid.commands import Cast
from app.ui.board.aim import SkillAim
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
