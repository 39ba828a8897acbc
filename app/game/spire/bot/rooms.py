"""What the bot does in a room that is not a fight."""

from typing import Any

from app.game.core.actor import Item
from app.game.core.talent_appraisal import best_trait
from app.game.spire.climb import Climb
from app.game.spire.gear import appraiser
from app.game.spire.harm import mean_harm
from app.game.spire.loot import room_loot
from app.game.spire.puzzles.crowns import Crowns, best_move
from app.game.spire.rewards import GEMS_FOR_A_RELIC, gems_win_relic
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.gauntlet import GauntletRoom
from app.game.spire.rooms.offers import CoinPileRoom, OfferRoom, RelicRoom
from app.game.spire.rooms.puzzle import PuzzleRoom
from app.game.spire.rooms.scene import SceneRoom
from app.game.spire.rooms.shop import ShopRoom
from app.game.spire.rooms.strength import DEEP, EFFORTS, WEIGHT, StrengthRoom
from generation.content.effects import Effect
from generation.content.spire_rooms import Outcome

_CROWNS_DEPTH = 3
_RELIC_WORTH = 30
_STAT_WORTH = {
    "max_hp": 1.2, "max_mana": 1, "soak": 22, "leech": 1.5, "damage": 7, "power": 4, "VIG": 9,
    "SPD": 6, "WIT": 5,
}  # fmt: skip
"""In points of health, as is every worth here."""


def room_move(climb: Climb, room: RoomRules[Any]) -> str:
    """The id of an option."""
    allowed = [option.id for option in climb.options() if not (option.barred or option.risky)]
    match room:
        case PuzzleRoom():
            return _puzzle(climb, room)
        case GauntletRoom():
            return _hazard(climb, room, allowed)
        case StrengthRoom():
            return _effort(climb, room, allowed)
        case RelicRoom(state=offer):
            relics = [climb.content.traits[id] for id in offer.relics if f"relic:{id}" in allowed]
            best = best_trait(climb.content, climb.hero, relics).trait if relics else None
            return f"relic:{best.id}" if best else "gold"
        case CoinPileRoom():
            return "dig" if room.chance() > 0.6 else "take"
        case ShopRoom():
            return _trade(climb, room, allowed)
        case OfferRoom():
            return max(allowed, key=lambda id: _offer_value(climb, room, id))
        case SceneRoom():
            choices = [id for id in allowed if id != "back"] or ["back"]
            return max(choices, key=lambda id: _choice_value(climb, room, id))
    raise AssertionError(room)


def _puzzle(climb: Climb, room: PuzzleRoom) -> str:
    """It solves every puzzle, but plays Crowns no better than a careful person would."""
    puzzle = room.puzzle()
    if isinstance(puzzle, Crowns):
        board = puzzle.after(room.state.moves)
        return f"move:{best_move(board, _CROWNS_DEPTH)}" if board.ring else "yield"
    moves = puzzle.solve(room.state.moves)
    return f"move:{moves[0]}" if moves else "yield"


def _spell_to_spare(climb: Climb, allowed: list[str]) -> str | None:
    has_mana = climb.hero.mana > 0.6 * climb.hero.max_mana
    return next((id for id in allowed if has_mana and id.startswith("cast:")), None)


def _hazard(climb: Climb, gauntlet: GauntletRoom, allowed: list[str]) -> str:
    """It goes for the gems while they can still win a relic."""
    hero, state, way = climb.hero, gauntlet.state, gauntlet.best_approach
    wanted, left = GEMS_FOR_A_RELIC - state.gems, len(gauntlet.hazards()) - len(state.passed)
    rich = gems_win_relic(climb.world) and 0 < wanted <= left and hero.health > 0.6
    rich = rich and gauntlet.chance(way, rich=True) >= 0.5
    if gauntlet.chance(way, rich) < 0.75 and hero.mana > 0.6 * hero.max_mana:
        if not rich and (spell := _spell_to_spare(climb, allowed)):
            return spell
        if "focus" in allowed:
            return "focus"
    return "rich" if rich else way


def _effort(climb: Climb, trial: StrengthRoom, allowed: list[str]) -> str:
    greedy = gems_win_relic(climb.world) and climb.hero.health > 0.6
    left = trial.par - trial.state.efforts
    if trial.is_open and not (greedy and DEEP - trial.state.shifted <= 2 * left):
        return "through"
    if sure := "tool" if "tool" in allowed else _spell_to_spare(climb, allowed):
        return sure
    needed = (DEEP if trial.is_open else WEIGHT) - trial.state.shifted
    hurried = 0 < left < needed and climb.hero.health > 0.5
    return next(e for e, (gain, _, _) in EFFORTS.items() if not hurried or gain * left >= needed)


def _item_value(climb: Climb, item: Item) -> float:
    if item.id == climb.world.tuning.staple:
        return 0.3 * climb.hero.max_hp
    return 150 * appraiser(climb.world).gain(climb.hero, item)


def _trade(climb: Climb, shop: ShopRoom, allowed: list[str]) -> str:
    wanted = {
        f"buy:{index}": _item_value(climb, item)
        for index, item in enumerate(shop.state.wares)
        if f"buy:{index}" in allowed
    }
    wanted |= {"relic": _RELIC_WORTH} if "relic" in allowed else {}
    best = max(wanted, key=wanted.__getitem__, default="back")
    return best if wanted.get(best, 0) > 4 else "back"


def _offer_value(climb: Climb, offer: OfferRoom, id: str) -> float:
    kind, _, which = id.partition(":")
    if kind == "item":
        return max(0, _item_value(climb, offer.state.items[int(which)]))
    if kind == "boon":
        return _effects_value(climb, climb.world.tables.boons[which].effects)
    return offer.state.gold / climb.world.domain.purse if kind == "gold" else -1


def _choice_value(climb: Climb, scene: SceneRoom, id: str) -> float:
    if id == "back":
        return 0
    choice = scene.definition().choices[int(id.partition(":")[2])]
    chance = scene.chance(choice)
    hoped, feared = _outcome_value(climb, choice.then), _outcome_value(climb, choice.otherwise)
    return chance * hoped + (1 - chance) * feared - choice.price - choice.mana / 2


def _outcome_value(climb: Climb, outcome: Outcome) -> float:
    loot = room_loot(climb.world) if outcome.loot or outcome.fight or outcome.puzzle else []
    total = _effects_value(climb, outcome.effects) + outcome.purses + outcome.knowledge
    total += sum(max(1, _item_value(climb, item)) for item in loot) + 3 * bool(outcome.item)
    return total - 2 * outcome.time - 3 * outcome.scars - 2 * mean_harm(climb.world) * outcome.fight


def _effects_value(climb: Climb, effects: tuple[Effect, ...]) -> float:
    hero, total = climb.hero, 0.0
    for effect in effects:
        if effect.kind == "heal":
            total += min(hero.max_hp - hero.hp, hero.max_hp * effect.percent / 100)
        elif effect.kind == "mana":
            total += min(hero.max_mana - hero.mana, hero.max_mana * effect.percent / 100)
        elif effect.kind == "damage":
            total -= mean_harm(climb.world) / hero.health
        elif effect.kind in ("raise", "enchant"):
            total += effect.amount * _STAT_WORTH.get(effect.stat or "", 5)
    return total
