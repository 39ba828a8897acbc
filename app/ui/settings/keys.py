"""The page of keys, where a binding is changed by pressing its new key."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from textual.app import ComposeResult
from textual.events import Key

from app.storage.settings import store_keys
from app.ui.dialogs import Confirm, Dialog, Menu
from app.ui.host import Host
from app.ui.key_repeat_guard import KeyRepeatGuard
from app.ui.keymap import ALL_BINDINGS, canonical_key, label_of
from app.ui.settings.clashes import Changes, group_of, holders, load_every_binding, plan_rebinding
from app.ui.settings.rows import Row
from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel

_GROUPS = {
    "move": "Moving", "play": "Playing", "map": "The map", "app": "Everywhere",
    "title": "The title", "talent": "Choosing a talent", "item": "An item's menu",
    "lock": "A lock or a chest", "trader": "A trader", "leave": "Leaving a run",
    "ending": "The end screen", "watch": "Replays", "spire": "The Spire",
    "store": "The House's store", "realm": "The Realm", "town": "The Realm's town",
    "seeds": "The Seeds tab", "library": "The lists of vaults and maps", "vaults": "The painter",
    "paint": "The painter's palette", "maps": "The Maps tab", "dialog": "Any dialog",
    "pages": "A dialog with pages", "reader": "A page of text", "commands": "The command palette",
}  # fmt: skip
"""These come first. Any other group of ids follows under its own name."""


class KeyPrompt(Dialog[str]):
    """Its result is the next key that is pressed, spelled as for `settings.toml`."""

    def __init__(self, title: Text, text: Text) -> None:
        super().__init__(title, width=52)
        self._text, self._problem = Panel(text, classes="lead"), Panel(classes="problem")
        self._guard = KeyRepeatGuard()
        self._guard.block(studio_of(self).key_streak.key)

    def body(self) -> ComposeResult:
        yield from (self._text, self._problem)

    def on_key(self, event: Key) -> None:
        event.stop().prevent_default()
        if self._guard.is_blocked(event.key):
            return
        is_sign = event.is_printable and "+" not in event.key and event.character not in (" ", ",")
        if key := canonical_key(event.character or "" if is_sign else event.key):
            self.finish(key)
        else:
            self._problem.show("That key cannot be bound. Try another.")


def _default(id: str) -> list[str]:
    return ALL_BINDINGS[id].key.split(",")


def _shown(keys: Sequence[str]) -> Text:
    return plain(" ".join(dict.fromkeys(map(label_of, keys))), "bold $accent")


def _named(id: str) -> Text:
    return line((ALL_BINDINGS[id].description, "bold"), (f" ({id})", "$muted"))


def _place(id: str) -> tuple[int, str]:
    group = group_of(id)
    return list(_GROUPS).index(group) if group in _GROUPS else len(_GROUPS), group


class KeysPage:
    def __init__(self, studio: Host) -> None:
        self._studio = studio
        self.wanted = ""
        """Only the bindings whose words, id or key match this are listed."""

    def rows(self) -> Iterator[Row]:
        load_every_binding()
        ids = sorted(filter(self._matches, ALL_BINDINGS), key=_place)
        if self.wanted:
            found = f'{len(ids) or "Nothing"} found for "{self.wanted}"'
            yield Row(plain(found, "italic $muted"))
        for group, members in groupby(ids, group_of):
            yield Row(
                plain(_GROUPS.get(group, group.replace("_", " ").capitalize()), "bold $primary")
            )
            yield from map(self._row, members)
        if self._studio.settings.keys and not self.wanted:
            yield Row("")
            yield Row(" Reset every key", "It asks first.", self._ask_to_reset_all)

    def _matches(self, id: str) -> bool:
        wanted, keys = self.wanted, self._studio.keymap.labels(id).split()
        words = f"{id} {ALL_BINDINGS[id].description}".lower()
        return wanted in keys or (len(wanted) != 1 and wanted.lower() in words)

    def _row(self, id: str) -> Row:
        keys, is_changed = self._studio.keymap.keys(id), id in self._studio.settings.keys
        label = line(
            "*" if is_changed else " ",
            fit(ALL_BINDINGS[id].description, 32),
            " ",
            fit(_shown(keys), 15),
            (f" {id}", "$muted"),
        )
        default = line(". The default is ", _shown(_default(id))) if is_changed else ""
        return Row(
            label,
            line(_named(id), ": ", _shown(keys), default),
            change=partial(self._ask, id, []),
            reset=partial(self._give, id, _default(id)) if is_changed else None,
            add=partial(self._ask, id, keys),
        )

    def _ask(self, id: str, kept: list[str]) -> None:
        def give(key: str) -> None:
            self._give(id, [*(each for each in kept if label_of(each) != label_of(key)), key])

        now = _shown(self._studio.keymap.keys(id))
        text = lines(_named(id), line("It will join " if kept else "It will replace ", now))
        self._studio.open(KeyPrompt("Press the new key", text), give)

    def _give(self, id: str, keys: list[str]) -> None:
        keymap = self._studio.keymap
        if not (others := holders(keymap, id, keys)):
            self._apply({id: keys})
            return
        clash = [line(_named(other), " has ", _shown(keymap.keys(other))) for other in others[:4]]
        if (changes := plan_rebinding(keymap, id, keys)) is None:
            advice = "That would be left with no key. Give it another one first."
            self._studio.open(Menu[None]("That key is in use", [], text=lines(*clash, "", advice)))
            return
        after = [line("  ", _named(each), ": ", _shown(new)) for each, new in changes.items()]
        text = lines(*clash, "", "Both work on one screen, so the keys would become:", *after[:5])
        question = Confirm("That key is in use", text, "Change them", "Leave them", default=True)
        self._studio.open(question, lambda agreed: self._apply(changes) if agreed else None)

    def _ask_to_reset_all(self) -> None:
        question = Confirm("Reset every key", "Every key that you have changed will be forgotten.")
        cleared: Changes = {id: [] for id in self._studio.settings.keys}
        self._studio.open(question, lambda agreed: self._apply(cleared) if agreed else None)

    def _apply(self, changes: Changes) -> None:
        """A binding that is back on its default keys leaves the file."""
        stored = {
            id: keys if keys and _shown(keys) != _shown(_default(id)) else []
            for id, keys in changes.items()
        }
        merged = self._studio.settings.keys | {id: ",".join(keys) for id, keys in stored.items()}
        keys = {id: typed for id, typed in merged.items() if typed}
        self._studio.change("keys", keys, partial(store_keys, changes=stored))
