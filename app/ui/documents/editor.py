"""What the pages for an open vault and an open map have in common."""

from collections.abc import Callable
from typing import ClassVar, Generic

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.reactive import var
from textual.timer import Timer

from app.ui.documents.file_controller import D, FileController
from app.ui.editor.keys import bind_key
from app.ui.editor.painter import Painter
from app.ui.text import line, plain
from app.ui.widgets.base import Responsive

_QUIET_SECONDS = 0.15
"""Slow work waits for a pause this long, so that it never slows a stroke."""
_QUIET_SECONDS_PER_TILE = 0.3 / 128**2
"""It takes longer on a large map, so there it waits for a longer pause."""

MAIN_KEYS = [
    bind_key("play", "P", "do('play')", "Playtest"),
    bind_key("save", "ctrl+s", "do('save')", "Save"),
    bind_key("details", "d", "do('details')", "Name, tier and other details"),
]
OTHER_KEYS = [
    bind_key("bot", "B", "do('bot')", "Have the bot try it"),
    bind_key("save_copy", "ctrl+d", "do('save_copy')", "Save as a copy"),
    bind_key("new", "N", "do('new')", "Begin a new one"),
]


class DocumentEditor(Responsive, Generic[D]):
    """A subclass makes `painter`, and has the actions `play`, `bot` and `details`."""

    BINDINGS: ClassVar[list[BindingType]] = [*MAIN_KEYS, *OTHER_KEYS]

    painter: Painter
    caption: var[tuple[str, str, bool] | None] = var(None, init=False)
    """The canvas's title, a note for its lower edge, and whether there are unsaved edits."""
    version: var[object] = var(None, init=False)
    """Set it to something that changes with each edit, to have `after_edits` called."""

    def __init__(self, files: FileController[D], blank: D, new: Callable[[int], None]) -> None:
        super().__init__()
        self.files, self.document, self._new = files, blank, new
        self._pause: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.painter

    def show(self, document: D) -> None:
        """Call it again whenever the document's file or the content has changed."""
        if document is not self.document:
            document.tools.clipboard = self.document.tools.clipboard
            self.document, self.painter.tools = document, document.tools
            self.opened()
        else:
            self.watch_version()
        self.painter.recheck()

    def restyle(self) -> None:
        if self.display:
            self.show(self.document)

    def opened(self) -> None:
        """Called when `document` has become another."""

    def closed(self) -> None:
        """Called when the list is shown in its place."""

    def after_edits(self) -> None:
        """Called once the edits pause."""

    def watch_version(self) -> None:
        if self._pause:
            self._pause.stop()
        seconds = _QUIET_SECONDS + _QUIET_SECONDS_PER_TILE * self.document.tools.drawing.area.area
        self._pause = self.set_timer(seconds, self.after_edits)

    def watch_caption(self, caption: tuple[str, str, bool]) -> None:
        name, note, unsaved = caption
        state = ("● unsaved", "$warning") if unsaved else ("saved", "$muted")
        self.painter.canvas.border_title = plain(name)
        self.painter.canvas.border_subtitle = line(f"{note} ", state)

    async def action_do(self, action: str) -> None:
        self.painter.before_key()
        await self.run_action(action)

    def action_edit(self, command: str, *arguments: object) -> None:
        self.painter.action_edit(command, *arguments)

    def action_save(self) -> None:
        self.files.save()

    def action_save_copy(self) -> None:
        self.files.save_copy()

    def action_new(self) -> None:
        self._new(self.document.vault.tier)
