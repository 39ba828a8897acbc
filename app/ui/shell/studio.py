"""The window: a header, the tabs, and the keys that work in all of them."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import work
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.widget import Widget

from app.storage.atomic import WriteFailed
from app.storage.folders import Folders
from app.storage.home import find_home
from app.storage.settings import load_settings, store_setting
from app.ui.caches import let_go_of_removed_widgets
from app.ui.escape import keep_keys_after_escape
from app.ui.keymap import Keymap, bind
from app.ui.links import Link
from app.ui.look import AsciiFilter, Look
from app.ui.shell.command_palette import Palette, palette_commands
from app.ui.tabs.base import Tab
from app.ui.tabs.registry import TABS, TabSpec
from app.ui.text import plain
from app.ui.themes import DARK, THEMES
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.header import Header
from generation.content.model import Content

if TYPE_CHECKING:
    from app.ui.dialogs import Dialog

T = TypeVar("T")


class Studio(App[None], inherit_bindings=False):
    TITLE = "Undercroft"
    CSS_PATH = "studio.tcss"
    ALLOW_SELECT = False
    AUTO_FOCUS = "*"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"app.{t.name}", t.key, f"tab('{t.name}')", f"{t.title} tab") for t in TABS),
        bind("app.next_tab", "ctrl+t", "next_tab", "Next tab", priority=True),
        bind("app.palette", "ctrl+p", "command_palette", "Commands and settings", priority=True),
        bind("app.help", "question_mark,f1", "help", "Help"),
        bind("app.quit", "ctrl+q", "quit", "Save and quit", priority=True),
        bind("app.interrupt", "ctrl+c", "help_quit", "Say how to quit"),
    ]

    def __init__(
        self,
        link: Link | None = None,
        folders: Folders | None = None,
        *,
        tabs: Sequence[TabSpec] = TABS,
        first: str | None = None,
    ) -> None:
        self.home = find_home()
        self.settings = load_settings(self.home.settings)
        self._ascii = AsciiFilter()
        super().__init__()
        self.folders = folders or Folders()
        self.keymap = Keymap(self.settings.keys)
        keep_keys_after_escape(",".join(self.keymap.overrides.values()).split(","))
        let_go_of_removed_widgets()
        self.specs = {spec.name: spec for spec in tabs}
        self.tabs: dict[str, Tab] = {}
        """Those that have been built."""
        self.current = link.tab if link else first or tabs[0].name
        self.arriving = link
        """The link that a tab is being built for, so that it need compose no other page first."""
        self._header = Header()
        self._focus: dict[str, Widget | None] = {}
        self._chores: deque[Callable[[], object]] = deque()
        self._quitting = False
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = self.settings.theme if self.settings.theme in THEMES else DARK.name
        self.animation_level = "none"

    @cached_property
    def content(self) -> Content:
        return self.folders.tables()

    def reload_content(self) -> None:
        vars(self).pop("content", None)

    @property
    def look(self) -> Look:
        settings = self.settings
        shades = self.is_headless or self.console.color_system == "truecolor"
        dark = self.current_theme.dark
        basic = not shades and self.console.color_system != "256"
        return Look(dark, settings.ascii, not self.no_color, settings.animation, shades, basic)

    @property
    def tab(self) -> Tab:
        return self.tabs[self.current]

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._build(self.current)
        yield KeyHints(self._hints, "app.help").add_class("footer")

    async def on_mount(self) -> None:
        if self.keymap.overrides:
            self.set_keymap(self.keymap.overrides)
        for problem in self.settings.problems:
            self.warn(problem)
        if self.settings.theme not in THEMES:
            self.warn(f'{self.home.settings}: theme: use "dark" or "light"')
        self._arrive()
        if self.arriving:
            await self._follow(self.arriving)

    # Tabs

    async def show_tab(self, name: str) -> None:
        if name == self.current:
            return
        self._focus[self.current] = self.focused
        self.screen.set_focus(None)
        self.tab.hidden()
        self.tab.display = False
        self.current = name
        if name not in self.tabs:
            await self.screen_stack[0].mount(self._build(name), after=self._header)
        self.tab.display = True
        self._arrive()

    def follow(self, link: Link) -> None:
        """Bring the link's tab to the front, and hand the link to it."""
        self.soon(self._follow, link)

    async def _follow(self, link: Link) -> None:
        if link.tab in self.specs:
            self.arriving = link
            await self.show_tab(link.tab)
            self.arriving = None
            await self.tab.follow(link)

    def _build(self, name: str) -> Tab:
        module, _, kind = self.specs[name].where.partition(":")
        self.tabs[name] = getattr(import_module(module), kind)(id=name)
        return self.tabs[name]

    def _arrive(self) -> None:
        focus = self._focus.get(self.current)
        if focus and focus.is_attached and focus.focusable:
            self.screen.set_focus(focus)
        else:
            self.tab.focus_default()
        self.tab.shown()
        self.refresh_header()
        self.refresh_bindings()
        for problem in self.keymap.new_problems():
            self.warn(f"{self.home.settings}: [keys] {problem}")

    def refresh_header(self) -> None:
        self._header.update(list(self.specs.values()), self.current, self.tab.seed)

    def _hints(self) -> Sequence[Hint]:
        return self.tab.hints() if self.current in self.tabs and self.tab.is_running else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("tab", "next_tab", "command_palette"):
            return len(self.screen_stack) == 1 and (action != "tab" or parameters[0] in self.specs)
        return True

    async def action_tab(self, name: str) -> None:
        await self.show_tab(name)

    async def action_next_tab(self) -> None:
        names = list(self.specs)
        await self.show_tab(names[(names.index(self.current) + 1) % len(names)])

    # Talking to the user

    def tell(self, message: str, severity: SeverityLevel = "information", seconds: int = 4) -> None:
        """A toast, in plain text. Any thread may call it."""
        self.notify(plain(message).plain, severity=severity, timeout=seconds, markup=False)

    def warn(self, message: str) -> None:
        self.tell(message, "error", 10)

    def open(
        self,
        dialog: "Dialog[T]",
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[], object] | None = None,
    ) -> None:
        """Show a dialog before the next key is read. `otherwise` is for when it is cancelled."""

        def closed(result: T | None) -> None:
            if result is not None and then:
                self.soon(then, result)
            elif result is None and otherwise:
                self.soon(otherwise)

        dialog.when_closed = closed
        self.soon(self.push_screen, dialog)

    def soon(self, chore: Callable[..., object], *arguments: Any) -> None:
        """Call, and if need be await, before the next key is read.

        `call_next` would let keys overtake a chore that another chore asked for.
        """
        self._chores.append(partial(chore, *arguments))
        self.call_next(self._do_chores)

    async def _do_chores(self) -> None:
        while self._chores:
            if isawaitable(result := self._chores.popleft()()):
                await result

    async def ask(self, dialog: "Dialog[T]") -> T | None:
        """Show a dialog and wait for its result. Only for use in a worker."""
        return await self.push_screen_wait(dialog)

    async def action_help(self) -> None:
        from app.ui.dialogs import Reader
        from app.ui.help import help_page

        page = help_page(self.tab.HELP, self.tab, self.tab.help_extra())
        await self.push_screen(Reader(f"Help: {self.specs[self.current].title}", page))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return palette_commands(self, screen)

    def action_command_palette(self) -> None:
        self.soon(self.push_screen, Palette(id="--command-palette"))

    # Settings

    def change(self, key: str, value: Any) -> None:
        """Change a setting now, and in `settings.toml`."""
        self.settings = replace(self.settings, **{key: value})
        if key == "theme":
            self.theme = value
        for widget in (w for screen in self.screen_stack for w in screen.query("*")):
            if isinstance(widget, Responsive):
                widget.restyle()
            widget.refresh()
        try:
            store_setting(self.home.settings, key, value)
        except WriteFailed as error:
            self.warn(str(error))

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {name: DARK.variables[name] for name in ("muted", "faint")}

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.settings.ascii else filters

    # Leaving

    def persist(self) -> list[str]:
        """Have every tab write what it holds. Returns what could not be written."""
        return [problem for tab in self.tabs.values() if (problem := tab.persist())]

    async def action_quit(self) -> None:
        if not self._quitting:
            self._quitting = True
            self._quit_politely()

    @work
    async def _quit_politely(self) -> None:
        from app.ui.dialogs import Confirm

        try:
            for tab in list(self.tabs.values()):
                if not await tab.may_quit():
                    return
            problems = "\n".join(self.persist())
            if not problems or await self.ask(
                Confirm("Not saved", problems, "Quit anyway", "Stay")
            ):
                self.exit()
        finally:
            self._quitting = False
