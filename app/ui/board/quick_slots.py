"""What is on each quick key: a skill, a wand or a potion.

Skills and wands take the free slots by themselves. Whatever the player has placed stays put.
"""

from itertools import takewhile
from typing import Literal, NamedTuple

from app.game.core.skills import active_skills, why_unusable
from app.game.core.wands import charges_left, most_charges, turns_to_next_charge
from app.game.grid.view import HeroView
from generation.content.effects import SkillDef

SKILL_SLOTS, ITEM_SLOTS = range(8), range(8, 12)
NO_SLOT = -1
"""Where the hero's `quick_slots` has what the player has taken off its key."""


class Quick(NamedTuple):
    verb: Literal["skill", "zap", "drink", "throw"]
    id: str

    @property
    def saved_as(self) -> str:
        return f"{self.verb} {self.id}"


class QuickState(NamedTuple):
    name: str
    state: str
    """Such as `ready`, `in 3` or `2 left`."""
    brief: str
    """The same, for a bar of one line."""
    is_ready: bool


def _skills_in_order(view: HeroView) -> list[SkillDef]:
    """As they were learnt. Of the first ones, any that only starts reactions comes last."""
    skills, levels = (
        active_skills(view.content, view.hero),
        view.content.classes[view.hero.kind].skills,
    )
    first = list(takewhile(lambda skill: levels.get(skill.id) == 1, skills))
    first.sort(key=lambda skill: all(effect.kind == "stimulus" for effect in skill.effects))
    return first + skills[len(first) :]


def candidates(view: HeroView) -> list[Quick]:
    """All that could go in a slot. That includes a potion that has one, and has run out."""
    hero, items = view.hero, view.content.items
    carried = [items[item.id] for item in hero.pack]
    found = [Quick("skill", skill.id) for skill in _skills_in_order(view)]
    found += (Quick("zap", item.id) for item in carried if item.kind == "wand")
    placed = (name.partition(" ")[2] for name, slot in hero.quick_slots.items() if slot != NO_SLOT)
    for item in (*carried, *(items[id] for id in placed if id in items)):
        if item.kind == "potion" and item.effects:
            found += Quick("drink", item.id), Quick("throw", item.id)
    return list(dict.fromkeys(found))


def filled_slots(view: HeroView) -> dict[int, Quick]:
    """In order of slot."""
    placed, wanted = view.hero.quick_slots, candidates(view)
    slots = {placed[each.saved_as]: each for each in wanted if each.saved_as in placed}
    for each in wanted:
        if each.verb in ("skill", "zap") and each.saved_as not in placed:
            order = (*SKILL_SLOTS, *ITEM_SLOTS) if each.verb == "skill" else ITEM_SLOTS
            slots[next((slot for slot in order if slot not in slots), NO_SLOT)] = each
    return {slot: slots[slot] for slot in (*SKILL_SLOTS, *ITEM_SLOTS) if slot in slots}


def fix_slots(view: HeroView) -> None:
    """Remember where everything now is, so that nothing moves when something else is lost."""
    removed = {name: NO_SLOT for name, slot in view.hero.quick_slots.items() if slot == NO_SLOT}
    view.hero.quick_slots = removed | {q.saved_as: n for n, q in filled_slots(view).items()}


def place(view: HeroView, slot: int, quick: Quick | None) -> None:
    """What was in the slot changes places with it."""
    old = filled_slots(view).get(slot)
    fix_slots(view)
    placed = view.hero.quick_slots
    if old:
        placed[old.saved_as] = placed.get(quick.saved_as, NO_SLOT) if quick else NO_SLOT
    if quick:
        placed[quick.saved_as] = slot


def pack_index(view: HeroView, quick: Quick) -> int | None:
    """Of two wands alike, the one with more charges."""
    pack = view.hero.pack
    places = (n for n, item in enumerate(pack) if item.id == quick.id)
    return max(places, key=lambda n: charges_left(view.content, pack[n]), default=None)


def state_of(view: HeroView, quick: Quick) -> QuickState:
    content, hero = view.content, view.hero
    if quick.verb == "skill":
        skill, wait = content.skills[quick.id], hero.cooldowns.get(quick.id)
        state = f"in {wait}" if wait else f"{skill.cost} mana" if skill.cost else "ready"
        brief = str(wait) if wait else "-" * (skill.cost > hero.mana)
        return QuickState(skill.name, state, brief, why_unusable(hero, skill) is None)
    name = hero.disguises.get(quick.id) or content.items[quick.id].name
    name = name.partition(" of ")[2] or name.removesuffix(" Potion")
    index = pack_index(view, quick)
    if quick.verb == "zap" and index is not None:
        left, wand = charges_left(content, hero.pack[index]), hero.pack[index]
        charges = f"{left}/{most_charges(content, wand)}"
        wait = turns_to_next_charge(content, wand)
        return QuickState(name, charges if left else f"in {wait}", f"×{left}", left > 0)
    count = 0 if index is None else hero.pack[index].count
    return QuickState(
        "Throw " * (quick.verb == "throw") + name, f"×{count}", f"×{count}", count > 0
    )


def full_name(view: HeroView, quick: Quick) -> str:
    if quick.verb == "skill":
        return view.content.skills[quick.id].name
    name = view.hero.disguises.get(quick.id) or view.content.items[quick.id].name
    return name if quick.verb == "zap" else f"{quick.verb.capitalize()} {name}"
