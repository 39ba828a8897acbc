"""What is in the room, drawn large: the foes, the hazards, or the words of a scene."""

from collections.abc import Iterator
from textwrap import wrap

from textual.content import Content

from app.game.core.describe import bonus_phrases
from app.game.core.dice import odds
from app.game.spire.challenge import Option, percent
from app.game.spire.climb import Climb
from app.game.spire.rooms.chamber import Chamber
from app.game.spire.rooms.fight import Fight
from app.game.spire.rooms.foes import Foe, intent_of
from app.game.spire.rooms.offers import Hoard, Offer
from app.game.spire.rooms.scene import Scene
from app.game.spire.rooms.stall import Stall
from app.game.spire.rooms.trials import APPROACHES, PAR, SLIPS_ALLOWED, WEIGHT, Gauntlet, Strain
from app.ui.look import Look
from app.ui.tabs.spire.boards import board_of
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


def stage_title(climb: Climb) -> str:
    match climb.challenge:
        case Chamber(family=family):
            return "Treasure Vault · " * (climb.room.type == "treasure") + PUZZLE_NAMES[family]
        case Scene() as scene:
            return scene.script(climb).name
        case Fight(round=number):
            return f"{kind_of(climb.room).title} · round {number}"
        case Stall() if climb.room.colour == "copper":
            return "Pedlar"
    return kind_of(climb.room).title


