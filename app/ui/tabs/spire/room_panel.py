"""What is in the room, drawn large: the foes, the hazards, or the words of a scene."""

from collections.abc import Iterator
from textwrap import wrap

from textual.content import Content

from app.game.core.dice import odds
from app.game.core.stat_words import bonus_phrases
from app.game.spire.challenges import Foe
from app.game.spire.climb import Climb
from app.game.spire.harm import effects_range
from app.game.spire.option import Option, percent
from app.game.spire.rooms.fight import FightRoom
from app.game.spire.rooms.foes import intent_of
from app.game.spire.rooms.gauntlet import APPROACHES, SLIPS_ALLOWED, GauntletRoom
from app.game.spire.rooms.offers import CoinPileRoom, OfferRoom
from app.game.spire.rooms.puzzle import PuzzleRoom
from app.game.spire.rooms.scene import SceneRoom
from app.game.spire.rooms.shop import ShopRoom
from app.game.spire.rooms.strength import PAR, WEIGHT, StrengthRoom
from app.ui.look import Look
from app.ui.tabs.spire.puzzle_boards import puzzle_board
from app.ui.text import Text, fit, health_style, line, lines, meter, plain, spread
from generation.content.spire import HazardDef
from generation.spire.describe import PUZZLE_NAMES, kind_of, loot_name
from generation.words import counted, listed

_WIDEST, _BARS_FROM = 60, 32
_OFFERS = {
    "treasure": "The vault stands open. Clamps hold its best; prise one, and the rest sink.",
    "guardian": "The Guardian's light gathers over what it kept. One thing is yours.",
    "warp": "A spare teleporter hums here, tuned to a higher floor. Its fare lies beside it.",
    "item": "A pair of scales: on one pan something enchanted, on the other its price.",
    "choice": "Three plinths stand on one spring. Lift a thing from one, and the others sink.",
    "artifact": "There is only one of these in the world, and a fortune for those who leave it.",
}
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
        case ShopRoom() if room.colour == "copper":
            return "Pedlar"
    return kind_of(room).title


