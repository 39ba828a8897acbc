"""What a fight's panel and rows tell the player."""

import pytest
from msgspec.structs import replace

from app.game.spire.follow_ups import follow_ups
from app.game.spire.gear import item_words
from app.game.spire.rooms.foes import make_foe
from app.ui.look import Look
from app.ui.tabs.spire.fight_panel import FightPanel
from app.ui.tabs.spire.portraits import portrait_of
from app.ui.tabs.spire.room_panel import room_text
from generation.spire.model import DOMAIN_FLOORS
from tests.app.game.spire.climbs import CONTENT, choose, inside, toughen
from tests.app.game.spire.scripts import Script

WIDTH, HEIGHT = 44, 17
"""The panel at 80x24, while the log is at its tallest."""


def panel(climb):
    return [row.plain for _, row in FightPanel(climb.active_room, Look()).rows(WIDTH, HEIGHT)]


def test_a_move_names_the_traits_that_it_would_set_off():
    room = Script("", traits=["sp_bronze_bell"]).climb.active_room
    assert follow_ups(room, "guard") == (["Bronze Bell"], [])
    assert follow_ups(room, "strike") == follow_ups(room, "retreat") == ([], [])


def test_a_move_names_the_foes_answer_only_when_it_is_due():
    room = Script("strike", monsters=["quartz_knight"]).climb.active_room
    assert follow_ups(room, "strike").hostile == ["Reflection"]
    assert follow_ups(room, "guard").hostile == []


@pytest.mark.parametrize(("wounds", "left"), [(0, 3), (2, 1), (3, 3)])
def test_a_foe_that_counts_shows_its_count(wounds, left):
    climb = Script(f"strike*{wounds}" * bool(wounds), monsters=["quartz_chime"]).climb
    assert any(f"Toll: {left} to go" in row for row in panel(climb))
    climb.hero.skills += ["sp_flurry", "sp_ember"]
    for move in ("strike", "cast:sp_flurry", "cast:sp_ember"):
        assert follow_ups(climb.active_room, move).hostile == ["Toll"] * (left == 1)


def test_a_wind_up_names_the_round_in_which_it_lands():
    climb = toughen(inside(depth=5, monsters=["quartz_colossus"], type="guardian", rank="guardian"))
    assert "in round 2" in " ".join(row[23:].strip() for row in panel(climb))
    choose(climb, "guard")
    assert climb.world.fight.round == 2 and not climb.world.fight.foes[0].status("sp_cracked")
    choose(climb, "guard")
    assert climb.world.fight.foes[0].status("sp_cracked")


@pytest.mark.parametrize(
    ("guardian", "summoned", "count"),
    [("carnelian_matriarch", "carnelian_clot", count) for count in (1, 2, 3)]
    + [("emerald_sovereign", "emerald_sapling", count) for count in (1, 2)],
)
def test_summons_keep_their_portraits_beside_a_guardian(guardian, summoned, count):
    climb = inside(depth=10, monsters=[guardian], type="guardian", rank="guardian")
    foes = climb.world.fight.foes
    foes += [make_foe(climb.world, summoned, 2 + n) for n in range(count)]
    rows = panel(climb)
    drawn = "\n".join(rows[:HEIGHT])
    for kind, times in ((guardian, 1), (summoned, count)):
        assert drawn.count(max(portrait_of(CONTENT, kind).rows, key=len).strip()) >= times
    assert drawn.count(f"{foes[-1].hp}/{foes[-1].max_hp}") == count


def test_a_sanctuary_reads_differently_in_each_domain():
    climbs = (
        inside(depth=depth, type="sanctuary", colour="white", feature="sanctuary")
        for depth in range(1, 26, DOMAIN_FLOORS)
    )
    assert len({room_text(climb, Look(), WIDTH).plain.splitlines()[0] for climb in climbs}) == 5


def test_gear_names_the_rune_that_it_would_cost_and_no_distance():
    climb = Script("", rune="sp_frost").climb
    other = replace(climb.hero.gear["weapon"], rune="arcs")
    words = item_words(climb.world, climb.hero, other)
    assert "another foe takes" in words and "you lose your rune of Frost" in words
    assert "you lose" not in item_words(climb.world, climb.hero, climb.hero.gear["weapon"])


def test_spells_keep_their_numbers_when_the_rack_of_scrolls_runs_out():
    climb = inside(type="puzzle", colour="indigo", puzzle="wards")
    before = [each.id for each in climb.options() if not each.role]
    climb.world.challenge.moves = list(range(len(climb.active_room.puzzle().rack)))
    assert [each.id for each in climb.active_room.options() if not each.role] == before
