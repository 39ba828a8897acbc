"""Each talent, relic, inborn trait, rank and rune: a script is played with it and without."""

import pytest

from app.game.core.describe import describe_trait
from tests.app.game.spire.climbs import CONTENT
from tests.app.game.spire.scripts import Script, unmet

VANGUARD = {
    "shield_bash": ("guard", "-foe"),
    "counterweight": ("guard", "-foe"),
    "dig_in": ("cast:stagger guard", "-waits +mana"),
    "set_spear": ("wind guard", "+foe:exposed"),
    "ringing_blow": ("cast:stagger", "-other"),
    "follow_through": ("cast:stagger", "-foe"),
    "spoiler": ("wind cast:stagger", "+mana -waits"),
    "third_knock": ("strike*3", "+foe:stunned"),
    "red_mist": ("hp:200 strike", "+me:enraged"),
    "too_stubborn": ("hp:1 strike", "+hp"),
    "scar_for_scar": ("hp:100 strike", "+hp"),
    "next": ("kill", "-other"),
    "wide_arc": ("cast:cleave", "+foe:bleeding +other:bleeding"),
    "forge_heat": ("foe:sp_seared strike", "-foe"),
    "wildfire": ("cast:brand", "+other:seared"),
    "quarryman": ("green:strength clear", "+max_hp +hp +efforts"),
    "blooded": ("clear", "+hp +mana"),
}
DUELLIST = {
    "measure": ("miss strike", "+me:poised"),
    "disdain": ("cast:flurry miss strike", "+mana -waits"),
    "parry": ("guard", "+me:en_garde -foe"),
    "feint": ("miss strike", "+foe:exposed"),
    "cut_and_thrust": ("crit strike", "-foe"),
    "anatomy": ("crit strike", "+foe:bleeding +foe:weakened"),
    "worry_the_wound": ("foe:sp_bleeding strike", "-foe"),
    "red_ribbon": ("foe:sp_bleeding kill", "+other:bleeding +hp"),
    "first_blood": ("miss strike", "+me:hidden -foe"),
    "exit_stage_left": ("kill", "+me:hidden"),
    "flourish": ("strike guard cast:flash", "-foe"),
    "third_cut": ("cast:flurry", "-foe"),
    "forked_step": ("cast:flash", "+other:stunned -other"),
    "stop_hit": ("wind strike", "+foe:stunned"),
    "coup_de_grace": ("foe_hp:90 strike", "-foe"),
    "showman": ("yellow:gauntlet speed", "+hp +mana +slips"),
    "light_feet": ("yellow:gauntlet clear", "-time +me:poised"),
}
ARCANIST = {
    "kindling": ("cast:ember", "+other:burning"),
    "pyre": ("foe:burning kill", "-other"),
    "thermal_shock": ("foe:burning cast:rime", "-foe"),
    "deep_winter": ("cast:rime", "+foe:chilled"),
    "ice_coat": ("cast:rime", "+me:warded"),
    "conductor": ("cast:rime cast:arc", "-foe"),
    "static": ("cast:ember*3", "-other"),
    "afterglow": ("kill", "+mana"),
    "burnt_offering": ("mana:3 cast:ember", "-other +hp"),
    "dregs": ("mana:15 cast:ember", "-foe"),
    "siphon": ("strike", "+mana"),
    "still_centre": ("cast:rime guard", "+mana -waits"),
    "brimming": ("strike", "+me:warded"),
    "overture": ("", "-foe -other"),
    "falling_stars": ("cast:comet", "+other:burning"),
    "eureka": ("blue:puzzle solve", "+mana +hp"),
    "marginalia": ("indigo:puzzle clear*3", "+power +insight"),
}
HEXER = {
    "catching": ("foe:sp_hexed kill", "+other:hexed"),
    "evil_eye": ("", "+foe:hexed"),
    "spite": ("strike", "+other:hexed"),
    "heavy_word": ("cast:hex", "+foe:weakened"),
    "pins": ("cast:hex strike", "-foe"),
    "ill_luck": ("miss cast:hex", "+foe:stunned"),
    "patience": ("cast:hex guard", "-foe"),
    "muttering": ("cast:sup guard", "+mana -waits"),
    "second_helping": ("cast:sup", "-other"),
    "glut": ("hp:430 cast:sup", "-other"),
    "sweetened": ("cast:hex cast:sup", "+mana"),
    "wake": ("kill", "+hp +mana"),
    "night_terrors": ("cast:palsy", "+foe:hexed +foe:chilled"),
    "bad_harvest": ("cast:reap", "+other:hexed"),
    "thirteenth_guest": ("red:hall time:8 /", "+foe:hexed +other:weakened"),
    "old_wives_tales": ("violet:puzzle clear", "+hp +mana"),
    "hedge_lore": ("green:strength clear", "+max_hp +me:mending"),
}
RELICS = {
    "butchers_tally": ("clear*4", "+damage +power"),
    "wolf_tooth": ("kill", "+me:enraged"),
    "leech_jar": ("kill", "+hp"),
    "headsmans_coin": ("foe_hp:80 cast:ember", "-foe"),
    "rusty_nail": ("strike*2", "+foe:bleeding"),
    "red_banner": ("", "+foe:exposed +other:exposed"),
    "bronze_bell": ("guard", "-foe -other"),
    "hedgehog_pin": ("strike", "-other"),
    "smiths_apron": ("wind guard", "+hp"),
    "masons_maul": ("cast:stagger", "-foe"),
    "drill_whistle": ("orange:gauntlet clear", "+me:warded"),
    "spiked_boss": ("guard", "-foe"),
    "cracked_hourglass": ("yellow:gauntlet clear", "-time"),
    "hares_foot": ("yellow:gauntlet speed", "+hp +slips"),
    "early_bird": ("red:hall", "+foe:exposed +foe:chilled"),
    "cats_whisker": ("miss strike", "-foe -other"),
    "thrown_glove": ("", "-foe"),
    "felt_slippers": ("clear floor", "-time"),
    "acorn": ("green:strength clear", "+max_hp"),
    "ox_yoke": ("green:strength lean", "+hp +efforts"),
    "moss_blanket": ("clear hp:50 floor", "+hp"),
    "trolls_knuckle": ("hp:100 strike", "+hp +me:warded"),
    "slow_candle": ("blue:puzzle time:6 solve", "+hp +max_hp"),
    "spare_skin": ("hp:1 strike", "+hp"),
    "brass_key": ("blue:puzzle solve*2", "-time"),
    "thinking_cap": ("blue:puzzle solve", "+hp +insight"),
    "abacus": ("blue:puzzle solve", "+me:prepared"),
    "escapement": ("strike guard cast:stagger", "+mana -waits"),
    "surveyors_glass": ("blue:puzzle clear floor", "+gold +revealed"),
    "philosophers_egg": ("blue:puzzle solve*2", "+max_mana +max_hp"),
    "bottomless_inkwell": ("indigo:puzzle clear", "+mana +max_mana"),
    "tuning_fork": ("cast:ember*3", "+mana"),
    "cracked_prism": ("cast:ember", "-other"),
    "martyrs_thread": ("scar", "+power +damage"),
    "frost_locket": ("cast:stagger", "+foe:chilled"),
    "bottled_storm": ("guard*3", "-foe -other"),
    "loaded_die": ("miss strike", "+blows"),
    "fools_cap": ("violet:puzzle clear", "+gold +hp"),
    "misers_cosh": ("rich strike", "-foe"),
    "glass_dagger": ("clear floor", "-hp +damage +power"),
    "two_faced_mask": ("me:blinded", "+foe:stunned -conditions"),
    "borrowed_time": ("red:hall time:8 /", "+me:enraged +me:warded"),
}
INBORN = {
    "born_lucky": ("", "+critical -max_hp"),
    "big_boned": ("", "+max_hp -insight"),
    "bookish": ("blue:puzzle solve", "+mana +insight -force"),
    "late_riser": ("", "+free +me:weakened"),
    "hasty": ("", "-free +me:poised"),
    "light_fingered": ("blue:puzzle clear", "+gold -charm"),
    "hot_blooded": ("strike", "+me:enraged -armour"),
    "fey": ("luck cast:ember", "+mana -max_hp"),
    "homesick": ("white:sanctuary time:6 choice:2", "+hp"),
    "tumbler": ("yellow:gauntlet speed", "+mana +slips -efforts"),
}
RULES = {
    "rule_quartz": ("kill", "-other"),
    "rule_carnelian": ("kill", "+hp"),
    "rule_sunstone": ("", "-free +foresight"),
    "rule_citrine": ("after_the_same clear", "-time"),
    "rule_emerald": ("kill", "+foes"),
    "light_sleepers": ("", "-free"),
    "vendetta": ("kill", "+other:enraged"),
    "thin_air": ("clear floor", "-hp"),
    "last_gasp": ("foe_hp:100 strike", "+foe:warded"),
    "long_memory": ("strike*2", "+foe_damage"),
}
RUNES = {
    "splinters": ("cast:ember", "-other"),
    "sundering": ("strike*4", "+foe:exposed"),
    "the_well": ("strike", "+mana"),
    "frost": ("strike*3", "+foe:chilled"),
    "brambles": ("strike", "-other"),
    "wariness": ("", "+me:warded"),
    "calm": ("me:blinded guard", "-conditions +mana"),
    "smoke": ("hp:100 strike", "+me:hidden"),
    "grudges": ("strike*2", "+me:poised"),
    "the_hearth": ("white:sanctuary choice:2", "+hp +mana"),
}
TALENTS = {"vanguard": VANGUARD, "duellist": DUELLIST, "arcanist": ARCANIST, "hexer": HEXER}
TRAITS = VANGUARD | DUELLIST | ARCANIST | HEXER | RELICS | INBORN | RULES
SPIRE_TRAITS = [trait for trait in CONTENT.traits.values() if "spire" in trait.games]


