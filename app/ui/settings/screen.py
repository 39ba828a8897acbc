"""The settings screen: pages of rows, each of which takes effect and is written at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.ui.dialogs import Dialog, Prompt
from app.ui.dialogs.pages import PAGE_KEYS, PageTabs
from app.ui.keymap import bind
from app.ui.settings.keys import KeysPage
from app.ui.settings.rows import Row, general_rows, mod_rows, realm_rows
from app.ui.text import plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.options import LIST_KEYS, Options
from app.ui.widgets.panel import Panel


class SettingsScreen(Dialog[None]):
    DEFAULT_CSS = """
    SettingsScreen #frame { height: 30; }
    SettingsScreen #frame OptionList { height: 1fr; max-height: 100%; }
    SettingsScreen #frame .detail { height: 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *PAGE_KEYS,
        *LIST_KEYS,
        bind("settings.change", "enter,space", "row('change')", "Change", priority=True),
        bind("settings.add", "a", "row('add')", "Add a key", priority=True),
        bind("settings.reset", "delete", "row('reset')", "Reset", priority=True),
        bind("settings.find", "slash", "find", "Find", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__("Settings", width=78)
        studio = self._studio = studio_of(self)
        self._keys = KeysPage(studio)
        self._pages: dict[str, Callable[[], Iterable[Row]]] = {
            "General": partial(general_rows, studio),
            "Keys": self._keys.rows,
            "Mods": partial(mod_rows, studio),
            "Realm": partial(realm_rows, studio),
        }
        self._tabs = PageTabs(list(self._pages), lambda _: self._fill(0))
        self._rows: list[Row] = []
        self._list, self._detail = Options(), Panel(classes="detail")

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._list, self._detail)

    def on_mount(self) -> None:
        self._fill(0)

    def restyle(self) -> None:
        self._fill(self._list.highlighted or 0, self._list.scroll_y)

    def _fill(self, start: int, scroll: float = 0) -> None:
        """Put the cursor on the nearest row to `start` that can be changed."""
        rows = self._rows = list(self._pages[self._tabs.page]())
        self._list.set_options(Option(plain(row.label), disabled=not row.change) for row in rows)
        usable = (n for n, row in enumerate(rows) if row.change)
        self._list.scroll_to(y=scroll, animate=False)
        self._list.highlighted = min(usable, key=lambda n: abs(n - start), default=None)
        self._show_detail()

    @property
    def _row(self) -> Row:
        return Row("") if self._list.highlighted is None else self._rows[self._list.highlighted]

    def _show_detail(self) -> None:
        self._detail.show(self._row.detail)
        self.refresh_bindings()

    def hints(self) -> Sequence[Hint]:
        own = [
            f"settings.{name}" for name in ("change", "add", "reset") if getattr(self._row, name)
        ]
        return [*own, *["settings.find"] * (self._tabs.page == "Keys"), self._tabs.next_hint]

    def on_option_list_option_highlighted(self) -> None:
        self._show_detail()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.run_action("row('change')")

    def action_turn(self, by: int) -> None:
        self._tabs.turn(by)

    def action_shift(self, by: int) -> None:
        self._list.shift(by)

    def action_row(self, name: str) -> None:
        if do := getattr(self._row, name):
            do()

    def action_find(self) -> None:
        def found(wanted: str) -> None:
            self._keys.wanted = wanted
            self._fill(0)

        if self._tabs.page == "Keys":
            text = "Type a word, an id or a key. Leave it empty to list them all."
            self._studio.open(Prompt("Find a key", text, value=self._keys.wanted), found)
