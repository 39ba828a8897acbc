from app.game.core.actor import Item
from app.game.core.appraisal import GearAppraiser
from app.game.core.commands import Equip, Unequip
from app.game.core.inventory import equip, unequip
from tests.app.game.core.duel import hero_with


def dress(appraiser, hero):
    steps = []
    while change := appraiser.next_change(hero):
        steps.append(change)
        assert len(steps) < 30
        if isinstance(change, Equip):
            equip(appraiser.ctx, hero, change.index)
        else:
            unequip(appraiser.ctx, hero, change.slot)
    return steps


def test_the_better_of_two_weapons_is_worn_and_what_cannot_be_worn_gains_nothing():
    ctx, hero = hero_with(Item("dagger"), Item("dagger", plus=9), Item("sp_salve"))
    appraiser = GearAppraiser(ctx)
    assert appraiser.gain(hero, Item("robe")) < 0 == appraiser.gain(hero, Item("sp_salve"))
    assert dress(appraiser, hero) == [Equip(1)]


def test_a_grade_comes_before_the_rating():
    ctx, hero = hero_with(Item("dagger"), Item("dagger", plus=9))
    dress(GearAppraiser(ctx, grade=lambda item: item == Item("dagger")), hero)
    assert hero.gear["weapon"] == Item("dagger")


def test_the_worse_ring_is_replaced_on_whichever_hand_it_is():
    ctx, hero = hero_with(*(Item("sp_seed", plus=plus) for plus in (3, 1, 2)))
    equip(ctx, hero, 0)
    equip(ctx, hero, 0)
    assert dress(GearAppraiser(ctx), hero) == [Unequip("ring2"), Equip(0)]
    assert [hero.gear[hand].plus for hand in ("ring", "ring2")] == [3, 2]
