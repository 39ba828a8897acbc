"""What each command does to a climb. One that cannot be done raises a `Refusal`."""

from typing import TYPE_CHECKING

from app.game.core import inventory
from app.game.core.commands import Drop, Equip, Refusal, Resign, Scout, Unequip, Use
from app.game.core.events import ItemHandled
from app.game.core.skills import consume, usable
from app.game.spire import commands as c

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

GAVE_UP = "gave up"


def obey(climb: "Climb", command: c.SpireCommand) -> None:
    match command:
        case c.Choose(id):
            option = next((each for each in climb.options() if each.id == id), None)
            if option is None or option.barred:
                raise Refusal(option.barred if option else "That is not open to you now.")
            option.act()
        case c.Go(room):
            climb.go(room)
        case c.Aim(foe):
            if not climb.fight:
                raise Refusal("There is nothing to aim at.")
            climb.fight.aim(foe)
        case Scout():
            climb.state.scouted = True
        case Resign():
            climb.end("died", GAVE_UP)
        case _:
            _handle(climb, command)
            if climb.fight:
                climb.fight.answer(climb)


def _handle(climb: "Climb", command: Equip | Unequip | Use | Drop) -> None:
    hero = climb.hero
    match command:
        case Equip(index):
            inventory.equip(climb, hero, index)
        case Unequip(slot):
            inventory.unequip(climb, hero, slot)
        case Drop(index):
            item = inventory.remove_one(hero, index)
            climb.here.lying.setdefault(climb.here.room, []).append(item)
            climb.emit(ItemHandled("drop", inventory.item_name(climb.content, hero, item)))
        case Use(index) if inventory.packed(hero, index).id == climb.tuning.bell:
            if climb.fight:
                raise Refusal("The Bell cannot be heard over a fight.")
            inventory.remove_one(hero, index)
            climb.say("The Bell rings once, and cracks. You are home.", "good")
            climb.end("exited", "rang the Bell")
        case Use(index) if usable(climb.content, hero, index).affects == "foes":
            if not climb.fight:
                raise Refusal("Keep that for a fight.")
            consume(climb, hero, index, climb.fight.living)
        case Use(index):
            consume(climb, hero, index, [hero])
