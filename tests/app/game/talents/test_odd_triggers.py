"""Any triggers that load can be played and described: none crashes or hangs a game."""

import random
from dataclasses import replace
from typing import get_args

import pytest

from app.game.core.describe import describe_trait
from app.game.core.events import Triggered
from app.game.core.stats import refresh
from app.game.core.traits import add_trait
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.describe import describe_monster
from app.game.grid.narration import narrate
from generation.content.effects import Effect, EffectKind, SkillDef
from generation.content.fields import Element, Stat
from generation.content.loader import load_content
from generation.content.traits import TraitDef
from generation.content.trigger_terms import MOMENTS, TARGETS, TESTS
from generation.content.triggers import AROUND_OWNER, Condition, Trigger, table_named_by
from tests.app.game.grid.terrain_scenes import room_floor
from tests.app.game.scenes import gift, of
from tests.app.game.talents import talent_scenes as s
from tests.app.game.talents.talent_scenes import Played, Scene, content_with_dummy
from tests.app.game.talents.test_builds import ARENA, CLASSES, random_command


def any_id(rng, table):
    return rng.choice(sorted(getattr(load_content(), table)))


def any_effect(rng):
    tables = {"status": "statuses", "monster": "monsters", "cloud": "clouds", "skill": "skills"}
    tables |= {"terrain": "terrain", "prop": "props"}
    return Effect(
        kind=rng.choice(get_args(EffectKind)),
        on=rng.choice(["target", "target", "self"]),
        amount=rng.randint(-2, 2),
        turns=rng.randint(0, 4),
        element=rng.choice(get_args(Element)),
        stat=rng.choice(get_args(Stat)),
        stimulus="fire",
        **{key: any_id(rng, table) for key, table in tables.items()},
    )


def any_condition(rng, other):
    test, term = rng.choice(list(TESTS.items()))
    if table := table_named_by(term):
        value = any_id(rng, table)
    else:
        value = "2" if isinstance(term.takes, str) else rng.choice(term.takes or [""])
    return Condition(test=test, value=value, other=other, negated=rng.random() < 0.7)


def any_trigger(rng, when):
    solitary = MOMENTS[when].solitary
    return Trigger(
        when=when,
        if_=(any_condition(rng, not solitary and rng.random() < 0.5),),
        to=rng.choice(AROUND_OWNER if solitary else list(TARGETS)),
        radius=rng.randint(0, 2),
        power="1d4",
        then=(any_effect(rng),),
    )


@pytest.mark.parametrize("seed", range(8))
def test_random_triggers_on_the_hero_and_the_monsters(seed):
    rng, base = random.Random(seed), load_content()
    odd = {
        id: TraitDef(id=id, name=id, triggers=tuple(any_trigger(rng, when) for when in MOMENTS))
        for id in ("mine", "theirs")
    }
    content = replace(base, traits=odd)
    floors = (room_floor(ARENA, A="skeleton", B="zombie", D="skeleton"),)
    game = Crawl(Setup(seed=str(seed), calling=CLASSES[seed % 4], floors=floors, content=content))
    add_trait(game.world, gift(game, max_hp=200).hero, "mine")
    for monster in game.world.state.monsters[::2]:
        add_trait(game.world, monster, "theirs")
        assert describe_monster(game.view, monster).lines
    events = [event for _ in range(15) for event in game.do(random_command(game, rng))]
    assert of(Triggered, events) and narrate(events)
    assert not set("{}") & set("".join(describe_trait(content, odd["mine"], game.hero)))


def test_a_skill_that_casts_itself_many_times_over_comes_to_an_end():
    echo = SkillDef(id="echo", name="Echo", effects=(Effect(kind="cast", skill="echo"),) * 20)
    content = replace(content_with_dummy(), skills=load_content().skills | {"echo": echo})
    scene = Scene("@", [lambda played: played.hero.skills.append("echo"), s.cast("echo")], None)
    assert Played(scene, "fighter", [], content).game.state.turns == 1


def test_a_hero_who_is_helpless_for_ever_still_gets_a_turn_now_and_then():
    def paralyse(played):
        played.hero.gifts["helpless"] = 1
        refresh(played.world, played.hero)

    assert 1 < Played(Scene("@", [paralyse, s.wait], None), "fighter", []).game.state.turns < 200
