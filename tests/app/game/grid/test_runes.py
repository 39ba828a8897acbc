"""Every rune, curse and artifact in a little scene: its rule holds with it, and not without."""

import pytest

from app.game.core.actor import Item
from app.game.core.combat import attack_stats
from app.game.core.conditions import add_status
from app.game.core.damage import hurt
from app.game.core.events import Attacked, Hurt, StatusGained
from app.game.core.stats import refresh
from app.game.core.triggers import begin_fight
from app.game.grid.blows import deal_blow
from app.game.grid.commands import Wait
from app.game.grid.turns import act
from generation.content.loader import load_content
from tests.app.game.scenes import gift, loaded_dice, of, scene

CONTENT = load_content()
ROOM = """
    ##############
    #..z.........#
    #..@z........#
    #............#
    #......z.....#
    ##############
"""
HERO_AT, FOE_AT = (3, 2), (4, 2)


class Bout:
    """Every chance comes up, and every blow lands unless the step is a miss."""

    def __init__(self, item):
        self.game = game = scene(ROOM, z="rat")
        self.world, self.hero = game.world, game.hero
        self.other, self.foe, self.far = (gift(game, m, max_hp=100) and m for m in self.monsters)
        self.far.aware, self.hero.traits = False, []
        self.hero.gear = {"weapon": Item("spear")}
        self.hero.gear[CONTENT.items[item.id].kind] = item
        self.hero.gold, self.hero.pack = 50, [Item("wand_walls", charges_used=1)]
        gift(game, max_hp=100, max_mana=10)
        self.world.chance_roll = lambda percent, source: True

    @property
    def monsters(self):
        return self.world.state.monsters

    def run(self, script):
        for step in script.split():
            name, _, value = step.partition("=")
            getattr(self, name)(*filter(None, [value]))
        self.events = self.world.take_events()
        return self

    def blow(self, attacker, target, die):
        shoots = "bow" in attacker.gear
        loaded_dice(self.game, die)
        deal_blow(
            self.world, attacker, target, attack_stats(CONTENT, attacker, "bow") if shoots else None
        )

    def hit(self):
        self.blow(self.hero, self.foe, 17)

    def hit_other(self):
        self.blow(self.hero, self.other, 17)

    def miss(self):
        self.blow(self.hero, self.foe, 1)

    def kill(self):
        self.foe.hp = 1
        self.hit()

    def struck(self):
        self.blow(self.foe, self.hero, 20)

    def dodge(self):
        self.blow(self.foe, self.hero, 1)

    def begin(self):
        begin_fight(self.world, self.hero)

    def wait(self):
        act(self.world, Wait())

    def hp(self, left):
        self.hero.hp, self.hero.mana = int(left), 0

    def foe_hp(self, left):
        self.foe.hp = int(left)

    def take(self, element):
        hurt(self.world, self.hero, 10, element, "test")

    def become(self, status):
        add_status(self.world, self.hero, status, 5)

    def foe_is(self, status):
        add_status(self.world, self.foe, status, 5)

    def stand_in(self, terrain):
        self.world.change_terrain({HERO_AT: terrain})

    def foe_in(self, terrain):
        self.world.change_terrain({FOE_AT: terrain})

    def took(self, creature, element):
        hurts = (e for e in of(Hurt, self.events) if not e.by_attack)
        return any(e.who.id == creature.id and e.element == element for e in hurts)

    def ground(self, at):
        return self.world.terrain.at(at).id

    def allies(self):
        return [monster.kind for monster in self.monsters if monster.on_hero_side]


