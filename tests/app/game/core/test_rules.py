import dataclasses

import pytest

from app.game.core.actor import Actor, Item
from app.game.core.combat import attack, attack_stats
from app.game.core.conditions import add_status, end_turn
from app.game.core.context import MAX_EFFECT_DEPTH
from app.game.core.deaths import MAX_DEATH_EFFECTS, resolve_deaths
from app.game.core.events import Attacked, Raised
from app.game.core.growth import gain_xp, make_monster, playable_class, xp_for_level
from app.game.core.inventory import add_to_pack, equip, letter_of, remove_one
from app.game.core.narration import narrate
from generation.content.effects import Effect
from generation.errors import UsageError
from tests.app.game.core.duel import hero_with


def log(ctx):
    return [line.text for line in narrate(ctx.take_events())]


def test_a_death_that_causes_two_more_for_ever_comes_to_an_end():
    dead, removed = [0], []
    resolve_deaths(dead.copy, lambda _: removed.append(dead.pop()), lambda _: dead.extend((0, 0)))
    assert (dead, len(removed)) == ([], 1 + 2 * MAX_DEATH_EFFECTS)


def test_a_weapon_whose_hit_is_another_strike_comes_to_an_end():
    ctx, hero = hero_with()
    items, held = ctx.content.items, hero.gear["weapon"].id
    endless = dataclasses.replace(items[held], on_hit=(Effect(kind="strike"),))
    ctx.content = dataclasses.replace(ctx.content, items=items | {held: endless})
    rat = make_monster(ctx, Actor, "rat", 1)
    rat.hp, ctx.rng.random = 10**9, lambda: 0.99
    attack(ctx, hero, rat, attack_stats(ctx.content, hero))
    assert sum(isinstance(event, Attacked) for event in ctx.events) == MAX_EFFECT_DEPTH + 1


def test_an_item_keeps_its_letter_while_others_come_and_go():
    ctx, hero = hero_with(Item("dagger"), Item("dagger"), Item("robe"))
    remove_one(hero, 0)
    dagger, robe = hero.pack
    assert [letter_of(hero, item) for item in hero.pack] == ["b", "c"]
    sword, letter = hero.gear["weapon"], letter_of(hero, hero.gear["weapon"])
    equip(ctx, hero, 0)
    add_to_pack(ctx.content, hero, Item("sling", letter="c"))
    letters = [letter_of(hero, item) for item in (dagger, robe, sword, hero.pack[-1])]
    assert letters == ["b", "c", letter, "a"]


def test_every_item_of_a_full_pack_has_a_letter_of_its_own():
    ctx, hero = hero_with()
    hero.gear |= {"helm": Item("quartz_helm"), "ring": Item("sp_seed")}
    for _ in range(ctx.content.tuning.pack_size):
        add_to_pack(ctx.content, hero, Item("dagger"))
    items = [*hero.pack, *hero.gear.values()]
    assert len({letter_of(hero, item) for item in items} - {""}) == len(items) > 22


def test_thorns_are_named_and_nothing_is_told_after_the_hero_dies():
    ctx, hero = hero_with()
    rat = make_monster(ctx, Actor, "rat", 1)
    rat.hp, rat.bonuses["thorns"], ctx.rng.random = 1000, 3, lambda: 0.9
    attack(ctx, hero, rat)
    assert log(ctx)[-1] == f"You take 3 damage from the {rat.name.lower()}'s thorns."
    hero.bonuses["thorns"] = 2
    attack(ctx, rat, hero)
    assert log(ctx)[-1].endswith("takes 2 damage from your thorns.")
    hero.hp = 1
    attack(ctx, rat, hero)
    assert log(ctx)[-1] == "You die."


def test_the_attribute_that_a_level_raises_is_announced():
    ctx, hero = hero_with()
    gain_xp(ctx, hero, xp_for_level(ctx.content, 4))
    assert log(ctx)[-1] == f"You gain +2 {ctx.content.classes['fighter'].casting}."


def test_a_wound_from_a_condition_names_it_and_a_loss_is_not_called_a_gain():
    ctx, hero = hero_with()
    add_status(ctx, hero, "sp_bleeding", 2)
    ctx.rng.random = lambda: 0
    end_turn(ctx, hero)
    assert log(ctx)[-1] == "You take 1 damage (bleeding)."
    ctx.emit(Raised(ctx.who(hero), "max_hp", -2))
    assert log(ctx) == ["You lose 2 maximum health."]


def test_a_game_with_no_class_is_refused_by_key():
    content = hero_with()[0].content
    assert playable_class(content, "spire").id == "vanguard"
    classes = {id: each for id, each in content.classes.items() if "spire" not in each.games}
    with pytest.raises(UsageError, match=r'add "spire" to classes\.ID\.games'):
        playable_class(dataclasses.replace(content, classes=classes), "spire")
