"""The kinds of field in a content form. Each changes keys of the table that is being filled in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.game.core.stat_words import bonus_phrases

Table = dict[str, Any]

_COLOURS = {
    "bone": "#e8e4d0", "ash": "#a8a8b0", "rust": "#d08050", "red": "#f06858", "ember": "#ff9040",
    "gold": "#f0d070", "moss": "#a8d070", "jade": "#60d0a0", "ice": "#90d8f0", "blue": "#70a0f0",
    "violet": "#b890f0", "rose": "#f08ad0",
}  # fmt: skip


@dataclass(frozen=True)
class Field:
    label: str
    help: str


@dataclass(frozen=True)
class Typed(Field):
    key: str
    is_optional: bool = False
    """Whether leaving it empty takes the key out."""


@dataclass(frozen=True)
class OneOf(Field):
    options: Mapping[str, Table]
    """By its name, the keys that each sets. None removes a key."""
    is_long: bool = False
    """Whether it is chosen from a list, and not stepped through."""

    def chosen(self, table: Table) -> str | None:
        matching = (n for n, keys in self.options.items() if updated(table, keys) == table)
        return next(matching, None)


@dataclass(frozen=True)
class SomeOf(Field):
    key: str
    options: Mapping[str, tuple[str, str]]
    """A name and a description for each id."""


@dataclass(frozen=True)
class Amounts(Field):
    """The `bonuses`."""

    stats: Sequence[str]


@dataclass(frozen=True)
class Parts(Field):
    """A list of triggers or of effects, each of which has a form of its own."""

    key: str
    noun: str
    blank: Any
    """What a new one begins as."""
    describe: Callable[[Any], str]
    examples: Mapping[str, Any]
    """Others to start from, by their owners' names."""
    of_hero: bool = False


@dataclass(frozen=True)
class KindField(OneOf):
    """Its `key` decides which other fields the form has. An option may set their keys too."""

    key: str = "kind"

    def chosen(self, table: Table) -> str | None:
        own = (name for name, keys in self.options.items() if keys[self.key] == table.get(self.key))
        return next(own, None)


def updated(table: Table, keys: Table) -> Table:
    return {key: value for key, value in (table | keys).items() if value is not None}


def word_options(key: str, words: Iterable[str], default: str | None = None) -> dict[str, Table]:
    return {word: {key: None if word == default else word} for word in words}


def colour_field(table: Table) -> OneOf:
    options: dict[str, Table] = {name: {"colour": code} for name, code in _COLOURS.items()}
    if table.get("colour") not in _COLOURS.values():
        options = {"as it was": {"colour": table.get("colour")}, **options}
    return OneOf("Colour", "Its colour on the map.", options)


def extras_field(start: Table, *keys: str) -> list[OneOf]:
    """What it began with that the form has no field for, to keep or to drop."""
    if not (own := {key: start[key] for key in keys if key in start}):
        return []
    named = ", ".join(key.replace("_", " ") for key in own)
    options = {"kept": own, "dropped": dict.fromkeys(own)}
    return [OneOf("Specials", f"What it has besides: {named}.", options)]


def summary(field: Field, table: Table, entry: Any) -> str:
    """What a field that opens a list shows in its row."""
    if isinstance(field, OneOf):
        return field.chosen(table) or "its own"
    if isinstance(field, SomeOf):
        names = (field.options.get(id, (id,))[0] for id in table.get(field.key, ()))
        return ", ".join(names) or "none"
    if isinstance(field, Parts):
        said = [field.describe(part) for part in getattr(entry, field.key)]
        return f"{len(said)}: {said[0]}" if len(said) > 1 else "".join(said) or "none"
    return ", ".join(bonus_phrases(table.get("bonuses", {}))) or "none"
