"""Choosing talents, and the quick slots."""

from app.game.core.actor import Item
from app.game.core.growth import xp_for_level
from app.game.core.synergies import Synergies, synergies
from app.game.core.traits import add_trait
from app.storage.saves.replay import verify
from app.storage.saves.run import load_run
from app.ui import key_repeat_guard
from app.ui.board.quick_slots import Quick, filled_slots, place
from app.ui.talents import TraitChoice
from tests.app.game.scenes import loaded_dice
from tests.app.ui.board.stage import playing, props, run_on
from tests.app.ui.pilot import in_loop, press, screen_text, settle, still, until

ROOM = "#########\n#@g....g#\n#########"


def test_an_offer_says_what_it_would_work_with():
    game, traits = run_on(ROOM).game, props().traits

    def found(id):
        return synergies(props(), game.hero, traits[id])

    assert found("prop_tumbler") == Synergies(["Shove"], [], [], [])
    assert found("prop_bully") == Synergies([], [], [], [])
    assert found("prop_lunch").opens == ["Seconds"]
    assert found("prop_seconds") == Synergies(["Breather"], ["Shove"], [], [])
    add_trait(game.world, game.hero, "prop_tumbler")
    assert found("prop_bully") == Synergies(["Tumbler"], [], [], [])
    add_trait(game.world, game.hero, "prop_seconds")
    assert found("prop_lunch").opens == []


@in_loop
async def test_a_talent_is_offered_after_the_fight_and_no_held_key_chooses_it(home, monkeypatch):
    monkeypatch.setattr(key_repeat_guard, "RELEASE_SECONDS", 600)
    still(home)
    run = run_on(ROOM, "squire")
    run.game.hero.xp = xp_for_level(props(), 2) - 1
    for monster in run.game.world.state.monsters:
        monster.hp, monster.aware = 1, True
    async with playing(run) as (pilot, game):
        app = pilot.app
        loaded_dice(game, 19)
        await press(pilot, "tab")
        assert len(app.screen_stack) == 1 and "A talent waits" in screen_text(app)
        await press(pilot, "v", "enter")
        assert isinstance(app.screen, TraitChoice)
        await press(pilot, "enter", "v", "enter", "1", "enter", "right", "tab", "enter")
        assert not game.hero.traits
        await press(pilot, "escape", ".")
        assert len(app.screen_stack) == 1 and "* Choose a talent" in screen_text(app)
        offered = game.talent_offer().options
        await press(pilot, "*", "enter")
        for chosen in ([], [offered[1].id]):
            await pilot.click(app.screen.query(".card")[1])
            await settle(pilot)
            assert game.hero.traits == chosen
        assert "talent waits" not in screen_text(app)
        await press(pilot, "C")
        await until(pilot, f"{offered[1].name}. ")
        await press(pilot, "escape", "N", "g")
        await until(pilot, "The run is over")
        assert offered[1].name in screen_text(app)


@in_loop
async def test_a_potion_on_a_quick_key_is_drunk_once_a_press_and_keeps_its_key(home, monkeypatch):
    monkeypatch.setattr(key_repeat_guard, "RELEASE_SECONDS", 600)
    run = run_on("#####\n#@..#\n#####")
    run.game.hero.pack = [Item("prop_pick"), Item("prop_tonic", 3)]
    add_trait(run.game.world, run.game.hero, "prop_lunch")
    async with playing(run) as (pilot, game):
        await press(pilot, "!", "7", "d", "escape", "7", "7", "7")
        assert game.hero.pack[1].count == 2 and "×2" in screen_text(pilot.app)
        await press(pilot, ".")
        assert "★ Packed Lunch" in screen_text(pilot.app)
        pilot.app.persist()
        saved = load_run(pilot.app.tab.slot.path)
    assert filled_slots(saved.game.view)[10] == Quick("drink", "prop_tonic")
    verify(saved)


@in_loop
async def test_a_wands_key_aims_it_and_then_zaps_and_an_ally_is_marked():
    run = run_on("######\n#@..g#\n######")
    run.game.hero.pack = [Item("prop_wand")]
    async with playing(run) as (pilot, _):
        await press(pilot, "1", "1")
        shown = screen_text(pilot.app)
        assert "g+ Ghoul" in shown and "on your side" in shown and "1 Manners ×1" in shown


def test_the_first_key_of_a_spellcaster_is_not_for_lighting_fires():
    firsts = [filled_slots(run_on(ROOM, each).game.view)[0].id for each in ("wizard", "cleric")]
    assert firsts == ["arcane_dart", "smite"]


def test_skills_and_wands_take_free_slots_and_what_is_placed_stays():
    game = run_on(ROOM).game
    view, wands = game.view, [id for id, item in props().items.items() if item.kind == "wand"][:2]
    game.hero.pack += map(Item, wands)

    def ids():
        return {slot: quick.id for slot, quick in filled_slots(view).items()}

    assert ids() == {0: "prop_breather", 1: "prop_shove", 2: "prop_blast", 8: wands[0], 9: wands[1]}
    place(view, 0, Quick("zap", wands[0]))
    place(view, 1, None)
    game.hero.pack.remove(Item(wands[0]))
    game.hero.skills.append("prop_smite")
    assert ids() == {0: "prop_smite", 2: "prop_blast", 8: "prop_breather", 9: wands[1]}
