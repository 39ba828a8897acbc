"""The fields that are filled from a list: one choice, several, amounts, or parts with forms."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import call
from typing import Any, ClassVar, NamedTuple, cast, get_args

from textual.binding import BindingType

from app.game.core.stat_words import bonus_phrases, stat_name
from app.ui.content_forms.fields import Amounts, Field, OneOf, Parts, SomeOf, Table
from app.ui.dialogs import Action, Choice, Prompt
from app.ui.dialogs.checks import whole_number
from app.ui.dialogs.picker import Picker
from app.ui.documents.form import WordCycler
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.text import Text, fit, line, plain, spread
from app.ui.widgets.panel import Panel
from app.ui.widgets.toolbar import ToolbarButton
from generation.content.fields import Flag, Stat
from generation.content.writer import table_of

Change = Callable[[Table], None]

_MOST = 1000
_WIDTH, _WIDE = 60, 72
_FLAGS = get_args(Flag)


class ListField(Panel, can_focus=True):
    """A row that shows what is chosen, and opens the list."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("form.open", "space,right", "open", "Choose")]

    def __init__(self, opened: Callable[[], None]) -> None:
        super().__init__()
        self._opened = opened

    def show_value(self, text: str) -> None:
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


class ListOpener(NamedTuple):
    """Opens a field's list. `change` is given the keys that the choice sets."""

    studio: Host
    change: Change
    edit_part: Callable[[Parts, Any, Callable[[Any], None]], None]
    """Opens the form for a trigger or an effect, and is told what to do with the result."""
    skill_choices: Sequence[Choice[Action]] = ()
    """What the list of skills offers besides the skills."""

    def open(self, field: Field, table: Table, entry: Any) -> None:
        if isinstance(field, OneOf):
            choices = [Choice(keys, name) for name, keys in field.options.items()]
            self.studio.open(Picker(field.label, choices), self.change)
        elif isinstance(field, SomeOf):
            self._toggle_one(field, table.get(field.key, []))
        elif isinstance(field, Amounts):
            _set_an_amount(self.studio, field, table.get("bonuses", {}), self.change)
        elif isinstance(field, Parts):
            self._change_parts(field, getattr(entry, field.key))

    def _offer(self, title: str, choices: Sequence[Choice[Action]]) -> None:
        self.studio.open(Picker(title, choices, width=_WIDE), call)

    def _toggle_one(self, field: SomeOf, held: list[str]) -> None:
        def toggle(id: str) -> None:
            after = [each for each in held if each != id] if id in held else [*held, id]
            self.change({field.key: after or None})

        ordered = sorted(field.options.items(), key=lambda each: (each[0] not in held, each[1]))
        choices = [*self.skill_choices] if field.key == "skills" else []
        choices += (
            Choice(partial(toggle, id), _ticked(name, id in held), text)
            for id, (name, text) in ordered
        )
        self._offer(f"{field.label}: add one, or take one away", choices)

    def _change_parts(self, field: Parts, parts: tuple[Any, ...]) -> None:
        def put(index: int, *new: Any) -> None:
            after = (*parts[:index], *new, *parts[index + 1 :])
            self.change({field.key: [table_of(part) for part in after] or None})

        def edit(index: int, start: Any) -> Action:
            return partial(self.edit_part, field, start, partial(put, index))

        def copy_one() -> None:
            said = ((name, each, field.describe(each)) for name, each in field.examples.items())
            rows = [
                Choice(edit(len(parts), each), line(fit(name, 20), (words, "$muted")), words)
                for name, each, words in said
            ]
            self._offer(f"New {field.noun}: start from", rows)

        said = list(map(field.describe, parts))
        choices = [Choice(edit(n, parts[n]), f"Change: {w}", w) for n, w in enumerate(said)]
        choices.append(Choice(edit(len(parts), field.blank), new_row(f"New {field.noun}…")))
        if field.examples:
            choices.append(Choice(copy_one, new_row("Copy one from a monster or an item…")))
        if len(parts) > (field.key == "then"):  # A trigger needs an effect.
            choices += (Choice(partial(put, n), f"Remove: {w}", w) for n, w in enumerate(said))
        self._offer(field.label, choices)


def new_row(label: str) -> Text:
    return plain(f"+ {label}", "$accent")


def _ticked(name: Text, is_on: bool) -> Text:
    return line(("✓ " if is_on else "  ", "bold $success"), name)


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
    studio.open(Picker(field.label, choices, width=_WIDTH), call)


def _amount(typed: str) -> str:
    return whole_number(typed.strip().rstrip("%") or "0", -_MOST, _MOST)
