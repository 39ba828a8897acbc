"""Using the faced tile: doors, chests, levers, fountains, shrines and traders."""

from msgspec.structs import replace

from app.game.core.commands import Refusal
from app.game.core.conditions import cure
from app.game.core.damage import heal, restore_mana
from app.game.core.inventory import find_kind, remove_one, take
from app.game.core.skills import apply_skill
from app.game.grid import events as e
from app.game.grid.hazards import fire_trap
from app.game.grid.mechanisms import work_switch
from app.game.grid.noticing import make_noise
from app.game.grid.props import use_prop
from app.game.grid.state import Fixture, items_in, tile_key
from app.game.grid.world import World
from generation.model.geometry import Pos, step
from generation.model.things import Chest, Decor, Door, Fountain, Lever, Prop, Rest, Shrine, Trader
from generation.pipeline.rng import stable_hash

_FORCING_NOISE = 7
FORCING_PENALTY = 2
_FUMBLE_MARGIN = 5


def faced(world: World) -> Fixture | None:
    fixture = world.fixture(step(world.hero.at, world.hero.facing))
    return fixture if fixture and fixture.known else None


def interact(world: World, choice: str | None) -> bool:
    """Returns whether it took a turn."""
    fixture = faced(world)
    match fixture.thing if fixture else None:
        case Door() as door:
            return _door(world, door, choice)
        case Prop() as prop:
            return use_prop(world, prop, choice)
        case Trader(at, stock):
            world.emit(e.TraderMet(at, stock))
            return False
        case Decor(text=str(text)):
            world.emit(e.Read(text))
            return False
    if fixture is None or not fixture.thing.blocks:
        raise Refusal("There is nothing there to use.")
    if fixture.spent:
        raise Refusal(_SPENT[type(fixture.thing)])
    return _USES[type(fixture.thing)](world, fixture, choice)


def _door(world: World, door: Door, choice: str | None) -> bool:
    who = world.who(world.hero)
    if door.state == "sealed":
        raise Refusal("The door is sealed. A lever or a plate must work it.")
    if door.state == "locked":
        return _locked_door(world, door, choice)
    if door.state == "closed":
        world.change(replace(door, state="open"))
        world.emit(e.DoorMoved(door.at, "opened", who))
        return True
    if world.creature(door.at) or tile_key(door.at) in world.state.piles:
        raise Refusal("Something is in the doorway.")
    world.change(replace(door, state="closed"))
    world.emit(e.DoorMoved(door.at, "closed", who))
    return True


def _picks(world: World) -> tuple[str, ...]:
    return () if find_kind(world.content, world.hero, "lockpick") is None else ("pick",)


def _locked_door(world: World, door: Door, choice: str | None) -> bool:
    options = ("key",) * (door.lock in world.state.keys) + _picks(world)
    if choice not in options:
        world.emit(e.LockMet(door.at, options))
        return False
    if choice == "key":
        world.state.keys.remove(door.lock or "")
    elif not _pick_lock(world):
        return True
    world.change(Door(door.at, "open"))
    world.emit(e.DoorMoved(door.at, "unlocked", world.who(world.hero)))
    return True


def _pick_lock(world: World) -> bool:
    tuning = world.content.tuning
    roll = world.check(world.hero, "locks", world.dc(tuning.lock_dc))
    broke = not roll.passed and world.rng.chance(tuning.pick_breaks / 100)
    if broke:
        remove_one(world.hero, find_kind(world.content, world.hero, "lockpick") or 0)
    world.emit(e.Tried("pick", roll, broke))
    return roll.passed


def _chest(world: World, fixture: Fixture, choice: str | None) -> bool:
    chest = fixture.thing
    assert isinstance(chest, Chest)
    known_trap = chest.trapped and fixture.found
    ways_in = (*_picks(world), *["force"] * (not fixture.jammed)) if chest.locked else ("open",)
    options = ("disarm",) * known_trap + ways_in
    if options != ("open",) and choice not in options:
        world.emit(e.ChestMet(chest.at, options, chest.locked, known_trap, fixture.jammed))
        return False
    if known_trap and choice == "disarm":
        _disarm(world, chest)
    elif not chest.locked or (_pick_lock(world) if choice == "pick" else _force(world, fixture)):
        _open_chest(world, fixture)
    return True


