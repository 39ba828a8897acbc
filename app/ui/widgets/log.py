"""The newest messages, and the history behind them."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from textual.content import Content

from app.ui.text import Text, line, lines, plain
from app.ui.widgets.panel import Panel

HISTORY = 500


@dataclass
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
        """With no messages, those on show just fade."""
        was_fresh, self._fresh = self._fresh, 0
        for text in map(plain, messages):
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
        fresh = [entry.shown for entry in entries[split:]]
        rows = _wrapped(fresh, width)
        if len(rows) > height:  # Run a busy turn together, so that none of it is missed.
            rows = _wrapped([Content(" ").join(fresh)], width)
        old = [plain(entry.shown.plain, "$muted") for entry in entries[:split][-height:]]
        return lines(*(_wrapped(old, width) + rows)[-height:])


def _wrapped(texts: list[Content], width: int) -> list[Content]:
    return [row for text in texts for row in _wrap(text, max(width, 10))]


def _wrap(text: Content, width: int) -> list[Content]:
    rows = []
    while text.cell_length > width:
        cut = text.plain.rfind(" ", 0, width + 1)
        rows.append(text[: cut if cut > 0 else width])
        text = text[cut + 1 if cut > 0 else width :]
    return [*rows, text]
