"""Prizes that lie side by side, of which the hero may take only one."""

from app.game.core.commands import Refusal
from app.game.core.inventory import has_room_for, take
from app.game.grid.events import Noted, PrizeMet
from app.game.grid.state import Pile, tile_key
from app.game.grid.world import World
from generation.model.geometry import Pos


def prizes_on_offer(world: World) -> list[Pile]:
    """The prize underfoot and its fellows. In each pile the prize is the first item."""
    here = world.state.piles.get(tile_key(world.hero.at))
    if not (here and here.prize):
        return []
    fellows = (pile for pile in world.state.piles.values() if pile.prize == here.prize)
    return sorted(fellows, key=lambda pile: pile.at)


def offer_prizes(world: World) -> bool:
    """Returns whether the hero stands on one. Auto-explore then leaves them all alone."""
    piles = prizes_on_offer(world)
    for pile in piles:
        pile.left = pile.seen = True
    if piles:
        world.emit(PrizeMet(world.hero.at))
    return bool(piles)


def take_prize(world: World, at: Pos) -> None:
    piles = prizes_on_offer(world)
    if (chosen := next((pile for pile in piles if pile.at == at), None)) is None:
        raise Refusal("There is no such prize on offer here.")
    if not has_room_for(world.content, world.hero, chosen.items[0]):
        raise Refusal("Your pack is full.")
    take(world, world.hero, chosen.items[0])
    for pile in piles:
        pile.items, pile.prize = pile.items[1:], None
        if not pile.items:
            del world.state.piles[tile_key(pile.at)]
    if len(piles) > 1:
        world.emit(Noted("crumbled"))
