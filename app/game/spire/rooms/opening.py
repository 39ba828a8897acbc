"""Sets up what a room holds when it is first entered, and what it offers once it is won."""

from typing import TYPE_CHECKING

from app.game.spire.rooms.chamber import Chamber
from app.game.spire.rooms.fight import Fight
from app.game.spire.rooms.offers import Hoard, Offer
from app.game.spire.rooms.scene import Scene
from app.game.spire.rooms.stall import Stall
from app.game.spire.rooms.trials import Gauntlet, Strain
from generation.spire.model import Room

if TYPE_CHECKING:
    from app.game.spire.climb import Climb
    from app.game.spire.state import AnyChallenge


def challenge_in(climb: "Climb", room: Room) -> "AnyChallenge":
    match room.type:
        case "sanctuary" | "font" | "lore" | "encounter":
            return Scene()
        case "merchant":
            return Stall(wares=climb.loot())
        case "strength":
            return Strain()
        case "reward" if room.feature == "coins":
            return Hoard(pile=room.gold)
        case "reward":
            return Offer(items=climb.loot(), gold=room.gold)
    if room.monsters:
        return Fight.begin(climb)
    if room.puzzle:
        return Chamber.begin(climb, room.puzzle)
    return Gauntlet() if room.hazards else Offer(items=climb.loot(), gold=room.gold, keeps=True)


def spoils_of(climb: "Climb", room: Room) -> Offer | None:
    """A vault and a Guardian give a choice. Any other room gives all that it has."""
    if room.type == "treasure" or room.rank == "guardian":
        return Offer(items=climb.loot())
    return None
