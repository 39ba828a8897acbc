"""Bindings. Each has an id, under which `settings.toml` may give it other keys.

An action that several tabs have is on the same key in each. A capital letter or Ctrl chord that
Seeds or Vaults uses has no other meaning anywhere. Other keys may differ from screen to screen.
`tests/app/ui/test_keymap.py` lists the shared keys.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.keys import Keys, format_key, key_to_character

from generation.errors import suggest
from generation.words import capitalised

ALL_BINDINGS: dict[str, Binding] = {}
"""Every binding of every module imported so far."""

_MOVES = (
    ("north", "up,k,8", (0, -1)),
    ("south", "down,j,2", (0, 1)),
    ("west", "left,h,4", (-1, 0)),
    ("east", "right,l,6", (1, 0)),
)
_LABELS = {
    "enter": "Enter", "escape": "Esc", "space": "Space", "tab": "Tab", "backspace": "Bksp",
    "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn", "home": "Home", "end": "End",
}  # fmt: skip
_ALIASES = {
    "esc": "escape",
    "return": "enter",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "del": "delete",
}
_MODIFIERS = ("ctrl", "shift", "alt", "meta", "super")
_NAMED = {key.value for key in Keys}


def bind(
    id: str, keys: str, action: str, label: str, *, show: bool = False, priority: bool = False
) -> Binding:
    """`show` offers it to the footer. `priority` acts before the focused widget sees the key."""
    ALL_BINDINGS[id] = Binding(keys, action, label, show=show, priority=priority, id=id)
    return ALL_BINDINGS[id]


def same_key(binding: Binding, action: str, label: str) -> Binding:
    """The same command on another page. It shares the id, so that the two are rebound together."""
    return replace(binding, action=action, description=label, show=False)


def moves(action: str, *, priority: bool = False) -> list[BindingType]:
    """Arrows, `hjkl` and the number pad, calling `action_<action>(dx, dy)`."""
    return [
        bind(f"move.{name}", keys, f"{action}{delta}", f"Move {name}", priority=priority)
        for name, keys, delta in _MOVES
    ]


def bindings_of(node: DOMNode) -> Iterator[Binding]:
    """Those that `bind` made for the node's classes, in the order they were written."""
    for kind in type(node).__mro__:
        for binding in vars(kind).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.id in ALL_BINDINGS:
                yield binding


def label_of(key: str) -> str:
    """Such as `?`, `Enter`, `F2` or `^S`."""
    if len(key) == 1:
        return key
    *modifiers, name = key.split("+")
    label = _LABELS.get(name) or format_key(name)
    if modifiers or (name[0] == "f" and name[1:].isdigit()):
        label = capitalised(label)
    return "".join("^" if each == "ctrl" else f"{each.title()}+" for each in modifiers) + label


class Keymap:
    """The user's keys laid over the defaults."""

    def __init__(self, wanted: Mapping[str, str]) -> None:
        self.use(wanted)

    def use(self, wanted: Mapping[str, str]) -> None:
        """Replace all of the user's keys."""
        self.overrides: dict[str, str] = {}
        self._unreported: list[str] = []
        self._unchecked: set[str] = set()
        for id, typed in wanted.items():
            keys = [canonical_key(key) for key in typed.split(",")]
            if all(keys):
                self.overrides[id] = ",".join(keys)
                self._unchecked.add(id)
            else:
                self._unreported.append(f'{id}: {typed!r} is not a key such as "s" or "ctrl+s"')
        self.user_keys = {key for keys in self.overrides.values() for key in keys.split(",")}

    def give_way(self, spare_keys: Mapping[str, str]) -> None:
        """Take from each of these ids its spare key, if the user has bound that key elsewhere."""
        for id, spare in spare_keys.items():
            if spare in self.user_keys and id not in self.overrides:
                self.overrides[id] = ",".join(key for key in self.keys(id) if key != spare)

    def keys(self, id: str) -> list[str]:
        return (self.overrides.get(id) or ALL_BINDINGS[id].key).split(",")

    def label(self, id: str) -> str:
        return label_of(self.keys(id)[0])

    def labels(self, id: str) -> str:
        return " ".join(map(label_of, self.keys(id)))

    def pressable(self, id: str) -> str:
        """The name that a press of the binding's first key arrives under."""
        return next(iter(Binding.make_bindings([(self.keys(id)[0], "")]))).key

    def new_problems(self) -> list[str]:
        """Tabs load late, so an id is checked only once others with its prefix are known."""
        problems, self._unreported = self._unreported, []
        groups = {id.partition(".")[0] for id in ALL_BINDINGS}
        for id in sorted(self._unchecked):
            if id in ALL_BINDINGS:
                problems += self._clashes(id)
            elif "." not in id or id.partition(".")[0] in groups:
                problems.append(f"{id!r} is not a binding{suggest(id, ALL_BINDINGS)}")
            else:
                continue
            self._unchecked.remove(id)
        return problems

    def _clashes(self, id: str) -> list[str]:
        mine = {label_of(key) for key in self.keys(id)}
        return [
            f"{id} and {other} share a key; give {other} another"
            for other in ALL_BINDINGS
            if other != id and other.partition(".")[0] == id.partition(".")[0]
            if mine.issuperset(map(label_of, self.keys(other)))
        ]


def canonical_key(typed: str) -> str:
    """The name that Textual knows a key by, or "" if it is not one."""
    typed = typed.strip()
    if len(typed) == 1:
        return typed
    *modifiers, name = (part.strip() for part in typed.lower().split("+"))
    name = _ALIASES.get(name, name)
    if modifiers == ["shift"] and len(name) == 1 and name.isalpha():
        return name.upper()
    known = name and (name in _NAMED or key_to_character(name))
    return "+".join((*modifiers, name)) if known and set(modifiers) <= set(_MODIFIERS) else ""
