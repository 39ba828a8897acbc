"""A written room: an encounter, a sanctuary, a font or a repository."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec import field

from app.game.core.actor import Item
from app.game.core.describe import sentence
from app.game.core.dice import odds
from app.game.core.inventory import item_name, take_gold
from app.game.core.stats import refresh
from app.game.spire.challenge import Challenge, Option, leave_for_now, percent, step_back
from app.game.spire.gear import effect_words
from app.game.spire.mana import cast, lift_scars, mana_note, scar, would_scar
from app.game.spire.rooms.chamber import Chamber
from app.game.spire.rooms.fight import Fight
from app.game.spire.setup import APTITUDES, ATTRIBUTE_NAMES
from generation.content.effects import SkillDef
from generation.content.spire import ChoiceDef, Outcome, SceneDef
from generation.words import counted

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

_ARTIFACT_PURSES = 9


class Scene(Challenge, kw_only=True):
    chosen: list[int] = field(default_factory=list)

    def script(self, climb: "Climb") -> SceneDef:
        return climb.tables.scenes[climb.room.feature]

    def chance(self, climb: "Climb", choice: ChoiceDef) -> float:
        dc = climb.domain.dc + choice.harder
        return odds(climb.hero.stat(choice.check), dc) if choice.check else 1

    def options(self, climb: "Climb") -> list[Option]:
        script = self.script(climb)
        options = [self._option(climb, n, choice) for n, choice in enumerate(script.choices)]
        if script.room != "encounter":
            return [*options, leave_for_now(climb)]
        return [*options, step_back(climb)]

    def _option(self, climb: "Climb", index: int, choice: ChoiceDef) -> Option:
        hero, price = climb.hero, choice.price * climb.domain.purse
        notes = [f"{price} gold"] * bool(price)
        notes += [mana_note(climb, hero, choice.mana)] * bool(choice.mana)
        detail = sentence(outcome_words(climb, choice.then) or ["nothing comes of it"])
        if choice.check:
            notes.append(percent(self.chance(climb, choice)))
            failure = ", ".join(outcome_words(climb, choice.otherwise)) or "nothing"
            detail = f"{ATTRIBUTE_NAMES[APTITUDES[choice.check]]}: {detail} Else {failure}."
        bars = {
            "You have done that.": index in self.chosen,
            "You have rested on this floor.": climb.room.type == "sanctuary" and climb.here.rested,
            f"You have only {hero.gold} gold.": price > hero.gold,
            f"You have only {hero.mana} mana.": choice.mana > hero.mana,
        }
        return Option(
            f"choice:{index}",
            choice.label,
            partial(self._choose, climb, index),
            " ".join(notes),
            detail,
            next((reason for reason, applies in bars.items() if applies), None),
            risky=would_scar(climb, hero, choice.mana),
        )

    def _choose(self, climb: "Climb", index: int) -> None:
        script, hero = self.script(climb), climb.hero
        choice = script.choices[index]
        self.chosen.append(index)
        hero.gold -= choice.price * climb.domain.purse
        cast(climb, hero, SkillDef(id=script.id, name=choice.label, cost=choice.mana))
        dc = climb.domain.dc + choice.harder
        roll = climb.check(hero, choice.check, dc) if choice.check else None
        outcome = choice.otherwise if roll and not roll.passed else choice.then
        climb.say(outcome.text, "plain", roll)
        _come_about(climb, outcome)
        if outcome.fight:
            climb.engage(Fight.begin(climb))
        elif outcome.puzzle:
            climb.engage(Chamber.begin(climb, outcome.puzzle))
        elif len(self.chosen) >= script.picks:
            climb.here.rested |= script.room == "sanctuary"
            climb.finish()


def _come_about(climb: "Climb", outcome: Outcome) -> None:
    hero = climb.hero
    scar(climb, hero, outcome.scars)
    if outcome.lifts_scars:
        lift_scars(climb, hero)
    climb.befall(outcome.effects, "mishap")
    if purses := _purses(climb, outcome):
        take_gold(climb, hero, purses * climb.domain.purse)
    for item in _items(climb, outcome):
        climb.give(item)
    if outcome.spell and outcome.spell not in hero.skills:
        hero.skills.append(outcome.spell)
        refresh(climb, hero)
        climb.say(f"You learn {climb.content.skills[outcome.spell].name}.", "good")
    if outcome.knowledge:
        climb.learn(outcome.knowledge)
    climb.here.revealed |= outcome.reveals
    climb.pass_time(outcome.time)


def _items(climb: "Climb", outcome: Outcome) -> list[Item]:
    return (climb.loot() if outcome.loot else []) + ([Item(outcome.item)] if outcome.item else [])


def _purses(climb: "Climb", outcome: Outcome) -> int:
    """Gold stands in for an artifact that has been found before."""
    return outcome.purses + _ARTIFACT_PURSES * (outcome.loot and not climb.loot())


def outcome_words(climb: "Climb", outcome: Outcome) -> list[str]:
    content, hero, rank = climb.content, climb.hero, climb.floor.guardian.rank
    words = effect_words(content, outcome.effects)
    harm = sum(effect.kind == "damage" and not effect.dice for effect in outcome.effects)
    words += [item_name(content, hero, item) for item in _items(climb, outcome)]
    prize = ", ".join(item_name(content, hero, item) for item in climb.loot()) or "nothing"
    spell = content.skills[outcome.spell].name if outcome.spell else ""
    sooner = "sooner" if outcome.time > 0 else "later"
    phrases = {
        f"lose about {climb.usual_harm(harm)} health": harm,
        f"{_purses(climb, outcome) * climb.domain.purse} gold": _purses(climb, outcome),
        f"learn {spell}": spell,
        f"{outcome.knowledge} Knowledge": outcome.knowledge,
        f"lose {outcome.scars * climb.tuning.scar} mana to scars": outcome.scars > 0,
        f"heal {counted(-outcome.scars, 'scar')}": outcome.scars < 0,
        f"no scarring for {climb.tuning.font_lasts} encounters": outcome.lifts_scars,
        "see every room of the floor": outcome.reveals,
        f"the {rank} stirs {counted(abs(outcome.time), 'room')} {sooner}": outcome.time,
        f"a fight for the {prize}": outcome.fight,
        f"a puzzle for the {prize}": outcome.puzzle,
    }
    return words + [phrase for phrase, applies in phrases.items() if applies]
