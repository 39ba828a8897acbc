import tomllib

import pytest
from msgspec.json import encode

from app.game.core.actor import Item
from app.game.core.commands import ChooseTalent, Drop, Equip, Unequip, Use
from app.game.core.events import Hurt, Refused
from app.game.core.narration import narrate
from app.game.core.stats import refresh
from app.game.grid.commands import Buy, Cast, Interact, Move, PickUp, Search, Sell, Wait
from app.game.realm.commands import (
    AddRune,
    Advance,
    Build,
    Craft,
    Enter,
    Leave,
    PostBounty,
    Recall,
    Repair,
    SetNextBuilding,
    SetStance,
    Sleep,
    UpgradeGear,
)
from app.game.realm.config import SimulationConfig, configured
from app.game.realm.events import Left, Respawned, Woke
from app.game.realm.loop import WorldLoop
from generation.errors import UndercroftError
from generation.model.geometry import DIRECTIONS, EAST, WEST, within
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.realm.stage import advance, at_portal, in_scene, inside, outfit, setup, until
from tests.app.game.scenes import gift, of
from tests.generation.realm.worlds import SETTINGS


def test_a_beaten_dungeon_respawns_on_its_tick_with_a_new_layout_and_its_boss():
    game = inside(12, "star", cooldown=70)
    old, left = game.dungeon_world.floor, until(game, Left)[1]
    assert game.state.status(1) == "cooling" and of(Refused, game.do(Enter()))
    assert not game.state.dungeons[0].world
    events = [event for _ in range(80) for event in game.do(Wait())]
    (respawned,) = of(Respawned, events)
    assert (respawned.tick, respawned.dungeon, respawned.generation) == (left.tick + 70, 1, 1)
    game.do(Enter())
    assert game.dungeon_world.floor.rows != old.rows and game.dungeon_world.boss
    assert game.state.status(1) == "occupied"


def test_a_fled_dungeon_stays_as_it_was_left_and_keeps_its_level():
    game = inside(cooldown=10)
    advance(game, 40)
    game.hero.hp, dungeon = 1, game.state.dungeons[0]
    assert of(Left, game.do(Leave()))[0].reason == "emergency"
    before = encode((dungeon.floor, dungeon.world))
    outfit(game, 9, "star")
    assert not of(Respawned, [event for _ in range(30) for event in game.do(Wait())])
    assert encode((dungeon.floor, dungeon.world)) == before
    game.do(Enter())
    assert game.dungeon_world.state is dungeon.world and game.dungeon_world.floor.level == 3


def test_enemies_never_leave_even_when_they_are_at_the_heros_heels():
    game = gift(in_scene("#####\n#<sB#\n#####", s="cave_spider"), max_hp=500)
    for _ in range(4):
        game.do(Wait())
    within_it = game.dungeon_world.state
    assert all(monster.aware for monster in within_it.monsters)
    assert of(Left, game.do(Leave()))[0].reason == "player"
    advance(game, 3)
    assert not game.outdoor_world.state.monsters and len(within_it.monsters) >= 2


def test_a_player_leaves_only_by_the_entry():
    game = in_scene("######\n#<.###\n####B#\n######")
    game.do(Move(EAST))
    assert of(Refused, game.do(Leave())) and game.dungeon_world
    game.do(Move(WEST))
    assert of(Left, game.do(Leave())) and game.hero.at == game.land.entrances[0].at


def test_lava_burns_and_the_dead_wake_in_town_without_what_they_carried():
    game = in_scene("######\n#<~###\n####B#\n######")
    hero = game.hero
    hero.hp, hero.gold, hero.pack = 1, 90, [Item("realm_steel", 4)]
    events = game.do(Move(EAST, sure=True))
    assert of(Hurt, events)[0].element == "fire" and of(Woke, events)[0].cause == "lava"
    assert [(left.reason, left.hp) for left in of(Left, events)] == [("died", 0)]
    assert (hero.at, hero.health, hero.gold, hero.pack) == (game.land.town, 1, 0, [])
    assert game.dungeon_world is None and len(hero.gear) == 5


def test_a_seasoned_hero_meets_a_stronger_boss():
    weak, strong = inside(3).dungeon_world.boss, inside(15).dungeon_world.boss
    assert strong.max_hp > weak.max_hp and strong.stat("accuracy") > weak.stat("accuracy")


