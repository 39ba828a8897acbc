"""The fields that are filled from a list: one choice, several, or an amount for each of several."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, cast, get_args

from textual.binding import BindingType

from app.game.core.stat_words import bonus_phrases, stat_name
from app.ui.content_forms.fields import Amounts, Field, OneOf, SomeOf, Table
from app.ui.dialogs import Choice, Prompt
from app.ui.documents.form import WordCycler
from app.ui.editor.picker import Picker
from app.ui.editor.toolbar import ToolbarButton
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.text import Text, line, spread
from app.ui.widgets.panel import Panel
from generation.authored import values
from generation.content.fields import Flag, Stat
from generation.errors import UsageError

Change = Callable[[Table], None]

_MOST = 1000
_WIDTH = 60
_FLAGS = get_args(Flag)


class ListField(Panel, can_focus=True):
    """A row that shows what is chosen, and opens the list."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("form.open", "space,right", "open", "Choose")]

    def __init__(self, opened: Callable[[], None]) -> None:
        super().__init__()
        self._opened = opened

    def say(self, text: str) -> None:
        self.show(line((" … ", "bold $accent"), text))

    def action_open(self) -> None:
        self._opened()

    def on_click(self) -> None:
        self._opened()


class StepField(WordCycler):
    """Without the highlight, which in a long form would hide where the focus is."""

    def _shown(self) -> list[ToolbarButton]:
        back, word, on = super()._shown()
        return [back._replace(key="◂", label=word.label), on._replace(key="▸")]


def open_list(studio: Host, field: Field, table: Table, change: Change) -> None:
    if isinstance(field, OneOf):
        choices = [Choice(keys, name) for name, keys in field.options.items()]
        studio.open(Picker(field.label, choices), change)
    elif isinstance(field, SomeOf):
        _toggle_one(studio, field, table.get(field.key, []), change)
    elif isinstance(field, Amounts):
        _set_an_amount(studio, field, table.get("bonuses", {}), change)


def _ticked(name: Text, is_on: bool) -> Text:
    return line(("✓ " if is_on else "  ", "bold $success"), name)


def _toggle_one(studio: Host, field: SomeOf, held: list[str], change: Change) -> None:
    def toggle(id: str) -> None:
        after = [each for each in held if each != id] if id in held else [*held, id]
        change({field.key: after or None})

    ordered = sorted(field.options.items(), key=lambda each: (each[0] not in held, each[1]))
    choices = [Choice(id, _ticked(name, id in held), text) for id, (name, text) in ordered]
    studio.open(Picker(f"{field.label}: add one, or take one away", choices), toggle)


def _set_an_amount(studio: Host, field: Amounts, held: Table, change: Change) -> None:
    def put(stat: str, amount: int) -> None:
        change({"bonuses": {s: n for s, n in (held | {stat: amount}).items() if n} or None})

    def ask(stat: str) -> None:
        if stat in _FLAGS:
            put(stat, int(stat not in held))
            return
        is_share = stat.startswith("resist_") or stat in ("speed", "leech")
        text = f"{'A percentage' if is_share else 'A number'}. It may be negative, and 0 is none."
        prompt = Prompt(
            stat_name(stat).capitalize(), text, value=str(held.get(stat, "")), check=_amount
        )
        studio.open(prompt, lambda typed: put(stat, int(typed)))

    def row(stat: str) -> Text:
        now = "".join(bonus_phrases({cast(Stat, stat): held.get(stat, 0)}))
        return spread(_ticked(stat_name(stat), stat in held), now, _WIDTH - 7)

    choices = [
        Choice(partial(ask, stat), row(stat)) for stat in dict.fromkeys((*held, *field.stats))
    ]
    studio.open(Picker(field.label, choices, width=_WIDTH), lambda do: do())


def _amount(typed: str) -> str:
    try:
        return str(values.whole(typed.strip().rstrip("%") or 0, -_MOST, _MOST))
    except values.BadValue:
        raise UsageError(f"Give a whole number from -{_MOST} to {_MOST}.") from None