RUNES = {
    "embers": ("hit", lambda b: b.foe.status("burning")),
    "rime": (
        "foe_in=shallow_water hit",
        lambda b: b.foe.status("slowed") and b.ground(FOE_AT) == "ice",
    ),
    "arcs": ("hit hit", lambda b: b.took(b.other, "shock")),
    "feasting": ("hp=10 kill", lambda b: b.hero.hp > 10),
    "reaping": ("kill", lambda b: b.other.health < 1),
    "echoes": ("hit", lambda b: len(of(Attacked, b.events)) == 2),
    "mercy": ("foe_hp=30 hit", lambda b: b.took(b.foe, "shadow")),
    "dread": ("kill", lambda b: b.other.status("frightened") and not b.far.statuses),
    "rot": ("foe_is=slowed hit", lambda b: b.took(b.foe, "poison")),
    "sapping": ("hp=10 hit", lambda b: b.hero.mana == 1),
    "ram": ("hit", lambda b: b.foe.at == (6, 2)),
    "anvil": ("hit hit_other", lambda b: b.took(b.other, "blunt") and not b.took(b.foe, "blunt")),
    "undertow": (
        "hit hit",
        lambda b: b.ground(FOE_AT) == "shallow_water" and b.took(b.foe, "blunt"),
    ),
    "tallow": ("hit hit", lambda b: b.ground(FOE_AT) == "oil" and b.foe.status("exposed")),
    "hedges": ("kill hit_other", lambda b: b.game.view.in_cover or b.took(b.other, "pierce")),
    "turncoats": ("hit", lambda b: b.foe.on_hero_side),
    "reprisal": ("struck", lambda b: b.took(b.foe, "arcane")),
    "reprieve": ("hp=1 struck", lambda b: b.hero.health > 0.35),
    "vigil": ("begin", lambda b: b.hero.status("warded")),
    "footwork": ("dodge", lambda b: b.foe.status("exposed")),
    "defiance": ("become=poisoned", lambda b: of(StatusGained, b.events) and not b.hero.statuses),
    "forge": ("hp=50 take=fire", lambda b: b.hero.status("enraged") and b.hero.hp == 45),
    "rebuff": ("struck", lambda b: b.foe.at == (7, 2)),
    "otter": ("hp=10 stand_in=shallow_water wait wait wait wait", lambda b: b.hero.hp >= 14),
    "spider": ("struck", lambda b: b.foe.has("rooted") and b.ground(FOE_AT) == "web"),
    "cuttlefish": ("hp=30 struck", lambda b: b.hero.has("unseen") and b.world.state.clouds),
    "straw": ("hp=30 struck", lambda b: b.allies() == ["scarecrow"]),
    "thirst": ("hp=50 hit miss", lambda b: b.took(b.hero, "shadow") and b.hero.has("leech")),
    "glass": (
        "hit struck",
        lambda b: b.hero.status("exposed") and of(Attacked, b.events)[0].outcome == "critical",
    ),
    "wildfire": ("hit", lambda b: {HERO_AT, FOE_AT} <= {c.at for c in b.game.view.clouds()}),
    "tolls": ("kill", lambda b: b.hero.gold == 44),
    "heralds": ("begin", lambda b: b.far.aware),
    "lead": ("hp=50 begin take=cold", lambda b: b.hero.status("slowed") and b.hero.hp == 42),
    "flinching": ("struck", lambda b: b.hero.at != HERO_AT),
}
ARTIFACTS = {
    "tallow_crown": ("struck", lambda b: b.foe.status("burning")),
    "ram_horns": ("hit hit hit_other", lambda b: b.other.status("stunned")),
    "blasting_pick": ("kill", lambda b: b.took(b.other, "blunt") and b.far.health == 1),
    "sump_waders": (
        "hp=10 begin hit",
        lambda b: b.ground(FOE_AT) == "shallow_water" and b.hero.hp == 11,
    ),
    "last_bell": ("hp=30 struck", lambda b: b.foe.has("helpless") and b.other.has("helpless")),
    "final_word": ("foe_hp=31 hit", lambda b: b.took(b.foe, "holy")),
    "sextons_spade": ("kill", lambda b: b.allies() == ["skeleton"]),
    "widows_needle": ("hit hit", lambda b: b.foe.has("rooted") and b.took(b.foe, "poison")),
    "stolen_hour": ("kill", lambda b: b.hero.pack[0].recharge_turns == 40),
    "lamplighters_ward": ("dodge", lambda b: b.foe.has("blind")),
}
CRAWL_RUNES = [rune for rune in CONTENT.runes.values() if "crawl" in rune.games]


@pytest.mark.parametrize("rune", CRAWL_RUNES, ids=lambda rune: rune.id)
def test_each_rune_and_curse_shows_its_rule(rune):
    script, holds = RUNES[rune.id]
    base = "spear" if "weapon" in rune.fits else "robe"
    assert holds(Bout(Item(base, rune=rune.id)).run(script))
    assert not holds(Bout(Item(base)).run(script))


@pytest.mark.parametrize("artifact", [i.id for i in CONTENT.items.values() if i.artifact])
def test_each_artifact_shows_its_rule(artifact):
    script, holds = ARTIFACTS[artifact]
    assert holds(Bout(Item(artifact)).run(script))
    assert not holds(Bout(Item("spear")).run(script))


def test_there_are_twenty_runes_six_curses_and_eight_artifacts():
    curses = sum(rune.curse for rune in CRAWL_RUNES)
    assert curses >= 6 and len(CRAWL_RUNES) - curses >= 20 and len(ARTIFACTS) >= 8


@pytest.mark.parametrize("rune", CRAWL_RUNES, ids=lambda rune: rune.id)
def test_the_appraisal_finds_every_rune_and_curse_worth_having_on_a_hero_of_level_five(rune):
    game = scene("###\n#@#\n###")
    slot = "weapon" if "weapon" in rune.fits else "armour"
    game.hero.level, appraiser = 5, game.view.gear_appraiser
    refresh(game.world, game.hero)
    assert appraiser.gain(game.hero, Item(game.hero.gear[slot].id, rune=rune.id)) > 0
