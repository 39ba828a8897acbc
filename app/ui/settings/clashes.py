"""Which bindings are in force together, and what giving one a key would do to the others."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from textual.binding import Binding
from textual.dom import DOMNode

from app.ui.keymap import ALL_BINDINGS, Keymap, label_of

Changes = dict[str, list[str]]
"""The new keys of each binding that changes."""

_NESTED_GROUPS = (
    ("play", "move", "map", "realm", "playtest"),
    ("vaults", "paint", "maps", "move"),
    ("spire", "explore"),
)
"""Groups of ids whose widgets are on the screen at once, one inside another."""


@cache
def load_every_binding() -> None:
    """Tabs and dialogs are imported when first shown, and their bindings come with them."""
    package = import_module("app.ui")
    for module in pkgutil.walk_packages(package.__path__, "app.ui."):
        if not module.name.startswith("app.ui.shell."):
            import_module(module.name)


def group_of(id: str) -> str:
    return id.partition(".")[0]


def _subclasses(base: type[DOMNode]) -> Iterator[type[DOMNode]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


def _ids_of(kind: type) -> set[str]:
    bindings = (each for base in kind.__mro__ for each in vars(base).get("BINDINGS", ()))
    return {each.id for each in bindings if isinstance(each, Binding) and each.id}


def _default_labels(id: str) -> set[str]:
    return set(map(label_of, ALL_BINDINGS[id].key.split(",")))


def rivals(id: str) -> list[str]:
    """The bindings that may be in force when this one is.

    Two that share a default key are left out, since the app already tells them apart.
    """
    group = group_of(id)
    groups = {"app", group, *(g for each in _NESTED_GROUPS if group in each for g in each)}
    beside = set[str]().union(*(ids for ids in map(_ids_of, _subclasses(DOMNode)) if id in ids))
    return [
        other
        for other in ALL_BINDINGS
        if group == "app" or group_of(other) in groups or other in beside
        if not _default_labels(other) & _default_labels(id)
    ]


def holders(keymap: Keymap, id: str, keys: list[str]) -> list[str]:
    """The rivals of `id` that have one of these keys."""
    labels = set(map(label_of, keys))
    return [other for other in rivals(id) if labels & set(map(label_of, keymap.keys(other)))]


def plan_rebinding(keymap: Keymap, id: str, keys: list[str]) -> Changes | None:
    """Give `id` these keys, and take them from its rivals.

    One that would be left with no key gets a key that `id` gives up, or else one of its own
    defaults. If none of those is free, there is no way.
    """
    changes, labels = {id: keys}, set(map(label_of, keys))
    for other in holders(keymap, id, keys):
        planned = Keymap(keymap.overrides | {i: ",".join(k) for i, k in changes.items()})
        kept = [key for key in keymap.keys(other) if label_of(key) not in labels]
        spare = (*keymap.keys(id), *ALL_BINDINGS[other].key.split(","))
        changes[other] = kept or [key for key in spare if not holders(planned, other, [key])][:1]
        if not changes[other]:
            return None
    return changes