def test_the_town_rests_trades_and_crafts_and_nowhere_else_does():
    game = at_portal()
    hero = game.hero
    hero.hp, hero.gold, hero.pack = 3, 60, [Item("realm_steel", 4)]
    for command in (Sleep(), Buy(0), Sell(0), Craft("realm_steel_sword")):
        assert game.do(command) == [Refused("That can only be done in town.")]
    hero.at = game.land.town
    for command in (Sleep(), Buy(0), Craft("realm_steel_sword"), Sell(0)):
        assert not of(Refused, game.do(command))
    assert hero.health == 1
    assert [item.id for item in hero.pack] == ["realm_tonic", "realm_steel_sword"]
    assert game.do(Craft("realm_star_helm")) == [Refused("The smith needs 2 more Star Iron.")]
    assert of(Refused, game.do(Craft("moon"))) and of(Refused, game.do(Buy(9)))


def test_a_camp_drops_its_materials_and_fills_again():
    game = outfit(WorldLoop(setup(camp_cooldown=30)), 2, "star")
    while not any(game.state.camps_refill_at):
        advance(game, 1)
    index = next(n for n, due in enumerate(game.state.camps_refill_at) if due)
    camp = game.land.camps[index]
    found = [*game.hero.pack, *(item for pile in game.view.piles() for item in pile.items)]
    assert found and {item.id for item in found} <= {"realm_bronze", "realm_hide"}
    game.hero.at = game.land.town
    assert not within(camp.at, game.land.town, 5) and not game.outdoor_world.members(camp)
    for _ in range(36):
        game.do(Wait())
    assert len(game.outdoor_world.members(camp)) == 3 and game.state.camps_refill_at[index] is None


def test_a_set_gives_its_bonuses_at_two_pieces_and_at_three():
    game, seen = at_portal(), []
    for slot in ("armour", "helm", "boots"):
        game.hero.gear[slot] = Item(f"realm_grave_{slot}")
        refresh(game.world, game.hero)
        seen.append((game.hero.stat("resist_shadow"), game.hero.stat("leech")))
    assert seen == [(0, 0), (40, 0), (40, 10)]


def test_the_settings_in_the_docs_are_the_usual_ones():
    assert configured(tomllib.loads(SETTINGS)["realm"], "docs") == SimulationConfig()


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ({"cool_down": 5}, 'cool_down: unknown key .did you mean "cooldown"'),
        ({"cooldown": 0}, "cooldown: expected"),
        ({"emergency_health": 0.3}, "emergency_health: expected a whole percentage"),
        ({"entry_level": [1, 2]}, '"entry_level" needs 4 numbers'),
    ],
)
def test_a_bad_setting_is_named(table, problem):
    with pytest.raises(UndercroftError, match=rf"settings.toml: \[realm\] {problem}"):
        configured(table, "settings.toml")


@pytest.mark.parametrize("start", [at_portal, inside])
def test_no_run_of_a_players_commands_breaks_the_world_or_the_hero_who_takes_it_back(start):
    game, rng = start(), DeterministicRNG("monkey", Domain.PLAY)
    commands = [
        *map(Move, DIRECTIONS * 4),
        *(Move(way, sure=True) for way in DIRECTIONS),
        *(kind(index) for kind in (Equip, Drop, Use, Buy, Sell) for index in (-1, 0)),
        *(Enter(), Leave(), Sleep(), Wait(), Search(), PickUp(), Interact(), Interact("rest")),
        *(Unequip("weapon"), Craft("realm_bronze_helm"), Cast("realm_lunge", (99, -1))),
        *(Recall(), Repair(), Build("stables"), UpgradeGear("ring"), AddRune("weapon", "rime")),
        *(SetStance("bold"), PostBounty(game.hero.at), SetNextBuilding("yard"), ChooseTalent("?")),
        *[Advance()] * 25,
    ]
    for _ in range(900):
        tick = game.state.tick
        game.do(command := rng.choice(commands))
        bodies = [game.hero.at, *(monster.at for monster in game.world.state.monsters)]
        assert game.hero.alive and len(set(bodies)) == len(bodies)
        assert game.hero.at in game.world.open
        assert game.state.tick == tick + 1 or command != Advance()


def test_a_portal_that_lights_again_is_named_as_on_the_map():
    (told,) = narrate([Respawned(9, 5, 1, "Abbey")])
    assert told.text == "The portal to the Abbey lights again. It has changed."


def test_conditions_tick_on_going_through_a_portal():
    game = at_portal()
    game.hero.cooldowns = {game.hero.skills[0]: 5}
    game.do(Enter())
    assert list(game.hero.cooldowns.values()) == [4]
