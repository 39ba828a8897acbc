"""The Export dialog."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Checkbox, Input

from app.jobs.exports import export_floors, file_name, formats_for
from app.ui.dialogs import Dialog
from app.ui.downloads import deliver_export
from app.ui.keymap import bind
from app.ui.text import line, plain
from app.ui.typed_paths import path_from
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.virtual_list import VirtualList
from generation.errors import UndercroftError
from generation.export.formats import Format, require_players_version
from generation.export.handout.options import HandoutOptions
from generation.generator import Generator


class ExportDialog(Dialog[None]):
    DEFAULT_CSS = """
    ExportDialog VirtualList { margin-bottom: 1; }
    ExportDialog Checkbox { background: $surface; }
    ExportDialog Checkbox > .toggle--button { color: $accent; background: $surface; }
    ExportDialog Horizontal { height: 1; }
    ExportDialog Horizontal Checkbox { margin-right: 2; }
    ExportDialog Input { margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("export.write", "enter", "write", "Export", priority=True),
        bind("export.up", "up", "format(-1)", "Previous format", priority=True),
        bind("export.down", "down", "format(1)", "Format", priority=True),
        bind("export.field", "tab", "app.focus_next", "Next field"),
    ]

    def __init__(
        self, title: str, generator: Generator[Any], floor: Any, stem: str = "", first: str = ""
    ) -> None:
        """`stem` begins the file's name in place of the seed. `first` is the format to offer."""
        super().__init__(title, width=72)
        self._generator, self._floor, self._stem = generator, floor, stem
        self._formats = sorted(formats_for(floor), key=lambda each: each.name != first)
        self._list, self._note = VirtualList(), Panel(classes="problem")
        self._list.styles.height = len(self._formats)
        self._player = Checkbox("For players: leave out what is hidden", compact=True)
        self._letter = Checkbox("Letter paper, not A4", compact=True)
        self._battle_map = Checkbox("Add the map at an inch a square", compact=True)
        self._grid = Checkbox("Draw the grid", value=True, compact=True)
        self._path = Input(compact=True, select_on_focus=False)
        self._path.cursor_blink = False
        self._suggested = ""
        self._confirmed: Path | None = None
        self._busy = False

    def body(self) -> ComposeResult:
        options = Horizontal(self._letter, self._battle_map, self._grid)
        yield from (self._list, self._path, self._player, options, self._note)

    def hints(self) -> Sequence[Hint]:
        return ["export.write", "export.down", "export.field"]

    def on_mount(self) -> None:
        self._list.fill(len(self._formats), self._row)
        self._suggest_name()
        self.set_focus(self._path)

    def _row(self, index: int, width: int) -> Content:
        chosen = self._formats[index]
        return line((f" {chosen.name:<9}", "bold"), chosen.about)

    def _file_name(self, chosen: Format) -> str:
        if self._stem:
            return f"{self._stem}{'-player' * self._player.value}{chosen.extensions[0]}"
        return file_name(self._floor, chosen.name, self._player.value)

    def _suggest_name(self) -> None:
        """Suggest a name. One that the user typed is kept, but for its extension."""
        chosen, typed = self._formats[self._list.index], self._path.value
        # Textual tells a ticked box from an empty one by colour alone.
        for box in (self._player, self._letter, self._battle_map, self._grid):
            box.BUTTON_INNER = "●" if box.value else "○"
            box.refresh()
        self._letter.display = self._battle_map.display = chosen.name == "pdf"
        self._grid.display = chosen.name == "image"
        name = self._file_name(chosen)
        if typed == self._suggested or not typed:
            self._path.value = name
        elif suffix := Path(typed).suffix:
            self._path.value = typed.removesuffix(suffix) + chosen.extensions[0]
        self._suggested, self._path.cursor_position = name, len(self._path.value)
        self._note.show("")

    def action_format(self, by: int) -> None:
        self._list.move(by)
        self._suggest_name()

    def on_virtual_list_clicked(self) -> None:
        self._suggest_name()

    def on_checkbox_changed(self) -> None:
        fitting = [index for index, each in enumerate(self._formats) if each.player]
        if self._player.value and fitting and self._list.index not in fitting:
            self._list.move(fitting[0] - self._list.index)
        self._suggest_name()

    def action_write(self) -> None:
        if self._busy:
            return
        try:
            path = path_from(self._path.value)
            chosen = self._formats[self._list.index]
            if path.suffix and path.suffix.lower() not in chosen.extensions:
                implied = (f for f in self._formats if path.suffix.lower() in f.extensions)
                chosen = next(implied, chosen)
            if self._player.value:
                require_players_version(chosen)
            if path.is_dir() and not self.app.is_web:
                path /= self._file_name(chosen)
            elif not path.suffix:
                path = path.with_name(path.name + chosen.extensions[0])
            if not self.app.is_web and path.exists() and path != self._confirmed:
                self._confirmed = path
                self._note.show(f"{path} exists. Export again to replace it.")
                return
        except (UndercroftError, OSError) as error:
            self._note.show(str(error))
            return
        self._busy = True
        self._note.show(plain("Writing…", "$muted"))
        options = HandoutOptions(
            paper="letter" if self._letter.value else "a4",
            battle_map=self._battle_map.value,
            grid=self._grid.value,
        )
        self._write(path, chosen.name, self._player.value, options)

    @work(thread=True)
    def _write(self, path: Path, name: str, player: bool, options: HandoutOptions) -> None:
        studio = studio_of(self)

        def write(target: Path) -> list[Path]:
            return export_floors(self._generator, [self._floor], target, name, player, options)

        try:
            report = deliver_export(self.app, path, write)
        except UndercroftError as error:
            self._busy = False
            self.call_later(self._note.show, str(error))
        else:
            studio.tell(report, seconds=8)
            self.call_later(self.finish, None)
