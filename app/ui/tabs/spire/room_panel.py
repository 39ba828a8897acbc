"""What is in the room, drawn large: the foes, the hazards, or the words of a scene."""

from collections.abc import Iterable, Iterator

from textual.content import Content

from app.game.core.describe import condition_words
from app.game.core.synergies import synergies
from app.game.spire.climb import Climb
from app.game.spire.follow_ups import follow_ups
from app.game.spire.option import Option
from app.game.spire.relics import colour_of
from app.game.spire.rooms.fight import FightRoom
from app.game.spire.rooms.gauntlet import GauntletRoom
from app.game.spire.rooms.offers import CoinPileRoom, OfferRoom, RelicRoom
from app.game.spire.rooms.puzzle import PuzzleRoom
from app.game.spire.rooms.scene import SceneRoom
from app.game.spire.rooms.shop import ShopRoom
from app.game.spire.rooms.strength import StrengthRoom
from app.ui.look import Look
from app.ui.tabs.spire.puzzle_boards import puzzle_board
from app.ui.tabs.spire.trial_panels import gauntlet_rows, strength_rows
from app.ui.text import Text, line, lines, plain
from generation.content.traits import TraitDef
from generation.spire.describe import PUZZLE_NAMES, kind_of

_WIDEST = 72
_OFFERS = {
    "treasure": "The vault stands open. Clamps hold its best; prise one, and the rest sink.",
    "guardian": "The Guardian's light gathers over what it kept. One thing is yours.",
    "warden": "The warden kept two things back from the climbers before you. Take one.",
    "warp": "A spare teleporter hums here, tuned to a higher floor. Its fare lies beside it.",
    "item": "A pair of scales: on one pan something enchanted, on the other its price.",
    "choice": "Three plinths stand on one spring. Lift a thing from one, and the others sink.",
    "artifact": "There is only one of these in the world, and a fortune for those who leave it.",
}
_COIN_PILES = (
    "Coins are heaped on a loose grate, and the heap goes further down than it looks.",
    "A toll box has burst over a loose grate. The larger coins have rolled to the middle.",
    "Climbers have thrown coins on this grate for luck. One of its two hinges is left.",
    "A purse has split on a rocking grate. The hand that reached for it is still there.",
)
_RELICS = "Drawn by the doors that you took. Take one."
_BOON = "A shrine to whoever built this place. It has one favour left in it."


def room_title(climb: Climb) -> str:
    room = climb.world.room
    match climb.active_room:
        case PuzzleRoom(state=attempt):
            return "Treasure Vault · " * (room.type == "treasure") + PUZZLE_NAMES[attempt.family]
        case SceneRoom() as scene:
            return scene.definition().name
        case FightRoom(state=fight):
            return f"{kind_of(room).title} · round {fight.round}"
        case RelicRoom():
            return "Relics"
        case ShopRoom() if room.colour == "copper":
            return "Pedlar"
    return kind_of(room).title


def room_text(climb: Climb, look: Look, width: int) -> Content:
    """Of any room but a fight, which has a `FightPanel`."""
    width, room = max(14, min(width, _WIDEST)), climb.world.room
    match climb.active_room:
        case PuzzleRoom() as rules:
            return lines(*puzzle_board(rules.puzzle(), rules.state.moves, look))
        case GauntletRoom() as gauntlet:
            return lines(*gauntlet_rows(gauntlet))
        case StrengthRoom() as trial:
            return lines(*strength_rows(trial))
        case SceneRoom() as scene:
            written = scene.definition()
            text = written.domain_texts.get(climb.world.floor.domain, written.text)
            return lines(plain(text, "italic"), "", *_option_details(climb.options()))
        case CoinPileRoom(state=coins):
            pile = coins.pile
            floor = climb.world.floor
            earlier = sum(
                floor.rooms[id].feature == room.feature for id in climb.world.here.cleared
            )
            text = _COIN_PILES[(floor.depth + earlier) % len(_COIN_PILES)]
            heap = "●" * min(width - 12, 3 + 6 * pile // max(room.gold, 1))
            return lines("", text, "", plain(f"{heap} {pile} gold", "bold $accent"))
        case ShopRoom(state=shop):
            selling = shop.selling
            wares = climb.options()[:: 1 if selling else -1]  # The dearest, before room runs out.
            wares.sort(key=lambda option: option.id == "send")
            patter = "I pay a third, and ask nothing." if selling else "No refunds to the dead."
            return lines(plain(f'"{patter}"', "italic"), "", *_option_details(wares))
        case RelicRoom():
            return lines(plain(_RELICS, "italic"), "", *_relics(climb, look))
        case OfferRoom():
            words = _OFFERS.get(room.rank or room.type) or _OFFERS.get(room.feature, _BOON)
            return lines(words, "", *_option_details(climb.options()))
    return Content("")


def row_detail(climb: Climb, option: Option) -> str:
    """What the list of choices says of an option. Those to be compared are in the room's panel."""
    if relic := _relic_of(climb, option):
        return condition_words(climb.content, relic)
    is_compared = isinstance(climb.active_room, OfferRoom | SceneRoom)
    return "" if is_compared and not option.role else option.detail


def row_aside(climb: Climb, option: Option) -> list[tuple[str, str]]:
    """What a move in a fight would set off, with its style: the climber's own, then the foes'."""
    room = climb.active_room
    if option.barred or not isinstance(room, FightRoom):
        return []
    own, hostile = follow_ups(room, option.id)
    return [
        (f"{lead} {', '.join(names)}", style)
        for lead, names, style in (("★", own, "$success"), ("Provokes", hostile, "$warning"))
        if names
    ]


def _relic_of(climb: Climb, option: Option) -> TraitDef | None:
    kind, _, id = option.id.partition(":")
    return climb.content.traits[id] if kind == "relic" and id else None


def _option_details(options: Iterable[Option]) -> Iterator[Text]:
    for option in options:
        if option.detail and not option.role:
            yield line((f"{option.label}. ", "bold"), (option.detail, "$muted"))


def _relics(climb: Climb, look: Look) -> Iterator[Text]:
    tables = climb.content
    for option in climb.options():
        if relic := _relic_of(climb, option):
            colour = colour_of(relic)
            ink = look.ink(tables.spire.doors[colour].colour) if colour else ""
            found = synergies(tables, climb.hero, relic)
            partners = list(dict.fromkeys([*found.fed_by, *found.feeds]))[:2]
            yield line((f"◆ {relic.name}. ", f"bold {ink}"), (relic.text, "italic $muted"))
            yield line(option.detail, (f" ★ {', '.join(partners)}" * bool(partners), "$success"))
