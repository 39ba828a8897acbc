"""The part of the content that one run can ever meet, which is all that its save need hold."""

from dataclasses import fields, replace
from typing import Any, get_args

from msgspec.json import encode

from generation.content.crawl import CrawlTables
from generation.content.fields import Game
from generation.content.model import NO_SPIRE, Content
from generation.content.realm import RealmTables

_FILTERED = ("monsters", "groups", "items", "classes", "skills", "traps", "traits", "runes")
_LEFT_OUT = ("recipes", "descriptions", "patterns")
"""No game reads these."""
_WHOLE = tuple(
    field.name
    for field in fields(Content)
    if field.name not in (*_FILTERED, *get_args(Game), *_LEFT_OUT)
)
"""These are small, and the rules name some of their entries."""


def content_for_run(content: Content, game: str, besides: object) -> Content:
    """The entries of `game`, those that `besides` names, and all that these name in turn."""
    tables: dict[str, Any] = {name: getattr(content, name) for name in _FILTERED}
    unfiltered = [getattr(content, name) for name in (game, *_WHOLE)]
    entries = (entry for table in tables.values() for entry in table.values())
    own = [entry for entry in entries if game in getattr(entry, "games", ())]
    named = _closure(tables, [unfiltered, own, besides])
    # An armour set counts in whichever game its pieces are worn.
    sets = {id: each for id, each in content.realm.sets.items() if named.intersection(each.pieces)}
    kept: dict[str, Any] = {
        **{name: {} for name in _LEFT_OUT},
        "crawl": CrawlTables(),
        "spire": NO_SPIRE,
        "realm": RealmTables(sets=sets),
        game: getattr(content, game),
    }
    for name, table in tables.items():
        kept[name] = {id: entry for id, entry in table.items() if id in named}
    return replace(content, **kept)


def _closure(tables: dict[str, dict[str, Any]], roots: list[Any]) -> set[str]:
    """Any string that could be an id counts as one, so a new kind of reference is never missed."""
    named: set[str] = set()
    while fresh := set(encode(roots).decode().split('"')) - named:
        named |= fresh
        roots = [table[id] for table in tables.values() for id in fresh & table.keys()]
    return named
