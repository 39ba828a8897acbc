"""Builds each tab when it is first shown, and keeps one in front."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from textual.app import App
from textual.widget import Widget

from app.storage.folders import ContentScope
from app.ui.links import Link
from app.ui.tabs.base import Tab
from app.ui.tabs.registry import TabSpec


class TabSwitcher:
    def __init__(
        self, app: App[Any], specs: Sequence[TabSpec], first: str, on_shown: Callable[[], object]
    ) -> None:
        self._app, self._on_shown = app, on_shown
        self.specs = {spec.name: spec for spec in specs}
        self.built: dict[str, Tab] = {}
        self.current = first
        self.pending_link: Link | None = None
        """The link that a tab is being built for."""
        self._is_building = False
        self._focus_of: dict[str, Widget | None] = {}

    @property
    def front(self) -> Tab:
        return self.built[self.current]

    @property
    def own_scope(self) -> ContentScope | None:
        """That of the tab in front. A tab that is being built must not take it for the user's."""
        front = None if self._is_building else self.built.get(self.current)
        return front.own_scope if front else None

    @property
    def next_name(self) -> str:
        names = list(self.specs)
        return names[(names.index(self.current) + 1) % len(names)]

    def build(self, name: str) -> Tab:
        module, _, class_name = self.specs[name].class_path.partition(":")
        self._is_building = True
        try:
            self.built[name] = getattr(import_module(module), class_name)(id=name)
        finally:
            self._is_building = False
        return self.built[name]

    async def show(self, name: str) -> None:
        """If the tab cannot be built, the one in front stays there."""
        if name == self.current:
            return
        new = None if name in self.built else self.build(name)
        old = self.front
        self._focus_of[self.current] = self._app.focused
        self._app.screen.set_focus(None)
        old.hidden()
        old.display = False
        self.current = name
        if new:
            await self._app.screen_stack[0].mount(new, after=old)
        self.front.display = True
        self.activate()

    def activate(self) -> None:
        """Give the tab in front the focus, where it last was."""
        focus = self._focus_of.get(self.current)
        if focus and focus.is_attached and focus.focusable:
            self._app.screen.set_focus(focus)
        else:
            self.front.focus_default()
        self.front.shown()
        self._on_shown()

    async def follow(self, link: Link) -> None:
        if link.tab not in self.specs:
            return
        self.pending_link = link
        try:
            await self.show(link.tab)
        finally:
            self.pending_link = None
        await self.front.follow(link)

    async def may_quit(self) -> bool:
        for tab in list(self.built.values()):
            if not await tab.may_quit():
                return False
        return True

    def persist(self) -> list[str]:
        """Have every tab write what it holds. Returns what could not be written."""
        problems = []
        for name, tab in self.built.items():
            try:
                problem = tab.persist()
            except Exception as error:  # After a crash, one broken tab must not cost the others.
                problem = f"The {name.title()} tab could not be saved: {error!r:.200}"
            if problem:
                problems.append(problem)
        return problems