@pytest.mark.parametrize("name", TRAITS)
def test_a_trait_does_what_it_says(name):
    script, expected = TRAITS[name]
    having = Script(script, [f"sp_{name}"])
    assert unmet(expected, having.result(), Script(script).result()) == []
    trait = CONTENT.traits[f"sp_{name}"]
    assert describe_trait(CONTENT, trait, having.hero) or trait.foe_traits


@pytest.mark.parametrize("name", RUNES)
def test_a_rune_does_what_it_says(name):
    script, expected = RUNES[name]
    assert (
        unmet(expected, Script(script, rune=f"sp_{name}").result(), Script(script).result()) == []
    )


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("blooded", "green:strength clear"),
        ("red_banner", "orange:arena"),
        ("early_bird", "red:hall time:8 /"),
        ("borrowed_time", "red:hall"),
        ("set_spear", "guard"),
        ("flourish", "strike guard strike"),
        ("spoiler", "cast:stagger"),
        ("misers_cosh", "strike"),
        ("eureka", "blue:puzzle yield"),
        ("rule_citrine", "clear"),
        ("rule_carnelian", "white:sanctuary choice:0"),
        ("long_memory", "strike guard strike"),
    ],
)
def test_a_trait_does_nothing_where_its_rule_does_not_hold(name, script):
    assert Script(script, [f"sp_{name}"]).result() == Script(script).result()


def test_the_blood_price_is_paid_for_a_room_with_no_fight_but_never_kills():
    left = [Script(f"blue:puzzle hp:{hp} solve", ["sp_rule_carnelian"]).hero.hp for hp in (300, 2)]
    assert left == [283, 1]


def test_every_trait_and_rune_is_in_a_table_here():
    tested = {f"sp_{name}" for name in TRAITS}
    assert {trait.id for trait in SPIRE_TRAITS if trait.kind != "modifier"} == tested
    own_runes = {id for id, rune in CONTENT.runes.items() if rune.games == ("spire",)}
    assert own_runes == {f"sp_{name}" for name in RUNES}
    for calling in CONTENT.playable("spire"):
        talents = {trait.id for trait in SPIRE_TRAITS if calling in trait.classes}
        assert talents == {f"sp_{name}" for name in TALENTS[calling]} and len(talents) >= 15