def stage(climb: Climb, look: Look, width: int) -> Content:
    width, room = max(14, min(width, _WIDEST)), climb.room
    match climb.challenge:
        case Fight() as fight:
            return lines(*_fight(climb, fight, width))
        case Chamber() as chamber:
            return lines(*board_of(chamber.puzzle(climb), chamber.moves, look))
        case Gauntlet() as gauntlet:
            return lines(*_gauntlet(climb, gauntlet))
        case Strain() as strain:
            return lines(*_strain(climb, strain))
        case Scene() as scene:
            return lines(plain(scene.script(climb).text, "italic"), "", *_wares(climb))
        case Hoard(pile=pile):
            text = (
                "Coins are heaped on a loose grate, and the heap goes further down than it looks."
            )
            heap = "●" * min(width - 12, 3 + 6 * pile // max(room.gold, 1))
            return lines("", text, "", plain(f"{heap} {pile} gold", "bold $accent"))
        case Stall(selling=selling):
            patter = "I pay a third, and ask nothing." if selling else "No refunds to the dead."
            return lines(plain(f'"{patter}"', "italic"), "", *_wares(climb))
        case Offer():
            words = _OFFERS.get(room.type) or _OFFERS.get(room.feature, _BOON)
            return lines(words, "", *_wares(climb))
    return Content("")


def on_stage(climb: Climb, option: Option) -> bool:
    """Whether the stage describes it, beside the others that it is to be compared with."""
    return not option.role and isinstance(climb.challenge, Offer | Scene)


def _wares(climb: Climb) -> Iterator[Text]:
    for option in climb.options():
        if not option.role:
            yield line((f"{option.label}. ", "bold"), (option.detail, "$muted"))


def foe_at(climb: Climb, text: Content, row: int) -> Foe | None:
    """The foe whose entry covers a row of the stage."""
    heads = [each for each in text.plain.split("\n")[: row + 1] if each[:1] in "▸·" and each]
    living = climb.fight.living if climb.fight else []
    return living[len(heads) - 1] if 0 < len(heads) <= len(living) else None


def _fight(climb: Climb, fight: Fight, width: int) -> Iterator[Text]:
    roomy = len(fight.living) < 4
    for foe in fight.living:
        yield from [""] * roomy
        aimed = foe is fight.target
        name = plain(f"{'▸' if aimed else '·'} {foe.name}", "bold $accent" if aimed else "bold")
        bar = meter(foe.hp, foe.max_hp, 10, health_style(foe.hp, foe.max_hp))
        health = line(bar, f" {foe.hp:>3}/{foe.max_hp:<3}") if width >= _BARS_FROM else str(foe.hp)
        yield spread(name, health, width)
        yield from (fit(line("  ", row), width) for row in _intent(climb, foe, width - 2))
        if notes := _notes(climb, foe):
            yield fit(plain(f"  {', '.join(notes)}", "$secondary"), width)
    yield ""
    yield from _circumstances(climb, fight)


def _intent(climb: Climb, foe: Foe, width: int) -> list[Content]:
    """On two rows if one would clip it."""
    intent = intent_of(climb, foe)
    harm = f" for about {intent.damage}" * bool(intent.damage)
    if intent.wait:
        words = f"readying {intent.name}{harm}: next turn"
        return [plain(row, "$warning") for row in wrap(words, width)]
    chance = f" ({percent(intent.chance)})" * (intent.chance < 1)
    heavy = intent.damage > climb.hero.max_hp / 4
    also = f"{',' if harm else ':'} {intent.also}" * bool(intent.also)
    style = "bold $error" if heavy else "$error" if harm else "$warning"
    move = line((f"{'! ' * heavy}{intent.name}{harm}", style), (chance, "$muted"))
    if move.cell_length + len(also) <= width:
        return [line(move, (also, "$muted"))]
    return [move, *(plain(row, "$muted") for row in wrap(intent.also, width))]


def _notes(climb: Climb, foe: Foe) -> list[str]:
    nature = climb.content.monsters[foe.kind]
    held = [f"{climb.content.statuses[each.id].name} {each.turns}" for each in foe.statuses]
    return held or bonus_phrases({s: n for s, n in nature.bonuses.items() if "resist" in s})


def _circumstances(climb: Climb, fight: Fight) -> Iterator[Text]:
    hero, room = climb.hero, climb.room
    intents = (intent_of(climb, foe) for foe in fight.living)
    if (coming := sum(intent.damage for intent in intents if not intent.wait)) >= hero.hp > 0:
        yield plain(f"! About {coming} is coming, and you have {hero.hp} health.", "bold $error")
    if hazard := fight.hazard(climb):
        when = f"in {counted(fight.hazard_in, 'round')}" if fight.hazard_in else "this round"
        chance = percent(odds(hero.stat("dodge"), climb.domain.dc))
        words = f"{hazard.name} {when}, for about {climb.usual_harm()}. Speed evades: {chance}."
        yield plain(words, "$muted" if fight.hazard_in else "$warning")
    if dc := fight.outpacing(climb):
        chance = percent(odds(hero.stat("dodge"), dc))
        yield plain(f"Each round, Speed may cost them their turn: {chance}.", "$muted")
    for status in (climb.content.statuses[each.id] for each in fight.target.statuses):
        yield plain(f"{status.name.capitalize()}: {status.text}", "$muted")
    if room.rank and climb.wrath:
        yield plain(f"Your delay made it {climb.wrath * climb.tuning.wrath}% stronger.", "$warning")
    if room.rank == "guardian":
        yield plain(
            f"{climb.content.monsters[fight.foes[0].kind].text} No stun holds it.", "$muted"
        )


def _prize(climb: Climb) -> str:
    if climb.room.type == "treasure":
        return "the vault's gear"
    return listed(loot_name(climb.content, item) for item in climb.room.loot)


def _gauntlet(climb: Climb, gauntlet: Gauntlet) -> Iterator[Text]:
    yield plain(f"{'your odds by':>41}", "$muted")
    yield plain(f"  {'Hazard':<17}{'Calls for':<11}Speed Vigor", "$muted")
    for index, hazard in enumerate(gauntlet.hazards(climb)):
        row = f"{hazard.name:<17}{hazard.calls.title():<11}"
        if index < len(gauntlet.passed):
            passed = gauntlet.passed[index]
            yield line(("✓ ", "$success") if passed else ("✗ ", "$error"), (row, "$muted"))
        elif index == len(gauntlet.passed):
            chances = (percent(gauntlet.chance(climb, hazard, way)) for way in APPROACHES)
            yield plain(f"▸ {row}{' '.join(f'{each:>5}' for each in chances)}", "bold $accent")
        else:
            yield line(f"  {row}", (f"{hazard.trait:>11}", "$warning"))
    yield ""
    yield from (
        _stakes(climb, each) for each in gauntlet.hazards(climb)[len(gauntlet.passed) :][:1]
    )
    spare = SLIPS_ALLOWED - gauntlet.passed.count(False)
    if gauntlet.prize_kept:
        stake = f"with {counted(spare, 'slip')} to spare" if spare else "if you slip no more"
        yield line("At the end: ", (_prize(climb), "$accent"), f", {stake}.")
    yield plain("An attribute tires with each use, and rests while you use the other.", "$muted")


def _stakes(climb: Climb, hazard: HazardDef) -> Content:
    trait = plain(f"{hazard.trait.capitalize()}. " * bool(hazard.trait), "$warning")
    toll = {0: " It rests you.", 1: ""}.get(
        hazard.tires, f" It tires you {hazard.tires} times over."
    )
    return line(trait, f"A slip costs about {climb.usual_harm(hazard.blows)} health.{toll}")


def _strain(climb: Climb, strain: Strain) -> Iterator[Text]:
    obstacle, left = strain.obstacle(climb), PAR - strain.efforts
    yield from ("", line((f"{obstacle.name}. ", "bold"), obstacle.text), "")
    yield line("Shifted  ", meter(strain.shifted, WEIGHT, 20), f" {strain.shifted}/{WEIGHT}")
    yield line("Efforts  ", meter(max(left, 0), PAR, 20, "$warning"), f" {max(left, 0)} left")
    yield ""
    if left > 0:
        yield line("Open it in time to save: ", (_prize(climb), "$accent"), ".")
    else:
        yield "The prize is lost. There are still coins beyond."
