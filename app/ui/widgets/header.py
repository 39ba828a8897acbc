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

SEED_WIDTH = 13
"""What is kept free for the seed, from 80 columns."""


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
        labels = []
        for tab in self._tabs:
            first = keymap.overrides.get(f"app.{tab.name}", tab.key).split(",")[0]
            labels.append((f"{label_of(first)} " if width >= 80 else "", tab.title))
        name = " Undercroft  " if width >= 60 else ""
        padded = len(name) + sum(len(key + title) + 2 for key, title in labels)
        is_tight = padded > width - SEED_WIDTH * (width >= 80)
        text, self._spans = line((name.removesuffix(" " * is_tight), "bold $primary")), []
        follows_current = False
        for tab, (key, title) in zip(self._tabs, labels, strict=True):
            # Where room is short, two tabs share the space between them.
            before, after = " " * (not (is_tight and follows_current)), " " * (not is_tight)
            if follows_current := tab.name == self.current:
                label = line((f" {key}{title} ", "bold $background on $primary"))
            else:
                label = line((f"{before}{key}", "$muted"), f"{title}{after}")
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
