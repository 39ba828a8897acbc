"""Sets up what a room holds when it is first entered, and finds the rules for it."""

from typing import Any

from app.game.spire.challenges import (
    Challenge,
    CoinPile,
    Fight,
    Gauntlet,
    Offer,
    PuzzleAttempt,
    RelicOffer,
    Scene,
    Shop,
    StrengthTrial,
)
from app.game.spire.loot import room_loot
from app.game.spire.relics import draw_relics, favoured_colours
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.fight import FightRoom, new_fight
from app.game.spire.rooms.gauntlet import GauntletRoom
from app.game.spire.rooms.offers import CoinPileRoom, OfferRoom, RelicRoom
from app.game.spire.rooms.puzzle import PuzzleRoom, new_attempt
from app.game.spire.rooms.scene import SceneRoom
from app.game.spire.rooms.shop import ShopRoom
from app.game.spire.rooms.strength import StrengthRoom
from app.game.spire.world import SpireWorld

_RULES: dict[type[Challenge], type[RoomRules[Any]]] = {
    Fight: FightRoom,
    PuzzleAttempt: PuzzleRoom,
    Gauntlet: GauntletRoom,
    StrengthTrial: StrengthRoom,
    Offer: OfferRoom,
    RelicOffer: RelicRoom,
    CoinPile: CoinPileRoom,
    Shop: ShopRoom,
    Scene: SceneRoom,
}


def active_room(world: SpireWorld) -> RoomRules[Any] | None:
    """The rules for the challenge that the climber is busy with, if there is one."""
    challenge = world.challenge
    return _RULES[type(challenge)](world, challenge) if challenge else None


def new_challenge(world: SpireWorld) -> Challenge:
    """For the room that the climber has just entered."""
    room = world.room
    match room.type:
        case "sanctuary" | "font" | "lore" | "encounter":
            return Scene()
        case "merchant":
            relics = draw_relics(world, favoured_colours(world), 1)
            return Shop(wares=room_loot(world), relic=next(iter(relics), None))
        case "strength":
            return StrengthTrial()
        case "reward" if room.feature == "coins":
            return CoinPile(pile=room.gold)
        case "reward":
            return Offer(items=room_loot(world), gold=room.gold)
    if room.monsters:
        return new_fight(world)
    if room.puzzle:
        return new_attempt(world, room.puzzle)
    return Gauntlet() if room.hazards else Offer(items=room_loot(world), gold=room.gold, keeps=True)
