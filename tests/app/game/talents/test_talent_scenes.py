"""Every talent has a scene whose outcome holds with the talent, and does not hold without it."""

# ruff: noqa: E501 (a scene is easiest to read on one line)

import pytest

from generation.content.loader import load_content
from tests.app.game.scenes import gift
from tests.app.game.talents.talent_scenes import (
    Played,
    Scene,
    aims_at,
    cast,
    cooling,
    die,
    drink,
    frail,
    give,
    hallow,
    hit,
    put,
    shoot,
    wait,
    wake,
)  # fmt: skip

BASH, DART, SMITE = cast("shield_bash", "A"), cast("arcane_dart", "A"), cast("smite", "A")
KILL = [frail("A"), hit]
STRUCK = [wake("A"), wait]
MISSED = [die(1), wake("A"), wait]
DYING = [frail("@"), wake("A"), hit]
SNEAK = [put("A", aware=False), hit]
WOUNDED, DRAINED = put("@", hp=100), put("@", mana=12)

# fmt: off
FIGHTER = {
    "carry_through": Scene("@AB...", [BASH], lambda s: s.moved("B") == 2 and s.became("B", "stunned")),
    "anvil": Scene("@A", [BASH], lambda s: s.became("A", "exposed")),
    "rebound": Scene("@A", [BASH], lambda s: s.wait_for("shield_bash") == 2),
    "hound": Scene("@A...", [BASH], lambda s: s.moved("@") == 2 and s.blows("A")),
    "heavy_hand": Scene("@A...", [hit, hit, hit], lambda s: s.moved("A") == 2 and s.blows("A") == 3),
    "battering_ram": Scene("@..A...", [cast("charge", "A")], lambda s: s.moved("A") == 2),
    "grapnel": Scene("@...A", [cast("grapnel", "A")], lambda s: s.moved("A") == -3),
    "cleave": Scene("B@A", KILL, lambda s: s.blows("B") == 1),
    "headlong": Scene("@A", [cooling("charge", 9), *KILL], lambda s: not s.wait_for("charge")),
    "thick_of_it": Scene("B@A", [hit], lambda s: s.wounds("B")),
    "eye_of_the_storm": Scene("..B@A..", [cast("whirlwind")], lambda s: (s.moved("B"), s.moved("A")) == (-2, 2)),
    "brace": Scene("@.A", STRUCK, lambda s: s.blows("A") and not s.wounds("@")),
    "parting_blow": Scene("@A...", [give("A", "frightened"), *STRUCK], lambda s: s.blows("A")),
    "back_to_the_wall": Scene("@A", MISSED, lambda s: s.blows("A")),
    "read_the_blow": Scene("@.A", [aims_at("A", (2, 1)), wait], lambda s: s.became("A", "exposed")),
    "blood_rage": Scene("@A", [WOUNDED, *STRUCK], lambda s: s.became("@", "enraged")),
    "taste_of_blood": Scene("@A", [WOUNDED, give("@", "enraged"), *KILL], lambda s: s.regained()),
    "last_stand": Scene("@A", DYING, lambda s: s.hero.alive),
    "room_to_breathe": Scene("@A...", [cast("second_wind")], lambda s: s.moved("A") == 2 and s.took_no_time),
    "firebrand": Scene("@A", [cast("pitch_blade"), hit], lambda s: s.became("A", "burning")),
    "fan_the_flames": Scene("@A.B", [give("A", "burning"), hit], lambda s: s.became("B", "burning")),
    "hold_under": Scene("@A", [hit], lambda s: s.became("A", "snared"), wet="A"),
    "shieldbearer": Scene("@A", [BASH], lambda s: s.became("@", "warded")),
    "iron_echo": Scene("@A", STRUCK, lambda s: s.wounds("A")),
    "tremor": Scene("B.@A", [BASH], lambda s: s.became("B", "stunned")),
    "berserker": Scene("@A", KILL, lambda s: s.took_no_time),
    "rampage": Scene("@A..B", [give("@", "enraged"), *KILL], lambda s: s.moved("@") == 3 and s.blows("B")),
    "red_terror": Scene("@A.B", KILL, lambda s: s.became("B", "frightened")),
}
ROGUE = {
    "decoy": Scene("..@.A", [cast("vanish")], lambda s: s.allies == ["scarecrow"]),
    "flash_powder": Scene("@A", [cast("vanish")], lambda s: s.became("A", "blinded")),
    "clean_kill": Scene("@A", [give("@", "hidden"), *KILL], lambda s: s.hero.status("hidden")),
    "patience": Scene(".@A", [lambda s: s.world.change_terrain({(2, 1): "tall_grass"}), wait], lambda s: s.became("@", "hidden")),
    "lick_wounds": Scene("@", [WOUNDED, cast("vanish")], lambda s: s.regained()),
    "play_dead": Scene("@A", DYING, lambda s: s.hero.alive and s.hero.status("hidden")),
    "light_feet": Scene("@.A", [aims_at("A", (2, 1)), wait], lambda s: s.became("@", "hidden")),
    "open_vein": Scene("@A", SNEAK, lambda s: s.became("A", "bleeding")),
    "twist_the_knife": Scene("@A", [give("A", "slowed"), hit], lambda s: s.wounds("A") == 2),
    "dregs": Scene("@A", [drink, hit], lambda s: s.became("A", "poisoned")),
    "bad_blood": Scene("@AB", [give("A", "slowed"), *KILL], lambda s: s.became("B", "bleeding")),
    "feint": Scene("@A", [die(1), hit], lambda s: s.became("A", "exposed")),
    "trip": Scene("@.A", STRUCK, lambda s: s.became("A", "stunned")),
    "roll_and_cut": Scene("@..A", [cast("tumble", (3, 1))], lambda s: s.blows("A")),
    "holed_pocket": Scene("@A", [cast("vanish")], lambda s: s.cloud("A") == "caltrops"),
    "ricochet": Scene("@..A/...B", [shoot("A")], lambda s: s.wounds("B")),
    "pinning_shot": Scene("@..A", [shoot("A")], lambda s: s.became("A", "snared")),
    "cloud_of_grit": Scene("@A.B", [cast("dirty_trick", "A")], lambda s: s.became("B", "blinded")),
    "blind_panic": Scene("@A", [cast("dirty_trick", "A")], lambda s: s.became("A", "confused")),
    "mudlark": Scene("@A", [hit], lambda s: s.became("A", "blinded"), wet="@"),
    "cutpurse": Scene("@A", SNEAK, lambda s: s.hero.gold == 8),
    "grease": Scene("@...A", [cast("grease", "A"), cast("torch", "A")], lambda s: s.wounds("A", "fire")),
    "nightblade": Scene("@A", SNEAK, lambda s: s.took_no_time),
    "ambush": Scene("@..A", [wait], lambda s: s.became("@", "hidden")),
    "dread": Scene("@A.B", SNEAK, lambda s: s.became("B", "frightened")),
    "saboteur": Scene("@..AC", [cast("petard", "A")], lambda s: s.ground((5, 1)) == "rubble" and s.became("A", "stunned")),
    "nails": Scene("@..A", [cast("petard", "A")], lambda s: s.became("A", "bleeding"), with_traits=["saboteur"]),
    "short_fuse": Scene("@A", [cooling("petard", 9), *KILL], lambda s: not s.wait_for("petard")),
}
CLERIC = {
    "zeal": Scene("@A", [DRAINED, hit], lambda s: s.regained("mana")),
    "afterglow": Scene("@A", [SMITE, hit], lambda s: s.wounds("A", "holy") == 2),
    "chain_of_light": Scene("@A.B.D", [SMITE], lambda s: s.wounds("B", "holy") and not s.wounds("D")),
    "dazzle": Scene("@A", [SMITE, SMITE], lambda s: s.became("A", "blinded")),
    "last_rites": Scene("@A", [WOUNDED, frail("A"), SMITE], lambda s: s.regained() and s.regained("mana")),
    "searing_mercy": Scene("@.A", [WOUNDED, cast("mend")], lambda s: s.wounds("A", "holy")),
    "brimming_cup": Scene("@.A", [cast("mend")], lambda s: s.became("@", "warded")),
    "lingering_grace": Scene("@", [cast("mend")], lambda s: s.became("@", "mending")),
    "swift_prayer": Scene("@", [cast("mend")], lambda s: s.took_no_time),
    "unasked": Scene("@A", [WOUNDED, *STRUCK], lambda s: s.regained()),
    "deliverance": Scene("@A..", DYING, lambda s: s.hero.alive and s.moved("A") == 2),
    "the_other_cheek": Scene("@A", [*STRUCK, wait, wait], lambda s: s.wounds("A", "holy") == 1),
    "vigil": Scene("@..A", [wait], lambda s: s.became("@", "warded")),
    "absolution": Scene("@", [give("@", "slowed")], lambda s: not s.hero.statuses),
    "stillness": Scene("@..A", [DRAINED, wait], lambda s: s.regained("mana")),
    "grave_blessing": Scene("@AB", KILL, lambda s: s.cloud("B") == "hallow"),
    "holy_ground": Scene("@", [WOUNDED, cast("consecrate")], lambda s: s.regained()),
    "cast_down": Scene("@A", [cast("rebuke")], lambda s: s.became("A", "stunned")),
    "no_refuge": Scene("@A...", [cast("rebuke")], lambda s: s.wounds("A", "holy") == 2),
    "font": Scene("@..A", [cast("asperge", "A")], lambda s: s.wounds("A", "holy") == 2),
    "handbell": Scene("B.@A", [cast("ring_handbell")], lambda s: s.became("B", "stunned")),
    "templar": Scene("@A", [hit, hit], lambda s: s.wounds("A", "holy") == 1),
    "shield_of_faith": Scene("@A", MISSED, lambda s: s.wounds("A", "holy")),
    "crusade": Scene("@A", KILL, lambda s: s.became("@", "warded") and s.became("@", "enraged")),
    "anchorite": Scene("@.A", STRUCK, lambda s: s.cloud("@") == s.cloud("A") == "hallow"),
    "threshold": Scene("@.A", [hallow, *STRUCK], lambda s: s.became("A", "weakened")),
    "sanctuary": Scene("@", [hallow, wait], lambda s: s.became("@", "warded")),
}
WIZARD = {
    "forked_dart": Scene("@.A.B/..D..", [DART], lambda s: s.wounds("B") and s.wounds("D"), wet="A"),
    "through_and_through": Scene("@.AB", [DART], lambda s: s.wounds("B", "arcane")),
    "blunt_dart": Scene("@A..", [DART, DART], lambda s: s.moved("A") == 1),
    "long_shot": Scene("@...A", [DART], lambda s: s.wounds("A") == 2),
    "soul_tap": Scene("@A", [DRAINED, frail("A"), DART], lambda s: s.regained("mana")),
    "shatter": Scene("@A", [give("A", "slowed"), DART], lambda s: s.wounds("A", "cold")),
    "deep_freeze": Scene("B.@A", [cast("frost_nova")], lambda s: s.became("A", "stunned") and not s.became("B", "stunned")),
    "hoarfrost": Scene("@A", STRUCK, lambda s: s.became("A", "slowed")),
    "cold_snap": Scene("@A.B", [give("A", "slowed"), *KILL], lambda s: s.wounds("B", "cold")),
    "afterimage": Scene("A@..", [cast("blink", (4, 1))], lambda s: s.allies == ["scarecrow"]),
    "no_time_at_all": Scene("@...", [cast("blink", (4, 1))], lambda s: s.took_no_time),
    "contingency": Scene("....@A", DYING, lambda s: s.hero.alive and s.moved("@")),
    "static": Scene("@A", [DART, DART, DART], lambda s: s.wounds("A", "shock") == 1),
    "arc": Scene("@.A/..B", [cast("lightning", "A")], lambda s: s.wounds("B", "shock")),
    "thunderstruck": Scene("@.A", [cast("lightning", "A")], lambda s: s.became("A", "stunned")),
    "rainmaker": Scene("@...A", [cast("cloudburst", "A"), cast("kindle", "A")], lambda s: s.wounds("A", "shock")),
    "tinder": Scene("@.A", [cast("kindle", "A")], lambda s: s.became("A", "burning")),
    "wildfire": Scene("@A.B", [give("A", "burning"), *KILL], lambda s: s.became("B", "burning")),
    "salamander": Scene("@", [give("@", "burning")], lambda s: [x.id for x in s.hero.statuses] == ["fireproof"]),
    "rap_on_the_knuckles": Scene("@A..", [DRAINED, hit], lambda s: s.regained("mana") and s.moved("A") == 2),
    "red_ink": Scene("@", [DRAINED, cast("bloodletting")], lambda s: s.regained("mana") and s.wounds("@")),
    "bottom_of_the_barrel": Scene("@A", [DRAINED, DART], lambda s: s.regained("mana")),
    "stormcaller": Scene("@A", [DART, DART], lambda s: s.wounds("A", "shock") and s.hero.health == 1, wet="@A"),
    "dynamo": Scene("@.A", [cast("lightning", "A")], lambda s: s.regained("mana")),
    "thunderclap": Scene("@.A...", STRUCK, lambda s: s.wounds("A", "shock") and s.moved("A") == 2),
    "winterborn": Scene("@.A", [DART], lambda s: s.became("A", "slowed")),
    "black_ice": Scene("@A....", [cast("frost_nova")], lambda s: s.ground((3, 1)) == "ice" and s.moved("A") == 2),
    "glacier": Scene("@A", [cast("frost_nova")], lambda s: s.became("@", "warded")),
}
# fmt: on
SCENES = FIGHTER | ROGUE | CLERIC | WIZARD
CLASSES = ("fighter", "rogue", "cleric", "wizard")


