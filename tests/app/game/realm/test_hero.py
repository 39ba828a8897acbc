from functools import partial

import pytest
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.events import Healed
from app.game.grid.commands import Move, Wait
from app.game.grid.events import Collapsed, Found, Slain, TrapFired, Worked
from app.game.grid.noticing import rouse
from app.game.realm.commands import Advance, Enter, Leave
from app.game.realm.events import Crafted, Dropped, Entered, Left, Respawned
from app.game.realm.gear import BEST_GEAR, RATED, grade_of
from app.game.realm.goals.overworld import OVERWORLD_GOALS
from app.game.realm.loop import WorldLoop
from app.game.realm.state import AIState
from app.game.realm.stuck_detector import MOST_IDLE, StuckDetector
from app.storage.realm import begin_realm
from generation.model.geometry import EAST, WEST
from generation.model.things import Collapsing, Rest, Trap
from generation.realm.model import Tile
from tests.app.game.realm.stage import (
    advance,
    at_portal,
    in_scene,
    inside,
    outfit,
    rating,
    score,
    setup,
    until,
)
from tests.app.game.scenes import gift, loaded_dice, of
from tests.generation.realm.worlds import modded

NEEDLE = partial(Trap, id="realm_needle", hidden=True)


def test_the_goals_are_scored_and_the_best_sets_the_state():
    game, states = WorldLoop(setup()), {goal.name: goal.state for goal in OVERWORLD_GOALS}
    assert list(states)[:8] == [
        "rest",
        "explore",
        "fight",
        "loot",
        "trade",
        "craft",
        "flee",
        "dungeon",
    ]
    for _ in range(200):
        if of(Entered, game.do(Advance())):
            break
        best = max(game.state.ai.scores, key=lambda each: each.value)
        assert game.state.ai.state == states[best.goal] and best.why and game.state.ai.doing


def test_a_hero_who_just_meets_every_condition_goes_in():
    game = at_portal(level=3)
    del game.hero.gear["boots"]
    (entered,) = of(Entered, advance(game, 1))
    assert (entered.level, entered.gear, entered.hp) == (3, 4, entered.max_hp)
    assert game.state.ai.state is AIState.IN_DUNGEON


def test_level_alone_holds_the_hero_back():
    game = at_portal(level=2, metal="star")
    assert not of(Entered, advance(game, 60))
    assert rating(game, "dungeon") == (0, "tier 1 needs level 3")


def test_gear_alone_holds_the_hero_back():
    game = at_portal(level=15)
    del game.hero.gear["boots"], game.hero.gear["helm"]
    assert not of(Entered, advance(game, 60))
    assert rating(game, "dungeon") == (0, "tier 1 needs gear 4")


def test_one_point_of_health_alone_holds_the_hero_back_until_they_have_rested():
    game = at_portal()
    game.hero.hp -= 1
    assert not of(Entered, advance(game, 1))
    assert rating(game, "dungeon") == (0, "needs full health")
    entered = until(game, Entered, 5)[1]
    assert entered.hp == entered.max_hp


def test_a_cooldown_alone_holds_the_hero_back():
    game = at_portal(level=15, metal="star")
    for dungeon in game.state.dungeons:
        dungeon.respawns_at = 40
    assert not of(Entered, advance(game, 39))
    assert rating(game, "dungeon") == (0, "all are cooling")
    until(game, Entered, 100)


def test_tier_four_needs_the_smiths_best():
    content = setup().content
    found = [item for item in content.items.values() if "realm" in item.games and item.tiers]
    best = {
        slot: max((grade_of(content, i.id) for i in found if i.kind == slot), default=0)
        for slot in RATED
    }
    assert sum(best.values()) + 2 < setup().config.entry_gear[-1] == BEST_GEAR


def test_the_hero_leaves_when_the_boss_is_dead_and_its_prize_taken():
    game = in_scene("#######\n#<.B###\n#####s#\n#######", 12, "star", s="cave_spider")
    events, left = until(game, Left)
    (prize,) = of(Dropped, events)
    assert left.reason == "boss" and prize.rarity in ("rare", "epic")
    assert prize.item in [item.id for item in (*game.hero.pack, *game.hero.gear.values())]


def test_the_hero_leaves_when_no_enemy_is_left():
    game = in_scene("#######\n#<.s.B#\n#######", 12, "star", s="cave_spider")
    assert until(game, Left)[1].reason == "cleared"


@pytest.mark.parametrize(("level", "leaves"), [(30, True), (20, False)])
def test_the_emergency_exit_is_taken_below_its_level(level, leaves):
    game = inside(emergency_health=level)
    advance(game, 6)
    game.hero.hp = game.hero.max_hp // 4
    reasons = [left.reason for left in of(Left, advance(game, 2))]
    assert reasons == ["emergency"] * leaves


