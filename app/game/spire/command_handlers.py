"""What each command does to a climb. One that cannot be done raises a `Refusal`."""

from collections.abc import Callable

from app.game.core import inventory
from app.game.core.commands import ChooseTalent, Drop, Equip, Refusal, Resign, Scout, Unequip, Use
from app.game.core.events import ItemHandled
from app.game.core.skills import consume, usable
from app.game.core.talents import choose_talent
from app.game.spire import commands as c
from app.game.spire import doors
from app.game.spire.option import Option
from app.game.spire.rooms.fight import FightRoom
from app.game.spire.rooms.opening import active_room
from app.game.spire.world import SpireWorld

GAVE_UP = "gave up"


def options_now(world: SpireWorld) -> list[Option]:
    room = active_room(world)
    return room.options() if room else doors.options(world)


def carry_out(
    world: SpireWorld, command: c.SpireCommand, options: Callable[[], list[Option]]
) -> None:
    """`options` gives `options_now`, which the caller may have at hand already."""
    here, was_over = world.here, world.rooms_over
    _dispatch(world, command, options)
    if world.fight and not world.fight.begun:
        FightRoom(world, world.fight).begin()
    if world.here is here:
        world.report_clock(was_over)


def _dispatch(
    world: SpireWorld, command: c.SpireCommand, options: Callable[[], list[Option]]
) -> None:
    match command:
        case c.Choose(id):
            option = next((each for each in options() if each.id == id), None)
            if option is None or option.barred:
                raise Refusal(option.barred if option else "That is not open to you now.")
            option.act()
        case c.Go(room):
            doors.go_to(world, room)
        case c.Aim(foe):
            if not world.fight:
                raise Refusal("There is nothing to aim at.")
            FightRoom(world, world.fight).aim(foe)
        case ChooseTalent(talent):
            choose_talent(world, world.hero, "spire", world.setup.seed, talent)
        case Scout():
            world.state.scouted = True
        case Resign():
            world.end("died", GAVE_UP)
        case _:
            _handle_item(world, command)
            if world.fight:
                FightRoom(world, world.fight).finish_round("item")


def _handle_item(world: SpireWorld, command: Equip | Unequip | Use | Drop) -> None:
    hero = world.hero
    match command:
        case Equip(index):
            inventory.equip(world, hero, index)
        case Unequip(slot):
            inventory.unequip(world, hero, slot)
        case Drop(index):
            item = inventory.remove_one(hero, index)
            world.here.lying.setdefault(world.here.room, []).append(item)
            world.emit(ItemHandled("drop", inventory.item_name(world.content, hero, item)))
        case Use(index) if inventory.pack_item(hero, index).id == world.tuning.bell:
            if world.fight:
                raise Refusal("The Bell cannot be heard over a fight.")
            inventory.remove_one(hero, index)
            world.say("The Bell rings once, and cracks. You are home.", "good")
            world.end("exited", "rang the Bell")
        case Use(index) if usable(world.content, hero, index).affects == "foes":
            if not world.fight:
                raise Refusal("Keep that for a fight.")
            consume(world, hero, index, world.fight.living)
        case Use(index):
            consume(world, hero, index, [hero])