def _disarm(world: World, chest: Chest) -> None:
    roll = world.check(world.hero, "locks", world.dc(world.content.tuning.trap_dc))
    world.emit(e.Tried("disarm", roll))
    fumbled = not roll.passed and roll.die + roll.bonus <= roll.dc - _FUMBLE_MARGIN
    if roll.passed or fumbled:
        world.change(replace(chest, trapped=False))
    if fumbled:
        _spring_chest(world)


def _force(world: World, fixture: Fixture) -> bool:
    """It needs no pick, but it is loud, may smash a potion inside, and gets one try."""
    chest, tuning = fixture.thing, world.content.tuning
    assert isinstance(chest, Chest)
    roll = world.check(world.hero, "force", world.dc(tuning.lock_dc) + FORCING_PENALTY)
    frail = [item for item in chest.items if world.content.items[item].kind == "potion"]
    frail = [item for item in frail if item not in world.needed_items]
    broke = roll.passed and bool(frail) and world.rng.chance(tuning.pick_breaks / 100)
    if broke:
        kept = list(chest.items)
        kept.remove(frail[0])
        world.change(replace(chest, items=tuple(kept)))
    world.emit(e.Tried("force", roll, broke))
    is_needed = fixture.key or world.needed_items.intersection(chest.items)
    if not (roll.passed or is_needed):
        fixture.jammed = True
        world.emit(e.Noted("jammed"))
    make_noise(world, chest.at, _FORCING_NOISE)
    return roll.passed


def _open_chest(world: World, fixture: Fixture) -> None:
    chest, hero = fixture.thing, world.hero
    assert isinstance(chest, Chest)
    fixture.spent = True
    world.change(replace(chest, locked=False, trapped=False, items=(), runes=()))
    world.emit(e.Noted("chest"))
    if fixture.key:
        world.state.keys.append(fixture.key)
        world.emit(e.KeyTaken(fixture.key))
    for item in items_in(world.content, chest):
        if not take(world, hero, item):
            world.put_down(hero.at, item, left=True)
    if chest.trapped:
        _spring_chest(world)


def _spring_chest(world: World) -> None:
    if traps := world.chest_traps():
        fire_trap(world, world.rng.choice(traps), world.hero)


def _lever(world: World, fixture: Fixture, choice: str | None) -> bool:
    work_switch(world, fixture)
    return True


def _fountain_or_rest_point(world: World, fixture: Fixture, choice: str | None) -> bool:
    option, hero = "rest" if isinstance(fixture.thing, Rest) else "drink", world.hero
    if choice != option:
        world.emit(e.FountainMet(fixture.thing.at, (option,)))
        return False
    fixture.spent = True
    world.emit(e.Noted("refreshed"))
    cure(world, hero)
    heal(world, hero, hero.max_hp)
    restore_mana(world, hero, hero.max_mana)
    return True


def blessings_offered(world: World, at: Pos) -> tuple[str, ...]:
    """The offer is fixed by the place, so asking twice gains nothing. Charm widens it."""
    floor = world.floor
    ranked = sorted(
        world.content.blessings, key=lambda name: stable_hash(floor.seed, floor.depth, *at, name)
    )
    return tuple(ranked[: 3 + max(-1, min(2, world.hero.stat("charm")))])


def _shrine(world: World, fixture: Fixture, choice: str | None) -> bool:
    options = blessings_offered(world, fixture.thing.at)
    if choice not in options:
        world.emit(e.ShrineMet(fixture.thing.at, options))
        return False
    fixture.spent = True
    apply_skill(world, world.hero, world.content.blessings[choice], [world.hero])
    return True


_USES = {
    Chest: _chest,
    Lever: _lever,
    Fountain: _fountain_or_rest_point,
    Rest: _fountain_or_rest_point,
    Shrine: _shrine,
}
_SPENT = {
    Chest: "The chest is empty.",
    Lever: "The lever will not move again.",
    Fountain: "The fountain has run dry.",
    Rest: "The embers are cold.",
    Shrine: "The shrine is silent.",
}
