"""The top line: the tabs, and the seed."""

from collections.abc import Sequence

from textual.content import Content
from textual.events import Click
from textual.reactive import reactive
from textual.widget import Widget

from app.ui.keymap import label_of
from app.ui.tabs.registry import TabSpec
from app.ui.text import fit, line
from app.ui.widgets.base import studio_of


class Header(Widget):
    """Textual's `Tabs` takes two lines and the focus, and has no place for the seed."""

    DEFAULT_CSS = "Header { height: 1; background: $panel; text-wrap: nowrap; }"

    current = reactive("")
    seed = reactive[str | None](None)

    def __init__(self, tabs: Sequence[TabSpec]) -> None:
        super().__init__()
        self._tabs = tabs
        self._spans: list[tuple[range, str]] = []

    def render(self) -> Content:
        width, seed = self.size.width, self.seed
        keymap = studio_of(self).keymap
        text = line((" Undercroft  " if width >= 60 else "", "bold $primary"))
        self._spans = []
        for tab in self._tabs:
            first = keymap.overrides.get(f"app.{tab.name}", tab.key).split(",")[0]
            key = f"{label_of(first)} " if width >= 80 else ""
            if tab.name == self.current:
                label = line((f" {key}{tab.title} ", "bold $background on $primary"))
            else:
                label = line((f" {key}", "$muted"), f"{tab.title} ")
            start, text = text.cell_length, text + label
            self._spans.append((range(start, text.cell_length), tab.name))
        room = width - text.cell_length - 2
        if seed is None or room < 8:
            return text
        shown = line(("seed ", "$muted"), seed)
        shown = shown if shown.cell_length <= room else fit(seed, room).rstrip()
        return line(text, " " * (room + 1 - shown.cell_length), shown)

    def on_click(self, event: Click) -> None:
        for span, name in self._spans:
            if event.x in span:
                studio_of(self).soon(studio_of(self).show_tab, name)
