"""The climber's spells and items as answers to a ward, a hazard or an obstacle."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from app.game.core.events import ItemHandled
from app.game.core.inventory import remove_one
from app.game.core.skills import active_skills, why_unusable
from app.game.spire.mana import cast, mana_note, would_scar
from app.game.spire.option import Option
from app.game.spire.puzzles.wards import force_of
from app.game.spire.world import SpireWorld
from generation.content.effects import SkillDef

Answer = Callable[[str, str], object]
"""Takes the force and the id of the option, once the spell or the item has been paid for."""


def force_options(
    world: SpireWorld, forces: Collection[str | None], answer: Answer
) -> Iterator[Option]:
    """One for each spell and item that counts as one of these forces. They really are spent."""
    hero = world.hero

    def cast_spell(spell: SkillDef, force: str) -> None:
        cast(world, hero, spell)
        hero.cooldowns.pop(spell.id, None)
        answer(force, f"cast:{spell.id}")

    def use_item(index: int, force: str) -> None:
        used = remove_one(hero, index)
        world.emit(ItemHandled("use", world.content.items[used.id].name))
        answer(force, f"use:{used.id}")

    for spell in active_skills(world.content, hero):
        if (force := force_of(spell.effects)) and force in forces:
            yield Option(
                f"cast:{spell.id}",
                f"{spell.name} ({force})",
                partial(cast_spell, spell, force),
                mana_note(world, hero, spell.cost),
                barred=why_unusable(hero, spell),
                risky=would_scar(world, hero, spell.cost),
            )
    for index, item in enumerate(hero.pack):
        definition = world.content.items[item.id]
        if (force := force_of(definition.effects)) and force in forces:
            act = partial(use_item, index, force)
            yield Option(f"use:{item.id}", f"{definition.name} ({force})", act, "yours")


def single_answer(
    world: SpireWorld, force: str | None, used: Collection[str], answer: Answer, detail: str
) -> list[Option]:
    """The first spell and the first item that will do. Each works only once in a room."""
    options = [each for each in force_options(world, [force], answer) if each.id not in used]
    firsts = {each.id.partition(":")[0]: each for each in reversed(options)}
    return [each._replace(detail=detail) for _, each in sorted(firsts.items())]