def talents_of_class(calling, kind):
    traits = load_content().traits.values()
    return [t for t in traits if calling in t.classes and t.kind == kind and "crawl" in t.games]


@pytest.mark.parametrize("talent", SCENES)
def test_a_talent_changes_its_scene(talent):
    scene, (calling, *_) = SCENES[talent], load_content().traits[talent].classes
    assert scene.shows(Played(scene, calling, [talent]))
    assert not scene.shows(Played(scene, calling, []))


@pytest.mark.parametrize("calling", CLASSES)
def test_a_class_has_two_paths_and_18_talents_each_with_a_scene_and_more_than_numbers(calling):
    talents, paths = talents_of_class(calling, "talent"), talents_of_class(calling, "path")
    assert len([talent for talent in talents if not talent.needs]) >= 18 and len(paths) == 2
    for each in talents + paths:
        assert each.id in SCENES and (each.triggers or each.skills)
    for path in paths:
        assert sum(path.id in talent.needs for talent in talents) >= 2


def test_a_bash_that_carries_through_goes_on_to_a_second_foe_and_never_back_to_the_first():
    assert Played(Scene("..B@A..", [BASH], None), "fighter", ["carry_through"]).moved("B") == -2
    assert not Played(Scene("@A", [BASH], None), "fighter", ["carry_through"]).fired


def test_a_berserker_s_blows_heal_only_below_half_health():
    def heals(*steps):
        scene = Scene("@A", [lambda s: gift(s.game, damage=20), *steps, hit], None)
        return Played(scene, "fighter", ["berserker"]).regained()

    assert heals(put("@", hp=10)) and not heals(lambda s: setattr(s.hero, "hp", s.hero.max_hp - 5))
