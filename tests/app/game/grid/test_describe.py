"""What the look cursor says of a fight."""

from statistics import mean

from app.game.core.events import Hurt
from app.game.grid.attack_estimates import skill_wound
from app.game.grid.commands import Cast
from app.game.grid.describe import describe_monster
from app.game.grid.state import Windup
from tests.app.game.scenes import gift, of, scene

HALL = "#######\n#@..m.#\n#######"


def facing(calling, kind="zombie", **options):
    game = scene(HALL, calling=calling, m=kind, **options)
    return game, game.world.state.monsters[0]


def said(game, monster):
    return " ".join(describe_monster(game.view, monster).lines)


def test_a_caster_is_told_how_many_uses_would_kill_and_whether_the_mana_will_last():
    game, monster = facing("cleric")
    smite = game.view.content.skills["smite"]
    wound = int(skill_wound(game.hero, smite, monster))
    monster.hp, game.hero.mana = 2 * wound + 1, 3 * smite.cost
    assert f"Smite kills it in about 3 uses, at {wound} each" in said(game, monster)
    assert "mana for" not in said(game, monster)
    game.hero.mana -= 1
    assert "You have mana for 2." in said(game, monster)


def test_the_promised_wound_is_what_the_skill_does_on_average():
    wounds = []
    for luck in range(60):
        game, monster = facing("cleric", luck=luck)
        promised = skill_wound(game.hero, game.view.content.skills["smite"], monster)
        hurts = of(Hurt, game.do(Cast("smite", monster.at)))
        wounds += [hurt.amount for hurt in hurts if not hurt.who.hero]
    assert len(wounds) == 60 and abs(mean(wounds) - promised) < 1.5


def test_a_skill_that_is_not_ready_or_cannot_hurt_is_not_offered():
    game, monster = facing("cleric")
    game.hero.cooldowns["smite"] = 1
    assert "Smite" not in said(game, monster)
    game.hero.cooldowns.clear()
    gift(game, monster, resist_holy=300)
    assert "Smite" not in said(game, monster)


def test_only_a_hero_with_a_bow_is_told_the_odds_of_a_shot():
    assert "A shot hits" in said(*facing("rogue"))
    assert "A shot hits" not in said(*facing("cleric"))


def test_a_readied_attack_is_the_first_thing_said_and_is_said_once():
    game, spider = facing("rogue", "crypt_spider")
    spider.windup = Windup(spider.skills[0], game.hero.at, (game.hero.at,), 2)
    title, (first, *rest) = describe_monster(game.view, spider)
    assert title.endswith("attacking") and "Spin Web" not in " ".join(rest)
    assert first.startswith("Spin Web") and "lands after 2 turns" in first


def test_a_fight_that_would_be_lost_says_how_long_the_hero_would_last():
    game, dragon = facing("wizard", "dracolich")
    assert "turns and would last 1." in said(game, dragon)
    assert "would last" not in said(*facing("fighter", "skeleton"))
