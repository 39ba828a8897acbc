"""What the bot does in a room that is not a fight."""

from app.game.core.actor import Item
from app.game.core.inventory import SLOTS, has_room_for
from app.game.spire.climb import Climb
from app.game.spire.gear import appraiser
from app.game.spire.puzzles.crowns import Crowns, best_move
from app.game.spire.rooms.chamber import Chamber
from app.game.spire.rooms.offers import Hoard, Offer
from app.game.spire.rooms.scene import Scene
from app.game.spire.rooms.stall import Stall
from app.game.spire.rooms.trials import APPROACHES, EFFORTS, PAR, WEIGHT, Gauntlet, Strain
from app.game.spire.state import AnyChallenge
from generation.content.effects import Effect
from generation.content.spire import Outcome

_CROWNS_DEPTH = 3
_STAT_WORTH = {
    "max_hp": 1.2, "max_mana": 1, "soak": 22, "leech": 1.5, "damage": 7, "power": 4, "VIG": 9,
    "SPD": 6, "WIT": 5,
}  # fmt: skip
"""In points of health, as is every worth here."""


def room_move(climb: Climb, challenge: AnyChallenge) -> str:
    """The id of an option."""
    open_ = [option.id for option in climb.options() if not (option.barred or option.risky)]
    match challenge:
        case Chamber():
            return _puzzle(climb, challenge)
        case Gauntlet():
            hazard = challenge.hazards(climb)[len(challenge.passed)]
            chance, way = max((challenge.chance(climb, hazard, way), way) for way in APPROACHES)
            flush = climb.hero.mana > 0.7 * climb.hero.max_mana
            return "focus" if chance < 0.7 and flush and "focus" in open_ else way
        case Strain():
            return "tool" if "tool" in open_ else _effort(climb, challenge)
        case Hoard():
            return "dig" if challenge.chance(climb) > 0.6 else "take"
        case Stall():
            return _trade(climb, challenge, open_)
        case Offer():
            return max(open_, key=lambda id: _gift(climb, challenge, id))
        case Scene():
            choices = [id for id in open_ if id != "back"] or ["back"]
            return max(choices, key=lambda id: _choice(climb, challenge, id))
    raise AssertionError(challenge)


def _puzzle(climb: Climb, chamber: Chamber) -> str:
    """It solves every puzzle, but plays Crowns no better than a careful person would."""
    puzzle = chamber.puzzle(climb)
    if isinstance(puzzle, Crowns):
        board = puzzle.after(chamber.moves)
        return f"move:{best_move(board, _CROWNS_DEPTH)}" if board.ring else "yield"
    moves = puzzle.solve(chamber.moves)
    return f"move:{moves[0]}" if moves else "yield"


def _effort(climb: Climb, strain: Strain) -> str:
    needed, left = WEIGHT - strain.shifted, PAR - strain.efforts
    hurried = 0 < left < needed and climb.hero.health > 0.5
    return next(e for e, (gain, _, _) in EFFORTS.items() if not hurried or gain * left >= needed)


def _item(climb: Climb, item: Item) -> float:
    if item.id == climb.tuning.staple:
        return 0.3 * climb.hero.max_hp
    return 150 * appraiser(climb).gain(climb.hero, item)


def _trade(climb: Climb, stall: Stall, open_: list[str]) -> str:
    hero, content = climb.hero, climb.content
    junk = [
        index
        for index, item in enumerate(hero.pack)
        if content.items[item.id].kind in SLOTS and appraiser(climb).gain(hero, item) <= 0
    ]
    if bool(junk) != stall.selling:
        return "turn"
    if junk:
        return f"sell:{junk[0]}"
    wanted = {
        f"buy:{index}": _item(climb, item)
        for index, item in enumerate(stall.wares)
        if f"buy:{index}" in open_ and has_room_for(content, hero, item)
    }
    best = max(wanted, key=wanted.__getitem__, default="back")
    return best if wanted.get(best, 0) > 4 else "back"


def _gift(climb: Climb, offer: Offer, id: str) -> float:
    kind, _, which = id.partition(":")
    if kind == "item":
        return max(0, _item(climb, offer.items[int(which)]))
    if kind == "boon":
        return _effects(climb, climb.tables.boons[which].effects)
    return offer.gold / climb.domain.purse if kind == "gold" else -1


def _choice(climb: Climb, scene: Scene, id: str) -> float:
    if id == "back":
        return 0
    choice = scene.script(climb).choices[int(id.partition(":")[2])]
    chance = scene.chance(climb, choice)
    hoped, feared = _outcome(climb, choice.then), _outcome(climb, choice.otherwise)
    return chance * hoped + (1 - chance) * feared - choice.price - choice.mana / 2


def _outcome(climb: Climb, outcome: Outcome) -> float:
    prize = sum(max(1, _item(climb, item)) for item in climb.loot())
    total = _effects(climb, outcome.effects) + outcome.purses + outcome.knowledge
    total += prize * bool(outcome.loot or outcome.fight or outcome.puzzle) + 3 * bool(outcome.item)
    return total - 2 * outcome.time - 3 * outcome.scars - 2 * climb.usual_harm() * outcome.fight


def _effects(climb: Climb, effects: tuple[Effect, ...]) -> float:
    hero, total = climb.hero, 0.0
    for effect in effects:
        if effect.kind == "heal":
            total += min(hero.max_hp - hero.hp, hero.max_hp * effect.percent / 100)
        elif effect.kind == "mana":
            total += min(hero.max_mana - hero.mana, hero.max_mana * effect.percent / 100)
        elif effect.kind == "damage":
            total -= climb.usual_harm() / hero.health
        elif effect.kind in ("raise", "enchant"):
            total += effect.amount * _STAT_WORTH.get(effect.stat or "", 5)
    return total
