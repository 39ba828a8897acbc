"""The list of vaults or of maps, with a picture of the one that is highlighted."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from app.storage.vault_file import is_read_only
from app.storage.vault_index import Entry
from app.storage.vault_trash import Trashed
from app.ui.dialogs import Choice, Prompt
from app.ui.dialogs.checks import some_text
from app.ui.dialogs.picker import Picker
from app.ui.documents.file_controller import FileController
from app.ui.editor.problem_list import problem_text
from app.ui.keymap import ALL_BINDINGS, bind, moves
from app.ui.map.view import MapView
from app.ui.text import Text, line, lines, plain, spread
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.panel import Panel
from app.ui.widgets.text_field import TextField
from app.ui.widgets.toolbar import Toolbar, ToolbarButton
from app.ui.widgets.virtual_list import VirtualList
from generation.authored.model import TIER_NAMES, Vault
from generation.errors import UndercroftError
from generation.words import counted

_COMMANDS = ("new", "duplicate", "rename", "delete", "restore", "import")


def _bind(name: str, keys: str, label: str, action: str = "", show: bool = False) -> Binding:
    return bind(f"library.{name}", keys, action or name, label, show=show, priority=True)


NEW = _bind("new", "N", "New", show=True)
PLAY = _bind("play", "P", "Play it", show=True)


class Browser(Responsive):
    """A subclass says how its files look in the list, and how they are imported."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        *moves("step", priority=True),
        _bind("open", "enter,E", "Open", show=True),
        NEW,
        _bind("search", "slash", "Search", show=True),
        PLAY,
        _bind("tier", "t", "Next tier", "step(1, 0)", show=True),
        _bind("duplicate", "ctrl+d", "Duplicate"),
        _bind("rename", "d", "Rename"),
        _bind("delete", "delete", "Delete"),
        _bind("restore", "u", "Restore"),
        _bind("import", "i", "Import"),
        _bind("page_up", "pageup", "Page up", "step(0, -15)"),
        _bind("page_down", "pagedown", "Page down", "step(0, 15)"),
        _bind("clear", "escape", "Clear the search"),
    ]

    TOOLBAR = tuple(f"library.{name}" for name in _COMMANDS)
    ABOUT = ""
    """A few words under the list, on what it holds."""
    RENAMING = "Its file is renamed to match."

    def __init__(
        self, files: FileController[Any], new: Callable[[int], None], play: Callable[[], None]
    ) -> None:
        super().__init__()
        self.files, self._new, self._play = files, new, play
        self.tier = 0
        """0 shows them all."""
        self.entries: list[Entry] = []
        self.commands, self.tiers = Toolbar(id="commands"), Toolbar()
        self.search = TextField(placeholder="Search names, notes and monsters")
        self.list = VirtualList(can_focus=True)
        self.list.active = True
        self.picture, self.about = MapView(), Panel(id="about")
        self._left = Vertical(self.search, self.tiers, self.list, id="list", classes="box")
        self._left.border_subtitle = self.ABOUT
        self._preview = Vertical(self.picture, self.about, id="preview", classes="box")

    @property
    def entry(self) -> Entry | None:
        return self.entries[self.list.index] if self.entries else None

    def compose(self) -> ComposeResult:
        yield self.commands
        yield Horizontal(self._left, self._preview)

    def on_mount(self) -> None:
        self._show_buttons()

    def _show_buttons(self) -> None:
        label = self.studio.keymap.label
        self.commands.set_buttons(
            [
                ToolbarButton(
                    label(id),
                    ALL_BINDINGS[id].description,
                    partial(self.run_action, ALL_BINDINGS[id].action),
                )
                for id in self.TOOLBAR
            ]
        )

    def restyle(self) -> None:
        self._show_buttons()
        self.show_entry()

    def refill(self, go_to: Path | None = None) -> None:
        """The highlight stays on its vault, or goes to `go_to` even if the search hides it."""
        stay = go_to or (self.entry and self.entry.path)
        everything = self.files.index.entries
        self.entries = [e for e in everything if e.matches(self.search.value, self.tier)]
        if go_to and any(e.path == go_to for e in {*everything} - {*self.entries}):
            self.search.value, self.tier, self.entries = "", 0, everything
        entries, noun = self.entries, self.files.index.noun
        none = f" No {noun} {'matches' if everything else 'yet'}. {self._key('new')} begins one."
        self.list.fill(len(entries), lambda n, width: self._row(entries[n], width), empty=none)
        self.list.index = next(
            (n for n, e in enumerate(entries) if e.path == stay), self.list.index
        )
        self._left.border_title = counted(len(entries), noun)
        names = enumerate(("All", *map(str.title, TIER_NAMES)))
        self.tiers.set_buttons(
            [ToolbarButton("", w, partial(self._filter, n), n == self.tier) for n, w in names]
        )
        self.show_entry()
        self.refresh_bindings()

    def _key(self, name: str) -> str:
        return self.studio.keymap.label(f"library.{name}")

    def show_entry(self) -> None:
        entry = self.entry
        self.show_picture(entry)
        self._preview.border_title = plain(entry.name if entry else "")
        where = f"{entry.path.name} · {'shipped' if entry.shipped else 'yours'}" if entry else ""
        self._preview.border_subtitle = plain(where)
        self.about.show(partial(self._about, entry) if entry else "")

    def show_picture(self, entry: Entry | None) -> None:
        raise NotImplementedError

    def facts(self, vault: Vault, roomy: bool) -> str:
        """The end of its row in the list."""
        raise NotImplementedError

    def summary(self, vault: Vault) -> Text:
        """The line under its picture."""
        raise NotImplementedError

    def _row(self, entry: Entry, width: int) -> Text:
        checked, vault = entry.checked, entry.vault
        mark = ("✓", "$success") if not checked.problems else ("!", "bold $warning")
        name = line(mark if checked.ok else ("✗", "bold $error"), " ", entry.name)
        facts = self.facts(vault, roomy=width > 44) if vault else "broken"
        is_yours = not entry.shipped and self.files.index.entries[-1].shipped
        return spread(name, line(("yours  " * is_yours, "$secondary"), (facts, "$muted")), width)

    def _about(self, entry: Entry, width: int) -> Text:
        vault = entry.vault
        faults = (problem_text(problem, width) for problem in entry.checked.problems[:3])
        words = (vault.notes or vault.details.hook)[:1000] if vault else ""
        return lines(*[self.summary(vault)] if vault else [], *faults, words)

    # Finding

    def _filter(self, tier: int) -> None:
        self.tier = tier % (len(TIER_NAMES) + 1)
        self.refill()

    def action_step(self, dx: int, dy: int) -> None:
        if dx:
            self._filter(self.tier + dx)
        else:
            self.list.move(dy)
            self.show_entry()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An empty list offers nothing to find or open. While searching, the keys that edit text
        are left to the field."""
        if action in ("search", "step") and not self.files.index.entries:
            return False
        if action in ("open", "play") and not self.entries and not self.search.has_focus:
            return False
        edits_text = action in ("delete", "duplicate", "open", "search") or (
            action == "step" and parameters[0] != 0
        )
        return not (edits_text and self.search.has_focus)

    def action_search(self) -> None:
        self.screen.set_focus(self.search)

    def action_clear(self) -> None:
        self.search.value = ""
        self.screen.set_focus(self.list)

    def on_input_changed(self) -> None:
        self.refill()

    def on_input_submitted(self) -> None:
        self.refill()
        self.screen.set_focus(self.list)
        self.action_open()

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        self.action_open() if event.again else self.show_entry()

    # Commands

    def action_open(self) -> None:
        if self.entry:
            self.files.open(self.entry.path)

    def action_play(self) -> None:
        if self.entry:
            self.action_open()
            self._play()

    def action_new(self) -> None:
        self._new(self.tier or 1)

    def action_import(self) -> None:
        raise NotImplementedError

    def rescan(self, go_to: Path | None = None) -> None:
        self.files.index.scan()
        self.refill(go_to)

    def action_duplicate(self) -> None:
        if entry := self.entry:
            file = self.files.read(entry.path)
            if file.vault is None:
                self.studio.warn(f"{entry.path}: it cannot be read, so mend it first")
                return
            self.rescan(self.files.duplicate(file.vault, file))

    def _own_entry(self) -> Entry | None:
        if (entry := self.entry) and is_read_only(entry.path, self.studio.home):
            self.studio.tell(f"{entry.name} is read-only. {self._key('duplicate')} makes a copy.")
            return None
        return entry

    def action_rename(self) -> None:
        if entry := self._own_entry():
            prompt = Prompt(
                "Rename", self.RENAMING, value=entry.name, check=partial(some_text, what="a name")
            )
            rename = partial(self.files.index.rename, entry.path)
            self.studio.open(prompt, lambda name: self._attempt(partial(rename, name)))

    def action_delete(self) -> None:
        if (entry := self._own_entry()) and self._attempt(
            partial(self.files.trash.throw, entry.path)
        ):
            self.studio.tell(f"Deleted {entry.name}. {self._key('restore')} brings it back.")

    def action_restore(self) -> None:
        trash = self.files.trash
        choices = [Choice(each, _trashed(each), str(each.origin)) for each in trash.contents()]
        if choices:
            restore = lambda each: self._attempt(partial(trash.restore, each))  # noqa: E731
            self.studio.open(Picker("Restore", choices), restore)
        else:
            self.studio.tell("Nothing has been deleted.", seconds=2)

    def _attempt(self, change: Callable[[], Path | None]) -> bool:
        try:
            self.rescan(change())
        except UndercroftError as error:
            self.studio.warn(str(error))
            return False
        return True


def _trashed(trashed: Trashed) -> Text:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(trashed.when))
    return spread(trashed.origin.name, plain(when, "$muted"), 53)
