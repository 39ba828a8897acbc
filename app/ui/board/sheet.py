"""Pages to read: the character sheet, and the list of skills."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from app.game.core.actor import Actor
from app.game.core.combat import attack_stats
from app.game.core.context import CheckAttributes
from app.game.core.describe import sentence, skill_figures
from app.game.core.growth import xp_for_level
from app.game.core.inventory import SLOTS, item_name
from app.game.core.skills import active_skills
from app.game.core.stat_words import bonus_phrases
from app.game.grid.view import HeroView
from app.ui.board.keys import SLOT_IDS
from app.ui.board.quick_slots import Quick, filled_slots, state_of
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import ALL_BINDINGS
from app.ui.text import Text, fit, line, lines, plain, spread
from generation.content.effects import SkillDef
from generation.content.model import Content as Tables

_USES = {
    "melee": "blows", "force": "forcing chests", "aim": "shots", "dodge": "armour, stealth",
    "locks": "locks, traps", "endure": "health, poison", "lore": "knowing potions and scrolls",
    "notice": "finding things", "will": "fear", "charm": "prices, shrines",
}  # fmt: skip
_SHOWN_ELSEWHERE = {"armour", "accuracy", "damage", "max_hp", "max_mana", *_USES}


def sheet(view: HeroView, check_attributes: CheckAttributes) -> Content:
    return lines(*_sheet(view, check_attributes))


def _sheet(view: HeroView, check_attributes: CheckAttributes) -> Iterator[Text]:
    hero, content = view.hero, view.content
    calling = content.classes[hero.kind]
    yield from vitals(content, hero)
    others = {
        s: n for s, n in hero.bonuses.items() if s not in {*_SHOWN_ELSEWHERE, *hero.attributes}
    }
    if phrases := bonus_phrases(others):
        yield plain(sentence(phrases), "$muted")
    yield ""
    for name in hero.attributes:
        uses = [_USES[kind] for kind, attribute in check_attributes.items() if attribute == name]
        uses += ["your skills"] * (name == calling.casting)
        score = f" {hero.score(name):>2} {hero.modifier(name):+}  "
        yield line((name, "bold"), score, (", ".join(uses), "$muted"))
    yield from attainments(content, hero, "Skills", partial(skill_text, view))


def vitals(tables: Tables, hero: Actor) -> Iterator[str]:
    """The head of any game's sheet."""
    blow, needed = attack_stats(tables, hero), xp_for_level(tables, hero.level + 1)
    mana = f"   Mana {hero.mana}/{hero.max_mana}" * bool(hero.max_mana)
    goal = f"/{needed}" if needed else ""
    yield f"Health {hero.hp}/{hero.max_hp}{mana}   Experience {hero.xp}{goal}"
    yield f"Armour {hero.stat('armour')}   To hit {blow.accuracy:+}   Damage {blow.damage}"


def attainments(
    tables: Tables, hero: Actor, heading: str, explain: Callable[[SkillDef], Text]
) -> Iterator[Text]:
    """The foot of any game's sheet: talents, skills had and to come, gear, and conditions."""
    from app.ui.talents import trait_lines

    yield from trait_lines(tables, hero)
    yield from ("", plain(heading, "bold $primary"))
    for skill in (tables.skills[name] for name in hero.skills):
        yield line((f"{skill.name}. ", "bold"), explain(skill))
    for later, level in tables.classes[hero.kind].skills.items():
        if later not in hero.skills:
            yield plain(f"At level {level}: {tables.skills[later].name}", "$muted")
    yield from ("", plain("In use", "bold $primary"))
    for slot in filter(hero.gear.__contains__, SLOTS):
        yield line((fit(slot.rstrip("2"), 8), "$muted"), item_name(tables, hero, hero.gear[slot]))
    for status in hero.statuses:
        kind = tables.statuses[status.id]
        yield line((f"{kind.name.capitalize()} {status.turns}. ", "bold"), kind.text)


def skill_text(view: HeroView, skill: SkillDef) -> Content:
    figures = skill_figures(view.content, view.hero, skill)
    return line(skill.text, (f" {sentence(figures)}" if figures else "", "$muted"))


class _Skills(Menu[str]):
    """A skill has the same key here as on the map."""

    BINDINGS: ClassVar[list[BindingType]] = [
        replace(ALL_BINDINGS[id], action=f"answer({id!r})") for id in SLOT_IDS
    ]


def skills_menu(view: HeroView) -> Menu[str]:
    """Its result is a skill's id."""
    choices, bindings = [], {quick: SLOT_IDS[n] for n, quick in filled_slots(view).items()}
    for skill in active_skills(view.content, view.hero):
        quick = Quick("skill", skill.id)
        name, state, _, is_ready = state_of(view, quick)
        row, text = spread(name, state, 50), skill_text(view, skill)
        choices.append(Choice(skill.id, row, text, bindings.get(quick), is_ready))
    return _Skills("Skills", choices, text="" if choices else "You have no skill to use.")