def test_the_hero_works_the_mechanism_to_reach_the_boss():
    game = in_scene(
        """
        ###########
        #/..<..|.B#
        ###o#######
        ###########
        """,
        12,
        "star",
    )
    events, _ = until(game, Left)
    assert [worked.left for worked in of(Worked, events)] == [1, 0]


def test_the_hero_uses_a_rest_point_which_heals_once():
    game = in_scene("########\n#<..R###\n######B#\n########", R=Rest)
    game.hero.hp = game.hero.max_hp // 2
    until(game, Healed, 6)
    assert game.hero.health == 1
    game.hero.hp = game.hero.max_hp // 2
    assert not of(Healed, advance(game, 20))


def test_the_hero_steps_round_a_trap_that_they_notice():
    game = in_scene("##########\n#<..x..$##\n#......###\n########B#\n##########", x=NEEDLE)
    loaded_dice(game, 20)
    trodden, events = set(), []
    for _ in range(10):
        events += game.do(Advance())
        trodden.add(game.hero.at)
    assert of(Found, events) and (4, 1) not in trodden and (6, 1) in trodden


def test_high_perception_springs_fewer_traps():
    def sprung(perception):
        count = 0
        for seed in "1234":
            picture = f"{'#' * 42}\n#<{'..x' * 12}.$##\n{'#' * 40}B#\n{'#' * 42}"
            game = in_scene(picture, config={"seed": seed}, x=NEEDLE)
            gift(game, PER=perception - 16, resist_poison=100)
            count += len(of(TrapFired, advance(game, 55)))
        return count

    assert sprung(20) < 0.6 * sprung(6)


def test_a_collapsing_floor_gives_way_behind_and_shuts_nobody_in():
    game = in_scene("#######\n#<:.###\n#####B#\n#######", **{":": Collapsing})
    assert of(Collapsed, [*game.do(Move(EAST)), *game.do(Move(EAST))])
    game.do(Move(WEST))
    game.do(Move(WEST))
    assert game.hero.at == (1, 1) and game.hero.health == 1


def test_the_hero_wears_the_better_ring_and_sells_the_rest():
    game = at_portal(level=1)
    game.hero.at = game.land.town
    game.hero.gear |= {"ring": Item("realm_eclipse"), "ring2": Item("realm_signet")}
    game.hero.pack = [Item("realm_mainspring")]
    advance(game, 5)
    assert [game.hero.gear[hand].id for hand in ("ring", "ring2")] == [
        "realm_eclipse",
        "realm_mainspring",
    ]
    assert not game.hero.pack and game.hero.gold


def test_the_docs_example_template_is_raided_by_a_hero_who_starts_from_nothing(tmp_path):
    game = begin_realm(modded(tmp_path), "2").game
    detector, events = StuckDetector(game), []
    while not (of(Respawned, events) and "salt_prior" in [e.boss for e in of(Dropped, events)]):
        told = game.do(Advance())
        assert not detector.fault(told) and game.state.tick < 3000
        events += of((Crafted, Dropped, Entered, Respawned), told)
    assert isinstance(events[0], Crafted)
    assert "ossuary" in [entered.template for entered in of(Entered, events)]


def test_the_stuck_detector_catches_a_hero_who_dithers_and_one_who_is_stuck():
    game = at_portal()
    game.hero.at = game.land.town
    detector = StuckDetector(game)
    assert "dithering" in [detector.fault(game.do(Move(way))) for way in (EAST, WEST) * 6]
    detector, idle = StuckDetector(game), MOST_IDLE + game.config.camp_cooldown
    assert [detector.fault(game.do(Wait())) for _ in range(idle + 1)][-2:] == [None, "stuck"]


RING = """
    ###########
    #@........#
    #.#######.#
    #........B#
    ###########
    """


def test_a_boss_that_hunts_unseen_changes_nothing_that_the_hero_does():
    calm, hunted = in_scene(RING), in_scene(RING)
    rouse(hunted.world, hunted.dungeon_world.boss, hunted.hero.at)
    for game in (calm, hunted):
        game.world.memory.remember(game.world.grid.everything)
        advance(game, 2)
    assert (hunted.hero.at, hunted.state.ai) == (calm.hero.at, calm.state.ai)


@pytest.mark.parametrize(("boss_at", "waits"), [((4, 1), True), ((9, 3), False)])
def test_back_in_a_dungeon_the_hero_awaits_only_a_boss_that_they_saw_give_chase(boss_at, waits):
    game = in_scene(RING)
    game.world.memory.remember(game.world.grid.everything)
    boss = game.dungeon_world.boss
    boss.at = boss_at
    rouse(game.world, boss, game.hero.at)
    game.do(Leave())
    boss.at = (9, 3)
    game.do(Enter())
    advance(game, 1)
    assert (game.state.ai.doing == "Lying in wait for the boss") == waits