def room_text(climb: Climb, look: Look, width: int) -> Content:
    width, room = max(14, min(width, _WIDEST)), climb.world.room
    match climb.active_room:
        case FightRoom() as fight:
            return lines(*_fight(climb, fight, width))
        case PuzzleRoom() as chamber:
            return lines(*puzzle_board(chamber.puzzle(), chamber.state.moves, look))
        case GauntletRoom() as gauntlet:
            return lines(*_gauntlet(climb, gauntlet))
        case StrengthRoom() as trial:
            return lines(*_strength_trial(climb, trial))
        case SceneRoom() as scene:
            return lines(plain(scene.definition().text, "italic"), "", *_option_details(climb))
        case CoinPileRoom(state=coins):
            pile = coins.pile
            text = (
                "Coins are heaped on a loose grate, and the heap goes further down than it looks."
            )
            heap = "●" * min(width - 12, 3 + 6 * pile // max(room.gold, 1))
            return lines("", text, "", plain(f"{heap} {pile} gold", "bold $accent"))
        case ShopRoom(state=shop):
            selling = shop.selling
            patter = "I pay a third, and ask nothing." if selling else "No refunds to the dead."
            return lines(plain(f'"{patter}"', "italic"), "", *_option_details(climb))
        case OfferRoom():
            words = _OFFERS.get(room.type) or _OFFERS.get(room.feature, _BOON)
            return lines(words, "", *_option_details(climb))
    return Content("")


def is_in_room_panel(climb: Climb, option: Option) -> bool:
    """Whether the room's panel describes it, beside the others that it is to be compared with."""
    return not option.role and isinstance(climb.active_room, OfferRoom | SceneRoom)


def _option_details(climb: Climb) -> Iterator[Text]:
    for option in climb.options():
        if not option.role:
            yield line((f"{option.label}. ", "bold"), (option.detail, "$muted"))


def foe_at(climb: Climb, text: Content, row: int) -> Foe | None:
    """The foe whose entry covers a row of the room's panel."""
    heads = [each for each in text.plain.split("\n")[: row + 1] if each[:1] in "▸·" and each]
    living = climb.world.fight.living if climb.world.fight else []
    return living[len(heads) - 1] if 0 < len(heads) <= len(living) else None


def _fight(climb: Climb, fight: FightRoom, width: int) -> Iterator[Text]:
    roomy = len(fight.state.living) < 4
    for foe in fight.state.living:
        yield from [""] * roomy
        aimed = foe is fight.state.target
        name = plain(f"{'▸' if aimed else '·'} {foe.name}", "bold $accent" if aimed else "bold")
        bar = meter(foe.hp, foe.max_hp, 10, health_style(foe.hp, foe.max_hp))
        health = line(bar, f" {foe.hp:>3}/{foe.max_hp:<3}") if width >= _BARS_FROM else str(foe.hp)
        yield spread(name, health, width)
        yield from (fit(line("  ", row), width) for row in _intent(climb, foe, width - 2))
        if notes := _notes(climb, foe):
            yield fit(plain(f"  {', '.join(notes)}", "$secondary"), width)
    yield ""
    yield from _fight_notes(climb, fight)


def _intent(climb: Climb, foe: Foe, width: int) -> list[Content]:
    """On two rows if one would clip it."""
    intent = intent_of(climb.world, foe)
    harm = f" for {intent.damage}" * bool(intent.damage.most)
    if intent.wait:
        words = f"readying {intent.name}{harm}: next turn"
        return [plain(row, "$warning") for row in wrap(words, width)]
    chance = f" ({percent(intent.chance)})" * (intent.chance < 1)
    heavy = intent.mean > climb.hero.max_hp / 4
    also = f"{',' if harm else ':'} {intent.also}" * bool(intent.also)
    style = "bold $error" if heavy else "$error" if harm else "$warning"
    move = line((f"{'! ' * heavy}{intent.name}{harm}", style), (chance, "$muted"))
    if move.cell_length + len(also) <= width:
        return [line(move, (also, "$muted"))]
    return [move, *(plain(row, "$muted") for row in wrap(intent.also, width))]


def _notes(climb: Climb, foe: Foe) -> list[str]:
    definition = climb.content.monsters[foe.kind]
    held = [f"{climb.content.statuses[each.id].name} {each.turns}" for each in foe.statuses]
    return held or bonus_phrases({s: n for s, n in definition.bonuses.items() if "resist" in s})


def _fight_notes(climb: Climb, fight: FightRoom) -> Iterator[Text]:
    hero, room = climb.hero, climb.world.room
    if hazard := fight.hazard:
        when = f"in {counted(fight.hazard_in, 'round')}" if fight.hazard_in else "this round"
        chance = percent(odds(hero.stat("dodge"), climb.world.domain.dc))
        cost = effects_range(climb.world, hazard.effects)
        words = f"{hazard.name} {when}, for {cost}. Speed evades: {chance}."
        yield plain(words, "$muted" if fight.hazard_in else "$warning")
    if dc := fight.outpace_dc:
        chance = percent(odds(hero.stat("dodge"), dc))
        yield plain(f"Each round, Speed may cost them their turn: {chance}.", "$muted")
    for status in (climb.content.statuses[each.id] for each in fight.state.target.statuses):
        yield plain(f"{status.name.capitalize()}: {status.text}", "$muted")
    if room.rank and climb.world.guardian_bonus:
        yield plain(f"Your delay made it {climb.world.guardian_bonus}% stronger.", "$warning")
    if room.rank == "guardian":
        yield plain(
            f"{climb.content.monsters[fight.state.foes[0].kind].text} No stun holds it.", "$muted"
        )


def _prize(climb: Climb) -> str:
    if climb.world.room.type == "treasure":
        return "the vault's gear"
    return listed(loot_name(climb.content, item) for item in climb.world.room.loot)


def _gauntlet(climb: Climb, gauntlet: GauntletRoom) -> Iterator[Text]:
    yield plain(f"{'your odds by':>41}", "$muted")
    yield plain(f"  {'Hazard':<17}{'Calls for':<11}Speed Vigor", "$muted")
    for index, hazard in enumerate(gauntlet.hazards()):
        row = f"{hazard.name:<17}{hazard.calls.title():<11}"
        if index < len(gauntlet.state.passed):
            passed = gauntlet.state.passed[index]
            yield line(("✓ ", "$success") if passed else ("✗ ", "$error"), (row, "$muted"))
        elif index == len(gauntlet.state.passed):
            chances = (percent(gauntlet.chance(hazard, way)) for way in APPROACHES)
            yield plain(f"▸ {row}{' '.join(f'{each:>5}' for each in chances)}", "bold $accent")
        else:
            yield line(f"  {row}", (f"{hazard.trait:>11}", "$warning"))
    yield ""
    yield from (
        _stakes(gauntlet, each) for each in gauntlet.hazards()[len(gauntlet.state.passed) :][:1]
    )
    spare = SLIPS_ALLOWED - gauntlet.state.passed.count(False)
    if gauntlet.prize_kept:
        stake = f"with {counted(spare, 'slip')} to spare" if spare else "if you slip no more"
        yield line("At the end: ", (_prize(climb), "$accent"), f", {stake}.")
    yield plain("An attribute tires with each use, and rests while you use the other.", "$muted")


def _stakes(gauntlet: GauntletRoom, hazard: HazardDef) -> Content:
    trait = plain(f"{hazard.trait.capitalize()}. " * bool(hazard.trait), "$warning")
    toll = {0: " It rests you.", 1: ""}.get(
        hazard.tires, f" It tires you {hazard.tires} times over."
    )
    return line(trait, f"A slip costs {gauntlet.slip_cost(hazard)} health.{toll}")


def _strength_trial(climb: Climb, trial: StrengthRoom) -> Iterator[Text]:
    obstacle, left = trial.obstacle(), PAR - trial.state.efforts
    yield from ("", line((f"{obstacle.name}. ", "bold"), obstacle.text), "")
    yield line(
        "Shifted  ", meter(trial.state.shifted, WEIGHT, 20), f" {trial.state.shifted}/{WEIGHT}"
    )
    yield line("Efforts  ", meter(max(left, 0), PAR, 20, "$warning"), f" {max(left, 0)} left")
    yield ""
    if left > 0:
        yield line("Open it in time to save: ", (_prize(climb), "$accent"), ".")
    else:
        yield "The prize is lost. There are still coins beyond."
