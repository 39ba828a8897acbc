import pytest

from app.game.core.conditions import add_status
from app.game.core.events import Attacked, Hurt, PhaseBegan, Refused, SkillUsed
from app.game.core.growth import gain_xp
from app.game.grid import events as e
from app.game.grid.aiming import AIMED
from app.game.grid.attack_estimates import forecast
from app.game.grid.commands import Cast, Fire, Move, Wait
from app.game.grid.describe import describe_monster
from app.game.grid.narration import narrate
from generation.content.loader import load_content
from generation.model.geometry import EAST, NORTH, manhattan
from tests.app.game.grid.terrain_scenes import wait
from tests.app.game.scenes import gift, loaded_dice, of, scene

CONTENT = load_content()
MONSTERS = [monster for monster in CONTENT.monsters.values() if "crawl" in monster.games]
SKILLS = [
    (calling.id, skill)
    for calling in CONTENT.playable("crawl").values()
    for skill in calling.skills
    if CONTENT.skills[skill].shape != "passive"
]
HALL = """
    ###########
    #.........#
    #.........#
    #.@..m....#
    #.........#
    #.........#
    ###########
"""


def first(game):
    return game.world.state.monsters[0]


def test_each_tier_has_eight_monsters_and_no_two_behave_alike():
    assert all(len(CONTENT.monster_pool("crawl", tier)) >= 8 for tier in (1, 2, 3, 4))
    second = {monster.name for monster in CONTENT.monster_pool("crawl", 2)}
    assert {"Orc Warrior", "Skeleton Knight", "Ghoul"} <= second
    placed = [monster for monster in MONSTERS if monster.weight]
    ways = {
        repr((m.habits, m.skills, m.on_hit, m.on_death, m.phases, sorted(m.bonuses)))
        for m in placed
    }
    assert len(ways) == len(placed) >= 32


@pytest.mark.parametrize("kind", MONSTERS, ids=lambda monster: monster.id)
def test_every_monster_harms_a_hero_who_stands_by_and_says_how(kind):
    game = gift(scene(HALL, m=kind.id), max_hp=5000)
    said = " ".join(describe_monster(game.view, first(game)).lines)
    assert all(CONTENT.skills[skill].name in said for skill in kind.skills)
    assert "You hit it" in said
    events = wait(game, 40)
    assert any(hurt.who.hero for hurt in of(Hurt, events))
    assert narrate(events)


@pytest.mark.parametrize(("calling", "skill"), SKILLS)
def test_every_skill_can_be_used_and_is_paid_for(calling, skill):
    game = scene(HALL.replace("@..m", "@m.."), calling=calling, m="marble_warden")
    gain_xp(game.world, game.hero, 10**6)
    shape = CONTENT.skills[skill].shape
    events = game.do(Cast(skill, (2, 1) if shape == "tile" else (3, 3) if shape in AIMED else None))
    assert of(SkillUsed, events)[0].name == CONTENT.skills[skill].name
    assert skill in game.hero.cooldowns or game.hero.mana < game.hero.max_mana


def test_a_skill_is_refused_for_free_while_it_cools_or_has_no_target():
    game = scene(HALL.replace("@..m", "@m.."), m="ogre")
    assert of(Refused, game.do(Cast("shield_bash", (1, 3))))
    game.do(Cast("shield_bash", (3, 3)))
    assert "ready in" in game.do(Cast("shield_bash", (2, 2)))[0].reason
    assert game.state.turns == 1


def test_a_marked_blow_is_dodged_by_stepping_off_its_tiles():
    for answer, struck in ((Move(NORTH), False), (Wait(), True)):
        game = scene(HALL.replace("@..m", "@m.."), m="ogre")
        game.do(Wait())
        assert game.hero.at in game.view.marked()
        assert bool(of(Hurt, game.do(answer))) == struck


def test_even_a_slowed_hero_gets_a_turn_between_the_mark_and_the_blow():
    game = gift(scene(HALL.replace("@..m", "@m.."), m="hellhound"), max_hp=500)
    add_status(game.world, game.hero, "slowed", 9)
    assert not of(SkillUsed, game.do(Wait()))
    assert game.view.marked()


def test_a_stun_spoils_a_readied_blow():
    game = scene(HALL.replace("@..m", "@m.."), m="ogre")
    game.do(Wait())
    game.do(Cast("shield_bash", (3, 3)))
    assert (game.view.marked(), game.hero.hp) == ({}, game.hero.max_hp)


def test_a_monster_s_shot_hits_its_own_side():
    game = scene("#########\n#@..z..m#\n#########", z="zombie", m="goblin_arbalest")
    first(game).aware = False
    assert "Zombie" in [hurt.who.name for hurt in of(Hurt, wait(game, 2))]


