"""The orders that the player can give: the stance, the bounty, and what is to be built."""

from app.game.core.commands import Refusal
from app.game.realm.buildings import price_of, unbuilt
from app.game.realm.commands import Order, PostBounty, SetNextBuilding, SetStance
from app.game.realm.events import BountyPaid, Remark
from app.game.realm.stances import STANCES
from app.game.realm.state import State
from app.game.realm.worlds import RealmWorld
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.realm.model import Overworld

PORTAL_BOUNTY, CAMP_BOUNTY = 40, 10
"""Gold for each tier or grade."""


def give_order(content: Content, land: Overworld, state: State, order: Order) -> Remark:
    orders = state.orders
    match order:
        case SetStance(stance):
            orders.stance = stance
            return Remark(f"{state.hero.name} is {stance} now. {STANCES[stance].text}")
        case PostBounty(None):
            orders.bounty = None
            return Remark("The bounty is withdrawn.")
        case PostBounty(at):
            if at is None or (name := place_name(content, land, at)) is None:
                raise Refusal("A bounty goes on a portal or a camp.")
            orders.bounty, state.ai.portal, state.ai.camp = at, None, None
            return Remark(f"A bounty is posted on the {name}.")
        case SetNextBuilding(None):
            orders.building = None
            return Remark(f"{state.hero.name} will choose what to build.")
        case SetNextBuilding(building):
            wanted = next((b for b in unbuilt(content, state.age) if b.id == building), None)
            if wanted is None:
                raise Refusal("The town cannot build that.")
            orders.building, price = building, price_of(content, state.age, wanted)
            return Remark(f"The {wanted.name} comes next, at {price} gold.")


def place_name(content: Content, land: Overworld, at: Pos) -> str | None:
    """Of the portal or the camp on this tile."""
    names = {each.at: content.realm.templates[each.template].name for each in land.entrances}
    names |= {camp.at: content.realm.camps[camp.id].name for camp in land.camps}
    return names.get(at)


def claim_bounty(world: RealmWorld, state: State, at: Pos, gold: int) -> None:
    """Call it when the place on this tile has been beaten."""
    if state.orders.bounty == at:
        state.orders.bounty = None
        state.hero.gold += gold
        world.emit(BountyPaid(state.tick, gold))
