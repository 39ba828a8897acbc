"""The user's recipe files: finding them, and saving changes to them in place."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from app.storage.home import Home
from app.storage.toml_edit import editing, key_as_typed
from generation.content.loader import FILE_LIMIT
from generation.content.plan import PlanLink
from generation.content.recipe_file import RECIPE_FORMAT
from generation.folder_walk import walk_toml

Table = dict[str, Any]
"""A recipe, as `table_of` spells it."""
KeyPath = tuple[str, ...]

_LINKS = ("plan", "links")


def recipe_folder(home: Home) -> Path:
    return home.saves.parent / "recipes"


def saved_recipes(home: Home) -> list[Path]:
    return list(walk_toml(recipe_folder(home)).files)


def value_at(table: Table, path: KeyPath) -> Any:
    """None for a key that is left out."""
    value: Any = table
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def with_value(table: Table, path: KeyPath, value: Any) -> Table:
    """A copy with a key set. None leaves it out, and with it any table that is then empty."""
    key, *rest = path
    if rest:
        value = with_value(table.get(key, {}), tuple(rest), value) or None
    return {name: each for name, each in {**table, key: value}.items() if each is not None}


def changes(old: Table, new: Table, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each key that differs, with its new value, which is None if it is gone."""
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from changes(before, after, (*path, key))
        elif before != after:
            yield (*path, key), after


def save_recipe(path: Path, old: Table, new: Table) -> None:
    """`old` is what the file says, if it exists. Only the keys that differ are touched."""
    with editing(path, RECIPE_FORMAT, FILE_LIMIT) as document:
        edits = list(changes(old, new))
        if old.get("plan") != new.get("plan") and not _spells_out_plan(document):
            edits = [edit for edit in edits if edit[0][0] != "plan"]
            edits += [(("plan",), None), (("plan",), new.get("plan"))]
        for key_path, value in edits:
            _write(document, key_path, value)


def _spells_out_plan(document: Table) -> bool:
    """False if it has none, or takes it from a GraphML file, which cannot be edited here."""
    plan = document.get(key_as_typed(document, "plan"))
    return isinstance(plan, dict) and key_as_typed(plan, "graphml") not in plan


def _write(document: Table, path: KeyPath, value: Any) -> None:
    table = document
    for depth, key in enumerate(path[:-1], 1):
        if (key := key_as_typed(table, key)) not in table:
            if value is not None:
                table[key] = with_value({}, path[depth:], value)
            return
        table = table[key]
    key = key_as_typed(table, path[-1])
    if path[:2] == ("plan", "rooms") and len(path) == 4:
        _spell_out_count(table, path[-1].removeprefix("random_"))
    if value is None:
        table.pop(key, None)
    elif path == _LINKS:
        _write_links(table, key, value)
    elif path == _LINKS[:1]:
        table[key] = _plan_table(value)
    else:
        table[key] = value


def _spell_out_count(room: Table, kind: str) -> None:
    """A room's `monsters = 2` is short for `random_monsters = 2`, and likewise its items."""
    if kind in ("monsters", "items") and str(room.get(key := key_as_typed(room, kind))).isdecimal():
        room[f"random_{kind}"] = room.pop(key)


def _plan_table(plan: Table) -> Any:
    import tomlkit

    table = tomlkit.table()
    for key, value in plan.items():
        table[key] = _link_array(value) if key == "links" else value
    return table


def _link_array(links: list[Any]) -> Any:
    """With a line for each link."""
    import tomlkit

    array = tomlkit.array()
    array.extend(map(_link_item, links))
    return array.multiline(True)


def _link_item(link: Any) -> Any:
    import tomlkit

    if isinstance(link, list):
        return link
    table = tomlkit.inline_table()
    table.update(link)
    return table


def _write_links(plan: Table, key: str, links: list[Any]) -> None:
    """The links that stay keep their lines, and so their comments."""
    from tomlkit.items import AoT

    written = plan[key]
    old, new = ([PlanLink.from_toml(link) for link in each] for each in (written.unwrap(), links))
    as_tables = [{"from": link.a, "to": link.b} for link in new]
    if isinstance(written, AoT):
        items = [a if isinstance(b, list) else b for a, b in zip(as_tables, links, strict=True)]
    else:
        items = list(map(_link_item, links))
    for what, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes()[::-1]:
        if what != "equal":
            for index in reversed(range(start, stop)):
                del written[index]
            for index, item in enumerate(items[first:last], start):
                written.insert(index, item)
