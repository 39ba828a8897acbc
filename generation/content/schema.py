"""Builds definitions from parsed TOML, and says exactly which key is wrong when it cannot."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from functools import cache
from keyword import iskeyword
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from generation.errors import suggest

KeyPath = tuple[str | int, ...]

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_ID = re.compile(r"[\w-]+")
_MOST_LISTED = 20


class BadKey(ValueError):
    def __init__(self, path: KeyPath, problem: str) -> None:
        parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
        super().__init__(_CONTROL.sub("?", f"{''.join(parts)[1:]}: {problem}".lstrip(": ")))
        self.path = path


def build(kind: Any, data: Mapping[str, Any]) -> Any:
    """Make the dataclass `kind`. Unknown keys, and ids that name nothing in `data`, are faults."""
    return _Builder(data).build(_Annotation(kind), data, ())


def build_fields(kind: type, table: dict[str, Any], tables: Mapping[str, Any]) -> dict[str, Any]:
    """Some fields of the dataclass `kind`. The ids that they hold must be in `tables`."""
    return _Builder(tables).fields(kind, table, ())


class _Annotation:
    """A type, taken apart once, since that takes longer than converting a value does."""

    def __init__(self, kind: Any) -> None:
        if get_origin(kind) in (Union, UnionType) and get_args(kind)[1:] == (NoneType,):
            kind = get_args(kind)[0]
        self.type, self.origin, self.arguments = kind, get_origin(kind), get_args(kind)
        self.parts = list(map(_Annotation, self.arguments)) if self.origin in (dict, tuple) else []
        self.reads_itself = hasattr(kind, "from_toml")
        self.is_dataclass = isinstance(kind, type) and dataclasses.is_dataclass(kind)
        self.meta = self.arguments[-1] if self.origin is Annotated else msgspec.Meta()


class _Builder:
    """Converts TOML values by their annotations. A type may define `from_toml` to read its own."""

    def __init__(self, root: Mapping[str, Any]) -> None:
        self._root = root

    def build(self, kind: _Annotation, value: Any, path: KeyPath) -> Any:
        if kind.reads_itself:
            try:
                built = kind.type.from_toml(value)
            except ValueError as error:
                raise BadKey(path, str(error)) from None
            return self._with_references_checked(built, path)
        if kind.is_dataclass:
            built = self._definition(kind.type, _table(value, path), path)
            return self._with_references_checked(built, path)
        if kind.origin is dict:
            keys, entries = kind.parts
            return {
                self._key(keys, key, path): self.build(entries, entry, (*path, key))
                for key, entry in _table(value, path).items()
            }
        if kind.origin is tuple and kind.arguments[-1] is ...:
            if not isinstance(value, list):
                raise BadKey(path, "expected a list in [square brackets]")
            return tuple(self.build(kind.parts[0], v, (*path, n)) for n, v in enumerate(value))
        if kind.origin is Literal:
            return _word(kind.arguments, value, path)
        return self._scalar(kind, value, path)

    def _with_references_checked(self, built: Any, path: KeyPath) -> Any:
        """A type whose ids depend on its other values lists them, with their tables."""
        for table, id in built.references() if hasattr(built, "references") else ():
            if id not in (known := self._entries(table)):
                raise BadKey(path, _no_such(id, table, known))
        return built

    def _entries(self, table: str) -> Mapping[str, Any]:
        known = self._root
        for part in table.split("."):
            known = _table(known.get(part, {}), tuple(table.split(".")))
        return known

    def _definition(self, kind: type, table: dict[str, Any], path: KeyPath) -> Any:
        hints, required = _shape(kind)
        if "id" in hints:
            if table.get("id", path[-1]) != path[-1]:
                raise BadKey((*path, "id"), "leave it out; the table's name is the id")
            table = {**table, "id": str(path[-1])}
        values = self.fields(kind, table, path)
        if missing := [key for key in required if key not in values]:
            raise BadKey(path, f'the key "{missing[0]}" is missing')
        try:
            return kind(**values)
        except BadKey:
            raise
        except ValueError as error:
            raise BadKey(path, str(error)) from None

    def fields(self, kind: type, table: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """Keys may be in any letter case. The key `if` is the field `if_`."""
        hints, values = _shape(kind)[0], {}
        for typed, value in table.items():
            key = typed if typed in hints else typed.lower()
            key += "_" * iskeyword(key)
            if key not in hints:
                raise BadKey((*path, typed), f"unknown key{suggest(key, hints)}")
            values[key] = self.build(hints[key], value, (*path, typed))
        return values

    def _key(self, kind: _Annotation, key: str, path: KeyPath) -> Any:
        if kind.type is str and not _ID.fullmatch(key):
            raise BadKey((*path, key), "an id may hold only letters, digits, _ and -")
        return self.build(kind, key, (*path, key))

    def _scalar(self, kind: _Annotation, value: Any, path: KeyPath) -> Any:
        meta = kind.meta
        try:
            built = msgspec.convert(value, kind.type, strict=False)
        except msgspec.ValidationError as error:
            expected = f"expected {meta.description}" if meta.description else str(error)
            raise BadKey(path, expected.replace("Expected", "expected").replace("`", "")) from None
        if isinstance(built, str) and _CONTROL.search(built):
            raise BadKey(path, "text may not hold control characters")
        if path[-1] == "name" and isinstance(built, str) and not built.strip():
            raise BadKey(path, "it is empty; give it a name")
        if meta.extra and (name := meta.extra.get("refers_to")):
            known = self._entries(name)
            if built not in known and built.casefold() in known:
                return built.casefold()
            if built not in known:
                raise BadKey(path, _no_such(built, name, known))
        return built


def _table(value: Any, path: KeyPath) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadKey(path, "expected a table of keys")
    return value


def _word(allowed: tuple[Any, ...], value: Any, path: KeyPath) -> Any:
    if value in allowed:
        return value
    words = {str(word).casefold(): word for word in allowed}
    typed = str(value).casefold()
    if typed in words:
        return words[typed]
    cure = suggest(typed, words)
    if not cure and len(allowed) <= _MOST_LISTED:
        cure = f"; use one of {', '.join(map(str, allowed))}"
    raise BadKey(path, f'"{value}" is not allowed{cure}')


@cache
def _shape(kind: type) -> tuple[dict[str, _Annotation], list[str]]:
    required = [
        field.name
        for field in dataclasses.fields(kind)
        if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
    ]
    hints = get_type_hints(kind, include_extras=True)
    settable = [
        field.name for field in dataclasses.fields(kind) if "internal" not in field.metadata
    ]
    return {name: _Annotation(hints[name]) for name in settable}, required


def _no_such(id: str, table: str, known: Collection[str]) -> str:
    """With the nearest name or, if none is near and the table is short, with all of them."""
    everything = f"; use one of {', '.join(known)}" * (0 < len(known) <= _MOST_LISTED)
    return f'there is no "{id}" in [{table}]{suggest(id, known) or everything}'
