"""A small room in which to try a talent on dummies, and ways to ask what happened."""

from dataclasses import dataclass, field, replace
from functools import cache

from app.game.core import events as e
from app.game.core.actor import Item
from app.game.core.commands import Use
from app.game.core.conditions import add_status
from app.game.core.traits import add_trait
from app.game.grid.commands import Cast, Fire, Move, Wait
from app.game.grid.state import Cloud, Windup
from generation.content.creatures import MonsterDef
from generation.content.loader import load_content
from generation.model.geometry import EAST
from generation.model.things import Monster
from tests.app.game.grid.terrain_scenes import room
from tests.app.game.scenes import loaded_dice, of

DUMMY = MonsterDef(
    id="dummy", name="Dummy", glyph="d", tier=1, level=1, hp=200, accuracy=20, damage="4", drops=0
)
_FROZEN = -1_000_000


@cache
def content_with_dummy():
    return replace(load_content(), monsters=load_content().monsters | {"dummy": DUMMY})


@dataclass
class Scene:
    """`rows` are parted by `/`, and walled in. A, B and D are dummies, which act only if woken."""

    rows: str
    steps: list
    shows: object
    wet: str = ""
    """The letters of those who stand in water."""
    with_traits: list = field(default_factory=list)


class Played:
    """A scene, played by a hero who has every skill of their class. Each d20 shows 12."""

    def __init__(self, scene, calling, traits, content=None):
        content, rows = content or content_with_dummy(), scene.rows.split("/")
        wall = "#" * (len(rows[0]) + 2)
        picture = "\n".join([wall, *(f"#{row}#" for row in rows), wall])
        places = {glyph: (x, y) for y, row in enumerate(rows, 1) for x, glyph in enumerate(row, 1)}
        dummies = dict.fromkeys("ABD", lambda at: Monster(at, "dummy", 1, False, "guard"))
        under = dict.fromkeys(scene.wet, "w")
        self.game = game = room(picture, calling=calling, content=content, under=under, **dummies)
        self.world, self.hero, self.events = game.world, game.hero, []
        self.who = {g: game.world.creature(at) for g, at in places.items() if g in "@ABD"}
        self._start = places
        for dummy in game.world.state.monsters:
            dummy.aware, dummy.energy = True, _FROZEN
        skills = content.classes[calling].skills
        game.hero.skills = [skill for skill in skills if content.skills[skill].shape != "passive"]
        for trait in (*scene.with_traits, *traits):
            add_trait(game.world, game.hero, trait)
        loaded_dice(game, 12)
        for step in scene.steps:
            command = step(self)
            self.world.take_events()
            self.events += game.do(command) if command else []

    def at(self, place):
        return self.who[place].at if isinstance(place, str) else place

    def _about(self, kind, letter):
        return [each for each in of(kind, self.events) if each.who.id == self.who[letter].id]

    def wounds(self, letter, element=None):
        return sum(element in (None, each.element) for each in self._about(e.Hurt, letter))

    def became(self, letter, status):
        return any(each.name == status for each in self._about(e.StatusGained, letter))

    def regained(self, what="health"):
        return any(each.what == what for each in self._about(e.Healed, "@"))

    def blows(self, letter):
        return sum(each.target.id == self.who[letter].id for each in self._about(e.Attacked, "@"))

    def moved(self, letter):
        """How far east."""
        return self.who[letter].at[0] - self._start[letter][0]

    def wait_for(self, skill):
        return self.hero.cooldowns.get(skill, 0)

    def cloud(self, place):
        clouds = self.world.state.clouds.values()
        return next((cloud.id for cloud in clouds if cloud.at == self.at(place)), None)

    def ground(self, place):
        return self.world.terrain.at(self.at(place)).id

    @property
    def took_no_time(self):
        return self.game.state.turns == 0 and not of(e.Refused, self.events)

    @property
    def allies(self):
        return [m.kind for m in self.world.state.monsters if m.on_hero_side]

    @property
    def fired(self):
        return [each.key for each in of(e.Triggered, self.events)]


# Steps. Each returns a command to carry out, or changes the scene and returns nothing.


def hit(played):
    return Move(EAST)


def wait(played):
    return Wait()


def cast(skill, at=None):
    def step(played):
        played.hero.cooldowns.pop(skill, None)
        return Cast(skill, at and played.at(at))

    return step


def shoot(letter):
    return lambda played: Fire(played.at(letter))


def drink(played):
    played.hero.pack = [Item("potion_healing")]
    return Use(0)


def put(letter, **values):
    def step(played):
        for name, value in values.items():
            setattr(played.who[letter], name, value)

    return step


def frail(letter):
    return put(letter, hp=1)


def wake(letter):
    return put(letter, energy=0)


def give(letter, status):
    return lambda played: add_status(played.world, played.who[letter], status, 9)


def cooling(skill, turns):
    return lambda played: played.hero.cooldowns.update({skill: turns})


def die(shows):
    return lambda played: loaded_dice(played.game, shows) and None


def hallow(played):
    played.world.set_clouds({played.hero.at: Cloud(played.hero.at, "hallow", 9, True)})


def aims_at(letter, tile):
    """The dummy's marked attack is about to land on this tile."""
    return put(letter, energy=0, windup=Windup("sunder", tile, (tile,), 1))
