from itertools import pairwise

import pytest
from msgspec.structs import replace

from app.game.core.events import Triggered
from app.game.grid.commands import Wait
from app.game.realm import events as e
from app.game.realm.commands import Enter, Leave, PostBounty
from app.game.realm.loop import WorldLoop
from app.game.realm.rematches import apply_modifiers
from app.game.realm.worlds import is_elite
from generation.realm.loot import prizes_of
from tests.app.game.realm.stage import advance, at_portal, in_scene, rating, setup, until
from tests.app.game.scenes import gift, of
from tests.generation.realm.worlds import MODIFIER, modded

CONTENT = setup().content
MODIFIERS = CONTENT.realm.ages.modifiers


def test_a_returning_dungeon_has_one_or_two_new_modifiers_and_elites():
    game, seen = at_portal(), []
    dungeon = game.state.dungeons[0]
    for _ in range(40):
        dungeon.respawns_at = game.state.tick + 1
        dungeon.generation %= 3
        assert of(e.Respawned, game.do(Wait()))
        seen.append(set(dungeon.modifiers))
    assert set(map(len, seen)) == {1, 2} and len(set().union(*seen)) >= 10
    assert not any(before & after for before, after in pairwise(seen))
    assert of(e.Entered, game.do(Enter()))[0].modifiers == tuple(dungeon.modifiers)
    elites = [m for m in game.dungeon_world.state.monsters if is_elite(CONTENT, m)]
    assert len(elites) >= 2 and all(game.dungeon_world.drops(elite) for elite in elites)
    assert all(elite.name != CONTENT.monsters[elite.kind].name for elite in elites)


@pytest.mark.parametrize("modifier", [each for each in MODIFIERS if MODIFIERS[each].foes])
def test_a_modifier_changes_how_its_enemies_fight(modifier):
    game = in_scene("#########\n#<mmmm#B#\n#.mmmm###\n#########", 5, m="realm_monk")
    world, trait = game.dungeon_world, CONTENT.traits[MODIFIERS[modifier].foes]
    apply_modifiers(world, [MODIFIERS[modifier]])
    gift(game, max_hp=900, armour=-20, damage=9)
    assert all(world.state.monsters[0].stat(stat) for stat in trait.bonuses)
    for _ in range(60 * bool(trait.triggers)):
        if trait.name in [fired.name for fired in of(Triggered, advance(game, 1))]:
            return
    assert trait.bonuses


def test_an_undying_boss_rises_once():
    game = in_scene("#####\n#<B##\n#####", 12, "star")
    apply_modifiers(game.dungeon_world, [MODIFIERS["undying"]])
    events, _ = until(game, e.Dropped, 100)
    assert [fired.name for fired in of(Triggered, events)].count("Undying") == 1


def test_what_a_modifier_does_to_the_hero_ends_at_the_portal():
    game = at_portal()
    game.state.dungeons[0].modifiers = ["lightless"]
    usual = game.view.sight_range
    game.do(Enter())
    assert game.view.sight_range < usual
    game.do(Leave())
    assert game.view.sight_range == usual


@pytest.mark.parametrize("template", CONTENT.realm.templates.values(), ids=lambda t: t.id)
def test_a_prize_does_not_repeat_until_its_table_is_used_up_and_never_twice_running(template):
    world = in_scene("######\n#<.#B#\n######", template=template.id).dungeon_world
    table = prizes_of(CONTENT, template)
    given = [world.drops(world.boss)[0].id for _ in range(12 * len(table))]
    for start in range(0, len(given), len(table)):
        assert sorted(given[start : start + len(table)]) == sorted(table)
    assert all(before != after for before, after in pairwise(given))


def test_the_hero_leaves_an_outgrown_dungeon_alone_unless_it_has_a_bounty():
    game = at_portal(9, "star")
    for entrance, dungeon in zip(game.land.entrances, game.state.dungeons, strict=True):
        dungeon.clears, dungeon.respawns_at = entrance.tier < 4, None if entrance.tier == 1 else 999
    home = game.hero.at
    assert not of(e.Entered, advance(game, 5))
    assert rating(game, "dungeon") == (0, "the rest are outgrown")
    game.do(PostBounty(home))
    assert until(game, e.Entered, 20)[1].dungeon == 1


def test_the_docs_example_modifier_loads_and_acts(tmp_path):
    content = modded(tmp_path, MODIFIER).content
    scene = in_scene("#######\n#<s#B##\n#######", 12, "star", s="cave_spider")
    game = WorldLoop(replace(scene.setup, content=content), scene.snapshot())
    apply_modifiers(game.dungeon_world, [content.realm.ages.modifiers["blinding"]])
    assert "Salt" in [fired.name for fired in of(Triggered, advance(game, 6))]


def test_of_two_rematches_the_hero_prefers_the_kind_that_they_have_not_just_left():
    chosen = []
    for just_left in (0, 1):
        game = at_portal(4)
        game.hero.at = game.land.town
        for dungeon in game.state.dungeons[:2]:
            dungeon.clears = 1
        game.state.dungeons[just_left].left_at = 1
        advance(game, 1)
        chosen.append(game.state.ai.portal)
    assert chosen == [2, 1]
