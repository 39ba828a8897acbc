"""The trigger mechanism itself, on traits that are written here as a designer would."""

from dataclasses import replace

import pytest
import tomli

from app.game.core.actor import Item
from app.game.core.describe import describe_item, describe_trait
from app.game.core.effect_words import EFFECT_WORDS
from app.game.core.events import Triggered
from app.game.core.stats import refresh
from app.game.core.traits import add_trait, remove_trait
from app.game.core.trigger_conditions import is_registered
from app.game.core.trigger_words import describe_trigger
from app.game.core.triggers import MAX_CHAIN, begin_floor
from app.game.grid.attack_estimates import forecast
from app.game.grid.describe import describe_monster
from app.game.grid.effects import GRID_HANDLERS
from app.game.grid.narration import narrate
from app.game.grid.previews import preview_skill
from app.game.spire import climb  # noqa: F401 (it registers the Spire's tests)
from generation.content.loader import load_content
from generation.content.runes import RuneDef
from generation.content.schema import BadKey, build_fields
from generation.content.traits import TraitDef
from generation.content.trigger_terms import TESTS
from generation.errors import ContentError
from tests.app.game.scenes import of
from tests.app.game.talents import talent_scenes as s
from tests.app.game.talents.talent_scenes import Played, Scene, content_with_dummy

ZAP = 'then = [{ kind = "damage", dice = "1" }]'
COIN = 'to = "self", then = [{ kind = "gold" }]'


def triggers(*written):
    table = tomli.loads(f"triggers = [{', '.join(f'{{ {each} }}' for each in written)}]")
    return build_fields(TraitDef, table, vars(load_content()))["triggers"]


def play(rows, steps, *written, **more):
    """The hero has the trait "test", made of the written triggers."""
    base = content_with_dummy()
    trait = TraitDef(id="test", name="Test", triggers=triggers(*written))
    content = replace(base, traits=base.traits | {"test": trait}, **more)
    return Played(Scene(rows, steps, None), "fighter", ["test"], content)


def copies_trait_to(letter):
    return lambda played: add_trait(played.world, played.who[letter], "test")


@pytest.mark.parametrize(
    ("limit", "coins"),
    [("chance = 100", 6), ("chance = 0", 0), ("every = 3", 2), ("cooldown = 2", 3),
     ('once = "fight"', 1), ('of = ["shot"]', 0), ('if = ["other below 50"]', 0),
     ('if = ["not other below 50%", "wearing shield"]', 6)],
)  # fmt: skip
def test_limits_on_six_hits(limit, coins):
    assert play("@A", [s.hit] * 6, f'when = "hit", {limit}, {COIN}').hero.gold == coins


def test_once_a_fight_and_once_a_floor_come_back_with_the_next():
    rules = (f'when = "wait", once = "{period}", {COIN}' for period in ("fight", "floor", "run"))
    steps = [s.wait, s.wait, s.frail("A"), s.hit, s.wait]
    steps += [lambda played: begin_floor(played.world, played.hero), s.wait]
    fired = [key[-1] for key in play("@A", steps, *rules).fired]
    assert fired == ["0", "1", "2", "0", "0", "1"]


def test_a_fight_begins_when_a_waking_foe_is_seen_and_ends_with_the_last():
    steps = [s.wait, s.wait, s.frail("A"), s.hit, s.wait]
    played = play("@A", steps, f'when = "fight_start", {COIN}', f'when = "fight_end", {COIN}')
    assert played.fired == ["trait.test.0", "trait.test.1"]


def test_one_that_finds_no_target_is_not_spent_or_told():
    played = play("@A", [s.hit], f'when = "hit", to = "nearest_to_other", once = "run", {ZAP}')
    assert not played.fired and not played.hero.spent_triggers


def test_two_who_answer_wounds_with_wounds_each_answer_once():
    played = play("@A", [copies_trait_to("A"), s.hit], f'when = "hurt", {ZAP}')
    assert len(played.fired) == 2


def test_a_chain_of_many_triggers_is_cut_short():
    rules = [f'when = "wait", to = "foes", {ZAP}'] + [f'when = "damage", {ZAP}'] * 12
    assert len(play("@A", [s.wait], *rules).fired) == MAX_CHAIN


def test_the_log_names_a_trigger_once_for_a_run_of_firings():
    played = play("B@A", [s.cast("whirlwind")], f'when = "hit", {ZAP}')
    assert len(played.fired) == 2
    assert [line.text for line in narrate(of(Triggered, played.events))] == ["Test!"]


def test_a_free_action_each_turn_does_not_stop_time():
    rule = 'when = "turn", to = "self", then = [{ kind = "free_action" }]'
    played = play("@.A", [copies_trait_to("A"), s.wake("A"), *[s.wait] * 6], rule)
    assert played.game.state.turns == 3


def test_a_bows_rune_answers_to_shots_alone_and_is_described():
    def arm(played):
        played.hero.gear["bow"] = Item("sling", rune="test")
        refresh(played.world, played.hero)

    rune = RuneDef(id="test", name="Spite", triggers=triggers(f'when = "hit", {ZAP}'))
    played = play("@A", [arm, s.hit, s.shoot("A"), s.hit], runes={"test": rune})
    assert played.fired == ["rune.test.0"]
    lines = describe_item(played.game.content, played.hero, played.hero.gear["bow"])
    assert any("On a hit: the foe takes 1 arcane damage." in line for line in lines)


