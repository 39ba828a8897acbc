"""A written room: an encounter, a sanctuary, a font or a repository."""

from functools import partial

from app.game.core.actor import Item
from app.game.core.describe import sentence
from app.game.core.dice import odds
from app.game.core.inventory import item_name, take_gold
from app.game.core.stats import refresh
from app.game.spire.challenges import Scene
from app.game.spire.gear import effect_words
from app.game.spire.harm import apply_to_climber, effects_range
from app.game.spire.loot import room_loot
from app.game.spire.lore import find_pages, unread_pages
from app.game.spire.mana import cast, lift_scars, mana_note, scar, would_scar
from app.game.spire.option import Option, leave_for_now, percent, step_back
from app.game.spire.rewards import gain_knowledge, give_item
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.fight import new_fight
from app.game.spire.rooms.puzzle import new_attempt
from app.game.spire.setup import ATTRIBUTE_NAMES, CHECK_ATTRIBUTES
from app.game.spire.world import SpireWorld
from generation.content.effects import SkillDef
from generation.content.spire_rooms import ChoiceDef, Outcome, SceneDef
from generation.words import counted

_ARTIFACT_PURSES = 9


class SceneRoom(RoomRules[Scene]):
    def definition(self) -> SceneDef:
        return self.world.tables.scenes[self.world.room.feature]

    def chance(self, choice: ChoiceDef) -> float:
        dc = self.world.domain.dc + choice.harder
        return odds(self.hero.stat(choice.check), dc) if choice.check else 1

    def options(self) -> list[Option]:
        definition = self.definition()
        options = [self._option(n, choice) for n, choice in enumerate(definition.choices)]
        if definition.room != "encounter":
            return [*options, leave_for_now(self.world)]
        return [*options, step_back(self.world)]

    def _option(self, index: int, choice: ChoiceDef) -> Option:
        world = self.world
        hero, price = self.hero, choice.price * world.domain.purse
        notes = [f"{price} gold"] * bool(price)
        notes += [mana_note(world, hero, choice.mana)] * bool(choice.mana)
        detail = sentence(outcome_words(world, choice.then) or ["nothing comes of it"])
        if choice.check:
            notes.append(percent(self.chance(choice)))
            failure = ", ".join(outcome_words(world, choice.otherwise)) or "nothing"
            detail = f"{ATTRIBUTE_NAMES[CHECK_ATTRIBUTES[choice.check]]}: {detail} Else {failure}."
        bars = {
            "You have done that.": index in self.state.chosen,
            "You have rested on this floor.": world.room.type == "sanctuary" and world.here.rested,
            f"You have only {hero.gold} gold.": price > hero.gold,
            f"You have only {hero.mana} mana.": choice.mana > hero.mana,
        }
        return Option(
            f"choice:{index}",
            choice.label,
            partial(self._choose, index),
            " ".join(notes),
            detail,
            next((reason for reason, applies in bars.items() if applies), None),
            risky=would_scar(world, hero, choice.mana),
            may_hurt=True,
        )

    def _choose(self, index: int) -> None:
        world = self.world
        definition, hero = self.definition(), self.hero
        choice = definition.choices[index]
        self.state.chosen.append(index)
        hero.gold -= choice.price * world.domain.purse
        cast(world, hero, SkillDef(id=definition.id, name=choice.label, cost=choice.mana))
        dc = world.domain.dc + choice.harder
        roll = world.check(hero, choice.check, dc) if choice.check else None
        outcome = choice.otherwise if roll and not roll.passed else choice.then
        world.say(outcome.text, "plain", roll)
        _apply_outcome(world, outcome)
        if outcome.fight:
            world.start(new_fight(world))
        elif outcome.puzzle:
            world.start(new_attempt(world, outcome.puzzle))
        elif len(self.state.chosen) >= definition.picks:
            world.here.rested |= definition.room == "sanctuary"
            world.finish_room()


def _apply_outcome(world: SpireWorld, outcome: Outcome) -> None:
    hero, items = world.hero, _items(world, outcome)
    scar(world, hero, outcome.scars)
    if outcome.lifts_scars:
        lift_scars(world, hero)
    apply_to_climber(world, outcome.effects, "mishap")
    if purses := _purses(world, outcome):
        take_gold(world, hero, purses * world.domain.purse)
    for item in items:
        give_item(world, item)
    if outcome.spell and outcome.spell not in hero.skills:
        hero.skills.append(outcome.spell)
        refresh(world, hero)
        world.say(f"You learn {world.content.skills[outcome.spell].name}.", "good")
    if outcome.knowledge:
        gain_knowledge(world, outcome.knowledge)
    world.here.revealed |= outcome.reveals
    find_pages(world, outcome.pages)
    world.here.time += outcome.time


def _items(world: SpireWorld, outcome: Outcome) -> list[Item]:
    return (room_loot(world) if outcome.loot else []) + (
        [Item(outcome.item)] if outcome.item else []
    )


def _purses(world: SpireWorld, outcome: Outcome) -> int:
    """Gold stands in for an artifact that has been found before."""
    return outcome.purses + _ARTIFACT_PURSES * (outcome.loot and not room_loot(world))


def outcome_words(world: SpireWorld, outcome: Outcome) -> list[str]:
    content, hero, rank = world.content, world.hero, world.floor.guardian.rank
    words = effect_words(content, tuple(e for e in outcome.effects if e.kind != "damage"))
    cost = effects_range(world, outcome.effects)
    words += [item_name(content, hero, item) for item in _items(world, outcome)]
    staked = room_loot(world) if outcome.fight or outcome.puzzle else []
    prize = ", ".join(item_name(content, hero, item) for item in staked) or "nothing"
    spell = content.skills[outcome.spell].name if outcome.spell else ""
    sooner = "sooner" if outcome.time > 0 else "later"
    pages = min(outcome.pages, len(unread_pages(world)))
    phrases = {
        f"{counted(pages, 'page')} of lore": pages,
        f"lose {cost} health": cost.most,
        f"{_purses(world, outcome) * world.domain.purse} gold": _purses(world, outcome),
        f"learn {spell}": spell,
        f"{outcome.knowledge} Knowledge": outcome.knowledge,
        f"lose {outcome.scars * world.tuning.scar} mana to scars": outcome.scars > 0,
        f"heal {counted(-outcome.scars, 'scar')}": outcome.scars < 0,
        f"no scarring for {world.tuning.font_lasts} encounters": outcome.lifts_scars,
        "see every room of the floor": outcome.reveals,
        f"the {rank} stirs {counted(abs(outcome.time), 'room')} {sooner}": outcome.time,
        f"a fight for the {prize}": outcome.fight,
        f"a puzzle for the {prize}": outcome.puzzle,
    }
    return words + [phrase for phrase, applies in phrases.items() if applies]
