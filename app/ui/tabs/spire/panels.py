"""The climber's status panel and character sheet, and the labels of floors and rooms."""

from collections.abc import Iterator
from textwrap import wrap

from textual.content import Content

from app.game.core.combat import attack_stats
from app.game.core.describe import describe_trait, sentence, skill_figures
from app.game.core.inventory import item_name
from app.game.core.stat_words import bonus_phrases
from app.game.core.traits import traits_of
from app.game.spire.climb import Climb
from app.game.spire.relics import favoured_colours
from app.game.spire.setup import ATTRIBUTE_NAMES
from app.ui.board.sheet import attainments, vitals
from app.ui.look import Look
from app.ui.tabs.spire.blows import Blow, health_bar
from app.ui.text import Text, fit, line, lines, meter, plain, spread
from generation.content.model import Content as Tables
from generation.spire.describe import door_colour, door_sign
from generation.spire.model import Room, SpireFloor
from generation.words import counted, listed

_USES = {
    "VIG": "health, heavy weapons, forcing and enduring",
    "SPD": "armour, light weapons, dodging and retreat",
    "WIT": "hints, searching, focus and prices",
}


def floor_title(tables: Tables, look: Look, floor: SpireFloor) -> Content:
    domain = tables.spire.domains[floor.domain]
    return line((domain.name, look.ink(domain.colour)), f" · floor {floor.depth}")


def room_label(tables: Tables, look: Look, room: Room) -> Content:
    ink = look.ink(door_colour(tables, room))
    return line((door_sign(tables, room), f"bold {ink}"), " ", (room.name, ink))


def status(climb: Climb, look: Look, blow: Blow | None, width: int, tall: bool) -> Content:
    hero, bar = climb.hero, max(width - 13, 3)
    scars = f" -{hero.scars} scar" if hero.scars and not hero.lifted else ""
    scars = f" font {hero.lifted}" if hero.lifted else scars
    mana = meter(hero.mana, hero.max_mana, max(bar - len(scars), 1), "$secondary")
    hurt = plain("")
    if blow and (blow.lost or blow.gained):
        hurt = line(" ", (blow.words, f"bold reverse {blow.style}"))
    rows: list[Text] = [
        line(
            "HP   ",
            health_bar(hero, blow, max(bar - hurt.cell_length, 1)),
            hurt,
            f"{hero.hp:>4}/{hero.max_hp}",
        ),
        line("Mana ", mana, (scars, "$warning"), f"{hero.mana:>4}/{hero.max_mana}"),
    ]
    held = ", ".join(climb.content.statuses[each.id].name for each in hero.statuses)
    scores = " ".join(f"{id} {hero.score(id)}" for id in ATTRIBUTE_NAMES)
    purse = plain(f"{hero.gold} gold", "$accent")
    rows.append(spread(plain(held, "$warning") if held else scores, purse, width))
    if not climb.world.challenge or tall:
        rows.append(_guardian_meter(climb))
        rows += _leanings(climb, look)
    if tall:
        weapon = attack_stats(climb.content, hero)
        rows.append(
            f"Armour {hero.stat('armour')}  Blow {weapon.damage}  Knowledge {climb.state.knowledge}"
        )
        carried = ", ".join(item_name(climb.content, hero, item) for item in hero.pack)
        rows.append(plain(carried or "An empty pack", "$muted"))
        build = traits_of(climb.content, hero, "heir", "talent", "relic")[::-1]
        names = wrap(
            " · ".join(t.name for t in build), max(width, 12), max_lines=3, placeholder=" …"
        )
        rows += [plain(row, "$secondary") for row in names]
    return lines(*rows)


def _leanings(climb: Climb, look: Look) -> list[Content]:
    """The doors that the next relics will be drawn by."""
    doors, hues = climb.content.spire.doors, favoured_colours(climb.world)[:2]
    names = [(f" {hue}", look.ink(doors[hue].colour)) for hue in hues]
    return [line("Likely relics:", *names)] if names else []


def _guardian_meter(climb: Climb) -> Content:
    """How many more rooms can be cleared before the guardian grows."""
    guardian, time = climb.world.floor.guardian, max(climb.world.here.time, 0)
    name = f"{guardian.rank}".title()
    if guardian.id in climb.world.here.cleared:
        return plain(f"{name} beaten", "$success")
    pips = "●" * min(time, climb.world.free_rooms) + "○" * max(climb.world.free_rooms - time, 0)
    if climb.world.guardian_bonus:
        return line(f"{name} ", (f"{pips} +{climb.world.guardian_bonus}% strength", "$error"))
    return line(
        f"{name} ",
        (pips, "$warning"),
        (f" {counted(climb.world.free_rooms - time, 'room')} free", "$muted"),
    )


def sheet(climb: Climb) -> Content:
    return lines(*_sheet(climb))


def _sheet(climb: Climb) -> Iterator[Text]:
    hero, tables = climb.hero, climb.content
    yield from vitals(tables, hero)
    yield from (f"Knowledge won on this climb: {climb.state.knowledge}", "")
    for id in ATTRIBUTE_NAMES:
        score = f" {hero.score(id):>2} {hero.modifier(id):+}  "
        yield line((fit(ATTRIBUTE_NAMES[id], 6), "bold"), score, (_USES[id], "$muted"))
    if unused := [id for id in hero.attributes if id not in ATTRIBUTE_NAMES]:
        yield plain(f"The Spire makes no checks of {listed(unused)}.", "$muted")
    if gifts := bonus_phrases(hero.gifts):
        yield plain(f"Gifts and scars: {sentence(gifts)}", "$muted")
    for trait in traits_of(tables, hero, "heir", "rule"):
        words = " ".join(describe_trait(tables, trait, hero))
        yield line((f"{trait.name}. ", "bold"), words)
    yield from attainments(
        tables, hero, "Spells", lambda spell: sentence(skill_figures(tables, hero, spell))
    )
