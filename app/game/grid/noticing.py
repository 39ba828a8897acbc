"""Who notices what: the hero's searching, and monsters waking to the hero."""

from msgspec.structs import replace

from app.game.core.events import Roll
from app.game.grid.events import Found, Noted, Roused, Rousing
from app.game.grid.layout import holds_secret, trap_of
from app.game.grid.light import NEAR
from app.game.grid.sight import disc
from app.game.grid.state import Creature, Fixture, Stance
from app.game.grid.world import World
from generation.model.geometry import Pos, manhattan, within
from generation.model.things import Chest, Door, Pit, Secret, Trap

_DRAUGHT_RANGE = 2
_NEAR_MISS = 6
"""A free roll for a pit that fails by no more than this still gives a hint."""
_LURKER_RANGE = 4
_SEEN_IN_THE_DARK = 3
_HEARD_FURTHER = 2
_PACK_RANGE = 5
_ALERT_RANGE = 3
_ROUSINGS: dict[Stance, Rousing] = {"asleep": "wakes", "lurk": "springs"}
SCENT_TURNS = 8


def _hidden_near(world: World, radius: int) -> list[Fixture]:
    near = disc(world.grid, world.hero.at, radius) & world.visible & world.fixture_tiles
    return [fixture for at in near if (fixture := world.fixture(at)) and holds_secret(fixture)]


def _roll_for(world: World, fixture: Fixture) -> Roll:
    thing = fixture.thing
    dc = thing.dc if isinstance(thing, Secret) else world.dc(world.content.tuning.search_dc)
    roll = world.check(world.hero, "notice", dc)
    if roll.passed:
        world.emit(Found(thing.at, reveal(world, fixture), roll))
    return roll


def reveal(world: World, fixture: Fixture) -> str:
    """Reveal a hidden thing, and return its name."""
    thing, fixture.found = fixture.thing, True
    if isinstance(thing, Secret):
        world.change(Door(thing.at, "open"))
        return "secret doorway"
    world.change(replace(thing, hidden=False) if isinstance(thing, Pit | Trap) else thing)
    if trap := trap_of(thing):
        return world.content.traps[trap].name
    return "trap on the chest" if isinstance(thing, Chest) else "pit"


def search(world: World) -> None:
    if not [fixture for fixture in _hidden_near(world, 1) if _roll_for(world, fixture).passed]:
        world.emit(Noted("searched"))


def notice_nearby(world: World) -> None:
    """Coming near a secret gives a hint, and coming beside anything hidden gives one free roll."""
    hero = world.hero
    for fixture in _hidden_near(world, _DRAUGHT_RANGE):
        if isinstance(fixture.thing, Secret) and not fixture.hinted:
            fixture.hinted = True
            world.state.draughts.append(_search_spot(world, fixture.thing.at))
            world.emit(Noted("draught"))
        if not fixture.passed and within(hero.at, fixture.thing.at, 1):
            fixture.passed = True
            roll = _roll_for(world, fixture)
            if isinstance(fixture.thing, Pit) and _is_near_miss(roll):
                world.emit(Noted("hollow"))
    for monster in world.state.monsters:
        if monster.stance == "lurk" and not (monster.aware or monster.eluded):
            _look_for_lurker(world, monster)


def _is_near_miss(roll: Roll) -> bool:
    return not roll.passed and roll.die > 1 and roll.die + roll.bonus >= roll.dc - _NEAR_MISS


def _search_spot(world: World, secret: Pos) -> Pos:
    """The tile nearest the hero from which a search covers this secret wall."""
    beside = disc(world.grid, secret, 1) & world.open
    spots = beside & world.visible & world.safe or beside & world.visible or beside
    return min(spots, key=lambda at: manhattan(at, world.hero.at), default=secret)


def _look_for_lurker(world: World, monster: Creature) -> None:
    if not (world.in_sight(monster.at) and within(world.hero.at, monster.at, _LURKER_RANGE)):
        return
    roll = world.check(world.hero, "notice", world.dc(world.content.tuning.search_dc) + 2)
    monster.eluded = True
    if roll.passed:
        monster.stance = "guard"
        world.emit(Found(monster.at, f"lurking {monster.name.lower()}", roll))


def notice_distance(world: World) -> int:
    """How far off a monster of ordinary sight can make out the hero."""
    hero, sight = world.hero, world.content.tuning.sight
    if world.is_in_cover(hero):
        return min(sight, NEAR)
    in_light = min(sight, _SEEN_IN_THE_DARK) if hero.at in world.dark else sight
    return in_light + _HEARD_FURTHER * bool(hero.loud_turns)


def sees_hero(world: World, monster: Creature) -> bool:
    hero = world.hero
    if monster.at not in world.lines_from(hero.at) or hero.has("unseen"):
        return False
    own = world.sight_range(monster)
    reach = own * notice_distance(world) // world.content.tuning.sight
    return within(monster.at, hero.at, max(reach, min(1, own)))


def chance_to_notice(monster: Creature, hero: Creature) -> float:
    """Each turn that the hero is in its sight."""
    stealth = hero.stat("stealth")
    if monster.stance == "asleep":
        return min(0.6, max(0.03, 0.2 - 0.022 * stealth))
    return min(0.95, max(0.12, 0.6 - 0.06 * stealth))


def rouse(world: World, monster: Creature, towards: Pos) -> None:
    """Set a monster hunting, and with it its group, its pack and whatever is close by."""
    was, unaware = monster.stance, not monster.aware
    monster.aware, monster.stance = True, "wander"
    monster.goal, monster.scent = towards, SCENT_TURNS
    if unaware:
        world.emit(Roused(world.who(monster), _ROUSINGS.get(was, "notices")))
    for other in world.state.monsters:
        if not other.aware and _hears_alert(world, other, monster):
            other.aware, other.stance = True, "wander"
            other.goal, other.scent = towards, SCENT_TURNS


def _hears_alert(world: World, listener: Creature, alerter: Creature) -> bool:
    if not _can_be_alerted(world, listener):
        return False
    if is_in_group_with(listener, alerter):
        return True
    if listener.kind == alerter.kind and "pack" in world.monster_def(alerter).habits:
        return within(listener.at, alerter.at, _PACK_RANGE)
    near = within(listener.at, alerter.at, _ALERT_RANGE)
    return near and listener.at in world.lines_from(alerter.at)


def is_in_group_with(one: Creature, other: Creature) -> bool:
    same = one.group is not None and one.group == other.group and one is not other
    return same and within(one.at, other.at, _PACK_RANGE)


def _can_be_alerted(world: World, monster: Creature) -> bool:
    """Lurkers keep still, and a boss does not leave its hall for a noise."""
    return monster.stance != "lurk" and not world.monster_def(monster).boss


def make_noise(world: World, at: Pos, radius: int) -> None:
    for monster in world.state.monsters:
        if not monster.aware and _can_be_alerted(world, monster) and within(at, monster.at, radius):
            rouse(world, monster, at)