@pytest.mark.parametrize("left_from", [(1, 3), (5, 3)])
def test_a_hunt_for_the_boss_begins_where_the_hero_fled_from_it(left_from):
    game = in_scene("""
        #########
        #.#.<.#.#
        #.#.#.#.#
        #...#..B#
        #########
        """)
    game.world.memory.remember(game.world.grid.everything)
    game.dungeon_world.boss.at = (7, 1)
    game.state.dungeons[game.state.inside - 1].left_from = left_from
    advance(game, 1)
    assert game.hero.at == ((3, 1) if left_from == (1, 3) else (5, 1))


@pytest.mark.parametrize(("between", "foes"), [(Tile.GRASS, 1), (Tile.WATER, 0)])
def test_a_creature_across_the_water_is_no_foe_until_it_notices_the_hero(between, foes):
    land = setup().overworld
    rows = [Tile.GRASS * len(row) for row in land.rows]
    rows[5] = f"{rows[5][:6]}{between}{rows[5][7:]}"
    game = WorldLoop(replace(setup(), overworld=replace(land, rows=tuple(rows))))
    creature, *_ = game.state.overworld.monsters
    game.state.overworld.monsters, game.hero.at, creature.at = [creature], (5, 5), (7, 5)
    game.world.look()
    assert len(game.view.foes()) == foes
    creature.aware = True
    assert game.view.foes() == [creature]


def test_the_hero_stands_on_guard_for_a_while_when_a_hunter_drops_out_of_sight():
    game = in_scene(RING)
    boss = game.dungeon_world.boss
    boss.at, boss.skills, game.hero.skills = (4, 1), [], []
    rouse(game.world, boss, game.hero.at)
    advance(game, 1)
    boss.at, boss.aware, boss.stance = (9, 3), False, "guard"
    advance(game, 4)
    assert game.state.ai.doing == "Standing on guard"
    advance(game, 6)
    assert game.state.ai.goal != "fight"


def test_a_portal_that_the_hero_has_not_seen_changes_none_of_their_scores():
    land = setup().overworld
    one_fewer = replace(setup(), overworld=replace(land, entrances=land.entrances[1:]))
    games = [outfit(WorldLoop(each), 3, "bronze") for each in (setup(), one_fewer)]
    for game in games:
        game.do(Wait())
        assert land.entrances[0].at not in game.view.seen
    assert games[0].state.ai.scores == games[1].state.ai.scores
    assert score(games[0], "explore").why == "seeks a tier 1 portal"


def test_the_hero_looks_for_a_tier_s_other_portal_before_a_rematch():
    game = at_portal()
    grid, other = game.view.grid, game.land.entrances[1]
    game.world.memory.seen = grid.everything - grid.tile(other.at).grown()
    game.state.dungeons[0].clears = 1
    advance(game, 1)
    assert rating(game, "explore") == (0.66, "seeks a second portal")
    assert until(game, Entered, 100)[1].dungeon == other.id


def test_the_hero_soon_lets_go_of_a_foe_that_flees_round_a_tiny_room():
    game = in_scene(
        """
        ###########
        #<..#######
        #...+....B#
        #..r#######
        ###########
        """,
        r="rat",
    )
    rat = game.world.creature((3, 3))
    rat.hp = 1
    rouse(game.world, rat, game.hero.at)
    advance(game, 12)
    assert rat.alive and game.hero.at[0] > 3


def test_a_hero_held_back_by_gear_seeks_a_camp_that_drops_what_they_lack():
    game = outfit(WorldLoop(setup()), 9, "bronze")
    game.hero.gear.clear()
    game.do(Wait())
    assert rating(game, "explore") == (0.66, "seeks a richer camp")


def test_the_hero_keeps_to_one_of_two_foes_that_hide_each_other():
    game = in_scene(
        """
        #########
        ###.@.#B#
        #.....###
        #.#.#.###
        #.....###
        #.#.#.###
        #t...t###
        #########
        """,
        level=12,
        t="realm_sentry",
    )
    game.state.ai.target = (5, 6)
    game.state.ai.combat.last_seen = (1, 6)
    game.world.memory.remember(game.world.grid.everything)
    game.hero.skills = []
    _, blow = until(game, Slain, most=40)
    assert blow.at == (5, 6)


def test_the_hero_forces_a_way_through_webs_when_there_is_no_other():
    game = in_scene(
        "###########\n#<....#####\n#####.#####\n#####.....#\n#########.#\n#B........#\n###########",
        12,
        "star",
    )
    game.world.change_terrain(dict.fromkeys([(3, 1), (4, 1), (5, 1), (5, 2)], "web"))
    game.world.look()
    assert until(game, Left, 200)[1].reason == "cleared"
