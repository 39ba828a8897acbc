"""The window: a header, the tabs, and the keys that work in all of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import events, work
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from app.storage.folders import ContentScope, Folders
from app.storage.home import find_home
from app.storage.journal import Journal
from app.storage.settings import load_settings, store_setting
from app.ui.dialogs import Confirm, Dialog
from app.ui.help import help_dialog
from app.ui.key_streak import KeyStreak
from app.ui.keymap import Keymap, bind, label_of
from app.ui.links import Link
from app.ui.look import AsciiFilter, Look
from app.ui.shell.command_palette import Palette, key_commands, setting_commands
from app.ui.shell.crash_report import CrashCatchingConsole
from app.ui.shell.key_translator import KeyTranslator
from app.ui.shell.tab_switcher import TabSwitcher
from app.ui.shell.task_queue import TaskQueue
from app.ui.tabs.base import Tab
from app.ui.tabs.registry import TABS, TabSpec
from app.ui.text import plain
from app.ui.themes import DARK, themes_for
from app.ui.widgets.base import Responsive
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.header import Header
from generation.content.model import Content
from generation.errors import UndercroftError

T = TypeVar("T")

_SPARE_KEYS = {"app.next_tab": "f8", "app.palette": "f9", "app.quit": "f10"}
"""Browsers and editors keep the first key of each of these for themselves."""


class Studio(App[None], inherit_bindings=False):
    """The app. What is inside it knows it as a `Host`, where the methods are described."""

    TITLE = "Undercroft"
    CSS_PATH = "studio.tcss"
    ALLOW_SELECT = False
    AUTO_FOCUS = "*"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"app.{t.name}", t.key, f"tab('{t.name}')", f"{t.title} tab") for t in TABS),
        bind("app.next_tab", "ctrl+t,f8", "next_tab", "Next tab", priority=True),
        bind("app.palette", "ctrl+p,f9", "command_palette", "Commands", priority=True),
        bind("app.settings", "f12,ctrl+underscore,ctrl+slash", "settings", "Settings"),
        bind("app.help", "question_mark,f1", "help", "Help"),
        bind("app.quit", "ctrl+q,f10", "quit", "Save and quit", priority=True),
        bind("app.interrupt", "ctrl+c", "help_quit", "Say how to quit"),
    ]

    def __init__(
        self,
        link: Link | None = None,
        folders: Folders | None = None,
        *,
        tabs: Sequence[TabSpec] = TABS,
        colour_system: str | None = "truecolor",
    ) -> None:
        """`colour_system` is one of Rich's, such as "256". `None` asks the terminal."""
        self.home = find_home()
        self.settings = load_settings(self.home.settings)
        self._ascii_filter = AsciiFilter()
        super().__init__()
        self.console = self._crash_console = CrashCatchingConsole(like=self.console)
        self._usual_scope = ContentScope(folders or Folders())
        self.keymap = Keymap(self.settings.keys)
        self.keymap.give_way(_SPARE_KEYS)
        self.key_streak = KeyStreak()
        self._translator = KeyTranslator(self.keymap, partial(self.tell, seconds=8))
        self._task_queue = TaskQueue(self, self._warn_of)
        first = link.tab if link else tabs[0].name
        self._switcher = TabSwitcher(self, tabs, first, self._on_tab_shown)
        self._switcher.pending_link = link
        self._header = Header(tabs)
        self._palette_commands: list[SystemCommand] = []
        self._quitting = False
        self._colour_system = colour_system or self.console.color_system
        self._themes = themes_for(self._colour_system)
        for theme in self._themes.values():
            self.register_theme(theme)
        self.theme = self.settings.theme if self.settings.theme in self._themes else DARK.name
        self.animation_level = "none"
        self.set_class(self.look.basic, "-16-colours")

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._switcher.build(self.current)
        yield KeyHints(self._hints, "app.help").add_class("footer")

    async def on_mount(self) -> None:
        if self.keymap.overrides:
            self.set_keymap(self.keymap.overrides)
        for problem in self.settings.problems:
            self.warn(problem)
        if self.settings.theme not in self._themes:
            self.warn(f'{self.home.settings}: theme: use "dark" or "light"')
        self._switcher.activate()
        if self.pending_link:
            await self._switcher.follow(self.pending_link)

    @property
    def scope(self) -> ContentScope:
        return self._switcher.own_scope or self._usual_scope

    @property
    def folders(self) -> Folders:
        return self.scope.folders

    @property
    def content(self) -> Content:
        return self.scope.content

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.home.saves, self.warn)

    def use_content(self, content: Content) -> None:
        self.scope.content = content

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            typing = self.focused is not None and self.focused.check_consume_key("a", "a")
            for n, key in enumerate(self._translator.translate(event, typing=typing)):
                if n:
                    await self._task_queue.run_all()
                self.key_streak.record(key.key, in_dialog=len(self.screen_stack) > 1)
                await super().on_event(key)
            return
        if isinstance(event, events.MouseDown):
            self.key_streak.record("")
        await super().on_event(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("tab", "next_tab", "command_palette", "settings"):
            return len(self.screen_stack) == 1 and (action != "tab" or parameters[0] in self.specs)
        return True

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        """A key that meets a bad file or folder gets a message, and the app goes on."""
        try:
            return await super().run_action(*arguments, **options)
        except (OSError, UndercroftError) as error:
            self._warn_of(error)
            return True

    # Tabs

    @property
    def specs(self) -> Mapping[str, TabSpec]:
        return self._switcher.specs

    @property
    def tabs(self) -> Mapping[str, Tab]:
        return self._switcher.built

    @property
    def current(self) -> str:
        return self._switcher.current

    @property
    def tab(self) -> Tab:
        return self._switcher.front

    @property
    def pending_link(self) -> Link | None:
        return self._switcher.pending_link

    async def show_tab(self, name: str) -> None:
        await self._switcher.show(name)

    def follow(self, link: Link) -> None:
        self.soon(self._switcher.follow, link)

    def refresh_header(self) -> None:
        self._header.current, self._header.seed = self.current, self.tab.seed

    def _on_tab_shown(self) -> None:
        self.refresh_header()
        self.refresh_bindings()
        for problem in self.keymap.new_problems():
            self.warn(f"{self.home.settings}: [keys] {problem}")

    def _hints(self) -> Sequence[Hint]:
        return self.tab.hints() if self.current in self.tabs and self.tab.is_running else ()

    async def action_tab(self, name: str) -> None:
        await self.show_tab(name)

    async def action_next_tab(self) -> None:
        await self.show_tab(self._switcher.next_name)

    # Messages and dialogs

    def tell(self, message: str, severity: SeverityLevel = "information", seconds: int = 4) -> None:
        self.notify(plain(message).plain, severity=severity, timeout=seconds, markup=False)

    def warn(self, message: str) -> None:
        self.tell(message, "error", 10)

    def _warn_of(self, error: Exception) -> None:
        if isinstance(error, OSError) and error.filename:
            self.warn(f"{error.filename}: {error.strerror}")
        else:
            self.warn(str(error))

    def open(
        self,
        dialog: Screen[T | None],
        then: Callable[[T], object] | None = None,
        otherwise: Callable[[], object] | None = None,
    ) -> None:
        def closed(result: T | None) -> None:
            if result is not None and then:
                self.soon(then, result)
            elif result is None and otherwise:
                self.soon(otherwise)

        assert isinstance(dialog, Dialog)
        dialog.when_closed = closed
        self.soon(self.push_screen, dialog)

    def soon(self, task: Callable[..., object], *arguments: Any) -> None:
        self._task_queue.add(partial(task, *arguments))

    async def ask(self, dialog: Screen[T | None]) -> T | None:
        return await self.push_screen_wait(dialog)

    async def action_help(self) -> None:
        tab, title = self.tab, self.specs[self.current].title
        basics, more = tab.help_texts()
        await self.push_screen(help_dialog(title, tab, more, tab.help_extra(), basics))

    async def action_settings(self) -> None:
        from app.ui.settings.screen import SettingsScreen

        await self.push_screen(SettingsScreen())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return self._palette_commands

    def action_command_palette(self) -> None:
        self.soon(self._open_palette)

    async def _open_palette(self) -> None:
        """List its commands first, since some keys, such as the tabs', stop working under it."""
        keys = key_commands(self.screen, self.keymap)
        self._palette_commands = [*self.tab.commands(), *keys, *setting_commands(self)]
        await self.push_screen(Palette(id="--command-palette"))

    # Settings and colours

    @property
    def look(self) -> Look:
        settings, system = self.settings, self._colour_system
        return Look(
            dark=self.current_theme.dark,
            ascii=settings.ascii,
            colour=not self.no_color,
            animation=settings.animation,
            truecolor=system == "truecolor",
            basic=system not in ("truecolor", "256"),
        )

    def change(self, key: str, value: Any, store: Callable[[Path], None] | None = None) -> None:
        self.settings = replace(self.settings, **{key: value})
        if key == "theme":
            self.theme = value
        elif key == "keys":
            self.keymap.use(value)
            self.keymap.give_way(_SPARE_KEYS)
            self.set_keymap(self.keymap.overrides)
        try:
            (store or partial(store_setting, key=key, value=value))(self.home.settings)
            if key == "mods":
                self.use_content(self.folders.tables())
        except UndercroftError as error:
            self.warn(str(error))
        for widget in (w for screen in self.screen_stack for w in (screen, *screen.query("*"))):
            if isinstance(widget, Responsive | Dialog):
                widget.restyle()
            widget.refresh()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {name: DARK.variables[name] for name in ("muted", "faint")}

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self.settings.ascii else filters

    # Quitting

    @property
    def crash(self) -> BaseException | None:
        """The unhandled exception that closed the app, if one did."""
        return self._crash_console.crash

    def persist(self) -> list[str]:
        problems = self._switcher.persist()
        self.journal.save()
        return problems

    def action_help_quit(self) -> None:
        self.tell(f"{' or '.join(map(label_of, self.keymap.keys('app.quit')))} saves and quits.")

    async def action_quit(self) -> None:
        if not self._quitting:
            self._quitting = True
            self._save_and_quit()

    @work
    async def _save_and_quit(self) -> None:
        try:
            if not await self._switcher.may_quit():
                return
            problems = "\n".join(self.persist())
            if not problems or await self.ask(
                Confirm("Not saved", problems, "Quit anyway", "Stay")
            ):
                self.exit()
        finally:
            self._quitting = False
