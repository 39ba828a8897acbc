"""Each warden's mechanic, and the ways in which common foes help each other."""

import pytest

from app.game.spire.commands import Aim
from app.game.spire.rooms.foes import intent_of
from generation.spire.model import DOMAIN_FLOORS
from tests.app.game.spire.climbs import CONTENT
from tests.app.game.spire.scripts import Script, unmet
from tests.generation.spire.towers import sample

WARDENS = {
    "quartz_chime": ("strike*3", "strike*2 cast:last_stand", "+wounds"),
    "quartz_twin": ("foe_hp:200 strike", "strike", "+foes"),
    "quartz_knight": ("strike strike", "strike guard", "+foe_damage"),
    "carnelian_tick": ("strike", "crit guard", "+foe_damage"),
    "carnelian_barber": ("strike strike", "strike guard", "+wounds"),
    "sunstone_phoenix": ("kill", "strike", "+foes"),
    "sunstone_sundog": ("guard", None, "+foes +foe:haloed"),
    "citrine_censor": ("cast:ember", "strike", "+foe_damage +foe_power"),
    "citrine_clerk": ("strike strike", "strike cast:ember", "+wounds"),
    "citrine_headsman": ("hp:200 strike", "strike", "+wounds"),
    "emerald_fig": ("strike", "cast:ember", "+foe_damage"),
    "emerald_hive": ("strike*2", "cast:ember*2", "+foes"),
    "emerald_pitcher": ("mana:9 strike", "strike", "+wounds"),
}
BY_THEIR_MOVES = {"carnelian_heart", "sunstone_gnomon"}
HELPERS = {
    "quartz_crab": ("", "+other:sheltered"),
    "quartz_wisp": ("", "+other:lit"),
    "carnelian_boar": ("", "+other:sheltered"),
    "sunstone_mirage": ("", "+other:blurred"),
    "sunstone_scarab": ("kill", "+other:hardened"),
    "citrine_assessor": ("", "+other:lit"),
    "citrine_juror": ("kill", "+other:enraged"),
    "citrine_advocate": ("", "+other:represented"),
    "emerald_treant": ("", "+other:shaded"),
}
OPPORTUNISTS = {
    "quartz_hound": ("kill", "+other:enraged"),
    "quartz_golem": ("kill", "+other"),
    "carnelian_butcher": ("kill", "+other_damage"),
    "sunstone_lens": ("kill", "+other_power"),
    "citrine_coil": ("kill", "+other_power"),
    "emerald_orchid": ("kill", "+other +other_power"),
    "emerald_briar": ("kill", "+other:enraged"),
    "quartz_magpie": ("me:blinded strike", "+wounds"),
    "carnelian_leech": ("me:sp_bleeding strike", "+wounds +other"),
    "sunstone_lion": ("me:burning strike", "+wounds"),
    "citrine_bailiff": ("me:exposed strike", "+wounds"),
    "emerald_mantis": ("me:exposed strike", "+wounds"),
}
DUMMY = "quartz_urchin"


def played(script, *monsters, **options):
    return Script(script, monsters=monsters, **options)


@pytest.mark.parametrize("warden", WARDENS)
def test_a_warden_answers_one_way_of_fighting_and_not_another(warden):
    wrong, right, expected = WARDENS[warden]
    other = played(right, warden) if right else played(wrong, DUMMY)
    assert unmet(expected, played(wrong, warden).result(), other.result()) == []


def test_every_warden_is_tested_and_each_domain_has_two_or_more():
    wardens = [domain.wardens for domain in CONTENT.spire.domains.values()]
    assert min(map(len, wardens)) >= 2
    assert {id for each in wardens for id in each} == WARDENS.keys() | BY_THEIR_MOVES


def test_the_stray_heart_is_clenched_and_then_slack():
    fight, dealt = played("", "carnelian_heart", inert=False), set()
    for _ in range(6):
        before = fight.foes[0].hp
        fight.step_cast("comet")
        fight.hero.mana = 36
        dealt.add((before - fight.foes[0].hp, bool(fight.foes[0].status("sp_clenched"))))
    assert unmet("+foe:clenched +foe:exposed", fight.result(), played("").result()) == []
    assert 3 * min(dealt)[0] < max(dealt)[0]


def test_the_gnomon_counts_down_to_a_noon_that_no_stun_stops():
    fight, waits = played("", "sunstone_gnomon", inert=False), []
    while not waits or waits[-1]:
        if (intent := intent_of(fight.world, fight.foes[0])).name == "Noon":
            waits.append(intent.wait)
        before = fight.hero.hp
        fight.step_cast("stagger")
    assert waits == [3, 2, 1, 0] and before - fight.hero.hp > 30


def test_the_egg_hatches_unless_it_is_broken():
    fight = played("kill guard*3", "sunstone_phoenix")
    assert [foe.kind for foe in fight.world.fight.living] == ["sunstone_chick"]
    assert not played("kill cast:comet cast:comet", "sunstone_phoenix").world.fight


def test_the_sun_dog_is_eclipsed_when_its_last_false_sun_goes_out():
    fight = played("guard", "sunstone_sundog")
    for sun in (2, 3):
        assert not fight.result()["foe:stunned"]
        fight.do(Aim(sun))
        fight.step_cast("comet")
    assert fight.result()["foe:stunned"]


def test_what_is_summoned_shows_its_move_before_it_makes_it():
    assert played("kill", "sunstone_phoenix").hero.hp == 300


@pytest.mark.parametrize("helper", HELPERS)
def test_a_foe_helps_the_one_beside_it(helper):
    script, expected = HELPERS[helper]
    assert unmet(expected, played(script, helper, DUMMY).result(), Script(script).result()) == []


@pytest.mark.parametrize("foe", OPPORTUNISTS)
def test_a_foe_makes_use_of_what_befalls_the_others(foe):
    script, expected = OPPORTUNISTS[foe]
    having, lacking = played(script, DUMMY, foe), played("strike", DUMMY, foe)
    assert unmet(expected, having.result(), lacking.result()) == []


def test_own_wardens_keep_the_second_and_fourth_floors_and_are_never_met_twice():
    floors = sample(1)
    for first in range(0, len(floors), DOMAIN_FLOORS):
        own = CONTENT.spire.domains[floors[first].domain].wardens
        keepers = [floor.guardian.monsters[0].id for floor in floors[first : first + 4]]
        assert [id in own for id in keepers] == [False, True, False, True]
        assert keepers[1] != keepers[3]


def test_every_monster_has_a_portrait_of_its_own_and_a_guardian_a_large_one():
    portraits = CONTENT.spire.portraits
    for id, monster in CONTENT.monsters.items():
        if "spire" in monster.games:
            size = portraits[id].width, len(portraits[id].rows)
            assert size[1] == 11 if monster.boss else size[0] <= 13 and size[1] <= 4
    assert len({each.art for each in portraits.values()}) == len(portraits)
