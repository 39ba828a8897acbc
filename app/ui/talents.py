"""The dialog in which any game's hero chooses a talent, a path or a relic, and their list."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.events import Click, Resize

from app.game.core.actor import Actor
from app.game.core.describe import condition_words, describe_trait
from app.game.core.synergies import synergies
from app.game.core.talents import TalentOffer
from app.game.core.traits import traits_of
from app.ui.dialogs import Dialog
from app.ui.key_repeat_guard import KeyRepeatGuard
from app.ui.keymap import bind
from app.ui.ranks import rule_lines
from app.ui.text import Text, line, lines, packed, plain
from app.ui.widgets.base import css_beside, studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.options import LIST_KEYS
from app.ui.widgets.panel import Panel
from generation.content.model import Content
from generation.content.traits import TraitDef, TraitKind

_MOST_KEYS = 4
_FRAME_ROWS = 5
_ENDING_WIDTH = 60
_ROOMY_HEIGHT = 30
"""From this many rows, each rule of an option has a line of its own."""
_HEADINGS: dict[TraitKind, str] = {"path": "Path", "talent": "Talents", "relic": "Relics"}


class TraitChoice(Dialog[str]):
    """Its result is the id of one of `options`. Escape puts the choice off.

    It may open in the middle of a run of keys, so it takes two different acts to choose: one to
    highlight, and one to confirm. The key or the click that opened it does not confirm until it
    has been let go.
    """

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            bind(f"talent.{n + 1}", str(n + 1), f"highlight({n})", f"Option {n + 1}", priority=True)
            for n in range(_MOST_KEYS)
        ),
        *LIST_KEYS,
        bind("talent.take", "enter", "take", "Take it", priority=True),
    ]
    LAST_HINT = "dialog.cancel", "Later"

    def __init__(
        self, title: str, content: Content, hero: Actor, options: Sequence[TraitDef]
    ) -> None:
        super().__init__(title, width=78)
        self._options, self._highlighted = options, -1
        self._guard, self._opening_key = KeyRepeatGuard(), studio_of(self).key_streak.key
        self._guard.block(self._opening_key)
        gap = "\n" if self.app.size.height >= _ROOMY_HEIGHT else " "
        self._cards = [Panel(_card(content, hero, each, gap), classes="card") for each in options]
        held = ", ".join(trait.name for trait in traits_of(content, hero, *_HEADINGS))
        self._held = line(("You have ", "$muted"), held) if held else plain("")
        self._meanings = [plain(condition_words(content, each), "$muted") for each in options]
        self._note = Panel(id="note")
        self._scroll = VerticalScroll(can_focus=False)

    def body(self) -> ComposeResult:
        with self._scroll:
            yield from self._cards
        yield self._note

    def on_mount(self) -> None:
        self._draw()

    def on_resize(self, event: Resize) -> None:
        self._scroll.styles.max_height = max(event.size.height - _FRAME_ROWS, 1)

    def _draw(self) -> None:
        keymap = studio_of(self).keymap
        for n, (card, trait) in enumerate(zip(self._cards, self._options, strict=True)):
            key = keymap.label(f"talent.{n + 1}") if n < _MOST_KEYS else " "
            themes = "".join(f" · {theme}" for theme in trait.themes)
            card.retitle(
                line((key, "bold $accent"), (f" {trait.name}", "bold"), (themes, "$muted"))
            )
            card.border_subtitle = plain(trait.text, "italic")
            card.set_class(n == self._highlighted, "-highlighted")
        meanings = self._meanings[self._highlighted] if self._highlighted >= 0 else ""
        self._note.show(lines(*filter(None, (meanings, self._held))))
        self.refresh_bindings()

    def hints(self) -> Sequence[Hint]:
        if self._highlighted < 0:
            return [("dialog.down", "or a number to highlight one")]
        return [("talent.take", f"Take {self._options[self._highlighted].name}")]

    def action_highlight(self, index: int) -> None:
        if index < len(self._options):
            self._highlighted = index
            self._cards[index].scroll_visible(animate=False)
            self._draw()

    def action_shift(self, by: int) -> None:
        start = self._highlighted if self._highlighted >= 0 or by > 0 else 0
        self.action_highlight((start + by) % len(self._options))

    def action_take(self) -> None:
        key = studio_of(self).key_streak.key
        is_held = key == self._opening_key and self._guard.is_blocked(key)
        if self._highlighted >= 0 and not is_held:
            self.finish(self._options[self._highlighted].id)

    def on_click(self, event: Click) -> None:
        if isinstance(card := event.widget, Panel) and card in self._cards:
            if self._cards.index(card) == self._highlighted:
                self.action_take()
            else:
                self._guard.is_blocked(self._opening_key)
                self.action_highlight(self._cards.index(card))


def talent_dialog(content: Content, hero: Actor, offer: TalentOffer) -> TraitChoice:
    what = "your path" if offer.kind == "path" else "a talent"
    return TraitChoice(f"Level {offer.level}: choose {what}", content, hero, offer.options)


def _card(content: Content, hero: Actor, trait: TraitDef, gap: str) -> Text:
    found = synergies(content, hero, trait)
    links = {"Set off by": found.fed_by, "Feeds": found.feeds, "Goes with": found.themed}
    rows: list[Text] = [gap.join(describe_trait(content, trait, hero))]
    if build := [f"{how} {', '.join(names)}." for how, names in links.items() if names]:
        rows.append(plain(f"★ {' '.join(build)}", "$success"))
    if found.opens:
        rows.append(plain(f"→ Leads to {', '.join(found.opens)}.", "$secondary"))
    return lines(*rows)


def trait_lines(content: Content, hero: Actor) -> Iterator[Text]:
    """For any game's character sheet."""
    for kind, heading in _HEADINGS.items():
        if traits := traits_of(content, hero, kind):
            yield from ("", plain(heading, "bold $primary"))
        for trait in traits:
            yield line((f"{trait.name}. ", "bold"), " ".join(describe_trait(content, trait, hero)))
    if rules := traits_of(content, hero, "gentle", "rank"):
        yield from ("", plain("The rules of this run", "bold $primary"))
        yield from rule_lines(content, rules)


def build_line(content: Content, hero: Actor) -> Text:
    """The path, talents and relics by name, for an end screen."""
    names = (trait.name for kind in _HEADINGS for trait in traits_of(content, hero, kind))
    gap = plain(" · ", "$muted")
    return lines(*packed((plain(name, "$secondary") for name in names), _ENDING_WIDTH, gap))
