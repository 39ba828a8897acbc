"""A row of buttons, each labelled with its key.

Textual's buttons are a widget each, take the focus, and are too wide for ten to fit 80 columns.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.events import Click

from app.ui.text import Text, line, plain
from app.ui.widgets.panel import Panel

_CHOSEN = "bold $background on $primary"


class ToolbarButton(NamedTuple):
    key: str
    label: str
    press: Callable[[], object]
    chosen: bool = False


class Toolbar(Panel):
    DEFAULT_CSS = "Toolbar { height: 1; text-wrap: nowrap; }"

    _buttons: Sequence[ToolbarButton] = ()
    _ends: Sequence[int] = ()

    def set_buttons(self, buttons: Sequence[ToolbarButton]) -> None:
        self._buttons = buttons
        self.show(self._fitted)

    def _fitted(self, width: int) -> Text:
        """Where there is no room to pad them all, they are one space apart.

        Those that still do not fit are left out.
        """
        tight = sum(_drawn(button, " ").cell_length for button in self._buttons) > width
        drawn = [_drawn(button, "" if tight else " ") for button in self._buttons]
        self._ends = [sum(t.cell_length for t in drawn[: n + 1]) for n in range(len(drawn))]
        fitting = [text for text, end in zip(drawn, self._ends, strict=True) if end <= width]
        return line(*fitting or drawn)

    def offset_of(self, label: str) -> int:
        """A column of the button with this label."""
        return self._ends[[button.label for button in self._buttons].index(label)] - 2

    def on_click(self, event: Click) -> None:
        if (at := event.get_content_offset(self)) is not None:
            for button, end in zip(self._buttons, self._ends, strict=True):
                if at.x < end <= self.size.width:
                    self.call_next(button.press)
                    break


def _drawn(button: ToolbarButton, pad: str) -> Content:
    key = f"{button.key} " if button.key else ""
    if button.chosen:
        return plain(f"›{key}{button.label}{pad}", _CHOSEN)
    return line(" ", (key, "bold $accent"), button.label, pad)
