from app.game.core.actor import Item
from app.game.core.commands import Use
from app.game.core.conditions import add_status
from app.game.core.events import Attacked, Refused
from app.game.spire.commands import Aim, Go, Scarred
from app.game.spire.rooms.foes import intent_of
from tests.app.game.spire.climbs import (
    CONTENT,
    before_guardian,
    choose,
    inside,
    option,
    rolling,
    toughen,
)


def facing_a_crush():
    climb = rolling(inside(monsters=["quartz_golem"]), 0.5)
    golem = climb.world.fight.target
    golem.intent, golem.wait, golem.cooldowns = "sp_crush", 0, {}
    return climb, golem


def test_every_domain_has_five_enemies_and_a_guardian():
    for tier, domain in enumerate(CONTENT.spire.domains.values(), 1):
        assert len(CONTENT.monster_pool("spire", tier)) >= 5
        assert CONTENT.monsters[domain.guardian].tier == tier


def test_a_foe_does_what_it_showed_and_a_guard_takes_a_quarter():
    climb, golem = facing_a_crush()
    assert intent_of(climb.world, golem)[:3] == ("Crush", 14, (4, 24))
    choose(climb, "strike")
    guarded, _ = facing_a_crush()
    choose(guarded, "guard")
    assert [each.hero.max_hp - each.hero.hp for each in (climb, guarded)] == [16, 4]
    assert guarded.hero.status("sp_poised")


def test_a_stun_breaks_the_move():
    climb, golem = facing_a_crush()
    choose(climb, "cast:sp_stagger")
    assert climb.hero.hp == climb.hero.max_hp and golem.intent is None


def test_aiming_is_free_and_a_fight_bars_the_doors():
    climb = rolling(inside(monsters=["quartz_crab", "quartz_golem"]), 0.5)
    assert climb.do(Aim(2)) == [] and isinstance(climb.do(Go(0))[0], Refused)
    choose(climb, "strike")
    assert [foe.hp < foe.max_hp for foe in climb.world.fight.foes] == [False, True]


def test_a_retreat_leaves_the_room_uncleared_and_its_foes_whole():
    climb = rolling(inside(monsters=["quartz_golem"]), 0.6)
    choose(climb, "strike", "retreat")
    assert climb.world.here.room == 0 and isinstance(climb.do(Go(2))[0], Refused)
    climb.do(Go(1))
    assert climb.world.fight.target.health == 1


def test_an_item_takes_the_turn_and_the_bell_cannot_be_rung():
    climb = toughen(inside("duellist", monsters=["quartz_golem"]))
    climb.hero.pack = [Item("sp_escape_bell"), Item("sp_fire_flask")]
    assert climb.do(Use(0)) == [Refused("The Bell cannot be heard over a fight.")]
    rolling(climb, 0).do(Use(1))
    assert climb.world.fight.round == 2 and climb.world.fight.target.status("sp_seared")


def test_speed_wins_a_yellow_arena_and_the_ground_fights_in_an_orange_one():
    climb = rolling(inside("duellist", monsters=["quartz_golem"], colour="yellow"), 0.9)
    assert not any(isinstance(event, Attacked) for event in choose(climb, "guard"))
    climb = rolling(inside(monsters=["quartz_crab"], colour="orange", hazards=("darts",)), 0)
    choose(climb, "strike", "strike")
    assert climb.hero.health == 1
    choose(climb, "strike")
    assert climb.hero.health < 1


def test_casting_into_the_last_tenth_scars_and_is_warned_of():
    climb = toughen(inside("arcanist", monsters=["emerald_treant"]))
    hero, most = climb.hero, climb.hero.max_mana
    hero.mana = 4
    assert not option(climb, "cast:sp_ember").risky and option(climb, "cast:sp_rime").risky
    assert Scarred(2) in choose(climb, "cast:sp_rime")
    assert hero.max_mana == most - 2


def test_each_room_past_the_sixth_strengthens_the_guardian():
    health = [before_guardian(5, time=rooms).world.fight.target.max_hp for rooms in (0, 6, 7, 8)]
    assert health[0] == health[1] < health[2] < health[3]


def guard_until(climb, condition):
    for _ in range(12):
        if condition(climb.world.fight.foes[0]):
            return True
        choose(climb, "guard")
    return False


def test_the_colossus_cracks_itself_open():
    assert guard_until(toughen(before_guardian(5)), lambda boss: boss.stat("soak") == 0)


def test_the_matriarch_s_brood_feeds_her_and_dies_with_her():
    climb = toughen(before_guardian(10))
    climb.world.fight.target.hp = 1
    assert guard_until(climb, lambda boss: len(climb.world.fight.living) == 3 and boss.hp > 1)
    climb.world.fight.foes[0].hp = 1
    choose(rolling(climb, 0.9), "strike")
    assert not climb.world.fight and climb.state.guardians == 1


def test_the_heliarch_keeps_growing():
    assert guard_until(toughen(before_guardian(15)), lambda boss: boss.stat("damage") >= 9)


def test_the_magistrate_bans_steel_and_then_spells():
    climb = toughen(before_guardian(20))
    assert guard_until(
        climb, lambda boss: boss.stat("resist_slash") > 0 == boss.stat("resist_fire")
    )
    assert guard_until(
        climb, lambda boss: boss.stat("resist_fire") > 0 == boss.stat("resist_slash")
    )


def test_the_sovereign_regrows_unless_it_bleeds_and_beating_it_wins():
    climb = toughen(before_guardian(25))
    boss = climb.world.fight.target
    boss.hp = 500
    choose(climb, "guard")
    assert boss.hp == 510
    add_status(climb.world, boss, "sp_bleeding", 2)
    choose(climb, "guard")
    assert boss.hp < 510
    boss.hp = 1
    choose(rolling(climb, 0.9), "strike")
    assert climb.state.outcome == "won" and climb.bequest().gold > 0


def test_uncleared_doors_go_dark_when_the_guardian_falls_but_going_back_is_free():
    climb = before_guardian(5)
    climb.world.fight.target.hp = 1
    choose(rolling(climb, 0.9), "strike", "back")
    other = next(
        room for room in climb.world.floor.neighbours(0) if room not in climb.world.here.cleared
    )
    assert climb.do(Go(other)) == [Refused("It went dark when the guardian fell.")]
    climb.do(Go(0))
    assert climb.world.here.room == 0


def test_a_retreat_does_not_offer_an_encounter_s_pay_again():
    climb = toughen(inside(type="encounter", feature="toll", monsters=["quartz_crab"]))
    choose(climb, "choice:2", "retreat")
    climb.do(Go(1))
    assert climb.world.fight


def test_a_retreat_after_a_kill_counts_as_a_room_so_that_kills_cannot_be_farmed():
    climb = rolling(toughen(inside(monsters=["quartz_wisp", "carnelian_nurse"])), 0.9)
    choose(climb, "retreat", "door:1")
    assert climb.world.here.time == 0
    choose(climb, "strike", "retreat")
    assert climb.world.here.time == 1