def test_a_monsters_trait_is_told_in_the_log_and_under_the_cursor_until_it_is_removed():
    played = play("@A", [copies_trait_to("A"), s.hit], f'when = "struck", {ZAP}')
    dummy, view = played.who["A"], played.game.view
    assert [line.text for line in narrate(of(Triggered, played.events))] == ["The dummy: Test!"]
    assert (
        "Test: On taking a hit: the foe takes 1 arcane damage."
        in describe_monster(view, dummy).lines
    )
    remove_trait(played.world, dummy, "test")
    assert dummy.moments == ()


def test_the_odds_count_what_triggers_add_to_each_sides_blows():
    def fight(*steps):
        played = play("@A", steps, 'when = "hit", then = [{ kind = "damage", dice = "50" }]')
        return forecast(played.game.content, played.hero, played.who["A"])

    plain = fight(lambda played: remove_trait(played.world, played.hero, "test"))
    assert fight().turns < plain.turns / 4
    assert fight(copies_trait_to("A")).wounds > 10 * fight().wounds


def test_the_preview_of_a_skill_shows_what_a_trigger_would_set_off_and_changes_nothing():
    rule = 'when = "skill_hit", every = 2, to = "area", radius = 1, then = [{ kind = "stimulus", stimulus = "fire" }]'  # noqa: E501
    played = play("@Ao/..o", [], rule)
    game, bash = played.game, load_content().skills["grapnel"]
    add_trait(game.world, game.hero, "grapnel")
    for expected in (False, True):
        chain, added = preview_skill(game.view, bash, played.at("A"))
        assert bool(added) == ((3, 2) in chain.danger) == expected
        game.do(s.cast("grapnel", "A")(played))
        assert (played.cloud((3, 2)) == "fire") == expected


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ('when = "hit", of = ["critical"], if = ["other has stunned", "not in shallow_water"], '
         'chance = 30, once = "floor", power = "1d4", growth = 2, '
         'then = [{ kind = "push" }, { kind = "heal", on = "self" }]',
         "On a critical hit, if the foe is stunned and you are not in shallow water: "
         "it is pushed 1 tile; you heal 3d4 (30%, once a floor)."),
        ('when = "hurt", of = ["arcane"], to = "foes", radius = 2, share = 50, every = 2, '
         'then = [{ kind = "damage", element = "fire" }, { kind = "cloud", cloud = "smoke" }]',
         "On taking arcane damage: every foe within 2 takes 50% of that amount as fire damage; "
         "smoke within 2 for 1 turn (every second time)."),
    ],
)  # fmt: skip
def test_words_come_from_the_data(written, words):
    assert describe_trigger(load_content(), *triggers(written), level=4) == words


def test_every_effect_has_words_every_test_has_an_answer_and_no_description_has_a_blank():
    content, hero = load_content(), play("@", []).hero
    assert not GRID_HANDLERS.keys() - EFFECT_WORDS.keys()
    assert [test for test in TESTS if not is_registered(test)] == []
    for trait in content.traits.values():
        assert not set("{}") & set(" ".join(describe_trait(content, trait, hero))), trait.id


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        (f'when = "hitt", {ZAP}', 'is not a moment.*"hit"'),
        (f'when = "hit", to = "them", {ZAP}', "is not a target"),
        ('when = "hit", then = []', "at least one effect"),
        (f'when = "turn", of = ["fire"], {COIN}', "takes no value"),
        (f'when = "turn", {ZAP}', 'has no other party.*to = "self"'),
        (f'when = "turn", if = ["other unhurt"], {COIN}', "has no other party"),
        (f'when = "skill", of = ["smight"], {ZAP}', r'no "smight" in \[skills\]'),
        (f'when = "hit", if = ["below half"], {ZAP}', r"if\[1\].*whole number"),
        (f'when = "hit", if = ["has stuned"], {ZAP}', r'no "stuned" in \[statuses\]'),
        (f'when = "hit", if = ["has"], {ZAP}', "needs a value"),
        (f'when = "hit", if = [3], {ZAP}', "expected a condition"),
        ('when = "hit", then = [{ kind = "cast" }]', 'needs the key "skill"'),
    ],
)
def test_a_bad_trigger_is_refused_by_its_key(written, fault):
    with pytest.raises(BadKey, match=rf"triggers\[1\].*{fault}"):
        triggers(written)


def test_the_fault_names_the_file(tmp_path):
    (tmp_path / "mine.toml").write_text(
        f'[traits.mine]\nname = "Mine"\ntriggers = [{{ When = "Hit", IF = ["Wett"], {ZAP} }}]'
    )
    with pytest.raises(ContentError, match=r'mine\.toml: traits\.mine\.triggers\[1\]\.IF.*"wet"'):
        load_content([tmp_path])


def test_words_may_be_typed_in_any_case():
    typed = f'WHEN = "Hit", OF = ["Melee"], To = "Foes", If = ["Other Has stunned"], {ZAP}'
    assert triggers(typed) == triggers(typed.lower())
