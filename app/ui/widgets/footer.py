"""One line of the keys that matter now, as the user has bound them."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.content import Content
from textual.events import Click
from textual.screen import Screen

from app.ui.keymap import ALL_BINDINGS, bindings_of
from app.ui.text import line
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel

Hint = str | tuple[str, str]
"""A binding's id, alone or with the words to show in place of its label."""

_GAP = "  "


def shown_bindings(screen: Screen[Any]) -> list[Hint]:
    """From the focused widget outwards, and in the order they were written."""
    active = [each for each in screen.active_bindings.values() if each.enabled]
    shown = {each.binding.id for each in active if each.binding.show}
    nodes = dict.fromkeys(each.node for each in active)
    ids = (b.id for node in nodes for b in bindings_of(node) if b.id and b.id in shown)
    return list(dict.fromkeys(ids))


class KeyHints(Panel):
    """Hints that do not fit are left out, but never `last`. A click presses the key.

    Textual's `Footer` runs off the edge when it is full, and mounts a widget for each key anew
    whenever the bindings change, which in a game is most turns.
    """

    DEFAULT_CSS = "KeyHints { height: 1; padding: 0 1; text-wrap: nowrap; }"

    def __init__(self, hints: Callable[[], Sequence[Hint]], last: Hint | None = None) -> None:
        super().__init__()
        self._hints, self._last = hints, [last] if last else []
        self._ends: list[tuple[int, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.update())
        self.update()

    def update(self) -> None:
        self.show(self._fitted)

    def _fitted(self, width: int) -> Content:
        last = [self._drawn(hint) for hint in self._last]
        room = width + len(_GAP) - sum(text.cell_length for _, text in last)
        chosen: list[tuple[str, Content]] = []
        for id, text in map(self._drawn, self._hints()):
            if text.cell_length <= room and all(id != taken for taken, _ in chosen):
                chosen.append((id, text))
                room -= text.cell_length
        self._ends, end = [], 0
        for id, text in chosen + last:
            end += text.cell_length
            self._ends.append((end, id))
        return line(*(text for _, text in chosen + last)).rstrip()

    def _drawn(self, hint: Hint) -> tuple[str, Content]:
        id, words = (hint, ALL_BINDINGS[hint].description) if isinstance(hint, str) else hint
        return id, line((studio_of(self).keymap.label(id), "bold $accent"), f" {words}{_GAP}")

    def on_click(self, event: Click) -> None:
        if (at := event.get_content_offset(self)) is not None:
            id = next((id for end, id in self._ends if at.x < end), None)
            if id:
                self.app.simulate_key(studio_of(self).keymap.pressable(id))
