"""What the town's runeforge offers, and which of it the hero wants."""

from collections.abc import Iterable
from typing import NamedTuple

from app.game.core.actor import Actor, Slot
from app.game.core.traits import traits_of
from app.game.realm.commands import AddRune, UpgradeGear
from app.game.realm.gear import grade_of
from generation.content.model import Content
from generation.content.realm import GRADES
from generation.content.runes import RuneDef, roll_rune
from generation.content.triggers import Trigger
from generation.pipeline.rng import DeterministicRNG, Domain

FORGED: tuple[Slot, ...] = ("weapon", "armour", "shield")
_OFFERED = 3
_RUNE_BASE, _RUNE_MARKUP = 300, 4
_TEMPERING = 900
MOST_TEMPERED = 3


class ForgeWork(NamedTuple):
    command: AddRune | UpgradeGear
    name: str
    price: int
    reason: str = ""
    """Ends the sentence "I take it because ..."."""


def runes_on_offer(content: Content, hero: Actor, slot: Slot, seed: str) -> list[RuneDef]:
    """They depend only on the age's seed and the piece, so the offer does not change."""
    if slot not in FORGED or (item := hero.gear.get(slot)) is None:
        return []
    rng = DeterministicRNG(seed, Domain.PLAY, "runes", item.id)
    pool, offered = dict(content.runes), list[RuneDef]()
    while len(offered) < _OFFERED:
        if not (rune := roll_rune(pool, "realm", content.items[item.id], rng, curse=False)):
            break
        offered.append(pool.pop(rune))
    return offered


def forge_work(content: Content, hero: Actor, seed: str) -> list[ForgeWork]:
    """All that the forge would do for the hero's gear, whatever they can pay."""
    work, tempered = [], sum(max(0, item.plus) for item in hero.gear.values())
    for slot in FORGED:
        if (item := hero.gear.get(slot)) is None:
            continue
        work += [
            ForgeWork(
                AddRune(slot, rune.id), rune.name, _RUNE_BASE + _RUNE_MARKUP * abs(rune.price)
            )
            for rune in runes_on_offer(content, hero, slot, seed)
            if rune.id != item.rune
        ]
        if item.plus < MOST_TEMPERED:
            work.append(
                ForgeWork(UpgradeGear(slot), f"Tempered {slot}", _TEMPERING * (1 + tempered))
            )
    return work


def wanted_work(content: Content, hero: Actor, seed: str) -> ForgeWork | None:
    """A rune for each bare piece that is worth keeping, and then tempering for the best grade."""
    work, gear = forge_work(content, hero, seed), hero.gear
    for slot in FORGED:
        if slot in gear and not gear[slot].rune and grade_of(content, gear[slot].id) > GRADES[0]:
            runes = [
                _with_reason(content, hero, each, content.runes[each.command.rune])
                for each in work
                if isinstance(each.command, AddRune) and each.command.slot == slot
            ]
            if runes:
                return max(runes, key=lambda rated: rated[0])[1]
    temperings = (each for each in work if isinstance(each.command, UpgradeGear))
    best = (
        each for each in temperings if grade_of(content, gear[each.command.slot].id) == GRADES[-1]
    )
    return min(best, key=lambda each: gear[each.command.slot].plus, default=None)


def _with_reason(
    content: Content, hero: Actor, work: ForgeWork, rune: RuneDef
) -> tuple[tuple[int, int], ForgeWork]:
    """A rune that shares a condition or a rare moment with talents is best, then the dearest."""
    own = _subjects(rune.triggers)
    partners = [trait for trait in traits_of(content, hero) if own & _subjects(trait.triggers)]
    reason = f"it goes with {partners[-1].name}" if partners else "it is the finest on offer"
    return (len(partners), rune.price), work._replace(reason=reason)


def _subjects(triggers: Iterable[Trigger]) -> set[str]:
    subjects: set[str] = set()
    for trigger in triggers:
        subjects |= {trigger.when, *trigger.of, *(test.value for test in trigger.if_)}
        subjects |= {effect.status for effect in trigger.then if effect.status}
    return subjects - {"hit", "melee", ""}
