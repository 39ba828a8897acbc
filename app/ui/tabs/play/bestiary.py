"""The bestiary, and the lists of items, runes and talents. Each fills in as it is met in play."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets.option_list import Option

from app.game.core.actor import Item
from app.game.core.context import RulesContext
from app.game.core.describe import ANY_HERO, describe_item, describe_trait, sentence
from app.game.core.effects import CORE_HANDLERS
from app.game.core.growth import make_monster
from app.game.core.stat_words import bonus_phrases
from app.game.core.trigger_words import describe_trigger
from app.game.crawl.setup import CHECK_ATTRIBUTES
from app.game.grid.describe import describe_nature
from app.game.grid.state import Creature
from app.storage.journal import Entries
from app.ui.board.panels import icon
from app.ui.dialogs import Dialog
from app.ui.dialogs.pages import PAGE_KEYS, PageTabs
from app.ui.keymap import bind
from app.ui.look import Look
from app.ui.map.sprites import item_sprite, monster_sprite
from app.ui.text import Text, line, lines, plain
from app.ui.widgets.base import css_beside, studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.options import LIST_KEYS, Options
from app.ui.widgets.panel import Panel
from generation.content.creatures import MonsterDef
from generation.content.model import Content
from generation.pipeline.rng import DeterministicRNG, Domain


class Entry(NamedTuple):
    group: str
    name: Text
    is_known: bool
    words: Callable[[], Sequence[Text]]


def _monsters(content: Content, journal: Entries, look: Look) -> Iterator[Entry]:
    ours = (kind for kind in content.monsters.values() if "crawl" in kind.games)
    for kind in sorted(ours, key=lambda kind: (kind.tier, kind.boss, kind.level, kind.name)):
        name = line(icon(monster_sprite(kind.glyph, kind.colour), look), kind.name)
        words = partial(_monster_words, content, kind, journal.monsters.get(kind.id, 0))
        yield Entry(f"Tier {kind.tier}", name, kind.id in journal.monsters, words)


def _monster_words(content: Content, kind: MonsterDef, slain: int) -> list[Text]:
    rules = RulesContext(
        content, DeterministicRNG("", Domain.PLAY), CHECK_ATTRIBUTES, CORE_HANDLERS
    )
    monster = make_monster(rules, Creature, kind.id, 0, at=(0, 0))
    record = f"You have slain {slain}." if slain else "You have never slain one."
    figures = f"Health {monster.max_hp}, armour {monster.stat('armour')}, "
    figures += f"{monster.stat('accuracy'):+} to hit, {kind.damage} {kind.element}."
    return [plain(record, "$muted"), kind.text, "", figures, *describe_nature(content, monster)]


def _items(content: Content, journal: Entries, look: Look) -> Iterator[Entry]:
    ours = (i for i in content.items.values() if "crawl" in i.games and i.kind != "gold")
    for item in sorted(ours, key=lambda item: (item.kind, item.price, item.name)):
        name = line(icon(item_sprite(item.kind, item.colour), look), item.name)
        words = partial(describe_item, content, ANY_HERO, Item(item.id))
        yield Entry(item.kind.capitalize(), name, item.id in journal.items, words)


def _runes(content: Content, journal: Entries, look: Look) -> Iterator[Entry]:
    for rune in sorted(content.runes.values(), key=lambda rune: rune.name):
        if "crawl" in rune.games:
            yield Entry(
                "Runes", rune.name, rune.id in journal.runes, partial(_rune, content, rune.id)
            )


def _rune(content: Content, id: str) -> list[Text]:
    rune = content.runes[id]
    bonuses = [sentence(bonus_phrases(rune.bonuses))] if rune.bonuses else []
    return [rune.text, *(describe_trigger(content, each) for each in rune.triggers), *bonuses]


def _talents(content: Content, journal: Entries, look: Look) -> Iterator[Entry]:
    ours = [trait for trait in content.trait_pool("crawl", "path", "talent") if trait.weight]
    for calling in content.playable("crawl").values():
        for trait in sorted(ours, key=lambda trait: (trait.kind, trait.level, trait.name)):
            if calling.id in (trait.classes or [calling.id]):
                words = partial(_talent, content, trait.id)
                yield Entry(calling.name, trait.name, trait.id in journal.talents, words)


def _talent(content: Content, id: str) -> list[Text]:
    trait = content.traits[id]
    needs = " or ".join(content.traits[needed].name for needed in trait.needs)
    about = ", ".join([trait.kind.capitalize(), *trait.themes, *[f"after {needs}"] * bool(needs)])
    return [plain(about, "$muted"), trait.text, "", *describe_trait(content, trait, ANY_HERO)]


_PAGES = {
    "Monsters": (_monsters, "Each monster that you see is entered here."),
    "Items": (_items, "Each item that you carry, and know for what it is, is entered here."),
    "Runes": (_runes, "Each rune on gear that you carry is entered here."),
    "Talents": (_talents, "Each talent that you are offered is entered here."),
}


class Bestiary(Dialog[None]):
    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        *PAGE_KEYS,
        *LIST_KEYS,
        bind("bestiary.more", "space", "more", "More", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__("Bestiary", width=78)
        self._tabs = PageTabs(list(_PAGES), self._fill)
        self._list, self._words = Options(), Panel()
        self._scroll = VerticalScroll(self._words, can_focus=False)
        self._rows: list[Entry | None] = []

    def body(self) -> ComposeResult:
        yield self._tabs
        yield Horizontal(self._list, self._scroll)

    def on_mount(self) -> None:
        self._fill(self._tabs.page)

    def hints(self) -> Sequence[Hint]:
        return [self._tabs.next_hint, *["bestiary.more"] * bool(self._scroll.max_scroll_y)]

    def _fill(self, page: str) -> None:
        studio, (lister, how) = studio_of(self), _PAGES[page]
        entries = list(lister(studio.content, studio.journal.entries, studio.look))
        options, self._rows = [], []
        for group in dict.fromkeys(entry.group for entry in entries):
            members = [entry for entry in entries if entry.group == group]
            known = [entry for entry in members if entry.is_known]
            count = plain(f" {len(known)} of {len(members)}", "$muted")
            options.append(Option(line((group, "bold $primary"), count), disabled=True))
            options += (Option(line(" ", entry.name)) for entry in known)
            self._rows += [None, *known]
        self._words.show(plain(how, "$muted"))
        self._list.set_options(options)
        self._list.highlighted = next((n for n, row in enumerate(self._rows) if row), None)

    def on_option_list_option_highlighted(self) -> None:
        if self._list.highlighted is not None and (entry := self._rows[self._list.highlighted]):
            self._words.show(lines(plain(entry.name, "bold"), *entry.words()))
            self._scroll.scroll_home(animate=False)
            self.call_after_refresh(self.refresh_bindings)

    def action_turn(self, by: int) -> None:
        self._tabs.turn(by)

    def action_shift(self, by: int) -> None:
        self._list.shift(by)

    def action_more(self) -> None:
        scroll = self._scroll
        at_end = scroll.scroll_y >= scroll.max_scroll_y
        scroll.scroll_to(y=0 if at_end else scroll.scroll_y + scroll.size.height, animate=False)
