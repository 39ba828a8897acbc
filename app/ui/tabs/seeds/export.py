"""The Export dialog."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Checkbox, Input

from app.jobs.exports import export_floors, file_name, formats_for
from app.ui.dialogs import Dialog
from app.ui.keymap import bind
from app.ui.tabs.seeds.errands import path_from
from app.ui.tabs.seeds.listing import Listing
from app.ui.tabs.seeds.subject import Subject
from app.ui.text import line, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.errors import UndercroftError
from generation.export.formats import require_players_version
from generation.words import listed


class ExportDialog(Dialog[None]):
    DEFAULT_CSS = """
    ExportDialog Listing { margin-bottom: 1; }
    ExportDialog Checkbox { margin-top: 1; background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("export.write", "enter", "write", "Export", priority=True),
        bind("export.up", "up", "format(-1)", "Previous format", priority=True),
        bind("export.down", "down", "format(1)", "Format", priority=True),
        bind("export.field", "tab", "app.focus_next", "Next field"),
    ]

    def __init__(self, subject: Subject) -> None:
        place = subject.place
        super().__init__(" · ".join([f"Export floor {place.depth}", *place.marks]), width=72)
        self._subject, self._formats = subject, formats_for(subject.floor)
        self._list, self._note = Listing(), Panel(classes="problem")
        self._list.styles.height = len(self._formats)
        self._player = Checkbox("For players: leave out what is hidden", compact=True)
        self._path = Input(compact=True, select_on_focus=False)
        self._path.cursor_blink = False
        self._offered = ""
        self._confirmed: Path | None = None
        self._busy = False

    def body(self) -> ComposeResult:
        yield from (self._list, self._path, self._player, self._note)

    def hints(self) -> Sequence[Hint]:
        return ["export.write", "export.down", "export.field"]

    def on_mount(self) -> None:
        self._list.fill(len(self._formats), self._row)
        self._offer()
        self.set_focus(self._path)

    def _row(self, index: int, width: int) -> Content:
        chosen = self._formats[index]
        return line((f" {chosen.name:<9}", "bold"), chosen.about)

    def _offer(self) -> None:
        """Suggest a name. One that the user typed is kept, but for its extension."""
        chosen, typed = self._formats[self._list.selected], self._path.value
        # Textual tells a ticked box from an empty one by colour alone.
        self._player.BUTTON_INNER = "X" if self._player.value else " "
        self._player.refresh()
        name = file_name(self._subject.floor, chosen.name, self._player.value)
        if typed == self._offered or not typed:
            self._path.value = name
        elif suffix := Path(typed).suffix:
            self._path.value = typed.removesuffix(suffix) + chosen.extensions[0]
        self._offered, self._path.cursor_position = name, len(self._path.value)
        self._note.show("")

    def action_format(self, by: int) -> None:
        self._list.move(by)
        self._offer()

    def on_listing_picked(self) -> None:
        self._offer()

    def on_checkbox_changed(self) -> None:
        fitting = [index for index, each in enumerate(self._formats) if each.player]
        if self._player.value and fitting and self._list.selected not in fitting:
            self._list.move(fitting[0] - self._list.selected)
        self._offer()

    def action_write(self) -> None:
        if self._busy:
            return
        try:
            path = path_from(self._path.value)
            chosen = self._formats[self._list.selected]
            if path.suffix and path.suffix.lower() not in chosen.extensions:
                implied = (f for f in self._formats if path.suffix.lower() in f.extensions)
                chosen = next(implied, chosen)
            if self._player.value:
                require_players_version(chosen)
            if path.is_dir():
                path /= file_name(self._subject.floor, chosen.name, self._player.value)
            elif not path.suffix:
                path = path.with_name(path.name + chosen.extensions[0])
            if path.exists() and path != self._confirmed:
                self._confirmed = path
                self._note.show(f"{path} exists. Export again to replace it.")
                return
        except (UndercroftError, OSError) as error:
            self._note.show(str(error))
            return
        self._busy = True
        self._note.show(plain("Writing…", "$muted"))
        self._write(path, chosen.name, self._player.value)

    @work(thread=True)
    def _write(self, path: Path, name: str, player: bool) -> None:
        subject, studio = self._subject, studio_of(self)
        try:
            written = export_floors(subject.generator, [subject.floor], path, name, player)
        except UndercroftError as error:
            self._busy = False
            self.call_later(self._note.show, str(error))
        else:
            studio.tell(f"Wrote {listed(str(each.absolute()) for each in written)}", seconds=8)
            self.call_later(self.finish, None)
