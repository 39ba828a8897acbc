"""The numbered things that can be done, for the keys and the mouse alike."""

from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import NamedTuple

from textual.content import Content
from textual.events import Click

from app.ui.text import Text, line, lines, plain, spread
from app.ui.widgets.panel import Panel

NUMBERS = "1234567890"
_SHORT_NOTE = 11
"""A note up to this long, such as the odds, is shown whole even if the label is cut."""
_DEADLY = "! could kill you"


class Row(NamedTuple):
    label: Text
    act: Callable[[], object]
    key: str | None = None
    """Left out, it is numbered."""
    note: Text = ""
    detail: str = ""
    barred: str | None = None
    room: int | None = None
    deadly: bool = False
    """Choosing it could kill the climber."""
    aside: Sequence[tuple[str, str]] = ()
    """Words and their style, which keep their place under the label before any detail does."""


class _Entry(NamedTuple):
    head: Content
    aside: list[Content]
    detail: list[Content]


def _indented(words: str, style: str, width: int) -> list[Content]:
    return [plain(f"   {part}", style) for part in wrap(words, width - 3)]


class Choices(Panel):
    """The highlighted row's detail always shows, and as many others as there is room for."""

    def __init__(self, chosen: Callable[[int], object], *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: list[Row] = []
        self.numbered: dict[str, int] = {}
        self.index = 0
        self._chosen, self._lead, self._remark = chosen, "", ""
        self._lines: list[int | None] = []

    @property
    def highlighted(self) -> Row | None:
        return self.rows[self.index] if self.rows else None

    def offer(self, rows: Sequence[Row], lead: str = "") -> None:
        plain_rows = (index for index, row in enumerate(rows) if row.key is None)
        self.numbered = dict(zip(NUMBERS, plain_rows, strict=False))
        keys = {index: key for key, index in self.numbered.items()}
        self.rows = [row._replace(key=row.key or keys.get(n, "")) for n, row in enumerate(rows)]
        self.index, self._lead = max(0, min(self.index, len(rows) - 1)), lead
        self.remark("")

    def remark(self, words: str) -> None:
        """A few words on the border, until the next offer."""
        self._remark = words
        self.show(self._drawn)

    def _drawn(self, width: int) -> Content:
        width, height = max(width, 12), max(self.size.height, 3)
        lead = [plain(row) for part in self._lead.splitlines() for row in wrap(part, width)]
        lead += [plain("")] * bool(lead)
        full = self._entries(width, height - len(lead))
        shown: list[tuple[int | None, Content]] = [*((None, text) for text in lead), *full]
        own = [n for n, (row, _) in enumerate(shown) if row == self.index] or [0]
        top = max(0, min(min(own[-1] + 2, len(shown)) - height, own[0]))
        hidden = len(shown) > top + height
        notes = [plain(_DEADLY, "bold $error")] * any(row.deadly for row in self.rows)
        notes += [plain("more ↓")] * hidden
        self.border_subtitle = self._remark or Content(" · ").join(notes)
        shown = shown[top : top + height]
        self._lines = [row for row, _ in shown]
        return lines(*(text for _, text in shown))

    def _entries(self, width: int, height: int) -> list[tuple[int, Content]]:
        entries = [self._entry(n, width) for n in range(len(self.rows))]
        spare = height - len(entries)
        if entries:
            spare -= len(entries[self.index].aside) + len(entries[self.index].detail)
        others = [entry for n, entry in enumerate(entries) if n != self.index]
        for rows in (*(entry.aside for entry in others), *(entry.detail for entry in others)):
            if len(rows) > spare:
                rows.clear()
            spare -= len(rows)
        return [
            (n, text)
            for n, entry in enumerate(entries)
            for text in (entry.head, *entry.aside, *entry.detail)
        ]

    def _entry(self, index: int, width: int) -> _Entry:
        row, current = self.rows[index], index == self.index
        key = plain(f"{row.key}", "$muted" if row.barred else "bold $accent")
        label = plain(plain(row.label).plain, "$muted") if row.barred else plain(row.label)
        mark = plain(" !" * row.deadly, "bold $error")
        head = line("▸" if current else " ", key, " ", label, mark)
        note_width = max(width - head.cell_length - 1, _SHORT_NOTE)
        text = spread(head, plain(row.note).truncate(note_width, ellipsis=True), width)
        words = " ".join(filter(None, (row.barred if current else None, row.detail)))
        return _Entry(
            plain(text, "bold on $panel") if current else text,
            [part for said, style in row.aside for part in _indented(said, style, width)],
            _indented(words, "$muted", width),
        )

    def on_click(self, event: Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y < len(self._lines) and (index := self._lines[at.y]) is not None:
            self._chosen(index)