@pytest.mark.parametrize(("behind", "element"), [("O", "blunt"), ("~", "fire")])
def test_a_monster_can_be_bashed_into_a_pit_or_lava(behind, element):
    game = scene(f"######\n#@m{behind}.#\n######", m="ogre")
    wounds = of(Hurt, game.do(Cast("shield_bash", (2, 1))))
    assert (first(game).at, len(wounds), wounds[1].element) == ((3, 1), 2, element)


def test_a_pursuer_sets_off_a_plate():
    assert of(e.TrapFired, wait(scene("#######\n#@._.m#\n#######", m="skeleton"), 3))


@pytest.mark.parametrize(("kind", "door"), [("skeleton", "open"), ("pit_wolf", "closed")])
def test_only_some_monsters_open_doors(kind, door):
    game = scene("#######\n#@.+.m#\n#######", m=kind)
    wait(game, 4)
    assert game.world.thing((3, 1)).state == door


def test_one_of_a_pack_wakes_the_rest():
    game = scene("##########\n#@m#.#..m#\n##.#.#...#\n#...m....#\n##########", m="rat", aware=False)
    gift(game, first(game), max_hp=99)
    game.do(Move(EAST))
    assert [rat.aware for rat in game.world.state.monsters] == [True, False, True]


def test_a_shooter_keeps_its_distance():
    game = gift(scene(HALL, m="kobold_slinger"), max_hp=500)
    assert all(shot.ranged for shot in of(Attacked, wait(game, 12)))
    assert manhattan(first(game).at, game.hero.at) >= 3


def test_a_coward_runs_when_hurt():
    game = scene(HALL, m="rat")
    first(game).hp = 1
    wait(game, 3)
    assert (game.view.intent(first(game)), manhattan(first(game).at, game.hero.at)) == (
        "fleeing",
        6,
    )


def test_a_lurker_is_unseen_until_it_springs():
    game = loaded_dice(scene(HALL, m="crypt_spider", aware=False), 2)
    assert (wait(game, 5), game.view.monsters()) == ([], [])
    assert of(e.Roused, game.do(Move(EAST)))[0].how == "springs"


def test_a_thief_gives_the_gold_back_on_dying():
    game = loaded_dice(scene("####\n#@m#\n####", m="grave_robber"), 19)
    game.hero.gold = 20
    game.do(Wait())
    assert game.hero.gold == 0
    first(game).hp = 1
    game.do(Move(EAST))
    assert game.hero.gold == 20


def test_an_ooze_divides_when_slain():
    game = loaded_dice(scene(HALL.replace("@..m", "@m.."), m="grave_ooze"), 19)
    first(game).hp = 1
    game.do(Move(EAST))
    assert [monster.kind for monster in game.world.state.monsters] == ["oozeling"] * 2
    assert "no experience" in " ".join(describe_monster(game.view, first(game)).lines)


def test_a_hidden_hero_is_not_attacked():
    game = scene(HALL.replace("@..m", "@m.."), calling="rogue", m="skeleton")
    assert not of(Attacked, game.do(Cast("vanish")) + wait(game, 3))


def test_a_shot_strikes_the_first_body_in_its_way():
    game = scene("#######\n#@.z.m#\n#######", calling="rogue", z="zombie", m="ogre", aware=False)
    assert of(Attacked, game.do(Fire((5, 1))))[0].target.name == "Zombie"


def test_the_forecast_tells_a_rat_from_an_ogre():
    rat, ogre = (scene(HALL, m=kind) for kind in ("rat", "ogre"))
    assert forecast(CONTENT, rat.hero, first(rat)).threat in ("trivial", "easy")
    assert forecast(CONTENT, ogre.hero, first(ogre)).threat == "deadly"


def test_the_dracolich_shows_its_breath_raises_the_dead_and_its_death_wins():
    game = gift(scene(HALL, m="dracolich"), max_hp=5000)
    dracolich = first(game)
    assert of(e.WoundUp, game.do(Wait()))[0].turns == 1
    dracolich.hp = dracolich.max_hp // 4
    assert len(of(PhaseBegan, game.do(Wait()))) == 2
    assert "risen_dead" in [monster.kind for monster in game.world.state.monsters]
    dracolich.hp = 1
    add_status(game.world, dracolich, "burning", 2)
    wait(game, 2)
    assert game.summary().outcome == "won"


@pytest.mark.parametrize(("distance", "moves"), [(20, True), (40, False)])
def test_a_wanderer_far_from_the_hero_stands_still(distance, moves):
    hall = "#@#" + "." * distance + "m#"
    game = scene("\n".join(["#" * len(hall), hall, "#" * len(hall)]), aware=False, m="ghoul")
    wanderer = first(game)
    start, wanderer.stance, wanderer.goal = wanderer.at, "wander", (3, 1)
    wait(game, 3)
    assert (wanderer.at != start) == moves
