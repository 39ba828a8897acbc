"""A gauntlet and a trial of strength, drawn."""

from collections.abc import Iterator

from textual.content import Content

from app.game.core.inventory import item_name
from app.game.spire.loot import room_loot
from app.game.spire.rewards import GEMS_FOR_A_RELIC, gems_win_relic
from app.game.spire.rooms.gauntlet import SHAKEN, GauntletRoom
from app.game.spire.rooms.strength import DEEP, WEIGHT, StrengthRoom
from app.game.spire.world import SpireWorld
from app.ui.text import Text, fit, line, meter, plain
from generation.words import a, counted, listed

_NOTCH = 3


def _prize(world: SpireWorld) -> str:
    if world.room.type == "treasure":
        return "the vault's gear"
    return listed(item_name(world.content, world.hero, item) for item in room_loot(world))


def _relic(world: SpireWorld) -> Content:
    return plain(f"{a(world.room.colour or '')} relic", "bold $accent")


def gauntlet_rows(gauntlet: GauntletRoom) -> Iterator[Text]:
    world, state = gauntlet.world, gauntlet.state
    yield plain(f"  {'Hazard':<17}{'Best by':<9}{'Spell':<7}Note", "$muted")
    for index, hazard in enumerate(gauntlet.hazards()):
        row = line(
            fit(hazard.name, 17),
            f"{hazard.calls.title():<9}{hazard.answer or '':<7}",
        )
        if index < len(state.passed):
            mark = ("✓ ", "$success") if state.passed[index] else ("✗ ", "$error")
            yield line(mark, (row, "$muted"))
        elif index == len(state.passed):
            yield plain(line("▸ ", row, hazard.trait), "bold $accent")
        else:
            yield line("  ", row, (hazard.trait, "$warning"))
    yield from ("", _stakes(gauntlet), "")
    if (spare := gauntlet.slips_to_spare) >= 0:
        stake = f"with {counted(spare, 'slip')} to spare" if spare else "if you slip no more"
        yield line("At the end: ", (_prize(world), "$accent"), f", {stake}.")
    else:
        yield plain("The prize is lost.", "$warning")
    gems = "◆" * state.gems + "◇" * (GEMS_FOR_A_RELIC - state.gems)
    in_reach = state.gems + len(world.room.hazards) - len(state.passed) >= GEMS_FOR_A_RELIC
    relic = (
        line(f"; {GEMS_FOR_A_RELIC} win ", _relic(world))
        if gems_win_relic(world) and in_reach
        else ""
    )
    yield line("Gems ", (gems, "bold $accent"), f" {world.domain.purse} gold each", relic, ".")
    yield from (
        "",
        plain("An attribute tires with each use, and rests while you use the other.", "$muted"),
    )


def _stakes(gauntlet: GauntletRoom) -> Content:
    hazard = gauntlet.hazard
    toll = {0: " This hazard rests you.", 1: "", 2: " This hazard tires you twice over."}.get(
        hazard.tires, f" This hazard tires you {hazard.tires} times over."
    )
    cost = f"A slip costs {gauntlet.slip_cost()} health, and -{SHAKEN} on the next roll."
    return line(cost, (toll, "$warning"))


def strength_rows(trial: StrengthRoom) -> Iterator[Text]:
    world, obstacle, shifted = trial.world, trial.obstacle(), trial.state.shifted
    left, width = max(trial.par - trial.state.efforts, 0), DEEP * _NOTCH
    yield from ("", line((f"{obstacle.name}. ", "bold"), obstacle.text), "")
    marks = "open ▾".rjust(WEIGHT * _NOTCH) + "gems ▾".rjust((DEEP - WEIGHT) * _NOTCH)
    yield plain(f"{'':9}{marks}", "$muted")
    yield line("Shifted  ", meter(shifted, DEEP, width), f" {shifted}")
    yield from (line("Efforts  ", ("● " * left + "○ " * (trial.par - left), "$warning")), "")
    if not left:
        yield "The prize is lost. There are still coins beyond."
        return
    prize = plain(_prize(world), "$accent")
    if trial.is_open:
        yield line("Yours if you go now: ", prize, ". ", ("A failure loses it.", "bold $warning"))
    else:
        yield line(f"At {WEIGHT}, in time: ", prize, ".")
    relic = line(_relic(world), " and ") if gems_win_relic(world) else ""
    yield line(
        f"At {DEEP}: also ",
        relic,
        (f"{GEMS_FOR_A_RELIC * world.domain.purse} gold", "$accent"),
        ".",
    )
    if obstacle.answer:
        force = "a blow" if obstacle.answer == "blow" else obstacle.answer
        yield plain(f"A spell or an item that deals {force} would shift it.", "$muted")
