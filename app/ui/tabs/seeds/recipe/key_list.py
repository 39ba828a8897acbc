"""The list of a recipe's keys. The few that matter most come first, and the rest are folded."""

from typing import NamedTuple

from textual.content import Content

from app.storage.recipe_file import KeyPath, Table, changes, value_at
from app.ui.tabs.seeds.recipe.table_keys import TableKey, keys_of
from app.ui.text import fit, line
from app.ui.widgets.virtual_list import VirtualList
from generation.content.recipe import Recipe
from generation.generator import Sources
from generation.pipeline.registry import layout_names

_FIRST = ("name", "layout", "size", "rooms", "theme", "tier", "vaults")
_FOLDED = ("terrain", "monsters", "loot", "doors", "corridors", "secrets", "traps", "features")
_NEVER = ("id", "plan")
_ADVANCED = TableKey(("advanced",), None, help="Stages, checks, room shapes and all the rest.")
_NAME_WIDTH = 10


class Row(NamedTuple):
    key: TableKey
    depth: int
    children: list[TableKey]


class KeyList(VirtualList):
    def __init__(self) -> None:
        super().__init__(id="keys")
        self.rows: list[Row] = []
        self._open: set[KeyPath] = set()

    @property
    def row(self) -> Row:
        return self.rows[self.index]

    def fold(self, by: int = 0) -> None:
        """Open the selected table if `by` is 1, close it if -1, and else do the other."""
        path = self.row.key.path
        opens = by > 0 if by else path not in self._open
        self._open = self._open | {path} if opens else self._open - {path}

    def show(self, table: Table, sources: Sources, at_fault: str = "") -> None:
        """`at_fault` is the dotted key that a refusal names."""
        self.rows = self._rows(table, sources)
        self.fill(len(self.rows), lambda n, width: self._drawn(self.rows[n], table, at_fault))

    def _rows(self, table: Table, sources: Sources) -> list[Row]:
        keys = {key.name: key for key in keys_of(Recipe) if key.name not in _NEVER}
        layout, rows = table["layout"], list[Row]()

        def add(key: TableKey, depth: int, children: list[TableKey]) -> None:
            rows.append(Row(key, depth, children))
            for child in children if key.path in self._open else ():
                add(child, depth + 1, child.children(sources))

        first = [keys.pop(name) for name in _FIRST]
        own = keys.pop(layout).children(sources) if layout in keys else []
        own += [keys.pop("patterns")] if layout == "cyclic" else []
        for key in (*first, *own, *(keys.pop(name) for name in _FOLDED)):
            if (layout, key.name) != ("plan", "rooms"):
                add(key, 0, key.children(sources))
        idle = set(layout_names()) - table.keys()
        add(_ADVANCED, 0, [key for name, key in keys.items() if name not in idle])
        return rows

    def _drawn(self, row: Row, table: Table, at_fault: str) -> Content:
        key, indent = row.key, " " * row.depth
        wrong = f"{at_fault}.".startswith(".".join(key.path) + ".")
        name_style = "bold $error" if wrong else ""
        if row.children:
            given = {child.name: value_at(table, child.path) for child in row.children}
            count = len(list(changes({}, given)))
            mark = "-" if key.path in self._open else "+"
            name = (f"{indent}{mark} {key.name}", name_style or "$secondary")
            return line(name, (f"  {count} set" * bool(count), "$accent"))
        value = value_at(table, key.path)
        is_automatic = key.path == ("size",) and table["layout"] == "plan"
        default = "" if is_automatic else key.shown(key.default)
        shown = (default or "auto", "$muted") if value is None else (key.shown(value), "bold")
        label = f"{indent}{'✗ ' * wrong}{key.name} "
        return line(
            (fit(label, max(len(label), _NAME_WIDTH + 6 * bool(indent))), name_style), shown
        )
