"""The message log: a game's newest messages, and their history."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from textual.content import Content

from app.ui.keymap import ALL_BINDINGS
from app.ui.text import Text, line, lines, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel

HISTORY = 500
MAX_LOGGED_EVENTS = 40
"""How many of the last events to log, when many turns have gone by in one frame."""


class Headline(Content):
    """A message that is the last to be left out of a turn too busy for the log."""


@dataclass(eq=False)
class _Entry:
    text: Content
    times: int = 1

    @property
    def shown(self) -> Content:
        return self.text if self.times == 1 else line(self.text, (f" ×{self.times}", "$muted"))


class MessageLog(Panel):
    """What the latest `add` brought is bright. A message that repeats is counted instead."""

    DEFAULT_CSS = "MessageLog { height: 3; padding: 0 1; }"

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._entries: deque[_Entry] = deque(maxlen=HISTORY)
        self._fresh = 0

    def add(self, messages: Iterable[Text]) -> None:
        """With no messages, those already shown are dimmed."""
        was_fresh, self._fresh = self._fresh, 0
        for text in map(_uncoloured if self.app.no_color else plain, messages):
            if self._entries and self._entries[-1].text.plain == text.plain:
                self._entries[-1].times += 1
                self._fresh = self._fresh or 1
            else:
                self._entries.append(_Entry(text))
                self._fresh += 1
        if was_fresh or self._fresh:
            self.show(self._latest)

    def clear(self) -> None:
        self._entries.clear()
        self._fresh = 0
        self.show("")

    def history(self) -> Content:
        return lines(*(entry.shown for entry in self._entries))

    def _latest(self, width: int) -> Content:
        height = max(self.size.height, 1)
        entries = [self._entries[-n] for n in range(min(len(self._entries), 8 * height), 0, -1)]
        split = max(len(entries) - self._fresh, 0)
        rows = _wrapped([entry.shown for entry in entries[split:]], width)
        if len(rows) > height:
            rows = self._squeezed(entries[split:], width, height)
        old = [plain(entry.shown.plain, "$muted") for entry in entries[:split][-height:]]
        return lines(*(_wrapped(old, width) + rows)[-height:])

    def _squeezed(self, fresh: list[_Entry], width: int, height: int) -> list[Content]:
        """Join a turn's messages into a paragraph. If it overflows, say how many are left out."""
        kept = list(fresh)
        spare = [entry for entry in fresh[:-1] if not isinstance(entry.text, Headline)]
        while True:
            lead = [self._omitted(len(fresh) - len(kept))] if len(kept) < len(fresh) else []
            rows = _wrap(Content(" ").join([*lead, *(e.shown for e in kept)]), max(width, 10))
            if len(rows) <= height or not spare:
                return rows
            kept.remove(spare.pop(0))

    def _omitted(self, count: int) -> Content:
        keymap = studio_of(self).keymap
        key = f"{keymap.label('play.messages')}: " if "play.messages" in ALL_BINDINGS else ""
        return plain(f"({key}{count} more)", "$muted")


def _uncoloured(message: Text) -> Content:
    """In greys, bad news would be as dim as old news. It is made bold instead."""
    text = plain(message)
    bad = [span for span in text.spans if "$error" in str(span.style) or "bold" in str(span.style)]
    return type(text)(text.plain, [span._replace(style="bold") for span in bad])


def _wrapped(texts: list[Content], width: int) -> list[Content]:
    return [row for text in texts for row in _wrap(text, max(width, 10))]


def _wrap(text: Content, width: int) -> list[Content]:
    rows = []
    while text.cell_length > width:
        cut = text.plain.rfind(" ", 0, width + 1)
        rows.append(text[: cut if cut > 0 else width])
        text = text[cut + 1 if cut > 0 else width :]
    return [*rows, text]
