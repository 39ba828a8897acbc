"""Passes keys to a recipe's list of keys or to its plan, for the recipe's page and its dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from app.storage.recipe_file import KeyPath, value_at
from app.ui.tabs.seeds.plan.editor import PlanEditor
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.tabs.seeds.recipe.key_list import KeyList
from app.ui.tabs.seeds.recipe.value_dialogs import ask_for_text, ask_for_value
from app.ui.widgets.base import studio_of
from generation.generator import Sources

CONTROL_KEYS = (
    ("recipe.change", "enter", "control('change')", "Change"),
    ("recipe.clear", "delete", "control('clear')", "Leave out, or remove"),
    ("recipe.side", "tab", "control('switch_side')", "The plan, or the keys"),
    ("plan.add", "a", "plan('add_room')", "Add room"),
    ("plan.link", "c", "plan('link')", "Connect"),
    ("plan.key", "K", "plan('put_key')", "Key"),
    ("plan.lever", "L", "plan('put_lever')", "Lever"),
    ("plan.entry", "less_than_sign", "plan('set_entry')", "Entry"),
    ("plan.exit", "greater_than_sign", "plan('set_exit')", "Exit"),
    ("plan.next", "full_stop", "plan('select_next')", "Next room or link"),
)
"""For `bind`. `control` names a method of `RecipeControls`, and `plan` one of `PlanEditor`."""


class RecipeControls:
    """The list of a recipe's keys, the editor of its plan, and which of them is in use."""

    def __init__(
        self,
        draft: RecipeDraft,
        sources: Callable[[], Sources],
        set_key: Callable[[KeyPath, Any], object],
        redraw: Callable[[], object],
    ) -> None:
        self._draft, self._sources, self._set_key, self._redraw = draft, sources, set_key, redraw
        self.keys = KeyList()
        self.plan = PlanEditor(draft, sources, set_key, self.use_plan, redraw)
        self.on_plan = draft.has_plan
        """Whether key presses go to the plan, and not to the list."""

    def use_plan(self) -> None:
        """Turn to the plan, if the recipe has one."""
        self.on_plan = self._draft.has_plan
        self._redraw()

    def switch_side(self) -> None:
        self.on_plan = self._draft.has_plan and not self.on_plan
        self._redraw()

    def move(self, dx: int, dy: int, rooms_shown: int | None = None) -> None:
        """Where the recipe leaves `rooms` out, it is stepped from `rooms_shown`."""
        key, _, children = self.keys.row
        if self.on_plan:
            self.plan.move(dx, dy)
        elif dy:
            self.keys.move(dy)
        elif children:
            self.keys.fold(dx)
        else:
            value = value_at(self._draft.table, key.path)
            if value is None and key.path == ("rooms",):
                value = rooms_shown
            self._set_key(key.path, key.stepped(value, dx, self._sources()))
        self._redraw()

    def change(self) -> None:
        key, _, children = self.keys.row
        if self.on_plan:
            self.plan.change()
        elif children:
            self.keys.fold()
            self._redraw()
        else:
            chosen = partial(self._chosen, key.path)
            ask_for_value(studio_of(self.keys), self._draft, key, self._sources(), chosen)

    def type_value(self) -> None:
        key, _, children = self.keys.row
        if not children:
            ask_for_text(studio_of(self.keys), self._draft, key, partial(self._chosen, key.path))

    def _chosen(self, path: KeyPath, value: Any) -> None:
        self._set_key(path, value)
        if path == ("layout",):
            self.use_plan()

    def clear(self) -> None:
        if self.on_plan:
            self.plan.remove()
        elif (path := self.keys.row.key.path) != ("layout",):
            self._set_key(path, None)

    def row_clicked(self, again: bool) -> None:
        self.on_plan = False
        if again or self.keys.row.children:
            self.change()
        self._redraw()
